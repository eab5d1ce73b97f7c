//! Answers `textDocument/codeAction` with the kinds that were asked for.

use std::collections::HashMap;

use tower_lsp::lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CodeActionResponse, CodeActionTriggerKind,
    DocumentChanges, OneOf, OptionalVersionedTextDocumentIdentifier, TextDocumentEdit, TextEdit,
    WorkspaceEdit,
};

use super::edits::Action;
use super::worker::Session;

const QUICK_FIX: CodeActionKind = CodeActionKind::QUICKFIX;
const DRAWING_AID: CodeActionKind = CodeActionKind::REFACTOR_REWRITE;
const FIX_ALL: CodeActionKind = CodeActionKind::new("source.fixAll.boxmend");
pub(super) const KINDS: [CodeActionKind; 3] = [QUICK_FIX, DRAWING_AID, FIX_ALL];

pub(super) fn list(
    session: &mut Session,
    params: &CodeActionParams,
    checks_versions: bool,
) -> CodeActionResponse {
    let mut listed = Vec::new();
    for kind in KINDS.into_iter().filter(|kind| is_wanted(kind, params)) {
        for action in actions(&kind, session, params).unwrap_or_default() {
            let action = CodeAction {
                title: action.title.to_owned(),
                kind: Some(kind.clone()),
                diagnostics: action.diagnostic.map(|diagnostic| vec![diagnostic]),
                edit: Some(workspace_edit(session, action.edits, checks_versions)),
                is_preferred: action.is_preferred.then_some(true),
                ..CodeAction::default()
            };
            listed.push(action.into());
        }
    }
    listed
}

fn is_wanted(kind: &CodeActionKind, params: &CodeActionParams) -> bool {
    let covers = |wanted: &CodeActionKind| {
        let rest = kind.as_str().strip_prefix(wanted.as_str());
        wanted.as_str().is_empty()
            || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    match &params.context.only {
        Some(only) => only.iter().any(covers),
        // Editors ask whenever the cursor moves, which is too often to repair a whole file.
        None => {
            *kind != FIX_ALL
                || params.context.trigger_kind != Some(CodeActionTriggerKind::AUTOMATIC)
        }
    }
}

fn actions(
    kind: &CodeActionKind,
    session: &mut Session,
    params: &CodeActionParams,
) -> Option<Vec<Action>> {
    if *kind == FIX_ALL {
        let document = session.editable_unasked()?;
        let edits = document.realigned(document.whole());
        return (!edits.is_empty()).then(|| {
            vec![Action {
                title: "Realign all diagrams",
                edits,
                diagnostic: None,
                is_preferred: false,
            }]
        });
    }
    let document = session.editable()?;
    let bytes = document.bytes(params.range);
    Some(if *kind == QUICK_FIX {
        document.quick_fixes(&session.uri, bytes)
    } else {
        document.drawing_aids(bytes)
    })
}

fn workspace_edit(session: &Session, edits: Vec<TextEdit>, checks_versions: bool) -> WorkspaceEdit {
    let uri = session.uri.clone();
    if !checks_versions {
        return WorkspaceEdit::new(HashMap::from([(uri, edits)]));
    }
    let edit = TextDocumentEdit {
        text_document: OptionalVersionedTextDocumentIdentifier::new(uri, session.version),
        edits: edits.into_iter().map(OneOf::Left).collect(),
    };
    WorkspaceEdit {
        document_changes: Some(DocumentChanges::Edits(vec![edit])),
        ..WorkspaceEdit::default()
    }
}
