//! `boxmend graph`.

use serde_json::{Value, json};

use crate::project::{Project, fences, repository_file};

fn printed(name: &str, text: &str, flags: &str) -> String {
    let project = Project::new(&[(name, text)]);
    project.run(&format!("graph {flags}{name}")).exits(0).stdout
}

const MERMAID: &str = "--output-format mermaid ";

#[test]
fn the_manual_shows_what_is_printed() {
    let page = repository_file("docs/graph.md");
    let drawing = fences(&page, "text")[0];
    assert_eq!(printed("mill.txt", drawing, ""), fences(&page, "json")[0]);
    assert_eq!(
        printed("mill.txt", drawing, MERMAID),
        fences(&page, "mermaid")[0]
    );
}

#[test]
fn places_count_in_the_host_file() {
    let source = "fn main() {}\n\n//    ┌─────┐\n// ──▶│ Vat │\n//    └─────┘\n";
    let graph: Value = serde_json::from_str(&printed("a.rs", source, "")).unwrap();
    let vat = &graph["boxes"][0];
    assert_eq!([&graph["line"], &vat["line"], &vat["column"]], [3, 3, 7]);
    assert_eq!(
        graph["edges"],
        json!([{"from": null, "to": 0, "heads": "to", "label": ""}])
    );
}

#[test]
fn a_drawing_with_no_box_gets_no_line() {
    assert_eq!(printed("a.txt", "hay\n │\n ▼\nbarn\n", ""), "");
}

#[test]
fn labels_stay_text_in_mermaid() {
    let drawing = "┌──────────┐\n│ \"] <i> # │\n│ `end`    │\n└──────────┘\n";
    let node = r##"b0["#34;#93; #60;i#62; #35;<br>#96;end#96;"]"##;
    assert!(printed("a.txt", drawing, MERMAID).contains(node));
}

#[test]
fn short_turns_into_an_arrowhead_are_followed() {
    let dashed_loop = "\
+---+  +---+
| a |  | b |
+-+-+  +-+-+
  |----->|
  |- - . |
  |    | |
  |< - ' |
  |      |";
    let bend = "\
+---+
| a | -+
+---+  |
+---+  |
| b | <+  +---+
+---+     | c |
          +---+";
    for (drawing, expected) in [
        (dashed_loop, json!([[0, 1], [0, 0]])),
        (bend, json!([[0, 1]])),
    ] {
        let graph: Value = serde_json::from_str(&printed("a.txt", drawing, "")).unwrap();
        let edges = graph["edges"].as_array().unwrap().iter();
        let ends: Value = edges
            .map(|edge| json!([edge["from"], edge["to"]]))
            .collect();
        assert_eq!(ends, expected, "{drawing}");
    }
}
