//! `boxmend fix`.

use super::batch::{self, Document, Notes};
use super::check::{self, Checked};
use super::report::{Report, Reporter, Tally};
use super::terminal::{Stream, counted};
use super::{Status, args, diff, save};
use crate::engine::{self, Scope};
use crate::source;

pub(super) fn run(arguments: &args::Fix) -> anyhow::Result<Status> {
    let scope = if arguments.unsafe_fixes {
        Scope::WithUnsafe
    } else {
        Scope::Safe
    };
    if arguments.diff {
        preview(&arguments.check, &scope)
    } else {
        apply(&arguments.check, &scope)
    }
}

fn preview(arguments: &args::Check, scope: &Scope) -> anyhow::Result<Status> {
    let stdout = Stream::stdout();
    let batch = batch::run(&arguments.files, &arguments.rules, |document, notes| {
        let checked: Vec<_> = check::blocks(document, notes).collect();
        let repaired = repaired(document, &checked, scope, notes);
        Ok(repaired.map(|text| diff::unified(document, &text, stdout)))
    })?;
    let diffs: Vec<_> = batch.results.into_iter().flatten().collect();
    stdout.print(diffs.iter().map(String::as_str))?;
    if !diffs.is_empty() && !arguments.quiet {
        let summary = format!("Would change {}.\n", counted(diffs.len(), "file"));
        Stream::stderr().print([summary.as_str()])?;
    }
    Ok(batch.status.max(Status::of_findings(diffs.len())))
}

fn apply(arguments: &args::Check, scope: &Scope) -> anyhow::Result<Status> {
    // Standard output carries the text, when that came from standard input.
    let stream = if arguments.files.reads_stdin() {
        Stream::stderr()
    } else {
        Stream::stdout()
    };
    let reporter = Reporter::new(arguments, stream);
    let batch = batch::run(&arguments.files, &arguments.rules, |document, notes| {
        mend(document, scope, &reporter, notes)
    })?;
    let (fixed, reports): (Vec<_>, Vec<_>) = batch.results.into_iter().unzip();
    let left: Tally = reports.iter().map(|report| report.tally).sum();
    let fixed: Vec<usize> = fixed.into_iter().flatten().collect();
    let summary = if fixed.is_empty() {
        left.after_check(reports.len())
    } else {
        left.after_fix(fixed.iter().sum(), fixed.len())
    };
    reporter.print(&reports, &summary)?;
    Ok(batch.status.max(Status::of_findings(left.findings)))
}

/// Repairs one document. Gives how many findings went, if it changed, and a report on the rest.
fn mend(
    document: &Document,
    scope: &Scope,
    reporter: &Reporter,
    notes: &mut Notes,
) -> anyhow::Result<(Option<usize>, Report)> {
    let checked: Vec<_> = check::blocks(document, notes).collect();
    let mut repaired = repaired(document, &checked, scope, notes);
    if document.input.is_stdin {
        let stdout = Stream::stdout();
        let text = stdout.content(repaired.as_deref().unwrap_or(document.text));
        stdout.print([text.as_ref()])?;
    } else if let Some(text) = &repaired
        && let Err(error) = save::replace(&document.input.path, document.text, text)
    {
        notes.fail(format!("{}: not written: {error:#}", document.name));
        repaired = None;
    }
    let Some(text) = &repaired else {
        return Ok((None, reporter.report(document, checked)));
    };
    let mended = Document { text, ..*document };
    // The first pass has already noted the diagrams that must be skipped.
    let report = reporter.report(&mended, check::blocks(&mended, &mut Notes::default()));
    let found: usize = checked.iter().map(|block| block.findings.len()).sum();
    Ok((Some(found.saturating_sub(report.tally.findings)), report))
}

/// The document's text after its fixes, if they change it.
fn repaired(
    document: &Document,
    checked: &[Checked],
    scope: &Scope,
    notes: &mut Notes,
) -> Option<String> {
    let mut splices = Vec::new();
    for Checked { block, findings } in checked {
        if findings.iter().any(|finding| finding.fix.is_some()) {
            let fix = || {
                let edits = engine::fix(block.diagram(), &document.input.settings, scope);
                Ok(block.splices(&edits))
            };
            splices.extend(document.attempt(block, notes, fix).unwrap_or_default());
        }
    }
    (!splices.is_empty()).then(|| source::spliced(document.text, &splices))
}
