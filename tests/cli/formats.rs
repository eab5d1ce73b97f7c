//! The output formats.

use serde_json::{Value, json};

use crate::project::{CROOKED, MESSAGE, Project, Run, STRAIGHT, TWICE_CROOKED};

fn check(text: &str, format: &str) -> Run {
    Project::new(&[("a.md", text)]).run(&format!("check --output-format {format}"))
}

#[test]
fn concise_is_one_line_a_finding() {
    let line = format!("a.md:3:9: warning[wall]: {MESSAGE} [fixable]\n");
    assert_eq!(check(CROOKED, "concise --quiet").stdout, line);
}

#[test]
fn json_is_one_array() {
    let finding = json!({
        "path": "a.md", "line": 3, "column": 9, "end_line": 3, "end_column": 10,
        "rule": "wall", "severity": "warning", "message": MESSAGE, "fix": "safe",
    });
    assert_eq!(check(CROOKED, "json").exits(1).json(), json!([finding]));
    assert_eq!(check(STRAIGHT, "json").exits(0).stdout, "[]\n");
}

#[test]
fn columns_count_the_characters_of_the_line() {
    let quoted = |line: &str| format!("> {line}\n");
    let text: String = CROOKED
        .replace("one", "🙂e\u{301}")
        .lines()
        .map(quoted)
        .collect();
    let project = Project::new(&[
        ("a.md", &text),
        ("b.txt", &format!("\u{feff}{}", "═".repeat(83))),
        (
            "boxmend.toml",
            "[[frame]]\npreset = 'poem'\nfiles = ['b.txt']",
        ),
    ]);
    assert_eq!(project.found("column", ""), ["11", "83"]);
}

#[test]
fn a_line_is_the_one_that_holds_the_fault_even_after_a_broken_tag() {
    let page = "<pre>\n┌────────┐\n│ <a\nhref=x>one</a>   │\n│ two    │\n└────────┘\n</pre>\n";
    let project = Project::new(&[("a.html", page)]);
    project
        .run("check a.html")
        .prints("a.html:4:18")
        .prints("3 | │ one   │\n  |         ^\n");
    assert_eq!(project.found("line", "a.html"), ["4"]);
}

#[test]
fn github_is_one_annotation_a_finding() {
    let place = "file=a.md,line=3,endLine=3,col=9,endColumn=10";
    let line = format!("::warning title=boxmend (wall),{place}::a.md:3:9: {MESSAGE}\n");
    assert_eq!(check(CROOKED, "github").stdout, line);
}

#[test]
fn per_diagram_gives_one_line_or_annotation_for_each() {
    let text = TWICE_CROOKED.to_owned() + CROOKED;
    let message = format!("{MESSAGE}; 1 more in this diagram");
    assert_eq!(
        check(&text, "concise --per-diagram --quiet")
            .exits(1)
            .stdout,
        format!(
            "a.md:3:9: warning[wall]: {message} [fixable]\n\
             a.md:10:9: warning[wall]: {} [fixable]\n",
            MESSAGE.replace("L2", "L9")
        )
    );
    let annotations = check(&text, "github --per-diagram").stdout;
    let first =
        format!("::warning title=boxmend (wall),file=a.md,line=3,endLine=5::a.md:3:9: {message}");
    assert_eq!(annotations.lines().next(), Some(first.as_str()));
    assert_eq!(annotations.lines().count(), 2);
    check(&text, "json --per-diagram")
        .exits(2)
        .complains("concise and github");
}

#[test]
#[cfg(unix)]
fn control_characters_in_names_and_text_stay_text_in_every_format() {
    let name = "a,\"b\" 100%:\n::error::\x1b[2J\u{9b}.md";
    let text = "```text frame=poem\n════════\x1b]0;title\x07\u{9b}\u{202e}\n```\n";
    let project = Project::new(&[(name, text)]);
    project.write("\x1b[2J.md", b"+--+\xff");
    let formats = ["full", "concise", "json", "github", "sarif"];
    let checks = formats.map(|format| format!("check --output-format {format}"));
    for arguments in checks.iter().map(String::as_str).chain(["frame", "score"]) {
        let run = project
            .run(arguments)
            .exits(2)
            .complains("error: ␛[2J.md: not UTF-8");
        let is_raw = |c: char| c == '\u{202e}' || (c.is_control() && c != '\n');
        assert!(!run.stdout.contains(is_raw), "{arguments}: {run:?}");
        assert!(!run.stdout.contains("\n::"), "{arguments}: {run:?}");
    }
    assert_eq!(project.run(&checks[2]).json()[0]["path"], name);
    project
        .run(&checks[3])
        .prints("file=a%2C\"b\" 100%25%3A%0A%3A%3Aerror%3A%3A␛[2J");
    project
        .run(&checks[4])
        .prints("a%2C%22b%22%20100%25%3A%0A%3A%3Aerror%3A%3A%1B%5B2J%C2%9B.md");
}

#[test]
fn a_bad_argument_is_quoted_as_text() {
    let run = Project::new(&[]).run("check --\x1b[2J.md");
    run.exits(2).complains("--␛[2J.md");
}

#[test]
fn colour_follows_the_environment() {
    let project = Project::new(&[("a.md", CROOKED)]);
    let is_coloured = |arguments: &str, variables: &[&str]| {
        let mut command = project.boxmend(arguments);
        command.envs(variables.iter().map(|name| (name, "1")));
        Run::of(&mut command).stdout.contains('\x1b')
    };
    for arguments in ["check", "check --output-format concise", "fix --diff"] {
        assert!(!is_coloured(arguments, &[]));
        assert!(is_coloured(arguments, &["CLICOLOR_FORCE"]));
        assert!(!is_coloured(arguments, &["CLICOLOR_FORCE", "NO_COLOR"]));
    }
    assert!(!is_coloured(
        "check --output-format json",
        &["CLICOLOR_FORCE"]
    ));
}

#[test]
fn score_prints_one_line_a_diagram() {
    let text = format!("{STRAIGHT}\n```\nno drawing\n```\n\n{CROOKED}");
    let project = Project::new(&[("a.md", &text), ("b.txt", "no drawing\n"), ("c.txt", "")]);
    let run = project.run("score a.md b.txt c.txt").exits(0);
    let parse = |line| serde_json::from_str(line).unwrap();
    let lines: Vec<Value> = run.stdout.lines().map(parse).collect();
    let line = |path: &str, line: u32, correct: u32, errors: u32| {
        json!({
            "path": path, "line": line, "correct_rectangles": correct, "rectangle_errors": errors,
            "connector_errors": 0, "arrow_errors": 0, "misaligned": errors, "correct": correct,
            "score": f64::from(correct),
        })
    };
    let blanks = [line("b.txt", 1, 0, 0), line("c.txt", 1, 0, 0)];
    assert_eq!(
        lines,
        [[line("a.md", 2, 1, 0), line("a.md", 13, 0, 1)], blanks].concat()
    );
}

#[test]
fn a_minified_page_is_not_printed_once_for_each_finding() {
    let diagram = CROOKED.replace("```\n", "").replace('\n', "<br>");
    let page = format!("{}<pre>{diagram}</pre>", "<p>é</p>".repeat(10_000));
    let run = Project::new(&[("a.html", &page)]).run("check a.html");
    assert!(run.prints("a.html:1:80028\n").stdout.len() < 500);
}
