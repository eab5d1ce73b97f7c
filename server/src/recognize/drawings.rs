//! Cuts a block into its separate drawings, so that each is judged by itself.
//!
//! Two blank rows always separate. One blank row, or some rows of prose, separate unless a line
//! leads across:
//!
//! ```text
//! └──┬──┘     └─────┘
//!    │        Figure 2
//!  flour      ┌─────┐
//!    │
//! ```
//!
//! Columns play no part in it, so a repair never changes how its block is cut.

use std::ops::Range;

use super::MAX_LABEL_ROWS;
use crate::config::AmbiguousWidth;
use crate::grid::{Cell, Direction, Grid, Kind, Row, may_be_stroke};
use crate::source::{Cutter, is_banner_row};

/// One drawing of a block, with the captions that touch it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Drawing<'a> {
    /// The block's rows that it takes.
    pub rows: Range<usize>,
    pub text: &'a str,
}

/// The drawings in a block's text, in order.
pub(crate) fn drawings(text: &str) -> Vec<Drawing<'_>> {
    let rows: Vec<&str> = text.split('\n').collect();
    let mut ranges: Vec<Range<usize>> = Vec::new();
    let mut last_drawn = None;
    for row in (0..rows.len()).filter(|&row| is_drawn(rows[row])) {
        match (ranges.last_mut(), last_drawn.replace(row)) {
            (Some(range), Some(last)) if is_linked(&rows[last..=row]) => range.end = row + 1,
            _ => ranges.push(row..row + 1),
        }
    }
    add_captions(&rows, &mut ranges);

    let starts = rows.iter().scan(0, |next, row| {
        Some(std::mem::replace(next, *next + row.len() + 1))
    });
    let starts: Vec<usize> = starts.chain([text.len() + 1]).collect();
    let drawing = |rows: Range<usize>| Drawing {
        text: &text[starts[rows.start]..starts[rows.end] - 1],
        rows,
    };
    ranges.into_iter().map(drawing).collect()
}

fn is_blank(row: &str) -> bool {
    row.trim_start().is_empty()
}

/// Whether a row may have a stroke in it. Any other is prose, or blank.
fn is_drawn(row: &str) -> bool {
    let is_head = |word| matches!(word, "v" | "V" | "^");
    let is_dotted = || row.trim_start().starts_with(": ") && row.trim_end().ends_with(" :");
    row.trim_start().contains(may_be_stroke)
        || row.contains("--")
        || row.split(' ').any(is_head)
        || is_banner_row(row)
        || is_dotted()
}

/// Whether the first and last of `rows`, which have only prose and blank rows between them, are
/// parts of one drawing.
fn is_linked(rows: &[&str]) -> bool {
    let [first, between @ .., last] = rows else {
        return true;
    };
    if between.is_empty() {
        return true;
    }
    let is_two_blanks = |two: &[&str]| two.iter().all(|row| is_blank(row));
    if between.len() > MAX_LABEL_ROWS as usize || between.windows(2).any(is_two_blanks) {
        return false;
    }
    let (down, up) = (lead(first, Direction::Down), lead(last, Direction::Up));
    match between.iter().any(|row| is_blank(row)) {
        true => down.min(up) != Lead::None || down.max(up) == Lead::Arrow,
        false => down.max(up) != Lead::None,
    }
}

/// How plainly a row says that the drawing goes on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lead {
    None,
    Line,
    Arrow,
}

fn lead(row: &str, direction: Direction) -> Lead {
    let grid = Grid::new(row, AmbiguousWidth::Narrow, 4);
    let of_cell = |cell: &Cell| match cell.kind() {
        Kind::Head if cell.pointing() == direction => Lead::Arrow,
        _ if cell.has(direction.stroke()) && cell.glyph() != '+' => Lead::Line,
        _ => Lead::None,
    };
    let leads = grid.cells(Row(0)).iter().map(of_cell);
    leads.max().unwrap_or(Lead::None)
}

/// Gives each drawing the prose that touches it. Prose between two is shared out.
fn add_captions(rows: &[&str], ranges: &mut [Range<usize>]) {
    let mut taken = 0;
    for index in 0..ranges.len() {
        let Range { start, end } = ranges[index];
        let next = ranges.get(index + 1).map_or(rows.len(), |next| next.start);
        let is_shared = next < rows.len() && !rows[end..next].iter().any(|row| is_blank(row));
        let limit = if is_shared {
            (end + next).div_ceil(2)
        } else {
            next
        };
        let above = caption_rows((taken..start + 1).rev().map(|row| rows[row]), Direction::Up);
        let below = caption_rows(rows[end - 1..limit].iter().copied(), Direction::Down);
        taken = end + below;
        ranges[index] = start - above..taken;
    }
}

/// How many rows after the first of `rows`, which is drawn, belong with it. An arrow may point at
/// them from across a blank row.
fn caption_rows<'a>(mut rows: impl Iterator<Item = &'a str>, direction: Direction) -> usize {
    let drawn = rows.next().unwrap_or_default();
    let near: Vec<&str> = rows.take(MAX_LABEL_ROWS as usize).collect();
    let is_after_blank =
        matches!(near[..], [blank, prose, ..] if is_blank(blank) && !is_blank(prose));
    let gap = usize::from(is_after_blank && lead(drawn, direction) == Lead::Arrow);
    gap + near[gap..].iter().take_while(|row| !is_blank(row)).count()
}

/// How an open plain text is kept in sections.
pub(crate) const CUTTER: Cutter = Cutter { cuts, reach: REACH };
/// Rows further apart than this have no say in whether each other starts a drawing.
const REACH: usize = MAX_LABEL_ROWS as usize + 2;

/// The rows that start a drawing, and those of prose that no drawing is near.
fn cuts(text: &str) -> Vec<usize> {
    let (mut cuts, mut prose_start) = (Vec::new(), 0);
    for Drawing { rows, .. } in drawings(text) {
        cuts.extend(prose_start..rows.start.saturating_sub(REACH));
        cuts.push(rows.start);
        prose_start = rows.end + REACH;
    }
    cuts.extend(prose_start..text.split('\n').count().saturating_sub(REACH));
    cuts
}
