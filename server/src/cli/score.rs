//! `boxmend score`.

use serde::Serialize;

use super::Status;
use super::args::{Files, Rules};
use super::batch::{self, Document, Notes};
use super::report::json;
use super::terminal::Stream;
use crate::engine::{self, Score};
use crate::source::{Block, Host};

#[derive(Serialize)]
struct Line<'a> {
    path: &'a str,
    line: usize,
    correct_rectangles: usize,
    rectangle_errors: usize,
    connector_errors: usize,
    arrow_errors: usize,
    misaligned: usize,
    correct: usize,
    score: f64,
}

impl<'a> Line<'a> {
    fn new(path: &'a str, line: usize, counts: Score) -> Self {
        let correct = counts.correct_rectangles;
        let misaligned = counts.rectangle_errors + counts.connector_errors + counts.arrow_errors;
        Self {
            path,
            line,
            correct_rectangles: correct,
            rectangle_errors: counts.rectangle_errors,
            connector_errors: counts.connector_errors,
            arrow_errors: counts.arrow_errors,
            misaligned,
            correct,
            score: correct as f64 / (correct + misaligned).max(1) as f64,
        }
    }
}

pub(super) fn run(files: &Files) -> anyhow::Result<Status> {
    let batch = batch::run(files, &Rules::default(), |document, notes| {
        Ok(lines(document, notes))
    })?;
    Stream::stdout().print(batch.results.iter().map(String::as_str))?;
    Ok(batch.status)
}

fn lines(document: &Document, notes: &mut Notes) -> String {
    let line = |number, counts| json::encode(&Line::new(document.name, number, counts)) + "\n";
    let blocks = Vec::from_iter(document.blocks());
    // A bare diagram with nothing drawn in it is still an answer to be graded.
    let blank = (document.input.host == Some(Host::Text)).then(Score::default);
    if let Some(blank) = blank.filter(|_| blocks.is_empty()) {
        return line(1, blank);
    }
    let scored = |block: &Block| {
        let score = || engine::score(block.diagram(), &document.input.settings);
        let counts = document.attempt(block, notes, score)?.or(blank)?;
        Some(line(block.line(0) + 1, counts))
    };
    blocks.iter().filter_map(scored).collect()
}
