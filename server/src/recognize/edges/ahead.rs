//! Where a line goes on after it seems to stop: past a label, a gap, or another line.

use crate::grid::Direction::{self, Down, Left, Right, Up};
use crate::grid::{Kind, Position, Strokes};
use crate::model::GapKind;
use crate::recognize::lookalike::caps_a_measure;
use crate::recognize::sheet::Sheet;
use crate::recognize::tolerances::{BESIDE, CROSSINGS, FACING, GAP, LABEL, MIN_PATTERN};

/// The glyph at which a line goes on.
#[derive(Clone, Copy)]
pub(super) struct Sequel {
    pub at: Position,
    /// The way from that glyph back to the line.
    pub back: Direction,
    /// What lies between, if anything.
    pub gap: Option<GapKind>,
}

/// What follows the glyph at `from`, whose stroke towards `way` is open.
pub(super) fn sequel(sheet: &Sheet, from: Position, way: Direction) -> Option<Sequel> {
    let (next, back) = (sheet.follow(from, way), way.opposite());
    let past = |at, gap| Sequel {
        at,
        back,
        gap: Some(gap),
    };
    if let Some(at) = past_crossings(sheet, from, way) {
        return Some(past(at, GapKind::Crossing));
    }
    if sheet.leads(next, back) {
        let (at, gap) = (next, None);
        return Some(Sequel { at, back, gap });
    }
    let across = past_blanks(sheet, from, way);
    if across.is_none_or(|at| at != sheet.step(next, way))
        && let Some(bend) = bend(sheet, from, way)
    {
        return Some(bend);
    }
    match across {
        Some(at) if way.is_vertical() && is_in_label(sheet, next) => Some(past(at, GapKind::Label)),
        Some(at) if way.is_vertical() && is_between_dashes(sheet, next) => {
            Some(past(at, GapKind::Crossing))
        }
        Some(at) if way.is_vertical() && is_left_out(sheet, next) => Some(past(at, GapKind::Dash)),
        Some(at)
            if way.is_vertical() && (sheet.is_met(next, Left) || sheet.is_met(next, Right)) =>
        {
            Some(past(at, GapKind::Corner))
        }
        Some(at) => Some(past(at, GapKind::Blank)),
        None => past_label(sheet, from, way).map(|at| past(at, GapKind::Label)),
    }
}

/// Whether a line from `back` would go on in a glyph. A `+` may have any arm.
fn takes_line(sheet: &Sheet, at: Position, back: Direction) -> bool {
    let cell = sheet.cell(at);
    let is_in_straight_outline = || {
        let along = back.sideways();
        cell.strokes() == along[0].stroke() | along[1].stroke()
    };
    cell.has(back.stroke())
        || cell.glyph() == '+'
            && cell.is_drawn()
            && (!sheet.is_outline(at) || is_in_straight_outline())
}

/// `──│──` and `─ │ ─`, or `──┼──` in an outline.
fn past_crossings(sheet: &Sheet, from: Position, way: Direction) -> Option<Position> {
    let back = way.opposite();
    let across = if way.is_vertical() {
        Kind::Line
    } else {
        Kind::Bar
    };
    let (mut crossings, mut blanks, mut has_outline) = (0, 0, false);
    for at in sheet.ray(from, way) {
        let (cell, is_outline) = (sheet.cell(at), sheet.is_outline(at));
        if cell.is(across) || is_outline && cell.has(way.stroke() | back.stroke()) {
            crossings += 1;
            has_outline |= is_outline;
        } else if cell.is(Kind::Space) {
            blanks += 1;
        } else {
            return (crossings > 0 && cell.has(back.stroke())).then_some(at);
        }
        // Only a dashed line leaves blanks beside the line that it crosses.
        let is_dashed = || !way.is_vertical() && !has_outline && is_lone_dash(sheet, from);
        if crossings > CROSSINGS || blanks > GAP.columns || blanks > 0 && !is_dashed() {
            break;
        }
    }
    None
}

fn is_lone_dash(sheet: &Sheet, at: Position) -> bool {
    sheet.is(at, Kind::Line) && !sheet.is_met(at, Left) && !sheet.is_met(at, Right)
}

/// Whether a blank is in the way of a dashed horizontal line, which hides what it crosses.
pub(super) fn is_between_dashes(sheet: &Sheet, blank: Position) -> bool {
    let mut inks = [Left, Right]
        .into_iter()
        .filter_map(|way| sheet.first_ink(blank, way, BESIDE));
    // As in `─ ─ ┘`.
    let ends_dashes = |ink: Position| {
        let dash = |way| sheet.leads(ink, way) && is_lone_dash(sheet, ink.moved(way, 2));
        dash(Left) || dash(Right)
    };
    inks.any(|ink| is_lone_dash(sheet, ink) || ends_dashes(ink))
}

/// Whether a blank in a vertical line is on a row that several lines skip.
fn is_left_out(sheet: &Sheet, blank: Position) -> bool {
    let is_gap = |&at: &Position| {
        sheet.is(at, Kind::Space) && sheet.is_met(at, Up) && sheet.is_met(at, Down)
    };
    let beside = |way| blank.ray(way).take(FACING.columns as usize);
    1 + beside(Left).chain(beside(Right)).filter(is_gap).count() >= MIN_PATTERN
}

/// `── ──`
fn past_blanks(sheet: &Sheet, from: Position, way: Direction) -> Option<Position> {
    let mut ahead = sheet.ray(from, way).take(GAP.along(way) as usize + 1);
    let far = ahead.find(|&at| !sheet.is(at, Kind::Space) || sheet.is_outline(at))?;
    let [near_cell, far_cell] = [from, far].map(|at| sheet.cell(at));
    let is_next_but_one = far == sheet.step(sheet.step(from, way), way);
    let is_sure = near_cell.glyph() != '+' && far_cell.glyph() != '+';
    let is_one_pen = near_cell.glyph().is_ascii() == far_cell.glyph().is_ascii()
        || !near_cell.is(Kind::Line)
        || !far_cell.is(Kind::Line);
    let is_measure = |at: Position| caps_a_measure(sheet.grid, at.row, at.column);
    (far != sheet.step(from, way)
        && !(way.is_vertical() && is_measure(from) && is_measure(far))
        && takes_line(sheet, far, way.opposite())
        && (is_next_but_one || is_sure)
        && is_one_pen
        && !(near_cell.is(Kind::Head) && far_cell.is(Kind::Head))
        && !is_bullet(sheet, from.min(far), from.max(far)))
    .then_some(far)
}

/// Whether a line and a head are a tree's branch and the bullet of its entry: `└── ► notes`.
fn is_bullet(sheet: &Sheet, line: Position, head: Position) -> bool {
    let fork = line.moved(Left, 2);
    sheet.cell(fork).has(Strokes::UP | Strokes::RIGHT)
        && !sheet.leads(fork, Left)
        && !sheet.is_outline(fork)
        && head == line.moved(Right, 2)
        && sheet.is(head, Kind::Head)
        && sheet.text_beside(head, 1).is_some()
}

/// A line that goes on sideways from the blank where its corner would be.
///
/// ```text
/// ────
///     │
/// ```
fn bend(sheet: &Sheet, from: Position, way: Direction) -> Option<Sequel> {
    let corner = sheet.step(from, way);
    let is_plain = |at| sheet.glyph(at) != '+' && !sheet.is(at, Kind::Head);
    if !sheet.is(corner, Kind::Space) || !sheet.is_free(corner) || !is_plain(from) {
        return None;
    }
    let is_line =
        |&side: &Direction| sheet.is_met(corner, side) && is_plain(sheet.step(corner, side));
    let side = way.sideways().into_iter().find(is_line)?;
    sheet.text_beside(corner, 0).is_none().then(|| Sequel {
        at: sheet.step(corner, side),
        back: side.opposite(),
        gap: Some(GapKind::Corner),
    })
}

/// Whether a blank is at the edge of a label, between two of its words, or on a row of `...`.
fn is_in_label(sheet: &Sheet, blank: Position) -> bool {
    let has_text = |way| {
        let ink = sheet.first_ink(blank, way, BESIDE - 1);
        ink.is_some_and(|ink| sheet.is(ink, Kind::Text))
    };
    let is_elision = matches!(sheet.grid.text(blank.row).trim(), "..." | "…" | "⋮");
    // Text just to the right is as often the label beside a line.
    let is_after_text = sheet
        .first_ink(blank, Left, 1)
        .is_some_and(|ink| sheet.is(ink, Kind::Text));
    sheet.text_beside(blank, 0).is_some()
        || is_after_text
        || has_text(Left) && has_text(Right)
        || is_elision
}

/// `── by cart ──`
fn past_label(sheet: &Sheet, from: Position, way: Direction) -> Option<Position> {
    if is_among_words(sheet, from) {
        return None;
    }
    let (mut blanks, mut has_text) = (0, false);
    for at in sheet.ray(from, way).take(LABEL.along(way) as usize + 1) {
        match sheet.cell(at).kind() {
            Kind::Space if blanks == 2 => break,
            Kind::Space => {
                blanks += 1;
                has_text |= way.is_vertical() && is_in_label(sheet, at);
            }
            Kind::Text => (blanks, has_text) = (0, true),
            Kind::Head if is_among_words(sheet, at) => break,
            _ => return (has_text && takes_line(sheet, at, way.opposite())).then_some(at),
        }
    }
    None
}

/// Whether an arrowhead is one of the words of a phrase, as the `→` of `├─ yes → done` is.
fn is_among_words(sheet: &Sheet, at: Position) -> bool {
    let (cell, pointing) = (sheet.cell(at), sheet.cell(at).pointing());
    cell.is(Kind::Head)
        && !pointing.is_vertical()
        && sheet.is(sheet.step(at, pointing.opposite()), Kind::Space)
        && (sheet.first_ink(at, pointing, 1)).is_some_and(|ink| sheet.is(ink, Kind::Text))
}
