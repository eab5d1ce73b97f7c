//! Which settings and exclusions apply to a path.

mod project;
mod read;

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::anyhow;

use crate::config::{Settings, SettingsFile};
pub(crate) use project::Overrides;
use project::Project;

/// The names of a settings file. Where a folder has both, the first applies.
pub(crate) const SETTINGS_FILES: [&str; 2] = ["boxmend.toml", ".boxmend.toml"];

/// Finds and remembers settings files. Make a new one to read them afresh.
pub(crate) struct Workspace {
    /// What relative paths are relative to.
    root: PathBuf,
    /// Applies where no settings file does.
    fallback: Arc<Project>,
    finds_files: bool,
    overrides: Overrides,
    /// The nearest settings of each folder seen so far, or why they cannot be read.
    nearest: Mutex<HashMap<PathBuf, Result<Arc<Project>, String>>>,
}

pub(crate) struct Resolved {
    pub settings: Arc<Settings>,
    /// Whether the settings' `exclude` covers the path.
    pub excluded: bool,
}

/// Where the settings come from.
pub(crate) enum Origin<'a> {
    Nearest,
    File(&'a Path),
    Defaults,
}

/// How `include`, or a frame's `files`, takes in a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Inclusion {
    None,
    /// Left out on purpose, by a pattern that starts with `!`.
    Declined,
    /// With everything else in some folder.
    Wholesale,
    /// By its name or extension.
    ByName,
}

impl Default for Workspace {
    fn default() -> Self {
        Self::of(PathBuf::new(), Project::default(), Overrides::default())
    }
}

impl Workspace {
    /// For a command that runs in the folder `root`.
    pub fn new(root: PathBuf, origin: &Origin, overrides: Overrides) -> anyhow::Result<Self> {
        let file = match origin {
            Origin::File(path) => read::toml(path)?,
            Origin::Nearest | Origin::Defaults => SettingsFile::default(),
        };
        let fallback = Project::new(&root, file, &overrides)?;
        Ok(Self {
            finds_files: matches!(origin, Origin::Nearest),
            ..Self::of(root, fallback, overrides)
        })
    }

    /// For an editor, whose own `settings` apply where no settings file does.
    ///
    /// They have the keys of a settings file, with patterns relative to `root`.
    pub fn for_editor(root: Option<&Path>, settings: &serde_json::Value) -> anyhow::Result<Self> {
        let root = root.map(Path::to_owned).unwrap_or_default();
        let overrides = Overrides::default();
        let fallback = Project::new(&root, read::json(settings)?, &overrides)?;
        Ok(Self::of(root, fallback, overrides))
    }

    fn of(root: PathBuf, fallback: Project, overrides: Overrides) -> Self {
        Self {
            root,
            fallback: Arc::new(fallback),
            finds_files: true,
            overrides,
            nearest: Mutex::default(),
        }
    }

    /// What applies to the file at `path`, which need not exist. An error names file, line and cause.
    pub fn resolve(&self, path: &Path) -> anyhow::Result<Resolved> {
        Ok(Resolved {
            settings: self.settings(path)?,
            excluded: self.excludes(path, false),
        })
    }

    /// What applies to a document with no path: the root's settings file, or else the editor's.
    pub fn resolve_untitled(&self) -> anyhow::Result<Arc<Settings>> {
        Ok(self.project(&self.root)?.general_settings())
    }

    pub fn settings(&self, path: &Path) -> anyhow::Result<Arc<Settings>> {
        let path = self.absolute(path);
        Ok(self.project_above(&path)?.settings(&path))
    }

    pub fn inclusion(&self, path: &Path) -> anyhow::Result<Inclusion> {
        let path = self.absolute(path);
        let project = self.project_above(&path)?;
        let inclusion = self.overrides.inclusion(&path);
        Ok(inclusion.unwrap_or_else(|| project.inclusion(&path)))
    }

    /// Whether `path` is excluded, or any folder above it.
    pub fn excludes(&self, path: &Path, is_folder: bool) -> bool {
        let path = self.absolute(path);
        let mut folders = path.ancestors().skip(1);
        self.excludes_entry(&path, is_folder)
            || folders.any(|folder| self.excludes_entry(folder, true))
    }

    /// Whether a walk passes over `path`, having entered the folder that holds it.
    pub fn excludes_entry(&self, path: &Path, is_folder: bool) -> bool {
        let path = self.absolute(path);
        let excludes = |project: Arc<Project>| project.excludes(&path, is_folder);
        self.overrides.excludes(&path, is_folder) || self.project_above(&path).is_ok_and(excludes)
    }

    /// `path` from the file system's root, with no `.` or `..`, so that its ancestors are real.
    pub fn absolute(&self, path: &Path) -> PathBuf {
        let mut absolute = PathBuf::new();
        for component in self.root.join(path).components() {
            match component {
                Component::CurDir => {}
                Component::ParentDir => _ = absolute.pop(),
                _ => absolute.push(component),
            }
        }
        absolute
    }

    fn project_above(&self, path: &Path) -> anyhow::Result<Arc<Project>> {
        self.project(path.parent().unwrap_or(Path::new("")))
    }

    fn project(&self, folder: &Path) -> anyhow::Result<Arc<Project>> {
        if !self.finds_files || folder.as_os_str().is_empty() {
            return Ok(Arc::clone(&self.fallback));
        }
        let nearest = || self.nearest.lock().unwrap_or_else(PoisonError::into_inner);
        let known = nearest().get(folder).cloned();
        let project = known.unwrap_or_else(|| {
            let found = self.find(folder).map_err(|error| format!("{error:#}"));
            nearest().insert(folder.to_owned(), found.clone());
            found
        });
        project.map_err(|error| anyhow!(error))
    }

    fn find(&self, folder: &Path) -> anyhow::Result<Arc<Project>> {
        let mut paths = SETTINGS_FILES.iter().map(|name| folder.join(name));
        let Some(path) = paths.find(|path| path.is_file()) else {
            return self.project_above(folder);
        };
        let file = read::toml(&path)?;
        Ok(Arc::new(Project::new(folder, file, &self.overrides)?))
    }
}
