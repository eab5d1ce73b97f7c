//! `boxmend hook`: repairs the file that a coding assistant has just edited, and tells it so.

mod event;

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::{env, fs};

use super::args::Rules;
use super::batch::{self, Document, Notes};
use super::check::Checked;
use super::report::Reporter;
use super::terminal::{Stream, counted, printable};
use super::{Status, fix, gather, ignores, rewrite, terminal};
use crate::rules::Safety;
use event::Edited;

/// Every line of a reply takes room in the assistant's context.
const MAX_LISTED: usize = 10;

/// Says nothing of an event or a file that it does not know, and never stops the assistant.
pub(super) fn run(rules: &Rules) -> ExitCode {
    if io::stdin().is_terminal() {
        terminal::error("`boxmend hook` is run by a coding assistant, which pipes an event to it");
        return ExitCode::from(Status::Failure as u8);
    }
    let event = io::read_to_string(io::stdin()).unwrap_or_default();
    let Some(edited) = Edited::parse(&event) else {
        return ExitCode::SUCCESS;
    };
    let lines = batch::with_quiet_panics(|| mend(&edited, rules))
        .unwrap_or_else(|error| vec![format!("boxmend could not run: {error:#}")]);
    if lines.is_empty() {
        return ExitCode::SUCCESS;
    }
    let lines: Vec<_> = lines.iter().map(|line| printable(line)).collect();
    let reply = edited.assistant.reply(&lines.join("\n"));
    // If the assistant has gone, there is nobody to tell.
    let _ = Stream::stdout().print([reply.stdout.as_str()]);
    let _ = Stream::stderr().print([reply.stderr.as_str()]);
    ExitCode::from(reply.status)
}

/// Repairs the file, if it is the project's, and gives the lines to say of that.
fn mend(edited: &Edited, rules: &Rules) -> anyhow::Result<Vec<String>> {
    // With links and `..` resolved, a path cannot lead out of the folder that it starts with.
    let Ok(path) = fs::canonicalize(&edited.path) else {
        return Ok(Vec::new());
    };
    let mut roots = edited.roots.iter().flat_map(fs::canonicalize);
    let Some(root) = roots.find(|root| path.starts_with(root)) else {
        return Ok(Vec::new());
    };
    env::set_current_dir(&root)?;
    let Some(input) = gather::edited_file(path.strip_prefix(&root)?, rules)? else {
        return Ok(Vec::new());
    };
    let mut notes = Notes::default();
    let mut lines = batch::run_one(&input, &mut notes, mend_document).unwrap_or_default();
    let noted = notes.messages().take(MAX_LISTED);
    lines.extend(noted.map(|message| format!("boxmend: {message}")));
    Ok(lines)
}

fn mend_document(document: &Document, notes: &mut Notes) -> anyhow::Result<Vec<String>> {
    ignores::warn_of_misspellings(document, notes);
    let mut realigned = Vec::new();
    let text = fix::repaired(document, Safety::Safe, notes, |checked| {
        realigned.extend(lines_to_realign(checked));
    });
    let text = rewrite::deliver(document, text, notes)?;

    let mut lines = Vec::new();
    if text.is_some() {
        lines.push(format!(
            "boxmend realigned {} in {} (lines {}). Only spaces and the lengths of strokes \
             changed, so those lines now differ from what was written.",
            counted(realigned.len(), "diagram"),
            document.name,
            shortened(realigned).join(", "),
        ));
    }
    let after = Document {
        text: text.as_deref().unwrap_or(document.text),
        ..*document
    };
    let left = Reporter::plain().report(&after, after.blocks(), &mut Notes::default(), |_| {});
    if !left.text.is_empty() {
        lines.push(
            "boxmend has no safe repair for these faults. It realigns a diagram again once a \
             missing character is added or a stray one removed."
                .to_owned(),
        );
        lines.extend(shortened(left.text.lines().map(str::to_owned).collect()));
    }
    Ok(lines)
}

/// The lines of each drawing that has a safe repair, as in `3-9`.
fn lines_to_realign(checked: &Checked) -> Vec<String> {
    let line = |row: usize| checked.block.line(row) + 1;
    (checked.drawings().iter())
        .filter(|drawing| drawing.repair() == Some(Safety::Safe))
        .map(|drawing| {
            format!(
                "{}-{}",
                line(drawing.rows.start),
                line(drawing.rows.end - 1)
            )
        })
        .collect()
}

fn shortened(mut items: Vec<String>) -> Vec<String> {
    if items.len() > MAX_LISTED {
        let more = items.split_off(MAX_LISTED).len();
        items.push(format!("and {more} more"));
    }
    items
}
