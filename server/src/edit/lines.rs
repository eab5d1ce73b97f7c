//! A line more or less in a box. The text of its neighbours stays as it reads.

use std::iter::once;

use super::{Canvas, Room};
use crate::grid::Direction::{Down, Left, Right, Up};
use crate::grid::{Kind, Position, Row};

/// The drawing with a blank line under `room`. The box grows at the end of the paragraph, so that
/// connectors stay where they are.
///
/// ```text
/// │ rye │   │ to   │       │ rye │   │ to   │
/// │ oat ├──▶│ mill │   ⇒   │     ├──▶│ mill │
/// └─────┘   └──────┘       │ oat │   │      │
///                          └─────┘   └──────┘
/// ```
pub(crate) fn add_line(room: &Room) -> Canvas {
    let mut canvas = Canvas::new(room.drawing);
    let following = paragraph_after(room);
    let last = following.last().unwrap_or(room).row;
    canvas.insert_row(last + 1);
    for line in following.iter().rev() {
        move_text(&mut canvas, line, line.row, line.row + 1);
    }
    let is_parted = |other: &Room| !other.is_blank() && other.columns != room.columns;
    for other in Room::across(room.drawing, last).filter(is_parted) {
        for line in paragraph_after(&other) {
            move_text(&mut canvas, &line, line.row + 1, line.row);
        }
    }
    canvas
}

/// The drawing without the text of `room`, whose place the next lines take. The row that this
/// frees goes too if nothing else is in it and `may_go` agrees.
pub(crate) fn remove_line(room: &Room, may_go: impl Fn(&Canvas, Row) -> bool) -> Canvas {
    let mut canvas = Canvas::new(room.drawing);
    canvas.erase(room.row, room.columns.clone());
    let following = paragraph_after(room);
    for line in &following {
        move_text(&mut canvas, line, line.row, line.row - 1);
    }
    let freed = following.last().unwrap_or(room).row;

    // A neighbour's text can get out of the way if a blank line follows it.
    let mut shorter = canvas.clone();
    let is_in_the_way = |other: &Room| !other.is_blank() && other.columns != room.columns;
    for other in Room::across(room.drawing, freed).filter(is_in_the_way) {
        let lines: Vec<Room> = once(other.clone()).chain(paragraph_after(&other)).collect();
        let after = lines[lines.len() - 1].next(Down);
        if !is_tied_to_rows(&other) && after.is_some_and(|line| line.is_blank()) {
            for line in lines.iter().rev() {
                move_text(&mut shorter, line, line.row, line.row + 1);
            }
        }
    }
    if !shorter.is_spare(freed) || !may_go(&shorter, freed) {
        return canvas;
    }
    shorter.remove_row(freed);
    shorter
}

fn move_text(canvas: &mut Canvas, line: &Room, from: Row, to: Row) {
    let tiles = canvas.cut(from, line.columns.clone());
    canvas.paste(Position::new(to, line.columns.start), &tiles);
}

/// The lines that follow `room` with no blank one between, if they are free to change rows.
fn paragraph_after<'a>(room: &Room<'a>) -> Vec<Room<'a>> {
    if is_tied_to_rows(room) {
        return Vec::new();
    }
    room.beyond(Down)
        .take_while(|line| !line.is_blank())
        .collect()
}

/// Whether the lines of a cell belong with what stands beside each.
///
/// ```text
/// │ rye │ 4 │     │ in  │◀──     │ rye │ dried
/// │ oat │ 7 │     │ out ├──▶     │ oat │
/// ```
fn is_tied_to_rows(room: &Room) -> bool {
    let (model, outline) = (&room.drawing.model, &room.drawing.model[room.owner]);
    if !room.is_walled() || !outline.table.columns.is_empty() && !outline.table.is_ruled() {
        return true;
    }
    let lines = room
        .beyond(Up)
        .chain([room.clone()])
        .chain(room.beyond(Down));
    let rows: Vec<Row> = lines.map(|line| line.row).collect();
    [(0, Left), (1, Right)].into_iter().any(|(side, way)| {
        let beside = |&row: &Row| {
            let (wall, end) = (outline.ends(row)[side], room.drawing.grid.end(row));
            let outside = wall
                .ray(way)
                .take_while(|at| at.column.index() < end.index());
            outside
                .map(|at| model.cell(at))
                .find(|cell| !cell.is(Kind::Space))
        };
        let kinds: Vec<Kind> = rows
            .iter()
            .filter_map(beside)
            .map(|cell| cell.kind())
            .collect();
        let ports = kinds
            .iter()
            .filter(|kind| matches!(kind, Kind::Line | Kind::Head))
            .count();
        ports > 1 || ports == 0 && kinds.contains(&Kind::Text)
    })
}
