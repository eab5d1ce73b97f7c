//! A stroke that one row leaves open for the next.

use super::mark::{Mark, MarkId};
use super::outline::{Part, Side};
use crate::grid::Column;

#[derive(Clone, Copy, Debug)]
pub(super) struct Open {
    pub mark: MarkId,
    pub column: Column,
    /// Where it may return to: a part's first column, or a connector's column a row before.
    pub earlier: Column,
    /// How many rows have passed without it.
    pub missed: usize,
    pub part: Option<Part>,
    pub is_linked: bool,
    /// Set after a `+---+` that may be the bottom.
    pub may_end: bool,
}

impl Open {
    /// How far a mark is from where this stroke and the drift to its left would put it.
    pub fn step(&self, mark: &Mark, drift: Column) -> Column {
        let offset = mark.column - self.column;
        offset
            .abs()
            .min((offset - drift).abs())
            .min((mark.column - self.earlier).abs())
    }

    /// The stroke after a row without it, in which the drift to its left was `drift`.
    pub fn carried(&self, drift: Column) -> Self {
        let earlier = if self.part.is_some() {
            self.earlier
        } else {
            self.column
        };
        Self {
            column: self.column + drift,
            earlier,
            missed: self.missed + 1,
            may_end: false,
            ..*self
        }
    }

    pub fn side(&self) -> Option<Side> {
        self.part.map(|part| part.side)
    }
}
