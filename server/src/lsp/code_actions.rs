//! Actions as the protocol has them: literals, with their edits or to be resolved, or commands.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp::lsp_types::{
    CodeAction, CodeActionDisabled, CodeActionOrCommand, CodeActionParams, CodeActionResponse,
    CodeActionTriggerKind, Command, DocumentChanges, Location, OneOf,
    OptionalVersionedTextDocumentIdentifier, Range, ShowDocumentParams, TextDocumentEdit, Url,
    WorkspaceEdit,
};

use super::options::ActionSupport;
use super::session::Session;
use crate::ide::{Action, Change, Kind, Query};

/// The command that stands for any action, where a client takes no literals.
pub(super) const APPLY: &str = "boxmend.applyAction";
/// The command that follows an action's edit, and selects the `Location` that is its argument.
pub(super) const SELECT: &str = "boxmend.select";
/// A longer document's whole repair is not made for a menu, only for a request of its kind.
const MAX_INLINE_FIX_ALL_BYTES: usize = 64 << 10;
/// The protocol's `RequestFailed`.
const REQUEST_FAILED: ErrorCode = ErrorCode::ServerError(-32803);

/// What finds a listed action again. The client keeps it, and sends it back.
#[derive(Deserialize, Serialize)]
pub(super) struct Ticket {
    pub uri: Url,
    version: i32,
    range: Range,
    kind: String,
    title: String,
}

impl Ticket {
    pub fn read(data: Option<&Value>) -> Result<Self> {
        let ticket = data.and_then(|data| Self::deserialize(data).ok());
        ticket.ok_or_else(|| Error::invalid_params("this is no action of boxmend's"))
    }
}

/// A change as the client makes it.
pub(super) struct Resolved {
    pub edit: WorkspaceEdit,
    pub selection: Option<Location>,
}

impl Resolved {
    fn new(session: &Session, change: &Change, support: ActionSupport) -> Self {
        let range = session.mirror.selection(change).filter(|_| support.selects);
        Self {
            edit: workspace_edit(session, change, support),
            selection: range.map(|range| Location::new(session.uri.clone(), range)),
        }
    }

    pub fn fill(self, action: &mut CodeAction) {
        let select = |place| Command::new("Select".into(), SELECT.into(), Some(vec![json!(place)]));
        action.edit = Some(self.edit);
        action.command = self.selection.map(select);
    }
}

/// The request by which the client selects a place.
pub(super) fn show(place: Location) -> ShowDocumentParams {
    ShowDocumentParams {
        uri: place.uri,
        external: None,
        take_focus: Some(true),
        selection: Some(place.range),
    }
}

pub(super) fn list(
    session: &mut Session,
    params: &CodeActionParams,
    support: ActionSupport,
) -> CodeActionResponse {
    let only = params.context.only.as_ref();
    let query = Query {
        bytes: session.mirror.bytes(params.range),
        only: only.map(|kinds| kinds.iter().map(|kind| kind.as_str().to_owned()).collect()),
        is_automatic: params.context.trigger_kind == Some(CodeActionTriggerKind::AUTOMATIC),
    };
    let is_inline = support.takes_literals && !support.resolves_edits;
    let is_long = session.mirror.document.text().len_bytes() > MAX_INLINE_FIX_ALL_BYTES;
    let may_fix_all = query.wants(Kind::FIX_ALL)
        && !(is_inline && is_long && only.is_none())
        && session.may_edit_unasked();
    if !session.may_edit() {
        return Vec::new();
    }
    let actions = session.mirror.document.actions(&query).into_iter();
    actions
        .filter(|action| action.kind != Kind::FIX_ALL || may_fix_all)
        .filter_map(|action| convert(action, session, params, support))
        .collect()
}

fn convert(
    action: Action,
    session: &Session,
    params: &CodeActionParams,
    support: ActionSupport,
) -> Option<CodeActionOrCommand> {
    let ticket = json!(Ticket {
        uri: session.uri.clone(),
        version: session.version,
        range: params.range,
        kind: action.kind.0.to_owned(),
        title: action.title.clone(),
    });
    if !support.takes_literals {
        let command = Command::new(action.title.clone(), APPLY.to_owned(), Some(vec![ticket]));
        return (support.applies_edits && action.refusal().is_none()).then(|| command.into());
    }
    // A save or a script that names what it wants is about to apply it, and may never resolve.
    let is_about_to_be_applied = params.context.only.is_some()
        && (params.context.trigger_kind.is_none() || action.kind == Kind::FIX_ALL);
    let mut literal = CodeAction::default();
    if support.resolves_edits && !is_about_to_be_applied && action.refusal().is_none() {
        literal.data = Some(ticket);
    } else {
        match action.change() {
            Ok(change) => Resolved::new(session, change, support).fill(&mut literal),
            Err(reason) if support.shows_disabled => {
                let reason = reason.to_owned();
                literal.disabled = Some(CodeActionDisabled { reason });
            }
            Err(_) => return None,
        }
    }
    let diagnostic = |found| vec![session.mirror.diagnostic(&session.uri, found)];
    let literal = CodeAction {
        title: action.title,
        kind: Some(action.kind.0.into()),
        diagnostics: action.diagnostic.map(diagnostic),
        is_preferred: action.is_preferred.then_some(true),
        ..literal
    };
    Some(literal.into())
}

/// The edit of a listed action, as long as its document is as it was.
pub(super) fn resolve(
    session: &mut Session,
    ticket: &Ticket,
    support: ActionSupport,
) -> Result<Resolved> {
    let may_edit = if ticket.kind == Kind::FIX_ALL.0 {
        session.may_edit_unasked()
    } else {
        session.may_edit()
    };
    if !may_edit || ticket.version != session.version {
        return Err(Error::content_modified());
    }
    let mirror = &session.mirror;
    let outcome =
        (mirror.document).resolve(mirror.bytes(ticket.range), &ticket.kind, &ticket.title);
    Ok(Resolved::new(session, &outcome.map_err(refusal)?, support))
}

/// The reply that tells the user why there is no edit.
pub(super) fn refusal(reason: String) -> Error {
    Error {
        code: REQUEST_FAILED,
        message: reason.into(),
        data: None,
    }
}

pub(super) fn workspace_edit(
    session: &Session,
    change: &Change,
    support: ActionSupport,
) -> WorkspaceEdit {
    let (uri, edits) = (
        session.uri.clone(),
        session.mirror.text_edits(&change.splices),
    );
    if !support.checks_versions {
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
