//! A drawing as an operation sees it, before and after.

use crate::config::AmbiguousWidth;
use crate::grid::Grid;
use crate::model::Model;
use crate::recognize;
use crate::source::Context;

/// A drawing's text, and what it is made of.
pub(crate) struct Drawing {
    pub grid: Grid,
    pub model: Model,
    context: Context,
}

impl Drawing {
    /// `None` if the text has a tab, whose width would change with every move.
    pub fn read(text: &str, context: Context, ambiguous: AmbiguousWidth) -> Option<Self> {
        if text.contains('\t') {
            return None;
        }
        let grid = Grid::new(text, ambiguous, 1);
        let model = recognize::recognize(&grid, context);
        Some(Self {
            grid,
            model,
            context,
        })
    }

    /// Reads another text in the same way as this one.
    pub fn reread(&self, text: &str) -> Option<Self> {
        Self::read(text, self.context, self.grid.ambiguous())
    }

    pub fn text(&self) -> &str {
        self.grid.whole()
    }
}
