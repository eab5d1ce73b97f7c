//! AsciiDoc: listing and literal blocks and paragraphs.

use std::ops::Range;

use super::fence::after_containers;
use super::lines::{after_bom, indent, lines};
use super::marker::Marker;
use super::part::{Anchor, Draft, Kind, Part};
use super::tag::Tag;

/// The styles that show a block as it is written.
const VERBATIM: [&str; 3] = ["source", "listing", "literal"];

/// What the lines above a block say about it.
#[derive(Default)]
struct Heading<'a> {
    start: Option<usize>,
    /// The last list of attributes, without its brackets.
    attributes: &'a str,
}

pub(super) fn parts(text: &str) -> Vec<Part> {
    let lines: Vec<_> = lines(text, after_bom(text)..text.len()).collect();
    let line_at = |index: usize| text[lines[index].clone()].trim_end();
    let mut parts = Vec::new();
    let mut heading = Heading::default();
    let mut prose = Prose::default();
    let mut next = 0;
    while next < lines.len() {
        let (first, line) = (next, line_at(next));
        next += 1;
        let starts_block = prose.lines == 0;
        let rows = if let Some(closer) = delimiter(line).filter(|_| !prose.is_underlined_by(line)) {
            let Some(end) = (next..lines.len()).find(|&index| line_at(index) == closer) else {
                break;
            };
            next = end + 1;
            line.starts_with(['-', '.', '`'])
                .then(|| &lines[first + 1..end])
        } else if let Some(comment) = line.strip_prefix("//") {
            let at = lines[first].start;
            parts.extend(Marker::parse(comment).map(|marker| Part::Marker(marker, at)));
            continue;
        } else if ends_paragraph(line) || heading.take_in(line, lines[first].start, starts_block) {
            prose.lines = 0;
            continue;
        } else if starts_block && (VERBATIM.contains(&heading.style()) || prose.yields_to(line)) {
            next = (next..lines.len())
                .find(|&index| ends_paragraph(line_at(index)))
                .unwrap_or(lines.len());
            Some(&lines[first..next])
        } else {
            heading = Heading::default();
            prose.take_in(line);
            continue;
        };
        if let Some(rows) = rows {
            parts.extend(heading.draft(text, &lines[first], rows).map(Part::from));
            parts.push(Part::BlockEnd(lines[next - 1].end));
        }
        (heading, prose.lines, prose.last) = (Heading::default(), 0, "");
    }
    parts
}

/// The running text before a line.
#[derive(Default)]
struct Prose<'a> {
    /// How many lines the current paragraph has.
    lines: usize,
    last: &'a str,
    in_table: bool,
}

impl<'a> Prose<'a> {
    fn take_in(&mut self, line: &'a str) {
        self.lines += 1;
        self.last = line;
        self.in_table ^= line.starts_with("|===");
    }

    /// Whether `line` makes an old-style section title of the paragraph.
    fn is_underlined_by(&self, line: &str) -> bool {
        self.lines == 1
            && line.starts_with(['-', '+'])
            && self.last.chars().count().abs_diff(line.len()) <= 1
    }

    /// Whether `line` starts a literal paragraph. In a table or after a term, an indent is only that.
    fn yields_to(&self, line: &str) -> bool {
        !self.in_table && !self.last.ends_with("::") && is_indented_text(line)
    }
}

fn ends_paragraph(line: &str) -> bool {
    matches!(line, "" | "+")
}

impl<'a> Heading<'a> {
    /// Notes `line` if it is a list of attributes or a block's title.
    fn take_in(&mut self, line: &'a str, start: usize, starts_block: bool) -> bool {
        let attributes = line
            .strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'));
        let title = line.strip_prefix('.').filter(|title| {
            starts_block && title.starts_with(|first| !matches!(first, '.' | ' ' | '-'))
        });
        if let Some(attributes) = attributes.filter(|list| !list.starts_with(['[', '#', '.'])) {
            self.attributes = attributes;
        }
        let taken = attributes.or(title).is_some();
        if taken {
            self.start.get_or_insert(start);
        }
        taken
    }

    fn style(&self) -> &str {
        let first = self
            .attributes
            .split([',', '#', '.', '%'])
            .next()
            .unwrap_or("");
        if first.contains('=') {
            ""
        } else {
            first.trim()
        }
    }

    fn draft(&self, text: &str, opener: &Range<usize>, rows: &[Range<usize>]) -> Option<Draft> {
        // With substitutions, what is written is not what is shown.
        if self.attributes.contains("subs=") {
            return None;
        }
        let info = match text[opener.clone()].strip_prefix("```") {
            Some(info) => info,
            None if VERBATIM.contains(&self.style()) => {
                self.attributes.split_once(',').map_or("", |(_, rest)| rest)
            }
            None => self.attributes,
        };
        let kind = Kind::Code(Tag::parse(info));
        let anchor = Anchor {
            at: self.start.unwrap_or(opener.start),
            comment: ("// ", ""),
            prefix: String::new(),
        };
        Some(Draft::indented(text, kind, rows.to_vec(), Some(anchor)))
    }
}

/// The line that closes the listing, literal, comment or passthrough block which `line` opens.
fn delimiter(line: &str) -> Option<&str> {
    match *line.as_bytes() {
        [b'`', b'`', b'`', ref info @ ..] if !info.contains(&b'`') => Some("```"),
        [mark @ (b'-' | b'.' | b'/' | b'+'), _, _, _, ..] => {
            line.bytes().all(|byte| byte == mark).then_some(line)
        }
        _ => None,
    }
}

/// Whether `line` is indented, and is not an item of a list.
fn is_indented_text(line: &str) -> bool {
    let content = &line[indent(line).len()..];
    let after_marker = content.trim_start_matches(['*', '.']);
    let is_item = after_containers(line).len() < content.len()
        || after_marker.len() < content.len() && after_marker.starts_with(' ')
        || content.contains(":: ")
        || content.ends_with("::");
    !indent(line).is_empty() && !is_item
}
