//! One file a rule: its findings and its documentation.

mod alignment;
mod arrow;
mod closer;
mod connector;
mod finding;
pub(crate) mod frame;
mod open_box;
mod rail;
mod stray;
pub(crate) mod structure;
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
        Rule::OpenBox => &open_box::DOCS,
        Rule::Connector => &connector::DOCS,
        Rule::Arrow => &arrow::DOCS,
        Rule::Stray => &stray::DOCS,
        Rule::Frame => &frame::DOCS,
    }
}
