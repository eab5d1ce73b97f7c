//! What an edit did to a drawing's meaning. An operation stands only if that is what it declared.

use std::collections::HashMap;

use super::judge::ornament;
use super::{Canvas, Drawing};
use crate::grid::{Column, Direction, Kind, Position, count_cornerless};
use crate::model::{BoxId, EdgeKind, Graph, GraphEdge, Heads, Owner};

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Difference {
    /// Of the old model.
    pub removed_boxes: Vec<BoxId>,
    /// Of the new model.
    pub added_boxes: Vec<BoxId>,
    /// The old boxes whose text changed.
    pub relabelled: Vec<BoxId>,
    /// The old boxes that stand in another parent, or have more defects or crooked walls.
    pub disturbed: Vec<BoxId>,
    /// Between boxes of the old model.
    pub removed_edges: Vec<GraphEdge>,
    /// Between boxes of the new model.
    pub added_edges: Vec<GraphEdge>,
    /// For each old box, the new one that it became.
    successors: Vec<Option<BoxId>>,
}

impl Difference {
    /// `after` is the text of `canvas` read again, and `canvas` was made from `before`. A box is
    /// the same one if any of its corners is.
    pub fn between(before: &Drawing, canvas: &Canvas, after: &Drawing) -> Self {
        let (old, new) = (&before.model, &after.model);
        let successor = |id: BoxId| {
            let corners = old[id].corners();
            new.boxes.indices().find(|&other| {
                let mut pairs = corners.iter().zip(new[other].corners());
                pairs.any(|(&was, is)| canvas.tile(is).origin == Some(was))
            })
        };
        let mut difference = Self {
            successors: old.boxes.indices().map(successor).collect(),
            ..Self::default()
        };
        for id in old.boxes.indices() {
            let Some(successor) = difference.successor(id) else {
                difference.removed_boxes.push(id);
                continue;
            };
            let (was, is) = (&old[id], &new[successor]);
            if old.box_text(id, &before.grid) != new.box_text(successor, &after.grid) {
                difference.relabelled.push(id);
            }
            if was.parent.and_then(|parent| difference.successor(parent)) != is.parent
                || was.defects.len() < is.defects.len()
                || was.is_straight() && !is.is_straight()
            {
                difference.disturbed.push(id);
            }
        }
        let is_new = |id: &BoxId| !difference.successors.contains(&Some(*id));
        difference.added_boxes = new.boxes.indices().filter(is_new).collect();
        difference.added_edges = Graph::of(new, &after.grid).edges;
        for edge in Graph::of(old, &before.grid).edges {
            let mut added = difference.added_edges.iter();
            match added.position(|other| difference.is_same(&edge, other)) {
                Some(index) => drop(difference.added_edges.remove(index)),
                None => difference.removed_edges.push(edge),
            }
        }
        difference
    }

    /// What an old box became.
    pub fn successor(&self, id: BoxId) -> Option<BoxId> {
        self.successors[id.index()]
    }

    /// Whether the same boxes stand in the same parents, as whole as they were.
    pub fn keeps_boxes(&self) -> bool {
        self.removed_boxes.is_empty() && self.added_boxes.is_empty() && self.disturbed.is_empty()
    }

    fn is_same(&self, old: &GraphEdge, new: &GraphEdge) -> bool {
        old.label == new.label && self.joins_same(old, new)
    }

    fn joins_same(&self, old: &GraphEdge, new: &GraphEdge) -> bool {
        let is = |old: Option<usize>, new: Option<usize>| match old {
            Some(id) => new.is_some() && self.successors[id].map(BoxId::index) == new,
            None => new.is_none(),
        };
        old.heads == new.heads
            && (is(old.from, new.from) && is(old.to, new.to)
                || old.heads != Heads::To && is(old.from, new.to) && is(old.to, new.from))
    }
}

/// Whether an edit has parted marks that the model can't speak for: the `/` of a diagonal, say,
/// from the next one or from the stroke that it touched, or the sides of a box that has no corners.
/// An ornament that was erased doesn't count.
pub(crate) fn tears(before: &Drawing, canvas: &Canvas, after: &Drawing) -> bool {
    let moved: HashMap<Position, Position> = (canvas.tiles())
        .filter_map(|(at, tile)| Some((tile.origin?, at)))
        .collect();
    let is_parted = |(one, other): (Position, Position)| {
        let (Some(&a), Some(&b)) = (moved.get(&one), moved.get(&other)) else {
            return false;
        };
        let step = Position::new(
            a.row + (other.row - one.row),
            a.column + (other.column - one.column),
        );
        // Along a plain line or wall, one piece is as good as another.
        let is_alike = |at: Position, was: Position| {
            let cell = before.model.cell(was);
            matches!(cell.kind(), Kind::Line | Kind::Bar) && canvas.cell(at).glyph() == cell.glyph()
        };
        b != step && !is_alike(step, other)
    };
    contacts(before).any(is_parted)
        || count_cornerless(&after.grid) < count_cornerless(&before.grid)
}

/// Each ornament, with each stroke or ornament that it touches from the row above or below.
pub(crate) fn contacts(drawing: &Drawing) -> impl Iterator<Item = (Position, Position)> {
    let Drawing { grid, model, .. } = drawing;
    let positions = grid.rows().flat_map(move |row| {
        let columns = Column(0).until(grid.end(row));
        columns.map(move |column| Position::new(row, column))
    });
    let ornaments = positions.filter(|&at| is_ornament(drawing, at));
    ornaments.flat_map(move |at| {
        let rows = [Direction::Up, Direction::Down].map(|way| at.step(way));
        let around = rows
            .into_iter()
            .flat_map(|at| [-1, 0, 1].map(|by| at.moved(Direction::Right, by)));
        // Text in a box or its border touches the outline only because it has to stand somewhere.
        let home = model.box_around(at);
        let is_home = move |other| match model.owner_of_cell(other) {
            Owner::Box(id) => Some(id) == home,
            Owner::Edge(id) => Some(model[id].kind) == home.map(EdgeKind::Divider),
            _ => false,
        };
        let is_held = move |&other: &Position| {
            is_ornament(drawing, other) || model.cell(other).is_drawn() && !is_home(other)
        };
        around.filter(is_held).map(move |other| (at, other))
    })
}

/// Whether a glyph that the model takes for text may be part of the picture.
fn is_ornament(drawing: &Drawing, at: Position) -> bool {
    drawing.model.cell(at).is(Kind::Text) && ornament::is_ornament(&drawing.grid, at)
}
