//! Keeps text with what it belongs to: in its room, along its line, or under its box.

use std::ops::Range;

use super::Layout;
use super::pieces::{Piece, Stuff};
use super::system::{ATTACHED, FOLLOWING, SHIFT, Side};
use crate::edit::Room;
use crate::grid::Direction::{self, Down, Left, Right, Up};
use crate::grid::{Column, Interval, Kind, Position};
use crate::layout::Weight;
use crate::model::{Alignment, EdgeId, Label, LabelOwner, Owner};

/// How many rows away text may stand from what it goes with.
const MAX_ROWS: usize = 3;
/// Text that ends so near a wall, far from other text, belongs to that wall.
const MAX_PADDING: i32 = 2;

impl<'a> Layout<'a> {
    pub(super) fn hold_words(&mut self) {
        let model = &self.drawing.model;
        for piece in self.pieces.all.iter().filter(|piece| piece.is_text()) {
            let room = Room::at(self.drawing, piece.start()).filter(Room::is_walled);
            let is_leaf = |room: &Room| model.children(room.owner).next().is_none();
            match (self.label(piece).map(|label| label.owner), room) {
                (Some(LabelOwner::Edge(id)), _) if self.hold_to_edge(piece, id) => {}
                (Some(LabelOwner::Title(id) | LabelOwner::Caption(id)), _) => {
                    if let Some(frame) = self.frame(id) {
                        self.hold(frame, piece, ATTACHED);
                    }
                }
                (_, Some(room)) if is_leaf(&room) || !self.hold_to_nearest(piece, Up) => {
                    self.hold_in_room(piece, &room);
                }
                (_, Some(_)) => {}
                (_, None) => {
                    if !self.hold_to_nearest(piece, Up) {
                        self.hold_to_nearest(piece, Down);
                    }
                }
            }
        }
    }

    fn label(&self, piece: &Piece) -> Option<&'a Label> {
        let model = &self.drawing.model;
        let mut columns = piece.columns.start.until(piece.columns.end);
        columns.find_map(
            |column| match model.owner_of_cell(Position::new(piece.row, column)) {
                Owner::Label(id) => Some(&model[id]),
                _ => None,
            },
        )
    }

    /// Keeps a piece where it is in a frame: in the middle, or else so far from the left.
    pub(super) fn hold(&mut self, frame: [Side; 2], piece: &Piece, weight: Weight) {
        let item = piece.sides();
        let ink = self.ink(piece);
        let (left, right) = (ink.start - frame[0].column, frame[1].column - ink.end);
        let is_field = piece.is(Stuff::Field);
        let is_placed = is_field && (piece.width() == 0 || self.field.alignment.is_some());
        // Text that starts where its frame does is flush left, however long it is.
        let is_middle = (left - right).abs() <= 1 && left != 0 && !is_placed;
        match (is_middle, is_field) {
            (true, true) => self.system.centre(frame, item, ink, SHIFT),
            (true, false) => self.system.centre(frame, item, ink, weight),
            (false, _) => self.system.tie([frame[0], item[0]], weight),
        }
    }

    /// A piece's columns, less the spaces at its ends unless it has nothing else.
    fn ink(&self, piece: &Piece) -> Range<Column> {
        let is_ink = |&column: &Column| !self.drawing.grid.at(piece.row, column).is(Kind::Space);
        match (
            piece.columns.iter().find(is_ink),
            piece.columns.iter().rfind(is_ink),
        ) {
            (Some(first), Some(last)) => first..last + 1,
            _ => piece.columns.clone(),
        }
    }

    fn alignment(&self, room: &Room) -> Alignment {
        let own = self.field.room.as_ref();
        let is_own = own.is_some_and(|own| own.row == room.row && own.columns == room.columns);
        let known = self.field.alignment.filter(|_| is_own);
        known.unwrap_or_else(|| room.alignment())
    }

    /// Whether the field ends its room's text, and stays against the right wall.
    pub(super) fn is_flush_right(&self, piece: &Piece) -> bool {
        let room = self.field.room.as_ref();
        room.is_some_and(|room| {
            let is_whole = self.in_room(room).len() == 1 && piece.is(Stuff::Field);
            is_whole && self.alignment(room) == Alignment::Right
        })
    }

    /// What stands in a room, from left to right.
    fn in_room(&self, room: &Room) -> Vec<&'a Piece> {
        let (start, end) = (room.columns.start, room.columns.end);
        let is_inside = |own: &&Piece| {
            !own.is(Stuff::Spaces) && start <= own.columns.start && own.columns.end <= end
        };
        self.pieces.on(room.row).iter().filter(is_inside).collect()
    }

    fn hold_in_room(&mut self, piece: &Piece, room: &Room) {
        let (Some(frame), all) = (self.room_frame(room), self.in_room(room)) else {
            return;
        };
        let (Some(first), Some(last)) = (all.first(), all.last()) else {
            return;
        };
        let ends = [first.left(), last.sides()[1]];
        if piece.index != first.index {
            let is_at_wall = frame[1].column - piece.columns.end <= MAX_PADDING;
            match self.column_above(piece) {
                Some(above) => self.system.tie([above.left(), piece.left()], ATTACHED),
                None if is_at_wall => self.system.tie([ends[1], frame[1]], FOLLOWING),
                None => self.system.tie([first.left(), piece.left()], FOLLOWING),
            }
            return;
        }
        match self.alignment(room) {
            Alignment::Centre if all.len() == 1 && piece.is(Stuff::Field) => {
                self.system.centre(frame, ends, self.ink(piece), SHIFT);
            }
            Alignment::Centre if all.len() == 1 => {
                self.system.centre(frame, ends, self.ink(piece), ATTACHED)
            }
            Alignment::Right if all.len() == 1 => self.system.tie([ends[1], frame[1]], ATTACHED),
            _ => self.system.tie([frame[0], ends[0]], ATTACHED),
        }
    }

    /// The text in the row above that starts in the same column.
    fn column_above(&self, piece: &Piece) -> Option<&'a Piece> {
        let above = self.pieces.at(piece.start().step(Up))?;
        (above.is_text() && above.columns.start == piece.columns.start).then_some(above)
    }

    /// Ties a label to the part of its edge that it stands in, over or beside.
    fn hold_to_edge(&mut self, piece: &Piece, id: EdgeId) -> bool {
        let (pieces, model) = (self.pieces, &self.drawing.model);
        let is_own = |other: &&Piece| model.owner_of_cell(other.start()) == Owner::Edge(id);
        let [before, after] = [Left, Right].map(|way| pieces.neighbour(piece, way).filter(is_own));
        let line_at = |way: Direction| {
            let row = piece.start().step(way).row;
            let mut over = pieces.over(row, piece.columns.clone()).filter(is_own);
            over.find(|other| other.is(Stuff::Line))
        };
        let gap = |other: &&Piece| {
            (other.columns.start - piece.columns.end).max(piece.columns.start - other.columns.end)
        };
        let upright = [before, after].into_iter().flatten().min_by_key(gap);
        match (
            before,
            after,
            line_at(Down).or_else(|| line_at(Up)),
            upright,
        ) {
            (Some(a), Some(b), ..) if a.is(Stuff::Line) && b.is(Stuff::Line) => {
                if !piece.is(Stuff::Field) {
                    self.hold([a.left(), b.sides()[1]], piece, SHIFT);
                }
            }
            (.., Some(line), _) => self.hold(line.sides(), piece, FOLLOWING),
            (.., Some(upright)) => self.system.tie([upright.left(), piece.left()], FOLLOWING),
            _ => return false,
        }
        true
    }

    /// Ties loose text to the box or the text that most of it stands under, or over.
    fn hold_to_nearest(&mut self, piece: &Piece, way: Direction) -> bool {
        let (pieces, model) = (self.pieces, &self.drawing.model);
        let mut rows = piece.start().ray(way).take(MAX_ROWS);
        let Some(nearest) = rows.find_map(|at| {
            let over = pieces.over(at.row, piece.columns.clone());
            over.max_by_key(|other| (other.overlap(&piece.columns), -other.columns.start.0))
        }) else {
            return false;
        };
        let around = model.box_around(piece.start());
        match model.owner_of_cell(nearest.start()) {
            Owner::Box(id) if model[id].parent == around => {
                let Some(frame) = self.frame(id) else {
                    return false;
                };
                // A sentence under the whole drawing is no caption.
                let is_caption = piece.width() <= 3 * model[id].rect.width();
                self.hold(frame, piece, if is_caption { ATTACHED } else { SHIFT });
            }
            _ if nearest.is_text() && around == model.box_around(nearest.start()) => {
                let is_heading = self
                    .label(nearest)
                    .is_some_and(|own| matches!(own.owner, LabelOwner::Box(_)));
                if is_heading
                    && Room::at(self.drawing, piece.start()).is_some_and(|own| own.is_walled())
                    && self.column_above(piece).is_none()
                {
                    return false;
                }
                self.hold(nearest.sides(), piece, FOLLOWING);
            }
            _ => return false,
        }
        true
    }
}
