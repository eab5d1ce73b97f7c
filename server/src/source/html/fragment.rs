//! HTML with no `<pre>`, such as a program prints for a page to include. Only frames apply to it.

use std::mem;
use std::ops::Range;

use html5gum::Token;

use super::{Pre, tokens};
use crate::config::Settings;
use crate::source::marker::Marker;
use crate::source::part::Part;

const UNSEEN: [&[u8]; 4] = [b"script", b"style", b"template", b"title"];
const BLOCKS: [&[u8]; 3] = [b"div", b"li", b"p"];

/// The file's text as a reader sees it, or `None` if it is to be read for its `<pre>` alone.
pub(super) fn parts(text: &str, lines: &[Range<usize>], settings: &Settings) -> Option<Vec<Part>> {
    let (frames, first) = (&settings.file_frames, lines.first()?.start);
    if frames.is_empty() {
        return None;
    }
    let tokens = tokens(text, lines);
    let has = |name: &[u8]| {
        let is_it =
            |token: &Token<usize>| matches!(token, Token::StartTag(tag) if *tag.name == name);
        tokens.iter().any(|(token, _)| is_it(token))
    };
    // A frame with no opening line would take all of a page for its own.
    let are_bounded = (frames.iter()).all(|frame| frame.lines.iter().any(|line| line.opens));
    if has(b"pre") || !are_bounded && (has(b"html") || has(b"body")) {
        return None;
    }

    let from = |start: usize| Pre {
        is_fragment: true,
        ..Pre::new(text, lines, None, start..start)
    };
    let mut parts = Vec::new();
    let finish = |parts: &mut Vec<Part>, open: Pre, end: usize| {
        let draft = open.finish(end, "");
        let is_written = |rows: Vec<&str>| rows.iter().any(|row| !row.trim().is_empty());
        if let Some(draft) = draft.filter(|draft| is_written(draft.shown(text))) {
            parts.extend([draft.into(), Part::BlockEnd(end)]);
        }
    };
    let mut open = from(first);
    let mut tokens = tokens.into_iter();
    while let Some((token, written)) = tokens.next() {
        match token {
            Token::Comment(comment)
                if let Some(marker) = Marker::parse(&String::from_utf8_lossy(&comment)) =>
            {
                let above = mem::replace(&mut open, from(written.end));
                finish(&mut parts, above, written.start);
                parts.push(Part::Marker(marker, written.start));
            }
            Token::StartTag(tag) if UNSEEN.contains(&tag.name.as_slice()) => {
                let ends_it =
                    |token: &_| matches!(token, Token::EndTag(end) if end.name == tag.name);
                let Some((_, end)) = tokens.find(|(token, _)| ends_it(token)) else {
                    finish(&mut parts, open, written.start);
                    return Some(parts);
                };
                open.hide(written.start..end.end, true);
            }
            Token::StartTag(tag) if *tag.name == b"br" => open.start_tag(&tag, written),
            Token::EndTag(tag) if BLOCKS.contains(&tag.name.as_slice()) => {
                open.show_up_to(written.start);
                if open.is_row_empty() {
                    open.hide(written, true);
                } else {
                    open.end_row(written.end);
                }
            }
            token => {
                open.is_opaque |= text[written.clone()].starts_with("<?");
                open.hide(written, matches!(token, Token::EndTag(_)));
            }
        }
    }
    finish(&mut parts, open, lines.last()?.end);
    Some(parts)
}
