//! Tells a box that is still being drawn from a fork or a loop, which also has a top and no bottom.
//!
//! ```text
//! ┌──────┐      ┌──┴──┐
//! │ Mill │      │     │
//! └──           ▼     ▼
//! ```

use crate::grid::{Grid, Kind, Strokes};
use crate::model::{Mark, MarkId, MarkIds, Rails, Role};

/// Those of the unconfirmed `tops` that start a box.
pub(super) fn find(grid: &Grid, rails: &Rails, tops: &[[MarkId; 2]]) -> Vec<[MarkId; 2]> {
    let tops = tops.iter().copied();
    tops.filter(|&top| is_unfinished(grid, rails, top))
        .collect()
}

fn is_unfinished(grid: &Grid, rails: &Rails, [left, right]: [MarkId; 2]) -> bool {
    let rail = |mark| &rails[rails.rail_of(mark)];
    let is_free = |corner| rail(corner).first == corner && rail(corner).role == Role::Connector;
    let hangs =
        |mark: &Mark| mark.has(Strokes::DOWN) && grid.at(mark.row + 1, mark.column).is(Kind::Space);
    let [left_end, right_end] = [left, right].map(|corner| &rails.marks[rail(corner).last]);
    let has_begun_bottom = rail(left).len > 2 && left_end.reaches_right && !left_end.reaches_left;
    let is_left_loose = hangs(left_end) || has_begun_bottom;
    let is_right_loose = hangs(right_end)
        || has_begun_bottom && right_end.is(Kind::Bar) && right_end.row + 1 == left_end.row;
    let holds_text = || {
        rails.marks_of(rails.rail_of(left)).skip(1).any(|wall| {
            let inside = grid.cells_in(wall.row, wall.end()..rails.marks[right].column);
            wall.is(Kind::Bar) && inside.iter().any(|cell| cell.is(Kind::Text))
        })
    };
    let is_fed_from_above = || {
        MarkIds::between(left, right)
            .any(|id| rails.marks[id].has(Strokes::UP) && rail(id).first != id)
    };
    is_free(left)
        && is_free(right)
        && is_left_loose
        && is_right_loose
        && (holds_text() || !is_fed_from_above())
}
