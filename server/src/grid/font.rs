//! Tells a drawing that was made for a font in which `─` and `│` take two columns.

use super::{Column, Footing, Grid, Position, Row, StrokeEnd, Strokes};
use crate::config::AmbiguousWidth;

impl Grid {
    /// The same text with its ambiguous glyphs two columns wide, if its strokes meet far better so.
    pub fn widened(&self) -> Option<Self> {
        if self.ambiguous() == AmbiguousWidth::Wide || self.whole().is_ascii() {
            return None;
        }
        // Laying out is slow, so the first two rows that miss each other are tried first.
        let row = self.rows().find(|&row| misses_next(self, row))?;
        let sample = [self.text(row), self.text(row + 1)].join("\n");
        let joints = |width| joints(&Self::new(sample.as_str(), width, self.tab_stop()));
        if joints(AmbiguousWidth::Wide) <= joints(AmbiguousWidth::Narrow) {
            return None;
        }
        let wide = Self::new(self.whole(), AmbiguousWidth::Wide, self.tab_stop());
        let misses = |grid: &Self| grid.rows().filter(|&row| misses_next(grid, row)).count();
        (2 * misses(&wide) < misses(self)).then_some(wide)
    }
}

fn ends(grid: &Grid, row: Row) -> impl Iterator<Item = StrokeEnd> {
    let cells = grid.cells(row).iter().enumerate();
    cells
        .filter(|(_, cell)| cell.strokes().has_any(Strokes::VERTICAL))
        .flat_map(move |(column, _)| {
            StrokeEnd::of(grid, Position::new(row, Column::from_index(column)))
        })
}

/// Whether an end meets a stroke, and not just the second half of a wide one.
fn is_joined(grid: &Grid, end: StrokeEnd) -> bool {
    end.footing(grid) == Footing::Joint && grid.cell(end.ahead()).width() > 0
}

/// Whether a row and the next each have a stroke that leads to the other and meets none there.
fn misses_next(grid: &Grid, row: Row) -> bool {
    let misses =
        |row, other| ends(grid, row).any(|end| end.ahead().row == other && !is_joined(grid, end));
    misses(row, row + 1) && misses(row + 1, row)
}

fn joints(grid: &Grid) -> usize {
    let ends = grid.rows().flat_map(|row| ends(grid, row));
    ends.filter(|&end| is_joined(grid, end)).count()
}
