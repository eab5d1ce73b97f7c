//! Our copy of a client's document, in the protocol's positions.

use std::ops::Range;

use tower_lsp::lsp_types::{
    self as lsp, DiagnosticRelatedInformation, DiagnosticSeverity, Location, NumberOrString,
    Position, TextEdit, Url,
};

use super::position::Encoding;
use crate::config::Severity;
use crate::ide::{Change, Diagnostic, Document};
use crate::source::Splice;

pub(super) struct Mirror {
    pub document: Document,
    encoding: Encoding,
    /// Whether the client's text may differ from ours, until it sends the whole again.
    pub is_lost: bool,
    /// Editors disagree on whether a lone CR ends a line, and so on every position after it.
    met_lone_cr: bool,
}

impl Mirror {
    pub fn new(document: Document, encoding: Encoding) -> Self {
        Self {
            document,
            encoding,
            is_lost: false,
            met_lone_cr: false,
        }
    }

    /// Puts `new` in place of `range`, or of the whole text. Any range is survived.
    pub fn change(&mut self, range: Option<lsp::Range>, new: &str) {
        let Some(range) = range else {
            self.is_lost = false;
            self.met_lone_cr = has_lone_cr(new);
            return self.document.replace_all(new);
        };
        let text = self.document.text();
        let start = self.encoding.offset(text, range.start);
        let end = self.encoding.offset(text, range.end);
        // Clients name the end of a text with no final newline by the line after it.
        let ends_with_text = range.end == Position::new(text.len_lines() as u32, 0);
        let is_sound = start.is_exact && (end.is_exact || ends_with_text) && start.byte <= end.byte;
        self.is_lost |= !is_sound;
        self.met_lone_cr |= has_lone_cr(new);
        let old = start.byte..end.byte.max(start.byte);
        self.document.replace(old, new);
    }

    /// Whether an edit would surely land where it is meant to.
    pub fn takes_edits(&self) -> bool {
        !self.is_lost && !self.met_lone_cr
    }

    pub fn byte(&self, position: Position) -> usize {
        self.encoding.offset(self.document.text(), position).byte
    }

    /// The bytes that a request's range stands for, less the line end that a selection may take in.
    pub fn bytes(&self, range: lsp::Range) -> Range<usize> {
        let (start, mut end) = (range.start.min(range.end), range.start.max(range.end));
        if end.character == 0 && end.line > start.line {
            end = Position::new(end.line - 1, u32::MAX);
        }
        self.byte(start)..self.byte(end)
    }

    pub fn range(&self, bytes: &Range<usize>) -> lsp::Range {
        self.encoding.range(self.document.text(), bytes.clone())
    }

    pub fn text_edits(&self, splices: &[Splice]) -> Vec<TextEdit> {
        let edit = |splice: &Splice| TextEdit::new(self.range(&splice.bytes), splice.text.clone());
        splices.iter().map(edit).collect()
    }

    /// What a change selects, in the positions of the text that it makes.
    pub fn selection(&self, change: &Change) -> Option<lsp::Range> {
        let bytes = change.selection.clone()?;
        let mut text = self.document.text().clone();
        for splice in change.splices.iter().rev() {
            let start = text.byte_to_char(splice.bytes.start);
            text.remove(start..text.byte_to_char(splice.bytes.end));
            text.insert(start, &splice.text);
        }
        Some(self.encoding.range(&text, bytes))
    }

    pub fn diagnostic(&self, uri: &Url, found: Diagnostic) -> lsp::Diagnostic {
        let related_information = found.related.map(|(bytes, message)| {
            let location = Location::new(uri.clone(), self.range(&bytes));
            vec![DiagnosticRelatedInformation { location, message }]
        });
        lsp::Diagnostic {
            range: self.range(&found.bytes),
            severity: Some(match found.severity {
                Severity::Error => DiagnosticSeverity::ERROR,
                Severity::Warning => DiagnosticSeverity::WARNING,
                Severity::Info => DiagnosticSeverity::INFORMATION,
                Severity::Hint => DiagnosticSeverity::HINT,
            }),
            code: (found.rule).map(|rule| NumberOrString::String(rule.name().to_owned())),
            source: Some("boxmend".to_owned()),
            message: found.message,
            related_information,
            ..lsp::Diagnostic::default()
        }
    }
}

fn has_lone_cr(text: &str) -> bool {
    text.match_indices('\r')
        .any(|(at, _)| !text[at..].starts_with("\r\n"))
}
