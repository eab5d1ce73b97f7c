//! One look at a diagram: its grid, its shapes, and the glyphs that are out of line.

use std::borrow::Cow;

use crate::config::Settings;
use crate::grid::{Column, Grid};
use crate::repair::intended_columns;
use crate::rules::{Misplaced, misplaced};
use crate::shape::{MarkId, Shape};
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
        let read = |text: Cow<'a, str>, tab_stop| {
            let grid = Grid::new(text, settings.ambiguous_width, tab_stop);
            let shape = Shape::trace(&grid, context);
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
        };
        let first = read(text.into(), TAB_STOPS[0]);
        if first.misplaced.is_empty() || !first.grid.has_tab() {
            return first;
        }
        let mut others = TAB_STOPS[1..]
            .iter()
            .map(|&tab_stop| read(first.text().to_owned().into(), tab_stop));
        others
            .find(|other| other.misplaced.is_empty())
            .unwrap_or(first)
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
