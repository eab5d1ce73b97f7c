//! Whether making room for typing has parted anything that touched.
//!
//! The drawing was right before, so there is no slip to weigh against. Any tear is one too many.

use super::ornament::{goes_on, is_ornament};
use crate::grid::{Column, Direction, Footing, Grid, Kind, Position, StrokeEnd};

/// `moved` says where a glyph went, or `None` if it is among those that were typed over.
pub(crate) fn is_torn(
    before: &Grid,
    after: &Grid,
    moved: impl Fn(Position) -> Option<Position>,
) -> bool {
    let is_changed = |row| before.text(row) != after.text(row);
    let rows = before.rows();
    let near = rows.filter(|&row| [row - 1, row, row + 1].into_iter().any(is_changed));
    let mut cells = near.flat_map(|row| {
        let columns = Column(0).until(before.end(row));
        columns.map(move |column| Position::new(row, column))
    });
    cells.any(|old| {
        let is_blank = before.cell(old).is(Kind::Space);
        let Some(new) = (!is_blank).then(|| moved(old)).flatten() else {
            return false;
        };
        let is_let_go = |end: StrokeEnd| {
            let is = StrokeEnd { at: new, ..end }.footing(after);
            let is_kept = match end.footing(before) {
                Footing::Joint => is == Footing::Joint || !end.is_drawing(before),
                Footing::Curve | Footing::Line => is.holds() || !end.is_firm(before),
                Footing::Text | Footing::Nothing => true,
            };
            !is_kept && moved(end.ahead()).is_some()
        };
        let is_parted = |(way, by): (Direction, i32)| {
            let [was, is] = [old, new].map(|at| at.step(way).moved(Direction::Right, by));
            let (other, in_its_place) = (before.cell(was), after.cell(is));
            let is_kept = match other.kind() {
                Kind::Line => in_its_place.is_drawn(),
                _ => in_its_place.glyph() == other.glyph(),
            };
            !is_kept && (other.is_drawn() || is_in_picture(before, was)) && moved(was).is_some()
        };
        let ways = [Direction::Up, Direction::Down].into_iter();
        let mut around = ways.flat_map(|way| [-1, 0, 1].map(|by| (way, by)));
        StrokeEnd::of(before, old).any(is_let_go)
            || is_in_picture(before, old) && around.any(is_parted)
    })
}

/// Whether an ornament is more than a bullet, or punctuation between words.
fn is_in_picture(grid: &Grid, at: Position) -> bool {
    let is_by_word = |side| {
        let mut beyond = at.ray(side).map(|at| grid.cell(at).glyph()).skip(1);
        beyond.next().is_some_and(char::is_alphanumeric)
    };
    let is_in_line = |way| !".,:*#o".contains(grid.cell(at).glyph()) && goes_on(grid, at, way);
    is_ornament(grid, at)
        && (!Direction::SIDES.into_iter().any(is_by_word)
            || [Direction::Up, Direction::Down].into_iter().any(is_in_line))
}
