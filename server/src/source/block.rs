//! A diagram's place in its file, and the way back from its rows to the file's bytes.

use std::ops::Range;

use super::marker::{IGNORE, IGNORE_END, IGNORE_NEXT, spelled};
use super::markup::Markup;
use super::part::Anchor;
use super::{Diagram, Edit, Point, Span};
use crate::config::RuleSet;

/// A change to a host file, in its bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Splice {
    pub bytes: Range<usize>,
    pub text: String,
}

/// `text` after `splices`, which are in order and do not overlap.
pub(crate) fn spliced(text: &str, splices: &[Splice]) -> String {
    let mut result = String::with_capacity(text.len());
    let mut copied = 0;
    for splice in splices {
        result.push_str(&text[copied..splice.bytes.start]);
        result.push_str(&splice.text);
        copied = splice.bytes.end;
    }
    result + &text[copied..]
}

/// A diagram and where it stands in its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Block {
    /// The first byte of row 0's prefix.
    pub(super) origin: usize,
    pub(super) first_line: usize,
    pub(super) body: Body,
}

/// All of a block that stays the same when it moves. Offsets count from its origin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Body {
    pub diagram: Diagram,
    /// Never empty.
    pub rows: Vec<Row>,
    /// Present where the rows are HTML.
    pub markup: Option<Box<Markup>>,
    /// What a new row starts with.
    pub prefix: String,
    pub line_ending: &'static str,
    /// Where a marker for the block goes. Its `at` counts backwards, from row 0.
    pub anchor: Option<Anchor>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Row {
    pub bytes: Range<usize>,
    /// Lines since the block's first.
    pub line: usize,
    pub margin: usize,
    /// How many bytes of the block's prefix this row goes without, as a blank row often does.
    pub prefix_lacking: usize,
}

impl Block {
    pub fn diagram(&self) -> &Diagram {
        &self.body.diagram
    }

    /// The file's line, from 0, that holds row 0.
    pub fn first_line(&self) -> usize {
        self.first_line
    }

    /// The file's line, from 0, on which `row` starts. Only in HTML is a row not always one line.
    pub fn line(&self, row: usize) -> usize {
        self.first_line + self.body.rows[row].line
    }

    /// The file's byte at which `row` starts, after any prefix.
    pub fn row_start(&self, row: usize) -> usize {
        self.origin + self.body.rows[row].bytes.start
    }

    /// The file's bytes from the start of the first row to the end of the last.
    pub fn extent(&self) -> Range<usize> {
        let rows = &self.body.rows;
        self.in_file(rows[0].bytes.start..rows[rows.len() - 1].bytes.end)
    }

    /// How many display columns the host's prefix takes on `row`.
    pub fn margin(&self, row: usize) -> usize {
        self.body.rows[row].margin
    }

    /// The file's bytes that show `span`.
    pub fn locate(&self, span: &Span) -> Range<usize> {
        match &self.body.markup {
            Some(markup) => self.in_row(span.row, markup.locate(span)),
            None => self.in_row(span.row, span.bytes.clone()),
        }
    }

    /// The place that a byte of the file stands for; in a prefix, the start of that row.
    pub fn point_at(&self, byte: usize) -> Option<Point> {
        let offset = byte.checked_sub(self.origin)?;
        let rows = &self.body.rows;
        let row = rows.partition_point(|row| row.bytes.end < offset);
        let written = offset.saturating_sub(rows.get(row)?.bytes.start);
        let byte = match &self.body.markup {
            Some(markup) => markup.shown_offset(row, written),
            None => written,
        };
        Some(Point { row, byte })
    }

    /// The changes to the file that make `edits`, in order. None lands in a prefix or in markup.
    pub fn splices(&self, edits: &[Edit]) -> Vec<Splice> {
        let Body {
            diagram,
            markup,
            prefix,
            line_ending,
            ..
        } = &self.body;
        let edits = match markup {
            Some(markup) => &markup.as_written(diagram, edits),
            None => edits,
        };
        let new_row = format!("{line_ending}{prefix}");
        let mut completed = None;
        let splice = |edit @ Edit { span, text }: &Edit| {
            if edit.is_join() {
                let [row, next] = [0, 1].map(|by| &self.body.rows[span.row + by].bytes);
                let (bytes, text) = (self.in_file(row.end..next.start), String::new());
                return Splice { bytes, text };
            }
            let mut text = text.replace('\n', &new_row);
            // Spaces written into a short prefix would be read as part of it.
            if span.bytes.start == 0
                && !text.is_empty()
                && completed.replace(span.row) != Some(span.row)
            {
                let lacking = self.body.rows[span.row].prefix_lacking;
                text.insert_str(0, &prefix[prefix.len() - lacking..]);
            }
            let bytes = self.in_row(span.row, span.bytes.clone());
            Splice { bytes, text }
        };
        edits.iter().map(splice).collect()
    }

    /// The change that suppresses this diagram, in the host's own comment syntax.
    pub fn suppression(&self) -> Option<Splice> {
        self.suppression_of(RuleSet::ALL)
    }

    /// Like [`Self::suppression`], for only these `rules`.
    pub fn suppression_of(&self, rules: RuleSet) -> Option<Splice> {
        let marker = &spelled(IGNORE_NEXT, rules);
        let (anchor, ending) = (self.body.anchor.as_ref()?, self.body.line_ending);
        let (open, close) = anchor.comment;
        let close = &close.replace('\n', ending);
        let at = self.extent().start - anchor.at;
        Some(Splice {
            bytes: at..at,
            text: [open, marker, close, ending, &anchor.prefix].concat(),
        })
    }

    /// The changes that suppress `rules` on some `rows` of plain text, where a marker is a line.
    pub fn suppression_around(&self, rows: Range<usize>, rules: RuleSet) -> [Splice; 2] {
        let (prefix, ending) = (&self.body.prefix, self.body.line_ending);
        let start = self.row_start(rows.start);
        let end = self.origin + self.body.rows[rows.end - 1].bytes.end;
        let opener = format!("{}{ending}{prefix}", spelled(IGNORE, rules));
        let closer = format!("{ending}{prefix}{}", spelled(IGNORE_END, rules));
        [(start, opener), (end, closer)].map(|(at, text)| Splice {
            bytes: at..at,
            text,
        })
    }

    /// Whether this section of plain text goes on from `above`, with no line between them.
    pub fn follows(&self, above: &Self) -> bool {
        self.first_line == above.first_line + above.body.rows.len()
    }

    /// Takes in the section of plain text that follows.
    pub fn append(&mut self, next: &Self) {
        let (bytes, lines) = (next.origin - self.origin, next.first_line - self.first_line);
        let text = &mut self.body.diagram.text;
        text.push('\n');
        text.push_str(&next.diagram().text);
        self.body.rows.extend(next.body.rows.iter().map(|row| Row {
            bytes: row.bytes.start + bytes..row.bytes.end + bytes,
            line: row.line + lines,
            ..*row
        }));
    }

    fn in_row(&self, row: usize, bytes: Range<usize>) -> Range<usize> {
        let start = self.body.rows[row].bytes.start;
        self.in_file(start + bytes.start..start + bytes.end)
    }

    fn in_file(&self, bytes: Range<usize>) -> Range<usize> {
        self.origin + bytes.start..self.origin + bytes.end
    }
}
