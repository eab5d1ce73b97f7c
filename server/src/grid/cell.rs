//! What stands in one display column of a row.

use super::{Kind, Strokes};

const KIND_AT: u32 = 21;
const STROKES_AT: u32 = 24;
const WIDTH_AT: u32 = 28;

/// A wide grapheme repeats its cell, with a width of 0. Packed, since there is one for each column.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell(u32);

impl Cell {
    pub const BLANK: Self = Self::ascii(b' ');
    /// A grapheme that measures more is taken to be this wide.
    pub(super) const MOST_WIDTH: usize = 15;

    pub(super) const fn new(glyph: char, kind: Kind, strokes: Strokes, width: u8) -> Self {
        Self(
            glyph as u32
                | (kind as u32) << KIND_AT
                | (strokes.bits() as u32) << STROKES_AT
                | (width as u32) << WIDTH_AT,
        )
    }

    /// Printable ASCII, before its neighbours have had their say.
    pub(super) const fn ascii(byte: u8) -> Self {
        let kind = if byte == b' ' {
            Kind::Space
        } else {
            Kind::Text
        };
        Self::new(byte as char, kind, Strokes::NONE, 1)
    }

    /// The same glyph, taken for something else.
    pub fn taken_for(self, kind: Kind, strokes: Strokes) -> Self {
        Self::new(self.glyph(), kind, strokes, self.width())
    }

    /// The grapheme's only character, or U+FFFD where it has several.
    pub fn glyph(self) -> char {
        char::from_u32(self.0 % (1 << KIND_AT)).unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    pub fn kind(self) -> Kind {
        match self.0 >> KIND_AT & 7 {
            0 => Kind::Space,
            1 => Kind::Text,
            2 => Kind::Line,
            3 => Kind::Bar,
            4 => Kind::Joint,
            _ => Kind::Head,
        }
    }

    pub fn strokes(self) -> Strokes {
        Strokes::from_bits((self.0 >> STROKES_AT) as u8)
    }

    pub fn width(self) -> u8 {
        (self.0 >> WIDTH_AT) as u8
    }

    pub fn has(self, strokes: Strokes) -> bool {
        self.strokes().has(strokes)
    }
}
