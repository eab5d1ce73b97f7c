//! A drawing as an operation sees it, before and after.

use crate::config::AmbiguousWidth;
use crate::grid::{Grid, TAB_STOPS};
use crate::model::Model;
use crate::recognize;
use crate::source::Context;

/// A drawing's text, and what it is made of.
pub(crate) struct Drawing {
    pub grid: Grid,
    pub model: Model,
    pub context: Context,
}

impl Drawing {
    /// `None` if the text has a tab, whose width would change with every move.
    pub fn read(text: &str, context: Context, ambiguous: AmbiguousWidth) -> Option<Self> {
        (!text.contains('\t')).then(|| Self::of(Grid::new(text, ambiguous, 1), context))
    }

    /// Reads any text, at the tab stop and the width of glyphs for which it was drawn.
    pub fn as_drawn(text: &str, context: Context, ambiguous: AmbiguousWidth) -> Self {
        let at = |tab_stop| {
            let grid = Grid::new(text, ambiguous, tab_stop);
            Self::of(grid.widened().unwrap_or(grid), context)
        };
        let usual = at(TAB_STOPS[0]);
        if !usual.grid.has_tab() || !usual.model.rails.is_crooked() {
            return usual;
        }
        let mut others = TAB_STOPS[1..].iter().map(|&tab_stop| at(tab_stop));
        others
            .find(|other| !other.model.rails.is_crooked())
            .unwrap_or(usual)
    }

    /// Reads another text in the same way as this one. `None` if only the other has a tab.
    pub fn reread(&self, text: &str) -> Option<Self> {
        let read = || Self::of(self.grid.with_text(text.to_owned()), self.context);
        (self.grid.has_tab() || !text.contains('\t')).then(read)
    }

    fn of(grid: Grid, context: Context) -> Self {
        let model = recognize::recognize(&grid, context);
        Self {
            grid,
            model,
            context,
        }
    }

    pub fn text(&self) -> &str {
        self.grid.whole()
    }
}
