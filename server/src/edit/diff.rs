//! The edits from one text of a drawing to another, as small as a reader would call them.
//!
//! Small edits leave an editor's cursors and marks where they were, and HTML's tags around the words
//! that they were around.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::source::{Edit, Span};

/// The edits that turn `old` into `new`, in order. `old` starts at `first_row` of its diagram.
pub(crate) fn diff(old: &str, new: &str, first_row: usize) -> Vec<Edit> {
    let (old, new): (Vec<&str>, Vec<&str>) = (old.split('\n').collect(), new.split('\n').collect());
    let mut edits = Vec::new();
    // Rows that are still to go in before the first old row that stays.
    let mut leading = String::new();
    let mut last_kept: Option<usize> = None;
    for pair in pair_rows(&old, &new) {
        match (pair, last_kept) {
            ((Some(was), Some(is)), _) => {
                if !leading.is_empty() {
                    edits.push(insertion(first_row + was, 0, std::mem::take(&mut leading)));
                }
                diff_row(old[was], new[is], first_row + was, &mut edits);
                last_kept = Some(was);
            }
            ((Some(was), None), _) => {
                let (row, bytes) = (first_row + was, 0..old[was].len());
                let (span, text) = (Span { row, bytes }, String::new());
                edits.push(Edit { span, text });
                edits.push(Edit::join(row - usize::from(last_kept.is_some())));
            }
            ((None, Some(is)), Some(above)) => {
                let text = format!("\n{}", new[is]);
                edits.push(insertion(first_row + above, old[above].len(), text));
            }
            ((None, Some(is)), None) => leading.extend([new[is], "\n"]),
            ((None, None), _) => {}
        }
    }
    edits.sort_by_key(|edit| (edit.span.row, edit.span.bytes.start));
    merge_touching(edits)
}

/// Pairs rows that differ only in their runs, and then the others in order. Some pair is whole.
fn pair_rows(old: &[&str], new: &[&str]) -> Vec<(Option<usize>, Option<usize>)> {
    let skeletons = |rows: &[&str]| -> Vec<String> {
        let skeleton = |row: &&str| row.replace(is_filler, "");
        rows.iter().map(skeleton).collect()
    };
    if old.len() == new.len() {
        return (0..old.len()).map(|row| (Some(row), Some(row))).collect();
    }
    let mut pairs = Vec::new();
    for change in capture_diff_slices(Algorithm::Myers, &skeletons(old), &skeletons(new)) {
        let (_, mut was, mut is) = change.as_tag_tuple();
        let count = was.len().max(is.len());
        pairs.extend((0..count).map(|_| (was.next(), is.next())));
    }
    pairs
}

fn diff_row(old: &str, new: &str, row: usize, edits: &mut Vec<Edit>) {
    if old == new {
        return;
    }
    let (was, is) = (tokens(old), tokens(new));
    let (mut i, mut j) = (0, 0);
    for change in capture_diff_slices(Algorithm::Myers, &keys(&was), &keys(&is)) {
        let (tag, from, to) = change.as_tag_tuple();
        let length = |tokens: &[&str]| tokens.iter().map(|token| token.len()).sum();
        let lengths: Vec<(usize, usize)> = match tag {
            DiffTag::Equal => from
                .zip(to)
                .map(|(a, b)| (was[a].len(), is[b].len()))
                .collect(),
            _ => vec![(length(&was[from]), length(&is[to]))],
        };
        for (had, has) in lengths {
            let same = if tag == DiffTag::Equal {
                had.min(has)
            } else {
                0
            };
            if had + has > 2 * same {
                let (bytes, text) = (i + same..i + had, new[j + same..j + has].to_owned());
                let span = Span { row, bytes };
                edits.push(Edit { span, text });
            }
            (i, j) = (i + had, j + has);
        }
    }
}

fn is_filler(glyph: char) -> bool {
    " -=─━┄┅┈┉╌╍═".contains(glyph)
}

/// Words, runs of one filler, and other characters.
fn tokens(mut rest: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        let goes_on = |glyph: char| match is_filler(first) {
            true => glyph == first,
            false => first.is_alphanumeric() && glyph.is_alphanumeric(),
        };
        let after = rest[first.len_utf8()..].trim_start_matches(goes_on);
        tokens.push(&rest[..rest.len() - after.len()]);
        rest = after;
    }
    tokens
}

/// What tokens are compared by: a run is the same at any length.
fn keys<'a>(tokens: &[&'a str]) -> Vec<&'a str> {
    let key = |&token: &&'a str| match token.chars().next() {
        Some(first) if is_filler(first) => &token[..first.len_utf8()],
        _ => token,
    };
    tokens.iter().map(key).collect()
}

fn insertion(row: usize, byte: usize, text: String) -> Edit {
    let bytes = byte..byte;
    let span = Span { row, bytes };
    Edit { span, text }
}

/// Editors disagree about the order of edits that start at one place.
fn merge_touching(mut edits: Vec<Edit>) -> Vec<Edit> {
    edits.dedup_by(|next, edit| {
        let touches =
            edit.span.row == next.span.row && edit.span.bytes.end == next.span.bytes.start;
        if touches {
            edit.span.bytes.end = next.span.bytes.end;
            edit.text.push_str(&next.text);
        }
        touches
    });
    edits
}
