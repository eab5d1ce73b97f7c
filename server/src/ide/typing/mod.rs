//! Typing in a drawing.
//!
//! An editor lets each key change the text as it would anywhere. What the keys did is then done to
//! the drawing as it was before them, and the editor is given the difference.

mod burst;
mod carry;
mod history;
mod keystrokes;
mod page;
mod stateless;

use std::ops::Range;
use std::sync::Arc;

use super::{Change, Document};
use crate::edit::{Refusal, Room, Run, next_cell, soundness};
use crate::grid::Row;
use crate::source::{Block, Point, Splice};
use burst::Burst;
use carry::{applied, carried, carrying_cursor};
pub(super) use history::History;
use page::{Page, Sheet};

/// The last key that was pressed, as far as the text doesn't tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    /// Any that has changed the text, but for `Delete`.
    Typed,
    /// One that has removed text after the cursor.
    Delete,
    Tab,
    BackTab,
    /// Vim's `o`.
    OpenLine,
}

/// A run of typing, with the page and the drawing that it began in.
type Replayed<'a> = (&'a Page, Sheet, Run);

impl Document {
    /// The edits that make room for what was typed, deleted or pasted at `cursor` since the last
    /// ones were made. They may be dropped. The cursor goes along with each that ends at or before it.
    pub fn after_typing(&mut self, cursor: usize) -> Vec<Splice> {
        let change = self.press(cursor, Key::Typed, 0);
        change.map_or_else(Vec::new, |change| change.splices)
    }

    /// What `key` does at `cursor`, with any keys before it. `None` if it does what it does anywhere.
    ///
    /// The editor has yet to act on its last `open_tabs` presses of Tab before this one.
    pub fn press(&mut self, cursor: usize, key: Key, open_tabs: usize) -> Option<Change> {
        if let Some(earlier) = self.history.burst.take_if(|burst| burst.end != cursor) {
            let page = self.page_at(cursor..cursor).map(Arc::new);
            self.history.burst = page.map(|page| Burst::after(Some(&earlier), page, cursor));
        }
        if let Some(burst) = &mut self.history.burst {
            burst.keep_tabs(open_tabs);
        }
        match key {
            Key::Typed | Key::Delete if self.history.is_settled() => None,
            Key::Typed | Key::Delete => self.make_room(cursor, key == Key::Delete),
            Key::Tab | Key::BackTab => self.tab(cursor, key == Key::Tab),
            Key::OpenLine => self.open_line(cursor),
        }
    }

    /// Whether Tab has a cell to go to from `cursor`.
    pub fn is_in_table(&self, cursor: usize) -> bool {
        let holds = |(page, cursor): (&Page, usize)| {
            let (Sheet { drawing, .. }, point) = page.drawing_at(cursor, self.settings())?;
            next_cell(&drawing, drawing.grid.position(point), true)
        };
        // Keys that have yet to be made room for may have broken it.
        let burst = self.history.burst.as_ref().filter(|own| own.end == cursor);
        let before = burst.and_then(|burst| holds(burst.origin()));
        let now = || holds((&self.page_at(cursor..cursor)?, cursor));
        before.or_else(now).is_some()
    }

    fn make_room(&mut self, cursor: usize, is_delete: bool) -> Option<Change> {
        let burst = (!is_delete).then(|| self.replay_burst()).flatten();
        let replayed = burst.map_or_else(|| self.replay(cursor, is_delete), Ok);
        let shown = replayed.and_then(|own| self.show(own, cursor).ok_or(Refusal::Unknown));
        let (change, run) = match shown {
            Ok((change, run)) => (change, Some(run)),
            Err(Refusal::Deliberate) => (carried(cursor, Vec::new()), None),
            Err(Refusal::Unknown) => (carried(cursor, self.repair_at(cursor)), None),
        };
        self.offer(&change, run);
        (!change.splices.is_empty()).then_some(change)
    }

    fn tab(&mut self, cursor: usize, is_forward: bool) -> Option<Change> {
        let page = self.page_at(cursor..cursor).map(Arc::new);
        let fresh = page.map(|page| Burst::after(None, page, cursor));
        let bursts = [self.history.burst.take(), fresh];
        let (change, run) = bursts.into_iter().flatten().find_map(|mut burst| {
            burst.tab(is_forward);
            self.history.burst = Some(burst);
            let shown = self.replay_burst().and_then(|own| self.show(own, cursor));
            self.history.burst.take_if(|_| shown.is_none());
            shown
        })?;
        // Edits that only carry the cursor would mark the file as changed.
        let (page, _) = self.history.burst.as_ref()?.origin();
        let typed = page.now(self.text());
        let only_moves = applied(&typed, page.start, &change.splices) == typed;
        let stop = change.selection.as_ref().filter(|_| only_moves);
        self.history
            .burst
            .as_mut()?
            .lead_to(stop.map(|own| own.start));
        if only_moves {
            let splices = Vec::new();
            return Some(Change { splices, ..change });
        }
        self.offer(&change, Some(run));
        Some(change)
    }

    fn open_line(&mut self, cursor: usize) -> Option<Change> {
        let page = self.page_at(cursor..cursor)?;
        let (sheet, Point { row, byte }) = page.drawing_at(cursor, self.settings())?;
        let (drawing, grid) = (&sheet.drawing, &sheet.drawing.grid);
        let room = Room::nearest(drawing, grid.position(Point { row, byte }))?;
        let end = room.ink().map_or(room.columns.start + 1, |ink| ink.end);
        let byte = grid.byte(room.row, end);
        let run = Run::at(Arc::clone(drawing), Point { row, byte });
        let run = run.ok()?.enter().ok()?;
        let redrawn = page.redrawn(&sheet, &run)?;
        let cursor = redrawn.start + redrawn.cursor;
        let change = Change {
            splices: carry::between(&page.text, &redrawn.text, page.start),
            selection: Some(cursor..cursor),
        };
        self.offer(&change, Some(run));
        Some(change)
    }

    /// The change from the present text, with the cursor at that byte, to the text of a run.
    fn show(&self, (page, sheet, run): Replayed, cursor: usize) -> Option<(Change, Run)> {
        let redrawn = page.redrawn(&sheet, &run)?;
        let splices = carrying_cursor(&page.now(self.text()), cursor - page.start, &redrawn);
        let cursor = redrawn.start + redrawn.cursor;
        let selection = Some(cursor..cursor);
        Some((Change { splices, selection }, run))
    }

    fn offer(&mut self, change: &Change, run: Option<Run>) {
        let text = self.text().clone();
        self.history.offer(&text, &change.splices, run);
    }

    /// The run of the keys that are known one by one, unless they began in a half-made change.
    fn replay_burst(&self) -> Option<Replayed<'_>> {
        let burst = self.history.burst.as_ref().filter(|own| own.is_telling())?;
        let (sheet, run) = burst.replay(self.history.run(), self.settings())?;
        let (page, start) = burst.origin();
        let first = self.history.pages().first();
        let first = first.filter(|first| !std::ptr::eq(&***first, page));
        let earlier = first.and_then(|first| first.drawing_at(start, self.settings()));
        let is_sound = |(own, _): (Sheet, _)| soundness(&own.drawing) <= soundness(&sheet.drawing);
        earlier.is_none_or(is_sound).then_some((page, sheet, run))
    }

    /// The run of the keys that made the present text of an earlier one.
    ///
    /// Not every change is a key: some may be an undo, or another edit, half made. So the keys are
    /// taken to start at the latest text that is as sound as any.
    fn replay(&self, cursor: usize, is_delete: bool) -> Result<Replayed<'_>, Refusal> {
        // At the end of a line there is nothing to make room in, so no drawing is read.
        let rest = self.text().chars_at(self.text().byte_to_char(cursor));
        if rest
            .take_while(|&glyph| glyph != '\n')
            .all(char::is_whitespace)
        {
            return Err(Refusal::Unknown);
        }
        let read = |page: &Page| page.keystrokes(&page.now(self.text()), cursor, self.settings());
        let pages = self.history.pages().iter();
        let candidates = pages.filter_map(|page| Some((page, read(page)?)));
        let soundest = candidates.max_by_key(|(_, (sheet, _))| soundness(&sheet.drawing));
        let (page, (sheet, mut keys)) = soundest.ok_or(Refusal::Unknown)?;
        keys.is_delete = is_delete;
        let row = sheet.drawing.grid.text(Row::from_index(keys.removed.row));
        let run = match row[keys.removed.bytes.end..].trim().is_empty() {
            true => Err(Refusal::Unknown),
            false => Run::after(self.history.run(), Arc::clone(&sheet.drawing), &keys),
        };
        match run {
            Ok(run) => Ok((page, sheet, run)),
            // There is no guessing at a row that was cut in two.
            Err(_) if keys.typed.contains('\n') => Err(Refusal::Deliberate),
            Err(refusal) => Err(refusal),
        }
    }

    /// Is told of each change before it is made.
    pub(super) fn note_change(&mut self, old: &Range<usize>, new: &str) {
        let text = self.text().clone();
        if text.byte_slice(old.clone()) == new {
            return;
        }
        let page = match self.history.goes_on(old, new) {
            true => None,
            false => self.page_at(old.clone()),
        };
        self.history.note(page, old, new, &text);
    }

    /// The block that holds all of `bytes`, as it is now.
    fn page_at(&self, bytes: Range<usize>) -> Option<Page> {
        let page = Page::new(self.block_to(bytes.end)?, self.text());
        page.filter(|page| page.holds(&bytes, self.text().len_bytes()))
    }

    /// The first block that reaches as far as a byte.
    fn block_to(&self, byte: usize) -> Option<&Block> {
        let blocks = self.blocks();
        blocks.get(blocks.partition_point(|block| block.extent().end < byte))
    }
}
