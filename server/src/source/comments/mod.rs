//! Comments and docstrings in a program's source.

mod banners;
mod build_files;
mod compiled;
pub(super) mod fragment;
mod go;
mod heredoc;
mod javascript;
mod language;
mod lexer;
mod perl;
mod run;
mod scripting;
mod shell;
mod sql;
mod yaml;

use std::ops::Range;

use super::fence::{continuation, fences};
use super::foreign::Expected;
use super::lines::{after_bom, indent, is_blank, line_start, trim_blank};
use super::marker::Marker;
use super::part::{Anchor, Draft, HTML_COMMENT, Kind, Part, may_hold_drawing};
pub(super) use javascript::embedded_length;
pub(crate) use language::Language;
use lexer::{Comment, Form};
use run::{Run, blanked};

/// Openers of comments that are rendered as Markdown or HTML, where a bare marker would show.
const RENDERED: [&str; 4] = ["///", "//!", "/**", "/*!"];

pub(super) fn parts(text: &str, language: &Language) -> Vec<Part> {
    let mut comments = comments(text, language);
    let mut parts = banners::extract(text, &mut comments);
    let has_banners = !parts.is_empty();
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
    if has_banners {
        parts.sort_by_key(Part::start);
    }
    parts
}

/// The comments that every dialect which can read the file finds, less what tests expect.
fn comments(text: &str, language: &Language) -> Vec<Comment> {
    let readings =
        (language.dialects()).filter_map(|tokens| lexer::comments(text, after_bom(text), tokens));
    let shared = |mut one: Vec<Comment>, other: Vec<Comment>| {
        one.retain(|comment| {
            let found = other.binary_search_by_key(&comment.start, |own| own.start);
            found.is_ok_and(|index| other[index] == *comment)
        });
        one
    };
    let mut comments = readings.reduce(shared).unwrap_or_default();
    if language.name() == "go" {
        go::mark_example_output(text, &mut comments);
        comments.retain(|comment| comment.form != Form::Output);
    }
    comments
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
        let (mut expected, mut is_output) = (Expected::default(), false);
        for (index, row) in rows.iter().enumerate() {
            let line = &self.text[row.clone()];
            let content = line.trim();
            // Other languages have taken Go's heading over.
            is_output |= content == "Output:" && self.run.opener == "//";
            let is_expected = expected.covers(line) || is_output;
            let marker = Marker::on_line(line);
            if marker.is_some() || is_expected {
                self.stretch(&rows[start..index]);
                self.parts
                    .extend(marker.map(|marker| Part::Marker(marker, row.start)));
                start = index + 1;
            } else if !content.is_empty() {
                let own = indent(line).matches('\t').count();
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
