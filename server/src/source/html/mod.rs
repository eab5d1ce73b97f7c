//! `<pre>` elements, in an HTML file or in a block of Markdown.

mod fragment;

use std::ops::Range;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use memchr::memmem;

use super::lines::{after_bom, is_blank, lines};
use super::marker::Marker;
use super::markup::{Markup, Piece};
use super::part::{Anchor, Draft, HTML_COMMENT, Kind, Part};
use super::tag::Tag;
use crate::config::Settings;

/// Whether `html` could hold a `<pre>` or a marker.
pub(super) fn may_matter(html: &str) -> bool {
    let bytes = html.as_bytes();
    let is_pre = |at: usize| {
        bytes
            .get(at + 1..at + 4)
            .is_some_and(|name| name.eq_ignore_ascii_case(b"pre"))
    };
    memchr::memchr_iter(b'<', bytes).any(is_pre) || memmem::find(bytes, b"ignore").is_some()
}

pub(super) fn parts(text: &str, settings: &Settings) -> Vec<Part> {
    let rows: Vec<_> = lines(text, after_bom(text)..text.len()).collect();
    fragment::parts(text, &rows, settings).unwrap_or_else(|| embedded_parts(text, &rows, ""))
}

/// The tags and comments of the HTML that `rows` make up, each with its bytes in `text`.
fn tokens(text: &str, rows: &[Range<usize>]) -> Vec<(Token<usize>, Range<usize>)> {
    let start = rows.first().map_or(0, |row| row.start);
    // The tokenizer sees blanks for prefixes, so that its offsets hold.
    let mut html = String::new();
    for row in rows {
        if let Some(gap) = (row.start - start - html.len()).checked_sub(1) {
            html.push('\n');
            html.extend(std::iter::repeat_n(' ', gap));
        }
        html.push_str(&text[row.clone()]);
    }
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    let placed = |token: Token<usize>| {
        let span = match &token {
            Token::StartTag(tag) => tag.span,
            Token::EndTag(tag) => tag.span,
            Token::Comment(comment) => comment.span,
            Token::Doctype(doctype) => doctype.span,
            Token::ProcessingInstruction(instruction) => instruction.span,
            Token::String(_) | Token::Error(_) => return None,
        };
        Some((token, start + span.start..start + span.end))
    };
    let tokens = Tokenizer::new_with_emitter(&html, emitter).flatten();
    tokens.filter_map(placed).collect()
}

/// The parts of the HTML that `rows` make up. Each stands after `prefix`, or some of it.
pub(super) fn embedded_parts(text: &str, rows: &[Range<usize>], prefix: &str) -> Vec<Part> {
    let mut parts = Vec::new();
    let mut open: Option<Pre> = None;
    for (token, written) in tokens(text, rows) {
        match (&mut open, token) {
            (None, Token::Comment(comment)) => {
                let marker = Marker::parse(&String::from_utf8_lossy(&comment));
                parts.extend(marker.map(|marker| Part::Marker(marker, written.start)));
            }
            (None, Token::StartTag(tag)) if *tag.name == b"pre" => {
                open = Some(Pre::new(text, rows, language(&tag), written));
            }
            (None, _) => {}
            (Some(_), Token::EndTag(tag)) if *tag.name == b"pre" => {
                let draft = open
                    .take()
                    .and_then(|pre| pre.finish(written.start, prefix));
                parts.extend(draft.map(Part::from));
                parts.push(Part::BlockEnd(written.end));
            }
            (Some(pre), Token::StartTag(tag)) => pre.start_tag(&tag, written),
            // Text added at the end stays inside a `<code>` that wraps it all.
            (Some(pre), Token::EndTag(tag)) => pre.hide(written, *tag.name != b"code"),
            (Some(pre), _) => {
                // PHP's output takes the place of `<?= $name ?>`.
                pre.is_opaque |= text[written.clone()].starts_with("<?");
                pre.hide(written, false);
            }
        }
    }
    parts
}

/// A `<pre>` that has been read up to `at`.
struct Pre<'a> {
    text: &'a str,
    /// The lines of the surrounding HTML.
    lines: &'a [Range<usize>],
    opener: usize,
    at: usize,
    tag: Option<Tag>,
    /// Whether it holds an element whose width or content only a browser or a server knows.
    is_opaque: bool,
    /// Whether it stands for text outside any `<pre>`.
    is_fragment: bool,
    /// The rows that have ended.
    rows: Vec<Range<usize>>,
    shown: String,
    /// Where the current row starts, in `text` and in `shown`.
    row_start: (usize, usize),
    markup: Markup,
}

impl<'a> Pre<'a> {
    fn new(
        text: &'a str,
        lines: &'a [Range<usize>],
        tag: Option<Tag>,
        written: Range<usize>,
    ) -> Self {
        let mut pre = Self {
            text,
            lines,
            opener: written.start,
            at: written.end,
            tag,
            is_opaque: false,
            is_fragment: false,
            rows: Vec::new(),
            shown: String::new(),
            row_start: (written.end, 0),
            markup: Markup::default(),
        };
        // A line end straight after the start tag is not shown.
        let line = pre.line_at(pre.at);
        if let [first, second, ..] = &lines[line..]
            && first.end == pre.at
        {
            (pre.at, pre.row_start.0) = (second.start, second.start);
        }
        pre
    }

    fn start_tag(&mut self, tag: &StartTag<usize>, written: Range<usize>) {
        match tag.name.as_slice() {
            b"br" => {
                self.show_up_to(written.start);
                return self.end_row(written.end);
            }
            b"code" => self.tag = language(tag).or(self.tag.take()),
            b"pre" | b"script" | b"style" | b"textarea" | b"svg" | b"table" => {
                self.is_opaque = true
            }
            _ => {}
        }
        self.hide(written, false);
    }

    fn hide(&mut self, written: Range<usize>, keeps_text_out: bool) {
        self.show_up_to(written.start);
        self.add_piece(written.end, "", keeps_text_out);
    }

    fn show_up_to(&mut self, end: usize) {
        loop {
            let line = self.line_at(self.at);
            let stop = end.min(self.lines[line].end);
            while self.at < stop {
                let rest = &self.text[self.at..stop];
                let plain = &rest[..rest.find('&').unwrap_or(rest.len())];
                self.shown.push_str(plain);
                self.at += plain.len();
                if self.at < stop {
                    self.show_entity(&rest[plain.len()..]);
                }
            }
            if stop == end {
                return;
            }
            let next = self.lines[line + 1].start;
            if self.is_fragment && self.is_row_empty() && !self.lines[line].is_empty() {
                self.drop_row(next);
            } else {
                self.end_row(next);
            }
        }
    }

    fn show_entity(&mut self, rest: &str) {
        let (written, shown) = entity(rest);
        let end = self.at + written.len();
        match shown.chars().next() {
            Some('\n' | '\r') => return self.end_row(end),
            // Authors pad with these, and a reader sees a space.
            Some('\u{a0}') => return self.add_piece(end, " ", false),
            Some(glyph @ '\u{2500}'..='\u{25ff}') => {
                let spellings = &mut self.markup.spellings;
                if written.ends_with(';') && spellings.iter().all(|(known, _)| *known != glyph) {
                    spellings.push((glyph, written.to_owned()));
                }
            }
            _ => {}
        }
        self.add_piece(end, &shown, false);
    }

    fn add_piece(&mut self, end: usize, shown: &str, keeps_text_out: bool) {
        let (written_start, shown_start) = self.row_start;
        let column = self.shown.len() - shown_start;
        self.markup.pieces.push(Piece {
            row: self.rows.len(),
            written: self.at - written_start..end - written_start,
            shown: column..column + shown.len(),
            keeps_text_out,
        });
        self.shown.push_str(shown);
        self.at = end;
    }

    fn end_row(&mut self, next: usize) {
        self.rows.push(self.row_start.0..self.at);
        self.shown.push('\n');
        self.at = next;
        self.row_start = (next, self.shown.len());
    }

    fn is_row_empty(&self) -> bool {
        self.shown.len() == self.row_start.1
    }

    /// Forgets a row that has only tags, or is the end of a line after its `<br>`.
    fn drop_row(&mut self, next: usize) {
        let row = self.rows.len();
        while self
            .markup
            .pieces
            .pop_if(|piece| piece.row == row)
            .is_some()
        {}
        (self.at, self.row_start.0) = (next, next);
    }

    fn finish(mut self, end: usize, prefix: &str) -> Option<Draft> {
        self.show_up_to(end);
        if self.is_row_empty() {
            self.shown.pop();
        } else {
            self.rows.push(self.row_start.0..end);
        }
        let before = &self.text[self.lines[self.line_at(self.opener)].start..self.opener];
        let indent = if is_blank(before) { before } else { "" };
        let anchor = Anchor {
            at: self.opener,
            comment: HTML_COMMENT,
            prefix: [prefix, indent].concat(),
        };
        (!self.is_opaque).then(|| Draft {
            kind: Kind::Html {
                tag: self.tag,
                shown: self.shown,
                markup: self.markup,
                is_fragment: self.is_fragment,
            },
            rows: self.rows,
            prefix: prefix.to_owned(),
            anchor: Some(anchor),
        })
    }

    fn line_at(&self, byte: usize) -> usize {
        self.lines.partition_point(|line| line.end < byte)
    }
}

/// The entity that `rest` starts with and what it shows; a bare `&` shows itself.
fn entity(rest: &str) -> (&str, String) {
    let in_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'#';
    let name_end = 1 + rest.bytes().skip(1).take_while(in_name).count();
    let mut written = &rest[..name_end + usize::from(rest[name_end..].starts_with(';'))];
    let text = |token| match token {
        Token::String(text) => Some(String::from_utf8_lossy(&text).into_owned()),
        _ => None,
    };
    let mut shown: String = Tokenizer::new(written).flatten().filter_map(text).collect();
    // Old entities need no semicolon, so what follows one may be plain text.
    while shown.chars().nth(1).is_some() && written.as_bytes().last() == shown.as_bytes().last() {
        shown.pop();
        written = &written[..written.len() - 1];
    }
    (written, shown)
}

/// The language that an element's `class` or `lang` names.
fn language(tag: &StartTag<usize>) -> Option<Tag> {
    let attribute = |name: &str| str::from_utf8(tag.attributes.get(name.as_bytes())?).ok();
    let mut classes = attribute("class").unwrap_or("").split_whitespace();
    let named = classes.find_map(|class| {
        let name = class
            .strip_prefix("language-")
            .or(class.strip_prefix("lang-"));
        name.or((class == "mermaid").then_some(class))
    });
    // GitHub writes `lang="diff"`; a two-letter `lang` is more likely a human language.
    let is_code = |lang: &&str| lang.split('-').next().is_some_and(|name| name.len() > 2);
    named.or(attribute("lang").filter(is_code)).map(Tag::parse)
}
