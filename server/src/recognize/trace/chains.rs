//! Finds the lines that run on through labels.
//!
//! ```text
//!     │
//!  by cart      Two rails, and one line.
//!     ▼
//! ```

use crate::grid::{Grid, Kind, Row, Strokes};
use crate::model::{Mark, MarkId, RailId, Rails, Role};

/// No label is taller, which bounds the search for the line under it.
pub(crate) const MAX_LABEL_ROWS: i32 = 6;

/// Sets `rails.chains`. A lone bar that is part of a chain is drawing after all.
pub(super) fn link(grid: &Grid, rails: &mut Rails) {
    let link = |upper: RailId| {
        let next = past_label(grid, rails, rails[upper].last)?;
        let lower = rails.rail_of(next);
        (rails[lower].first == next).then_some([upper, lower])
    };
    let mut chains: Vec<_> = rails.ids().filter_map(link).collect();
    for &[upper, lower] in chains.iter().chain(chains.iter().rev()) {
        if rails[upper].role == Role::Connector || rails[lower].role == Role::Connector {
            rails.all[upper].role = Role::Connector;
            rails.all[lower].role = Role::Connector;
        }
    }
    chains.retain(|&[upper, _]| rails[upper].role == Role::Connector);
    rails.chains = chains;
}

/// The stroke in the column of `end`, under the label that `end` stops at.
pub(crate) fn past_label(grid: &Grid, rails: &Rails, end: MarkId) -> Option<MarkId> {
    let leads = |id: MarkId, stroke| {
        let mark = &rails.marks[id];
        let is_line = match rails.role(id) {
            Role::Connector => !mark.is_plus(),
            Role::Text => !mark.is_after_word && !mark.is_foreign,
            _ => false,
        };
        is_line && (mark.has(stroke) || mark.is(Kind::Head))
    };
    if !leads(end, Strokes::DOWN) {
        return None;
    }
    let Mark { row, column, .. } = rails.marks[end];
    let is_label = |&row: &Row| match grid.at(row, column).kind() {
        Kind::Space => rails.label_at(grid, row, column).is_some(),
        kind => kind == Kind::Text,
    };
    let rows = (row + 1).through(row + MAX_LABEL_ROWS).take_while(is_label);
    let next = rails.marks.at(rows.last()? + 1, column)?;
    leads(next, Strokes::UP).then_some(next)
}
