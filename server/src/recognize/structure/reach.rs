//! What lies ahead of an open end: the rest of its line, past a label or a gap, or nothing.

use super::network::End;
use super::plane::Plane;
use crate::grid::{Direction, Kind, Pen, Position, Strokes};

pub(super) const MOST_LABEL_WIDTH: usize = 100;
const MAX_LABEL_ROWS: usize = 4;
const MOST_GAP_WIDTH: usize = 40;
const MOST_GAP_ROWS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    /// A label, after which the line goes on at this place.
    Bridge(Position),
    /// So many blanks, after which the line goes on at this place.
    Gap(Position, usize),
    /// A blank, from which the line goes on sideways at this place.
    Turn(Position),
    Nothing,
}

impl Reach {
    pub fn of(plane: &Plane, place: Position, way: Direction) -> Self {
        let (most_blanks, most) = match way.is_vertical() {
            true => (MOST_GAP_ROWS, MAX_LABEL_ROWS),
            false => (MOST_GAP_WIDTH, MOST_LABEL_WIDTH),
        };
        let goes_on = |at: Position| plane.faces(at, way.opposite());
        let next = plane.step(place, way);
        if goes_on(next) {
            return Self::Bridge(next);
        }
        let is_blank = |at: &Position| plane.is(*at, Kind::Space) && !plane.is_outline(*at);
        let (mut blanks, mut after) = (0, next);
        while blanks < most_blanks && is_blank(&after) {
            (blanks, after) = (blanks + 1, plane.step(after, way));
        }
        let ink = Some(after).filter(|&ink| goes_on(ink));
        let turn = || {
            way.sideways()
                .into_iter()
                .map(|side| (side, plane.step(next, side)))
                .find(|&(side, at)| {
                    plane.cell(at).has(side.opposite().stroke())
                        && plane.cell(at).glyph() != '+'
                        && !plane.is(at, Kind::Head)
                })
        };
        let is_plain = plane.cell(place).glyph() != '+' && !plane.is(place, Kind::Head);
        match ink {
            Some(ink) if is_comparison(plane, ink) => {}
            Some(ink) if blanks == 1 => return Self::Gap(ink, 1),
            _ if blanks > 0
                && is_plain
                && !plane.has_text_beside(next, 1)
                && let Some((_, at)) = turn() =>
            {
                return Self::Turn(at);
            }
            Some(ink) => return Self::Gap(ink, blanks),
            None => {}
        }
        let mut spaces = 0;
        for at in plane.ray(place, way).take(most + 1) {
            spaces = if plane.is(at, Kind::Space) {
                spaces + 1
            } else {
                0
            };
            if spaces > 2 {
                break;
            }
            if plane.is_drawn(at) {
                return if goes_on(at) {
                    Self::Bridge(at)
                } else {
                    Self::Nothing
                };
            }
        }
        Self::Nothing
    }
}

/// Whether a `>` or `<` starts a label such as `> 100`.
fn is_comparison(plane: &Plane, place: Position) -> bool {
    let operand = plane.first_ink(place, Direction::Right, 2);
    plane.is(place, Kind::Text) && operand.is_some_and(|at| plane.cell(at).glyph().is_ascii_digit())
}

/// The glyphs that close the `blanks` ahead of an end, in reading order.
pub(super) fn patch(
    plane: &Plane,
    End { place, way, .. }: End,
    blanks: usize,
) -> Vec<(Position, char)> {
    let width = match way.is_vertical() {
        true => 1,
        false => plane.cell(place).width() as usize,
    };
    let mut holes: Vec<Position> = plane.ray(place, way).take(blanks).collect();
    holes.sort_unstable();
    let own = plane.cell(place).glyph();
    let beyond = plane
        .ray(place, way)
        .nth(blanks)
        .map_or(own, |at| plane.cell(at).glyph());
    let along = if plane.is(place, Kind::Head) {
        beyond
    } else {
        own
    };
    let mend = |hole: Position| {
        let mut strokes = Strokes::NONE;
        let (mut across, mut down) = (along, along);
        for side in Direction::ALL {
            let other = plane.cell(plane.step(hole, side));
            let is_along = side.is_vertical() == way.is_vertical();
            if other.has(side.opposite().stroke())
                && (is_along || other.glyph() != '+' && other.kind() != Kind::Head)
            {
                strokes = strokes | side.stroke();
                match other.kind() {
                    Kind::Line => across = other.glyph(),
                    Kind::Bar => down = other.glyph(),
                    _ => {}
                }
            } else if is_along
                && (blanks > 1 || plane.faces(plane.step(hole, side), side.opposite()))
            {
                strokes = strokes | side.stroke();
            }
        }
        (hole, Pen::matching(across, down).glyph(strokes))
    };
    holes.into_iter().step_by(width).map(mend).collect()
}
