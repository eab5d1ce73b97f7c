//! Finds what is missing from a box's outline, or doubled in it.

use super::border;
use crate::grid::Direction::{self, Down, Left, Right, Up};
use crate::grid::{Column, Kind, Position, Row, Strokes};
use crate::model::{BoxId, Defect, DefectKind, DrawnBox, Opaque, OpaqueKind, Owner};
use crate::recognize::sheet::Sheet;
use crate::recognize::tolerances::MIN_DASHES;

/// The way into a box from its left wall, and from its right.
const INWARDS: [Direction; 2] = [Right, Left];

/// Adds the defects of a box's walls and borders, and claims the glyphs that double them.
pub(super) fn audit(sheet: &mut Sheet, id: BoxId, opaque: &[Opaque]) {
    let outline = &sheet.boxes[id];
    let holes = [outline.rect.top, outline.rect.bottom].map(|row| holes(sheet, outline, row));
    let is_dashed = holes.iter().all(|holes| holes.len() >= MIN_DASHES);
    let solid = holes.into_iter().filter(|holes| holes.len() < MIN_DASHES);
    let mut defects: Vec<Defect> = solid.flatten().collect();
    let is_packet =
        |region: &Opaque| region.kind == OpaqueKind::Packet && region.rect.intersects(outline.rect);
    if !is_dashed && !opaque.iter().any(is_packet) {
        defects.extend((0..2).flat_map(|side| missing_walls(sheet, outline, side)));
    }
    defects.extend(foreign_walls(sheet, outline));
    for defect in defects {
        sheet.add_defect(id, defect);
    }
    find_doubled_walls(sheet, id);
    find_doubled_borders(sheet, id);
}

/// The runs of blanks in a border that have line on both sides.
fn holes(sheet: &Sheet, outline: &DrawnBox, row: Row) -> Vec<Defect> {
    let blanks = border(sheet, outline, row).filter(|&at| sheet.is(at, Kind::Space));
    let blanks: Vec<Position> = blanks.collect();
    let faces = |at, way| sheet.leads(at, way) || is_lone_piece(sheet, at);
    let hole = |run: &[Position]| {
        let (before, after) = (sheet.step(run[0], Left), run[run.len() - 1].step(Right));
        let is_crossed = |&at: &Position| sheet.is_met(at, Up) && sheet.is_met(at, Down);
        let is_passage = run.len() > 1 && run.iter().any(is_crossed);
        let is_notch = sheet.is(before, Kind::Joint) && sheet.is(after, Kind::Joint);
        let strokes = |&at: &Position| {
            let met = [Up, Down].into_iter().filter(|&way| sheet.is_met(at, way));
            (
                at,
                met.fold(Strokes::HORIZONTAL, |all, way| all | way.stroke()),
            )
        };
        let glyphs = run
            .iter()
            .step_by(sheet.cell(before).width().max(1) as usize);
        (faces(before, Right) && faces(after, Left) && !is_notch && !is_passage).then(|| Defect {
            kind: DefectKind::HoledBorder,
            at: run[0],
            cells: glyphs.map(strokes).collect(),
        })
    };
    let runs = blanks.chunk_by(|left, right| left.step(Right) == *right);
    runs.filter_map(hole).collect()
}

/// Whether a glyph of a border is a `-` or `+` that a hole has cut off, and no part of a title.
fn is_lone_piece(sheet: &Sheet, at: Position) -> bool {
    let is_word = |way| {
        let ink = sheet.first_ink(at, way, 1).map(|ink| sheet.cell(ink));
        ink.is_some_and(|cell| cell.is(Kind::Text) && !"-+".contains(cell.glyph()))
    };
    "-+".contains(sheet.glyph(at)) && !is_word(Left) && !is_word(Right)
}

fn missing_walls(sheet: &Sheet, outline: &DrawnBox, side: usize) -> Vec<Defect> {
    let absent = outline.wall(side).filter(|&at| !sheet.is_drawn(at));
    let missing: Vec<Position> = absent
        .filter_map(|at| room_for_wall(sheet, outline, side, at))
        .collect();
    let runs = || missing.chunk_by(|upper, lower| upper.row + 1 == lower.row);
    let is_dashed = missing.len() >= MIN_DASHES
        && missing.len() == runs().count()
        && 2 * missing.len() + 3 >= outline.walls.len();
    if missing.is_empty() || is_dashed || is_loop(sheet, outline) {
        return Vec::new();
    }
    let strokes = |&at: &Position| match sheet.is(sheet.step(at, INWARDS[side]), Kind::Line) {
        true => (at, Strokes::VERTICAL | INWARDS[side].stroke()),
        false => (at, Strokes::VERTICAL),
    };
    let defect = |run: &[Position]| Defect {
        kind: DefectKind::MissingWall,
        at: run[0],
        cells: run.iter().map(strokes).collect(),
    };
    runs().map(defect).collect()
}

/// Whether a box's sides are connectors, which lead through labels or end in arrowheads.
fn is_loop(sheet: &Sheet, outline: &DrawnBox) -> bool {
    let is_head = |at: Position| {
        let cell = sheet.cell(at);
        cell.is(Kind::Head) && cell.pointing().is_vertical()
    };
    let is_label = |at: Position| sheet.is(at, Kind::Text) && sheet.is(at.step(Left), Kind::Text);
    let runs_on = |row| sheet.cell(outline.ends(row)[0]).has(Strokes::HORIZONTAL);
    outline.wall(0).any(|at| is_head(at) || is_label(at))
        || outline.wall(1).any(is_head)
        || runs_on(outline.rect.top) && runs_on(outline.rect.bottom)
}

/// Where a wall that is missing from `at` would go. A wall may open for what passes through.
fn room_for_wall(sheet: &Sheet, outline: &DrawnBox, side: usize, at: Position) -> Option<Position> {
    let is_text = |way| sheet.is(at.step(way), Kind::Text);
    let is_line = |way| {
        sheet.first_ink(at, way, 1).is_some_and(|ink| {
            sheet.cell(ink).strokes().has_any(Strokes::HORIZONTAL) && !sheet.is_outline(ink)
        })
    };
    if sheet.is(at, Kind::Space) && !(is_text(Left) && is_text(Right)) {
        return (!(is_line(Left) && is_line(Right))).then_some(at);
    }
    past_text(sheet, outline, side, at)
}

/// Where the wall belongs on a row whose text stands in its place: after a label that has run over
/// the right wall, or else on the letter that was typed over it.
///
/// ```text
/// │ Glazing room      x Clay  │
/// └───────┘           └───────┘
/// ```
pub(super) fn past_text(
    sheet: &Sheet,
    outline: &DrawnBox,
    side: usize,
    at: Position,
) -> Option<Position> {
    let other = outline.ends(at.row)[1 - side];
    if !sheet.is(other, Kind::Bar) || sheet.is_drawn(at) {
        return None;
    }
    let is_letter = |at| sheet.glyph(at).is_alphanumeric();
    let is_alone = |way| !sheet.is(at.step(way), Kind::Text);
    // ASCII drawings set pins and ports in walls: `o`, `x`, a number.
    let is_overtyped = is_letter(at)
        && !sheet.glyph(other).is_ascii()
        && is_alone(INWARDS[side].opposite())
        && !sheet.is_drawn(at.step(INWARDS[side].opposite()));
    if side == 0 {
        return is_overtyped.then_some(at);
    }
    let rest = &sheet.cells.row(at.row).0[other.column.index() + 1..];
    let last = rest.iter().rposition(|cell| !cell.is(Kind::Space))?;
    let starts_inside = sheet
        .first_ink(other, Right, 2)
        .is_some_and(|ink| ink.column + 2 < at.column);
    let is_overrun = starts_inside
        && (is_letter(at) || is_letter(at.step(Left)))
        && !rest.iter().any(|cell| cell.is_drawn());
    match is_overrun {
        true => Some(other.moved(Right, last as i32 + 3)),
        false => is_overtyped.then_some(at),
    }
}

/// The ASCII bars in the walls of a box that is otherwise drawn in Unicode.
fn foreign_walls(sheet: &Sheet, outline: &DrawnBox) -> Vec<Defect> {
    if outline
        .corners()
        .iter()
        .any(|&at| sheet.glyph(at).is_ascii())
    {
        return Vec::new();
    }
    let bars = || {
        let walls = outline.wall(0).chain(outline.wall(1));
        walls.filter(|&at| sheet.is(at, Kind::Bar))
    };
    let is_foreign = |&at: &Position| sheet.glyph(at) == '|';
    let defect = |at| Defect {
        kind: DefectKind::ForeignWall,
        at,
        cells: vec![(at, Strokes::VERTICAL)],
    };
    let foreign: Vec<Defect> = bars().filter(is_foreign).map(defect).collect();
    // If most are ASCII, that is the author's way.
    match !foreign.is_empty() && 2 * foreign.len() <= bars().count() {
        true => foreign,
        false => Vec::new(),
    }
}

pub(super) fn find_doubled_walls(sheet: &mut Sheet, id: BoxId) {
    for (side, way) in [(0, Left), (0, Right), (1, Left), (1, Right)] {
        let outline = &sheet.boxes[id];
        let rect = outline.rect;
        let walls = rect.rows().map(|row| outline.ends(row)[side]);
        let doubles: Vec<Position> = walls.filter_map(|at| double(sheet, at, way)).collect();
        for run in doubles.chunk_by(|upper, lower| upper.row + 1 == lower.row) {
            let (first, last) = (run[0], run[run.len() - 1]);
            if is_own_line(sheet, first, last) {
                continue;
            }
            let is_corner =
                !sheet.is(first, Kind::Bar) && [rect.top, rect.bottom].contains(&first.row);
            for &at in run {
                sheet.cells.claim(at, Owner::Box(id));
            }
            sheet.add_defect(
                id,
                Defect {
                    kind: match is_corner {
                        true => DefectKind::DoubledCorner,
                        false => DefectKind::DoubledWall,
                    },
                    at: first,
                    cells: run.iter().map(|&at| (at, Strokes::NONE)).collect(),
                },
            );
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
    (is_copy && !sheet.is_outline(beside)).then_some(beside)
}

/// Whether the strokes from `first` down to `last` are a line of their own, perhaps a dashed one.
fn is_own_line(sheet: &Sheet, first: Position, last: Position) -> bool {
    let ends = [(first, Up), (last, Down)];
    let leads_on = |(end, way): (Position, Direction)| {
        let next = sheet.first_ink(end, way, 1);
        sheet.leads(end, way)
            && next.is_some_and(|next| {
                sheet.leads(next, way.opposite()) && (next == end.step(way) || sheet.is_free(next))
            })
    };
    let is_held = |(end, way)| sheet.is(sheet.step(end, way), Kind::Joint);
    ends.into_iter().any(leads_on) || first != last && ends.into_iter().all(is_held)
}

fn find_doubled_borders(sheet: &mut Sheet, id: BoxId) {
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
        if sheet.is(start, Kind::Joint)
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
