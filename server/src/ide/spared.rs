//! The drawings of an earlier text, which formatting leaves as they are.

use std::collections::HashSet;
use std::ops::Range;

use super::document::Document;
use crate::engine;
use crate::source::{self, Diagram, Edit};

/// Whole blocks, and each separate drawing in them, by their text.
#[derive(Default)]
pub(super) struct Spared(HashSet<String>);

impl Spared {
    pub fn of(document: &Document) -> Self {
        let mut texts = HashSet::new();
        if let Some(text) = &document.spared {
            for block in source::blocks(&text.to_string(), document.host, document.settings()) {
                texts.extend(drawings(block.diagram()).map(|(_, text)| text));
                texts.insert(block.diagram().text.clone());
            }
        }
        Self(texts)
    }

    /// Those of `edits` that lie in no spared drawing.
    pub fn filter(&self, diagram: &Diagram, mut edits: Vec<Edit>) -> Vec<Edit> {
        if self.0.is_empty() {
            return edits;
        } else if self.0.contains(&diagram.text) {
            return Vec::new();
        }
        let spared = drawings(diagram).filter(|(_, text)| self.0.contains(text));
        let rows: HashSet<usize> = spared.flat_map(|(rows, _)| rows).collect();
        edits.retain(|edit| !rows.contains(&edit.span.row));
        edits
    }
}

fn drawings(diagram: &Diagram) -> impl Iterator<Item = (Range<usize>, String)> {
    let all: Vec<&str> = diagram.rows().collect();
    let with_text = move |rows: Range<usize>| (rows.clone(), all[rows].join("\n"));
    engine::drawings(diagram).into_iter().map(with_text)
}
