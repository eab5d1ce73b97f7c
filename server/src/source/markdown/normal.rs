//! Rewrites a document, byte for byte, into CommonMark that has the blocks its author meant.
//!
//! Only the parser sees the copy. Diagrams are cut from the original, at the same offsets.

use std::borrow::Cow;
use std::ops::Range;

use super::Dialect;
use crate::source::fence::{after_containers, fence_length};
use crate::source::lines::{BLANKS, lines};
use crate::source::marker::Marker;

pub(super) struct Normal<'a> {
    pub text: Cow<'a, str>,
    /// Stretches, in order, in which how a line is rewritten depends on the lines after it.
    entangled: Vec<Range<usize>>,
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
            Some(b'!' | b'?' | b'=') if opens_admonition(content) => normal.write(at, "-   x"),
            // A definition's body is indented like a list item's.
            Some(b':') if content.starts_with(":   ") => normal.write(at, "-"),
            // The parser has no MDX comments, but takes this for a block of one line.
            Some(b'{') if Marker::in_comment(content).is_some() => {
                normal.write(at, "<? ");
                normal.write(at + content.trim_end().len() - 3, " ?>");
            }
            _ => {}
        }
    }
    let unfinished = tags.first().map(|&tag| tag..source.len());
    normal.entangled.extend(unfinished);
    normal
}

impl Normal<'_> {
    pub fn is_entangled(&self, at: usize) -> bool {
        let next = self.entangled.partition_point(|stretch| stretch.end < at);
        self.entangled
            .get(next)
            .is_some_and(|stretch| stretch.start <= at)
    }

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

/// Whether `content` starts with a tag whose HTML block has no end marker of its own.
fn ends_at_blank_line(content: &str) -> bool {
    let name = content[1..].trim_start_matches('/');
    let name = name.split([' ', '\t', '>']).next().unwrap_or("");
    let is_raw = |raw: &&str| raw.eq_ignore_ascii_case(name);
    name.starts_with(|first: char| first.is_ascii_alphabetic())
        && !["pre", "script", "style", "textarea"].iter().any(is_raw)
}

/// Whether `content` opens a MkDocs admonition or tab, whose body is indented like a list item's.
fn opens_admonition(content: &str) -> bool {
    let titled = |opener: &str, title: fn(char) -> bool| {
        let rest = content.strip_prefix(opener).unwrap_or("");
        content.len() > 4 && rest.trim_start_matches(BLANKS).starts_with(title)
    };
    ["!!!", "???", "???+"]
        .iter()
        .any(|opener| titled(opener, char::is_alphabetic))
        || ["=== ", "===+ ", "===! "]
            .iter()
            .any(|opener| titled(opener, |title| title == '"'))
}
