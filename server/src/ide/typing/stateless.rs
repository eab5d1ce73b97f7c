//! The repair that follows a keystroke where no straight text is known from before it.

use crate::engine::{self, Scope};
use crate::grid::may_be_vertical;
use crate::ide::Document;
use crate::source::{Diagram, Edit, Point, Splice};

impl Document {
    /// The whole repair of the box around `cursor`. It relies on no earlier reply.
    pub(super) fn repair_at(&self, cursor: usize) -> Vec<Splice> {
        let repair = || {
            let (block, bytes) = (self.block_to(cursor)?, cursor..cursor);
            let cursor = block.point_at(cursor)?;
            let row = block.diagram().rows().nth(cursor.row)?;
            if is_being_drawn(block.diagram(), cursor) || self.faulty(bytes).next().is_none() {
                return None;
            }
            let mut edits = engine::fix(block.diagram(), self.settings(), &Scope::Typing(cursor));
            for edit in edits.iter_mut().filter(|edit| edit.span.row == cursor.row) {
                if takes_back_keystroke(edit, row, cursor) {
                    return None;
                }
                step_aside(edit, row, cursor);
            }
            Some(block.splices(&edits))
        };
        repair().unwrap_or_default()
    }
}

/// Whether the cursor ends a row that may yet get longer. One that was put in between two others
/// is whole once it has as many uprights as they have.
fn is_being_drawn(diagram: &Diagram, cursor: Point) -> bool {
    let row = |index: Option<usize>| index.and_then(|index| diagram.rows().nth(index));
    let [above, own, below] =
        [-1, 0, 1].map(|by| row(cursor.row.checked_add_signed(by)).unwrap_or(""));
    let uprights = |row: &str| row.matches(may_be_vertical).count();
    let is_whole = own.ends_with(['|', '│', '┃', '║'])
        && uprights(above).min(uprights(below)) > 0
        && uprights(own) >= uprights(above).max(uprights(below));
    own[cursor.byte..].trim().is_empty() && !is_whole
}

/// Whether `edit` resizes the very line or indent that is being typed or deleted.
///
/// Someone who does that is reshaping the box by hand, a row at a time.
fn takes_back_keystroke(edit: &Edit, row: &str, cursor: Point) -> bool {
    let bytes = &edit.span.bytes;
    let Some(glyph) = edit.text.chars().chain(row[bytes.clone()].chars()).next() else {
        return false;
    };
    let between = if bytes.end < cursor.byte {
        &row[bytes.end..cursor.byte]
    } else {
        &row[cursor.byte..bytes.start.max(cursor.byte)]
    };
    let is_in_cursors_run = between.chars().all(|other| other == glyph);
    let is_indent = row[..cursor.byte].trim().is_empty();
    is_in_cursors_run && (glyph != ' ' || is_indent)
}

/// Editors carry the cursor along with text inserted at it, so this takes in the next character.
fn step_aside(edit: &mut Edit, row: &str, cursor: Point) {
    if edit.span.bytes == (cursor.byte..cursor.byte)
        && let Some(next) = row[cursor.byte..].chars().next()
    {
        edit.span.bytes.end += next.len_utf8();
        edit.text.push(next);
    }
}
