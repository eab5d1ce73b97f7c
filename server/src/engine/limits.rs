//! The sizes past which a diagram is skipped, so that no input can stall an editor or a build.

use std::fmt;

use crate::grid::may_be_vertical;
use crate::model::Rails;
use crate::source::{Diagram, MOST_PREFIX_BYTES};

const MOST_ROWS: usize = 50_000;
const MOST_ROW_BYTES: usize = 100_000;
const MOST_STROKES: usize = 250_000;
const MOST_NESTING: usize = 200;

/// The limit that a diagram is past, and for which it was skipped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PastLimit {
    most: usize,
    unit: &'static str,
}

impl fmt::Display for PastLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "past the limit of {} {}", self.most, self.unit)
    }
}

fn hold(size: usize, most: usize, unit: &'static str) -> Result<(), PastLimit> {
    if size > most {
        Err(PastLimit { most, unit })
    } else {
        Ok(())
    }
}

pub(super) fn admit_place(diagram: &Diagram) -> Result<(), PastLimit> {
    let depth = if diagram.is_too_deep { usize::MAX } else { 0 };
    hold(
        depth,
        MOST_PREFIX_BYTES,
        "bytes of quote marks and list markers",
    )
}

pub(super) fn admit_text(text: &str) -> Result<(), PastLimit> {
    if text.len() < MOST_ROWS {
        return Ok(());
    }
    hold(text.split('\n').count(), MOST_ROWS, "rows")?;
    hold(
        text.split('\n').map(str::len).max().unwrap_or(0),
        MOST_ROW_BYTES,
        "bytes in a row",
    )?;
    hold(
        text.chars().filter(|&c| may_be_vertical(c)).count(),
        MOST_STROKES,
        "vertical strokes",
    )
}

pub(super) fn admit_rails(rails: &Rails) -> Result<(), PastLimit> {
    let deepest = rails.boxes.iter().map(|own| own.depth + 1).max();
    hold(deepest.unwrap_or(0), MOST_NESTING, "nested boxes")
}
