//! `boxmend frame`.

use std::fmt::Write;

use super::Status;
use super::args::{Files, Rules};
use super::batch::{self, Document, Notes};
use super::check::Checker;
use super::drift::Drift;
use super::terminal::{BOLD, GREEN, RED, Stream, counted, printable};
use crate::config::Rule;
use crate::rules::frame::{self, Junction, Line};
use crate::source::Block;

/// One file's verdicts.
struct Sheet {
    stream: Stream,
    text: String,
    frames: usize,
    checks: usize,
    failures: usize,
}

pub(super) fn run(files: &Files) -> anyhow::Result<Status> {
    let stream = Stream::stdout();
    let batch = batch::run(files, &Rules::default(), |document, notes| {
        Ok(Sheet::of(document, stream, notes))
    })?;
    let (sheets, drifts): (Vec<Sheet>, Vec<Drift>) = batch.results.into_iter().unzip();
    let total = |count: fn(&Sheet) -> usize| sheets.iter().map(count).sum::<usize>();
    let failures = total(|sheet| sheet.failures);
    let summary = match (total(|sheet| sheet.frames), total(|sheet| sheet.checks)) {
        (_, 0) => format!(
            "No frames in {}. A [[frame]] table in boxmend.toml declares one.\n",
            counted(sheets.len(), "file")
        ),
        (frames, checks) => format!(
            "{}, {}: {} OK, {failures} failed.\n",
            counted(frames, "frame"),
            counted(checks, "check"),
            checks - failures,
        ),
    };
    let advice = Drift::advice(&drifts);
    let texts = sheets.iter().map(|sheet| sheet.text.as_str());
    stream.print(texts.chain([summary.as_str(), &advice]))?;
    Ok(batch.status.max(Status::of_findings(failures)))
}

impl Sheet {
    fn of(document: &Document, stream: Stream, notes: &mut Notes) -> (Self, Drift) {
        let settings = &document.input.settings;
        let mut drift = Drift::default();
        let mut sheet = Self {
            stream,
            text: String::new(),
            frames: 0,
            checks: 0,
            failures: 0,
        };
        // By way of `check`, so that the same diagrams are past the limits for both.
        let checker = Checker::new(document);
        let check = |block| Some(checker.check(block, notes)?.block);
        for block in document.blocks().filter_map(check) {
            let diagram = block.diagram();
            if diagram.suppressed.contains(Rule::Frame) {
                continue;
            }
            if let Some(complaint) = frame::undeclared(diagram, settings) {
                sheet.verdict(block.line(0), "frame", "not checked", &complaint);
            }
            for instance in frame::instances(diagram, settings) {
                drift.add(&instance);
                sheet.frames += 1;
                instance
                    .lines
                    .iter()
                    .for_each(|line| sheet.line(&block, line));
            }
        }
        if !sheet.text.is_empty() {
            let bold = stream.style(BOLD);
            let name = printable(document.name);
            sheet.text = format!("{bold}{name}{bold:#}\n{}\n", sheet.text);
        }
        (sheet, drift)
    }

    fn line(&mut self, block: &Block, line: &Line) {
        let number = block.line(line.row);
        let verdict = &line.verdict;
        let faults: Vec<&str> = verdict
            .departures
            .iter()
            .map(|fault| &*fault.text)
            .collect();
        let width = counted(verdict.width, "char");
        self.verdict(number, &line.kind.name, &width, &faults.join("; "));
        for junction in &verdict.junctions {
            let Junction {
                column, expected, ..
            } = *junction;
            let found = match junction.found {
                Some((glyph, at)) if at == column => glyph.to_string(),
                Some((glyph, at)) => format!("{glyph} at {at}"),
                None => "none".to_owned(),
            };
            let fault = (!junction.is_right()).then(|| format!("expected {expected} at {column}"));
            let subject = format!("junction at {column}");
            self.verdict(number, &subject, &found, &fault.unwrap_or_default());
        }
        if let Some(missing) = &line.missing {
            self.verdict(number, "frame", "incomplete", missing);
        }
    }

    /// Adds one line of the report. An empty `fault` is a pass.
    fn verdict(&mut self, line: usize, subject: &str, found: &str, fault: &str) {
        self.checks += 1;
        let (colour, word, colon) = if fault.is_empty() {
            (GREEN, "OK", "")
        } else {
            self.failures += 1;
            (RED, "FAIL", ": ")
        };
        let colour = self.stream.style(colour);
        let [subject, found, fault] = [subject, found, fault].map(printable);
        let _ = writeln!(
            self.text,
            "Line {} ({subject}): {found} - {colour}{word}{colour:#}{colon}{fault}",
            line + 1
        );
    }
}
