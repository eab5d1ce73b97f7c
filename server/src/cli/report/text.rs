//! The formats for people.

use std::fmt::Write;

use annotate_snippets::{AnnotationKind, Element, Level, Origin, Renderer, Snippet};

use super::excerpt::Excerpt;
use super::problem::Problem;
use crate::cli::terminal::{BOLD, CYAN, RED, Stream, YELLOW, printable};
use crate::config::Severity;
use crate::rules::{Fix, Safety};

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
        problem.start.line,
        problem.start.column,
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
    let path = printable(problem.document.name);
    let place: Element = match Excerpt::new(problem) {
        Some(excerpt) => Snippet::source(excerpt.text)
            .path(path)
            .line_start(excerpt.first_line)
            .fold(false)
            .annotation(AnnotationKind::Primary.span(excerpt.fault))
            .into(),
        None => Origin::path(path)
            .line(problem.start.line)
            .char_column(problem.start.column)
            .into(),
    };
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
        .element(place)
        .elements(help.map(|help| Level::HELP.message(help)));
    let renderer = if stream.has_colour {
        Renderer::styled()
    } else {
        Renderer::plain()
    };
    text.push_str(&renderer.render(&[group]));
    text.push_str("\n\n");
}
