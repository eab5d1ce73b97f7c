//! The drawing operations, as code actions of the real binary's language server.

#[allow(dead_code, reason = "shared with the tests of the server")]
#[path = "../lsp/client.rs"]
mod client;
#[allow(dead_code, reason = "shared with the tests of the server")]
#[path = "../lsp/text.rs"]
mod text;

mod convert;
mod draw;
mod editor;
mod examples;
mod fit;
mod hosts;
mod walks;

use client::Client;
use serde_json::json;

/// The document after an action, if it is offered. `«` and `»` mark the selection.
fn after_in(client: &mut Client, title: &str, document: &str) -> Option<String> {
    let start = document.find('«').unwrap();
    let plain = document.replacen('«', "", 1);
    let end = plain.find('»').unwrap_or(start);
    let buffer = client.open(&plain.replacen('»', "", 1));
    let [start, end] = [start, end].map(|byte| text::place(&buffer.text, byte));
    client.after_action(&buffer, text::range(start, end), title)
}

/// A diagram that starts with a line end, after an action.
fn after_with(client: &mut Client, title: &str, diagram: &str) -> Option<String> {
    let document = after_in(client, title, &format!("```{diagram}\n```\n"))?;
    let diagram = document.strip_prefix("```")?.strip_suffix("\n```\n");
    diagram.map(str::to_owned)
}

fn wide_client() -> Client {
    Client::with(json!({"capabilities": {}, "initializationOptions": {"ambiguous-width": 2}}))
}

#[track_caller]
fn gives(title: &str, diagram: &str, expected: &str) {
    let found = after_with(&mut Client::start(), title, diagram).expect("the action is offered");
    assert!(found == expected, "found:{found}\nexpected:{expected}");
}

#[track_caller]
fn declines(title: &str, diagram: &str) {
    if let Some(found) = after_with(&mut Client::start(), title, diagram) {
        panic!("offered:{found}");
    }
}
