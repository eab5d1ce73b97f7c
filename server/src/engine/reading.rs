//! One look at a diagram: its grid, its shapes, and the glyphs that are out of line.

use std::borrow::Cow;

use crate::config::Settings;
use crate::grid::{Column, Grid};
use crate::layout::intended_columns;
use crate::recognize::{MarkId, Shape, is_plain};
use crate::rules::{Misplaced, misplaced};
use crate::source::Context;

/// The tab stops in common use. A diagram that is straight at any of them is right.
const TAB_STOPS: [usize; 3] = [4, 8, 2];

pub(super) struct Reading<'a> {
    pub grid: Grid<'a>,
    pub shape: Shape,
    /// The column of each rail; empty if no rail is crooked.
    pub intended: Vec<Column>,
    pub misplaced: Vec<Misplaced>,
}

impl<'a> Reading<'a> {
    pub fn new(text: impl Into<Cow<'a, str>>, context: Context, settings: &Settings) -> Self {
        Self::traced(lay_out(text, settings), context, None).at_best_tab_stop(context, settings)
    }

    /// Like `new`, but nothing if a glance shows that no rule has anything to find.
    pub fn unless_plain(text: Cow<'a, str>, context: Context, settings: &Settings) -> Option<Self> {
        let grid = lay_out(text, settings);
        (!is_plain(&grid, context, settings.profile))
            .then(|| Self::traced(grid, context, None).at_best_tab_stop(context, settings))
    }

    /// Like `new`, for a text that is `earlier` with some rows changed.
    pub fn after(earlier: &Reading, text: String, context: Context, settings: &Settings) -> Self {
        let grid = Grid::after(&earlier.grid, text, TAB_STOPS[0]);
        Self::traced(grid, context, Some(&earlier.shape)).at_best_tab_stop(context, settings)
    }

    fn at_best_tab_stop(self, context: Context, settings: &Settings) -> Self {
        if self.misplaced.is_empty() || !self.grid.has_tab() {
            return self;
        }
        let mut others = TAB_STOPS[1..].iter().map(|&tab_stop| {
            let grid = Grid::new(self.text().to_owned(), settings.ambiguous_width, tab_stop);
            Self::traced(grid, context, None)
        });
        others
            .find(|other| other.misplaced.is_empty())
            .unwrap_or(self)
    }

    fn traced(grid: Grid<'a>, context: Context, earlier: Option<&Shape>) -> Self {
        let shape = Shape::trace(&grid, context, earlier);
        let (mut intended, mut found) = (Vec::new(), Vec::new());
        if shape.is_crooked() {
            intended = intended_columns(&grid, &shape);
            found = misplaced(&grid, &shape, &intended);
        }
        Self {
            grid,
            shape,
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

fn lay_out<'a>(text: impl Into<Cow<'a, str>>, settings: &Settings) -> Grid<'a> {
    Grid::new(text, settings.ambiguous_width, TAB_STOPS[0])
}
