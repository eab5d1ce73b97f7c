//! Settings files, and the flags that override them.

use crate::project::{CROOKED, Project, Run, fences, repository_file};

fn with_settings(settings: &str, text: &str) -> Project {
    Project::new(&[("boxmend.toml", settings), ("a.md", text)])
}

#[test]
fn the_nearest_file_applies_alone() {
    let project = with_settings("rules.wall = 'error'", CROOKED);
    project.write("b/.boxmend.toml", "rules.wall = 'hint'");
    project.write("c/boxmend.toml", "");
    for name in ["b/deep/a.md", "c/a.md", "d/a.md"] {
        project.write(name, CROOKED);
    }
    assert_eq!(
        project.found("severity", ""),
        ["error", "hint", "warning", "error"]
    );
    let mut from_inside = project.boxmend("check --output-format concise ../d/a.md");
    Run::of(from_inside.current_dir(project.path("b"))).prints("error[wall]");
}

#[test]
fn config_and_isolated_replace_the_nearest_file() {
    let project = with_settings("not toml", CROOKED);
    project.write("ci/other.toml", "exclude = ['/b.md']\nrules.wall = 'info'");
    project.write("b.md", CROOKED);
    assert_eq!(
        project.found("severity", "--config ci/other.toml"),
        ["info"]
    );
    assert_eq!(
        project.found("severity", "--isolated"),
        ["warning", "warning"]
    );
    project
        .run("check --config none.toml")
        .exits(2)
        .complains("error: none.toml: ");
}

#[test]
fn select_and_ignore_choose_the_rules() {
    let short_bottom = "```\n┌────────┐\n│ one    │\n│ two    │\n└───────┘\n```\n";
    let project = with_settings("rules.closer = 'off'", &format!("{CROOKED}{short_bottom}"));
    assert_eq!(project.found("rule", ""), ["wall"]);
    assert_eq!(project.found("rule", "--select closer"), ["closer"]);
    assert_eq!(
        project.found("rule", "--select closer,wall"),
        ["wall", "closer"]
    );
    assert_eq!(
        project.found("rule", "--select closer,wall --ignore wall"),
        ["closer"]
    );
    project
        .run("check --select walls")
        .exits(2)
        .complains("wall, closer, rail");
}

#[test]
fn the_strict_profile_is_a_setting_and_a_flag() {
    let at_text = "```\n┌─────┐\n│ one ├───▶ elsewhere\n└─────┘\n```\n";
    with_settings("", at_text).run("check").exits(0);
    with_settings("", at_text).run("check --strict").exits(1);
    with_settings("profile = 'strict'", at_text)
        .run("check")
        .exits(1);
}

#[test]
fn tags_choose_the_fences_in_any_letter_case() {
    let text = CROOKED.to_owned() + &CROOKED.replacen("```", "```Text", 1);
    assert_eq!(
        with_settings("skip-tags = ['TEXT']", &text).found("line", ""),
        ["3"]
    );
    assert_eq!(
        with_settings("skip-tags = ['']", &text).found("line", ""),
        ["9"]
    );
    assert_eq!(
        with_settings("check-tags = ['text']", &text).found("line", ""),
        ["9"]
    );
}

#[test]
fn unfenced_reaches_boxes_outside_fences() {
    let bare = CROOKED.replace("```\n", "");
    with_settings("", &bare).run("check").exits(0);
    with_settings("unfenced = true", &bare)
        .run("check")
        .exits(1);
}

#[test]
fn ambiguous_width_sets_how_wide_an_arrow_is() {
    let drawn_narrow = "```\n+-------+\n| a → b |\n| two   |\n+-------+\n```\n";
    with_settings("ambiguous-width = 1", drawn_narrow)
        .run("check")
        .exits(0);
    with_settings("ambiguous-width = 2", drawn_narrow)
        .run("check")
        .exits(1);
}

#[test]
fn bad_settings_name_the_file_the_line_and_the_choices() {
    let cases = [
        (
            "\nexclud = []",
            ":2: unknown key `exclud`, expected one of `include`, `exclude`, ",
        ),
        (
            "profile = 'lax'",
            ":1: unknown name `lax`, expected `default` or `strict`, in `profile`",
        ),
        (
            "[rules]\nwall = 'off'\nwal = 'off'",
            ":3: unknown name `wal`, expected one of `wall`, ",
        ),
        (
            "[rules]\nwall = false",
            ":2: unknown name `false`, expected one of `error`, `warning`",
        ),
        (
            "ambiguous-width = 3",
            ":1: found 3, expected 1 or 2, in `ambiguous-width`",
        ),
        ("exclude = [\n'a',\n'[b',\n]", ":3: error parsing glob '[b'"),
        ("unfenced = 'yes'", "expected a boolean, in `unfenced`"),
        ("\n\nunfenced = = true", ":3: "),
    ];
    for (settings, complaint) in cases {
        let run = with_settings(settings, CROOKED).run("check").exits(2);
        assert_eq!(
            run.complains("boxmend.toml:").complains(complaint).stdout,
            ""
        );
    }
}

#[test]
fn bad_settings_anywhere_stop_a_fix_before_it_writes() {
    let project = Project::new(&[("a.md", CROOKED), ("z/a.md", ""), ("z/boxmend.toml", "?")]);
    project.run("fix").exits(2);
    assert_eq!(project.read("a.md"), CROOKED);
}

#[test]
fn every_example_in_the_manual_is_valid() {
    for page in ["docs/settings.md", "docs/frames.md", "docs/switching.md"] {
        let page = repository_file(page);
        let examples = fences(&page, "toml");
        assert!(!examples.is_empty());
        for settings in examples {
            with_settings(settings, "").run("check").exits(0);
        }
    }
}

#[test]
fn a_version_1_file_with_every_key_still_opens() {
    let project = with_settings(&repository_file("fixtures/version-1.toml"), CROOKED);
    project.write("vendor/a.md", CROOKED);
    project.write("labels/a.txt", "#====#\n# a:b#\n# a:b #\n#====#\n");
    assert_eq!(project.found("rule", ""), ["wall", "frame"]);
    assert_eq!(project.found("severity", ""), ["error", "warning"]);
}
