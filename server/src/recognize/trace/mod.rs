//! The tracer: finds boxes and rails, even where their glyphs have drifted out of line.
//!
//! 1. `marks` lists the glyphs that have a vertical stroke.
//! 2. `sweep` goes down the rows and links each mark to one above it. Where they are not simply in
//!    the same columns, `align` picks the cheapest links by the prices in `costs`.
//! 3. `assemble` strings the links into rails and boxes.
//! 4. `prune` cuts the crooked links that too little speaks for.
//! 5. `text` and `chains` decide which short rails are only text.

mod align;
mod assemble;
mod candidate;
mod chains;
mod costs;
mod marks;
mod prune;
mod strand;
mod sweep;
mod text;
mod unfinished;

use super::lookalike::is_packet_layout;
use crate::grid::Grid;
use crate::model::Rails;
use crate::source::Context;
use candidate::Candidate;
pub(crate) use chains::MAX_LABEL_ROWS;

pub(crate) fn trace(grid: &Grid, context: Context) -> Rails {
    let mut rails = Rails {
        marks: marks::find(grid),
        ..Rails::default()
    };
    let mut sweep = sweep::sweep(grid, &rails.marks);
    drop_lookalikes(grid, &rails, &mut sweep.boxes);
    assemble::assemble(&mut rails, &sweep);
    rails.unfinished = unfinished::find(grid, &rails, &sweep.unconfirmed);
    if prune::cut_doubtful_links(grid, &rails, &mut sweep, context) {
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
