//! `boxmend score`.

use serde::Serialize;

use super::args::{Files, Rules};
use super::report::json;
use super::terminal::Stream;
use super::{Status, batch};
use crate::engine::{self, Score};
use crate::source::Host;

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
        // A bare diagram with nothing drawn in it is still an answer to be graded.
        let is_bare = document.input.host == Some(Host::Text);
        let mut lines = String::new();
        for block in document.blocks() {
            let score = || engine::score(block.diagram(), &document.input.settings);
            if let Some(counts) = document.attempt(&block, notes, score)
                && let Some(counts) = counts.or(is_bare.then(Score::default))
            {
                let line = Line::new(document.name, block.line(0) + 1, counts);
                lines.push_str(&json::encode(&line));
                lines.push('\n');
            }
        }
        Ok(lines)
    })?;
    Stream::stdout().print(batch.results.iter().map(String::as_str))?;
    Ok(batch.status)
}
