//! Boxes: those that the tracer confirmed, and those that too much is missing from for it to.

mod broken;
mod defects;
mod doubles;
mod remains;
mod walls;

use super::sheet::Sheet;
use crate::grid::Direction::Right;
use crate::grid::{Column, Kind, Pen, Position, Rect, Row, Strokes};
use crate::model::{BoxId, DrawnBox, Opaque, Owner, Table};

/// The strokes of each of `DrawnBox::corners`.
const CORNER_STROKES: [[Strokes; 2]; 4] = [
    [Strokes::DOWN, Strokes::RIGHT],
    [Strokes::DOWN, Strokes::LEFT],
    [Strokes::UP, Strokes::RIGHT],
    [Strokes::UP, Strokes::LEFT],
];

/// Gives the traced boxes their cells.
pub(super) fn claim_traced(sheet: &mut Sheet) {
    let rails = sheet.rails;
    for id in rails.boxes.indices() {
        let traced = &rails.boxes[id];
        let (top, bottom) = (
            rails.marks[traced.top[0]].row,
            rails.marks[traced.bottom[0]].row,
        );
        let corners = traced.top.map(|corner| rails.marks[corner].column);
        let mut walls = vec![corners; top.through(bottom).len()];
        for (side, rail) in rails.walls(id).into_iter().enumerate() {
            for mark in rails.along(rail).map(|mark| &rails.marks[mark]) {
                if let Some(row) = walls.get_mut((mark.row - top) as usize) {
                    row[side] = mark.column;
                }
            }
        }
        let outline = outline(sheet, top, walls);
        claim(sheet, outline);
    }
}

/// Finds the defects of the traced boxes, then the broken boxes, and nests them all.
pub(super) fn complete(sheet: &mut Sheet, opaque: &[Opaque], may_be_broken: bool) {
    for index in 0..sheet.boxes.len() {
        defects::audit(sheet, BoxId::new(index), opaque);
    }
    let traced = sheet.boxes.len();
    if may_be_broken {
        let joins = broken::find(sheet, opaque);
        if sheet.boxes.len() > traced {
            renumber(sheet, &joins);
        }
    }
    for index in 0..sheet.boxes.len() {
        let corner = sheet.boxes[index].rect.top_left();
        let earlier = sheet.box_left_of(corner).filter(|id| id.index() < index);
        sheet.boxes[index].parent = sheet.box_around(corner, earlier);
    }
}

/// A box with these walls, from the row `top` down.
fn outline(sheet: &Sheet, top: Row, walls: Vec<[Column; 2]>) -> DrawnBox {
    let [left, right] = walls[0];
    let bottom = top + (walls.len() as i32 - 1);
    let mut outline = DrawnBox {
        rect: Rect {
            top,
            left,
            bottom,
            right,
        },
        walls,
        parent: None,
        pen: Pen::LIGHT,
        title: None,
        labels: Vec::new(),
        table: Table::default(),
        defects: Vec::new(),
    };
    outline.pen = pen(sheet, &outline);
    outline
}

/// The pen that drew a box, going by what is there.
fn pen(sheet: &Sheet, outline: &DrawnBox) -> Pen {
    let first = |kind, positions: &mut dyn Iterator<Item = Position>| {
        let mut cells = positions.map(|at| sheet.cell(at));
        cells.find(|cell| cell.is(kind)).map(|cell| cell.glyph())
    };
    let corner = first(Kind::Joint, &mut outline.corners().into_iter()).unwrap_or('┌');
    let across = first(Kind::Line, &mut border(sheet, outline, outline.rect.top));
    let mut walls = outline.wall(0).chain(outline.wall(1));
    let is_alike = |at: &Position| sheet.glyph(*at).is_ascii() == corner.is_ascii();
    let down = first(Kind::Bar, &mut walls.by_ref().filter(is_alike));
    Pen::matching(across.unwrap_or(corner), down.unwrap_or(corner)).cornered_like(corner)
}

/// The cells of one of a box's rows, between its ends.
fn border(
    sheet: &Sheet,
    outline: &DrawnBox,
    row: Row,
) -> impl Iterator<Item = Position> + Clone + use<> {
    let [left, right] = outline.ends(row);
    let columns = sheet.step(left, Right).column.until(right.column);
    columns.map(move |column| Position::new(row, column))
}

/// The corners of a box, each with the strokes that it should have.
fn corners(outline: &DrawnBox) -> [(Position, Strokes); 4] {
    let corners = outline.corners();
    [0, 1, 2, 3].map(|index| {
        let [down, across] = CORNER_STROKES[index];
        (corners[index], down | across)
    })
}

fn claim(sheet: &mut Sheet, outline: DrawnBox) -> BoxId {
    let id = BoxId::new(sheet.boxes.len());
    for row in [outline.rect.top, outline.rect.bottom] {
        let [left, right] = outline.ends(row);
        let columns = left.column..right.column + 1;
        sheet.cells.claim_row(row, columns, Owner::Box(id));
    }
    // A line may pass through a wall, and a label may stand in one.
    for at in outline.wall(0).chain(outline.wall(1)) {
        if !matches!(sheet.cell(at).kind(), Kind::Line | Kind::Text) {
            sheet.cells.claim(at, Owner::Box(id));
        }
    }
    sheet.boxes.push(outline);
    id
}

/// Puts the boxes in reading order, and makes one box of each pair in `joins`: they are the parts
/// of a table that a break has split.
fn renumber(sheet: &mut Sheet, joins: &[[BoxId; 2]]) {
    let mut wholes = super::groups::Groups::new(sheet.boxes.len());
    for [one, other] in joins {
        wholes.join(one.index(), other.index());
    }
    let mut parts: Vec<_> = sheet.boxes.drain(..).enumerate().collect();
    parts.sort_by_key(|(_, part)| part.rect.top_left());
    let mut ids: Vec<Option<BoxId>> = vec![None; parts.len()];
    let mut merged = Vec::new();
    for (index, part) in parts {
        match ids[wholes.find(index)] {
            Some(id) => {
                extend(&mut sheet.boxes[id], part);
                merged.push(id);
            }
            None => {
                ids[wholes.find(index)] = Some(BoxId::new(sheet.boxes.len()));
                sheet.boxes.push(part);
            }
        }
    }
    for owner in sheet.cells.owners_mut() {
        if let Owner::Box(id) = owner {
            *id = ids[wholes.find(id.index())].unwrap_or(*id);
        }
    }
    merged.sort_unstable();
    merged.dedup();
    for id in merged {
        release_dividers(sheet, id);
    }
}

/// Makes a box cover another part of itself, which starts no higher.
fn extend(whole: &mut DrawnBox, part: DrawnBox) {
    for row in part
        .rect
        .top
        .min(whole.rect.bottom + 1)
        .through(part.rect.bottom)
    {
        let [left, right] = part.ends(row.max(part.rect.top)).map(|end| end.column);
        match whole.walls.get_mut((row - whole.rect.top) as usize) {
            Some(walls) => *walls = [walls[0].min(left), walls[1].max(right)],
            None => whole.walls.push([left, right]),
        }
    }
    whole.rect.bottom = whole.rect.bottom.max(part.rect.bottom);
    [whole.rect.left, whole.rect.right] = whole.walls[0];
    whole.defects.extend(part.defects);
}

/// Frees the sides that a table's parts shared, so that they are read as its dividers.
fn release_dividers(sheet: &mut Sheet, id: BoxId) {
    let rect = sheet.boxes[id].rect;
    for row in (rect.top + 1).until(rect.bottom) {
        for at in border(sheet, &sheet.boxes[id], row) {
            if sheet.box_at(at) == Some(id) && !sheet.is_faulty(at) {
                sheet.cells.claim(at, Owner::Nobody);
            }
        }
    }
}
