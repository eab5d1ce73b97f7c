//! `boxmend check`, and the checking that the other commands start from.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::iter;
use std::ops::Range;

use super::args::Common;
use super::batch::{self, Document, Notes};
use super::drawing::{self, Drawing, is_fixed_by};
use super::drift::Drift;
use super::report::{Reporter, Tally};
use super::terminal::Stream;
use super::{Status, ignores, since};
use crate::engine::{self, Scope};
use crate::rules::{Finding, Safety};
use crate::source::{Block, Diagram, Edit};

pub(super) fn run(arguments: &Common) -> anyhow::Result<Status> {
    let reporter = Reporter::new(arguments, Stream::stdout())?;
    let batch = batch::run(&arguments.files, &arguments.rules, |document, notes| {
        ignores::warn_of_misspellings(document, notes);
        let (blocks, mut drift) = (document.blocks(), Drift::default());
        let report = reporter.report(document, blocks, notes, |block| {
            drift.add_all(block.diagram(), &document.input.settings);
        });
        Ok((report, drift))
    })?;
    let (reports, drifts): (Vec<_>, Vec<_>) = batch.results.into_iter().unzip();
    let tally: Tally = reports.iter().map(|report| &report.tally).sum();
    let summary = [
        tally.after_check(reports.len()),
        Drift::advice(&drifts),
        batch.passed_over.advice(),
    ];
    reporter.print(&reports, &tally, &summary.concat())?;
    Ok(batch.status.max(arguments.status(tally.worst)))
}

/// Checks a document one block at a time, so that its findings need not pile up.
pub(super) struct Checker<'a> {
    document: &'a Document<'a>,
    /// Where the drawings start that `--since` leaves out. Not looked for until one has a finding.
    unchanged: OnceCell<HashSet<usize>>,
}

/// A block that was not skipped, and its findings.
pub(super) struct Checked<'a> {
    pub document: &'a Document<'a>,
    pub block: Block,
    pub findings: Vec<Finding>,
    /// Where each row starts in the diagram's text. Not looked for until a row is wanted.
    row_starts: OnceCell<Vec<usize>>,
}

impl<'a> Checker<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self {
            document,
            unchanged: OnceCell::new(),
        }
    }

    /// `None` if the block had to be skipped.
    pub fn check(&self, block: Block, notes: &mut Notes) -> Option<Checked<'a>> {
        let document = self.document;
        let (diagram, settings) = (block.diagram(), &document.input.settings);
        let mut findings = document.attempt(&block, notes, || engine::check(diagram, settings))?;
        if let Some(earlier) = document.earlier.filter(|_| !findings.is_empty()) {
            let unchanged = (self.unchanged).get_or_init(|| since::unchanged(document, earlier));
            let is_new = |own: &Drawing| !unchanged.contains(&block.row_start(own.rows.start));
            let changed = drawing::cut(diagram, settings).into_iter().filter(is_new);
            let shares = changed.flat_map(|drawing| drawing.with(&findings).findings);
            findings = shares.cloned().collect();
        }
        Some(Checked {
            document,
            block,
            findings,
            row_starts: OnceCell::new(),
        })
    }
}

impl Checked<'_> {
    /// The drawings that have findings.
    pub fn drawings(&self) -> Vec<Drawing<'_>> {
        if self.findings.is_empty() {
            return Vec::new();
        }
        let settings = &self.document.input.settings;
        let drawings = drawing::cut(self.block.diagram(), settings).into_iter();
        drawings
            .map(|drawing| drawing.with(&self.findings))
            .filter(|drawing| !drawing.findings.is_empty())
            .collect()
    }

    fn row_starts(&self) -> &[usize] {
        self.row_starts.get_or_init(|| {
            let text = &self.block.diagram().text;
            let ends = text.match_indices('\n').map(|(end, _)| end);
            let later = ends.chain([text.len()]).map(|end| end + 1);
            iter::once(0).chain(later).collect()
        })
    }

    /// `None` past the last row.
    pub fn row(&self, row: usize) -> Option<&str> {
        let starts = self.row_starts().get(row..row + 2)?;
        Some(&self.block.diagram().text[starts[0]..starts[1] - 1])
    }

    /// Some rows of the block, as a diagram of their own.
    pub fn excerpt(&self, rows: Range<usize>) -> Diagram {
        let diagram = self.block.diagram();
        let starts = self.row_starts();
        Diagram {
            text: diagram.text[starts[rows.start]..starts[rows.end] - 1].to_owned(),
            frame: diagram.frame.clone(),
            ..*diagram
        }
    }

    /// The edits that mend the findings. An unsafe repair includes the safe one.
    pub fn repair(&self, safety: Safety, notes: &mut Notes) -> Vec<Edit> {
        if !self.findings.iter().any(|own| is_fixed_by(own, safety)) {
            return Vec::new();
        }
        let scope = match safety {
            Safety::Safe => Scope::Safe,
            Safety::Unsafe => Scope::WithUnsafe,
        };
        let Self {
            document, block, ..
        } = self;
        let fix = || {
            Ok(engine::fix(
                block.diagram(),
                &document.input.settings,
                &scope,
            ))
        };
        let edits = document.attempt(block, notes, fix).unwrap_or_default();
        if document.earlier.is_none() {
            return edits;
        }
        let drawings = self.drawings();
        let shares = drawings.iter().flat_map(|drawing| drawing.share(&edits));
        shares.cloned().collect()
    }
}
