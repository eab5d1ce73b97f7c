//! Move box left, right, up and down.

use super::add_party::{footer_of, lifeline_of};
use super::path::Intent;
use super::{Outcome, Site, cursor_at};
use crate::edit::axis::{Axis, carried, cells};
use crate::edit::habits::Habits;
use crate::edit::link::{Linked, Linker, Source};
use crate::edit::shift::{Grip, Shift, weight};
use crate::edit::sketch::{Lifted, Sketch};
use crate::edit::wire::Wire;
use crate::grid::{Direction, Kind, Position, Rect};
use crate::layout::REQUIRED;
use crate::model::{BoxId, EdgeId, EdgeKind, End, Model, Owner};

pub(super) fn move_box(site: &Site, way: Direction) -> Outcome {
    let (model, id) = (site.model(), site.current_box()?);
    let (sketch, intent) = (site.sketch(), Intent::unchanged(site.drawing));
    let accept = |moved: &Sketch| {
        let cursor = Rect::spanning(site.cursor(), site.cursor());
        let cursor = carried(
            cursor,
            model[id].rect.top_left(),
            moved.rect(id)?.top_left(),
        );
        site.accept(&moved.canvas, &intent, cursor_at(cursor.top_left()))
    };
    let pushed = push(&sketch, id, way, Grip::Slides);
    let strained = match &pushed {
        Some((_, strained)) => strained.clone(),
        None => attached(model, id)
            .filter(|(_, end)| Axis::of(end.direction) != Axis::of(way))
            .collect(),
    };
    let has_room = pushed.is_some();
    let mut options: Vec<Sketch> = relaid(&sketch, id, way, &strained).into_iter().collect();
    options.splice(0..0, pushed.map(|(sketch, _)| sketch));
    options.sort_by_cached_key(|option| (option.disturbance, corners(option)));
    let dragging = || accept(&push(&sketch, id, way, Grip::Holds)?.0);
    options.iter().find_map(accept).or_else(dragging).ok_or(match (has_room, way) {
        (true, _) => "That would break a line here, or give its label to another. Move what is beside the box first.",
        (false, Direction::Left) => "There is no room to the left. Move the other boxes right instead.",
        (false, Direction::Up) => "There is no room above. Move the other boxes down instead.",
        (false, _) => "This box is held by what is drawn around it. Move that instead.",
    })
}

/// The ends by which connectors from outside meet a box, or a box inside it.
fn attached(model: &Model, id: BoxId) -> impl Iterator<Item = (EdgeId, End)> {
    let is_carried = move |end: &End| {
        model
            .box_of(end)
            .is_some_and(|own| model[id].rect.encloses(model[own].rect))
    };
    let edges = model.edges.iter_enumerated().filter(move |(_, edge)| {
        edge.kind == EdgeKind::Connector && !edge.ends.iter().all(is_carried)
    });
    edges.flat_map(move |(own, edge)| {
        edge.ends
            .iter()
            .filter(move |end| is_carried(end))
            .map(move |&end| (own, end))
    })
}

/// The sketch with the box one cell on, and the connectors that pulled at other boxes on the way.
fn push<'a>(
    sketch: &Sketch<'a>,
    id: BoxId,
    way: Direction,
    grip: Grip,
) -> Option<(Sketch<'a>, Vec<(EdgeId, End)>)> {
    let (model, axis) = (sketch.model(), Axis::of(way));
    let rect = sketch.rect(id)?;
    let parents = sketch.boxes_around(rect);
    let mut shift = Shift::new(sketch, axis, grip, &parents);
    let [piece, _] = shift.sides(id)?;
    let step = axis.pick(sketch.cell(rect.top_left()).width(), 1);
    let by = if way == axis.forward() { step } else { -step };
    shift.equal(None, piece, by, REQUIRED);
    let footer = lifeline_of(model, id).and_then(|line| footer_of(model, line));
    if let Some([footer, _]) = footer
        .and_then(|id| shift.sides(id))
        .filter(|_| axis == Axis::Horizontal)
    {
        shift.equal(piece, footer, 0, weight::BAND);
    }
    // A straight line between two boxes stays where it is, and slides along the one that moves.
    let is_carried = |own: BoxId| rect.encloses(model[own].rect);
    let others: Vec<_> = (shift.ports().into_iter())
        .filter(|port| !is_carried(port.owner) && !parents.contains(&port.owner))
        .filter_map(|port| {
            Some((
                port.edge?,
                shift.piece(port.at)?,
                shift.sides(port.owner)?[0],
            ))
        })
        .collect();
    for &(_, line, other) in &others {
        shift.equal(other, line, 0, weight::PORT);
    }
    let moves = shift.solve()?;
    let is_strained = |&(edge, _): &(EdgeId, End)| {
        (others.iter()).any(|&(own, line, _)| own == edge && moves[line] != 0)
    };
    Some((
        shift.redraw(&moves),
        attached(model, id).filter(is_strained).collect(),
    ))
}

/// The sketch with some connectors taken up before the box moves, and routed again after.
fn relaid<'a>(
    sketch: &Sketch<'a>,
    id: BoxId,
    way: Direction,
    ends: &[(EdgeId, End)],
) -> Option<Sketch<'a>> {
    let model = sketch.model();
    let mut sketch = ends.first().map(|_| sketch.clone())?;
    let cut = |&(edge, end): &(EdgeId, End)| Wire::new(model, edge).cut(&mut sketch, &[end]);
    let labels: Vec<Vec<Lifted>> = ends.iter().map(cut).collect();
    (sketch, _) = push(&sketch, id, way, Grip::Slides)?;
    for (&(edge, end), labels) in ends.iter().zip(labels) {
        let (source, has_head) = match model[edge].ends[..] {
            [other, own] | [own, other] if own == end => {
                (Source::Box(model.box_of(&other)?), other.has_head)
            }
            _ => (Source::Fork(edge), false),
        };
        let linker = Linker {
            habits: Habits::of_edge(model, edge),
            heads: [has_head, end.has_head],
        };
        let mut link = linker.link(&sketch, source, model.box_of(&end)?)?;
        if model[edge].is_dashed() || link.route.bends() > model[edge].segments.len() + 1 {
            return None;
        }
        for label in &labels {
            put_beside(&mut link, label)?;
        }
        sketch = link.sketch;
    }
    Some(sketch)
}

/// Puts a label over, under or beside a new route, as near as it can be to where it was.
fn put_beside(link: &mut Linked, label: &Lifted) -> Option<()> {
    let extents = label
        .iter()
        .map(|(at, tiles)| Rect::spanning(*at, at.moved(Direction::Right, tiles.len() as i32 - 1)));
    let was = extents.reduce(Rect::union)?;
    let (width, height) = (was.width(), was.height());
    let sketch = &link.sketch;
    let corners = link.route.steps.iter().flat_map(|&(at, _)| {
        let offsets = match sketch.cell(at).kind() {
            Kind::Line => vec![
                (-height, 0),
                (-height, 1 - width),
                (-height, -width / 2),
                (1, 0),
                (1, 1 - width),
            ],
            Kind::Bar => vec![(0, 2), (0, -1 - width)],
            _ => Vec::new(),
        };
        offsets
            .into_iter()
            .map(move |(rows, columns)| Position::new(at.row + rows, at.column + columns))
    });
    let is_free = |&corner: &Position| sketch.has_room(carried(was, was.top_left(), corner));
    let corner = corners
        .filter(is_free)
        .min_by_key(|at| at.distance(was.top_left()))?;
    for (at, tiles) in label {
        let place = carried(Rect::spanning(*at, *at), was.top_left(), corner);
        link.sketch.canvas.paste(place.top_left(), tiles);
    }
    Some(())
}

/// How many bends and forks the connectors have.
fn corners(sketch: &Sketch) -> usize {
    let is_corner = |&at: &Position| {
        sketch.cell(at).is(Kind::Joint) && matches!(sketch.owner(at), Owner::Edge(_))
    };
    cells(sketch.bounds()).filter(is_corner).count()
}
