//! What boxmend says about itself, and the pages that are made from it.

use std::{env, fs};

use crate::project::{Project, fences, in_repository, repository_file};

const RULES_INTRODUCTION: &str = "\
# Rules

`boxmend rule NAME` prints one section of this page. [Settings](settings.md) says how to change a
rule's severity, or switch it off. A *safe* fix only resizes runs of spaces and of horizontal line.
An *unsafe* fix adds or removes a glyph, and runs in bulk only with `--unsafe-fixes`.

<!-- Made from server/src/rules by `BOXMEND_UPDATE_DOCS=1 cargo test --test cli`. -->
<!-- boxmend-ignore-file -->
";

fn printed(arguments: &str) -> String {
    Project::new(&[]).run(arguments).exits(0).stdout
}

fn rule_names() -> Vec<String> {
    let name = |line: &str| line.split(' ').next().unwrap().to_owned();
    printed("rule").lines().map(name).collect()
}

fn assert_current(name: &str, text: &str) {
    if env::var_os("BOXMEND_UPDATE_DOCS").is_some() {
        fs::write(in_repository(name), text).unwrap();
    }
    let advice = "run `BOXMEND_UPDATE_DOCS=1 cargo test --test cli`";
    assert!(repository_file(name) == text, "{name} is stale: {advice}");
}

#[test]
fn the_rules_page_is_current() {
    let section = |name: &String| format!("\n{}", printed(&format!("rule {name}")));
    let sections: String = rule_names().iter().map(section).collect();
    assert_current("docs/rules.md", &format!("{RULES_INTRODUCTION}{sections}"));
}

#[test]
fn the_schema_is_current() {
    assert_current("docs/boxmend.schema.json", &printed("schema"));
}

#[test]
fn each_rule_finds_its_wrong_example_and_passes_its_right_one() {
    let names = rule_names();
    assert_eq!(names.len(), 9);
    for name in names {
        let section = printed(&format!("rule {name}"));
        let [wrong, right] = fences(&section, "text")[..] else {
            panic!("{name} needs two examples");
        };
        let settings = fences(&section, "toml").concat();
        let project = Project::new(&[("boxmend.toml", &settings)]);
        project.write("wrong.md", format!("```text\n{wrong}```\n"));
        project.write("right.md", format!("```text\n{right}```\n"));
        assert!(project.found("rule", "wrong.md").contains(&name), "{name}");
        project.run("check right.md").exits(0);
    }
}

#[test]
fn an_unknown_rule_gets_the_list() {
    let run = Project::new(&[]).run("rule walls");
    run.exits(2).complains("wall, closer, rail, open-box");
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert!(
            printed(&format!("completions {shell}")).contains("unsafe-fixes"),
            "{shell}"
        );
    }
}

#[test]
fn the_manual_names_every_flag_and_key() {
    let manual = repository_file("docs/command-line.md");
    let help = ["check -h", "fix -h", "convert -h", "hook -h"]
        .map(printed)
        .concat();
    let flags = help
        .split_whitespace()
        .filter(|word| word.starts_with("--"));
    for flag in flags.filter(|flag| !flag.starts_with("--help")) {
        assert!(manual.contains(&format!("`{flag}")), "{flag}");
    }

    let manual = repository_file("docs/settings.md") + &repository_file("docs/frames.md");
    let schema = Project::new(&[]).run("schema").json();
    let frame = &schema["definitions"]["Frame"];
    for table in [&schema, frame, &frame["properties"]["line"]["items"]] {
        for key in table["properties"].as_object().unwrap().keys() {
            assert!(manual.contains(&format!("`{key}`")), "{key}");
        }
    }
}
