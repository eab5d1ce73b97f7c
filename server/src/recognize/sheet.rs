//! The model in the making, and ways to move about in it.

use std::collections::{HashMap, HashSet};

use index_vec::IndexVec;

use super::tolerances::BESIDE;
use crate::config::AmbiguousWidth;
use crate::grid::Direction::{self, Down, Left, Right, Up};
use crate::grid::{Cell, Column, Grid, Kind, Position, Strokes, is_box_drawing};
use crate::model::{BoxId, CellMap, Defect, DrawnBox, Owner, Rails};

pub(super) struct Sheet<'a> {
    pub grid: &'a Grid,
    pub rails: &'a Rails,
    pub cells: CellMap,
    pub boxes: IndexVec<BoxId, DrawnBox>,
    /// Where a crooked rail goes on, so that a crooked line is not a broken one too.
    bends: HashMap<(Position, Direction), Position>,
    /// The cells that the boxes' defects would redraw.
    faulty: HashSet<Position>,
    /// Whether Unicode lines take two columns.
    is_wide: bool,
}

impl<'a> Sheet<'a> {
    pub fn new(grid: &'a Grid, rails: &'a Rails) -> Self {
        let mut bends = HashMap::new();
        for rail in rails.ids().filter(|&rail| rails[rail].is_crooked) {
            let positions = || rails.along(rail).map(|mark| rails.marks[mark].position());
            for (upper, lower) in positions().zip(positions().skip(1)) {
                if upper.column != lower.column {
                    bends.extend([((upper, Down), lower), ((lower, Up), upper)]);
                }
            }
        }
        Self {
            grid,
            rails,
            cells: CellMap::new(grid),
            boxes: IndexVec::new(),
            bends,
            faulty: HashSet::new(),
            is_wide: grid.ambiguous() == AmbiguousWidth::Wide && has_wide_lines(grid),
        }
    }

    pub fn cell(&self, position: Position) -> Cell {
        self.cells.cell(position)
    }

    pub fn glyph(&self, position: Position) -> char {
        self.cell(position).glyph()
    }

    pub fn is(&self, position: Position, kind: Kind) -> bool {
        self.cell(position).is(kind)
    }

    pub fn is_drawn(&self, position: Position) -> bool {
        self.cell(position).is_drawn()
    }

    /// Whether the glyph at a position has a stroke towards `way`.
    pub fn leads(&self, position: Position, way: Direction) -> bool {
        self.cell(position).has(way.stroke())
    }

    /// Whether the next glyph towards `way` has a stroke that comes back.
    pub fn is_met(&self, position: Position, way: Direction) -> bool {
        self.leads(self.follow(position, way), way.opposite())
    }

    pub fn take_for(&mut self, position: Position, kind: Kind, strokes: Strokes) {
        let cell = self.cell(position).taken_for(kind, strokes);
        self.cells.set_cell(position, cell);
    }

    pub fn add_defect(&mut self, id: BoxId, defect: Defect) {
        self.faulty.extend(defect.cells.iter().map(|&(at, _)| at));
        self.boxes[id].defects.push(defect);
    }

    pub fn is_faulty(&self, position: Position) -> bool {
        self.faulty.contains(&position)
    }

    pub fn is_free(&self, position: Position) -> bool {
        self.cells.owner(position) == Owner::Nobody
    }

    /// The box whose outline has a position.
    pub fn box_at(&self, position: Position) -> Option<BoxId> {
        match self.cells.owner(position) {
            Owner::Box(id) => Some(id),
            _ => None,
        }
    }

    pub fn is_outline(&self, position: Position) -> bool {
        self.box_at(position).is_some()
    }

    /// Whether `outline` is part of a box that `position` is outside of.
    pub fn is_outside(&self, position: Position, outline: Position) -> bool {
        let own = self.box_at(outline);
        own.is_some_and(|id| !self.boxes[id].contains(position))
    }

    /// The innermost box around a position, given the last outline to its left.
    pub fn box_around(&self, position: Position, to_the_left: Option<BoxId>) -> Option<BoxId> {
        std::iter::successors(to_the_left, |id| self.boxes[*id].parent)
            .find(|id| self.boxes[*id].contains(position))
    }

    /// The box of the nearest outline to the left of a position.
    pub fn box_left_of(&self, Position { row, column }: Position) -> Option<BoxId> {
        let mut leftwards = Column(0).until(column).rev();
        leftwards.find_map(|column| self.box_at(Position::new(row, column)))
    }

    /// The glyphs that pass a test, in reading order.
    pub fn find(&self, test: impl Fn(Cell) -> bool) -> Vec<Position> {
        let mut found = Vec::new();
        for row in self.grid.rows() {
            for (index, &cell) in self.cells.row(row).0.iter().enumerate() {
                if test(cell) && cell.width() > 0 {
                    found.push(Position::new(row, Column::from_index(index)));
                }
            }
        }
        found
    }

    /// Where the next glyph starts, however wide this one and that one are.
    pub fn step(&self, position: Position, way: Direction) -> Position {
        if !self.is_wide {
            return position.step(way);
        }
        let mut next = match way {
            Right => position.moved(way, self.cell(position).width().max(1)),
            _ => position.step(way),
        };
        while self.cell(next).width() == 0 && !self.is(next, Kind::Text) {
            next.column -= 1;
        }
        next
    }

    /// Like `step`, but along a crooked rail too.
    pub fn follow(&self, position: Position, way: Direction) -> Position {
        let bend = self.bends.get(&(position, way)).copied();
        bend.unwrap_or_else(|| self.step(position, way))
    }

    /// The glyphs after a position, without end.
    pub fn ray(&self, from: Position, way: Direction) -> impl Iterator<Item = Position> + Clone {
        let step = move |&position: &Position| Some(self.step(position, way));
        std::iter::successors(step(&from), step)
    }

    /// The first thing that is not a space, after at most `blanks` that are.
    pub fn first_ink(&self, from: Position, way: Direction, blanks: i32) -> Option<Position> {
        let mut ahead = self.ray(from, way).take(blanks as usize + 1);
        ahead.find(|&at| !self.is(at, Kind::Space))
    }

    /// The nearest text on a position's row, if at most `blanks` lie between.
    pub fn text_beside(&self, position: Position, blanks: i32) -> Option<Position> {
        [Left, Right]
            .into_iter()
            .filter_map(|way| self.first_ink(position, way, blanks))
            .filter(|&ink| self.is(ink, Kind::Text))
            .min_by_key(|ink| ink.distance(position))
    }

    /// The text that a vertical line would run into at a position. It need not be centred there.
    pub fn text_at(&self, position: Position) -> Option<Position> {
        match self.cell(position).kind() {
            Kind::Text => Some(position),
            Kind::Space => self.text_beside(position, BESIDE - 1),
            _ => None,
        }
    }
}

fn has_wide_lines(grid: &Grid) -> bool {
    let mut cells = grid.rows().flat_map(|row| grid.strokes(row));
    cells
        .find(|(_, cell)| is_box_drawing(cell.glyph()) || cell.is(Kind::Head) && cell.width() > 1)
        .is_some_and(|(_, cell)| cell.width() > 1)
}
