//! One look at a diagram: its grid, its rails, and the glyphs that are out of line.

use std::cell::OnceCell;
use std::sync::Arc;

use crate::config::Settings;
use crate::grid::{Grid, TAB_STOPS};
use crate::layout::{Columns, intended_columns};
use crate::model::{MarkId, Model, Rails};
use crate::recognize::{recognize_traced, trace};
use crate::rules::{Misplaced, misplaced};
use crate::source::Context;

pub(super) struct Reading {
    pub grid: Grid,
    pub rails: Arc<Rails>,
    /// The column of each rail; empty if no rail is crooked.
    pub intended: Columns,
    pub misplaced: Vec<Misplaced>,
    context: Context,
    /// Made when first asked for, since the steps of a repair need only the rails.
    model: OnceCell<Model>,
}

impl Reading {
    pub fn new(text: impl Into<String>, context: Context, settings: &Settings) -> Self {
        let grid = Grid::new(text, settings.ambiguous_width, TAB_STOPS[0]);
        Self::traced(grid.widened().unwrap_or(grid), context).at_best_tab_stop(context)
    }

    fn at_best_tab_stop(self, context: Context) -> Self {
        if self.misplaced.is_empty() || !self.grid.has_tab() {
            return self;
        }
        let mut others = TAB_STOPS[1..].iter().map(|&tab_stop| {
            let grid = Grid::new(self.text(), self.grid.ambiguous(), tab_stop);
            Self::traced(grid, context)
        });
        others
            .find(|other| other.misplaced.is_empty())
            .unwrap_or(self)
    }

    fn traced(grid: Grid, context: Context) -> Self {
        let grid = grid.with_cornerless_boxes();
        let rails = trace(&grid, context);
        let (mut intended, mut found) = (Columns::new(), Vec::new());
        if rails.is_crooked() {
            intended = intended_columns(&grid, &rails);
            found = misplaced(&grid, &rails, &intended);
        }
        Self {
            grid,
            rails: Arc::new(rails),
            intended,
            misplaced: found,
            context,
            model: OnceCell::new(),
        }
    }

    pub fn model(&self) -> &Model {
        let recognize = || recognize_traced(&self.grid, Arc::clone(&self.rails), self.context);
        self.model.get_or_init(recognize)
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
