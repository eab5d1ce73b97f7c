//! What it costs to believe that two strokes in neighbouring rows belong together.

use super::mark::{Mark, MarkId, Marks};
use super::pairing::{Cost, Strands};
use super::sweep::{Open, Side};
use crate::grid::{Column, Grid, Kind, Strokes};

/// How far a connector may be out, after the drift to its left.
pub(super) const CONNECTOR_TOLERANCE: Column = 3;
const MOST_WITNESSES: usize = 16;
const MOST_LABEL_DISTANCE: Column = 80;

/// The strokes that are open above a row, and the row's own upward strokes.
pub(super) struct Meeting<'a> {
    pub grid: &'a Grid<'a>,
    pub marks: &'a Marks,
    pub row: usize,
    pub open: &'a [Open],
    pub rising: &'a [MarkId],
    /// Set for a row whose strokes do not add up, in which nothing may be far out.
    pub is_cautious: bool,
    /// Set for a row whose connectors stand where they are meant to, wherever that is.
    pub is_exact: bool,
    /// The walls up to this column are in place, with no text before them to have moved them.
    pub pinned_until: Column,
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
        let above = &self.marks[open.mark];
        let is_counted = self.open.len() - upper == self.rising.len() - lower;
        if !is_counted || self.is_cautious || open.missed > 0 || mark.is_foreign {
            return false;
        }
        let offset = mark.column - open.column;
        let mut shifted = self.open[upper + 1..]
            .iter()
            .zip(&self.rising[lower + 1..])
            .take(MOST_WITNESSES)
            .take_while(|&(open, &mark)| self.marks[mark].column - open.column == offset)
            .map(|(open, _)| open)
            .peekable();
        let rises_at = |row, column| self.grid.at(row, column).has(Strokes::UP);
        let is_alone = upper == lower
            && (!above.is_plus() || above.is_junction())
            && !rises_at(self.row, open.column);
        let resumes = mark.has(Strokes::DOWN)
            && (open.is_linked || mark.is(Kind::Bar))
            && rises_at(self.row + 1, open.column)
            && !rises_at(self.row + 1, mark.column);
        let has_label = |mark: &Mark| {
            let near = (mark.column - MOST_LABEL_DISTANCE).max(0)..mark.column;
            near.rev()
                .any(|column| self.grid.at(mark.row, column).kind == Kind::Text)
        };
        let is_witnessed =
            is_alone && shifted.peek().is_some() || shifted.any(|open| open.part.is_some());
        is_alone && resumes && has_label(mark)
            || is_witnessed && (has_label(mark) || has_label(above))
    }

    /// Whether a line or an arrow passes through the gap where a wall would be.
    fn is_pierced(&self, open: &Open) -> bool {
        let is_sideways = |column| {
            let cell = self.grid.at(self.row, column);
            matches!(cell.kind, Kind::Line | Kind::Head)
                && cell.strokes.has_any(Strokes::HORIZONTAL)
        };
        is_sideways(open.column)
    }

    /// Whether a pairing leaves a wall without a glyph. Then a far pair is more likely a miscount
    /// than a pasted label.
    pub fn is_miscounted(&self, pairs: &[(usize, usize)]) -> bool {
        let is_paired = |upper: usize| pairs.binary_search_by_key(&upper, |pair| pair.0).is_ok();
        let is_wall =
            |open: &Open| !open.may_end && open.part.is_some_and(|part| part.side != Side::Divider);
        self.open
            .iter()
            .enumerate()
            .any(|(upper, open)| is_wall(open) && !is_paired(upper) && !self.is_pierced(open))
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
        let is_far = step > CONNECTOR_TOLERANCE;
        let is_short = side == Side::Right && mark.column < open.column;
        let is_in_text = mark.is_between_words || self.grid.text(self.row).ends_with("...");
        let is_between_pluses =
            mark.is_plus() && self.marks[open.mark].is_plus() && open.missed == 0;
        match step {
            0 if is_fitting && !is_doubtful => Some(0),
            0 => Some(40),
            _ if !is_fitting || is_far && (self.is_cautious || open.missed > 0) => None,
            _ if is_doubtful => (!is_far && (is_last || side == Side::Left)).then_some(70),
            // More likely, this row has no wall and the bar is part of its text.
            _ if is_far && is_short && is_last && is_in_text && mark.cell.glyph == '|' => None,
            _ if is_far
                && is_short
                && self.is_pierced(open)
                && (mark.end()..open.column)
                    .any(|column| self.grid.at(self.row, column).kind == Kind::Text)
                && !mark.is(Kind::Bar) =>
            {
                None
            }
            // What follows a `+---+` may as well be the next shape.
            _ if is_between_pluses && (open.may_end || !open.is_linked) => None,
            _ if open.may_end && side == Side::Left => (!is_far).then_some(12 + 8 * step as Cost),
            _ if self.closes_nothing(open, side, mark) => None,
            _ => Some(16 + step.min(36) as Cost + 24 * Cost::from(is_short && is_in_text)),
        }
    }

    /// Whether a corner is the turn of a connector or the start of another shape, and no bottom.
    fn closes_nothing(&self, open: &Open, side: Side, mark: &Mark) -> bool {
        let rises_at = |column| self.grid.at(self.row + 1, column).has(Strokes::UP);
        let first = &self.marks[mark.segment];
        match side {
            Side::Left => mark.is_plus() && rises_at(mark.column) && !rises_at(open.column),
            Side::Right => {
                !mark.has(Strokes::DOWN) && (first.column == mark.column || !first.is(Kind::Joint))
            }
            Side::Divider => false,
        }
    }

    fn connector(&self, upper: usize, lower: usize, step: Column) -> Option<Cost> {
        let (open, mark) = (&self.open[upper], &self.marks[self.rising[lower]]);
        let above = &self.marks[open.mark];
        if step == 0 {
            return Some(0);
        }
        if self.is_exact {
            return None;
        }
        if self.is_borne_out(upper, lower) {
            return Some(20 + step.min(8) as Cost);
        }
        let is_possible = step <= CONNECTOR_TOLERANCE && open.missed == 0;
        (is_possible && is_broken(self.grid, above, mark)).then_some(14 + 4 * step as Cost)
    }
}

/// The column of the last wall in the unbroken series that `row` starts with.
pub(super) fn pinned_until(grid: &Grid, row: usize, open: &[Open]) -> Column {
    let bare = grid
        .cells(row)
        .iter()
        .take_while(|cell| matches!(cell.kind, Kind::Space | Kind::Bar))
        .count() as Column;
    let walls = open.iter().filter(|open| open.part.is_some());
    let is_in_place = |open: &&Open| {
        open.part.is_some_and(|part| part.side == Side::Left)
            && open.column == open.earlier
            && open.column < bare
            && grid.at(row, open.column).kind == Kind::Bar
    };
    walls
        .take_while(is_in_place)
        .last()
        .map_or(-1, |open| open.column)
}

/// Whether two strokes that miss each other look like one broken line. A `+` may face nothing,
/// and any stroke may land on a horizontal line, so one of them must hang in the air.
pub(super) fn is_broken(grid: &Grid, upper: &Mark, lower: &Mark) -> bool {
    let hangs = |mark: &Mark, row: usize| {
        !(mark.is(Kind::Joint) && mark.cell.glyph.is_ascii())
            && grid.at(row, mark.column).kind != Kind::Line
    };
    let is_shaft = |mark: &Mark| !mark.is(Kind::Head);
    let is_in_word = |mark: &Mark| {
        mark.is(Kind::Bar)
            && [mark.column - 1, mark.end()]
                .iter()
                .all(|&side| grid.at(mark.row, side).kind == Kind::Text)
    };
    let is_certain = |mark: &Mark| {
        !mark.is_foreign && !is_in_word(mark) && !matches!(mark.cell.glyph, '.' | '\'')
    };
    is_certain(upper)
        && is_certain(lower)
        && (is_shaft(upper) || is_shaft(lower))
        && (hangs(upper, upper.row + 1) || hangs(lower, lower.row - 1))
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
            Some(_) if open.may_end => 25,
            Some(Side::Left | Side::Right) if self.is_pierced(open) => 60,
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
        if open.part.is_some() && open.column <= self.pinned_until && mark.column != open.column {
            return None;
        }
        let step = self.step(open, mark, drift);
        let cost = match open.part {
            Some(part) => self.wall(open, part.side, mark, step),
            None => self.connector(upper, lower, step),
        };
        cost.map(|cost| {
            cost + 2 * Cost::from(mark.column != open.earlier)
                + Cost::from(mark.column != open.column)
        })
    }
}
