use serde_json::Value;

use crate::project::{Project, in_repository};
use crate::{fenced, findings, fixed, fixture};

/// Each fixture; its correct rectangles, and rectangle, connector and arrow errors; its findings.
#[rustfmt::skip]
const CASES: &[(&str, [u64; 4], &str)] = &[
    ("arrow-down-at-nothing", [1, 0, 0, 1], ""),
    ("arrow-up-at-nothing", [1, 0, 0, 1], ""),
    ("arrows-from-nothing", [1, 0, 0, 4], ""),
    ("arrows-sideways-at-nothing", [1, 0, 0, 2], ""),
    ("ascii-arrow-at-nothing", [1, 0, 0, 1], ""),
    ("ascii-bars-in-unicode-walls", [0, 1, 0, 0], "5:20 open-box, 6:1 open-box"),
    ("crooked-and-open", [0, 1, 0, 0], "2:13 wall, 3:6 open-box, 4:7 wall, 5:5 open-box"),
    ("crooked-connector", [2, 0, 1, 0], "4:5 rail"),
    ("doubled-border", [0, 1, 0, 0], "4:1 open-box"),
    ("doubled-corner", [0, 1, 0, 0], "1:9 open-box"),
    ("doubled-corner-in-border", [0, 1, 0, 0], "3:2 open-box"),
    ("doubled-left-wall", [0, 1, 0, 0], "2:2 open-box, 2:9 wall"),
    ("doubled-wall", [0, 1, 0, 0], "2:9 open-box"),
    ("gap-across", [2, 0, 1, 0], "2:12 connector"),
    ("gap-at-a-turn", [2, 0, 1, 0], "2:13 connector"),
    ("gap-down", [2, 0, 1, 0], "5:1 connector"),
    ("heads-with-no-shaft", [3, 0, 0, 2], "2:13 arrow"),
    ("holed-borders", [0, 2, 0, 0], "1:4 open-box, 3:15 open-box"),
    ("idle-junction", [0, 1, 0, 0], ""),
    ("line-to-nothing", [1, 0, 2, 0], ""),
    ("long-gap", [2, 0, 1, 0], "2:11 connector"),
    ("loose-anchors", [2, 0, 0, 2], ""),
    ("loose-lines-through-labels", [1, 0, 2, 0], ""),
    ("lower-rows-shifted", [1, 1, 0, 0], "1:12 closer, 1:19 closer, 2:12 wall, 2:19 wall"),
    ("missing-bottom", [0, 1, 0, 0], "3:8 open-box"),
    ("missing-corners", [0, 3, 0, 0], "1:1 open-box, 1:19 open-box, 3:23 open-box"),
    ("missing-top", [0, 1, 0, 0], ""),
    ("missing-wall-in-table", [0, 1, 0, 0], "4:1 open-box"),
    ("missing-walls", [0, 2, 0, 0], "2:8 open-box, 2:18 open-box"),
    ("missing-whole-wall", [0, 1, 0, 0], "2:1 open-box"),
    ("no-right-walls-and-a-long-label", [0, 1, 0, 0], "4:6 open-box"),
    ("open-bottom-under-ragged-walls", [0, 1, 0, 0], "4:15 open-box"),
    ("rows-shifted-unequally", [0, 1, 0, 0], "2:2 wall, 2:9 wall, 3:4 wall, 3:11 wall, 4:3 wall, 4:10 wall"),
    ("sound-pipeline", [4, 0, 0, 0], ""),
    ("stepped-layout", [0, 1, 0, 0], ""),
    ("strays", [1, 1, 2, 0], "2:15 stray"),
    ("tail-from-nowhere", [1, 0, 0, 1], "2:13 arrow"),
    ("text-over-both-walls", [0, 1, 0, 0], "3:1 open-box, 3:13 open-box"),
    ("wall-overwritten", [0, 1, 0, 0], "3:14 open-box"),
    ("wrong-corner", [0, 1, 0, 0], "3:8 open-box"),
];

fn score(diagram: &str) -> [u64; 4] {
    let run = Project::new(&[("a.txt", diagram)])
        .run("score a.txt")
        .exits(0);
    let line: Value = run.json();
    let keys = [
        "correct_rectangles",
        "rectangle_errors",
        "connector_errors",
        "arrow_errors",
    ];
    keys.map(|key| line[key].as_u64().unwrap())
}

#[test]
fn default_settings_find_each_fault_once() {
    for (name, _, expected) in CASES {
        let found = findings("a.txt", &fixture(&format!("{name}.txt")), "");
        assert_eq!(found.join(", "), *expected, "{name}");
    }
}

#[test]
fn scores_are_exact() {
    for (name, expected, _) in CASES {
        assert_eq!(score(&fixture(&format!("{name}.txt"))), *expected, "{name}");
    }
}

#[test]
fn unsafe_fixes_mend_what_they_can_in_one_run_and_leave_the_rest() {
    for (name, ..) in CASES {
        let text = fixture(&format!("{name}.txt"));
        let mended = format!("{name}.fixed.txt");
        let found = fixed("a.txt", &text, "--unsafe-fixes");
        if in_repository("fixtures/structure").join(&mended).exists() {
            assert_eq!(found, fixture(&mended), "{name}");
            assert_eq!(findings("a.txt", &found, "--strict"), [""; 0], "{name}");
        } else {
            assert_eq!(found, text, "{name}");
        }
    }
}

#[test]
fn reported_faults_are_mended_only_by_unsafe_fixes() {
    for name in [
        "02-stray-bar-and-lost-corner",
        "08-doubled-wall-left-by-fixer",
    ] {
        let text = fixture(&format!("{name}.md"));
        assert_eq!(fixed("a.md", &text, ""), text);
        assert_eq!(
            fixed("a.md", &text, "--unsafe-fixes"),
            fixture(&format!("{name}.fixed.md"))
        );
    }
}

#[test]
fn a_rule_that_is_off_neither_finds_nor_fixes() {
    let text = fixture("gap-across.txt") + &fixture("missing-walls.txt");
    let expected = fixture("gap-across.txt") + &fixture("missing-walls.fixed.txt");
    assert_eq!(
        fixed("a.txt", &text, "--unsafe-fixes --ignore connector"),
        expected
    );
    assert_eq!(
        findings("a.txt", &text, "--ignore open-box"),
        ["2:12 connector"]
    );
}

#[test]
fn the_strict_profile_wants_drawn_anchors() {
    assert_eq!(
        findings("a.txt", &fixture("loose-anchors.txt"), "--strict"),
        ["2:13 arrow", "2:25 arrow"]
    );
    let side_shaft = "┌───┐\n│ a ├─┐\n└─┬─┘ │\n  ▼───┘\n┌───┐\n│ b │\n└───┘";
    assert_eq!(findings("a.txt", side_shaft, ""), [""; 0]);
    assert_eq!(findings("a.txt", side_shaft, "--strict"), ["4:3 arrow"]);
    assert_eq!(findings("a.txt", "rain ──▶ river", ""), [""; 0]);
    assert_eq!(
        findings("a.txt", "rain ──▶ river", "--strict"),
        ["1:8 arrow"]
    );
}

#[test]
fn a_gap_is_found_in_a_flow_with_no_boxes() {
    assert_eq!(findings("a.txt", "rain ── ─▶ river", ""), ["1:8 connector"]);
    assert_eq!(
        findings("a.txt", "rain\n |\n\n v\nriver", ""),
        ["3:1 connector"]
    );
}

#[test]
fn a_stray_cluster_is_a_rectangle_error_if_it_is_like_a_box() {
    assert_eq!(score("┘└\n┐"), [0, 1, 0, 0]);
    assert_eq!(score("└──────┘"), [0, 1, 0, 0]);
    assert_eq!(score("──────┘"), [0, 0, 1, 0]);
    assert_eq!(score("│\n ──"), [0, 0, 1, 0]);
}

#[test]
fn a_box_that_is_both_crooked_and_broken_is_one_error() {
    assert_eq!(score(" ─────┐\n│ ash  │\n│ elm │\n└─────┘"), [0, 1, 0, 0]);
}

#[test]
fn colour_codes_take_no_room_in_a_score() {
    let painted = |text: &str| format!("\x1b[1;32m{text}\x1b[0m");
    let sound = format!("{}\n│ {} │\n└──────┘", painted("┌──────┐"), painted("Clay"));
    assert_eq!(score(&sound), [1, 0, 0, 0]);
    assert_eq!(score(&sound.replace("Clay", "Clays")), [0, 1, 0, 0]);
}

#[test]
fn code_has_only_whole_boxes_and_prose_only_what_is_around_boxes() {
    let rules = |name, text: &str| findings(name, text, "").join(", ");
    let commented = |marker, diagram: &str| -> String {
        diagram
            .lines()
            .map(|row| format!("{marker} {row}\n"))
            .collect()
    };
    let code = |name| format!("```python\n{}```\n", commented("#", &fixture(name)));
    assert_eq!(rules("a.md", &code("doubled-wall.txt")), "3:11 open-box");
    assert_eq!(rules("a.md", &code("gap-across.txt")), "");
    assert_eq!(
        rules("a.rs", &commented("//", &fixture("gap-across.txt"))),
        "2:15 connector"
    );
    assert_eq!(rules("a.rs", &commented("//", &fixture("strays.txt"))), "");
    assert_eq!(rules("a.rs", "// Prints a rule:\n// +-----+-----+\n"), "");
    assert_eq!(rules("a.rs", "// rain ── ─▶ river\n"), "");
}

#[test]
fn wide_lines_are_followed_and_mended() {
    let whole = fenced("┌──┐        ┌──┐\n│ 雨 ├────┤ 川 │\n└──┘        └──┘");
    let broken = whole.replace("├────", "├─  ──").replace("川 │", "川");
    let project = Project::new(&[("boxmend.toml", "ambiguous-width = 2"), ("a.md", &broken)]);
    assert_eq!(project.found("rule", "a.md"), ["connector", "open-box"]);
    project.run("fix --unsafe-fixes a.md").exits(0);
    assert_eq!(project.read("a.md"), whole);
}
