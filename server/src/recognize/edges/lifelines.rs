//! The lifelines of a sequence diagram.
//!
//! ```text
//! ┌───────┐   ┌──────┐
//! │ Ferry │   │ Lock │
//! └───┬───┘   └──┬───┘
//!     │─────────▶│
//!     │◀─ ─ ─ ─ ─
//!     │          │
//! ```
//!
//! Labels, notes, frames and the messages themselves are drawn over a lifeline, so it is followed
//! by its column alone. What makes plain vertical lines lifelines is an arrow between them.

use std::collections::HashMap;

use super::ahead::is_between_dashes;
use super::links::Links;
use super::runs::{RunId, Runs};
use crate::grid::Direction::{self, Down, Left, Right, Up};
use crate::grid::{Column, Kind, Position, Row, Strokes};
use crate::model::{BoxId, GapKind};
use crate::recognize::sheet::Sheet;
use crate::recognize::tolerances::{GAP, HIDDEN_ROWS, LABEL};

/// How many parties' lifelines to search for the one that a message comes from.
const MAX_PARTIES: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Lifeline {
    /// The cell under its box or its name.
    top: Position,
    bottom: Row,
    pub party: Option<BoxId>,
    /// Whether it ends at a copy of its box.
    has_footer: bool,
    /// The first of its runs.
    pub run: RunId,
}

/// By column, and then from the top down.
#[derive(Default)]
pub(super) struct Lifelines(pub Vec<Lifeline>);

impl Lifelines {
    /// Finds the lifelines, and joins the runs of each.
    pub fn find(sheet: &Sheet, runs: &mut Runs, links: &mut Links) -> Self {
        let mut found = Vec::new();
        let mut searched: HashMap<Column, Row> = HashMap::new();
        let tops = tops(sheet, runs);
        for tops in tops.chunk_by(|left, right| left.0.row == right.0.row) {
            let follow = |&(top, party): &(Position, Option<BoxId>)| {
                if searched.get(&top.column).is_some_and(|&row| row >= top.row) {
                    return None;
                }
                let line = descend(sheet, runs, top, party)?;
                searched.insert(top.column, line.bottom);
                Some(line)
            };
            let lines: Vec<Lifeline> = tops.iter().filter_map(follow).collect();
            if lines.len() > 1 && lines.iter().all(|line| line.has_footer)
                || lines.iter().any(|line| has_message(sheet, line, &lines))
            {
                found.extend(lines);
            }
        }
        for line in &found {
            join(sheet, runs, links, line);
        }
        found.sort_by_key(|line| (line.top.column, line.top.row));
        Self(found)
    }

    /// The lifeline that passes through a position, whether or not it is drawn there.
    pub fn at(&self, at: Position) -> Option<&Lifeline> {
        let is_before = |line: &Lifeline| (line.top.column, line.top.row) <= (at.column, at.row);
        let line = self.0[..self.0.partition_point(is_before)].last()?;
        (line.top.column == at.column && line.bottom >= at.row).then_some(line)
    }
}

/// The cells at which a lifeline may start, in reading order: under a box, or under a name.
fn tops(sheet: &Sheet, runs: &Runs) -> Vec<(Position, Option<BoxId>)> {
    let mut tops = Vec::new();
    for (index, outline) in sheet.boxes.iter().enumerate() {
        let [left, right] = outline.ends(outline.rect.bottom);
        for column in (left.column + 1).until(right.column) {
            let at = Position::new(left.row, column);
            if sheet.leads(at, Down) || sheet.glyph(at) == '+' || sheet.is(at.step(Down), Kind::Bar)
            {
                tops.push((at.step(Down), Some(BoxId::new(index))));
            }
        }
    }
    let vertical = runs
        .all
        .iter()
        .filter(|run| run.segment.is_vertical && !run.is_stub);
    let is_named =
        |top: &Position| sheet.is(*top, Kind::Bar) && sheet.text_at(top.step(Up)).is_some();
    let named = vertical.map(|run| run.segment.from).filter(is_named);
    tops.extend(named.map(|top| (top, None)));
    tops.sort_unstable();
    tops
}

/// Follows a column down, for as long as a line in it shows now and then.
fn descend(sheet: &Sheet, runs: &Runs, top: Position, party: Option<BoxId>) -> Option<Lifeline> {
    let (mut first, mut bottom, mut has_footer) = (None, top.row - 1, false);
    for at in top.step(Up).ray(Down) {
        let (cell, hidden) = (sheet.cell(at), at.row - bottom - 1);
        let is_head = cell.is(Kind::Head) && cell.pointing().is_vertical();
        if is_head && hidden == 0 {
            return None;
        }
        if party
            .zip(sheet.box_at(at))
            .is_some_and(|(party, own)| is_copy(sheet, party, own))
        {
            (bottom, has_footer) = (at.row - 1, true);
            break;
        }
        if is_head || hidden > HIDDEN_ROWS || first.is_none() && hidden > LABEL.rows {
            break;
        }
        if cell.has(Strokes::UP) && !sheet.is_outline(at) {
            (first, bottom) = (first.or(runs.at(sheet, at, Up)), at.row);
        }
    }
    Some(Lifeline {
        top,
        bottom,
        party,
        has_footer,
        run: first?,
    })
}

fn is_copy(sheet: &Sheet, one: BoxId, other: BoxId) -> bool {
    let [one, other] = [one, other].map(|id| {
        let rect = sheet.boxes[id].rect;
        (
            rect.left,
            sheet.grid.slice(rect.top + 1, rect.left..rect.right + 1),
        )
    });
    one == other
}

/// Whether an arrow comes to a line from one of `others`, or to a line with a footer from anywhere.
fn has_message(sheet: &Sheet, line: &Lifeline, others: &[Lifeline]) -> bool {
    let arrives = |at: Position, from: Direction| {
        let near = std::iter::once(at).chain(at.ray(from).take(GAP.columns as usize));
        let is_head = |head: Position| {
            let cell = sheet.cell(head);
            cell.is(Kind::Head) && cell.pointing() == from.opposite() && !sheet.is_outline(head)
        };
        let leaves = |other: &Lifeline| {
            let start = Position::new(at.row, other.top.column);
            let mut shaft = start.ray(from.opposite()).take(GAP.columns as usize + 1);
            (start.column < at.column) == (from == Left)
                && start != at
                && other.bottom > at.row
                && shaft.any(|at| sheet.is(at, Kind::Line) && !sheet.is_outline(at))
        };
        near.into_iter().any(is_head)
            && (line.has_footer || others.iter().take(MAX_PARTIES).any(leaves))
    };
    let mut cells =
        (line.top.row.through(line.bottom)).map(|row| Position::new(row, line.top.column));
    (line.has_footer || others.len() > 1) && cells.any(|at| arrives(at, Left) || arrives(at, Right))
}

/// Makes one line of the runs in a lifeline's column, with the junctions in the boxes on its way.
fn join(sheet: &Sheet, runs: &mut Runs, links: &mut Links, line: &Lifeline) {
    let rows = (line.top.row - 1).through(line.bottom + 1);
    let mut last: Option<RunId> = None;
    for at in rows.map(|row| Position::new(row, line.top.column)) {
        for way in [Up, Down] {
            let is_own = |&run: &RunId| {
                let run = &runs.all[run];
                let is_within = (line.top.row..=line.bottom).contains(&at.row);
                let faces_in = run.is_stub && (at.row < line.top.row) == (way == Down);
                run.segment.is_vertical && !run.is_lifeline && (is_within || faces_in)
            };
            let Some(run) = runs.at(sheet, at, way).filter(is_own) else {
                continue;
            };
            runs.all[run].is_lifeline = true;
            if let Some(upper) = last.replace(run) {
                links.groups.join(upper, run);
                runs.all[upper].set_tip(Down, None);
                runs.all[run].set_tip(Up, None);
                let (first, end) = (runs.all[upper].segment.to.step(Down), at.step(Up));
                if first <= end {
                    links.add_gap(run, gap_kind(sheet, first, end), [first, end], Down);
                }
            }
        }
    }
}

fn gap_kind(sheet: &Sheet, first: Position, last: Position) -> GapKind {
    let mut cells = first
        .row
        .through(last.row)
        .map(|row| Position::new(row, first.column));
    let is_in_text = |at| sheet.is(at, Kind::Text) || sheet.text_beside(at, 0).is_some();
    if cells
        .clone()
        .any(|at| sheet.is_drawn(at) || is_between_dashes(sheet, at))
    {
        GapKind::Crossing
    } else if cells.any(is_in_text) {
        GapKind::Label
    } else {
        GapKind::Blank
    }
}
