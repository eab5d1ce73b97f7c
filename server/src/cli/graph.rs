//! `boxmend graph`.

use serde::Serialize;

use super::Status;
use super::args::{self, GraphFormat, Rules};
use super::batch::{self, Document, Notes};
use super::report::json;
use super::terminal::Stream;
use crate::engine;
use crate::model::Graph;
use crate::source::Block;

#[derive(Serialize)]
struct Line<'a> {
    path: &'a str,
    #[serde(flatten)]
    graph: &'a Graph,
}

pub(super) fn run(arguments: &args::Graph) -> anyhow::Result<Status> {
    let format = arguments.output_format;
    let batch = batch::run(&arguments.files, &Rules::default(), |document, notes| {
        Ok(write_all(document, notes, format))
    })?;
    let separator = match format {
        GraphFormat::Json => "",
        GraphFormat::Mermaid => "\n",
    };
    let text = batch.results.concat().join(separator);
    Stream::stdout().print([text.as_str()])?;
    Ok(batch.status)
}

fn write_all(document: &Document, notes: &mut Notes, format: GraphFormat) -> Vec<String> {
    let path = document.name;
    let mut read = |block: &Block| {
        document.attempt(block, notes, || {
            engine::graphs(block, &document.input.settings)
        })
    };
    let write = |graph: Graph| match format {
        GraphFormat::Json => {
            json::encode(&Line {
                path,
                graph: &graph,
            }) + "\n"
        }
        GraphFormat::Mermaid => graph.mermaid_from(path),
    };
    document
        .blocks()
        .filter_map(|block| read(&block))
        .flatten()
        .map(write)
        .collect()
}
