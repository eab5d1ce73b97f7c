//! Turns glyphs for single cells into edits of rows.

use crate::grid::{Column, Grid, Kind, Position, display_width};
use crate::source::{Edit, Span};

/// The edits that put glyphs at their positions, which are in reading order.
pub(crate) fn edits(grid: &Grid, patch: &[(Position, char)]) -> Vec<Edit> {
    let line_width = display_width("─", grid.ambiguous()) as i32;
    let mut edits: Vec<Edit> = Vec::new();
    for glyphs in patch.chunk_by(|left, right| left.0.row == right.0.row) {
        let row = glyphs[0].0.row;
        let mut written = Column(0);
        for &(Position { column, .. }, glyph) in glyphs {
            if column < written {
                continue;
            }
            let old = grid.at(row, column);
            let width = match old.kind() {
                Kind::Space if !glyph.is_ascii() => line_width,
                _ => old.width(),
            };
            let bytes = grid.byte(row, column)..grid.byte(row, column + width);
            let padding = (column - written.max(grid.end(row))).max(0);
            let mut text = " ".repeat(padding as usize);
            match glyph {
                ' ' if column + width >= grid.end(row) => {}
                ' ' => text.extend((0..width).map(|_| ' ')),
                _ => text.push(glyph),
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
