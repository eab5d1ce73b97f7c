//! Asks of a sketch that some of its boxes be as wide as what is in them, and no wider.

use std::collections::BTreeMap;

use super::Room;
use super::axis::{Axis, cells};
use super::shift::{Grip, Moves, Port, Shift, weight};
use super::sketch::Sketch;
use crate::grid::{Column, Direction, Kind, Position, Rect};
use crate::model::{Alignment, BoxId, EdgeKind, Owner};

/// The sketch must be one in which nothing has moved yet.
pub(super) struct Fit<'s, 'a> {
    sketch: &'s Sketch<'a>,
    pub shift: Shift<'s, 'a>,
}

/// What a box holds between two uprights and two rules. It moves as one.
pub(super) struct TableCell {
    /// The last column of the upright on its left, and the first of the one on its right.
    uprights: [Position; 2],
    ink: Rect,
    /// Whether a line comes in through the left (0) or the right upright (1).
    is_entered: [bool; 2],
    alignment: Alignment,
}

impl TableCell {
    /// The blanks left and right of the ink.
    pub fn blanks(&self) -> [i32; 2] {
        let [left, right] = self.uprights.map(|at| at.column);
        [self.ink.left - left - 1, right - self.ink.right - 1]
    }
}

/// Whether a span is so near the middle of another that it was meant to be there.
pub(super) fn is_nearly_centred([first, last]: [i32; 2], [start, end]: [i32; 2]) -> bool {
    let (before, after) = (first - start, end - last);
    (before - after).abs() <= 2 + before.min(after) / 4
}

impl<'s, 'a> Fit<'s, 'a> {
    pub fn new(sketch: &'s Sketch<'a>, ids: &[BoxId]) -> Self {
        let model = sketch.model();
        let mut elastic = ids.to_vec();
        elastic.extend(
            ids.iter()
                .flat_map(|&id| sketch.boxes_around(model[id].rect)),
        );
        elastic.sort_unstable();
        elastic.dedup();
        let shift = Shift::new(sketch, Axis::Horizontal, Grip::Fits, &elastic);
        Self { sketch, shift }
    }

    /// The cells of a box that are not empty. `None` if lines divide it further than into a table.
    pub fn cells(&self, id: BoxId) -> Option<Vec<TableCell>> {
        let (drawing, outline) = (self.sketch.drawing, &self.sketch.model()[id]);
        let mut areas: BTreeMap<(usize, [Column; 2]), Rect> = BTreeMap::new();
        for row in (outline.rect.top + 1).until(outline.rect.bottom) {
            let band = outline.table.rows.partition_point(|&rule| rule < row);
            let mut spans = Vec::new();
            if !outline.table.columns.is_empty() {
                for room in Room::all_on(drawing, id, row) {
                    spans.push(room.is_walled().then(|| room.bounds())?);
                }
            } else if !outline.table.rows.contains(&row) {
                let [left, right] = outline.ends(row);
                let width = self.sketch.cell(left).width();
                spans.push([left.moved(Direction::Right, width - 1), right]);
            }
            for [left, right] in spans {
                let own = Rect::spanning(left, right);
                let area = areas
                    .entry((band, [left.column, right.column]))
                    .or_insert(own);
                *area = area.union(own);
            }
        }
        Some(
            areas
                .into_values()
                .filter_map(|area| self.cell(area))
                .collect(),
        )
    }

    /// `area` includes the uprights.
    fn cell(&self, area: Rect) -> Option<TableCell> {
        let model = self.sketch.model();
        let inner = cells(Axis::Horizontal.padded(area, -1));
        let anchors = inner.filter(|&at| area.width() > 2 && self.shift.piece(at).is_some());
        let spots = anchors.clone().map(|at| Rect::spanning(at, at));
        let alignment = anchors
            .clone()
            .find_map(|at| match model.owner_of_cell(at) {
                Owner::Label(label) => Some(model[label].alignment),
                _ => None,
            });
        let is_entered = |column| {
            let mut own = anchors.clone();
            own.any(|at| at.column == column && model.cell(at).is_drawn())
        };
        let ink = spots.reduce(Rect::union)?;
        let [inner, outer] = [ink, area].map(|rect| Axis::Horizontal.span(rect));
        let is_centred = ink.left - area.left > 3 && is_nearly_centred(inner, outer);
        Some(TableCell {
            uprights: [area.top_left(), Position::new(area.top, area.right)],
            ink,
            is_entered: [area.left + 1, area.right - 1].map(is_entered),
            alignment: if is_centred {
                Alignment::Centre
            } else {
                alignment.unwrap_or(Alignment::Unknown)
            },
        })
    }

    /// Pads a cell's text, pulls its uprights in, and keeps it aligned as it was. Text that fills
    /// its cell shows no alignment, and is centred if `centres`.
    pub fn fit_cell(&mut self, cell: &TableCell, padding: i32, centres: bool) {
        self.pad_cell(cell, padding, centres);
        let [Some(left), Some(right)] = cell.uprights.map(|at| self.shift.piece(at)) else {
            return;
        };
        let [before, after] = cell.blanks();
        let pads = cell.is_entered.map(|is| if is { 0 } else { padding });
        let mut growth = pads[0] + pads[1] - before - after;
        // A wide line comes in pieces of two columns.
        growth += growth.rem_euclid(self.sketch.cell(cell.uprights[1]).width().max(1));
        self.shift.at_least(left, right, growth, weight::PADDING);
        self.shift.equal(left, right, growth, weight::FIT);
    }

    /// Like `fit_cell`, for a box whose width something else decides.
    pub fn pad_cell(&mut self, cell: &TableCell, padding: i32, centres: bool) -> Option<()> {
        let [left, right] = cell.uprights.map(|at| self.shift.piece(at));
        let (left, right, ink) = (left?, right?, self.shift.bind(cell.ink)?);
        let ties = [(left, ink), (ink, right)];
        let [before, after] = [0, 1].map(|side| match cell.is_entered[side] {
            true => 0,
            false => padding - cell.blanks()[side],
        });
        for ((from, to), by) in ties.into_iter().zip([before, after]) {
            self.shift.at_least(from, to, by, weight::PADDING);
        }
        match cell.alignment {
            Alignment::Right => self.shift.equal(ink, right, after, weight::ALIGNED),
            Alignment::Left => self.shift.equal(left, ink, before, weight::ALIGNED),
            Alignment::Unknown if !centres => self.shift.equal(left, ink, before, weight::ALIGNED),
            Alignment::Centre | Alignment::Unknown => {
                let on = |column| {
                    let mut places = cell.ink.rows().map(|row| Position::new(row, column));
                    places.find(|&at| self.shift.piece(at).is_some())
                };
                let ends = [on(cell.ink.left)?, on(cell.ink.right)?];
                self.shift.centre(ends, cell.uprights, 0, weight::ALIGNED);
            }
        }
        Some(())
    }

    /// Pulls a parent's walls in, as far as the padding that its contents have on their nearer side.
    pub fn hug(&mut self, id: BoxId) -> Option<()> {
        let (sketch, rect) = (self.sketch, self.sketch.model()[id].rect);
        let [left, right] = self.shift.sides(id)?;
        let mut nearest = Vec::new();
        for row in (rect.top + 1).until(rect.bottom) {
            let [first, last] = sketch.model()[id].ends(row);
            for (wall, way) in [(first, Direction::Right), (last, Direction::Left)] {
                let ink = sketch.first_ink(wall, way, rect.width() - 3);
                let ink = ink.filter(|&at| sketch.owner(at) != Owner::Box(id));
                let is_crossing =
                    |&at: &Position| at == wall.step(way) && sketch.cell(at).is(Kind::Line);
                let ink = ink.filter(|at| !is_crossing(at));
                nearest.extend(ink.map(|at| (at, way, at.distance(wall) - 1)));
            }
        }
        let is_drawn = |at| sketch.cell(at).is_drawn();
        let drawn = nearest.iter().filter(|&&(at, ..)| is_drawn(at));
        let padding = drawn.map(|&(.., blanks)| blanks).min()?.clamp(1, 2);
        for (at, way, blanks) in nearest {
            let by = if is_drawn(at) {
                padding
            } else {
                blanks.clamp(1, padding)
            } - blanks;
            match (self.shift.piece(at), way) {
                (Some(own), Direction::Right) => self.shift.at_least(left, own, by, weight::FIT),
                (Some(own), _) => self.shift.at_least(own, right, by, weight::FIT),
                (None, _) => {}
            }
        }
        self.shift.equal(left, right, -rect.width(), weight::HUG);
        Some(())
    }

    /// The ports that are in the same border as one, itself included.
    pub fn ports_beside(&self, port: Port) -> usize {
        let model = self.sketch.model();
        let rect = model[port.owner].rect;
        let is_above = |at: Position| at.row - rect.top < rect.bottom - at.row;
        let is_divider = |own: &Port| {
            own.edge
                .is_some_and(|id| matches!(model[id].kind, EdgeKind::Divider(_)))
        };
        let mut columns: Vec<Column> = (self.shift.ports().into_iter())
            .filter(|own| {
                own.owner == port.owner && is_above(own.at) == is_above(port.at) && !is_divider(own)
            })
            .map(|own| own.at.column)
            .collect();
        columns.sort_unstable();
        columns.dedup();
        columns.len()
    }

    /// Centres a line on the border that it meets, if it is alone there and nearly centred.
    pub fn centre_port(&mut self, port: Port) {
        let (axis, outline) = (Axis::Horizontal, &self.sketch.model()[port.owner]);
        let spot = [axis.offset(port.at); 2];
        if self.ports_beside(port) == 1 && is_nearly_centred(spot, axis.span(outline.rect)) {
            let [left, right, ..] = outline.corners();
            self.shift
                .centre([port.at; 2], [left, right], 0, weight::CENTRED);
        }
    }

    /// The blanks around a cell's text after some moves.
    pub fn slack(&self, cell: &TableCell, moves: &Moves) -> Option<i32> {
        let [left, right] = cell.uprights.map(|at| self.shift.piece(at));
        let [before, after] = cell.blanks();
        Some(before + after + moves[right?] - moves[left?])
    }
}
