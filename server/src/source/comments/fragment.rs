//! Tells code from drawings in a block that is tagged with a language.
//!
//! Such a block is lexed like a file, except that it may also hold drawings on rows of their own.

use super::language::{Language, SHELL};
use super::lexer::{Comment, Form, Lexer, Token};
use super::{go, shell};
use crate::source::lines::{BLANKS, indent};

/// For each row, whether it is blank, a comment or a drawing, and in no string.
pub(in crate::source) fn outside_code(rows: &[&str], tag: &str) -> Vec<bool> {
    let (text, language) = (rows.join("\n"), Language::of_tag(tag));
    let readings = language
        .dialects()
        .filter_map(|tokens| read(&text, rows, tokens, language));
    let both = |one: Vec<bool>, other| one.into_iter().zip(other).map(|(a, b)| a && b).collect();
    readings
        .reduce(both)
        .unwrap_or_else(|| vec![false; rows.len()])
}

fn read(
    text: &str,
    rows: &[&str],
    tokens: &'static [Token],
    language: &Language,
) -> Option<Vec<bool>> {
    let mut lexer = Lexer::new(text, 0, tokens);
    lexer.is_fragment = true;
    let mut in_drawing = false;
    let free = free_rows(&mut lexer, rows, |lexer, row| {
        in_drawing = is_drawn(after_marker(row), in_drawing);
        if in_drawing {
            lexer.skip_line();
            return Some(());
        }
        lexer.step()
    })?;
    let mut comments = lexer.comments;
    if language.name() == "go" {
        go::mark_example_output(text, &mut comments);
    }
    let mut comments = comments.iter().peekable();
    let mut start = 0;
    let is_ours = |(row, is_free): (&&str, bool)| {
        let content = start + indent(row).len()..start + row.trim_end().len();
        start += row.len() + 1;
        while comments.next_if(|own| own.end <= content.start).is_some() {}
        let holds = |own: &&&Comment| own.start <= content.start && content.end <= own.end;
        match comments.peek().filter(holds) {
            Some(comment) => matches!(comment.form, Form::Line | Form::Block),
            None => is_free && may_be_drawn(after_marker(row)),
        }
    };
    Some(rows.iter().zip(free).map(is_ours).collect())
}

/// For each row of a terminal session, whether it is outside the strings of the `$ ` commands.
pub(in crate::source) fn outside_commands(rows: &[&str]) -> Vec<bool> {
    let text = rows.join("\n");
    let mut lexer = Lexer::new(&text, 0, SHELL);
    let free = free_rows(&mut lexer, rows, |lexer, row| {
        if row.trim_start().starts_with("$ ") {
            return shell::command(lexer);
        }
        lexer.skip_line();
        Some(())
    });
    free.unwrap_or_else(|| vec![false; rows.len()])
}

/// Whether each row starts outside every token. On those that do, `begin` takes the first step.
fn free_rows(
    lexer: &mut Lexer,
    rows: &[&str],
    mut begin: impl FnMut(&mut Lexer, &str) -> Option<()>,
) -> Option<Vec<bool>> {
    let mut free = Vec::with_capacity(rows.len());
    let mut start = 0;
    for row in rows {
        free.push(lexer.at == start);
        if lexer.at == start && !lexer.rest().is_empty() {
            begin(lexer, row)?;
        }
        start += row.len() + 1;
        while lexer.at < start && !lexer.rest().is_empty() {
            lexer.step()?;
        }
    }
    Some(free)
}

/// A row without a line comment's marker, of any language: examples are lax about which.
pub(in crate::source) fn after_marker(row: &str) -> &str {
    let content = row.trim_start_matches(BLANKS);
    let rest = content.trim_start_matches(['#', '/', '-', ';', '%', '!', '*']);
    let marker = &content[..content.len() - rest.len()];
    let is_apart = rest.is_empty() || rest.starts_with(BLANKS);
    let is_delimiter = marker.contains('*') && marker.contains('/');
    if is_apart && !is_delimiter { rest } else { row }
}

/// Whether a row is surely drawn, so that a quote in it is part of a label.
fn is_drawn(row: &str, is_below_drawing: bool) -> bool {
    let row = row.trim();
    let has_drawn_start = row.starts_with(|first| matches!(first, '\u{2500}'..='\u{25ff}'))
        || row.starts_with("+-")
        || row.starts_with("+=")
        || row.starts_with('|') && is_below_drawing;
    has_drawn_start && !goes_on_as_code(row)
}

fn may_be_drawn(row: &str) -> bool {
    let row = row.trim();
    let is_sign = |first: char| matches!(first, '|' | '+' | '\u{2190}'..='\u{2bff}');
    row.starts_with(is_sign) && !goes_on_as_code(row)
        || row
            .chars()
            .all(|glyph| matches!(glyph, 'v' | '^' | '|' | '│' | ' '))
}

fn goes_on_as_code(row: &str) -> bool {
    row.ends_with(['"', '\\'])
}
