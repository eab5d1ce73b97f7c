//! Renaming a label, in one edit that leaves its drawing straight.

use std::ops::Range;

use super::actions::Outcome;
use super::document::Document;
use super::refactorings::Place;
use crate::edit::ops;
use crate::source::Span;

impl Document {
    /// The bytes of the label that a rename at `cursor` would replace, and its text as shown.
    pub fn name_at(&self, cursor: usize) -> Option<(Range<usize>, String)> {
        let place = self.place(cursor).ok()?;
        let (span, name) = name_in(&place)?;
        Some((place.workpiece.locate(span), name))
    }

    pub fn rename(&self, cursor: usize, name: &str) -> Outcome {
        let place = self.place(cursor)?;
        let (span, _) = name_in(&place).ok_or(ops::NO_LABEL)?;
        place.workpiece.rename(&span, name)
    }
}

fn name_in(place: &Place) -> Option<(Span, String)> {
    let (line, grid) = (
        place.with_site(ops::name_at)?,
        &place.workpiece.drawing.grid,
    );
    let name = grid.slice(line.row, line.columns.clone()).to_owned();
    Some((grid.span_of(line.row, line.columns), name))
}
