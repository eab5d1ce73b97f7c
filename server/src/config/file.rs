//! What a `boxmend.toml` holds. The doc comments here are the JSON Schema's descriptions.

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::frame::Frame;
use super::read::{Choice, list};
use super::{AmbiguousWidth, Profile, Rule, Settings, Severity};

/// Settings for boxmend, which keeps text diagrams straight.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(title = "boxmend.toml")]
pub(crate) struct SettingsFile {
    /// Files that a walk over a folder reads besides Markdown.
    #[serde(deserialize_with = "list")]
    pub include: Vec<Pattern>,
    /// Files and folders to leave alone.
    #[serde(deserialize_with = "list")]
    pub exclude: Vec<Pattern>,
    profile: Choice<Profile>,
    ambiguous_width: AmbiguousWidth,
    /// Whether to look for boxes in Markdown outside any fence.
    unfenced: bool,
    /// If given, only fences with one of these tags are read. "" stands for no tag.
    check_tags: Vec<String>,
    /// Fences with one of these tags are never read. "" stands for no tag.
    skip_tags: Vec<String>,
    /// Whether the command line reports a suppression that suppresses nothing.
    report_unused_ignores: bool,
    /// Each rule's severity, or "off".
    rules: BTreeMap<Rule, Choice<Level>>,
    /// Fixed-width layouts.
    #[serde(deserialize_with = "list")]
    frame: Vec<Frame>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Level {
    Error,
    Warning,
    Info,
    Hint,
    Off,
}

/// A pattern as in .gitignore, relative to the folder of the settings file.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub(crate) struct Pattern(String);

impl Pattern {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Pattern {
    #[cfg(feature = "cli")]
    type Error = ignore::Error;
    #[cfg(not(feature = "cli"))]
    type Error = String;

    fn try_from(pattern: String) -> Result<Self, Self::Error> {
        // Git would match nothing at all with a leading `./`.
        let pattern = match pattern.strip_prefix("./") {
            Some(anchored) => format!("/{anchored}"),
            None => pattern,
        };
        // Only a build that reads files has any to match.
        #[cfg(feature = "cli")]
        ignore::gitignore::GitignoreBuilder::new("")
            .allow_unclosed_class(false)
            .add_line(None, &pattern)?;
        Ok(Self(pattern))
    }
}

impl SettingsFile {
    /// What applies to a file that no frame's `files` names.
    pub fn into_settings(self) -> Settings {
        let lower_case = |tags: Vec<String>| tags.iter().map(|tag| tag.to_lowercase()).collect();
        let level = |rule| self.rules.get(&rule).map(|level| level.0);
        let is_off = |&rule: &Rule| {
            level(rule).map_or(rule.is_opt_in(), |level| matches!(level, Level::Off))
        };
        let severity = |rule| match level(rule) {
            Some(Level::Error) => Severity::Error,
            Some(Level::Warning) => Severity::Warning,
            Some(Level::Info) => Severity::Info,
            Some(Level::Hint) => Severity::Hint,
            Some(Level::Off) | None => Severity::default(),
        };
        Settings {
            profile: self.profile.0,
            ambiguous_width: self.ambiguous_width,
            unfenced: self.unfenced,
            check_tags: lower_case(self.check_tags),
            skip_tags: lower_case(self.skip_tags),
            report_unused_ignores: self.report_unused_ignores,
            disabled: Rule::ALL.into_iter().filter(is_off).collect(),
            severities: Rule::ALL.map(severity),
            frames: self.frame.into_iter().map(Arc::new).collect(),
            file_frames: Vec::new(),
        }
    }
}
