//! `boxmend fix`.

use super::args::{Common, Fix};
use super::batch::{self, Document, Notes};
use super::check::{Checked, Checker};
use super::drawing::is_fixed_by;
use super::rewrite::{self, Change};
use super::terminal::Stream;
use super::{Status, diff, ignores};
use crate::rules::Safety;

pub(super) fn run(arguments: &Fix) -> anyhow::Result<Status> {
    let safety = match arguments.unsafe_fixes {
        true => Safety::Unsafe,
        false => Safety::Safe,
    };
    if arguments.diff {
        return preview(&arguments.common, safety);
    }
    rewrite::apply_and_report(&arguments.common, "Fixed", |document, notes| {
        let mut findings = 0;
        let count = |checked: &Checked| findings += checked.findings.len();
        let text = repaired(document, safety, notes, count);
        Change { text, findings }
    })
}

fn preview(arguments: &Common, safety: Safety) -> anyhow::Result<Status> {
    let batch = batch::run(&arguments.files, &arguments.rules, |document, notes| {
        ignores::warn_of_misspellings(document, notes);
        let mut worst = None;
        let text = repaired(document, safety, notes, |checked| {
            let fixed = (checked.findings.iter()).filter(|own| is_fixed_by(own, safety));
            let severities = fixed.map(|finding| document.input.settings.severity(finding.rule));
            worst = worst.max(severities.max());
        });
        Ok(text.map(|text| (diff::unified(document, &text, Stream::stdout()), worst)))
    })?;
    let (diffs, worst): (Vec<_>, Vec<_>) = batch.results.into_iter().flatten().unzip();
    rewrite::print_diffs(&diffs, arguments.quiet)?;
    let worst = worst.into_iter().flatten().max();
    Ok(batch.status.max(arguments.status(worst)))
}

/// The document's text after its fixes, if they change it. `inspect` sees each block's findings.
pub(super) fn repaired(
    document: &Document,
    safety: Safety,
    notes: &mut Notes,
    mut inspect: impl FnMut(&Checked),
) -> Option<String> {
    let checker = Checker::new(document);
    let mut splices = Vec::new();
    for block in document.blocks() {
        if let Some(checked) = checker.check(block, notes) {
            inspect(&checked);
            splices.extend(checked.block.splices(&checked.repair(safety, notes)));
        }
    }
    rewrite::spliced(document, &splices)
}
