//! Labels, and the lines that run on through them.

use std::ops::Range;

use super::{Mark, MarkId, RailId, Role, Shape};
use crate::grid::{Cell, Column, Grid, Kind, Strokes};

/// No label is wider or taller, which bounds each search for one.
const MOST_LABEL_WIDTH: usize = 200;
pub(crate) const MOST_LABEL_ROWS: usize = 6;

impl Shape {
    /// The words around a place, as far as the next drawn mark or double space on each side.
    pub fn label_at(&self, grid: &Grid, row: usize, column: Column) -> Option<Range<Column>> {
        let cells = grid.cells(row);
        let is_ink = |at: usize| {
            cells.get(at).is_some_and(|cell| match cell.kind() {
                Kind::Space | Kind::Joint => false,
                Kind::Bar => self.is_in_words(row, at as Column),
                _ => true,
            })
        };
        let is_inside = |at: usize| match cells.get(at).map(|cell| cell.kind()) {
            Some(Kind::Space) => is_ink(at.wrapping_sub(1)) && is_ink(at + 1),
            _ => is_ink(at),
        };
        let is_solid = |cell: &Cell| matches!(cell.kind(), Kind::Text | Kind::Line);
        let at = column as usize;
        if !cells
            .get(at)
            .is_some_and(|cell| is_solid(cell) || is_inside(at))
        {
            return None;
        }
        let is_edge = |&(at, cell): &(usize, &Cell)| !is_solid(cell) && !is_inside(at);
        let (least, most) = (
            at.saturating_sub(MOST_LABEL_WIDTH),
            cells.len().min(at + MOST_LABEL_WIDTH),
        );
        let before = (least..at).zip(&cells[least..at]).rfind(is_edge);
        let after = (at..most).zip(&cells[at..most]).find(is_edge);
        let start = before.map_or(least, |(edge, _)| edge + 1);
        Some(start as Column..after.map_or(most, |(edge, _)| edge) as Column)
    }

    /// Whether the bar at a place is part of a label, as in `a || b`.
    #[cold]
    fn is_in_words(&self, row: usize, column: Column) -> bool {
        let bar = self.marks.at(row, column);
        bar.is_some_and(|bar| self.marks[bar].is_between_words() && self.role(bar) == Role::Text)
    }
}

/// Finds the lines that run on through labels. A lone bar that is part of one is drawing after all.
pub(super) fn chain(grid: &Grid, shape: &mut Shape) {
    let link = |upper: RailId| {
        let next = past_label(grid, shape, shape.rails[upper].last)?;
        let lower = shape.rail_of(next);
        (shape.rails[lower].first == next).then_some([upper, lower])
    };
    let mut chains: Vec<_> = (0..shape.rails.len()).filter_map(link).collect();
    for link in chains.iter().chain(chains.iter().rev()) {
        if link
            .iter()
            .any(|&id| shape.rails[id].role == Role::Connector)
        {
            link.iter()
                .for_each(|&id| shape.rails[id].role = Role::Connector);
        }
    }
    chains.retain(|&[upper, _]| shape.rails[upper].role == Role::Connector);
    shape.chains = chains;
}

/// The stroke in the column of `end`, under the label that `end` stops at.
fn past_label(grid: &Grid, shape: &Shape, end: MarkId) -> Option<MarkId> {
    let leads = |id: MarkId, way| {
        let mark = &shape.marks[id];
        let is_line = match shape.role(id) {
            Role::Connector => !mark.is_plus(),
            Role::Text => !mark.is_after_word() && !mark.is_foreign && !shape.is_code(mark.row),
            _ => false,
        };
        is_line && (mark.has(way) || mark.is(Kind::Head))
    };
    if !leads(end, Strokes::DOWN) {
        return None;
    }
    let Mark { row, column, .. } = shape.marks[end];
    let is_label = |&row: &usize| match grid.at(row, column).kind() {
        Kind::Space => shape.label_at(grid, row, column).is_some(),
        kind => kind == Kind::Text,
    };
    let rows = (row + 1..).take(MOST_LABEL_ROWS).take_while(is_label);
    let next = shape.marks.at(rows.last()? + 1, column)?;
    leads(next, Strokes::UP).then_some(next)
}
