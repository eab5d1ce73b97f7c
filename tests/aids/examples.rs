//! The examples in `fixtures/operations`. Each is a heading, a diagram, and steps:
//!
//! ```text
//! # What it shows
//! a diagram, with the «selection» or the «cursor
//! ⇒ kind, and then a label to choose by if several are offered
//! the diagram after it, with what it selects, or else "refused: " and the reason
//! ```

use std::fs;

use crate::editor::Editor;

#[test]
fn each_example_gives_what_it_shows() {
    let mut editor = Editor::start();
    let mut steps = 0;
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/operations");
    for file in fs::read_dir(folder).unwrap() {
        let text = fs::read_to_string(file.unwrap().path()).unwrap();
        for example in text.trim_end().split("\n\n# ") {
            let mut parts = example.split("\n⇒ ").map(|it| it.split_once('\n').unwrap());
            let (heading, mut before) = parts.next().unwrap();
            for (request, expected) in parts {
                let found = editor.in_fence(request, before);
                let found = found.unwrap_or_else(|why| format!("refused: {why}"));
                assert!(found == expected, "{heading}, {request}:\n{found}");
                before = expected;
                steps += 1;
            }
        }
    }
    assert!(steps > 30, "only {steps} steps were found");
}
