//! Graphemes, display widths, and the one table of glyphs and their strokes.

mod ascii;
mod cell;
mod glyph;
mod layout;
mod like;
mod rows;
mod scan;
mod width;

#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::ops::Range;

use crate::config::AmbiguousWidth;
use crate::source::{Point, Span};
pub(crate) use cell::Cell;
pub(crate) use glyph::{Kind, Strokes, is_box_drawing, may_be_vertical};
use layout::Piece;
pub(crate) use like::Like;
pub(crate) use scan::shared_length;
pub(crate) use width::{Column, display_width};

/// A diagram laid out in display columns.
pub(crate) struct Grid<'a> {
    text: Cow<'a, str>,
    rows: Vec<Row>,
    cells: Vec<Cell>,
    pieces: Vec<Piece>,
    ambiguous: AmbiguousWidth,
    has_tab: bool,
    has_block: bool,
}

struct Row {
    bytes: Range<usize>,
    first_cell: usize,
    width: usize,
    pieces: Range<usize>,
    /// Whether it has a `+` that only the rows around it can explain.
    has_loose_plus: bool,
    is_copied: bool,
}

impl Grid<'_> {
    /// All the rows, joined by `\n`.
    pub fn whole(&self) -> &str {
        &self.text
    }

    pub fn ambiguous(&self) -> AmbiguousWidth {
        self.ambiguous
    }

    pub fn has_tab(&self) -> bool {
        self.has_tab
    }

    /// Whether there is a `█`.
    pub fn has_block(&self) -> bool {
        self.has_block
    }

    /// Whether a row is just as it was in the grid that this one was laid out after.
    pub fn is_copied(&self, row: usize) -> bool {
        self.rows[row].is_copied
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn width(&self, row: usize) -> Column {
        self.rows.get(row).map_or(0, |row| row.width as Column)
    }

    pub fn text(&self, row: usize) -> &str {
        &self.text[self.rows[row].bytes.clone()]
    }

    /// The byte of the whole text at which a row starts.
    pub fn row_start(&self, row: usize) -> usize {
        self.rows[row].bytes.start
    }

    /// Every cell, in reading order.
    pub fn all_cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Where a place is among all the cells, unless it is outside the text.
    #[inline]
    pub fn index(&self, row: usize, column: Column) -> Option<usize> {
        let (row, column) = (self.rows.get(row)?, column as usize);
        (column < row.width).then(|| row.first_cell + column)
    }

    /// A row's cells, indexed by column. Rows outside the diagram are empty.
    #[inline]
    pub fn cells(&self, row: usize) -> &[Cell] {
        let row = self.rows.get(row);
        row.map_or(&[], |row| &self.cells[row.first_cell..][..row.width])
    }

    /// The cell at a place; a space anywhere outside the text.
    #[inline]
    pub fn at(&self, row: usize, column: Column) -> Cell {
        self.index(row, column)
            .map_or(Cell::BLANK, |index| self.cells[index])
    }

    /// The columns and first cell of each drawn glyph of a row. A run of one line glyph may be one.
    #[inline]
    pub fn strokes(&self, row: usize) -> impl Iterator<Item = (Range<Column>, Cell)> {
        let cells = self.cells(row);
        self.pieces(row).iter().filter_map(|piece| {
            let cell = *cells.get(piece.columns.start as usize)?;
            let is_drawn = cell.strokes() != Strokes::NONE && !piece.columns.is_empty();
            is_drawn.then(|| (piece.columns.clone(), cell))
        })
    }

    /// Whether a space stands in some of a row's `columns`.
    pub fn has_space(&self, row: usize, columns: Range<Column>) -> bool {
        let pieces = self.pieces(row);
        let first = pieces.partition_point(|piece| piece.columns.end <= columns.start);
        let mut covered = columns.start;
        for piece in pieces[first..].iter() {
            if piece.columns.start > covered || covered >= columns.end {
                break;
            }
            covered = piece.columns.end;
        }
        (covered..columns.end.min(self.width(row))).any(|at| self.at(row, at).kind() == Kind::Space)
    }

    /// The row's byte at which `column` starts.
    pub fn byte(&self, row: usize, column: Column) -> usize {
        let (pieces, bytes) = (self.pieces(row), &self.rows[row].bytes);
        let Some(index) = self.index(row, column) else {
            return bytes.len();
        };
        let before = &pieces[..pieces.partition_point(|piece| piece.columns.start <= column)];
        let Some(Piece {
            columns,
            bytes: own,
        }) = before.last()
        else {
            return column as usize;
        };
        let byte = match self.cells[index] {
            _ if column >= columns.end => own.end as usize + (column - columns.end) as usize,
            cell if cell.width() == 0 => own.start as usize,
            cell => {
                own.start as usize + (column - columns.start) as usize * cell.glyph().len_utf8()
            }
        };
        byte - bytes.start
    }

    /// The bytes of the grapheme that starts at a place.
    pub fn span(&self, row: usize, column: Column) -> Span {
        let end = column + Column::from(self.at(row, column).width());
        let bytes = self.byte(row, column)..self.byte(row, end);
        Span { row, bytes }
    }

    /// How many of its row's cells start before a point.
    pub fn column(&self, Point { row, byte }: Point) -> Column {
        let Some(bytes) = self.rows.get(row).map(|row| &row.bytes) else {
            return 0;
        };
        let (pieces, at) = (self.pieces(row), bytes.start + byte.min(bytes.len()));
        let before = &pieces[..pieces.partition_point(|piece| (piece.bytes.start as usize) < at)];
        let Some(Piece {
            columns,
            bytes: own,
        }) = before.last()
        else {
            return (at - bytes.start) as Column;
        };
        match at.checked_sub(own.end as usize) {
            Some(plain) => columns.end + plain as Column,
            None if columns.is_empty() || self.at(row, columns.start).width() > 1 => columns.end,
            None => {
                let size = own.len() / columns.len();
                columns.start + (at - own.start as usize).div_ceil(size) as Column
            }
        }
    }

    #[inline]
    fn pieces(&self, row: usize) -> &[Piece] {
        let row = self.rows.get(row);
        row.map_or(&[], |row| &self.pieces[row.pieces.clone()])
    }
}
