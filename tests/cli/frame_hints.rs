//! The hint that names the settings under which a run's frames would pass.

use crate::project::Project;

const POEM: &str = "[[frame]]\npreset = 'poem'\nfiles = ['*.txt']\n";

fn poem(width: usize, bottom: usize, text: &str) -> String {
    let (line, gap) = (|count| "─".repeat(count), " ".repeat(width - 24));
    let bottom = [line(9), line(width - 24), line(bottom + 11 - width)].join("┴");
    let bar = line(width);
    format!(
        "{bar}\n {text}\n┌─────────┐{gap}┌───────────┐\n│ similar │{gap}│ different │\n╘{bottom}┘\n\n"
    )
}

/// The lines of `boxmend.toml` that the hint names.
fn hinted(project: &Project) -> String {
    let output = project.run("check").exits(1).stdout;
    let (_, advice) = output.split_once("If that is meant").expect(&output);
    let settings: Vec<_> = advice.split('`').skip(1).step_by(2).collect();
    settings.join("\n")
}

#[test]
fn the_settings_that_it_names_make_the_run_pass() {
    for (width, bottom, text) in [(83, 84, 80), (60, 60, 50), (100, 102, 98), (82, 82, 9)] {
        let page = poem(width, bottom, "short") + &poem(width, bottom, &"x".repeat(text));
        let project = Project::new(&[("boxmend.toml", POEM), ("a.txt", &page)]);
        project.write("boxmend.toml", format!("{POEM}{}", hinted(&project)));
        project.run("check").exits(0);
    }
}

#[test]
fn it_names_the_table_that_a_fence_lacks() {
    let page = format!("```text frame=poem\n{}```\n", poem(90, 92, "a"));
    let project = Project::new(&[("a.md", &page)]);
    project.write("boxmend.toml", format!("[[frame]]\n{}", hinted(&project)));
    project.run("check").exits(0);
}

#[test]
fn it_names_the_width_of_glyphs() {
    let settings = format!("ambiguous-width = 2\n{POEM}");
    let project = Project::new(&[("boxmend.toml", &settings), ("a.txt", &poem(82, 84, "a"))]);
    assert_eq!(hinted(&project), "ambiguous-width = 1");
}

#[test]
fn one_broken_frame_does_not_halve_it() {
    let page = poem(100, 102, "a").repeat(2) + &poem(100, 101, "a");
    let project = Project::new(&[("boxmend.toml", POEM), ("a.txt", &page)]);
    assert_eq!(hinted(&project), "width = 100\nbottom-width = 102");
    project.run("check").prints("That leaves 1 frame to mend.");
}

#[test]
fn there_is_none_where_no_settings_would_do() {
    let page = poem(83, 85, "a").replace("─┴─────────────┘", "┴──────────────┘");
    let project = Project::new(&[("boxmend.toml", POEM), ("a.txt", &page)]);
    assert!(!project.run("check").exits(1).stdout.contains("same amount"));
}
