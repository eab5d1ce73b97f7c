//! One line for a finding, or for a drawing.

use std::fmt::Write;

use anstyle::Style;

use super::problem::{Headline, Problem};
use crate::cli::terminal::{BOLD, CYAN, RED, Stream, YELLOW, printable};
use crate::config::Severity;
use crate::rules::Safety;

pub(super) fn line(text: &mut String, path: &str, problems: &[Problem], stream: Stream) {
    let headline = Headline::on_one_line(problems);
    let bold = stream.style(BOLD);
    let fix = match headline.fix {
        Some(Safety::Safe) => " [fixable]",
        Some(Safety::Unsafe) => " [unsafe fix]",
        None => "",
    };
    let start = problems[0].start;
    let _ = writeln!(
        text,
        "{bold}{}{bold:#}:{}:{}: {}{fix}",
        printable(path),
        start.line,
        start.column,
        title(&headline, stream),
    );
}

/// As in `warning[wall]: the message`.
pub(super) fn title(headline: &Headline, stream: Stream) -> String {
    let colour = stream.style(colour(headline.severity));
    format!(
        "{colour}{}[{}]{colour:#}: {}",
        headline.severity.name(),
        headline.rules,
        printable(&headline.message),
    )
}

pub(super) fn colour(severity: Severity) -> Style {
    match severity {
        Severity::Error => RED.bold(),
        Severity::Warning => YELLOW.bold(),
        Severity::Info | Severity::Hint => CYAN.bold(),
    }
}
