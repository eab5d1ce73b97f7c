//! What stands in one display column of a row.

use super::glyph::classify;
use super::{Direction, Kind, Strokes};

/// A wide grapheme has one cell for each of its columns. All but the first have a width of 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell {
    glyph: char,
    kind: Kind,
    strokes: Strokes,
    width: u8,
}

impl Cell {
    pub const BLANK: Self = Self::new(' ', 1);

    /// The cell of a character, before its neighbours are taken into account.
    pub(super) const fn new(glyph: char, width: u8) -> Self {
        let (kind, strokes) = classify(glyph);
        Self {
            glyph,
            kind,
            strokes,
            width,
        }
    }

    /// The cell of several characters. It is text whatever they are, so it is never resized.
    pub(super) const fn cluster(width: u8) -> Self {
        Self::new(char::REPLACEMENT_CHARACTER, width)
    }

    /// A further column of the same wide grapheme.
    pub(super) fn continuation(self) -> Self {
        Self { width: 0, ..self }
    }

    /// The same glyph, taken for something else.
    pub fn taken_for(self, kind: Kind, strokes: Strokes) -> Self {
        Self {
            kind,
            strokes,
            ..self
        }
    }

    /// Its character, or U+FFFD if it holds several. `Grid::slice` gives the text in either case.
    pub fn glyph(self) -> char {
        self.glyph
    }

    pub fn kind(self) -> Kind {
        self.kind
    }

    pub fn strokes(self) -> Strokes {
        self.strokes
    }

    pub fn width(self) -> i32 {
        self.width.into()
    }

    pub fn is(self, kind: Kind) -> bool {
        self.kind == kind
    }

    /// Whether it is a line, a bar, a joint or an arrowhead.
    pub fn is_drawn(self) -> bool {
        self.strokes != Strokes::NONE
    }

    pub fn has(self, strokes: Strokes) -> bool {
        self.strokes.has(strokes)
    }

    /// The directions in which it connects, in the order of `Direction::ALL`.
    pub fn directions(self) -> impl Iterator<Item = Direction> + Clone {
        let all = Direction::ALL.into_iter();
        all.filter(move |direction| self.has(direction.stroke()))
    }

    /// The direction in which an arrowhead points.
    pub fn pointing(self) -> Direction {
        let back = self.directions().next();
        back.map_or(Direction::Right, Direction::opposite)
    }
}
