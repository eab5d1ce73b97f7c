//! Judges each open end and each arrowhead.

use std::collections::HashSet;

use super::fault::{ArrowFlaw, BoxFlaw, Fault, Flaw, LineFlaw};
use super::network::{End, Net, Network};
use super::plane::{Owner, Plane};
use super::reach::{self, Reach};
use super::{Standard, ordinary};
use crate::grid::{Direction, Kind, Position, Strokes};
use crate::recognize::lookalike::caps_a_measure;
use crate::source::Context;

/// The widest gap that is a break whatever stands around it.
const SHORT_GAP: usize = 2;

pub(super) struct Judge<'a> {
    pub plane: &'a Plane<'a>,
    pub network: &'a mut Network,
    pub standard: Standard,
}

impl Judge<'_> {
    /// Ties the nets to what their ends lead to. Gives the faults.
    pub fn faults(&mut self) -> Vec<Fault> {
        let mut faults = Vec::new();
        let (mut loose, mut gaps) = (Vec::new(), Vec::new());
        let mut holes = HashSet::new();
        for index in 0..self.network.ends.len() {
            let end = self.network.ends[index];
            let (far, blanks) = match Reach::of(self.plane, end.place, end.way) {
                Reach::Bridge(far) => {
                    self.network.ties(end.net).to_text = true;
                    (far, 0)
                }
                Reach::Gap(far, blanks) if self.is_one_line(end, far, blanks) => (far, blanks),
                Reach::Turn(far) => (far, usize::from(!self.is_cornerless(end.place, far))),
                _ if self.is_anchored(end) => continue,
                _ => {
                    loose.push(end);
                    continue;
                }
            };
            self.network.nets[end.net].anchors += 1;
            self.network.touch(self.plane, end.net, far);
            if self.plane.is(end.place, Kind::Head)
                || blanks > 0 && matches!(self.plane.cell(far).glyph(), '<' | '>')
            {
                self.network.ties(end.net).has_arrow = true;
            }
            if blanks > 0 && ordinary::is_dashed(self.plane, end.place, far, end.way) {
                self.network.ties(end.net).is_dashed = true;
            }
            if blanks > 0 && self.is_break(end) {
                let first_blank = self.plane.ray(end.place, end.way).take(blanks).min();
                if let Some(place) = first_blank.filter(|&place| holes.insert(place)) {
                    gaps.push((end, place, blanks));
                }
            }
        }
        let is_head = |place: &Position| self.plane.is(*place, Kind::Head);
        let shaftless: HashSet<Position> =
            loose.iter().map(|end| end.place).filter(is_head).collect();
        let mut faulty_heads = HashSet::new();
        for index in 0..self.network.heads.len() {
            let (head, net) = self.network.heads[index];
            if let Some(flaw) = self
                .head_flaw(head, net)
                .filter(|_| !shaftless.contains(&head))
            {
                faulty_heads.insert(head);
                faults.push((net, Fault::new(Flaw::Arrow(flaw), head)));
            }
        }
        loose.dedup_by_key(|end| end.place);
        for end in loose {
            faults.extend(
                self.loose_end(end, &mut faulty_heads)
                    .map(|fault| (end.net, fault)),
            );
        }
        let mut credible = Vec::new();
        for (end, place, blanks) in gaps {
            let fault = Fault::new(Flaw::Connector(LineFlaw::Gap), place);
            if self.is_credible(end.net, &fault) {
                let patch = reach::patch(self.plane, end, blanks);
                credible.push(Fault { patch, ..fault });
            }
        }
        faults.retain(|(net, fault)| self.is_credible(*net, fault));
        credible.extend(faults.into_iter().map(|(_, fault)| fault));
        credible
    }

    /// Away from boxes, lines are also axes, legends and pointers, and it takes more to fault one.
    fn is_credible(&mut self, net: usize, fault: &Fault) -> bool {
        let plane = self.plane;
        let is_drawing = is_drawing(self.network, net, self.standard);
        let ties = *self.network.ties(net);
        let cell = plane.cell(fault.place);
        is_drawing
            && match fault.flaw {
                _ if self.standard.is_strict => true,
                Flaw::Connector(_) if ties.is_dashed => false,
                _ if ties.to_box => true,
                Flaw::Connector(LineFlaw::Gap) => true,
                Flaw::Arrow(ArrowFlaw::Aimless) => {
                    let is_two_way = self.network.nets[net].heads > 1;
                    !cell.glyph().is_ascii()
                        && !is_two_way
                        && ordinary::is_clear_ahead(plane, fault.place, cell.pointing())
                }
                Flaw::Arrow(ArrowFlaw::Sourceless) => !ties.to_text && !plane.boxes.is_empty(),
                _ => false,
            }
    }

    /// Whether a turn is a corner of an ASCII box that is drawn without any.
    fn is_cornerless(&self, near: Position, far: Position) -> bool {
        let is_plain = |net: &Net| net.is_ascii && net.joints == 0 && net.head.is_none();
        [near, far]
            .into_iter()
            .all(|place| match self.plane.owner(place) {
                Owner::Net(net) => is_plain(&self.network.nets[net as usize]),
                _ => false,
            })
    }

    /// Ties a net to what it stops short of, unless that is the box that it stands in.
    fn approach(&mut self, net: usize, from: Position, near: Position) {
        if !self.plane.is_inside(from, near) {
            self.network.touch(self.plane, net, near);
        }
    }

    /// Whether an end and what faces it across blanks are two sides of one gap.
    fn is_one_line(&self, end: End, far: Position, blanks: usize) -> bool {
        let plane = self.plane;
        let [near_cell, far_cell] = [end.place, far].map(|place| plane.cell(place));
        let is_labelled = |place, way| {
            ordinary::is_labelled(plane, place, way) || ordinary::leads_to_text(plane, place, way)
        };
        let is_short = blanks <= if end.way.is_vertical() { 1 } else { SHORT_GAP };
        let is_unsure =
            |place: Position| !plane.is_drawn(place) || plane.cell(place).glyph() == '+';
        let are_both_heads = near_cell.kind() == Kind::Head && far_cell.kind() == Kind::Head;
        // A Unicode line does not go on in an ASCII one, the `-` of a list or the `+` of a sum.
        let is_other_script = near_cell.glyph().is_ascii() != far_cell.glyph().is_ascii()
            && (near_cell.kind() == Kind::Line && far_cell.kind() == Kind::Line
                || !plane.is_drawn(far) && !matches!(far_cell.glyph(), '<' | '>'));
        let (first, last) = (end.place.min(far), end.place.max(far));
        let is_bullet =
            !self.standard.is_strict && ordinary::is_bullet_on_branch(plane, first, last);
        let is_measure = !self.standard.is_strict
            && end.way.is_vertical()
            && caps_a_measure(plane.grid, first.row, first.column);
        let is_guess =
            plane.is_corner(far) || blanks > 1 && (is_unsure(far) || is_unsure(end.place));
        let are_apart = || {
            !is_short
                && !self.standard.is_strict
                && (is_labelled(end.place, end.way) || is_labelled(far, end.way.opposite()))
        };
        !(are_both_heads || is_other_script || is_bullet || is_measure || is_guess || are_apart())
    }

    /// Whether a gap is a fault, and not room for a label that is a little off centre.
    fn is_break(&self, End { place, way, .. }: End) -> bool {
        self.standard.is_strict
            || !way.is_vertical()
            || !ordinary::is_in_label(self.plane, self.plane.step(place, way))
    }

    /// Whether an end that joins no line has an anchor all the same, to which it is then tied.
    fn is_anchored(&mut self, end: End) -> bool {
        let (plane, End { place, way, net }) = (self.plane, end);
        let cell = plane.cell(place);
        if cell.kind() == Kind::Head {
            return self.needs_no_shaft(end);
        }
        let near = ordinary::stops_short_of(plane, place, way);
        if let Some(near) = near {
            self.approach(net, place, near);
        }
        let is_by_text =
            ordinary::leads_to_text(plane, place, way) || ordinary::is_labelled(plane, place, way);
        self.network.ties(net).to_text |= is_by_text;
        let is_stub = cell.glyph() == '+'
            || cell.glyph() == '-' && plane.cell(plane.step(place, way.opposite())).glyph() == '+';
        let is_anchored = !self.standard.is_strict
            && (near.is_some()
                || is_by_text
                || is_stub
                || ordinary::is_lifeline(plane, end)
                || ordinary::is_gate(plane, end));
        self.network.nets[net].anchors += usize::from(is_anchored);
        is_anchored
    }

    /// Whether a head with nothing behind it is a bullet, a word, or an arrow all by itself.
    fn needs_no_shaft(&mut self, End { place, way, net }: End) -> bool {
        let plane = self.plane;
        let glyph = plane.cell(place).glyph();
        if plane.has_text_beside(place, 2) {
            return true;
        }
        let reach = if way.is_vertical() { 3 } else { 8 };
        let is_by_box = [way, way.opposite()].into_iter().any(|way| {
            plane
                .first_ink(place, way, reach)
                .is_some_and(|ink| plane.is_outline(ink) && !plane.is_inside(place, ink))
        });
        self.network.ties(net).to_box |= is_by_box;
        let is_turn = way.sideways().into_iter().any(|side| {
            plane
                .cell(plane.step(place, side))
                .has(side.opposite().stroke())
        });
        let is_alone = self.network.nets[net].cells == 1;
        let follows_text = way.is_vertical() && ordinary::leads_to_text(plane, place, way);
        !self.standard.is_strict
            && (!is_by_box && !plane.is_outline(place) && is_alone
                || has_own_shaft(glyph)
                || is_turn
                || follows_text)
    }

    fn head_flaw(&mut self, head: Position, net: usize) -> Option<ArrowFlaw> {
        let plane = self.plane;
        let cell = plane.cell(head);
        let way = cell.pointing();
        let behind = plane.follow(head, way.opposite());
        let is_alone = self.network.nets[net].cells == 1;
        let is_in_text = is_alone
            && (plane.has_text_beside(head, 2)
                || plane.is_inside(head, behind) && plane.is_inside(head, plane.step(head, way)))
            && !plane.faces(behind, way);
        if is_in_text {
            return None;
        }
        let enters = |side: Direction| {
            plane
                .cell(plane.step(head, side))
                .has(side.opposite().stroke())
        };
        let sides = way.sideways().map(enters);
        let is_strict = self.standard.is_strict;
        if plane.is_drawn(behind)
            && !plane.cell(behind).has(way.stroke())
            && !has_own_shaft(cell.glyph())
            && !plane.is(behind, Kind::Head)
            && (is_strict || sides == [false; 2] && plane.is_outline(behind))
        {
            return Some(ArrowFlaw::Shaftless);
        }
        if is_strict && sides[0] != sides[1] {
            return Some(ArrowFlaw::SecondShaft);
        }
        let ahead = plane.step(head, way);
        let near = ordinary::stops_short_of(plane, head, way);
        if let Some(near) = near {
            self.approach(net, head, near);
        }
        self.network.ties(net).to_text |= ordinary::leads_to_text(plane, head, way);
        let has_target = plane.is_drawn(ahead)
            || plane.is_outline(ahead)
            || sides == [true; 2]
            || !is_strict
                && (near.is_some()
                    || sides != [false; 2]
                    || is_alone && has_own_shaft(cell.glyph())
                    || ordinary::has_entered_a_box(plane, head, way)
                    || ordinary::leads_to_text(plane, head, way)
                    || ordinary::is_labelled(plane, head, way));
        (!has_target).then_some(ArrowFlaw::Aimless)
    }

    fn loose_end(
        &self,
        End { place, way, net }: End,
        faulty_heads: &mut HashSet<Position>,
    ) -> Option<Fault> {
        let (cell, net) = (self.plane.cell(place), &self.network.nets[net]);
        let flaw = match (self.plane.owner(place), net.head) {
            _ if cell.kind() == Kind::Head && has_own_shaft(cell.glyph()) => {
                Flaw::Arrow(ArrowFlaw::Sourceless)
            }
            _ if cell.kind() == Kind::Head => Flaw::Arrow(ArrowFlaw::Shaftless),
            (Owner::Outline(id), _) if !way.is_vertical() && cell.has(Strokes::VERTICAL) => {
                Flaw::OpenBox(id as usize, BoxFlaw::IdleJunction)
            }
            (_, Some(head)) if net.anchors == 0 => {
                let fault = Fault::new(Flaw::Arrow(ArrowFlaw::Sourceless), place);
                return faulty_heads.insert(head).then_some(Fault {
                    related: Some(head),
                    ..fault
                });
            }
            _ => Flaw::Connector(LineFlaw::LooseEnd),
        };
        Some(Fault::new(flaw, place))
    }
}

/// Whether a net is drawing, and not a tree, a rule, or the gutter of a compiler's message.
pub(super) fn is_drawing(network: &mut Network, net: usize, standard: Standard) -> bool {
    let ties = *network.ties(net);
    ties.to_box || ties.has_arrow && standard.context == Context::Drawing
}

fn has_own_shaft(head: char) -> bool {
    matches!(head, '←' | '↑' | '→' | '↓')
}
