//! Display widths.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::config::AmbiguousWidth;

/// A display column of a diagram, from 0.
pub(crate) type Column = i32;

/// How many columns `text` takes, measured by grapheme.
pub(crate) fn display_width(text: &str, ambiguous: AmbiguousWidth) -> usize {
    let widths = text.graphemes(true).map(|g| grapheme_width(g, ambiguous));
    widths.sum()
}

pub(super) fn grapheme_width(grapheme: &str, ambiguous: AmbiguousWidth) -> usize {
    match ambiguous {
        AmbiguousWidth::Narrow => grapheme.width(),
        AmbiguousWidth::Wide => grapheme.width_cjk(),
    }
}
