//! Graphemes, display widths, and the one table of glyphs and their strokes.

mod ascii;
mod glyph;
mod layout;
mod width;

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr, memchr_iter};

use crate::config::AmbiguousWidth;
use crate::source::{Point, Span};
pub(crate) use glyph::{Kind, Strokes, is_box_drawing, may_be_vertical};
use layout::Layout;
pub(crate) use width::{Column, display_width};

/// One display column of a row. A wide grapheme repeats its cell, with a `width` of 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    /// The grapheme's only character, or U+FFFD where it has several.
    pub glyph: char,
    pub kind: Kind,
    pub strokes: Strokes,
    pub width: u8,
    byte: u32,
}

impl Cell {
    const BLANK: Self = Self {
        glyph: ' ',
        kind: Kind::Space,
        strokes: Strokes::NONE,
        width: 1,
        byte: 0,
    };

    pub fn has(self, strokes: Strokes) -> bool {
        self.strokes.has(strokes)
    }
}

/// A diagram laid out in display columns.
pub(crate) struct Grid<'a> {
    text: Cow<'a, str>,
    rows: Vec<Row>,
    cells: Vec<Cell>,
}

struct Row {
    bytes: Range<usize>,
    cells: Range<usize>,
    has_plus: bool,
}

impl<'a> Grid<'a> {
    /// Lays out rows joined by `\n`, with a tab stop every `tab_stop` columns.
    pub fn new(text: impl Into<Cow<'a, str>>, ambiguous: AmbiguousWidth, tab_stop: usize) -> Self {
        let text = text.into();
        let mut layout = Layout {
            ambiguous,
            tab_stop,
            cells: Vec::with_capacity(text.len()),
            suspects: Vec::new(),
        };
        let mut rows = Vec::with_capacity(memchr_iter(b'\n', text.as_bytes()).count() + 1);
        let mut start = 0;
        for end in memchr_iter(b'\n', text.as_bytes()).chain([text.len()]) {
            let first = layout.cells.len();
            layout.push_row(&text[start..end]);
            let own = &mut layout.cells[first..];
            ascii::mark_strokes(own, &layout.suspects);
            let has_plus = layout
                .suspects
                .iter()
                .any(|&column| own[column].glyph == '+');
            rows.push(Row {
                bytes: start..end,
                cells: first..layout.cells.len(),
                has_plus,
            });
            start = end + 1;
        }
        let mut cells = layout.cells;
        for (index, row) in rows.iter().enumerate().filter(|(_, row)| row.has_plus) {
            let (earlier, rest) = cells.split_at_mut(row.cells.start);
            let (own, later) = rest.split_at_mut(row.cells.len());
            let above = &earlier[rows[index.saturating_sub(1)].cells.start..];
            let below = &later[..rows.get(index + 1).map_or(0, |next| next.cells.len())];
            ascii::mark_anchored_pluses(above, own, below);
        }
        Self { text, rows, cells }
    }

    /// All the rows, joined by `\n`.
    pub fn whole(&self) -> &str {
        &self.text
    }

    pub fn has_tab(&self) -> bool {
        memchr(b'\t', self.text.as_bytes()).is_some()
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn width(&self, row: usize) -> Column {
        self.cells(row).len() as Column
    }

    pub fn text(&self, row: usize) -> &str {
        &self.text[self.rows[row].bytes.clone()]
    }

    /// A row's cells, indexed by column. Rows outside the diagram are empty.
    pub fn cells(&self, row: usize) -> &[Cell] {
        let row = self.rows.get(row);
        row.map_or(&[], |row| &self.cells[row.cells.clone()])
    }

    /// The cell at a place; a space anywhere outside the text.
    pub fn at(&self, row: usize, column: Column) -> Cell {
        let cell = self.cells(row).get(column as usize);
        cell.copied().unwrap_or(Cell::BLANK)
    }

    /// The row's byte at which `column` starts.
    pub fn byte(&self, row: usize, column: Column) -> usize {
        let cell = self.cells(row).get(column as usize);
        cell.map_or(self.rows[row].bytes.len(), |cell| cell.byte as usize)
    }

    /// The bytes of the grapheme that starts at a place.
    pub fn span(&self, row: usize, column: Column) -> Span {
        let end = column + Column::from(self.at(row, column).width);
        let bytes = self.byte(row, column)..self.byte(row, end);
        Span { row, bytes }
    }

    pub fn column(&self, point: Point) -> Column {
        let cells = self.cells(point.row);
        cells.partition_point(|cell| (cell.byte as usize) < point.byte) as Column
    }
}
