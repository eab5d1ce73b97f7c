//! The rule `note-column`.

use crate::project::Project;

const ON: &str = "rules.note-column = 'warning'";

fn fenced(tree: &str) -> String {
    format!("```\n{}\n```\n", tree.trim_start_matches('\n'))
}

#[track_caller]
fn assert_fixed(before: &str, after: &str) {
    let project = Project::new(&[("boxmend.toml", ON), ("a.md", &fenced(before))]);
    project.run("check").exits(i32::from(before != after));
    project.run("fix").exits(0);
    assert_eq!(project.read("a.md"), fenced(after));
    project.run("check").exits(0);
}

const RAGGED: &str = "
farm/       # the root
├── 梨.csv   # pears
├── rye/     # grain
│   └── a.md  # notes
└── oat      # porridge";
const LINED_UP: &str = "
farm/        # the root
├── 梨.csv   # pears
├── rye/     # grain
│   └── a.md # notes
└── oat      # porridge";

#[test]
fn it_is_off_until_it_is_asked_for() {
    let project = Project::new(&[("a.md", &fenced(RAGGED))]);
    project.run("check").exits(0);
    project.run("fix --unsafe-fixes").exits(0);
    assert_eq!(project.read("a.md"), fenced(RAGGED));
    let run = project.run("check --select note-column");
    run.exits(1).prints("note at col 15, expected col 14");
}

#[test]
fn notes_go_to_the_column_of_most() {
    assert_fixed(RAGGED, LINED_UP);
    assert_fixed(
        "|-- a    <- one\n|-- b   <- two\n`-- c    <- three",
        "|-- a    <- one\n|-- b    <- two\n`-- c    <- three",
    );
}

#[test]
fn a_note_moves_with_its_further_rows_and_a_heading_stays() {
    assert_fixed(
        "├── a    # one\n│   # Others\n├── b  # two,\n│      # and\n│        more\n└── c    # three",
        "├── a    # one\n│   # Others\n├── b    # two,\n│        # and\n│          more\n└── c    # three",
    );
}

#[test]
fn each_tree_has_its_own_column() {
    let trees = "├── a  # 1\n├── b  # 2\n└── c  # 3\n\n├── d     # 4\n└── e     # 5";
    assert_fixed(trees, trees);
}

#[test]
fn what_has_no_certain_column_is_left_alone() {
    for tree in [
        "├── a  # no\n└── b   # majority",
        "├── a # one\n├── b # space\n└── c   # by chance",
        "├── a   # too\n├── b   # long\n└── cabbage  # a name",
        "├── a   # a\n├── b   # tab\n└── c\t # here",
        "├── a    - one\n├── b    - two\n└── c - d.mp3",
        "┌────────────┐\n│ ├── a  # 1 │\n│ ├── b  # 2 │\n│ └── c # 3  │\n└────────────┘",
    ] {
        assert_fixed(tree, tree);
    }
}
