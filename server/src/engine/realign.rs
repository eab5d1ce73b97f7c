//! Makes repairs and holds them to the second promise: one pass is enough.

use super::promise;
use super::reading::Reading;
use super::scope::with_their_drift;
use crate::config::{RuleSet, Settings};
use crate::grid::Column;
use crate::repair;
use crate::rules::Misplaced;
use crate::shape::{MarkId, RailId, Role};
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
    /// The marks that are still out of line after it, in order.
    pub left_out: Vec<MarkId>,
}

pub(super) struct Realigner<'a> {
    pub settings: &'a Settings,
    pub context: Context,
    /// The rules that are off or suppressed.
    pub muted: RuleSet,
    /// A row and a column. The spaces before it count as text.
    pub cursor: Option<(usize, Column)>,
}

/// A text, and what would be left to do if it replaced the one that it was made from.
struct Outcome {
    text: String,
    repair: Repair,
    is_settled: bool,
}

impl Realigner<'_> {
    pub fn is_fixable(&self, misplaced: &Misplaced) -> bool {
        misplaced.obstacle.is_none() && !self.muted.contains(misplaced.rule)
    }

    fn read<'t>(&self, text: &'t str) -> Reading<'t> {
        Reading::new(text, self.context, self.settings)
    }

    /// Every safe fix at once, such that fixing the result would change nothing.
    pub fn all(&self, original: &Reading) -> Option<Repair> {
        let mut outcome = self.as_much_as_possible(original)?;
        if outcome.is_settled {
            return Some(outcome.repair);
        }
        for _ in 0..MOST_ROUNDS {
            let reading = self.read(&outcome.text);
            match self.as_much_as_possible(&reading) {
                Some(next) => outcome = next,
                None => return self.judge(original, &reading),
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
        self.attempt(reading, &marks).map(|outcome| outcome.repair)
    }

    /// Tries all the faults together, then ever smaller groups of them, until one can be repaired.
    fn as_much_as_possible(&self, reading: &Reading) -> Option<Outcome> {
        let fixable = reading
            .misplaced
            .iter()
            .filter(|fault| self.is_fixable(fault));
        let all: Vec<MarkId> = fixable.map(|fault| fault.mark).collect();
        if let Some(outcome) = self.attempt(reading, &all) {
            return Some(outcome);
        }
        let mut marks = all.clone();
        marks.sort_by_key(|&mark| group(reading, mark));
        let groups: Vec<&[MarkId]> = marks
            .chunk_by(|&a, &b| group(reading, a) == group(reading, b))
            .collect();
        let mut best = None;
        let mut accepted = Vec::new();
        let mut pending = vec![&groups[groups.len() / 2..], &groups[..groups.len() / 2]];
        let attempts = MOST_ATTEMPTS.min(MOST_MARKS_ATTEMPTED / reading.shape.marks.len().max(1));
        for _ in 0..if groups.len() > 1 { attempts } else { 0 } {
            let Some(batch) = pending.pop() else { break };
            let mut marks = [accepted.clone(), batch.concat()].concat();
            marks.sort_unstable();
            let mut marks = with_their_drift(reading, marks);
            marks.retain(|&mark| all.binary_search(&mark).is_ok());
            if let Some(outcome) = self.attempt(reading, &marks) {
                (best, accepted) = (Some(outcome), marks);
            } else if batch.len() > 1 {
                pending.extend([&batch[batch.len() / 2..], &batch[..batch.len() / 2]]);
            }
        }
        best
    }

    /// Puts `marks`, which are in order, in their columns, if that leaves no new fault.
    fn attempt(&self, original: &Reading, marks: &[MarkId]) -> Option<Outcome> {
        let mut text = self.redraw(original, marks)?;
        for _ in 0..=MOST_FOLLOW_UPS {
            let reading = self.read(&text);
            let was_left_out =
                |mark: MarkId| original.is_misplaced(mark) && marks.binary_search(&mark).is_err();
            let due: Vec<&Misplaced> = reading
                .misplaced
                .iter()
                .filter(|fault| !was_left_out(fault.mark) && !self.muted.contains(fault.rule))
                .collect();
            if due.is_empty() {
                let repair = self.judge(original, &reading)?;
                let is_settled = !reading.misplaced.iter().any(|fault| self.is_fixable(fault));
                return Some(Outcome {
                    text,
                    repair,
                    is_settled,
                });
            }
            let due: Option<Vec<MarkId>> = due
                .iter()
                .map(|fault| self.is_fixable(fault).then_some(fault.mark))
                .collect();
            text = self.redraw(&reading, &due?)?;
        }
        None
    }

    fn redraw(&self, reading: &Reading, marks: &[MarkId]) -> Option<String> {
        let Reading {
            grid,
            shape,
            misplaced,
            ..
        } = reading;
        if marks.is_empty() {
            return None;
        }
        let mut intended = reading.intended.clone();
        let mut chosen = vec![true; shape.marks.len()];
        for fault in misplaced {
            chosen[fault.mark] = marks.binary_search(&fault.mark).is_ok();
        }
        if marks.len() < misplaced.len() {
            // A straight rail is only meant to move as part of the whole repair.
            let slipped = slipped_boxes(reading, marks);
            for (id, rail) in shape
                .rails
                .iter()
                .enumerate()
                .filter(|(_, rail)| !rail.is_crooked)
            {
                if !slipped.contains(&id) {
                    intended[id] = shape.marks[rail.first].column;
                }
            }
        }
        repair::realign(grid, shape, &intended, &chosen, self.cursor)
            .filter(|text| text != reading.text)
    }

    /// The edits from one reading to the other, if they keep the text, the boxes and every joint.
    fn judge(&self, before: &Reading, after: &Reading) -> Option<Repair> {
        let is_known = |fault: &Misplaced| {
            before
                .fault_at(fault.mark)
                .is_some_and(|known| known.rule == fault.rule)
        };
        let is_sound = promise::keeps_drawing(before, after)
            && after
                .misplaced
                .iter()
                .all(|fault| is_known(fault) || self.muted.contains(fault.rule));
        let edits = is_sound.then(|| promise::resizes(&before.grid, &after.grid))??;
        let left_out = after.misplaced.iter().map(|fault| fault.mark).collect();
        Some(Repair { edits, left_out })
    }
}

/// The rail that stands for a mark's box, or for its connector.
fn group(reading: &Reading, mark: MarkId) -> RailId {
    match reading.shape.role(mark) {
        Role::LeftWall(id) | Role::RightWall(id) | Role::Divider(id) => reading.shape.walls(id)[0],
        Role::Connector | Role::Text => reading.shape.rail_of(mark),
    }
}

/// The walls of the boxes that `marks` are part of, by wall or by border.
fn slipped_boxes(reading: &Reading, marks: &[MarkId]) -> std::collections::HashSet<RailId> {
    let shape = &reading.shape;
    let boxes = marks.iter().filter_map(|&mark| match shape.role(mark) {
        Role::LeftWall(id) | Role::RightWall(id) => Some(id),
        _ => shape.border_of(mark),
    });
    boxes.flat_map(|id| shape.walls(id)).collect()
}
