//! A document's boxes, for an editor's outline and its "go to symbol".

use std::collections::HashMap;
use std::ops::Range;

use super::document::Document;
use crate::config::Settings;
use crate::edit::Drawing;
use crate::model::{BoxId, LabelOwner};
use crate::source::{Block, Diagram, Span, may_hold_drawing};

const UNLABELLED: &str = "(box)";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Symbol {
    /// The first line of the box's text.
    pub name: String,
    pub is_table: bool,
    /// From its top left corner to its bottom right one.
    pub bytes: Range<usize>,
    /// Where its name stands.
    pub name_bytes: Range<usize>,
    pub children: Vec<Self>,
}

/// A symbol apart from where its block stands.
struct Entry {
    name: String,
    is_table: bool,
    corners: [Span; 2],
    name_span: Span,
    children: Vec<Self>,
}

/// What was last found in each block. Editors ask again after every change.
#[derive(Default)]
pub(super) struct SymbolCache(HashMap<Diagram, Vec<Entry>>);

impl Document {
    /// The outermost boxes, in reading order.
    pub fn symbols(&self) -> Vec<Symbol> {
        let mut earlier = self.symbol_cache.take();
        let (mut cache, mut symbols) = (SymbolCache::default(), Vec::new());
        for (block, checked) in self.checked(self.whole()) {
            let diagram = block.diagram();
            if checked.is_err() || !may_hold_drawing(&diagram.text) {
                continue;
            }
            let entries = cache.0.entry(diagram.clone()).or_insert_with(|| {
                let known = earlier.0.remove(diagram);
                known.unwrap_or_else(|| entries(diagram, self.settings()))
            });
            symbols.extend(entries.iter().map(|entry| entry.placed(block)));
        }
        self.symbol_cache.set(cache);
        symbols
    }

    /// Whether a byte is on a line of a drawing, or of a fence that is meant for one.
    pub fn is_in_diagram(&self, byte: usize) -> bool {
        let is_drawn = |(block, _): (&Block, _)| may_hold_drawing(&block.diagram().text);
        self.checked(byte..byte).any(is_drawn) || !self.snippets(byte).is_empty()
    }
}

fn entries(diagram: &Diagram, settings: &Settings) -> Vec<Entry> {
    let Some(drawing) = Drawing::read(&diagram.text, diagram.context, settings.ambiguous_width)
    else {
        return Vec::new();
    };
    let boxes = drawing.model.boxes.iter_enumerated();
    let outermost = boxes.filter(|(_, outline)| outline.parent.is_none());
    outermost.map(|(id, _)| Entry::of(&drawing, id)).collect()
}

impl Entry {
    fn of(drawing: &Drawing, id: BoxId) -> Self {
        let Drawing { grid, model, .. } = drawing;
        let outline = &model[id];
        let [first, _, _, last] = outline.corners().map(|corner| grid.span(corner));
        let mut own = outline.title.iter().chain(&outline.labels);
        let footer = || (model.labels.iter()).find(|label| label.owner == LabelOwner::Title(id));
        let label = own.next().map(|&label| &model[label]).or_else(footer);
        let line = label.map(|label| &label.lines[0]);
        let name = line.map_or(UNLABELLED, |line| {
            grid.slice(line.row, line.columns.clone())
        });
        let name_span = line.map(|line| grid.span_of(line.row, line.columns.clone()));
        let children = model.children(id);
        Self {
            name: name.to_owned(),
            is_table: !outline.table.columns.is_empty(),
            name_span: name_span.unwrap_or_else(|| first.clone()),
            corners: [first, last],
            children: children.map(|child| Self::of(drawing, child)).collect(),
        }
    }

    fn placed(&self, block: &Block) -> Symbol {
        let [first, last] = self.corners.each_ref().map(|corner| block.locate(corner));
        let name_bytes = block.locate(&self.name_span);
        Symbol {
            name: self.name.clone(),
            is_table: self.is_table,
            bytes: first.start.min(name_bytes.start)..last.end.max(name_bytes.end),
            name_bytes,
            children: self.children.iter().map(|it| it.placed(block)).collect(),
        }
    }
}
