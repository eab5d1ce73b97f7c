//! The rules' names, which settings, suppressions and reports share.

use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Rule {
    Wall,
    Closer,
    Rail,
    OpenBox,
    Connector,
    Arrow,
    Stray,
    Frame,
    NoteColumn,
}

impl Rule {
    pub const ALL: [Self; 9] = [
        Self::Wall,
        Self::Closer,
        Self::Rail,
        Self::OpenBox,
        Self::Connector,
        Self::Arrow,
        Self::Stray,
        Self::Frame,
        Self::NoteColumn,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Closer => "closer",
            Self::Rail => "rail",
            Self::OpenBox => "open-box",
            Self::Connector => "connector",
            Self::Arrow => "arrow",
            Self::Stray => "stray",
            Self::Frame => "frame",
            Self::NoteColumn => "note-column",
        }
    }

    /// Whether it is off until the settings name it.
    pub fn is_opt_in(self) -> bool {
        self == Self::NoteColumn
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|rule| rule.name() == name)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct RuleSet(u16);

impl RuleSet {
    pub const ALL: Self = Self((1 << Rule::ALL.len()) - 1);

    pub fn contains(self, rule: Rule) -> bool {
        self.0 & (1 << rule as u8) != 0
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Rule> {
        (Rule::ALL.into_iter()).filter(move |&rule| self.contains(rule))
    }
}

impl FromIterator<Rule> for RuleSet {
    fn from_iter<I: IntoIterator<Item = Rule>>(rules: I) -> Self {
        Self(
            rules
                .into_iter()
                .fold(0, |bits, rule| bits | 1 << rule as u8),
        )
    }
}
