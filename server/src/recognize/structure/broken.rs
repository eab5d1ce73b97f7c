//! Finds the boxes that too much is missing from for the tracer to confirm them.
//!
//! From each free corner, one border and one wall give a rectangle. It is a box if the rest of it
//! is there too, or blank: a fork or a loop has something else in those places.

use super::fault::Fault;
use super::outline::Outline;
use super::plane::{Owner, Plane};
use super::remains::{Remains, Verdict, is_corner};
use crate::grid::Direction::{self, Down, Left, Right, Up};
use crate::grid::{Column, Kind, Position, Row, Strokes};
use crate::model::MarkId;

const MOST_TITLE_WIDTH: usize = 120;
/// How far out of its column a wall is still taken for one.
const MOST_DRIFT: i32 = 3;
/// How many cells the search may visit for each in the diagram, which keeps it linear.
const EFFORT: usize = 16;

/// Claims each broken box and adds its faults.
pub(super) fn find(plane: &mut Plane, faults: &mut Vec<Fault>) {
    let marks = &plane.rails.marks;
    let mut effort = EFFORT * plane.grid.cell_count() + 1000;

    let ends_a_line = |&mark: &MarkId| {
        let own = &marks[mark];
        own.is(Kind::Joint)
            && !own.is_junction()
            && (own.is_plus()
                || own.cell.strokes().count() == 2 && !plane.is_outline(plane.place_of(mark)))
    };
    let turns = |mark: MarkId| {
        let across = if marks[mark].has(Strokes::RIGHT) {
            Right
        } else {
            Left
        };
        [Down, Up].map(|down| (plane.place_of(mark), across, down))
    };
    let turns = marks.ids().filter(ends_a_line).flat_map(turns);
    let mut corners: Vec<_> = turns
        .filter(|&(corner, across, down)| is_free_corner(plane, corner, across, down))
        .collect();
    // The best evidence claims its cells first.
    for least_corners in [3, 2] {
        corners.retain(|&(corner, across, down)| {
            if effort == 0 || !is_free_corner(plane, corner, across, down) {
                return false;
            }
            let (far, end) = (
                along_border(plane, corner, across),
                along_wall(plane, corner, down),
            );
            let size = (far.column.distance(corner.column) + end.distance(corner.row)) as usize;
            effort = effort.saturating_sub(size);
            if !plane.is(far, Kind::Joint) && plane.rails.marks.on(end).is_empty() {
                return false;
            }
            // A box that lacks this border's other corner has both of the opposite one's.
            if !is_corner(plane, far, across.opposite().stroke() | down.stroke())
                && !may_have_corners(plane, end, [corner.column, far.column], down.opposite())
            {
                return false;
            }
            let Some(outline) = rectangle(plane, corner, far.column, end) else {
                return false;
            };
            let remains = Remains::new(plane, &outline);
            if remains.corners() < least_corners {
                return remains.corners() > 1;
            }
            if let Some(verdict) = remains.verdict() {
                accept(plane, &outline, verdict, faults);
            }
            false
        });
    }
}

fn accept(plane: &mut Plane, outline: &Outline, verdict: Verdict, faults: &mut Vec<Fault>) {
    if let Owner::Outline(lower) = plane.owner(outline.ends(outline.bottom())[1])
        && lower as usize != outline.id
    {
        plane.continuations.push((lower as usize, outline.id));
    }
    outline.claim(plane);
    match verdict {
        Verdict::Final(fault) => {
            faults.push(fault);
            outline.find_doubled_walls(plane, faults);
        }
        Verdict::ToAudit(fault) => {
            faults.extend(fault);
            outline.audit(plane, faults);
        }
    }
}

/// The number of the box that an outline is, or is the rest of; `None` if it borrows from others.
fn identify(plane: &Plane, outline: &Outline) -> Option<usize> {
    let owners = outline
        .corners()
        .map(|(place, _)| match plane.owner(place) {
            Owner::Outline(id) => Some(id as usize),
            _ => None,
        });
    match owners {
        [None, None, None, None] => Some(plane.boxes.len()),
        [a, b, c, d] if a == b && c == d => a.or(c),
        _ => None,
    }
}

/// Whether a glyph turns from `across` to `down`, and no box has both of those sides yet.
fn is_free_corner(plane: &Plane, corner: Position, across: Direction, down: Direction) -> bool {
    let cell = plane.cell(corner);
    if !cell.has(across.stroke() | down.stroke()) {
        return false;
    }
    if cell.glyph() != '+' {
        return cell.strokes().count() == 2 && !plane.is_outline(corner);
    }
    // A `+` may be a table's corner and the end of its divider at once.
    let wall = plane.step(corner, down);
    if plane.is(wall, Kind::Bar) {
        !plane.is_outline(wall)
    } else {
        !plane.is_outline(corner) && !plane.is_drawn(plane.step(corner, down.opposite()))
    }
}

/// The far corner of a border, or the place after its line stops.
fn along_border(plane: &Plane, corner: Position, way: Direction) -> Position {
    let mut last = corner;
    let mut title = 0;
    let mut place = corner;
    loop {
        place = plane.step(place, way);
        if plane.is(place, Kind::Line) {
            place = plane.end_of_line(place, way);
            (last, title) = (place, 0);
            continue;
        }
        let cell = plane.cell(place);
        let is_crossing =
            cell.kind() == Kind::Bar && title == 0 && plane.is(plane.step(place, way), Kind::Line);
        match cell.kind() {
            Kind::Joint if !cell.has(way.opposite().stroke()) => break,
            Kind::Joint if !cell.has(way.stroke()) => return place,
            Kind::Joint => (last, title) = (place, 0),
            Kind::Bar if !is_crossing => break,
            _ if title == MOST_TITLE_WIDTH => break,
            // Two spaces running are no part of a title.
            Kind::Space
                if title > 0
                    && plane.is(plane.step(place, way.opposite()), Kind::Space)
                    && plane.is(plane.step(place, way), Kind::Space) =>
            {
                break;
            }
            _ => title += 1,
        }
    }
    plane.step(last, way)
}

/// The row of a wall's far corner, or the row after it stops; 0 if it runs off the top.
fn along_wall(plane: &Plane, corner: Position, way: Direction) -> Row {
    let mut place = plane.follow(corner, way);
    loop {
        let (cell, next) = (plane.cell(place), plane.follow(place, way));
        let is_continued = plane.cell(next).has(way.opposite().stroke());
        let goes_on = match cell.kind() {
            Kind::Bar => true,
            Kind::Joint if cell.glyph() == '+' => {
                plane.is(next, Kind::Bar) && !plane.is_outline(next)
            }
            Kind::Joint => cell.has(Strokes::VERTICAL),
            Kind::Space => is_continued && !plane.is_outline(next),
            _ => false,
        };
        if !goes_on || plane.is_outline(place) {
            return place.row.max(Row(0));
        }
        place = next;
    }
}

/// Whether `row` has a corner that faces `way` near each of `columns`.
fn may_have_corners(plane: &Plane, row: Row, columns: [Column; 2], way: Direction) -> bool {
    columns.into_iter().all(|column| {
        let mut near = (column - MOST_DRIFT).through(column + MOST_DRIFT);
        near.any(|column| is_corner(plane, Position::new(row, column), way.stroke()))
    })
}

fn rectangle(plane: &Plane, corner: Position, far: Column, end: Row) -> Option<Outline> {
    let (top, bottom) = (corner.row.min(end), corner.row.max(end));
    let columns = [corner.column.min(far), corner.column.max(far)];
    if bottom == top || columns[0] < Column(0) {
        return None;
    }
    let reach = MOST_DRIFT.min((columns[1] - columns[0] - 1) / 2);
    let nearest = |row: Row, column: Column| {
        let is_border = row == top || row == bottom;
        let is_wall = |&column: &Column| {
            let place = Position::new(row, column);
            let cell = plane.cell(place);
            (cell.kind() == Kind::Joint || cell.kind() == Kind::Bar && !is_border)
                && !plane.is_outline(place)
                && plane.rails.marks.at(row, column).is_some_and(|mark| {
                    let rail = &plane.rails[plane.rails.rail_of(mark)];
                    rail.is_crooked || rail.len == 1 && !cell.has(Strokes::HORIZONTAL)
                })
        };
        let mut near = (1..=reach).flat_map(|by| [column + by, column - by]);
        let is_there = row == corner.row
            || plane.is_drawn(Position::new(row, column)) && !is_border
            || plane.is(Position::new(row, column), Kind::Joint);
        if is_there {
            column
        } else {
            near.find(is_wall).unwrap_or(column)
        }
    };
    let walls = top
        .through(bottom)
        .map(|row| columns.map(|column| nearest(row, column)));
    let mut outline = Outline {
        id: 0,
        top,
        walls: walls.collect(),
    };
    outline.id = identify(plane, &outline)?;
    Some(outline)
}
