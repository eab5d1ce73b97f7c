//! Makes room for the labels that do not fit, by pushing what stands to their right.
//!
//! The variables here are pushes, so a distance of 0 keeps two rails as they were meant to be.

mod centring;
mod strokes;

use std::cmp::min_by_key;
use std::collections::BTreeMap;
use std::iter::repeat_n;

use index_vec::{IndexVec, index_vec};

use super::solver::{ORIGIN, REQUIRED, Solver, Weight};
use super::stretch::Stretch;
use super::{Budget, Placement, Pushes};
use crate::grid::{Column, Row};
use crate::model::{MarkId, RailId, Rails, Rectangle, RectangleId, Role};
use crate::recognize::alignment::is_balanced;

// Five tiers, each of which outweighs any likely sum of those below it.
/// Nothing shrinks or moves left, and a stroke stays on the line that it landed on.
const KEPT: Weight = 1 << 39;
/// Two boxes side by side stay as far apart as they were.
const GAP: Weight = 1 << 36;
/// Boxes that share both edges go on sharing them, and contents keep off their box's left wall.
const OUTLINE: Weight = 1 << 32;
/// A box grows only for its contents, or with its stack.
const BOX_GROWTH: Weight = 1 << 24;
/// Boxes, connectors and labels that touch move together.
const ATTACHMENT: Weight = 1 << 16;

// Matters of taste, which add up and outvote each other.
/// For each column that a gap narrows by.
const SQUEEZE: Weight = 1 << 10;
/// For each column that a line is off the middle of a box that has grown.
const CENTRED: Weight = 1 << 9;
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
/// A box does not follow its stack if it would push its neighbours further than this out of the
/// drawing, which was probably made to fit a page.
const MAX_WIDENING: i32 = 10;
/// How often to widen the lines that wide glyphs cannot draw at an odd length.
const MAX_ROUNDINGS: usize = 8;

/// How far each rail must move right for every label to fit; `None` if nothing makes them fit.
pub(super) fn pushes(
    placement: &Placement,
    stretches: &[Stretch],
    budget: &mut Budget,
) -> Option<Pushes> {
    let growth_of = |stretch: &Stretch, pushes: &Pushes| {
        let push = |mark: MarkId| pushes[placement.rails.rail_of(mark)];
        (stretch.right).map_or(0, |right| push(right) - stretch.left.map_or(0, push))
    };
    let all_fit = |pushes: &Pushes| {
        let fits =
            |own: &Stretch| own.can_change_by(placement.change(own) + growth_of(own, pushes));
        stretches.iter().all(fits)
    };
    let min_growth = |stretch: &Stretch| -stretch.spare() - placement.change(stretch);
    let mut min_growths: Vec<i32> = stretches.iter().map(min_growth).collect();
    let mut pushes: Pushes = index_vec![0; placement.rails.len()];
    if all_fit(&pushes) {
        return Some(pushes);
    }
    for round in 0..MAX_ROUNDINGS {
        let mut is_rounded = false;
        for (stretch, min_growth) in stretches.iter().zip(&mut min_growths) {
            let growth = growth_of(stretch, &pushes);
            if !stretch.can_draw(placement.change(stretch) + growth) {
                *min_growth = (*min_growth).max(growth + 1);
                is_rounded = true;
            }
        }
        // The solver would have made room if anything could.
        if round > 0 && !is_rounded {
            break;
        }
        let mut growth = Growth::new(placement, stretches, &min_growths);
        let mut stacked = growth.clone();
        stacked.keep_stacks(|_| true);
        stacked.keep_parents_filled();
        pushes = stacked.clone().solve_tied(budget)?;
        if widening(placement, &pushes) > MAX_WIDENING {
            growth.keep_stacks(|own| !has_neighbour(placement.rails, own));
            let narrower = growth.clone().solve_tied(budget)?;
            if widening(placement, &narrower) < widening(placement, &pushes) {
                (stacked, pushes) = (growth, narrower);
            }
        }
        if all_fit(&pushes) {
            let centred = stacked.centre_lines(&pushes).then(|| stacked.solve(budget));
            return Some(centred.flatten().filter(all_fit).unwrap_or(pushes));
        }
    }
    None
}

#[derive(Clone)]
struct Growth<'a> {
    placement: &'a Placement<'a>,
    rails: &'a Rails,
    solver: Solver,
    /// For each box, the least distance from its left wall to a child.
    margins: IndexVec<RectangleId, i32>,
    narrowed_gaps: BTreeMap<[RailId; 2], i32>,
    /// By box and row, the connectors' marks that meet each border, in reading order.
    contacts: BTreeMap<(RectangleId, Row), Vec<MarkId>>,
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
            contacts: BTreeMap::new(),
        };
        for (id, rail) in rails.all.iter_enumerated() {
            (growth.solver).constrain(ORIGIN, id, 0, [KEPT, MOVE * rail.len as Weight]);
            // Or a box would step to the right, to find room on the left of its contents.
            if let Some(around) = rails.within(rail.first) {
                growth
                    .solver
                    .at_least(rails.walls(around)[0], id, 0, OUTLINE);
            }
        }
        for id in rails.boxes.indices() {
            let [left, right] = rails.walls(id);
            growth.solver.constrain(left, right, 0, [KEPT, BOX_GROWTH]);
            growth.keep_heads_in_wall(id);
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

    fn solve_tied(mut self, budget: &mut Budget) -> Option<Pushes> {
        self.tie_boxes(|_| true);
        self.solve(budget)
    }

    fn solve(self, budget: &mut Budget) -> Option<Pushes> {
        let mut order: Vec<RailId> = self.rails.ids().collect();
        order.sort_by_key(|&rail| self.placement.column(self.rails[rail].first));
        let solution = self.solver.solve_from_left(&order, GAP, budget);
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

    /// Keeps boxes that stand over one another, with both edges in line, equally wide.
    fn keep_stacks(&mut self, may_follow: impl Fn(&Rectangle) -> bool) {
        let (placement, boxes) = (self.placement, &self.rails.boxes);
        let key = |own: &&Rectangle| (own.parent, own.top.map(|corner| placement.column(corner)));
        let mut sorted: Vec<&Rectangle> = boxes.iter().filter(|own| may_follow(own)).collect();
        sorted.sort_by_key(key);
        for [upper, lower] in sorted.array_windows().filter(|[a, b]| key(a) == key(b)) {
            self.together(upper.top[0], lower.top[0], OUTLINE);
            self.together(upper.top[1], lower.top[1], OUTLINE);
        }
    }

    /// Keeps a box that fills its parent, with the same narrow margin on each side, filling it.
    fn keep_parents_filled(&mut self) {
        let (placement, boxes) = (self.placement, &self.rails.boxes);
        for (own, parent) in boxes
            .iter()
            .filter_map(|own| Some((own, &boxes[own.parent?])))
        {
            let distance = |left, right| placement.column(right) - placement.column(left);
            let margin = distance(parent.top[0], own.top[0]);
            if margin <= MAX_MARGIN && margin == distance(own.top[1], parent.top[1]) {
                self.together(own.top[0], parent.top[0], OUTLINE);
                self.together(own.top[1], parent.top[1], OUTLINE);
            }
        }
    }

    /// A box follows the first line on each border. The others slide along as they are pushed, and
    /// so does one that meets the box off its middle because a narrower box puts it there.
    fn tie_boxes(&mut self, is_tied: impl Fn(RailId) -> bool) {
        let (placement, rails) = (self.placement, self.rails);
        let edges = |id: RectangleId| rails.boxes[id].top.map(|corner| placement.column(corner));
        let mut narrowest: BTreeMap<RailId, [Column; 2]> = BTreeMap::new();
        for (&(id, _), marks) in &self.contacts {
            for &mark in marks {
                let known = narrowest.entry(rails.rail_of(mark)).or_insert(edges(id));
                *known = min_by_key(*known, edges(id), |[left, right]| *right - *left);
            }
        }
        for (&(id, _), marks) in &self.contacts {
            let [left, right] = edges(id);
            for (index, &mark) in marks.iter().enumerate() {
                let (line, at) = (rails.rail_of(mark), placement.column(mark));
                let is_placed_by_other =
                    narrowest[&line][0] != left && !is_balanced(at - left, right - at);
                let slides = index > 0 || is_placed_by_other;
                if is_tied(line) {
                    let weight = if slides { STRETCH } else { ATTACHMENT };
                    self.solver.equal(rails.walls(id)[0], line, 0, weight);
                }
            }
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
        let narrowed = self.narrowed_gaps.get(&[from, to]).copied().unwrap_or(0);
        let kept = match (rails.role(left), rails.role(right)) {
            (Role::LeftWall(_), _) => distance,
            _ if rails.divides(left).is_some() => distance,
            (Role::RightWall(_), Role::LeftWall(_)) => {
                self.solver.at_least(from, to, -narrowed, GAP);
                APART
            }
            (Role::RightWall(_), Role::RightWall(parent) | Role::Divider(parent)) => {
                self.margins[parent]
            }
            _ => MAX_MARGIN,
        };
        self.keep_apart(left, right, kept.min(distance - narrowed));
        if !matches!(rails.role(right), Role::RightWall(_)) {
            self.solver.at_least(from, to, -narrowed, SQUEEZE);
            self.solver.at_most(from, to, 0, STRETCH);
        }
    }
}

/// By how many columns the pushes take some rail past the end of the longest row.
fn widening(placement: &Placement, pushes: &Pushes) -> i32 {
    let Placement { grid, rails, .. } = placement;
    let pushed = |id: RailId| placement.column(rails[id].first) + pushes[id];
    let before = grid.rows().map(|row| grid.end(row)).max();
    (rails.ids().map(pushed).max().zip(before)).map_or(0, |(after, before)| after - before)
}

/// Whether another box stands to the right of one, level with its top.
fn has_neighbour(rails: &Rails, own: &Rectangle) -> bool {
    let mut after = rails.marks.right_of(own.top[1]);
    after.any(|mark| matches!(rails.role(mark), Role::LeftWall(_)))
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
