//! Add line to box, and Remove line from box.

use super::path::Intent;
use super::{Outcome, Refusal, Site, cursor_at};
use crate::edit::axis::Axis;
use crate::edit::{Canvas, Room, add_line, remove_line};
use crate::grid::{Direction, Position};

/// The line that the cursor is on. From a border or a wall, it is the nearest.
pub(super) fn current_room<'a>(site: &Site<'a>) -> Result<Room<'a>, Refusal> {
    let id = site.current_box()?;
    let rect = site.model()[id].rect;
    let column = site.cursor().column.min(rect.right).max(rect.left + 1);
    let rows = [0, -1, 1].into_iter().map(|by| site.cursor().row + by);
    let mut rooms = rows.filter_map(|row| Room::at(site.drawing, Position::new(row, column)));
    rooms
        .find(|room| room.owner == id)
        .ok_or("There is no line of text here. Put the cursor between the walls of a box.")
}

pub(super) fn add(site: &Site) -> Outcome {
    const BLOCKED: &str =
        "A line here would break what is drawn beside the box. Add it after another line.";
    let intent = Intent::unchanged(site.drawing);
    let rect = site.model()[site.current_box()?].rect;
    if rect.height() == 2 {
        let mut canvas = Canvas::new(site.drawing);
        canvas.insert_row(rect.bottom);
        let cursor = cursor_at(Position::new(rect.bottom, rect.left + 2));
        return site.accept(&canvas, &intent, cursor).ok_or(BLOCKED);
    }
    let room = current_room(site)?;
    let start = room.ink().map_or(room.columns.start + 1, |ink| ink.start);
    let cursor = cursor_at(Position::new(room.row + 1, start));
    let alone = || {
        site.sketch()
            .resized(room.owner, Axis::Vertical, room.row.0 + 1, 1)
    };
    let accept = |canvas: &Canvas| site.accept(canvas, &intent, cursor.clone());
    let added = accept(&add_line(&room)).or_else(|| accept(&alone()?.canvas));
    added.ok_or(BLOCKED)
}

pub(super) fn remove(site: &Site) -> Outcome {
    let room = current_room(site)?;
    let rect = site.model()[room.owner].rect;
    if rect.height() <= 3 {
        return Err("This is the box's only line. Use Delete box instead.");
    }
    let mut intent = Intent::unchanged(site.drawing);
    if !room.is_blank() {
        (intent.relabelled, intent.erases_text) = (vec![room.owner], true);
    }
    let is_last = room.next(Direction::Down).is_none() && room.row - 1 > rect.top;
    let cursor = cursor_at(Position::new(
        room.row - i32::from(is_last),
        site.cursor().column,
    ));
    let accept = |canvas: &Canvas| site.accept(canvas, &intent, cursor.clone());
    let with_neighbours = remove_line(&room, |canvas, row| !canvas.is_separator(row));
    let is_shorter = with_neighbours.height() < site.drawing.grid.height();
    let alone = || {
        let mut sketch = site.sketch();
        sketch.canvas.erase(room.row, room.columns.clone());
        accept(
            &sketch
                .resized(room.owner, Axis::Vertical, room.row.0 + 1, -1)?
                .canvas,
        )
    };
    let removed = match is_shorter {
        true => accept(&with_neighbours).or_else(alone),
        // In a box that can't shrink, a blank line would only change places.
        false if room.is_blank() => alone(),
        false => alone().or_else(|| accept(&with_neighbours)),
    };
    removed.ok_or("Something else is drawn on this line of the box. Move or delete that first.")
}
