//! Lines between things, and what their ends lead to.

use super::{BoxId, LabelId};
use crate::grid::{Direction, Position};

index_vec::define_index_type! {
    /// An edge of a model.
    pub(crate) struct EdgeId = u32;
}

/// One line, with all its bends and forks. Two lines that only cross are two edges.
#[derive(Clone, Debug, Default)]
pub(crate) struct Edge {
    pub kind: EdgeKind,
    /// Its straight pieces. Two that meet share the corner's or junction's cell. The junction in
    /// a box's outline at which it starts is the box's, and in no segment.
    pub segments: Vec<Segment>,
    /// In reading order: two for a plain line, more for a fork, and none for a ring.
    pub ends: Vec<End>,
    /// All its arrowheads, at its ends or along the way.
    pub heads: Vec<Arrowhead>,
    pub gaps: Vec<Gap>,
    /// The text that interrupts it or stands beside it.
    pub labels: Vec<LabelId>,
    /// Whether it leads to a box, by itself or by way of the lines that it touches.
    pub reaches_box: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum EdgeKind {
    /// Leads to a box or an arrowhead.
    Connector,
    /// The line under a party to a sequence, with the box at its top if there is one.
    Lifeline(Option<BoxId>),
    /// An arrow between lifelines, or from one to itself.
    Message,
    /// Runs from side to side inside a box, and makes it a table.
    Divider(BoxId),
    /// Leads to no box and has no arrowhead: a tree, a rule, an underline, or a stray.
    #[default]
    Fragment,
}

/// A horizontal or vertical run of glyphs, with `from` not after `to`. It may be one glyph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Segment {
    pub from: Position,
    pub to: Position,
    pub is_vertical: bool,
}

/// Where an edge stops.
///
/// ```text
/// ──▶ │ Oven │   at: the ▶, direction: right, distance: 1,
///                target: that box, on its left side
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct End {
    /// Its last glyph. That is a cell of the box where an arrowhead is set in an outline.
    pub at: Position,
    /// The way that the line would go on.
    pub direction: Direction,
    /// Whether the glyph is an arrowhead that points that way.
    pub has_head: bool,
    pub target: Target,
    /// How many blanks lie before the target. One that is near enough to be meant may still be too
    /// far to move a box by.
    pub distance: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// A box, and which of its sides: `Up` is the top border.
    Box(BoxId, Direction),
    Edge(EdgeId),
    Label(LabelId),
    /// Nothing at all lies ahead: the line leaves the picture.
    Outside,
    /// Something lies ahead, but too far off to be meant.
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Arrowhead {
    pub at: Position,
    /// The way that it points.
    pub direction: Direction,
    pub shaft: Shaft,
}

/// How the line comes to an arrowhead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shaft {
    /// From behind, as in `──▶`, or it is part of the glyph, as in `→`.
    Behind,
    /// From one side, as in `▼──┘`, whether or not from behind too.
    Side,
    Missing,
}

/// Cells on an edge's way that hold none of its glyphs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Gap {
    pub kind: GapKind,
    /// The cells between the glyphs on each side.
    pub span: Segment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GapKind {
    /// `── ──`
    Blank,
    /// `─ ─ ─`
    Dash,
    /// `── by cart ──`
    Label,
    /// `──│──`: another line, or a box's outline.
    Crossing,
    /// A bend that has no corner: a blank, or a piece of one of the two lines.
    Corner,
}

impl End {
    /// Whether it touches a box or a line.
    pub fn touches_drawing(&self) -> bool {
        self.distance == 0 && matches!(self.target, Target::Box(..) | Target::Edge(_))
    }
}

impl Segment {
    /// The ways in which its first and its last end face.
    pub fn ways(self) -> [Direction; 2] {
        match self.is_vertical {
            true => [Direction::Up, Direction::Down],
            false => [Direction::Left, Direction::Right],
        }
    }

    /// In reading order.
    pub fn positions(self) -> impl Iterator<Item = Position> + Clone {
        let [_, way] = self.ways();
        (0..self.length()).map(move |distance| self.from.moved(way, distance))
    }

    pub fn length(self) -> i32 {
        self.from.distance(self.to) + 1
    }
}

impl Edge {
    /// The cells of its segments. A corner or junction comes twice.
    pub fn positions(&self) -> impl Iterator<Item = Position> + Clone {
        self.segments.iter().flat_map(|segment| segment.positions())
    }

    pub fn end_at(&self, at: Position, direction: Direction) -> Option<&End> {
        let index = self
            .ends
            .binary_search_by_key(&(at, direction), |end| (end.at, end.direction));
        index.ok().map(|index| &self.ends[index])
    }

    pub fn is_dashed(&self) -> bool {
        self.gaps.iter().any(|gap| gap.kind == GapKind::Dash)
    }
}
