//! Drawings that another program reads: grid tables, and the fences of aasvg, svgbob and GoAT.

use crate::project::Project;

/// Asserts what `fix` makes of a file, and that the result draws no finding.
#[track_caller]
fn assert_fixed(settings: &str, name: &str, before: &str, after: &str) {
    let project = Project::new(&[("boxmend.toml", settings), (name, before)]);
    let check = format!("check {name}");
    project.run(&check).exits(i32::from(before != after));
    project.run(&format!("fix {name}")).exits(0);
    assert_eq!(project.read(name), after);
    project.run(&check).exits(0);
}

fn table(row: &str) -> String {
    format!(
        "+--------+-------+\n| Crop   | Sown  |\n+========+=======+\n{row}\n+--------+-------+\n"
    )
}

const ROW: &str = "| Barley | March |";

#[test]
fn a_crooked_row_of_a_grid_table_is_mended() {
    for row in [
        "| Barley | March  |",
        "| Barley | March|",
        " | Barley | March |",
    ] {
        assert_fixed("", "a.rst", &table(row), &table(ROW));
    }
    let [before, after] = ["| 大麦   | 三月 |", "| 大麦   | 三月  |"].map(table);
    assert_fixed("", "a.rst", &before, &after);
}

#[test]
fn a_grid_table_is_found_in_a_list_and_in_a_directive() {
    for opening in [
        "-  ",
        ".. table:: Crops\n   :widths: auto\n\n   ",
        ".. note::\n\n   ",
    ] {
        let nested = |row| {
            format!(
                "{opening}{}\n",
                table(row).trim_end().replace('\n', "\n   ")
            )
        };
        assert_fixed("", "a.rst", &nested("| Barley | March  |"), &nested(ROW));
    }
}

#[test]
fn what_docutils_takes_for_no_table_is_left_alone() {
    for opening in [
        "A paragraph goes on:\n",
        ".. a comment\n\n",
        ".. raw:: text\n\n",
    ] {
        let indent = if opening.starts_with("..") { "   " } else { "" };
        let rows = table("| Barley | March  |").replace('\n', &format!("\n{indent}"));
        let text = format!("{opening}{indent}{rows}");
        assert_fixed("", "a.rst", &text, &text);
    }
}

#[test]
fn a_cell_may_hold_bars_and_arrows() {
    for row in [
        "| |logo| | --> v |",
        "| | one  | a | b |",
        "| Barley, March  |",
    ] {
        assert_fixed("", "a.rst", &table(row), &table(row));
    }
}

#[test]
fn a_table_is_measured_as_docutils_measures_it() {
    // To docutils, a zero-width space takes a column, and a Greek letter never takes two.
    let [before, after] = ["| Bar\u{200b}le  | March |", "| Bar\u{200b}le | March |"].map(table);
    assert_fixed("", "a.rst", &before, &after);
    let [before, after] = ["| αβγ | March |", "| αβγ    | March |"].map(table);
    assert_fixed("ambiguous-width = 2", "a.rst", &before, &after);
}

#[test]
fn a_column_grows_through_spans_and_keeps_each_cells_indent() {
    let before = "\
+-----+-----+---+
| winter rye | a   | b |
+=====+=====+===+
| | line    | - |
| | block   +---+
|   more    | c |
+-----+-----+----+
";
    let after = "\
+------------+-----+---+
| winter rye | a   | b |
+============+=====+===+
| | line           | - |
| | block          +---+
|   more           | c |
+------------+-----+---+
";
    assert_fixed("", "a.rst", before, after);
}

#[test]
fn parting_cells_that_a_slip_has_merged_is_unsafe() {
    let merged = table("| Barley  | March|");
    let project = Project::new(&[("a.rst", &merged)]);
    project.run("fix a.rst").exits(1);
    assert_eq!(project.read("a.rst"), merged);
    project.run("fix --unsafe-fixes a.rst").exits(0);
    assert_eq!(project.read("a.rst"), table(ROW));
}

#[test]
fn a_table_that_lacks_a_glyph_is_reported_and_kept() {
    let open = table(ROW).lines().take(4).collect::<Vec<_>>().join("\n");
    for (text, words) in [
        (table("| Barley | March"), "no right wall"),
        (open, "not closed"),
    ] {
        let project = Project::new(&[("a.rst", &text)]);
        project
            .run("fix --unsafe-fixes a.rst")
            .exits(1)
            .prints(words);
        assert_eq!(project.read("a.rst"), text);
    }
}

#[test]
fn a_grid_table_is_never_converted() {
    let project = Project::new(&[("a.rst", &table(ROW))]);
    project.run("convert --to unicode a.rst").exits(0);
    assert_eq!(project.read("a.rst"), table(ROW));
}

#[test]
fn a_marker_before_a_table_directive_covers_its_table() {
    let rows = table("| Barley | March  |").replace('\n', "\n   ");
    let text = format!(".. boxmend-ignore-next\n\n.. table::\n\n   {rows}");
    assert_fixed("", "a.rst", &text, &text);
}

fn picture(tag: &str, label: &str) -> String {
    format!(
        "```{tag}\n+-------+    .-----.\n| {label}|--->| oat |  o--*\n+---+---+    '-----'   /\n    |                 /\n    v                +\n```\n"
    )
}

#[test]
fn a_renderers_fence_is_read_only_under_check_tags() {
    for tag in ["aasvg", "bob", "goat {width=300}"] {
        let [before, after] = ["rye    ", "rye   "].map(|label| picture(tag, label));
        assert_fixed("", "a.md", &before, &before);
        assert_fixed(
            "check-tags = ['aasvg', 'bob', 'goat']",
            "a.md",
            &before,
            &after,
        );
    }
}

#[test]
fn wide_characters_count_as_the_renderer_counts_them() {
    let settings = "check-tags = ['aasvg', 'bob', 'goat']";
    let boxed = |tag, label| format!("```{tag}\n+------+\n| {label}|\n+------+\n```\n");
    for tag in ["aasvg", "goat"] {
        assert_fixed(
            settings,
            "a.md",
            &boxed(tag, "大麦   "),
            &boxed(tag, "大麦   "),
        );
    }
    assert_fixed(
        settings,
        "a.md",
        &boxed("bob", "大麦   "),
        &boxed("bob", "大麦 "),
    );
}

#[test]
fn walls_may_be_doubled() {
    let doubled = |row| format!("+---++-----+\n|a  || b   |\n+---++-----+\n{row}\n+---++-----+\n");
    assert_fixed(
        "",
        "a.rst",
        &doubled("|c  || C++  |"),
        &doubled("|c  || C++ |"),
    );
    let [before, after] = ["| oat   || May  |", "| oat    || May  |"].map(table);
    assert_fixed("", "a.rst", &before, &after);
}
