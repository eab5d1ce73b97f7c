//! Add box to the right, and Add box below.

use std::ops::Range;

use super::connect::sources;
use super::path::Intent;
use super::{Outcome, Site, add_party};
use crate::edit::axis::{Axis, carried};
use crate::edit::habits::{BoxHabits, Habits};
use crate::edit::link::{Linker, Source};
use crate::edit::sketch::Sketch;
use crate::grid::{Direction, Position, Rect};
use crate::model::{BoxId, Graph, Model};

/// The label of a new box, which is selected so that typing replaces it.
const LABEL: &str = "New";
/// A box that is larger is no pattern for a new one, unless another is as large.
const MAX_PATTERN: [i32; 2] = [28, 5];
/// How many of the nearest free places to try.
const MAX_SPOTS: usize = 3;

pub(super) fn add_box(site: &Site, way: Direction) -> Outcome {
    let (model, axis) = (site.model(), Axis::of(way));
    let id = site.current_box()?;
    if let Some(lifeline) = add_party::lifeline_of(model, id) {
        return add_party::add_party(site, id, lifeline, way);
    }
    let habits = Habits::near(model, id);
    let linker = Linker {
        habits,
        heads: [false, true],
    };
    let mut intent = Intent::unchanged(site.drawing);
    intent.added_boxes = 1;
    intent.add_arrow(id, model.boxes.len_idx());
    let mut sources = sources(site.drawing, id);
    sources.retain(|&source| match source {
        Source::Fork(edge) => model
            .ends_at(id)
            .any(|(own, _, side)| (own, side) == (edge, way)),
        Source::Box(_) => true,
    });
    let (sketch, from) = (site.sketch(), model[id].rect);
    let look = BoxHabits::of(model, Some(id));
    let size = size_beside(model, id, axis, look);

    let finish = |(mut sketch, area): (Sketch, Rect), sources: &[Source]| {
        if !sketch.has_room(area) {
            return None;
        }
        let (new, _) = draw_new_box(&mut sketch, area, look);
        linker.options(&sketch, sources, new).find_map(|link| {
            let label = label_in(link.sketch.rect(new)?, look);
            let redrawn = site.accept(&link.sketch.canvas, &intent, Some(label))?;
            Some((link.route.cost, redrawn))
        })
    };
    let as_sibling = || {
        let last = last_successor(site, id, axis)?;
        let size = size_beside(model, last, axis.cross(), look);
        let (rect, across) = (model[last].rect, axis.cross());
        let near = axis.span(rect)[0];
        let first = across.span(rect)[1] + 1 + sibling_gap(model, last, across);
        let area = placed(axis, near, first, size);
        let room = sketch.cleared(across, area, rect)?;
        let forks = &sources[..sources.len() - 1];
        finish(room.clone(), forks).or_else(|| finish(room, &sources))
    };
    let gap = habits.ends(axis).length;
    let lane = axis.cross().middle(from);
    let first_lane = (lane - axis.cross().half(axis.cross().pick(size[0], size[1]))).max(0);
    let ahead = placed(axis, axis.span(from)[1] + 1 + gap, first_lane, size);
    let straight_on = || {
        let way_there = axis.rect(
            axis.cross().span(ahead),
            [axis.span(from)[1] + 1, axis.span(ahead)[1]],
        );
        let (sketch, cleared) = sketch.cleared(axis, way_there, from)?;
        let area = carried(ahead, way_there.top_left(), cleared.top_left());
        finish((sketch, area), &sources[sources.len() - 1..])
    };
    let nearby = |sketch: &Sketch, ideal: Rect| {
        let aside = (1..=axis.cross().length(sketch.bounds()) + 4).flat_map(|by| [by, -by]);
        let further = 1..=axis.length(sketch.bounds()) + 4;
        let spots = (free_spots(sketch, id, ideal, axis.cross(), aside).take(MAX_SPOTS))
            .chain(free_spots(sketch, id, ideal, axis, further).skip(1).take(1));
        let added = spots.filter_map(|area| finish((sketch.clone(), area), &sources));
        added.min_by_key(|&(cost, _)| cost)
    };
    let in_new_band = || {
        let count = axis.length(ahead) + gap + axis.pick(3, 1);
        let sketch = sketch.opened(axis, axis.span(from)[1] + 1, count)?;
        let aside = |area: Rect| {
            let [_, far] = axis.cross().span(sketch.rect(id)?);
            let [near, _] = axis.span(area);
            let area = placed(axis, near, far + 1 + axis.cross().pick(3, 1), size);
            finish(
                sketch.cleared(axis.cross(), area, sketch.rect(id)?)?,
                &sources,
            )
        };
        nearby(&sketch, ahead).or_else(|| aside(ahead))
    };
    let added = (as_sibling().or_else(straight_on))
        .or_else(|| nearby(&sketch, ahead))
        .or_else(in_new_band);
    added.map(|(_, redrawn)| redrawn).ok_or("There is no way from this box to a new one on that side. Try the other side, or move what is beside it.")
}

/// The width and height of a new box that is to stand next to another along `axis`.
pub(super) fn size_beside(model: &Model, id: BoxId, axis: Axis, look: BoxHabits) -> [i32; 2] {
    let rect = model[id].rect;
    let is_plain = model.children(id).next().is_none() && !model[id].is_table();
    let is_shared = |axis: Axis| {
        let alike = model
            .boxes
            .iter()
            .filter(|other| axis.length(other.rect) == axis.length(rect));
        alike.count() > 1
    };
    let [width, height] = min_size(look);
    let takes_width = is_plain
        && is_shared(Axis::Horizontal)
        && (axis == Axis::Vertical || rect.width() <= MAX_PATTERN[0])
        || is_plain && axis == Axis::Vertical && rect.width() <= MAX_PATTERN[0];
    let takes_height = is_plain && axis == Axis::Horizontal && rect.height() <= MAX_PATTERN[1];
    [
        if takes_width {
            rect.width().max(width)
        } else {
            width
        },
        if takes_height {
            rect.height().max(height)
        } else {
            height
        },
    ]
}

pub(super) fn min_size(look: BoxHabits) -> [i32; 2] {
    [LABEL.len() as i32 + 2 * look.padding + 2, 3]
}

/// A rectangle of some width and height, which starts at an offset and a lane.
pub(super) fn placed(axis: Axis, offset: i32, lane: i32, [width, height]: [i32; 2]) -> Rect {
    let first = axis.position(lane, offset);
    Rect::spanning(
        first,
        Position::new(first.row + (height - 1), first.column + (width - 1)),
    )
}

/// Draws a box with its label, and gives the label's cells.
pub(super) fn draw_new_box(
    sketch: &mut Sketch,
    area: Rect,
    look: BoxHabits,
) -> (BoxId, Range<Position>) {
    let label = label_in(area, look);
    let id = sketch.draw_box(area, look.pen);
    sketch.canvas.write(label.start, LABEL);
    (id, label)
}

fn label_in(area: Rect, look: BoxHabits) -> Range<Position> {
    let width = LABEL.len() as i32;
    let indent = match look.is_centred {
        true => (area.width() - width) / 2,
        false => 1 + look.padding,
    };
    let start = Position::new(area.top + (area.height() - 1) / 2, area.left + indent);
    start..start.moved(Direction::Right, width)
}

/// Of the nearest boxes on that side that a box is joined to, the last across the axis.
fn last_successor(site: &Site, id: BoxId, axis: Axis) -> Option<BoxId> {
    let model = site.model();
    let arcs = Graph::of(model, &site.drawing.grid).edges;
    let joined = arcs
        .iter()
        .filter_map(|arc| match [arc.from?, arc.to?].map(BoxId::new) {
            [from, other] | [other, from] if from == id => Some(other),
            _ => None,
        });
    let rect = model[id].rect;
    let is_ahead = |&other: &BoxId| {
        let own = model[other].rect;
        let is_nearer_across = axis.cross().gap(rect, own) >= 0 && axis == Axis::Horizontal;
        axis.span(own)[0] > axis.span(rect)[1] && !is_nearer_across
    };
    let nearest = joined
        .clone()
        .filter(is_ahead)
        .min_by_key(|&other| axis.span(model[other].rect)[0])?;
    let level = joined.filter(|&other| axis.gap(model[other].rect, model[nearest].rect) < 0);
    level.max_by_key(|&other| axis.cross().span(model[other].rect)[1])
}

/// The space to leave after a box: as much as there is before it, within reason.
fn sibling_gap(model: &Model, id: BoxId, axis: Axis) -> i32 {
    let rect = model[id].rect;
    let before = model.boxes.iter().map(|other| other.rect).filter(|&other| {
        axis.cross().gap(rect, other) < 0 && axis.span(other)[1] < axis.span(rect)[0]
    });
    let gap = before.map(|other| axis.gap(rect, other)).min();
    gap.filter(|&gap| gap <= axis.pick(8, 2))
        .unwrap_or(axis.pick(3, 1))
}

/// Every other free place at some `offsets` from `ideal`, in the same parent as a box.
fn free_spots(
    sketch: &Sketch,
    id: BoxId,
    ideal: Rect,
    axis: Axis,
    offsets: impl Iterator<Item = i32>,
) -> impl Iterator<Item = Rect> {
    let parents = sketch.rect(id).map(|rect| sketch.boxes_around(rect));
    let first = ideal.top_left();
    let spots = offsets.map(move |by| carried(ideal, first, first.moved(axis.forward(), by)));
    let is_free = move |&area: &Rect| {
        let mut spaced = axis.padded(area, axis.pick(2, 0));
        spaced.left = spaced.left.max(area.left.min(Default::default()));
        sketch.has_room(spaced) && Some(sketch.boxes_around(area)) == parents
    };
    spots.filter(is_free).step_by(2)
}
