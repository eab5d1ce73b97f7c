//! Display widths.

use icu_properties::CodePointMapData;
use icu_properties::props::EastAsianWidth;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::config::AmbiguousWidth;

/// How many columns `text` takes, measured by grapheme.
pub(crate) fn display_width(text: &str, ambiguous: AmbiguousWidth) -> usize {
    let widths = text.graphemes(true).map(|g| grapheme_width(g, ambiguous));
    widths.sum()
}

pub(super) fn grapheme_width(grapheme: &str, ambiguous: AmbiguousWidth) -> usize {
    match ambiguous {
        AmbiguousWidth::Narrow => grapheme.width(),
        // `width_cjk` departs from UAX #11 by leaving ambiguous letters, such as `α`, narrow.
        AmbiguousWidth::Wide => match grapheme.width_cjk() {
            1 if grapheme.starts_with(is_ambiguous) => 2,
            width => width,
        },
    }
}

fn is_ambiguous(glyph: char) -> bool {
    CodePointMapData::<EastAsianWidth>::new().get(glyph) == EastAsianWidth::Ambiguous
}
