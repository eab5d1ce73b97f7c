//! Where a document comes from, which decides how it is read and which settings apply.

use std::path::{Path, PathBuf};

use tower_lsp::lsp_types::Url;

use crate::source::Host;
use crate::workspace::{Resolved, Workspace};

pub(super) struct Origin {
    /// `None` for a kind that is read only where a frame is declared for it.
    host: Option<Host>,
    /// `None` for a document that is no file, such as an untitled one.
    path: Option<PathBuf>,
}

impl Origin {
    /// The name decides the kind before the language does, as on the command line.
    pub fn new(uri: &Url, language: &str) -> Self {
        let path = path_of(uri);
        let host = (path.as_deref().and_then(Host::of_path))
            .or_else(|| Host::of_language(language))
            .or_else(|| Host::of_path(Path::new(uri.path())));
        Self { host, path }
    }

    pub fn host(&self) -> Host {
        self.host.unwrap_or(Host::Text)
    }

    pub fn folder(&self) -> Option<&Path> {
        self.path.as_deref()?.parent()
    }

    /// Whether it is, or may be, a program's source.
    pub fn needs_consent(&self) -> bool {
        // Editors call every file that they don't know plain text.
        let is_unknown = |path: &Path| self.host() == Host::Text && Host::of_path(path).is_none();
        self.host().is_source_code() || self.path.as_deref().is_some_and(is_unknown)
    }

    pub fn resolve(&self, workspace: &Workspace) -> anyhow::Result<Resolved> {
        let mut resolved = match &self.path {
            Some(path) => workspace.resolve(path)?,
            None => Resolved {
                settings: workspace.resolve_untitled()?,
                excluded: false,
            },
        };
        resolved.excluded |= self.host.is_none() && resolved.settings.file_frames.is_empty();
        Ok(resolved)
    }
}

/// A cell of a notebook in VS Code goes by the notebook's path.
fn path_of(uri: &Url) -> Option<PathBuf> {
    match uri.scheme() {
        "file" => uri.to_file_path().ok(),
        "vscode-notebook-cell" if uri.path().starts_with('/') => {
            path_of(&Url::parse(&format!("file://{}", uri.path())).ok()?)
        }
        _ => None,
    }
}

#[test]
fn the_editor_packages_attach_only_to_kinds_that_are_read() {
    let read = |path| std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path));
    let manifest = read("editors/vscode/package.json").unwrap();
    let events = manifest.split("\"onLanguage:").skip(1);
    let vscode: Vec<_> = events.filter_map(|rest| rest.split('"').next()).collect();
    let lua = read("editors/neovim/lua/boxmend/filetypes.lua").unwrap();
    let list = lua.split("[[").nth(1).unwrap().split("]]").next().unwrap();
    for ids in [vscode, list.split_whitespace().collect()] {
        assert!(ids.contains(&"markdown") && ids.contains(&"rust"));
        for id in ids {
            assert!(Host::of_language(id).is_some(), "{id}");
        }
    }
}
