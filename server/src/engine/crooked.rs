//! Decides which glyphs that are out of line get a finding, and with what fix.

use super::reading::Reading;
use super::realign::{Realigner, Repair, groups, max_attempts};
use super::scope::with_their_drift;
use crate::config::Rule;
use crate::edit::{Verdict, judge, resizes};
use crate::layout::Budget;
use crate::model::MarkId;
use crate::rules::{Finding, Fix, Misplaced, Obstacle, Safety};

/// How many findings of one box or line get a copy of its unsafe repair, which may be large.
const MAX_COPIES: usize = 16;

/// What becomes of some glyphs that the safe fix leaves out of line.
enum Leftover {
    /// They are probably where they were meant to be.
    Meant,
    Unsafe(Box<Repair>),
    NoFix,
    /// There was too much to try.
    Untried,
}

/// The findings in `reading`, whose safe fix is `repair`.
///
/// What that fix leaves is judged in the text after it, so that fixing brings no new finding.
pub(super) fn findings(
    reading: &Reading,
    repair: Option<&Repair>,
    realigner: &Realigner,
) -> Vec<Finding> {
    let rest = repair.map_or(reading, |repair| &repair.result);
    let finding = |fault: &Misplaced, fix| fault.finding(&reading.grid, &reading.rails, fix);
    let repaired = (reading.misplaced.iter()).filter(|fault| !rest.is_misplaced(fault.mark));
    let mut findings: Vec<Finding> = repaired
        .map(|fault| finding(fault, Some(Fix::Realign)))
        .collect();

    let budget = &mut Budget::default();
    let left = rest.misplaced.iter();
    let left = left.filter(|fault| !realigner.muted.contains(fault.rule));
    for (index, marks) in groups(rest, left.map(|fault| fault.mark))
        .iter()
        .enumerate()
    {
        let leftover = match index < max_attempts(rest) {
            true => weigh(rest, marks, realigner, budget),
            false => Leftover::Untried,
        };
        let faults = marks.iter().filter_map(|&mark| reading.fault_at(mark));
        match leftover {
            Leftover::Meant => {}
            Leftover::NoFix => findings.extend(faults.map(|fault| finding(fault, None))),
            Leftover::Untried => findings.extend(faults.map(|fault| {
                let obstacle = fault.obstacle.or(Some(Obstacle::SearchBound));
                finding(&fault.hindered_by(obstacle), None)
            })),
            Leftover::Unsafe(repair) => {
                let edits = resizes(&reading.grid, &repair.result.grid);
                findings.extend(faults.enumerate().map(|(index, fault)| {
                    let edits = edits.as_ref().filter(|_| index < MAX_COPIES);
                    let fix = edits.map(|edits| Fix::Edits {
                        title: match fault.rule {
                            Rule::Rail => "Realign rail",
                            _ => "Realign box",
                        },
                        safety: Safety::Unsafe,
                        edits: edits.clone(),
                    });
                    finding(fault, fix)
                }));
            }
        }
    }
    findings
}

fn weigh(
    reading: &Reading,
    marks: &[MarkId],
    realigner: &Realigner,
    budget: &mut Budget,
) -> Leftover {
    let marks = with_their_drift(reading, marks.to_vec());
    let Some(text) = realigner.redraw(reading, &marks, budget) else {
        let is_ascii = |&mark: &MarkId| reading.rails.marks[mark].cell.glyph().is_ascii();
        return match budget.is_spent() {
            true => Leftover::Untried,
            false if marks.iter().all(is_ascii) => Leftover::Meant,
            false => Leftover::NoFix,
        };
    };
    if judge(&reading.grid, &reading.grid.with_text(text)) == Verdict::Unlikely {
        return Leftover::Meant;
    }
    let bold = Realigner {
        min_verdict: Verdict::Likely,
        ..*realigner
    };
    match bold.some(reading, |mark| marks.binary_search(&mark).is_ok()) {
        Some(repair) => Leftover::Unsafe(Box::new(repair)),
        None => Leftover::NoFix,
    }
}
