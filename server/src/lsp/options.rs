//! What the editor has said about itself, and its user's settings for the server.

use std::path::PathBuf;

use anyhow::bail;
use serde_json::{Map, Value};
use tower_lsp::lsp_types::{ClientCapabilities, InitializeParams, PositionEncodingKind};

use super::completion::CompletionSupport;
use super::position::Encoding;
use crate::workspace::Workspace;

/// The name under which editors keep the server's settings.
pub(super) const SECTION: &str = "boxmend";

/// Fixed when the connection starts.
#[derive(Clone, Debug, Default)]
pub(super) struct Editor {
    pub encoding: Encoding,
    /// The folder whose settings apply to untitled documents.
    pub root: Option<PathBuf>,
    pub actions: ActionSupport,
    pub completions: CompletionSupport,
    pub nests_symbols: bool,
    pub prepares_renames: bool,
    pub answers_configuration: bool,
}

/// The forms in which the editor takes code actions.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ActionSupport {
    /// If not, it takes only commands.
    pub takes_literals: bool,
    /// Whether it asks for an action's edit once the user has picked it.
    pub resolves_edits: bool,
    /// Whether it can say why an action is not on offer.
    pub shows_disabled: bool,
    /// Whether it takes `workspace/applyEdit`, by which a command acts.
    pub applies_edits: bool,
    /// Whether it can refuse an edit that was made for an older version.
    pub checks_versions: bool,
    /// Whether it takes `window/showDocument`, by which an action selects its new label.
    pub selects: bool,
}

impl ActionSupport {
    fn new(capabilities: &ClientCapabilities) -> Self {
        let workspace = capabilities.workspace.clone().unwrap_or_default();
        let edits = workspace.workspace_edit.unwrap_or_default();
        let documents = capabilities.text_document.as_ref();
        let actions = documents.and_then(|documents| documents.code_action.clone());
        let actions = actions.unwrap_or_default();
        let mut resolved = (actions.resolve_support.iter()).flat_map(|support| &support.properties);
        let window = capabilities.window.clone().unwrap_or_default();
        Self {
            takes_literals: actions.code_action_literal_support.is_some(),
            resolves_edits: actions.data_support == Some(true)
                && resolved.any(|property| property == "edit"),
            shows_disabled: actions.disabled_support == Some(true),
            applies_edits: workspace.apply_edit == Some(true),
            checks_versions: edits.document_changes == Some(true),
            selects: window.show_document.is_some_and(|show| show.support),
        }
    }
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
        let documents = params.capabilities.text_document.as_ref();
        let symbols = documents.and_then(|documents| documents.document_symbol.as_ref());
        Self {
            encoding: if offers_utf8 {
                Encoding::Utf8
            } else {
                Encoding::Utf16
            },
            root: root.and_then(|uri| uri.to_file_path().ok()),
            actions: ActionSupport::new(&params.capabilities),
            completions: CompletionSupport::new(&params.capabilities),
            prepares_renames: (params.capabilities.text_document.as_ref())
                .and_then(|it| it.rename.as_ref()?.prepare_support)
                == Some(true),
            nests_symbols: symbols.and_then(|it| it.hierarchical_document_symbol_support)
                == Some(true),
            answers_configuration: workspace.configuration == Some(true),
        }
    }
}

/// The user's settings in the editor, which may change at any time.
#[derive(Debug)]
pub(super) struct Options {
    /// Whether saving, formatting and typing may change a program's source.
    pub fix_source_files: bool,
    /// Whether saving and formatting keep to the diagrams edited since their file was opened.
    pub fix_edited_only: bool,
    /// Keys of `boxmend.toml`, for where there is no such file.
    fallback: Value,
    root: Option<PathBuf>,
}

impl Options {
    pub fn defaults(root: Option<PathBuf>) -> Self {
        Self {
            fix_source_files: false,
            fix_edited_only: false,
            fallback: Map::new().into(),
            root,
        }
    }

    pub fn new(section: &Value, root: Option<PathBuf>) -> anyhow::Result<Self> {
        let mut fallback = match section {
            Value::Object(keys) => keys.clone(),
            // Lua's empty table arrives as a list.
            Value::Array(list) if list.is_empty() => Map::new(),
            other => bail!("the editor's settings must be an object, not {other}"),
        };
        let mut take_switch = |key: &str| match fallback.remove(key) {
            None | Some(Value::Null) => Ok(false),
            Some(Value::Bool(value)) => Ok(value),
            Some(other) => bail!("`{key}` must be true or false, not {other}"),
        };
        let options = Self {
            fix_source_files: take_switch("fix-source-files")?,
            fix_edited_only: take_switch("fix-edited-only")?,
            fallback: fallback.into(),
            root,
        };
        Workspace::for_editor(options.root.as_deref(), &options.fallback)?;
        Ok(options)
    }

    /// A workspace that reads every settings file afresh.
    pub fn workspace(&self) -> Workspace {
        Workspace::for_editor(self.root.as_deref(), &self.fallback)
            .expect("the settings were accepted once")
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::defaults(None)
    }
}
