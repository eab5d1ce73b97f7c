//! Turns the paths on the command line into the files to read.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail};
use ignore::{DirEntry, WalkBuilder};

use super::args::Files;
use super::batch::Notes;
use crate::config::Settings;
use crate::source::Host;
use crate::workspace::{MOST_FILE_BYTES, Workspace};

/// Folders of other people's files, which a walk never enters.
const FOREIGN_FOLDERS: [&str; 9] = [
    ".git",
    ".hg",
    ".jj",
    ".svn",
    ".nox",
    ".tox",
    ".venv",
    "node_modules",
    "site-packages",
];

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

    /// The text, or `None` if there is more of it than the limit.
    pub fn read(&self) -> anyhow::Result<Option<String>> {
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
        if bytes.len() > MOST_FILE_BYTES {
            return Ok(None);
        }
        Ok(Some(String::from_utf8(bytes).context("not UTF-8")?))
    }
}

pub(super) fn reads_stdin(files: &Files) -> bool {
    files.stdin_filename.is_some() || files.paths.iter().any(|path| path == "-")
}

/// The inputs in the order of the arguments, and by name within a folder, each once.
///
/// Bad settings are an error, so that no file is touched under settings that were not meant.
pub(super) fn gather(files: &Files, notes: &mut Notes) -> anyhow::Result<Vec<Input>> {
    let mut gathering = Gathering {
        workspace: Arc::new(Workspace::default()),
        inputs: Vec::new(),
        seen: HashSet::new(),
        notes,
    };
    if reads_stdin(files) {
        if files.paths.iter().any(|path| path != "-") {
            bail!("standard input cannot be read together with other paths");
        }
        gathering.add_stdin(files.stdin_filename.as_deref())?;
    } else if files.paths.is_empty() {
        gathering.add_folder(Path::new("."))?;
    } else {
        for path in &files.paths {
            gathering.add_named(path)?;
        }
    }
    Ok(gathering.inputs)
}

struct Gathering<'a> {
    workspace: Arc<Workspace>,
    inputs: Vec<Input>,
    seen: HashSet<PathBuf>,
    notes: &'a mut Notes,
}

impl Gathering<'_> {
    fn add_stdin(&mut self, name: Option<&Path>) -> anyhow::Result<()> {
        let path = name.unwrap_or(Path::new("-"));
        let resolved = self.workspace.resolve(path)?;
        let host = name.map_or(Some(Host::Markdown), Host::of_path);
        if host.is_none() {
            self.skip_unknown_kind(path);
        }
        self.inputs.push(Input {
            path: path.to_owned(),
            is_stdin: true,
            host,
            settings: resolved.settings,
        });
        Ok(())
    }

    fn add_named(&mut self, path: &Path) -> anyhow::Result<()> {
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() => return self.add_folder(path),
            Ok(_) => {
                let resolved = self.workspace.resolve(path)?;
                self.add_file(path, Host::of_path(path), resolved.settings);
            }
            Err(error) => self.notes.fail(format!("{}: {error}", path.display())),
        }
        Ok(())
    }

    fn add_folder(&mut self, folder: &Path) -> anyhow::Result<()> {
        // Inside a repository, a `.gitignore` above its root must not count.
        let absolute = path::absolute(folder)?;
        let in_repository = absolute.ancestors().any(|path| path.join(".git").exists());
        let walk = WalkBuilder::new(folder)
            .hidden(false)
            .require_git(in_repository)
            .sort_by_file_path(Path::cmp)
            .filter_entry(|entry| !is_foreign(entry))
            .build();
        for entry in walk {
            match entry {
                Ok(entry) if is_file(&entry) => self.add_found(entry.path())?,
                Ok(_) => {}
                Err(error) => self.notes.fail(error.to_string()),
            }
        }
        Ok(())
    }

    fn add_found(&mut self, path: &Path) -> anyhow::Result<()> {
        let resolved = self.workspace.resolve(path)?;
        let host = Host::of_path(path);
        if !resolved.excluded && host.is_some_and(Host::is_markdown) {
            self.add_file(path, host, resolved.settings);
        }
        Ok(())
    }

    fn add_file(&mut self, path: &Path, host: Option<Host>, settings: Arc<Settings>) {
        let path = path.strip_prefix(".").unwrap_or(path);
        if host.is_none() {
            self.skip_unknown_kind(path);
        } else if self.seen.insert(path.to_owned()) {
            self.inputs.push(Input {
                path: path.to_owned(),
                is_stdin: false,
                host,
                settings,
            });
        }
    }

    fn skip_unknown_kind(&mut self, path: &Path) {
        let name = path.display();
        self.notes.warn(format!(
            "{name}: skipped: not a kind of file that boxmend reads"
        ));
    }
}

fn is_foreign(entry: &DirEntry) -> bool {
    FOREIGN_FOLDERS
        .iter()
        .any(|name| entry.file_name() == *name)
}

/// A walk follows no links, which may lead out of the folder or to a file that it has seen.
fn is_file(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_file())
}
