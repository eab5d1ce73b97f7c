//! The second judge: does a slip explain a drawing better than its being meant as drawn?
//!
//! The tracer cannot judge its own repairs. If it misread a drawing, it misreads the result in the
//! same way, and finds it straight. So this compares the cells before and after, and knows nothing
//! of boxes, rails or kinds of picture.

mod evidence;
mod moves;
pub(super) mod ornament;
mod tears;

use crate::grid::{Grid, Row};
use evidence::{Evidence, Witness};
use moves::Moves;
pub(super) use tears::is_torn;

/// How far apart the ends of a single joint may be for it to justify a large change.
const MAX_NEAR_MISS: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    /// The drawing was probably meant as it was. That is no finding.
    Unlikely,
    /// Probably a slip, but the repair is left for a person to approve.
    Likely,
    Safe,
}

/// Judges a change that only resizes runs. It is as good as the worst of its separate parts.
pub(crate) fn judge(before: &Grid, after: &Grid) -> Verdict {
    let witness = Witness {
        moves: &Moves::new(before, after),
        back: &Moves::new(after, before),
    };
    let is_changed = |&row: &Row| witness.moves.is_changed(row);
    let rows: Vec<Row> = before.rows().filter(is_changed).collect();
    // The row that stays between two that change is often the one that they are fitted to.
    rows.chunk_by(|&upper, &lower| lower - upper <= 2)
        .map(|part| witness.evidence(part[0]..part[part.len() - 1] + 1))
        .filter(|evidence| evidence.changes_joints || evidence.torn > 0)
        .map(|evidence| evidence.verdict())
        .min()
        .unwrap_or(Verdict::Unlikely)
}

impl Evidence {
    fn verdict(&self) -> Verdict {
        if self.made <= self.broken || self.tears() || self.mends_nothing() {
            Verdict::Unlikely
        } else if self.leaves_loose_ends() || self.is_out_of_proportion() {
            if self.is_ascii() {
                Verdict::Unlikely
            } else {
                Verdict::Likely
            }
        } else {
            Verdict::Safe
        }
    }

    /// ASCII strokes double as text and as parts of symbols, so they need more evidence.
    fn is_ascii(&self) -> bool {
        2 * self.made_in_ascii > self.made
    }

    /// Whether one run in each row puts every bar that moves between two strokes. That does not
    /// happen by chance, so whatever those bars touched before, they touched by chance.
    fn fits_exactly(&self) -> bool {
        self.resized_runs == self.changed_rows && self.bridges > 0 && self.stubs == 0
    }

    fn tears(&self) -> bool {
        self.torn > 0
            || self.cut > 0 && self.is_ascii()
            || self.opened > 0 && self.is_ascii() && self.distance > MAX_NEAR_MISS
            || self.opened + self.brushed > 0 && !self.fits_exactly()
    }

    /// Where every end held already, only the smallest change is a better explanation.
    fn mends_nothing(&self) -> bool {
        let trades_joints = self.broken > 0 && self.distance > MAX_NEAR_MISS;
        self.settled == 0 && (self.resized_runs > 1 || trades_joints)
    }

    /// If many loose ends remain, the drawing was not understood.
    fn leaves_loose_ends(&self) -> bool {
        let loose = self.loose + self.carried;
        match self.is_ascii() {
            true if self.fits_exactly() => self.loose > self.made,
            true => loose > 0 && 2 * loose >= self.settled,
            false => self.loose > self.settled,
        }
    }

    /// A single joint justifies many changes only if it is a near miss, and the only one.
    fn is_out_of_proportion(&self) -> bool {
        self.made <= 2
            && self.resized_runs > self.changed_rows + 2
            && (self.distance > MAX_NEAR_MISS || self.loose > 0)
    }
}
