//! The tracer: finds boxes and rails, even where their glyphs have drifted out of line.
//!
//! 1. `marks` lists the glyphs that have a vertical stroke.
//! 2. `sweep` goes down the rows and links each mark to one above it. Where they are not simply in
//!    the same columns, `align` picks the cheapest links by the prices in `costs`. Then
//!    `messages` links the lifelines that a message has pushed aside.
//! 3. `assemble` strings the links into rails and boxes.
//! 4. `prune` cuts the crooked links that too little speaks for. `junctions` adds the far ones
//!    that nothing speaks against.
//! 5. `text` and `chains` decide which short rails are only text.
//! 6. `nudge` looks for a cheaper explanation of a crooked row than the sweep found.

mod align;
mod assemble;
mod candidate;
mod chains;
mod costs;
mod junctions;
mod marks;
mod messages;
mod nudge;
mod prune;
mod strand;
mod sweep;
mod text;
mod unfinished;

use super::regions::is_packet_layout;
use crate::grid::Grid;
use crate::model::{MarkId, Rails};
use crate::source::Context;
use candidate::Candidate;
pub(crate) use chains::{MAX_LABEL_ROWS, past_label};

pub(crate) fn trace(grid: &Grid, context: Context) -> Rails {
    let rails = trace_row_by_row(grid, context);
    let nudges = nudge::find(grid, &rails.marks);
    if nudges.iter().all(|nudge| nudge.is_known_to(&rails)) {
        return rails;
    }
    // The text as it was meant shows which marks belong together.
    let meant = grid.with_text(nudge::apply(grid, &rails.marks, &nudges));
    let mut traced = trace_row_by_row(&meant, context);
    if traced.marks.len() != rails.marks.len() {
        return rails;
    }
    traced.marks = rails.marks;
    for id in traced.ids() {
        let column = traced.marks[traced[id].first].column;
        let is_crooked = traced.marks_of(id).any(|mark| mark.column != column);
        traced.all[id].is_crooked = is_crooked;
    }
    traced
}

/// The text with each row put right that one run of spaces can put right, if there is any such row.
/// `may_move` picks among them, by the first mark that would move.
pub(crate) fn nudged(
    grid: &Grid,
    rails: &Rails,
    may_move: impl Fn(MarkId) -> bool,
) -> Option<String> {
    let mut nudges = nudge::find(grid, &rails.marks);
    nudges.retain(|nudge| may_move(nudge.first));
    (!nudges.is_empty()).then(|| nudge::apply(grid, &rails.marks, &nudges))
}

fn trace_row_by_row(grid: &Grid, context: Context) -> Rails {
    let mut rails = Rails {
        marks: marks::find(grid),
        ..Rails::default()
    };
    let mut sweep = sweep::sweep(grid, &rails.marks);
    drop_lookalikes(grid, &rails, &mut sweep.boxes);
    messages::link(grid, &rails.marks, &mut sweep);
    assemble::assemble(&mut rails, &sweep);
    rails.unfinished = unfinished::find(grid, &rails, &sweep.unconfirmed);
    if prune::cut_doubtful_links(grid, &rails, &mut sweep, context) {
        assemble::assemble(&mut rails, &sweep);
    }
    if context != Context::Code && junctions::link_far_connectors(grid, &rails, &mut sweep) {
        assemble::assemble(&mut rails, &sweep);
    }
    text::demote(grid, &mut rails);
    if rails.is_crooked() {
        chains::link(grid, &mut rails);
    }
    rails
}

/// Drops the boxes that are not ours to straighten: a packet layout's fields.
fn drop_lookalikes(grid: &Grid, rails: &Rails, boxes: &mut Vec<Candidate>) {
    let marks = &rails.marks;
    let is_ascii = |own: &Candidate| marks[own.top[0]].is_plus();
    if boxes.iter().any(is_ascii) && is_packet_layout(grid) {
        boxes.retain(|own| !is_ascii(own));
    }
}
