//! Markdown and MDX.

mod normal;
mod parsed;
mod restarts;
mod script;

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::fence::{after_containers, fence_length};
use super::html;
use super::lines::{after_bom, lines};
use super::marker::Marker;
use super::part::{Draft, HTML_COMMENT, Part};
use parsed::Parsed;
use restarts::Restarts;
use script::Scripts;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    Common,
    /// Indentation means nothing: it makes no code block, and hides no fence. Tags are JSX.
    Mdx,
}

impl Dialect {
    fn comment(self) -> (&'static str, &'static str) {
        match self {
            Self::Common => HTML_COMMENT,
            Self::Mdx => ("{/* ", " */}"),
        }
    }
}

/// How much of a file a text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extent {
    /// All of it, so that no restart is needed.
    Whole,
    /// Whole lines from its start.
    Head,
    /// Whole lines from a restart.
    Resumed,
}

pub(super) fn parts(text: &str, dialect: Dialect, unfenced: bool, extent: Extent) -> Vec<Part> {
    let body = match extent {
        Extent::Resumed => Some(0),
        _ => after_front_matter(text),
    };
    let start = body.unwrap_or(after_bom(text));
    let (normal, too_deep) = normal::normalise(&text[start..], dialect);
    let mut too_deep = too_deep.into_iter().map(|line| start + line).peekable();
    let mut walk = Walk {
        source: text,
        dialect,
        unfenced,
        parts: Vec::new(),
        open: None,
        content: Vec::new(),
        split_tabs: Vec::new(),
        prose: None,
    };
    // Front matter that is not closed yet could be closed anywhere.
    let mut restarts =
        (extent != Extent::Whole && body.is_some()).then(|| Restarts::new(text, start));
    let mut scripts = Scripts::default();
    for (event, range) in Parser::new_ext(&normal, Options::ENABLE_FOOTNOTES).into_offset_iter() {
        let range = start + range.start..start + range.end;
        while let Some(line) = too_deep.next_if(|&line| line < range.start) {
            let is_in_text = walk.open.is_some() || walk.prose.is_some();
            walk.parts
                .extend((!is_in_text).then(|| Draft::too_deep(line).into()));
        }
        if restarts
            .as_mut()
            .is_some_and(|restarts| restarts.is_at(&event, &range))
        {
            walk.parts.push(Part::Restart(range.start));
        }
        if dialect == Dialect::Mdx && matches!(event, Event::Start(Tag::Paragraph | Tag::HtmlBlock))
        {
            scripts.find(text, range.clone());
        }
        walk.step(&event, range);
    }
    walk.parts.retain(|part| !scripts.hold(part));
    walk.parts
}

/// Where the document proper starts, or `None` if its front matter is never closed.
fn after_front_matter(text: &str) -> Option<usize> {
    let start = after_bom(text);
    let mut lines =
        lines(text, start..text.len()).map(|line| (text[line.clone()].trim_end(), line.end));
    let closers = match lines.next() {
        Some(("---", _)) => ["---", "..."],
        Some(("+++", _)) => ["+++"; 2],
        _ => return Some(start),
    };
    let mut lines = lines.peekable();
    let &(first, _) = lines.peek()?;
    if first.is_empty() || fence_length(first) > 0 {
        return Some(start);
    }
    lines
        .find(|(line, _)| closers.contains(line))
        .map(|(_, end)| end)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Leaf {
    Fenced,
    Indented,
    Html,
}

struct Walk<'a> {
    source: &'a str,
    dialect: Dialect,
    unfenced: bool,
    parts: Vec<Part>,
    /// The block whose `content` and `split_tabs` are being gathered.
    open: Option<Leaf>,
    content: Vec<Range<usize>>,
    split_tabs: Vec<(usize, usize)>,
    /// The running text so far, and how many parts came before it.
    prose: Option<(Range<usize>, usize)>,
}

impl Walk<'_> {
    fn step(&mut self, event: &Event, range: Range<usize>) {
        if self.unfenced && self.open.is_none() {
            self.follow_prose(event, &range);
        }
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => {
                self.open = Some(Leaf::Fenced)
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => {
                self.open = Some(Leaf::Indented)
            }
            Event::Start(Tag::HtmlBlock) => self.open = Some(Leaf::Html),
            Event::Text(text) | Event::Html(text) if self.open.is_some() => {
                if range.is_empty() {
                    self.split_tabs.push((range.start, text.len()));
                } else {
                    self.content.push(range);
                }
            }
            Event::End(TagEnd::CodeBlock | TagEnd::HtmlBlock) => self.close(range),
            Event::InlineHtml(html) => {
                let at = range.start;
                let marker =
                    Marker::in_comment(html).or_else(|| Marker::in_comment(&self.source[range]));
                self.parts
                    .extend(marker.map(|marker| Part::Marker(marker, at)));
            }
            _ => {}
        }
    }

    fn close(&mut self, range: Range<usize>) {
        let source = self.source;
        let parsed = Parsed {
            source,
            range: range.clone(),
            content: &self.content,
            split_tabs: &self.split_tabs,
        };
        let parts = &mut self.parts;
        match (self.open.take(), self.dialect) {
            (Some(Leaf::Fenced), dialect) => {
                parts.extend(parsed.fenced(dialect).map(Part::from));
                parts.push(Part::BlockEnd(range.end));
            }
            (Some(Leaf::Indented), Dialect::Common) => {
                parts.extend(parsed.indented().into_iter().flatten().map(Part::from));
                parts.push(Part::BlockEnd(range.end));
            }
            (_, Dialect::Common) if !source[range.clone()].trim_start().starts_with('{') => {
                if html::may_matter(&source[range]) {
                    let (rows, prefix) = parsed.html_rows();
                    parts.extend(html::embedded_parts(source, &rows, &prefix));
                }
            }
            _ => {
                let marker = |line: Range<usize>| {
                    let marker = Marker::in_comment(after_containers(&source[line.clone()]))?;
                    Some(Part::Marker(marker, line.start))
                };
                parts.extend(lines(source, range).filter_map(marker));
            }
        }
        self.content.clear();
        self.split_tabs.clear();
    }

    /// Gathers paragraphs from their inline events, since those of a tight list have no other.
    fn follow_prose(&mut self, event: &Event, range: &Range<usize>) {
        let is_inline = |end: TagEnd| {
            matches!(
                end,
                TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image
            )
        };
        let continues = match event {
            Event::Start(tag) => is_inline(tag.to_end()),
            Event::End(end) => is_inline(*end),
            _ => *event != Event::Rule,
        };
        if continues {
            let (prose, _) = self.prose.get_or_insert((range.clone(), self.parts.len()));
            prose.end = prose.end.max(range.end);
        } else if let Some((range, index)) = self.prose.take()
            && !matches!(event, Event::End(TagEnd::Heading(_)))
        {
            let parsed = Parsed {
                source: self.source,
                range,
                content: &[],
                split_tabs: &[],
            };
            if let Some(draft) = parsed
                .paragraph(self.dialect)
                .filter(|draft| draft.rows.len() > 1)
            {
                self.parts.splice(
                    index..index,
                    [draft.into(), Part::BlockEnd(parsed.range.end)],
                );
            }
        }
    }
}
