//! A finding with its place in its file.

use super::place::Place;
use crate::cli::batch::Document;
use crate::config::{Rule, Severity};
use crate::rules::{Finding, Fix, Safety};
use crate::source::Block;

pub(super) struct Problem<'a> {
    pub document: &'a Document<'a>,
    pub block: &'a Block,
    pub finding: &'a Finding,
    pub start: Place,
    /// Just after the last character at fault.
    pub end: Place,
    pub rule: Rule,
    pub severity: Severity,
    pub message: String,
    pub fix: Option<Safety>,
}

impl<'a> Problem<'a> {
    /// `previous` is the start of the finding before this one.
    pub fn new(
        document: &'a Document,
        block: &'a Block,
        finding: &'a Finding,
        previous: Place,
    ) -> Self {
        let bytes = block.locate(&finding.span);
        let row = finding.span.row;
        let near = previous.skipped_to(document.text, block.row_start(row), block.line(row) + 1);
        let start = near.moved_to(document.text, bytes.start);
        Self {
            document,
            block,
            finding,
            start,
            end: start.moved_to(document.text, bytes.end),
            rule: finding.rule,
            severity: document.input.settings.severity(finding.rule),
            message: finding.message.render(block),
            fix: finding.fix.as_ref().map(Fix::safety),
        }
    }
}
