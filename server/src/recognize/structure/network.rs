//! The lines that no box has claimed, as connected components with open ends.

use super::plane::{Owner, Plane};
use crate::grid::{Direction, Kind, Position, Strokes};

/// Glyphs whose ports face each other.
#[derive(Clone, Debug)]
pub(super) struct Net {
    pub first: Position,
    pub cells: usize,
    pub joints: usize,
    pub head: Option<Position>,
    pub heads: usize,
    /// How many of its ends, heads aside, have an anchor.
    pub anchors: usize,
    pub is_ascii: bool,
    pub is_flat: bool,
    group: usize,
    ties: Ties,
}

/// What a net, and the nets that it touches, have to show that they are a drawing.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ties {
    pub to_box: bool,
    pub has_arrow: bool,
    pub has_joint: bool,
    pub to_text: bool,
    pub is_dashed: bool,
}

/// A port that touches nothing drawn.
#[derive(Clone, Copy, Debug)]
pub(super) struct End {
    pub place: Position,
    pub way: Direction,
    pub net: usize,
}

#[derive(Default)]
pub(super) struct Network {
    pub nets: Vec<Net>,
    pub ends: Vec<End>,
    pub heads: Vec<(Position, usize)>,
}

impl Network {
    pub fn trace(plane: &mut Plane) -> Self {
        let room = plane.rails.len() + 4;
        let mut network = Self {
            nets: Vec::with_capacity(room),
            ends: Vec::with_capacity(room),
            heads: Vec::with_capacity(room),
        };
        let (mut stack, mut contacts) = (Vec::with_capacity(8), Vec::with_capacity(2 * room));
        let grid = plane.grid;
        for row in grid.rows() {
            for (columns, cell) in grid.strokes(row) {
                let place = Position::new(row, columns.start);
                let is_odd = (cell.strokes().count() != 2) & (cell.glyph() != '+');
                if plane.is_free(place) {
                    network.flood(plane, place, &mut stack, &mut contacts);
                } else if is_odd && plane.is_outline(place) {
                    network.branch_off(plane, place);
                }
            }
        }
        for (net, other) in contacts {
            network.touch(plane, net, other);
        }
        network
    }

    fn start(&mut self, first: Position) -> usize {
        self.nets.push(Net {
            first,
            cells: 0,
            joints: 0,
            head: None,
            heads: 0,
            anchors: 0,
            is_ascii: true,
            is_flat: true,
            group: self.nets.len(),
            ties: Ties::default(),
        });
        self.nets.len() - 1
    }

    /// Takes in a head that is set in a box's outline, and the open ports of a junction there.
    #[inline(never)]
    fn branch_off(&mut self, plane: &Plane, place: Position) {
        let cell = plane.cell(place);
        for way in cell.directions() {
            let next = plane.follow(place, way);
            if !plane.is_drawn(next) && !plane.is_outline(next) {
                let net = self.start(place);
                self.nets[net].ties.to_box = true;
                self.nets[net].anchors = 1;
                self.nets[net].is_ascii = cell.glyph().is_ascii();
                self.ends.push(End { place, way, net });
            }
        }
    }

    #[inline(never)]
    fn flood(
        &mut self,
        plane: &mut Plane,
        first: Position,
        stack: &mut Vec<Position>,
        contacts: &mut Vec<(usize, Position)>,
    ) {
        let id = self.start(first);
        let net = &mut self.nets[id];
        plane.claim(first, Owner::Net(id as u32));
        stack.push(first);
        while let Some(place) = stack.pop() {
            let cell = plane.cell(place);
            net.cells += 1;
            net.joints += usize::from(cell.kind() == Kind::Joint);
            net.is_ascii &= cell.glyph().is_ascii();
            net.is_flat &= !cell.strokes().has_any(Strokes::VERTICAL);
            if cell.kind() == Kind::Head {
                net.head.get_or_insert(place);
                net.heads += 1;
                self.heads.push((place, id));
                contacts.push((id, plane.step(place, cell.pointing())));
            }
            let (mut joined, ends_before) = (0, self.ends.len());
            for way in cell.directions() {
                let next = plane.follow(place, way);
                let other = plane.cell(next);
                let is_facing = other.has(way.opposite().stroke());
                match plane.owner(next) {
                    Owner::Outline(_) if is_facing && other.kind() == Kind::Head => {
                        net.head.get_or_insert(next);
                        contacts.push((id, next));
                    }
                    Owner::Nobody if is_facing => {
                        plane.claim(next, Owner::Net(id as u32));
                        // Nothing can join the middle of a horizontal line, so only its far end is visited.
                        let far = match other.kind() {
                            Kind::Line => plane.claim_line(next, way, Owner::Net(id as u32)),
                            _ => next,
                        };
                        net.cells +=
                            (far.column.distance(next.column) / other.width().max(1)) as usize;
                        stack.push(far);
                    }
                    Owner::Net(_) if is_facing => {}
                    owner if plane.is_drawn(next) || matches!(owner, Owner::Outline(_)) => {
                        net.anchors += 1;
                        contacts.push((id, next));
                    }
                    _ => {
                        self.ends.push(End {
                            place,
                            way,
                            net: id,
                        });
                        continue;
                    }
                }
                joined += 1;
            }
            // A `+` need not connect every way, but it is not where a line stops.
            if cell.glyph() == '+' && joined > 1 {
                self.ends.truncate(ends_before);
            }
        }
        net.ties.has_joint = net.joints > 0;
        // `-->` is as often an operator, or a compiler's pointer to a file.
        let least_cells = if net.is_ascii && net.is_flat { 4 } else { 2 };
        net.ties.has_arrow = net.head.is_some() && net.cells >= least_cells;
    }

    /// Ties a net to whatever is drawn at `other`.
    pub fn touch(&mut self, plane: &Plane, net: usize, other: Position) {
        let group = self.group(net);
        match plane.owner(other) {
            Owner::Outline(_) => self.nets[group].ties.to_box = true,
            Owner::Net(other) => {
                let other = self.group(other as usize);
                let (own, theirs) = (self.nets[group].ties, self.nets[other].ties);
                self.nets[other].group = group;
                self.nets[group].ties = Ties {
                    to_box: own.to_box || theirs.to_box,
                    has_arrow: own.has_arrow || theirs.has_arrow,
                    has_joint: own.has_joint || theirs.has_joint,
                    to_text: own.to_text || theirs.to_text,
                    is_dashed: own.is_dashed || theirs.is_dashed,
                };
            }
            Owner::Nobody | Owner::Label => {}
        }
    }

    fn group(&mut self, mut net: usize) -> usize {
        while self.nets[net].group != net {
            self.nets[net].group = self.nets[self.nets[net].group].group;
            net = self.nets[net].group;
        }
        net
    }

    pub fn ties(&mut self, net: usize) -> &mut Ties {
        let group = self.group(net);
        &mut self.nets[group].ties
    }
}
