//! Solves columns and redraws rows.

mod flow;
mod growth;
mod intent;
mod labels;
mod redraw;
mod runs;
mod solver;
mod stretch;

use crate::grid::{Column, Grid};
use crate::recognize::{MarkId, Shape};
pub(crate) use flow::Effort;
pub(crate) use intent::intended_columns;
use stretch::{Stretch, Stretches};

/// The diagram's text with the `chosen` marks in their `intended` columns, and room for every label.
/// Spaces before `cursor`, a row and a column, count as text.
pub(crate) fn realign(
    grid: &Grid,
    shape: &Shape,
    intended: &[Column],
    chosen: &[bool],
    cursor: Option<(usize, Column)>,
    effort: &mut Effort,
) -> Option<String> {
    let layout = Layout::new(grid, shape, intended, chosen);
    let mut stretches = Stretches::new(grid, shape, intended, cursor);
    let moved = layout
        .drawn
        .iter()
        .filter(|&&id| layout.place(id) != shape.marks[id].column);
    stretches.add(moved.map(|&id| shape.marks[id].row));
    let mut pushes = vec![0; shape.rails.len()];
    if !stretches
        .read
        .iter()
        .all(|stretch| stretch.can_change_by(layout.change(stretch)))
    {
        stretches.add(0..grid.height());
        pushes = growth::pushes(&layout, &stretches.read, effort)?;
    }
    let moves = labels::moves(&layout, &pushes);
    if !moves.is_empty() {
        stretches.add(moves.keys().map(|&(row, _)| row));
    }
    Some(redraw::redraw(&layout, &stretches.read, &pushes, &moves))
}

/// Where each mark goes if no label needs more room.
struct Layout<'a> {
    grid: &'a Grid<'a>,
    shape: &'a Shape,
    places: Vec<Column>,
    /// The marks that are drawing, in reading order.
    drawn: Vec<MarkId>,
    /// Where each row starts in `drawn`, and where the last ends.
    row_starts: Vec<usize>,
}

impl<'a> Layout<'a> {
    /// A mark that is out and was not chosen keeps its distance from the mark to its left.
    fn new(grid: &'a Grid, shape: &'a Shape, intended: &[Column], chosen: &[bool]) -> Self {
        let mut places: Vec<Column> = shape.marks.iter().map(|mark| mark.column).collect();
        let mut drawn = Vec::with_capacity(places.len());
        let mut row_starts = Vec::with_capacity(grid.height() + 1);
        row_starts.push(0);
        for row in 0..grid.height() {
            let mut shift = 0;
            for id in shape.drawn_on(row) {
                let to_intended = intended[shape.rail_of(id)] - places[id];
                if chosen[id] || to_intended == 0 {
                    shift = to_intended;
                }
                places[id] += shift;
                drawn.push(id);
            }
            row_starts.push(drawn.len());
        }
        Self {
            grid,
            shape,
            places,
            drawn,
            row_starts,
        }
    }

    fn place(&self, mark: MarkId) -> Column {
        self.places[mark]
    }

    /// By how much a stretch must widen to put its ends in their places.
    #[inline(always)]
    fn change(&self, stretch: &Stretch) -> Column {
        let shift = |mark: Option<MarkId>| {
            mark.map_or(0, |id| self.places[id] - self.shape.marks[id].column)
        };
        shift(stretch.right) - shift(stretch.left)
    }

    /// The marks at or before, and after, a place on `row`, and the column of what will stand there.
    fn locate(&self, row: usize, place: Column) -> (Option<MarkId>, Option<MarkId>, Column) {
        let marks = &self.shape.marks;
        let own = self
            .row_starts
            .get(row..)
            .and_then(|starts| starts.first_chunk())
            .map_or(&[][..], |&[start, end]| &self.drawn[start..end]);
        let after = own.partition_point(|&id| self.places[id] <= place);
        let (left, right) = (own[..after].last().copied(), own.get(after).copied());
        let column = place + left.map_or(0, |id| marks[id].column - self.places[id]);
        (
            left,
            right,
            right.map_or(column, |id| column.min(marks[id].column - 1)),
        )
    }
}
