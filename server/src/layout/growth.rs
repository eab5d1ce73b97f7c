//! Makes room for the labels that do not fit, by pushing what stands to their right.
//!
//! The variables here are pushes, so a distance of 0 keeps two rails as they were meant to be.

use std::collections::BTreeMap;
use std::iter::repeat_n;

use index_vec::{IndexVec, index_vec};

use super::solver::{ORIGIN, REQUIRED, Solver, Weight};
use super::stretch::Stretch;
use super::{Budget, Placement, Pushes};
use crate::grid::{Kind, Row, Strokes};
use crate::model::{MarkId, RailId, Rails, RectangleId, Role};
use crate::recognize::MAX_LABEL_ROWS;

// Three tiers, each of which outweighs any likely sum of those below it.
/// Nothing shrinks or moves left, and a stroke stays on the line that it landed on.
const KEPT: Weight = 1 << 32;
/// A box grows only for its contents.
const BOX_GROWTH: Weight = 1 << 24;
/// Boxes, connectors and labels that touch move together.
const ATTACHMENT: Weight = 1 << 16;

// Matters of taste, which add up and outvote each other.
/// For each column that a gap narrows by.
const SQUEEZE: Weight = 1 << 10;
/// For each column that a box leaves the left edge that it shares with another.
const IN_LINE: Weight = 1 << 8;
/// For each column that a gap widens by.
const STRETCH: Weight = 4;
/// For each column that each glyph moves.
const MOVE: Weight = 1;

/// The widest margin that a box keeps around a growing child, and the room kept beside a connector.
const MAX_MARGIN: i32 = 4;
/// The distance between two rails that have one cell between them.
const APART: i32 = 2;
/// How often to widen the lines that wide glyphs cannot draw at an odd length.
const MAX_ROUNDINGS: usize = 8;

/// How far each rail must move right for every label to fit; `None` if nothing makes them fit.
pub(super) fn pushes(
    placement: &Placement,
    stretches: &[Stretch],
    budget: &mut Budget,
) -> Option<Pushes> {
    let rails = placement.rails;
    let mut pushes: Pushes = index_vec![0; rails.len()];
    let min_growth = |stretch: &Stretch| -stretch.spare() - placement.change(stretch);
    let mut min_growths: Vec<i32> = stretches.iter().map(min_growth).collect();
    for round in 0..MAX_ROUNDINGS {
        let (mut has_room, mut is_drawable) = (true, true);
        for (stretch, min_growth) in stretches.iter().zip(&mut min_growths) {
            let Some(right) = stretch.right else { continue };
            let push = |mark: MarkId| pushes[rails.rail_of(mark)];
            let growth = push(right) - stretch.left.map_or(0, push);
            let change = placement.change(stretch) + growth;
            has_room &= growth >= *min_growth && (stretch.elastic.is_some() || change == 0);
            if !stretch.can_draw(change) {
                *min_growth = (*min_growth).max(growth + 1);
                is_drawable = false;
            }
        }
        if has_room && is_drawable {
            return Some(pushes);
        }
        // The solver would have made room if anything could, and rounding only asks for more.
        if !has_room && round > 0 {
            break;
        }
        pushes = Growth::new(placement, stretches, &min_growths).solve(budget)?;
    }
    None
}

struct Growth<'a> {
    placement: &'a Placement<'a>,
    rails: &'a Rails,
    solver: Solver,
    /// For each box, the least distance from its left wall to a child.
    margins: IndexVec<RectangleId, i32>,
    narrowed_gaps: BTreeMap<[RailId; 2], i32>,
    /// For each box, whether a stroke already ties it by its bottom, and by its top.
    is_tied: IndexVec<RectangleId, [bool; 2]>,
}

impl<'a> Growth<'a> {
    fn new(placement: &'a Placement, stretches: &[Stretch], min_growths: &[i32]) -> Self {
        let rails = placement.rails;
        let mut growth = Self {
            placement,
            rails,
            solver: Solver::new(repeat_n(0, rails.len())),
            margins: margins(placement),
            narrowed_gaps: gaps_narrowed_by_author(placement, stretches),
            is_tied: index_vec![[false; 2]; rails.boxes.len()],
        };
        for (id, rail) in rails.all.iter_enumerated() {
            (growth.solver).constrain(ORIGIN, id, 0, [KEPT, MOVE * rail.len as Weight]);
        }
        for [left, right] in rails.boxes.indices().map(|id| rails.walls(id)) {
            growth.solver.constrain(left, right, 0, [KEPT, BOX_GROWTH]);
        }
        growth.hold_boxes_in_line();
        for (stretch, &min_growth) in stretches.iter().zip(min_growths) {
            growth.stretch(stretch, min_growth);
        }
        for mark in rails.marks.ids() {
            match rails.role(mark) {
                Role::Connector => growth.attach(mark),
                Role::Text => {}
                _ => growth.keep_joint(mark),
            }
        }
        growth
    }

    fn solve(self, budget: &mut Budget) -> Option<Pushes> {
        let mut order: Vec<RailId> = self.rails.ids().collect();
        order.sort_by_key(|&rail| self.placement.column(self.rails[rail].first));
        let solution = self.solver.solve_from_left(&order, KEPT, budget);
        solution.is_optimal.then_some(solution.values)
    }

    /// Moves the rails of two marks by the same amount.
    fn together(&mut self, one: MarkId, other: MarkId, weight: Weight) {
        let [one, other] = [one, other].map(|mark| self.rails.rail_of(mark));
        self.solver.equal(one, other, 0, weight);
    }

    /// Keeps the rails of two marks at least `min` apart.
    fn keep_apart(&mut self, left: MarkId, right: MarkId, min: i32) {
        let now = self.placement.column(right) - self.placement.column(left);
        let [left, right] = [left, right].map(|mark| self.rails.rail_of(mark));
        self.solver.at_least(left, right, min - now, KEPT);
    }

    /// Boxes that share a left edge are not drawn off it just to keep a gap at its size.
    fn hold_boxes_in_line(&mut self) {
        let (placement, rails) = (self.placement, self.rails);
        let outermost = rails.boxes.iter().filter(|own| own.parent.is_none());
        let mut corners: Vec<MarkId> = outermost.map(|own| own.top[0]).collect();
        corners.sort_by_key(|&corner| placement.column(corner));
        let lines = corners.chunk_by(|&a, &b| placement.column(a) == placement.column(b));
        for &corner in lines.filter(|line| line.len() > 1).flatten() {
            self.solver.equal(ORIGIN, rails.rail_of(corner), 0, IN_LINE);
        }
    }

    /// Gives a stretch the room that its text needs, and keeps what it can of its size.
    fn stretch(&mut self, stretch: &Stretch, min_growth: i32) {
        let (placement, rails) = (self.placement, self.rails);
        let Some(right) = stretch.right else { return };
        let over = if stretch.elastic.is_some() {
            0
        } else {
            REQUIRED
        };
        let (from, to) = (
            stretch.left.map(|id| rails.rail_of(id)),
            rails.rail_of(right),
        );
        self.solver
            .constrain(from, to, min_growth, [REQUIRED, over]);
        let Some((left, from)) = stretch.left.zip(from) else {
            return;
        };
        let distance = placement.column(right) - placement.column(left);
        let kept = match (rails.role(left), rails.role(right)) {
            (Role::LeftWall(_) | Role::Divider(_), _) => distance,
            (Role::RightWall(_), Role::LeftWall(_)) => distance,
            (Role::RightWall(_), Role::RightWall(parent) | Role::Divider(parent)) => {
                self.margins[parent]
            }
            _ => MAX_MARGIN,
        };
        let narrowed = self.narrowed_gaps.get(&[from, to]).copied().unwrap_or(0);
        self.keep_apart(left, right, kept.min(distance - narrowed));
        if !matches!(rails.role(right), Role::RightWall(_)) {
            self.solver.at_least(from, to, -narrowed, SQUEEZE);
            self.solver.at_most(from, to, 0, STRETCH);
        }
    }

    /// Keeps the end of a wall or a divider on the stroke beneath it, as where two `+` boxes touch.
    fn keep_joint(&mut self, id: MarkId) {
        let (placement, marks) = (self.placement, &self.rails.marks);
        if self.rails.below(id).is_none() && marks[id].has(Strokes::DOWN) {
            let beneath = placement.locate(marks[id].row + 1, placement.column(id));
            if let Some(beneath) = beneath.mark().filter(|&mark| marks[mark].has(Strokes::UP)) {
                self.together(id, beneath, KEPT);
            }
        }
    }

    /// Ties a connector to the border that it crosses, and to whatever its ends land on.
    fn attach(&mut self, id: MarkId) {
        let (rails, mark) = (self.rails, &self.rails.marks[id]);
        if let Some(border) = rails.border_of(id) {
            self.tie(border, mark.row, id);
        }
        let points = |stroke| mark.has(stroke) || mark.is(Kind::Head);
        if rails[rails.rail_of(id)].first == id && points(Strokes::UP) {
            self.land(id, mark.row - 1);
        }
        let goes_on = (rails.below(id)).is_some_and(|next| rails.marks[next].row == mark.row + 1);
        if !goes_on && points(Strokes::DOWN) {
            self.land(id, mark.row + 1);
        }
    }

    /// A box follows the first stroke on each border. The others slide along as they are pushed.
    fn tie(&mut self, id: RectangleId, row: Row, mark: MarkId) {
        let corner = self.rails.boxes[id].top[0];
        let is_top = self.rails.marks[corner].row == row;
        let was_tied = std::mem::replace(&mut self.is_tied[id][usize::from(is_top)], true);
        self.together(corner, mark, if was_tied { STRETCH } else { ATTACHMENT });
    }

    /// Keeps the end `id` of a connector on what it meets in `row`.
    fn land(&mut self, id: MarkId, row: Row) {
        let (placement, rails) = (self.placement, self.rails);
        let target = placement.locate(row, placement.column(id));
        if let Some(mark) = target.mark() {
            return self.together(mark, id, KEPT);
        }
        if rails.marks[id].is_plus() {
            return;
        }
        let kind = placement.grid.at(row, target.source).kind();
        if matches!(kind, Kind::Line | Kind::Head) {
            if let Some(right) = target.right {
                let margin = placement.column(right) - placement.column(id);
                self.keep_apart(id, right, margin.min(APART));
            }
            if let Some(left) = target.left {
                self.keep_apart(left, id, 1);
                match rails.border_of(left) {
                    Some(border) => self.tie(border, row, id),
                    None => self.together(left, id, SQUEEZE),
                }
            }
        } else if row > rails.marks[id].row {
            self.pass_through_label(id);
        }
        // A label that stands against a rail moves with it, and so does what lands on that label.
        if kind != Kind::Line
            && let Some(left) = target.left
            && let Some(label) = rails.label_at(placement.grid, row, target.source)
            && label.start <= rails.marks[left].end() + 1
        {
            self.together(left, id, ATTACHMENT);
        }
    }

    /// Ties a stroke that ends on a label to the one that starts under that label.
    fn pass_through_label(&mut self, id: MarkId) {
        let (placement, rails) = (self.placement, self.rails);
        let end = rails.marks[id].row;
        for row in (end + 1).through(end + MAX_LABEL_ROWS) {
            let target = placement.locate(row, placement.column(id));
            if let Some(next) = target.mark() {
                return self.together(id, next, ATTACHMENT);
            }
            if rails.label_at(placement.grid, row, target.source).is_none() {
                return;
            }
        }
    }
}

fn margins(placement: &Placement) -> IndexVec<RectangleId, i32> {
    let boxes = &placement.rails.boxes;
    let mut margins = index_vec![MAX_MARGIN + 1; boxes.len()];
    for child in boxes {
        if let Some(parent) = child.parent {
            let margin = placement.column(child.top[0]) - placement.column(boxes[parent].top[0]);
            margins[parent] = margin.max(APART).min(margins[parent]);
        }
    }
    margins
}

/// The gaps that the author narrowed on some row, to keep the rest of it in place behind a wall that
/// is out: by their rails, with how many columns. They may stay that narrow.
///
/// ```text
/// ┌─────┐    ┌─────┐
/// │ barley │ │ oat │
/// └─────┘    └─────┘
/// ```
fn gaps_narrowed_by_author(
    placement: &Placement,
    stretches: &[Stretch],
) -> BTreeMap<[RailId; 2], i32> {
    let rails = placement.rails;
    let mut gaps = BTreeMap::new();
    for (left, right) in stretches.iter().filter_map(|own| own.left.zip(own.right)) {
        let overhang = -placement.shift(left);
        if overhang > 0
            && placement.shift(right) == 0
            && matches!(rails.role(left), Role::RightWall(_))
            && rails.marks[right].column > rails.marks[left].end()
        {
            let key = [left, right].map(|mark| rails.rail_of(mark));
            let narrowed = gaps.entry(key).or_insert(overhang);
            *narrowed = overhang.max(*narrowed);
        }
    }
    gaps
}
