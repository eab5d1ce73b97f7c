//! Which drawings of a file were already there at the revision of `--since`.
//!
//! Drawings are compared as a reader sees them. One that has only moved, or that has new line ends
//! or a new prefix, is the same drawing.

use std::collections::{HashMap, HashSet};

use similar::DiffTag;

use super::batch::Document;
use super::{diff, drawing};

/// The first byte of each drawing of `document` that `earlier` holds too.
pub(super) fn unchanged(document: &Document, earlier: &str) -> HashSet<usize> {
    let old = copies(&Document {
        text: earlier,
        ..*document
    });
    let mut kept_bytes = None;
    let mut unchanged = HashSet::new();
    for (text, mut starts) in copies(document) {
        let old_count = old.get(&text).map_or(0, Vec::len);
        // Some copies are new and others are not. The old ones are on the lines that were kept.
        if (1..starts.len()).contains(&old_count) {
            let kept = kept_bytes.get_or_insert_with(|| kept_lines(earlier, document.text));
            starts.sort_by_key(|&start| {
                let line = kept.partition_point(|&(line_start, _)| line_start <= start) - 1;
                !kept[line].1
            });
        }
        unchanged.extend(starts.into_iter().take(old_count));
    }
    unchanged
}

/// The text of each drawing, and where each of its copies starts.
fn copies(document: &Document) -> HashMap<String, Vec<usize>> {
    let mut copies = HashMap::<_, Vec<_>>::new();
    for block in document.blocks() {
        let rows: Vec<&str> = block.diagram().rows().map(str::trim_end).collect();
        for drawing in drawing::cut(block.diagram(), &document.input.settings) {
            let text = rows[drawing.rows.clone()].join("\n");
            copies
                .entry(text)
                .or_default()
                .push(block.row_start(drawing.rows.start));
        }
    }
    copies
}

/// Where each line of `new` starts, and whether a diff takes it over from `old`.
fn kept_lines(old: &str, new: &str) -> Vec<(usize, bool)> {
    let (old, new) = (diff::lines(old), diff::lines(new));
    let mut kept = Vec::with_capacity(new.len());
    let mut start = 0;
    for change in diff::changes(&old, &new) {
        for line in &new[change.new_range()] {
            kept.push((start, change.tag() == DiffTag::Equal));
            start += line.len();
        }
    }
    kept
}
