//! Where each glyph went when runs of spaces and of line were resized.

use crate::grid::{Cell, Column, Direction, Grid, Kind, Position, Row};

/// Two layouts of the same glyphs.
pub(super) struct Moves<'a> {
    pub before: &'a Grid,
    pub after: &'a Grid,
    /// For each row, how far each cell moved right. Empty for a row that did not change.
    shifts: Vec<Vec<i32>>,
}

impl<'a> Moves<'a> {
    pub fn new(before: &'a Grid, after: &'a Grid) -> Self {
        let of_row = |row| match before.text(row) == after.text(row) {
            true => Vec::new(),
            false => shifts(before.cells(row), after.cells(row)),
        };
        Self {
            before,
            after,
            shifts: before.rows().map(of_row).collect(),
        }
    }

    pub fn is_changed(&self, row: Row) -> bool {
        !self.of_row(row).is_empty()
    }

    /// How far a cell moved. A space moves with the glyph before it.
    pub fn shift(&self, Position { row, column }: Position) -> i32 {
        let shifts = self.of_row(row);
        let past_end = shifts.last().filter(|_| column >= Column(0));
        shifts.get(column.index()).or(past_end).map_or(0, |&by| by)
    }

    pub fn moved(&self, position: Position) -> Position {
        position.moved(Direction::Right, self.shift(position))
    }

    /// Whether two cells moved by different amounts.
    pub fn parts(&self, one: Position, other: Position) -> bool {
        self.shift(one) != self.shift(other)
    }

    pub fn resized_runs(&self, row: Row) -> usize {
        let shifts = self.of_row(row);
        let steps = std::iter::once(&0).chain(shifts).zip(shifts);
        steps.filter(|(left, right)| left != right).count()
    }

    fn of_row(&self, row: Row) -> &[i32] {
        self.shifts.get(row.index()).map_or(&[], Vec::as_slice)
    }
}

/// Matches the glyphs of two rows in order. A run of line counts as one glyph.
fn shifts(old: &[Cell], new: &[Cell]) -> Vec<i32> {
    let mut shifts = Vec::with_capacity(old.len());
    let (mut shift, mut next) = (0, 0);
    while let Some(cell) = old.get(shifts.len()) {
        if cell.is(Kind::Space) {
            shifts.push(shift);
            continue;
        }
        let run = |cells: &[Cell], start: usize, first: Cell| {
            let is_alike = |cell: &&Cell| cell.glyph() == first.glyph() && cell.is(first.kind());
            cells.iter().skip(start).take_while(is_alike).count()
        };
        let length = |cells, start| match cell.kind() {
            Kind::Line => run(cells, start, *cell),
            _ => 1,
        };
        let start = shifts.len();
        next += run(new, next, Cell::BLANK);
        shift = next as i32 - start as i32;
        next += length(new, next);
        shifts.resize(start + length(old, start), shift);
    }
    shifts
}
