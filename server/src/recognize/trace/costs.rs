//! What it costs to believe that two strokes in neighbouring rows belong together.
//!
//! Two strokes are paired when that costs less than leaving both without a partner. A pair's *step*
//! is how far the lower stroke is out, after the drift to its left.

use super::align::{Cost, Pair, Sequences, align};
use super::candidate::Side;
use super::chains::MAX_LABEL_ROWS;
use super::strand::Strand;
use crate::grid::{Cell, Column, Direction, Footing, Grid, Kind, Row, StrokeEnd, Strokes};
use crate::model::{Mark, MarkId, Marks};
use crate::recognize::lookalike::{FrozenRows, caps_a_measure};

/// The longest step that a connector may take by itself. Any longer one is *far*.
pub(super) const CONNECTOR_TOLERANCE: i32 = 3;
/// How many strokes to the right are checked for sharing a drift.
const MAX_DRIFT_SEARCH: usize = 16;
/// How far to the left of a stroke the label that pushed it may end.
const MAX_LABEL_DISTANCE: i32 = 80;
/// How long a line must be for a `.` or `'` at its end to be surely a corner.
const MIN_CORNER_LINE: usize = 4;

// The costs of leaving a stroke without a partner.
const LOST_WALL: Cost = 90;
/// For a divider, and for a connector that has a partner right beneath it.
const LOST_RAIL: Cost = 70;
/// For a wall that opens to let a line through.
const PIERCED_WALL: Cost = 60;
const LOOSE_END: Cost = 25;
/// For a stroke that lands on a line, is a `+`, or may be part of a sentence.
const EXPLAINED_END: Cost = 15;
const UNLIKELY_STROKE: Cost = 4;

// The costs of a wall that goes on in a doubtful glyph.
/// For a glyph in the wall's column that no box has.
const ODD_GLYPH: Cost = 40;
/// For a `v` or `↓` that ends a label in the wall's column. Only losing the wall is worse.
const LABEL_GLYPH: Cost = LOST_WALL - 1;
/// For an ASCII `|` near a Unicode wall.
const FOREIGN_GLYPH: Cost = LOST_RAIL;
/// Added for a glyph short of the right wall that may be part of the text.
const GLYPH_IN_TEXT: Cost = LOOSE_END;

// The costs of a step.
const WALL_STEP: StepCost = StepCost::new(16, 1, 36);
/// For a left wall under a `+---+`, where its box may just as well have ended.
const STEP_AFTER_BORDER: StepCost = StepCost::new(12, 8, CONNECTOR_TOLERANCE);
const CONNECTOR_STEP: StepCost = StepCost::new(14, 4, CONNECTOR_TOLERANCE);
/// For a connector that an edited label pushed, which may be any distance.
const PUSHED_STEP: StepCost = StepCost::new(20, 1, 8);

// Tie-breakers, added to any pair. After a drifted row, going back is likelier than staying out.
const AWAY_FROM_HOME: Cost = 2;
const AWAY_FROM_ABOVE: Cost = 1;

struct StepCost {
    base: Cost,
    per_column: Cost,
    /// A longer step costs no more than one of this many columns.
    max_columns: i32,
}

impl StepCost {
    const fn new(base: Cost, per_column: Cost, max_columns: i32) -> Self {
        Self {
            base,
            per_column,
            max_columns,
        }
    }

    fn of(&self, step: i32) -> Cost {
        self.base + self.per_column * step.min(self.max_columns) as Cost
    }
}

/// The strands that are open above a row, and the row's own upward strokes.
pub(super) struct RowMatcher<'a> {
    grid: &'a Grid,
    marks: &'a Marks,
    frozen_rows: &'a FrozenRows,
    row: Row,
    strands: &'a [Strand],
    rising: &'a [MarkId],
    /// Set for a row whose strokes do not add up, in which no step may be far.
    is_cautious: bool,
    /// The walls up to this column are in place, with no text before them to have moved them.
    pinned_until: Option<Column>,
}

impl<'a> RowMatcher<'a> {
    pub fn new(
        grid: &'a Grid,
        marks: &'a Marks,
        frozen_rows: &'a FrozenRows,
        row: Row,
        strands: &'a [Strand],
        rising: &'a [MarkId],
    ) -> Self {
        Self {
            grid,
            marks,
            frozen_rows,
            row,
            strands,
            rising,
            is_cautious: false,
            pinned_until: last_pinned_wall(grid, row, strands),
        }
    }

    pub fn pairs(&self) -> Vec<Pair> {
        align(self)
    }

    /// Pairs again after a wall was lost, when a far pair is more likely a miscount than a label.
    pub fn cautious_pairs(&mut self) -> Vec<Pair> {
        self.is_cautious = true;
        align(self)
    }

    pub fn loses_a_wall(&self, pairs: &[Pair]) -> bool {
        self.strands.iter().enumerate().any(|(upper, strand)| {
            matches!(strand.side(), Some(Side::Left | Side::Right))
                && !strand.may_end
                && pairs.binary_search_by_key(&upper, |pair| pair.0).is_err()
                && !self.is_pierced(strand)
        })
    }

    /// Whether an edited label explains a connector's step: the rest of the row moved with it, or
    /// the connector is back in its column on the next row.
    ///
    /// ```text
    /// │ rye │   │          rye │
    /// │ barley │   │       barley │
    ///                      oat │
    /// ```
    pub fn is_explained_by_label(&self, upper: usize, lower: usize) -> bool {
        let (strand, mark) = (&self.strands[upper], &self.marks[self.rising[lower]]);
        let has_as_many_after = self.strands.len() - upper == self.rising.len() - lower;
        if !has_as_many_after || self.is_cautious || strand.missed > 0 || mark.is_foreign {
            return false;
        }
        let (above, offset) = (&self.marks[strand.mark], mark.column - strand.column);
        let after = (self.strands[upper + 1..].iter()).zip(&self.rising[lower + 1..]);
        let mut moved_along = after
            .take(MAX_DRIFT_SEARCH)
            .take_while(|&(other, &id)| self.marks[id].column - other.column == offset)
            .peekable();
        let has_no_rival = upper == lower
            && (!above.is_plus() || above.is_junction())
            && !self.rises_at(self.row, strand.column);
        let is_after_space = self.grid.at(self.row, mark.column - 1).is(Kind::Space);
        let comes_back = mark.has(Strokes::DOWN)
            && (strand.is_linked || is_after_space && !mark.is_plus())
            && self.rises_at(self.row + 1, strand.column)
            && !self.rises_at(self.row + 1, mark.column);
        let has_label =
            |mark: &Mark| self.has_text(mark.row, mark.column - MAX_LABEL_DISTANCE, mark.column);
        let has_row_moved = has_no_rival && moved_along.peek().is_some()
            || moved_along.any(|(other, _)| other.member.is_some());
        has_no_rival && comes_back && has_label(mark)
            || has_row_moved && (has_label(mark) || has_label(above))
    }

    /// Whether either end already goes on in a curve, and so is not out of line.
    fn is_curve(&self, strand: &Strand, mark: &Mark) -> bool {
        let ends = [
            (&self.marks[strand.mark], Direction::Down),
            (mark, Direction::Up),
        ];
        ends.into_iter().any(|(mark, direction)| {
            let at = mark.position();
            mark.cell.glyph().is_ascii()
                && StrokeEnd { at, direction }.footing(self.grid) == Footing::Curve
        })
    }

    /// Whether a mark goes on from a line in its own column, which something has covered.
    fn resumes_a_line(&self, mark: &Mark) -> bool {
        let above = mark.position().ray(Direction::Up);
        let mut above = above
            .take(MAX_LABEL_ROWS as usize)
            .map(|at| self.grid.cell(at));
        let is_cover = |cell: &Cell| matches!(cell.kind(), Kind::Text | Kind::Line);
        let is_covered = above.next().is_some_and(|cell| is_cover(&cell));
        is_covered
            && (above.find(|cell| !is_cover(cell))).is_some_and(|cell| cell.has(Strokes::DOWN))
    }

    fn rises_at(&self, row: Row, column: Column) -> bool {
        self.grid.at(row, column).has(Strokes::UP)
    }

    fn has_text(&self, row: Row, from: Column, to: Column) -> bool {
        let cells = self.grid.cells_in(row, from..to);
        cells.iter().rev().any(|cell| cell.is(Kind::Text))
    }

    /// Whether a line or an arrow passes through the gap where a wall would be.
    fn is_pierced(&self, strand: &Strand) -> bool {
        let cell = self.grid.at(self.row, strand.column);
        !cell.is(Kind::Joint) && cell.strokes().has_any(Strokes::HORIZONTAL)
    }

    /// The cost of going on with a wall or a divider in the mark `id`.
    fn member_cost(&self, strand: &Strand, side: Side, id: MarkId, step: i32) -> Option<Cost> {
        let (above, mark) = (&self.marks[strand.mark], &self.marks[id]);
        let is_fitting = fits(side, mark);
        let turns_foreign = mark.is_foreign && !above.is_foreign;
        if step == 0 {
            return Some(match mark {
                _ if strand.meets_inner_corner(self.marks, mark) => ODD_GLYPH,
                _ if is_fitting && !turns_foreign => 0,
                _ if mark.is(Kind::Head) && mark.is_after_word => LABEL_GLYPH,
                _ => ODD_GLYPH,
            });
        }
        let is_far = step > CONNECTOR_TOLERANCE;
        if !is_fitting || is_far && (self.is_cautious || strand.missed > 0) {
            return None;
        }
        if is_far && side == Side::Divider && self.resumes_a_line(mark) {
            return None;
        }
        let is_last = self.marks.right_of(id).is_empty();
        if turns_foreign {
            return (!is_far && (is_last || side == Side::Left)).then_some(FOREIGN_GLYPH);
        }
        // What follows a `+---+` may as well be the next shape.
        let is_after_border = strand.missed == 0 && (strand.may_end || !strand.is_linked);
        if is_after_border && mark.is_plus() && above.is_plus() {
            return None;
        }
        if strand.may_end && self.grid.at(self.row - 1, mark.column).has(Strokes::DOWN) {
            return None;
        }
        if strand.may_end && side == Side::Left {
            // A bar from this border to a junction in the next is a connector between two boxes.
            let beneath = self.grid.at(self.row + 1, mark.column);
            let is_connector = beneath.has(Strokes::UP | Strokes::HORIZONTAL);
            return (!is_far && !is_connector).then(|| STEP_AFTER_BORDER.of(step));
        }
        if self.closes_nothing(strand, side, id) {
            return None;
        }
        if side != Side::Right || mark.column >= strand.column {
            return Some(WALL_STEP.of(step));
        }
        // A glyph short of the right wall may belong to the text of a row that has no wall.
        let is_in_text = mark.is_between_words || self.grid.text(self.row).ends_with("...");
        let is_last_word = is_last && is_in_text && mark.cell.glyph() == '|';
        let is_branch = || {
            let from = mark.end().max(strand.column - MAX_LABEL_DISTANCE);
            mark.is(Kind::Joint)
                && self.is_pierced(strand)
                && self.has_text(self.row, from, strand.column)
        };
        (!is_far || !is_last_word && !is_branch())
            .then(|| WALL_STEP.of(step) + GLYPH_IN_TEXT * Cost::from(is_in_text))
    }

    /// Whether a corner is the turn of a connector or the start of another shape, and no bottom.
    fn closes_nothing(&self, strand: &Strand, side: Side, id: MarkId) -> bool {
        let mark = &self.marks[id];
        let line_start = &self.marks[mark.line_start];
        let goes_on_elsewhere = mark.is_plus()
            && (mark.reaches_left || side == Side::Left)
            && self.rises_at(self.row + 1, mark.column)
            && !self.rises_at(self.row + 1, strand.column);
        match side {
            Side::Left => goes_on_elsewhere,
            Side::Right if goes_on_elsewhere => {
                mark.line_start == id || !self.has_sibling_near(strand, line_start.column)
            }
            Side::Right => {
                !mark.has(Strokes::DOWN) && (mark.line_start == id || !line_start.is(Kind::Joint))
            }
            Side::Divider => false,
        }
    }

    /// Whether a strand of the same candidate comes down near a column.
    fn has_sibling_near(&self, strand: &Strand, column: Column) -> bool {
        let candidate = |strand: &Strand| strand.member.map(|member| member.candidate);
        let (from, to) = (column - CONNECTOR_TOLERANCE, column + CONNECTOR_TOLERANCE);
        let first = self.strands.partition_point(|other| other.column < from);
        let mut near = (self.strands[first..].iter()).take_while(|other| other.column <= to);
        near.any(|other| candidate(other) == candidate(strand))
    }

    fn connector_cost(&self, upper: usize, lower: usize, step: i32) -> Option<Cost> {
        let (strand, mark) = (&self.strands[upper], &self.marks[self.rising[lower]]);
        let cost = match step {
            0 => return Some(0),
            _ if self.is_explained_by_label(upper, lower) => PUSHED_STEP.of(step),
            _ if step > CONNECTOR_TOLERANCE || strand.missed > 0 => return None,
            _ if looks_broken(self.grid, &self.marks[strand.mark], mark) => CONNECTOR_STEP.of(step),
            _ => return None,
        };
        (!self.frozen_rows.of(self.grid)[self.row.index()]).then_some(cost)
    }
}

/// The column of the last left wall that is in place with only spaces and bars before it.
fn last_pinned_wall(grid: &Grid, row: Row, strands: &[Strand]) -> Option<Column> {
    let is_bare = |cell: &&Cell| matches!(cell.kind(), Kind::Space | Kind::Bar);
    let text_start = Column::from_index(grid.cells(row).iter().take_while(is_bare).count());
    let is_pinned = |strand: &&Strand| {
        strand.side() == Some(Side::Left)
            && strand.column == strand.home
            && strand.column < text_start
            && grid.at(row, strand.column).is(Kind::Bar)
    };
    let members = strands.iter().filter(|strand| strand.member.is_some());
    Some(members.take_while(is_pinned).last()?.column)
}

/// Whether a wall or a divider can go on in a mark, or end in it.
pub(super) fn fits(side: Side, mark: &Mark) -> bool {
    let can_end = match side {
        Side::Left => mark.has(Strokes::RIGHT) && !mark.is_junction(),
        Side::Right => mark.has(Strokes::LEFT) && !mark.is_junction(),
        Side::Divider => mark.is_junction(),
    };
    mark.is(Kind::Bar) || mark.is(Kind::Joint) && (mark.has(Strokes::VERTICAL) || can_end)
}

/// Whether two strokes that miss each other look like one broken line. A `+` may face nothing,
/// and any stroke may land on a horizontal line, so one of them must hang in the air, unless both
/// are Unicode junctions, which are drawn to be met.
pub(super) fn looks_broken(grid: &Grid, upper: &Mark, lower: &Mark) -> bool {
    let hangs = |mark: &Mark, row| !mark.is_plus() && !grid.at(row, mark.column).is(Kind::Line);
    let is_measure = caps_a_measure(grid, upper.row, upper.column) && !hangs(upper, upper.row + 1);
    let are_both_heads = upper.is(Kind::Head) && lower.is(Kind::Head);
    let are_junctions = [upper, lower]
        .iter()
        .all(|mark| mark.is_junction() && !mark.is_plus());
    !(is_measure
        || are_both_heads
        || may_be_text(grid, upper, lower)
        || may_be_text(grid, lower, upper))
        && (are_junctions || hangs(upper, upper.row + 1) || hangs(lower, lower.row - 1))
}

/// Whether a mark may be part of a label that `line` runs into, as `|` and `||` are of `a || b`.
fn may_be_text(grid: &Grid, mark: &Mark, line: &Mark) -> bool {
    let beside = |mark: &Mark| [mark.column - 1, mark.end()].map(|at| grid.at(mark.row, at));
    let is_doubled = |mark: &Mark| beside(mark).iter().any(|cell| cell.glyph() == '|');
    let is_in_word = mark.is(Kind::Bar) && beside(mark).iter().all(|cell| cell.is(Kind::Text));
    let is_operator = mark.cell.glyph() == '|'
        && (mark.is_between_words && !line.cell.glyph().is_ascii()
            || is_doubled(mark) && !is_doubled(line));
    let ends_long_line = |side| {
        let mut along = mark.position().ray(side).take(MIN_CORNER_LINE);
        along.all(|at| grid.cell(at).is(Kind::Line))
    };
    let is_punctuation = matches!(mark.cell.glyph(), '.' | '\'')
        && !Direction::SIDES.into_iter().any(ends_long_line);
    mark.is_foreign || is_in_word || is_operator || is_punctuation
}

impl Sequences for RowMatcher<'_> {
    fn upper_len(&self) -> usize {
        self.strands.len()
    }

    fn lower_len(&self) -> usize {
        self.rising.len()
    }

    fn upper_column(&self, upper: usize) -> Column {
        self.strands[upper].column
    }

    fn lower_column(&self, lower: usize) -> Column {
        self.marks[self.rising[lower]].column
    }

    fn skip_upper(&self, upper: usize) -> Cost {
        let strand = &self.strands[upper];
        let above = &self.marks[strand.mark];
        let beneath = self.grid.at(self.row, strand.column);
        match strand.side() {
            Some(_) if strand.may_end => LOOSE_END,
            Some(Side::Left | Side::Right) if self.is_pierced(strand) => PIERCED_WALL,
            Some(Side::Left | Side::Right) => LOST_WALL,
            Some(Side::Divider) if !beneath.is(Kind::Line) => LOST_RAIL,
            _ if strand.missed > 0 || above.is_foreign => UNLIKELY_STROKE,
            _ if above.is_between_words => EXPLAINED_END,
            _ if beneath.has(Strokes::UP) => LOST_RAIL,
            _ if above.is_plus() || beneath.is(Kind::Line) => EXPLAINED_END,
            _ => LOOSE_END,
        }
    }

    fn skip_lower(&self, lower: usize) -> Cost {
        let mark = &self.marks[self.rising[lower]];
        let lands = self.grid.at(self.row - 1, mark.column).is(Kind::Line);
        match mark {
            _ if mark.is_foreign => UNLIKELY_STROKE,
            _ if mark.is_between_words || mark.is_plus() || lands => EXPLAINED_END,
            _ => LOOSE_END,
        }
    }

    fn pair(&self, upper: usize, lower: usize, drift: i32) -> Option<Cost> {
        let (strand, mark) = (&self.strands[upper], &self.marks[self.rising[lower]]);
        let step = strand.step(mark, drift);
        let is_pinned = Some(strand.column) <= self.pinned_until;
        let cost = match strand.side() {
            _ if mark.column != strand.column && self.is_curve(strand, mark) => None,
            Some(_) if is_pinned && mark.column != strand.column => None,
            Some(side) => self.member_cost(strand, side, self.rising[lower], step),
            None => self.connector_cost(upper, lower, step),
        };
        let tie_breaker = AWAY_FROM_HOME * Cost::from(mark.column != strand.home)
            + AWAY_FROM_ABOVE * Cost::from(mark.column != strand.column);
        cost.map(|cost| cost + tie_breaker)
    }
}
