//! Tells at a glance the diagrams that cannot have a fault, which are most of what stands in fences.

use std::ops::Range;

use crate::config::Profile;
use crate::grid::{Cell, Grid, Kind, Position, Row, Strokes};
use crate::model::{Rail, Rails, Role};
use crate::source::Context;

/// How far behind a head its shaft may begin, past a gap.
const MOST_GAP: i32 = 4;

pub(super) fn may_have_faults(
    grid: &Grid,
    rails: &Rails,
    context: Context,
    profile: Profile,
) -> bool {
    if !rails.boxes.is_empty() {
        let are_lines_whole = || grid.rows().all(|row| has_only_whole_lines(grid, row));
        return !(rails.iter().all(|rail| is_whole_side(rails, rail)) && are_lines_whole());
    }
    context != Context::Code && rails.marks.iter().any(|mark| is_corner(mark.cell))
        || may_fault_open_lines(grid, context, profile)
}

/// Whether a glyph is a joint other than a tree's, which has only branches to the right.
fn is_corner(cell: Cell) -> bool {
    cell.kind() == Kind::Joint && (cell.glyph() == '+' || !cell.has(Strokes::UP | Strokes::RIGHT))
}

/// Whether a diagram with no box and no corner can have a fault.
fn may_fault_open_lines(grid: &Grid, context: Context, profile: Profile) -> bool {
    context == Context::Drawing
        && (profile == Profile::Strict || grid.rows().any(|row| has_arrow(grid, row)))
}

/// Whether a rail is a wall or a divider, with a glyph on every row and no stroke past its ends.
fn is_whole_side(rails: &Rails, rail: &Rail) -> bool {
    let (first, last) = (&rails.marks[rail.first], &rails.marks[rail.last]);
    matches!(
        rail.role,
        Role::LeftWall(_) | Role::RightWall(_) | Role::Divider(_)
    ) && rail.len as i32 == last.row - first.row + 1
        && (first.is_plus() || !first.has(Strokes::UP))
        && (last.is_plus() || !last.has(Strokes::DOWN))
}

/// Whether a row has no head, and each of its horizontal strokes meets another.
fn has_only_whole_lines(grid: &Grid, row: Row) -> bool {
    let mut open_at = None;
    let is_whole = grid.strokes(row).all(|(columns, cell)| {
        let was_open_at = std::mem::replace(
            &mut open_at,
            cell.has(Strokes::RIGHT).then_some(columns.end),
        );
        was_open_at == cell.has(Strokes::LEFT).then_some(columns.start) && cell.kind() != Kind::Head
    });
    is_whole && open_at.is_none()
}

/// Whether a row has an arrowhead that is not just a sign among words.
fn has_arrow(grid: &Grid, row: Row) -> bool {
    let mut heads = grid
        .strokes(row)
        .filter(|(_, cell)| cell.kind() == Kind::Head);
    heads.any(|(Range { start: column, .. }, head)| {
        let way = head.pointing();
        let mut behind =
            (1..=MOST_GAP).map(|by| Position::new(row, column).moved(way.opposite(), by));
        behind.any(|at| grid.cell(at).has(way.stroke()))
    })
}
