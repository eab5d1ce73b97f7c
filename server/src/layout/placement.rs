//! Where each mark goes if no label needs more room.

use index_vec::IndexVec;

use super::Columns;
use super::stretch::Stretch;
use crate::grid::{Column, Grid, Row};
use crate::model::{MarkId, Rails};

pub(super) struct Placement<'a> {
    pub grid: &'a Grid,
    pub rails: &'a Rails,
    columns: IndexVec<MarkId, Column>,
    /// The drawn marks, in reading order.
    pub drawn: Vec<MarkId>,
    /// Where each row starts in `drawn`, and where the last ends.
    row_starts: Vec<usize>,
}

/// What will stand in some column of a row once the row is straight.
pub(super) struct Located {
    /// The last drawn mark in or before that column.
    pub left: Option<MarkId>,
    /// The first drawn mark after it.
    pub right: Option<MarkId>,
    /// Whether `left` is in that very column.
    pub is_on_mark: bool,
    /// The column in which that cell is now.
    pub source: Column,
}

impl Located {
    pub fn mark(&self) -> Option<MarkId> {
        self.left.filter(|_| self.is_on_mark)
    }
}

impl<'a> Placement<'a> {
    /// A mark that is out and was not chosen keeps its distance from the mark to its left.
    pub fn new(
        grid: &'a Grid,
        rails: &'a Rails,
        intended: &Columns,
        chosen: &IndexVec<MarkId, bool>,
    ) -> Self {
        let mut columns: IndexVec<MarkId, _> = rails.marks.iter().map(|mark| mark.column).collect();
        let (mut drawn, mut row_starts) = (Vec::new(), vec![0]);
        for row in grid.rows() {
            let mut shift = 0;
            for id in rails.drawn_on(row) {
                let to_intended = intended[rails.rail_of(id)] - columns[id];
                if chosen[id] || to_intended == 0 {
                    shift = to_intended;
                }
                columns[id] += shift;
                drawn.push(id);
            }
            row_starts.push(drawn.len());
        }
        Self {
            grid,
            rails,
            columns,
            drawn,
            row_starts,
        }
    }

    pub fn column(&self, mark: MarkId) -> Column {
        self.columns[mark]
    }

    /// How far a mark moves to the right.
    pub fn shift(&self, mark: MarkId) -> i32 {
        self.columns[mark] - self.rails.marks[mark].column
    }

    /// By how much a stretch must widen to put its ends in their columns.
    pub fn change(&self, stretch: &Stretch) -> i32 {
        let shift = |mark: Option<MarkId>| mark.map_or(0, |id| self.shift(id));
        shift(stretch.right) - shift(stretch.left)
    }

    pub fn locate(&self, row: Row, column: Column) -> Located {
        let own = match self.row_starts.get(row.index()..) {
            Some(&[start, end, ..]) => &self.drawn[start..end],
            _ => &[],
        };
        let after = own.partition_point(|&id| self.columns[id] <= column);
        let (left, right) = (own[..after].last().copied(), own.get(after).copied());
        let source = column - left.map_or(0, |id| self.shift(id));
        Located {
            left,
            right,
            is_on_mark: left.is_some_and(|id| self.columns[id] == column),
            source: right.map_or(source, |id| source.min(self.rails.marks[id].column - 1)),
        }
    }
}
