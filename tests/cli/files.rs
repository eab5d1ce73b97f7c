//! Which files are read, and what happens to those that cannot be.

use std::fs::File;

use crate::project::{CROOKED, Project, STRAIGHT};

const COMMENT: &str = "// ┌────────┐\n// │ one   │\n// │ two    │\n// └────────┘\n";

fn crooked(names: &[&str]) -> Project {
    Project::new(
        &names
            .iter()
            .map(|&name| (name, CROOKED))
            .collect::<Vec<_>>(),
    )
}

#[test]
fn the_status_says_whether_anything_was_found() {
    let project = Project::new(&[("bad.md", CROOKED), ("good.md", STRAIGHT)]);
    project
        .run("check good.md")
        .exits(0)
        .prints("No findings in 1 file.\n");
    project
        .run("check")
        .exits(1)
        .prints("1 finding in 1 of 2 files.\n");
    project.run("lint bad.md").exits(1);
    project.run("check --no-such-flag").exits(2);
}

#[test]
fn a_walk_reads_markdown_in_hidden_folders_but_nothing_ignored_or_foreign() {
    let project = crooked(&[
        ".github/a.md",
        "b.md",
        "c.txt",
        "out/d.md",
        "node_modules/e.md",
    ]);
    project.write(".gitignore", "out/\n");
    assert_eq!(project.found("path", ""), [".github/a.md", "b.md"]);
    assert_eq!(project.found("path", "out/d.md"), ["out/d.md"]);
}

#[test]
fn a_gitignore_above_the_repository_does_not_count() {
    let project = crooked(&["repository/a.md"]);
    project.write(".gitignore", "*.md\n");
    project.write("repository/.git/HEAD", "");
    assert_eq!(project.found("path", "repository"), ["repository/a.md"]);
}

#[test]
fn files_come_in_the_order_of_the_arguments_then_by_name_and_once_each() {
    let names: Vec<String> = (0..60)
        .map(|number| format!("docs/{number:02}.md"))
        .collect();
    let project = crooked(&["z.md"]);
    for (index, name) in names.iter().enumerate().rev() {
        project.write(name, "Some prose.\n\n".repeat(index % 7 * 300) + CROOKED);
    }
    let found = project.found("path", "z.md docs ./docs/07.md docs/../z.md");
    assert_eq!(found[0], "z.md");
    assert_eq!(found[1..], names);
}

#[test]
fn include_adds_other_kinds_to_a_walk() {
    let project = Project::new(&[
        (
            "boxmend.toml",
            r#"include = ["src/**", "!src/skip.rs", "*.odd"]"#,
        ),
        ("src/a.rs", COMMENT),
        ("src/skip.rs", COMMENT),
        ("src/logo.png", COMMENT),
        ("other.rs", COMMENT),
        ("notes.odd", COMMENT),
    ]);
    assert_eq!(project.found("path", ""), ["src/a.rs"]);
    let warning = "warning: notes.odd: skipped: not a kind of file that boxmend reads\n";
    assert_eq!(project.run("check").stderr, warning);
}

#[test]
fn a_named_file_of_unknown_kind_is_left_alone_with_a_warning() {
    let project = crooked(&["a.odd"]);
    project
        .run("fix a.odd")
        .exits(0)
        .complains("warning: a.odd: skipped");
    assert_eq!(project.read("a.odd"), CROOKED);
}

#[test]
fn exclusions_spare_a_named_path_unless_forced() {
    let project = crooked(&["a.md", "old/b.md", "docs/old/c.md", "docs/d.md"]);
    project.write("boxmend.toml", r#"exclude = ["./old"]"#);
    assert_eq!(
        project.found("path", ""),
        ["a.md", "docs/d.md", "docs/old/c.md"]
    );
    assert_eq!(
        project.found("path", "--exclude old --exclude /a.md"),
        ["docs/d.md"]
    );
    for named in ["old", "old/b.md"] {
        assert_eq!(project.found("path", named), ["old/b.md"]);
        project
            .run(&format!("check --force-exclude {named}"))
            .exits(0);
    }
    project
        .run("check --force-exclude --exclude docs docs/old/c.md")
        .exits(0);
}

#[test]
fn an_excluded_folder_stays_excluded_whatever_settings_it_holds() {
    let project = crooked(&["vendor/a/b.md"]);
    project.write("boxmend.toml", r#"exclude = ["vendor"]"#);
    project.write("vendor/a/boxmend.toml", "not toml");
    project.run("check").exits(0);
    project.run("check --force-exclude vendor/a/b.md").exits(0);
}

#[test]
fn a_pattern_never_matches_a_folder_above_its_settings_file() {
    let project = crooked(&["build/site/a.md"]);
    project.write("build/site/boxmend.toml", r#"exclude = ["build", "site"]"#);
    project
        .run("check --force-exclude build/site/a.md")
        .exits(1);
}

#[test]
fn a_bad_file_is_named_left_untouched_and_stops_no_other() {
    let project = crooked(&["z.md"]);
    let latin1 = [CROOKED.as_bytes(), b"caf\xe9\n"].concat();
    project.write("a.md", &latin1);
    project
        .run("fix missing.md a.md z.md")
        .exits(2)
        .complains("error: missing.md: ")
        .complains("error: a.md: not UTF-8");
    assert_eq!(std::fs::read(project.path("a.md")).unwrap(), latin1);
    assert_eq!(project.read("z.md"), STRAIGHT);
}

#[test]
fn a_file_past_the_limit_is_skipped_with_a_warning() {
    let project = crooked(&["z.md"]);
    let huge = File::create(project.path("huge.md")).unwrap();
    huge.set_len((64 << 20) + 1).unwrap();
    project
        .run("check")
        .exits(1)
        .complains("warning: huge.md: skipped: larger than the limit of 64 MiB")
        .prints("z.md:3:9");
}

#[test]
fn a_diagram_past_a_limit_is_skipped_with_a_warning() {
    let rows = "│ │\n".repeat(200_000);
    let project = Project::new(&[("a.md", &format!("```\n┌─┐\n{rows}└─┘\n```\n\n{CROOKED}"))]);
    project
        .run("fix")
        .exits(0)
        .complains("warning: a.md:2: diagram skipped: ")
        .complains("limit");
    assert!(project.read("a.md").ends_with(STRAIGHT));
}

#[test]
fn standard_input_is_markdown_unless_named() {
    let project = Project::new(&[("quiet/boxmend.toml", "rules.wall = 'off'")]);
    project.pipe(CROOKED, "check -").exits(1).prints("-:3:9");
    project.pipe(COMMENT, "check -").exits(0);
    project
        .pipe(COMMENT, "check --stdin-filename a.rs")
        .exits(1)
        .prints("a.rs:2:12");
    project
        .pipe(CROOKED, "check --stdin-filename quiet/a.md -")
        .exits(0);
    project
        .pipe(CROOKED, "check - quiet")
        .exits(2)
        .complains("together with other paths");
}

#[test]
fn the_include_flag_adds_to_the_settings_and_gives_way_to_exclusions() {
    let names = ["a.rs", "b.c", "c.go", "old/d.c"];
    let project = Project::new(&names.map(|name| (name, COMMENT)));
    project.write("boxmend.toml", "include = ['*.rs']");
    let found = project.found("path", "--include *.c --exclude old");
    assert_eq!(found, ["a.rs", "b.c"]);
}

#[test]
fn show_files_lists_what_would_be_read_and_changes_nothing() {
    let project = crooked(&["a.md", "b.txt", "c.rst", "old.md"]);
    for command in ["check", "fix"] {
        let flags = "--show-files --include *.txt --exclude old.md";
        let run = project.run(&format!("{command} {flags}")).exits(0);
        assert_eq!(run.stdout, "a.md\nb.txt\n");
    }
    assert_eq!(project.read("a.md"), CROOKED);
}

#[test]
fn a_walked_file_with_no_drawing_need_not_be_utf8() {
    let project = Project::new(&[("boxmend.toml", "include = ['*.h']")]);
    let header = b"/* Caf\xe9 */\n#define BOTH(p) ((p)->a | (p)->b +-1 + '-') // [-+] '--a'\n";
    project.write("a.h", header);
    project.write("b.md", b"# Caf\xe9\n");
    for command in ["check", "fix"] {
        let run = project.run(command).exits(0);
        assert_eq!(run.stdout + &run.stderr, "No findings in 2 files.\n");
    }
    project.run("check a.h").exits(2);
    project.write("a.h", [header, COMMENT.as_bytes()].concat());
    project.run("check").exits(2).complains("a.h: not UTF-8");
}

#[test]
fn a_walked_file_with_a_drawing_in_utf16_is_an_error() {
    let project = Project::new(&[("boxmend.toml", "include = ['*.h']")]);
    let wide = |text: &str| {
        let units = [0xFEFF].into_iter().chain(text.encode_utf16());
        Vec::from_iter(units.flat_map(u16::to_le_bytes))
    };
    project.write("a.h", wide("#define ONE 1\n"));
    project.run("check").exits(0);
    project.write("b.md", wide(CROOKED));
    project.write("c.h", wide("// +---+\n// | a|\n// +---+\n"));
    let run = project.run("check").exits(2);
    run.complains("b.md: not UTF-8").complains("c.h: not UTF-8");
}

#[test]
fn a_walk_finds_all_that_naming_each_file_does() {
    let drawings = [
        "+------+\n| one |\n| two  |\n+------+",
        "+======+\n| one |\n| two  |\n+======+",
        "+- ab -+\n| one |\n| two  |\n+- cd -+",
        ".------.\n| one |\n| two  |\n'------'",
        "+ - - - +\n| one  |\n| two   |\n+ - - - +",
        "╔══════╗\n║ one ║\n║ two  ║\n╚══════╝",
        "one\n |\n |\n  |\n v\ntwo",
    ];
    let project = Project::new(&[]);
    for (index, drawing) in drawings.iter().enumerate() {
        let fenced = format!("```text\n{drawing}\n```\n");
        let commented = |text: &str| format!("/// {}\n", text.replace('\n', "\n/// "));
        let entity = |glyph: char| match glyph {
            ' ' | '\n' | 'a'..='z' => glyph.to_string(),
            _ => format!("&#{};", u32::from(glyph)),
        };
        let escaped: String = drawing.chars().map(entity).collect();
        project.write(
            &format!("{index}.html"),
            format!("<pre>\n{escaped}\n</pre>"),
        );
        project.write(&format!("{index}.md"), &fenced);
        project.write(&format!("{index}.rs"), commented(drawing));
        project.write(&format!("{index}f.rs"), commented(&fenced));
    }
    let names = project.run("check --show-files --include *").stdout;
    let named = project.found("path", &names);
    assert!(named.len() >= 4 * 4, "{named:?}");
    assert_eq!(project.found("path", "--include *"), named);
}

#[test]
fn a_walk_finds_an_ascii_tree_in_a_comment() {
    let tree = "// src\n// |-- a.c   # one\n// |-- b.c   # two\n// `-- c.c     # three\n";
    let project = Project::new(&[("a.c", tree)]);
    let found = project.found("line", "--include *.c --select note-column");
    assert_eq!(found, ["4"]);
}
