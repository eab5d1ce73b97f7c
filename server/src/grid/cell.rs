//! What stands in one display column of a row.

use wide::bytemuck::cast;
use wide::{u8x16, u16x8};

use super::glyph::classify;
use super::{Kind, Strokes};

/// Every drawing glyph fits in these bits, and no surrogate does, so reading one back needs no check.
const GLYPH_BITS: u32 = 0x7fff;
const KIND_AT: u32 = 16;
const KIND_BITS: u32 = 7;
const STROKES_AT: u32 = 20;
const WIDTH_AT: u32 = 24;

const ANY_LETTER: char = 'ª';
const ANY_SIGN: char = '¤';

/// A wide grapheme repeats its cell, with a width of 0. Packed, since there is one for each column.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell(u32);

impl Cell {
    pub const BLANK: Self = Self::ascii(b' ');

    /// The cell of a grapheme, whose `only` character is given unless it has several.
    pub(super) fn of(only: Option<char>, width: u8) -> Self {
        let glyph = match only {
            Some(glyph) if u32::from(glyph) <= GLYPH_BITS => glyph,
            // Han and Hangul are common, and slow to look up.
            Some('\u{8000}'..='\u{9fff}' | '\u{ac00}'..='\u{d7a3}') => ANY_LETTER,
            Some(glyph) if glyph.is_alphanumeric() => ANY_LETTER,
            _ => ANY_SIGN,
        };
        let (kind, strokes) = classify(glyph);
        Self::new(glyph, kind, strokes, width)
    }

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

    /// `ascii` of each byte, all at once.
    #[inline]
    pub(super) fn all_ascii(bytes: u8x16) -> [Self; 16] {
        let ones = u8x16::splat(1);
        // Where they are equal the comparison gives -1.
        let kinds = bytes.simd_eq(u8x16::splat(b' ')) + ones;
        let pairs = |low: u8x16, high| -> [u16x8; 2] {
            cast([low.interleave_low(high), low.interleave_high(high)])
        };
        let ([a, b], [c, d]) = (pairs(bytes, u8x16::ZERO), pairs(kinds, ones));
        let cells: [u32; 16] = cast([
            a.interleave_low(c),
            a.interleave_high(c),
            b.interleave_low(d),
            b.interleave_high(d),
        ]);
        cells.map(|bytes| Self(u32::from_le(bytes)))
    }

    pub(super) fn bits(self) -> u32 {
        self.0
    }

    /// The bits that hold the kind, and what they are for `kind`.
    pub(super) fn kind_field(kind: Kind) -> (u32, u32) {
        (KIND_BITS << KIND_AT, (kind as u32) << KIND_AT)
    }

    /// The bits that hold the glyph, and what they are for `glyph`.
    pub(super) fn glyph_field(glyph: char) -> (u32, u32) {
        (GLYPH_BITS, glyph.into())
    }

    /// A further column of the same wide grapheme.
    pub(super) fn repeated(self) -> Self {
        Self::new(self.glyph(), self.kind(), self.strokes(), 0)
    }

    /// The same glyph, taken for something else.
    pub fn taken_for(self, kind: Kind, strokes: Strokes) -> Self {
        Self::new(self.glyph(), kind, strokes, self.width())
    }

    /// The grapheme, or a stand-in for text that does not fit. The text itself is the grid's.
    pub fn glyph(self) -> char {
        char::from_u32(self.0 & GLYPH_BITS).unwrap_or(ANY_SIGN)
    }

    pub fn kind(self) -> Kind {
        match self.0 >> KIND_AT & KIND_BITS {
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
