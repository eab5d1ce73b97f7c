//! The place for one line of text in a box.

use std::iter::successors;
use std::ops::Range;

use super::Drawing;
use crate::grid::{Column, Direction, Interval, Kind, Position, Row};
use crate::model::{Alignment, BoxId, EdgeKind, Owner};

/// The columns of one row between two uprights in a box: its walls, a table's dividers, a child's
/// wall, or a line that passes through.
///
/// ```text
/// │ rye   │ 4 │
///  ^^^^^^^ ^^^
/// ```
#[derive(Clone)]
pub(crate) struct Room<'a> {
    pub drawing: &'a Drawing,
    pub owner: BoxId,
    pub row: Row,
    pub columns: Range<Column>,
}

impl<'a> Room<'a> {
    /// The room that holds a cursor which stands just before the cell `cursor`.
    pub fn at(drawing: &'a Drawing, cursor: Position) -> Option<Self> {
        let (model, row) = (&drawing.model, cursor.row);
        let owner = model.boxes.indices().rev().find(|&id| {
            let rect = model[id].rect;
            rect.top < row && row < rect.bottom && {
                let [left, right] = model[id].ends(row);
                left < cursor && cursor <= right
            }
        })?;
        let [left, right] = model[owner].ends(row).map(|end| end.column);
        let is_bound = |&column: &Column| is_structure(drawing, Position::new(row, column));
        let start = left.until(cursor.column).rfind(is_bound)? + 1;
        let end = cursor.column.through(right).find(is_bound)?;
        let room = Self {
            drawing,
            owner,
            row,
            columns: start..end,
        };
        let is_upright = |at| !model.cell(at).is(Kind::Line);
        (start < end && room.bounds().into_iter().all(is_upright)).then_some(room)
    }

    /// The room that a command at `cursor` is meant for: the one there, or else the next on its
    /// row, or else the last. The margins of a box around others don't count.
    pub fn nearest(drawing: &'a Drawing, cursor: Position) -> Option<Self> {
        let is_meant = |room: &Self| room.is_walled() || !room.is_blank();
        let mut rooms: Vec<Self> = Self::across(drawing, cursor.row).filter(is_meant).collect();
        rooms.sort_by_key(|room| room.columns.start);
        let next = rooms.iter().find(|room| cursor.column <= room.columns.end);
        next.or(rooms.last()).cloned()
    }

    /// Every box's rooms on a row.
    pub fn across(drawing: &'a Drawing, row: Row) -> impl Iterator<Item = Self> {
        let boxes = drawing.model.boxes.iter_enumerated();
        let crossing = boxes.filter(move |(_, own)| own.rect.top < row && row < own.rect.bottom);
        crossing.flat_map(move |(id, _)| Self::all_on(drawing, id, row))
    }

    /// The rooms on a row of a box, from left to right.
    pub fn all_on(drawing: &'a Drawing, owner: BoxId, row: Row) -> impl Iterator<Item = Self> {
        let [left, right] = drawing.model[owner].ends(row).map(|end| end.column);
        let at = move |column| Position::new(row, column);
        let starts = left
            .until(right)
            .filter(move |&column| is_structure(drawing, at(column)));
        let rooms = starts.filter_map(move |column| Self::at(drawing, at(column + 1)));
        rooms.filter(move |room| room.owner == owner)
    }

    pub fn position(&self, column: Column) -> Position {
        Position::new(self.row, column)
    }

    /// The cells just left and right of it.
    pub fn bounds(&self) -> [Position; 2] {
        [self.columns.start - 1, self.columns.end].map(|column| self.position(column))
    }

    /// Whether nothing but the box's own walls and dividers bound it.
    pub fn is_walled(&self) -> bool {
        let model = &self.drawing.model;
        self.bounds()
            .into_iter()
            .all(|at| match model.owner_of_cell(at) {
                Owner::Box(id) => id == self.owner,
                Owner::Edge(id) => model[id].kind == EdgeKind::Divider(self.owner),
                _ => false,
            })
    }

    /// From its first glyph to after its last.
    pub fn ink(&self) -> Option<Range<Column>> {
        let is_ink = |&column: &Column| !self.drawing.grid.at(self.row, column).is(Kind::Space);
        Some(self.columns.iter().find(is_ink)?..self.columns.iter().rfind(is_ink)? + 1)
    }

    pub fn is_blank(&self) -> bool {
        self.ink().is_none()
    }

    /// How its text stands in it.
    pub fn alignment(&self) -> Alignment {
        let model = &self.drawing.model;
        match self
            .ink()
            .map(|ink| model.owner_of_cell(self.position(ink.start)))
        {
            Some(Owner::Label(id)) => model[id].alignment,
            _ => Alignment::Unknown,
        }
    }

    /// The next line of the same cell, up or down.
    pub fn next(&self, way: Direction) -> Option<Self> {
        let start = self.position(self.columns.start).step(way);
        let next = Self::at(self.drawing, start)?;
        (next.owner == self.owner && next.columns == self.columns).then_some(next)
    }

    /// The further lines of the same cell, from the nearest on.
    pub fn beyond(&self, way: Direction) -> impl Iterator<Item = Self> + use<'a> {
        successors(self.next(way), move |room| room.next(way))
    }
}

/// Whether a cell is part of the picture around the text. A dash or an arrow among words is not.
pub(super) fn is_structure(drawing: &Drawing, at: Position) -> bool {
    let model = &drawing.model;
    match model.owner_of_cell(at) {
        Owner::Box(_) => true,
        Owner::Edge(id) => {
            let edge = &model[id];
            let is_tall = |own: &crate::model::Segment| own.is_vertical && own.length() > 1;
            let joins_boxes = edge.ends.iter().filter_map(|end| model.box_of(end));
            let is_outward = |id: BoxId| Some(id) != model.box_around(at);
            matches!(edge.kind, EdgeKind::Divider(_) | EdgeKind::Message)
                || edge.segments.iter().any(is_tall)
                || joins_boxes.into_iter().any(is_outward)
        }
        Owner::Nobody | Owner::Label(_) | Owner::Opaque => false,
    }
}
