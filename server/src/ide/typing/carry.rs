//! Edits that take the cursor where it belongs, since the protocol has no other way to move it.

use super::page::Redrawn;
use crate::edit::diff;
use crate::ide::Change;
use crate::source::{Edit, Splice, spliced};

/// Some edits, with the place to which they take `cursor`.
pub(super) fn carried(cursor: usize, splices: Vec<Splice>) -> Change {
    let before = splices.iter().filter(|own| own.bytes.end <= cursor);
    let cursor = before.fold(cursor, |at, own| at + own.text.len() - own.bytes.len());
    let selection = Some(cursor..cursor);
    Change { splices, selection }
}

/// `text`, which starts at the document's byte `start`, with the document's edits made in it.
pub(super) fn applied(text: &str, start: usize, splices: &[Splice]) -> String {
    let within = |Splice { bytes, text }: &Splice| Splice {
        bytes: bytes.start - start..bytes.end - start,
        text: text.clone(),
    };
    spliced(text, &splices.iter().map(within).collect::<Vec<_>>())
}

/// The edits from `typed`, with the cursor at that byte of it, to the text and cursor of `redrawn`.
pub(super) fn carrying_cursor(typed: &str, cursor: usize, redrawn: &Redrawn) -> Vec<Splice> {
    let (old, new) = (
        typed.split_at(cursor),
        redrawn.text.split_at(redrawn.cursor),
    );
    let cursor = redrawn.start + cursor;
    // Editors carry the cursor along with text inserted at it, so this takes in the next character.
    let next = old.1.chars().next().map_or(0, char::len_utf8);
    let mut after = between(old.1, new.1, cursor);
    if let [first, rest @ ..] = &mut after[..]
        && first.bytes == (cursor..cursor)
        && rest
            .first()
            .is_none_or(|second| second.bytes.start >= cursor + next)
    {
        first.bytes.end += next;
        first.text.push_str(&old.1[..next]);
    }
    [between(old.0, new.0, redrawn.start), after].concat()
}

/// The edits from one text to another, which start at the document's byte `start`.
pub(super) fn between(old: &str, new: &str, start: usize) -> Vec<Splice> {
    let ends = old.match_indices('\n').map(|(at, _)| at + 1);
    let rows: Vec<usize> = [0].into_iter().chain(ends).collect();
    let mut splices: Vec<Splice> = Vec::new();
    for edit in diff(old, new, 0) {
        let Edit { span, text } = &edit;
        let mut bytes = match edit.is_join() {
            true => rows[span.row + 1] - 1..rows[span.row + 1],
            false => rows[span.row] + span.bytes.start..rows[span.row] + span.bytes.end,
        };
        bytes = start + bytes.start..start + bytes.end;
        match splices
            .last_mut()
            .filter(|last| last.bytes.end == bytes.start)
        {
            Some(last) => {
                last.bytes.end = bytes.end;
                last.text.push_str(text);
            }
            None => splices.push(Splice {
                bytes,
                text: text.clone(),
            }),
        }
    }
    for splice in &mut splices {
        keep_line_ends_whole(splice, old, start);
    }
    splices
}

/// The protocol has no position between a CR and its LF.
fn keep_line_ends_whole(splice: &mut Splice, text: &str, start: usize) {
    let splits =
        |at: usize| text[..at - start].ends_with('\r') && text[at - start..].starts_with('\n');
    if splits(splice.bytes.end) {
        splice.bytes.end += 1;
        splice.text.push('\n');
    }
    if splits(splice.bytes.start) {
        splice.bytes.start -= 1;
        splice.text.insert(0, '\r');
    }
}
