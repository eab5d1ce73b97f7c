//! The one table of glyphs and their strokes.

use std::ops::BitOr;

use super::Cell;

/// The directions in which a glyph connects. An arrowhead connects at its back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Strokes(u8);

impl Strokes {
    pub const NONE: Self = Self(0);
    pub const UP: Self = Self(1);
    pub const DOWN: Self = Self(2);
    pub const LEFT: Self = Self(4);
    pub const RIGHT: Self = Self(8);
    pub const VERTICAL: Self = Self(1 | 2);
    pub const HORIZONTAL: Self = Self(4 | 8);

    pub(super) const fn from_bits(bits: u8) -> Self {
        Self(bits & 15)
    }

    /// From the lowest: up, down, left and right.
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// Whether every one of `strokes` is present.
    pub const fn has(self, strokes: Self) -> bool {
        self.0 & strokes.0 == strokes.0
    }

    pub const fn has_any(self, strokes: Self) -> bool {
        self.0 & strokes.0 != 0
    }

    pub const fn count(self) -> u32 {
        // Without a flag for the target, `count_ones` takes a dozen instructions.
        // From the right, these digits are the counts for 0 to 15.
        const COUNTS: u64 = 0x4332_3221_3221_2110;
        (COUNTS >> (4 * self.0)) as u32 & 15
    }
}

impl BitOr for Strokes {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Space,
    Text,
    /// A horizontal line.
    Line,
    /// A vertical line.
    Bar,
    /// A corner or a junction.
    Joint,
    Head,
}

const U: u8 = Strokes::UP.0;
const D: u8 = Strokes::DOWN.0;
const L: u8 = Strokes::LEFT.0;
const R: u8 = Strokes::RIGHT.0;

/// Diagonals and half lines are left out: they join nothing on a grid, so they count as text.
const BOX_DRAWING: [(&str, Kind, u8); 11] = [
    ("─━┄┅┈┉╌╍═╼╾", Kind::Line, L | R),
    ("│┃┆┇┊┋╎╏║╽╿", Kind::Bar, U | D),
    ("┌┍┎┏╒╓╔╭", Kind::Joint, D | R),
    ("┐┑┒┓╕╖╗╮", Kind::Joint, D | L),
    ("└┕┖┗╘╙╚╰", Kind::Joint, U | R),
    ("┘┙┚┛╛╜╝╯", Kind::Joint, U | L),
    ("├┝┞┟┠┡┢┣╞╟╠", Kind::Joint, U | D | R),
    ("┤┥┦┧┨┩┪┫╡╢╣", Kind::Joint, U | D | L),
    ("┬┭┮┯┰┱┲┳╤╥╦", Kind::Joint, D | L | R),
    ("┴┵┶┷┸┹┺┻╧╨╩", Kind::Joint, U | L | R),
    ("┼┽┾┿╀╁╂╃╄╅╆╇╈╉╊╋╪╫╬", Kind::Joint, U | D | L | R),
];

static BOX_DRAWING_CELLS: [Cell; 128] = {
    const fn cell(index: usize, kind: Kind, strokes: u8) -> Cell {
        let glyph = char::from_u32(0x2500 + index as u32).unwrap();
        Cell::new(glyph, kind, Strokes(strokes), 1)
    }
    let mut table = [Cell::BLANK; 128];
    let mut index = 0;
    while index < table.len() {
        table[index] = cell(index, Kind::Text, 0);
        index += 1;
    }
    let mut group = 0;
    while group < BOX_DRAWING.len() {
        let (glyphs, kind, strokes) = BOX_DRAWING[group];
        let bytes = glyphs.as_bytes();
        let mut at = 0;
        while at < bytes.len() {
            let low_bits = (bytes[at + 1] & 1) << 6 | bytes[at + 2] & 0x3f;
            table[low_bits as usize] = cell(low_bits as usize, kind, strokes);
            at += 3;
        }
        group += 1;
    }
    table
};

pub(crate) fn is_box_drawing(glyph: char) -> bool {
    matches!(glyph, '\u{2500}'..='\u{257f}')
}

/// The narrow cell of the character at `index` in the Box Drawing block.
pub(super) fn box_drawing_cell(index: u8) -> Cell {
    BOX_DRAWING_CELLS[usize::from(index & 0x7f)]
}

/// What a glyph is by itself. ASCII is text until its neighbours say otherwise.
pub(super) fn classify(glyph: char) -> (Kind, Strokes) {
    match glyph {
        ' ' => (Kind::Space, Strokes::NONE),
        '\0'..='\u{7f}' => (Kind::Text, Strokes::NONE),
        '\u{2500}'..='\u{257f}' => {
            let cell = box_drawing_cell(glyph as u8);
            (cell.kind(), cell.strokes())
        }
        '▼' | '▽' | '▾' | '↓' | '∨' => (Kind::Head, Strokes::UP),
        '▲' | '△' | '▴' | '↑' | '∧' => (Kind::Head, Strokes::DOWN),
        '▶' | '►' | '▷' | '▸' | '→' => (Kind::Head, Strokes::LEFT),
        '◀' | '◄' | '◁' | '◂' | '←' => (Kind::Head, Strokes::RIGHT),
        _ => (Kind::Text, Strokes::NONE),
    }
}

/// Whether a glyph can be part of a wall or a vertical connector, heads aside.
pub(crate) fn may_be_vertical(glyph: char) -> bool {
    matches!(glyph, '|' | '+') || matches!(classify(glyph).0, Kind::Bar | Kind::Joint)
}
