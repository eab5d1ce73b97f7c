//! Keystrokes, applied to the drawing as it was before them.
//!
//! A run of typing at one place is always laid out afresh from where it began. So the result does
//! not depend on how fast the keys came, and Backspace gives back whatever room a key took.

mod cells;
mod lines;

use std::ops::Range;
use std::sync::Arc;

use super::Drawing;
use super::reflow::{Reflowed, Refusal, Rewrite, reflow};
use crate::grid::{Position, Row};
use crate::model::DrawnBox;
use crate::source::{Point, Span};
pub(crate) use cells::next_cell;

/// What some keys did to one row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Keystrokes {
    pub removed: Span,
    /// Each `\n` is an Enter.
    pub typed: String,
    /// What came in after the cursor, such as a closing bracket.
    pub after_cursor: String,
    /// Whether what was removed stood after the cursor.
    pub is_delete: bool,
}

/// The typing so far at one place.
#[derive(Clone)]
pub(crate) struct Run {
    line: Line,
    /// The lines that were left by Enter, to which Backspace returns.
    earlier: Vec<Line>,
}

/// The part of a run that is on one row.
#[derive(Clone)]
struct Line {
    origin: Arc<Drawing>,
    rewrite: Rewrite,
    /// The cursor's byte in the rewrite's text.
    caret: usize,
    /// The text that Enter brought down, if Enter made this line.
    brought: Option<String>,
    shown: Reflowed,
}

impl Run {
    /// Applies `keys` to a drawing. They go on from `earlier` if that made the drawing.
    pub fn after(
        earlier: Option<&Self>,
        drawing: Arc<Drawing>,
        keys: &Keystrokes,
    ) -> Result<Self, Refusal> {
        let earlier = earlier.filter(|run| run.text() == drawing.text());
        if let Some(joined) = lines::join(earlier, &drawing, keys) {
            return Ok(joined);
        }
        let mut texts = keys.typed.split('\n').peekable();
        let first = texts.next().unwrap_or_default();
        let after_cursor = |is_last| if is_last { &keys.after_cursor[..] } else { "" };
        let rest = after_cursor(texts.peek().is_none());
        let continued = earlier.and_then(|run| run.continued(&keys.removed, first, rest));
        let mut run = match continued {
            Some(run) => run?,
            None => Self::starting(drawing, &keys.removed, first, rest)?,
        };
        while let Some(text) = texts.next() {
            run = run.enter()?;
            let Point { row, byte } = run.cursor();
            let (bytes, rest) = (byte..byte, after_cursor(texts.peek().is_none()));
            if !text.is_empty() || !rest.is_empty() {
                let typed = run.continued(&Span { row, bytes }, text, rest);
                run = typed.ok_or(Refusal::Unknown)??;
            }
        }
        Ok(run)
    }

    /// A run that has begun at `cursor`, with nothing typed yet.
    pub fn at(drawing: Arc<Drawing>, Point { row, byte }: Point) -> Result<Self, Refusal> {
        let bytes = byte..byte;
        Self::starting(drawing, &Span { row, bytes }, "", "")
    }

    /// This run with more text at its cursor. Each `\n` is an Enter.
    pub fn typed(&self, text: &str) -> Result<Self, Refusal> {
        self.with(self.cursor().byte, text)
    }

    pub fn backspace(&self) -> Result<Self, Refusal> {
        let Point { row, byte } = self.cursor();
        let line = self.text().split('\n').nth(row).unwrap_or_default();
        let last = line[..byte].char_indices().next_back();
        self.with(last.ok_or(Refusal::Deliberate)?.0, "")
    }

    /// A run that begins in the next or the previous cell of the cursor's table.
    pub fn tab(&self, is_forward: bool) -> Result<Self, Refusal> {
        let (shown, cursor) = self.line.read()?;
        let next = next_cell(&shown, cursor, is_forward).ok_or(Refusal::Deliberate)?;
        let (row, byte) = (next.row.index(), shown.grid.byte(next.row, next.column));
        Self::at(Arc::new(shown), Point { row, byte })
    }

    /// This run with `typed` in place of the bytes from `start` to its cursor.
    fn with(&self, start: usize, typed: &str) -> Result<Self, Refusal> {
        let Point { row, byte } = self.cursor();
        let bytes = start..byte;
        let keys = Keystrokes {
            removed: Span { row, bytes },
            typed: typed.to_owned(),
            after_cursor: String::new(),
            is_delete: false,
        };
        Self::after(Some(self), Arc::new(self.line.read()?.0), &keys)
    }

    /// The whole drawing.
    pub fn text(&self) -> &str {
        &self.line.shown.text
    }

    pub fn cursor(&self) -> Point {
        Point {
            row: self.line.rewrite.row.index(),
            byte: self.line.shown.start + self.line.caret,
        }
    }

    fn starting(origin: Arc<Drawing>, at: &Span, typed: &str, rest: &str) -> Result<Self, Refusal> {
        let rewrite = Rewrite {
            row: Row::from_index(at.row),
            bytes: at.bytes.clone(),
            text: [typed, rest].concat(),
            alignment: None,
        };
        let line = Line::new(origin, rewrite, typed.len())?;
        let earlier = Vec::new();
        Ok(Self { line, earlier })
    }

    /// This run with more keys. `None` if they are elsewhere in the text that it shows.
    fn continued(&self, at: &Span, typed: &str, rest: &str) -> Option<Result<Self, Refusal>> {
        let (mut rewrite, bytes) = self.line.reaching(at)?;
        rewrite
            .text
            .replace_range(bytes.clone(), &[typed, rest].concat());
        let line = Line::new(
            Arc::clone(&self.line.origin),
            rewrite,
            bytes.start + typed.len(),
        );
        Some(line.map(|line| Self {
            line: Line {
                brought: self.line.brought.clone(),
                ..line
            },
            earlier: self.earlier.clone(),
        }))
    }
}

impl Line {
    fn new(origin: Arc<Drawing>, rewrite: Rewrite, caret: usize) -> Result<Self, Refusal> {
        let shown = match origin.grid.text(rewrite.row)[rewrite.bytes.clone()] == rewrite.text {
            true => Reflowed {
                text: origin.text().to_owned(),
                start: rewrite.bytes.start,
            },
            false => reflow(&origin, &rewrite)?,
        };
        Ok(Self {
            origin,
            rewrite,
            caret,
            brought: None,
            shown,
        })
    }

    /// The rewrite, widened to take in `span` of the text that is shown, and those bytes in its text.
    fn reaching(&self, span: &Span) -> Option<(Rewrite, Range<usize>)> {
        let Self { rewrite, shown, .. } = self;
        let (start, end) = (shown.start, shown.start + rewrite.text.len());
        if span.row != rewrite.row.index() || span.bytes.end < start || end < span.bytes.start {
            return None;
        }
        let row = shown.text.split('\n').nth(span.row)?;
        let before = &row[span.bytes.start.min(start)..start];
        let after = &row[end..span.bytes.end.max(end)];
        let origin = self.origin.grid.text(rewrite.row);
        let is_unmoved = origin[..rewrite.bytes.start].ends_with(before)
            && origin[rewrite.bytes.end..].starts_with(after);
        is_unmoved.then(|| {
            let widened = Rewrite {
                bytes: rewrite.bytes.start - before.len()..rewrite.bytes.end + after.len(),
                text: [before, &rewrite.text, after].concat(),
                ..*rewrite
            };
            let first = span.bytes.start + before.len() - start;
            (widened, first..first + span.bytes.len())
        })
    }

    /// The text that it shows, read again, and the cursor in that.
    fn read(&self) -> Result<(Drawing, Position), Refusal> {
        let drawing = self
            .origin
            .reread(&self.shown.text)
            .ok_or(Refusal::Unknown)?;
        let (row, byte) = (self.rewrite.row.index(), self.shown.start + self.caret);
        let cursor = drawing.grid.position(Point { row, byte });
        Ok((drawing, cursor))
    }
}

/// How many boxes are whole and straight, less the rails that are crooked. Keystrokes lower it.
pub(crate) fn soundness(Drawing { model, .. }: &Drawing) -> (usize, isize) {
    let is_sound = |own: &&DrawnBox| own.is_straight() && own.defects.is_empty();
    let crooked = model.rails.iter().filter(|rail| rail.is_crooked).count();
    (
        model.boxes.iter().filter(is_sound).count(),
        -(crooked as isize),
    )
}
