//! Graphemes, display widths, and the one table of glyphs and their strokes.

mod width;

pub(crate) use width::{Column, display_width};
