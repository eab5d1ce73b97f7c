//! Writes the rows again, with each stretch resized to put its rails in their columns.

use super::Layout;
use super::labels::Moves;
use super::runs::Run;
use super::stretch::Stretch;
use crate::grid::{Column, Kind};
use crate::recognize::MarkId;

/// The rows that have no `stretches` have no `moves`, and stay as they are.
pub(super) fn redraw(
    layout: &Layout,
    stretches: &[Stretch],
    pushes: &[Column],
    moves: &Moves,
) -> String {
    let grid = layout.grid;
    let shift = |mark: Option<MarkId>| {
        mark.map_or(0, |id| {
            layout.place(id) + pushes[layout.shape.rail_of(id)] - layout.shape.marks[id].column
        })
    };
    let whole = grid.whole();
    let mut text = String::with_capacity(whole.len() + whole.len() / 4);
    let (mut resizes, mut copied) = (Vec::new(), 0);
    let (mut moves, mut labels) = (moves.iter().peekable(), Vec::new());
    for row in stretches.chunk_by(|a, b| a.row == b.row) {
        let index = row[0].row;
        labels.clear();
        while let Some((&(_, start), &by)) = moves.next_if(|&(&(row, _), _)| row <= index) {
            labels.push((start, by));
        }
        for stretch in row {
            let start_shift = shift(stretch.left);
            let end_shift = stretch.right.map(|right| shift(Some(right)));
            if !labels.is_empty() || end_shift.is_some_and(|end_shift| end_shift != start_shift) {
                plan(
                    layout,
                    stretch,
                    start_shift,
                    end_shift,
                    &labels,
                    &mut resizes,
                );
            }
        }
        resizes.sort_by_key(|(run, _)| run.columns.end);
        let byte = |column| grid.row_start(index) + grid.byte(index, column);
        for (run, change) in resizes.drain(..) {
            let cut = byte(run.columns.end + change.min(0)).max(copied);
            text.push_str(&whole[copied..cut]);
            copied = cut;
            if change > 0 {
                text.extend(std::iter::repeat_n(
                    run.glyph,
                    (change / run.glyph_width) as usize,
                ));
            } else {
                copied = byte(run.columns.end).max(cut);
            }
        }
    }
    text + &whole[copied..]
}

/// Adds the resizes that move a stretch's end by `end_shift`, and those of its row's `labels` that
/// are in it: each is a first column, and how far to move.
fn plan(
    layout: &Layout,
    stretch: &Stretch,
    start_shift: Column,
    end_shift: Option<Column>,
    labels: &[(Column, Column)],
    resizes: &mut Vec<(Run, Column)>,
) {
    let mut shift = start_shift;
    let mut spare = stretch.spare();
    let elastic = stretch.elastic.as_ref();
    let is_padded = elastic.is_some_and(|run| run.glyph == ' ') || end_shift.is_none();
    let first = labels.partition_point(|&(start, _)| start < stretch.columns.start);
    let labels = labels[first..].iter();
    let labels = labels.take_while(|&&(start, _)| is_padded && start < stretch.columns.end);
    let mut reserve = stretch.reserve.as_ref();
    for &(start, wanted) in labels {
        let Some(gap) = gap_before(layout, stretch, start) else {
            continue;
        };
        if elastic.is_some_and(|run| run.columns.end <= start) {
            break;
        }
        if let Some(run) = reserve.take_if(|run| run.columns.end == start) {
            spare -= run.spare;
        }
        let most = end_shift.map_or(Column::MAX, |end_shift| end_shift + spare);
        let change = (wanted.min(most) - shift).max(-gap.spare);
        shift += change;
        resizes.push((gap, change));
    }
    let (Some(end_shift), Some(elastic)) = (end_shift, elastic) else {
        return;
    };
    let change = (end_shift - shift).max(-elastic.spare);
    if change != 0 {
        resizes.push((elastic.clone(), change));
    }
    if let Some(reserve) = reserve.filter(|_| shift + change != end_shift) {
        resizes.push((reserve.clone(), end_shift - shift - change));
    }
}

/// The spaces before a label, if they are enough to set it apart from what stands to its left.
fn gap_before(layout: &Layout, stretch: &Stretch, label: Column) -> Option<Run> {
    let is_space = |column: &Column| layout.grid.at(stretch.row, *column).kind() == Kind::Space;
    let start = label
        - (stretch.columns.start..label)
            .rev()
            .take_while(is_space)
            .count() as Column;
    // Some writers put two spaces after a sentence.
    let is_in_prose =
        label - start == 2 && ".!?:".contains(layout.grid.at(stretch.row, start - 1).glyph());
    match start {
        0 => Some(Run::spaces(0..label, 0)),
        _ => (label - start >= 2 && !is_in_prose).then(|| Run::spaces(start..label, 2)),
    }
}
