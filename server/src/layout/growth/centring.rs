//! Moves a line that met a box in the middle to the new middle, if nothing holds the line.
//!
//! ```text
//! │ Mill and granary │      │ Mill and granary │
//! └───┬───┘                 └────────┬─────────┘
//!     ▼                              ▼
//!   flour                          flour
//! ```
//!
//! A middle is no distance between two rails, so this is a second solve, with the boxes held where
//! the first put them.

use std::collections::BTreeSet;

use super::{ATTACHMENT, CENTRED, Growth, KEPT};
use crate::grid::Strokes;
use crate::layout::solver::ORIGIN;
use crate::layout::{Pushes, left_half};
use crate::model::{MarkId, RailId, RectangleId, Role};
use crate::recognize::alignment::is_balanced;

/// A box that grows by less is not worth moving a line for.
const MIN_GROWTH: i32 = 2;
/// Two lines that are out of line by no more than this look like a slip.
const MAX_JOG: i32 = 2;

impl Growth<'_> {
    /// Asks for centred lines, given the `first` solution. Says whether any has to move.
    pub(super) fn centre_lines(&mut self, first: &Pushes) -> bool {
        let rails = self.rails;
        let mut wanted = BTreeSet::new();
        for (&(id, _), marks) in &self.contacts {
            let &[mark] = &marks[..] else { continue };
            let Some(offset) = self.offset_to_middle(id, mark, first) else {
                continue;
            };
            let weight = if offset > 0 { CENTRED } else { ATTACHMENT };
            let (wall, line) = (rails.walls(id)[0], rails.rail_of(mark));
            self.solver.equal(wall, line, offset, weight);
            wanted.extend((offset > 0 && !self.is_stem(line)).then_some(line));
        }
        self.keep_trunks_straight(first);
        for (id, rail) in rails.all.iter_enumerated() {
            if rail.role != Role::Connector || self.is_stem(id) {
                self.solver.equal(ORIGIN, id, first[id], KEPT);
            }
        }
        self.tie_boxes(|line| !wanted.contains(&line));
        !wanted.is_empty()
    }

    /// A line that leaves a box in the column where another entered it stays in line with that one,
    /// if it would otherwise be just off it.
    fn keep_trunks_straight(&mut self, pushes: &Pushes) {
        let (placement, rails) = (self.placement, self.rails);
        for (id, own) in rails.boxes.iter_enumerated() {
            let on = |corner: MarkId| self.contacts.get(&(id, rails.marks[corner].row));
            if let (Some(&[entry]), Some(&[exit])) = (
                on(own.top[0]).map(Vec::as_slice),
                on(own.bottom[0]).map(Vec::as_slice),
            ) && placement.column(entry) == placement.column(exit)
                && self
                    .offset_to_middle(id, exit, pushes)
                    .is_none_or(|offset| offset <= MAX_JOG)
            {
                self.together(entry, exit, ATTACHMENT);
            }
        }
    }

    /// How much further from a box's left wall a mark must be to stay in the middle, if it is there.
    fn offset_to_middle(&self, id: RectangleId, mark: MarkId, pushes: &Pushes) -> Option<i32> {
        let [left, right] = self.rails.boxes[id].top;
        let [start, at, end] = [left, mark, right].map(|mark| self.placement.column(mark));
        let growth = pushes[self.rails.rail_of(right)] - pushes[self.rails.rail_of(left)];
        is_balanced(at - start, end - at).then(|| match growth {
            ..MIN_GROWTH => 0,
            _ => left_half(growth, at - start, end - at),
        })
    }

    /// Whether a line is the stem of a fork, which moving it would make lopsided.
    fn is_stem(&self, line: RailId) -> bool {
        let rails = self.rails;
        let forks = |id: MarkId| {
            let mark = &rails.marks[id];
            let first = &rails.marks[mark.line_start];
            let ends = [first, &rails.marks[first.line_end]];
            // An arm leaves the bar the way that its ends do.
            let leaves_alone = |way| mark.has(way) && !ends.iter().all(|end| end.has(way));
            mark.is_junction()
                && rails.border_of(id).is_none()
                && (mark.is_plus() || leaves_alone(Strokes::UP) || leaves_alone(Strokes::DOWN))
        };
        rails.along(line).any(forks)
    }
}
