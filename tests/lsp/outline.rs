//! Symbols, snippets, and whether the cursor is in a diagram.

use serde_json::{Value, json};

use crate::client::{Buffer, Client};
use crate::fenced;
use crate::text::applied;

fn client(documents: Value) -> Client {
    Client::with(json!({"capabilities": {"textDocument": documents}}))
}

fn ask_at(client: &mut Client, method: &str, buffer: &Buffer, line: u32, column: u32) -> Value {
    let position = json!({"line": line, "character": column});
    client.request(method, buffer.params(json!({"position": position})))
}

fn symbols(client: &mut Client, buffer: &Buffer) -> Value {
    client.request("textDocument/documentSymbol", buffer.params(json!({})))
}

fn nested() -> String {
    fenced(&[
        "┌─ Mill ───────────┐",
        "│ ┌─────┐  ┌─────┐ │",
        "│ │ rye ├─▶│     │ │",
        "│ └─────┘  └─────┘ │",
        "└──────────────────┘",
    ])
}

#[test]
fn symbols_nest_as_their_boxes_do_and_follow_changes() {
    let mut client = client(json!({"documentSymbol": {"hierarchicalDocumentSymbolSupport": true}}));
    let mut buffer = client.open(&nested());
    let found = symbols(&mut client, &buffer);
    assert_eq!(found.as_array().unwrap().len(), 1);
    assert_eq!(found[0]["name"], "Mill");
    assert_eq!(
        found[0]["range"]["end"],
        json!({"line": 5, "character": 20})
    );
    assert_eq!(found[0]["children"][1]["name"], "(box)");

    client.edit(&mut buffer, 0..0, "words\n\n");
    let rye = &symbols(&mut client, &buffer)[0]["children"][0];
    assert_eq!(rye["selectionRange"]["start"], buffer.at("rye")["start"]);

    let at = buffer.text.find("rye").unwrap();
    client.edit(&mut buffer, at..at + 3, "oat");
    assert_eq!(
        symbols(&mut client, &buffer)[0]["children"][0]["name"],
        "oat"
    );
}

#[test]
fn symbols_are_flat_for_a_client_that_nests_none() {
    let mut client = Client::start();
    let buffer = client.open(&nested());
    let found = symbols(&mut client, &buffer);
    assert_eq!(found[1]["name"], "rye");
    assert_eq!(found[1]["containerName"], "Mill");
}

#[test]
fn each_snippet_is_a_sound_drawing_in_any_host() {
    let hosts = [
        ("markdown", "```\n\n```\n", 0),
        ("markdown", "> ```text\n>\n> ```\n", 1),
        ("markdown", "- ```\n  \n  ```\n", 2),
        ("rust", "/// ```text\n/// \n/// ```\nfn main() {}\n", 4),
    ];
    let mut client = Client::start();
    for (language, text, column) in hosts {
        let buffer = client.open_as("untitled:empty", language, text);
        let items = ask_at(&mut client, "textDocument/completion", &buffer, 1, column);
        let mut boxes = Vec::new();
        for item in items.as_array().unwrap() {
            let drawn = applied(text, &json!([item["textEdit"]]));
            let uri = format!("untitled:{}{column}", item["label"].as_str().unwrap());
            let drawn = client.open_as(&uri, language, &drawn);
            assert_eq!(client.diagnostics(&drawn), [] as [Value; 0]);
            boxes.push(symbols(&mut client, &drawn).as_array().unwrap().len());
        }
        assert_eq!(boxes, [1, 2, 1, 2], "{text}");
    }
}

#[test]
fn a_snippet_replaces_its_name_and_leaves_the_indent_to_the_client() {
    let mut client = client(json!({"completion": {"completionItem": {"snippetSupport": true}}}));
    let buffer = client.open("- ```\n  bo\n  ```\n");
    let items = ask_at(&mut client, "textDocument/completion", &buffer, 1, 4);
    assert_eq!(items.as_array().unwrap().len(), 1);
    assert_eq!(
        applied(&buffer.text, &json!([items[0]["textEdit"]])),
        "- ```\n  ┌─────┐\n│ ${1:Box}$0 │\n└─────┘\n  ```\n"
    );
}

#[test]
fn only_an_empty_fence_for_text_offers_snippets() {
    let mut client = Client::start();
    for text in [
        "words\n\nwords\n",
        "```rust\n\n```\n",
        "```\n\nls -l\n```\n",
    ] {
        let buffer = client.open(text);
        let items = ask_at(&mut client, "textDocument/completion", &buffer, 1, 0);
        assert_eq!(items, json!([]), "{text}");
    }
}

#[test]
fn the_server_says_where_keys_may_draw() {
    let mut client = Client::start();
    let buffer = client.open(&format!("{}\n```\n\n```\n```\nls -l\n```\n", nested()));
    let mut is_in = |line| ask_at(&mut client, "boxmend/isInDiagram", &buffer, line, 0) == true;
    let lines: Vec<u32> = (0..14).filter(|&line| is_in(line)).collect();
    assert_eq!(lines, [1, 2, 3, 4, 5, 9]);
}
