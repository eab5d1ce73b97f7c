//! Asks git which files differ from a revision, and what they held there.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::{fs, io, iter};

use anyhow::{Context, anyhow, ensure};

/// One revision, in each repository that the paths of a run lead to.
pub(super) struct History {
    name: String,
    by_folder: HashMap<PathBuf, Arc<Revision>>,
}

/// A repository's revision, compared with its working tree. Paths are as git prints them.
pub(super) struct Revision {
    root: PathBuf,
    entries: HashMap<String, Entry>,
    /// The files that git tracks and finds changed, each with its path in the revision.
    changed: HashMap<String, String>,
}

enum Entry {
    File { id: String },
    Submodule,
}

pub(super) enum State {
    Unchanged,
    Changed(Blob),
    /// Not in the revision, whether or not git tracks it now.
    New,
}

/// A file's content in a revision.
#[derive(Clone)]
pub(super) struct Blob {
    root: PathBuf,
    id: String,
}

impl History {
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            by_folder: HashMap::new(),
        }
    }

    /// The revision in the repository that holds `path`, which is absolute and need not exist.
    pub fn around(&mut self, path: &Path) -> anyhow::Result<Arc<Revision>> {
        let folder = path.ancestors().find(|path| path.is_dir()).unwrap_or(path);
        if let Some(known) = self.by_folder.get(folder) {
            return Ok(Arc::clone(known));
        }
        let root = git(folder, &["rev-parse", "--show-toplevel"]).map_err(|error| {
            match error.is::<io::Error>() {
                true => error.context("--since"),
                false => error.context(format!(
                    "--since needs a git repository at {}",
                    folder.display()
                )),
            }
        })?;
        let root = fs::canonicalize(root.trim_end_matches('\n'))?;
        let revision = match self.by_folder.get(&root) {
            Some(known) => Arc::clone(known),
            None => Arc::new(Revision::read(root, &self.name)?),
        };
        for folder in [folder, &revision.root] {
            (self.by_folder).insert(folder.to_owned(), Arc::clone(&revision));
        }
        Ok(revision)
    }
}

impl Revision {
    fn read(root: PathBuf, name: &str) -> anyhow::Result<Self> {
        let tree = tree_of(&root, name).map_err(|_| {
            let root = root.display();
            anyhow!("--since: git knows no revision `{name}` in {root}; has it been fetched?")
        })?;
        let tree = tree.trim_end();

        // Each entry is `MODE TYPE ID`, a tab, and the path.
        let entry = |line: &str| {
            let (object, path) = line.split_once('\t')?;
            let entry = match object.rsplit_once(' ')? {
                (kind, _) if kind.ends_with("commit") => Entry::Submodule,
                (_, id) => Entry::File { id: id.to_owned() },
            };
            Some((path.to_owned(), entry))
        };
        let listing = git(&root, &["ls-tree", "-r", "-z", tree])?;
        let entries = listing.split('\0').filter_map(entry).collect();

        // Each change is a status and a path. A rename has the new path after the old.
        let flags = ["-z", "--name-status", "-M", "--ignore-submodules"];
        let listing = git(&root, &[&["diff"], &flags[..], &[tree, "--"]].concat())?;
        let mut fields = listing.split('\0');
        let mut changed = HashMap::new();
        while let Some((status, old)) = fields.next().zip(fields.next()) {
            let renamed = status.starts_with('R').then(|| fields.next()).flatten();
            for path in iter::once(old).chain(renamed) {
                changed.insert(path.to_owned(), old.to_owned());
            }
        }
        Ok(Self {
            root,
            entries,
            changed,
        })
    }

    /// How the file at `path`, which has its links resolved, compares with the revision.
    pub fn state(&self, path: &Path) -> State {
        let name = self.name_of(path);
        let is_in_submodule = || {
            let mut folders = name.match_indices('/').map(|(end, _)| &name[..end]);
            folders.any(|folder| matches!(self.entries.get(folder), Some(Entry::Submodule)))
        };
        let is_tracked = self.entries.contains_key(&name) || is_in_submodule();
        if is_tracked && !self.changed.contains_key(&name) {
            return State::Unchanged;
        }
        self.blob(path).map_or(State::New, State::Changed)
    }

    /// What the file at `path` held in the revision, under this name or an earlier one.
    pub fn blob(&self, path: &Path) -> Option<Blob> {
        let name = self.name_of(path);
        match self.entries.get(self.changed.get(&name).unwrap_or(&name))? {
            Entry::File { id } => Some(Blob {
                root: self.root.clone(),
                id: id.clone(),
            }),
            Entry::Submodule => None,
        }
    }

    fn name_of(&self, path: &Path) -> String {
        let relative = path.strip_prefix(&self.root).unwrap_or(path);
        let names: Vec<_> = relative.iter().map(|name| name.to_string_lossy()).collect();
        names.join("/")
    }
}

impl Blob {
    pub fn text(&self) -> anyhow::Result<String> {
        git(&self.root, &["cat-file", "blob", &self.id])
    }
}

/// The id of a revision's tree. As in `git diff`, `A...B` is the commit where the two parted.
fn tree_of(root: &Path, name: &str) -> anyhow::Result<String> {
    let commit = match name.split_once("...") {
        Some(sides) => {
            let sides = <[&str; 2]>::from(sides);
            let [one, other] = sides.map(|side| if side.is_empty() { "HEAD" } else { side });
            git(root, &["merge-base", "--end-of-options", one, other])?
        }
        None => name.to_owned(),
    };
    let tree = format!("{}^{{tree}}", commit.trim_end());
    git(root, &["rev-parse", "--verify", "--end-of-options", &tree])
}

/// What git prints when it runs in `folder`.
fn git(folder: &Path, arguments: &[&str]) -> anyhow::Result<String> {
    let output = Command::new("git")
        .args(arguments)
        .current_dir(folder)
        // A git hook inherits these. They would make any folder pass for the repository's root.
        .env_remove("GIT_DIR")
        .env_remove("GIT_WORK_TREE")
        .env_remove("GIT_INDEX_FILE")
        .output()
        .context("cannot run git")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    let complaint = complaint.lines().next().unwrap_or("git failed");
    ensure!(
        output.status.success(),
        "{}",
        complaint.trim_start_matches("fatal: ")
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
