//! Connect to LABEL, in a sequence: a message from one lifeline to another.

use super::add_party::lifeline_of;
use super::connect::Peer;
use super::path::Intent;
use super::{Outcome, Site, cursor_at};
use crate::edit::axis::Axis;
use crate::edit::habits::Habits;
use crate::edit::sketch::Sketch;
use crate::grid::{Column, Direction, Kind, Position, Rect, Row};
use crate::model::{BoxId, EdgeId, EdgeKind, GraphEdge, Heads, Model, Owner};

/// A lifeline, as the cells from its first glyph to its last.
#[derive(Clone, Copy)]
pub(super) struct Lifeline {
    id: EdgeId,
    party: Option<BoxId>,
    extent: Rect,
}

fn lifelines(model: &Model) -> impl Iterator<Item = Lifeline> {
    model.edges.iter_enumerated().filter_map(|(id, edge)| {
        let EdgeKind::Lifeline(party) = edge.kind else {
            return None;
        };
        let extent = Rect::spanning(edge.positions().min()?, edge.positions().max()?);
        Some(Lifeline { id, party, extent })
    })
}

/// The lifeline of the party that the cursor is in, or else the nearest on the cursor's row.
pub(super) fn sender(site: &Site) -> Option<Lifeline> {
    let (model, cursor) = (site.model(), site.cursor());
    let own = site
        .current_box()
        .ok()
        .and_then(|id| lifeline_of(model, id));
    let is_here = |line: &Lifeline| match own {
        Some(id) => line.id == id,
        None => (line.extent.top..=line.extent.bottom).contains(&cursor.row),
    };
    // A box with several lines under it is no party, however they look.
    let is_only = |line: &Lifeline| {
        let mut others = lifelines(model).filter(|other| other.id != line.id);
        line.party.is_none() || others.all(|other| other.party != line.party)
    };
    lifelines(model)
        .filter(is_here)
        .filter(is_only)
        .min_by_key(|line| line.extent.left.distance(cursor.column))
}

/// The other lifelines of the same sequence, nearest first, with their parties' names.
pub(super) fn receivers(site: &Site, sender: Lifeline) -> Vec<(String, Peer)> {
    let (model, grid) = (site.model(), &site.drawing.grid);
    let is_beside = |line: &Lifeline| {
        line.id != sender.id && Axis::Vertical.gap(line.extent, sender.extent) < 0
    };
    let mut others: Vec<Lifeline> = lifelines(model).filter(is_beside).collect();
    others.sort_by_key(|line| line.extent.left.distance(sender.extent.left));
    let name = |line: &Lifeline| {
        let above = line.extent.top_left().step(Direction::Up);
        let written = [0, -1, 1].into_iter().find_map(|by| {
            match model.owner_of_cell(above.moved(Direction::Right, by)) {
                Owner::Label(id) => Some(model[id].text(grid)),
                _ => None,
            }
        });
        line.party
            .map(|id| model.box_text(id, grid))
            .or(written)
            .unwrap_or_default()
    };
    others
        .iter()
        .map(|line| (name(line), Peer::Lifeline(line.id)))
        .collect()
}

pub(super) fn add_message(site: &Site, to: EdgeId) -> Outcome {
    const BLOCKED: &str =
        "Something stands between these lifelines here. Put the cursor on another row.";
    let model = site.model();
    let from = sender(site).ok_or(BLOCKED)?;
    let to = lifelines(model).find(|line| line.id == to).ok_or(BLOCKED)?;
    let mut sketch = site.sketch();
    // Two messages on one row would be at one time, so the row must be free between all parties.
    let pair = from.extent.union(to.extent);
    let all = lifelines(model).map(|line| line.extent);
    let all = all
        .filter(|&line| Axis::Vertical.gap(line, pair) < 0)
        .fold(pair, Rect::union);
    let (left, right) = (all.left, all.right);
    let row = open_row(
        &mut sketch,
        site.cursor().row,
        Rect {
            left,
            right,
            ..pair
        },
    );
    let messages = model
        .edges
        .iter_enumerated()
        .filter(|(_, edge)| edge.kind == EdgeKind::Message);
    let solid = messages
        .min_by_key(|(_, edge)| edge.is_dashed())
        .map_or(from.id, |(id, _)| id);
    let habits = Habits::of_edge(model, solid);
    let head = draw(
        &mut sketch,
        habits,
        row,
        [from, to].map(|line| line.extent.left),
    )
    .ok_or(BLOCKED)?;

    let mut intent = Intent::unchanged(site.drawing);
    intent.add_arc(GraphEdge {
        from: from.party.map(BoxId::index),
        to: to.party.map(BoxId::index),
        heads: Heads::To,
        label: String::new(),
    });
    let label = Position::new(row - 1, pair.left + 2);
    let cursor = if sketch.canvas.is_blank(label) {
        label
    } else {
        head
    };
    site.accept(&sketch.canvas, &intent, cursor_at(cursor))
        .ok_or(BLOCKED)
}

/// Gives a row of bare lifelines at or just after the cursor's, with another above it for a label
/// and one below it. From a party's box, it is after the last message.
fn open_row(sketch: &mut Sketch, cursor: Row, between: Rect) -> Row {
    let is_bare = |sketch: &Sketch, row: Row| {
        let is_lifeline =
            |at| matches!(sketch.owner(at), Owner::Edge(_)) && sketch.cell(at).is(Kind::Bar);
        let mut cells = between.columns().map(|column| Position::new(row, column));
        is_lifeline(Position::new(row, between.left))
            && cells.all(|at| sketch.canvas.is_blank(at) || is_lifeline(at))
    };
    let is_label = |row: Row| {
        let has = |kind| {
            between
                .columns()
                .any(|column| sketch.cell(Position::new(row, column)).is(kind))
        };
        has(Kind::Text) && !has(Kind::Line)
    };
    let last_used = between.rows().rfind(|&row| !is_bare(sketch, row));
    let mut row = match (between.top..=between.bottom).contains(&cursor) {
        true => cursor
            .through(between.bottom)
            .find(|&row| !is_label(row))
            .unwrap_or(cursor),
        false => last_used.unwrap_or(between.top),
    };
    if is_bare(sketch, row) && is_bare(sketch, row - 1) {
        row -= 1;
    }
    // `row` is now the one before the message's, or before its label's.
    let wanted = if is_bare(sketch, row) { 1 } else { 2 };
    let bare = (row + 1)
        .through(between.bottom)
        .take_while(|&row| is_bare(sketch, row))
        .count() as i32;
    for _ in bare..wanted + 1 {
        sketch.canvas.insert_row(row + 1);
        let lines = lifelines(sketch.model())
            .filter(|line| line.extent.top <= row && row <= line.extent.bottom);
        for line in lines {
            let mut cells = sketch
                .cells_of(Owner::Edge(line.id))
                .into_iter()
                .map(|at| sketch.canvas.tile(at));
            if let Some(bar) = cells.find(|tile| tile.cell.is(Kind::Bar)) {
                sketch
                    .canvas
                    .set(Position::new(row + 1, line.extent.left), bar.duplicate());
            }
        }
    }
    row + wanted
}

/// Draws the arrow, and gives the place of its head.
fn draw(
    sketch: &mut Sketch,
    habits: Habits,
    row: Row,
    [from, to]: [Column; 2],
) -> Option<Position> {
    let way = if from < to {
        Direction::Right
    } else {
        Direction::Left
    };
    let (ends, start) = (habits.ends(Axis::Horizontal), Position::new(row, from));
    let length = from.distance(to) - 1 - ends.gap(false) - ends.gap(true);
    let shaft: Vec<Position> = (start.moved(way, ends.gap(false)).ray(way))
        .take(length.max(0) as usize)
        .collect();
    let owner = Owner::Edge(sketch.fresh_edge());
    for &at in &shaft {
        let cell = sketch.cell(at);
        match cell.kind() {
            Kind::Bar if !cell.glyph().is_ascii() => {
                sketch.redraw(at, cell.strokes() | Axis::Horizontal.strokes())
            }
            Kind::Space | Kind::Bar => {
                sketch.draw(at, habits.pen, Axis::Horizontal.strokes(), owner)
            }
            _ => return None,
        }
    }
    let head = *shaft.last().filter(|_| length > 1)?;
    sketch.draw_head(head, habits.head(way), way, owner);
    if ends.has_junction {
        sketch.add_arm(start, way);
    }
    Some(head)
}
