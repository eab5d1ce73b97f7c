//! Settings, as plain data.

mod rule;

pub(crate) use rule::{Rule, RuleSet};

/// Which anchors the structure rules accept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Profile {
    #[default]
    Default,
    Strict,
}

/// How many columns an East Asian Ambiguous character takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum AmbiguousWidth {
    #[default]
    Narrow,
    Wide,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Severity {
    Error,
    Warning,
    Info,
    Hint,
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
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Settings {
    pub profile: Profile,
    pub ambiguous_width: AmbiguousWidth,
    /// Whether to look for boxes in Markdown outside any fence.
    pub unfenced: bool,
    /// If not empty, only fences with one of these lower-case tags are read; `""` is no tag.
    pub check_tags: Vec<String>,
    /// Fences with one of these lower-case tags are never read.
    pub skip_tags: Vec<String>,
    /// The rules that are switched off.
    pub disabled: RuleSet,
}

impl Settings {
    pub fn severity(&self, _rule: Rule) -> Severity {
        Severity::Warning
    }
}
