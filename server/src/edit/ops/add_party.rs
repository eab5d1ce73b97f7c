//! Add box to the right, in a sequence: a new party, with a lifeline.

use super::add_box::{draw_new_box, min_size, placed};
use super::path::Intent;
use super::{Outcome, Site};
use crate::edit::axis::{Axis, carried, cells};
use crate::edit::habits::BoxHabits;
use crate::grid::{Direction, Kind, Position, Rect};
use crate::model::{BoxId, EdgeId, EdgeKind, Model, Owner, Target};

/// The columns between two parties, where the drawing has no other pair.
const GAP: i32 = 4;

/// The lifeline that starts at a box, or ends at it.
pub(super) fn lifeline_of(model: &Model, id: BoxId) -> Option<EdgeId> {
    let is_own = |&edge: &EdgeId| match model[edge].kind {
        EdgeKind::Lifeline(party) => party == Some(id) || footer_of(model, edge) == Some(id),
        _ => false,
    };
    model.edges.indices().find(is_own)
}

/// The copy of its party at which a lifeline ends.
pub(super) fn footer_of(model: &Model, lifeline: EdgeId) -> Option<BoxId> {
    match model[lifeline].ends.last()?.target {
        Target::Box(id, Direction::Up) => Some(id),
        _ => None,
    }
}

pub(super) fn add_party(site: &Site, id: BoxId, lifeline: EdgeId, way: Direction) -> Outcome {
    if way != Direction::Right {
        return Err(
            "A lifeline is below this box. Add a party to the right, or connect it to another.",
        );
    }
    let header = match site.model()[lifeline].kind {
        EdgeKind::Lifeline(Some(header)) => header,
        _ => id,
    };
    let sketched = [false, true]
        .into_iter()
        .find_map(|is_last| sketch(site, header, lifeline, is_last));
    sketched.ok_or("There is no room for a lifeline after this one. Add the party after the last.")
}

/// The party goes just after `id`, or if it `is_last`, after all that stands on the same rows.
fn sketch(site: &Site, id: BoxId, lifeline: EdgeId, is_last: bool) -> Option<super::Redrawn> {
    let (model, axis) = (site.model(), Axis::Horizontal);
    let (header, footer) = (
        model[id].rect,
        footer_of(model, lifeline).map(|id| model[id].rect),
    );
    let line: Vec<Position> = model[lifeline].positions().collect();
    let (column, bottom) = (line.first()?.column, line.iter().map(|at| at.row).max()?);
    let look = BoxHabits::of(model, Some(id));
    let peers = || {
        model
            .boxes
            .iter()
            .map(|own| own.rect)
            .filter(|own| own.top == header.top && *own != header)
    };
    let gap = peers()
        .map(|peer| axis.gap(peer, header))
        .min()
        .unwrap_or(GAP)
        .clamp(2, 3 * GAP);
    let size = [min_size(look)[0], header.height()];
    let mut sketch = site.sketch();
    let mut left = header.right + 1 + gap;
    if peers().any(|peer| peer.left > header.right) && !is_last {
        sketch = sketch.opened(axis, header.right.0 + 1, size[0] + gap)?;
    } else if model[id].parent.is_none() {
        let ends = (header.bottom + 1)
            .through(bottom)
            .map(|row| sketch.canvas.end(row) - 1);
        left = ends.fold(left, Ord::max);
    }
    let area = placed(axis, left.0, header.top.0, size);
    let whole = Rect {
        bottom: footer.map_or(bottom, |rect| rect.bottom),
        ..area
    };
    if !sketch.has_room(area) || model[id].parent.is_some() {
        sketch = sketch.cleared(axis, whole, header)?.0;
    }
    let below =
        footer.map(|rect| carried(area, area.top_left(), Position::new(rect.top, area.left)));
    if ![Some(area), below]
        .into_iter()
        .flatten()
        .all(|area| sketch.has_room(area))
    {
        return None;
    }
    let (_, label) = draw_new_box(&mut sketch, area, look);
    below.map(|area| draw_new_box(&mut sketch, area, look));

    let bar = line
        .iter()
        .map(|&at| model.cell(at))
        .find(|cell| cell.is(Kind::Bar))?
        .glyph();
    let pen = crate::grid::Pen::matching(bar, bar);
    let (middle, owner) = (axis.middle(area), Owner::Edge(sketch.fresh_edge()));
    for at in cells(axis.rect([header.bottom.0 + 1, bottom.0], [middle; 2])) {
        if sketch.has_room(Rect::spanning(at, at)) {
            sketch.draw(at, pen, Axis::Vertical.strokes(), owner);
        }
    }
    let borders = [
        Some((header.bottom, Direction::Down)),
        footer.map(|rect| (rect.top, Direction::Up)),
    ];
    for (row, way) in borders.into_iter().flatten() {
        if model.cell(Position::new(row, column)).is(Kind::Joint) {
            sketch.add_arm(axis.position(row.0, middle), way);
        }
    }
    let mut intent = Intent::unchanged(site.drawing);
    intent.added_boxes = 1 + usize::from(footer.is_some());
    site.accept(&sketch.canvas, &intent, Some(label))
}
