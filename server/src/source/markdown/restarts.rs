//! Finds the lines from which a document reads the same without what comes before.

use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::normal::tag_lines;
use crate::source::lines::{is_blank, line_above, line_around};

/// Follows the parser's events. A restart is the unindented start of an outermost block or list
/// item, where no line below could join it to the lines above.
pub(super) struct Restarts<'a> {
    text: &'a str,
    /// How many blocks and spans are open. A list does not count, but its items do.
    depth: usize,
    last_end: usize,
    /// How far `has_tag` has looked.
    searched: usize,
    /// Whether a tag has started a line since the last blank one. A fence below would change its block.
    has_tag: bool,
}

impl<'a> Restarts<'a> {
    pub fn new(text: &'a str, start: usize) -> Self {
        Self {
            text,
            depth: 0,
            last_end: start,
            searched: start,
            has_tag: false,
        }
    }

    /// Whether `event` is at a restart.
    pub fn is_at(&mut self, event: &Event, range: &Range<usize>) -> bool {
        match event {
            Event::Start(Tag::List(_)) | Event::End(TagEnd::List(_)) => {}
            Event::Start(_) => {
                self.depth += 1;
                return self.depth == 1 && self.starts_afresh(range.start);
            }
            Event::End(_) => (self.depth, self.last_end) = (self.depth - 1, range.end),
            _ => {}
        }
        false
    }

    fn starts_afresh(&mut self, at: usize) -> bool {
        let text = self.text;
        if !text
            .get(..at)
            .is_some_and(|before| before.ends_with(['\n', '\r']))
            || text[at..].starts_with([' ', '\t', '\n', '\r', '\u{feff}'])
        {
            return false;
        }
        let line = line_around(text, at);
        let follows_blank = is_blank(&text[line_above(text, at)]);
        if follows_blank {
            (self.searched, self.has_tag) = (at, false);
        }
        self.has_tag |= tag_lines(text, self.searched..line.end).next().is_some();
        self.searched = line.end;
        // The parser reports no link definitions, and one of those could yet take this line.
        let gap = text.get(self.last_end..at);
        let follows_block = gap.is_some_and(|gap| gap.trim_ascii().is_empty());
        line.end < text.len() && (follows_blank || follows_block && !self.has_tag)
    }
}
