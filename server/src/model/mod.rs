//! What a drawing is made of. Types and queries only.
//!
//! Ids hold for one text. To find a part again after an edit, use its position.

mod boxes;
mod cells;
mod edges;
mod graph;
mod labels;
mod mark;
mod rails;

use std::ops::Index;
use std::sync::Arc;

use index_vec::IndexVec;

use crate::grid::{Cell, Direction, Grid, Position, Rect};
pub(crate) use boxes::{BoxId, Defect, DefectKind, DrawnBox, Table};
pub(crate) use cells::{CellMap, Owner};
pub(crate) use edges::{
    Arrowhead, Edge, EdgeId, EdgeKind, End, Gap, GapKind, Segment, Shaft, Target,
};
pub use graph::{Graph, GraphBox, GraphEdge, Heads};
pub(crate) use labels::{Alignment, Label, LabelId, LabelLine, LabelOwner};
pub(crate) use mark::{Mark, MarkId, MarkIds, Marks};
pub(crate) use rails::{MarkInfo, Rail, RailId, Rails, Rectangle, RectangleId, Role};

/// One drawing, as recognised. Each list is in reading order, so a box comes after its parent.
#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub boxes: IndexVec<BoxId, DrawnBox>,
    pub edges: IndexVec<EdgeId, Edge>,
    pub labels: IndexVec<LabelId, Label>,
    pub opaque: Vec<Opaque>,
    pub rails: Arc<Rails>,
    pub cells: CellMap,
}

/// Rows that use the glyphs of a diagram by rules of their own. Only whole boxes are read there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Opaque {
    pub rect: Rect,
    pub kind: OpaqueKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OpaqueKind {
    /// The fields of a packet, under a ruler of bits.
    Packet,
    /// A Markdown table.
    PipeTable,
    /// Banner letters.
    Lettering,
}

impl Model {
    pub fn owner_of_cell(&self, position: Position) -> Owner {
        self.cells.owner(position)
    }

    /// A cell as it was taken: a stroke, with only the arms that it really has, or text.
    pub fn cell(&self, position: Position) -> Cell {
        self.cells.cell(position)
    }

    /// The innermost box that has a position on its outline or inside.
    pub fn box_around(&self, position: Position) -> Option<BoxId> {
        let mut inside_out = self.boxes.indices().rev();
        inside_out.find(|&id| self[id].contains(position))
    }

    /// The boxes directly inside one.
    pub fn children(&self, id: BoxId) -> impl Iterator<Item = BoxId> {
        let later = self.boxes.indices().skip(id.index() + 1);
        later.filter(move |&child| self[child].parent == Some(id))
    }

    /// The box that an end leads to. A lifeline stands for its box.
    pub fn box_of(&self, end: &End) -> Option<BoxId> {
        match end.target {
            Target::Box(id, _) => Some(id),
            Target::Edge(id) => match self[id].kind {
                EdgeKind::Lifeline(party) => party,
                _ => None,
            },
            _ => None,
        }
    }

    /// The end that faces this one across nothing but blanks. Neither has a head.
    pub fn facing(&self, end: &End) -> Option<&End> {
        let (Target::Edge(id), false) = (end.target, end.has_head || end.distance == 0) else {
            return None;
        };
        let width = match end.direction {
            Direction::Right => self.cell(end.at).width(),
            _ => 1,
        };
        let ahead = end.at.moved(end.direction, end.distance + width);
        self[id]
            .end_at(ahead, end.direction.opposite())
            .filter(|other| !other.has_head)
    }

    /// Whether there is text in the next row or within three columns.
    pub fn is_near_text(&self, position: Position) -> bool {
        let near = Direction::ALL.into_iter().flat_map(|way| {
            position
                .ray(way)
                .take(if way.is_vertical() { 1 } else { 3 })
        });
        near.map(|at| self.owner_of_cell(at))
            .any(|owner| matches!(owner, Owner::Label(_)))
    }

    /// The ends that lead to a box, each with its edge and the box's side.
    pub fn ends_at(&self, id: BoxId) -> impl Iterator<Item = (EdgeId, &End, Direction)> {
        self.edges.iter_enumerated().flat_map(move |(own, edge)| {
            edge.ends.iter().filter_map(move |end| match end.target {
                Target::Box(target, side) if target == id => Some((own, end, side)),
                _ => None,
            })
        })
    }

    /// A box's title and the lines of its labels, joined by `\n`.
    pub fn box_text(&self, id: BoxId, grid: &Grid) -> String {
        let labels = self[id].title.iter().chain(&self[id].labels);
        let texts: Vec<String> = labels.map(|&label| self[label].text(grid)).collect();
        texts.join("\n")
    }
}

impl Index<BoxId> for Model {
    type Output = DrawnBox;

    fn index(&self, id: BoxId) -> &DrawnBox {
        &self.boxes[id]
    }
}

impl Index<EdgeId> for Model {
    type Output = Edge;

    fn index(&self, id: EdgeId) -> &Edge {
        &self.edges[id]
    }
}

impl Index<LabelId> for Model {
    type Output = Label;

    fn index(&self, id: LabelId) -> &Label {
        &self.labels[id]
    }
}
