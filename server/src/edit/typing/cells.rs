//! The way from one cell of a table to the next.

use crate::edit::{Drawing, Room};
use crate::grid::Direction::Up;
use crate::grid::{Interval, Position};

/// The end of the text in the next or the previous cell, round the table that `cursor` is in.
pub(crate) fn next_cell(drawing: &Drawing, cursor: Position, is_forward: bool) -> Option<Position> {
    let room = Room::at(drawing, cursor)?;
    let outline = &drawing.model[room.owner];
    if outline.table.columns.is_empty() {
        return None;
    }
    // Between rules, a cell may have several lines.
    let is_ruled = outline.table.is_ruled();
    let rows = (outline.rect.top + 1).until(outline.rect.bottom);
    let rooms = rows.flat_map(|row| Room::all_on(drawing, room.owner, row));
    let cells: Vec<Room> = rooms
        .filter(|own| !is_ruled || own.next(Up).is_none())
        .collect();
    let is_own = |own: &Room| own.row <= room.row && own.columns == room.columns;
    let step = if is_forward {
        1
    } else {
        cells.len().checked_sub(1)?
    };
    let next = &cells[(cells.iter().rposition(is_own)? + step) % cells.len()];
    let start = next.columns.start + i32::from(next.columns.length() > 1);
    Some(next.position(next.ink().map_or(start, |ink| ink.end)))
}
