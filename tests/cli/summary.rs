//! Counts, advice and the exit status.

use serde_json::json;

use crate::project::{CORNERLESS, CROOKED, Project, TWICE_CROOKED};

#[test]
fn statistics_count_by_rule_with_the_commonest_first() {
    let project = Project::new(&[("a.md", CORNERLESS), ("b.md", TWICE_CROOKED)]);
    let table = "\
rule           findings  safe fix  unsafe fix
wall                  2         2           0
open-box              1         0           1

3 findings in 2 of 2 files.
";
    let run = project.run("check --statistics").exits(1);
    assert!(run.stdout.starts_with(table), "{}", run.stdout);
    assert_eq!(
        project
            .run("check --statistics --output-format json")
            .json(),
        json!([
            { "rule": "wall", "findings": 2, "safe_fixes": 2, "unsafe_fixes": 0 },
            { "rule": "open-box", "findings": 1, "safe_fixes": 0, "unsafe_fixes": 1 },
        ])
    );
}

#[test]
fn the_fail_level_decides_the_status_and_hides_nothing() {
    let levels = ["error", "warning", "info", "hint"];
    for (rank, severity) in levels.iter().enumerate() {
        let settings = format!("rules.wall = '{severity}'");
        let project = Project::new(&[("boxmend.toml", &settings), ("a.md", CROOKED)]);
        project.run("check").exits(1);
        for (threshold, level) in levels.iter().enumerate() {
            for command in ["check", "fix --diff"] {
                let run = project.run(&format!("{command} --fail-level {level}"));
                run.exits(i32::from(rank <= threshold)).prints("│ one   │");
            }
        }
    }
}

#[test]
fn exit_zero_forgives_findings_but_not_failures() {
    let project = Project::new(&[("a.md", CORNERLESS)]);
    for command in ["check", "fix"] {
        let run = project.run(&format!("{command} --exit-zero"));
        run.exits(0).prints("open-box");
    }
    project.run("check --exit-zero missing.md").exits(2);
}

#[test]
fn a_walk_says_once_what_it_passed_over_and_how_to_include_it() {
    let names = ["a.rst", "docs/b.rst", "c.rs", "d.rs", "e.rs", "logo.png"];
    let project = Project::new(&names.map(|name| (name, "")));
    assert_eq!(
        project.run("check").exits(0).stdout,
        "No findings in 0 files.\n\
         Passed over 5 other files (2 *.rst, 3 *.rs): \
         add `--include \"*.rst\"`, or `include` in boxmend.toml.\n"
    );
    assert_eq!(project.run("check --quiet").stdout, "");
    assert_eq!(project.run("check --output-format json").stdout, "[]\n");

    project.write("boxmend.toml", "include = ['*.rst', '!*.rs']");
    assert_eq!(project.run("check").stdout, "No findings in 2 files.\n");
}
