//! The separate drawings of a block. Reports, questions and `--since` each take one at a time.

use std::mem;
use std::ops::Range;

use crate::config::Settings;
use crate::engine;
use crate::rules::frame::{self, Instance};
use crate::rules::{Finding, Fix, Safety};
use crate::source::{Diagram, Edit};

pub(super) struct Drawing<'a> {
    /// Its rows in the block.
    pub rows: Range<usize>,
    /// Its rows and the nearer half of those around it, where a fix may draw a missing border.
    pub territory: Range<usize>,
    pub findings: &'a [Finding],
}

/// The drawings of `diagram`, with no findings yet. Their territories cover all its rows.
pub(super) fn cut(diagram: &Diagram, settings: &Settings) -> Vec<Drawing<'static>> {
    let pieces = rows_of_each(diagram, settings);
    let halfway = |pair: &[Range<usize>]| (pair[0].end + pair[1].start).div_ceil(2);
    let ends = pieces.windows(2).map(halfway).chain([usize::MAX]);
    let mut start = 0;
    let drawing = |(rows, end): (&Range<usize>, usize)| Drawing {
        rows: rows.clone(),
        territory: mem::replace(&mut start, end)..end,
        findings: &[],
    };
    pieces.iter().zip(ends).map(drawing).collect()
}

/// A declared frame counts as one drawing, together with any that overlap it. Never empty.
fn rows_of_each(diagram: &Diagram, settings: &Settings) -> Vec<Range<usize>> {
    let mut pieces = engine::drawings(diagram);
    let frames = frame::instances(diagram, settings);
    let rows = |own: &Instance| Some(own.lines.first()?.row..own.lines.last()?.row + 1);
    pieces.extend(frames.iter().filter_map(rows));
    pieces.sort_by_key(|rows| rows.start);
    pieces.dedup_by(|next, kept| {
        let overlaps = next.start < kept.end;
        if overlaps {
            kept.end = kept.end.max(next.end);
        }
        overlaps
    });
    if pieces.is_empty() {
        pieces.push(0..diagram.rows().count());
    }
    pieces
}

/// `rows`, grown to take in `row`.
pub(super) fn widened(rows: Range<usize>, row: usize) -> Range<usize> {
    rows.start.min(row)..rows.end.max(row + 1)
}

/// Those of `items`, which are in order, whose `row` is among `rows`.
pub(super) fn on_rows<'a, T>(
    items: &'a [T],
    rows: &Range<usize>,
    row: impl Fn(&T) -> usize,
) -> &'a [T] {
    let first = |from: usize| items.partition_point(|item| row(item) < from);
    &items[first(rows.start)..first(rows.end)]
}

impl Drawing<'_> {
    /// This drawing with its share of the block's `findings`, which are in reading order.
    pub fn with<'a>(&self, findings: &'a [Finding]) -> Drawing<'a> {
        let findings = on_rows(findings, &self.territory, |finding| finding.span.row);
        let faulty_rows = findings.iter().map(|finding| finding.span.row);
        Drawing {
            rows: faulty_rows.fold(self.rows.clone(), widened),
            territory: self.territory.clone(),
            findings,
        }
    }

    /// Its share of the block's `edits`.
    pub fn share<'a>(&self, edits: &'a [Edit]) -> &'a [Edit] {
        on_rows(edits, &self.territory, |edit| edit.span.row)
    }

    /// The kind of repair to offer first: a safe one, if there is any.
    pub fn repair(&self) -> Option<Safety> {
        let has = |safety: &Safety| self.findings.iter().any(|own| is_fixed_by(own, *safety));
        [Safety::Safe, Safety::Unsafe].into_iter().find(has)
    }
}

/// Whether a repair of this `safety` mends `finding`. An unsafe one includes the safe fixes.
pub(super) fn is_fixed_by(finding: &Finding, safety: Safety) -> bool {
    let needed = finding.fix.as_ref().map(Fix::safety);
    needed == Some(Safety::Safe) || needed == Some(safety)
}
