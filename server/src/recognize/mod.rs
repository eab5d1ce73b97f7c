//! Reads a grid: which glyphs are boxes, lines and labels, drifted or not.

mod lookalike;
pub(crate) mod structure;
mod trace;

pub(crate) use lookalike::is_shown_otherwise;
pub(crate) use trace::{MAX_LABEL_ROWS, trace};
