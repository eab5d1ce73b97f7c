//! Makes repairs and holds them to the second promise: one pass is enough.

use std::collections::HashSet;

use index_vec::index_vec;

use super::promise;
use super::reading::Reading;
use super::scope::with_their_drift;
use crate::config::{RuleSet, Settings};
use crate::grid::Position;
use crate::layout::{self, Budget};
use crate::model::{MarkId, RailId, Rails, Role};
use crate::rules::Misplaced;
use crate::source::{Context, Edit};

/// A repair can bring strokes close enough to show that they belong together.
const MOST_FOLLOW_UPS: usize = 2;
const MOST_ROUNDS: usize = 6;
/// How many partial repairs to try when the whole one fails.
const MOST_ATTEMPTS: usize = 24;
/// Bounds those tries in a huge diagram, where each is slow.
const MOST_MARKS_ATTEMPTED: usize = 50_000;

/// A repair that keeps the promises.
pub(super) struct Repair {
    pub edits: Vec<Edit>,
    /// The diagram after it.
    pub result: Reading,
}

pub(super) struct Realigner<'a> {
    pub settings: &'a Settings,
    pub context: Context,
    /// The rules that are off or suppressed.
    pub muted: RuleSet,
    /// The spaces before it count as text.
    pub cursor: Option<Position>,
}

impl Realigner<'_> {
    fn is_fixable(&self, misplaced: &Misplaced) -> bool {
        misplaced.obstacle.is_none() && !self.muted.contains(misplaced.rule)
    }

    /// Every safe fix at once, such that fixing the result would change nothing.
    pub fn all(&self, original: &Reading) -> Option<Repair> {
        let mut repair = self.as_much_as_possible(original)?;
        for round in 0..MOST_ROUNDS {
            match self.as_much_as_possible(&repair.result) {
                Some(next) => repair = next,
                None if round == 0 => return Some(repair),
                None => return self.judge(original, repair.result),
            }
        }
        None
    }

    /// The repair of the marks that `wanted` picks, and of nothing but what they push.
    pub fn some(&self, reading: &Reading, wanted: impl Fn(MarkId) -> bool) -> Option<Repair> {
        let faults = reading
            .misplaced
            .iter()
            .filter(|fault| self.is_fixable(fault) && wanted(fault.mark));
        let marks: Vec<MarkId> = faults.map(|fault| fault.mark).collect();
        self.attempt(reading, &marks, &mut Budget::default())
    }

    /// Tries all the faults together, then ever smaller groups of them, until one can be repaired.
    fn as_much_as_possible(&self, reading: &Reading) -> Option<Repair> {
        let fixable = reading
            .misplaced
            .iter()
            .filter(|fault| self.is_fixable(fault));
        let all: Vec<MarkId> = fixable.map(|fault| fault.mark).collect();
        if all.is_empty() {
            return None;
        }
        // Fresh for each reading: a second fix must give up just where this one does.
        let budget = &mut Budget::default();
        if let Some(repair) = self.attempt(reading, &all, budget) {
            return Some(repair);
        }
        let mut marks = all.clone();
        marks.sort_by_key(|&mark| group(reading, mark));
        let groups: Vec<&[MarkId]> = marks
            .chunk_by(|&a, &b| group(reading, a) == group(reading, b))
            .collect();
        let mut best = None;
        let mut accepted = Vec::new();
        let mut pending = vec![&groups[groups.len() / 2..], &groups[..groups.len() / 2]];
        let attempts = MOST_ATTEMPTS.min(MOST_MARKS_ATTEMPTED / reading.rails.marks.len().max(1));
        for _ in 0..if groups.len() > 1 { attempts } else { 0 } {
            let Some(batch) = pending.pop() else { break };
            let mut marks = [accepted.clone(), batch.concat()].concat();
            marks.sort_unstable();
            let mut marks = with_their_drift(reading, marks);
            marks.retain(|&mark| all.binary_search(&mark).is_ok());
            if let Some(repair) = self.attempt(reading, &marks, budget) {
                (best, accepted) = (Some(repair), marks);
            } else if batch.len() > 1 {
                pending.extend([&batch[batch.len() / 2..], &batch[..batch.len() / 2]]);
            }
        }
        best
    }

    /// Puts `marks`, which are in order, in their columns, if that leaves no new fault.
    fn attempt(&self, original: &Reading, marks: &[MarkId], budget: &mut Budget) -> Option<Repair> {
        let was_left_out =
            |mark: MarkId| original.is_misplaced(mark) && marks.binary_search(&mark).is_err();
        let mut text = self.redraw(original, marks, budget)?;
        for _ in 0..=MOST_FOLLOW_UPS {
            let reading = Reading::new(text, self.context, self.settings);
            let due = reading
                .misplaced
                .iter()
                .filter(|fault| !was_left_out(fault.mark) && !self.muted.contains(fault.rule));
            let due: Vec<MarkId> = due
                .map(|fault| self.is_fixable(fault).then_some(fault.mark))
                .collect::<Option<_>>()?;
            if due.is_empty() {
                return self.judge(original, reading);
            }
            text = self.redraw(&reading, &due, budget)?;
        }
        None
    }

    fn redraw(&self, reading: &Reading, marks: &[MarkId], budget: &mut Budget) -> Option<String> {
        let Reading {
            grid,
            rails,
            misplaced,
            ..
        } = reading;
        if marks.is_empty() {
            return None;
        }
        let mut intended = reading.intended.clone();
        let mut chosen = index_vec![true; rails.marks.len()];
        for fault in misplaced {
            chosen[fault.mark] = marks.binary_search(&fault.mark).is_ok();
        }
        if marks.len() < misplaced.len() {
            // A straight rail is only meant to move as part of the whole repair.
            let mut slipped = slipped_boxes(reading, marks);
            slipped.extend(whole_lines(&reading.rails, marks));
            for (id, rail) in rails
                .all
                .iter_enumerated()
                .filter(|(_, rail)| !rail.is_crooked)
            {
                if !slipped.contains(&id) {
                    intended[id] = rails.marks[rail.first].column;
                }
            }
        }
        layout::realign(grid, rails, &intended, &chosen, self.cursor, budget)
            .filter(|text| text != reading.text())
    }

    /// The repair from one reading to the other, if it keeps the text and the drawing.
    fn judge(&self, before: &Reading, result: Reading) -> Option<Repair> {
        let is_known = |fault: &Misplaced| {
            let known = before.fault_at(fault.mark);
            known.is_some_and(|known| known.rule == fault.rule) || self.muted.contains(fault.rule)
        };
        if !promise::keeps_drawing(before, &result) || !result.misplaced.iter().all(is_known) {
            return None;
        }
        let edits = promise::resizes(&before.grid, &result.grid)?;
        Some(Repair { edits, result })
    }
}

/// The rail that stands for a mark's box, or for its connector.
fn group(reading: &Reading, mark: MarkId) -> RailId {
    match reading.rails.role(mark) {
        Role::LeftWall(id) | Role::RightWall(id) | Role::Divider(id) => reading.rails.walls(id)[0],
        Role::Connector | Role::Text => reading.rails.rail_of(mark),
    }
}

/// The walls of the boxes that `marks` are part of, by wall or by border.
fn slipped_boxes(reading: &Reading, marks: &[MarkId]) -> HashSet<RailId> {
    let rails = &reading.rails;
    let boxes = marks.iter().filter_map(|&mark| match rails.role(mark) {
        Role::LeftWall(id) | Role::RightWall(id) => Some(id),
        _ => rails.border_of(mark),
    });
    boxes.flat_map(|id| rails.walls(id)).collect()
}

/// The rails of `marks`, and those that go on from them through labels.
fn whole_lines(rails: &Rails, marks: &[MarkId]) -> HashSet<RailId> {
    let mut lines: HashSet<RailId> = marks.iter().map(|&mark| rails.rail_of(mark)).collect();
    for link in rails.chains.iter().chain(rails.chains.iter().rev()) {
        if link.iter().any(|rail| lines.contains(rail)) {
            lines.extend(link);
        }
    }
    lines
}
