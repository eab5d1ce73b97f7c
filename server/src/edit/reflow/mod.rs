//! Replaces some text in a straight drawing, and makes room for it.
//!
//! The drawing is read before the change, so nothing has to be guessed. `pieces` cuts its rows,
//! `strokes` and `words` say what belongs together, and `system` finds the least disturbing shifts.

mod field;
mod pieces;
mod strokes;
mod system;
mod words;

use std::iter::repeat_n;
use std::ops::Range;

use super::Drawing;
use super::judge::is_torn;
use crate::grid::{Direction, Grid, Position, Row};
use crate::model::{Alignment, LabelLine};
use field::Field;
use pieces::{Pieces, Stuff};
use system::{Shifts, System};

/// New text, with no line break, for some bytes of a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rewrite {
    pub row: Row,
    pub bytes: Range<usize>,
    pub text: String,
    /// How the text stands in its room, where the drawing can't tell.
    pub alignment: Option<Alignment>,
}

#[derive(Clone, Debug)]
pub(crate) struct Reflowed {
    /// The whole drawing.
    pub text: String,
    /// The byte of its row at which the new text starts.
    pub start: usize,
}

/// Why a rewrite is not made room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    /// It is best left as it is: it changes the picture itself, as deleting a wall does, or making
    /// room would tear something.
    Deliberate,
    /// The drawing is crooked there or not understood, or nothing would give way.
    Unknown,
}

/// The drawing with `text` in place of one line of a label. `None` if there is no making room.
pub(crate) fn relabel(drawing: &Drawing, line: &LabelLine, text: &str) -> Option<String> {
    let rewrite = Rewrite {
        row: line.row,
        bytes: drawing.grid.span_of(line.row, line.columns.clone()).bytes,
        text: text.to_owned(),
        alignment: None,
    };
    Some(reflow(drawing, &rewrite).ok()?.text)
}

pub(crate) fn reflow(drawing: &Drawing, rewrite: &Rewrite) -> Result<Reflowed, Refusal> {
    let field = Field::new(drawing, rewrite)?;
    let pieces = Pieces::new(drawing, rewrite.row, &field.cuts);
    let mut layout = Layout {
        drawing,
        pieces: &pieces,
        field: &field,
        system: System::new(pieces.side_count()),
    };
    layout.size_pieces();
    layout.hold_boxes();
    layout.hold_lines();
    layout.hold_words();
    layout.hold_field();
    let shifts = layout.system.solve().ok_or(Refusal::Unknown)?;
    let reflowed = redraw(drawing, &pieces, &field, &shifts).ok_or(Refusal::Unknown)?;

    // The layout holds together what the model knows of. The judge sees the rest.
    let after = Grid::new(&reflowed.text, drawing.grid.ambiguous(), 1);
    let moved = |at: Position| {
        let piece = pieces.at(at).filter(|piece| !piece.is(Stuff::Field))?;
        Some(at.moved(Direction::Right, shifts.of(piece.left())))
    };
    match is_torn(&drawing.grid, &after, moved) {
        true => Err(Refusal::Deliberate),
        false => Ok(reflowed),
    }
}

/// Gathers what is asked of the pieces.
struct Layout<'a> {
    drawing: &'a Drawing,
    pieces: &'a Pieces,
    field: &'a Field<'a>,
    system: System,
}

/// `None` if a line of wide glyphs would need an odd length.
fn redraw(drawing: &Drawing, pieces: &Pieces, field: &Field, shifts: &Shifts) -> Option<Reflowed> {
    let (grid, whole) = (&drawing.grid, drawing.text());
    let (mut text, mut copied, mut start) = (String::with_capacity(whole.len()), 0, 0);
    for piece in &pieces.all {
        let change = shifts.change(piece.sides());
        let byte = |column| grid.row_start(piece.row) + grid.byte(piece.row, column);
        if piece.is(Stuff::Field) {
            text.push_str(&whole[copied..byte(piece.columns.start)]);
            start = text.len() - text.rfind('\n').map_or(0, |end| end + 1) + field.lead;
            text.push_str(&field.text);
        } else if change != 0 {
            let (glyph, width) = match (piece.stuff, grid.cell(piece.start())) {
                (Stuff::Line, cell) => (cell.glyph(), cell.width()),
                _ => (' ', 1),
            };
            if change % width != 0 {
                return None;
            }
            text.push_str(&whole[copied..byte(piece.columns.end + change.min(0))]);
            text.extend(repeat_n(glyph, (change.max(0) / width) as usize));
        } else {
            continue;
        }
        copied = byte(piece.columns.end);
    }
    text.push_str(&whole[copied..]);
    Some(Reflowed { text, start })
}
