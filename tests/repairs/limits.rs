//! Huge inputs: those within the limits are repaired, and those past one are skipped by name.

use std::process::Command;

use crate::{assert_same, fenced, fixed};

const CROOKED: &str = "┌────┐\n│ ab  │\n└────┘";

fn nest(label: &str, width: usize, depth: usize) -> String {
    let mut rows = vec![label.to_owned()];
    for level in 0..depth {
        let line = "─".repeat(width + 4 * level + 2);
        let walled = rows.iter().map(|row| format!("│ {row} │"));
        rows = [format!("┌{line}┐")]
            .into_iter()
            .chain(walled)
            .chain([format!("└{line}┘")])
            .collect();
    }
    fenced(&rows.join("\n"))
}

#[test]
fn fifty_nested_boxes_and_two_thousand_rows_are_repaired() {
    let tall = |row: &str| fenced(&format!("┌──────┐\n{}└──────┘", row.repeat(2000)));
    let before = [nest("seedling", 4, 50), tall("│ ab  │\n")];
    assert_same(
        &fixed(&before),
        &[nest("seedling", 8, 50), tall("│ ab   │\n")],
    );
}

#[test]
fn a_thousand_boxes_in_a_row_each_push_the_next() {
    let row_of = |parts: [&str; 3]| {
        let rows = parts.map(|part| vec![part; 1000].join(" ") + "\n");
        fenced(&rows.concat())
    };
    let crooked = row_of(["┌────┐", "│ abc │", "└────┘"]);
    let straight = row_of(["┌─────┐", "│ abc │", "└─────┘"]);
    assert_same(&fixed(&[crooked]), &[straight]);
}

#[test]
fn a_thousand_boxes_in_one_parent_all_grow() {
    let parent = |line: &str| {
        let child = format!("│ ┌{line}┐ │\n│ │ abc │ │\n│ └{line}┘ │\n");
        fenced(&format!("┌──{line}──┐\n{}└──{line}──┘", child.repeat(1000)))
    };
    assert_same(&fixed(&[parent("────")]), &[parent("─────")]);
}

#[test]
fn a_diagram_past_a_limit_is_named_and_the_rest_is_checked() {
    let quoted = |row| format!("{}{row}\n", ">".repeat(3000));
    let cases = [
        (fenced(&"│\n".repeat(50_001)), "50000 rows"),
        (fenced(&"│ a".repeat(21_000)), "100000 bytes in a row"),
        (
            fenced(&format!("{}\n", "|".repeat(600)).repeat(500)),
            "250000 vertical strokes",
        ),
        (nest("seed", 4, 201), "200 nested boxes"),
        (
            fenced(CROOKED).lines().map(quoted).collect(),
            "2048 bytes of quote marks",
        ),
    ];
    for (text, limit) in cases {
        let file = tempfile::Builder::new().suffix(".md").tempfile().unwrap();
        std::fs::write(&file, format!("{text}\n{}", fenced(CROOKED))).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_boxmend"));
        let output = command
            .args(["check", "--output-format", "concise"])
            .arg(file.path())
            .output()
            .unwrap();
        let [found, warned] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(warned.matches(limit).count(), 1, "{warned}");
        assert_eq!(found.matches("box wall").count(), 1, "{found}");
    }
}
