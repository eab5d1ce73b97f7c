//! `boxmend convert`.

use super::args::{Charset, Convert, Rules};
use super::batch::{self, Document, Notes};
use super::terminal::{Stream, counted};
use super::{Status, diff, rewrite};
use crate::config::{AmbiguousWidth, RuleSet};
use crate::edit::ops::Operation;
use crate::ide::Conversion;
use crate::rules::frame;

pub(super) fn run(arguments: &Convert) -> anyhow::Result<Status> {
    let (files, rules) = (&arguments.files, &Rules::default());
    if arguments.diff {
        let batch = batch::run(files, rules, |document, notes| {
            let text = converted(document, arguments.to, notes);
            Ok(text.map(|text| diff::unified(document, &text, Stream::stdout())))
        })?;
        let diffs: Vec<_> = batch.results.into_iter().flatten().collect();
        rewrite::print_diffs(&diffs, arguments.quiet)?;
        return Ok(batch.status.max(Status::of_findings(diffs.len())));
    }
    let batch = batch::run(files, rules, |document, notes| {
        let text = converted(document, arguments.to, notes);
        Ok(rewrite::deliver(document, text, notes)?.is_some())
    })?;
    if !arguments.quiet {
        let changed = batch.results.iter().filter(|&&is_changed| is_changed);
        let read = counted(batch.results.len(), "file");
        let summary = format!("Changed {} of {read}.\n", changed.count());
        let advice = batch.passed_over.advice();
        files.report_stream().print([summary.as_str(), &advice])?;
    }
    Ok(batch.status)
}

fn converted(document: &Document, to: Charset, notes: &mut Notes) -> Option<String> {
    let (name, settings) = (document.name, &document.input.settings);
    let mut blocks = document.blocks().peekable();
    let operation = match to {
        Charset::Ascii => Operation::ToAscii,
        Charset::Unicode if settings.ambiguous_width == AmbiguousWidth::Narrow => {
            Operation::ToUnicode
        }
        Charset::Unicode if blocks.peek().is_none() => return None,
        Charset::Unicode => {
            let why = "at `ambiguous-width = 2`, Unicode lines are wider than ASCII ones";
            notes.warn(format!("{name}: skipped: {why}"));
            return None;
        }
    };
    let mut splices = Vec::new();
    for block in blocks {
        let diagram = block.diagram();
        // A frame's declaration says which characters it is drawn with.
        let is_framed = || !frame::instances(diagram, settings).is_empty();
        if diagram.suppressed != RuleSet::ALL && !is_framed() {
            let convert = || {
                Ok(Conversion::of(
                    &block,
                    document.input.host,
                    settings,
                    operation,
                ))
            };
            let conversion = document.attempt(&block, notes, convert).unwrap_or_default();
            splices.extend(conversion.splices);
            for (row, why) in conversion.refusals {
                notes.warn(format!(
                    "{name}:{}: diagram skipped: {why}",
                    block.line(row) + 1
                ));
            }
        }
    }
    rewrite::spliced(document, &splices)
}
