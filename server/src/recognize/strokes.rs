//! Decides which glyphs are strokes and which are text, where one row alone cannot tell.
//!
//! The grid has already taken `---` for a line and left the `-` of `a-b` as text. Here the rows
//! around a glyph, and the boxes, have their say.

use super::sheet::Sheet;
use super::tolerances::LABEL;
use crate::grid::Direction::{self, Down, Left, Right, Up};
use crate::grid::{Cell, Kind, Position, Strokes};
use crate::model::Role;

/// How far up and down to follow a run of bars, to see whether they are a command's pipes.
const MAX_PIPES: usize = 16;

/// Decides all that can be known once the traced boxes have their cells.
pub(super) fn decide(sheet: &mut Sheet) {
    demote_bars(sheet);
    let mut candidates = sheet.find(|cell| cell.is(Kind::Text) && may_be_stroke(cell.glyph()));
    candidates.retain(|&at| sheet.is_free(at));
    // Each stroke vouches for the next, so a line is taken up from whichever end is sure.
    for &at in candidates.iter().chain(candidates.iter().rev()) {
        if sheet.is(at, Kind::Text)
            && let Some((kind, strokes)) = stroke_at(sheet, at)
        {
            sheet.take_for(at, kind, strokes);
        }
    }
}

fn may_be_stroke(glyph: char) -> bool {
    matches!(
        glyph,
        '-' | '<' | '>' | '+' | '.' | '\'' | ',' | '`' | '/' | '\\'
    )
}

/// Takes for text the bars of `a | b`, and those of a pipeline just above the table that it prints.
fn demote_bars(sheet: &mut Sheet) {
    let rails = sheet.rails;
    for id in rails.marks.ids() {
        let mark = &rails.marks[id];
        let at = mark.position();
        let is_in_words = rails.role(id) == Role::Text
            && (mark.is_between_words || mark.is_foreign)
            && !mark.reaches_left
            && !mark.reaches_right
            && !is_anchored(sheet, at);
        if is_in_words || is_line_block(sheet, at) || is_pipe(sheet, at) {
            sheet.take_for(at, Kind::Text, Strokes::NONE);
        }
    }
}

/// Whether a bar goes on both ways, or hangs from a junction.
fn is_anchored(sheet: &Sheet, at: Position) -> bool {
    let is_junction = |way| sheet.is_met(at, way) && sheet.is(sheet.follow(at, way), Kind::Joint);
    sheet.is_met(at, Up) && sheet.is_met(at, Down) || is_junction(Up) || is_junction(Down)
}

/// Whether a bar starts a line block in a cell of a reStructuredText table: `| | Oats  |`.
fn is_line_block(sheet: &Sheet, at: Position) -> bool {
    let after = [1, 2].map(|by| sheet.cell(at.moved(Right, by)).kind());
    [2, 1, 0].map(|by| sheet.glyph(at.moved(Left, by))) == ['|', ' ', '|']
        && after == [Kind::Space, Kind::Text]
        && sheet.is_free(at)
        && !sheet.is_met(at, Up)
        && !sheet.is_met(at, Down)
}

/// Whether a bar is in a run that starts in text, has a word after each, and ends on a box.
fn is_pipe(sheet: &Sheet, at: Position) -> bool {
    let is_pipe = |at: Position| {
        let word = || sheet.first_ink(at, Right, 1);
        sheet.glyph(at) == '|'
            && sheet.is_free(at)
            && word().is_some_and(|ink| sheet.is(ink, Kind::Text))
    };
    let past = |way| at.ray(way).take(MAX_PIPES).find(|&at| !is_pipe(at));
    is_pipe(at)
        && past(Down).is_some_and(|below| sheet.is_outside(at, below))
        && past(Up).is_some_and(|above| !sheet.is_drawn(above) && !sheet.is_met(above, Right))
}

fn stroke_at(sheet: &Sheet, at: Position) -> Option<(Kind, Strokes)> {
    let comes_from = |way| is_continued(sheet, at, way);
    match sheet.glyph(at) {
        '-' => is_dash(sheet, at).then_some((Kind::Line, Strokes::HORIZONTAL)),
        '>' => is_head(sheet, at, Right).then_some((Kind::Head, Strokes::LEFT)),
        '<' => is_head(sheet, at, Left).then_some((Kind::Head, Strokes::RIGHT)),
        // The bends of `+>` and `-+`, which have no line long enough to be sure of.
        '+' => {
            let is_piece = |way| "-<>".contains(sheet.glyph(at.step(way)));
            let is_bend = (sheet.is_met(at, Up) || sheet.is_met(at, Down))
                && (is_piece(Left) || is_piece(Right))
                && !is_in_word(sheet, at);
            let sides = [Left, Right].into_iter().filter(|&way| is_piece(way));
            is_bend.then(|| (Kind::Joint, sides.fold(Strokes::VERTICAL, with)))
        }
        corner => {
            let across = match [Left, Right].map(comes_from) {
                [true, false] => Left,
                [false, true] => Right,
                _ => return None,
            };
            let down = match (corner, across) {
                ('.' | ',', _) | ('/', Right) | ('\\', Left) => Down,
                _ => Up,
            };
            let is_corner = sheet.is_met(at, down) && !is_in_word(sheet, at);
            is_corner.then(|| (Kind::Joint, across.stroke() | down.stroke()))
        }
    }
}

fn with(strokes: Strokes, way: Direction) -> Strokes {
    strokes | way.stroke()
}

/// Whether a stroke comes to a position from `way`, across at most one blank.
fn is_continued(sheet: &Sheet, at: Position, way: Direction) -> bool {
    sheet.first_ink(at, way, 1).is_some_and(|ink| {
        sheet.leads(ink, way.opposite()) && (!sheet.is_outline(ink) || sheet.step(at, way) == ink)
    })
}

/// Whether the piece of line that a glyph is in touches a word, as in `--flag` or `p->next`.
fn is_in_word(sheet: &Sheet, at: Position) -> bool {
    let is_piece = |cell: &Cell| cell.is(Kind::Text) && "-+<>".contains(cell.glyph());
    [Left, Right].into_iter().any(|way| {
        let mut beside = at.ray(way).take(4).map(|at| sheet.cell(at));
        let other = beside.find(|cell| !is_piece(cell));
        other.is_some_and(|cell| cell.is(Kind::Text) && !".'".contains(cell.glyph()))
    })
}

fn is_dash(sheet: &Sheet, at: Position) -> bool {
    let glyph = |way, distance| sheet.glyph(at.moved(way, distance));
    if is_in_word(sheet, at) {
        return [Left, Right]
            .into_iter()
            .any(|way| holds_label(sheet, at, way));
    }
    [Left, Right].into_iter().any(|way| {
        // A Unicode line does not go on in the `-` of a list.
        let is_ascii = |ink| sheet.glyph(ink).is_ascii() || ink == at.step(way);
        let starts_dashes = [1, 2, 3].map(|by| glyph(way, by)) == [' ', '-', ' ']
            && "-<>.'+".contains(glyph(way, 4));
        // `< - '`, the end of a dashed message to self.
        let is_turn_to_head = matches!(
            [-2, -1, 1, 2].map(|by| glyph(way, by)),
            ['<' | '>', ' ', ' ', '\'']
        ) && sheet.is_met(at.moved(way, 2), Up);
        is_continued(sheet, at, way) && sheet.first_ink(at, way, 1).is_some_and(is_ascii)
            || starts_dashes
            || is_turn_to_head
    }) || joins_boxes(sheet, at)
}

/// Whether a dash is one of the two that hold a line's label, as the first two of `--yes-->`.
fn holds_label(sheet: &Sheet, at: Position, way: Direction) -> bool {
    let is_dash = |at: Position| sheet.glyph(at) == '-';
    let past = |way| at.ray(way).take(2).find(|&at| !is_dash(at));
    let (Some(word), Some(outer)) = (past(way), past(way.opposite())) else {
        return false;
    };
    let mut label = word.ray(way).take(LABEL.columns as usize);
    word.distance(outer) == 3
        && sheet.is(word, Kind::Text)
        && !sheet.is(outer, Kind::Text)
        && label
            .find(|&at| !sheet.is(at, Kind::Text) || is_dash(at))
            .is_some_and(|at| sheet.is(at, Kind::Line))
}

/// Whether a glyph is in a short arrow from one box to another, as in `| a | -> | b |`.
fn joins_boxes(sheet: &Sheet, at: Position) -> bool {
    let ends = [Left, Right].map(|way| {
        let pieces = at.ray(way).take(2);
        let last = pieces.take_while(|&at| "-<>".contains(sheet.glyph(at)));
        (last.last().unwrap_or(at), way)
    });
    let meets_a_box = |(end, way)| {
        let ink = sheet.first_ink(end, way, 1);
        ink.is_some_and(|ink| sheet.is_outside(at, ink))
    };
    ends[0].0 != ends[1].0 && ends.into_iter().all(meets_a_box)
}

fn is_head(sheet: &Sheet, at: Position, pointing: Direction) -> bool {
    let is_comparison = || {
        let operand = sheet.first_ink(at, Right, 1);
        operand.is_some_and(|operand| sheet.glyph(operand).is_ascii_digit())
    };
    is_continued(sheet, at, pointing.opposite()) && !is_in_word(sheet, at) && !is_comparison()
}

/// Leaves each `+` only the arms that it really has. The boxes must be known, since a `+` over a
/// missing wall is still a corner.
pub(super) fn resolve_pluses(sheet: &mut Sheet) {
    let pluses = sheet.find(|cell| cell.glyph() == '+' && cell.is(Kind::Joint));
    let arms = |&at: &Position| {
        let ways = Direction::ALL.into_iter();
        let arms = ways.filter(|&way| has_arm(sheet, at, way));
        (at, arms.fold(Strokes::NONE, with))
    };
    for (at, arms) in pluses.iter().map(arms).collect::<Vec<_>>() {
        if arms != Strokes::NONE {
            sheet.take_for(at, Kind::Joint, arms);
        }
    }
}

fn has_arm(sheet: &Sheet, at: Position, way: Direction) -> bool {
    let next = sheet.follow(at, way);
    let cell = sheet.cell(next);
    // Two `+` that each have a line of their own just happen to touch.
    let is_stacked = || {
        way.is_vertical()
            && cell.glyph() == '+'
            && (sheet.is_outline(at) || sheet.is_outline(next))
            && sheet.is_drawn(sheet.step(next, way))
            && sheet.is_drawn(sheet.step(at, way.opposite()))
    };
    let is_facing = || cell.has(way.opposite().stroke()) && !is_stacked();
    match (sheet.box_at(at), sheet.box_at(next)) {
        // An outline goes on under a title, and the corners of stacked boxes are not joined.
        (Some(own), Some(other)) => own == other,
        (Some(_), None) => is_facing(),
        (None, _) => is_facing() || cell.is(Kind::Head) && cell.pointing() == way.opposite(),
    }
}
