//! The rules `open-box`, `connector`, `arrow` and `stray`, and the score, through the real binary.

#[allow(dead_code, reason = "shared with the tests of the server")]
#[path = "../lsp/client.rs"]
mod client;
#[allow(dead_code, reason = "shared with the tests of the command line")]
#[path = "../cli/project.rs"]
mod project;
#[allow(dead_code, reason = "shared with the tests of the server")]
#[path = "../lsp/text.rs"]
mod text;

mod editor;
mod faults;
mod keystrokes;
mod properties;
mod silence;

use project::{Project, repository_file};

fn fixture(name: &str) -> String {
    repository_file(&format!("fixtures/structure/{name}"))
}

fn fenced(diagram: &str) -> String {
    format!("```\n{}\n```\n", diagram.trim_matches('\n'))
}

/// The findings in a file, as `LINE:COLUMN RULE`.
fn findings(name: &str, text: &str, flags: &str) -> Vec<String> {
    let project = Project::new(&[(name, text)]);
    let run = project.run(&format!("check --output-format json {flags} {name}"));
    assert_ne!(run.status, Some(2), "{}", run.stderr);
    let describe = |finding: &serde_json::Value| {
        let rule = finding["rule"].as_str().unwrap();
        format!("{}:{} {rule}", finding["line"], finding["column"])
    };
    run.json()
        .as_array()
        .unwrap()
        .iter()
        .map(describe)
        .collect()
}

fn fixed(name: &str, text: &str, flags: &str) -> String {
    let project = Project::new(&[(name, text)]);
    let run = project.run(&format!("fix {flags} {name}"));
    assert_ne!(run.status, Some(2), "{}", run.stderr);
    project.read(name)
}
