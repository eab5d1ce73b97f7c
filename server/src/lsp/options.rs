//! What the editor has said about itself, and its user's settings for the server.

use std::path::PathBuf;

use serde_json::Value;
use tower_lsp::lsp_types::{InitializeParams, PositionEncodingKind};

use super::position::Encoding;

/// The name under which editors keep the server's settings.
pub(super) const SECTION: &str = "boxmend";

/// Fixed when the connection starts.
#[derive(Clone, Debug, Default)]
pub(super) struct Editor {
    pub encoding: Encoding,
    /// The folder whose settings apply to untitled documents.
    pub root: Option<PathBuf>,
    /// Whether it can refuse an edit that was made for an older version.
    pub checks_versions: bool,
    pub answers_configuration: bool,
}

impl Editor {
    pub fn new(params: &InitializeParams) -> Self {
        let general = params.capabilities.general.as_ref();
        let offers_utf8 = general
            .and_then(|general| general.position_encodings.as_ref())
            .is_some_and(|offered| offered.contains(&PositionEncodingKind::UTF8));
        let folder = params.workspace_folders.iter().flatten().next();
        let root = folder
            .map(|folder| &folder.uri)
            .or(params.root_uri.as_ref());
        let workspace = params.capabilities.workspace.clone().unwrap_or_default();
        let edits = workspace.workspace_edit.unwrap_or_default();
        Self {
            encoding: if offers_utf8 {
                Encoding::Utf8
            } else {
                Encoding::Utf16
            },
            root: root.and_then(|uri| uri.to_file_path().ok()),
            checks_versions: edits.document_changes == Some(true),
            answers_configuration: workspace.configuration == Some(true),
        }
    }
}

/// What the user may change at any time. All that the command line shares is in `boxmend.toml`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Options {
    /// Whether saving, formatting and typing may change a program's source.
    pub fix_source_files: bool,
}

impl Options {
    /// Takes what `settings` name, under the server's section or at the top. Whether they named any.
    pub fn update(&mut self, settings: &Value) -> Result<bool, String> {
        const KEY: &str = "fixSourceFiles";
        match &settings.get(SECTION).unwrap_or(settings)[KEY] {
            Value::Null => Ok(false),
            Value::Bool(value) => {
                self.fix_source_files = *value;
                Ok(true)
            }
            other => Err(format!("{KEY} must be true or false, not {other}")),
        }
    }
}
