//! A stretch of one row that could be a border.

use crate::grid::{Cell, Column, Grid, Position, Row};

/// What a border may be drawn with.
pub(super) const LINES: &str = "-=_*#";
/// What may stand against the outside of a box, as in `/*` and `*/`.
pub(super) const DELIMITERS: &str = "/\\";
/// What may stand in a border, where another line meets it.
const JUNCTIONS: &str = "+|v^";
const MIN_WIDTH: i32 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Border {
    pub row: Row,
    pub left: Column,
    pub right: Column,
}

pub(super) fn is_outside(cell: Cell) -> bool {
    cell.glyph() == ' ' || DELIMITERS.contains(cell.glyph()) && !cell.is_drawn()
}

impl Border {
    /// The first one in the rest of a row that could be a top.
    pub fn next(grid: &Grid, Position { row, column }: Position) -> Option<Self> {
        let cells = grid.cells_in(row, column..grid.end(row)).iter().zip(0..);
        let mut starts =
            cells.filter(|(cell, _)| matches!(cell.glyph(), '-' | '=' | '_' | '*' | '#' | '+'));
        starts.find_map(|(_, offset)| Self::at(grid, row, column + offset))
    }

    /// The one that starts in a column: a line, with or without a glyph to cap each end.
    ///
    /// ```text
    /// =====    *---*    |___|    + - - +
    /// ```
    pub fn at(grid: &Grid, row: Row, left: Column) -> Option<Self> {
        let glyph = |column| grid.at(row, column).glyph();
        let is_gap = |column| glyph(column) == ' ' && glyph(column + 1) != ' ';
        let is_dashed = glyph(left) == '+' && (is_gap(left + 1) || is_gap(left + 2));
        let line = glyph(left + 1 + i32::from(is_dashed && is_gap(left + 1)));
        if !is_outside(grid.at(row, left - 1)) || !LINES.contains(line) {
            return None;
        }
        let goes_on = |&at: &Column| {
            glyph(at) == line
                || JUNCTIONS.contains(glyph(at))
                || is_dashed && is_gap(at) && (at == left + 1 || glyph(at - 1) == line)
        };
        let mut right = ((left + 1).until(grid.end(row)).take_while(goes_on)).last()?;
        if glyph(left) != line && glyph(right + 1) == glyph(left) {
            right += 1;
        }
        let is_whole = glyph(right) == glyph(left) && is_outside(grid.at(row, right + 1));
        (is_whole && right - left + 1 >= MIN_WIDTH).then_some(Self { row, left, right })
    }

    pub fn widened(self, by: i32) -> Self {
        let (left, right) = (self.left - by, self.right + by);
        Self {
            left,
            right,
            ..self
        }
    }
}
