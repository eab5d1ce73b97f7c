//! Redraws a row to its kind's shape.

use std::iter;
use std::ops::Range;

use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices};

use super::affix::Parts;
use super::find::{Instance, Line, Variant};
use super::judge::Shape;
use crate::rules::{Fix, Safety};
use crate::source::{Edit, Span};

/// The fix that leaves nothing wrong with `line`, if there is one.
pub(super) fn fix(instance: &Instance, line: &Line, respacing: Safety) -> Option<Fix> {
    let Line {
        row, text, kind, ..
    } = *line;
    let may_be_outside = !instance.is_bounded && kind.pattern.is_none();
    // A tab has no certain width.
    if may_be_outside || text.contains(char::is_control) {
        return None;
    }
    let shape = Shape {
        frame: instance.frame,
        kind,
        ambiguous: instance.ambiguous,
    };
    let new = redraw(shape, text)?;
    let variant = Variant::of(instance.frame, kind);
    let keeps_its_kind = variant.inner_kind(&new) == variant.inner_kind(text);
    if !keeps_its_kind || !shape.judge(&new).is_right() {
        return None;
    }
    let (title, safety, changes) = if text.replace(' ', "") == new.replace(' ', "") {
        ("Respace frame line", respacing, space_changes(text, &new))
    } else {
        (
            "Redraw frame line",
            Safety::Unsafe,
            glyph_changes(text, &new),
        )
    };
    let edit = |(bytes, text)| Edit {
        span: Span { row, bytes },
        text,
    };
    let edits = changes.into_iter().map(edit).collect();
    Some(Fix::Edits {
        title,
        safety,
        edits,
    })
}

fn redraw(shape: Shape, row: &str) -> Option<String> {
    let parts = Parts::new(row, shape.kind);
    let (prefix, suffix) = (parts.prefix?.declared, parts.suffix?.declared);
    let body = &row[parts.body];
    let mut new = prefix.to_owned();
    if shape.kind.is_solid() {
        draw_line(shape, &mut new, body, suffix)?;
    } else {
        pad_text(shape, &mut new, body, suffix)?;
    }
    Some(new + suffix)
}

/// The column at which `suffix` must start, after what is `drawn` and the `rest` of the body.
fn body_end(shape: Shape, drawn: &str, rest: &str, suffix: &str) -> Option<usize> {
    let suffix = shape.width_of(suffix);
    let as_it_is = shape.width_of(drawn) + shape.width_of(rest) + suffix;
    let at_most = as_it_is.min(shape.greatest_width().unwrap_or(as_it_is));
    shape.exact_width().unwrap_or(at_most).checked_sub(suffix)
}

/// Adds a body that is all line. Only its last run changes length, and junctions overwrite it.
fn draw_line(shape: Shape, new: &mut String, body: &str, suffix: &str) -> Option<()> {
    let is_line = |&glyph: &char| !shape.is_junction(glyph);
    let mut run = body.chars().find(is_line)?;
    let mut glyphs = body.chars();
    let is_text = body.contains(|glyph: char| glyph.is_alphanumeric() || glyph == ' ');
    if is_text {
        return None;
    }
    let mut column = shape.width_of(new);
    let end = body_end(shape, new, body, suffix)?;
    let mut junctions = shape.junction_columns().peekable();
    while column < end {
        let old = glyphs.next();
        let ahead = || glyphs.clone().find(is_line);
        // A junction that is already there says to which of two runs its place belongs.
        let next_run = old
            .filter(is_line)
            .or_else(|| ahead().filter(|&next| shape.junction_for(next) == old));
        run = next_run.unwrap_or(run);
        let glyph = match junctions.next_if_eq(&column) {
            Some(_) => shape.junction_for(run)?,
            None => run,
        };
        new.push(glyph);
        column += shape.width_of(glyph.encode_utf8(&mut [0; 4])).max(1);
    }
    // What is cut off must be more of the last run, or else something would be lost.
    glyphs
        .all(|glyph| glyph == run || shape.is_junction(glyph))
        .then_some(())
}

/// Adds a body of text, resizing the spaces before each junction and before the end.
fn pad_text(shape: Shape, new: &mut String, body: &str, suffix: &str) -> Option<()> {
    let mut rest = body;
    for column in shape.junction_columns() {
        let (at, junction) = rest
            .char_indices()
            .find(|&(_, glyph)| shape.is_junction(glyph))?;
        pad(shape, new, &rest[..at], column, true)?;
        new.push(junction);
        rest = &rest[at + junction.len_utf8()..];
    }
    let end = body_end(shape, new, rest, suffix)?;
    pad(shape, new, rest, end, !suffix.is_empty())
}

/// Adds `text` with as many spaces after it as reach `column`. Before a wall it keeps its padding.
fn pad(shape: Shape, new: &mut String, text: &str, column: usize, is_walled: bool) -> Option<()> {
    new.push_str(text.trim_end_matches(' '));
    let spaces = column.checked_sub(shape.width_of(new))?;
    new.extend(iter::repeat_n(' ', spaces));
    (spaces > 0 || !is_walled || !text.ends_with(' ')).then_some(())
}

type Change = (Range<usize>, String);

/// The changes between two rows that differ only in their spaces.
fn space_changes(old: &str, new: &str) -> Vec<Change> {
    let gaps = |row: &str| {
        let mut start = 0;
        let glyphs = row.char_indices().filter(|&(_, glyph)| glyph != ' ');
        let gap =
            |(at, glyph): (usize, char)| std::mem::replace(&mut start, at + glyph.len_utf8())..at;
        glyphs
            .chain([(row.len(), '\n')])
            .map(gap)
            .collect::<Vec<_>>()
    };
    let change = |(old, new): (Range<usize>, Range<usize>)| {
        let kept = old.len().min(new.len());
        (old.len() != new.len()).then(|| (old.start + kept..old.end, " ".repeat(new.len() - kept)))
    };
    iter::zip(gaps(old), gaps(new)).filter_map(change).collect()
}

fn glyph_changes(old: &str, new: &str) -> Vec<Change> {
    let (mut offsets, old_glyphs): (Vec<usize>, Vec<char>) = old.char_indices().unzip();
    offsets.push(old.len());
    let new_glyphs: Vec<char> = new.chars().collect();
    let operations = capture_diff_slices(Algorithm::Myers, &old_glyphs, &new_glyphs);
    let changed = operations
        .iter()
        .filter(|operation| operation.tag() != DiffTag::Equal);
    let change = |operation: &DiffOp| {
        let replaced = operation.old_range();
        let bytes = offsets[replaced.start]..offsets[replaced.end];
        (bytes, new_glyphs[operation.new_range()].iter().collect())
    };
    changed.map(change).collect()
}
