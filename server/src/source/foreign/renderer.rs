//! Programs that render a fence's drawing, and count its columns in ways of their own.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::paragraphs;
use crate::config::AmbiguousWidth;
use crate::source::tag::Tag;

#[derive(Clone, Copy)]
pub(super) enum Renderer {
    /// aasvg and GoAT give each code point one cell.
    Goat,
    /// It pads wide characters.
    Svgbob,
}

impl Renderer {
    pub fn of(tag: &Tag) -> Option<Self> {
        match tag.language() {
            "aasvg" | "goat" => Some(Self::Goat),
            "bob" | "svgbob" => Some(Self::Svgbob),
            _ => None,
        }
    }

    /// The runs of rows, between blank ones, that it may put in other columns than an editor does.
    /// To straighten those for the eye would make them crooked in the picture.
    pub fn disputed(self, rows: &[&str], ambiguous: AmbiguousWidth) -> Vec<Range<usize>> {
        let is_disputed = |grapheme: &str| {
            let rendered: usize = grapheme.chars().map(|glyph| self.width(glyph)).sum();
            let may_be_widened = ambiguous == AmbiguousWidth::Wide && !grapheme.is_ascii();
            grapheme == "\t" || rendered != grapheme.width() || rendered == 1 && may_be_widened
        };
        let holds_one = |row: &&str| row.graphemes(true).any(is_disputed);
        let disputed = paragraphs(rows).filter(|run| rows[run.clone()].iter().any(holds_one));
        disputed.collect()
    }

    fn width(self, glyph: char) -> usize {
        match self {
            Self::Goat => 1,
            Self::Svgbob => glyph.width().unwrap_or(1).max(1),
        }
    }
}
