//! Where the author meant each rail to be, before any label is made to fit.
//!
//! Every glyph votes, for its own column and for its distance from the glyph to its left. The
//! weights put the votes in the order that `docs/drawings.md` gives. They come in three tiers: boxes,
//! then joints, then plain glyphs. Votes add up, so within a tier several lesser votes can outweigh
//! one greater; from one tier to the next it takes more than a drawing has in one place.

use super::solver::{ORIGIN, REQUIRED, Solver, Weight};
use super::{Budget, Columns};
use crate::grid::{Column, Grid, Kind, Row};
use crate::model::{MarkId, RailId, Rails, RectangleId, Role};

// Boxes: their borders say how wide they are, and their left corners where.
const BOX_WIDTH: Weight = 1 << 38;
const BOX_IN_LINE: Weight = 1 << 36;
/// For a box at the top level, for its children, and for any deeper: a child follows its parent.
const BOX_PLACE: [Weight; 3] = [1 << 32, 1 << 29, 1 << 26];

// Joints: they keep their order on a line, and those with more arms outvote those with fewer.
const ORDER_ON_A_LINE: Weight = 1 << 24;
const THROUGH_LABEL: Weight = 1 << 23;
const BORDER_JUNCTION: Weight = 1 << 21;
const JUNCTION: Weight = 1 << 19;
const CORNER: Weight = 1 << 16;
const LANDING: Weight = 1 << 14;

// Plain glyphs: the majority wins.
const DISTANCE: Weight = 32;
const COLUMN: Weight = 24;
/// Added for a rail's first glyph, so that the upper wins a tie.
const UPPERMOST: Weight = 1;

/// How many boxes before and after one, in reading order, count as its neighbours.
const NEIGHBOURS: usize = 8;

/// The column of each rail.
pub(crate) fn intended_columns(grid: &Grid, rails: &Rails) -> Columns {
    let guess = rails.iter().map(|rail| rails.marks[rail.first].column.0);
    let solver = Solver::new(guess);
    let mut votes = Votes {
        grid,
        rails,
        solver,
    };
    for row in grid.rows() {
        votes.row(row);
    }
    for id in rails.boxes.indices() {
        let ([left, right], width) = (rails.walls(id), intended_width(rails, id));
        votes.solver.equal(left, right, width, BOX_WIDTH);
    }
    for (id, rail) in rails.all.iter_enumerated() {
        match rail.role {
            Role::Text => votes.distance(None, rail.first, COLUMN),
            Role::Connector => {
                votes.landings(id);
                votes.twin_boxes(id);
            }
            _ => {}
        }
    }
    for &chain in &rails.chains {
        votes.chain(chain);
    }
    // The budget runs out only on random noise, where the partial result will do.
    let solution = votes.solver.solve(&mut Budget::default());
    solution.values.into_iter().map(Column).collect()
}

struct Votes<'a> {
    grid: &'a Grid,
    rails: &'a Rails,
    solver: Solver,
}

impl Votes<'_> {
    /// Votes for the distance that `right` has from `left`, or from the start of the row.
    fn distance(&mut self, left: Option<MarkId>, right: MarkId, weight: Weight) {
        let rails = self.rails;
        let from = left.map_or(Column(0), |id| rails.marks[id].column);
        let distance = rails.marks[right].column - from;
        let left = left.map(|id| rails.rail_of(id));
        (self.solver).equal(left, rails.rail_of(right), distance, weight);
    }

    fn row(&mut self, row: Row) {
        let rails = self.rails;
        let (mut previous, mut wall) = (None, None);
        for id in rails.drawn_on(row) {
            let is_first = rails[rails.rail_of(id)].first == id;
            self.distance(None, id, COLUMN + UPPERMOST * Weight::from(is_first));
            self.distance(previous, id, DISTANCE);
            self.order(previous, id);
            match rails.role(id) {
                Role::LeftWall(own) => self.left_corner(own, wall, id),
                Role::Connector | Role::Divider(_) => self.joint(wall, previous, id),
                _ => {}
            }
            previous = Some(id);
            if matches!(rails.role(id), Role::LeftWall(_) | Role::RightWall(_)) {
                wall = previous;
            }
        }
    }

    /// Keeps a mark to the right of the one before it, and apart from it if it is now.
    fn order(&mut self, previous: Option<MarkId>, id: MarkId) {
        let Self { rails, solver, .. } = self;
        let Some(left) = previous else {
            return solver.at_least(ORIGIN, rails.rail_of(id), 0, REQUIRED);
        };
        let min = (rails.width([left, id])).min(rails.marks[left].cell.width() + 1);
        // Where nothing joins two rails, making room between them can wait for the labels.
        let weight = match rails.marks[left].is_joined_to(&rails.marks[id]) {
            true => ORDER_ON_A_LINE,
            false => DISTANCE,
        };
        solver.at_least(rails.rail_of(left), rails.rail_of(id), min, weight);
    }

    /// `wall` is the nearest wall to the left, here and in `joint`. Whether the row has drifted or
    /// not, the glyph is right either in its column or in its distance from that wall.
    fn left_corner(&mut self, own: RectangleId, wall: Option<MarkId>, id: MarkId) {
        let own = &self.rails.boxes[own];
        if id == own.top[0] || id == own.bottom[0] {
            let weight = BOX_PLACE[own.depth.min(BOX_PLACE.len() - 1)];
            self.distance(None, id, weight);
            self.distance(wall, id, weight);
        }
    }

    fn joint(&mut self, wall: Option<MarkId>, previous: Option<MarkId>, id: MarkId) {
        let (rails, mark) = (self.rails, &self.rails.marks[id]);
        let is_crossed = mark.reaches_left && mark.reaches_right;
        if !mark.is(Kind::Joint) && !is_crossed {
            return;
        }
        let is_in_border = wall.is_some_and(|wall| {
            rails.marks[wall].is_joined_to(mark) && matches!(rails.role(wall), Role::LeftWall(_))
        });
        if is_in_border {
            return self.distance(wall, id, 2 * BORDER_JUNCTION);
        }
        // Authors miscount wide characters, so a joint after them is no surer than a plain glyph.
        let start = previous.map_or(Column(0), |id| rails.marks[id].end());
        let before = self.grid.cells_in(mark.row, start..mark.column);
        if before
            .iter()
            .any(|cell| cell.is(Kind::Text) && cell.width() > 1)
        {
            return;
        }
        // A branch of a tree is placed by the trunk before it.
        let is_branch = !mark.reaches_left && mark.line_end == id;
        let trunk = previous.filter(|&id| is_branch && rails.marks[id].is(Kind::Bar));
        let weight = if mark.is_junction() { JUNCTION } else { CORNER };
        self.distance(wall.or(trunk), id, weight);
        self.distance(None, id, weight);
    }

    /// A line stays straight through a label, and stays on one that has too many rows to go along.
    fn chain(&mut self, [upper, lower]: [RailId; 2]) {
        let (rails, solver) = (self.rails, &mut self.solver);
        solver.equal(upper, lower, 0, THROUGH_LABEL);
        let (end, start) = (
            &rails.marks[rails[upper].last],
            &rails.marks[rails[lower].first],
        );
        let label_rows = start.row - end.row - 1;
        if label_rows > 1
            && let Some(label) = rails.label_at(self.grid, end.row + 1, end.column)
        {
            solver.at_least(ORIGIN, upper, label.start.0, THROUGH_LABEL);
            solver.at_most(ORIGIN, upper, label.end.0 - 1, THROUGH_LABEL);
        }
    }

    /// A connector that ends on a horizontal line stays between that line's joints.
    fn landings(&mut self, id: RailId) {
        let (rails, marks) = (self.rails, &self.rails.marks);
        let (first, last) = (&marks[rails[id].first], &marks[rails[id].last]);
        for (row, column) in [(first.row - 1, first.column), (last.row + 1, last.column)] {
            if !self.grid.at(row, column).is(Kind::Line) {
                continue;
            }
            let (before, after) = marks.around(row, column);
            if let Some(left) = before.filter(|&left| marks[left].reaches_right) {
                self.solver.at_least(rails.rail_of(left), id, 1, LANDING);
            }
            if let Some(right) = after.filter(|&right| marks[right].reaches_left) {
                self.solver.at_least(id, rails.rail_of(right), 1, LANDING);
            }
        }
    }

    /// Where a connector joins two boxes that are alike, it is a box that has slipped:
    ///
    /// ```text
    /// └──┬──┘
    ///  ┌──┴──┐
    /// ```
    fn twin_boxes(&mut self, id: RailId) {
        let (rails, rail) = (self.rails, &self.rails[id]);
        let [Some(upper), Some(lower)] = [rail.first, rail.last].map(|end| rails.border_of(end))
        else {
            return;
        };
        let (upper, lower) = (rails.boxes[upper].bottom, rails.boxes[lower].top);
        if rails.width(upper) == rails.width(lower)
            && rails.width([upper[0], rail.first]) == rails.width([lower[0], rail.last])
        {
            let [upper, lower] = [upper[0], lower[0]].map(|corner| rails.rail_of(corner));
            self.solver.equal(upper, lower, 0, BOX_IN_LINE);
        }
    }
}

/// The width of the border that has a wall behind it and matches a whole box in its stack, or else
/// the one with more walls. On a tie, the one in line with a neighbour's top, or else the wider.
fn intended_width(rails: &Rails, id: RectangleId) -> i32 {
    let own = &rails.boxes[id];
    if rails.width(own.top) == rails.width(own.bottom) {
        return rails.width(own.top);
    }
    let column = |mark: MarkId| rails.marks[mark].column;
    let support = |border: [MarkId; 2]| {
        let width = rails.width(border);
        let as_wide = (rails.wall_pairs(id)).filter(|&walls| rails.width(walls) == width);
        let right_wall = rails.along(rails.walls(id)[1]);
        let in_column = right_wall.filter(|&wall| column(wall) == column(border[1]));
        let neighbours = id.index().saturating_sub(NEIGHBOURS)..=id.index() + NEIGHBOURS;
        let mut in_line = neighbours
            .filter(|&other| other != id.index())
            .filter_map(|other| rails.boxes.raw.get(other))
            .filter(|other| other.top.map(column) == border.map(column));
        let is_in_line = in_line.clone().next().is_some();
        let as_wide = as_wide.count();
        let is_in_stack =
            as_wide > 1 && in_line.any(|other| other.bottom.map(column) == border.map(column));
        (is_in_stack, as_wide, in_column.count(), is_in_line, width)
    };
    let (.., width) = support(own.top).max(support(own.bottom));
    width
}
