//! The formats for people.

use std::fmt::Write;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::problem::{Problem, line_end, line_start};
use crate::cli::terminal::{BOLD, CYAN, RED, Stream, YELLOW, printable, printable_lines};
use crate::config::Severity;
use crate::rules::{Fix, Safety};

/// How many rows are shown above and below a fault.
const CONTEXT_ROWS: usize = 2;
/// How far away the glyph that decided a column may be, and still be shown.
const REACH_ROWS: usize = 8;

pub(super) fn concise(text: &mut String, problem: &Problem, stream: Stream) {
    let bold = stream.style(BOLD);
    let colour = stream.style(match problem.severity {
        Severity::Error => RED.bold(),
        Severity::Warning => YELLOW.bold(),
        Severity::Info | Severity::Hint => CYAN.bold(),
    });
    let fix = match problem.fix {
        Some(Safety::Safe) => " [fixable]",
        Some(Safety::Unsafe) => " [unsafe fix]",
        None => "",
    };
    let _ = writeln!(
        text,
        "{bold}{}{bold:#}:{}:{}: {colour}{}[{}]{colour:#}: {}{fix}",
        printable(problem.document.name),
        problem.line,
        problem.column,
        problem.severity.name(),
        problem.rule.name(),
        printable(&problem.message),
    );
}

pub(super) fn full(text: &mut String, problem: &Problem, stream: Stream) {
    let level = match problem.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Info => Level::INFO,
        Severity::Hint => Level::INFO.with_name("hint"),
    };
    let (above, below) = context(problem);
    let (first_line, excerpt, fault) = excerpt(problem, above, below);
    let snippet = Snippet::source(excerpt)
        .path(printable(problem.document.name))
        .line_start(first_line)
        .fold(false)
        .annotation(AnnotationKind::Primary.span(fault));
    let help = problem.finding.fix.as_ref().map(|fix| match fix {
        Fix::Edits {
            title,
            safety: Safety::Unsafe,
            ..
        } => format!("{title}: `boxmend fix --unsafe-fixes`"),
        Fix::Edits { title, .. } => format!("{title}: `boxmend fix`"),
        Fix::Realign => "Realign: `boxmend fix`".to_owned(),
    });
    let group = level
        .primary_title(printable(&problem.message))
        .id(problem.rule.name())
        .element(snippet)
        .elements(help.map(|help| Level::HELP.message(help)));
    let renderer = if stream.has_colour {
        Renderer::styled()
    } else {
        Renderer::plain()
    };
    text.push_str(&renderer.render(&[group]));
    text.push_str("\n\n");
}

/// How many lines to show above and below the fault.
fn context(problem: &Problem) -> (usize, usize) {
    let row = problem.finding.span.row;
    let related = problem.finding.related.as_ref().map(|(span, _)| span.row);
    let related = related.filter(|related| related.abs_diff(row) <= REACH_ROWS);
    let related = related.unwrap_or(row);
    (
        row.saturating_sub(related).max(CONTEXT_ROWS),
        related.saturating_sub(row).max(CONTEXT_ROWS),
    )
}

/// The diagram's lines around the fault, made printable: the first one's number, their text, and
/// where the fault stands in it.
fn excerpt(problem: &Problem, above: usize, below: usize) -> (usize, String, Range<usize>) {
    let Problem { bytes, .. } = problem;
    let source = problem.document.text;
    let extent = problem.block.extent();
    let ending = |crlf: bool| 1 + usize::from(crlf);

    let mut first_line = problem.line;
    let mut start = line_start(source, bytes.start);
    while start > extent.start && problem.line - first_line < above {
        start = line_start(source, start - ending(source[..start].ends_with("\r\n")));
        first_line -= 1;
    }
    let mut end = line_end(source, bytes.end);
    for _ in 0..below {
        if end < extent.end {
            end = line_end(source, end + ending(source[end..].starts_with("\r\n")));
        }
    }
    let shown = |bytes: Range<usize>| {
        printable_lines(&source[bytes].replace("\r\n", "\n").replace('\r', "\n"))
    };
    let mut excerpt = shown(start..bytes.start);
    let fault_start = excerpt.len();
    excerpt += &shown(bytes.clone());
    let fault = fault_start..excerpt.len();
    (first_line, excerpt + &shown(bytes.end..end), fault)
}
