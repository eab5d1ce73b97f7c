//! Lines as editors count them: each ends in LF, CRLF or a lone CR.

use std::ops::Range;

use memchr::{memchr2, memchr2_iter, memrchr2};
use unicode_width::UnicodeWidthChar;

pub(super) const BLANKS: [char; 2] = [' ', '\t'];

/// Markdown's tab stop.
const TAB_STOP: usize = 4;

/// The lines that start in `within`, without their ends.
pub(super) fn lines(text: &str, within: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let bytes = &text.as_bytes()[..within.end];
    let mut next = within.start;
    std::iter::from_fn(move || {
        let rest = bytes.get(next..).filter(|rest| !rest.is_empty())?;
        let line = next..next + memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        next = line.end + 1 + usize::from(bytes[line.end..].starts_with(b"\r\n"));
        Some(line)
    })
}

/// Where the text proper starts, after any byte order mark.
pub(super) fn after_bom(text: &str) -> usize {
    text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len()
}

pub(super) fn line_start(text: &str, at: usize) -> usize {
    let before = &text.as_bytes()[..at];
    memrchr2(b'\n', b'\r', before).map_or(after_bom(text).min(at), |end| end + 1)
}

/// The line end that follows `at`, or else the last one before it.
pub(super) fn ending_near(text: &str, at: usize) -> &'static str {
    let bytes = text.as_bytes();
    let end = (memchr2(b'\n', b'\r', &bytes[at..]).map(|ahead| at + ahead))
        .or_else(|| memrchr2(b'\n', b'\r', &bytes[..at]));
    match end.map(|end| bytes.split_at(end)) {
        Some((_, [b'\r', b'\n', ..]) | ([.., b'\r'], [b'\n', ..])) => "\r\n",
        Some((_, [b'\r', ..])) => "\r",
        _ => "\n",
    }
}

/// How many lines end in `within`.
pub(super) fn count_ends(text: &str, within: Range<usize>) -> usize {
    let (bytes, start) = (text.as_bytes(), within.start);
    memchr2_iter(b'\n', b'\r', &bytes[within])
        .filter(|at| !bytes[start + at..].starts_with(b"\r\n"))
        .count()
}

pub(super) fn is_blank(line: &str) -> bool {
    indent(line).len() == line.len()
}

/// The spaces and tabs that `line` starts with.
pub(super) fn indent(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches(BLANKS).len()]
}

/// The longest indent that all of `lines` start with, blank ones aside.
pub(super) fn shared_indent<'a>(lines: impl Iterator<Item = &'a str>) -> &'a str {
    let indents = lines.filter(|line| !is_blank(line)).map(indent);
    indents.reduce(shared_start).unwrap_or("")
}

/// Moves the start of each row past `indent`, or past as much of it as a blank row has.
pub(super) fn dedent(rows: &mut [Range<usize>], indent: usize) {
    for row in rows {
        row.start = row.end.min(row.start + indent);
    }
}

/// Moves the start of each row past as much of `prefix` as all rows have, and returns that much.
pub(super) fn strip_shared<'a>(text: &str, rows: &mut [Range<usize>], prefix: &'a str) -> &'a str {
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
