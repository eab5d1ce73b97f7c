//! The cells that a box is made of.

use super::plane::{Owner, Plane};
use crate::grid::Direction::Right;
use crate::grid::{Column, Kind, Pen, Position, Row, Strokes};
use crate::model::RectangleId;

/// Where a box's glyphs are, or should be.
pub(super) struct Outline {
    /// Shared by the parts of one box.
    pub id: usize,
    pub top: Row,
    /// The columns of the left and right walls on each row, borders included.
    pub walls: Vec<[Column; 2]>,
}

impl Outline {
    pub fn confirmed(plane: &Plane, id: RectangleId) -> Self {
        let rails = plane.rails;
        let own = &rails.boxes[id];
        let (top, bottom) = (rails.marks[own.top[0]].row, rails.marks[own.bottom[0]].row);
        let mut walls =
            vec![own.top.map(|corner| rails.marks[corner].column); (bottom - top + 1) as usize];
        for (side, rail) in rails.walls(id).into_iter().enumerate() {
            if !rails[rail].is_crooked {
                continue;
            }
            for mark in rails.along(rail).map(|mark| &rails.marks[mark]) {
                if let Some(row) = walls.get_mut((mark.row - top) as usize) {
                    row[side] = mark.column;
                }
            }
        }
        Self {
            id: id.index(),
            top,
            walls,
        }
    }

    pub fn bottom(&self) -> Row {
        self.top + (self.walls.len() as i32 - 1)
    }

    /// The left and right ends of one of its rows.
    pub fn ends(&self, row: Row) -> [Position; 2] {
        let [left, right] = self.walls[(row - self.top) as usize];
        [Position::new(row, left), Position::new(row, right)]
    }

    pub fn corners(&self) -> [(Position, Strokes); 4] {
        let (top, bottom) = (self.ends(self.top), self.ends(self.bottom()));
        [
            (top[0], Strokes::DOWN | Strokes::RIGHT),
            (top[1], Strokes::DOWN | Strokes::LEFT),
            (bottom[0], Strokes::UP | Strokes::RIGHT),
            (bottom[1], Strokes::UP | Strokes::LEFT),
        ]
    }

    /// The places of one wall between the borders, from the top down.
    pub fn wall(&self, side: usize) -> impl Iterator<Item = Position> + Clone {
        let rows = (self.top + 1).until(self.bottom()).zip(&self.walls[1..]);
        rows.map(move |(row, walls)| Position::new(row, walls[side]))
    }

    /// The places of one border between its corners.
    pub fn border(&self, plane: &Plane, row: Row) -> impl Iterator<Item = Position> + Clone {
        let [left, right] = self.ends(row);
        let first = plane.step(left, Right).column;
        first
            .until(right.column)
            .map(move |column| Position::new(row, column))
    }

    pub fn claim(&self, plane: &mut Plane) {
        let owner = Owner::Outline(self.id as u32);
        if self.id == plane.boxes.len() {
            plane
                .boxes
                .push([self.ends(self.top)[0], self.ends(self.bottom())[1]]);
        }
        for row in [self.top, self.bottom()] {
            let [left, right] = self.ends(row);
            plane.claim_row(left, right.column, owner);
        }
        for place in (self.top + 1)
            .until(self.bottom())
            .flat_map(|row| self.ends(row))
        {
            if !matches!(plane.cell(place).kind(), Kind::Line | Kind::Text) {
                plane.claim(place, owner);
            }
        }
    }

    /// The pen that drew it, going by what is there.
    pub fn pen(&self, plane: &Plane) -> Pen {
        let glyph_of = |kind, places: &mut dyn Iterator<Item = Position>| {
            let mut cells = places.map(|place| plane.cell(place));
            cells
                .find(|cell| cell.kind() == kind)
                .map(|cell| cell.glyph())
        };
        let corner = glyph_of(Kind::Joint, &mut self.corners().map(|c| c.0).into_iter());
        let corner = corner.unwrap_or('┌');
        let across = glyph_of(Kind::Line, &mut self.border(plane, self.top));
        let down = glyph_of(Kind::Bar, &mut self.wall(0).chain(self.wall(1)));
        Pen::matching(across.unwrap_or(corner), down.unwrap_or(corner)).cornered_like(corner)
    }
}
