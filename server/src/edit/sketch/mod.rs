//! A canvas on which boxes, lines and labels are drawn and erased as wholes.
//!
//! Its tiles keep their owners wherever they move, and what is new gets an id that the model does
//! not have. So an operation can take several steps without reading the text again.

mod room;
mod strokes;

use std::collections::BTreeMap;

use super::axis::cells;
use super::{Canvas, Drawing, Tile};
use crate::grid::{Cell, Column, Direction, Kind, Position, Rect, Row};
use crate::model::{BoxId, EdgeId, EdgeKind, LabelId, Model, Owner};

#[derive(Clone)]
pub(super) struct Sketch<'a> {
    pub drawing: &'a Drawing,
    pub canvas: Canvas,
    /// How many boxes have been moved or resized, to choose the gentler of two sketches by.
    pub disturbance: usize,
    /// How many ids have been given out.
    fresh: usize,
}

/// Lines of text that are off the canvas, each with the place that it had.
pub(super) type Lifted = Vec<(Position, Vec<Tile>)>;

impl<'a> Sketch<'a> {
    pub fn new(drawing: &'a Drawing) -> Self {
        Self {
            drawing,
            canvas: Canvas::new(drawing),
            disturbance: 0,
            fresh: 0,
        }
    }

    pub fn model(&self) -> &'a Model {
        &self.drawing.model
    }

    pub fn cell(&self, at: Position) -> Cell {
        self.canvas.cell(at)
    }

    pub fn owner(&self, at: Position) -> Owner {
        self.canvas.tile(at).owner
    }

    /// From the first row and column to the last that hold anything.
    pub fn bounds(&self) -> Rect {
        let end = self.canvas.rows().map(|row| self.canvas.end(row)).max();
        let last = Position::new(Row(self.canvas.height() - 1), end.unwrap_or_default() - 1);
        Rect::spanning(Position::new(Row(0), Column(0)), last)
    }

    pub fn fresh_box(&mut self) -> BoxId {
        self.fresh += 1;
        self.model().boxes.len_idx() + (self.fresh - 1)
    }

    pub fn fresh_edge(&mut self) -> EdgeId {
        self.fresh += 1;
        self.model().edges.len_idx() + (self.fresh - 1)
    }

    pub fn edge_kind(&self, id: EdgeId) -> EdgeKind {
        let edge = self.model().edges.get(id);
        edge.map_or(EdgeKind::Connector, |edge| edge.kind)
    }

    /// Where each box is now.
    pub fn boxes(&self) -> BTreeMap<BoxId, Rect> {
        let mut boxes: BTreeMap<BoxId, Rect> = BTreeMap::new();
        for (at, tile) in self.canvas.tiles() {
            if let Owner::Box(id) = tile.owner {
                let own = Rect::spanning(at, at);
                let rect = boxes.entry(id).or_insert(own);
                *rect = rect.union(own);
            }
        }
        boxes
    }

    pub fn rect(&self, id: BoxId) -> Option<Rect> {
        self.boxes().remove(&id)
    }

    /// The boxes that have all of `area` inside their outlines.
    pub fn boxes_around(&self, area: Rect) -> Vec<BoxId> {
        let boxes = self.boxes().into_iter();
        let around = boxes.filter(|(_, rect)| rect.encloses(area.expanded(1)));
        around.map(|(id, _)| id).collect()
    }

    pub fn cells_of(&self, owner: Owner) -> Vec<Position> {
        let own = self.canvas.tiles().filter(|(_, tile)| tile.owner == owner);
        own.map(|(at, _)| at).collect()
    }

    /// Whether a cell is on the canvas, and neither drawn on nor a space between words.
    pub fn is_empty(&self, at: Position) -> bool {
        let tile = self.canvas.tile(at);
        at.row >= Row(0) && at.column >= Column(0) && tile.is_blank() && tile.owner == Owner::Nobody
    }

    /// Whether something can stand in `area` without touching what is left and right of it.
    pub fn has_room(&self, area: Rect) -> bool {
        let beside = |row| [area.left - 1, area.right + 1].map(|at| Position::new(row, at));
        cells(area).all(|at| self.is_empty(at))
            && (area.rows().flat_map(beside)).all(|at| self.canvas.is_blank(at))
    }

    /// Whether a line would go on from a cell this way: it has that stroke, or points there.
    pub fn opens(&self, at: Position, way: Direction) -> bool {
        self.cell(at).has(way.stroke()) || self.points(at, way)
    }

    pub fn points(&self, at: Position, way: Direction) -> bool {
        let cell = self.cell(at);
        cell.is(Kind::Head) && cell.pointing() == way
    }

    /// The first glyph after at most `blanks` empty cells.
    pub fn first_ink(&self, from: Position, way: Direction, blanks: i32) -> Option<Position> {
        let mut ahead = from.ray(way).take(blanks as usize + 1);
        ahead.find(|&at| !self.canvas.is_blank(at) || self.owner(at) != Owner::Nobody)
    }

    /// Takes a label off the canvas, from wherever it is now.
    pub fn lift(&mut self, label: LabelId) -> Lifted {
        let own = self.cells_of(Owner::Label(label));
        let lines = own.chunk_by(|one, next| one.row == next.row);
        let cut = |line: &[Position]| {
            let (first, last) = (line[0], line[line.len() - 1]);
            (
                first,
                self.canvas.cut(first.row, first.column..last.column + 1),
            )
        };
        lines.map(cut).collect()
    }

    /// Takes out the rows that erasing has left with nothing but lines that pass through. One
    /// stays where it keeps two things apart.
    pub fn drop_emptied_rows(&mut self) {
        let before = Canvas::new(self.drawing);
        for row in self.canvas.rows().rev() {
            let is_plain = |canvas: &Canvas, row| {
                let mut tiles = canvas.row(row).iter();
                tiles.all(|tile| tile.is_blank() || tile.cell.is(Kind::Bar))
            };
            // A sequence keeps its spacing when it loses a lifeline.
            let is_ink = |tile: &&Tile| match tile.owner {
                Owner::Edge(id) => !matches!(self.edge_kind(id), EdgeKind::Lifeline(_)),
                _ => !tile.is_blank(),
            };
            let ink = |canvas: &Canvas| canvas.row(row).iter().filter(is_ink).count();
            let is_emptied = is_plain(&self.canvas, row) && ink(&self.canvas) < ink(&before);
            let is_leading = Row(0).through(row).all(|it| self.canvas.row(it).is_empty());
            let has_twin = [row - 1, row + 1]
                .into_iter()
                .any(|other| is_plain(&self.canvas, other));
            let may_go = has_twin || is_leading;
            if is_emptied && may_go && self.canvas.height() > 1 && !self.is_in_leaf(row) {
                self.canvas.remove_row(row);
            }
        }
    }

    /// Whether a row passes through a box that has none inside it.
    pub fn is_in_leaf(&self, row: Row) -> bool {
        self.canvas.row(row).iter().any(|tile| match tile.owner {
            Owner::Box(id) => self.model().children(id).next().is_none(),
            _ => false,
        })
    }
}
