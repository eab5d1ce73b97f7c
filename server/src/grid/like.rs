//! Measures runs of cells, several cells at a time.

use std::ops::Not;

use wide::u32x8;

use super::{Cell, Kind};

const LANES: usize = 8;

/// A test of a cell's kind or glyph.
#[derive(Clone, Copy)]
pub(crate) struct Like {
    field: u32,
    value: u32,
    is_negated: bool,
}

impl Like {
    pub fn kind(kind: Kind) -> Self {
        Self::of(Cell::kind_field(kind))
    }

    /// `glyph` is one that a cell gave.
    pub fn glyph(glyph: char) -> Self {
        Self::of(Cell::glyph_field(glyph))
    }

    fn of((field, value): (u32, u32)) -> Self {
        Self {
            field,
            value,
            is_negated: false,
        }
    }

    /// How many of `cells` pass before the first that fails.
    #[inline]
    pub fn leading(self, cells: &[Cell]) -> usize {
        let (chunks, rest) = cells.as_chunks();
        for (index, chunk) in chunks.iter().enumerate() {
            let failures = self.failures(chunk);
            if failures != 0 {
                return index * LANES + failures.trailing_zeros() as usize;
            }
        }
        cells.len() - rest.len() + rest.iter().take_while(|&&cell| self.fits(cell)).count()
    }

    /// How many of `cells` pass after the last that fails.
    #[inline]
    pub fn trailing(self, cells: &[Cell]) -> usize {
        let (rest, chunks) = cells.as_rchunks();
        for (index, chunk) in chunks.iter().rev().enumerate() {
            let failures = self.failures(chunk);
            if failures != 0 {
                return index * LANES + failures.leading_zeros() as usize;
            }
        }
        let passing = rest.iter().rev().take_while(|&&cell| self.fits(cell));
        cells.len() - rest.len() + passing.count()
    }

    fn fits(self, cell: Cell) -> bool {
        (cell.bits() & self.field == self.value) != self.is_negated
    }

    /// One bit for each cell.
    #[inline]
    fn failures(self, cells: &[Cell; LANES]) -> u8 {
        let fields = u32x8::from(cells.map(Cell::bits)) & u32x8::splat(self.field);
        let equal = fields.simd_eq(u32x8::splat(self.value)).to_bitmask() as u8;
        if self.is_negated { equal } else { !equal }
    }
}

impl Not for Like {
    type Output = Self;

    fn not(self) -> Self {
        Self {
            is_negated: !self.is_negated,
            ..self
        }
    }
}
