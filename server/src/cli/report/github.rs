//! GitHub Actions' workflow commands.

use std::fmt::Write;

use super::place::Place;
use super::problem::{Headline, Problem};
use crate::cli::terminal::printable;
use crate::config::Severity;

/// One annotation, from the first of `problems` to the last.
pub(super) fn annotation(text: &mut String, path: &str, problems: &[Problem]) {
    let headline = Headline::on_one_line(problems);
    let Place { line, column, .. } = problems[0].start;
    let end = problems[problems.len() - 1].end;
    let level = match headline.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info | Severity::Hint => "notice",
    };
    let (file, rules) = (property(path), property(&headline.rules));
    let mut place = format!("file={file},line={line},endLine={}", end.line);
    // GitHub takes columns only within one line.
    if end.line == line {
        let _ = write!(place, ",col={column},endColumn={}", end.column);
    }
    // The job's log shows the message alone, so it repeats the place.
    let message = data(&format!("{path}:{line}:{column}: {}", headline.message));
    let _ = writeln!(text, "::{level} title=boxmend ({rules}),{place}::{message}");
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

fn data(text: &str) -> String {
    let text = text.replace('%', "%25");
    printable(&text.replace('\r', "%0D").replace('\n', "%0A")).into_owned()
}
