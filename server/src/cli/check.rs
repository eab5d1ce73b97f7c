//! `boxmend check`.

use super::batch::{self, Document, Notes};
use super::drift::Drift;
use super::report::{Reporter, Tally};
use super::terminal::Stream;
use super::{Status, args};
use crate::engine;
use crate::rules::Finding;
use crate::source::Block;

/// A block that was not skipped, and its findings.
pub(super) struct Checked {
    pub block: Block,
    pub findings: Vec<Finding>,
}

pub(super) fn run(arguments: &args::Check) -> anyhow::Result<Status> {
    let reporter = Reporter::new(arguments, Stream::stdout());
    let batch = batch::run(&arguments.files, &arguments.rules, |document, notes| {
        let mut drift = Drift::default();
        let note = |own: &Checked| drift.add_all(own.block.diagram(), &document.input.settings);
        let report = reporter.report(document, blocks(document, notes).inspect(note));
        Ok((report, drift))
    })?;
    let (reports, drifts): (Vec<_>, Vec<_>) = batch.results.into_iter().unzip();
    let tally: Tally = reports.iter().map(|report| report.tally).sum();
    let summary = tally.after_check(reports.len()) + &Drift::advice(&drifts);
    reporter.print(&reports, &summary)?;
    Ok(batch.status.max(Status::of_findings(tally.findings)))
}

/// Checks each block only when it is asked for, so that a file's findings need not pile up.
pub(super) fn blocks(document: &Document, notes: &mut Notes) -> impl Iterator<Item = Checked> {
    let settings = &document.input.settings;
    let checked = move |block: Block| {
        let check = || engine::check(block.diagram(), settings);
        let findings = document.attempt(&block, notes, check)?;
        Some(Checked { block, findings })
    };
    document.blocks().into_iter().filter_map(checked)
}
