//! A finding with its place in its file.

use std::ops::Range;

use crate::cli::batch::Document;
use crate::config::{Rule, Severity};
use crate::rules::{Finding, Fix, Safety};
use crate::source::{Block, Span};

/// Lines and columns count from 1, columns in characters. A finding never spans lines.
pub(super) struct Problem<'a> {
    pub document: &'a Document<'a>,
    pub block: &'a Block,
    pub finding: &'a Finding,
    pub bytes: Range<usize>,
    pub line: usize,
    pub column: usize,
    /// The column after the last character at fault.
    pub end_column: usize,
    pub rule: Rule,
    pub severity: Severity,
    pub message: String,
    pub fix: Option<Safety>,
}

impl<'a> Problem<'a> {
    pub fn new(document: &'a Document, block: &'a Block, finding: &'a Finding) -> Self {
        let text = document.text;
        let bytes = block.locate(&finding.span);
        // In HTML a tag may carry a row over several lines.
        let row = block
            .locate(&Span {
                row: finding.span.row,
                bytes: 0..0,
            })
            .start;
        let breaks =
            memchr::memchr_iter(b'\n', text[row.min(bytes.start)..bytes.start].as_bytes()).count();
        let before = &text[line_start(text, bytes.start)..bytes.start];
        let column = before.chars().count() + 1;
        Self {
            document,
            block,
            finding,
            line: block.line(finding.span.row) + breaks + 1,
            column,
            end_column: column + text[bytes.clone()].chars().count(),
            bytes,
            rule: finding.rule,
            severity: document.input.settings.severity(finding.rule),
            message: finding.message.render(block),
            fix: finding.fix.as_ref().map(Fix::safety),
        }
    }
}

/// Where the line that holds `byte` starts. A byte-order mark is no part of the first line.
pub(super) fn line_start(text: &str, byte: usize) -> usize {
    let before = &text[..byte];
    match memchr::memrchr2(b'\n', b'\r', before.as_bytes()) {
        Some(end) => end + 1,
        None => byte - before.strip_prefix('\u{feff}').unwrap_or(before).len(),
    }
}

/// Where the line that holds `byte` ends, before its line end.
pub(super) fn line_end(text: &str, byte: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &text.as_bytes()[byte..]).map_or(text.len(), |end| byte + end)
}
