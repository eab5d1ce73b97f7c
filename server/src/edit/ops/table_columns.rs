//! Add table column, and Delete table column.

use super::box_lines::current_room;
use super::path::Intent;
use super::{Outcome, Site, cursor_at};
use crate::edit::axis::{Axis, cells};
use crate::edit::sketch::Sketch;
use crate::grid::{Column, Direction, Kind, Pen, Position, Rect, Strokes};
use crate::model::{BoxId, EdgeKind, Owner};

/// The blanks in a new column's cells.
const WIDTH: i32 = 3;

pub(super) fn add(site: &Site) -> Outcome {
    const BLOCKED: &str = "A column here would break what is drawn in or beside the table. Add it after another column.";
    let (id, room) = (site.table()?, current_room(site)?);
    let (model, table) = (site.model(), &site.model()[id]);
    let column = room.columns.end;
    let mut sketch = site
        .sketch()
        .resized(id, Axis::Horizontal, column.0, WIDTH + 1)
        .ok_or(BLOCKED)?;

    // The upright that was after the cell has moved on. A divider takes its place.
    let pattern = table.table.columns.first().copied().unwrap_or(column);
    let mut bars = table
        .rect
        .rows()
        .map(|row| model.cell(Position::new(row, pattern)));
    let bar = bars.find(|cell| cell.is(Kind::Bar)).ok_or(BLOCKED)?.glyph();
    let owner = Owner::Edge(sketch.fresh_edge());
    let places = cells(Rect {
        left: column,
        right: column,
        ..table.rect
    });
    let (lines, blanks): (Vec<Position>, Vec<Position>) =
        places.partition(|&at| sketch.cell(at).is_drawn());
    for at in blanks {
        if model.cell(at).has(Strokes::VERTICAL) && sketch.canvas.is_blank(at) {
            sketch.draw(at, Pen::matching(bar, bar), Strokes::VERTICAL, owner);
        }
    }
    for at in lines {
        let was = model.cell(at);
        let has_junction =
            model.cell(Position::new(at.row, pattern)).is(Kind::Joint) || was.is(Kind::Joint);
        let is_met = |&way: &Direction| {
            table.rect.contains(at.step(way)) && sketch.owner(at.step(way)) == owner
        };
        for way in Axis::Vertical
            .ways()
            .into_iter()
            .filter(is_met)
            .collect::<Vec<_>>()
        {
            if has_junction {
                sketch.add_arm(at, way);
            }
        }
    }
    let cursor = Position::new(room.row, column + 2);
    site.accept(
        &sketch.canvas,
        &Intent::unchanged(site.drawing),
        cursor_at(cursor),
    )
    .ok_or(BLOCKED)
}

pub(super) fn delete(site: &Site) -> Outcome {
    const BLOCKED: &str =
        "A box, a connector or a wider cell is in this column. Delete or shorten that first.";
    let (id, room) = (site.table()?, current_room(site)?);
    let rect = site.model()[id].rect;
    let [left, right] = room.bounds().map(|at| at.column);
    if [left, right] == [rect.left, rect.right] {
        return Err("This is the only column of its row. Use Delete table row instead.");
    }
    let mut sketch = site.sketch();
    erase(&mut sketch, id, [left, right]).ok_or(BLOCKED)?;
    let sketch = sketch
        .resized(id, Axis::Horizontal, right.0, left - right)
        .ok_or(BLOCKED)?;
    let mut intent = Intent::unchanged(site.drawing);
    (intent.relabelled, intent.erases_text) = (vec![id], true);
    let cursor = Position::new(
        room.row,
        if right == rect.right {
            left - 1
        } else {
            left + 2
        },
    );
    site.accept(&sketch.canvas, &intent, cursor_at(cursor))
        .ok_or(BLOCKED)
}

/// Erases the text of the cells between two uprights, and whichever of the two is not a wall.
fn erase(sketch: &mut Sketch, id: BoxId, [left, right]: [Column; 2]) -> Option<()> {
    let (model, rect) = (sketch.model(), sketch.model()[id].rect);
    for row in (rect.top + 1).until(rect.bottom) {
        let is_upright = |column| {
            model
                .cell(Position::new(row, column))
                .has(Strokes::VERTICAL)
        };
        let is_rule = model.cell(Position::new(row, left + 1)).is(Kind::Line)
            && model[id].table.rows.contains(&row);
        if !is_upright(left) || !is_upright(right) || is_rule {
            continue;
        }
        let is_drawing = |column| match model.owner_of_cell(Position::new(row, column)) {
            Owner::Box(_) => true,
            Owner::Edge(own) => model[own].reaches_box && model[own].kind != EdgeKind::Fragment,
            _ => false,
        };
        if (left + 1).until(right).any(is_drawing) {
            return None;
        }
        sketch.canvas.erase(row, left + 1..right);
    }
    let divider = if left == rect.left { right } else { left };
    for at in cells(Rect {
        left: divider,
        right: divider,
        ..rect
    }) {
        let cell = sketch.cell(at);
        if cell.has(Strokes::HORIZONTAL) && cell.is(Kind::Joint) {
            sketch.redraw(at, Strokes::HORIZONTAL);
        } else if cell.is(Kind::Bar) {
            sketch.canvas.erase(at.row, divider..divider + 1);
        }
    }
    Some(())
}
