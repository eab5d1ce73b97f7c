//! Declared fixed-width frames.

use std::fs;

use crate::project::{CROOKED, Project, STRAIGHT, fences, in_repository, repository_file};

const POEM: &str = "[[frame]]\npreset = 'poem'\nfiles = ['*.txt', '*.html', '*.page']\n";

/// Each file in `fixtures/frames/faults`: its one finding's line, fix and message.
#[rustfmt::skip]
const FAULTS: [(&str, &str, &str, &str); 27] = [
    ("regular-bar-long", "1", "unsafe", "progress bar: 83 wide, expected 82"),
    ("regular-bar-short", "1", "unsafe", "progress bar: 80 wide, expected 82"),
    ("regular-bar-glyph", "1", "null", "progress bar: has `-`, expected only `═─`"),
    ("regular-bar-order", "1", "null", "progress bar: has ═ after ─"),
    ("regular-bar-trailing-spaces", "1", "safe", "progress bar: 84 wide, expected 82; has spaces at its end"),
    ("regular-content-prefix", "2", "safe", "content: does not start with a space"),
    ("regular-content-long", "2", "null", "content: 82 wide, expected at most 81"),
    ("regular-top-gap", "4", "safe", "navigation top: 83 wide, expected 82"),
    ("regular-top-box", "4", "unsafe", "navigation top: does not start with `┌─────────┐`"),
    ("regular-top-text", "4", "null", "navigation top: has `x`, expected only ` `"),
    ("regular-middle-short", "5", "safe", "navigation middle: 80 wide, expected 82"),
    ("regular-middle-label", "5", "null", "navigation middle: does not end with `│ different │`"),
    ("regular-bottom-short", "6", "unsafe", "bottom: 82 wide, expected 84"),
    ("regular-bottom-corner", "6", "null", "bottom: does not end with `┘`"),
    ("regular-junction-moved", "6", "unsafe", "bottom: junction ┴ at col 71, expected col 70"),
    ("regular-junction-missing", "6", "unsafe", "bottom: no junction ╧ at col 11"),
    ("regular-junction-extra", "6", "unsafe", "bottom: has a ┴ too many"),
    ("regular-junction-done", "6", "unsafe", "bottom: junction ┴ at col 11, expected ╧"),
    ("regular-junction-remaining", "6", "unsafe", "bottom: junction ╧ at col 70, expected ┴"),
    ("regular-no-bottom", "5", "null", "frame has no bottom below"),
    ("regular-no-bar", "3", "null", "frame has no progress bar above"),
    ("golden-bar-short", "1", "unsafe", "golden progress bar: 83 wide, expected 84"),
    ("golden-content-wide-text", "3", "safe", "golden content: 88 wide, expected 84"),
    ("golden-content-wall", "2", "null", "golden content: does not end with `│`"),
    ("golden-top-gap", "4", "safe", "golden navigation top: 82 wide, expected 84"),
    ("golden-middle-long", "5", "safe", "golden navigation middle: 85 wide, expected 84"),
    ("golden-junction-moved", "6", "unsafe", "golden bottom: junction ╧ at col 70, expected col 72"),
];

fn fixture(name: &str) -> String {
    repository_file(&format!("fixtures/frames/{name}"))
}

fn poems(text: &str) -> Project {
    Project::new(&[("boxmend.toml", POEM), ("a.txt", text)])
}

#[test]
fn a_page_of_sound_frames_is_left_alone_by_every_rule() {
    let project = poems(&fixture("sound.txt"));
    project
        .run("frame")
        .exits(0)
        .prints("4 frames, 30 checks: 30 OK, 0 failed.\n");
    project
        .run("fix --unsafe-fixes --strict")
        .exits(0)
        .prints("No findings in 1 file.");
}

#[test]
fn each_fault_is_one_finding_and_its_fix_restores_the_frame() {
    let files = fs::read_dir(in_repository("fixtures/frames/faults")).unwrap();
    assert_eq!(files.count(), FAULTS.len() + 2);
    for (name, line, fix, message) in FAULTS {
        let faulty = fixture(&format!("faults/{name}.txt"));
        let sound = fixture(&format!("faults/{}.txt", name.split('-').next().unwrap()));
        let project = poems(&faulty);
        let found = ["line", "fix", "message"].map(|field| project.found(field, "").join("|"));
        assert_eq!(found, [line, fix, message], "{name}");
        project.run("frame").exits(1).prints(" - FAIL: ");

        for (command, is_fixed) in [
            ("fix", fix == "safe"),
            ("fix --unsafe-fixes", fix != "null"),
        ] {
            project.run(command).exits(i32::from(!is_fixed));
            let expected = if is_fixed { &sound } else { &faulty };
            assert_eq!(&project.read("a.txt"), expected, "{name}: {command}");
        }
    }
}

#[test]
fn the_report_has_a_verdict_for_each_line_and_junction() {
    let report = "\
a.txt
Line 1 (progress bar): 82 chars - OK
Line 2 (content): 18 chars - OK
Line 3 (content): 31 chars - OK
Line 4 (navigation top): 82 chars - OK
Line 5 (navigation middle): 82 chars - OK
Line 6 (bottom): 84 chars - OK
Line 6 (junction at 10): ╧ - OK
Line 6 (junction at 69): ┴ at 70 - FAIL: expected ┴ at 69

1 frame, 8 checks: 7 OK, 1 failed.
";
    let project = poems(&fixture("faults/regular-junction-moved.txt"));
    assert_eq!(project.run("frame a.txt").exits(1).stdout, report);
}

#[test]
fn either_junction_will_do_where_done_meets_remaining() {
    for junction in ["╧", "┴"] {
        let rest = format!("{}┴{}┘", "─".repeat(58), "─".repeat(13));
        poems(&format!("╘{}{junction}{rest}\n", "═".repeat(9)))
            .run("frame")
            .exits(0)
            .prints("3 OK");
    }
}

#[test]
fn html_is_measured_as_it_is_seen_and_its_links_are_kept() {
    let project = Project::new(&[("boxmend.toml", POEM), ("a.html", &fixture("page.html"))]);
    project
        .run("frame")
        .exits(1)
        .prints("Line 8 (navigation middle): 80 chars - FAIL");
    project.run("fix").exits(0);
    assert_eq!(project.read("a.html"), fixture("page.fixed.html"));
}

#[test]
fn a_fragment_with_no_pre_is_measured_without_its_tags() {
    let inside = |name| {
        let page = fixture(name);
        let (_, rest) = page.split_once("<pre>").unwrap();
        rest.split_once("</pre>").unwrap().0.trim().to_owned()
    };
    let forms: [fn(String) -> String; 4] = [
        |rows| rows,
        |rows| rows.replace('\n', "<br>\r\n"),
        |rows| format!("<style>\n.a {{}}\n</style>\n<div>\n{rows}\n</div>\n"),
        |rows| format!("<div>{}</div>", rows.replace('\n', "</div><div>")),
    ];
    for form in forms {
        let project = Project::new(&[("boxmend.toml", POEM)]);
        project.write("a.html", form(inside("page.html")));
        let run = project.run("frame");
        run.exits(1).prints("(navigation middle): 80 chars - FAIL");
        project.run("fix").exits(0);
        assert_eq!(project.read("a.html"), form(inside("page.fixed.html")));
    }
}

#[test]
fn a_fragment_answers_to_markers_and_to_no_other_rule() {
    let bar = "═".repeat(80);
    let text = format!("+---+\n| a  |\n+---+\n<!-- boxmend-ignore-next -->\n{bar}\n");
    let project = Project::new(&[("boxmend.toml", POEM), ("a.html", &text)]);
    project.run("check").exits(0);
    project.write("a.html", text.replace("boxmend-ignore-next", "a remark"));
    assert_eq!(project.found("rule", "a.html"), ["frame"]);
}

#[test]
fn frames_that_are_all_off_alike_get_one_note_that_names_the_settings() {
    let note = "Every `poem` frame is off by the same amount. If that is meant, \
                set `width = 83` and `bottom-width = 85` in its [[frame]] table.\n";
    let project = poems(&fixture("all-at-83.txt"));
    project.write("b.txt", fixture("all-at-83.txt"));
    for command in ["frame", "check"] {
        assert_eq!(
            project.run(command).exits(1).stdout.matches(note).count(),
            1
        );
    }
    project.write("c.txt", fixture("faults/regular.txt"));
    assert!(!project.run("frame").stdout.contains("same amount"));

    project.write(
        "boxmend.toml",
        format!("{POEM}width = 83\nbottom-width = 85"),
    );
    project
        .run("frame a.txt b.txt")
        .exits(0)
        .prints("(junction at 70): ┴ - OK");
}

#[test]
fn a_frame_drawn_to_another_width_is_not_respaced_into_a_crooked_one() {
    let project = poems(&fixture("all-at-83.txt"));
    project.run("fix").exits(1).prints("--unsafe-fixes");
    assert_eq!(project.read("a.txt"), fixture("all-at-83.txt"));
    project.run("fix --unsafe-fixes").exits(0);
}

#[test]
fn other_diagrams_on_the_page_keep_their_own_rules() {
    let page = |diagram: &str| {
        let single = diagram.replace("```\n", "");
        let double = "╔═════╗\n║ one ║\n╚═════╝\n";
        format!("{single}\n{}\n{double}\n{single}", fixture("sound.txt"))
    };
    let project = poems(&page(CROOKED));
    assert_eq!(project.found("rule", ""), ["wall", "wall"]);
    project.run("fix").exits(0);
    assert_eq!(project.read("a.txt"), page(STRAIGHT));
}

#[test]
fn text_under_a_bare_rule_is_never_rewritten() {
    let text = format!("{}\nA heading\n\nAnd prose.\n", "─".repeat(82));
    let project = poems(&text);
    project.run("fix --unsafe-fixes");
    assert_eq!(project.read("a.txt"), text);
}

#[test]
fn a_blank_line_of_a_poem_may_have_lost_its_space() {
    poems(&fixture("faults/regular.txt").replace("out\n", "out\n\n"))
        .run("check")
        .exits(0);
}

#[test]
fn a_walk_reads_a_file_of_any_kind_that_a_frame_names() {
    let faulty = fixture("faults/regular-bar-long.txt");
    let project = Project::new(&[
        ("boxmend.toml", POEM),
        ("a.page", &faulty),
        ("b.odd", &faulty),
    ]);
    assert_eq!(project.found("path", ""), ["a.page"]);
}

#[test]
fn a_fence_names_its_frame() {
    let faulty = fixture("faults/regular-bar-long.txt");
    let fence = |name: &str| format!("```text frame={name}\n{faulty}```\n");
    let project = Project::new(&[("a.md", &fence("poem"))]);
    assert_eq!(project.found("message", ""), [FAULTS[0].3]);

    project.write("boxmend.toml", "[[frame]]\npreset = 'poem'\nname = 'verse'");
    project.write(
        "a.md",
        fence("verse") + &fence("vrese") + "```sh frame=none\nls\n```\n",
    );
    let unknown = "no frame is named `vrese`; the settings declare `verse`";
    assert_eq!(project.found("message", ""), [FAULTS[0].3, unknown]);
    project.run("frame").exits(1).prints(unknown);
}

#[test]
fn a_suppressed_frame_is_not_reported() {
    let faulty = fixture("faults/regular-top-gap.txt");
    let text = format!("<!-- boxmend-ignore-next frame -->\n```text frame=poem\n{faulty}```\n");
    let project = Project::new(&[("a.md", &text)]);
    project.run("frame").exits(0).prints("No frames in 1 file.");
    project.run("fix").exits(0);
    assert_eq!(project.read("a.md"), text);
}

#[test]
fn the_manuals_own_frame_is_repaired_as_it_shows() {
    let page = repository_file("docs/frames.md");
    let example = page.split_once("## Your own frame").unwrap().1;
    let [before, after, ..] = fences(example, "text")[..] else {
        panic!("expected a before and an after");
    };
    let project = Project::new(&[("boxmend.toml", fences(example, "toml")[0])]);
    project.write("labels/a.txt", before);
    project.run("fix").exits(0);
    assert_eq!(project.read("labels/a.txt"), after);
}

#[test]
fn a_bad_declaration_names_its_file_line_and_key() {
    let line = |keys: &str| {
        format!("name = 'x'\n[[frame.line]]\nname = 'a'\n[[frame.line]]\nname = 'b'\n{keys}")
    };
    let cases = [
        (
            "preset = 'ode'".to_owned(),
            5,
            "expected `poem`, in `frame.preset`",
        ),
        (
            "preset = 'poem'\nwidth = 0".to_owned(),
            6,
            "from 1 to 10000, in `frame.width`",
        ),
        (
            "preset = 'poem'\nwidth = 99".to_owned(),
            4,
            "`junctions` of the line \"bottom\"",
        ),
        (
            "files = ['a']".to_owned(),
            4,
            "needs a `preset`, or at least one `[[frame.line]]`",
        ),
        (
            "[[frame.line]]\nname = 'a'".to_owned(),
            4,
            "needs `files`, or a `name`",
        ),
        (
            line("widht = 3"),
            10,
            "unknown key `widht`, expected one of `name`, `match`",
        ),
        (
            line("match = '('"),
            10,
            "unclosed group, in `frame.line.match`",
        ),
        (line("width = 'height'"), 10, "in `frame.line.width`"),
        (
            line("width = 'width'"),
            4,
            "`width` of the line \"b\" uses `width`, which the frame",
        ),
        (
            line("width = 3\nmax-width = 4"),
            8,
            "`width` and `max-width` cannot both be set",
        ),
        (line("opens = true"), 8, "`opens` and `closes` need `match`"),
        (
            line("junctions = [3]"),
            8,
            "`junctions` and `junction-glyphs` need each other",
        ),
    ];
    for (declaration, number, complaint) in cases {
        Project::new(&[("boxmend.toml", &format!("{POEM}[[frame]]\n{declaration}"))])
            .run("frame")
            .exits(2)
            .complains(&format!("boxmend.toml:{number}: "))
            .complains(complaint);
    }
}

#[test]
fn after_random_damage_a_fix_keeps_the_glyphs_and_one_pass_is_enough() {
    let mut random = fastrand::Rng::with_seed(6);
    let project = Project::new(&[("boxmend.toml", POEM)]);
    let mut pages = Vec::new();
    for number in 0..300 {
        let sound = fixture(["faults/regular.txt", "faults/golden.txt"][number % 2]);
        let mut page: Vec<char> = sound.chars().collect();
        for _ in 0..random.usize(1..5) {
            let at = random.usize(..page.len());
            let glyph = random
                .choice(" ═─╧┴│x漢".chars().collect::<Vec<_>>())
                .unwrap();
            if page[at] != '\n' {
                page.splice(at..at + random.usize(..2), vec![glyph; random.usize(..3)]);
            }
        }
        let page = (format!("{number}.txt"), String::from_iter(page));
        project.write(&page.0, &page.1);
        pages.push(page);
    }
    let count = |fix: &str| {
        project
            .found("fix", "--select frame")
            .iter()
            .filter(|found| *found == fix)
            .count()
    };
    let before = ["safe", "unsafe", "null"].map(count);
    assert!(before.iter().all(|&count| count > 30), "{before:?}");

    project.run("fix --select frame").exits(1);
    assert_eq!(
        ["safe", "unsafe", "null"].map(count),
        [0, before[1], before[2]]
    );
    for (name, text) in &pages {
        assert_eq!(project.read(name).replace(' ', ""), text.replace(' ', ""));
    }
    project.run("fix --select frame --unsafe-fixes").exits(1);
    assert_eq!(["safe", "unsafe", "null"].map(count), [0, 0, before[2]]);
}

#[test]
fn an_unsafe_fix_keeps_the_tags_that_colour_a_bar() {
    let page = |rest: usize| {
        let (done, rest) = ("═".repeat(30), "&#9472;".repeat(rest));
        format!("<pre><b>{done}</b><i>{rest}</i>\n</pre>\n")
    };
    let project = Project::new(&[("boxmend.toml", POEM), ("a.html", &page(55))]);
    project.run("fix --unsafe-fixes").exits(0);
    assert_eq!(project.read("a.html"), page(52));
}

#[test]
fn a_frame_past_a_limit_is_skipped_with_a_warning() {
    poems(&"═".repeat(100_000))
        .run("frame")
        .exits(0)
        .complains("a.txt:1: diagram skipped: past the limit");
}
