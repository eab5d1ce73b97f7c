//! Turns the faults of a structure into findings of `open-box`, `connector`, `arrow` and `stray`.

use super::{Finding, Fix, Message, Safety, arrow, connector, open_box, stray};
use crate::config::{AmbiguousWidth, Rule};
use crate::grid::{Column, Grid, Kind, Position, display_width};
use crate::recognize::structure::{BoxFlaw, Fault, Flaw};
use crate::source::{Edit, Span};

pub(crate) const RULES: [Rule; 4] = [Rule::OpenBox, Rule::Connector, Rule::Arrow, Rule::Stray];

pub(crate) fn rule(fault: &Fault) -> Rule {
    match fault.flaw {
        Flaw::OpenBox(..) => Rule::OpenBox,
        Flaw::Connector(_) => Rule::Connector,
        Flaw::Arrow(_) => Rule::Arrow,
        Flaw::Stray { .. } => Rule::Stray,
    }
}

pub(crate) fn finding(fault: &Fault, grid: &Grid, ambiguous: AmbiguousWidth) -> Finding {
    let glyph = grid.cell(fault.place).glyph();
    let (message, title) = match fault.flaw {
        Flaw::OpenBox(_, flaw) => open_box::describe(flaw, fault, glyph),
        Flaw::Connector(flaw) => connector::describe(flaw, fault, glyph),
        Flaw::Arrow(flaw) => (arrow::message(flaw, glyph), ""),
        Flaw::Stray { .. } => (stray::message(glyph), ""),
    };
    let note = match fault.flaw {
        Flaw::Arrow(_) => "the arrow ends here",
        _ => "the box starts here",
    };
    let related = fault.related.filter(|&place| place != fault.place);
    Finding {
        rule: rule(fault),
        span: span(grid, fault.place),
        message,
        related: related.map(|place| (span(grid, place), Message::new(note))),
        fix: (!fault.patch.is_empty()).then(|| Fix::Edits {
            title,
            safety: Safety::Unsafe,
            edits: edits(grid, &fault.patch, ambiguous),
        }),
        quiet: matches!(
            fault.flaw,
            Flaw::OpenBox(_, BoxFlaw::Unfinished)
                | Flaw::Stray {
                    is_beginning: true,
                    ..
                }
        ),
    }
}

/// The glyph at a place, or the last one of a row that stops short of it.
fn span(grid: &Grid, place: Position) -> Span {
    let cells = grid.cells(place.row);
    let shown = &cells[..cells.len().min(place.column.index() + 1)];
    let column = shown.iter().rposition(|cell| cell.width() > 0).unwrap_or(0);
    grid.span(Position::new(place.row, Column::from_index(column)))
}

/// The edits that put glyphs in their places, which are in reading order.
pub(crate) fn edits(
    grid: &Grid,
    patch: &[(Position, char)],
    ambiguous: AmbiguousWidth,
) -> Vec<Edit> {
    let line_width = display_width("─", ambiguous) as i32;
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
