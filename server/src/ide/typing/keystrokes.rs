//! Works out which keys made one text of another.
//!
//! Editors report the same keys in different ways, so only the two texts and the cursor count.

use super::page::{Page, Sheet};
use crate::config::Settings;
use crate::edit::Keystrokes;
use crate::grid::{Row, may_be_vertical};
use crate::source::{Edit, Span, line_start};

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
            // These are rows of a drawing, and not lines of a label.
            if typed.contains(|glyph| glyph != '+' && may_be_vertical(glyph)) {
                return None;
            }
        }

        let (sheet, point) = self.drawing_at(self.start + start, settings)?;
        let row_start = start - point.byte;
        let keys = Keystrokes {
            removed: Span {
                row: point.row,
                bytes: point.byte..point.byte + removed.len(),
            },
            typed: without_prefixes(typed, &old[line_start(old, row_start)..row_start]),
            after_cursor: after_cursor.to_owned(),
        };
        let row = sheet.drawing.grid.text(Row::from_index(point.row));
        let text = [&keys.typed, after_cursor].concat().replace('\n', "");
        let is_text =
            !text.contains(char::is_control) && self.shows_as_written(&sheet, &keys, text);
        (is_text && keys.removed.bytes.end <= row.len()).then_some((sheet, keys))
    }

    /// In HTML, some characters are markup.
    fn shows_as_written(&self, sheet: &Sheet, keys: &Keystrokes, text: String) -> bool {
        let start = keys.removed.bytes.start;
        let span = Span {
            row: sheet.first_row + keys.removed.row,
            bytes: start..start,
        };
        let edit = Edit { span, text };
        let splices = self.block.splices(std::slice::from_ref(&edit));
        splices.iter().all(|splice| splice.text == edit.text)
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
