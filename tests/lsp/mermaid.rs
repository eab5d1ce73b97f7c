//! "Draw as text".

use serde_json::{Value, json};

use crate::client::{Client, literal_support};
use crate::text::applied;

const KIND: &str = "refactor.rewrite.boxmend.drawAsText";
const PAIR: [&str; 3] = ["┌───┐  ┌───┐", "│ A ├─►│ B │", "└───┘  └───┘"];

/// The text after the action, from `from` to `to`, or why it can't act. The result must be sound.
fn drawn(language: &str, text: &str, [from, to]: [&str; 2]) -> Result<String, String> {
    let mut actions = literal_support();
    actions["disabledSupport"] = json!(true);
    let mut client =
        Client::with(json!({"capabilities": {"textDocument": {"codeAction": actions}}}));
    let buffer = client.open_as("untitled:source", language, text);
    let range = json!({"start": buffer.at(from)["start"], "end": buffer.at(to)["end"]});
    let action = client.actions(&buffer, range, Some(KIND)).remove(0);
    if let Some(reason) = action["disabled"]["reason"].as_str() {
        assert_eq!(action["edit"], Value::Null);
        return Err(reason.to_owned());
    }
    let result = applied(text, &action["edit"]["changes"][&buffer.uri]);
    let buffer = client.open_as("untitled:result", language, &result);
    assert_eq!(client.diagnostics(&buffer), [] as [Value; 0], "{result}");
    Ok(result)
}

fn in_fence(source: &str) -> Result<String, String> {
    let text = format!("```mermaid\n{source}\n```\n");
    drawn("markdown", &text, ["mermaid"; 2])
}

#[test]
fn a_mermaid_block_becomes_a_text_block_in_each_host() {
    let hosts = [
        ("markdown", "```mermaid\n", "```text\n", "", "```\n"),
        ("markdown", "> ~~~Mermaid\n", "> ~~~text\n", "> ", "> ~~~\n"),
        ("quarto", "```{mermaid}\n", "```text\n", "", "```\n"),
        (
            "rust",
            "/// ```mermaid\n",
            "/// ```text\n",
            "/// ",
            "/// ```\n",
        ),
        (
            "rst",
            ".. code:: mermaid\n\n",
            ".. code:: text\n\n",
            "   ",
            "",
        ),
        (
            "asciidoc",
            "[mermaid]\n----\n",
            "[source,text]\n----\n",
            "",
            "----\n",
        ),
    ];
    let short = ["graph LR", "A --> B"];
    let long = ["graph LR", "%% one", "", "%% two", "A --> B"];
    for (language, opener, new_opener, prefix, closer) in hosts {
        let block = |opener: &str, rows: &[&str]| {
            let rows: String = rows.iter().map(|row| format!("{prefix}{row}\n")).collect();
            format!("{opener}{rows}{closer}")
        };
        for source in [&short[..], &long] {
            let result = drawn(language, &block(opener, source), ["graph"; 2]);
            assert_eq!(result, Ok(block(new_opener, &PAIR)));
        }
    }
}

#[test]
fn selected_lines_are_drawn_with_or_without_a_header() {
    let expected = format!("```\nabove\n\n  {}\n\nbelow\n```\n", PAIR.join("\n  "));
    for (source, start) in [("graph LR\n  A --> B", "graph"), ("A --> B", "A")] {
        let text = format!("```\nabove\n\n  {source}\n\nbelow\n```\n");
        assert_eq!(drawn("markdown", &text, [start, "B"]).unwrap(), expected);
    }
}

#[test]
fn bad_mermaid_is_refused_at_its_line_in_the_file() {
    let cases = [
        ("graph LR\nA[Mill --> B", "line 3: `[` is never closed"),
        (
            "sequenceDiagram\nA->>: hi",
            "line 3: expected a participant",
        ),
        ("graph\nsubgraph one\nA", "line 3: `subgraph` has no `end`"),
        ("graph\nsubgraph s\nA\nend\nB --> s", "subgraph `s`"),
        ("graph\nA -->|again| A", "no room for the label `again`"),
        ("pie\n\"a\": 1", "no pie chart diagram"),
        ("graph LR", "empty"),
    ];
    for (source, expected) in cases {
        let reason = in_fence(source).unwrap_err();
        assert!(reason.contains(expected), "{reason}");
    }
    let reason = drawn("markdown", "words\n", ["words"; 2]).unwrap_err();
    assert!(reason.starts_with("Put the cursor in a `mermaid` fence"));
}

#[test]
fn subgraphs_become_parents() {
    let source = "graph TD\nA --> B\nsubgraph m [Mill]\nB -->|flour| C{Sift}\nend";
    let result = in_fence(source).unwrap();
    let mut client = Client::start();
    let buffer = client.open(&result);
    let symbols = client.request("textDocument/documentSymbol", buffer.params(json!({})));
    let symbols = symbols.as_array().unwrap().iter();
    let nesting: Vec<_> = symbols
        .map(|it| [&it["name"], &it["containerName"]])
        .collect();
    let expected = json!([["A", null], ["Mill", null], ["B", "Mill"], ["Sift", "Mill"]]);
    assert_eq!(json!(nesting), expected, "{result}");
}

#[test]
fn a_sequence_has_a_box_for_each_party() {
    let result = in_fence("sequenceDiagram\nactor A\nA->>B: rye\nB-->>A: flour").unwrap();
    let rows = [
        "```text",
        "┌───┐    ┌───┐",
        "│ A │    │ B │",
        "└─┬─┘    └─┬─┘",
        "  │        │",
        "  │  rye   │",
        "  ├───────►│",
        "  │ flour  │",
        "  │◄┄┄┄┄┄┄┄┤",
        "  │        │",
        "```",
    ];
    assert_eq!(result, rows.join("\n") + "\n");
}
