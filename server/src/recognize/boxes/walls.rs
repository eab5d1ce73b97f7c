//! Finds where a box's walls are missing, or drawn with the wrong pen.

use super::border;
use crate::grid::Direction::{self, Down, Left, Right, Up};
use crate::grid::{Column, Kind, Position, Row, Strokes};
use crate::model::{Defect, DefectKind, DrawnBox};
use crate::recognize::sheet::Sheet;
use crate::recognize::tolerances::{BESIDE, MIN_PATTERN};

/// The way into a box from its left wall, and from its right.
const INWARDS: [Direction; 2] = [Right, Left];

/// One defect for each run of rows on which the left wall (0) or the right one (1) is missing.
pub(super) fn missing(sheet: &Sheet, outline: &DrawnBox, side: usize) -> Vec<Defect> {
    let absent = outline.wall(side).filter(|&at| !sheet.is(at, Kind::Bar));
    let missing: Vec<Position> = absent
        .filter_map(|at| room_for_wall(sheet, outline, side, at))
        .collect();
    let runs = || missing.chunk_by(|upper, lower| upper.row + 1 == lower.row);
    let is_dashed = missing.len() >= MIN_PATTERN
        && missing.len() == runs().count()
        && 2 * missing.len() + 3 >= outline.walls.len();
    if missing.is_empty() || is_dashed || is_loop(sheet, outline) {
        return Vec::new();
    }
    let strokes = |&at: &Position| match outline.contains(at)
        && sheet.is(sheet.step(at, INWARDS[side]), Kind::Line)
    {
        true => (at, Strokes::VERTICAL | INWARDS[side].stroke()),
        false => (at, Strokes::VERTICAL),
    };
    let defect = |run: &[Position]| Defect {
        kind: match is_left_open(sheet, outline, side, run) {
            true => DefectKind::OpenSide,
            false => DefectKind::MissingWall,
        },
        at: run[0],
        cells: run.iter().map(strokes).collect(),
    };
    runs().map(defect).collect()
}

/// The columns in which a divider leaves the top border and comes to the bottom one.
pub(super) fn divider_columns(sheet: &Sheet, outline: &DrawnBox) -> Vec<Column> {
    let is_divider = |top: &Position| {
        sheet.leads(*top, Down) && sheet.leads(Position::new(outline.rect.bottom, top.column), Up)
    };
    let tops = border(sheet, outline, outline.rect.top).filter(is_divider);
    tops.map(|top| top.column).collect()
}

/// The single rows on which a table's divider is missing between two cells that both have text. The
/// text of a cell that spans two columns does not make way for the divider.
pub(super) fn missing_dividers(sheet: &Sheet, outline: &DrawnBox) -> Vec<Defect> {
    let is_missing = |&at: &Position| {
        let is_blank = |way| sheet.is(at.step(way), Kind::Space);
        let has_text = |way| {
            let ink = sheet.first_ink(at, way, outline.rect.width());
            ink.is_some_and(|ink| sheet.is(ink, Kind::Text) && outline.contains(ink))
        };
        (sheet.is(at, Kind::Space) || is_mistyped(sheet, outline, at) && is_blank(Right))
            && is_blank(Left)
            && [Up, Down].iter().all(|&way| {
                sheet.leads(at.step(way), way.opposite())
                    && sheet.follow(at.step(way), way.opposite()) == at
            })
            && has_text(Left)
            && has_text(Right)
    };
    let rows = (outline.rect.top + 1).until(outline.rect.bottom);
    let columns = divider_columns(sheet, outline);
    let on_row = |row| {
        let mut missing = columns
            .iter()
            .map(|&column| Position::new(row, column))
            .filter(is_missing);
        // A row that lacks several was written that way.
        let at = missing.next().filter(|_| missing.next().is_none())?;
        let (kind, cells) = (DefectKind::MissingWall, vec![(at, Strokes::VERTICAL)]);
        Some(Defect { kind, at, cells })
    };
    rows.filter_map(on_row).collect()
}

/// Whether a glyph in a wall's place can only be a wrong key. Dots, tildes and the like are put there
/// on purpose, and in ASCII any sign may be.
fn is_mistyped(sheet: &Sheet, outline: &DrawnBox, at: Position) -> bool {
    let glyph = sheet.glyph(at);
    glyph.is_alphanumeric()
        || glyph.is_ascii_punctuation()
            && sheet.is(at, Kind::Text)
            && !".:~*#@+<>/\\".contains(glyph)
            && !sheet.glyph(outline.rect.top_left()).is_ascii()
}

/// Whether a run of rows was probably never meant to have a wall. A `+` does not say which arms it
/// has, so from one to the next it takes more than a blank to show that one is missing.
///
/// ```text
/// +------+------+      +------+------+
/// | head |             | head | tail        only this one is a slip
/// +------+------+      +------+------+
/// ```
fn is_left_open(sheet: &Sheet, outline: &DrawnBox, side: usize, run: &[Position]) -> bool {
    let (inwards, outwards) = (INWARDS[side], INWARDS[1 - side]);
    let (first, last) = (run[0].row, run[run.len() - 1].row);
    let pluses =
        [(first - 1, Up), (last + 1, Down)].map(|(row, way)| (outline.ends(row)[side], way));
    // The wall has opened for the lines over and under these rows.
    let is_opening =
        (pluses.iter()).all(|&(at, _)| sheet.is(at, Kind::Line) && sheet.is_met(at, inwards));
    if is_opening || is_wiring(sheet, outline) {
        return true;
    }
    if pluses.iter().any(|&(at, _)| sheet.glyph(at) != '+') {
        return false;
    }
    let is_blank = |at| sheet.is(at, Kind::Space);
    let is_sharp = |&(at, way): &(Position, Direction)| {
        !sheet.is_met(at, way) && !sheet.is_met(at, outwards) && sheet.text_beside(at, 1).is_none()
    };
    let holds_label = |row| {
        let ink = sheet.first_ink(outline.ends(row)[side], inwards, outline.rect.width());
        ink.is_some_and(|ink| sheet.is(ink, Kind::Text) && outline.contains(ink))
    };
    let rows = || first.through(last);
    rows().any(|row| {
        is_blank(outline.ends(row)[1 - side]) || sheet.grid.text(row).trim_end().ends_with("...")
    }) || pluses
        .iter()
        .any(|&(at, _)| sheet.is(at.step(outwards), Kind::Line))
        || !rows().any(holds_label) && !pluses.iter().all(is_sharp)
}

/// Whether an ASCII rectangle is only the space between lines that are on their way elsewhere: they
/// have arrowheads, or go on past its corners, or end there at a word, or hang from one lifeline.
fn is_wiring(sheet: &Sheet, outline: &DrawnBox) -> bool {
    let corners = || {
        outline
            .corners()
            .into_iter()
            .zip([Left, Right, Left, Right])
    };
    let goes_on = |(at, outwards): (Position, Direction)| {
        let next = sheet.cell(at.step(outwards));
        next.is(Kind::Line) || next.glyph().is_alphanumeric()
    };
    let mut borders = [outline.rect.top, outline.rect.bottom]
        .into_iter()
        .flat_map(|row| border(sheet, outline, row));
    let [a, b, c, _] = outline.corners();
    let hangs_from_line = sheet.is_met(a, Up) && sheet.is_met(c, Down) && !sheet.is_met(b, Up);
    corners().all(|(at, _)| sheet.glyph(at).is_ascii())
        && (corners().any(goes_on)
            || hangs_from_line
            || borders.any(|at| "<>".contains(sheet.glyph(at)) && sheet.is(at, Kind::Head)))
}

/// Whether a box's sides are connectors: its borders come from elsewhere, or it is a fork and a join.
fn is_loop(sheet: &Sheet, outline: &DrawnBox) -> bool {
    let runs_on = |row| sheet.cell(outline.ends(row)[0]).has(Strokes::HORIZONTAL);
    // A fork whose every branch ends in a word, and the join under them.
    let is_fork = || {
        let mut walls = outline.wall(0).chain(outline.wall(1));
        !walls.any(|at| sheet.is_drawn(at)) && !divider_columns(sheet, outline).is_empty()
    };
    is_fork() || runs_on(outline.rect.top) && runs_on(outline.rect.bottom)
}

/// Where a wall that is missing from `at` would go. A wall may open for what passes through.
fn room_for_wall(sheet: &Sheet, outline: &DrawnBox, side: usize, at: Position) -> Option<Position> {
    let is_in_text = |way| sheet.is(at.step(way), Kind::Text);
    let is_vacant = sheet.is(at, Kind::Space)
        && !(is_in_text(Left) && is_in_text(Right))
        && !(has_line(sheet, at, Left) && has_line(sheet, at, Right));
    let is_open = is_vacant || is_line_end(sheet, side, at);
    past_text(sheet, outline, side, at).or(is_open.then_some(at))
}

/// Whether a horizontal line is at most one blank from a position, other than a box's border.
fn has_line(sheet: &Sheet, at: Position, way: Direction) -> bool {
    sheet.first_ink(at, way, 1).is_some_and(|ink| {
        sheet.cell(ink).strokes().has_any(Strokes::HORIZONTAL) && !sheet.is_outline(ink)
    })
}

/// Whether a line from outside stops in a wall's place, where Unicode has `├` for it.
pub(super) fn is_line_end(sheet: &Sheet, side: usize, at: Position) -> bool {
    sheet.is(at, Kind::Line)
        && !sheet.glyph(at).is_ascii()
        && sheet.is(sheet.step(at, INWARDS[side]), Kind::Space)
        && sheet.is_met(at, INWARDS[1 - side])
        && !has_line(sheet, at, INWARDS[side])
}

/// Where the wall belongs on a row whose text has taken its place: a blank after the end of that
/// text on the right, and at its start on the left.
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
    if sheet.is_drawn(at) || !is_row_of(sheet, outline, at.row, side) {
        return None;
    }
    let is_text = |at| sheet.is(at, Kind::Text);
    let is_ascii = sheet.glyph(outline.rect.top_left()).is_ascii();
    let (is_letter, outside) = (
        sheet.glyph(at).is_alphanumeric(),
        at.step(INWARDS[1 - side]),
    );
    // As in `--o`, `--x`, and the pin numbers of a chip.
    let is_port = is_ascii
        && sheet.is_drawn(outside)
        && matches!(sheet.glyph(at), 'o' | 'O' | 'x' | 'X' | '0'..='9');
    let is_overtyped = is_mistyped(sheet, outline, at)
        && !is_text(outside)
        && !is_port
        && [Up, Down].iter().all(|&way| sheet.is_met(at, way));
    if side == 0 {
        return is_overtyped.then_some(at);
    }
    let end = phrase_end(sheet, at);
    let start = sheet.first_ink(outline.ends(at.row)[0], Right, BESIDE);
    let is_overrun = start.is_some()
        && (is_text(at.step(Left)) || is_letter && is_text(outside))
        && !(is_ascii && sheet.is_drawn(end));
    (is_overrun || is_overtyped).then(|| end.step(Right))
}

/// Whether a row that lacks one wall is a row of the box all the same. It has the other wall, or in
/// Unicode its text starts in the box and is not one label for each side.
fn is_row_of(sheet: &Sheet, outline: &DrawnBox, row: Row, side: usize) -> bool {
    let ends @ [left, right] = outline.ends(row);
    let is_text = |at| sheet.is(at, Kind::Text);
    let starts_inside = !is_text(left.step(Left));
    let has_two_labels = is_text(left) && is_text(right) && phrase_end(sheet, left) < right;
    let is_unicode = !sheet.glyph(outline.rect.top_left()).is_ascii();
    sheet.is(ends[1 - side], Kind::Bar) || is_unicode && starts_inside && !has_two_labels
}

/// The first cell, from a position on, that is neither text nor a single blank before more.
fn phrase_end(sheet: &Sheet, mut at: Position) -> Position {
    while sheet.is(at, Kind::Text)
        || sheet.is(at, Kind::Space) && sheet.is(at.step(Right), Kind::Text)
    {
        at = at.step(Right);
    }
    at
}

/// The ASCII bars in the walls of a box that is otherwise drawn in Unicode.
pub(super) fn foreign(sheet: &Sheet, outline: &DrawnBox) -> Vec<Defect> {
    let is_foreign = |&at: &Position| sheet.glyph(at) == '|';
    let walls = || outline.wall(0).chain(outline.wall(1));
    if outline
        .corners()
        .iter()
        .any(|&at| sheet.glyph(at).is_ascii())
        || !walls().any(|at| is_foreign(&at))
    {
        return Vec::new();
    }
    let junctions = border(sheet, outline, outline.rect.top).filter(|&at| sheet.leads(at, Down));
    let bars = walls().chain(junctions.map(|at| at.step(Down)));
    let (foreign, native): (Vec<_>, Vec<_>) = bars
        .filter(|&at| sheet.is(at, Kind::Bar))
        .partition(is_foreign);
    // If most are ASCII, that is the author's way.
    let slips = walls().filter(|at| is_foreign(at) && foreign.len() <= native.len());
    let defect = |at| Defect {
        kind: DefectKind::ForeignWall,
        at,
        cells: vec![(at, Strokes::VERTICAL)],
    };
    slips.map(defect).collect()
}
