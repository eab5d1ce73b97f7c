//! reStructuredText: literal blocks, code directives and grid tables.

use std::iter;
use std::ops::Range;

use super::fence::{after_containers, continuation};
use super::foreign::is_prompt;
use super::lines::{after_bom, indent, is_blank, line_start, lines, prefix_width, trim_blank};
use super::marker::Marker;
use super::part::{Anchor, Draft, Kind, Part, may_hold_drawing};
use super::tag::{DIRECTIVES, Tag};

/// Directives whose content is not reStructuredText, nor shown as it stands.
const OPAQUE: [&str; 13] = [
    "aafig",
    "csv-table",
    "ditaa",
    "doctest",
    "graphviz",
    "ipython",
    "math",
    "mermaid",
    "parsed-literal",
    "raw",
    "testcode",
    "testoutput",
    "uml",
];

/// A blank line keeps what follows out of the comment.
const COMMENT: (&str, &str) = (".. ", "\n");

pub(super) fn parts(text: &str) -> Vec<Part> {
    let lines: Vec<_> = lines(text, after_bom(text)..text.len()).collect();
    let mut parts = Vec::new();
    // The line and byte at which the current paragraph starts, and its column.
    let mut paragraph: Option<(usize, usize, usize)> = None;
    // The `table` directive that was just opened, which may hold nothing but its table.
    let mut caption: Option<(Option<Anchor>, usize)> = None;
    let mut next = 0;
    while let Some(line) = lines.get(next) {
        next += 1;
        let content = after_bullets(&text[line.clone()]);
        let at = line.end - content.len();
        let (content, column) = (content.trim_end(), prefix_width(&text[line.start..at]));
        let continues = is_blank(&text[line.start..at]) && !content.starts_with(".. ");
        let (start, at, _) = paragraph
            .filter(|&(_, _, own)| continues && own == column)
            .unwrap_or((line.start, at, column));
        paragraph = (!content.is_empty()).then_some((start, at, column));
        let rest = &lines[next..];
        if !content.is_empty() {
            caption.take_if(|&mut (_, own)| column <= own);
        }
        if start == line.start && is_table_top(content) {
            let anchor = caption
                .take()
                .map_or_else(|| anchor(text, start, at), |(own, _)| own);
            let table = grid_table(text, at..line.end, rest, column, anchor);
            next += table.rows.len() - 1;
            paragraph = None;
            parts.extend([table.into(), Part::BlockEnd(lines[next - 1].end)]);
            continue;
        }
        let (tag, body) = match explicit_markup(content) {
            Some(Explicit::Container) => {
                if content[2..].trim_start().starts_with("table::") {
                    caption = Some((anchor(text, start, at), column));
                }
                paragraph = None;
                continue;
            }
            Some(Explicit::Comment(comment)) => {
                parts.extend(Marker::parse(comment).map(|marker| Part::Marker(marker, line.start)));
                let is_empty = comment.is_empty() && starts_blank(text, rest);
                (
                    None,
                    if is_empty {
                        &[]
                    } else {
                        indented(text, rest, column)
                    },
                )
            }
            Some(Explicit::Code(language)) => {
                (Some(Tag::parse(language)), indented(text, rest, column))
            }
            None if announces_literal(content) && starts_blank(text, rest) => {
                let body = indented(text, rest, column);
                if trim_blank(text, body).is_empty() {
                    let rows = quoted(text, &rest[body.len()..], column);
                    next += body.len() + rows.len();
                    paragraph = None;
                    let anchor = anchor(text, start, at);
                    if let Some(draft) = quoted_draft(text, rows, anchor) {
                        parts.extend([draft.into(), Part::BlockEnd(lines[next - 1].end)]);
                    }
                    continue;
                }
                (Some(Tag::default()), body)
            }
            None => continue,
        };
        next += body.len();
        paragraph = None;
        // A directive's options end at the first blank line.
        let blank = body.iter().position(|line| is_blank(&text[line.clone()]));
        if let Some((tag, blank)) = tag.zip(blank) {
            let anchor = anchor(text, start, at);
            let rows = trim_blank(text, &body[blank..]).to_vec();
            parts.push(Draft::indented(text, Kind::Code(tag), rows, anchor).into());
            parts.push(Part::BlockEnd(lines[next - 1].end));
        }
    }
    parts
}

/// Where a marker goes for the paragraph that starts `at`, on the line from `start`.
fn anchor(text: &str, start: usize, at: usize) -> Option<Anchor> {
    let before = text[..start].strip_suffix('\n').unwrap_or(&text[..start]);
    let before = before.strip_suffix('\r').unwrap_or(before);
    let above = before[line_start(before, before.len())..].trim();
    // After a field's name, an option or a simple table's first cell, it may start on that line.
    let has_columns = above.contains('\t') || above.contains("  ") || above.starts_with(':');
    (!has_columns || !is_blank(&text[start..at])).then(|| Anchor {
        at,
        comment: COMMENT,
        prefix: continuation(&text[start..at]),
    })
}

/// Whether docutils starts a grid table at a line: `+---+---+`.
fn is_table_top(content: &str) -> bool {
    content.len() >= 5
        && content.starts_with("+-")
        && content.ends_with("-+")
        && content.bytes().all(|byte| matches!(byte, b'+' | b'-'))
}

/// The table whose top border is `top`, at `column`, with its other rows from the start of `lines`.
fn grid_table(
    text: &str,
    top: Range<usize>,
    lines: &[Range<usize>],
    column: usize,
    anchor: Option<Anchor>,
) -> Draft {
    let is_row = |line: &&Range<usize>| text[(*line).clone()].trim_start().starts_with(['+', '|']);
    let mut rows: Vec<_> = lines.iter().take_while(is_row).cloned().collect();
    let before = &text[line_start(text, top.start)..top.start];
    if is_blank(before) {
        rows.insert(0, top.start - before.len()..top.end);
        return Draft::indented(text, Kind::GridTable, rows, anchor);
    }
    // After a bullet, the rows that are not indented as far are not the table's.
    let prefix = " ".repeat(column);
    let inside = rows
        .iter()
        .take_while(|row| text[(*row).clone()].starts_with(&prefix));
    let inside = inside.map(|row| row.start + column..row.end);
    Draft {
        kind: Kind::GridTable,
        rows: iter::once(top).chain(inside).collect(),
        prefix,
        anchor,
    }
}

/// The literal block at the start of `lines` that is not indented past `column`, but has the same
/// punctuation mark there on each line, up to a blank one.
fn quoted<'a>(text: &str, lines: &'a [Range<usize>], column: usize) -> &'a [Range<usize>] {
    let is_written = |line: &&Range<usize>| !is_blank(&text[(*line).clone()]);
    let block = &lines[..lines.iter().take_while(is_written).count()];
    let mark = |line: &Range<usize>| {
        let line = &text[line.clone()];
        let first = line.trim_start().chars().next();
        first.filter(|first| first.is_ascii_punctuation() && prefix_width(indent(line)) == column)
    };
    let first = block.first().and_then(mark);
    // A doctest or a directive after a stray `::` is still that to its author.
    let is_markup = |line: &Range<usize>| {
        let content = text[line.clone()].trim_start();
        content.starts_with(".. ") || is_prompt(content)
    };
    let is_quoted = first.is_some()
        && block
            .iter()
            .all(|line| mark(line) == first && !is_markup(line));
    if is_quoted { block } else { &[] }
}

fn quoted_draft(text: &str, lines: &[Range<usize>], anchor: Option<Anchor>) -> Option<Draft> {
    let first = &text[lines.first()?.clone()];
    let quote = &first[..=indent(first).len()];
    let after_quote =
        |line: &Range<usize>| line.start + indent(&text[line.clone()]).len() + 1..line.end;
    let rows = lines.iter().map(after_quote).collect();
    let mut draft = Draft::indented(text, Kind::Code(Tag::default()), rows, anchor);
    draft.prefix.insert_str(0, quote);
    // A mark that could be a wall is part of the drawing.
    (!may_hold_drawing(quote)).then_some(draft)
}

/// What a line that starts with `..` opens.
enum Explicit<'a> {
    /// A code directive, with its language.
    Code(&'a str),
    /// A comment, or anything else whose body is left alone.
    Comment(&'a str),
    /// A directive or a footnote whose body is more reStructuredText.
    Container,
}

fn explicit_markup(content: &str) -> Option<Explicit<'_>> {
    let rest = content.strip_prefix("..")?;
    if !rest.is_empty() && indent(rest).is_empty() {
        return None;
    }
    let rest = rest.trim_start();
    let directive = rest
        .split_once("::")
        .map(|(name, argument)| (name.trim_end().to_lowercase(), argument));
    Some(match directive {
        Some((name, language)) if DIRECTIVES.contains(&name.as_str()) => Explicit::Code(language),
        Some((name, _)) if !name.contains(' ') && !OPAQUE.contains(&name.as_str()) => {
            Explicit::Container
        }
        _ if rest.starts_with(['[', '_']) => Explicit::Container,
        _ => Explicit::Comment(rest),
    })
}

fn announces_literal(content: &str) -> bool {
    // A field's body may go on at any indent, so the first line does not tell where a literal is.
    let is_field = content.starts_with(':') && content.contains(": ");
    content.ends_with("::") && !content.ends_with(":::") && !content.ends_with("\\::") && !is_field
}

fn after_bullets(line: &str) -> &str {
    let content = after_containers(line);
    let is_label = |label: &str| {
        let name = label.trim_start_matches('(').strip_suffix(['.', ')']);
        name.is_some_and(|name| name.len() == 1 && name != ".")
    };
    match content.split_once(' ') {
        Some((label, rest)) if is_label(label) => rest.trim_start(),
        _ => content,
    }
}

fn starts_blank(text: &str, lines: &[Range<usize>]) -> bool {
    lines
        .first()
        .is_some_and(|line| is_blank(&text[line.clone()]))
}

/// The lines at the start of `lines` that are blank, or indented past `column`.
fn indented<'a>(text: &str, lines: &'a [Range<usize>], column: usize) -> &'a [Range<usize>] {
    let is_inside = |line: &&Range<usize>| {
        let line = &text[(*line).clone()];
        is_blank(line) || prefix_width(indent(line)) > column
    };
    &lines[..lines.iter().take_while(is_inside).count()]
}
