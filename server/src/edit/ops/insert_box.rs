//! Insert box: `A → C` becomes `A → new → C`.

use super::add_box::{draw_new_box, min_size, placed, size_beside};
use super::path::Intent;
use super::{Outcome, Redrawn, Site};
use crate::edit::axis::{Axis, carried, cells};
use crate::edit::habits::{BoxHabits, Habits};
use crate::edit::shift::{Grip, Shift};
use crate::edit::sketch::Sketch;
use crate::edit::wire::Wire;
use crate::grid::{Kind, Position, Rect};
use crate::layout::REQUIRED;
use crate::model::{BoxId, EdgeId, EdgeKind, End, Graph, GraphEdge, Owner};

pub(super) fn insert_box(site: &Site) -> Outcome {
    let (model, (id, at)) = (site.model(), site.connector()?);
    if model[id].kind == EdgeKind::Message {
        return Err("A message can't pass through a box. Add a party with Add box to the right.");
    }
    // The box goes in just before an end. On a plain line, its labels then stay with the first half.
    let mut ends = model[id].ends.clone();
    ends.sort_by_key(|end| (!end.has_head, std::cmp::Reverse(end.at)));
    if ends.len() > 2 {
        let own = Wire::new(model, id).branch_at(at);
        ends = own
            .or(ends.iter().copied().min_by_key(|end| end.at.distance(at)))
            .into_iter()
            .collect();
    }
    let inserted = ends.iter().find_map(|end| {
        let (axis, neighbour) = (Axis::of(end.direction), model.box_of(end));
        let look = BoxHabits::of(model, neighbour);
        let mut sizes: Vec<[i32; 2]> = neighbour
            .map(|own| size_beside(model, own, axis, look))
            .into_iter()
            .collect();
        sizes.push(min_size(look));
        sizes.dedup();
        sizes
            .into_iter()
            .find_map(|size| insert(site, id, end, size, look))
    });
    inserted.ok_or(
        "There is no room for a box on this connector. Move the text or the lines beside it away.",
    )
}

fn insert(site: &Site, id: EdgeId, end: &End, size: [i32; 2], look: BoxHabits) -> Option<Redrawn> {
    let (model, way, axis) = (site.model(), end.direction, Axis::of(end.direction));
    let habits = Habits::of_edge(model, id);
    let ends = habits.ends(axis);
    let others_have_heads = model[id]
        .ends
        .iter()
        .all(|other| other == end || other.has_head);
    let length = axis.pick(size[0], size[1]);
    let gap = ends.length + i32::from(end.has_head && others_have_heads && axis == Axis::Vertical);

    // The last glyph of the line, and the new cells behind it.
    let tip = match site.sketch().owner(end.at.step(way)) {
        Owner::Box(_)
            if !end.has_head && model.cell(end.at.step(way)).has(way.opposite().stroke()) =>
        {
            end.at.step(way)
        }
        _ => end.at,
    };
    let is_in_outline = matches!(model.owner_of_cell(tip), Owner::Box(_));
    let had = if is_in_outline {
        0
    } else {
        1 + end.distance.min(ends.gap(end.has_head))
    };
    let shaft = (gap - had).max(1);
    let entry = if end.has_head && ends.is_head_in_outline {
        0
    } else {
        had.max(1 + ends.gap(end.has_head))
    };
    let count = shaft + length + entry;
    let sketch = lengthened(&site.sketch(), id, tip, end, count)?;
    let behind = |tip: Position, distance| tip.moved(way.opposite(), distance);
    let line = |sketch: &Sketch| sketch.canvas.locate(tip);
    let across = axis.cross();
    let tip_now = line(&sketch)?;
    let [one, other] = [shaft + 1, shaft + length].map(|by| behind(tip_now, by));
    let stem = Rect::spanning(one, other);
    let breadth = across.pick(size[0], size[1]);
    // Beside a box of its size, it lines up with that box.
    let twin = model
        .box_of(end)
        .and_then(|own| sketch.rect(own))
        .filter(|&rect| across.length(rect) == breadth);
    let first_lane = twin.map_or(axis.lane(tip_now) - across.half(breadth), |rect| {
        across.span(rect)[0]
    });
    let area = placed(axis, axis.span(stem)[0], first_lane, size);
    let (mut sketch, moved) = sketch.cleared(across, area, stem)?;
    let stem = carried(stem, area.top_left(), moved.top_left());
    let [near, far] = [one, other]
        .map(|at| carried(Rect::spanning(at, at), area.top_left(), moved.top_left()).top_left());

    let faces = [
        (near, way, others_have_heads),
        (far, way.opposite(), end.has_head),
    ];
    let mut erased: Vec<Position> = cells(stem).collect();
    for (at, out, has_head) in faces {
        erased.extend(at.ray(out).take(ends.gap(has_head) as usize));
    }
    for at in erased {
        sketch.canvas.erase(at.row, at.column..at.column + 1);
    }
    if !sketch.has_room(across.padded(moved, 0)) && !cells(moved).all(|at| sketch.is_empty(at)) {
        return None;
    }
    let (_, label) = draw_new_box(&mut sketch, moved, look);
    for (at, out, has_head) in faces {
        habits.dress(
            &mut sketch,
            at.moved(out, 1 + ends.gap(has_head)),
            out.opposite(),
            has_head,
        );
    }
    let mut intents = intents(site, id, end).into_iter();
    intents.find_map(|intent| site.accept(&sketch.canvas, &intent, Some(label.clone())))
}

/// The sketch with `count` more cells of line just behind its `tip`.
fn lengthened<'a>(
    sketch: &Sketch<'a>,
    id: EdgeId,
    tip: Position,
    end: &End,
    count: i32,
) -> Option<Sketch<'a>> {
    let (axis, back) = (Axis::of(end.direction), end.direction.opposite());
    let seam = axis.offset(tip) + i32::from(back == axis.forward());
    let mut parents = sketch.boxes_around(Rect::spanning(tip, tip));
    if axis == Axis::Vertical {
        parents.extend(sketch.parents_across(axis, seam));
    }
    let mut shift = Shift::new(sketch, axis, Grip::Holds, &parents);
    let before = tip
        .ray(back)
        .take(axis.length(sketch.bounds()) as usize)
        .find_map(|at| shift.piece(at))?;
    let by = if back == axis.forward() {
        -count
    } else {
        count
    };
    shift.equal(before, shift.piece(tip)?, by, REQUIRED);
    if axis == Axis::Vertical {
        shift.open(seam, count);
    }
    let mut sketch = shift.apply()?;
    // The new cells are a solid line even where the old ones were dashes or blanks.
    let pen = Habits::of_edge(sketch.model(), id).pen;
    for at in sketch.canvas.locate(tip)?.ray(back).take(count as usize) {
        match sketch.cell(at).kind() {
            Kind::Space => sketch.draw(at, pen, axis.strokes(), Owner::Edge(id)),
            kind if kind == axis.plain() => {}
            _ => return None,
        }
    }
    Some(sketch)
}

/// The arcs through an end now lead to the new box, and one more goes on from it. A label may be on
/// either.
fn intents(site: &Site, id: EdgeId, end: &End) -> Vec<Intent> {
    let model = site.model();
    let (own, new) = (model.box_of(end).map(BoxId::index), Some(model.boxes.len()));
    let is_source = |arc: &GraphEdge| arc.from == own && (arc.to != own || !end.has_head);
    let mut arcs = Graph::arcs(model, id, &site.drawing.grid);
    arcs.retain(|arc| arc.from == own || arc.to == own);
    if own.is_none() {
        arcs.truncate(1);
    }
    let intent = |is_label_last: bool| {
        let mut intent = Intent::unchanged(site.drawing);
        intent.added_boxes = 1;
        for (index, arc) in arcs.iter().enumerate() {
            intent.remove_arc(arc);
            let (mut first, mut last) = (arc.clone(), arc.clone());
            match is_source(arc) {
                true => (first.from, last.to) = (new, new),
                false => (first.to, last.from) = (new, new),
            }
            if is_label_last { &mut first } else { &mut last }
                .label
                .clear();
            intent.add_arc(first);
            if index == 0 {
                intent.add_arc(last);
            }
        }
        if arcs.is_empty() {
            intent.arcs = None;
        }
        intent
    };
    let has_label = arcs.iter().any(|arc| !arc.label.is_empty());
    [false, true]
        .into_iter()
        .filter(|&is_last| has_label || !is_last)
        .map(intent)
        .collect()
}
