//! What keeps the boxes whole and in line, and the connectors on them.

use std::collections::BTreeMap;

use super::Layout;
use super::field::Purpose;
use super::pieces::{Piece, Stuff};
use super::system::{
    ATTACHED, BOX_MOVE, FIRM, FOLLOWING, GROWTH, IN_LINE, LINE_LENGTH, SHIFT, STACKED, Side,
};
use crate::edit::Room;
use crate::edit::compare::contacts;
use crate::grid::Direction::{self, Down, Left, Right, Up};
use crate::grid::{Kind, Position};
use crate::layout::Weight;
use crate::model::{BoxId, EdgeKind, Owner, Role, Target};

/// The widest margin that a box keeps beside a growing child.
const MAX_MARGIN: i32 = 3;
/// What is left of a gap between two glyphs when its slack is used.
const MIN_GAP: i32 = 2;
/// The same for a connector, in glyphs.
const MIN_LINE: i32 = 2;
/// Any shorter, and a run of `-` that meets no joint or bar reads as a dash.
const MIN_FREE_DASHES: i32 = 3;
/// The blank rows across which a stroke still points at something.
const MAX_BLANK_ROWS: usize = 2;

impl Layout<'_> {
    /// Says how far each piece may shrink and stretch, and ties it loosely to the box around it.
    pub(super) fn size_pieces(&mut self) {
        let (pieces, model) = (self.pieces, &self.drawing.model);
        for piece in &pieces.all {
            if piece.columns.start.index() == 0 && pieces.beside(piece, Left).is_none() {
                self.system.weld([Side::MARGIN, piece.left()]);
            }
            let is_last = pieces.beside(piece, Right).is_none();
            match piece.stuff {
                Stuff::Field => {}
                Stuff::Spaces if !is_last => self.size_spaces(piece),
                Stuff::Line => self.size_line(piece),
                _ => self.system.weld(piece.sides()),
            }
            if !piece.is(Stuff::Spaces) {
                let frame = self.left_wall(model.box_around(piece.start()));
                // Room is made to the right, or what is before the cursor would move.
                let is_stuck = piece.is(Stuff::Glyph) && !self.field.pulls();
                let leftwards = if is_stuck { GROWTH } else { SHIFT };
                self.system.wish([frame, piece.left()], 0, [SHIFT, SHIFT]);
                self.system
                    .wish([Side::MARGIN, piece.left()], 0, [leftwards - SHIFT, 0]);
            }
        }
    }

    fn size_spaces(&mut self, piece: &Piece) {
        let model = &self.drawing.model;
        let [before, after] = [Left, Right].map(|way| self.pieces.beside(piece, way));
        let (Some(before), Some(after)) = (before, after) else {
            return self.system.keep_apart(piece.sides(), 0);
        };
        let wall_of = |piece: &Piece| match model.owner_of_cell(piece.start()) {
            Owner::Box(id) if piece.is(Stuff::Glyph) => Some(id),
            _ => None,
        };
        let is_across = |piece: &Piece| {
            let cell = model.cell(piece.start());
            let is_head = cell.is(Kind::Head) && !cell.pointing().is_vertical();
            piece.is(Stuff::Line) || piece.is(Stuff::Glyph) && is_head
        };
        let min = match (wall_of(before), wall_of(after)) {
            (Some(child), Some(parent)) if model[child].parent == Some(parent) => {
                self.margin(parent)
            }
            _ if before.is_text() && after.is_text() => MIN_GAP,
            _ if before.is_text() || after.is_text() => 1,
            _ if is_across(before) || is_across(after) => 1,
            _ => MIN_GAP,
        };
        let min = match before.is(Stuff::Field) && after.is(Stuff::Glyph) {
            true if self.field.room.is_some() => self.field.clearance(),
            true => self.field.clearance().min(piece.width()),
            false => min.min(piece.width()),
        };
        self.system.keep_apart(piece.sides(), min);
        // A line stays as near as it was to what it leads to, or to the label that is set in it.
        let is_beside_line = is_across(before) || is_across(after);
        let is_filling = before.is(Stuff::Field) && !is_across(after);
        if is_beside_line && !is_filling {
            let weight = match piece.width() {
                1 => ATTACHED,
                _ => 2 * LINE_LENGTH,
            };
            self.system.wish(piece.sides(), 0, [0, weight]);
        }
    }

    fn size_line(&mut self, piece: &Piece) {
        let model = &self.drawing.model;
        let cell = model.cell(piece.start());
        let is_joined = [Left, Right].into_iter().any(|way| {
            let next = self.pieces.beside(piece, way);
            next.is_some_and(|next| next.is(Stuff::Glyph))
        });
        let glyphs = match model.owner_of_cell(piece.start()) {
            _ if cell.glyph().is_ascii() && !is_joined => MIN_FREE_DASHES,
            Owner::Box(_) => 1,
            _ => MIN_LINE,
        };
        let min = piece.width().min(glyphs * cell.width());
        self.system.keep_apart(piece.sides(), min);
        self.system.tie(piece.sides(), LINE_LENGTH);
    }

    /// The spaces between a box's left wall and its nearest child.
    fn margin(&self, id: BoxId) -> i32 {
        let model = &self.drawing.model;
        let margins = model
            .children(id)
            .map(|child| model[child].rect.left - model[id].rect.left - 1);
        margins.min().unwrap_or(1).clamp(1, MAX_MARGIN)
    }

    /// The outer sides of a box.
    pub(super) fn frame(&self, id: BoxId) -> Option<[Side; 2]> {
        let [a, b, c, d] = self.drawing.model[id]
            .corners()
            .map(|at| self.pieces.at(at));
        Some([a.or(c)?.left(), b.or(d)?.sides()[1]])
    }

    pub(super) fn left_wall(&self, id: Option<BoxId>) -> Side {
        let frame = id.and_then(|id| self.frame(id));
        frame.map_or(Side::MARGIN, |[left, _]| left)
    }

    /// The sides of a room.
    pub(super) fn room_frame(&self, room: &Room) -> Option<[Side; 2]> {
        let [left, right] = room.bounds().map(|at| self.pieces.at(at));
        Some([left?.sides()[1], right?.left()])
    }

    /// Makes glyphs move as one.
    fn weld(&mut self, positions: impl Iterator<Item = Position>) {
        let pieces = positions.filter_map(|at| self.pieces.at(at));
        let stiff = pieces.filter(|piece| matches!(piece.stuff, Stuff::Glyph | Stuff::Words));
        let sides: Vec<Side> = stiff.map(Piece::left).collect();
        for &pair in sides.array_windows() {
            self.system.weld(pair);
        }
    }

    pub(super) fn hold_boxes(&mut self) {
        let model = &self.drawing.model;
        // The last box in line and the last of a stack, by their depth and their edges.
        let (mut lines, mut stacks) = (BTreeMap::new(), BTreeMap::new());
        for (id, own) in model.boxes.iter_enumerated() {
            for side in [0, 1] {
                let wall = own.rect.rows().map(|row| own.ends(row)[side]);
                self.weld(wall.filter(|&at| model.owner_of_cell(at) == Owner::Box(id)));
            }
            let Some(frame) = self.frame(id) else {
                continue;
            };
            self.system.wish(frame, 0, [FIRM, GROWTH]);
            self.system
                .tie([self.left_wall(own.parent), frame[0]], BOX_MOVE);
            self.hold_columns(id);
            if self.field.purpose == Purpose::Gap(Some(id)) {
                continue;
            }
            let depth = std::iter::successors(own.parent, |&id| model[id].parent).count();
            if let Some(above) = lines.insert((depth, own.rect.left), frame[0]) {
                self.system.tie([above, frame[0]], IN_LINE);
            }
            if let Some(above) = stacks.insert((depth, own.rect.left, own.rect.right), frame) {
                self.system.tie([above[0], frame[0]], STACKED);
                self.system.tie([above[1], frame[1]], STACKED);
            }
        }
    }

    /// No column of a table grows at the cost of another.
    fn hold_columns(&mut self, id: BoxId) {
        let own = &self.drawing.model[id];
        if own.table.columns.is_empty() {
            return;
        }
        for row in (own.rect.top + 1).until(own.rect.bottom) {
            for room in Room::all_on(self.drawing, id, row).filter(Room::is_walled) {
                if let Some(frame) = self.room_frame(&room) {
                    self.system.wish(frame, 0, [FIRM, 0]);
                }
            }
        }
    }

    pub(super) fn hold_lines(&mut self) {
        let (model, rails) = (&self.drawing.model, &self.drawing.model.rails);
        for rail in rails.ids().filter(|&id| rails[id].role != Role::Text) {
            self.weld(rails.marks_of(rail).map(|mark| mark.position()));
        }
        for edge in &model.edges {
            for segment in edge.segments.iter().filter(|own| own.is_vertical) {
                self.weld(segment.positions());
            }
            for gap in edge.gaps.iter().filter(|gap| gap.span.is_vertical) {
                self.weld([gap.span.from.step(Up), gap.span.to.step(Down)].into_iter());
            }
        }
        for piece in self.pieces.all.iter().filter(|own| own.is(Stuff::Glyph)) {
            let cell = model.cell(piece.start());
            let is_head = cell.is(Kind::Head) && cell.pointing().is_vertical();
            for way in [Up, Down]
                .into_iter()
                .filter(|way| is_head || cell.has(way.stroke()))
            {
                self.land(piece, way);
            }
        }
        for id in model.boxes.indices() {
            self.hold_ports(id, Up);
            self.hold_ports(id, Down);
        }
        for (one, other) in contacts(self.drawing) {
            if let [Some(one), Some(other)] = [one, other].map(|at| self.pieces.at(at)) {
                self.hold_contact(one, other);
            }
        }
    }

    /// Keeps a stroke on what it points at.
    fn land(&mut self, piece: &Piece, way: Direction) {
        let model = &self.drawing.model;
        let mut ahead = piece.start().ray(way).take(MAX_BLANK_ROWS + 1);
        let Some(target) = ahead.find_map(|at| self.pieces.at(at)) else {
            return;
        };
        let is_touching = piece.row.distance(target.row) == 1;
        let is_lifeline = matches!(
            model.owner_of_cell(piece.start()),
            Owner::Edge(id) if matches!(model[id].kind, EdgeKind::Lifeline(_))
        );
        match target.stuff {
            Stuff::Glyph if is_touching => self.system.weld([piece.left(), target.left()]),
            Stuff::Line => self.keep_over(piece, target),
            _ if matches!(model.owner_of_cell(piece.start()), Owner::Box(_)) => {}
            Stuff::Glyph => self.system.tie([piece.left(), target.left()], FOLLOWING),
            _ if is_lifeline || !is_touching => self.hold(piece.sides(), target, FOLLOWING),
            _ => self.hold(piece.sides(), target, ATTACHED),
        }
    }

    /// Keeps a glyph within the columns of a line.
    fn keep_over(&mut self, piece: &Piece, line: &Piece) {
        let ([left, right], [start, end]) = (piece.sides(), line.sides());
        self.system
            .keep_apart([start, left], (left.column - start.column).min(0));
        self.system
            .keep_apart([right, end], (end.column - right.column).min(0));
    }

    /// A box goes with its only connector on a border. Where it has more, they may slide along it.
    fn hold_ports(&mut self, id: BoxId, side: Direction) {
        let model = &self.drawing.model;
        let is_port = |target| target == Target::Box(id, side);
        let edges = model
            .edges
            .iter()
            .filter(|edge| edge.kind != EdgeKind::Divider(id));
        let ends = edges
            .flat_map(|edge| &edge.ends)
            .filter(|end| is_port(end.target));
        let ports: Vec<&Piece> = ends.filter_map(|end| self.pieces.at(end.at)).collect();
        let Some(frame) = self.frame(id) else { return };
        // Of two boxes, the wider has more border to slide along.
        let weight = match ports.len() {
            1 => ATTACHED - Weight::from(model[id].rect.width()),
            _ => FOLLOWING,
        };
        for port in ports {
            self.hold(frame, port, weight);
        }
    }

    /// Keeps an ornament on what it touches.
    fn hold_contact(&mut self, ornament: &Piece, other: &Piece) {
        match other.stuff {
            Stuff::Line => self.system.tie([other.left(), ornament.left()], FOLLOWING),
            _ if ornament.is(Stuff::Field) || other.is(Stuff::Field) => {}
            _ => self.system.tie([other.left(), ornament.left()], STACKED),
        }
    }
}
