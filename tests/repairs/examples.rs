//! The fixtures, and the examples in the manual and the README.

use std::fs;
use std::path::Path;

use crate::{assert_same, fenced, findings, fixed, run};

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

/// Checks that `arguments` turn each `NAME.md` in a folder of fixtures into `NAME.fixed.md`, and
/// leave that as it is. Names every fixture that fails.
fn check_pairs(folder: &str, arguments: &str, is_wanted: impl Fn(&str) -> bool) {
    let folder = Path::new("fixtures").join(folder);
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(&folder)).unwrap();
    let mut cases = Vec::new();
    for entry in entries {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if let Some(stem) = name
            .strip_suffix(".fixed.md")
            .filter(|stem| is_wanted(stem))
        {
            let fixed = folder.join(&name);
            cases.push((folder.join(format!("{stem}.md")), read(&fixed)));
            cases.push((fixed.clone(), read(&fixed)));
        }
    }
    assert!(!cases.is_empty());
    cases.sort();
    let inputs: Vec<String> = cases.iter().map(|(path, _)| read(path)).collect();
    let mut failures = String::new();
    for ((path, expected), actual) in cases.iter().zip(run(&inputs, "", arguments).0) {
        if actual != *expected {
            let path = path.display();
            failures += &format!("\n{path} became\n{actual}\nexpected\n{expected}");
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

/// The diagrams in a page's fences that are tagged `text WORD`.
fn examples(page: &str, word: &str) -> Vec<String> {
    let page = read(page);
    let blocks = page
        .split(&format!("```text {word}\n"))
        .skip(1)
        .map(|rest| fenced(rest.split_once("```").unwrap().0))
        .collect::<Vec<_>>();
    assert!(!blocks.is_empty());
    blocks
}

#[test]
fn each_kind_of_fault_gets_its_repair_once() {
    check_pairs("repairs", "fix", |_| true);
}

#[test]
fn faults_reported_against_other_tools_are_repaired() {
    let needs_unsafe = |name: &str| name.starts_with("02") || name.starts_with("08");
    check_pairs("reports", "fix", |name| !needs_unsafe(name));
    check_pairs("reports", "fix --unsafe-fixes", needs_unsafe);
}

#[test]
fn the_manual_and_the_readme_show_real_repairs() {
    for page in ["docs/drawings.md", "README.md"] {
        assert_same(&fixed(&examples(page, "before")), &examples(page, "after"));
    }
    assert!(read("fixtures/example.md").contains(&examples("README.md", "before")[0]));
}

#[test]
fn what_the_manual_says_is_left_alone_is() {
    let mut texts = examples("docs/drawings.md", "untouched");
    texts.push(read("fixtures/lookalikes.md"));
    assert_same(&fixed(&texts), &texts);
    assert_eq!(findings(&texts, ""), Vec::<serde_json::Value>::new());
}

#[test]
fn wide_box_glyphs_grow_two_columns_at_a_time() {
    let before = [
        fenced("┌───┐\n│abcdefg│\n└───┘"),
        fenced("+------+\n| ○○  |\n+------+"),
    ];
    let after = [
        fenced("┌────┐\n│abcdefg │\n└────┘"),
        fenced("+------+\n| ○○ |\n+------+"),
    ];
    assert_same(&run(&before, "ambiguous-width = 2", "fix").0, &after);
    assert_same(&run(&after, "ambiguous-width = 2", "fix").0, &after);
}

#[test]
fn one_fix_is_enough_where_the_search_gives_up() {
    let scraps = ["└─┬──┘", "┌─┴──┐", " ", "│ a │"];
    let mut rng = fastrand::Rng::with_seed(5);
    let mut row = || String::from_iter((0..20).filter_map(|_| rng.choice(scraps)));
    let before = [fenced(&[row(), row(), row(), row()].join("\n"))];

    let (once, _) = run(&before, "ambiguous-width = 2", "fix");

    assert_ne!(once, before);
    assert_same(&run(&once, "ambiguous-width = 2", "fix").0, &once);
}
