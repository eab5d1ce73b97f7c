//! What it costs to believe that two strokes in neighbouring rows belong together.

use super::lookalike::{ExactRows, caps_a_measure};
use super::mark::{Mark, MarkId, Marks};
use super::open::Open;
use super::outline::Side;
use super::pairing::{Cost, Pairing, Strands, pair_up};
use crate::grid::{Cell, Column, Grid, Kind, Like, Strokes};

/// How far a connector may be out, after the drift to its left. Any further is *far*.
pub(super) const CONNECTOR_TOLERANCE: Column = 3;
const MOST_WITNESSES: usize = 16;
const MOST_LABEL_DISTANCE: Column = 80;

// Two strokes are paired when that costs less than leaving both without a partner.
const LOST_WALL: Cost = 90;
/// For a divider, and for a connector that has a partner right beneath it.
const LOST_RAIL: Cost = 70;
const PIERCED_WALL: Cost = 60;
const LOOSE_END: Cost = 25;
/// For a stroke that lands on a line, is a `+`, or may be part of a sentence.
const EXPLAINED_END: Cost = 15;
const UNLIKELY_STROKE: Cost = 4;

/// For a wall that ends exactly on a glyph that no box has.
const ODD_GLYPH: Cost = 40;
const STEP: Cost = 15;
const MOST_COUNTED_STEP: Column = 36;

/// The strokes that are open above a row, and the row's own upward strokes.
pub(super) struct Meeting<'a> {
    grid: &'a Grid<'a>,
    marks: &'a Marks,
    exact_rows: &'a ExactRows,
    row: usize,
    open: &'a [Open],
    rising: &'a [MarkId],
    /// Set for a row whose strokes do not add up, in which nothing may be far out.
    is_cautious: bool,
    /// The walls up to this column are in place, with no text before them to have moved them.
    pinned_until: Column,
}

impl<'a> Meeting<'a> {
    pub fn new(
        grid: &'a Grid,
        marks: &'a Marks,
        exact_rows: &'a ExactRows,
        row: usize,
        open: &'a [Open],
        rising: &'a [MarkId],
    ) -> Self {
        Self {
            grid,
            marks,
            exact_rows,
            row,
            open,
            rising,
            is_cautious: false,
            pinned_until: -1,
        }
    }

    pub fn pair_freely(&mut self, pairing: &mut Pairing) {
        let (cells, mut bare) = (self.grid.cells(self.row), 0);
        let is_in_place = |open: &&Open| {
            if open.side() != Some(Side::Left)
                || open.column != open.earlier
                || self.beneath(open) != Kind::Bar
            {
                return false;
            }
            let is_bare = |cell: &&Cell| matches!(cell.kind(), Kind::Space | Kind::Bar);
            let up_to_it = cells.get(bare..open.column as usize).unwrap_or_default();
            bare += up_to_it.iter().take_while(is_bare).count();
            bare >= open.column as usize
        };
        let pinned = self
            .open
            .iter()
            .filter(|open| open.part.is_some())
            .take_while(is_in_place);
        self.pinned_until = pinned.last().map_or(-1, |open| open.column);
        pair_up(self, pairing);
    }

    /// Pairs again after a wall was lost, when a far pair is more likely a miscount than a label.
    pub fn pair_cautiously(&mut self, pairing: &mut Pairing) {
        self.is_cautious = true;
        pair_up(self, pairing);
    }

    pub fn has_lost_a_wall(&self, pairs: &[(usize, usize)]) -> bool {
        pairs.len() < self.open.len()
            && self.open.iter().enumerate().any(|(upper, open)| {
                matches!(open.side(), Some(Side::Left | Side::Right))
                    && !open.may_end
                    && pairs.binary_search_by_key(&upper, |pair| pair.0).is_err()
                    && !self.is_pierced(open)
            })
    }

    /// Whether an edited label explains a connector's offset: the rest of the row moved with it,
    /// or the connector is back in its column on the next row.
    pub fn is_borne_out(&self, upper: usize, lower: usize) -> bool {
        let (open, mark) = (&self.open[upper], &self.marks[self.rising[lower]]);
        let is_counted = self.open.len() - upper == self.rising.len() - lower;
        if !is_counted || self.is_cautious || open.missed > 0 || mark.is_foreign {
            return false;
        }
        let (above, offset) = (&self.marks[open.mark], mark.column - open.column);
        let rest = self.open[upper + 1..]
            .iter()
            .zip(&self.rising[lower + 1..])
            .take(MOST_WITNESSES);
        let is_shifted =
            |&(open, &mark): &(&Open, &MarkId)| self.marks[mark].column - open.column == offset;
        let mut witnesses = rest.take_while(is_shifted).peekable();
        let rises_at = |row, column| self.grid.at(row, column).has(Strokes::UP);
        let has_no_rival = upper == lower
            && (!above.is_plus() || above.is_junction())
            && !rises_at(self.row, open.column);
        let resumes = mark.has(Strokes::DOWN)
            && (open.is_linked
                || mark.is(Kind::Bar)
                    && self.grid.at(self.row, mark.column - 1).kind() == Kind::Space)
            && rises_at(self.row + 1, open.column)
            && !rises_at(self.row + 1, mark.column);
        let has_label =
            |mark: &Mark| self.has_text(mark.row, mark.column - MOST_LABEL_DISTANCE, mark.column);
        let is_witnessed = has_no_rival && witnesses.peek().is_some()
            || witnesses.any(|(open, _)| open.part.is_some());
        has_no_rival && resumes && has_label(mark)
            || is_witnessed && (has_label(mark) || has_label(above))
    }

    fn has_text(&self, row: usize, from: Column, to: Column) -> bool {
        let cells = self.grid.cells(row);
        let within = from.max(0) as usize..cells.len().min(to as usize);
        let cells = cells.get(within).unwrap_or_default();
        (!Like::kind(Kind::Text)).trailing(cells) < cells.len()
    }

    /// Whether a line or an arrow passes through the gap where a wall would be.
    fn is_pierced(&self, open: &Open) -> bool {
        let cell = self.grid.at(self.row, open.column);
        cell.kind() != Kind::Joint && cell.strokes().has_any(Strokes::HORIZONTAL)
    }

    fn beneath(&self, open: &Open) -> Kind {
        self.grid.at(self.row, open.column).kind()
    }

    fn part(&self, open: &Open, side: Side, id: MarkId, step: Column) -> Option<Cost> {
        let (above, mark) = (&self.marks[open.mark], &self.marks[id]);
        let is_fitting = mark.is(Kind::Bar)
            || mark.is(Kind::Joint) && (mark.has(Strokes::VERTICAL) || ends(side, mark));
        let is_doubtful = mark.is_foreign && !above.is_foreign;
        if step == 0 {
            return Some(
                match (
                    is_fitting && !is_doubtful,
                    mark.is(Kind::Head) && mark.is_after_word(),
                ) {
                    (true, _) => 0,
                    // A label that ends in `v` or `↓` can be typed right up to the wall's column.
                    (false, true) => LOST_WALL - 1,
                    (false, false) => ODD_GLYPH,
                },
            );
        }
        let is_far = step > CONNECTOR_TOLERANCE;
        if !is_fitting || is_far && (self.is_cautious || open.missed > 0) {
            return None;
        }
        let is_last = id + 1 == self.marks.on(self.row).end;
        if is_doubtful {
            return (!is_far && (is_last || side == Side::Left)).then_some(LOST_RAIL);
        }
        // What follows a `+---+` may as well be the next shape.
        if mark.is_plus()
            && above.is_plus()
            && open.missed == 0
            && (open.may_end || !open.is_linked)
        {
            return None;
        }
        if open.may_end && self.grid.at(self.row - 1, mark.column).has(Strokes::DOWN) {
            return None;
        }
        if open.may_end && side == Side::Left {
            return (!is_far).then_some(12 + 8 * step as Cost);
        }
        if self.closes_nothing(open, side, id) {
            return None;
        }
        let cost = STEP + 1 + step.min(MOST_COUNTED_STEP) as Cost;
        if side != Side::Right || mark.column >= open.column {
            return Some(cost);
        }
        // A glyph short of the wall may belong to the text of a row that has no wall.
        let is_in_text = mark.is_between_words() || self.grid.text(self.row).ends_with("...");
        let is_last_word = is_last && is_in_text && mark.cell.glyph() == '|';
        let is_branch = || {
            mark.is(Kind::Joint)
                && self.is_pierced(open)
                && self.has_text(
                    self.row,
                    mark.end().max(open.column - MOST_LABEL_DISTANCE),
                    open.column,
                )
        };
        (!is_far || !is_last_word && !is_branch())
            .then_some(cost + LOOSE_END * Cost::from(is_in_text))
    }

    /// Whether a corner is the turn of a connector or the start of another shape, and no bottom.
    fn closes_nothing(&self, open: &Open, side: Side, id: MarkId) -> bool {
        let rises_at = |column| self.grid.at(self.row + 1, column).has(Strokes::UP);
        let mark = &self.marks[id];
        let goes_on_elsewhere = mark.is_plus()
            && (mark.reaches_left || side == Side::Left)
            && rises_at(mark.column)
            && !rises_at(open.column);
        match side {
            Side::Left => goes_on_elsewhere,
            Side::Right if goes_on_elsewhere => {
                let (outline, start) = (
                    open.part.map(|part| part.outline),
                    self.marks[mark.segment].column,
                );
                let near = &self.open[self
                    .open
                    .partition_point(|other| other.column < start - CONNECTOR_TOLERANCE)..];
                let mut near = near
                    .iter()
                    .take_while(|other| other.column <= start + CONNECTOR_TOLERANCE);
                !near.any(|other| other.part.map(|part| part.outline) == outline)
            }
            Side::Right => {
                !mark.has(Strokes::DOWN)
                    && (mark.segment == id || !self.marks[mark.segment].is(Kind::Joint))
            }
            Side::Divider => false,
        }
    }

    fn connector(&self, upper: usize, lower: usize, step: Column) -> Option<Cost> {
        let (open, mark) = (&self.open[upper], &self.marks[self.rising[lower]]);
        let cost = match step {
            0 => return Some(0),
            _ if self.is_borne_out(upper, lower) => STEP + 5 + step.min(8) as Cost,
            _ if step > CONNECTOR_TOLERANCE || open.missed > 0 => return None,
            _ if is_broken(self.grid, &self.marks[open.mark], mark) => STEP - 1 + 4 * step as Cost,
            _ => return None,
        };
        (!self.exact_rows.of(self.grid)[self.row]).then_some(cost)
    }
}

/// Whether a joint is the one in which a wall or a divider should end.
fn ends(side: Side, mark: &Mark) -> bool {
    match side {
        Side::Left => mark.has(Strokes::RIGHT) && !mark.is_junction(),
        Side::Right => mark.has(Strokes::LEFT) && !mark.is_junction(),
        Side::Divider => mark.is_junction(),
    }
}

/// Whether two strokes that miss each other look like one broken line. A `+` may face nothing,
/// and any stroke may land on a horizontal line, so one of them must hang in the air.
pub(super) fn is_broken(grid: &Grid, upper: &Mark, lower: &Mark) -> bool {
    let hangs =
        |mark: &Mark, row: usize| !mark.is_plus() && grid.at(row, mark.column).kind() != Kind::Line;
    let is_measure = caps_a_measure(grid, upper.row, upper.column) && !hangs(upper, upper.row + 1);
    let are_both_heads = upper.is(Kind::Head) && lower.is(Kind::Head);
    !(is_measure
        || are_both_heads
        || may_be_text(grid, upper, lower)
        || may_be_text(grid, lower, upper))
        && (hangs(upper, upper.row + 1) || hangs(lower, lower.row - 1))
}

/// Whether a mark may be part of a label that `line` runs into, as `|` and `||` are of `a || b`.
fn may_be_text(grid: &Grid, mark: &Mark, line: &Mark) -> bool {
    let beside = |mark: &Mark| [mark.column - 1, mark.end()].map(|at| grid.at(mark.row, at));
    let is_doubled = |mark: &Mark| beside(mark).iter().any(|cell| cell.glyph() == '|');
    let is_in_word =
        mark.is(Kind::Bar) && beside(mark).iter().all(|cell| cell.kind() == Kind::Text);
    let is_operator = mark.cell.glyph() == '|'
        && (mark.is_between_words() && !line.cell.glyph().is_ascii()
            || is_doubled(mark) && !is_doubled(line));
    mark.is_foreign || is_in_word || is_operator || matches!(mark.cell.glyph(), '.' | '\'')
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

    #[inline(always)]
    fn skip_upper(&self, upper: usize) -> Cost {
        let open = &self.open[upper];
        let (above, beneath) = (&self.marks[open.mark], self.grid.at(self.row, open.column));
        match open.side() {
            Some(_) if open.may_end => LOOSE_END,
            Some(Side::Left | Side::Right) if self.is_pierced(open) => PIERCED_WALL,
            Some(Side::Left | Side::Right) => LOST_WALL,
            Some(Side::Divider) if beneath.kind() != Kind::Line => LOST_RAIL,
            _ if open.missed > 0 || above.is_foreign => UNLIKELY_STROKE,
            _ if above.is_between_words() => EXPLAINED_END,
            _ if beneath.has(Strokes::UP) => LOST_RAIL,
            _ if above.is_plus() || beneath.kind() == Kind::Line => EXPLAINED_END,
            _ => LOOSE_END,
        }
    }

    #[inline(always)]
    fn skip_lower(&self, lower: usize) -> Cost {
        let mark = &self.marks[self.rising[lower]];
        let lands = self.grid.at(self.row - 1, mark.column).kind() == Kind::Line;
        match mark {
            _ if mark.is_foreign => UNLIKELY_STROKE,
            _ if mark.is_between_words() || mark.is_plus() || lands => EXPLAINED_END,
            _ => LOOSE_END,
        }
    }

    fn pair(&self, upper: usize, lower: usize, drift: Column) -> Option<Cost> {
        let (open, mark) = (&self.open[upper], &self.marks[self.rising[lower]]);
        let step = open.step(mark, drift);
        let cost = match open.side() {
            Some(_) if open.column <= self.pinned_until && mark.column != open.column => None,
            Some(side) => self.part(open, side, self.rising[lower], step),
            None => self.connector(upper, lower, step),
        };
        // After a drifted row, going back is likelier than staying out.
        let offset =
            2 * Cost::from(mark.column != open.earlier) + Cost::from(mark.column != open.column);
        cost.map(|cost| cost + offset)
    }
}
