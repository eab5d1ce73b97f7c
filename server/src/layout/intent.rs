//! Where the author meant each rail to be, before any label is made to fit.
//!
//! Every glyph votes, for its own column and for its distance from the glyph to its left. The
//! weights put the votes in the order that `docs/drawings.md` gives.

use super::Effort;
use super::solver::{MUST, Solver, Weight};
use crate::grid::{Column, Grid, Kind};
use crate::recognize::{BoxId, MarkId, RailId, Role, Shape};

const BOX_WIDTH: Weight = 1 << 38;
const BOX_IN_LINE: Weight = 1 << 36;
/// For a box at the top level, for its children, and for any deeper: a child follows its parent.
const BOX_PLACE: [Weight; 3] = [1 << 32, 1 << 29, 1 << 26];
const ORDER_ON_A_LINE: Weight = 1 << 24;
const THROUGH_LABEL: Weight = 1 << 23;
const BORDER_JUNCTION: Weight = 1 << 21;
const JUNCTION: Weight = 1 << 19;
const CORNER: Weight = 1 << 16;
const LANDING: Weight = 1 << 14;
const DISTANCE: Weight = 32;
const COLUMN: Weight = 24;

/// The column of each rail.
pub(crate) fn intended_columns(grid: &Grid, shape: &Shape) -> Vec<Column> {
    let guesses = shape
        .rails
        .iter()
        .map(|rail| shape.marks[rail.first].column);
    let guesses: Vec<Column> = guesses.collect();
    if are_only_walls_out(shape, &guesses) {
        return guesses;
    }
    let mut votes = Votes {
        shape,
        solver: Solver::new(guesses),
    };
    for row in 0..grid.height() {
        votes.row(row);
    }
    for id in 0..shape.boxes.len() {
        votes
            .solver
            .keep(shape.walls(id), intended_width(shape, id), BOX_WIDTH);
    }
    for id in 0..shape.rails.len() {
        votes.rail(grid, id);
    }
    for &rails in &shape.chains {
        votes.chain(grid, rails);
    }
    // Only a texture takes too long, and any columns will do to report one.
    let solved = votes.solver.solve(&mut Effort::default());
    solved.unwrap_or_else(|reached| reached)
}

/// Whether all that is out of `columns` is the sides of boxes, and nothing else follows them or is in
/// their way. The borders then win, and nothing has a reason to move, so most diagrams need no vote.
fn are_only_walls_out(shape: &Shape, columns: &[Column]) -> bool {
    let is_side = |id: MarkId| {
        let rail = &shape.rails[shape.rail_of(id)];
        matches!(rail.role, Role::LeftWall(_) | Role::RightWall(_))
            && id != rail.first
            && id != rail.last
    };
    let is_drawn = |&id: &MarkId| shape.role(id) != Role::Text;
    let column = |id: MarkId| columns[shape.rail_of(id)];
    let crooked = (0..shape.rails.len()).filter(|&id| shape.rails[id].is_crooked);
    let marks = crooked.flat_map(|rail| shape.along(rail));
    marks
        .filter(|&id| shape.marks[id].column != column(id))
        .all(|id| {
            let row = shape.marks.on(shape.marks[id].row);
            let is_clear = |left| is_side(left) || shape.marks[left].end() < column(id);
            is_side(id)
                && (row.start..id).rfind(is_drawn).is_none_or(is_clear)
                && (id + 1..row.end).find(is_drawn).is_none_or(is_side)
        })
}

struct Votes<'a> {
    shape: &'a Shape,
    solver: Solver,
}

impl Votes<'_> {
    /// Votes for the distance that `right` has from `left`, or from the start of the row.
    #[inline(always)]
    fn distance(&mut self, left: Option<MarkId>, right: MarkId, weight: Weight) {
        let Self { shape, solver } = self;
        let (rail, column) = left.map_or((solver.origin(), 0), |id| {
            (shape.rail_of(id), shape.marks[id].column)
        });
        solver.keep(
            [rail, shape.rail_of(right)],
            shape.marks[right].column - column,
            weight,
        );
    }

    fn row(&mut self, row: usize) {
        let shape = self.shape;
        let (mut previous, mut wall) = (None, None);
        for id in shape.drawn_on(row) {
            let mark = &shape.marks[id];
            let is_upper = shape.rails[shape.rail_of(id)].first == id;
            self.distance(None, id, COLUMN + Weight::from(is_upper));
            self.distance(previous, id, DISTANCE);
            let (rail, least) = previous.map_or((self.solver.origin(), 0), |left: MarkId| {
                let left_mark = &shape.marks[left];
                (
                    shape.rail_of(left),
                    (mark.column - left_mark.column).min(left_mark.end() - left_mark.column + 1),
                )
            });
            // Where nothing joins two rails, making room between them can wait for the labels.
            let is_joined = previous.is_some_and(|left| shape.marks[left].is_joined_to(mark));
            let weight = if previous.is_none() {
                MUST
            } else if is_joined {
                ORDER_ON_A_LINE
            } else {
                DISTANCE
            };
            self.solver
                .at_least([rail, shape.rail_of(id)], least, weight);
            match shape.role(id) {
                Role::LeftWall(own)
                    if [shape.boxes[own].top[0], shape.boxes[own].bottom[0]].contains(&id) =>
                {
                    let weight = BOX_PLACE[shape.boxes[own].depth.min(BOX_PLACE.len() - 1)];
                    self.distance(None, id, weight);
                    self.distance(wall, id, weight);
                }
                Role::Connector | Role::Divider(_)
                    if mark.is(Kind::Joint) || mark.reaches_left && mark.reaches_right =>
                {
                    let border = wall.filter(|&wall: &MarkId| {
                        shape.marks[wall].is_joined_to(mark)
                            && matches!(shape.role(wall), Role::LeftWall(_))
                    });
                    let weight = match border {
                        Some(_) => BORDER_JUNCTION,
                        None if mark.is_junction() => JUNCTION,
                        None => CORNER,
                    };
                    // Whether the row drifted or not, the joint is right in one of these two senses.
                    self.distance(wall, id, weight);
                    self.distance(if border.is_some() { wall } else { None }, id, weight);
                }
                _ => {}
            }
            previous = Some(id);
            if matches!(shape.role(id), Role::LeftWall(_) | Role::RightWall(_)) {
                wall = previous;
            }
        }
    }

    /// A line stays straight through a label, and stays on one that has too many rows to go along.
    fn chain(&mut self, grid: &Grid, rails: [RailId; 2]) {
        let Self { shape, solver } = self;
        solver.keep(rails, 0, THROUGH_LABEL);
        let end = &shape.marks[shape.rails[rails[0]].last];
        let rows = end.row + 1..shape.marks[shape.rails[rails[1]].first].row;
        if rows.len() > 1
            && let Some(label) = shape.label_at(grid, rows.start, end.column)
        {
            solver.at_least([solver.origin(), rails[0]], label.start, THROUGH_LABEL);
            solver.at_least([rails[0], solver.origin()], 1 - label.end, THROUGH_LABEL);
        }
    }

    fn rail(&mut self, grid: &Grid, id: RailId) {
        let shape = self.shape;
        let rail = &shape.rails[id];
        if rail.role == Role::Text {
            self.distance(None, rail.first, COLUMN);
        }
        if rail.role != Role::Connector {
            return;
        }
        let (first, last) = (&shape.marks[rail.first], &shape.marks[rail.last]);
        for (row, column) in [
            (first.row.wrapping_sub(1), first.column),
            (last.row + 1, last.column),
        ] {
            if grid.at(row, column).kind() == Kind::Line {
                let (before, after) = shape.marks.around(row, column);
                if let Some(left) = before.filter(|&left| shape.marks[left].reaches_right) {
                    self.solver.at_least([shape.rail_of(left), id], 1, LANDING);
                }
                if let Some(right) = after.filter(|&right| shape.marks[right].reaches_left) {
                    self.solver.at_least([id, shape.rail_of(right)], 1, LANDING);
                }
            }
        }
        // Twin boxes whose junctions miss each other: it is the lower box that has slipped.
        if let [Some(upper), Some(lower)] = [rail.first, rail.last].map(|end| shape.border_of(end))
        {
            let (upper, lower) = (shape.boxes[upper].bottom, shape.boxes[lower].top);
            if shape.width(upper) == shape.width(lower)
                && shape.width([upper[0], rail.first]) == shape.width([lower[0], rail.last])
            {
                let walls = [upper[0], lower[0]].map(|corner| shape.rail_of(corner));
                self.solver.keep(walls, 0, BOX_IN_LINE);
            }
        }
    }
}

/// The width of the border with more walls behind it; on a tie, the one in line with a
/// neighbouring box, or else the wider.
fn intended_width(shape: &Shape, id: BoxId) -> Column {
    let own = &shape.boxes[id];
    let column = |mark: MarkId| shape.marks[mark].column;
    if shape.width(own.top) == shape.width(own.bottom) {
        return shape.width(own.top);
    }
    let support = |border: [MarkId; 2]| {
        let width = shape.width(border);
        let votes = shape
            .wall_pairs(id)
            .filter(|&pair| shape.width(pair) == width)
            .count();
        let in_column = shape
            .along(shape.walls(id)[1])
            .filter(|&wall| column(wall) == column(border[1]))
            .count();
        let near = id.saturating_sub(8)..shape.boxes.len().min(id + 9);
        let is_in_line = near
            .filter(|&other| other != id)
            .any(|other| shape.boxes[other].top.map(column) == border.map(column));
        (votes, in_column, is_in_line, width)
    };
    support(own.top).max(support(own.bottom)).3
}
