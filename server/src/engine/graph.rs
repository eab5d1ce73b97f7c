//! A block's drawings as graphs, for other programs.

use super::contents::Contents;
use super::reading::Reading;
use super::{PastLimit, limits};
use crate::config::Settings;
use crate::model::Graph;
use crate::source::Block;

/// The graph of each drawing that has a box, in the lines and columns of the block's file.
pub(crate) fn graphs(block: &Block, settings: &Settings) -> Result<Vec<Graph>, PastLimit> {
    let diagram = block.diagram();
    let mut graphs = Vec::new();
    for drawing in Contents::of(diagram, settings)?.drawings()? {
        let reading = Reading::new(drawing.text, diagram.context, settings);
        limits::admit_rails(&reading.rails)?;
        let top = drawing.rows.start;
        let origin = |row| (block.line(top + row), block.margin(top + row));
        graphs.push(Graph::of(reading.model(), &reading.grid).placed(origin));
    }
    graphs.retain(|graph| !graph.boxes.is_empty());
    Ok(graphs)
}
