//! `--since`, in real git repositories.

use crate::project::{CROOKED, Project, Run, STRAIGHT, in_one_fence, repository_file};

fn labelled(label: &str) -> String {
    CROOKED.replace("two", label)
}

fn repository(files: &[(&str, &str)]) -> Project {
    let project = Project::new(files);
    project.commit();
    project
}

#[test]
fn only_new_and_edited_diagrams_count() {
    let old = [labelled("aaa"), labelled("bbb")].concat();
    let project = repository(&[("a.md", &old), ("same.md", CROOKED)]);
    project.run("check --since HEAD").exits(0);

    let new = [labelled("new"), labelled("aaa"), labelled("BBB")].concat();
    project.write("a.md", &new);
    assert_eq!(project.found("line", "--since HEAD"), ["3", "15"]);
    project.commit();
    project.run("check --since HEAD").exits(0);
    assert_eq!(project.found("line", "--since HEAD~1"), ["3", "15"]);
}

#[test]
fn fix_leaves_the_old_diagrams_as_they_are() {
    let old = labelled("old");
    let project = repository(&[("a.md", &old), ("same.md", CROOKED)]);
    project.write("a.md", old.clone() + CROOKED);
    let diff = project.run("fix --diff --since HEAD").exits(1).stdout;
    assert_eq!(diff.matches("\n+│").count(), 1);
    let run = project.run("fix --since HEAD").exits(0);
    assert_eq!(run.stdout, "Fixed 1 finding in 1 file.\n");
    assert_eq!(project.read("a.md"), old + STRAIGHT);
    assert_eq!(project.read("same.md"), CROOKED);
}

#[test]
fn untracked_and_staged_files_count_whole() {
    let project = repository(&[(".gitignore", "ignored.md")]);
    for name in ["ignored.md", "new folder/é.md", "staged.md"] {
        project.write(name, CROOKED);
    }
    project.git("add staged.md");
    let paths = ["new folder/é.md", "staged.md"];
    assert_eq!(project.found("path", "--since HEAD"), paths);
    project.run("check --since HEAD ignored.md").exits(1);
}

#[test]
fn a_diagram_that_only_moved_is_not_new() {
    let prose = "Words that git can follow.\n\n".repeat(20);
    let project = repository(&[("a.md", CROOKED), ("b.md", &(prose.clone() + CROOKED))]);
    let quoted: String = CROOKED.lines().map(|row| format!("> {row}\r\n")).collect();
    project.write("a.md", format!("# Title\r\n\r\n{quoted}"));
    project.git("mv b.md renamed.md");
    project.write("renamed.md", prose + CROOKED + "One more line.\n");
    project.run("check --since HEAD").exits(0);
}

#[test]
fn a_copy_of_an_old_diagram_is_new() {
    let old = format!("# First\n\nSome words.\n\n{CROOKED}\nMore words.\n");
    let project = repository(&[("a.md", &old)]);
    project.write("a.md", format!("{CROOKED}\n{old}"));
    assert_eq!(project.found("line", "--since HEAD"), ["3"]);
    project.write("a.md", format!("{old}\n{CROOKED}"));
    assert_eq!(project.found("line", "--since HEAD"), ["16"]);
}

#[test]
fn works_from_a_subfolder_and_on_standard_input() {
    let project = repository(&[("docs/a.md", CROOKED), ("b.md", CROOKED)]);
    let edited = CROOKED.to_owned() + &labelled("new");
    let filter = "fix --since HEAD --stdin-filename docs/a.md";
    let mended = CROOKED.to_owned() + &STRAIGHT.replace("two", "new");
    assert_eq!(project.pipe(&edited, filter).exits(0).stdout, mended);

    project.write("docs/a.md", edited);
    let mut inside = project.boxmend("check --since HEAD . ../b.md");
    Run::of(inside.current_dir(project.path("docs")))
        .prints("a.md:9:9")
        .prints("1 finding in 1 of 1 file.");
}

#[test]
fn a_branch_can_be_compared_with_where_it_left_another() {
    let project = repository(&[("a.md", CROOKED)]);
    project.git("branch work");
    project.git("checkout --quiet -b trunk");
    project.write("a.md", STRAIGHT);
    project.commit();
    project.git("checkout --quiet work");
    project.write("b.md", CROOKED);
    project.commit();
    assert_eq!(project.found("path", "--since trunk"), ["a.md", "b.md"]);
    for fork in ["trunk...", "trunk...HEAD"] {
        assert_eq!(project.found("path", &format!("--since {fork}")), ["b.md"]);
    }
}

#[test]
fn no_repository_no_such_revision_and_no_git_are_errors() {
    let project = Project::new(&[("a.md", CROOKED)]);
    let run = project.run("fix --since HEAD").exits(2);
    run.complains("--since needs a git repository");
    project.commit();
    project.write("b.md", CROOKED);
    for name in ["nowhere", "--output=a.md", "nowhere..."] {
        let run = project.run(&format!("fix --since={name}")).exits(2);
        run.complains(&format!("git knows no revision `{name}`"));
    }
    let mut without_git = project.boxmend("fix --since HEAD");
    let run = Run::of(without_git.env("PATH", project.path("empty"))).exits(2);
    assert!(
        run.stderr.starts_with("error: --since: cannot run git"),
        "{run:?}"
    );
    assert_eq!([project.read("a.md"), project.read("b.md")], [CROOKED; 2]);
}

#[test]
fn an_old_drawing_is_left_alone_beside_a_new_one_in_its_block() {
    let old = labelled("old");
    let bare = |fence: &str| fence.replace("```\n", "");
    let project = repository(&[("a.md", &old), ("b.txt", &bare(&old))]);
    let (before, after) = (in_one_fence(CROOKED, &old), in_one_fence(STRAIGHT, &old));
    project.write("a.md", &before);
    project.write("b.txt", bare(&before));
    assert_eq!(project.found("line", "--since HEAD a.md b.txt"), ["3", "2"]);
    project.run("fix --since HEAD a.md b.txt").exits(0);
    assert_eq!(project.read("a.md"), after);
    assert_eq!(project.read("b.txt"), bare(&after));
}

#[test]
fn a_declared_frame_is_one_diagram() {
    let settings = repository_file("fixtures/version-1.toml");
    let label = |field: &str| format!("#====#\n# {field}#\n#====#\n\n\n");
    let old = label("a:b ");
    let project = repository(&[("boxmend.toml", &settings), ("labels/a.txt", &old)]);
    project.write("labels/a.txt", old + &label("c:d "));
    assert_eq!(project.found("line", ""), ["2", "7"]);
    assert_eq!(project.found("line", "--since HEAD"), ["7"]);
}
