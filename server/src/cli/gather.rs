//! Turns the paths on the command line into the files to read.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use anyhow::{Context, bail};
use ignore::{DirEntry, WalkBuilder};

use super::args::{Files, Rules};
use super::batch::Notes;
use super::input::Input;
use crate::config::Settings;
use crate::source::Host;
use crate::workspace::{Inclusion, Origin, Overrides, Workspace};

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

/// The inputs in the order of the arguments, and by name within a folder, each once.
///
/// Bad settings are an error, so that no file is touched under settings that were not meant.
pub(super) fn inputs(
    files: &Files,
    rules: &Rules,
    notes: &mut Notes,
) -> anyhow::Result<Vec<Input>> {
    let mut gathering = Gathering {
        workspace: Arc::new(workspace(files, rules)?),
        force_exclude: files.force_exclude,
        inputs: Vec::new(),
        seen: HashSet::new(),
        notes,
    };
    if files.reads_stdin() {
        if files.paths.iter().any(|path| path != "-") {
            bail!("standard input cannot be read together with other paths");
        }
        gathering.add_stdin(files.stdin_filename.as_deref())?;
    } else if files.paths.is_empty() {
        gathering.add_named(Path::new("."))?;
    } else {
        for path in &files.paths {
            gathering.add_named(path)?;
        }
    }
    Ok(gathering.inputs)
}

fn workspace(files: &Files, rules: &Rules) -> anyhow::Result<Workspace> {
    let root = env::current_dir().context("cannot find the current folder")?;
    let origin = match &files.config {
        Some(path) => Origin::File(path),
        None if files.isolated => Origin::Defaults,
        None => Origin::Nearest,
    };
    let mut overrides = Overrides::excluding(&root, &files.exclude)?;
    overrides.strict = rules.strict;
    overrides.select.clone_from(&rules.select);
    overrides.ignore.clone_from(&rules.ignore);
    Workspace::new(root, &origin, overrides)
}

struct Gathering<'a> {
    workspace: Arc<Workspace>,
    force_exclude: bool,
    inputs: Vec<Input>,
    /// Paths with their links resolved, so that two cores never repair one file.
    seen: HashSet<PathBuf>,
    notes: &'a mut Notes,
}

impl Gathering<'_> {
    fn add_stdin(&mut self, name: Option<&Path>) -> anyhow::Result<()> {
        let path = name.unwrap_or(Path::new("-"));
        let settings = self.workspace.settings(path)?;
        let host = match name {
            None => Some(Host::Markdown),
            Some(_) if self.is_forced_out(path, false) => None,
            Some(_) => self.host_or_warn(path, &settings),
        };
        self.inputs.push(Input {
            path: path.to_owned(),
            is_stdin: true,
            host,
            settings,
        });
        Ok(())
    }

    fn add_named(&mut self, path: &Path) -> anyhow::Result<()> {
        match fs::metadata(path).map(|metadata| metadata.is_dir()) {
            Ok(is_folder) if self.is_forced_out(path, is_folder) => {}
            Ok(true) => self.add_folder(path)?,
            Ok(false) => self.add_file(path, real(path))?,
            Err(error) => self.notes.fail(format!("{}: {error}", path.display())),
        }
        Ok(())
    }

    fn is_forced_out(&self, path: &Path, is_folder: bool) -> bool {
        self.force_exclude && self.workspace.excludes(path, is_folder)
    }

    fn add_folder(&mut self, folder: &Path) -> anyhow::Result<()> {
        // Bad settings are an error even where there is nothing to check.
        self.workspace.settings(&folder.join("-"))?;
        // Inside a repository, a `.gitignore` above its root must not count.
        let absolute = self.workspace.absolute(folder);
        let in_repository = absolute.ancestors().any(|path| path.join(".git").exists());
        let workspace = Arc::clone(&self.workspace);
        let walk = WalkBuilder::new(folder)
            .hidden(false)
            .require_git(in_repository)
            .sort_by_file_path(|one, other| one.as_os_str().cmp(other.as_os_str()))
            .filter_entry(move |entry| is_wanted(entry, &workspace))
            .build();
        let real_folder = real(folder);
        for entry in walk {
            match entry {
                // A link may lead out of the folder, or to a file that the walk has seen.
                Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_file()) => {
                    let path = entry.path();
                    self.add_found(path, real_folder.join(path.strip_prefix(folder)?))?;
                }
                Ok(_) => {}
                Err(error) if error.is_io() => self.notes.fail(error.to_string()),
                Err(bad_ignore_file) => self.notes.warn(bad_ignore_file.to_string()),
            }
        }
        Ok(())
    }

    fn add_found(&mut self, path: &Path, real_path: PathBuf) -> anyhow::Result<()> {
        let host = Host::of_path(path);
        let is_read = host.is_some_and(Host::is_markdown)
            || match self.workspace.inclusion(path)? {
                Inclusion::None => false,
                Inclusion::Wholesale => host.is_some(),
                Inclusion::ByName => true,
            };
        if is_read {
            self.add_file(path, real_path)
        } else {
            Ok(())
        }
    }

    fn add_file(&mut self, path: &Path, real_path: PathBuf) -> anyhow::Result<()> {
        let path = path.strip_prefix(".").unwrap_or(path);
        let settings = self.workspace.settings(path)?;
        if self.seen.insert(real_path)
            && let host @ Some(_) = self.host_or_warn(path, &settings)
        {
            self.inputs.push(Input {
                path: path.to_owned(),
                is_stdin: false,
                host,
                settings,
            });
        }
        Ok(())
    }

    /// A file of unknown kind might be a program, whose strings must stay as they are. Only a
    /// frame's `files` vouches for it as plain text.
    fn host_or_warn(&mut self, path: &Path, settings: &Settings) -> Option<Host> {
        let is_framed = !settings.file_frames.is_empty();
        let host = Host::of_path(path).or(is_framed.then_some(Host::Text));
        if host.is_none() {
            let why = "not a kind of file that boxmend reads";
            self.notes
                .warn(format!("{}: skipped: {why}", path.display()));
        }
        host
    }
}

fn real(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

fn is_wanted(entry: &DirEntry, workspace: &Workspace) -> bool {
    let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
    let is_foreign = FOREIGN_FOLDERS
        .iter()
        .any(|name| entry.file_name() == *name);
    !is_foreign && !workspace.excludes_entry(entry.path(), is_folder)
}
