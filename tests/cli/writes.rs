//! No mishap while writing loses anything.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

use crate::project::{BOXMEND, CROOKED, Project, Run, STRAIGHT};

fn entries(project: &Project) -> usize {
    fs::read_dir(project.path("")).unwrap().count()
}

/// Runs `fix` in a shell where no file may grow past a few kilobytes.
fn fix_with_little_room(project: &Project, first: &str) -> Run {
    let script = format!("{first}; ulimit -c 0; ulimit -f 4; exec \"$0\" fix");
    Run::of(project.command("sh").args(["-c", &script, BOXMEND]))
}

#[test]
fn permissions_are_kept() {
    let project = Project::new(&[("a.md", CROOKED)]);
    fs::set_permissions(project.path("a.md"), Permissions::from_mode(0o754)).unwrap();
    project.run("fix").exits(0);
    assert_eq!(project.read("a.md"), STRAIGHT);
    assert_eq!(
        project.path("a.md").metadata().unwrap().mode() & 0o777,
        0o754
    );
    assert_eq!(entries(&project), 1);
}

#[test]
fn an_unchanged_file_is_not_rewritten() {
    let project = Project::new(&[("a.md", STRAIGHT)]);
    let stamp = || {
        let metadata = project.path("a.md").metadata().unwrap();
        (metadata.ino(), metadata.modified().unwrap())
    };
    let before = stamp();
    project.run("fix").exits(0);
    assert_eq!(stamp(), before);
}

#[test]
fn a_named_link_is_followed_and_its_file_repaired_once() {
    let project = Project::new(&[("real/a.md", CROOKED)]);
    symlink("real/a.md", project.path("link.md")).unwrap();
    project
        .run("fix link.md real")
        .exits(0)
        .prints("Fixed 1 finding in 1 file.");
    assert!(project.path("link.md").is_symlink());
    assert_eq!(project.read("real/a.md"), STRAIGHT);
}

#[test]
fn a_walk_follows_no_link_out_of_its_folder() {
    let project = Project::new(&[("outside/a.md", CROOKED), ("docs/b.md", STRAIGHT)]);
    symlink("../outside/a.md", project.path("docs/a.md")).unwrap();
    symlink("../outside", project.path("docs/more")).unwrap();
    project.run("fix docs").exits(0);
    assert_eq!(project.read("outside/a.md"), CROOKED);
}

#[test]
fn a_read_only_file_is_reported_and_kept() {
    let project = Project::new(&[("a.md", CROOKED), ("b.md", CROOKED)]);
    fs::set_permissions(project.path("a.md"), Permissions::from_mode(0o444)).unwrap();
    project
        .run("fix")
        .exits(2)
        .complains("error: a.md: not written: it is read-only")
        .prints("Fixed 1 finding in 1 file; 1 left.");
    assert_eq!(
        [project.read("a.md"), project.read("b.md")],
        [CROOKED, STRAIGHT]
    );
}

#[test]
fn running_out_of_room_leaves_the_file_whole_and_nothing_behind() {
    let large = CROOKED.repeat(200);
    let project = Project::new(&[("large.md", &large), ("small.md", CROOKED)]);
    fix_with_little_room(&project, "trap '' XFSZ")
        .exits(2)
        .complains("error: large.md: not written: ");
    assert_eq!(project.read("large.md"), large);
    assert_eq!(project.read("small.md"), STRAIGHT);
    assert_eq!(entries(&project), 2);
}

#[test]
fn being_killed_halfway_through_a_write_leaves_the_file_whole() {
    let large = CROOKED.repeat(200);
    let project = Project::new(&[("a.md", &large)]);
    let run = fix_with_little_room(&project, "true");
    // Where the test itself runs with the signal ignored, the write fails instead.
    assert!(matches!(run.status, None | Some(2)), "{run:?}");
    assert_eq!(project.read("a.md"), large);
    project.run("fix").exits(0).prints("in 1 file.");
    assert_eq!(project.read("a.md"), STRAIGHT.repeat(200));
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    let project = Project::new(&[("a.md", CROOKED)]);
    let commands = [
        ("check", 1),
        ("fix --diff -q", 1),
        ("score", 0),
        ("frame", 0),
    ];
    let others = [
        ("rule", 0),
        ("completions bash", 0),
        ("schema", 0),
        ("fix", 0),
    ];
    for (arguments, status) in commands.into_iter().chain(others) {
        let (_, writer) = io::pipe().unwrap();
        let run = Run::of(project.boxmend(arguments).stdout(writer));
        assert_eq!(run.exits(status).stderr, "", "{arguments}");
    }
    assert_eq!(project.read("a.md"), STRAIGHT);
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_cannot_be_written_is_a_failure() {
    let project = Project::new(&[("a.md", STRAIGHT)]);
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    Run::of(project.boxmend("check").stdout(full))
        .exits(2)
        .complains("error: cannot write the output");
}
