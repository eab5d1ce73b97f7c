//! What a drawing needs of any movement, and what its author would like.

use std::collections::{BTreeMap, HashMap};

use super::stretch::{Fill, Stretch};
use super::{Grip, Piece, Port, Shift, weight};
use crate::edit::axis::{Axis, cells};
use crate::grid::{Direction, Interval, Kind, Position, Rect};
use crate::layout::REQUIRED;
use crate::model::{Alignment, BoxId, EdgeKind, Label, LabelId, LabelOwner, Owner};

/// The columns across which a note belongs to the box that it stands beside.
const NOTE_REACH: i32 = 8;
/// How far from its label to look for a line.
const LABEL_REACH: i32 = 4;
/// A title that starts no further from its corner is flush left, even if it fills the border.
const MAX_TITLE_INDENT: i32 = 4;

/// Each elastic parent, with each other box that shares its left and right edges.
pub(super) fn stacked_parents(
    axis: Axis,
    boxes: &BTreeMap<BoxId, Rect>,
    elastic: &[BoxId],
) -> Vec<[BoxId; 2]> {
    let is_parent = |rect: Rect| boxes.values().any(|child| rect.encloses(child.expanded(1)));
    let parents = boxes
        .iter()
        .filter(|&(id, &rect)| axis == Axis::Horizontal && elastic.contains(id) && is_parent(rect));
    let mut pairs = Vec::new();
    for (&id, &rect) in parents {
        let is_stacked =
            |(other, own): &(&BoxId, &Rect)| **other != id && axis.span(**own) == axis.span(rect);
        pairs.extend(
            boxes
                .iter()
                .filter(is_stacked)
                .map(|(&other, _)| [id, other]),
        );
    }
    pairs
}

impl Shift<'_, '_> {
    pub(super) fn tie_drawing(&mut self, stacked: &[[BoxId; 2]]) {
        self.tie_to_page();
        self.tie_lanes();
        for port in self.ports() {
            self.tie_port(port);
        }
        self.tie_labels();
        if self.grip != Grip::Slides {
            self.tie_boxes_in_line();
        }
        for &[one, other] in stacked {
            let sides = self.sides(one).into_iter().zip(self.sides(other));
            for (from, to) in sides.flat_map(|(one, other)| one.into_iter().zip(other)) {
                self.equal(from, to, 0, weight::STRAIGHT);
            }
        }
    }

    /// Nothing moves without a reason, and nothing leaves the page.
    fn tie_to_page(&mut self) {
        for (piece, start) in self.starts().into_iter_enumerated() {
            self.equal(None, piece, 0, 1);
            self.at_least(None, piece, -start, REQUIRED);
        }
        let inertia = match self.grip {
            Grip::Slides => weight::IN_LINE,
            Grip::Holds => 4,
            Grip::Fits => 2,
        };
        let sides: Vec<[Piece; 2]> = self.boxes.keys().filter_map(|&id| self.sides(id)).collect();
        for [near, far] in sides {
            self.equal(None, near, 0, inertia);
            self.equal(near, far, 0, inertia / 2);
            self.at_least(near, far, 0, weight::LABEL);
        }
    }

    /// The anchors of a lane stay in order, and as far apart as they must.
    fn tie_lanes(&mut self) {
        let (sketch, axis) = (self.sketch, self.axis);
        let lanes = std::mem::take(&mut self.pieces.lanes);
        for (lane, anchors) in (0..).zip(&lanes) {
            for pair in anchors.windows(2).filter(|pair| pair[0].1 != pair[1].1) {
                let (from, to) = (pair[0].1, pair[1].1);
                let places = [pair[0].0, pair[1].0].map(|offset| axis.position(lane, offset));
                let stretch = Stretch::between(sketch, axis, places);
                self.at_least(
                    from,
                    to,
                    stretch.min_length(sketch) - stretch.length,
                    REQUIRED,
                );
                let owners = places.map(|at| sketch.owner(at));
                let is_text = |owner| matches!(owner, Owner::Label(_));
                let is_outline = owners[0] == owners[1] && matches!(owners[0], Owner::Box(_));
                if matches!(stretch.fill, Fill::StandOff(_)) {
                    self.equal(from, to, 0, weight::FOLLOW);
                } else if self.grip != Grip::Slides && !is_outline && !self.is_padding(places) {
                    let usual = match owners.into_iter().any(is_text) {
                        true => axis.pick(2, 1),
                        false => axis.pick(3, 2),
                    };
                    self.at_least(from, to, (usual - stretch.length).min(0), weight::SPACING);
                }
            }
        }
        self.pieces.lanes = lanes;
    }

    /// Whether a stretch is between a wall or divider and what a box that is being fitted holds.
    fn is_padding(&self, places: [Position; 2]) -> bool {
        let is_upright = |at| match self.sketch.owner(at) {
            Owner::Box(id) => {
                self.elastic.contains(&id) && places.iter().all(|&it| self.boxes[&id].contains(it))
            }
            Owner::Edge(id) => matches!(self.sketch.edge_kind(id), EdgeKind::Divider(_)),
            _ => false,
        };
        self.grip == Grip::Fits && places.into_iter().any(is_upright)
    }

    /// A line stays between the corners of its box, and likes to stay where it is.
    fn tie_port(&mut self, port: Port) -> Option<()> {
        let ([near, far], line) = (self.sides(port.owner)?, self.piece(port.at)?);
        let rect = self.boxes[&port.owner];
        let ([first, last], offset) = (self.axis.span(rect), self.axis.offset(port.at));
        self.at_least(near, line, (first + 1 - offset).min(0), REQUIRED);
        self.at_least(line, far, (offset + 1 - last).min(0), REQUIRED);
        match self.grip {
            Grip::Fits if near != far => {
                self.at_least(near, line, (first + 2 - offset).min(0), 4 * weight::FIT);
                self.at_least(line, far, (offset + 2 - last).min(0), 4 * weight::FIT);
                self.equal(near, line, 0, weight::LABEL);
            }
            _ if near != far => self.equal(near, line, 0, 1),
            Grip::Slides => self.equal(near, line, 0, weight::PORT),
            Grip::Holds | Grip::Fits => self.equal(near, line, 0, weight::STRAIGHT),
        }
        Some(())
    }

    /// Text goes with what it is about.
    fn tie_labels(&mut self) {
        let mut areas: BTreeMap<LabelId, (Position, Rect)> = BTreeMap::new();
        for (at, tile) in self.sketch.canvas.tiles() {
            if let Owner::Label(id) = tile.owner {
                let own = Rect::spanning(at, at);
                let (_, area) = areas.entry(id).or_insert((at, own));
                *area = area.union(own);
            }
        }
        let mut last_loose: Option<Position> = None;
        for (id, (first, area)) in areas {
            let label = &self.sketch.model()[id];
            let lead = match label.owner {
                LabelOwner::Edge(edge) => self.nearest_of(Owner::Edge(edge), area),
                _ => self.box_beside(first, area),
            };
            let home = match label.owner {
                LabelOwner::Box(own) | LabelOwner::Title(own) | LabelOwner::Caption(own) => self
                    .boxes
                    .get(&own)
                    .copied()
                    .filter(|_| self.elastic.contains(&own)),
                LabelOwner::Edge(_) | LabelOwner::Nobody => None,
            };
            if let Some((lead, weight)) = lead {
                self.tie_glyphs(lead, first, weight);
            } else if let Some(rect) = home {
                self.tie_glyphs(rect.top_left(), first, weight::LABEL);
            } else if label.owner == LabelOwner::Nobody {
                // Prose that has a double space in it is still one line.
                let before = last_loose.replace(first).filter(|at| at.row == first.row);
                before.map(|before| {
                    self.tie_glyphs(before, first, self.axis.pick(1, weight::SPACING))
                });
            }
            if label.alignment == Alignment::Centre && self.axis == Axis::Horizontal {
                self.keep_centred(label, first, home);
            }
        }
    }

    /// A label stays in the middle of its elastic `home`, or when fitting, of its gap.
    fn keep_centred(&mut self, label: &Label, first: Position, home: Option<Rect>) -> Option<()> {
        let (model, line) = (self.sketch.model(), &label.lines[0]);
        let inner = [
            first,
            first.moved(Direction::Right, line.columns.length() - 1),
        ];
        let corners = home.map(|rect| [rect.top_left(), rect.bottom_right()]);
        let outer = match label.owner {
            LabelOwner::Box(own) if !model[own].table.columns.is_empty() => None,
            // Fitting aligns the text of such a box by itself.
            LabelOwner::Box(own)
                if self.grip == Grip::Fits && model.children(own).next().is_none() =>
            {
                None
            }
            LabelOwner::Title(_) => {
                corners.filter(|[corner, _]| first.column - corner.column > MAX_TITLE_INDENT)
            }
            LabelOwner::Edge(_) if self.grip == Grip::Fits => {
                Some([line.room.start - 1, line.room.end].map(|at| Position::new(line.row, at)))
            }
            _ => corners,
        }?;
        let aside = (inner[0].column - outer[0].column) - (outer[1].column - inner[1].column);
        match self.grip {
            Grip::Fits => self.centre(inner, outer, 0, weight::FOLLOW),
            _ => self.centre(inner, outer, aside, weight::PORT),
        }
        Some(())
    }

    fn tie_glyphs(&mut self, one: Position, other: Position, weight: i64) -> Option<()> {
        self.equal(self.piece(one)?, self.piece(other)?, 0, weight);
        Some(())
    }

    /// The anchor of a line that is nearest to its label, and how firmly the label follows it.
    fn nearest_of(&self, owner: Owner, label: Rect) -> Option<(Position, i64)> {
        let own = cells(label.expanded(LABEL_REACH))
            .filter(|&at| self.sketch.owner(at) == owner && self.piece(at).is_some());
        let distance = |&at: &Position| {
            let spot = Rect::spanning(at, at);
            let [columns, rows] =
                [Axis::Horizontal, Axis::Vertical].map(|it| it.gap(label, spot) + 1);
            columns.max(0) + 4 * rows.max(0)
        };
        let at = own.min_by_key(distance)?;
        let is_beside = self.sketch.cell(at).is(self.axis.cross().plain())
            || self.axis.cross().gap(label, Rect::spanning(at, at)) < 0
                && self.axis == Axis::Horizontal
                && self.sketch.cell(at).is(Kind::Head);
        Some((
            at,
            if is_beside {
                2 * weight::BAND
            } else {
                weight::LABEL
            },
        ))
    }

    /// The wall of the box that a note stands beside.
    fn box_beside(&self, first: Position, note: Rect) -> Option<(Position, i64)> {
        let ends = [
            (first, Direction::Left),
            (Position::new(first.row, note.right), Direction::Right),
        ];
        let wall = |(from, way): (Position, Direction)| {
            let at = self.sketch.first_ink(from, way, NOTE_REACH)?;
            let Owner::Box(id) = self.sketch.owner(at) else {
                return None;
            };
            let rect = self.boxes[&id];
            let is_beside = !rect.contains(from) && note.height() <= rect.height() + 2;
            let corner = Position::new(rect.top, at.column);
            is_beside.then_some((from.distance(at), corner))
        };
        let (_, corner) = ends.into_iter().filter_map(wall).min()?;
        Some((corner, self.axis.pick(weight::LABEL, 2 * weight::BAND)))
    }

    /// Boxes that start at one offset go on doing so.
    fn tie_boxes_in_line(&mut self) {
        let mut lines: HashMap<i32, Piece> = HashMap::new();
        for (id, rect) in self.boxes.clone() {
            let Some([near, _]) = self.sides(id) else {
                continue;
            };
            if let Some(previous) = lines.insert(self.axis.span(rect)[0], near) {
                self.equal(
                    previous,
                    near,
                    0,
                    self.axis.pick(weight::PORT, weight::IN_LINE),
                );
            }
        }
    }
}
