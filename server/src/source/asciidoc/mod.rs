//! AsciiDoc: listing and literal blocks and paragraphs, where Asciidoctor finds them.

mod attributes;
mod line;

use std::mem::take;
use std::ops::Range;

use super::lines::{BLANKS, after_bom, lines};
use super::marker::Marker;
use super::part::{Anchor, Draft, Kind, Part};
use attributes::Attributes;
use line::Content;

/// Blocks in more containers than this are not read.
const MAX_DEPTH: usize = 32;

pub(super) fn parts(text: &str) -> Vec<Part> {
    let mut reader = Reader {
        text,
        lines: lines(text, after_bom(text)..text.len()).collect(),
        parts: Vec::new(),
        source_language: "",
    };
    reader.blocks(0..reader.lines.len(), Container::default());
    reader.parts
}

struct Reader<'a> {
    text: &'a str,
    lines: Vec<Range<usize>>,
    parts: Vec<Part>,
    source_language: &'a str,
}

#[derive(Clone, Copy, Default)]
struct Container {
    depth: usize,
    /// In a table, an indent is only that, and a `|` starts a cell.
    is_table: bool,
}

/// The block before a line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Above {
    Nothing,
    Block,
    /// A term of a list, whose description is still to come.
    Term,
}

impl<'a> Reader<'a> {
    fn line(&self, index: usize) -> &'a str {
        self.text[self.lines[index].clone()].trim_end()
    }

    /// The first of `lines` that is `wanted`, or else their end.
    fn find(&self, mut lines: Range<usize>, wanted: impl Fn(&str) -> bool) -> usize {
        let end = lines.end;
        lines.find(|&index| wanted(self.line(index))).unwrap_or(end)
    }

    fn blocks(&mut self, mut rest: Range<usize>, container: Container) {
        let mut attributes = Attributes::default();
        let (mut above, mut in_list) = (Above::Nothing, false);
        while let Some(first) = rest.next() {
            let line = self.line(first);
            if self.take_preamble(first, &mut rest, &mut attributes, container) {
                continue;
            }
            let attributes = take(&mut attributes);
            let has_sections =
                container.depth == 0 || matches!(attributes.style, "discrete" | "float");
            let is_underlined = !rest.is_empty() && line::underlines(line, self.line(rest.start));
            // Outside a list, a `+` is text.
            if line == "+" && in_list {
                continue;
            }
            let is_attached = first > 0 && self.line(first - 1) == "+" || line.starts_with(BLANKS);
            in_list = in_list && is_attached || line::item_text(line).is_some();
            if has_sections && (line::is_title(line) || is_underlined) {
                rest.start += usize::from(!line::is_title(line));
                // The author and the revision stand right under the document's title.
                if above == Above::Nothing && (line.starts_with("= ") || line.starts_with("# ")) {
                    self.skip_header(&mut rest);
                }
                above = Above::Block;
            } else if let Some((content, closer)) = line::delimiter(line) {
                let end = self.find(rest.clone(), |line| line == closer);
                if end < rest.end {
                    self.delimited(first..end, content, &attributes, container);
                }
                (rest.start, above) = (end + 1, Above::Block);
            } else {
                (rest.start, above) =
                    self.paragraph(first..rest.end, &attributes, above, container);
            }
        }
    }

    /// Takes a line that is no block, but may say something about the next one.
    fn take_preamble(
        &mut self,
        index: usize,
        rest: &mut Range<usize>,
        attributes: &mut Attributes<'a>,
        container: Container,
    ) -> bool {
        let (line, start) = (self.line(index), self.lines[index].start);
        let own = match line.rsplit_once('|') {
            Some((_, cell)) if container.is_table && !cell.is_empty() => cell.trim_start(),
            _ => line,
        };
        if let Some(list) = line::attribute_list(own) {
            attributes.add(list);
            attributes.start.get_or_insert(start);
        } else if line::is_block_title(line) {
            attributes.start.get_or_insert(start);
        } else if let Some(comment) = line::comment(line) {
            let marker = Marker::parse(comment).map(|marker| Part::Marker(marker, start));
            self.parts.extend(marker);
        } else if line.starts_with("////") && line::delimiter(line).is_some() {
            rest.start = self.find(rest.clone(), |other| other == line) + 1;
        } else if let Some((name, value)) = line::attribute_entry(line) {
            if name.trim_matches('!') == "source-language" {
                self.source_language = value;
            }
            rest.start = self.find(index..rest.end, |line| !line.ends_with(" \\")) + 1;
        } else {
            return line.is_empty() || line::is_conditional(line);
        }
        true
    }

    fn skip_header(&mut self, rest: &mut Range<usize>) {
        let mut texts = 0;
        while texts < 2
            && let Some(index) = rest.next()
            && !self.line(index).is_empty()
        {
            let line = self.line(index);
            if line::comment(line).is_some() || line::attribute_entry(line).is_some() {
                self.take_preamble(
                    index,
                    rest,
                    &mut Attributes::default(),
                    Container::default(),
                );
            } else {
                texts += 1;
            }
        }
    }

    /// `lines` has the opener, but not the closer.
    fn delimited(
        &mut self,
        lines: Range<usize>,
        content: Content,
        attributes: &Attributes,
        container: Container,
    ) {
        let body = lines.start + 1..lines.end;
        let is_compound = match content {
            Content::Open => attributes.is_compound(),
            Content::Compound => attributes.style != "verse",
            other => other == Content::Table,
        };
        if content == Content::Verbatim || content == Content::Open && attributes.is_verbatim() {
            self.verbatim(lines.start, body, attributes, container);
        } else if is_compound && container.depth < MAX_DEPTH {
            let inner = Container {
                depth: container.depth + 1,
                is_table: container.is_table || content == Content::Table,
            };
            self.blocks(body, inner);
        }
    }

    /// Reads the paragraph or list item that `lines` start with. Returns its end, and what it was.
    fn paragraph(
        &mut self,
        lines: Range<usize>,
        attributes: &Attributes,
        above: Above,
        container: Container,
    ) -> (usize, Above) {
        let (first, line) = (lines.start, self.line(lines.start));
        let rest = first + 1..lines.end;
        let is_gap = |line: &str| matches!(line, "" | "+");
        if attributes.is_verbatim() {
            let end = self.find(rest, is_gap);
            self.verbatim(first, first..end, attributes, container);
            return (end, Above::Block);
        }
        if line::stands_alone(line) {
            return (rest.start, Above::Block);
        }
        let item = line::item_text(line);
        let is_literal = line.starts_with(BLANKS)
            && item.is_none()
            && attributes.style.is_empty()
            && above != Above::Term
            && !container.is_table;
        let end = self.find(rest, |line| {
            is_gap(line)
                || attributes.style != "verse"
                    && (line::delimiter(line).is_some()
                        || line::attribute_list(line).is_some()
                        || container.is_table && line.ends_with(']')
                        || item.is_some() && line::item_text(line).is_some())
        });
        if is_literal {
            self.verbatim(first, first..end, attributes, container);
        } else {
            for index in first..end {
                let marker = line::comment(self.line(index)).and_then(Marker::parse);
                let at = self.lines[index].start;
                self.parts
                    .extend(marker.map(|marker| Part::Marker(marker, at)));
            }
        }
        match item {
            Some("") if end == first + 1 => (end, Above::Term),
            _ => (end, Above::Block),
        }
    }

    fn verbatim(
        &mut self,
        opener: usize,
        body: Range<usize>,
        attributes: &Attributes,
        container: Container,
    ) {
        let rows = &self.lines[body];
        let has_cells =
            container.is_table && rows.iter().any(|row| self.text[row.clone()].contains('|'));
        let anchor = Anchor {
            at: attributes.start.unwrap_or(self.lines[opener].start),
            comment: ("// ", ""),
            prefix: String::new(),
        };
        if !has_cells && let Some(tag) = attributes.tag(self.line(opener), self.source_language) {
            let draft = Draft::indented(self.text, Kind::Code(tag), rows.to_vec(), Some(anchor));
            self.parts.push(draft.into());
        }
        let last = rows.last().unwrap_or(&self.lines[opener]);
        self.parts.push(Part::BlockEnd(last.end));
    }
}
