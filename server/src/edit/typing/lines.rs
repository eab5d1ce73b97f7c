//! Enter, which starts a new line in the same box, and Backspace, which joins two.

use std::iter::once;
use std::sync::Arc;

use super::{Keystrokes, Line, Run};
use crate::edit::compare::tears;
use crate::edit::reflow::{Refusal, Rewrite};
use crate::edit::{Canvas, Difference, Drawing, Room, add_line, remove_line};
use crate::grid::Direction::{Down, Up};
use crate::grid::{Column, Interval, Position, Row};
use crate::model::Alignment;
use crate::source::{Point, Span};

impl Run {
    /// Takes the text after the cursor to a new line of its cell.
    pub fn enter(&self) -> Result<Self, Refusal> {
        let (shown, cursor) = self.line.read()?;
        let shown = Arc::new(shown);
        let room = Room::at(&shown, cursor).ok_or(Refusal::Deliberate)?;
        let outline = &shown.model[room.owner];
        if !outline.is_straight() || !outline.defects.is_empty() {
            return Err(Refusal::Unknown);
        }
        // A blank line goes by the text above it.
        let model = once(room.clone())
            .chain(room.beyond(Up))
            .find(|line| !line.is_blank());
        let alignment = match (self.line.alignment(), &model) {
            (None | Some(Alignment::Unknown), Some(line)) if room.is_blank() => line.alignment(),
            (alignment, _) => alignment.unwrap_or(Alignment::Unknown),
        };
        let ink = room.ink().unwrap_or(cursor.column..cursor.column);
        let rest = shown
            .grid
            .slice(room.row, cursor.column..ink.end)
            .trim_start();
        let margins = model.and_then(|line| line.ink()).unwrap_or(ink.clone());
        let indent = match alignment {
            Alignment::Right => room.columns.end - margins.end,
            _ => margins.start - room.columns.start,
        };

        let kept = shown
            .grid
            .slice(room.row, ink.start..cursor.column)
            .trim_end();
        let start = shown.grid.byte(room.row, ink.start) + kept.len();
        let end = shown.grid.byte(room.row, ink.end.max(cursor.column));
        let row = room.row.index();
        let span = Span {
            row,
            bytes: start..end,
        };
        let cut = self.continued(&span, "", "");
        let cut = cut.unwrap_or_else(|| Self::starting(Arc::clone(&shown), &span, "", ""))?;
        let (cut, cursor) = cut.line.read()?;
        let room = Room::at(&cut, cursor).ok_or(Refusal::Unknown)?;
        let column = match alignment {
            Alignment::Centre => room.columns.start + room.columns.length() / 2,
            Alignment::Right => room.columns.end - indent,
            Alignment::Left | Alignment::Unknown => room.columns.start + indent,
        };
        let below = Position::new(room.row + 1, column);
        let opened = match room.next(Down).is_some_and(|next| next.is_blank()) {
            true => cut,
            false => redrawn(&cut, &add_line(&room)).ok_or(Refusal::Unknown)?,
        };
        Room::at(&opened, below).ok_or(Refusal::Unknown)?;

        let mut line = Line::inserting(opened, below, rest, Some(alignment))?;
        line.brought = Some(rest.to_owned());
        let mut earlier = self.earlier.clone();
        earlier.push(self.line.clone());
        Ok(Self { line, earlier })
    }
}

impl Line {
    /// A line with `text` put in after the cursor.
    fn inserting(
        origin: Drawing,
        at: Position,
        text: &str,
        alignment: Option<Alignment>,
    ) -> Result<Self, Refusal> {
        let byte = origin.grid.byte(at.row, at.column);
        let rewrite = Rewrite {
            row: at.row,
            bytes: byte..byte,
            text: text.to_owned(),
            alignment,
        };
        Self::new(Arc::new(origin), rewrite, 0)
    }

    /// How the line stood in its room before it was typed in. Typing can make it look otherwise.
    fn alignment(&self) -> Option<Alignment> {
        let (row, byte) = (self.rewrite.row.index(), self.rewrite.bytes.start);
        let room = || Room::at(&self.origin, self.origin.grid.position(Point { row, byte }));
        (self.rewrite.alignment).or_else(|| Some(room()?.alignment()))
    }
}

/// The run after a Backspace at the start of a line that has another above it in its cell.
pub(super) fn join(earlier: Option<&Run>, drawing: &Drawing, keys: &Keystrokes) -> Option<Run> {
    let (row, byte) = (keys.removed.row, keys.removed.bytes.end);
    let removed = &drawing.grid.text(Row::from_index(row))[keys.removed.bytes.clone()];
    let is_backspace = keys.typed.is_empty() && keys.after_cursor.is_empty() && !keys.is_delete;
    // An editor may take several spaces for one Backspace.
    if !is_backspace || removed.is_empty() || !removed.trim_start_matches(' ').is_empty() {
        return None;
    }
    if let Some(run) = earlier.filter(|run| run.cursor() == Point { row, byte }) {
        let Line { rewrite, caret, .. } = &run.line;
        if *caret > 0 {
            return None;
        }
        if rewrite.bytes.is_empty() && run.line.brought.as_ref() == Some(&rewrite.text) {
            let mut earlier = run.earlier.clone();
            let line = earlier.pop()?;
            return Some(Run { line, earlier });
        }
    }

    let cursor = drawing.grid.position(Point { row, byte });
    let room = Room::at(drawing, cursor)?;
    let above = room.next(Up)?;
    let ink = room.ink().unwrap_or(cursor.column..cursor.column);
    let alignment = if above.is_blank() { &room } else { &above }.alignment();
    let is_indented = matches!(room.alignment(), Alignment::Left | Alignment::Unknown)
        && matches!(alignment, Alignment::Left | Alignment::Unknown)
        && above.ink().is_some_and(|above| above.start < ink.start);
    if ink.start != cursor.column || is_indented || starts_record(&room) {
        return None;
    }
    let text = drawing.grid.slice(room.row, ink.clone());
    let (column, alignment): (Column, _) = match above.ink() {
        Some(ink) => (ink.end, alignment),
        None => (ink.start, Alignment::Left),
    };
    let is_spare = |canvas: &Canvas, row| !canvas.is_separator(row) && !is_needed(&room, row);
    let shorter = redrawn(drawing, &remove_line(&room, is_spare));
    let joined = shorter.or_else(|| redrawn(drawing, &remove_line(&room, |_, _| false)))?;
    let line = Line::inserting(joined, above.position(column), text, Some(alignment)).ok()?;
    let earlier = Vec::new();
    Some(Run { line, earlier })
}

/// Whether a line is in a new row of a table that has no rules between its rows.
fn starts_record(room: &Room) -> bool {
    let table = &room.drawing.model[room.owner].table;
    let mut others = Room::all_on(room.drawing, room.owner, room.row);
    !table.columns.is_empty()
        && !table.is_ruled()
        && others.any(|other| other.columns != room.columns && !other.is_blank())
}

/// Whether a blank row is the only line of some box, or the padding that matches that over `room`.
fn is_needed(room: &Room, row: Row) -> bool {
    let mut boxes = room.drawing.model.boxes.iter();
    let is_padded = |way| room.beyond(way).last().is_some_and(|line| line.is_blank());
    boxes.any(|own| own.rect.top + 1 == row && row + 1 == own.rect.bottom)
        || is_padded(Up) && !is_padded(Down) && room.next(Up).is_some_and(|line| !line.is_blank())
}

/// The text of a canvas read again, if it has the boxes that it had, and nothing is torn.
fn redrawn(before: &Drawing, canvas: &Canvas) -> Option<Drawing> {
    let after = before.reread(&canvas.text())?;
    let difference = Difference::between(before, canvas, &after);
    (difference.keeps_boxes() && !tears(before, canvas, &after)).then_some(after)
}
