//! One file a rule: its logic, which is a filter on the model, and its page in the manual.

mod alignment;
mod arrow;
mod closer;
mod connector;
mod fault;
mod finding;
pub(crate) mod frame;
pub(crate) mod grid_table;
pub(crate) mod note_column;
mod open_box;
pub(crate) mod patch;
mod rail;
mod shadow;
mod stray;
mod wall;

use crate::config::Rule;
pub(crate) use alignment::{Misplaced, Obstacle, misplaced};
pub(crate) use fault::{Fault, Part, STRUCTURE_RULES, faults};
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
        Rule::NoteColumn => &note_column::DOCS,
    }
}

/// The value that more than half of `values` have.
fn majority<T: Copy + Ord>(mut values: Vec<T>) -> Option<T> {
    values.sort_unstable();
    let median = *values.get(values.len() / 2)?;
    let agreeing = values.iter().filter(|&&value| value == median).count();
    (agreeing * 2 > values.len()).then_some(median)
}
