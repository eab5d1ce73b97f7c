//! Rewrites a document, byte for byte, into CommonMark that has the blocks its author meant.
//!
//! Only the parser sees the copy. Diagrams are cut from the original, at the same offsets.

use std::borrow::Cow;
use std::ops::Range;

use super::Dialect;
use crate::source::lines::{BLANKS, indent, lines};

pub(super) struct Normal<'a> {
    pub text: Cow<'a, str>,
    /// Stretches, in order, in which how a line is rewritten depends on the lines after it.
    pub entangled: Vec<Range<usize>>,
}

pub(super) fn normalise(source: &str, dialect: Dialect) -> Normal<'_> {
    let mut normal = Normal {
        text: Cow::Borrowed(source),
        entangled: Vec::new(),
    };
    // The lines since the last blank one that could open an HTML block.
    let mut tags: Vec<usize> = Vec::new();
    for line in lines(source, 0..source.len()) {
        if let [b'\r', rest @ ..] = &source.as_bytes()[line.end..]
            && !rest.starts_with(b"\n")
        {
            normal.write(line.end, "\n");
        }
        let content = after_containers(&source[line.clone()]);
        let at = line.end - content.len();
        match content.as_bytes().first() {
            None if source[line.clone()]
                .bytes()
                .all(|byte| b" \t>".contains(&byte)) =>
            {
                normal.entangled.extend(tags.first().map(|&tag| tag..at));
                tags.clear();
            }
            Some(b'`' | b'~') if fence_length(content) > 0 => {
                normal.entangled.extend(tags.first().map(|&tag| tag..at));
                // Otherwise a fence straight after `<details>` would be swallowed as HTML.
                for tag in tags.drain(..) {
                    normal.write(tag, "x");
                }
                normal.fence(source, line, at, dialect);
            }
            Some(b'<') if ends_at_blank_line(content) => tags.push(at),
            Some(b'!' | b'?' | b'=' | b':') if opens_indented_body(content) => {
                normal.write(at, "-   x");
            }
            Some(b'{') if content.starts_with("{/*") => {
                if let Some(end) = content[3..].find("*/}") {
                    normal.write(at, "<? ");
                    normal.write(at + 3 + end, " ?>");
                }
            }
            _ => {}
        }
    }
    let unfinished = tags.first().map(|&tag| tag..source.len());
    normal.entangled.extend(unfinished);
    normal
}

impl Normal<'_> {
    /// Overwrites ASCII at `at` with as many bytes of ASCII.
    fn write(&mut self, at: usize, ascii: &str) {
        let text = self.text.to_mut();
        let end = text.ceil_char_boundary(at + ascii.len());
        text.replace_range(at..end, &format!("{ascii:x<0$}", end - at));
    }

    fn fence(&mut self, source: &str, line: Range<usize>, at: usize, dialect: Dialect) {
        let fence = source[at..line.end].trim_end_matches(BLANKS);
        let prefix = &source[line.start..at];
        let start = match dialect {
            Dialect::Mdx if !prefix.contains('>') => line.start,
            _ => at,
        };
        // The parser takes no tab after a closing fence.
        if start < at || source[at + fence.len()..line.end].contains('\t') {
            let padding = " ".repeat(line.end - start - fence.len());
            (self.text.to_mut()).replace_range(start..line.end, &[fence, &padding].concat());
        }
    }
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

/// Whether `content` starts with a tag whose HTML block has no end marker of its own.
fn ends_at_blank_line(content: &str) -> bool {
    let name = content[1..].split([' ', '\t', '>']).next().unwrap_or("");
    let is_raw = |raw: &&str| raw.eq_ignore_ascii_case(name);
    name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '/')
        && !["pre", "script", "style", "textarea"].iter().any(is_raw)
}

/// Whether `content` opens a MkDocs admonition or tab, or a definition. Each is like a list item.
fn opens_indented_body(content: &str) -> bool {
    let titled = |opener: &str, title: fn(char) -> bool| {
        let rest = content.strip_prefix(opener).unwrap_or("");
        content.len() > 4 && rest[indent(rest).len()..].starts_with(title)
    };
    ["!!!", "???", "???+"]
        .iter()
        .any(|opener| titled(opener, char::is_alphabetic))
        || ["=== ", "===+ ", "===! "]
            .iter()
            .any(|opener| titled(opener, |title| title == '"'))
        || titled(":   ", |title| !matches!(title, '`' | '~'))
}
