//! The structure rules' findings and unsafe fixes.
//!
//! Structure is judged on the text as its safe fix would leave it. So a crooked line is not a
//! broken one too, and the safe fix cannot bring a finding that was not there before.

use super::reading::Reading;
use super::realign::{Realigner, Repair};
use super::revision::{Revision, byte_before, compose, on_row};
use crate::grid::Direction::{self, Down, Right, Up};
use crate::grid::{Column, Grid, Position, Row, Strokes, display_width};
use crate::model::{Mark, MarkId};
use crate::rules::patch::{self, Change, Patch};
use crate::rules::{self, Fault, Finding, Fix, STRUCTURE_RULES};
use crate::source::{Edit, Point, Span};

/// How many fixes of one drawing also realign what they push, which takes a repair each.
const MAX_REALIGNED_FIXES: usize = 8;
/// How many marks show whether a row is shifted. The bound keeps a wide row linear.
const MAX_SHIFTED_MARKS: usize = 32;
/// Closing a box can show a wall to be crooked, and straightening that can show another gap.
const MAX_ROUNDS: usize = 8;

pub(super) fn faults(reading: &Reading, realigner: &Realigner) -> Vec<Fault> {
    let profile = realigner.settings.profile;
    let mut faults = rules::faults(reading.model(), realigner.context, profile);
    faults.retain(|fault| !realigner.muted.contains(fault.rule));
    faults
}

/// The findings in `reading`, whose safe fix is `repair`.
pub(super) fn findings(
    reading: &Reading,
    repair: Option<&Repair>,
    realigner: &Realigner,
) -> Vec<Finding> {
    if STRUCTURE_RULES
        .iter()
        .all(|&rule| realigner.muted.contains(rule))
    {
        return Vec::new();
    }
    let (realignment, straight) =
        repair.map_or((&[][..], reading), |repair| (&repair.edits, &repair.result));
    let mut realigned = 0;
    let in_place = |fault: Fault| {
        let mut finding = fault.finding(&straight.grid);
        let related = finding.related.as_mut().map(|(span, _)| span);
        for span in related
            .into_iter()
            .chain([&mut finding.span])
            .filter(|_| repair.is_some())
        {
            *span = span_before(&reading.grid, on_row(realignment, span.row), span);
        }
        let Some(Fix::Edits { edits, .. }) = &mut finding.fix else {
            return finding;
        };
        if let Some(undo) = undo_keystroke(reading, &fault, &finding.span) {
            *edits = vec![undo];
            return finding;
        }
        let with_its_realignment = |own: &[Edit]| {
            let row = own[0].span.row;
            compose(
                on_row(realignment, row),
                own,
                straight.grid.text(Row::from_index(row)),
            )
        };
        let rows = edits.chunk_by(|left, right| left.span.row == right.span.row);
        *edits = rows.flat_map(with_its_realignment).collect();
        let pushes = fault
            .patch
            .iter()
            .any(|(_, change)| matches!(change, Change::Insert(_)));
        if pushes && realigned < MAX_REALIGNED_FIXES {
            realigned += 1;
            *edits = then_realigned(reading.text(), edits, realigner);
        }
        finding
    };
    faults(straight, realigner)
        .into_iter()
        .map(in_place)
        .collect()
}

/// `edits`, and the realignment of the rows that they change.
fn then_realigned(text: &str, edits: &[Edit], realigner: &Realigner) -> Vec<Edit> {
    let mut revision = Revision::new(text);
    revision.apply(edits);
    let reading = Reading::new(&revision.text, realigner.context, realigner.settings);
    let is_edited = |mark: MarkId| !on_row(edits, reading.rails.marks[mark].row.index()).is_empty();
    if let Some(repair) = realigner.some(&reading, is_edited) {
        revision.apply(&repair.edits);
    }
    revision.edits
}

/// Takes out the doubled glyph at `span`, or puts back a deleted one, if that one keystroke is what
/// put the rest of its row out of line.
fn undo_keystroke(reading: &Reading, fault: &Fault, span: &Span) -> Option<Edit> {
    let grid = &reading.grid;
    let [(at, change)] = &fault.patch[..] else {
        return None;
    };
    if fault.is_surplus {
        let double = grid.position(Point {
            row: span.row,
            byte: span.bytes.start,
        });
        let (span, text) = (span.clone(), String::new());
        let shift = -grid.cell(double).width();
        return joins_more(reading, double.step(Right), shift).then_some(Edit { span, text });
    }
    let text = match change {
        Change::Overwrite(glyph) => glyph.to_string(),
        Change::Insert(glyphs) => glyphs.clone(),
    };
    let shift = display_width(&text, grid.ambiguous()) as i32;
    // A border that lost its left corner has moved into the corner's place.
    let mut places = [*at, at.moved(Right, shift)].into_iter();
    let at = places.find(|&at| joints(grid, at, Strokes::VERTICAL) > 0)?;
    let insertion = patch::edits(grid, &[(at, Change::Insert(text))]).pop();
    insertion.filter(|_| joins_more(reading, at, shift))
}

/// Whether a row would meet more strokes above and below if it were shifted, from a position on.
fn joins_more(Reading { grid, rails, .. }: &Reading, from: Position, shift: i32) -> bool {
    let marks = rails.marks.each_on(from.row).map(|(_, mark)| mark);
    let gain = |mark: &Mark| {
        let (at, strokes) = (mark.position(), mark.cell.strokes());
        joints(grid, at.moved(Right, shift), strokes) - joints(grid, at, strokes)
    };
    let moved = marks.filter(|mark| mark.column >= from.column);
    moved.take(MAX_SHIFTED_MARKS).map(gain).sum::<i32>() > 0
}

/// How many strokes above and below would meet a glyph at a position.
fn joints(grid: &Grid, at: Position, strokes: Strokes) -> i32 {
    let is_met = |way: Direction| {
        strokes.has(way.stroke()) && grid.cell(at.step(way)).has(way.opposite().stroke())
    };
    i32::from(is_met(Up)) + i32::from(is_met(Down))
}

/// The glyph of `grid` that `edits` moved to `span`.
fn span_before(grid: &Grid, edits: &[Edit], span: &Span) -> Span {
    let (row, byte) = (span.row, byte_before(edits, span.bytes.start));
    let Position { row, column } = grid.position(Point { row, byte });
    let last = grid.cells(row).iter().rposition(|cell| cell.width() > 0);
    let last = Column::from_index(last.unwrap_or(0));
    grid.span(Position::new(row, column.min(last)))
}

/// Every fix, safe or not, such that fixing the result would change nothing.
pub(super) fn everything(text: &str, realigner: &Realigner) -> Vec<Edit> {
    let mut revision = Revision::new(text);
    let mut safe = None;
    for _ in 0..2 * MAX_ROUNDS {
        let reading = Reading::new(&revision.text, realigner.context, realigner.settings);
        let edits = realigner
            .all(&reading)
            .map(|repair| repair.edits)
            .unwrap_or_default();
        safe.get_or_insert_with(|| edits.clone());
        let faults = faults(&reading, realigner);
        let undo = |fault: &Fault| undo_keystroke(&reading, fault, &reading.grid.span(fault.at));
        let mut undos: Vec<Edit> = faults.iter().filter_map(undo).collect();
        undos.dedup_by_key(|edit| edit.span.row);
        let mut changes: Patch = faults.into_iter().flat_map(|fault| fault.patch).collect();
        changes.sort_by_key(|&(at, _)| at);
        changes.dedup_by_key(|&mut (at, _)| at);
        let patches = patch::edits(&reading.grid, &changes);
        let Some(edits) = [undos, edits, patches]
            .into_iter()
            .find(|edits| !edits.is_empty())
        else {
            return revision.edits;
        };
        revision.apply(&edits);
    }
    safe.unwrap_or_default()
}
