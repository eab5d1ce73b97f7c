//! Changes to single cells, and the edits of rows that make them.

use crate::grid::{Column, Grid, Kind, Position, display_width};
use crate::source::{Edit, Span};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    /// Puts a glyph in the cell's place. A space rubs it out.
    Overwrite(char),
    /// Pushes the cell, and the rest of its row, to the right.
    Insert(String),
}

/// In reading order.
pub(crate) type Patch = Vec<(Position, Change)>;

pub(crate) fn edits(grid: &Grid, patch: &[(Position, Change)]) -> Vec<Edit> {
    let line_width = display_width("─", grid.ambiguous()) as i32;
    let mut edits: Vec<Edit> = Vec::new();
    for changes in patch.chunk_by(|left, right| left.0.row == right.0.row) {
        let row = changes[0].0.row;
        let mut written = Column(0);
        for &(Position { column, .. }, ref change) in changes {
            if column < written {
                continue;
            }
            let old = grid.at(row, column);
            let width = match (change, old.kind()) {
                (Change::Insert(_), _) => 0,
                (Change::Overwrite(glyph), Kind::Space) if !glyph.is_ascii() => line_width,
                _ => old.width(),
            };
            let bytes = grid.byte(row, column)..grid.byte(row, column + width);
            let padding = (column - written.max(grid.end(row))).max(0);
            let mut text = " ".repeat(padding as usize);
            match change {
                Change::Overwrite(' ') if column + width >= grid.end(row) => {}
                Change::Overwrite(' ') => text.extend((0..width).map(|_| ' ')),
                Change::Overwrite(glyph) => text.push(*glyph),
                Change::Insert(glyphs) => text.push_str(glyphs),
            }
            written = column + width;
            match edits.last_mut() {
                Some(last)
                    if last.span.row == row.index() && last.span.bytes.end == bytes.start =>
                {
                    last.span.bytes.end = bytes.end;
                    last.text.push_str(&text);
                }
                _ => edits.push(Edit {
                    span: Span {
                        row: row.index(),
                        bytes,
                    },
                    text,
                }),
            }
        }
    }
    edits
}
