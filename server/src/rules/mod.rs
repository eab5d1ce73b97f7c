//! One file a rule: its findings and its documentation.

mod alignment;
mod closer;
mod finding;
pub(crate) mod frame;
mod rail;
mod wall;

use crate::config::Rule;
pub(crate) use alignment::{Misplaced, misplaced};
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

pub(crate) fn docs(rule: Rule) -> &'static Docs {
    match rule {
        Rule::Wall => &wall::DOCS,
        Rule::Closer => &closer::DOCS,
        Rule::Rail => &rail::DOCS,
        _ => &frame::DOCS,
    }
}
