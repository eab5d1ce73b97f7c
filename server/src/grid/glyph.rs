//! The one table of glyphs and their strokes.

use std::ops::BitOr;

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

    /// Whether every one of `strokes` is present.
    pub const fn has(self, strokes: Self) -> bool {
        self.0 & strokes.0 == strokes.0
    }

    pub const fn has_any(self, strokes: Self) -> bool {
        self.0 & strokes.0 != 0
    }

    pub const fn count(self) -> u32 {
        self.0.count_ones()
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
    /// An arrowhead.
    Head,
}

const U: u8 = Strokes::UP.0;
const D: u8 = Strokes::DOWN.0;
const L: u8 = Strokes::LEFT.0;
const R: u8 = Strokes::RIGHT.0;

pub(crate) fn is_box_drawing(glyph: char) -> bool {
    matches!(glyph, '\u{2500}'..='\u{257f}')
}

/// What a glyph is by itself. ASCII is text until its neighbours say otherwise. Diagonals and half
/// lines join nothing on a grid, so they are text too.
#[rustfmt::skip]
pub(super) const fn classify(glyph: char) -> (Kind, Strokes) {
    let (kind, strokes) = match glyph {
        ' ' => (Kind::Space, 0),
        '─' | '━' | '┄' | '┅' | '┈' | '┉' | '╌' | '╍' | '═' | '╼' | '╾' => (Kind::Line, L | R),
        '│' | '┃' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '║' | '╽' | '╿' => (Kind::Bar, U | D),
        '┌' | '┍' | '┎' | '┏' | '╒' | '╓' | '╔' | '╭' => (Kind::Joint, D | R),
        '┐' | '┑' | '┒' | '┓' | '╕' | '╖' | '╗' | '╮' => (Kind::Joint, D | L),
        '└' | '┕' | '┖' | '┗' | '╘' | '╙' | '╚' | '╰' => (Kind::Joint, U | R),
        '┘' | '┙' | '┚' | '┛' | '╛' | '╜' | '╝' | '╯' => (Kind::Joint, U | L),
        '├' | '┝' | '┞' | '┟' | '┠' | '┡' | '┢' | '┣' | '╞' | '╟' | '╠' => (Kind::Joint, U | D | R),
        '┤' | '┥' | '┦' | '┧' | '┨' | '┩' | '┪' | '┫' | '╡' | '╢' | '╣' => (Kind::Joint, U | D | L),
        '┬' | '┭' | '┮' | '┯' | '┰' | '┱' | '┲' | '┳' | '╤' | '╥' | '╦' => (Kind::Joint, D | L | R),
        '┴' | '┵' | '┶' | '┷' | '┸' | '┹' | '┺' | '┻' | '╧' | '╨' | '╩' => (Kind::Joint, U | L | R),
        '┼' | '┽' | '┾' | '┿' | '╀' | '╁' | '╂' | '╃' | '╄' | '╅' | '╆'
        | '╇' | '╈' | '╉' | '╊' | '╋' | '╪' | '╫' | '╬' => (Kind::Joint, U | D | L | R),
        '▼' | '▽' | '▾' | '↓' | '∨' => (Kind::Head, U),
        '▲' | '△' | '▴' | '↑' | '∧' => (Kind::Head, D),
        '▶' | '►' | '▷' | '▸' | '→' => (Kind::Head, L),
        '◀' | '◄' | '◁' | '◂' | '←' => (Kind::Head, R),
        _ => (Kind::Text, 0),
    };
    (kind, Strokes(strokes))
}

/// Whether a glyph can be part of a wall or a vertical connector, heads aside.
pub(crate) fn may_be_vertical(glyph: char) -> bool {
    matches!(glyph, '|' | '+') || matches!(classify(glyph).0, Kind::Bar | Kind::Joint)
}

/// Whether a glyph can be drawing. The ASCII ones that are common in prose are left out.
pub(crate) fn may_be_stroke(glyph: char) -> bool {
    matches!(glyph, '|' | '+') || classify(glyph).1 != Strokes::NONE
}
