//! A file to read.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Arc;

use super::git::Blob;
use crate::config::{Rule, Settings};
use crate::ide::MAX_FILE_BYTES;
use crate::rules::note_column;
use crate::source::{self, Host};

/// A file, or standard input in a file's name.
#[derive(Clone, Default)]
pub(super) struct Input {
    pub path: PathBuf,
    pub is_stdin: bool,
    /// Whether a walk found it, rather than the user naming it.
    pub is_walked: bool,
    /// `None` for standard input that is to be left as it is.
    pub host: Option<Host>,
    pub settings: Arc<Settings>,
    /// What the file held at the revision of `--since`, if it was there.
    pub earlier: Option<Blob>,
}

impl Input {
    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    /// Whether `bytes` must be decoded. A file that the user names always is.
    pub fn is_worth_reading(&self, bytes: &[u8]) -> bool {
        let may_matter = |host| source::is_worth_reading(bytes, host, &self.settings);
        let wants_trees = !self.settings.disabled.contains(Rule::NoteColumn);
        !self.is_walked
            || self.host.is_some_and(may_matter)
            || wants_trees && note_column::may_hold_tree(bytes)
    }

    /// The bytes, or `None` if there are more than the limit.
    pub fn read(&self) -> io::Result<Option<Vec<u8>>> {
        let limit = MAX_FILE_BYTES as u64;
        let mut bytes = Vec::new();
        if self.is_stdin {
            io::stdin().take(limit + 1).read_to_end(&mut bytes)?;
        } else {
            let file = File::open(&self.path)?;
            let length = file.metadata()?.len();
            if length > limit {
                return Ok(None);
            }
            bytes.reserve_exact(length as usize + 1);
            file.take(limit + 1).read_to_end(&mut bytes)?;
        }
        Ok(Some(bytes).filter(|bytes| bytes.len() <= MAX_FILE_BYTES))
    }
}
