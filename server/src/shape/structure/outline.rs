//! The cells that a box is made of, and which of them are missing or doubled.

use super::Direction::{self, Down, Left, Right, Up};
use super::fault::{BoxFlaw, Fault, Flaw};
use super::plane::{Owner, Plane};
use super::{Pen, Place};
use crate::grid::{Column, Kind, Strokes};
use crate::shape::BoxId;

/// A border with this many holes is dashed.
const LEAST_DASHES: usize = 3;
/// How far above a box to look for the ruler of a packet layout.
const MOST_PACKET_ROWS: usize = 24;

/// Where a box's glyphs are, or should be.
pub(super) struct Outline {
    /// Shared by the parts of one box.
    pub id: usize,
    pub top: usize,
    /// The columns of the left and right walls on each row, borders included.
    pub walls: Vec<[Column; 2]>,
}

impl Outline {
    pub fn confirmed(plane: &Plane, id: BoxId) -> Self {
        let shape = plane.shape;
        let own = &shape.boxes[id];
        let (top, bottom) = (shape.marks[own.top[0]].row, shape.marks[own.bottom[0]].row);
        let mut walls = vec![own.top.map(|corner| shape.marks[corner].column); bottom - top + 1];
        for (side, rail) in shape.walls(id).into_iter().enumerate() {
            for mark in shape.along(rail).map(|mark| &shape.marks[mark]) {
                if let Some(row) = walls.get_mut(mark.row.wrapping_sub(top)) {
                    row[side] = mark.column;
                }
            }
        }
        Self { id, top, walls }
    }

    pub fn bottom(&self) -> usize {
        self.top + self.walls.len() - 1
    }

    /// The left and right ends of one of its rows.
    pub fn ends(&self, row: usize) -> [Place; 2] {
        self.walls[row - self.top].map(|column| Place::new(row, column))
    }

    pub fn corners(&self) -> [(Place, Strokes); 4] {
        let (top, bottom) = (self.ends(self.top), self.ends(self.bottom()));
        [
            (top[0], Strokes::DOWN | Strokes::RIGHT),
            (top[1], Strokes::DOWN | Strokes::LEFT),
            (bottom[0], Strokes::UP | Strokes::RIGHT),
            (bottom[1], Strokes::UP | Strokes::LEFT),
        ]
    }

    /// The places of one wall between the borders, from the top down.
    pub fn wall(&self, side: usize) -> impl Iterator<Item = Place> + Clone {
        (self.top + 1..self.bottom()).map(move |row| self.ends(row)[side])
    }

    /// The places of one border between its corners.
    pub fn border(&self, plane: &Plane, row: usize) -> impl Iterator<Item = Place> + Clone {
        let [left, right] = self.ends(row);
        let first = plane.step(left, Right).column;
        (first..right.column).map(move |column| Place::new(row, column))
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
        for place in self.wall(0).chain(self.wall(1)) {
            if !plane.is(place, Kind::Line) && !plane.is(place, Kind::Text) {
                plane.claim(place, owner);
            }
        }
    }

    /// The pen that drew it, going by what is there.
    pub fn pen(&self, plane: &Plane) -> Pen {
        let glyph_of = |kind, places: &mut dyn Iterator<Item = Place>| {
            let mut cells = places.map(|place| plane.cell(place));
            cells.find(|cell| cell.kind == kind).map(|cell| cell.glyph)
        };
        let corner = glyph_of(Kind::Joint, &mut self.corners().map(|c| c.0).into_iter());
        let corner = corner.unwrap_or('┌');
        let across = glyph_of(Kind::Line, &mut self.border(plane, self.top));
        let down = glyph_of(Kind::Bar, &mut self.wall(0).chain(self.wall(1)));
        Pen::matching(across.unwrap_or(corner), down.unwrap_or(corner)).cornered_like(corner)
    }

    pub fn fault(&self, flaw: BoxFlaw, place: Place, patch: Vec<(Place, char)>) -> Fault {
        Fault {
            related: Some(self.ends(self.top)[0]),
            patch,
            ..Fault::new(Flaw::OpenBox(self.id, flaw), place)
        }
    }

    /// Adds the faults of its walls and borders, and claims the glyphs that double them.
    pub fn audit(&self, plane: &mut Plane, faults: &mut Vec<Fault>) {
        let must_be_closed = !self.is_loop(plane) && !self.is_packet(plane);
        for side in 0..2 {
            if must_be_closed {
                self.find_missing_walls(plane, side, faults);
            }
            self.find_doubled_walls(plane, side, faults);
        }
        for (row, outwards) in [(self.top, Up), (self.bottom(), Down)] {
            self.find_holes(plane, row, faults);
            self.find_doubled_border(plane, row, outwards, faults);
        }
    }

    /// Whether its sides are connectors, which lead through labels or end in arrowheads.
    fn is_loop(&self, plane: &Plane) -> bool {
        let is_stop = |place: Place| {
            let cell = plane.cell(place);
            cell.kind == Kind::Head && cell.strokes.has_any(Strokes::VERTICAL)
                || cell.kind == Kind::Text
                    && plane.is(place.moved(Left, 1), Kind::Text)
                    && place.column == self.ends(place.row)[0].column
        };
        let runs_on = |row: usize| plane.cell(self.ends(row)[0]).has(Strokes::HORIZONTAL);
        self.wall(0).chain(self.wall(1)).any(is_stop) || runs_on(self.top) && runs_on(self.bottom())
    }

    /// Whether it is part of a packet layout, whose rows are as long as their fields.
    pub fn is_packet(&self, plane: &Plane) -> bool {
        let rows =
            self.top.saturating_sub(MOST_PACKET_ROWS)..plane.grid.height().min(self.bottom() + 1);
        let mut texts = rows.map(|row| (row, plane.grid.text(row)));
        plane.cell(self.ends(self.top)[0]).glyph == '+'
            && texts.any(|(row, text)| {
                text.contains("+-+-+-+-+-+") || row > self.top && text.trim_end().ends_with("  ...")
            })
    }

    fn find_missing_walls(&self, plane: &Plane, side: usize, faults: &mut Vec<Fault>) {
        let missing: Vec<Place> = self
            .wall(side)
            .filter_map(|place| self.room_for_wall(plane, side, place))
            .collect();
        let runs = || missing.chunk_by(|upper, lower| upper.row + 1 == lower.row);
        let is_dashed = runs().count() >= LEAST_DASHES
            && missing.len() == runs().count()
            && 2 * missing.len() + 3 >= self.walls.len();
        if missing.is_empty() || is_dashed {
            return;
        }
        let pen = self.pen(plane);
        for run in runs() {
            let mend = |&place: &Place| {
                let inwards = [Right, Left][side];
                let ends_divider = plane.is(plane.step(place, inwards), Kind::Line);
                let branch = if ends_divider {
                    inwards.stroke()
                } else {
                    Strokes::NONE
                };
                (place, pen.glyph(Strokes::VERTICAL | branch))
            };
            faults.push(self.fault(BoxFlaw::MissingWall, run[0], run.iter().map(mend).collect()));
        }
    }

    /// Where a wall that is missing from `place` would go. A wall may open for what passes through.
    fn room_for_wall(&self, plane: &Plane, side: usize, place: Place) -> Option<Place> {
        match plane.cell(place).kind {
            Kind::Space => {
                let is_line = |way: Direction| {
                    let ink = plane.first_ink(place, way, 2);
                    ink.is_some_and(|ink| {
                        plane.cell(ink).strokes.has_any(Strokes::HORIZONTAL)
                            && !plane.is_outline(ink)
                    })
                };
                (!(is_line(Left) && is_line(Right))).then_some(place)
            }
            Kind::Text if side == 1 => {
                let left = self.ends(place.row)[0];
                let rest = &plane.grid.cells(place.row)[left.column as usize + 1..];
                let is_words = rest
                    .iter()
                    .all(|cell| matches!(cell.kind, Kind::Space | Kind::Text));
                let end = rest.iter().rposition(|cell| cell.kind == Kind::Text)?;
                let starts_inside = plane
                    .first_ink(left, Right, 3)
                    .is_some_and(|ink| ink.column + 2 < place.column);
                let is_in_word = plane.cell(place).glyph.is_alphanumeric();
                (is_words && starts_inside && is_in_word && plane.is(left, Kind::Bar))
                    .then(|| Place::new(place.row, left.column + end as Column + 3))
            }
            _ => None,
        }
    }

    fn find_doubled_walls(&self, plane: &mut Plane, side: usize, faults: &mut Vec<Fault>) {
        for way in [Left, Right] {
            let mut doubles = Vec::new();
            for row in self.top..=self.bottom() {
                let place = self.ends(row)[side];
                let (own, beside) = (plane.cell(place), plane.step(place, way));
                let other = plane.grid.at(row, beside.column);
                let is_copy = other.glyph == own.glyph
                    && matches!(own.kind, Kind::Bar | Kind::Joint)
                    || other.kind == Kind::Bar
                        && own.kind == Kind::Joint
                        && other.glyph.is_ascii() == own.glyph.is_ascii();
                if is_copy && !plane.is_outline(beside) {
                    doubles.push(beside);
                }
            }
            for run in doubles.chunk_by(|upper, lower| upper.row + 1 == lower.row) {
                let (first, last) = (run[0], run[run.len() - 1]);
                let leads_on = |end: Place, way: Direction| {
                    let next = plane.step(end, way);
                    plane.cell(end).has(way.stroke())
                        && plane.cell(next).has(way.opposite().stroke())
                };
                let is_divider = run.len() > 1
                    && [(first, Up), (last, Down)]
                        .into_iter()
                        .all(|(end, way)| plane.is(plane.step(end, way), Kind::Joint));
                if leads_on(first, Up) || leads_on(last, Down) || is_divider {
                    continue;
                }
                let flaw = match plane.cell(first).kind {
                    Kind::Bar => BoxFlaw::DoubledWall,
                    _ if first.row == self.top || first.row == self.bottom() => {
                        BoxFlaw::DoubledCorner
                    }
                    _ => BoxFlaw::DoubledWall,
                };
                faults.push(self.fault(flaw, first, run.iter().map(|&at| (at, ' ')).collect()));
                run.iter()
                    .for_each(|&at| plane.claim(at, Owner::Outline(self.id as u32)));
            }
        }
    }

    fn find_holes(&self, plane: &Plane, row: usize, faults: &mut Vec<Fault>) {
        let blanks: Vec<Place> = self
            .border(plane, row)
            .filter(|place| plane.grid.at(row, place.column).kind == Kind::Space)
            .collect();
        let is_hole = |run: &&[Place]| {
            let (before, after) = (plane.step(run[0], Left), run[run.len() - 1].moved(Right, 1));
            let is_passage = |&place: &Place| {
                plane.cell(place.moved(Up, 1)).has(Strokes::DOWN)
                    && plane.cell(place.moved(Down, 1)).has(Strokes::UP)
                    && run.len() > 1
            };
            plane.faces(before, Right) && plane.faces(after, Left) && !run.iter().any(is_passage)
        };
        let runs = blanks.chunk_by(|left, right| left.column + 1 == right.column);
        let holes: Vec<&[Place]> = runs.filter(is_hole).collect();
        if holes.len() >= LEAST_DASHES {
            return;
        }
        for hole in holes {
            let before = plane.cell(plane.step(hole[0], Left));
            let pen = match before.kind {
                Kind::Line => Pen::matching(before.glyph, before.glyph),
                _ => self.pen(plane),
            };
            let mend = |&place: &Place| {
                let is_met = |way: &Direction| {
                    plane
                        .cell(plane.step(place, *way))
                        .has(way.opposite().stroke())
                };
                let met = [Up, Down].into_iter().filter(is_met);
                (
                    place,
                    pen.glyph(met.fold(Strokes::HORIZONTAL, |all, way| all | way.stroke())),
                )
            };
            let patch = hole
                .iter()
                .step_by(usize::from(before.width.max(1)))
                .map(mend);
            faults.push(self.fault(BoxFlaw::HoledBorder, hole[0], patch.collect()));
        }
    }

    fn find_doubled_border(
        &self,
        plane: &mut Plane,
        row: usize,
        outwards: Direction,
        faults: &mut Vec<Fault>,
    ) {
        let [left, right] = self.ends(row);
        for way in [outwards, outwards.opposite()] {
            let start = left.moved(way, 1);
            let is_copied =
                |column| plane.grid.at(start.row, column).glyph == plane.grid.at(row, column).glyph;
            let is_free = !plane.is_outline(start) && !plane.is(start.moved(way, 1), Kind::Bar);
            if is_free
                && plane.is(start, Kind::Joint)
                && (left.column..=right.column).all(is_copied)
            {
                plane.claim_row(start, right.column, Owner::Outline(self.id as u32));
                faults.push(self.fault(BoxFlaw::DoubledBorder, start, Vec::new()));
            }
        }
    }
}
