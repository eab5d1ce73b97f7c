//! One settings file, with its patterns ready to match.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder, Glob};

use super::Inclusion;
use crate::config::frame::Frame;
use crate::config::{Pattern, Profile, Rule, RuleSet, Settings, SettingsFile};

/// What the command line's flags change in every settings file.
#[derive(Default)]
pub(crate) struct Overrides {
    pub strict: bool,
    /// If not empty, the only rules to run, whether or not they are off.
    pub select: Vec<Rule>,
    pub ignore: Vec<Rule>,
    pub report_unused_ignores: bool,
    include: Patterns,
    exclude: Patterns,
}

impl Overrides {
    /// Overrides that add these patterns, which are relative to `root`.
    pub fn new(root: &Path, include: &[Pattern], exclude: &[Pattern]) -> anyhow::Result<Self> {
        Ok(Self {
            include: Patterns::new(root, include)?,
            exclude: Patterns::new(root, exclude)?,
            ..Self::default()
        })
    }

    pub(super) fn inclusion(&self, path: &Path) -> Option<Inclusion> {
        self.include.covering(path)
    }

    pub(super) fn excludes(&self, path: &Path, is_folder: bool) -> bool {
        self.exclude.match_entry(path, is_folder).is_ignore()
    }

    fn apply(&self, settings: &mut Settings) {
        settings.report_unused_ignores |= self.report_unused_ignores;
        if self.strict {
            settings.profile = Profile::Strict;
        }
        if !self.select.is_empty() {
            let others = Rule::ALL
                .into_iter()
                .filter(|rule| !self.select.contains(rule));
            settings.disabled = others.collect();
        }
        let ignored: RuleSet = self.ignore.iter().copied().collect();
        settings.disabled = settings.disabled.union(ignored);
    }
}

#[derive(Default)]
pub(super) struct Project {
    settings: Arc<Settings>,
    include: Patterns,
    exclude: Patterns,
    frames: Vec<(Patterns, Arc<Frame>)>,
}

impl Project {
    pub fn new(root: &Path, file: SettingsFile, overrides: &Overrides) -> anyhow::Result<Self> {
        let include = Patterns::new(root, &file.include)?;
        let exclude = Patterns::new(root, &file.exclude)?;
        let mut settings = file.into_settings();
        overrides.apply(&mut settings);
        let with_files =
            |frame: &Arc<Frame>| Ok((Patterns::new(root, &frame.files)?, Arc::clone(frame)));
        let frames = settings.frames.iter().map(with_files);
        Ok(Self {
            include,
            exclude,
            frames: frames.collect::<anyhow::Result<_>>()?,
            settings: Arc::new(settings),
        })
    }

    pub fn general_settings(&self) -> Arc<Settings> {
        Arc::clone(&self.settings)
    }

    pub fn settings(&self, path: &Path) -> Arc<Settings> {
        let naming = self
            .frames
            .iter()
            .filter(|(files, _)| files.taking_in(path).is_some());
        let file_frames: Vec<_> = naming.map(|(_, frame)| Arc::clone(frame)).collect();
        if file_frames.is_empty() {
            return self.general_settings();
        }
        Arc::new(Settings {
            file_frames,
            ..Settings::clone(&self.settings)
        })
    }

    pub fn excludes(&self, path: &Path, is_folder: bool) -> bool {
        self.exclude.match_entry(path, is_folder).is_ignore()
    }

    pub fn inclusion(&self, path: &Path) -> Inclusion {
        let mut frames = self.frames.iter();
        let framed = frames.find_map(|(files, _)| files.taking_in(path));
        framed
            .or_else(|| self.include.covering(path))
            .unwrap_or(Inclusion::None)
    }
}

/// A list of patterns, with the folder that they are relative to.
struct Patterns {
    root: PathBuf,
    matcher: Gitignore,
}

impl Default for Patterns {
    fn default() -> Self {
        Self {
            root: PathBuf::new(),
            matcher: Gitignore::empty(),
        }
    }
}

impl Patterns {
    fn new(root: &Path, patterns: &[Pattern]) -> anyhow::Result<Self> {
        let mut builder = GitignoreBuilder::new("");
        for pattern in patterns {
            builder.add_line(None, pattern.as_str())?;
        }
        Ok(Self {
            root: root.to_owned(),
            matcher: builder.build()?,
        })
    }

    /// The last pattern that matches `path` itself. Outside the root, only its name can match.
    fn match_entry(&self, path: &Path, is_folder: bool) -> Match<&Glob> {
        if self.matcher.is_empty() || self.root.starts_with(path) {
            return Match::None;
        }
        let name = || Path::new(path.file_name().unwrap_or_default());
        let relative = path.strip_prefix(&self.root).unwrap_or_else(|_| name());
        self.matcher.matched(relative, is_folder)
    }

    /// How the patterns take in the file at `path`, if they do.
    fn taking_in(&self, path: &Path) -> Option<Inclusion> {
        self.covering(path)
            .filter(|&inclusion| inclusion != Inclusion::Declined)
    }

    /// What the patterns say of the file at `path`, if any matches it or a folder above it.
    fn covering(&self, path: &Path) -> Option<Inclusion> {
        if self.matcher.is_empty() {
            return None;
        }
        for entry in path.ancestors() {
            let is_folder = entry != path;
            match self.match_entry(entry, is_folder) {
                Match::None => {}
                Match::Whitelist(_) => return Some(Inclusion::Declined),
                Match::Ignore(glob) if is_folder || glob.original().ends_with('*') => {
                    return Some(Inclusion::Wholesale);
                }
                Match::Ignore(_) => return Some(Inclusion::ByName),
            }
        }
        None
    }
}
