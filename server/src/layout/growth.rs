//! Makes room for the labels that do not fit, by pushing what stands to their right.

use std::collections::BTreeMap;

use super::solver::{MUST, Solver, Weight};
use super::stretch::Stretch;
use super::{Effort, Layout};
use crate::grid::{Column, Kind, Strokes};
use crate::recognize::{BoxId, MOST_LABEL_ROWS, MarkId, RailId, Role};

/// What was right keeps its size, and a stroke stays on the line that it landed on.
const KEPT: Weight = 1 << 32;
const BOX_GROWTH: Weight = 1 << 24;
const ATTACHMENT: Weight = 1 << 16;
const SQUEEZE: Weight = 1 << 10;
const IN_LINE: Weight = 1 << 8;
const STRETCH: Weight = 4;
const MOVE: Weight = 1;

/// The widest margin that a box keeps around a growing child, and the room kept beside a connector.
const MOST_MARGIN: Column = 4;
/// How often to widen the lines that wide glyphs cannot draw at an odd length.
const MOST_ROUNDINGS: usize = 8;

/// How far each rail must move right for every label to fit; `None` if nothing makes them fit.
pub(super) fn pushes(
    layout: &Layout,
    stretches: &[Stretch],
    effort: &mut Effort,
) -> Option<Vec<Column>> {
    let mut pushes = vec![0; layout.shape.rails.len()];
    let mut least: Vec<Column> = stretches
        .iter()
        .map(|stretch| -stretch.spare() - layout.change(stretch))
        .collect();
    for round in 0..MOST_ROUNDINGS {
        let (mut has_room, mut is_whole) = (true, true);
        for (stretch, least) in stretches
            .iter()
            .zip(&mut least)
            .filter(|(stretch, _)| stretch.right.is_some())
        {
            let push =
                |mark: Option<MarkId>| mark.map_or(0, |mark| pushes[layout.shape.rail_of(mark)]);
            let growth = push(stretch.right) - push(stretch.left);
            let change = layout.change(stretch) + growth;
            has_room &= growth >= *least && (stretch.elastic.is_some() || change == 0);
            if !stretch.is_whole(change) {
                *least = (*least).max(growth + 1);
                is_whole = false;
            }
        }
        if has_room && is_whole {
            return Some(pushes);
        }
        // The solver would have made room if anything could, and rounding only asks for more.
        if !has_room && round > 0 {
            break;
        }
        pushes = Wishes::new(layout, stretches, &least).solve(effort)?;
    }
    None
}

/// Wishes about pushes, so a distance of 0 keeps two rails as they were meant to be.
struct Wishes<'a> {
    layout: &'a Layout<'a>,
    solver: Solver,
    /// For each box, whether a stroke already ties it by its top, and by its bottom.
    is_tied: Vec<[bool; 2]>,
}

impl<'a> Wishes<'a> {
    fn new(layout: &'a Layout, stretches: &[Stretch], least: &[Column]) -> Self {
        let shape = layout.shape;
        let solver = Solver::new(vec![0; shape.rails.len()]);
        let mut wishes = Self {
            layout,
            solver,
            is_tied: vec![[false; 2]; shape.boxes.len()],
        };
        for (id, rail) in shape.rails.iter().enumerate() {
            wishes.solver.wish(
                [wishes.solver.origin(), id],
                0,
                KEPT,
                MOVE * rail.len as Weight,
            );
        }
        for id in 0..shape.boxes.len() {
            wishes.solver.wish(shape.walls(id), 0, KEPT, BOX_GROWTH);
        }
        wishes.hold_boxes_in_line();
        let margins = wishes.margins();
        let yielded = wishes.yielded(stretches);
        for (stretch, &least) in stretches.iter().zip(least) {
            wishes.stretch(stretch, least, &margins, &yielded);
        }
        for mark in 0..shape.marks.len() {
            match shape.role(mark) {
                Role::Connector => wishes.attach(mark),
                Role::Text => {}
                _ => wishes.keep_joint(mark),
            }
        }
        wishes
    }

    fn solve(mut self, effort: &mut Effort) -> Option<Vec<Column>> {
        let rails = &self.layout.shape.rails;
        let mut from_left: Vec<RailId> = (0..rails.len()).collect();
        from_left.sort_by_key(|&rail| self.layout.place(rails[rail].first));
        self.solver.spread(&from_left, KEPT);
        self.solver.solve(effort).ok()
    }

    /// Boxes that share a left edge are not drawn off it just to keep a gap at its size.
    fn hold_boxes_in_line(&mut self) {
        let (layout, shape) = (self.layout, self.layout.shape);
        let outermost = shape.boxes.iter().filter(|own| own.parent.is_none());
        let mut corners: Vec<MarkId> = outermost.map(|own| own.top[0]).collect();
        corners.sort_by_key(|&corner| layout.place(corner));
        let lines = corners.chunk_by(|&a, &b| layout.place(a) == layout.place(b));
        for &corner in lines.filter(|line| line.len() > 1).flatten() {
            self.solver
                .keep([self.solver.origin(), shape.rail_of(corner)], 0, IN_LINE);
        }
    }

    /// For each box, the least distance from its left wall to a child.
    fn margins(&self) -> Vec<Column> {
        let shape = self.layout.shape;
        let mut margins = vec![MOST_MARGIN + 1; shape.boxes.len()];
        for child in &shape.boxes {
            if let Some(parent) = child.parent {
                let left =
                    self.layout.place(child.top[0]) - self.layout.place(shape.boxes[parent].top[0]);
                margins[parent] = margins[parent].min(left.max(2));
            }
        }
        margins
    }

    /// The gaps that the author narrowed on some row, to keep the rest of it in place behind a wall
    /// that is out: by their rails, with how many columns.
    fn yielded(&self, stretches: &[Stretch]) -> BTreeMap<[RailId; 2], Column> {
        let (layout, shape) = (self.layout, self.layout.shape);
        let error = |mark: MarkId| shape.marks[mark].column - layout.place(mark);
        let mut yielded = BTreeMap::new();
        for (left, right) in stretches.iter().filter_map(|own| own.left.zip(own.right)) {
            if error(left) > 0
                && error(right) == 0
                && matches!(shape.role(left), Role::RightWall(_))
                && shape.marks[right].column > shape.marks[left].end()
            {
                let rails = [left, right].map(|mark| shape.rail_of(mark));
                let most: &mut Column = yielded.entry(rails).or_default();
                *most = error(left).max(*most);
            }
        }
        yielded
    }

    fn stretch(
        &mut self,
        stretch: &Stretch,
        least: Column,
        margins: &[Column],
        yielded: &BTreeMap<[RailId; 2], Column>,
    ) {
        let (layout, shape) = (self.layout, self.layout.shape);
        let Some(right) = stretch.right else { return };
        let rails = [
            stretch
                .left
                .map_or(self.solver.origin(), |left| shape.rail_of(left)),
            shape.rail_of(right),
        ];
        self.solver.wish(
            rails,
            least,
            MUST,
            if stretch.elastic.is_some() { 0 } else { MUST },
        );
        let Some(left) = stretch.left else { return };
        let distance = layout.place(right) - layout.place(left);
        let kept = match (shape.role(left), shape.role(right)) {
            _ if shape.is_cell(left, right) => distance,
            (Role::RightWall(_), Role::RightWall(parent) | Role::Divider(parent)) => {
                margins[parent]
            }
            (Role::LeftWall(_) | Role::Divider(_), _) | (Role::RightWall(_), Role::LeftWall(_)) => {
                distance
            }
            _ => MOST_MARGIN,
        };
        let given = yielded.get(&rails).copied().unwrap_or(0);
        self.solver
            .at_least(rails, kept.min(distance - given) - distance, KEPT);
        if !matches!(shape.role(right), Role::RightWall(_)) {
            self.solver.at_least(rails, -given, SQUEEZE);
            self.solver.wish(rails, 0, 0, STRETCH);
        }
    }

    /// Keeps the end of a wall or a divider on the stroke beneath it, as where two `+` boxes touch.
    fn keep_joint(&mut self, id: MarkId) {
        let (layout, shape) = (self.layout, self.layout.shape);
        if shape.below(id).is_none() && shape.marks[id].has(Strokes::DOWN) {
            let (beneath, ..) = layout.locate(shape.marks[id].row + 1, layout.place(id));
            let meets = |&mark: &MarkId| {
                layout.place(mark) == layout.place(id) && shape.marks[mark].has(Strokes::UP)
            };
            if let Some(beneath) = beneath.filter(meets) {
                self.solver
                    .keep([shape.rail_of(id), shape.rail_of(beneath)], 0, KEPT);
            }
        }
    }

    /// Ties a connector to the border that it crosses, and to whatever its ends land on.
    fn attach(&mut self, id: MarkId) {
        let shape = self.layout.shape;
        let mark = &shape.marks[id];
        if let Some(border) = shape.border_of(id) {
            self.tie(border, mark.row, id);
        }
        let rail = &shape.rails[shape.rail_of(id)];
        let points = |stroke| mark.has(stroke) || mark.is(Kind::Head);
        if rail.first == id && points(Strokes::UP) && mark.row > 0 {
            self.land(id, mark.row - 1);
        }
        if shape
            .below(id)
            .is_none_or(|below| shape.marks[below].row > mark.row + 1)
            && points(Strokes::DOWN)
        {
            self.land(id, mark.row + 1);
        }
    }

    /// A box follows the first stroke on each border. The others slide along as they are pushed.
    fn tie(&mut self, id: BoxId, row: usize, mark: MarkId) {
        let shape = self.layout.shape;
        let is_top = shape.marks[shape.boxes[id].top[0]].row == row;
        let is_tied = std::mem::replace(&mut self.is_tied[id][usize::from(is_top)], true);
        let weight = if is_tied { STRETCH } else { ATTACHMENT };
        self.solver
            .keep([shape.walls(id)[0], shape.rail_of(mark)], 0, weight);
    }

    fn land(&mut self, id: MarkId, row: usize) {
        let (layout, shape) = (self.layout, self.layout.shape);
        let (rail, place) = (shape.rail_of(id), layout.place(id));
        let (left, right, column) = layout.locate(row, place);
        if let Some(left) = left.filter(|&left| layout.place(left) == place) {
            return self.solver.keep([shape.rail_of(left), rail], 0, KEPT);
        }
        if shape.marks[id].is_plus() {
            return;
        }
        match layout.grid.at(row, column).kind() {
            Kind::Line | Kind::Head => {
                if let Some(left) = left {
                    self.solver.at_least(
                        [shape.rail_of(left), rail],
                        1 + layout.place(left) - place,
                        KEPT,
                    );
                }
                if let Some(right) = right {
                    let margin = (layout.place(right) - place).min(2);
                    self.solver.at_least(
                        [rail, shape.rail_of(right)],
                        margin + place - layout.place(right),
                        KEPT,
                    );
                }
                match left.and_then(|left| shape.border_of(left)) {
                    Some(border) => self.tie(border, row, id),
                    None => left
                        .into_iter()
                        .for_each(|left| self.solver.keep([shape.rail_of(left), rail], 0, SQUEEZE)),
                }
            }
            _ if row > shape.marks[id].row => self.pass_through_label(id),
            _ => {}
        }
        let is_bound = |left: &MarkId| {
            shape
                .label_at(layout.grid, row, column)
                .is_some_and(|label| label.start <= shape.marks[*left].end() + 1)
        };
        if let Some(left) = left
            .filter(is_bound)
            .filter(|_| layout.grid.at(row, column).kind() != Kind::Line)
        {
            self.solver.keep([shape.rail_of(left), rail], 0, ATTACHMENT);
        }
    }

    /// Ties a stroke that ends on a label to the one that starts under that label.
    fn pass_through_label(&mut self, id: MarkId) {
        let (layout, shape) = (self.layout, self.layout.shape);
        for row in (shape.marks[id].row + 1..).take(MOST_LABEL_ROWS) {
            let (left, _, column) = layout.locate(row, layout.place(id));
            if let Some(next) = left.filter(|&left| layout.place(left) == layout.place(id)) {
                return self
                    .solver
                    .keep([shape.rail_of(id), shape.rail_of(next)], 0, ATTACHMENT);
            }
            if shape.label_at(layout.grid, row, column).is_none() {
                return;
            }
        }
    }
}
