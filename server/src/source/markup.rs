//! Maps between rows of HTML as they are written and as a reader sees them.

use std::ops::Range;

use super::{Diagram, Edit, Span};

/// A tag or an entity. Offsets count from the start of its row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Piece {
    pub row: usize,
    pub written: Range<usize>,
    /// Empty for a tag.
    pub shown: Range<usize>,
    /// Set for an end tag, such as a link's, that new padding goes after.
    pub keeps_text_out: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Markup {
    /// In order.
    pub pieces: Vec<Piece>,
    /// The drawing glyphs that are written as entities here, so that new ones can match.
    pub spellings: Vec<(char, String)>,
}

impl Markup {
    /// The markup of some rows, which then count from 0.
    pub fn of_rows(&self, rows: Range<usize>) -> Self {
        let first = |row| self.pieces.partition_point(|piece| piece.row < row);
        let renumbered = |piece: &Piece| Piece {
            row: piece.row - rows.start,
            ..piece.clone()
        };
        let pieces = &self.pieces[first(rows.start)..first(rows.end)];
        Self {
            pieces: pieces.iter().map(renumbered).collect(),
            spellings: self.spellings.clone(),
        }
    }

    /// The written bytes of a row that show `span`, without the tags around it.
    pub fn locate(&self, span: &Span) -> Range<usize> {
        let start = self.after_tags(span.row, span.bytes.start);
        start..self.before_tags(span.row, span.bytes.end).max(start)
    }

    /// The shown offset for a written one; inside a tag or an entity, that of its start.
    pub fn shown_offset(&self, row: usize, written: usize) -> usize {
        let pieces = self.of_row(row);
        let begun = pieces.partition_point(|piece| piece.written.start < written);
        match pieces[..begun].last() {
            Some(piece) if written < piece.written.end => piece.shown.start,
            Some(piece) => piece.shown.end + (written - piece.written.end),
            None => written,
        }
    }

    /// `edits` in written bytes and written text, split so that every tag survives.
    pub fn as_written(&self, diagram: &Diagram, edits: &[Edit]) -> Vec<Edit> {
        let rows: Vec<&str> = diagram.rows().collect();
        let mut written: Vec<Edit> = Vec::new();
        for edit @ Edit { span, text } in edits {
            if edit.is_join() {
                written.push(edit.clone());
                continue;
            }
            let (row, shown) = (span.row, rows[span.row]);
            let mut push = |bytes: Range<usize>, text: &str| {
                // Edits that meet at a tag may each have chosen its other side.
                let previous = written.last().filter(|edit| edit.span.row == row);
                let start = previous.map_or(0, |edit| edit.span.bytes.end);
                let bytes = bytes.start.max(start)..bytes.end.max(start);
                let (span, text) = (Span { row, bytes }, self.escaped(text));
                written.push(Edit { span, text });
            };
            if span.bytes.is_empty() {
                let at = self.insertion_point(span, shown, text);
                push(at..at, text);
                continue;
            }
            let (mut start, mut rest) = (span.bytes.start, text.as_str());
            for end in self.tags_inside(span).chain([span.bytes.end]) {
                let glyphs = shown[start..end].chars().count();
                let share = match rest.char_indices().nth(glyphs) {
                    Some((share, _)) if end < span.bytes.end => share,
                    _ => rest.len(),
                };
                if start < end {
                    let bytes = start..end;
                    push(self.locate(&Span { row, bytes }), &rest[..share]);
                }
                (start, rest) = (end, &rest[share..]);
            }
        }
        written
    }

    /// New text joins the run that it extends, and otherwise stays outside elements.
    fn insertion_point(&self, span: &Span, shown: &str, text: &str) -> usize {
        let (row, at) = (span.row, span.bytes.start);
        let (before, after) = (self.before_tags(row, at), self.after_tags(row, at));
        let is_line = |glyph: &char| *glyph != ' ';
        let (first, last) = (text.chars().next(), text.chars().next_back());
        if first
            .filter(is_line)
            .is_some_and(|glyph| shown[..at].ends_with(glyph))
        {
            return before;
        }
        if last
            .filter(is_line)
            .is_some_and(|glyph| shown[at..].starts_with(glyph))
        {
            return after;
        }
        let pieces = self.of_row(row);
        let tags = &pieces[pieces.partition_point(|piece| piece.written.start < before)..];
        let closing = tags
            .iter()
            .take_while(|tag| tag.keeps_text_out && tag.written.end <= after);
        closing.last().map_or(before, |tag| tag.written.end)
    }

    fn escaped(&self, text: &str) -> String {
        let mut text = html_escape::encode_text(text).into_owned();
        for (glyph, entity) in &self.spellings {
            text = text.replace(*glyph, entity);
        }
        text
    }

    /// The shown offsets of the tags strictly inside `span`.
    fn tags_inside(&self, span: &Span) -> impl Iterator<Item = usize> {
        let pieces = self.of_row(span.row);
        let first = pieces.partition_point(|piece| piece.shown.start <= span.bytes.start);
        pieces[first..]
            .iter()
            .take_while(|piece| piece.shown.start < span.bytes.end)
            .filter(|piece| piece.shown.is_empty())
            .map(|tag| tag.shown.start)
    }

    fn before_tags(&self, row: usize, shown: usize) -> usize {
        self.written_offset(row, shown, |piece| piece.shown.start < shown)
    }

    fn after_tags(&self, row: usize, shown: usize) -> usize {
        self.written_offset(row, shown, |piece| {
            piece.shown.start < shown || piece.shown.end == shown
        })
    }

    fn written_offset(&self, row: usize, shown: usize, passed: impl Fn(&Piece) -> bool) -> usize {
        let pieces = self.of_row(row);
        match pieces[..pieces.partition_point(passed)].last() {
            Some(piece) => piece.written.end + shown.saturating_sub(piece.shown.end),
            None => shown,
        }
    }

    fn of_row(&self, row: usize) -> &[Piece] {
        let pieces = &self.pieces[self.pieces.partition_point(|piece| piece.row < row)..];
        &pieces[..pieces.partition_point(|piece| piece.row == row)]
    }
}
