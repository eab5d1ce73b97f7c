//! Rewrites a document, byte for byte, into CommonMark that has the blocks its author meant.
//!
//! Only the parser sees the copy. Diagrams are cut from the original, at the same offsets.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, Input, MatchKind};
use memchr::{memchr, memchr_iter};

use super::Dialect;
use crate::source::MOST_PREFIX_BYTES;
use crate::source::fence::{after_containers, fence_length};
use crate::source::lines::{BLANKS, line_above, line_around};
use crate::source::marker::Marker;

/// What a line that needs rewriting starts with. Searching is faster than visiting every line.
static OPENERS: LazyLock<AhoCorasick> = LazyLock::new(|| {
    AhoCorasick::builder()
        .match_kind(MatchKind::LeftmostFirst)
        .build(["```", "~~~", "!!!", "???", "===", ":   ", "{/*"])
        .expect("the patterns are few and short")
});

/// The copy, and the start of each run of lines that are nested past the limit.
pub(super) fn normalise(source: &str, dialect: Dialect) -> (Cow<'_, str>, Vec<usize>) {
    let mut normal = Normal(Cow::Borrowed(source));
    for at in memchr_iter(b'\r', source.as_bytes()) {
        if !source[at..].starts_with("\r\n") {
            normal.write(at, "\n");
        }
    }
    let too_deep = normal.limit_nesting(source);
    let (mut next, mut last_fence) = (0, 0);
    while let Some(opener) = OPENERS.find(Input::new(source).range(next..)) {
        let line = line_around(source, opener.start());
        next = line.end;
        let content = after_containers(&source[line.clone()]);
        let at = line.end - content.len();
        if fence_length(content) > 0 {
            // Otherwise a fence straight after `<details>` would be swallowed as HTML.
            let unbroken = unbroken_start(source, last_fence..line.start)..line.start;
            tag_lines(source, unbroken).for_each(|tag| normal.write(tag, "x"));
            last_fence = line.end;
            normal.fence(source, line, at, dialect);
        } else if opens_admonition(content) {
            normal.write(at, "-   x");
        } else if content.starts_with(":   ") {
            // A definition's body is indented like a list item's.
            normal.write(at, "-");
        } else if content.starts_with('{') && Marker::in_comment(content).is_some() {
            // The parser has no MDX comments, but takes this for a block of one line.
            normal.write(at, "<? ");
            normal.write(at + content.trim_end().len() - 3, " ?>");
        }
    }
    (normal.0, too_deep)
}

struct Normal<'a>(Cow<'a, str>);

impl Normal<'_> {
    /// Overwrites the bytes at `at` with as many others.
    fn write(&mut self, at: usize, text: &str) {
        self.0.to_mut().replace_range(at..at + text.len(), text);
    }

    fn limit_nesting(&mut self, source: &str) -> Vec<usize> {
        let (mut runs, mut last_end) = (Vec::new(), None);
        // A prefix past the limit cannot hide between two samples.
        let mut sample = 0;
        while sample < source.len() {
            let line = line_around(source, source.floor_char_boundary(sample));
            let prefix = line.len() - after_containers(&source[line.clone()]).len();
            if prefix > MOST_PREFIX_BYTES {
                self.write(line.start + MOST_PREFIX_BYTES, "x");
                if last_end
                    .replace(line.end)
                    .is_none_or(|end| line_above(source, line.start).end != end)
                {
                    runs.push(line.start);
                }
            }
            sample = line.end + MOST_PREFIX_BYTES;
        }
        runs
    }

    fn fence(&mut self, source: &str, line: Range<usize>, at: usize, dialect: Dialect) {
        let fence = source[at..line.end].trim_end_matches(BLANKS);
        let start = match dialect {
            Dialect::Mdx if !source[line.start..at].contains('>') => line.start,
            _ => at,
        };
        // The parser takes no tab after a closing fence.
        if start < at || source[at + fence.len()..line.end].contains('\t') {
            let padding = " ".repeat(line.end - start - fence.len());
            self.write(start, &[fence, &padding].concat());
        }
    }
}

/// Where the lines start that end `within` with no blank one between, if they could hold a tag.
fn unbroken_start(source: &str, within: Range<usize>) -> usize {
    let mut start = within.end;
    if memchr(b'<', &source.as_bytes()[within.clone()]).is_none() {
        return start;
    }
    while start > within.start {
        let above = line_above(source, start);
        if source[above.clone()]
            .bytes()
            .all(|byte| b" \t>".contains(&byte))
        {
            break;
        }
        start = above.start;
    }
    start.max(within.start)
}

/// The tags in `within` that start their lines, and that a fence below would have rewritten.
pub(super) fn tag_lines(source: &str, within: Range<usize>) -> impl Iterator<Item = usize> {
    let mut next = within.start;
    std::iter::from_fn(move || {
        loop {
            let found = next + memchr(b'<', source.as_bytes().get(next..within.end)?)?;
            let line = line_around(source, found);
            next = line.end;
            let content = after_containers(&source[line]);
            if content.starts_with('<') && ends_at_blank_line(content) {
                return Some(next - content.len());
            }
        }
    })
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
        content.get(..5).is_some_and(str::is_ascii)
            && rest.trim_start_matches(BLANKS).starts_with(title)
    };
    ["!!!", "???", "???+"]
        .iter()
        .any(|opener| titled(opener, char::is_alphabetic))
        || ["=== ", "===+ ", "===! "]
            .iter()
            .any(|opener| titled(opener, |title| title == '"'))
}
