//! The signs that people draw with, but that are no strokes to us: `/ \ _ ~ . , ' * # o ! :`.

use crate::grid::{Cell, Direction, Grid, Kind, Position};

const ORNAMENTS: &str = "/\\_~.,'`*#o!:+–—╱╲╳";
/// Those that can end a line.
const CORNERS: &str = "/\\.,'`+";
/// How far along a run of signs to look for the word that it belongs to.
const MAX_WORD_DISTANCE: usize = 6;

/// Whether the glyph at a position is one of those signs, and not part of a word.
pub(in crate::edit) fn is_ornament(grid: &Grid, at: Position) -> bool {
    let is_sign = |cell: Cell| ORNAMENTS.contains(cell.glyph());
    let is_in_word = |side| {
        let near = at.ray(side).take(MAX_WORD_DISTANCE).map(|at| grid.cell(at));
        near.take_while(|cell| cell.is(Kind::Text))
            .any(|cell| cell.glyph().is_alphanumeric() && !is_sign(cell))
    };
    let cell = grid.cell(at);
    cell.is(Kind::Text) && is_sign(cell) && !Direction::SIDES.into_iter().any(is_in_word)
}

/// Whether a sign ends a line so as to turn it into `stroke`, straight or rounded outwards.
///
/// ```text
/// ,---     .---
/// |       |
/// ```
pub(super) fn is_corner_for(grid: &Grid, sign: Position, stroke: Position) -> bool {
    let cell = grid.cell(sign);
    let ends_line_from = |side: Direction| {
        grid.cell(sign.step(side)).is(Kind::Line)
            && grid.cell(sign.step(side.opposite())).is(Kind::Space)
            && sign.step(side).column != stroke.column
    };
    CORNERS.contains(cell.glyph())
        && !(cell.glyph() == '+' && cell.is_drawn())
        && Direction::SIDES.into_iter().any(ends_line_from)
}

/// Whether a diagonal or a dotted line goes on from a position into the next row up or down.
///
/// ```text
/// \     :     \
///  \    :      v
/// ```
pub(super) fn goes_on(grid: &Grid, at: Position, direction: Direction) -> bool {
    let glyph = grid.cell(at).glyph();
    let downwards = if direction == Direction::Down { 1 } else { -1 };
    let slope = match glyph {
        '/' | '╱' => -downwards,
        '\\' | '╲' => downwards,
        _ => 0,
    };
    let next = at.step(direction).moved(Direction::Right, slope);
    let is_repeated = |side| grid.cell(at.step(side)).glyph() == glyph;
    let is_met = match grid.cell(next).kind() {
        Kind::Joint | Kind::Head => slope != 0,
        _ => grid.cell(next).glyph() == glyph && is_ornament(grid, next),
    };
    is_met && !Direction::SIDES.into_iter().any(is_repeated)
}
