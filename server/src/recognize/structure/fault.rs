//! What can be wrong with a drawing that is straight.

use crate::grid::Position;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    pub flaw: Flaw,
    /// The glyph at fault, or the blank where one is missing.
    pub place: Position,
    /// The corner of the box, or the head of the arrow, that it is part of.
    pub related: Option<Position>,
    /// The glyphs that would mend it, in reading order. A space rubs one out.
    pub patch: Vec<(Position, char)>,
}

impl Fault {
    pub(super) fn new(flaw: Flaw, place: Position) -> Self {
        Self {
            flaw,
            place,
            related: None,
            patch: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    /// The number tells the boxes of a diagram apart.
    OpenBox(usize, BoxFlaw),
    Connector(LineFlaw),
    Arrow(ArrowFlaw),
    Stray {
        /// Whether it is mostly corners, or has the shape of a box.
        is_box_like: bool,
        /// Whether it is a top left corner and its line: the first keystrokes of a box.
        is_beginning: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BoxFlaw {
    MissingWall,
    MissingCorner,
    MissingBorder,
    HoledBorder,
    DoubledWall,
    DoubledCorner,
    DoubledBorder,
    /// A junction in a wall, from which no line leaves.
    IdleJunction,
    /// All is there up to some point, in the order that one types it.
    Unfinished,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineFlaw {
    Gap,
    LooseEnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ArrowFlaw {
    Shaftless,
    SecondShaft,
    Sourceless,
    Aimless,
}
