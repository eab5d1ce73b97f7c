//! A stroke that one row leaves open for the next.

use super::mark::{Mark, MarkId, Marks};
use super::outline::{Part, Side};
use crate::grid::{Column, Kind, Strokes};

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

/// Leaves in `partners` the mark of `row` that goes on from each stroke in its column, if any.
/// Says whether that leaves nothing in doubt.
pub(super) fn find_partners_in_place(
    marks: &Marks,
    row: usize,
    open: &[Open],
    partners: &mut Vec<Option<MarkId>>,
) -> bool {
    partners.clear();
    let ids = marks.on(row);
    let mut rest = marks.slice(ids.clone());
    // Whether some stroke ends, whether some starts, and whether any of those is more than a `+`.
    let (mut has_end, mut has_start, mut is_end_loose, mut is_start_loose) =
        (false, false, false, false);
    let mut leave = |mark: &Mark| {
        if mark.has(Strokes::UP) {
            has_start = true;
            is_start_loose |= !mark.is_plus();
        }
    };
    let mut is_wall_lost = false;
    for open in open {
        if open.column != open.earlier {
            return false;
        }
        while let [mark, later @ ..] = rest
            && mark.column < open.column
        {
            leave(mark);
            rest = later;
        }
        if let [mark, later @ ..] = rest
            && mark.column == open.column
            && mark.has(Strokes::UP)
        {
            if mark.is(Kind::Head) && mark.is_after_word() && open.part.is_some() {
                return false;
            }
            partners.push(Some(ids.end - rest.len()));
            rest = later;
        } else {
            is_wall_lost |= open.part.is_some() && !open.may_end;
            has_end = true;
            is_end_loose |= !marks[open.mark].is_plus();
            partners.push(None);
        }
    }
    rest.iter().for_each(leave);
    match is_wall_lost {
        true => marks.rising_on(row).next().is_none(),
        false => !(has_end && has_start && (is_end_loose || is_start_loose)),
    }
}
