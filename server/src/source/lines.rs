//! Lines as editors count them: each ends in LF, CRLF or a lone CR.

use std::ops::Range;

use memchr::{memchr_iter, memchr2, memrchr2};
use unicode_width::UnicodeWidthChar;

pub(super) const BLANKS: [char; 2] = [' ', '\t'];
/// What a comment's mark is made of, where it is the margin of a drawing.
pub(crate) const COMMENT_MARKS: [char; 6] = ['/', '#', '*', ';', '%', '!'];

/// Markdown's tab stop.
const TAB_STOP: usize = 4;

/// The lines that start in `within`, without their ends.
pub(super) fn lines(text: &str, within: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut next = within.start;
    std::iter::from_fn(move || {
        let rest = text
            .as_bytes()
            .get(next..within.end)
            .filter(|rest| !rest.is_empty())?;
        let line = next..next + memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        next = after_line_end(text, line.end);
        Some(line)
    })
}

/// The start of the line after the one that ends at `end`.
fn after_line_end(text: &str, end: usize) -> usize {
    end + 1 + usize::from(text.as_bytes()[end..].starts_with(b"\r\n"))
}

/// Where the text proper starts, after any byte order mark.
pub(super) fn after_bom(text: &str) -> usize {
    text.len() - text.trim_start_matches('\u{feff}').len()
}

pub(crate) fn line_start(text: &str, at: usize) -> usize {
    let before = &text.as_bytes()[..at];
    memrchr2(b'\n', b'\r', before).map_or(after_bom(text).min(at), |end| end + 1)
}

/// The line that holds `at`, without its end.
pub(super) fn line_around(text: &str, at: usize) -> Range<usize> {
    let rest = &text.as_bytes()[at..];
    line_start(text, at)..at + memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())
}

/// The line before the one that starts at `start`, without its end.
pub(super) fn line_above(text: &str, start: usize) -> Range<usize> {
    let end = start - 1 - usize::from(text[..start].ends_with("\r\n"));
    line_start(text, end)..end
}

/// The line end that follows `at`, or else the last one before it, and up to where that holds.
pub(super) fn ending_near(text: &str, at: usize) -> (&'static str, usize) {
    let line = line_around(text, at);
    let ending = match text.as_bytes().split_at(line.end) {
        (_, [b'\r', b'\n', ..]) => "\r\n",
        (_, [b'\r', ..]) => "\r",
        (_, []) if text[..line.start].ends_with("\r\n") => "\r\n",
        (_, []) if text[..line.start].ends_with('\r') => "\r",
        _ => "\n",
    };
    (ending, line.end)
}

/// How many lines end in `within`.
pub(crate) fn count_ends(text: &str, within: Range<usize>) -> usize {
    let (start, bytes) = (within.start, &text.as_bytes()[within]);
    let is_lone = |at: &usize| text.as_bytes().get(start + at + 1) != Some(&b'\n');
    memchr_iter(b'\n', bytes).count() + memchr_iter(b'\r', bytes).filter(is_lone).count()
}

pub(super) fn is_blank(line: &str) -> bool {
    line.bytes().rev().all(|byte| matches!(byte, b' ' | b'\t'))
}

/// The spaces and tabs that `line` starts with.
pub(super) fn indent(line: &str) -> &str {
    let blanks = line.bytes().take_while(|byte| matches!(byte, b' ' | b'\t'));
    &line[..blanks.count()]
}

/// The longest indent that all of `lines` start with, blank ones aside.
pub(super) fn shared_indent<'a>(lines: impl Iterator<Item = &'a str>) -> &'a str {
    let mut lines = lines.filter(|line| !is_blank(line));
    let mut shared = lines.next().map_or("", indent);
    while !shared.is_empty()
        && let Some(line) = lines.next()
    {
        shared = shared_start(shared, line);
    }
    shared
}

/// Moves the start of each row past `indent`, or past as much of it as a blank row has.
pub(super) fn dedent(rows: &mut [Range<usize>], indent: usize) {
    for row in rows {
        row.start = row.end.min(row.start + indent);
    }
}

/// Moves the start of each row past as much of `prefix` as all rows have, and returns that much.
pub(super) fn strip_shared<'a>(text: &str, rows: &mut [Range<usize>], prefix: &'a str) -> &'a str {
    if prefix.is_empty() {
        return prefix;
    }
    let drawn = rows.iter().map(|row| &text[row.clone()]);
    let drawn = drawn.filter(|row| !prefix.starts_with(row) && !is_blank(row));
    let shared = drawn.fold(prefix, shared_start);
    dedent(rows, shared.len());
    shared
}

/// The start of `ascii` that `other` starts with too.
fn shared_start<'a>(ascii: &'a str, other: &str) -> &'a str {
    let same = ascii.bytes().zip(other.bytes()).take_while(|(a, b)| a == b);
    &ascii[..same.count()]
}

/// `rows` without the blank ones at either end.
pub(super) fn trim_blank<'a>(text: &str, rows: &'a [Range<usize>]) -> &'a [Range<usize>] {
    let is_drawn = |row: &Range<usize>| !is_blank(&text[row.clone()]);
    let end = rows.iter().rposition(is_drawn).map_or(0, |last| last + 1);
    &rows[rows.iter().position(is_drawn).unwrap_or(0)..end]
}

/// The display width of the start of a line.
pub(super) fn prefix_width(prefix: &str) -> usize {
    prefix.chars().fold(0, |column, glyph| match glyph {
        '\t' => (column / TAB_STOP + 1) * TAB_STOP,
        _ => column + glyph.width().unwrap_or(0),
    })
}
