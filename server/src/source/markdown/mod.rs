//! Markdown and MDX.

mod code;
mod normal;

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::lines::{after_bom, lines};
use super::marker::Marker;
use super::part::{HTML_COMMENT, Part};
use code::Parsed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    Common,
    /// Indentation means nothing: it makes no code block, and hides no fence.
    Mdx,
}

pub(super) fn parts(text: &str, dialect: Dialect) -> Vec<Part> {
    let start = after_front_matter(text);
    let normal = normal::normalise(&text[start..], dialect);
    let mut parts = Vec::new();
    let (mut content, mut split_tabs) = (Vec::<Range<usize>>::new(), Vec::new());
    let mut open = None;
    for (event, range) in
        Parser::new_ext(&normal.text, Options::ENABLE_FOOTNOTES).into_offset_iter()
    {
        let range = start + range.start..start + range.end;
        match event {
            Event::Start(Tag::CodeBlock(kind)) => open = Some(kind),
            Event::Text(spaces) if open.is_some() && range.is_empty() => {
                split_tabs.push((range.start, spaces.len()))
            }
            Event::Text(_) if open.is_some() => content.push(range),
            Event::End(TagEnd::CodeBlock) => {
                let parsed = Parsed {
                    source: text,
                    range,
                    content: &content,
                    split_tabs: &split_tabs,
                };
                let draft = match open.take() {
                    Some(CodeBlockKind::Fenced(_)) => parsed.fenced(HTML_COMMENT),
                    _ if dialect == Dialect::Mdx => None,
                    _ => parsed.indented(),
                };
                parts.extend(draft.map(Part::Draft));
                parts.push(Part::BlockEnd);
                content.clear();
                split_tabs.clear();
            }
            Event::Html(html) | Event::InlineHtml(html) => {
                let comment = html
                    .trim()
                    .strip_prefix("<!--")
                    .and_then(|rest| rest.strip_suffix("-->"));
                parts.extend(comment.and_then(Marker::parse).map(Part::Marker));
            }
            _ => {}
        }
    }
    parts
}

fn after_front_matter(text: &str) -> usize {
    let start = after_bom(text);
    let mut lines = lines(text, start..text.len());
    match lines.next().map(|line| text[line].trim_end()) {
        Some(mark @ ("---" | "+++")) => lines
            .find(|line| text[line.clone()].trim_end() == mark)
            .map_or(start, |line| line.end),
        _ => start,
    }
}
