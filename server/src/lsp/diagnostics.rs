//! Findings as the protocol's diagnostics.

use tower_lsp::lsp_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location, NumberOrString, Url,
};

use super::document::Document;
use crate::config::Severity;
use crate::rules::Finding;
use crate::source::Block;
use crate::workspace::MOST_FILE_BYTES;

const SOURCE: &str = "boxmend";
/// All are sent again with every keystroke, and more than this stalls an editor.
const MOST_DIAGNOSTICS: usize = 10_000;

impl Document {
    /// Every diagnostic, in reading order. Only blocks that changed are checked anew.
    pub fn diagnostics(&self, uri: &Url) -> Vec<Diagnostic> {
        if self.is_too_large() {
            let limit = MOST_FILE_BYTES >> 20;
            let message = format!("file skipped: it is past the limit of {limit} MiB");
            return vec![self.notice(0, message)];
        }
        let mut diagnostics = Vec::new();
        for (block, verdict) in self.checked(self.whole()) {
            match verdict {
                Ok(findings) => {
                    let room = MOST_DIAGNOSTICS.saturating_sub(diagnostics.len());
                    let shown = findings.iter().take(room);
                    diagnostics.extend(shown.map(|finding| self.diagnostic(uri, block, finding)));
                    if let Some(unshown) = findings.get(room) {
                        let message = format!(
                            "further findings hidden: past the limit of {MOST_DIAGNOSTICS}"
                        );
                        diagnostics.push(self.notice(block.locate(&unshown.span).start, message));
                        break;
                    }
                }
                Err(why) => diagnostics.push(self.notice(block.extent().start, why.clone())),
            }
        }
        diagnostics
    }

    pub(super) fn diagnostic(&self, uri: &Url, block: &Block, finding: &Finding) -> Diagnostic {
        let severity = match self.settings().severity(finding.rule) {
            _ if finding.quiet => DiagnosticSeverity::HINT,
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Info => DiagnosticSeverity::INFORMATION,
            Severity::Hint => DiagnosticSeverity::HINT,
        };
        let related_information = finding.related.as_ref().map(|(span, note)| {
            vec![DiagnosticRelatedInformation {
                location: Location::new(uri.clone(), self.range(block.locate(span))),
                message: note.render(block),
            }]
        });
        Diagnostic {
            range: self.range(block.locate(&finding.span)),
            severity: Some(severity),
            code: Some(NumberOrString::String(finding.rule.name().to_owned())),
            source: Some(SOURCE.to_owned()),
            message: finding.message.render(block),
            related_information,
            ..Diagnostic::default()
        }
    }

    /// Says that something was not checked.
    fn notice(&self, byte: usize, message: String) -> Diagnostic {
        Diagnostic {
            range: self.range(byte..byte),
            severity: Some(DiagnosticSeverity::INFORMATION),
            source: Some(SOURCE.to_owned()),
            message,
            ..Diagnostic::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering};

    use tower_lsp::lsp_types::{Position, Range};

    use super::*;
    use crate::engine;
    use crate::lsp::position::Encoding;
    use crate::source::Host;

    fn crooked(labels: &[&str]) -> Document {
        let fence = |label| format!("```\n┌──────┐\n│ {label}  │\n└──────┘\n```\n\n");
        let text: String = labels.iter().map(fence).collect();
        Document::new(&text, Host::Markdown, Arc::default(), Encoding::Utf16)
    }

    fn messages(document: &Document) -> Vec<(u32, String)> {
        let diagnostics = document.diagnostics(&Url::parse("untitled:a").unwrap());
        let summary = |found: Diagnostic| (found.range.start.line, found.message);
        diagnostics.into_iter().map(summary).collect()
    }

    fn insert(document: &mut Document, line: u32, character: u32, text: &str) {
        let at = Position::new(line, character);
        document.change(Some(Range::new(at, at)), text);
    }

    #[test]
    fn a_panic_costs_only_its_own_diagram_and_only_until_it_changes() {
        let mut document = crooked(&["boom", "fine"]).checked_by(|diagram, settings| {
            assert!(!diagram.text.contains("boom"));
            engine::check(diagram, settings)
        });
        let found = messages(&document);
        assert_eq!(found.len(), 2);
        assert!(found[0].1.contains("bug in boxmend"), "{found:?}");
        assert!(found[1].1.starts_with("box wall"), "{found:?}");
        assert_eq!(document.realigned(document.whole()).len(), 1);

        insert(&mut document, 2, 3, "l");
        assert!(messages(&document)[0].1.starts_with("box wall"));
    }

    #[test]
    fn a_change_checks_only_its_own_fence_and_shifts_the_rest() {
        static CHECKS: AtomicUsize = AtomicUsize::new(0);
        let mut document = crooked(&["aaaa", "bbbb", "cccc"]).checked_by(|diagram, settings| {
            CHECKS.fetch_add(1, Ordering::Relaxed);
            engine::check(diagram, settings)
        });
        let mut lines_and_checks = |line, character, text| {
            insert(&mut document, line, character, text);
            let lines: Vec<u32> = messages(&document).iter().map(|found| found.0).collect();
            (lines, CHECKS.swap(0, Ordering::Relaxed))
        };
        assert_eq!(lines_and_checks(0, 0, ""), (vec![2, 8, 14], 3));
        assert_eq!(lines_and_checks(8, 2, "x"), (vec![2, 8, 14], 1));
        assert_eq!(lines_and_checks(5, 0, "\nwords\n"), (vec![2, 10, 16], 0));
    }
}
