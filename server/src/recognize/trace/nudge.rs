//! The cheapest explanation of a crooked row: one run of spaces is too long or too short.
//!
//! ```text
//! +---+----+---+
//! | a   | b  | c |      Two spaces fewer after `a`, and every bar meets two strokes.
//! +---+----+---+
//! ```
//!
//! The sweep pairs each row with the one above, and a shifted row can offer it a closer partner than
//! the right one. This looks at the rows on both sides, and only at their cells.

use crate::grid::{
    Cell, Column, Direction, Footing, Grid, Kind, Position, Row, StrokeEnd, Strokes, is_rounded,
};
use crate::model::{Mark, MarkId, MarkIds, Marks, Rails};

const MAX_NUDGE: i32 = 8;
/// How many marks before a gap to try as the first that moved, which keeps a wide row linear.
const MAX_STARTS: usize = 16;

/// Moves a mark, and all after it on its row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Nudge {
    pub first: MarkId,
    pub shift: i32,
}

impl Nudge {
    /// Whether every mark that it moves is already linked to where it would go, and the first both ways.
    pub fn is_known_to(&self, rails: &Rails) -> bool {
        let marks = &rails.marks;
        MarkIds::new(self.first, marks.on(marks[self.first].row).end).all(|id| {
            let rail = &rails[rails.rail_of(id)];
            let ends = [rail.first, rail.last];
            let is_there = |&end: &MarkId| marks[end].column == marks[id].column + self.shift;
            let may_end = |&end: &MarkId| end == id && id != self.first;
            ends.iter().any(is_there) && ends.iter().all(|end| is_there(end) || may_end(end))
        })
    }
}

/// The nudges that leave their rows whole, from the top down.
pub(super) fn find(grid: &Grid, marks: &Marks) -> Vec<Nudge> {
    let on_row = |row| {
        let gap = first_gap(grid, marks, row)?;
        let near = marks
            .each_on(row)
            .filter(|(_, mark)| mark.column.distance(gap) <= MAX_NUDGE);
        let nudges = near.flat_map(|(id, mark)| {
            let starts = MarkIds::new(marks.on(row).start, id + 1)
                .rev()
                .take(MAX_STARTS);
            // Or the gap is a deleted wall, and the rest of its row is one column short.
            let shifts = [gap - mark.column, 1];
            starts.flat_map(move |first| shifts.map(|shift| Nudge { first, shift }))
        });
        let gains = nudges.filter_map(|nudge| Some((gain(grid, marks, nudge)?, nudge)));
        // Of two that gain as much, the one that moves less.
        let best = gains.max_by_key(|&(gain, nudge)| (gain, nudge.first, -nudge.shift.abs()));
        best.map(|(_, nudge)| nudge)
    };
    grid.rows().filter_map(on_row).collect()
}

/// The text with `nudges` made.
pub(super) fn apply(grid: &Grid, marks: &Marks, nudges: &[Nudge]) -> String {
    let mut text = grid.whole().to_owned();
    for nudge in nudges.iter().rev() {
        let Mark { row, column, .. } = marks[nudge.first];
        let end = grid.row_start(row) + grid.byte(row, column);
        let (removed, added) = ((-nudge.shift).max(0), nudge.shift.max(0));
        text.replace_range(end - removed as usize..end, &" ".repeat(added as usize));
    }
    text
}

/// The first column in which a row interrupts a line that is otherwise whole, with a bar close by.
fn first_gap(grid: &Grid, marks: &Marks, row: Row) -> Option<Column> {
    let is_gap = |&column: &Column| {
        let has_bar_near = || {
            let near = grid.cells_in(row, column - MAX_NUDGE..column + MAX_NUDGE + 1);
            near.iter().any(|cell| cell.is(Kind::Bar))
        };
        !grid.at(row, column).has(Strokes::VERTICAL)
            && grid.at(row + 1, column).has(Strokes::UP)
            && has_bar_near()
            && is_whole_around(grid, Position::new(row, column))
    };
    let above = marks
        .each_on(row - 1)
        .filter(|(_, mark)| mark.has(Strokes::DOWN));
    above.map(|(_, mark)| mark.column).find(is_gap)
}

/// Whether the lines above and below a cell both come to a proper end. If not, they are what is out.
fn is_whole_around(grid: &Grid, at: Position) -> bool {
    [Direction::Up, Direction::Down]
        .into_iter()
        .all(|direction| {
            let last = StrokeEnd { at, direction }.followed(grid);
            !grid.cell(last.at).is(Kind::Bar) || last.footing(grid).holds()
        })
}

/// How many more joints a nudge makes than it breaks, if it leaves no end worse off.
fn gain(grid: &Grid, marks: &Marks, Nudge { first, shift }: Nudge) -> Option<i32> {
    let Mark { row, column, .. } = marks[first];
    let spaces = grid.cells_in(row, column + shift.min(0) - 1..column);
    if !marks[first].is(Kind::Bar)
        || column + shift <= Column(0)
        || !spaces.iter().all(|cell| cell.is(Kind::Space))
    {
        return None;
    }
    let (mut gain, mut is_bridged, mut is_whole) = (0, false, true);
    // A bar that holds where it is may be a divider, and then a loose one after it is the wall.
    let holds_already =
        StrokeEnd::of(grid, marks[first].position()).all(|end| end.footing(grid).holds());
    let mut broken = 0;
    for id in MarkIds::new(first, marks.on(row).end) {
        let at = marks[id].position();
        let mut joints = 0;
        for end in StrokeEnd::of(grid, at) {
            let moved = StrokeEnd {
                at: at.moved(Direction::Right, shift),
                ..end
            };
            let was = end.footing(grid);
            let is = match moved.footing(grid) {
                Footing::Nothing if would_curve(grid, &marks[id], moved) => Footing::Curve,
                footing => footing,
            };
            if end.is_firm(grid)
                && !is.holds()
                && (was.holds() || !marks[id].is_between_words && (id == first || holds_already))
            {
                return None;
            }
            joints += i32::from(is == Footing::Joint || is == Footing::Curve);
            gain -= i32::from(end.goes_on(grid));
            broken += i32::from(was == Footing::Joint);
        }
        gain += joints;
        is_whole &= joints == 2;
        is_bridged |= joints == 2 && marks[id].is(Kind::Bar);
    }
    // A row of connectors between two rows of boxes would fit their corners just as well.
    let is_meant = holds_already && first == marks.on(row).start && broken > 1;
    (is_bridged && !is_meant && gain >= if is_whole { 1 } else { 2 }).then_some(gain)
}

/// Whether a mark would be in a rounded corner that bulges, once its end is at `moved`.
fn would_curve(grid: &Grid, mark: &Mark, moved: StrokeEnd) -> bool {
    Direction::SIDES.into_iter().any(|side| {
        let other = grid.cell(moved.ahead().step(side));
        let bulges_to = |corner: Cell, bar: Cell, turn, outwards: Direction| {
            is_rounded(corner, turn) && !corner.has(outwards.stroke()) && bar.is(Kind::Bar)
        };
        bulges_to(mark.cell, other, moved.direction, side)
            || bulges_to(
                other,
                mark.cell,
                moved.direction.opposite(),
                side.opposite(),
            )
    })
}
