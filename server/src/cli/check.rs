//! `boxmend check`.

use super::batch::{self, Document, Notes};
use super::drift::Drift;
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
        let blocks = document.blocks();
        let drift = Drift::of(&blocks, &document.input.settings);
        Ok((
            reporter.report(document, &faults(document, blocks, notes)),
            drift,
        ))
    })?;
    let (reports, drifts): (Vec<_>, Vec<_>) = batch.results.into_iter().unzip();
    let tally: Tally = reports.iter().map(|report| report.tally).sum();
    let summary = tally.after_check(reports.len()) + &Drift::advice(&drifts);
    reporter.print(&reports, &summary)?;
    Ok(batch.status.max(Status::of_findings(tally.findings)))
}

pub(super) fn faults(document: &Document, blocks: Vec<Block>, notes: &mut Notes) -> Vec<Faulty> {
    let settings = &document.input.settings;
    let faulty = |block: Block| {
        let check = || engine::check(block.diagram(), settings);
        let findings = document.attempt(&block, notes, check)?;
        (!findings.is_empty()).then_some(Faulty { block, findings })
    };
    blocks.into_iter().filter_map(faulty).collect()
}
