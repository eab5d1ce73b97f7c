//! The structure rules' findings and unsafe fixes.
//!
//! Structure is judged on the text as its safe fix would leave it. So a crooked line is not a
//! broken one too, and the safe fix cannot bring a finding that was not there before.

use super::reading::Reading;
use super::realign::{Realigner, Repair};
use super::revision::{Revision, byte_before, compose, on_row};
use crate::grid::{Column, Grid, Position, Row};
use crate::rules::{self, Fault, Finding, Fix, STRUCTURE_RULES, patch};
use crate::source::{Edit, Point, Span};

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
    let Some(Repair {
        edits: realignment,
        result: straight,
    }) = repair
    else {
        let faults = faults(reading, realigner);
        return faults
            .iter()
            .map(|fault| fault.finding(&reading.grid))
            .collect();
    };
    let in_place = |fault: Fault| {
        let mut finding = fault.finding(&straight.grid);
        let related = finding.related.as_mut().map(|(span, _)| span);
        for span in related.into_iter().chain([&mut finding.span]) {
            *span = span_before(&reading.grid, on_row(realignment, span.row), span);
        }
        if let Some(Fix::Edits { edits, .. }) = &mut finding.fix {
            let rows = edits.chunk_by(|left, right| left.span.row == right.span.row);
            let with_its_realignment = |own: &[Edit]| {
                let row = own[0].span.row;
                compose(
                    on_row(realignment, row),
                    own,
                    straight.grid.text(Row::from_index(row)),
                )
            };
            let cut = cut(reading, &fault, finding.span.clone());
            *edits = cut.map_or_else(
                || rows.flat_map(with_its_realignment).collect(),
                |cut| vec![cut],
            );
        }
        finding
    };
    faults(straight, realigner)
        .into_iter()
        .map(in_place)
        .collect()
}

/// Deletes the doubled glyph at `span`, if it is what pushed the rest of its row out of line.
fn cut(reading: &Reading, fault: &Fault, span: Span) -> Option<Edit> {
    let rails = &reading.rails;
    let [(_, ' ')] = fault.patch[..] else {
        return None;
    };
    let Position { row, column } = reading.grid.position(Point {
        row: span.row,
        byte: span.bytes.start,
    });
    let double = &rails.marks[rails.marks.at(row, column)?];
    let next = rails.drawn_on(row).find(|&mark| {
        rails.marks[mark].column > double.end() && rails[rails.rail_of(mark)].len > 1
    })?;
    let drift = rails.marks[next].column - *reading.intended.get(rails.rail_of(next))?;
    (drift == double.end() - column).then(|| Edit {
        span,
        text: String::new(),
    })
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
        let cut = |fault: &Fault| cut(&reading, fault, reading.grid.span(fault.at));
        let cuts: Vec<Edit> = faults.iter().filter_map(cut).collect();
        let mut glyphs: Vec<_> = faults.into_iter().flat_map(|fault| fault.patch).collect();
        glyphs.sort_by_key(|&(at, _)| at);
        let patches = patch::edits(&reading.grid, &glyphs);
        let Some(edits) = [cuts, edits, patches]
            .into_iter()
            .find(|edits| !edits.is_empty())
        else {
            return revision.edits;
        };
        revision.apply(&edits);
    }
    safe.unwrap_or_default()
}
