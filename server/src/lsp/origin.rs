//! Where a document comes from, which decides how it is read and which settings apply.

use std::path::{Path, PathBuf};

use tower_lsp::lsp_types::Url;

use crate::source::Host;
use crate::workspace::{Resolved, Workspace};

pub(super) struct Origin {
    pub host: Host,
    /// Whether it is, or may be, a program's source.
    pub needs_consent: bool,
    place: Place,
}

enum Place {
    File(PathBuf),
    /// No file yet, in a workspace with this root.
    Untitled(PathBuf),
    Nowhere,
}

impl Origin {
    /// `None` for a kind that isn't read. The name decides first, as on the command line.
    pub fn new(uri: &Url, language: &str, root: Option<&Path>) -> Option<Self> {
        let path = (uri.scheme() == "file").then(|| uri.to_file_path().ok());
        let place = match (path.flatten(), root) {
            (Some(path), _) => Place::File(path),
            (None, Some(root)) => Place::Untitled(root.to_owned()),
            (None, None) => Place::Nowhere,
        };
        let by_name = match &place {
            Place::File(path) => Host::of_path(path),
            _ => None,
        };
        let host = by_name
            .or_else(|| Host::of_language(language))
            .or_else(|| Host::of_path(Path::new(uri.path())))?;
        // Editors call every file that they don't know plain text.
        let is_unknown = host == Host::Text && by_name.is_none() && matches!(place, Place::File(_));
        Some(Self {
            host,
            needs_consent: host.is_source_code() || is_unknown,
            place,
        })
    }

    pub fn resolve(&self, workspace: &Workspace) -> anyhow::Result<Resolved> {
        let settings = match &self.place {
            Place::File(path) => return workspace.resolve(path),
            Place::Untitled(root) => workspace.resolve(&root.join("untitled"))?.settings,
            Place::Nowhere => Default::default(),
        };
        Ok(Resolved {
            settings,
            excluded: false,
        })
    }
}
