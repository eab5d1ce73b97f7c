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
        let checked = blocks(document, notes);
        let diagrams = checked.iter().map(|checked| checked.block.diagram());
        let drift = Drift::of(diagrams, &document.input.settings);
        Ok((reporter.report(document, &checked), drift))
    })?;
    let (reports, drifts): (Vec<_>, Vec<_>) = batch.results.into_iter().unzip();
    let tally: Tally = reports.iter().map(|report| report.tally).sum();
    let summary = tally.after_check(reports.len()) + &Drift::advice(&drifts);
    reporter.print(&reports, &summary)?;
    Ok(batch.status.max(Status::of_findings(tally.findings)))
}

pub(super) fn blocks(document: &Document, notes: &mut Notes) -> Vec<Checked> {
    let settings = &document.input.settings;
    let checked = |block: Block| {
        let check = || engine::check(block.diagram(), settings);
        let findings = document.attempt(&block, notes, check)?;
        Some(Checked { block, findings })
    };
    document.blocks().into_iter().filter_map(checked).collect()
}
