//! What a report says of a finding, or of all those in a drawing.

use super::place::Place;
use crate::cli::check::Checked;
use crate::config::Severity;
use crate::rules::{Finding, Fix, Safety};
use crate::source::Suppression;

/// Stands for a rule's name in the report of a marker that suppresses nothing.
pub(super) const UNUSED_IGNORE: &str = "unused-ignore";

pub(super) struct Problem {
    pub start: Place,
    /// Just after the last character at fault.
    pub end: Place,
    pub rule: &'static str,
    pub severity: Severity,
    pub message: String,
    pub fix: Option<Safety>,
}

/// Some problems, taken as one.
pub(super) struct Headline {
    pub severity: Severity,
    /// Each rule's name once.
    pub rules: String,
    pub message: String,
    /// The kind of fix that mends some of them: a safe one, if there is any.
    pub fix: Option<Safety>,
}

impl Problem {
    /// `place` is that of the problem before this one, and moves to this one.
    pub fn of_finding(checked: &Checked, finding: &Finding, place: &mut Place) -> Self {
        let (document, block, row) = (checked.document, &checked.block, finding.span.row);
        let bytes = block.locate(&finding.span);
        let near = place.skipped_to(document.text, block.row_start(row), block.line(row) + 1);
        *place = near.moved_to(document.text, bytes.start);
        Self {
            start: *place,
            end: place.moved_to(document.text, bytes.end),
            rule: finding.rule.name(),
            severity: document.input.settings.severity(finding.rule),
            message: finding.message.render(block),
            fix: finding.fix.as_ref().map(Fix::safety),
        }
    }

    pub fn of_unused(text: &str, suppression: &Suppression, place: &mut Place) -> Self {
        *place = place.moved_to(text, suppression.bytes.start);
        Self {
            start: *place,
            end: place.moved_to(text, suppression.bytes.end),
            rule: UNUSED_IGNORE,
            severity: Severity::default(),
            message: "this marker suppresses nothing".to_owned(),
            fix: None,
        }
    }
}

impl Headline {
    /// `problems` are not empty. Several get the message that `describe` makes of their number.
    pub fn of(problems: &[Problem], describe: impl FnOnce(usize) -> String) -> Self {
        let mut rules = Vec::new();
        for problem in problems {
            if !rules.contains(&problem.rule) {
                rules.push(problem.rule);
            }
        }
        let severities = problems.iter().map(|problem| problem.severity);
        let is_offered = |safety: &Safety| problems.iter().any(|own| own.fix == Some(*safety));
        Self {
            severity: severities.max().unwrap_or_default(),
            rules: rules.join(","),
            message: match problems {
                [only] => only.message.clone(),
                _ => describe(problems.len()),
            },
            fix: [Safety::Safe, Safety::Unsafe].into_iter().find(is_offered),
        }
    }

    /// For a format that has one line for all of `problems`.
    pub fn on_one_line(problems: &[Problem]) -> Self {
        let first = &problems[0].message;
        Self::of(problems, |count| {
            format!("{first}; {} more in this diagram", count - 1)
        })
    }
}
