//! Finds a flowchart's subgraphs, which its parser passes over, so that they become parent boxes.

use std::collections::HashSet;

use rich_diagram::{Cluster, Graph};
use rich_mermaid::flowchart::{self, Flowchart, clean_label};

use super::Error;

/// A subgraph, with the statements that stand directly in it.
struct Subgraph {
    cluster: Cluster,
    body: String,
}

/// `chart` is what `source` was parsed to.
pub(super) fn graph_of(mut chart: Flowchart, source: &str) -> Result<Graph, Error> {
    let (mut subgraphs, closing_order) = scan(source)?;
    for subgraph in &subgraphs {
        remove_namesake(&mut chart, &subgraph.cluster.id)?;
    }
    let mut graph = chart.to_graph();
    // As in Mermaid, a node belongs to the first subgraph to end that mentions it.
    let mut placed = HashSet::new();
    for index in closing_order {
        let Subgraph { cluster, body } = &mut subgraphs[index];
        let mentioned = flowchart::parse(&format!("flowchart\n{body}"));
        let mentioned = mentioned.map_err(|_| format!("subgraph `{}` is unclear", cluster.id))?;
        let nodes = (mentioned.nodes.iter()).filter_map(|node| graph.node_index(&node.id));
        cluster.nodes = nodes.filter(|&node| placed.insert(node)).collect();
    }
    for subgraph in subgraphs {
        graph.add_cluster(subgraph.cluster);
    }
    Ok(graph)
}

/// The subgraphs in the order in which they start, and their indices in that in which they end.
fn scan(source: &str) -> Result<(Vec<Subgraph>, Vec<usize>), Error> {
    let mut subgraphs: Vec<Subgraph> = Vec::new();
    // The index and the first line of each subgraph that has yet to end.
    let mut open: Vec<(usize, usize)> = Vec::new();
    let mut closing_order = Vec::new();
    let at = |line, message: &str| Error {
        line: Some(line),
        message: message.to_owned(),
    };
    for (line, text) in (1..).zip(source.lines()) {
        let code = text.split_once("%%").map_or(text, |(code, _)| code);
        for piece in format!("{code}\n").split_inclusive(';') {
            let statement = piece.trim_end_matches(';').trim();
            let (keyword, rest) = (statement.split_once([' ', '\t'])).unwrap_or((statement, ""));
            let parent = open.last().map(|&(index, _)| index);
            if keyword == "subgraph" {
                let (cluster, body) = (cluster(rest.trim(), parent), String::new());
                open.push((subgraphs.len(), line));
                subgraphs.push(Subgraph { cluster, body });
            } else if statement == "end" {
                closing_order.push(parent.ok_or_else(|| at(line, "`end` has no `subgraph`"))?);
                open.pop();
            } else if let Some(index) = parent {
                subgraphs[index].body.push_str(piece);
            }
        }
    }
    match open.pop() {
        Some((_, line)) => Err(at(line, "`subgraph` has no `end`")),
        None => Ok((subgraphs, closing_order)),
    }
}

/// Reads `id [Title]`, or a title that is its own id.
fn cluster(heading: &str, parent: Option<usize>) -> Cluster {
    let titled = (heading.strip_suffix(']')).and_then(|heading| heading.split_once('['));
    let (id, title) = titled.unwrap_or((heading, heading));
    let title = clean_label(title.trim().trim_matches('"')).replace('\n', " ");
    Cluster {
        label: Some(title).filter(|title| !title.trim().is_empty()),
        parent,
        ..Cluster::new(id.trim())
    }
}

/// The parser takes a mention of a subgraph for a node of that name.
fn remove_namesake(chart: &mut Flowchart, id: &str) -> Result<(), Error> {
    let Some(namesake) = chart.nodes.iter().position(|node| node.id == id) else {
        return Ok(());
    };
    drop(chart.nodes.remove(namesake));
    let edges = chart.edges.iter_mut();
    for end in edges.flat_map(|edge| [&mut edge.from, &mut edge.to]) {
        if *end == namesake {
            return Err(format!("link to a node in the subgraph `{id}`, not to all of it").into());
        }
        *end -= usize::from(*end > namesake);
    }
    Ok(())
}
