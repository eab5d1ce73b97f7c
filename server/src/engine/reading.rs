//! One look at a diagram: its grid, its rails, and the glyphs that are out of line.

use crate::config::Settings;
use crate::grid::Grid;
use crate::layout::{Columns, intended_columns};
use crate::model::{MarkId, Rails};
use crate::recognize::trace;
use crate::rules::{Misplaced, misplaced};
use crate::source::Context;

/// The tab stops in common use. A diagram that is straight at any of them is right.
const TAB_STOPS: [usize; 3] = [4, 8, 2];

pub(super) struct Reading {
    pub grid: Grid,
    pub rails: Rails,
    /// The column of each rail; empty if no rail is crooked.
    pub intended: Columns,
    pub misplaced: Vec<Misplaced>,
}

impl Reading {
    pub fn new(text: impl Into<String>, context: Context, settings: &Settings) -> Self {
        let grid = Grid::new(text, settings.ambiguous_width, TAB_STOPS[0]);
        Self::traced(grid, context).at_best_tab_stop(context, settings)
    }

    fn at_best_tab_stop(self, context: Context, settings: &Settings) -> Self {
        if self.misplaced.is_empty() || !self.grid.has_tab() {
            return self;
        }
        let mut others = TAB_STOPS[1..].iter().map(|&tab_stop| {
            let grid = Grid::new(self.text(), settings.ambiguous_width, tab_stop);
            Self::traced(grid, context)
        });
        others
            .find(|other| other.misplaced.is_empty())
            .unwrap_or(self)
    }

    fn traced(grid: Grid, context: Context) -> Self {
        let rails = trace(&grid, context);
        let (mut intended, mut found) = (Columns::new(), Vec::new());
        if rails.is_crooked() {
            intended = intended_columns(&grid, &rails);
            found = misplaced(&grid, &rails, &intended);
        }
        Self {
            grid,
            rails,
            intended,
            misplaced: found,
        }
    }

    pub fn text(&self) -> &str {
        self.grid.whole()
    }

    pub fn fault_at(&self, mark: MarkId) -> Option<&Misplaced> {
        let index = self
            .misplaced
            .binary_search_by_key(&mark, |fault| fault.mark);
        index.ok().map(|index| &self.misplaced[index])
    }

    pub fn is_misplaced(&self, mark: MarkId) -> bool {
        self.fault_at(mark).is_some()
    }
}
