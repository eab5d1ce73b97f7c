//! Reverse arrow. A fork is reversed whole: what fanned out now fans in.

use super::path::Intent;
use super::{Outcome, Site};
use crate::edit::axis::Axis;
use crate::edit::habits::Habits;
use crate::edit::sketch::Sketch;
use crate::edit::wire::restore_outline;
use crate::grid::{Direction, Kind, Position};
use crate::model::{EdgeId, End, Graph, GraphEdge, Owner};

pub(super) fn reverse_arrow(site: &Site) -> Outcome {
    let (model, (id, _)) = (site.model(), site.connector()?);
    let edge = &model[id];
    if edge.heads.is_empty() {
        return Err("This line has no arrowhead to reverse. Type one at its end.");
    }
    if edge.ends.iter().all(|end| end.has_head) {
        return Err("This arrow points both ways. Type over one of its heads.");
    }
    let mut intent = Intent::unchanged(site.drawing);
    let arcs = Graph::arcs(model, id, &site.drawing.grid);
    arcs.iter().for_each(|arc| intent.remove_arc(arc));
    for arc in arcs {
        intent.add_arc(GraphEdge {
            from: arc.to,
            to: arc.from,
            ..arc
        });
    }
    let habits = Habits::of_edge(model, id);
    let mut options = [true, false]
        .into_iter()
        .filter_map(|makes_room| reversed(site.sketch(), id, habits, makes_room));
    let reversed = options.find_map(|sketch| site.accept(&sketch.canvas, &intent, None));
    reversed
        .ok_or("There is no room for a head at the other end. Make the line longer there first.")
}

fn reversed(
    mut sketch: Sketch<'_>,
    id: EdgeId,
    habits: Habits,
    makes_room: bool,
) -> Option<Sketch<'_>> {
    let edge = &sketch.model()[id];
    let has_head_at_end = edge.ends.iter().any(|end| end.has_head);
    for head in edge.heads.iter().filter(|head| {
        edge.ends
            .iter()
            .all(|end| end.at != head.at || !end.has_head)
    }) {
        let way = head.direction.opposite();
        sketch.draw_head(head.at, habits.head(way), way, sketch.owner(head.at));
    }
    if !has_head_at_end {
        return Some(sketch);
    }
    let tips: Vec<(Position, &End)> = edge
        .ends
        .iter()
        .map(|end| (undress(&mut sketch, end, habits), end))
        .collect();
    for &(tip, end) in tips.iter().filter(|(_, end)| end.has_head) {
        habits.dress(&mut sketch, tip, end.direction, false);
        // The junction in a lifeline is not in an outline.
        let ahead = tip.step(end.direction);
        if habits.ends(Axis::of(end.direction)).has_junction && is_lifeline(&sketch, ahead) {
            sketch.add_arm(ahead, end.direction.opposite());
        }
    }
    for &(origin, end) in tips.iter().filter(|(_, end)| !end.has_head) {
        let (axis, way) = (Axis::of(end.direction), end.direction);
        let mut tip = sketch.canvas.locate(origin)?;
        if makes_room && !sketch.cell(tip).is(axis.plain()) && !habits.ends(axis).is_head_in_outline
        {
            let seam = axis.offset(tip) + i32::from(way == axis.forward());
            sketch = sketch.opened(axis, seam, axis.pick(2, 1))?;
            tip = sketch.canvas.locate(origin)?.moved(way, axis.pick(2, 1));
        }
        habits.dress(&mut sketch, tip, way, true);
    }
    Some(sketch)
}

/// Makes an end a plain piece of line that touches what it did, and gives its last cell.
fn undress(sketch: &mut Sketch, end: &End, habits: Habits) -> Position {
    let back: Direction = end.direction.opposite();
    if matches!(sketch.owner(end.at), Owner::Box(_)) || is_lifeline(sketch, end.at) {
        restore_outline(sketch, end);
        sketch.drop_arm(end.at, back);
        return end.at.step(back);
    }
    if sketch.cell(end.at).is(Kind::Head) {
        let is_fed = |way: &Direction| sketch.cell(end.at.step(*way)).has(way.opposite().stroke());
        let sides = end.direction.sideways().into_iter().filter(is_fed);
        let feeds = sides
            .map(Direction::stroke)
            .reduce(|one, other| one | other);
        let from = feeds.filter(|_| !is_fed(&back)).unwrap_or(back.stroke());
        sketch.draw(
            end.at,
            habits.pen,
            from | end.direction.stroke(),
            sketch.owner(end.at),
        );
    } else if end.distance == 0 {
        sketch.drop_arm(end.at.step(end.direction), back);
    }
    end.at
}

fn is_lifeline(sketch: &Sketch, at: Position) -> bool {
    matches!(sketch.owner(at), Owner::Edge(id) if matches!(sketch.edge_kind(id), crate::model::EdgeKind::Lifeline(_)))
}
