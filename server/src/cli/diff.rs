//! Unified diffs.

use std::fmt::Write;
use std::time::{Duration, Instant};

use anstyle::Style;
use similar::udiff::UnifiedHunkHeader;
use similar::{Algorithm, ChangeTag, DiffOp, capture_diff_slices_deadline, group_diff_ops};

use super::batch::Document;
use super::terminal::{BOLD, CYAN, GREEN, RED, Stream, printable};

const CONTEXT_LINES: usize = 3;
/// The search for a shortest diff is quadratic. Past this time, a longer one will do.
const MAX_SEARCH_TIME: Duration = Duration::from_secs(5);

/// The change from `document` to `repaired`, for `patch -p0` or `git apply -p0`.
pub(super) fn unified(document: &Document, repaired: &str, stream: Stream) -> String {
    let (old, new) = (lines(document.text), lines(repaired));
    let changes = match old.len() == new.len() {
        true => changes_in_place(&old, &new),
        false => changes(&old, &new),
    };

    let mut text = String::new();
    let mut put = |style: Style, marker: &str, line: &str| {
        let style = stream.style(style);
        let _ = writeln!(text, "{style}{marker}{line}{style:#}");
    };
    let name = printable(document.name);
    // Without the tab, `patch` would end the name at its first space.
    let end = if name.contains(' ') { "\t" } else { "" };
    put(BOLD, "--- ", &format!("{name}{end}"));
    put(BOLD, "+++ ", &format!("{name}{end}"));
    for hunk in group_diff_ops(changes, CONTEXT_LINES) {
        put(CYAN, "", &UnifiedHunkHeader::new(&hunk).to_string());
        for change in hunk.iter().flat_map(|run| run.iter_changes(&old, &new)) {
            let (style, marker) = match change.tag() {
                ChangeTag::Equal => (Style::new(), " "),
                ChangeTag::Delete => (RED, "-"),
                ChangeTag::Insert => (GREEN, "+"),
            };
            let line = stream.content(change.value());
            put(style, marker, line.strip_suffix('\n').unwrap_or(&line));
            if !line.ends_with('\n') {
                put(Style::new(), "\\", " No newline at end of file");
            }
        }
    }
    text
}

/// Lines as `patch` counts them: each ends at LF, and never at CR alone.
pub(super) fn lines(text: &str) -> Vec<&str> {
    text.split_inclusive('\n').collect()
}

pub(super) fn changes(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    let deadline = Instant::now() + MAX_SEARCH_TIME;
    capture_diff_slices_deadline(Algorithm::Myers, old, new, Some(deadline))
}

/// Pairs the lines by their numbers, which needs no search. A safe fix adds and removes none.
fn changes_in_place(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    let is_kept: Vec<bool> = old.iter().zip(new).map(|(old, new)| old == new).collect();
    let mut next = 0;
    let change = |run: &[bool]| {
        let (old_index, new_index, len) = (next, next, run.len());
        next += len;
        match run[0] {
            true => DiffOp::Equal {
                old_index,
                new_index,
                len,
            },
            false => DiffOp::Replace {
                old_index,
                old_len: len,
                new_index,
                new_len: len,
            },
        }
    };
    is_kept.chunk_by(PartialEq::eq).map(change).collect()
}
