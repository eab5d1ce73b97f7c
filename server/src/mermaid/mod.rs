//! Draws Mermaid flowcharts and sequences as text. `rs-rich-mermaid` parses and lays them out.

mod subgraphs;
#[cfg(all(target_family = "wasm", any(feature = "web", feature = "web-mermaid")))]
mod web;

use std::fmt;

use rich_mermaid::ParseError;
use rich_mermaid::flowchart::{self, Shape, Stroke};
use rich_mermaid::sequence::{self, ParticipantKind};
use serde::{Deserialize, Serialize};

/// Why some Mermaid was not drawn.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct Error {
    /// The line at fault, from 1.
    pub line: Option<usize>,
    pub message: String,
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(out, "line {line}: {}", self.message),
            None => out.write_str(&self.message),
        }
    }
}

impl From<String> for Error {
    fn from(message: String) -> Self {
        let line = None;
        Self { line, message }
    }
}

impl From<ParseError> for Error {
    fn from(error: ParseError) -> Self {
        match error {
            ParseError::Syntax { line, message } => Self {
                line: Some(line),
                message,
            },
            ParseError::Unsupported(kind) => {
                format!("only flowcharts and sequences are drawn, and no {kind} diagram").into()
            }
            other => other.to_string().into(),
        }
    }
}

/// The rows of the drawing, joined by `\n`.
pub(crate) fn draw(source: &str, is_ascii: bool) -> Result<String, Error> {
    #[cfg(all(target_family = "wasm", feature = "web"))]
    use web::lay_out;
    lay_out(source, is_ascii)
}

fn lay_out(source: &str, is_ascii: bool) -> Result<String, Error> {
    let drawing = if sequence::is_sequence(source) {
        let mut diagram = sequence::parse(source)?;
        // A stick figure is no box, so nothing could be done to it afterwards.
        for party in &mut diagram.participants {
            party.kind = ParticipantKind::Participant;
        }
        sequence::draw(&diagram, is_ascii)?
    } else {
        draw_flowchart(source, is_ascii)?
    };
    match (drawing.notes.first(), drawing.lines.is_empty()) {
        (Some(omission), _) => Err(omission.clone().into()),
        (None, true) => Err(ParseError::Empty.into()),
        (None, false) => Ok(drawing.lines.join("\n")),
    }
}

fn draw_flowchart(source: &str, is_ascii: bool) -> Result<rich_diagram::Drawing, Error> {
    let mut chart = flowchart::parse(source)?;
    // Slanted and curved sides would make shapes that can't be realigned or moved.
    for node in &mut chart.nodes {
        node.shape = match node.shape {
            Shape::Rect | Shape::Subroutine => Shape::Rect,
            _ => Shape::Round,
        };
    }
    let graph = subgraphs::graph_of(chart, source)?;
    let drawing = rich_diagram::draw(&graph, is_ascii).map_err(|error| error.to_string())?;

    // The drawing takes the place of its source, so no word may go missing.
    let is_shown = |word: &&str| drawing.lines.iter().any(|line| line.contains(word));
    let drawn = (graph.edges().iter()).filter(|edge| edge.stroke != Stroke::Invisible);
    let edge_labels = drawn.filter_map(|edge| edge.label.as_deref());
    let titles = (graph.clusters().iter()).filter_map(|cluster| cluster.label.as_deref());
    let mut labels = edge_labels.chain(titles);
    match labels.find(|label| !label.split_whitespace().all(|word| is_shown(&word))) {
        Some(label) => Err(format!("there is no room for the label `{label}`").into()),
        None => Ok(drawing),
    }
}
