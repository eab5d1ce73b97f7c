//! Recognises boxes and rails, drifted or not.
//!
//! A rail is a set of glyphs that belong in one column, whether or not they are.

mod assemble;
mod code;
mod doubt;
mod evidence;
mod label;
mod lookalike;
mod mark;
mod open;
mod outline;
mod pairing;
mod plain;
pub(crate) mod structure;
mod sweep;

use std::num::NonZeroU32;

use crate::grid::{Column, Grid};
use crate::source::Context;
pub(crate) use label::MOST_LABEL_ROWS;
pub(crate) use lookalike::is_shown_otherwise;
pub(crate) use mark::{Mark, MarkId, Marks};
pub(crate) use plain::is_plain;

pub(crate) type RailId = usize;
pub(crate) type BoxId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    LeftWall(BoxId),
    RightWall(BoxId),
    /// A line between a table's columns.
    Divider(BoxId),
    Connector,
    /// A glyph or two that only look like strokes, and stay with the text around them.
    Text,
}

#[derive(Clone, Debug)]
pub(crate) struct Rail {
    pub role: Role,
    pub first: MarkId,
    pub last: MarkId,
    pub len: usize,
    /// Whether its marks are in more than one column.
    pub is_crooked: bool,
}

/// A top border that a bottom border confirms.
#[derive(Clone, Debug)]
pub(crate) struct Rectangle {
    /// The left and right corners.
    pub top: [MarkId; 2],
    pub bottom: [MarkId; 2],
    pub parent: Option<BoxId>,
    /// How many boxes stand around it.
    pub depth: usize,
}

pub(crate) struct Shape {
    pub marks: Marks,
    pub rails: Vec<Rail>,
    /// In reading order of their top left corners, so parents come first.
    pub boxes: Vec<Rectangle>,
    /// The top corners of boxes that are still being drawn.
    pub unfinished: Vec<[MarkId; 2]>,
    /// Each connector that ends on a label, with the one that goes on under it, from the top down.
    /// Empty if no rail is crooked.
    pub chains: Vec<[RailId; 2]>,
    code_rows: Vec<usize>,
    standings: Vec<Standing>,
}

/// How a mark stands to the others. Small, since there is one for each.
#[derive(Clone, Copy, Default)]
struct Standing {
    rail: u32,
    /// The first mark is below none.
    below: Option<NonZeroU32>,
    /// The innermost box that it stands in, from 1; for a wall, the one around its own.
    within: Option<NonZeroU32>,
    is_top: bool,
    is_bottom: bool,
}

impl Shape {
    /// `earlier` is the shape of the grid that this one was laid out after. It only saves time.
    pub fn trace(grid: &Grid, context: Context, earlier: Option<&Self>) -> Self {
        let marks = Marks::find(grid, earlier.map(|shape| &shape.marks));
        let mut sweep = sweep::sweep(grid, &marks);
        let is_code = context == Context::Code && !sweep.outlines.is_empty();
        let code_rows = if is_code {
            code::code_rows(grid, &marks)
        } else {
            Vec::new()
        };
        lookalike::drop_boxes(grid, &marks, &mut sweep.outlines, &code_rows);
        let mut shape = Self {
            marks,
            rails: Vec::new(),
            boxes: Vec::new(),
            unfinished: Vec::new(),
            chains: Vec::new(),
            code_rows,
            standings: Vec::new(),
        };
        shape.assemble(&sweep);
        if doubt::cut_links(grid, &mut shape, &mut sweep, context) {
            shape.assemble(&sweep);
        }
        doubt::demote_text(grid, &mut shape);
        if shape.is_crooked() {
            label::chain(grid, &mut shape);
        }
        shape
    }

    pub fn is_crooked(&self) -> bool {
        self.rails.iter().any(|rail| rail.is_crooked)
    }

    /// Whether a row is code that stands beside a box, and so must never change.
    pub fn is_code(&self, row: usize) -> bool {
        self.code_rows.binary_search(&row).is_ok()
    }

    pub fn rail_of(&self, mark: MarkId) -> RailId {
        self.standings[mark].rail as RailId
    }

    pub fn role(&self, mark: MarkId) -> Role {
        self.rails[self.rail_of(mark)].role
    }

    /// The next mark down the same rail.
    pub fn below(&self, mark: MarkId) -> Option<MarkId> {
        self.standings[mark].below.map(|id| id.get() as MarkId)
    }

    pub fn within(&self, mark: MarkId) -> Option<BoxId> {
        self.standings[mark].within.map(|id| id.get() as BoxId - 1)
    }

    /// A rail's marks, from the top down.
    pub fn along(&self, rail: RailId) -> impl Iterator<Item = MarkId> + Clone {
        std::iter::successors(Some(self.rails[rail].first), |&mark| self.below(mark))
    }

    /// The marks of a row that are drawing, from left to right.
    pub fn drawn_on(&self, row: usize) -> impl DoubleEndedIterator<Item = MarkId> + Clone {
        self.marks
            .on(row)
            .filter(|&mark| self.role(mark) != Role::Text)
    }

    /// The box in whose top or bottom border a mark stands, unless it is the right corner.
    pub fn border_of(&self, mark: MarkId) -> Option<BoxId> {
        let id = match self.role(mark) {
            Role::LeftWall(id) => id,
            Role::RightWall(_) => return None,
            _ => self.within(mark)?,
        };
        let corners = [self.boxes[id].top[0], self.boxes[id].bottom[0]];
        let is_on = |corner: MarkId| self.marks[corner].row == self.marks[mark].row;
        corners.into_iter().any(is_on).then_some(id)
    }

    /// A box's left and right walls.
    pub fn walls(&self, id: BoxId) -> [RailId; 2] {
        self.boxes[id].top.map(|corner| self.rail_of(corner))
    }

    /// Whether two marks are the sides of one box, or of one cell of a table.
    #[inline(always)]
    pub fn is_cell(&self, left: MarkId, right: MarkId) -> bool {
        matches!(
            (self.role(left), self.role(right)),
            (Role::LeftWall(a) | Role::Divider(a), Role::RightWall(b) | Role::Divider(b)) if a == b
        )
    }

    /// The left and right wall glyphs of each of a box's rows that has both, borders included.
    pub fn wall_pairs(&self, id: BoxId) -> impl Iterator<Item = [MarkId; 2]> {
        let [left, right] = self.walls(id);
        let mut rights = self.along(right).peekable();
        self.along(left).filter_map(move |left| {
            let row = self.marks[left].row;
            while rights
                .next_if(|&right| self.marks[right].row < row)
                .is_some()
            {}
            Some([left, rights.next_if(|&right| self.marks[right].row == row)?])
        })
    }

    pub fn width(&self, [left, right]: [MarkId; 2]) -> Column {
        self.marks[right].column - self.marks[left].column
    }
}
