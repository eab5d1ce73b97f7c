//! Settings, as plain data.

mod file;
pub(crate) mod frame;
mod read;
mod rule;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

pub(crate) use file::{Pattern, SettingsFile};
use frame::Frame;
pub(crate) use rule::{Rule, RuleSet};

/// Which anchors the structure rules accept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Profile {
    /// Arrows may point at text, or stop a space short.
    #[default]
    Default,
    /// An arrow must touch a wall, a line or a junction.
    Strict,
}

/// How many columns an East Asian Ambiguous character takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(try_from = "toml::Value")]
#[schemars(with = "u8", extend("enum" = [1, 2]))]
pub(crate) enum AmbiguousWidth {
    #[default]
    Narrow,
    Wide,
}

impl TryFrom<toml::Value> for AmbiguousWidth {
    type Error = String;

    fn try_from(columns: toml::Value) -> Result<Self, String> {
        match columns.as_integer() {
            Some(1) => Ok(Self::Narrow),
            Some(2) => Ok(Self::Wide),
            _ => Err(format!("found {columns}, expected 1 or 2")),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Severity {
    Hint,
    Info,
    #[default]
    Warning,
    Error,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Info => "info",
            Self::Hint => "hint",
        }
    }
}

/// What applies to one file.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings {
    pub profile: Profile,
    pub ambiguous_width: AmbiguousWidth,
    /// Whether to look for boxes in Markdown outside any fence.
    pub unfenced: bool,
    /// If not empty, only fences with one of these lower-case tags are read; `""` is no tag.
    pub check_tags: Vec<String>,
    /// Fences with one of these lower-case tags are never read.
    pub skip_tags: Vec<String>,
    /// Whether the command line reports a suppression that suppresses nothing.
    pub report_unused_ignores: bool,
    /// The rules that are switched off.
    pub disabled: RuleSet,
    /// In the order of [`Rule::ALL`].
    pub severities: [Severity; Rule::ALL.len()],
    /// Every declared frame, for the fences that name one.
    pub frames: Vec<Arc<Frame>>,
    /// The frames whose `files` name this file.
    pub file_frames: Vec<Arc<Frame>>,
}

impl Default for Settings {
    fn default() -> Self {
        SettingsFile::default().into_settings()
    }
}

impl Settings {
    pub fn severity(&self, rule: Rule) -> Severity {
        self.severities[rule as usize]
    }
}
