//! Comments and docstrings in a program's source.

mod compiled;
mod javascript;
mod language;
mod lexer;
mod run;
mod scripting;
mod settings;

use std::ops::Range;

use super::fence::{continuation, fences};
use super::lines::{after_bom, indent, is_blank, line_start, trim_blank};
use super::marker::Marker;
use super::part::{Anchor, Draft, HTML_COMMENT, Kind, Part, may_hold_drawing};
pub(crate) use language::Language;
use lexer::Form;
use run::{Run, blanked};

/// Openers of comments that are rendered as Markdown or HTML, where a bare marker would show.
const RENDERED: [&str; 4] = ["///", "//!", "/**", "/*!"];

pub(super) fn parts(text: &str, language: &Language) -> Vec<Part> {
    let comments = lexer::comments(text, after_bom(text), language.tokens).unwrap_or_default();
    let mut parts = Vec::new();
    let mut drawn_in = None;
    for run in run::runs(text, &comments) {
        let is_doctest = language.name() == "rust" && RENDERED.contains(&run.opener);
        let mut reader = RunReader {
            text,
            run: &run,
            parts: &mut parts,
            has_drawing: drawn_in == Some(run.start),
        };
        reader.read(if is_doctest { "rust" } else { "" });
        drawn_in = reader.has_drawing.then_some(run.start);
    }
    parts
}

struct RunReader<'a> {
    text: &'a str,
    run: &'a Run<'a>,
    parts: &'a mut Vec<Part>,
    /// Whether a block so far would use up an `ignore-next` before the comment.
    has_drawing: bool,
}

impl RunReader<'_> {
    /// An untagged fence is taken to be in `language`.
    fn read(&mut self, language: &str) {
        let Run { rows, prefix, .. } = self.run;
        let mut next = 0;
        for fence in fences(self.text, rows, prefix, language) {
            self.prose(&rows[next..fence.rows.start]);
            let anchor = self.anchor(rows[fence.rows.start].start, fence.at);
            if let Some(draft) = fence.draft {
                self.push(Draft { anchor, ..draft });
            }
            self.end_block(rows[fence.rows.end - 1].end);
            next = fence.rows.end;
        }
        self.prose(&rows[next..]);
    }

    /// Splits rows at markers, at output that a test expects, and where tabs start or stop indenting.
    fn prose(&mut self, rows: &[Range<usize>]) {
        let (mut start, mut tabs) = (0, None);
        let mut expected_output = None;
        for (index, row) in rows.iter().enumerate() {
            let line = &self.text[row.clone()];
            let content = line.trim();
            if content.starts_with(">>> ") && expected_output.is_none() {
                expected_output = Some(Until::BlankLine);
            } else if matches!(content, "Output:" | "Unordered output:") && self.run.opener == "//"
            {
                expected_output = Some(Until::End);
            } else if content.is_empty() && expected_output == Some(Until::BlankLine) {
                expected_output = None;
            }
            let marker = Marker::on_line(line);
            if marker.is_some() || expected_output.is_some() {
                self.stretch(&rows[start..index]);
                self.parts
                    .extend(marker.map(|marker| Part::Marker(marker, row.start)));
                start = index + 1;
            } else if !content.is_empty() {
                let own = indent(line).trim_end_matches(' ');
                if tabs.replace(own).is_some_and(|above| above != own) {
                    self.stretch(&rows[start..index]);
                    start = index;
                }
            }
        }
        self.stretch(&rows[start..]);
    }

    fn stretch(&mut self, rows: &[Range<usize>]) {
        let rows = trim_blank(self.text, rows);
        let Some(first) = rows.first() else {
            return;
        };

        let mut draft = Draft::indented(self.text, Kind::Prose, rows.to_vec(), None);
        draft.anchor = self.anchor(first.start, draft.rows[0].start);
        draft.prefix.insert_str(0, &self.run.prefix);
        self.push(draft);
        // One line with a `+` in it is not what an `ignore-next` meant.
        let mut drawn = rows
            .iter()
            .filter(|&row| may_hold_drawing(&self.text[row.clone()]));
        if drawn.nth(1).is_some() {
            self.end_block(rows[rows.len() - 1].end);
        }
    }

    fn push(&mut self, draft: Draft) {
        // Where an escape stands among the lines, the source and the string disagree on columns.
        let has_escapes =
            self.run.form == Form::Docstring && !self.run.opener.starts_with(['r', 'R']);
        let is_uncertain = |row: &Range<usize>| {
            let row = &self.text[row.clone()];
            row.contains('\\') && may_hold_drawing(row)
        };
        if !(has_escapes && draft.rows.iter().any(is_uncertain)) {
            self.parts.push(draft.into());
        }
    }

    fn end_block(&mut self, at: usize) {
        self.parts.push(Part::BlockEnd(at));
        self.has_drawing = true;
    }

    /// Where a marker goes for the block that starts `at`, in the row that starts at `row`.
    fn anchor(&self, row: usize, at: usize) -> Option<Anchor> {
        let Run {
            opener,
            form,
            closer,
            start,
            ..
        } = *self.run;
        let before = &self.text[line_start(self.text, start)..start];
        if form == Form::Docstring && !self.has_drawing && is_blank(before) {
            let (comment, prefix) = (("# ", ""), before.to_owned());
            return Some(Anchor {
                at: start,
                comment,
                prefix,
            });
        }
        if !closer.is_empty() {
            let own = &self.text[line_start(self.text, row)..row];
            let at = line_start(self.text, row) + own.rfind(opener)?;
            let prefix = blanked(&self.text[line_start(self.text, row)..at]);
            return (closer == "*/").then_some(Anchor {
                at,
                comment: ("/* ", " */"),
                prefix,
            });
        }
        let comment = if RENDERED.contains(&opener) {
            HTML_COMMENT
        } else {
            ("", "")
        };
        let prefix = self.run.prefix.clone() + &continuation(&self.text[row..at]);
        Some(Anchor {
            at,
            comment,
            prefix,
        })
    }
}

/// Where expected output ends: a doctest's at a blank line, a Go example's with its comment.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Until {
    BlankLine,
    End,
}
