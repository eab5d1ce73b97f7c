//! Makes repairs and holds them to the second promise: one pass is enough.

use std::collections::{BTreeMap, HashSet};

use index_vec::index_vec;

use super::promise;
use super::reading::Reading;
use super::scope::with_their_drift;
use crate::config::{RuleSet, Settings};
use crate::edit::{Verdict, judge, resizes};
use crate::grid::Position;
use crate::layout::{self, Budget};
use crate::model::{MarkId, RailId, Rails, Role};
use crate::recognize::nudged;
use crate::rules::Misplaced;
use crate::source::{Context, Edit};

/// A repair can bring strokes close enough to show that they belong together.
const MAX_FOLLOW_UPS: usize = 2;
const MAX_ROUNDS: usize = 6;
/// How many partial repairs to try when the whole one fails.
const MAX_ATTEMPTS: usize = 24;
/// Bounds those tries in a huge diagram, where each is slow.
const MAX_MARKS_ATTEMPTED: usize = 50_000;

/// A repair that keeps the promises.
pub(super) struct Repair {
    pub edits: Vec<Edit>,
    /// The diagram after it.
    pub result: Reading,
}

#[derive(Clone, Copy)]
pub(super) struct Realigner<'a> {
    pub settings: &'a Settings,
    pub context: Context,
    /// The rules that are off or suppressed.
    pub muted: RuleSet,
    /// The spaces before it count as text.
    pub cursor: Option<Position>,
    /// What the second judge must say of a repair, at least.
    pub min_verdict: Verdict,
}

impl Realigner<'_> {
    fn is_fixable(&self, misplaced: &Misplaced) -> bool {
        misplaced.obstacle.is_none() && !self.muted.contains(misplaced.rule)
    }

    /// Every safe fix at once, such that fixing the result would change nothing.
    pub fn all(&self, original: &Reading) -> Option<Repair> {
        let mut repair = self.as_much_as_possible(original)?;
        for round in 0..MAX_ROUNDS {
            match self.as_much_as_possible(&repair.result) {
                Some(next) => repair = next,
                None if round == 0 => return Some(repair),
                None => return self.approve(original, repair.result),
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
        if let Some(repair) = self.cheapest(reading, &all) {
            return Some(repair);
        }
        // Fresh for each reading: a second fix must give up just where this one does.
        let budget = &mut Budget::default();
        if let Some(repair) = self.attempt(reading, &all, budget) {
            return Some(repair);
        }
        let groups = groups(reading, all.iter().copied());
        let mut best = None;
        let mut accepted = Vec::new();
        let mut pending = vec![&groups[groups.len() / 2..], &groups[..groups.len() / 2]];
        for _ in 0..if groups.len() > 1 {
            max_attempts(reading)
        } else {
            0
        } {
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

    /// Repairs the ASCII rows that need only one run resized, and nothing else. Any other change
    /// must then pass the judges by itself, and cannot ride on the strength of these.
    fn cheapest(&self, reading: &Reading, fixable: &[MarkId]) -> Option<Repair> {
        let Reading { grid, rails, .. } = reading;
        let may_move = |mark: MarkId| {
            rails.marks[mark].cell.glyph().is_ascii() && fixable.binary_search(&mark).is_ok()
        };
        let text = nudged(grid, rails, may_move)?;
        self.approve(reading, Reading::new(text, self.context, self.settings))
    }

    /// Puts `marks`, which are in order, in their columns, if that leaves no new fault.
    fn attempt(&self, original: &Reading, marks: &[MarkId], budget: &mut Budget) -> Option<Repair> {
        let was_left_out =
            |mark: MarkId| original.is_misplaced(mark) && marks.binary_search(&mark).is_err();
        let mut text = self.redraw(original, marks, budget)?;
        for _ in 0..=MAX_FOLLOW_UPS {
            let reading = Reading::new(text, self.context, self.settings);
            let due = reading
                .misplaced
                .iter()
                .filter(|fault| !was_left_out(fault.mark) && !self.muted.contains(fault.rule));
            let due: Vec<MarkId> = due
                .map(|fault| self.is_fixable(fault).then_some(fault.mark))
                .collect::<Option<_>>()?;
            if due.is_empty() {
                return self.approve(original, reading);
            }
            text = self.redraw(&reading, &due, budget)?;
        }
        None
    }

    pub fn redraw(
        &self,
        reading: &Reading,
        marks: &[MarkId],
        budget: &mut Budget,
    ) -> Option<String> {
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

    /// The repair from one reading to the other, if it keeps the text and passes both judges.
    fn approve(&self, before: &Reading, result: Reading) -> Option<Repair> {
        let is_known = |fault: &Misplaced| {
            let known = before.fault_at(fault.mark);
            known.is_some_and(|known| known.rule == fault.rule) || self.muted.contains(fault.rule)
        };
        if !promise::keeps_drawing(before, &result) || !result.misplaced.iter().all(is_known) {
            return None;
        }
        let edits = resizes(&before.grid, &result.grid)?;
        let is_slip = judge(&before.grid, &result.grid) >= self.min_verdict;
        is_slip.then_some(Repair { edits, result })
    }
}

pub(super) fn max_attempts(reading: &Reading) -> usize {
    MAX_ATTEMPTS.min(MAX_MARKS_ATTEMPTED / reading.rails.marks.len().max(1))
}

/// Sorts marks, which are in order, by the box or the connector that they are part of.
pub(super) fn groups(reading: &Reading, marks: impl Iterator<Item = MarkId>) -> Vec<Vec<MarkId>> {
    let rails = &reading.rails;
    let mut groups: BTreeMap<RailId, Vec<MarkId>> = BTreeMap::new();
    for mark in marks {
        let key = match rails.role(mark) {
            Role::LeftWall(id) | Role::RightWall(id) | Role::Divider(id) => rails.walls(id)[0],
            Role::Connector | Role::Text => rails.rail_of(mark),
        };
        groups.entry(key).or_default().push(mark);
    }
    groups.into_values().collect()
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
