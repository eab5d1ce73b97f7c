//! Decides in which column each rail belongs, and redraws the rows to put it there.
//!
//! 1. `intent` finds the column that the author meant for each rail.
//! 2. `stretch` cuts each row at its rails, and `runs` finds what may be resized in each piece.
//!    `cells` minds how the text in each box is aligned.
//! 3. `growth` pushes rails to the right where a label does not fit.
//! 4. `labels` moves captions and edge labels along, and `redraw` writes the text.
//!
//! Steps 1 and 3 state weighted constraints to `solver`, which meets them by `flow`.

mod cells;
mod flow;
mod growth;
mod intent;
mod labels;
mod placement;
mod redraw;
pub(crate) mod route;
mod runs;
mod solver;
mod stretch;

use index_vec::IndexVec;

use crate::grid::{Column, Grid, Position};
use crate::model::{MarkId, RailId, Rails};
pub(crate) use flow::Budget;
pub(crate) use intent::intended_columns;
use placement::Placement;
pub(crate) use solver::{ORIGIN, REQUIRED, Solver, Weight};

/// A column for each rail.
pub(crate) type Columns = IndexVec<RailId, Column>;

/// How far each rail moves to the right, to make room for labels.
type Pushes = IndexVec<RailId, i32>;

/// The part of some `growth` that goes to the left of a centred thing with so much room on each side.
fn left_half(growth: i32, left: i32, right: i32) -> i32 {
    (growth + i32::from(right > left)).div_euclid(2)
}

/// The diagram's text with the `chosen` marks in their `intended` columns, and room for every label.
/// Spaces before `cursor` count as text.
pub(crate) fn realign(
    grid: &Grid,
    rails: &Rails,
    intended: &Columns,
    chosen: &IndexVec<MarkId, bool>,
    cursor: Option<Position>,
    budget: &mut Budget,
) -> Option<String> {
    let placement = Placement::new(grid, rails, intended, chosen);
    let mut stretches = stretch::read_all(grid, rails, intended);
    cells::align(&placement, &mut stretches);
    if let Some(cursor) = cursor {
        (stretches.iter_mut()).for_each(|stretch| stretch.spare_spaces_before(cursor));
    }
    let pushes = growth::pushes(&placement, &stretches, budget)?;
    let moves = labels::moves(&placement, &stretches, &pushes);
    Some(redraw::redraw(&placement, &stretches, &pushes, &moves))
}
