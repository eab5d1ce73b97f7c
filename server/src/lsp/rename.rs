//! Rename. Away from a label it answers nothing, so that the editor asks its other servers.

use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{Position, PrepareRenameResponse, WorkspaceEdit};

use super::code_actions::{refusal, workspace_edit};
use super::options::ActionSupport;
use super::session::Session;

pub(super) fn prepare(session: &Session, cursor: Position) -> Option<PrepareRenameResponse> {
    let mirror = session.may_edit().then_some(&session.mirror)?;
    let (bytes, placeholder) = mirror.document.name_at(mirror.byte(cursor))?;
    let range = mirror.range(&bytes);
    Some(PrepareRenameResponse::RangeWithPlaceholder { range, placeholder })
}

pub(super) fn perform(
    session: &Session,
    cursor: Position,
    name: &str,
    support: ActionSupport,
) -> Result<Option<WorkspaceEdit>> {
    let (document, cursor) = (&session.mirror.document, session.mirror.byte(cursor));
    let old = session.may_edit().then(|| document.name_at(cursor));
    match old.flatten() {
        None => Ok(None),
        Some((_, old)) if old == name.trim() => Ok(Some(WorkspaceEdit::default())),
        Some(_) => {
            let change = document.rename(cursor, name).map_err(refusal)?;
            Ok(Some(workspace_edit(session, &change, support)))
        }
    }
}
