//! Cuts the rows of a Markdown block out of its source.

use std::ops::Range;

use memchr::memchr;

use super::Dialect;
use crate::source::banner::may_hold_banner;
use crate::source::fence::{after_containers, continuation, fence_length, fences};
use crate::source::foreign::is_prompt;
use crate::source::lines::{self, BLANKS, is_blank, line_start, lines, prefix_width};
use crate::source::part::{Anchor, Draft, HTML_COMMENT, Kind, may_hold_drawing};
use crate::source::tag::Tag;

/// On the short side, so that most blocks need no second vector for their lines.
const USUAL_LINE_BYTES: usize = 32;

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
    pub fn fenced(&self, dialect: Dialect) -> Option<Draft> {
        let source = self.source;
        let mut rest = lines(source, self.range.clone());
        let opener = rest.next()?;
        let fence = after_containers(&source[opener.clone()]);
        let (marks, info) = fence.split_at(fence_length(fence));
        let tag = Tag::parse(info);
        let written = &source[self.range.clone()];
        if tag.is_program() && !may_hold_drawing(written) && !may_hold_banner(written) {
            return None;
        }
        let mut body = Vec::with_capacity(self.range.len() / USUAL_LINE_BYTES + 4);
        body.extend(rest);
        let closer = body.pop()?;
        if closer.start < self.content.last()?.end
            || !after_containers(&source[closer]).starts_with(marks)
        {
            return None;
        }
        let at = opener.end - fence.len();
        let outer = continuation(&source[line_start(source, at)..at]);
        let (rows, prefix) = if outer.contains('>') {
            (self.rows(&body), outer.clone())
        } else if outer.is_empty() || dialect == Dialect::Mdx {
            let prefix = lines::strip_shared(source, &mut body, &outer);
            (body, prefix.to_owned())
        } else {
            let mut rows = self.rows(&body);
            let prefix = self.even_prefixes(&body, &mut rows);
            (rows, prefix.unwrap_or_else(|| outer.clone()))
        };
        // Another opener inside means that this fence took the closer of a later one.
        let inside = &source.as_bytes()[opener.end..rows.last()?.end];
        let opens = |row: &Range<usize>| source[row.clone()].trim_start().starts_with(marks);
        if memchr(*marks.as_bytes().first()?, inside).is_some() && rows.iter().any(opens) {
            return None;
        }
        let comment = dialect.comment();
        Some(Draft {
            kind: Kind::Code(tag),
            rows,
            prefix,
            anchor: Some(Anchor {
                at,
                comment,
                prefix: outer,
            }),
        })
    }

    /// The drafts of an indented block: itself, or the fences that it holds.
    pub fn indented(&self) -> Option<Vec<Draft>> {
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
        let anchor = Some(Anchor {
            at,
            comment: HTML_COMMENT,
            prefix: continuation(&source[start..at]),
        });
        let (rows, prefix) = (self.rows(&body), continuation(&source[start..first]));
        let fences = fences(source, &rows, &prefix, "");
        if fences.is_empty() {
            let kind = Kind::Code(Tag::default());
            return Some(vec![Draft {
                kind,
                rows,
                prefix,
                anchor,
            }]);
        }
        let anchored = |draft| Draft {
            anchor: anchor.clone(),
            ..draft
        };
        Some(
            fences
                .into_iter()
                .filter_map(|fence| fence.draft.map(anchored))
                .collect(),
        )
    }

    /// The draft of a paragraph, whose rows stay indented as they are in the source.
    pub fn paragraph(&self, dialect: Dialect) -> Option<Draft> {
        let (source, at) = (self.source, self.range.start);
        if !may_hold_drawing(&source[self.range.clone()]) {
            return None;
        }
        let start = line_start(source, at);
        // A doctest's prompt is three quote marks to the parser.
        if is_prompt(source[start..self.range.end].trim_start()) {
            return None;
        }
        let outer = continuation(&source[start..at]);
        let mut rows: Vec<_> = lines(source, start..source.len())
            .take_while(|line| line.start < self.range.end)
            .collect();
        let prefix = lines::strip_shared(source, &mut rows[1..], &outer).to_owned();
        let first = source.floor_char_boundary(at.min(start + prefix.len()));
        // Under a list marker, the first line cannot line up with lines that are not indented.
        let at = if is_blank(&source[first..at]) {
            rows[0].start = first;
            first
        } else {
            rows.remove(0);
            at
        };
        let anchor = Some(Anchor {
            at,
            comment: dialect.comment(),
            prefix: continuation(&source[start..at]),
        });
        Some(Draft {
            kind: Kind::Prose,
            rows,
            prefix,
            anchor,
        })
    }

    /// The rows of an HTML block, and the prefix before them.
    pub fn html_rows(&self) -> (Vec<Range<usize>>, String) {
        let source = self.source;
        let start = line_start(source, self.range.start);
        let end = self.content.last().map_or(start, |stretch| stretch.end);
        let body: Vec<_> = lines(source, start..end).collect();
        let rows = self.rows(&body);
        let prefixes = body
            .iter()
            .zip(&rows)
            .map(|(line, row)| &source[line.start..row.start]);
        // The first line's own indent is not the containers'.
        let prefix = prefixes
            .clone()
            .skip(1)
            .max_by_key(|prefix| prefix.len())
            .or(prefixes.clone().next());
        let prefix = continuation(prefix.unwrap_or(""));
        (rows, prefix)
    }

    /// The content on each of `lines`.
    fn rows(&self, lines: &[Range<usize>]) -> Vec<Range<usize>> {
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
            .filter(|&(_, row)| {
                !is_blank(&source[row.clone()]) && !source[row.clone()].starts_with('\t')
            })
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
