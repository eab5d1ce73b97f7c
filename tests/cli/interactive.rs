//! `fix --interactive`, in a pseudo-terminal that util-linux's `script` provides.

use std::io::{Read, Write};
use std::process::{Child, Stdio};

use crate::project::{BOXMEND, CORNERLESS, CROOKED, Project, STRAIGHT, in_one_fence};

const END_OF_QUESTION: &str = "[q]uit: ";

struct Terminal {
    child: Child,
}

impl Terminal {
    fn start(project: &Project, arguments: &str) -> Self {
        Self::run(project, &format!("fix --interactive {arguments}"))
    }

    fn run(project: &Project, arguments: &str) -> Self {
        let line = format!(r#"exec "$BOXMEND" {arguments}"#);
        let mut script = project.command("script");
        script.args(["--quiet", "--return", "--command", &line, "/dev/null"]);
        script.envs([
            ("BOXMEND", BOXMEND),
            ("SHELL", "/bin/sh"),
            ("NO_COLOR", "1"),
        ]);
        script.stdin(Stdio::piped()).stdout(Stdio::piped());
        Self {
            child: script.spawn().unwrap(),
        }
    }

    /// What is printed up to the next question, or until the program ends.
    fn read(&mut self) -> String {
        let (mut screen, mut byte) = (Vec::new(), [0]);
        while !screen.ends_with(END_OF_QUESTION.as_bytes())
            && self
                .child
                .stdout
                .as_mut()
                .unwrap()
                .read_exact(&mut byte)
                .is_ok()
        {
            screen.extend(byte);
        }
        String::from_utf8(screen).unwrap().replace("\r\n", "\n")
    }

    /// Waits for a question about something that shows `subject`.
    #[track_caller]
    fn asks(&mut self, subject: &str) -> &mut Self {
        let screen = self.read();
        let is_asked = screen.contains(subject) && screen.ends_with(END_OF_QUESTION);
        assert!(is_asked, "no question about {subject:?} in:\n{screen}");
        self
    }

    fn types(&mut self, keys: &str) {
        self.child
            .stdin
            .as_mut()
            .unwrap()
            .write_all(keys.as_bytes())
            .unwrap();
    }

    #[track_caller]
    fn ends(&mut self, status: i32, summary: &str) {
        let screen = self.read();
        assert!(screen.contains(summary), "no {summary:?} in:\n{screen}");
        assert_eq!(self.child.wait().unwrap().code(), Some(status));
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn yes_repairs_no_leaves_ignore_marks_and_quit_stops() {
    let project = Project::new(&[("a.md", &CROOKED.repeat(5)), ("b.md", CROOKED)]);
    let mut terminal = Terminal::start(&project, "");
    terminal.asks("a.md:3:9").types("y\n");
    terminal.asks("a.md:9:9").types("n\n");
    terminal.asks("a.md:15:9").types("i\n");
    terminal.asks("a.md:22:9").types("YES\n");
    terminal.asks("a.md:28:9").types("q\n");
    terminal.ends(
        1,
        "Made 2 repairs, and ignored 1 diagram.\n3 findings in 2 of 2 files.",
    );
    let marker = "<!-- boxmend-ignore-next wall -->\n";
    let expected = [STRAIGHT, CROOKED, marker, CROOKED, STRAIGHT, CROOKED];
    assert_eq!(project.read("a.md"), expected.concat());
    assert_eq!(project.read("b.md"), CROOKED);
}

#[test]
fn an_unsafe_repair_is_shown_and_asked_about_by_itself() {
    let both =
        "```\n┌────────┐  ┌───┐\n│ one   │   │ a │\n│ two    │  │ b │\n└────────┘  └────\n```\n";
    let project = Project::new(&[("a.md", both), ("b.md", CORNERLESS)]);
    let mut terminal = Terminal::start(&project, "");
    terminal.asks("Make this repair?").types("y\n");
    terminal.asks("Make this unsafe repair?").types("y\n");
    terminal
        .asks("5 | └────────┘\nMake this unsafe repair?")
        .types("y\n");
    terminal.ends(0, "Made 3 repairs");
    assert_eq!(project.read("b.md"), STRAIGHT);
}

#[test]
fn another_answer_gets_help_and_the_end_of_input_quits() {
    let project = Project::new(&[("a.md", CROOKED)]);
    let mut terminal = Terminal::start(&project, "");
    terminal.asks("a.md:3:9").types("\n");
    terminal.asks("y: make this repair").types("\x04");
    terminal.ends(1, "Made 0 repairs");
    assert_eq!(project.read("a.md"), CROOKED);
}

#[test]
fn an_answer_is_saved_before_the_next_question() {
    let project = Project::new(&[("a.md", &CROOKED.repeat(2))]);
    let mut terminal = Terminal::start(&project, "");
    terminal.asks("a.md:3:9").types("y\n");
    terminal.asks("a.md:9:9");
    assert_eq!(project.read("a.md"), [STRAIGHT, CROOKED].concat());
}

#[test]
fn what_is_saved_during_a_question_is_not_overwritten() {
    let project = Project::new(&[("a.md", CROOKED)]);
    let mut terminal = Terminal::start(&project, "");
    terminal.asks("a.md:3:9");
    project.write("a.md", "Rewritten in an editor.\n");
    terminal.types("y\n");
    terminal.ends(2, "a.md: not written: it changed after it was read");
    assert_eq!(project.read("a.md"), "Rewritten in an editor.\n");
}

#[test]
fn with_since_it_asks_only_about_what_is_new() {
    let project = Project::new(&[("a.md", CROOKED)]);
    project.commit();
    project.write("a.md", [CROOKED, CORNERLESS].concat());
    let mut terminal = Terminal::start(&project, "--since HEAD");
    terminal.asks("open-box").types("y\n");
    terminal.ends(0, "Made 1 repair,");
    assert_eq!(project.read("a.md"), [CROOKED, STRAIGHT].concat());
}

#[test]
fn without_a_terminal_it_changes_nothing() {
    let project = Project::new(&[("a.md", CROOKED)]);
    let run = project.pipe("y\n", "fix --interactive").exits(2);
    run.complains("needs a terminal");
    assert_eq!(project.read("a.md"), CROOKED);
}

#[test]
fn each_drawing_of_a_block_is_asked_about_by_itself() {
    let bare = |fence: &str| fence.replace("```\n", "") + "\n\n";
    let fence = in_one_fence(CROOKED, CROOKED);
    let project = Project::new(&[("a.md", &fence), ("b.txt", &bare(CROOKED).repeat(3))]);
    let mut terminal = Terminal::start(&project, "a.md b.txt");
    terminal.asks("a.md:3:9").types("n\n");
    terminal.asks("a.md:9:9").types("y\n");
    terminal.asks("b.txt:2:9").types("n\n");
    terminal.asks("b.txt:8:9").types("i\n");
    terminal.asks("b.txt:16:9").types("y\n");
    terminal.ends(1, "Made 2 repairs, and ignored 1 diagram.");
    assert_eq!(project.read("a.md"), in_one_fence(CROOKED, STRAIGHT));
    assert!(project.read("b.txt").starts_with(&bare(CROOKED)));
    assert!(project.read("b.txt").ends_with(&bare(STRAIGHT)));
}

#[test]
fn the_hook_does_not_wait_for_an_event_from_a_terminal() {
    Terminal::run(&Project::new(&[]), "hook").ends(2, "is run by a coding assistant");
}
