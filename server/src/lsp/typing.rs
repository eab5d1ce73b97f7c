//! Formatting on type, and the requests by which our editor packages ask about other keys.

use serde::{Deserialize, Serialize};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{Position, TextDocumentPositionParams, TextEdit};

use super::backend::Backend;
use crate::ide::Key;

pub(super) const PRESS: &str = "boxmend/press";
pub(super) const IS_IN_TABLE: &str = "boxmend/isInTable";

#[derive(Deserialize)]
pub(super) struct PressParams {
    #[serde(flatten)]
    place: TextDocumentPositionParams,
    key: KeyName,
    #[serde(default, rename = "openTabs")]
    open_tabs: usize,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum KeyName {
    Typed,
    Delete,
    Tab,
    BackTab,
    OpenLine,
}

#[derive(Serialize)]
pub(super) struct Pressed {
    edits: Vec<TextEdit>,
    /// In the text after the edits.
    cursor: Position,
}

impl Backend {
    pub(super) async fn after_typing(
        &self,
        place: TextDocumentPositionParams,
    ) -> Result<Option<Vec<TextEdit>>> {
        self.ask(&place.text_document.uri, move |session| {
            if !session.may_edit_unasked() {
                return Vec::new();
            }
            let mirror = &mut session.mirror;
            let splices = mirror.document.after_typing(mirror.byte(place.position));
            mirror.text_edits(&splices)
        })
        .await
    }

    pub(super) async fn press(&self, params: PressParams) -> Result<Option<Pressed>> {
        let PressParams {
            place,
            key,
            open_tabs,
        } = params;
        let key = match key {
            KeyName::Typed => Key::Typed,
            KeyName::Delete => Key::Delete,
            KeyName::Tab => Key::Tab,
            KeyName::BackTab => Key::BackTab,
            KeyName::OpenLine => Key::OpenLine,
        };
        let pressed = self.ask(&place.text_document.uri, move |session| {
            let mirror = session.may_edit_unasked().then_some(&mut session.mirror)?;
            let change = mirror
                .document
                .press(mirror.byte(place.position), key, open_tabs)?;
            Some(Pressed {
                edits: mirror.text_edits(&change.splices),
                cursor: mirror.selection(&change)?.start,
            })
        });
        Ok(pressed.await?.flatten())
    }

    pub(super) async fn is_in_table(&self, place: TextDocumentPositionParams) -> Result<bool> {
        let answer = self.ask(&place.text_document.uri, move |session| {
            let cursor = session.mirror.byte(place.position);
            session.mirror.document.is_in_table(cursor) && session.may_edit_unasked()
        });
        Ok(answer.await?.unwrap_or(false))
    }
}
