//! Keys that came one after another at one place, faster than they were made room for.
//!
//! The text alone can't tell them: a Backspace at the start of a line and then a space leave it as
//! it was, and Tab leaves no trace at all.

use std::ops::Range;
use std::sync::Arc;

use ropey::Rope;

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
    /// Where the answer to each of its last Tabs would take the cursor, with no edit.
    stops: Vec<usize>,
}

#[derive(Clone)]
enum Stroke {
    /// With each line break, and whatever the editor added to it.
    Text(String),
    Backspace,
    Tab {
        is_forward: bool,
    },
}

impl Burst {
    fn at(page: Arc<Page>, cursor: usize) -> Self {
        Self {
            page,
            start: cursor,
            end: cursor,
            strokes: Vec::new(),
            stops: Vec::new(),
        }
    }

    /// This with a change to `text`, if the next key could have made it.
    pub fn with(mut self, old: &Range<usize>, new: &str, text: &Rope) -> Option<Self> {
        if !self.page.holds(old, text.len_bytes()) || self.strokes.len() == MAX_STROKES {
            return None;
        }
        let gone = text.byte_slice(old.clone()).to_string();
        let old = &self.placed(old, &[&gone, new].concat(), text)?;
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
        self.stops.clear();
        is_at_cursor.then_some(self)
    }

    /// Where a change was made. Neovim reports one in a run of like characters at the run's end.
    fn placed(&mut self, old: &Range<usize>, changed: &str, text: &Rope) -> Option<Range<usize>> {
        let between = text.get_byte_slice(old.end.min(self.end)..old.end.max(self.end))?;
        let is_run_of = |own: &str| between.chars().all(|glyph| own.chars().eq([glyph]));
        if old.end > self.end && is_run_of(changed) {
            return Some(self.end.checked_sub(old.len())?..self.end);
        }
        let only_deletes = self
            .strokes
            .iter()
            .all(|own| matches!(own, Stroke::Backspace));
        if old.end < self.end && only_deletes && is_run_of(" ") {
            self.start -= self.end - old.end;
            self.end = old.end;
        }
        Some(old.clone())
    }

    pub fn tab(&mut self, is_forward: bool) {
        self.strokes.push(Stroke::Tab { is_forward });
    }

    /// Notes where the last Tab leads, if that takes no edit.
    pub fn lead_to(&mut self, stop: Option<usize>) {
        match stop {
            Some(stop) => self.stops.push(stop),
            None => self.stops.clear(),
        }
    }

    /// A burst at `cursor`. If the editor went there for one of the Tabs of `earlier`, the later
    /// ones are still to be done.
    pub fn after(earlier: Option<&Self>, page: Arc<Page>, cursor: usize) -> Self {
        let mut burst = Self::at(page, cursor);
        if let Some(Self { strokes, stops, .. }) = earlier
            && let Some(index) = stops.iter().position(|&stop| stop == cursor)
        {
            burst.stops = stops[index + 1..].to_vec();
            burst.strokes = strokes[strokes.len() - burst.stops.len()..].to_vec();
        }
        burst
    }

    /// Forgets all Tabs but the last `count`.
    pub fn keep_tabs(&mut self, count: usize) {
        let is_tab = |stroke: &Stroke| matches!(stroke, Stroke::Tab { .. });
        let mut left = self.strokes.iter().filter(|own| is_tab(own)).count();
        self.strokes.retain(|stroke| {
            left -= usize::from(is_tab(stroke));
            !is_tab(stroke) || left < count
        });
        self.stops.drain(..self.stops.len().saturating_sub(count));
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
