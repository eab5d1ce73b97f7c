//! What the commands that change files share: writing the new text, or showing it as a diff.

use super::args::Common;
use super::batch::{self, Batch, Document, Notes};
use super::report::{Report, Reporter, Tally};
use super::terminal::{Stream, counted};
use super::{Status, ignores, save};
use crate::source::{self, Splice};

/// What a command makes of one document.
pub(super) struct Change {
    /// `None` if the document stays as it is.
    pub text: Option<String>,
    /// How many findings it had before.
    pub findings: usize,
}

/// The text of `document` after `splices`, which are in order, if there are any.
pub(super) fn spliced(document: &Document, splices: &[Splice]) -> Option<String> {
    (!splices.is_empty()).then(|| source::spliced(document.text, splices))
}

/// Saves the new `text`, and gives it back if that worked. Standard input is passed on either way.
pub(super) fn deliver(
    document: &Document,
    text: Option<String>,
    notes: &mut Notes,
) -> anyhow::Result<Option<String>> {
    if document.input.is_stdin {
        let stdout = Stream::stdout();
        let shown = stdout.content(text.as_deref().unwrap_or(document.text));
        stdout.print([shown.as_ref()])?;
    } else if let Some(text) = &text
        && let Err(error) = save::replace(&document.input.path, document.text, text)
    {
        notes.fail(format!("{}: not written: {error:#}", document.name));
        return Ok(None);
    }
    Ok(text)
}

/// Prints a diff for each file that would change, and says how many those are.
pub(super) fn print_diffs(diffs: &[String], is_quiet: bool) -> anyhow::Result<()> {
    Stream::stdout().print(diffs.iter().map(String::as_str))?;
    if !diffs.is_empty() && !is_quiet {
        let summary = format!("Would change {}.\n", counted(diffs.len(), "file"));
        Stream::stderr().print([summary.as_str()])?;
    }
    Ok(())
}

/// Makes `change` to each file, and reports the findings that are left. `verb` says what became
/// of the others.
pub(super) fn apply_and_report(
    arguments: &Common,
    verb: &str,
    change: impl Fn(&Document, &mut Notes) -> Change + Sync,
) -> anyhow::Result<Status> {
    let reporter = Reporter::new(arguments, arguments.files.report_stream())?;
    let apply = |document: &Document, notes: &mut Notes| {
        ignores::warn_of_misspellings(document, notes);
        let Change { text, findings } = change(document, notes);
        let text = deliver(document, text, notes)?;
        let after = Document {
            text: text.as_deref().unwrap_or(document.text),
            ..*document
        };
        let blocks = (findings > 0).then(|| after.blocks()).into_iter().flatten();
        // The change has already noted the diagrams that must be skipped.
        let report = reporter.report(&after, blocks, &mut Notes::default(), |_| {});
        let gone = findings.saturating_sub(report.tally.in_diagrams());
        Ok((text.is_some().then_some(gone), report))
    };
    let Batch {
        results,
        status,
        passed_over,
    } = batch::run(&arguments.files, &arguments.rules, apply)?;
    let (gone, reports): (Vec<_>, Vec<Report>) = results.into_iter().unzip();
    let gone: Vec<usize> = gone.into_iter().flatten().collect();
    let left: Tally = reports.iter().map(|report| &report.tally).sum();
    let summary = match gone.len() {
        0 => left.after_check(reports.len()),
        files => left.after_change(verb, gone.iter().sum(), files),
    };
    reporter.print(&reports, &left, &(summary + &passed_over.advice()))?;
    Ok(status.max(arguments.status(left.worst)))
}
