//! The operations in each kind of file.

use crate::editor::Editor;

/// A language, what is before the diagram, what starts each of its rows, and what is after it.
const HOSTS: [[&str; 4]; 11] = [
    ["markdown", "> ```\n", "> ", "> ```\n"],
    ["markdown", "- Step\n\n  ```text\n", "  ", "  ```\n"],
    [
        "markdown",
        "```python\nimport oven\n",
        "# ",
        "oven.light()\n```\n",
    ],
    ["plaintext", "Baking\n\n\n", "", "\n\nIt takes a day.\n"],
    [
        "restructuredtext",
        "Baking::\n\n",
        "    ",
        "\nIt takes a day.\n",
    ],
    ["asciidoc", "....\n", "", "....\n"],
    ["html", "<pre>\n", "", "</pre>\n"],
    ["rust", "", "/// ", "fn bake() {}\n"],
    ["c", "/*\n", " * ", " */\nint loaves;\n"],
    ["python", "def bake():\n", "    # ", "    pass\n"],
    ["go", "package oven\n\n", "//\t", "func Bake() {}\n"],
];
const DIAGRAM: &str = "\
┌──────┐     ┌────────┐
│ 麦芽 ├────▶│ «oven   │
└──────┘     │ hearth │
             └────────┘";

#[test]
fn each_host_gets_what_a_fence_does_behind_its_own_prefix_and_line_end() {
    let mut editor = Editor::start();
    for request in [
        "addBoxBelow",
        "addBoxRight",
        "moveDown",
        "addLine",
        "removeLine",
        "deleteBox",
        "tidy",
    ] {
        let expected = editor.in_fence(request, DIAGRAM).unwrap();
        for (index, [language, head, prefix, foot]) in HOSTS.into_iter().enumerate() {
            let file = |diagram: &str| {
                let rows: String = diagram
                    .lines()
                    .flat_map(|row| [prefix, row, "\n"])
                    .collect();
                [head, &rows, foot]
                    .concat()
                    .replace('\n', ["\n", "\r\n"][index % 2])
            };
            let found = editor.perform(request, language, &file(DIAGRAM));
            assert_eq!(found, Ok(file(&expected)), "{request} in {language}");
        }
    }
}

#[test]
fn in_html_an_ascii_head_is_an_entity() {
    let page = |rows: &str| format!("<pre>\n{rows}\n</pre>\n");
    let before = page("+------+\n| «<b>mill</b> |\n+------+");
    let after =
        page("+------+     +-----+\n| <b>mill</b> |----&gt;| «New» |\n+------+     +-----+");
    assert_eq!(
        Editor::start().perform("addBoxRight", "html", &before),
        Ok(after)
    );
}

#[test]
fn in_a_text_file_only_the_drawing_at_the_cursor_changes() {
    let other = "+--------+\n| rye    |\n+--------+\n\n\n";
    let file = |rows: &str| format!("{other}{rows}\n\n\n{other}");
    let before = file("+--------+\n| «oat    |\n+--------+");
    let mut editor = Editor::start();
    for (request, after) in [
        ("toUnicode", "┌────────┐\n│ oat    │\n└────────┘"),
        ("tidy", "+-----+\n| oat |\n+-----+"),
        ("fitBox", "+-----+\n| oat |\n+-----+"),
    ] {
        assert_eq!(
            editor.perform(request, "plaintext", &before),
            Ok(file(after))
        );
    }
}

#[test]
fn tabs_stay_in_a_conversion_and_stop_anything_that_moves() {
    let mut editor = Editor::start();
    let ascii = "+-------+\n| «rye\t|\t\n+-------+";
    assert_eq!(
        editor.in_fence("toUnicode", ascii).unwrap(),
        "┌───────┐\n│ rye\t│\t\n└───────┘"
    );
    assert!(
        editor
            .in_fence("moveRight", ascii)
            .unwrap_err()
            .starts_with("A tab")
    );
}

#[test]
fn outside_a_diagram_an_operation_says_so() {
    let refusal = Editor::start().perform("connect", "markdown", "«Words.\n");
    assert!(
        refusal
            .unwrap_err()
            .starts_with("There is no diagram here.")
    );
}
