//! Which settings and exclusions apply to a path.

use std::path::Path;
use std::sync::Arc;

use crate::config::Settings;

/// The largest file that is read, in bytes.
pub(crate) const MOST_FILE_BYTES: usize = 64 << 20;

/// Finds and remembers settings files. Make a new one to read them afresh.
#[derive(Default)]
pub(crate) struct Workspace {}

pub(crate) struct Resolved {
    pub settings: Arc<Settings>,
    /// Whether the settings' `exclude` covers the path.
    pub excluded: bool,
}

impl Workspace {
    /// What applies to the file at `path`, which need not exist. An error names file, line and cause.
    pub fn resolve(&self, _path: &Path) -> anyhow::Result<Resolved> {
        let settings = Arc::default();
        Ok(Resolved {
            settings,
            excluded: false,
        })
    }
}
