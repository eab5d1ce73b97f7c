//! The rectangle of text that a selection means.

use std::ops::Range;

use crate::grid::{Cell, Column, Grid, Interval, Kind, Position, Row, Strokes};

pub(super) struct Area {
    pub rows: Range<Row>,
    pub columns: Range<Column>,
}

impl Area {
    /// The text between two places. Of several rows, it takes the phrases in the same columns.
    pub fn selected(grid: &Grid, Range { start, end }: &Range<Position>) -> Option<Self> {
        let is_ink = |row, column| grid.at(row, column).kind() != Kind::Space;
        let chosen = |row| {
            let from = if row == start.row {
                start.column
            } else {
                Column(0)
            };
            let to = if row == end.row {
                end.column
            } else {
                grid.end(row)
            };
            let mut ink = from.until(to).filter(move |&column| is_ink(row, column));
            let first = ink.next()?;
            Some((row, first..ink.next_back().unwrap_or(first) + 1))
        };
        let (first, opening) = start.row.through(end.row).find_map(chosen)?;
        let (last, closing) = start.row.through(end.row).rev().find_map(chosen)?;
        let rows = first..last + 1;
        if first == last {
            return Some(Self {
                rows,
                columns: opening,
            });
        }
        let starts_row = Column(0)
            .until(opening.start)
            .all(|column| !is_ink(first, column));
        let ends_row = closing
            .end
            .until(grid.end(last))
            .all(|column| !is_ink(last, column));
        let seed = match starts_row && ends_row {
            true => Column(0)..rows.iter().map(|row| grid.end(row)).max()?,
            false => opening.start.min(closing.end - 1)..closing.end.max(opening.start + 1),
        };
        let phrases = rows.iter().filter_map(|row| {
            let is_word = |column| {
                !matches!(
                    grid.at(row, column).kind(),
                    Kind::Space | Kind::Bar | Kind::Joint
                )
            };
            let is_in_phrase = |&column: &Column| {
                is_word(column)
                    || !is_ink(row, column) && is_word(column - 1) && is_word(column + 1)
            };
            let mut ink = seed.iter().filter(|&column| is_ink(row, column));
            let first = ink.next()?;
            let last = ink.next_back().unwrap_or(first);
            let start = Column(0)
                .through(first)
                .rev()
                .take_while(is_in_phrase)
                .last()
                .unwrap_or(first);
            Some(
                start
                    ..last
                        .until(grid.end(row))
                        .take_while(is_in_phrase)
                        .last()
                        .unwrap_or(last)
                        + 1,
            )
        });
        let columns = phrases.reduce(|all, one| all.start.min(one.start)..all.end.max(one.end))?;
        Some(Self { rows, columns })
    }

    /// Where the ink to its left ends, and where the ink to its right starts.
    pub fn neighbours(&self, grid: &Grid, row: Row) -> (Option<Column>, Option<Column>) {
        let is_ink = |&column: &Column| grid.at(row, column).kind() != Kind::Space;
        let left = Column(0)
            .until(self.columns.start)
            .rfind(is_ink)
            .map(|column| column + 1);
        (left, self.columns.end.until(grid.end(row)).find(is_ink))
    }

    /// Whether a box would part a glyph from one that it is joined to, or cut a word of its rows.
    pub fn cuts_a_line(&self, grid: &Grid) -> bool {
        let Range { start, end } = self.columns;
        let is_crossed = |row| self.columns.iter().any(|column| crosses(grid, row, column));
        let is_cut = |row: Row| {
            [start, end].into_iter().any(|column| {
                let (left, right) = (grid.at(row, column - 1), grid.at(row, column));
                left.has(Strokes::RIGHT) && right.has(Strokes::LEFT)
                    || right.width() == 0
                    || self.rows.length() > 1
                        && left.kind() == Kind::Text
                        && right.kind() == Kind::Text
            })
        };
        is_crossed(self.rows.start) || is_crossed(self.rows.end) || self.rows.iter().any(is_cut)
    }

    /// Whether a row is there, and blank as far as a border over or under it would reach.
    pub fn has_room(&self, grid: &Grid, row: Row) -> bool {
        let mut columns = (self.columns.start - 1).through(self.columns.end);
        grid.has_row(row) && columns.all(|column| grid.at(row, column).is(Kind::Space))
    }
}

/// Whether a vertical line passes from the row above `row` into it.
fn crosses(grid: &Grid, row: Row, column: Column) -> bool {
    let (upper, lower) = (grid.at(row - 1, column), grid.at(row, column));
    let is_open = |cell: Cell, stroke| cell.has(stroke) && cell.glyph() != '+';
    upper.has(Strokes::DOWN) && lower.has(Strokes::UP)
        || is_open(upper, Strokes::DOWN) && lower.kind() == Kind::Line
        || is_open(lower, Strokes::UP) && upper.kind() == Kind::Line
}
