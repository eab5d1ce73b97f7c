//! Builds a grid, row by row.

use std::borrow::Cow;

use super::layout::Layout;
use super::{Grid, Row, ascii};
use crate::config::AmbiguousWidth;

impl<'a> Grid<'a> {
    /// Lays out rows joined by `\n`, with a tab stop every `tab_stop` columns.
    pub fn new(text: impl Into<Cow<'a, str>>, ambiguous: AmbiguousWidth, tab_stop: usize) -> Self {
        Self::of(text.into(), ambiguous, tab_stop, None)
    }

    /// Like `new`, for a text that shares rows with `earlier`. Those are not laid out again.
    pub fn after(earlier: &Grid, text: String, tab_stop: usize) -> Self {
        let source = Some(earlier).filter(|grid| !grid.has_tab && !grid.has_block);
        Self::of(text.into(), earlier.ambiguous, tab_stop, source)
    }

    fn of(
        text: Cow<'a, str>,
        ambiguous: AmbiguousWidth,
        tab_stop: usize,
        earlier: Option<&Grid>,
    ) -> Self {
        let mut layout = Layout::new(&text, ambiguous, tab_stop);
        let mut rows = Vec::with_capacity(earlier.map_or(text.len() / 32 + 8, Grid::height));
        let mut start = 0;
        while start <= text.len() {
            let (first_cell, first_piece) = (layout.cells.len(), layout.pieces.len());
            let index = rows.len();
            let mut has_loose_plus = false;
            let lender = earlier.filter(|grid| grid.lends(index, &text.as_bytes()[start..]));
            let end = match lender {
                Some(grid) => {
                    let bytes = &grid.rows[index].bytes;
                    layout.copy_row(grid.cells(index), grid.pieces(index), bytes.start, start);
                    start + bytes.len()
                }
                None => {
                    let end = layout.push_row(start);
                    let own = &mut layout.cells[first_cell..];
                    has_loose_plus = layout.has_suspect
                        && ascii::mark_strokes(own, &layout.pieces[first_piece..]);
                    end
                }
            };
            rows.push(Row {
                bytes: start..end,
                first_cell,
                width: layout.cells.len() - first_cell,
                pieces: first_piece..layout.pieces.len(),
                has_loose_plus,
                is_copied: lender.is_some(),
            });
            start = end + 1;
        }
        let Layout {
            cells,
            pieces,
            has_tab,
            has_block,
            ..
        } = layout;
        let mut grid = Self {
            text,
            rows,
            cells,
            pieces,
            ambiguous,
            has_tab,
            has_block,
        };
        grid.anchor_pluses();
        grid
    }

    /// Whether one of its rows is the first of `text`, and reads the same whatever is around it.
    fn lends(&self, row: usize, text: &[u8]) -> bool {
        self.rows.get(row).is_some_and(|row| {
            let own = &self.text.as_bytes()[row.bytes.clone()];
            matches!(text.get(own.len()), None | Some(b'\n'))
                && text.starts_with(own)
                && !row.has_loose_plus
        })
    }

    fn anchor_pluses(&mut self) {
        let rows = &self.rows;
        for (index, row) in rows
            .iter()
            .enumerate()
            .filter(|(_, row)| row.has_loose_plus)
        {
            let (earlier, rest) = self.cells.split_at_mut(row.first_cell);
            let (own, later) = rest.split_at_mut(row.width);
            let above = &earlier[rows[index.saturating_sub(1)].first_cell..];
            let below = &later[..rows.get(index + 1).map_or(0, |next| next.width)];
            ascii::mark_anchored_pluses(above, own, below, &self.pieces[row.pieces.clone()]);
        }
    }
}
