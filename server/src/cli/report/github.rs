//! GitHub Actions' workflow commands.

use std::fmt::Write;

use super::place::Place;
use super::problem::Problem;
use crate::cli::terminal::printable;
use crate::config::Severity;

pub(super) fn annotation(text: &mut String, problem: &Problem) {
    let Place { line, column, .. } = problem.start;
    let Place {
        line: end_line,
        column: end_column,
        ..
    } = problem.end;
    let level = match problem.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info | Severity::Hint => "notice",
    };
    let name = problem.document.name;
    let file = data(name).replace(':', "%3A").replace(',', "%2C");
    let rule = problem.rule.name();
    // The job's log shows the message alone, so it repeats the place.
    let message = data(&format!("{name}:{line}:{column}: {}", problem.message));
    let _ = writeln!(
        text,
        "::{level} title=boxmend ({rule}),file={file},line={line},endLine={end_line},\
         col={column},endColumn={end_column}::{message}"
    );
}

fn data(text: &str) -> String {
    let text = text.replace('%', "%25");
    printable(&text.replace('\r', "%0D").replace('\n', "%0A")).into_owned()
}
