//! One file a rule: its findings and its documentation.

mod finding;
pub(crate) mod frame;

use crate::config::Rule;
pub(crate) use finding::{Finding, Fix, Message, Safety};

/// A rule's page in the manual.
pub(crate) struct Docs {
    pub summary: &'static str,
    /// What kind of fix the rule has, in a few words.
    pub fix: &'static str,
    /// Markdown paragraphs.
    pub explanation: &'static str,
    /// A diagram with a finding of this rule.
    pub wrong: &'static str,
    /// The same diagram with no finding.
    pub right: &'static str,
}

pub(crate) fn docs(_rule: Rule) -> &'static Docs {
    &frame::DOCS
}
