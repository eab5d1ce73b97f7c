//! Findings in each output format.

mod concise;
mod full;
mod github;
pub(super) mod json;
mod place;
mod problem;
mod sarif;
mod tally;

use std::slice;

use anyhow::ensure;

use super::args::{Common, Format};
use super::batch::{Document, Notes};
use super::check::{Checked, Checker};
use super::drawing::Drawing;
use super::ignores;
use super::terminal::Stream;
use crate::rules::{Finding, Safety};
use crate::source::{Block, Edit, Splice, Suppression};
use full::Entry;
pub(super) use place::Place;
use problem::Problem;
pub(super) use tally::Tally;

/// One file's findings, already written out, so that this too is done on all cores.
#[derive(Default)]
pub(super) struct Report {
    pub text: String,
    pub tally: Tally,
}

pub(super) struct Reporter {
    format: Format,
    is_per_diagram: bool,
    /// Whether findings are only counted.
    is_statistics: bool,
    is_quiet: bool,
    stream: Stream,
}

impl Reporter {
    pub fn new(arguments: &Common, stream: Stream) -> anyhow::Result<Self> {
        let format = arguments.output_format;
        ensure!(
            !(arguments.per_diagram && matches!(format, Format::Json | Format::Sarif)),
            "--per-diagram is for the formats concise and github"
        );
        ensure!(
            !(arguments.statistics && matches!(format, Format::Github | Format::Sarif)),
            "--statistics is for the formats full, concise and json"
        );
        Ok(Self {
            format,
            is_per_diagram: arguments.per_diagram,
            is_statistics: arguments.statistics,
            is_quiet: arguments.quiet,
            stream,
        })
    }

    /// Gives a line with no colour for each finding.
    pub fn plain() -> Self {
        Self {
            format: Format::Concise,
            is_per_diagram: false,
            is_statistics: false,
            is_quiet: true,
            stream: Stream::stdout().without_colour(),
        }
    }

    /// Gives only a tally.
    pub fn counter() -> Self {
        Self {
            is_statistics: true,
            ..Self::plain()
        }
    }

    /// Checks `blocks`, and the markers of `document`. `inspect` sees each block that is not skipped.
    pub fn report(
        &self,
        document: &Document,
        blocks: impl Iterator<Item = Block>,
        notes: &mut Notes,
        mut inspect: impl FnMut(&Block),
    ) -> Report {
        let mut writer = Writer {
            reporter: self,
            document,
            report: Report::default(),
            place: Place::start(document.text),
            sarif: None,
        };
        let checker = Checker::new(document);
        let mut unused = ignores::unused(document).into_iter().peekable();
        for block in blocks {
            while let Some(above) = unused.next_if(|own| own.bytes.start < block.row_start(0)) {
                writer.unused(&above);
            }
            if let Some(checked) = checker.check(block, notes) {
                inspect(&checked.block);
                writer.block(&checked, notes);
            }
        }
        unused.for_each(|below| writer.unused(&below));
        writer.report
    }

    /// Prints the reports as one whole. Only the formats for people end with the summary.
    pub fn print(&self, reports: &[Report], tally: &Tally, summary: &str) -> anyhow::Result<()> {
        let texts = reports.iter().map(|report| report.text.as_str());
        let texts = texts.filter(|text| !text.is_empty());
        let summary = if self.is_quiet { "" } else { summary };
        let stream = self.stream;
        match self.format {
            Format::Json if self.is_statistics => stream.print([&*tally.statistics_as_json()]),
            _ if self.is_statistics => stream.print([&tally.statistics_as_table(), summary]),
            Format::Full | Format::Concise => stream.print(texts.chain([summary])),
            Format::Github => stream.print(texts),
            Format::Json => stream.print(json::array(texts)),
            Format::Sarif => {
                let opening = sarif::opening();
                stream.print([vec![&*opening], json::array(texts), vec![sarif::CLOSING]].concat())
            }
        }
    }
}

/// `drawing` in the format `full`, with what `edits` make of it, for a question to follow.
pub(super) fn offer(
    checked: &Checked,
    drawing: &Drawing,
    edits: &[Edit],
    stream: Stream,
) -> String {
    let mut place = Place::start(checked.document.text);
    let problem = |finding| Problem::of_finding(checked, finding, &mut place);
    let problems: Vec<_> = drawing.findings.iter().map(problem).collect();
    let mut text = String::new();
    let mut entry = Entry::of_drawing(&mut text, checked, drawing, &problems, stream);
    entry.repair("repaired:", checked, drawing, edits);
    text
}

/// Writes the report on one document, from its top down.
struct Writer<'a> {
    reporter: &'a Reporter,
    document: &'a Document<'a>,
    report: Report,
    /// Where the last problem starts.
    place: Place,
    sarif: Option<sarif::Results<'a>>,
}

impl Writer<'_> {
    fn block(&mut self, checked: &Checked, notes: &mut Notes) {
        let reporter = self.reporter;
        match reporter.format {
            _ if reporter.is_statistics => _ = self.problems(checked, &checked.findings),
            Format::Full => self.full(checked, notes),
            Format::Sarif => self.results(checked, notes),
            _ if reporter.is_per_diagram => {
                for drawing in checked.drawings() {
                    let problems = self.problems(checked, drawing.findings);
                    self.line(&problems);
                }
            }
            Format::Concise | Format::Github | Format::Json => {
                for problem in self.problems(checked, &checked.findings) {
                    self.line(&[problem]);
                }
            }
        }
    }

    fn unused(&mut self, suppression: &Suppression) {
        let Document { name, text, .. } = *self.document;
        let problem = Problem::of_unused(text, suppression, &mut self.place);
        self.report.tally.add(&problem);
        let (marker, line) = (&text[suppression.bytes.clone()], problem.start.line);
        let problems = slice::from_ref(&problem);
        match self.reporter.format {
            _ if self.reporter.is_statistics => {}
            Format::Full => {
                let stream = self.reporter.stream;
                let mut entry = Entry::new(&mut self.report.text, name, problems, line, stream);
                entry.row(Some(line), marker);
                entry.end();
            }
            Format::Sarif => self.result(&problem, sarif::hash(marker), &[]),
            Format::Concise | Format::Github | Format::Json => self.line(problems),
        }
    }

    /// Places and counts `findings`.
    fn problems(&mut self, checked: &Checked, findings: &[Finding]) -> Vec<Problem> {
        let problem = |finding| {
            let problem = Problem::of_finding(checked, finding, &mut self.place);
            self.report.tally.add(&problem);
            problem
        };
        findings.iter().map(problem).collect()
    }

    /// One line for all of `problems`, in a format that has such lines.
    fn line(&mut self, problems: &[Problem]) {
        let (text, path) = (&mut self.report.text, self.document.name);
        match self.reporter.format {
            Format::Json => self.item(&json::finding(path, &problems[0])),
            Format::Github => github::annotation(text, path, problems),
            _ => concise::line(text, path, problems, self.reporter.stream),
        }
    }

    fn item(&mut self, encoded: &str) {
        let text = &mut self.report.text;
        text.extend([if text.is_empty() { "" } else { json::SEPARATOR }, encoded]);
    }

    fn full(&mut self, checked: &Checked, notes: &mut Notes) {
        let (mut safe, mut with_unsafe) = (None, None);
        for drawing in checked.drawings() {
            let problems = self.problems(checked, drawing.findings);
            let (text, stream) = (&mut self.report.text, self.reporter.stream);
            let mut entry = Entry::of_drawing(text, checked, &drawing, &problems, stream);
            if let Some(safety) = drawing.repair() {
                let (edits, title) = match safety {
                    Safety::Safe => (&mut safe, "after `boxmend fix`:"),
                    Safety::Unsafe => (&mut with_unsafe, "after `boxmend fix --unsafe-fixes`:"),
                };
                let edits = edits.get_or_insert_with(|| checked.repair(safety, notes));
                match drawing.share(edits) {
                    [] => {}
                    own => entry.repair(title, checked, &drawing, own),
                }
            }
            entry.end();
        }
    }

    /// A drawing is repaired as a whole, so only its first result with a safe fix carries that.
    fn results(&mut self, checked: &Checked, notes: &mut Notes) {
        let edits = checked.repair(Safety::Safe, notes);
        for drawing in checked.drawings() {
            let subject = sarif::hash(&checked.excerpt(drawing.rows.clone()).text);
            let mut repair = Some(checked.block.splices(drawing.share(&edits)));
            for problem in self.problems(checked, drawing.findings) {
                let own = repair.take_if(|_| problem.fix == Some(Safety::Safe));
                self.result(&problem, subject, &own.unwrap_or_default());
            }
        }
    }

    fn result(&mut self, problem: &Problem, subject: u64, repair: &[Splice]) {
        let results = (self.sarif).get_or_insert_with(|| sarif::Results::new(self.document));
        let encoded = results.encode(problem, subject, repair);
        self.item(&encoded);
    }
}
