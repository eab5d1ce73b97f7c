//! Add table row, and Delete table row.

use std::ops::Range;

use super::box_lines::current_room;
use super::path::Intent;
use super::{Outcome, Site, cursor_at};
use crate::edit::axis::{Axis, cells};
use crate::edit::sketch::Sketch;
use crate::grid::{Direction, Interval, Kind, Position, Rect, Row, Strokes};
use crate::model::{BoxId, DrawnBox, EdgeKind, Owner};

/// The text rows of the table's row that holds `row`, and whether a rule parts it from the next.
/// Under a lone rule, which is the header's, each line is a row.
fn band(table: &DrawnBox, row: Row) -> (Range<Row>, bool) {
    let rules = &table.table.rows;
    let after = rules.partition_point(|&rule| rule < row);
    let top = after
        .checked_sub(1)
        .map_or(table.rect.top, |index| rules[index]);
    let bottom = rules.get(after).copied().unwrap_or(table.rect.bottom);
    let is_ruled = rules.len() > 1 || table.table.columns.is_empty();
    match is_ruled || after == 0 && !rules.is_empty() {
        true => (top + 1..bottom, is_ruled),
        false => (row..row + 1, false),
    }
}

pub(super) fn add(site: &Site) -> Outcome {
    const BLOCKED: &str =
        "A row here would break what is drawn in or beside the table. Add it after another row.";
    let (id, room) = (site.table()?, current_room(site)?);
    let table = &site.model()[id];
    let (rows, is_ruled) = band(table, room.row);
    // After the header, the new row is the first of the body.
    let is_header = !is_ruled && table.table.rows.contains(&rows.end);
    let (seam, count) = (rows.end + i32::from(is_header), 1 + i32::from(is_ruled));
    let mut sketch = site
        .sketch()
        .resized(id, Axis::Vertical, seam.0, count)
        .ok_or(BLOCKED)?;
    if is_ruled {
        let rule = table
            .table
            .rows
            .iter()
            .rfind(|&&rule| rule <= seam)
            .or(table.table.rows.first());
        let rule = rule
            .filter(|&&rule| rule != table.table.rows[0])
            .or(table.table.rows.last());
        draw_rule(&mut sketch, id, seam, *rule.ok_or(BLOCKED)?).ok_or(BLOCKED)?;
    }
    let cursor = Position::new(seam + (count - 1), table.rect.left + 2);
    site.accept(
        &sketch.canvas,
        &Intent::unchanged(site.drawing),
        cursor_at(cursor),
    )
    .ok_or(BLOCKED)
}

/// Draws a rule across a row that holds only uprights, like the one that was on the row `pattern`.
fn draw_rule(sketch: &mut Sketch, id: BoxId, row: Row, pattern: Row) -> Option<()> {
    let (model, rect) = (sketch.model(), sketch.rect(id)?);
    let drawn = |column| model.cell(Position::new(pattern, column));
    let line = rect
        .columns()
        .map(drawn)
        .find(|cell| cell.is(Kind::Line))?
        .glyph();
    let pen = crate::grid::Pen::matching(line, line);
    let owner = Owner::Edge(sketch.fresh_edge());
    let places = cells(Rect {
        top: row,
        bottom: row,
        ..rect
    });
    let (uprights, blanks): (Vec<Position>, Vec<Position>) =
        places.partition(|&at| sketch.cell(at).is(Kind::Bar));
    for at in blanks {
        sketch.canvas.is_blank(at).then_some(())?;
        sketch.draw(at, pen, Strokes::HORIZONTAL, owner);
    }
    // Some tables' rules stop against their walls, with no junction.
    for at in uprights.into_iter().filter(|at| {
        !drawn(at.column).is(Kind::Bar) || ![rect.left, rect.right].contains(&at.column)
    }) {
        let arms = Axis::Horizontal
            .ways()
            .into_iter()
            .filter(|&way| rect.contains(at.step(way)));
        sketch.redraw(
            at,
            arms.fold(Strokes::VERTICAL, |all, way| all | way.stroke()),
        );
    }
    Some(())
}

pub(super) fn delete(site: &Site) -> Outcome {
    const BLOCKED: &str = "A box or a connector is in this row. Delete or move that first.";
    let (id, room) = (site.table()?, current_room(site)?);
    let (model, table) = (site.model(), &site.model()[id]);
    let (mut rows, _) = band(table, room.row);
    if rows.length() == table.rect.height() - 2 {
        return Err("This is the table's only row. Use Delete box instead.");
    }
    // A rule goes too, unless the row is one of several between two.
    let is_rule = |row| table.table.rows.contains(&row);
    match [rows.start - 1, rows.end].map(|row| {
        is_rule(row)
            || !table.rect.expanded(-1).contains(
                room.position(room.columns.start)
                    .moved(Direction::Down, row - room.row),
            )
    }) {
        [true, true] if is_rule(rows.end) => rows.end += 1,
        [true, true] => rows.start -= 1,
        _ => {}
    }
    let mut sketch = site.sketch();
    let area = Rect {
        top: rows.start,
        bottom: rows.end - 1,
        ..table.rect
    };
    for at in cells(area) {
        let is_upright = [Direction::Up, Direction::Down]
            .into_iter()
            .any(|way| sketch.cell(at).has(way.stroke()));
        match sketch.owner(at) {
            Owner::Box(own) if own != id => return Err(BLOCKED),
            Owner::Box(_) if is_rule(at.row) => sketch.redraw(at, Strokes::VERTICAL),
            Owner::Box(_) => {}
            Owner::Edge(own) if model[own].kind == EdgeKind::Divider(id) && is_upright => {
                sketch.redraw(at, Strokes::VERTICAL)
            }
            Owner::Edge(own)
                if model[own].reaches_box && model[own].kind == EdgeKind::Connector =>
            {
                return Err(BLOCKED);
            }
            _ => sketch.canvas.erase(at.row, at.column..at.column + 1),
        }
    }
    let is_alone = rows.iter().all(|row| sketch.canvas.is_spare(row));
    let is_shared = |&row: &Row| {
        sketch.canvas.row(row).iter().any(
            |tile| matches!(tile.owner, Owner::Box(own) if !model[own].rect.encloses(table.rect)),
        )
    };
    if is_alone && !rows.iter().any(|row| is_shared(&row)) {
        rows.iter()
            .rev()
            .for_each(|row| sketch.canvas.remove_row(row));
    } else {
        sketch = sketch
            .resized(id, Axis::Vertical, rows.end.0, -rows.length())
            .ok_or(BLOCKED)?;
    }
    rejoin(&mut sketch, id, rows.start);
    let mut intent = Intent::unchanged(site.drawing);
    (intent.relabelled, intent.erases_text) = (vec![id], true);
    let row = rows.start.min(table.rect.bottom - rows.length() - 1);
    site.accept(
        &sketch.canvas,
        &intent,
        cursor_at(Position::new(row, site.cursor().column)),
    )
    .ok_or(BLOCKED)
}

/// Makes the junctions agree on each side of a seam. The rows there may be divided differently.
fn rejoin(sketch: &mut Sketch, id: BoxId, seam: Row) -> Option<()> {
    let rect = sketch.rect(id)?;
    for column in (rect.left + 1).until(rect.right) {
        let below = Position::new(seam, column);
        for (at, way) in [
            (below, Direction::Up),
            (below.step(Direction::Up), Direction::Down),
        ] {
            let is_met = sketch.cell(at.step(way)).has(way.opposite().stroke());
            if !is_met {
                sketch.drop_arm(at, way);
            } else if sketch.cell(at).has(Strokes::HORIZONTAL) && !sketch.cell(at).has(way.stroke())
            {
                sketch.add_arm(at, way);
            }
        }
    }
    Some(())
}
