//! Each kind of file, saved in each way, through the real binary.

#[path = "../cli/project.rs"]
#[expect(dead_code, reason = "the command line's tests use the rest")]
mod project;
mod rendered;

use std::fs;

use project::{CROOKED, Project, STRAIGHT, in_repository, repository_file};

/// The name of each fixture, with its text before and after a fix.
fn fixtures() -> Vec<(String, String, String)> {
    let read = |entry: std::io::Result<fs::DirEntry>| {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let [crooked, straight] = ["crooked", "straight"]
            .map(|state| repository_file(&format!("fixtures/hosts/{state}/{name}")));
        assert_ne!(crooked, straight, "{name}");
        (name, crooked, straight)
    };
    let fixtures: Vec<_> = fs::read_dir(in_repository("fixtures/hosts/crooked"))
        .unwrap()
        .map(read)
        .collect();
    assert!(!fixtures.is_empty());
    fixtures
}

/// Asserts that every fixture gets the same repair, in one pass, once it is saved by `save`.
fn assert_mended(save: impl Fn(&str) -> String) {
    let fixtures = fixtures();
    let project = Project::new(&[("boxmend.toml", "include = ['*']")]);
    for (name, crooked, _) in &fixtures {
        project.write(name, save(crooked));
    }
    project.run("fix").exits(0);
    for (name, _, straight) in &fixtures {
        assert_eq!(project.read(name), save(straight), "{name}");
    }
    project.run("check").exits(0);
}

#[test]
fn each_host_is_mended_and_its_decoys_are_kept() {
    assert_mended(str::to_owned);
}

#[test]
fn text_that_is_not_ours_is_kept_and_draws_no_finding() {
    let entries = fs::read_dir(in_repository("fixtures/hosts/foreign")).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let files: Vec<_> = names
        .map(|name| {
            (
                repository_file(&format!("fixtures/hosts/foreign/{name}")),
                name,
            )
        })
        .collect();
    for ending in ["\n", "\r\n"] {
        let project = Project::new(&[("boxmend.toml", "include = ['*']")]);
        for (text, name) in &files {
            project.write(name, text.replace('\n', ending));
        }
        let summary = format!("No findings in {} files", files.len() + 1);
        project.run("check").exits(0).prints(&summary);
        project.run("fix --unsafe-fixes").exits(0);
        for (text, name) in &files {
            assert_eq!(project.read(name), text.replace('\n', ending), "{name}");
        }
    }
}

#[test]
fn with_crlf() {
    assert_mended(|text| text.replace('\n', "\r\n"));
}

#[test]
fn with_lone_carriage_returns() {
    assert_mended(|text| text.replace('\n', "\r"));
}

#[test]
fn with_mixed_line_ends() {
    assert_mended(|text| {
        let ends = ["\n", "\r\n", "\r\n"].into_iter().cycle();
        text.lines()
            .zip(ends)
            .flat_map(|(line, end)| [line, end])
            .collect()
    });
}

#[test]
fn with_a_byte_order_mark() {
    assert_mended(|text| format!("\u{feff}{text}"));
}

#[test]
fn with_no_final_newline() {
    assert_mended(|text| text.trim_end().to_owned());
}

#[test]
fn with_trailing_spaces() {
    // With spaces after it, a word no longer ends a here-document.
    assert_mended(|text| text.replace('\n', "  \n").replace("\nEND  ", "\nEND"));
}

#[test]
fn findings_name_the_line_and_column_in_the_file() {
    let project = Project::new(&[(
        "a.rs",
        "fn f() {\n    // +-----+\n    // | one|\n    // +-----+\n}\n",
    )]);
    assert_eq!(project.found("line", "a.rs"), ["3"]);
    assert_eq!(project.found("column", "a.rs"), ["13"]);
    let expected = "box wall | at col 13, expected col 14 (box + at L2 col 8)";
    assert_eq!(project.found("message", "a.rs"), [expected]);
}

#[test]
fn boxes_outside_fences_are_mended_only_when_asked_for() {
    let unfenced =
        |fenced: &str| format!("Prose | with + bars.\n\n{}", fenced.replace("```\n", ""));
    let project = Project::new(&[("a.md", &unfenced(CROOKED))]);
    project.run("fix").exits(0);
    assert_eq!(project.read("a.md"), unfenced(CROOKED));
    project.write("boxmend.toml", "unfenced = true");
    project.run("fix").exits(0);
    assert_eq!(project.read("a.md"), unfenced(STRAIGHT));
}

#[test]
fn the_manual_lists_kinds_that_are_read() {
    let manual = repository_file("docs/files.md");
    let table = manual.lines().filter(|line| line.starts_with('|'));
    let names: Vec<_> = (table.flat_map(|row| row.split('`').skip(1).step_by(2)))
        .flat_map(|code| code.split(' '))
        .filter(|word| word.starts_with('.') && word[1..].starts_with(char::is_alphabetic))
        .map(|extension| format!("a{extension}"))
        .collect();
    assert!(names.len() > 50);
    let files: Vec<_> = names.iter().map(|name| (name.as_str(), "")).collect();
    let run = Project::new(&files).run(&format!("check {}", names.join(" ")));
    run.exits(0).prints(&format!("{} files", names.len()));
}

#[test]
fn no_marker_is_written_into_the_middle_of_a_sentence() {
    let text = "==== ======\nrye  Sown as\n     shown::\n\n       +---+\n       | a  |\n       +---+\n==== ======\n";
    let project = Project::new(&[("a.rst", text)]);
    assert_eq!(project.found("rule", "a.rst"), ["wall"]);
    project.run("check --add-ignores a.rst");
    assert_eq!(project.read("a.rst"), text);
}
