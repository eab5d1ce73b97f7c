//! A diagram's text as cells in display columns, and the strokes that each cell draws.

mod ascii;
mod build;
mod cell;
mod cornerless;
mod font;
mod glyph;
mod pen;
mod position;
mod stroke_end;
mod width;

#[cfg(test)]
mod tests;

use std::ops::Range;

use crate::config::AmbiguousWidth;
use crate::source::{Point, Span};
pub(crate) use cell::Cell;
pub(crate) use cornerless::{count_cornerless, is_cornerless};
pub(crate) use glyph::{Kind, Strokes, is_box_drawing, may_be_stroke, may_be_vertical};
pub(crate) use pen::Pen;
pub(crate) use position::{Column, Direction, Interval, Position, Rect, Row};
pub(crate) use stroke_end::{Footing, StrokeEnd, is_rounded};
pub(crate) use width::display_width;

/// The tab stops in common use. A diagram that is straight at any of them is right.
pub(crate) const TAB_STOPS: [usize; 3] = [4, 8, 2];

/// A diagram laid out in display columns. Everything outside its text reads as spaces.
pub(crate) struct Grid {
    text: String,
    rows: Vec<RowExtent>,
    /// The cells of all rows, in reading order.
    cells: Vec<Cell>,
    /// For each cell, the byte of its row at which its grapheme starts.
    offsets: Vec<u32>,
    ambiguous: AmbiguousWidth,
    tab_stop: usize,
    has_tab: bool,
    reads_cornerless: bool,
}

/// Where a row is in the grid's text and among its cells.
struct RowExtent {
    bytes: Range<usize>,
    cells: Range<usize>,
}

impl Grid {
    /// All the rows, joined by `\n`.
    pub fn whole(&self) -> &str {
        &self.text
    }

    pub fn ambiguous(&self) -> AmbiguousWidth {
        self.ambiguous
    }

    pub fn tab_stop(&self) -> usize {
        self.tab_stop
    }

    pub fn has_tab(&self) -> bool {
        self.has_tab
    }

    pub fn height(&self) -> i32 {
        self.rows.len() as i32
    }

    pub fn rows(&self) -> impl DoubleEndedIterator<Item = Row> + ExactSizeIterator + Clone + use<> {
        Row(0).until(Row(self.height()))
    }

    pub fn has_row(&self, row: Row) -> bool {
        row.index() < self.rows.len()
    }

    /// The column after a row's last cell.
    pub fn end(&self, row: Row) -> Column {
        Column::from_index(self.cells(row).len())
    }

    pub fn text(&self, row: Row) -> &str {
        let extent = self.rows.get(row.index());
        extent.map_or("", |extent| &self.text[extent.bytes.clone()])
    }

    /// The text in some columns of a row.
    pub fn slice(&self, row: Row, columns: Range<Column>) -> &str {
        let start = self.byte(row, columns.start.max(Column(0)));
        let end = self.byte(row, columns.end.max(Column(0)));
        &self.text(row)[start..end.max(start)]
    }

    /// The byte of the whole text at which a row starts.
    pub fn row_start(&self, row: Row) -> usize {
        self.rows[row.index()].bytes.start
    }

    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    /// A cell's number in reading order, for tables with an entry for each. `None` outside the text.
    pub fn index(&self, Position { row, column }: Position) -> Option<usize> {
        let cells = &self.rows.get(row.index())?.cells;
        (column.index() < cells.end - cells.start).then(|| cells.start + column.index())
    }

    /// A row's cells, one for each column.
    pub fn cells(&self, row: Row) -> &[Cell] {
        &self.cells[self.cell_range(row)]
    }

    /// The cells in some columns of a row, as far as the row has them.
    pub fn cells_in(&self, row: Row, columns: Range<Column>) -> &[Cell] {
        let cells = self.cells(row);
        let clamp = |column: Column| column.max(Column(0)).index().min(cells.len());
        let (start, end) = (clamp(columns.start), clamp(columns.end));
        &cells[start..end.max(start)]
    }

    pub fn cell(&self, position: Position) -> Cell {
        let index = self.index(position);
        index.map_or(Cell::BLANK, |index| self.cells[index])
    }

    pub fn at(&self, row: Row, column: Column) -> Cell {
        self.cell(Position::new(row, column))
    }

    /// The columns and first cell of each drawn glyph of a row. A run of one line glyph is one item.
    pub fn strokes(&self, row: Row) -> impl Iterator<Item = (Range<Column>, Cell)> {
        let cells = self.cells(row);
        let mut end = 0;
        std::iter::from_fn(move || {
            let start = end + cells[end..].iter().position(|cell| cell.is_drawn())?;
            let first = cells[start];
            let goes_on = |cell: &&Cell| match first.kind() {
                Kind::Line => cell.kind() == Kind::Line && cell.glyph() == first.glyph(),
                _ => cell.width() == 0,
            };
            end = start + 1 + cells[start + 1..].iter().take_while(goes_on).count();
            Some((Column::from_index(start)..Column::from_index(end), first))
        })
    }

    /// The row's byte at which the grapheme in `column` starts, or its length if there is none.
    pub fn byte(&self, row: Row, column: Column) -> usize {
        match self.index(Position::new(row, column)) {
            Some(index) => self.offsets[index] as usize,
            None => self.text(row).len(),
        }
    }

    /// The bytes of the grapheme that starts at a position.
    pub fn span(&self, Position { row, column }: Position) -> Span {
        self.span_of(row, column..column + self.at(row, column).width())
    }

    /// The bytes in some columns of a row.
    pub fn span_of(&self, row: Row, columns: Range<Column>) -> Span {
        Span {
            row: row.index(),
            bytes: self.byte(row, columns.start)..self.byte(row, columns.end),
        }
    }

    /// The first cell that starts at or after a point, or the end of its row.
    pub fn position(&self, point: Point) -> Position {
        let row = Row::from_index(point.row);
        let offsets = &self.offsets[self.cell_range(row)];
        let before = offsets.partition_point(|&offset| (offset as usize) < point.byte);
        Position::new(row, Column::from_index(before))
    }

    fn cell_range(&self, row: Row) -> Range<usize> {
        let extent = self.rows.get(row.index());
        extent.map_or(0..0, |extent| extent.cells.clone())
    }
}
