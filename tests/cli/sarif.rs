//! The format `sarif`.

use serde_json::{Value, json};

use crate::project::{CORNERLESS, CROOKED, MESSAGE, Project, STRAIGHT, TWICE_CROOKED};

fn run_of(text: &str) -> Value {
    let project = Project::new(&[("a.md", text)]);
    let log = project.run("check --output-format sarif").json();
    assert_eq!(log["version"], "2.1.0");
    log["runs"][0].clone()
}

fn results(text: &str) -> Vec<Value> {
    run_of(text)["results"].as_array().unwrap().clone()
}

fn fingerprints(text: &str) -> Vec<String> {
    let own = |result: &Value| {
        let hash = &result["partialFingerprints"]["primaryLocationLineHash"];
        hash.as_str().unwrap().to_owned()
    };
    results(text).iter().map(own).collect()
}

#[test]
fn each_result_has_its_rule_level_message_and_place() {
    let [first, _] = &results(&CROOKED.repeat(2))[..] else {
        panic!("expected two results");
    };
    let region = json!({ "startLine": 3, "startColumn": 9, "endLine": 3, "endColumn": 10 });
    let location = json!({ "artifactLocation": { "uri": "a.md" }, "region": region });
    assert_eq!(first["ruleId"], "wall");
    assert_eq!(first["level"], "warning");
    assert_eq!(first["message"], json!({ "text": MESSAGE }));
    assert_eq!(
        first["locations"],
        json!([{ "physicalLocation": location }])
    );
    assert!(results(STRAIGHT).is_empty());
}

#[test]
fn each_rule_has_what_github_requires() {
    let run = run_of("");
    let rules = run["tool"]["driver"]["rules"].as_array().unwrap();
    assert_eq!(rules[0]["id"], "wall");
    for rule in rules {
        let length = |field: &str| rule[field]["text"].as_str().unwrap().chars().count();
        assert!((1..=1024).contains(&length("shortDescription")), "{rule}");
        assert!((1..=1024).contains(&length("fullDescription")), "{rule}");
        assert!(length("help") > 0, "{rule}");
    }
}

#[test]
fn fingerprints_differ_between_findings_and_survive_a_move() {
    let text = TWICE_CROOKED.repeat(2) + CROOKED;
    let before = fingerprints(&text);
    let distinct = std::collections::HashSet::<&String>::from_iter(&before);
    assert_eq!(distinct.len(), 5);

    let quoted: String = text.lines().map(|line| format!("> {line}\r\n")).collect();
    let moved = format!("# Title\n\n{}\n{quoted}", CROOKED.replace("one", "new"));
    assert_eq!(fingerprints(&moved)[1..], before);
}

#[test]
fn the_fixes_add_up_to_what_the_fix_command_does() {
    let text = [
        TWICE_CROOKED,
        CORNERLESS,
        &CROOKED.replace("one", "🙂e\u{301}"),
    ]
    .concat();
    let mut lines: Vec<Vec<char>> = text.lines().map(|line| line.chars().collect()).collect();
    let results = results(&text);
    let replacements = results.iter().flat_map(|result| {
        let own = &result["fixes"][0]["artifactChanges"][0]["replacements"];
        own.as_array().into_iter().flatten()
    });
    for replacement in replacements.rev() {
        let index = |field| replacement["deletedRegion"][field].as_u64().unwrap() as usize - 1;
        let inserted = replacement["insertedContent"]["text"].as_str().unwrap();
        let columns = index("startColumn")..index("endColumn");
        lines[index("startLine")].splice(columns, inserted.chars());
    }
    let patched: String = lines.join(&'\n').into_iter().chain(['\n']).collect();
    assert_ne!(patched, text);
    assert_eq!(patched, Project::new(&[]).pipe(&text, "fix -").stdout);
}
