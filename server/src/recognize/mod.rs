//! Reads a grid: which glyphs are boxes, lines and labels, drifted or not.

pub(crate) mod alignment;
mod boxes;
mod drawings;
mod edges;
mod groups;
mod labels;
mod lookalike;
mod regions;
mod sheet;
mod strokes;
mod tolerances;
mod trace;

use std::sync::Arc;

use crate::grid::Grid;
use crate::model::{Model, Owner, Rails, Target};
use crate::source::Context;
pub(crate) use drawings::{CUTTER, Drawing, drawings};
pub(crate) use groups::Groups;
pub(crate) use lookalike::is_shown_otherwise;
use sheet::Sheet;
pub(crate) use trace::{MAX_LABEL_ROWS, nudged, past_label, trace};

/// The model of one drawing. It depends on no profile and on no rule.
pub(crate) fn recognize(grid: &Grid, context: Context) -> Model {
    recognize_traced(grid, Arc::new(trace(grid, context)), context)
}

/// Like `recognize`, for a grid that is traced already. Each stage claims cells from what is left.
pub(crate) fn recognize_traced(grid: &Grid, rails: Arc<Rails>, context: Context) -> Model {
    let mut sheet = Sheet::new(grid, &rails);
    boxes::claim_traced(&mut sheet);
    let opaque = regions::claim(&mut sheet);
    strokes::decide(&mut sheet);
    boxes::complete(&mut sheet, &opaque, context != Context::Code);
    strokes::resolve_pluses(&mut sheet);
    let (mut edges, ends_at_text) = edges::find(&mut sheet);
    let labels = labels::find(&mut sheet, &mut edges);
    for end in ends_at_text {
        if let Owner::Label(id) = sheet.cells.owner(end.text) {
            edges[end.edge].ends[end.end].target = Target::Label(id);
        }
    }
    let Sheet { boxes, cells, .. } = sheet;
    Model {
        boxes,
        edges,
        labels,
        opaque,
        rails,
        cells,
    }
}
