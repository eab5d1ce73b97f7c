//! A file to read.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Arc;

use crate::config::Settings;
use crate::source::Host;
use crate::workspace::MOST_FILE_BYTES;

/// A file, or standard input in a file's name.
pub(super) struct Input {
    pub path: PathBuf,
    pub is_stdin: bool,
    /// `None` for standard input that is to be left as it is.
    pub host: Option<Host>,
    pub settings: Arc<Settings>,
}

impl Input {
    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    /// The bytes, or `None` if there are more than the limit.
    pub fn read(&self) -> io::Result<Option<Vec<u8>>> {
        let limit = MOST_FILE_BYTES as u64;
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
        Ok(Some(bytes).filter(|bytes| bytes.len() <= MOST_FILE_BYTES))
    }
}
