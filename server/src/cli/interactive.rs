//! `boxmend fix --interactive`.

use std::io::{self, IsTerminal};

use anyhow::{Context, ensure};

use super::args::Common;
use super::batch::{self, Document, Notes};
use super::check::Checker;
use super::input::Input;
use super::report::{self, Reporter, Tally};
use super::terminal::{BOLD, Stream, counted};
use super::{Status, ignores, rewrite};
use crate::rules::Safety;
use crate::source::Splice;

const HELP: &str = "\
y: make this repair
n: leave this diagram as it is
i: write a marker that suppresses these findings
q: stop here, and keep what has been done
";

#[derive(Clone, Copy)]
enum Answer {
    Yes,
    No,
    Ignore,
    Quit,
}

#[derive(Default)]
struct Dialogue {
    repairs: usize,
    markers: usize,
    has_ended: bool,
}

pub(super) fn run(arguments: &Common) -> anyhow::Result<Status> {
    ensure!(
        !arguments.files.reads_stdin(),
        "--interactive reads answers from standard input, so it cannot read a file there"
    );
    ensure!(
        io::stdin().is_terminal(),
        "--interactive needs a terminal; `fix --diff` shows the repairs without one"
    );
    let counter = Reporter::counter();
    let count = |document: &Document, notes: &mut Notes| {
        Ok(counter
            .report(document, document.blocks(), notes, |_| {})
            .tally)
    };
    let mut batch = batch::run(&arguments.files, &arguments.rules, |document, notes| {
        ignores::warn_of_misspellings(document, notes);
        Ok((document.input.clone(), count(document, notes)?))
    })?;

    let mut dialogue = Dialogue::default();
    for (input, tally) in &mut batch.results {
        if tally.has_fixes() && !dialogue.has_ended {
            batch.status = batch.status.max(dialogue.go_through(input));
            if let Some(left) = batch::run_one(input, &mut Notes::default(), count) {
                *tally = left;
            }
        }
    }

    let left: Tally = batch.results.iter().map(|(_, tally)| tally).sum();
    if !arguments.quiet {
        let repairs = counted(dialogue.repairs, "repair");
        let markers = counted(dialogue.markers, "diagram");
        let summary = [
            format!("Made {repairs}, and ignored {markers}.\n"),
            left.after_check(batch.results.len()),
            batch.passed_over.advice(),
        ];
        Stream::stdout().print(summary.iter().map(String::as_str))?;
    }
    Ok(batch.status.max(arguments.status(left.worst)))
}

impl Dialogue {
    /// Each change is saved at once, so that an interruption loses no answer, and the file is then
    /// read anew. A drawing whose safe repair was made thus comes up again for its unsafe one.
    fn go_through(&mut self, input: &Input) -> Status {
        let mut notes = Notes::default();
        // The drawings that start before this byte have been dealt with.
        let mut done = 0;
        let mut step = |document: &Document, notes: &mut Notes| {
            let Some((answer, splices)) = self.next_change(document, &mut done)? else {
                return Ok(false);
            };
            let text = rewrite::spliced(document, &splices);
            let is_saved = rewrite::deliver(document, text, notes)?.is_some();
            match answer {
                Answer::Ignore => self.markers += usize::from(is_saved),
                _ => self.repairs += usize::from(is_saved),
            }
            // A fence's marker goes above all its drawings, those that were passed too.
            let above = splices.iter().filter(|splice| splice.bytes.end < done);
            done += above.map(|splice| splice.text.len()).sum::<usize>();
            Ok(is_saved)
        };
        while batch::run_one(input, &mut notes, &mut step) == Some(true) {}
        notes.print()
    }

    /// Asks about each drawing from the byte `done` on, until an answer calls for a change.
    fn next_change(
        &mut self,
        document: &Document,
        done: &mut usize,
    ) -> anyhow::Result<Option<(Answer, Vec<Splice>)>> {
        // The first pass has noted the diagrams that must be skipped.
        let notes = &mut Notes::default();
        let checker = Checker::new(document);
        let first = *done;
        for block in document.blocks().filter(|own| own.extent().end > first) {
            let Some(checked) = checker.check(block, notes) else {
                continue;
            };
            for drawing in checked.drawings() {
                let is_due = checked.block.row_start(drawing.rows.start) >= *done;
                let Some(safety) = drawing.repair().filter(|_| is_due) else {
                    continue;
                };
                let edits = checked.repair(safety, notes);
                let edits = drawing.share(&edits);
                if edits.is_empty() {
                    continue;
                }
                let stdout = Stream::stdout();
                stdout.print([report::offer(&checked, &drawing, edits, stdout).as_str()])?;
                let markers = ignores::markers_for(&checked, &drawing);
                match ask(safety, !markers.is_empty())? {
                    Answer::Yes => return Ok(Some((Answer::Yes, checked.block.splices(edits)))),
                    Answer::Ignore => return Ok(Some((Answer::Ignore, markers))),
                    Answer::No => *done = checked.block.row_start(drawing.rows.end - 1) + 1,
                    Answer::Quit => {
                        self.has_ended = true;
                        return Ok(None);
                    }
                }
            }
        }
        Ok(None)
    }
}

fn ask(safety: Safety, can_ignore: bool) -> anyhow::Result<Answer> {
    let stdout = Stream::stdout();
    let bold = stdout.style(BOLD);
    let repair = match safety {
        Safety::Safe => "repair",
        Safety::Unsafe => "unsafe repair",
    };
    let ignore = if can_ignore { "[i]gnore, " } else { "" };
    let question = format!("{bold}Make this {repair}?{bold:#} [y]es, [n]o, {ignore}[q]uit: ");
    loop {
        stdout.print([question.as_str()])?;
        let line = io::stdin().lines().next().transpose();
        let line = line.context("cannot read the answer")?;
        let answer = match line.map(|line| line.trim().to_lowercase()).as_deref() {
            Some("y" | "yes") => Answer::Yes,
            Some("n" | "no") => Answer::No,
            Some("i" | "ignore") if can_ignore => Answer::Ignore,
            Some("q" | "quit") | None => Answer::Quit,
            Some(_) => {
                stdout.print([HELP])?;
                continue;
            }
        };
        stdout.print(["\n"])?;
        return Ok(answer);
    }
}
