//! Keys that the server applies to the drawing as it was before them.

use serde_json::json;

use crate::client::Client;
use crate::fenced;
use crate::typist::{Habits, Typist};

fn client() -> Client {
    Client::with(json!({"capabilities": {}, "initializationOptions": {"fix-source-files": true}}))
}

/// Plays the cases of a fixture, in editors of different habits.
fn play(cases: &str) {
    let mut client = client();
    let mut failures = Vec::new();
    for case in cases.split("\n§ ").skip(1) {
        let (heading, case) = case.split_once('\n').unwrap();
        let mut steps = vec![("", String::new())];
        for line in case.lines() {
            match line.contains('»') {
                true => steps.push((line, String::new())),
                false => steps.last_mut().unwrap().1 += &format!("{line}\n"),
            }
        }
        let mut play = |bits: u8| {
            let habits = Habits {
                is_hurried: bits & 1 != 0,
                continues_lines: bits & 2 != 0,
                uses_crlf: bits == 3,
            };
            let name = heading.split(' ').next().unwrap();
            let mut typist = Typist::open(&mut client, name, &steps[0].1, habits);
            steps[1..].iter().find_map(|(line, expected)| {
                let (place, keys) = line.split_once("» ").unwrap();
                if let Some(word) = place.trim().strip_prefix("after ") {
                    typist.cursor = typist.buffer.text.find(word).unwrap() + word.len();
                }
                typist.keys(keys);
                let found = typist.marked();
                (found != *expected).then(|| format!("{heading}\n{habits:?}\n{line}\n{found}"))
            })
        };
        failures.extend((0..4).find_map(&mut play));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_main_gestures() {
    play(include_str!("../../fixtures/typing/gestures.txt"));
}

#[test]
fn their_details() {
    play(include_str!("../../fixtures/typing/details.txt"));
}

fn two_boxes(rows: &[&str]) -> String {
    fenced(&[&["┌─────┐  ┌─────┐"], rows, &["└─────┘  └─────┘"]].concat())
}

#[test]
fn a_line_is_opened_in_the_box_at_or_after_the_cursor() {
    let client = &mut client();
    for (row, opened) in [
        ("‸│ rye │  │ bin │", "│ ‸    │  │     │"),
        ("│ r‸ye │  │ bin │", "│ ‸    │  │     │"),
        ("│ rye │ ‸ │ bin │", "│     │  │ ‸    │"),
        ("│ rye │  │ bin ‸│", "│     │  │ ‸    │"),
    ] {
        let mut typist = Typist::open(client, "a.md", &two_boxes(&[row]), Habits::default());
        assert!(typist.press("openLine"));
        assert_eq!(typist.marked(), two_boxes(&["│ rye │  │ bin │", opened]));
    }
}

#[test]
fn keys_are_ordinary_elsewhere() {
    let client = &mut client();
    let border = fenced(&["┌──‸───┐", "│ rye │", "└─────┘"]);
    let no_table = two_boxes(&["│ rye‸ │  │ bin │"]);
    let prose = "| a‸ | b |\n|---|---|\n".to_owned();
    for (text, key) in [(border, "openLine"), (no_table, "tab"), (prose, "tab")] {
        let mut typist = Typist::open(client, "a.md", &text, Habits::default());
        assert!(!typist.press(key), "{text}");
        assert_eq!(typist.ask("boxmend/isInTable", json!({})), false);
    }
}

#[test]
fn a_source_file_is_left_alone_until_the_user_opts_in() {
    let client = &mut Client::start();
    let text = "// +---+---+\n// | a‸ | b |\n// +---+---+\n";
    let mut typist = Typist::open(client, "a.rs", text, Habits::default());
    assert!(!typist.press("tab"));
    assert_eq!(typist.ask("boxmend/isInTable", json!({})), false);
    typist.keys("⏎");
    assert_eq!(typist.marked(), text.replace('‸', "\n‸"));
}

#[test]
fn typing_after_an_undo_starts_from_the_text_that_it_left() {
    let client = &mut client();
    let text = two_boxes(&["│ r‸   │  │ bin │"]);
    let mut typist = Typist::open(client, "a.md", &text, Habits::default());
    let start = typist.cursor;
    typist.keys("ye");
    typist.replace(start + 2..start + 2, "  ");
    typist.replace(start..start + 2, "");
    typist.keys("⏎a");
    assert_eq!(
        typist.marked(),
        two_boxes(&["│ r   │  │ bin │", "│ a‸   │  │     │"])
    );
}

#[test]
fn pasted_lines_become_lines_of_the_label() {
    let client = &mut client();
    let text = two_boxes(&["│ ‸    │  │ bin │"]);
    let mut typist = Typist::open(client, "a.md", &text, Habits::default());
    typist.replace(typist.cursor..typist.cursor, "rye\noat");
    typist.settle();
    assert_eq!(
        typist.marked(),
        two_boxes(&["│ rye │  │ bin │", "│ oat‸ │  │     │"])
    );
}

#[test]
fn a_bracket_that_the_editor_closes_is_typed_through() {
    let client = &mut client();
    let text = two_boxes(&["│ ‸    │  │ bin │"]);
    let mut typist = Typist::open(client, "a.md", &text, Habits::default());
    typist.replace(typist.cursor..typist.cursor, "()");
    typist.cursor -= 1;
    typist.keys("a");
    assert_eq!(typist.marked(), two_boxes(&["│ (a‸) │  │ bin │"]));
}

#[test]
fn a_backspace_that_is_reported_at_the_end_of_its_spaces_still_joins() {
    let client = &mut client();
    let text = two_boxes(&["│ ry  │  │ bin │", "│ ‸    │  │     │"]);
    let mut typist = Typist::open(client, "a.md", &text, Habits::default());
    let cursor = typist.cursor;
    typist.replace(cursor + 3..cursor + 4, "");
    typist.replace(cursor - 1..cursor - 1, "e");
    typist.settle();
    assert_eq!(typist.marked(), two_boxes(&["│ rye‸ │  │ bin │"]));
}

#[test]
fn enter_cuts_no_diagonal() {
    let client = &mut client();
    let text = fenced(&["+-----+ \\", "| rye‸ |  \\", "+-----+   \\"]);
    let mut typist = Typist::open(client, "a.md", &text, Habits::default());
    typist.keys("⏎");
    assert_eq!(typist.marked(), text.replace('‸', "\n‸"));
}

#[test]
fn text_follows_two_tabs_of_which_the_editor_has_acted_on_one() {
    let client = &mut client();
    let table = |row| fenced(&["+---+---+----+", row, "+---+---+----+"]);
    let mut typist = Typist::open(client, "a.md", &table("| a‸ | b | c  |"), Habits::default());
    assert_eq!(typist.ask("boxmend/isInTable", json!({})), true);
    for open in 0..2 {
        typist.ask("boxmend/press", json!({"key": "tab", "openTabs": open}));
    }
    typist.replace(typist.cursor + 4..typist.cursor + 4, "x");
    typist.open_tabs = 1;
    typist.settle();
    assert_eq!(typist.marked(), table("| a | b | cx‸ |"));
}
