//! Finds what is missing from a box's outline, or doubled in it.

use super::fault::{BoxFlaw, Fault, Flaw};
use super::outline::Outline;
use super::plane::{Owner, Plane};
use crate::grid::Direction::{self, Down, Left, Right, Up};
use crate::grid::{Column, Kind, Pen, Position, Row, Strokes};

/// A border with this many holes is dashed.
const LEAST_DASHES: usize = 3;

impl Outline {
    pub fn fault(&self, flaw: BoxFlaw, place: Position, patch: Vec<(Position, char)>) -> Fault {
        Fault {
            related: Some(self.ends(self.top)[0]),
            patch,
            ..Fault::new(Flaw::OpenBox(self.id, flaw), place)
        }
    }

    /// Adds the faults of its walls and borders, and claims the glyphs that double them.
    pub fn audit(&self, plane: &mut Plane, faults: &mut Vec<Fault>) {
        let holes = [self.top, self.bottom()].map(|row| self.holes(plane, row));
        let is_dashed = |holes: &&Vec<Vec<Position>>| holes.len() >= LEAST_DASHES;
        for hole in holes.iter().filter(|holes| !is_dashed(holes)).flatten() {
            faults.push(self.holed_border(plane, hole));
        }
        for side in (0..2).filter(|_| !holes.iter().all(|holes| is_dashed(&holes))) {
            self.find_missing_walls(plane, side, faults);
        }
        self.find_doubled_walls(plane, faults);
        self.find_doubled_border(plane, self.top, Up, faults);
        self.find_doubled_border(plane, self.bottom(), Down, faults);
    }

    /// Whether its sides are connectors, which lead through labels or end in arrowheads.
    fn is_loop(&self, plane: &Plane) -> bool {
        let is_stop = |place: Position| {
            let cell = plane.cell(place);
            cell.kind() == Kind::Head && cell.strokes().has_any(Strokes::VERTICAL)
                || cell.kind() == Kind::Text
                    && plane.is(place.moved(Left, 1), Kind::Text)
                    && place.column == self.ends(place.row)[0].column
        };
        let runs_on = |row: Row| plane.cell(self.ends(row)[0]).has(Strokes::HORIZONTAL);
        self.wall(0).chain(self.wall(1)).any(is_stop) || runs_on(self.top) && runs_on(self.bottom())
    }

    /// Whether it is part of a packet layout, whose rows are as long as their fields.
    pub fn is_packet(&self, plane: &Plane) -> bool {
        let runs_on = |row| plane.grid.text(row).trim_end().ends_with("  ...");
        plane.cell(self.ends(self.top)[0]).glyph() == '+'
            && (plane.has_ruler() || (self.top + 1).until(self.bottom()).any(runs_on))
    }

    fn find_missing_walls(&self, plane: &Plane, side: usize, faults: &mut Vec<Fault>) {
        let missing: Vec<Position> = self
            .wall(side)
            .filter(|&place| !plane.is_drawn(place))
            .filter_map(|place| self.room_for_wall(plane, side, place))
            .collect();
        if missing.is_empty() {
            return;
        }
        let runs = || missing.chunk_by(|upper, lower| upper.row + 1 == lower.row);
        let is_dashed = runs().count() >= LEAST_DASHES
            && missing.len() == runs().count()
            && 2 * missing.len() + 3 >= self.walls.len();
        if is_dashed || self.is_loop(plane) || self.is_packet(plane) {
            return;
        }
        let pen = self.pen(plane);
        for run in runs() {
            let mend = |&place: &Position| {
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
    fn room_for_wall(&self, plane: &Plane, side: usize, place: Position) -> Option<Position> {
        let is_between_words = || {
            [Left, Right]
                .into_iter()
                .all(|way| plane.is(place.moved(way, 1), Kind::Text))
        };
        match plane.cell(place).kind() {
            Kind::Space if !is_between_words() => {
                let is_line = |way: Direction| {
                    let ink = plane.first_ink(place, way, 2);
                    ink.is_some_and(|ink| {
                        plane.cell(ink).strokes().has_any(Strokes::HORIZONTAL)
                            && !plane.is_outline(ink)
                    })
                };
                (!(is_line(Left) && is_line(Right))).then_some(place)
            }
            Kind::Text | Kind::Space if side == 1 => {
                let left = self.ends(place.row)[0];
                let rest = &plane.grid.cells(place.row)[left.column.index() + 1..];
                let is_words = rest
                    .iter()
                    .all(|cell| matches!(cell.kind(), Kind::Space | Kind::Text));
                let end = rest.iter().rposition(|cell| cell.kind() == Kind::Text)?;
                let starts_inside = plane
                    .first_ink(left, Right, 3)
                    .is_some_and(|ink| ink.column + 2 < place.column);
                let is_in_word = [place, place.moved(Left, 1)]
                    .into_iter()
                    .any(|at| plane.cell(at).glyph().is_alphanumeric());
                (is_words && starts_inside && is_in_word && plane.is(left, Kind::Bar))
                    .then(|| Position::new(place.row, left.column + end as i32 + 3))
            }
            _ => None,
        }
    }

    fn has_stroke_beside_wall(&self, plane: &Plane) -> bool {
        self.top
            .through(self.bottom())
            .zip(&self.walls)
            .any(|(row, walls)| {
                let cells = plane.grid.cells(row);
                let is_vertical = |column: Column| {
                    let cell = cells.get(column.index());
                    cell.is_some_and(|cell| cell.strokes().has_any(Strokes::VERTICAL))
                };
                walls
                    .iter()
                    .any(|&wall| is_vertical(wall - 1) || is_vertical(wall + 1))
            })
    }

    pub fn find_doubled_walls(&self, plane: &mut Plane, faults: &mut Vec<Fault>) {
        if !self.has_stroke_beside_wall(plane) {
            return;
        }
        for (side, way) in [(0, Left), (0, Right), (1, Left), (1, Right)] {
            let mut doubles = Vec::new();
            for row in self.top.through(self.bottom()) {
                let (place, cells) = (self.ends(row)[side], plane.grid.cells(row));
                let Some(own) = cells.get(place.column.index()) else {
                    continue;
                };
                let beside = place.moved(way, own.width());
                let Some(other) = cells
                    .get(beside.column.index())
                    .filter(|other| other.strokes().has_any(Strokes::VERTICAL))
                else {
                    continue;
                };
                let is_copy = other.glyph() == own.glyph()
                    && matches!(own.kind(), Kind::Bar | Kind::Joint)
                    || other.kind() == Kind::Bar
                        && own.kind() == Kind::Joint
                        && other.glyph().is_ascii() == own.glyph().is_ascii();
                if is_copy && !plane.is_outline(beside) {
                    doubles.push(beside);
                }
            }
            for run in doubles.chunk_by(|upper, lower| upper.row + 1 == lower.row) {
                let (first, last) = (run[0], run[run.len() - 1]);
                let leads_on = |end: Position, way: Direction| {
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
                let flaw = match plane.cell(first).kind() {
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

    /// The runs of blanks in a border that have line on both sides.
    fn holes(&self, plane: &Plane, row: Row) -> Vec<Vec<Position>> {
        let [left, right] = self.ends(row);

        let cells = plane
            .grid
            .cells(row)
            .iter()
            .take(right.column.index())
            .skip(left.column.index() + 1);
        let blanks: Vec<Position> = (left.column + 1)
            .until(right.column)
            .zip(cells)
            .filter(|(_, cell)| cell.kind() == Kind::Space)
            .map(|(column, _)| Position::new(row, column))
            .collect();
        let is_hole = |run: &&[Position]| {
            let (before, after) = (plane.step(run[0], Left), run[run.len() - 1].moved(Right, 1));
            let is_passage = |&place: &Position| {
                plane.cell(place.moved(Up, 1)).has(Strokes::DOWN)
                    && plane.cell(place.moved(Down, 1)).has(Strokes::UP)
                    && run.len() > 1
            };
            let is_notch = plane.is(before, Kind::Joint) && plane.is(after, Kind::Joint);
            plane.faces(before, Right)
                && plane.faces(after, Left)
                && !is_notch
                && !run.iter().any(is_passage)
        };
        let runs = blanks.chunk_by(|left, right| left.column + 1 == right.column);
        runs.filter(is_hole).map(<[Position]>::to_vec).collect()
    }

    fn holed_border(&self, plane: &Plane, hole: &[Position]) -> Fault {
        let before = plane.cell(plane.step(hole[0], Left));
        let pen = match before.kind() {
            Kind::Line => Pen::matching(before.glyph(), before.glyph()),
            _ => self.pen(plane),
        };
        let mend = |&place: &Position| {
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
            .step_by(before.width().max(1) as usize)
            .map(mend);
        self.fault(BoxFlaw::HoledBorder, hole[0], patch.collect())
    }

    fn find_doubled_border(
        &self,
        plane: &mut Plane,
        row: Row,
        outwards: Direction,
        faults: &mut Vec<Fault>,
    ) {
        let [left, right] = self.ends(row);
        for way in [outwards, outwards.opposite()] {
            let start = left.moved(way, 1);
            let is_copied = |column| {
                plane.grid.at(start.row, column).glyph() == plane.grid.at(row, column).glyph()
            };
            let is_free = || !plane.is_outline(start) && !plane.is(start.moved(way, 1), Kind::Bar);
            if plane.is(start, Kind::Joint)
                && is_free()
                && left.column.through(right.column).all(is_copied)
            {
                plane.claim_row(start, right.column, Owner::Outline(self.id as u32));
                faults.push(self.fault(BoxFlaw::DoubledBorder, start, Vec::new()));
            }
        }
    }
}
