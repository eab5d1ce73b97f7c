//! Finds the walls, corners and borders that are drawn twice, and gives the copies to their box.

use super::walls::divider_columns;
use crate::grid::Direction::{self, Down, Left, Right, Up};
use crate::grid::{Column, Kind, Position, Strokes};
use crate::model::{BoxId, Defect, DefectKind, Owner};
use crate::recognize::sheet::Sheet;
use crate::recognize::tolerances::MIN_PATTERN;

pub(super) fn find_walls(sheet: &mut Sheet, id: BoxId) {
    let outline = &sheet.boxes[id];
    let rows = || outline.rect.rows();
    let side = |side: usize| rows().map(|row| outline.ends(row)[side]).collect();
    let mut walls: Vec<Vec<Position>> = vec![side(0), side(1)];
    // In ASCII, `||` is a thick divider, or a divider and the start of a line block.
    let is_ascii = sheet.glyph(outline.rect.top_left()).is_ascii();
    if !is_ascii {
        let divider = |column| rows().map(|row| Position::new(row, column)).collect();
        walls.extend(divider_columns(sheet, outline).into_iter().map(divider));
    }
    for (wall, way) in walls.iter().flat_map(|wall| [(wall, Left), (wall, Right)]) {
        let doubles: Vec<Position> = wall
            .iter()
            .filter_map(|&at| double(sheet, at, way))
            .collect();
        if is_ascii && doubles.len() >= MIN_PATTERN {
            continue;
        }
        for run in doubles.chunk_by(|upper, lower| upper.row + 1 == lower.row) {
            if run.len() < MIN_PATTERN && !is_own_line(sheet, id, run[0], run[run.len() - 1]) {
                add(sheet, id, run);
            }
        }
    }
    find_corners_in_borders(sheet, id);
}

fn add(sheet: &mut Sheet, id: BoxId, run: &[Position]) {
    let (rect, first) = (sheet.boxes[id].rect, run[0]);
    let is_corner = !sheet.is(first, Kind::Bar) && [rect.top, rect.bottom].contains(&first.row);
    for &at in run {
        sheet.cells.claim(at, Owner::Box(id));
    }
    let defect = Defect {
        kind: match is_corner {
            true => DefectKind::DoubledCorner,
            false => DefectKind::DoubledWall,
        },
        at: first,
        cells: run.iter().map(|&at| (at, Strokes::NONE)).collect(),
    };
    sheet.add_defect(id, defect);
}

/// `└└───┘`, where the copy stands in the border's place.
fn find_corners_in_borders(sheet: &mut Sheet, id: BoxId) {
    for (corner, inwards) in sheet.boxes[id]
        .corners()
        .into_iter()
        .zip([Right, Left, Right, Left])
    {
        let at = sheet.step(corner, inwards);
        let has_branch =
            |at: Position, way| sheet.is_met(at, way) || sheet.glyph(at.step(way)) == '+';
        if sheet.is(corner, Kind::Joint)
            && sheet.glyph(at) == sheet.glyph(corner)
            && sheet.is(sheet.step(at, inwards), Kind::Line)
            && !has_branch(at, Up)
            && !has_branch(at, Down)
            && !(sheet.is_met(corner, Up) && sheet.is_met(corner, Down))
        {
            let (kind, cells) = (DefectKind::DoubledCorner, vec![(at, Strokes::HORIZONTAL)]);
            sheet.add_defect(id, Defect { kind, at, cells });
        }
    }
}

/// The copy of a wall's glyph that stands next to it.
fn double(sheet: &Sheet, at: Position, way: Direction) -> Option<Position> {
    let own = sheet.cell(at);
    let beside = at.moved(way, own.width());
    let other = sheet.cell(beside);
    let is_copy = other.glyph() == own.glyph() && matches!(own.kind(), Kind::Bar | Kind::Joint)
        || other.is(Kind::Bar)
            && own.is(Kind::Joint)
            && other.glyph().is_ascii() == own.glyph().is_ascii();
    // As in `││───`, where a bar across a line means "exactly one".
    let is_marker = other.is(Kind::Bar) && sheet.is(sheet.step(beside, way), Kind::Line);
    (is_copy && !is_marker && !sheet.is_outline(beside)).then_some(beside)
}

/// Whether the strokes from `first` down to `last` are a line of their own, perhaps a dashed one.
fn is_own_line(sheet: &Sheet, id: BoxId, first: Position, last: Position) -> bool {
    let rect = sheet.boxes[id].rect;
    // It is where the wall belongs, and the tracer has taken the other copy for the wall.
    if [rect.left, rect.right].contains(&first.column) {
        return false;
    }
    let ends = [(first, Up), (last, Down)];
    let leads_on = |(end, way): (Position, Direction)| {
        let next = sheet.first_ink(end, way, 1);
        sheet.leads(end, way)
            && next.is_some_and(|next| {
                sheet.leads(next, way.opposite())
                    && (next == end.step(way) || sheet.is_free(next))
                    && (sheet.box_at(next) != Some(id) || sheet.is(next, Kind::Joint))
            })
    };
    ends.into_iter().any(leads_on)
}

pub(super) fn find_borders(sheet: &mut Sheet, id: BoxId) {
    let rect = sheet.boxes[id].rect;
    for (row, way) in [rect.top, rect.bottom]
        .map(|row| [(row, Up), (row, Down)])
        .concat()
    {
        let [left, right] = sheet.boxes[id].ends(row);
        let start = left.step(way);
        let is_copied = |column: Column| {
            sheet.glyph(Position::new(start.row, column)) == sheet.glyph(Position::new(row, column))
        };
        let runs_on = |end: Position| {
            [end, end.step(way)]
                .iter()
                .any(|&at| sheet.cell(at).has(Strokes::HORIZONTAL))
        };
        if sheet.is(start, Kind::Joint)
            && !runs_on(left)
            && !runs_on(right)
            && sheet.is_free(start)
            && !sheet.is(start.step(way), Kind::Bar)
            && left.column.through(right.column).all(is_copied)
        {
            let columns = left.column..right.column + 1;
            sheet.cells.claim_row(start.row, columns, Owner::Box(id));
            sheet.add_defect(
                id,
                Defect {
                    kind: DefectKind::DoubledBorder,
                    at: start,
                    cells: Vec::new(),
                },
            );
        }
    }
}
