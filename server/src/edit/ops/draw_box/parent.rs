//! A new box around boxes. The connectors that lead out pass through its outline.

use crate::edit::axis::{Axis, cells};
use crate::edit::habits::BoxHabits;
use crate::edit::ops::path::Intent;
use crate::edit::ops::{Outcome, Site, cursor_at};
use crate::grid::{Direction, Kind, Position, Rect};
use crate::model::{EdgeKind, End, Label, LabelOwner, Model};

/// The columns and rows from what is inside to the outline, in the order in which they are tried.
const MARGINS: [[i32; 2]; 4] = [[2, 1], [3, 1], [3, 2], [4, 2]];
/// An arrowhead, and a blank before the box that it points at.
const MAX_HEAD_WIDTH: i32 = 2;

fn extent(label: &Label) -> Option<Rect> {
    let lines = label.lines.iter().map(|line| {
        let [first, last] =
            [line.columns.start, line.columns.end - 1].map(|at| Position::new(line.row, at));
        Rect::spanning(first, last)
    });
    lines.reduce(Rect::union)
}

/// The area of the boxes that the selection holds whole, or starts and ends in.
pub(super) fn selected_boxes(site: &Site) -> Option<Rect> {
    let (model, selection) = (site.model(), &site.selection);
    let is_held = |rect: &Rect| {
        selection.contains(&rect.top_left()) && selection.contains(&rect.bottom_right())
    };
    let mut rects: Vec<Rect> = model
        .boxes
        .iter()
        .map(|own| own.rect)
        .filter(is_held)
        .collect();
    let ends = [selection.start, selection.end.step(Direction::Left)];
    if let [Some(one), Some(other)] = ends.map(|at| model.box_around(at).map(|id| model[id].rect))
        && (!one.intersects(other) || one == other && is_held(&one))
    {
        // A selection runs along whole rows, past boxes that stand beside those two.
        return Some(one.union(other));
    }
    let boxes = rects.iter().copied().reduce(Rect::union)?;
    let headings = model.labels.iter().filter_map(extent).filter(is_held);
    rects.extend(headings.filter(|&own| Axis::Vertical.gap(boxes, own) >= 0));
    rects.into_iter().reduce(Rect::union)
}

/// An area with what belongs to the boxes in it, and with all of whatever reaches into it.
fn widened(model: &Model, area: Rect) -> Rect {
    let is_inside = |end: &End| {
        model
            .box_of(end)
            .is_some_and(|id| area.encloses(model[id].rect))
    };
    let boxes = model.boxes.iter().map(|own| own.rect);
    let mut parts: Vec<Rect> = boxes
        .filter(|own| own.intersects(area) && !own.encloses(area.expanded(1)))
        .collect();
    let spot = |at| Rect::spanning(at, at);
    for edge in model
        .edges
        .iter()
        .filter(|edge| edge.kind != EdgeKind::Fragment)
    {
        let is_own = match edge.kind {
            EdgeKind::Lifeline(party) => party.is_some_and(|id| area.encloses(model[id].rect)),
            _ => edge.ends.iter().all(is_inside),
        };
        if is_own {
            parts.extend(edge.positions().map(spot));
            parts.extend(edge.labels.iter().filter_map(|&id| extent(&model[id])));
        }
        let heads = edge
            .ends
            .iter()
            .filter(|end| is_inside(end) && (end.has_head || end.distance > 0));
        parts.extend(heads.map(|end| spot(end.at)));
    }
    for label in &model.labels {
        let is_caption =
            matches!(label.owner, LabelOwner::Caption(id) if area.encloses(model[id].rect));
        parts.extend(extent(label).filter(|own| is_caption || own.intersects(area)));
    }
    match parts.into_iter().fold(area, Rect::union) {
        wider if wider == area => area,
        wider => widened(model, wider),
    }
}

pub(super) fn draw_parent(site: &Site, selected: Rect) -> Outcome {
    let (model, sketch) = (site.model(), site.sketch());
    let area = widened(model, selected);
    let mut intent = Intent::unchanged(site.drawing);
    intent.added_boxes = 1;
    intent.adopted = model
        .boxes
        .indices()
        .filter(|&id| area.encloses(model[id].rect))
        .collect();
    intent.relabelled = sketch.boxes_around(area);
    // The room that an arrowhead takes on one side is left on the other too.
    let overhang = (selected.left - area.left).max(area.right - selected.right);
    let balanced = area.union(Axis::Horizontal.padded(selected, overhang.min(MAX_HEAD_WIDTH)));
    let drawn = MARGINS.into_iter().find_map(|[columns, rows]| {
        let band = Axis::Horizontal.padded(balanced, columns);
        let (sketch, band) = sketch.cleared(Axis::Horizontal, band, area)?;
        // A line that passes through a border needs a piece outside it.
        let is_crossed = |row, way: Direction| {
            let mut places = band.columns().map(|column| Position::new(row, column));
            i32::from(places.any(|at| sketch.cell(at).has(way.stroke())))
        };
        let (over, under) = (
            is_crossed(band.top - 1, Direction::Down),
            is_crossed(band.bottom + 1, Direction::Up),
        );
        let mut room = Axis::Vertical.padded(band, rows);
        (room.top, room.bottom) = (room.top - over, room.bottom + under);
        let (mut sketch, mut rect) = sketch.cleared(Axis::Vertical, room, band)?;
        (rect.top, rect.bottom) = (rect.top + over, rect.bottom - under);
        let is_crossable = |at: Position| match [rect.top, rect.bottom].contains(&at.row) {
            true => sketch.cell(at).is(Kind::Bar) && !rect.corners().contains(&at),
            false => sketch.cell(at).is(Kind::Line),
        };
        let mut outline = cells(rect).filter(|&at| !rect.expanded(-1).contains(at));
        if !outline.all(|at| sketch.canvas.is_blank(at) || is_crossable(at)) {
            return None;
        }
        sketch.draw_box(rect, BoxHabits::of(model, None).pen);
        // The cursor goes where a title would.
        site.accept(
            &sketch.canvas,
            &intent,
            cursor_at(rect.top_left().moved(Direction::Right, 2)),
        )
    });
    drawn.ok_or(
        "Lines or text are in the way of a box around these. Move them away, or select more.",
    )
}
