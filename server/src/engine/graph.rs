//! A block's drawings as graphs, for other programs.

use super::reading::Reading;
use super::{PastLimit, limits, split_off_frames};
use crate::config::Settings;
use crate::model::Graph;
use crate::source::Block;

/// The graph of each drawing that has a box, in the lines and columns of the block's file.
pub(crate) fn graphs(block: &Block, settings: &Settings) -> Result<Vec<Graph>, PastLimit> {
    let diagram = block.diagram();
    let Some(drawing) = split_off_frames(diagram, settings)?.1 else {
        return Ok(Vec::new());
    };
    let reading = Reading::new(drawing, diagram.context, settings);
    limits::admit_rails(&reading.rails)?;
    let origin = |row| (block.line(row), block.margin(row));
    let graph = Graph::of(reading.model(), &reading.grid).placed(origin);
    Ok(Vec::from_iter((!graph.boxes.is_empty()).then_some(graph)))
}
