//! Fences and container prefixes, line by line.

use std::ops::Range;

use super::lines::{BLANKS, strip_shared};
use super::part::{Draft, Kind};
use super::tag::Tag;

/// A fence among rows that are not a Markdown document, such as those of a comment.
pub(super) struct Fence {
    /// The indices of its rows, with the opener and the closer.
    pub rows: Range<usize>,
    /// Where its opening marks are.
    pub at: usize,
    /// Absent unless it is surely closed. It has no anchor yet.
    pub draft: Option<Draft>,
}

/// The fences among `rows`, which follow `prefix`, however they are indented.
/// An untagged one is taken to be in `language`.
pub(super) fn fences(
    text: &str,
    rows: &[Range<usize>],
    prefix: &str,
    language: &str,
) -> Vec<Fence> {
    let content = |index: usize| after_containers(&text[rows[index].clone()]);
    let mut fences: Vec<Fence> = Vec::new();
    let mut next = 0;
    while let Some(opener) = (next..rows.len()).find(|&row| fence_length(content(row)) > 0) {
        let (marks, info) = content(opener).split_at(fence_length(content(opener)));
        let at = rows[opener].end - content(opener).len();
        let closer = (opener + 1..rows.len()).find(|&row| content(row).starts_with(marks));
        let is_bare = |&row: &usize| {
            content(row)
                .trim_end()
                .bytes()
                .all(|mark| mark == marks.as_bytes()[0])
        };
        let draft = closer.filter(is_bare).map(|closer| {
            let mut body = rows[opener + 1..closer].to_vec();
            let containers = continuation(&text[rows[opener].start..at]);
            let inner = strip_shared(text, &mut body, &containers);
            Draft {
                kind: Kind::Code(Tag::parse(info).or_language(language)),
                rows: body,
                prefix: [prefix, inner].concat(),
                anchor: None,
            }
        });
        next = closer
            .filter(is_bare)
            .map_or(rows.len(), |closer| closer + 1);
        fences.push(Fence {
            rows: opener..next,
            at,
            draft,
        });
    }
    fences
}

/// A line without the indent, quote marks and list markers at its start.
pub(super) fn after_containers(mut line: &str) -> &str {
    loop {
        line = line.trim_start_matches([' ', '\t', '>']);
        let digits = line.bytes().take_while(u8::is_ascii_digit).count();
        line = match (digits, &line.as_bytes()[digits..]) {
            (0, [b'-' | b'*' | b'+', b' ' | b'\t', ..])
            | (1.., [b'.' | b')', b' ' | b'\t', ..]) => &line[digits + 1..],
            _ => return line,
        };
    }
}

/// How many marks the fence at the start of `content` has, or 0 if there is none.
pub(super) fn fence_length(content: &str) -> usize {
    let Some(mark @ ('`' | '~')) = content.chars().next() else {
        return 0;
    };
    let info = content.trim_start_matches(mark);
    match content.len() - info.len() {
        length @ 3.. if mark == '~' || !info.contains('`') => length,
        _ => 0,
    }
}

/// The prefix that keeps a new line in the containers which `prefix` opens or continues.
pub(super) fn continuation(prefix: &str) -> String {
    if let Some((before, footnote)) = prefix.split_once("[^")
        && let Some((_, after)) = footnote.split_once("]:")
    {
        return [before, "    ", after.trim_start_matches(BLANKS)]
            .map(blank_markers)
            .concat();
    }
    blank_markers(prefix)
}

fn blank_markers(prefix: &str) -> String {
    let mut blanked = String::with_capacity(prefix.len());
    let mut glyphs = prefix.chars().peekable();
    while let Some(glyph) = glyphs.next() {
        blanked.push(if matches!(glyph, '>' | '\t') {
            glyph
        } else {
            ' '
        });
        // A quote mark takes one space, if there is one.
        if glyph == '>' && !matches!(glyphs.peek(), Some(' ' | '\t' | '>')) {
            blanked.push(' ');
        }
    }
    blanked
}
