//! What it costs to believe that two strokes in neighbouring rows belong together.

use super::mark::{Mark, MarkId, Marks};
use super::pairing::{Cost, Strands};
use super::sweep::{Open, Side};
use crate::grid::{Column, Grid, Kind, Strokes};

/// How far a connector may be out, after the drift to its left.
pub(super) const CONNECTOR_TOLERANCE: Column = 3;

/// The strokes that are open above a row, and the row's own upward strokes.
pub(super) struct Meeting<'a> {
    pub grid: &'a Grid<'a>,
    pub marks: &'a Marks,
    pub row: usize,
    pub open: &'a [Open],
    pub rising: &'a [MarkId],
}

impl Meeting<'_> {
    /// How far a mark is from where `open` and the drift to its left would put it.
    pub fn step(&self, open: &Open, mark: &Mark, drift: Column) -> Column {
        let offset = mark.column - open.column;
        let steps = [offset, offset - drift, mark.column - open.earlier];
        steps.map(Column::abs).into_iter().min().unwrap_or(0)
    }

    /// Whether an edited label explains a connector's offset: the rest of the row moved with it,
    /// or the connector is back in its column on the next row.
    pub fn is_borne_out(&self, upper: usize, lower: usize) -> bool {
        let (open, mark) = (&self.open[upper], &self.marks[self.rising[lower]]);
        if open.missed > 0 || mark.is_foreign {
            return false;
        }
        let offset = mark.column - open.column;
        let next_is_shifted = match (self.open.get(upper + 1), self.rising.get(lower + 1)) {
            (Some(open), Some(&mark)) => self.marks[mark].column - open.column == offset,
            _ => false,
        };
        let rises_at = |column| self.grid.at(self.row + 1, column).has(Strokes::UP);
        let resumes = mark.has(Strokes::DOWN) && rises_at(open.column) && !rises_at(mark.column);
        let has_label = |mark: &Mark| {
            let near = (mark.column - 80).max(0)..mark.column;
            near.rev()
                .any(|column| self.grid.at(mark.row, column).kind == Kind::Text)
        };
        let is_counted = self.open.len() - upper == self.rising.len() - lower;
        is_counted
            && (resumes && has_label(mark)
                || next_is_shifted && (has_label(mark) || has_label(&self.marks[open.mark])))
    }

    fn beneath(&self, open: &Open) -> Kind {
        self.grid.at(self.row, open.column).kind
    }

    fn over(&self, mark: &Mark) -> Kind {
        self.grid.at(self.row - 1, mark.column).kind
    }

    fn wall(&self, open: &Open, side: Side, mark: &Mark, step: Column) -> Option<Cost> {
        let inwards = match side {
            Side::Left => Strokes::RIGHT,
            Side::Right => Strokes::LEFT,
            Side::Divider => Strokes::HORIZONTAL,
        };
        let is_corner = mark.has(inwards) && (side == Side::Divider || !mark.is_junction());
        let is_fitting = match mark.cell.kind {
            Kind::Bar => true,
            Kind::Joint => mark.has(Strokes::VERTICAL) || is_corner,
            _ => false,
        };
        let is_doubtful = mark.is_foreign && !self.marks[open.mark].is_foreign;
        let is_last = self
            .marks
            .on(self.row)
            .last()
            .is_some_and(|id| self.marks[id].column == mark.column);
        match step {
            0 if is_fitting && !is_doubtful => Some(0),
            0 => Some(40),
            _ if !is_fitting => None,
            _ if is_doubtful => (is_last && step <= CONNECTOR_TOLERANCE).then_some(70),
            // What follows a `+---+` may as well be the next shape.
            _ if open.may_end && mark.is_plus() => None,
            _ if open.may_end && side == Side::Left && step > CONNECTOR_TOLERANCE => None,
            _ if open.may_end && side == Side::Left => Some(12 + 8 * step as Cost),
            _ => Some(16 + step.min(16) as Cost + 12 * Cost::from(mark.is_between_words)),
        }
    }

    fn connector(&self, upper: usize, lower: usize, step: Column) -> Option<Cost> {
        let (open, mark) = (&self.open[upper], &self.marks[self.rising[lower]]);
        let above = &self.marks[open.mark];
        if step == 0 {
            return Some(0);
        }
        if self.is_borne_out(upper, lower) {
            return Some(20 + step.min(8) as Cost);
        }
        let is_loose = |mark: &Mark, faces: Kind| !mark.is_plus() && faces != Kind::Line;
        let is_orphan = above.is_plus() && above.is_junction() && !open.is_linked
            || mark.is_plus()
                && !above.is_plus()
                && !self.grid.at(self.row + 1, mark.column).has(Strokes::UP);
        let is_wanting = is_loose(above, self.beneath(open))
            || is_loose(mark, self.over(mark))
            || is_orphan && !mark.is_plus() | !above.is_plus();
        let is_possible = step <= CONNECTOR_TOLERANCE
            && open.missed == 0
            && !mark.is_foreign
            && !above.is_foreign;
        (is_possible && is_wanting).then_some(14 + 4 * step as Cost)
    }
}

impl Strands for Meeting<'_> {
    fn upper(&self) -> usize {
        self.open.len()
    }

    fn lower(&self) -> usize {
        self.rising.len()
    }

    fn upper_column(&self, upper: usize) -> Column {
        self.open[upper].column
    }

    fn lower_column(&self, lower: usize) -> Column {
        self.marks[self.rising[lower]].column
    }

    fn skip_upper(&self, upper: usize) -> Cost {
        let open = &self.open[upper];
        let above = &self.marks[open.mark];
        let goes_on = self.grid.at(self.row, open.column).has(Strokes::UP);
        match open.part.map(|part| part.side) {
            Some(_) if open.may_end && !goes_on => 25,
            Some(Side::Left | Side::Right) => 90,
            Some(Side::Divider) if self.beneath(open) != Kind::Line => 70,
            _ if open.missed > 0 || above.is_foreign => 4,
            _ if above.is_between_words => 15,
            _ if goes_on => 70,
            _ if above.is_plus() => 15,
            _ if self.beneath(open) == Kind::Line => 15,
            _ => 25,
        }
    }

    fn skip_lower(&self, lower: usize) -> Cost {
        let mark = &self.marks[self.rising[lower]];
        match mark {
            _ if mark.is_foreign => 4,
            _ if mark.is_between_words || mark.is_plus() || self.over(mark) == Kind::Line => 15,
            _ => 25,
        }
    }

    fn pair(&self, upper: usize, lower: usize, drift: Column) -> Option<Cost> {
        let (open, mark) = (&self.open[upper], &self.marks[self.rising[lower]]);
        let step = self.step(open, mark, drift);
        let cost = match open.part {
            Some(part) => self.wall(open, part.side, mark, step),
            None => self.connector(upper, lower, step),
        };
        cost.map(|cost| cost + Cost::from(mark.column != open.column))
    }
}
