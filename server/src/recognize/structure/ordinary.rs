//! The habits of ordinary drawings, which the default profile takes for no fault.

use super::fault::{BoxFlaw, Fault, Flaw, LineFlaw};
use super::network::End;
use super::plane::Plane;
use super::reach::Reach;
use crate::grid::Direction::{self, Left, Right};
use crate::grid::{Grid, Kind, Position, Strokes};
use crate::recognize::lookalike::has_dashed_corner;

/// How far ahead on its row a line may stop short of its text.
const TEXT_REACH: usize = 24;
/// How far to the side of a vertical line its text may stand.
const SIDE_REACH: usize = 4;
/// How much of a line to search for its label, or for the messages that make it a lifeline.
const MOST_SHAFT: usize = 60;

/// The drawn glyph that a line or a head at `place` stops just short of.
pub(super) fn stops_short_of(plane: &Plane, place: Position, way: Direction) -> Option<Position> {
    let reach = if way.is_vertical() { 2 } else { 4 };
    plane
        .first_ink(place, way, reach)
        .filter(|&ink| plane.is_drawn(ink))
}

/// Whether a line or a head at `place` leads to some text, which need not be centred on it.
pub(super) fn leads_to_text(plane: &Plane, place: Position, way: Direction) -> bool {
    let reach = if way.is_vertical() { 2 } else { TEXT_REACH };
    let ahead = plane.first_ink(place, way, reach);
    let next = plane.step(place, way);
    ahead.is_some_and(|ink| plane.is(ink, Kind::Text) || plane.is(ink, Kind::Head))
        || way.is_vertical() && plane.has_text_beside(next, SIDE_REACH)
}

/// Whether there is nothing at all that a head at `place` might be pointing at.
pub(super) fn is_clear_ahead(plane: &Plane, place: Position, way: Direction) -> bool {
    let reach = if way.is_vertical() {
        SIDE_REACH
    } else {
        TEXT_REACH
    };
    plane.first_ink(place, way, reach).is_none()
}

/// Whether a head has just come through a box's outline from outside, and so points at that box.
pub(super) fn has_entered_a_box(plane: &Plane, head: Position, way: Direction) -> bool {
    let edge = plane
        .ray(head, way.opposite())
        .take(3)
        .find(|&at| plane.is_outline(at));
    edge.is_some_and(|edge| {
        plane.is_inside(head, edge)
            && plane
                .cell(plane.step(edge, way.opposite()))
                .has(way.stroke())
    })
}

/// Whether words along the straight line that ends at `place` say where it leads.
pub(super) fn is_labelled(plane: &Plane, place: Position, way: Direction) -> bool {
    if way.is_vertical() {
        return shaft(plane, place, way)
            .take(3)
            .any(|at| plane.has_text_beside(at, 3));
    }
    let is_beside_text = |at: Position| {
        way.sideways()
            .into_iter()
            .any(|side| plane.is(at.moved(side, 1), Kind::Text))
    };
    let is_interrupted = |last: Position| {
        let back = way.opposite();
        !plane.is_drawn(plane.step(last, back))
            && matches!(Reach::of(plane, last, back), Reach::Bridge(_))
    };
    shaft(plane, place, way).any(is_beside_text)
        || shaft(plane, place, way).last().is_some_and(is_interrupted)
}

/// Whether a line and a head are a tree's branch and the bullet of its entry, as in `└── ► notes`.
pub(super) fn is_bullet_on_branch(plane: &Plane, line: Position, head: Position) -> bool {
    let fork = plane.cell(line.moved(Left, 2));
    fork.has(Strokes::UP | Strokes::RIGHT)
        && !fork.has(Strokes::LEFT)
        && !plane.is_outline(line.moved(Left, 2))
        && head == line.moved(Right, 2)
        && plane.is(head, Kind::Head)
        && plane.has_text_beside(head, 2)
}

/// Whether a blank is at the edge of a label, or between two of its words.
pub(super) fn is_in_label(plane: &Plane, place: Position) -> bool {
    let has_text = |way| {
        plane
            .first_ink(place, way, SIDE_REACH)
            .is_some_and(|ink| plane.is(ink, Kind::Text))
    };
    plane.has_text_beside(place, 1) || has_text(Left) && has_text(Right)
}

/// The straight line that ends at `place`, from that end back.
fn shaft(plane: &Plane, place: Position, way: Direction) -> impl Iterator<Item = Position> {
    let behind = plane.ray(place, way.opposite()).take(MOST_SHAFT);
    let is_shaft = move |&at: &Position| {
        plane.cell(at).has(way.stroke())
            && (!plane.is_outline(at)
                || plane.cell(at).strokes().count() == 4 && plane.cell(at).glyph() != '+')
    };
    std::iter::once(place).chain(behind.take_while(is_shaft))
}

/// Whether a vertical line is the trunk of a tree or the lifeline of a sequence, which just stop.
pub(super) fn is_lifeline(plane: &Plane, End { place, way, .. }: End) -> bool {
    if !way.is_vertical() || !plane.cell(place).has(Strokes::VERTICAL) {
        return false;
    }
    let has_traffic = |at: Position| {
        [Left, Right].into_iter().any(|side| {
            let ink = plane.first_ink(at, side, 2);
            ink.is_some_and(|ink| {
                plane.cell(ink).strokes().has_any(Strokes::HORIZONTAL) && !plane.is_outline(ink)
            })
        }) && plane.cell(at).has(Strokes::VERTICAL)
    };
    let has_twin = || {
        let marks = &plane.rails.marks;
        let own = marks.at(place.row, place.column);
        let sides = |own| {
            marks
                .left_of(own)
                .next_back()
                .into_iter()
                .chain(marks.right_of(own).next())
        };
        let beside = own.into_iter().flat_map(sides);
        beside.map(|mark| plane.place_of(mark)).any(|twin| {
            plane.is(twin, Kind::Bar)
                && !plane.is_outline(twin)
                && !plane.is_drawn(plane.step(twin, way))
        })
    };
    let is_leg = || {
        let root = shaft(plane, place, way).take(3).enumerate().last();
        root.is_some_and(|(index, root)| {
            index < 2
                && (plane.is(root, Kind::Joint)
                    || plane.is_outline(plane.step(root, way.opposite())))
        })
    };
    shaft(plane, place, way).any(has_traffic) || has_twin() && !is_leg()
}

/// Whether a junction in a wall is the last gate of a circuit, as in `─┤ H ├`.
pub(super) fn is_gate(plane: &Plane, End { place, way, .. }: End) -> bool {
    let owner = plane.owner(place);
    let mut across = plane.ray(place, way.opposite()).take(MOST_SHAFT);
    way == Right
        && plane.is_outline(place)
        && across
            .find(|&at| plane.owner(at) == owner)
            .is_some_and(|wall| plane.cell(wall).has(Strokes::LEFT) && plane.is(wall, Kind::Joint))
}

/// Drops the faults that the sides of a dashed box look like: lone bars, on every other row.
pub(super) fn excuse_dashed_walls(grid: &Grid, faults: &mut Vec<Fault>) {
    if !faults.is_empty() && grid.rows().any(|row| has_dashed_corner(grid.text(row))) {
        faults.retain(|fault| match fault.flaw {
            Flaw::Connector(LineFlaw::Gap) => fault.patch.iter().all(|&(_, glyph)| glyph == '─'),
            Flaw::Connector(LineFlaw::LooseEnd)
            | Flaw::OpenBox(_, BoxFlaw::DoubledWall)
            | Flaw::Stray { .. } => false,
            _ => true,
        });
    }
}

/// Whether a gap is one of several in a row, as in `─ ─ ─▶`.
pub(super) fn is_dashed(plane: &Plane, near: Position, far: Position, way: Direction) -> bool {
    let has_another_gap = |from: Position, way: Direction| {
        let mut ahead = std::iter::once(from).chain(plane.ray(from, way)).take(4);
        let is_dash = |at: Position| plane.faces(at, way) && !plane.is_outline(at);
        ahead.find(|&at| !is_dash(at)).is_some_and(|gap| {
            gap != from
                && plane.is(gap, Kind::Space)
                && plane
                    .first_ink(gap, way, 2)
                    .is_some_and(|ink| plane.faces(ink, way.opposite()))
        })
    };
    has_another_gap(far, way) || has_another_gap(near, way.opposite())
}
