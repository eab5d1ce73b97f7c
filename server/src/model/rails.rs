//! Rails: the sets of marks that belong in one column, whether or not they are.
//!
//! ```text
//! ┌──┬───┐      Three rails. The left wall and the connector are straight.
//! │  │    │     The right wall is crooked.
//! └──┼───┘
//!    ▼
//! ```

use std::ops::{Index, Range};

use index_vec::{IndexVec, define_index_type};

use super::{Mark, MarkId, Marks};
use crate::grid::{Cell, Column, Grid, Kind, Row};

define_index_type! {
    /// Rails are numbered in the reading order of their first marks.
    pub(crate) struct RailId = u32;
}

define_index_type! {
    /// Rectangles are numbered in the reading order of their top left corners, so parents come first.
    pub(crate) struct RectangleId = u32;
}

/// No label is wider, which bounds the search for its ends.
const MAX_LABEL_WIDTH: i32 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    LeftWall(RectangleId),
    RightWall(RectangleId),
    /// A line between a table's columns.
    Divider(RectangleId),
    Connector,
    /// A glyph or two that only look like strokes, and stay with the text around them.
    Text,
}

#[derive(Clone, Debug)]
pub(crate) struct Rail {
    pub role: Role,
    pub first: MarkId,
    pub last: MarkId,
    /// How many marks it has.
    pub len: usize,
    /// Whether its marks are in more than one column.
    pub is_crooked: bool,
}

/// A box as the tracer finds it: a top border whose walls lead to a bottom border.
#[derive(Clone, Debug)]
pub(crate) struct Rectangle {
    /// The left and right corners.
    pub top: [MarkId; 2],
    pub bottom: [MarkId; 2],
    pub parent: Option<RectangleId>,
    /// How many boxes stand around it.
    pub depth: usize,
}

/// How a mark is related to the others.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MarkInfo {
    pub rail: RailId,
    /// The next mark down the same rail.
    pub below: Option<MarkId>,
    /// The innermost box that it stands in; for a wall, the one around its own.
    pub within: Option<RectangleId>,
}

/// What the tracer finds in a diagram. Indexing it gives a rail.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rails {
    pub marks: Marks,
    pub mark_info: IndexVec<MarkId, MarkInfo>,
    pub all: IndexVec<RailId, Rail>,
    pub boxes: IndexVec<RectangleId, Rectangle>,
    /// The top corners of boxes that are still being drawn.
    pub unfinished: Vec<[MarkId; 2]>,
    /// Each connector that ends on a label, with the one that goes on under it, from the top down.
    /// Empty if no rail is crooked.
    pub chains: Vec<[RailId; 2]>,
}

impl Rails {
    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = RailId> + Clone + use<> {
        (0..self.len()).map(RailId::new)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Rail> {
        self.all.iter()
    }

    pub fn is_crooked(&self) -> bool {
        self.iter().any(|rail| rail.is_crooked)
    }

    pub fn rail_of(&self, mark: MarkId) -> RailId {
        self.mark_info[mark].rail
    }

    pub fn role(&self, mark: MarkId) -> Role {
        self[self.rail_of(mark)].role
    }

    /// Whether a mark is drawing, and not text.
    pub fn is_drawn(&self, mark: MarkId) -> bool {
        self.role(mark) != Role::Text
    }

    /// The next mark down the same rail.
    pub fn below(&self, mark: MarkId) -> Option<MarkId> {
        self.mark_info[mark].below
    }

    /// The innermost box that a mark stands in; for a wall, the one around its own.
    pub fn within(&self, mark: MarkId) -> Option<RectangleId> {
        self.mark_info[mark].within
    }

    /// A rail's marks, from the top down.
    pub fn along(&self, rail: RailId) -> impl Iterator<Item = MarkId> + Clone {
        std::iter::successors(Some(self[rail].first), |&mark| self.below(mark))
    }

    /// Like `along`, for the marks themselves.
    pub fn marks_of(&self, rail: RailId) -> impl Iterator<Item = &Mark> + Clone {
        self.along(rail).map(|id| &self.marks[id])
    }

    /// The drawn marks of a row, from left to right.
    pub fn drawn_on(&self, row: Row) -> impl DoubleEndedIterator<Item = MarkId> + Clone {
        self.marks.on(row).filter(|&mark| self.is_drawn(mark))
    }

    /// The nearest drawn mark to the left on the same row.
    pub fn drawn_before(&self, mark: MarkId) -> Option<MarkId> {
        self.marks.left_of(mark).rfind(|&id| self.is_drawn(id))
    }

    /// The box in whose top or bottom border a mark stands, unless it is the right corner.
    pub fn border_of(&self, mark: MarkId) -> Option<RectangleId> {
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
    pub fn walls(&self, id: RectangleId) -> [RailId; 2] {
        self.boxes[id].top.map(|corner| self.rail_of(corner))
    }

    /// Whether two marks are the sides of one box, or of one cell of a table.
    pub fn is_cell(&self, left: MarkId, right: MarkId) -> bool {
        let after = match self.role(left) {
            Role::LeftWall(id) => Some(id),
            _ => self.divides(left),
        };
        let before = match self.role(right) {
            Role::RightWall(id) => Some(id),
            _ => self.divides(right),
        };
        after.is_some() && after == before
    }

    /// The box that a mark divides into cells, as a divider or in plain bars from border to border.
    pub fn divides(&self, mark: MarkId) -> Option<RectangleId> {
        let rail = &self[self.rail_of(mark)];
        let is_bar_in =
            |end: MarkId, row| self.marks[end].is(Kind::Bar) && self.marks[end].row == row;
        match rail.role {
            Role::Divider(id) => Some(id),
            Role::Connector => self.within(mark).filter(|&id| {
                let Rectangle { top, bottom, .. } = self.boxes[id];
                is_bar_in(rail.first, self.marks[top[0]].row + 1)
                    && is_bar_in(rail.last, self.marks[bottom[0]].row - 1)
            }),
            _ => None,
        }
    }

    /// The left and right wall glyphs of each of a box's rows that has both, borders included.
    pub fn wall_pairs(&self, id: RectangleId) -> impl Iterator<Item = [MarkId; 2]> {
        let [left, right] = self.walls(id);
        let mut rights = self.along(right).peekable();
        let row = |mark: MarkId| self.marks[mark].row;
        self.along(left).filter_map(move |left| {
            while rights.next_if(|&right| row(right) < row(left)).is_some() {}
            Some([left, rights.next_if(|&right| row(right) == row(left))?])
        })
    }

    /// How many columns the second mark is to the right of the first.
    pub fn width(&self, ends: [MarkId; 2]) -> i32 {
        self.marks.width(ends)
    }

    /// The words around a cell, as far as the next drawn mark or double space on each side.
    pub fn label_at(&self, grid: &Grid, row: Row, column: Column) -> Option<Range<Column>> {
        let is_ink = |column: Column| match grid.at(row, column).kind() {
            Kind::Space | Kind::Joint => false,
            Kind::Bar => (self.marks.at(row, column))
                .is_some_and(|bar| self.marks[bar].is_between_words && !self.is_drawn(bar)),
            _ => true,
        };
        let cells = grid.cells(row);
        let is_inside = |&column: &Column| match cells.get(column.index()).copied().map(Cell::kind)
        {
            Some(Kind::Text | Kind::Line) => true,
            Some(Kind::Space) => is_ink(column - 1) && is_ink(column + 1),
            _ => is_ink(column),
        };
        let (before, after) = (column - MAX_LABEL_WIDTH, column + MAX_LABEL_WIDTH);
        let last = column.until(after).take_while(is_inside).last()?;
        let first = before.through(column).rev().take_while(is_inside).last()?;
        Some(first..last + 1)
    }
}

impl Index<RailId> for Rails {
    type Output = Rail;

    fn index(&self, id: RailId) -> &Rail {
        &self.all[id]
    }
}
