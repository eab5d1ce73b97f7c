//! The formats for people.

use std::fmt::Write;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::problem::{Problem, line_end, line_start};
use crate::cli::terminal::{BOLD, CYAN, RED, Stream, YELLOW, printable};
use crate::config::Severity;
use crate::rules::{Fix, Safety};
use crate::source::Span;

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
    let rows = rows_to_show(problem);
    let first_line = problem.block.first_line() + rows.start + 1;
    let (excerpt, fault) = excerpt(problem, rows);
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

/// The rows around the fault. The range may run past the diagram's last row.
fn rows_to_show(problem: &Problem) -> Range<usize> {
    let row = problem.finding.span.row;
    let related = problem.finding.related.as_ref().map(|(span, _)| span.row);
    let related = related.filter(|related| related.abs_diff(row) <= REACH_ROWS);
    let related = related.unwrap_or(row);
    row.saturating_sub(CONTEXT_ROWS).min(related)..(row + CONTEXT_ROWS).max(related) + 1
}

/// The file's lines for `rows`, made printable, and where the fault stands in them.
fn excerpt(problem: &Problem, rows: Range<usize>) -> (String, Range<usize>) {
    let Problem { block, bytes, .. } = problem;
    let source = problem.document.text;
    let mut excerpt = String::new();
    let mut fault = 0..0;
    for row in rows {
        let inside = block.locate(&Span { row, bytes: 0..0 }).start;
        let line = line_start(source, inside)..line_end(source, inside);
        if row == problem.finding.span.row {
            let length = |end| excerpt.len() + printable(&source[line.start..end]).len();
            fault = length(bytes.start)..length(bytes.end);
        }
        excerpt.push_str(&printable(&source[line.clone()]));
        excerpt.push('\n');
        if line.end >= block.extent().end {
            break;
        }
    }
    (excerpt, fault)
}
