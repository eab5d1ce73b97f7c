//! Writes the rows again, with each stretch resized to put its rails in their columns.

use std::iter::repeat_n;

use super::labels::Moves;
use super::runs::{LABEL_GAP, Run};
use super::stretch::Stretch;
use super::{Placement, Pushes, left_half};
use crate::grid::{Column, Grid, Interval, Kind, Position, Strokes};
use crate::model::MarkId;

/// A run, and how many columns it gains.
type Resize = (Run, i32);

pub(super) fn redraw(
    placement: &Placement,
    stretches: &[Stretch],
    pushes: &Pushes,
    moves: &Moves,
) -> String {
    let (grid, whole) = (placement.grid, placement.grid.whole());
    let shift = |id: MarkId| placement.shift(id) + pushes[placement.rails.rail_of(id)];
    let (mut text, mut copied) = (String::with_capacity(whole.len()), 0);
    let mut resizes = Vec::new();
    for stretch in stretches {
        let (start_shift, end_shift) = (stretch.left.map_or(0, shift), stretch.right.map(shift));
        let change = end_shift.map_or(0, |end_shift| end_shift - start_shift);
        let has_grown = change > placement.change(stretch);
        match centred(stretch, change).filter(|_| has_grown && !has_moves(stretch, moves)) {
            Some(halves) => resizes.extend(halves),
            None => plan(grid, stretch, start_shift, end_shift, moves, &mut resizes),
        }
        if stretch.right.is_none() {
            let moved = start_shift + resizes.iter().map(|(_, change)| change).sum::<i32>();
            resizes.extend(lengthened(placement, stretch, |id| shift(id) - moved));
        }
        resizes.sort_by_key(|(run, _)| run.columns.end);
        let byte = |column| grid.row_start(stretch.row) + grid.byte(stretch.row, column);
        for (run, change) in resizes.drain(..) {
            let cut = byte(run.columns.end + change.min(0)).max(copied);
            text.push_str(&whole[copied..cut]);
            text.extend(repeat_n(
                run.glyph,
                (change.max(0) / run.glyph_width) as usize,
            ));
            copied = byte(run.columns.end).max(cut);
        }
    }
    text + &whole[copied..]
}

/// Lengthens the line or arrow that ends a row's drawing, if a stroke that lands on it would move
/// off its end.
///
/// ```text
/// Stores ═════      Stores ════════      ├────▶ mill      ├───────▶ mill
/// │ rye     │       │ rye        │        rye │            rye    │
/// ```
fn lengthened(
    placement: &Placement,
    stretch: &Stretch,
    shift: impl Fn(MarkId) -> i32,
) -> Option<Resize> {
    let (Placement { grid, rails, .. }, row) = (placement, stretch.row);
    let cells = grid.cells_in(row, stretch.columns.clone());
    let head = cells.iter().rposition(|cell| cell.is_drawn());
    let head = head.filter(|&at| cells[at].is(Kind::Head) && cells[at].has(Strokes::LEFT));
    let cells = &cells[..head.unwrap_or(cells.len())];
    let last = *cells
        .last()
        .filter(|cell| cell.is(Kind::Line) && cell.width() == 1)?;
    let length = cells.iter().rev().take_while(|&&cell| cell == last).count();
    let end = stretch.columns.start + cells.len() as i32;
    let columns = end - length as i32..end;
    let reach = columns.start..end + i32::from(head.is_some());
    let landing = |row, stroke| {
        let lands = |id: &MarkId| {
            let mark = &rails.marks[*id];
            mark.has(stroke) && !mark.is_plus() && reach.contains(&mark.column)
        };
        rails.drawn_on(row).rfind(lands)
    };
    let landings = [
        landing(row - 1, Strokes::DOWN),
        landing(row + 1, Strokes::UP),
    ];
    let falls_off = |&id: &MarkId| rails.marks[id].column + shift(id) >= columns.end;
    let change = landings
        .into_iter()
        .flatten()
        .filter(falls_off)
        .map(&shift)
        .max()?;
    let run = Run {
        columns,
        spare: 0,
        glyph: last.glyph(),
        glyph_width: 1,
    };
    Some((run, change))
}

/// Splits a change between the two sides of a centred text.
fn centred(stretch: &Stretch, change: i32) -> Option<[Resize; 2]> {
    let (before, after) = stretch.counterweight.clone().zip(stretch.elastic.clone())?;
    let (left, right) = (before.columns.length(), after.columns.length());
    let half = match change {
        0.. => left_half(change, left, right),
        // The line that was too long gives up what it has more on the right first.
        _ => (right + change - left).min(0) / 2,
    };
    let half = (half - half % before.glyph_width).max(-before.spare);
    (change - half >= -after.spare).then_some([(before, half), (after, change - half)])
}

/// Whether a label in a stretch belongs to a stroke or to another box, and so goes with that.
fn has_moves(stretch: &Stretch, moves: &Moves) -> bool {
    let at = |column| Position::new(stretch.row, column);
    let mut own = moves.range(at(stretch.columns.start)..at(stretch.columns.end));
    own.next().is_some()
}

/// Adds the resizes that move the labels in a stretch as far as they can go, and its end by
/// `end_shift`. The last stretch of a row has no end to keep.
fn plan(
    grid: &Grid,
    stretch: &Stretch,
    start_shift: i32,
    end_shift: Option<i32>,
    moves: &Moves,
    resizes: &mut Vec<Resize>,
) {
    let (elastic, mut reserve) = (stretch.elastic.as_ref(), stretch.reserve.as_ref());
    let (mut shift, mut spare) = (start_shift, stretch.spare());
    // Labels move by the spaces before them, which the padding after them makes up for.
    let labels_end = match elastic {
        Some(run) if run.is_spaces() => run.columns.end,
        _ if end_shift.is_none() => stretch.columns.end,
        _ => stretch.columns.start,
    };
    let at = |column| Position::new(stretch.row, column);
    for (start, &wanted) in moves.range(at(stretch.columns.start)..at(labels_end)) {
        let Some(gap) = gap_before(grid, stretch, start.column) else {
            continue;
        };
        if let Some(run) = reserve.take_if(|run| run.columns.end == start.column) {
            spare -= run.spare;
        }
        let max = end_shift.map_or(i32::MAX, |end_shift| end_shift + spare);
        let change = (wanted.min(max) - shift).max(-gap.spare);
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
fn gap_before(grid: &Grid, stretch: &Stretch, label: Column) -> Option<Run> {
    let is_space = |&column: &Column| grid.at(stretch.row, column).is(Kind::Space);
    let spaces = stretch
        .columns
        .start
        .until(label)
        .rev()
        .take_while(is_space);
    let start = spaces.last().unwrap_or(label);
    if start == Column(0) {
        return Some(Run::spaces(start..label, 0));
    }
    // Some writers put two spaces after a sentence.
    let is_in_prose =
        label - start == 2 && ".!?:".contains(grid.at(stretch.row, start - 1).glyph());
    (label - start >= LABEL_GAP && !is_in_prose).then(|| Run::spaces(start..label, LABEL_GAP))
}
