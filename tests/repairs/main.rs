//! Repairs, judged by what the real binary makes of whole files.

mod examples;
mod freehand;
mod generated;
mod limits;
mod locality;
mod reporting;
mod sketch;

use std::fs;
use std::process::Command;

use serde_json::Value;

/// Runs boxmend on a folder of Markdown files. Returns their texts afterwards, and its output.
fn run(texts: &[String], settings: &str, arguments: &str) -> (Vec<String>, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = |index: usize| folder.path().join(format!("{index}.md"));
    fs::write(folder.path().join("boxmend.toml"), settings).unwrap();
    for (index, text) in texts.iter().enumerate() {
        fs::write(path(index), text).unwrap();
    }
    let output = Command::new(env!("CARGO_BIN_EXE_boxmend"))
        .args(arguments.split(' '))
        .current_dir(folder.path())
        .output()
        .unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(matches!(output.status.code(), Some(0 | 1)), "{errors}");
    let after = (0..texts.len()).map(|index| fs::read_to_string(path(index)).unwrap());
    (after.collect(), String::from_utf8(output.stdout).unwrap())
}

fn fixed(texts: &[String]) -> Vec<String> {
    run(texts, "", "fix").0
}

fn findings(texts: &[String], settings: &str) -> Vec<Value> {
    serde_json::from_str(&run(texts, settings, "check --output-format json").1).unwrap()
}

fn fenced(diagram: &str) -> String {
    format!("```text\n{}\n```\n", diagram.trim_matches('\n'))
}

#[track_caller]
fn assert_same(actual: &[String], expected: &[String]) {
    assert_eq!(actual.len(), expected.len());
    for (actual, expected) in actual.iter().zip(expected) {
        assert!(actual == expected, "got\n{actual}\nexpected\n{expected}");
    }
}
