//! Turns the paths on the command line into the files to read.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use anyhow::{Context, bail};
use ignore::{DirEntry, Walk, WalkBuilder};

use super::args::{Files, Rules};
use super::batch::Notes;
use super::git::{History, Revision, State};
use super::input::Input;
use super::passed_over::PassedOver;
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
) -> anyhow::Result<(Vec<Input>, PassedOver)> {
    let mut gathering = Gathering::new(files, rules, notes)?;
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
    Ok((gathering.inputs, gathering.passed_over))
}

/// The file at `path`, which is relative to the current folder, if it may be repaired unasked.
///
/// A walk must reach it. As in an editor, a document of any kind will do, but a program only if
/// `include` names it.
pub(super) fn edited_file(path: &Path, rules: &Rules) -> anyhow::Result<Option<Input>> {
    let Some(host) = Host::of_path(path) else {
        return Ok(None);
    };
    let mut notes = Notes::default();
    let mut gathering = Gathering::new(&Files::default(), rules, &mut notes)?;
    let (root, path) = (Path::new("."), Path::new(".").join(path));
    let mut walk = walk(root, &gathering.workspace, Some(path.clone())).flatten();
    if !walk.any(|entry| is_file(&entry)) {
        return Ok(None);
    }
    let is_wanted = match gathering.workspace.inclusion(&path)? {
        Inclusion::None => !host.is_source_code(),
        Inclusion::Declined => host.is_markdown(),
        Inclusion::Wholesale | Inclusion::ByName => true,
    };
    if is_wanted {
        gathering.enter_repository(&real(root))?;
        gathering.add_file(&path, real(&path), true)?;
    }
    Ok(gathering.inputs.pop())
}

fn workspace(files: &Files, rules: &Rules) -> anyhow::Result<Workspace> {
    let root = env::current_dir().context("cannot find the current folder")?;
    let origin = match &files.config {
        Some(path) => Origin::File(path),
        None if files.isolated => Origin::Defaults,
        None => Origin::Nearest,
    };
    let mut overrides = Overrides::new(&root, &files.include, &files.exclude)?;
    overrides.strict = rules.strict;
    overrides.select.clone_from(&rules.select);
    overrides.ignore.clone_from(&rules.ignore);
    overrides.report_unused_ignores = rules.report_unused_ignores;
    Workspace::new(root, &origin, overrides)
}

struct Gathering<'a> {
    workspace: Arc<Workspace>,
    force_exclude: bool,
    /// Present with `--since`.
    history: Option<History>,
    /// What to compare the files under the current argument with.
    revision: Option<Arc<Revision>>,
    inputs: Vec<Input>,
    passed_over: PassedOver,
    /// Paths with their links resolved, so that two cores never repair one file.
    seen: HashSet<PathBuf>,
    notes: &'a mut Notes,
}

impl<'a> Gathering<'a> {
    fn new(files: &Files, rules: &Rules, notes: &'a mut Notes) -> anyhow::Result<Self> {
        Ok(Self {
            workspace: Arc::new(workspace(files, rules)?),
            force_exclude: files.force_exclude,
            history: rules.since.as_deref().map(History::new),
            revision: None,
            inputs: Vec::new(),
            passed_over: PassedOver::default(),
            seen: HashSet::new(),
            notes,
        })
    }

    fn enter_repository(&mut self, real_path: &Path) -> anyhow::Result<()> {
        if let Some(history) = &mut self.history {
            self.revision = Some(history.around(real_path)?);
        }
        Ok(())
    }

    fn state(&self, real_path: &Path) -> State {
        let state = |revision: &Arc<Revision>| revision.state(real_path);
        self.revision.as_ref().map_or(State::New, state)
    }

    fn add_stdin(&mut self, name: Option<&Path>) -> anyhow::Result<()> {
        let path = name.unwrap_or(Path::new("-"));
        let settings = self.workspace.settings(path)?;
        let host = match name {
            None => Some(Host::Markdown),
            Some(_) if self.is_forced_out(path, false) => None,
            Some(_) => self.host_or_warn(path, &settings),
        };
        let real_path = real(&self.workspace.absolute(path));
        self.enter_repository(&real_path)?;
        let revision = self.revision.as_ref();
        self.inputs.push(Input {
            path: path.to_owned(),
            is_stdin: true,
            is_walked: false,
            host,
            settings,
            earlier: revision.and_then(|revision| revision.blob(&real_path)),
        });
        Ok(())
    }

    fn add_named(&mut self, path: &Path) -> anyhow::Result<()> {
        match fs::metadata(path).map(|metadata| metadata.is_dir()) {
            Ok(is_folder) if self.is_forced_out(path, is_folder) => {}
            Ok(is_folder) => {
                let real_path = real(path);
                self.enter_repository(&real_path)?;
                if is_folder {
                    self.add_folder(path, &real_path)?;
                } else {
                    self.add_file(path, real_path, false)?;
                }
            }
            Err(error) => self.notes.fail(format!("{}: {error}", path.display())),
        }
        Ok(())
    }

    fn is_forced_out(&self, path: &Path, is_folder: bool) -> bool {
        self.force_exclude && self.workspace.excludes(path, is_folder)
    }

    fn add_folder(&mut self, folder: &Path, real_folder: &Path) -> anyhow::Result<()> {
        // Bad settings are an error even where there is nothing to check.
        self.workspace.settings(&folder.join("-"))?;
        for entry in walk(folder, &self.workspace, None) {
            match entry {
                Ok(entry) if is_file(&entry) => {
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
        if host.is_some_and(Host::is_markdown) {
            return self.add_file(path, real_path, true);
        }
        match (self.workspace.inclusion(path)?, host) {
            (Inclusion::ByName, _) | (Inclusion::Wholesale, Some(_)) => {
                self.add_file(path, real_path, true)?;
            }
            (Inclusion::None, Some(host))
                if !matches!(self.state(&real_path), State::Unchanged) =>
            {
                self.passed_over.add(path, host);
            }
            _ => {}
        }
        Ok(())
    }

    fn add_file(&mut self, path: &Path, real_path: PathBuf, is_walked: bool) -> anyhow::Result<()> {
        let path = path.strip_prefix(".").unwrap_or(path);
        let settings = self.workspace.settings(path)?;
        let earlier = match self.state(&real_path) {
            State::Unchanged => return Ok(()),
            State::Changed(blob) => Some(blob),
            State::New => None,
        };
        if self.seen.insert(real_path)
            && let host @ Some(_) = self.host_or_warn(path, &settings)
        {
            self.inputs.push(Input {
                path: path.to_owned(),
                is_stdin: false,
                is_walked,
                host,
                settings,
                earlier,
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

/// Walks `folder` in the order of the names; with a `goal`, only along the way to that path.
fn walk(folder: &Path, workspace: &Arc<Workspace>, goal: Option<PathBuf>) -> Walk {
    // Inside a repository, a `.gitignore` above its root must not count.
    let absolute = workspace.absolute(folder);
    let in_repository = absolute.ancestors().any(|path| path.join(".git").exists());
    let workspace = Arc::clone(workspace);
    WalkBuilder::new(folder)
        .hidden(false)
        .require_git(in_repository)
        .sort_by_file_path(|one, other| one.as_os_str().cmp(other.as_os_str()))
        .filter_entry(move |entry| {
            let leads_to = |goal: &PathBuf| goal.starts_with(entry.path());
            goal.as_ref().is_none_or(leads_to) && is_wanted(entry, &workspace)
        })
        .build()
}

/// A link is not a file here: it may lead out of the folder, or to a file that the walk has seen.
fn is_file(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_file())
}

fn is_wanted(entry: &DirEntry, workspace: &Workspace) -> bool {
    let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
    let is_foreign = FOREIGN_FOLDERS
        .iter()
        .any(|name| entry.file_name() == *name);
    !is_foreign && !workspace.excludes_entry(entry.path(), is_folder)
}
