//! Holds one row to its kind of line.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::affix::{Affix, Parts};
use crate::config::AmbiguousWidth;
use crate::config::frame::{Choices, Frame, LineKind};
use crate::grid::{Column, Row, display_width};
use crate::rules::Message;

/// The shape that one kind of line must have.
#[derive(Clone, Copy)]
pub(super) struct Shape<'a> {
    pub frame: &'a Frame,
    pub kind: &'a LineKind,
    pub ambiguous: AmbiguousWidth,
}

pub(crate) struct Verdict {
    /// The visible width.
    pub width: usize,
    pub departures: Vec<Departure>,
    /// One for each declared column.
    pub junctions: Vec<Junction>,
}

pub(crate) struct Departure {
    pub(super) bytes: Range<usize>,
    pub text: String,
}

/// Columns count from 0, as in a declaration.
pub(crate) struct Junction {
    pub column: usize,
    /// The junction that stands for it, and in which column.
    pub found: Option<(char, usize)>,
    /// The right glyph for the declared column.
    pub expected: char,
    pub(super) bytes: Range<usize>,
}

/// A grapheme of a row.
struct Cell {
    bytes: Range<usize>,
    column: usize,
    glyph: char,
}

impl Verdict {
    pub fn is_right(&self) -> bool {
        self.departures.is_empty() && self.junctions.iter().all(Junction::is_right)
    }
}

impl Junction {
    pub fn is_right(&self) -> bool {
        self.found == Some((self.expected, self.column))
    }

    pub(super) fn describe(&self, message: Message, row: usize) -> Message {
        let at = |message: Message, column: usize| {
            message.column(Row::from_index(row), Column::from_index(column))
        };
        let expected = self.expected;
        let Some((glyph, column)) = self.found else {
            return at(
                message.text(format!("no junction {expected} at ")),
                self.column,
            );
        };
        let message = at(message.text(format!("junction {glyph} at ")), column);
        if column == self.column {
            message.text(format!(", expected {expected}"))
        } else {
            at(message.text(", expected "), self.column)
        }
    }
}

impl Shape<'_> {
    pub fn judge(self, row: &str) -> Verdict {
        let cells = self.cells(row);
        let parts = Parts::new(row, self.kind);
        let width = self.width_of(row);
        let start = cells.partition_point(|cell| cell.bytes.start < parts.body.start);
        let end = cells.partition_point(|cell| cell.bytes.start < parts.body.end);
        let body = &cells[start..end];

        let mut departures = Vec::new();
        let mut depart = |cell: Option<&Cell>, text: String| {
            let bytes = cell.map_or(0..0, |cell| cell.bytes.clone());
            departures.push(Departure { bytes, text });
        };
        let past = |limit| {
            cells
                .iter()
                .find(|cell| cell.column >= limit)
                .or(cells.last())
        };
        if let Some(exact) = self.exact_width().filter(|&exact| width != exact) {
            depart(past(exact), format!("{width} wide, expected {exact}"));
        }
        if let Some(most) = self.greatest_width().filter(|&most| width > most) {
            depart(past(most), format!("{width} wide, expected at most {most}"));
        }
        // Editors strip the spaces from a line that has nothing after its prefix.
        let is_stripped = |prefix: Affix| prefix.declared.trim_end_matches(' ') == row;
        if !parts
            .prefix
            .is_some_and(|prefix| prefix.is_right() || is_stripped(prefix))
        {
            let choices = listed(&self.kind.prefix);
            depart(cells.first(), format!("does not start with {choices}"));
        }
        if !parts.suffix.is_some_and(Affix::is_right) {
            let choices = listed(&self.kind.suffix);
            depart(cells.last(), format!("does not end with {choices}"));
        }
        if parts.end < row.len() {
            depart(cells.last(), "has spaces at its end".to_owned());
        }
        // With an affix lost, there is no telling where the body is.
        if parts.prefix.is_some()
            && parts.suffix.is_some()
            && let Some((cell, text)) = self.wrong_glyph(row, body)
        {
            depart(Some(cell), text);
        }
        Verdict {
            width,
            departures,
            junctions: self.junctions(&cells, body),
        }
    }

    pub fn width_of(self, text: &str) -> usize {
        display_width(text, self.ambiguous)
    }

    pub fn exact_width(self) -> Option<usize> {
        self.kind.width.map(|width| self.frame.columns(width))
    }

    pub fn greatest_width(self) -> Option<usize> {
        self.kind.max_width.map(|width| self.frame.columns(width))
    }

    pub fn junction_columns(self) -> impl Iterator<Item = usize> {
        let junctions = self.kind.junctions.iter();
        junctions.map(|&junction| self.frame.columns(junction))
    }

    pub fn is_junction(self, glyph: char) -> bool {
        self.kind.junction_glyphs.contains(glyph)
    }

    /// The junction that belongs in a run of `glyph`.
    pub fn junction_for(self, glyph: char) -> Option<char> {
        let mut junctions = self.kind.junction_glyphs.chars().cycle();
        junctions.nth(self.rank(glyph)?)
    }

    fn rank(self, glyph: char) -> Option<usize> {
        let mut glyphs = self.kind.glyphs.as_ref()?.chars();
        glyphs.position(|allowed| allowed == glyph)
    }

    fn cells(self, row: &str) -> Vec<Cell> {
        let mut next = 0;
        let cell = |(start, grapheme): (usize, &str)| {
            let column = next;
            next += self.width_of(grapheme);
            Cell {
                bytes: start..start + grapheme.len(),
                column,
                glyph: grapheme.chars().next().unwrap_or_default(),
            }
        };
        row.grapheme_indices(true).map(cell).collect()
    }

    /// The first glyph that is not allowed where it stands.
    fn wrong_glyph<'c>(self, row: &str, body: &'c [Cell]) -> Option<(&'c Cell, String)> {
        let glyphs = self.kind.glyphs.as_ref()?;
        let junctions = body.iter().filter(|cell| self.is_junction(cell.glyph));
        let has_extras = junctions.count() > self.kind.junctions.len();
        let mut previous: Option<char> = None;
        for cell in body {
            let glyph = cell.glyph;
            let shown = &row[cell.bytes.clone()];
            if self.is_junction(glyph) {
                if has_extras && !self.junction_columns().any(|column| column == cell.column) {
                    return Some((cell, format!("has a {glyph} too many")));
                }
            } else if self.rank(glyph).is_none() {
                return Some((cell, format!("has `{shown}`, expected only `{glyphs}`")));
            } else if let Some(previous) = previous.replace(glyph)
                && self.kind.in_order
                && self.rank(glyph) < self.rank(previous)
            {
                return Some((cell, format!("has {glyph} after {previous}")));
            }
        }
        None
    }

    fn junctions(self, cells: &[Cell], body: &[Cell]) -> Vec<Junction> {
        let is_junction = |cell: &&Cell| self.is_junction(cell.glyph);
        let drawn: Vec<&Cell> = body.iter().filter(is_junction).collect();
        let pair_up = drawn.len() == self.kind.junctions.len();
        let junction = |(index, column): (usize, usize)| {
            let there = cells.get(cells.partition_point(|cell| cell.column < column));
            let exact = there
                .filter(|cell| cell.column == column)
                .filter(is_junction);
            let found = if pair_up { Some(drawn[index]) } else { exact };
            let shown = found.or(there).or(cells.last());
            Junction {
                column,
                found: found.map(|cell| (cell.glyph, cell.column)),
                expected: self.expected_junction(body, column, found.map(|cell| cell.glyph)),
                bytes: shown.map_or(0..0, |cell| cell.bytes.clone()),
            }
        };
        self.junction_columns().enumerate().map(junction).collect()
    }

    /// The junction for the run around `column`. Where two runs meet, either's will do.
    fn expected_junction(self, body: &[Cell], column: usize, found: Option<char>) -> char {
        let (left, right) = body.split_at(body.partition_point(|cell| cell.column < column));
        let junction = |cell: &Cell| self.junction_for(cell.glyph);
        let left = left.iter().rev().find_map(junction);
        let right = right.iter().find_map(junction);
        let any = || self.kind.junction_glyphs.chars().next().unwrap_or_default();
        let agreeing = found.filter(|_| found == left || found == right);
        agreeing.or(right).or(left).or(found).unwrap_or_else(any)
    }
}

fn listed(choices: &Choices) -> String {
    let quoted = |choice: &String| match choice.as_str() {
        " " => "a space".to_owned(),
        text => format!("`{text}`"),
    };
    let choices: Vec<_> = choices.as_slice().iter().map(quoted).collect();
    choices.join(" or ")
}
