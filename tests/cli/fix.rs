//! `fix`, in place, as a diff and as a filter.

use crate::project::{CROOKED, Project, STRAIGHT};

/// A frame whose progress bar is one short, which only an unsafe fix mends.
fn short_bar() -> String {
    format!("```text frame=poem\n{}\n```\n", "═".repeat(81))
}

#[test]
fn repairs_in_place_and_says_how_much() {
    let project = Project::new(&[("a.md", &CROOKED.repeat(2)), ("b.md", STRAIGHT)]);
    assert_eq!(
        project.run("fix").exits(0).stdout,
        "Fixed 2 findings in 1 file.\n"
    );
    assert_eq!(project.read("a.md"), STRAIGHT.repeat(2));
    assert_eq!(
        project.run("fix").exits(0).stdout,
        "No findings in 2 files.\n"
    );
}

#[test]
fn reports_what_is_left_and_how_to_fix_it() {
    let project = Project::new(&[("a.md", &(CROOKED.to_owned() + &short_bar()))]);
    project
        .run("check")
        .prints("1 can be fixed with `boxmend fix`, and 1 more with `--unsafe-fixes`.\n");
    project
        .run("fix")
        .exits(1)
        .prints("a.md:8:81")
        .prints("Fixed 1 finding in 1 file; 1 left.\n")
        .prints("1 can be fixed with `boxmend fix --unsafe-fixes`.\n");
    assert_eq!(project.read("a.md"), STRAIGHT.to_owned() + &short_bar());
    project.run("fix --unsafe-fixes").exits(0);
    assert!(project.read("a.md").contains(&"═".repeat(82)));
}

#[test]
fn a_rule_that_is_ignored_is_not_fixed() {
    let project = Project::new(&[("a.md", CROOKED)]);
    project.run("fix --ignore wall").exits(0);
    assert_eq!(project.read("a.md"), CROOKED);
}

#[test]
fn a_diff_writes_nothing() {
    let project = Project::new(&[("a.md", CROOKED), ("b.md", STRAIGHT)]);
    let run = project
        .run("fix --diff")
        .exits(1)
        .complains("Would change 1 file.");
    let diff = "\
--- a.md
+++ a.md
@@ -1,6 +1,6 @@
 ```
 ┌────────┐
-│ one   │
+│ one    │
 │ two    │
 └────────┘
 ```
";
    assert_eq!(run.stdout, diff);
    assert_eq!(project.run("fix --dry-run").stdout, diff);
    assert_eq!(project.read("a.md"), CROOKED);
    assert_eq!(project.run("fix --diff b.md").exits(0).stdout, "");
}

#[test]
fn a_piped_diff_holds_the_exact_bytes() {
    let text = format!("\x1b[1mbold\n{}", CROOKED.trim_end()).replace('\n', "\r\n");
    Project::new(&[("a b.md", &text)])
        .run("fix --diff")
        .prints("--- a b.md\t\n")
        .prints(" \x1b[1mbold\r\n")
        .prints("+│ one    │\r\n")
        .prints(" ```\n\\ No newline at end of file\n");
}

#[test]
fn a_filter_writes_only_the_text_to_standard_output() {
    let project = Project::new(&[("a.md", "untouched")]);
    let around = |diagram: &str| format!("\u{feff}\x1b[1m\r\n{diagram}{}", short_bar());
    let run = project
        .pipe(&around(CROOKED), "fix -")
        .exits(1)
        .complains("1 left");
    assert_eq!(run.stdout, around(STRAIGHT));
    let run = project
        .pipe(CROOKED, "fix --stdin-filename a.md --quiet")
        .exits(0);
    assert_eq!((run.stdout.as_str(), run.stderr.as_str()), (STRAIGHT, ""));
    assert_eq!(project.read("a.md"), "untouched");
}

#[test]
fn a_filter_passes_on_what_it_will_not_read() {
    let project = Project::new(&[("boxmend.toml", "exclude = ['old']")]);
    for name in ["a.odd", "old/a.md --force-exclude"] {
        let run = project.pipe(CROOKED, &format!("fix --stdin-filename {name}"));
        assert_eq!(run.exits(0).stdout, CROOKED);
    }
}

#[test]
fn a_finding_says_when_the_search_for_its_repair_reached_the_bound() {
    let fork = |boxes: usize| {
        let rows = ["  ▼    ", "┌────┐ ", "│ abcdef │ ", "└────┘ "].map(|own| own.repeat(boxes));
        let bar = "──────┬".repeat(boxes - 2);
        format!("```\n  ┌{bar}──────┐\n{}\n```\n", rows.join("\n"))
    };
    let large = fork(500);
    let project = Project::new(&[("large.md", &large), ("small.md", &fork(3))]);
    project.run("fix small.md").exits(0);
    let run = project.run("fix --output-format json large.md").exits(1);
    assert_eq!(project.read("large.md"), large);
    let left = run.json();
    for finding in left.as_array().unwrap() {
        let message = finding["message"].as_str().unwrap();
        assert!(message.ends_with("reached its bound"), "{message}");
        assert!(finding["fix"].is_null());
    }
}

#[test]
fn a_large_file_is_repaired_throughout_unless_its_last_line_says_not_to() {
    let prose = format!("{}\n\n", "word ".repeat(2000)).repeat(20);
    let spread = |fence: &str| [fence; 4].join(&prose);
    let marked = spread(CROOKED) + "<!-- boxmend-ignore-file -->\n";
    let project = Project::new(&[("a.md", &spread(CROOKED)), ("b.md", &marked)]);
    assert_eq!(project.found("line", ""), ["3", "49", "95", "141"]);
    project.run("fix").exits(0);
    assert!(project.read("a.md") == spread(STRAIGHT));
    assert!(project.read("b.md") == marked);
}
