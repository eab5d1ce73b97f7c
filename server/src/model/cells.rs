//! What each cell is, and what it is part of.

use std::ops::Range;

use super::{BoxId, EdgeId, LabelId};
use crate::grid::{Cell, Column, Grid, Position, Row};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Owner {
    /// A blank, outside any label and any border.
    #[default]
    Nobody,
    /// The outline of a box, with the junctions and arrowheads that are set in it.
    Box(BoxId),
    /// A glyph of an edge. Where two edges cross, it is the vertical one's.
    Edge(EdgeId),
    /// Text, with the single spaces between its words.
    Label(LabelId),
    Opaque,
}

/// A grid's cells as recognition took them, each with its owner.
#[derive(Clone, Debug, Default)]
pub(crate) struct CellMap {
    /// Where each row starts among the cells, and where the last one ends.
    row_starts: Vec<usize>,
    cells: Vec<Cell>,
    owners: Vec<Owner>,
}

impl CellMap {
    pub fn new(grid: &Grid) -> Self {
        let mut cells = Vec::with_capacity(grid.cell_count());
        let mut row_starts = Vec::with_capacity(grid.rows().len() + 1);
        for row in grid.rows() {
            row_starts.push(cells.len());
            cells.extend_from_slice(grid.cells(row));
        }
        row_starts.push(cells.len());
        Self {
            row_starts,
            owners: vec![Owner::Nobody; cells.len()],
            cells,
        }
    }

    pub fn cell(&self, position: Position) -> Cell {
        let index = self.index(position);
        index.map_or(Cell::BLANK, |index| self.cells[index])
    }

    pub fn owner(&self, position: Position) -> Owner {
        let index = self.index(position);
        index.map_or(Owner::Nobody, |index| self.owners[index])
    }

    /// A row's cells and their owners, one for each column.
    pub fn row(&self, row: Row) -> (&[Cell], &[Owner]) {
        let range = self.range(row);
        (&self.cells[range.clone()], &self.owners[range])
    }

    pub fn set_cell(&mut self, position: Position, cell: Cell) {
        if let Some(index) = self.index(position) {
            self.cells[index] = cell;
        }
    }

    pub fn claim(&mut self, position: Position, owner: Owner) {
        if let Some(index) = self.index(position) {
            self.owners[index] = owner;
        }
    }

    /// Claims those of `columns` that the row has.
    pub fn claim_row(&mut self, row: Row, columns: Range<Column>, owner: Owner) {
        let range = self.range(row);
        let owners = &mut self.owners[range];
        let end = columns.end.index().min(owners.len());
        owners[columns.start.index().min(end)..end].fill(owner);
    }

    pub fn owners_mut(&mut self) -> &mut [Owner] {
        &mut self.owners
    }

    fn range(&self, row: Row) -> Range<usize> {
        match self.row_starts.get(row.index()..) {
            Some(&[start, end, ..]) => start..end,
            _ => 0..0,
        }
    }

    fn index(&self, Position { row, column }: Position) -> Option<usize> {
        let range = self.range(row);
        (column.index() < range.end - range.start).then(|| range.start + column.index())
    }
}
