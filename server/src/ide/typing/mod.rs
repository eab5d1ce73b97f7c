//! Typing in a drawing.
//!
//! An editor lets each key change the text as it would anywhere. What the keys did is then done to
//! the drawing as it was before them, and the editor is given the difference.

mod carry;
mod history;
mod keystrokes;
mod page;
mod stateless;

use std::ops::Range;
use std::sync::Arc;

use super::{Change, Document};
use crate::edit::{Refusal, Room, Run, next_cell, soundness};
use crate::grid::{Position, Row};
use crate::source::{Block, Point, Splice};
use carry::carrying_cursor;
pub(super) use history::History;
use page::{Page, Redrawn};

/// A key that means something else in a box, and leaves no trace in the text that says so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Tab,
    BackTab,
    /// Vim's `o`.
    OpenLine,
}

impl Document {
    /// The edits that make room for what was typed, deleted or pasted at `cursor` since the last
    /// ones were made. They may be dropped. The cursor goes along with each that ends at or before it.
    pub fn after_typing(&mut self, cursor: usize) -> Vec<Splice> {
        if self.history.is_settled() {
            return Vec::new();
        }
        let splices = match self.replay(cursor) {
            Ok((redrawn, run, typed)) => {
                let splices = carrying_cursor(&typed, cursor - redrawn.start, &redrawn);
                self.history
                    .offer(&self.text().clone(), &splices, Some(run));
                return splices;
            }
            Err(Refusal::Deliberate) => Vec::new(),
            Err(Refusal::Unknown) => self.repair_at(cursor),
        };
        self.history.offer(&self.text().clone(), &splices, None);
        splices
    }

    /// What `key` does at `cursor`. `None` if it is to do what it does anywhere.
    pub fn press(&mut self, cursor: usize, key: Key) -> Option<Change> {
        let page = self.page_at(cursor..cursor)?;
        let (sheet, point) = page.drawing_at(cursor, self.settings())?;
        let (drawing, grid) = (&sheet.drawing, &sheet.drawing.grid);
        let point_at = |at: Position| Point {
            row: at.row.index(),
            byte: grid.byte(at.row, at.column),
        };
        let (run, is_moved) = match key {
            Key::Tab | Key::BackTab => {
                let next = next_cell(drawing, grid.position(point), key == Key::Tab)?;
                (Run::at(Arc::clone(drawing), point_at(next)).ok()?, true)
            }
            Key::OpenLine => {
                let room = Room::nearest(drawing, grid.position(point))?;
                let end = room.ink().map_or(room.columns.start + 1, |ink| ink.end);
                let end = point_at(Position::new(Row::from_index(point.row), end));
                (Run::at(Arc::clone(drawing), end).ok()?.enter().ok()?, false)
            }
        };
        let redrawn = page.redrawn(&sheet, &run)?;
        let splices = match is_moved {
            true => Vec::new(),
            false => carry::between(&page.text, &redrawn.text, page.start),
        };
        self.history
            .offer(&self.text().clone(), &splices, Some(run));
        let cursor = redrawn.start + redrawn.cursor;
        let selection = Some(cursor..cursor);
        Some(Change { splices, selection })
    }

    /// Whether typing at `cursor` may have to be made room for.
    pub fn makes_room_at(&self, cursor: usize) -> bool {
        let page = self.page_at(cursor..cursor);
        page.is_some_and(|page| page.drawing_at(cursor, self.settings()).is_some())
    }

    /// The text that the keys should have made, their run, and the text that they did make.
    ///
    /// Not every change is a key: some may be an undo, or another edit, half made. So the keys are
    /// taken to start at the latest text that is as sound as any.
    fn replay(&self, cursor: usize) -> Result<(Redrawn, Run, String), Refusal> {
        let read = |page: &'_ Page| {
            let typed = page.now(self.text());
            let (sheet, keys) = page.keystrokes(&typed, cursor, self.settings())?;
            Some((sheet, keys, typed))
        };
        let pages = self.history.pages().iter();
        let candidates = pages.filter_map(|page| Some((page, read(page)?)));
        let soundest = candidates.max_by_key(|(_, (sheet, ..))| soundness(&sheet.drawing));
        let (page, (sheet, keys, typed)) = soundest.ok_or(Refusal::Unknown)?;
        let has_enter = keys.typed.contains('\n');
        let row = sheet.drawing.grid.text(Row::from_index(keys.removed.row));
        let run = match row[keys.removed.bytes.end..].trim().is_empty() {
            true => Err(Refusal::Unknown),
            false => Run::after(self.history.run(), Arc::clone(&sheet.drawing), &keys),
        };
        // There is no guessing at a row that was cut in two.
        let run = run.map_err(|refusal| {
            if has_enter {
                Refusal::Deliberate
            } else {
                refusal
            }
        })?;
        let redrawn = page.redrawn(&sheet, &run).ok_or(Refusal::Unknown)?;
        Ok((redrawn, run, typed))
    }

    /// Is told of each change before it is made.
    pub(super) fn note_change(&mut self, old: &Range<usize>, new: &str) {
        let page = match self.history.goes_on(old, new) {
            true => None,
            false => self.page_at(old.clone()),
        };
        self.history.note(page, old, new, self.text().len_bytes());
    }

    /// The block that holds all of `bytes`, as it is now.
    fn page_at(&self, bytes: Range<usize>) -> Option<Page> {
        let blocks = self.blocks();
        let is_before = |block: &Block| block.extent().end < bytes.end;
        let block = blocks.get(blocks.partition_point(is_before))?;
        Page::new(block, self.text()).filter(|page| page.holds(&bytes, self.text().len_bytes()))
    }
}
