//! Turns text into cells, one for each display column.

use std::collections::BTreeSet;
use std::iter::repeat_n;
use std::mem::take;

use memchr::memchr;
use unicode_segmentation::UnicodeSegmentation;

use super::width::grapheme_width;
use super::{Cell, Grid, Row, RowExtent, Strokes, ascii, cornerless, is_box_drawing};
use crate::config::AmbiguousWidth;

impl Grid {
    /// Lays out rows joined by `\n`, with a tab stop every `tab_stop` columns.
    pub fn new(text: impl Into<String>, ambiguous: AmbiguousWidth, tab_stop: usize) -> Self {
        let text = text.into();
        let mut builder = Builder {
            ambiguous,
            tab_stop,
            cells: Vec::with_capacity(text.len()),
            offsets: Vec::with_capacity(text.len()),
            row_start: 0,
        };
        let (mut rows, mut start) = (Vec::new(), 0);
        for row in text.split('\n') {
            builder.push_row(row);
            rows.push(RowExtent {
                bytes: start..start + row.len(),
                cells: builder.row_start..builder.cells.len(),
            });
            start += row.len() + 1;
        }
        let mut grid = Self {
            reads_cornerless: false,
            has_tab: text.contains('\t'),
            text,
            rows,
            cells: builder.cells,
            offsets: builder.offsets,
            tab_stop,
            ambiguous,
        };
        grid.anchor_pluses();
        grid
    }

    /// Lays out another text in the same way.
    pub fn with_text(&self, text: String) -> Self {
        let grid = Self::new(text, self.ambiguous, self.tab_stop);
        match self.reads_cornerless {
            true => grid.with_cornerless_boxes(),
            false => grid,
        }
    }

    /// Also takes `=====`, `_____` and the like for borders. Such boxes are realigned like any other,
    /// but nothing is drawn in their pens, so the drawing operations leave this out.
    pub fn with_cornerless_boxes(mut self) -> Self {
        self.reads_cornerless = true;
        let found = cornerless::find(&self);
        let past_end = found.iter().filter(|(at, _)| self.index(*at).is_none());
        let short_rows: BTreeSet<Row> = past_end.map(|(at, _)| at.row).collect();
        if !short_rows.is_empty() {
            self.lengthen(&short_rows);
        }
        for (at, cell) in found {
            if let Some(index) = self.index(at) {
                self.cells[index] = cell;
            }
        }
        self
    }

    /// Gives some rows a cell for the blank that follows their text.
    fn lengthen(&mut self, rows: &BTreeSet<Row>) {
        let (cells, offsets) = (take(&mut self.cells), take(&mut self.offsets));
        for (index, extent) in self.rows.iter_mut().enumerate() {
            let start = self.cells.len();
            self.cells.extend(&cells[extent.cells.clone()]);
            self.offsets.extend(&offsets[extent.cells.clone()]);
            if rows.contains(&Row::from_index(index)) {
                self.cells.push(Cell::BLANK);
                self.offsets.push(extent.bytes.len() as u32);
            }
            extent.cells = start..self.cells.len();
        }
    }

    fn anchor_pluses(&mut self) {
        for row in self.rows() {
            if memchr(b'+', self.text(row).as_bytes()).is_none() {
                continue;
            }
            let [above, own, below] = [row - 1, row, row + 1].map(|row| self.cell_range(row));
            let (earlier, rest) = self.cells.split_at_mut(own.start);
            let (own, later) = rest.split_at_mut(own.len());
            ascii::mark_anchored_pluses(&earlier[above], own, &later[..below.len()]);
        }
    }
}

struct Builder {
    ambiguous: AmbiguousWidth,
    tab_stop: usize,
    cells: Vec<Cell>,
    offsets: Vec<u32>,
    /// The first cell of the row in hand.
    row_start: usize,
}

impl Builder {
    fn push_row(&mut self, row: &str) {
        self.row_start = self.cells.len();
        let mut at = 0;
        while at < row.len() {
            at = self.push_simple(row, at);
            if let Some(grapheme) = row[at..].graphemes(true).next() {
                self.push_grapheme(grapheme, at);
                at += grapheme.len();
            }
        }
        ascii::mark_strokes(&mut self.cells[self.row_start..], row);
    }

    /// The fast path: pushes the simple characters from the byte `start` on, without segmenting.
    /// Leaves the last if something else follows, which may join it. Returns where it stopped.
    fn push_simple(&mut self, row: &str, start: usize) -> usize {
        let first = self.cells.len();
        for (offset, glyph) in row[start..].char_indices() {
            if !self.is_simple(glyph) {
                if self.cells.len() == first {
                    return start;
                }
                self.cells.pop();
                return self.offsets.pop().map_or(start, |last| last as usize);
            }
            self.cells.push(Cell::new(glyph, 1));
            self.offsets.push((start + offset) as u32);
        }
        row.len()
    }

    /// Whether a character takes one column and never joins the one before it.
    fn is_simple(&self, glyph: char) -> bool {
        matches!(glyph, ' '..='~')
            || is_box_drawing(glyph) && self.ambiguous == AmbiguousWidth::Narrow
    }

    fn push_grapheme(&mut self, grapheme: &str, offset: usize) {
        let column = self.cells.len() - self.row_start;
        let width = match grapheme {
            "\t" => self.tab_stop - column % self.tab_stop,
            _ => grapheme_width(grapheme, self.ambiguous).min(u8::MAX.into()),
        };
        if width == 0 {
            return self.share_last_cell();
        }
        let cell = match grapheme.parse() {
            Ok(only) => Cell::new(only, width as u8),
            Err(_) => Cell::cluster(width as u8),
        };
        self.cells.push(cell);
        self.cells.extend(repeat_n(cell.continuation(), width - 1));
        self.offsets.extend(repeat_n(offset as u32, width));
    }

    /// An invisible character shares the cell before it. If that is a space or a line, it becomes
    /// text, since resizing its run could delete the character.
    fn share_last_cell(&mut self) {
        let row = &mut self.cells[self.row_start..];
        let last = row.iter().rposition(|cell| cell.width() > 0).unwrap_or(0);
        for cell in &mut row[last..] {
            if !cell.strokes().has_any(Strokes::VERTICAL) {
                *cell = Cell::cluster(cell.width() as u8);
            }
        }
    }
}
