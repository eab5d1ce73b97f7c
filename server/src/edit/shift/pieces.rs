//! Cuts a sketch into the pieces that move as one along an axis.
//!
//! Blanks, and plain lines that run along the axis, stretch. Every other glyph is an anchor, and
//! belongs to a piece. On the horizontal axis this drawing has the pieces a to d:
//!
//! ```text
//! ┌─────┐    ┌──────┐       a     a    d      d
//! │ rye ├───▶│ mill │       a aaa a   dd dddd d
//! └──┬──┘    └──────┘       a  b  a    d      d
//!    └─┐                       b c
//! ```

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::edit::axis::{Axis, cells};
use crate::edit::compare::contacts;
use crate::edit::sketch::Sketch;
use crate::grid::{Direction, Kind, Position, Rect};
use crate::model::{BoxId, EdgeId, EdgeKind, LabelOwner, Owner, RailId};
use crate::recognize::Groups;

/// To the solver, a piece is a rail: glyphs that stay in line.
pub(in crate::edit) type Piece = RailId;

/// The blanks, along each axis, across which the end of a line holds on to what is ahead.
pub(super) fn reach(axis: Axis) -> i32 {
    axis.pick(5, 2)
}

/// Where a line that runs across the axis meets a box.
#[derive(Clone, Copy)]
pub(in crate::edit) struct Port {
    pub at: Position,
    pub edge: Option<EdgeId>,
    pub owner: BoxId,
}

pub(super) struct Pieces {
    /// The offset and the piece of each lane's anchors, in order.
    pub lanes: Vec<Vec<(i32, Piece)>>,
    pub count: usize,
    pub ports: Vec<Port>,
}

struct Cutter<'a> {
    sketch: &'a Sketch<'a>,
    axis: Axis,
    boxes: &'a BTreeMap<BoxId, Rect>,
    /// In reading order.
    anchors: Vec<Position>,
    groups: Groups,
    ports: Vec<Port>,
}

impl Pieces {
    /// Each box is one piece with all that is in it, but for those that are `elastic`.
    pub fn cut(
        sketch: &Sketch,
        axis: Axis,
        boxes: &BTreeMap<BoxId, Rect>,
        elastic: &[BoxId],
    ) -> Self {
        let contacts = contacts_in(sketch);
        let pinned: HashSet<Position> = contacts.iter().flatten().copied().collect();
        let places = sketch.canvas.tiles().map(|(at, _)| at);
        let anchors = places.filter(|at| pinned.contains(at) || !stretches(sketch, axis, *at));
        let anchors: Vec<Position> = anchors.collect();
        let mut cutter = Cutter {
            sketch,
            axis,
            boxes,
            groups: Groups::new(anchors.len()),
            anchors,
            ports: Vec::new(),
        };
        for contact in contacts {
            cutter.join_all(contact);
        }
        cutter.join_neighbours();
        cutter.join_owners(elastic);
        for (id, &rect) in boxes {
            match elastic.contains(id) {
                true => cutter.join_sides(rect),
                false => cutter.join_contents(rect),
            }
        }
        cutter.finish()
    }

    pub fn at(&self, axis: Axis, at: Position) -> Option<Piece> {
        let lane = self.lanes.get(axis.lane(at) as usize)?;
        let index = lane.binary_search_by_key(&axis.offset(at), |&(offset, _)| offset);
        Some(lane[index.ok()?].1)
    }
}

/// Where the marks are now that must go on touching, such as the pieces of a diagonal.
fn contacts_in(sketch: &Sketch) -> Vec<[Position; 2]> {
    let contacts: Vec<_> = contacts(sketch.drawing).collect();
    if contacts.is_empty() {
        return Vec::new();
    }
    let moved: HashMap<Position, Position> = (sketch.canvas.tiles())
        .filter_map(|(at, tile)| Some((tile.origin?, at)))
        .collect();
    let locate = |(one, other)| Some([*moved.get(&one)?, *moved.get(&other)?]);
    contacts.into_iter().filter_map(locate).collect()
}

/// Whether a cell is blank, or in the middle of a plain line along the axis.
fn stretches(sketch: &Sketch, axis: Axis, at: Position) -> bool {
    let is_plain = |at| sketch.cell(at).is(axis.plain());
    let is_dash_gap = |gap: Position| {
        let [one, other] = axis.ways().map(|way| gap.step(way));
        sketch.canvas.is_blank(gap)
            && is_plain(one)
            && is_plain(other)
            && sketch.owner(one) == sketch.owner(other)
    };
    let goes_on = |way: Direction| {
        // The two columns of a wide glyph go by what is beyond both.
        let own_half = if way == Direction::Left {
            at
        } else {
            at.step(way)
        };
        let is_wide = !way.is_vertical() && sketch.cell(own_half).width() == 0;
        let next = at.moved(way, 1 + i32::from(is_wide));
        sketch.cell(next).has(way.opposite().stroke()) || is_dash_gap(next)
    };
    match sketch.owner(at) {
        Owner::Label(_) | Owner::Opaque => false,
        Owner::Nobody if sketch.canvas.is_blank(at) => true,
        _ => is_dash_gap(at) || is_plain(at) && axis.ways().into_iter().all(goes_on),
    }
}

impl Cutter<'_> {
    fn index(&self, at: Position) -> Option<usize> {
        self.anchors.binary_search(&at).ok()
    }

    /// Makes one piece of those of `places` that are anchors.
    fn join_all(&mut self, places: impl IntoIterator<Item = Position>) {
        let mut first = None;
        for at in places {
            if let Some(index) = self.index(at) {
                self.groups.join(*first.get_or_insert(index), index);
            }
        }
    }

    fn join_neighbours(&mut self) {
        let (sketch, axis) = (self.sketch, self.axis);
        for index in 0..self.anchors.len() {
            let at = self.anchors[index];
            let (cell, left) = (sketch.cell(at), at.step(Direction::Left));
            let is_word = cell.is(Kind::Text) && sketch.cell(left).is(Kind::Text);
            let is_padding = [at, left].iter().any(|&at| sketch.canvas.is_blank(at))
                && !sketch.cell(at).is_drawn();
            if cell.width() == 0 || is_word || is_padding {
                self.join_all([left, at]);
            }
            for way in axis
                .ways()
                .into_iter()
                .filter(|&way| sketch.points(at, way))
            {
                let is_in_outline = matches!(sketch.owner(at), Owner::Box(_));
                let is_filler = |at| sketch.owner(at) == Owner::Nobody;
                let target = sketch
                    .first_ink(at, way, reach(axis))
                    .filter(|&at| !is_filler(at));
                self.join_all(target.filter(|_| !is_in_outline).into_iter().chain([at]));
            }
            for way in axis.cross().ways() {
                if sketch.opens(at, way) {
                    self.follow(at, way);
                }
            }
        }
    }

    /// Joins a glyph to what its line comes to next, across the axis.
    fn follow(&mut self, from: Position, way: Direction) {
        let (sketch, owner) = (self.sketch, self.sketch.owner(from));
        let Some(at) = sketch.first_ink(from, way, reach(self.axis.cross())) else {
            return;
        };
        let (is_adjacent, back) = (at == from.step(way), way.opposite());
        let edge = match owner {
            Owner::Edge(id) => Some(id),
            _ => None,
        };
        let is_outline = |&(_, rect): &(&BoxId, &Rect)| {
            let [lanes, offsets] = [self.axis.cross(), self.axis].map(|axis| axis.span(*rect));
            lanes.contains(&self.axis.lane(at))
                && (offsets[0]..=offsets[1]).contains(&self.axis.offset(at))
        };
        let met = self.boxes.iter().find(is_outline).map(|(&id, _)| id);
        if let Some(id) = met.filter(|&id| owner != Owner::Box(id)) {
            let is_divider = edge.is_some_and(|own| sketch.edge_kind(own) == EdgeKind::Divider(id));
            if !is_divider {
                self.ports.push(Port {
                    at: from,
                    edge,
                    owner: id,
                });
            }
        }
        let is_head_in_outline = matches!(owner, Owner::Box(_)) && sketch.points(from, way);
        let is_joined = sketch.opens(at, back) && (is_adjacent || met.is_none());
        if !is_head_in_outline && (is_joined || met.is_none()) {
            self.join_all([from, at]);
        }
        // It may pass under what it meets.
        if edge.is_some() && sketch.owner(at.step(way)) == owner {
            self.join_all([from, at.step(way)]);
        }
    }

    /// Makes one piece of each label, with the box that it is a caption of, and of whatever else
    /// has no reason to stretch.
    fn join_owners(&mut self, elastic: &[BoxId]) {
        #[derive(PartialEq, Eq, PartialOrd, Ord)]
        enum Whole {
            Label(usize),
            Edge(EdgeId),
            Box(BoxId),
            Line(BoxId, i32),
            Opaque,
        }
        let (sketch, axis, model) = (self.sketch, self.axis, self.sketch.model());
        let mut firsts: BTreeMap<Whole, usize> = BTreeMap::new();
        for (index, &at) in self.anchors.iter().enumerate() {
            let whole = match sketch.owner(at) {
                Owner::Label(id) => match model[id].owner {
                    LabelOwner::Caption(own) if !elastic.contains(&own) => Whole::Box(own),
                    LabelOwner::Box(own) if elastic.contains(&own) && axis == Axis::Vertical => {
                        Whole::Line(own, at.row.0)
                    }
                    _ => Whole::Label(id.index()),
                },
                Owner::Box(id) if !elastic.contains(&id) && at == self.boxes[&id].top_left() => {
                    Whole::Box(id)
                }
                Owner::Edge(id) => match sketch.edge_kind(id) {
                    EdgeKind::Lifeline(Some(party)) if axis == Axis::Horizontal => {
                        Whole::Box(party)
                    }
                    EdgeKind::Lifeline(None) if axis == Axis::Horizontal => Whole::Edge(id),
                    _ => continue,
                },
                Owner::Opaque => Whole::Opaque,
                Owner::Box(_) | Owner::Nobody => continue,
            };
            self.groups
                .join(*firsts.entry(whole).or_insert(index), index);
        }
    }

    fn join_sides(&mut self, rect: Rect) {
        let lanes = self.axis.cross().span(rect);
        for offset in self.axis.span(rect) {
            self.join_all(cells(self.axis.rect(lanes, [offset; 2])));
        }
    }

    /// Makes one piece of a box and all that is in it, but for the lines that lead out.
    fn join_contents(&mut self, rect: Rect) {
        let (sketch, axis) = (self.sketch, self.axis);
        let leaves = |id: EdgeId| {
            let Some(edge) = sketch.model().edges.get(id) else {
                return true;
            };
            let mut outlines = edge
                .ends
                .iter()
                .map(|end| sketch.model().box_around(end.at));
            let first = outlines.next();
            outlines.any(|other| Some(other) != first)
        };
        let is_port = |at: Position| {
            let mut sides = axis.cross().ways().into_iter();
            sides.any(|way| {
                !rect.contains(at.step(way))
                    && (sketch.cell(at).has(way.stroke()) || sketch.cell(at).is(Kind::Head))
            })
        };
        let is_held = |&at: &Position| match sketch.owner(at) {
            Owner::Edge(id) => !leaves(id),
            Owner::Box(_) => rect.corners().contains(&at) || !is_port(at),
            _ => true,
        };
        self.join_all(cells(rect).filter(is_held));
    }

    fn finish(mut self) -> Pieces {
        let axis = self.axis;
        let mut lanes = vec![Vec::new(); axis.cross().span(self.sketch.bounds())[1] as usize + 1];
        let mut pieces: Vec<Option<Piece>> = vec![None; self.anchors.len()];
        let mut count = 0;
        for (index, &at) in self.anchors.iter().enumerate() {
            let piece = *pieces[self.groups.find(index)].get_or_insert_with(|| {
                count += 1;
                Piece::new(count - 1)
            });
            lanes[axis.lane(at) as usize].push((axis.offset(at), piece));
        }
        Pieces {
            lanes,
            count,
            ports: self.ports,
        }
    }
}
