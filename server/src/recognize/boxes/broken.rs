//! Finds the boxes that the tracer did not confirm.
//!
//! From each free corner, one border and one wall give a rectangle. It is a box if the rest of it
//! is there too, or blank: a fork or a loop has something else in those places.

use super::remains::{Remains, Verdict, is_corner};
use super::{claim, defects, doubles, outline};
use crate::grid::Direction::{self, Down, Left, Right, Up};
use crate::grid::{Column, Kind, Position, Row, Strokes};
use crate::model::{BoxId, DrawnBox, Opaque};
use crate::recognize::sheet::Sheet;
use crate::recognize::tolerances::{FACING, LABEL, WALL_DRIFT};

/// How many cells the search may visit for each in the drawing, which keeps it linear.
const BUDGET_PER_CELL: usize = 16;

/// A corner, with the ways in which its border and its wall leave it.
#[derive(Clone, Copy)]
struct Corner {
    at: Position,
    across: Direction,
    down: Direction,
}

/// Claims each such box. Gives the pairs that share a border, and so are parts of one table.
pub(super) fn find(sheet: &mut Sheet, opaque: &[Opaque]) -> Vec<[BoxId; 2]> {
    let mut budget = BUDGET_PER_CELL * sheet.grid.cell_count() + 1000;
    let joints = sheet.find(|cell| cell.is(Kind::Joint) && !cell.has(Strokes::HORIZONTAL));
    let turns = |at| {
        let across = if sheet.leads(at, Right) { Right } else { Left };
        [Down, Up].map(|down| Corner { at, across, down })
    };
    let corners = joints.into_iter().flat_map(turns);
    let mut corners: Vec<_> = corners.filter(|&corner| is_free(sheet, corner)).collect();
    let mut joins = Vec::new();
    // The best evidence claims its cells first.
    for min_corners in [3, 2] {
        corners.retain(|&corner| {
            let Some(outline) = rectangle(sheet, corner, &mut budget) else {
                return false;
            };
            let Some(neighbours) = neighbours(sheet, &outline) else {
                return false;
            };
            let remains = Remains::new(sheet, &outline);
            if remains.corners() < min_corners {
                return remains.corners() > 1;
            }
            if let Some(verdict) = remains.verdict() {
                let id = accept(sheet, outline, verdict, opaque);
                joins.extend(neighbours.into_iter().flatten().map(|other| [other, id]));
            }
            false
        });
    }
    joins
}

fn accept(sheet: &mut Sheet, outline: DrawnBox, verdict: Verdict, opaque: &[Opaque]) -> BoxId {
    let id = claim(sheet, outline);
    if let Some(defect) = verdict.defect {
        sheet.add_defect(id, defect);
    }
    match verdict.is_closed {
        true => defects::audit(sheet, id, opaque),
        false => doubles::find_walls(sheet, id),
    }
    id
}

/// The boxes that an outline is more of: those whose borders are its top and bottom, or the part of
/// it that is whole when one corner is missing. `None` if it merely borrows a corner.
fn neighbours(sheet: &Sheet, outline: &DrawnBox) -> Option<[Option<BoxId>; 2]> {
    let corners = outline.corners();
    let [a, b, c, d] = corners.map(|corner| sheet.box_at(corner));
    if a == b && c == d {
        return Some([a, c]);
    }
    let is_inside = |id: &BoxId| outline.rect.encloses(sheet.boxes[*id].rect);
    let mut owners = [a, b, c, d].into_iter().flatten();
    let part = owners.next().filter(is_inside)?;
    let lacks_corner = corners.iter().any(|&at| sheet.is(at, Kind::Space));
    (lacks_corner && owners.all(|id| id == part)).then_some([Some(part), None])
}

/// Whether a glyph turns that way, and no box has both of those sides yet.
fn is_free(sheet: &Sheet, Corner { at, across, down }: Corner) -> bool {
    let cell = sheet.cell(at);
    if !cell.has(across.stroke() | down.stroke()) {
        return false;
    }
    if cell.glyph() != '+' {
        return cell.strokes().count() == 2 && sheet.is_free(at);
    }
    // A `+` may be a table's corner and the end of its divider at once.
    let mut wall = sheet.step(at, down);
    wall.column = nearest_wall(sheet, wall, 1, false);
    if sheet.is(wall, Kind::Bar) {
        sheet.is_free(wall)
    } else {
        sheet.is_free(at) && !sheet.is_drawn(sheet.step(at, down.opposite()))
    }
}

/// The rectangle that a corner's border and wall span, if it could be a box.
fn rectangle(sheet: &Sheet, corner: Corner, budget: &mut usize) -> Option<DrawnBox> {
    if *budget == 0 || !is_free(sheet, corner) {
        return None;
    }
    let Corner { at, across, down } = corner;
    let (far, end) = (along_border(sheet, at, across), along_wall(sheet, at, down));
    *budget = budget.saturating_sub((far.distance(at) + end.distance(at.row)) as usize);
    let columns = [at.column.min(far.column), at.column.max(far.column)];
    // A box that lacks this border's other corner has both of the opposite one's.
    let has_corner_near = |column: Column| {
        let mut near = (column - WALL_DRIFT).through(column + WALL_DRIFT);
        near.any(|column| is_corner(sheet, Position::new(end, column), down.opposite().stroke()))
    };
    let has_corners = is_corner(sheet, far, across.opposite().stroke() | down.stroke())
        || columns.into_iter().all(has_corner_near);
    if !has_corners || end == at.row || columns[0] < Column(0) {
        return None;
    }
    let (top, bottom) = (at.row.min(end), at.row.max(end));
    let drift = WALL_DRIFT.min((columns[1] - columns[0] - 1) / 2);
    let walls = top.through(bottom).map(|row| {
        let is_border = row == top || row == bottom;
        columns.map(|column| match row == at.row {
            true => column,
            false => nearest_wall(sheet, Position::new(row, column), drift, is_border),
        })
    });
    Some(outline(sheet, top, walls.collect()))
}

/// The far corner of a border, or the cell after its line stops.
fn along_border(sheet: &Sheet, corner: Position, way: Direction) -> Position {
    let (mut last, mut title) = (corner, 0);
    for at in sheet.ray(corner, way) {
        let cell = sheet.cell(at);
        let beside = |way, kind| sheet.is(sheet.step(at, way), kind);
        match cell.kind() {
            Kind::Joint if !cell.has(way.opposite().stroke()) => break,
            Kind::Joint if !cell.has(way.stroke()) => return at,
            Kind::Joint | Kind::Line => (last, title) = (at, 0),
            // A bar may cross a border, but not stand in its title.
            Kind::Bar if title > 0 || !beside(way, Kind::Line) => break,
            _ if title == LABEL.columns => break,
            // Nor do three spaces running.
            Kind::Space if title > 0 && beside(Left, Kind::Space) && beside(Right, Kind::Space) => {
                break;
            }
            _ => title += 1,
        }
    }
    sheet.step(last, way)
}

/// The row of a wall's far corner, or the row after it stops, but not one above the first.
fn along_wall(sheet: &Sheet, corner: Position, way: Direction) -> Row {
    let mut at = sheet.follow(corner, way);
    loop {
        let (cell, next) = (sheet.cell(at), sheet.follow(at, way));
        let goes_on = match cell.kind() {
            Kind::Bar => true,
            Kind::Joint if cell.glyph() == '+' => sheet.is(next, Kind::Bar) && sheet.is_free(next),
            Kind::Joint => cell.has(Strokes::VERTICAL),
            _ if nearest_wall(sheet, at, 1, false) != at.column => true,
            Kind::Space | Kind::Text => sheet.is_met(at, way) && sheet.is_free(next),
            _ => false,
        };
        if !goes_on || !sheet.is_free(at) {
            return at.row.max(Row(0));
        }
        at = next;
    }
}

/// The column of the wall or corner that belongs at a position, which may have drifted.
fn nearest_wall(sheet: &Sheet, at: Position, drift: i32, is_border: bool) -> Column {
    let is_upright = matches!(sheet.cell(at).kind(), Kind::Bar | Kind::Head);
    if sheet.is(at, Kind::Joint) || !is_border && is_upright {
        return at.column;
    }
    let is_wall = |&at: &Position| {
        (sheet.is(at, Kind::Joint) || !is_border && sheet.is(at, Kind::Bar))
            && sheet.is_free(at)
            && is_adrift(sheet, at)
    };
    let mut near = (1..=drift).flat_map(|by| [at.moved(Right, by), at.moved(Left, by)]);
    near.find(is_wall).unwrap_or(at).column
}

/// Whether a vertical stroke is part of no straight line of its own.
fn is_adrift(sheet: &Sheet, at: Position) -> bool {
    let is_loose = |way: Direction| {
        let mut ahead = at.ray(way).take(FACING.rows as usize);
        let past = ahead.find(|&at| !sheet.is(at, Kind::Bar));
        past.is_some_and(|past| !sheet.leads(past, way.opposite()))
    };
    let rails = sheet.rails;
    let mark = rails.marks.at(at.row, at.column);
    mark.is_some_and(|mark| rails[rails.rail_of(mark)].is_crooked)
        || !sheet.cell(at).has(Strokes::HORIZONTAL) && is_loose(Up) && is_loose(Down)
}
