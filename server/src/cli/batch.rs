//! Runs a job over many files on all cores, so that no file's trouble stops another.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::panic::{self, AssertUnwindSafe};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anyhow::Context;
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::args::{Files, Rules};
use super::git::Blob;
use super::input::Input;
use super::passed_over::PassedOver;
use super::terminal::{Stream, printable};
use super::{Status, gather, terminal};
use crate::engine::PastLimit;
use crate::ide::MAX_FILE_BYTES;
use crate::source::{self, Block};

/// What to say on standard error, kept so that it comes in the order of the files.
#[derive(Default)]
pub(super) struct Notes(Vec<Note>);

enum Note {
    Warning(String),
    Failure(String),
}

impl Notes {
    pub fn warn(&mut self, message: String) {
        self.0.push(Note::Warning(message));
    }

    pub fn fail(&mut self, message: String) {
        self.0.push(Note::Failure(message));
    }

    pub fn messages(&self) -> impl Iterator<Item = &str> {
        (self.0.iter()).map(|(Note::Warning(message) | Note::Failure(message))| message.as_str())
    }

    pub fn print(&self) -> Status {
        let mut status = Status::Clean;
        for note in &self.0 {
            match note {
                Note::Warning(message) => terminal::warning(message),
                Note::Failure(message) => {
                    terminal::error(message);
                    status = Status::Failure;
                }
            }
        }
        status
    }
}

/// One input that has been read.
pub(super) struct Document<'a> {
    pub input: &'a Input,
    pub name: &'a str,
    pub text: &'a str,
    /// The text at the revision of `--since`. The diagrams that are in it too are left alone.
    pub earlier: Option<&'a str>,
}

impl Document<'_> {
    pub fn blocks(&self) -> impl Iterator<Item = Block> {
        let blocks = |host| source::stream(self.text, host, &self.input.settings);
        self.input.host.into_iter().flat_map(blocks)
    }

    /// Runs `work` on one diagram. A limit or a panic costs only that diagram, and leaves a note.
    pub fn attempt<T>(
        &self,
        block: &Block,
        notes: &mut Notes,
        work: impl FnOnce() -> Result<T, PastLimit>,
    ) -> Option<T> {
        let skipped = |why: &dyn Display| {
            let line = block.line(0) + 1;
            format!("{}:{line}: diagram skipped: {why}", self.name)
        };
        match caught(work) {
            Ok(Ok(value)) => return Some(value),
            Ok(Err(limit)) => notes.warn(skipped(&limit)),
            Err(bug) => notes.fail(skipped(&bug)),
        }
        None
    }
}

/// What a job gave for each file that it could be run on, in order.
pub(super) struct Batch<T> {
    pub results: Vec<T>,
    /// `Failure` if some file or diagram met an error.
    pub status: Status,
    pub passed_over: PassedOver,
}

/// Runs `job` on each file, then prints the warnings and errors.
pub(super) fn run<T: Send>(
    files: &Files,
    rules: &Rules,
    job: impl Fn(&Document, &mut Notes) -> anyhow::Result<T> + Sync,
) -> anyhow::Result<Batch<T>> {
    let mut notes = Notes::default();
    let (inputs, passed_over) = gather::inputs(files, rules, &mut notes)?;
    let progress = Progress::new(inputs.len());
    let process = |input: &Input| {
        let mut notes = Notes::default();
        let result = run_one(input, &mut notes, &job);
        progress.advance();
        (result, notes)
    };
    let outcomes: Vec<_> = with_quiet_panics(|| match inputs.as_slice() {
        [only] => vec![process(only)],
        // Left to itself, rayon deals out long runs of files, and one core ends up waiting.
        _ => inputs.par_iter().with_max_len(1).map(process).collect(),
    });
    progress.clear();

    let mut results = Vec::with_capacity(outcomes.len());
    for (result, more) in outcomes {
        results.extend(result);
        notes.0.extend(more.0);
    }
    Ok(Batch {
        results,
        status: notes.print(),
        passed_over,
    })
}

/// Prints the names of the files that [`run`] would read.
pub(super) fn list(files: &Files, rules: &Rules) -> anyhow::Result<Status> {
    let mut notes = Notes::default();
    let (inputs, _) = gather::inputs(files, rules, &mut notes)?;
    let read = inputs.iter().filter(|input| input.host.is_some());
    let line = |input: &Input| format!("{}\n", printable(&input.name()));
    Stream::stdout().print([read.map(line).collect::<String>().as_str()])?;
    Ok(notes.print())
}

/// Reads `input` and runs `job` on it. Whatever goes wrong becomes a note.
pub(super) fn run_one<T>(
    input: &Input,
    notes: &mut Notes,
    job: impl FnOnce(&Document, &mut Notes) -> anyhow::Result<T>,
) -> Option<T> {
    let name = input.name();
    let result = caught(|| read_and_run(input, &name, notes, job)).flatten();
    result.unwrap_or_else(|error| {
        notes.fail(format!("{name}: {error:#}"));
        None
    })
}

fn read_and_run<T>(
    input: &Input,
    name: &str,
    notes: &mut Notes,
    job: impl FnOnce(&Document, &mut Notes) -> anyhow::Result<T>,
) -> anyhow::Result<Option<T>> {
    let Some(bytes) = input.read()? else {
        let megabytes = MAX_FILE_BYTES >> 20;
        let message = format!("{name}: skipped: larger than the limit of {megabytes} MiB");
        if input.is_stdin {
            // An editor would take a filter's empty output for the new text, unless it failed.
            notes.fail(message);
        } else {
            notes.warn(message);
        }
        return Ok(None);
    };
    // To every job, a file with no drawing is as good as an empty one.
    let (mut text, mut earlier) = ("", None);
    if input.is_worth_reading(&bytes) {
        text = simdutf8::compat::from_utf8(&bytes).context("not UTF-8")?;
        earlier = input.earlier.as_ref().map(Blob::text).transpose()?;
    }
    let document = Document {
        input,
        name,
        text,
        earlier: earlier.as_deref(),
    };
    job(&document, notes).map(Some)
}

/// Panics become notes, which the default hook would repeat unescaped and out of order.
pub(super) fn with_quiet_panics<T>(work: impl FnOnce() -> T) -> T {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let result = work();
    panic::set_hook(hook);
    result
}

fn caught<T>(work: impl FnOnce() -> T) -> anyhow::Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let cause = payload.downcast_ref::<String>().map(String::as_str);
        let cause = cause.or_else(|| payload.downcast_ref::<&str>().copied());
        anyhow::anyhow!("a bug in boxmend: {}", cause.unwrap_or("it panicked"))
    })
}

/// A bar on standard error that appears only on a terminal, and only once a run proves long.
struct Progress {
    due: Option<Instant>,
    total: u64,
    done: AtomicU64,
    bar: OnceLock<ProgressBar>,
}

impl Progress {
    const PATIENCE: Duration = Duration::from_millis(500);

    fn new(total: usize) -> Self {
        let is_watched = io::stderr().is_terminal();
        Self {
            due: is_watched.then(|| Instant::now() + Self::PATIENCE),
            total: total as u64,
            done: AtomicU64::new(0),
            bar: OnceLock::new(),
        }
    }

    fn advance(&self) {
        let done = self.done.fetch_add(1, Ordering::Relaxed) + 1;
        if self.due.is_some_and(|due| Instant::now() >= due) {
            let bar = self.bar.get_or_init(|| ProgressBar::new(self.total));
            bar.set_position(done);
        }
    }

    fn clear(&self) {
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Host;

    #[test]
    fn a_panic_costs_only_its_own_diagram() {
        let input = Input {
            path: "a.md".into(),
            host: Some(Host::Markdown),
            ..Input::default()
        };
        let document = Document {
            input: &input,
            name: "a.md",
            text: "```\n┌┐\n```\n\n```\n└┘\n```\n",
            earlier: None,
        };
        let mut notes = Notes::default();
        let attempt = |block: Block| {
            document.attempt(&block, &mut notes, || {
                assert!(block.first_line() > 1, "out of luck");
                Ok(block.first_line())
            })
        };

        let results: Vec<_> = document.blocks().map(attempt).collect();

        assert_eq!(results, [None, Some(5)]);
        let [Note::Failure(message)] = &notes.0[..] else {
            panic!("expected one failure");
        };
        assert_eq!(
            message,
            "a.md:2: diagram skipped: a bug in boxmend: out of luck"
        );
    }
}
