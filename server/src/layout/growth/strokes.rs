//! Keeps strokes on what they touch while boxes grow.

use super::{APART, ATTACHMENT, Growth, KEPT, OUTLINE, SQUEEZE};
use crate::grid::{Kind, Row, Strokes};
use crate::layout::solver::ORIGIN;
use crate::model::{MarkId, RectangleId};
use crate::recognize::past_label;

impl Growth<'_> {
    /// Keeps the end of a wall or a divider on the stroke beneath it, as where two `+` boxes touch.
    pub(super) fn keep_joint(&mut self, id: MarkId) {
        let (placement, marks) = (self.placement, &self.rails.marks);
        if self.rails.below(id).is_none() && marks[id].has(Strokes::DOWN) {
            let beneath = placement.locate(marks[id].row + 1, placement.column(id));
            if let Some(beneath) = beneath.mark().filter(|&mark| marks[mark].has(Strokes::UP)) {
                self.together(id, beneath, KEPT);
            }
        }
    }

    /// Keeps a left wall on the arrowheads that are set in it, which go with the start of their line.
    ///
    /// ```text
    ///      |     |
    /// -----> rye |
    /// ```
    pub(super) fn keep_heads_in_wall(&mut self, id: RectangleId) {
        let (placement, rails) = (self.placement, self.rails);
        let [top, bottom] = [rails.boxes[id].top[0], rails.boxes[id].bottom[0]];
        for row in (rails.marks[top].row + 1).until(rails.marks[bottom].row) {
            let found = placement.locate(row, placement.column(top));
            if !found.is_on_mark && placement.grid.at(row, found.source).is(Kind::Head) {
                let start = found.left.map(|mark| rails.rail_of(mark));
                self.solver.equal(start, rails.rail_of(top), 0, OUTLINE);
            }
        }
    }

    /// Ties a connector to the border that it crosses, and to whatever its ends land on.
    pub(super) fn attach(&mut self, id: MarkId) {
        let (rails, mark) = (self.rails, &self.rails.marks[id]);
        if let Some(border) = rails.border_of(id) {
            self.add_contact(border, mark.row, id);
        }
        if self.meets_diagonal(id) {
            self.solver.equal(ORIGIN, rails.rail_of(id), 0, KEPT);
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

    /// Whether a diagonal leads to a mark. Nothing moves a diagonal, so the mark must stay too.
    ///
    /// ```text
    ///  / \
    /// v   v
    /// ```
    fn meets_diagonal(&self, id: MarkId) -> bool {
        let (grid, mark) = (self.placement.grid, &self.rails.marks[id]);
        let leads = |down: i32, right: i32| {
            let at = |offset| grid.at(mark.row + down, mark.column + right + offset);
            let diagonals = if down == right { "\\╲" } else { "/╱" };
            diagonals.contains(at(0).glyph()) && at(-1).is(Kind::Space) && at(1).is(Kind::Space)
        };
        [-1, 1]
            .into_iter()
            .any(|down| leads(down, -1) || leads(down, 1))
    }

    fn add_contact(&mut self, id: RectangleId, row: Row, mark: MarkId) {
        self.contacts.entry((id, row)).or_default().push(mark);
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
                    Some(border) => self.add_contact(border, row, id),
                    None => self.together(left, id, SQUEEZE),
                }
            }
        } else if row > rails.marks[id].row
            && let Some(next) = past_label(placement.grid, rails, id)
        {
            self.together(id, next, ATTACHMENT);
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
}
