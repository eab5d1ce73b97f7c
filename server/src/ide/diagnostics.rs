//! Findings, placed in their document and put into words.

use std::ops::Range;

use super::document::{Document, MAX_FILE_BYTES};
use crate::config::{Rule, Severity};
use crate::rules::Finding;
use crate::source::Block;

/// All are sent again with every keystroke, and more than this stalls an editor.
const MAX_DIAGNOSTICS: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Diagnostic {
    pub bytes: Range<usize>,
    pub severity: Severity,
    /// `None` for a notice that something was not checked.
    pub rule: Option<Rule>,
    pub message: String,
    /// The corner or junction that decided where the glyph belongs, and a note on it.
    pub related: Option<(Range<usize>, String)>,
}

impl Diagnostic {
    fn notice(byte: usize, message: String) -> Self {
        Self {
            bytes: byte..byte,
            severity: Severity::Info,
            rule: None,
            message,
            related: None,
        }
    }
}

impl Document {
    /// Every diagnostic, in reading order. Only blocks that changed are checked anew.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        if self.is_too_large() {
            let limit = MAX_FILE_BYTES >> 20;
            let message = format!("file skipped: it is past the limit of {limit} MiB");
            return vec![Diagnostic::notice(0, message)];
        }
        let mut diagnostics = Vec::new();
        for (block, checked) in self.checked(self.whole()) {
            let findings = match checked {
                Ok(findings) => findings,
                Err(why) => {
                    diagnostics.push(Diagnostic::notice(block.extent().start, why.clone()));
                    continue;
                }
            };
            let room = MAX_DIAGNOSTICS.saturating_sub(diagnostics.len());
            let shown = findings.iter().take(room);
            diagnostics.extend(shown.map(|finding| self.diagnostic(block, finding)));
            if let Some(unshown) = findings.get(room) {
                let message =
                    format!("further findings hidden: past the limit of {MAX_DIAGNOSTICS}");
                diagnostics.push(Diagnostic::notice(
                    block.locate(&unshown.span).start,
                    message,
                ));
                break;
            }
        }
        diagnostics
    }

    pub(super) fn diagnostic(&self, block: &Block, finding: &Finding) -> Diagnostic {
        let related = finding.related.as_ref();
        Diagnostic {
            bytes: block.locate(&finding.span),
            severity: if finding.quiet {
                Severity::Hint
            } else {
                self.settings().severity(finding.rule)
            },
            rule: Some(finding.rule),
            message: finding.message.render(block),
            related: related.map(|(span, note)| (block.locate(span), note.render(block))),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;
    use crate::engine;
    use crate::source::Host;

    fn crooked(labels: &[&str]) -> Document {
        let fence = |label| format!("```\n┌──────┐\n│ {label}  │\n└──────┘\n```\n\n");
        let text: String = labels.iter().map(fence).collect();
        Document::new(&text, Host::Markdown, Arc::default())
    }

    fn messages(document: &Document) -> Vec<(usize, String)> {
        let line = |byte| document.text().byte_to_line(byte);
        let summary = |found: Diagnostic| (line(found.bytes.start), found.message);
        document.diagnostics().into_iter().map(summary).collect()
    }

    fn insert(document: &mut Document, line: usize, character: usize, text: &str) {
        let rope = document.text();
        let at = rope.char_to_byte(rope.line_to_char(line) + character);
        document.replace(at..at, text);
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
            let lines: Vec<_> = messages(&document).iter().map(|found| found.0).collect();
            (lines, CHECKS.swap(0, Ordering::Relaxed))
        };
        assert_eq!(lines_and_checks(0, 0, ""), (vec![2, 8, 14], 3));
        assert_eq!(lines_and_checks(8, 2, "x"), (vec![2, 8, 14], 1));
        assert_eq!(lines_and_checks(5, 0, "\nwords\n"), (vec![2, 10, 16], 0));
    }
}
