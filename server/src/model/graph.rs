//! A model as nodes and arcs, for other programs.

use std::fmt::Write;

use serde::Serialize;

use super::{BoxId, Edge, EdgeId, EdgeKind, End, Model};
use crate::grid::{Direction, Grid, Position};

/// The boxes of one drawing, and what joins them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Graph {
    /// The drawing's first line, from 1.
    pub line: usize,
    pub boxes: Vec<GraphBox>,
    pub edges: Vec<GraphEdge>,
}

/// A box. Columns and sizes count cells, walls included.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GraphBox {
    /// Its index among the boxes.
    pub id: usize,
    pub label: String,
    pub parent: Option<usize>,
    /// Of its top left corner, from 1.
    pub line: usize,
    pub column: usize,
    pub width: usize,
    pub height: usize,
}

/// A connector between two boxes, by their ids. An end that is not a box is `None`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct GraphEdge {
    pub from: Option<usize>,
    pub to: Option<usize>,
    pub heads: Heads,
    pub label: String,
}

/// Which ends of an edge have an arrowhead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Heads {
    To,
    Both,
    None,
}

impl Graph {
    /// Lines and columns count from the drawing's first.
    pub(crate) fn of(model: &Model, grid: &Grid) -> Self {
        let node = |id: BoxId| {
            let rect = model[id].rect;
            GraphBox {
                id: id.index(),
                label: model.box_text(id, grid),
                parent: model[id].parent.map(BoxId::index),
                line: rect.top.index() + 1,
                column: rect.left.index() + 1,
                width: rect.width() as usize,
                height: rect.height() as usize,
            }
        };
        Self {
            line: 1,
            boxes: model.boxes.indices().map(node).collect(),
            edges: model
                .edges
                .indices()
                .flat_map(|id| arcs(model, id, grid))
                .collect(),
        }
    }

    /// The arcs that one edge gives.
    pub(crate) fn arcs(model: &Model, id: EdgeId, grid: &Grid) -> Vec<GraphEdge> {
        arcs(model, id, grid)
    }

    /// Makes lines and columns count from a file's start. `origin` gives, for a row of the drawing,
    /// how many lines of the file are above it and how many columns are before it.
    pub(crate) fn placed(mut self, origin: impl Fn(usize) -> (usize, usize)) -> Self {
        self.line = origin(0).0 + 1;
        for node in &mut self.boxes {
            let (lines, columns) = origin(node.line - 1);
            (node.line, node.column) = (lines + 1, node.column + columns);
        }
        self
    }

    /// A Mermaid flowchart. A box with children is a subgraph, and an end that is no box is a dot.
    pub(crate) fn mermaid(&self) -> String {
        let mut text = format!("flowchart {}\n", self.direction());
        let mut children = vec![Vec::new(); self.boxes.len() + 1];
        for node in &self.boxes {
            children[node.parent.map_or(0, |parent| parent + 1)].push(node);
        }
        write_nodes(&mut text, &children, 0, 1);
        for (index, edge) in self.edges.iter().enumerate() {
            let [from, to] = [edge.from, edge.to].map(|end| match end {
                Some(id) => format!("b{id}"),
                None => format!("e{index}((\" \"))"),
            });
            let line = match edge.heads {
                Heads::To => "-->",
                Heads::Both => "<-->",
                Heads::None => "---",
            };
            let label = match edge.label.is_empty() {
                true => String::new(),
                false => format!("|{}|", quoted(&edge.label)),
            };
            let _ = writeln!(text, "    {from} {line}{label} {to}");
        }
        text
    }

    /// Like `mermaid`, with a comment that says where in `path` the drawing is.
    pub(crate) fn mermaid_from(&self, path: &str) -> String {
        format!(
            "%% {}:{}\n{}",
            escaped(path, "%{}"),
            self.line,
            self.mermaid()
        )
    }

    /// `LR` if most edges join boxes that stand side by side.
    fn direction(&self) -> &'static str {
        let pairs = self.edges.iter().filter_map(|edge| edge.from.zip(edge.to));
        let is_level = |&(from, to): &(usize, usize)| {
            let (from, to) = (&self.boxes[from], &self.boxes[to]);
            from.line < to.line + to.height && to.line < from.line + from.height
        };
        match 2 * pairs.clone().filter(is_level).count() > pairs.count() {
            true => "LR",
            false => "TD",
        }
    }
}

/// `children` holds the outermost boxes first, and then those of each box.
fn write_nodes(text: &mut String, children: &[Vec<&GraphBox>], group: usize, depth: usize) {
    let indent = "    ".repeat(depth);
    for node in &children[group] {
        let (id, label) = (node.id, quoted(&node.label));
        if children[id + 1].is_empty() {
            let _ = writeln!(text, "{indent}b{id}[{label}]");
        } else {
            let _ = writeln!(text, "{indent}subgraph b{id}[{label}]");
            write_nodes(text, children, id + 1, depth + 1);
            let _ = writeln!(text, "{indent}end");
        }
    }
}

/// A Mermaid string that shows as `label`. What Mermaid, Markdown or HTML would read is an entity.
fn quoted(label: &str) -> String {
    // Mermaid refuses an empty string.
    let label = if label.is_empty() { " " } else { label };
    let lines = label
        .split('\n')
        .map(|line| escaped(line, "\"#&<>`%$*_\\:;|[]"));
    format!("\"{}\"", lines.collect::<Vec<_>>().join("<br>"))
}

/// Writes control characters, and those in `special`, as Mermaid's entities.
fn escaped(text: &str, special: &str) -> String {
    let escape = |glyph: char| match glyph.is_control() || special.contains(glyph) {
        true => format!("#{};", u32::from(glyph)),
        false => glyph.to_string(),
    };
    text.chars().map(escape).collect()
}

/// One arc from each source of an edge to each of its targets, if either is a box.
fn arcs(model: &Model, id: EdgeId, grid: &Grid) -> Vec<GraphEdge> {
    let edge = &model[id];
    if !matches!(edge.kind, EdgeKind::Connector | EdgeKind::Message) || edge.ends.is_empty() {
        return Vec::new();
    }
    let (mut targets, mut sources): (Vec<&End>, Vec<&End>) =
        edge.ends.iter().partition(|end| is_pointed_at(edge, end));
    let heads = match (sources.is_empty(), targets.is_empty()) {
        (false, false) => Heads::To,
        (true, _) => Heads::Both,
        (_, true) => Heads::None,
    };
    if heads != Heads::To {
        targets = edge.ends.iter().collect();
        sources = vec![targets.remove(trunk(&edge.ends))];
    }
    let nodes = |ends: &[&End]| -> Vec<Option<usize>> {
        let boxes = ends.iter().map(|end| box_at(model, edge, end));
        boxes.map(|id| id.map(BoxId::index)).collect()
    };
    // In a fork, a label is for the branch that it is nearest to, or for all if it is on the trunk.
    let nearest_end = |at: Position| edge.ends.iter().min_by_key(|end| end.at.distance(at));
    let labels: Vec<_> = (edge.labels.iter().map(|&label| &model[label]))
        .map(|label| (nearest_end(label.middle()), label.text(grid)))
        .collect();
    let mut arcs = Vec::new();
    let (froms, tos) = (nodes(&sources), nodes(&targets));
    for (&source, &from) in sources.iter().zip(&froms) {
        for (&target, &to) in targets.iter().zip(&tos) {
            let own = labels
                .iter()
                .filter(|(end, _)| [Some(source), Some(target)].contains(end));
            let lines: Vec<&str> = own.map(|(_, text)| text.as_str()).collect();
            if from.or(to).is_some() {
                let label = lines.join("\n");
                arcs.push(GraphEdge {
                    from,
                    to,
                    heads,
                    label,
                });
            }
        }
    }
    arcs
}

/// Whether an end has a head, or else lies ahead of one that is on the way, as in `──▶──`.
fn is_pointed_at(edge: &Edge, end: &End) -> bool {
    let (Some(head), false) = (edge.heads.last(), edge.ends.iter().any(|end| end.has_head)) else {
        return end.has_head;
    };
    match head.direction {
        Direction::Up => end.at.row < head.at.row,
        Direction::Down => end.at.row > head.at.row,
        Direction::Left => end.at.column < head.at.column,
        Direction::Right => end.at.column > head.at.column,
    }
}

/// Of ends that no head tells apart, the first that faces a way of its own.
fn trunk(ends: &[End]) -> usize {
    let facing = |way| ends.iter().filter(|end| end.direction == way).count();
    let counts = Direction::ALL.map(facing);
    let index = ends
        .iter()
        .position(|end| counts[end.direction as usize] == 1);
    index.unwrap_or(0)
}

/// The box that an end leads to, or else has come into from outside.
fn box_at(model: &Model, edge: &Edge, end: &End) -> Option<BoxId> {
    let is_entered = |&id: &BoxId| edge.ends.iter().any(|other| !model[id].contains(other.at));
    match (edge.kind, end.target) {
        (EdgeKind::Message, _) | (_, super::Target::Box(..)) => model.box_of(end),
        _ => model.box_around(end.at).filter(is_entered),
    }
}
