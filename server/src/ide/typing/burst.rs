//! Keys that came one after another at one place, faster than they were made room for.
//!
//! The text alone can't tell them: a Backspace at the start of a line and then a space leave it as
//! it was, and Tab leaves no trace at all.

use std::ops::Range;
use std::sync::Arc;

use super::page::{Page, Sheet};
use crate::config::Settings;
use crate::edit::Run;
use crate::grid::Row;

/// Each may have the drawing read again.
const MAX_STROKES: usize = 128;

pub(super) struct Burst {
    /// From before the first key.
    page: Arc<Page>,
    /// The cursor's byte of the document, before the first key and after the last.
    start: usize,
    pub end: usize,
    strokes: Vec<Stroke>,
}

enum Stroke {
    /// With each line break, and whatever the editor added to it.
    Text(String),
    Backspace,
    Tab {
        is_forward: bool,
    },
}

impl Burst {
    pub fn at(page: Arc<Page>, cursor: usize) -> Self {
        Self {
            page,
            start: cursor,
            end: cursor,
            strokes: Vec::new(),
        }
    }

    /// This with a change to a document of `length` bytes, if the next key could have made it.
    pub fn with(
        mut self,
        old: &Range<usize>,
        gone: &str,
        new: &str,
        length: usize,
    ) -> Option<Self> {
        let is_blank = gone.trim().is_empty();
        let is_at_cursor = match new {
            "" => old.end == self.end && (is_blank || gone.chars().count() == 1),
            _ if new.starts_with(['\r', '\n']) => {
                is_blank && (old.start..=old.end).contains(&self.end)
            }
            _ => *old == (self.end..self.end),
        };
        match (new, self.strokes.last_mut()) {
            ("", _) => self.strokes.push(Stroke::Backspace),
            (_, Some(Stroke::Text(text))) => text.push_str(new),
            _ => self.strokes.push(Stroke::Text(new.to_owned())),
        }
        self.end = old.start + new.len();
        let fits = self.page.holds(old, length) && self.strokes.len() <= MAX_STROKES;
        (is_at_cursor && fits).then_some(self)
    }

    pub fn tab(&mut self, is_forward: bool) {
        self.strokes.push(Stroke::Tab { is_forward });
    }

    /// Forgets all Tabs but the last `count`.
    pub fn keep_tabs(&mut self, count: usize) {
        let is_tab = |stroke: &Stroke| matches!(stroke, Stroke::Tab { .. });
        let mut left = self.strokes.iter().filter(|own| is_tab(own)).count();
        self.strokes.retain(|stroke| {
            left -= usize::from(is_tab(stroke));
            !is_tab(stroke) || left < count
        });
    }

    /// Whether it knows more than the texts before and after it do.
    pub fn is_telling(&self) -> bool {
        !matches!(self.strokes[..], [] | [Stroke::Text(_) | Stroke::Backspace])
    }

    /// Where it began.
    pub fn origin(&self) -> (&Page, usize) {
        (&self.page, self.start)
    }

    /// The drawing that it began in, and what its keys make of that. They go on from `earlier` if
    /// that ended there.
    pub fn replay(&self, earlier: Option<&Run>, settings: &Settings) -> Option<(Sheet, Run)> {
        let (sheet, point) = self.page.drawing_at(self.start, settings)?;
        // At the end of a row, someone is drawing.
        let row = sheet.drawing.grid.text(Row::from_index(point.row));
        row.get(point.byte..)
            .filter(|rest| !rest.trim().is_empty())?;
        let goes_on = |run: &&Run| run.text() == sheet.drawing.text() && run.cursor() == point;
        let mut run = match earlier.filter(goes_on) {
            Some(run) => run.clone(),
            None => Run::at(Arc::clone(&sheet.drawing), point).ok()?,
        };
        for stroke in &self.strokes {
            run = match stroke {
                Stroke::Text(typed) => run.typed(&self.page.label(&sheet, point, typed)?),
                Stroke::Backspace => run.backspace(),
                Stroke::Tab { is_forward } => run.tab(*is_forward),
            }
            .ok()?;
        }
        Some((sheet, run))
    }
}
