//! A text that is edited in steps, and the way back to the text that it started as.

use std::ops::Range;

use crate::source::{Diagram, Edit, Span};

pub(super) struct Revision {
    pub text: String,
    /// From the first text to this one, in order.
    pub edits: Vec<Edit>,
}

impl Revision {
    pub fn new(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            edits: Vec::new(),
        }
    }

    /// Makes `edits`, which are in order, count in the present text and add no rows.
    pub fn apply(&mut self, edits: &[Edit]) {
        let rows = self.text.split('\n').enumerate();
        let on_each =
            rows.map(|(row, text)| compose(on_row(&self.edits, row), on_row(edits, row), text));
        self.edits = on_each.flatten().collect();
        self.text = edited(&self.text, edits);
    }
}

pub(super) fn edited(text: &str, edits: &[Edit]) -> String {
    let diagram = Diagram {
        text: text.to_owned(),
        ..Diagram::default()
    };
    diagram.edited(edits).text
}

/// Those of `edits`, which are in order, that change `row`.
pub(super) fn on_row(edits: &[Edit], row: usize) -> &[Edit] {
    let first = |row| edits.partition_point(|edit| edit.span.row < row);
    &edits[first(row)..first(row + 1)]
}

fn growth(edit: &Edit) -> isize {
    edit.text.len() as isize - edit.span.bytes.len() as isize
}

/// The edits of one row that do what `first` does and then `second`. `between` is the row between.
pub(super) fn compose(first: &[Edit], second: &[Edit], between: &str) -> Vec<Edit> {
    // Each edit's bytes in `between`, with how much it grew the row if it is one of the first.
    let mut changes: Vec<(Range<usize>, isize, &Edit, bool)> = Vec::new();
    let mut shift = 0;
    for edit in first {
        let start = edit.span.bytes.start.saturating_add_signed(shift);
        changes.push((start..start + edit.text.len(), growth(edit), edit, false));
        shift += growth(edit);
    }
    changes.extend(
        second
            .iter()
            .map(|edit| (edit.span.bytes.clone(), 0, edit, true)),
    );
    changes.sort_by_key(|(bytes, ..)| bytes.start);
    let mut changes = changes.into_iter().peekable();
    let mut composed = Vec::new();
    let mut shift = 0;
    while let Some((bytes, _, edit, _)) = changes.peek() {
        let (row, start) = (edit.span.row, bytes.start);
        let (first_byte, mut end, mut copied) = (start.saturating_add_signed(-shift), start, start);
        let mut text = String::new();
        while let Some((bytes, growth, edit, is_second)) =
            changes.next_if(|change| change.0.start <= end)
        {
            if is_second {
                text.push_str(&between[copied..bytes.start]);
                text.push_str(&edit.text);
                copied = bytes.end;
            }
            (end, shift) = (end.max(bytes.end), shift + growth);
        }
        text.push_str(&between[copied..end]);
        let bytes = first_byte..end.saturating_add_signed(-shift);
        if !bytes.is_empty() || !text.is_empty() {
            composed.push(Edit {
                span: Span { row, bytes },
                text,
            });
        }
    }
    composed
}

/// Where a byte of a row was before that row's `edits`. One that they wrote was at their end.
pub(super) fn byte_before(edits: &[Edit], byte: usize) -> usize {
    let mut byte = byte;
    for edit in edits {
        let Range { start, end } = edit.span.bytes;
        if byte < start {
            break;
        }
        byte = end + byte.saturating_sub(start + edit.text.len());
    }
    byte
}
