//! Stretches: the parts of rows between two rails.

use std::ops::Range;

use super::Columns;
use super::runs::{Run, RunFinder};
use crate::grid::{Column, Grid, Position, Row};
use crate::model::{MarkId, Rails};

#[derive(Clone, Debug)]
pub(super) struct Stretch {
    pub row: Row,
    /// `None` at the start of the row.
    pub left: Option<MarkId>,
    /// `None` at the end of the row.
    pub right: Option<MarkId>,
    pub columns: Range<Column>,
    /// The run that takes up any change. With none, the stretch is rigid.
    pub elastic: Option<Run>,
    /// A run that gives way when the elastic one has no more to give.
    pub reserve: Option<Run>,
    /// The run before a centred text. It takes up half of the change, if the room grows.
    pub counterweight: Option<Run>,
}

impl Stretch {
    /// How many columns it can give up.
    pub fn spare(&self) -> i32 {
        let runs = self.elastic.iter().chain(&self.reserve);
        runs.map(|run| run.spare).sum()
    }

    /// Whether a change of so many columns is a whole number of its glyphs, which may be wide.
    pub fn can_draw(&self, change: i32) -> bool {
        (self.elastic.as_ref()).is_none_or(|run| change % run.glyph_width == 0)
    }

    pub fn can_change_by(&self, change: i32) -> bool {
        self.right.is_none()
            || change == 0
            || self.elastic.is_some() && change >= -self.spare() && self.can_draw(change)
    }

    /// Takes the spaces before a cursor for text.
    pub fn spare_spaces_before(&mut self, Position { row, column }: Position) {
        if let Some(run) = self.elastic.as_mut().filter(|run| run.is_spaces())
            && self.row == row
            && run.columns.start < column
            && column <= run.columns.end
        {
            *run = Run::spaces(column..run.columns.end, 1);
        }
    }
}

/// The stretch that holds a cell, or the last one before it.
pub(super) fn at(stretches: &[Stretch], row: Row, column: Column) -> Option<&Stretch> {
    let after = stretches.partition_point(|own| (own.row, own.columns.start) <= (row, column));
    stretches[..after].last()
}

/// Every stretch, in reading order.
pub(super) fn read_all(grid: &Grid, rails: &Rails, intended: &Columns) -> Vec<Stretch> {
    let mut stretches = Vec::new();
    for row in grid.rows() {
        let mut left = None;
        for right in rails.drawn_on(row) {
            let finder = RunFinder::new(grid, rails, intended, left, right);
            let (elastic, reserve) = finder.runs();
            stretches.push(Stretch {
                row,
                left,
                right: Some(right),
                elastic,
                reserve: reserve.or_else(|| finder.slack()),
                counterweight: None,
                columns: finder.columns,
            });
            left = Some(right);
        }
        stretches.push(Stretch {
            row,
            left,
            right: None,
            columns: left.map_or(Column(0), |id| rails.marks[id].end())..grid.end(row),
            elastic: None,
            reserve: None,
            counterweight: None,
        });
    }
    stretches
}
