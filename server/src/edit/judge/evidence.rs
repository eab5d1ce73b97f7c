//! Counts what a change does to the contacts between cells.

use std::ops::Range;

use super::moves::Moves;
use super::ornament::{goes_on, is_corner_for, is_ornament};
use crate::grid::{Column, Direction, Footing, Interval, Kind, Position, Row, StrokeEnd, Strokes};

/// All counts but the last three are of stroke ends, so a joint counts twice.
#[derive(Debug, Default)]
pub(super) struct Evidence {
    /// Whether any joint is made or broken, be it in drawing or in text.
    pub changes_joints: bool,
    /// In a new joint, on a line that is drawing.
    pub made: usize,
    pub made_in_ascii: usize,
    /// Of those, the ends that hung in the air before.
    pub settled: usize,
    /// Of those made, the bars whose other end holds too, and those whose other end does not.
    pub bridges: usize,
    pub stubs: usize,
    pub broken: usize,
    /// Of those, the ends that are left open in a line that ran from corner to corner.
    pub opened: usize,
    /// In the air afterwards, facing a stretch of row that they slid along.
    pub loose: usize,
    /// In the air before and after, and moved along with all around them.
    pub carried: usize,
    /// Parted from an ornament that was all they had to hold on to.
    pub torn: usize,
    /// Parted from an ornament that they may have touched by chance, or rejoined beside one.
    pub brushed: usize,
    /// How many more pieces of diagonals and dotted lines come apart than come together.
    pub cut: i32,
    /// The furthest that two ends in a new joint were apart.
    pub distance: i32,
    pub changed_rows: usize,
    pub resized_runs: usize,
}

/// Looks at a change in both directions.
pub(super) struct Witness<'a> {
    pub moves: &'a Moves<'a>,
    /// From the text after to the text before.
    pub back: &'a Moves<'a>,
}

impl Witness<'_> {
    /// The evidence in and around `rows`, which start and end with a row that changed.
    pub fn evidence(&self, rows: Range<Row>) -> Evidence {
        let (moves, mut evidence) = (self.moves, Evidence::default());
        for row in (rows.start - 1..rows.end + 1).iter() {
            evidence.changed_rows += usize::from(moves.is_changed(row));
            evidence.resized_runs += moves.resized_runs(row);
            for (column, cell) in moves.before.cells(row).iter().enumerate() {
                let at = Position::new(row, Column::from_index(column));
                if cell.strokes().has_any(Strokes::VERTICAL) {
                    StrokeEnd::of(moves.before, at)
                        .filter(|end| moves.is_changed(row) || moves.is_changed(end.ahead().row))
                        .for_each(|end| self.weigh_end(end, &mut evidence));
                } else if cell.is(Kind::Text)
                    && !matches!(cell.glyph(), 'a'..='n' | 'p'..='z' | 'A'..='Z' | '0'..='9')
                    && is_ornament(moves.before, at)
                {
                    self.weigh_ornament(at, &mut evidence);
                }
            }
        }
        evidence
    }

    fn weigh_ornament(&self, at: Position, evidence: &mut Evidence) {
        let Moves { before, after, .. } = self.moves;
        for direction in [Direction::Up, Direction::Down] {
            evidence.cut += i32::from(goes_on(before, at, direction))
                - i32::from(goes_on(after, self.moves.moved(at), direction));
        }
        for beside in Direction::SIDES.map(|side| at.step(side)) {
            let is_stroke = matches!(before.cell(beside).glyph(), '|' | '+');
            evidence.brushed += usize::from(is_stroke && self.moves.parts(at, beside));
        }
    }

    fn weigh_end(&self, old: StrokeEnd, evidence: &mut Evidence) {
        let Moves { before, after, .. } = self.moves;
        let at = self.moves.moved(old.at);
        let new = StrokeEnd { at, ..old };
        let (was, is) = (old.footing(before), new.footing(after));
        let slides = self.moves.parts(old.at, old.ahead());
        if was == Footing::Joint && !slides {
            return;
        }
        evidence.changes_joints |= was == Footing::Joint || is == Footing::Joint;
        if was == Footing::Joint {
            evidence.broken += 1;
            evidence.opened += usize::from(
                is != Footing::Joint && old.is_firm(before) && self.joined_corners(old),
            );
        } else {
            self.weigh_contacts(old, new, evidence);
        }
        if was == Footing::Curve && is != Footing::Curve {
            evidence.brushed += 1;
        } else if is == Footing::Joint {
            self.weigh_joint(old, new, evidence);
        } else if is == Footing::Nothing
            && old.is_firm(before)
            && !self.is_open_ended(old)
            && !self.faces_dashes(new)
        {
            if was != Footing::Nothing || slides {
                evidence.loose += 1;
            } else if new.at != old.at {
                evidence.carried += 1;
            }
        }
    }

    /// Whether an end faces a blank of a dashed Unicode line: its own, or one that it lands on.
    ///
    /// ```text
    /// │       │
    ///      ─ ─ ─ ─
    /// │
    /// ```
    fn faces_dashes(&self, end: StrokeEnd) -> bool {
        let grid = self.moves.after;
        let (own, blank) = (grid.cell(end.at), end.ahead());
        let is_line = |side| grid.cell(blank.step(side)).is(Kind::Line);
        let goes_on = own.is(Kind::Bar) && grid.cell(blank.step(end.direction)) == own;
        !own.glyph().is_ascii() && (goes_on || Direction::SIDES.into_iter().all(is_line))
    }

    /// Whether an end is where a line with a junction on it leaves the drawing, as in a bare table,
    /// or where a lifeline does.
    fn is_open_ended(&self, end: StrokeEnd) -> bool {
        let Moves { before, after, .. } = self.moves;
        let at = self.moves.moved(end.at);
        let is_bare = |row| !before.cells(row).iter().any(|cell| cell.is_drawn());
        let inner = StrokeEnd { at, ..end }.reversed().followed(after);
        is_bare(end.ahead().row)
            && (after.cell(inner.at).has(Strokes::HORIZONTAL) || inner.is_on_lifeline(after))
    }

    /// Whether an end was on a line with a corner or a junction at each end, as a wall is.
    fn joined_corners(&self, end: StrokeEnd) -> bool {
        let grid = self.moves.before;
        let is_joint = |end: StrokeEnd| grid.cell(end.at).is(Kind::Joint);
        is_joint(end.followed(grid)) && (is_joint(end) || is_joint(end.reversed().followed(grid)))
    }

    fn weigh_joint(&self, old: StrokeEnd, new: StrokeEnd, evidence: &mut Evidence) {
        let Moves { before, after, .. } = self.moves;
        let (cell, partner) = (before.cell(old.at), self.back.moved(new.ahead()));
        let is_ascii = cell.glyph().is_ascii();
        if is_ascii && old.is_firm(before) {
            let beside = Direction::SIDES.map(|side| old.at.step(side));
            evidence.brushed += usize::from(beside.iter().any(|&at| is_ornament(before, at)));
        }
        if !new.is_drawing(after) || self.is_punctuation(old.at) || self.is_punctuation(partner) {
            return;
        }
        evidence.made += 1;
        evidence.made_in_ascii += usize::from(is_ascii);
        evidence.distance = evidence
            .distance
            .max(old.at.column.distance(partner.column));
        // A `+` in the middle of a line is there to be joined, one way or the other.
        let was_idle = cell.has(Strokes::HORIZONTAL)
            && new.at != old.at
            && StrokeEnd::of(before, old.at).all(|end| end.footing(before) != Footing::Joint);
        let was_loose = match old.footing(before) {
            Footing::Nothing => old.is_firm(before),
            // An ASCII line often ends at a label, while a Unicode junction is drawn to be met.
            Footing::Text => !is_ascii,
            Footing::Line => !is_ascii && cell.has(Strokes::HORIZONTAL),
            Footing::Joint | Footing::Curve => false,
        };
        evidence.settled += usize::from(was_loose || was_idle);
        if cell.is(Kind::Bar) {
            match new.reversed().footing(after).holds() {
                true => evidence.bridges += 1,
                false => evidence.stubs += 1,
            }
        }
    }

    /// Whether the `|` at a position is a pipe or an operator. One between words or just before one is,
    /// unless both its ends come to hold. So is `||`, or one inside a word, that a plain line runs through.
    ///
    /// ```text
    /// $ cat a | sort          |
    /// +------+-----+      ipv[4|6]
    ///                         |
    /// ```
    fn is_punctuation(&self, at: Position) -> bool {
        let Moves { before, after, .. } = self.moves;
        let has_twin = |side| before.cell(at.step(side)).glyph() == '|';
        let gap_to_word = |side| {
            let past_twin = at.ray(side).skip(usize::from(has_twin(side)));
            let mut near = past_twin.take(2).map(|at| before.cell(at)).enumerate();
            let (gap, cell) = near.find(|(_, cell)| !cell.is(Kind::Space))?;
            cell.is(Kind::Text).then_some(gap)
        };
        let meets_plain_line = |end: StrokeEnd| {
            let is_blank = |side| after.cell(end.ahead().step(side)).is(Kind::Space);
            after.cell(end.ahead()).is(Kind::Bar) && Direction::SIDES.into_iter().all(is_blank)
        };
        let is_doubled = Direction::SIDES.into_iter().any(has_twin);
        let ends = || StrokeEnd::of(after, self.moves.moved(at));
        before.cell(at).glyph() == '|'
            && match Direction::SIDES.map(gap_to_word) {
                [Some(0), Some(0)] if ends().all(meets_plain_line) => true,
                [Some(_), Some(_)] if is_doubled && ends().all(meets_plain_line) => true,
                [Some(_), Some(_)] | [None, Some(0)] => {
                    !ends().all(|end| end.footing(after).holds())
                }
                _ => false,
            }
    }

    /// Weighs the ornaments that an end touches, straight ahead or diagonally.
    fn weigh_contacts(&self, old: StrokeEnd, new: StrokeEnd, evidence: &mut Evidence) {
        let Moves { before, after, .. } = self.moves;
        for offset in -1..=1 {
            let [other, in_its_place] =
                [old, new].map(|end| end.ahead().moved(Direction::Right, offset));
            if !self.moves.parts(old.at, other)
                || after.cell(in_its_place).glyph() == before.cell(other).glyph()
            {
                continue;
            }
            let is_corner = is_corner_for(before, other, old.at);
            if !is_corner && !is_ornament(before, other) {
                continue;
            }
            let behind_it = self.moves.moved(other).step(old.direction.opposite());
            let bares_corner = is_corner && offset == 0 && !after.cell(behind_it).is_drawn();
            let has_other_hold = old.footing(before).holds() || new.footing(after).holds();
            let ends_diagonal = offset == 0
                && "/\\".contains(before.cell(other).glyph())
                && goes_on(before, other, old.direction);
            if old.is_firm(before) && (bares_corner || ends_diagonal || !has_other_hold) {
                evidence.torn += 1;
            } else if before.cell(old.at).glyph().is_ascii() {
                let is_used = old.is_firm(before) || new.footing(after) != Footing::Joint;
                evidence.brushed += usize::from(is_used || is_corner);
            }
        }
    }
}
