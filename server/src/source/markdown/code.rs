//! Cuts the rows of a Markdown block out of its source.

use std::ops::Range;

use super::normal::{after_containers, fence_length};
use crate::source::lines::{self, BLANKS, is_blank, line_start, lines, prefix_width};
use crate::source::part::{Anchor, Draft, HTML_COMMENT, Kind};
use crate::source::tag::Tag;

/// A block as the parser reports it.
pub(super) struct Parsed<'a> {
    pub source: &'a str,
    pub range: Range<usize>,
    /// The stretches of its content, which leave out the containers' prefixes.
    pub content: &'a [Range<usize>],
    /// Where the parser made spaces of the rest of a tab, and how many.
    pub split_tabs: &'a [(usize, usize)],
}

impl Parsed<'_> {
    /// The draft of a fenced block, if it is surely closed.
    pub fn fenced(&self, comment: (&'static str, &'static str)) -> Option<Draft> {
        let source = self.source;
        let mut body = lines(source, self.range.clone());
        let opener = body.next()?;
        let fence = after_containers(&source[opener.clone()]);
        let (marks, info) = fence.split_at(fence_length(fence));
        let mut body: Vec<_> = body.collect();
        let closer = body.pop()?;
        let is_fence =
            |line: &Range<usize>| after_containers(&source[line.clone()]).starts_with(marks);
        if closer.start < self.content.last()?.end || !is_fence(&closer) {
            return None;
        }
        // Another opener inside means that this fence took the closer of a later one.
        let mut rows = self.rows(&body);
        if rows
            .iter()
            .any(|row| source[row.clone()].starts_with(marks))
        {
            return None;
        }
        let at = opener.end - fence.len();
        let outer = continuation(&source[line_start(source, at)..at]);
        let mut prefix = outer.clone();
        if !outer.contains('>') {
            prefix = self.even_prefixes(&body, &mut rows).unwrap_or(prefix);
        }
        Some(Draft {
            kind: Kind::Code(Tag::parse(info)),
            rows,
            prefix,
            anchor: Some(Anchor {
                at,
                comment,
                prefix: outer,
            }),
        })
    }

    pub fn indented(&self) -> Option<Draft> {
        let source = self.source;
        let first = self.content.first()?.start;
        let start = line_start(source, first);
        let mut body: Vec<_> = lines(source, start..self.content.last()?.end).collect();
        while body
            .pop_if(|line| is_blank(&source[line.clone()]))
            .is_some()
        {}
        // A marker goes where the containers end and the block's four columns of indent begin.
        let split = self.split_tabs.first().filter(|(at, _)| *at == first);
        let indent = 4 + split.map_or(0, |(_, spaces)| *spaces);
        let containers = prefix_width(&source[start..first]).saturating_sub(indent);
        let mut at = first;
        while source[start..at].ends_with(BLANKS)
            && first - at < 4
            && prefix_width(&source[start..at - 1]) >= containers
        {
            at -= 1;
        }
        Some(Draft {
            kind: Kind::Code(Tag::default()),
            rows: self.rows(&body),
            prefix: continuation(&source[start..first]),
            anchor: Some(Anchor {
                at,
                comment: HTML_COMMENT,
                prefix: continuation(&source[start..at]),
            }),
        })
    }

    /// The content on each of `lines`.
    pub fn rows(&self, lines: &[Range<usize>]) -> Vec<Range<usize>> {
        let mut content = self.content.iter().peekable();
        let row = |line: &Range<usize>| {
            while content
                .next_if(|stretch| stretch.end <= line.start)
                .is_some()
            {}
            let start = content.peek().map_or(line.end, |stretch| stretch.start);
            start.clamp(line.start, line.end)..line.end
        };
        let mut rows: Vec<_> = lines.iter().map(row).collect();
        if !self.split_tabs.is_empty() {
            self.restore_uneven_tabs(&mut rows);
        }
        rows
    }

    /// A tab that is part prefix and part content counts as prefix only if every row has it.
    fn restore_uneven_tabs(&self, rows: &mut [Range<usize>]) {
        let spaces = |row: &Range<usize>| {
            let found = self
                .split_tabs
                .binary_search_by_key(&row.start, |&(at, _)| at);
            found.ok().map(|index| self.split_tabs[index].1)
        };
        let mut drawn = rows
            .iter()
            .filter(|&row| !is_blank(&self.source[row.clone()]));
        let first = drawn.next().and_then(spaces);
        if drawn.any(|row| spaces(row) != first) {
            for row in rows {
                if spaces(row).is_some() && self.source[..row.start].ends_with('\t') {
                    row.start -= 1;
                }
            }
        }
    }

    /// Where rows are indented less than their fence, takes them as they stand in the source.
    /// Returns the prefix that they then share.
    fn even_prefixes(&self, lines: &[Range<usize>], rows: &mut [Range<usize>]) -> Option<String> {
        let source = self.source;
        let least = (lines.iter().zip(&*rows))
            .filter(|&(_, row)| !is_blank(&source[row.clone()]))
            .map(|(line, row)| &source[line.start..row.start])
            .min_by_key(|prefix| prefix_width(prefix))?;
        for (line, row) in lines.iter().zip(rows) {
            let own = &source[line.start..row.start];
            if own.starts_with(least) && lines::indent(own) == own {
                row.start = line.start + least.len();
            }
        }
        Some(least.to_owned())
    }
}

/// The prefix that keeps a new line in the containers which `prefix` opens or continues.
pub(super) fn continuation(prefix: &str) -> String {
    if let Some((before, footnote)) = prefix.split_once("[^")
        && let Some((_, after)) = footnote.split_once("]:")
    {
        return [before, "    ", after.trim_start_matches(BLANKS)]
            .map(blank_markers)
            .concat();
    }
    blank_markers(prefix)
}

fn blank_markers(prefix: &str) -> String {
    let mut blanked = String::with_capacity(prefix.len());
    let mut glyphs = prefix.chars().peekable();
    while let Some(glyph) = glyphs.next() {
        blanked.push(if matches!(glyph, '>' | '\t') {
            glyph
        } else {
            ' '
        });
        // A quote mark takes one space, if there is one.
        if glyph == '>' && !matches!(glyphs.peek(), Some(' ' | '\t' | '>')) {
            blanked.push(' ');
        }
    }
    blanked
}
