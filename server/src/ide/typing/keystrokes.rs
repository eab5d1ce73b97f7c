//! Works out which keys made one text of another.
//!
//! Editors report the same keys in different ways, so only the two texts and the cursor count.

use super::page::{Page, Sheet};
use crate::config::Settings;
use crate::edit::Keystrokes;
use crate::grid::{Row, may_be_vertical};
use crate::source::{Edit, Point, Span, line_start};

impl Page {
    /// The keys that made `now` of this page and left the cursor at a byte of the document, with
    /// the drawing that they were typed in. `None` if no typing in one row does that.
    pub fn keystrokes(
        &self,
        now: &str,
        cursor: usize,
        settings: &Settings,
    ) -> Option<(Sheet, Keystrokes)> {
        let (before, after) = now.split_at_checked(cursor.checked_sub(self.start)?)?;
        let old = &self.text;
        let (start, kept) = match old.strip_suffix(after) {
            Some(head) => (shared(head.chars(), before.chars()), after.len()),
            None => {
                let start = shared(old.chars(), before.chars());
                (
                    start,
                    shared(old[start..].chars().rev(), after.chars().rev()),
                )
            }
        };
        let mut removed = &old[start..old.len() - kept];
        let (typed, after_cursor) = (&before[start..], &after[..after.len() - kept]);
        let is_broken = |text: &str| text.contains(['\r', '\n']);
        if is_broken(removed) || is_broken(after_cursor) {
            return None;
        }
        if is_broken(typed) {
            // Vim drops the spaces that would start the new line.
            removed = removed.trim_end_matches(' ');
        }

        let (sheet, point) = self.drawing_at(self.start + start, settings)?;
        let keys = Keystrokes {
            removed: Span {
                row: point.row,
                bytes: point.byte..point.byte + removed.len(),
            },
            typed: self.label(&sheet, point, typed)?,
            after_cursor: self.label(&sheet, point, after_cursor)?,
            is_delete: false,
        };
        let row = sheet.drawing.grid.text(Row::from_index(point.row));
        (keys.removed.bytes.end <= row.len()).then_some((sheet, keys))
    }

    /// What was typed at a point of a drawing, as lines of a label. `None` if it is no such text.
    pub fn label(&self, sheet: &Sheet, point: Point, typed: &str) -> Option<String> {
        let row = sheet.first_row + point.row;
        let row_start = self.block.row_start(row) - self.start;
        let prefix = &self.text[line_start(&self.text, row_start)..row_start];
        let label = without_prefixes(typed, prefix);
        let is_upright = |glyph| glyph != '+' && may_be_vertical(glyph);
        let is_rows = label.contains('\n') && label.contains(is_upright);

        let (bytes, text) = (point.byte..point.byte, label.replace('\n', ""));
        let span = Span { row, bytes };
        let edit = Edit { span, text };
        // In HTML, some characters are markup.
        let splices = self.block.splices(std::slice::from_ref(&edit));
        let is_as_written = splices.iter().all(|splice| splice.text == edit.text);
        (is_as_written && !is_rows && !edit.text.contains(char::is_control)).then_some(label)
    }
}

/// How many bytes two texts have in common before they differ.
fn shared(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    let same = one.zip(other).take_while(|(a, b)| a == b);
    same.map(|(glyph, _)| glyph.len_utf8()).sum()
}

/// `typed` without what an editor adds after a line break: an indent, and as much as it repeats of
/// the row's `prefix`, such as `> ` or `// `.
fn without_prefixes(typed: &str, prefix: &str) -> String {
    let mut lines = typed.split('\n').map(|line| line.trim_end_matches('\r'));
    let mut text = lines.next().unwrap_or_default().to_owned();
    for line in lines {
        let marks = prefix.chars().filter(|mark| !mark.is_whitespace());
        text.push('\n');
        text.push_str(marks.fold(line.trim_start(), |rest, mark| {
            rest.strip_prefix(mark).unwrap_or(rest).trim_start()
        }));
    }
    text
}
