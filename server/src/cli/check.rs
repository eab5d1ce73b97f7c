//! `boxmend check`.

use super::batch::{self, Document, Notes};
use super::report::{Reporter, Tally};
use super::terminal::Stream;
use super::{Status, args};
use crate::engine;
use crate::rules::Finding;
use crate::source::Block;

/// A block that has findings.
pub(super) struct Faulty {
    pub block: Block,
    pub findings: Vec<Finding>,
}

pub(super) fn run(arguments: &args::Check) -> anyhow::Result<Status> {
    let reporter = Reporter::new(arguments, Stream::stdout());
    let batch = batch::run(&arguments.files, &arguments.rules, |document, notes| {
        Ok(reporter.report(document, &faults(document, notes)))
    })?;
    let tally: Tally = batch.results.iter().map(|report| report.tally).sum();
    reporter.print(&batch.results, &tally.after_check(batch.results.len()))?;
    Ok(batch.status.max(Status::of_findings(tally.findings)))
}

pub(super) fn faults(document: &Document, notes: &mut Notes) -> Vec<Faulty> {
    let settings = &document.input.settings;
    let faulty = |block: Block| {
        let check = || engine::check(block.diagram(), settings);
        let findings = document.attempt(&block, notes, check)?;
        (!findings.is_empty()).then_some(Faulty { block, findings })
    };
    document.blocks().into_iter().filter_map(faulty).collect()
}
