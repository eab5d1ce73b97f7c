//! The format `full`.

use crate::project::{CORNERLESS, CROOKED, MESSAGE, Project, Run, STRAIGHT, TWICE_CROOKED};

fn check(text: &str) -> Run {
    Project::new(&[("a.md", text)]).run("check").exits(1)
}

#[test]
fn shows_the_diagram_with_a_caret_under_the_fault_and_the_repair_beneath() {
    let expected = format!(
        "\
warning[wall]: {MESSAGE}
 --> a.md:3:9
2 | ┌────────┐
3 | │ one   │
  |         ^
4 | │ two    │
5 | └────────┘
  = after `boxmend fix`:
2 | ┌────────┐
3 | │ one    │
4 | │ two    │
5 | └────────┘

1 finding in 1 of 1 file.
1 can be fixed with `boxmend fix`.
"
    );
    for line_end in ["\n", "\r\n", "\r"] {
        assert_eq!(check(&CROOKED.replace('\n', line_end)).stdout, expected);
    }
}

#[test]
fn shows_a_diagram_once_however_many_faults_it_has() {
    let expected = "\
warning[wall]: 2 findings in this diagram
 --> a.md:3:9
2 | ┌────────┐
3 | │ one   │
  |         ^ box wall │ at col 9, expected col 10
4 | │ two    │
5 | │ six   │
  |         ^ box wall │ at col 9, expected col 10
6 | └────────┘
  = after `boxmend fix`:
";
    let run = check(TWICE_CROOKED).prints(expected);
    assert_eq!(run.stdout.matches("-->").count(), 1);
}

#[test]
fn an_unsafe_repair_is_shown_as_one() {
    check(CORNERLESS)
        .prints("  = after `boxmend fix --unsafe-fixes`:\n")
        .prints("5 | └────────┘\n");
}

#[test]
fn the_caret_allows_for_wide_characters() {
    for label in ["漢字", "👩‍🔬⚠️"] {
        check(&CROOKED.replace("one ", label))
            .prints(&format!("3 | │ {label}  │\n  |         ^\n"));
    }
}

#[test]
fn tabs_reach_the_stops_that_they_do_in_the_file_and_an_obstacle_is_named_once() {
    let rows = "+----------+\n|\tone |\n|\tsix |\n|     two  |\n+----------+";
    let text = format!("> ```\n> {}\n> ```\n", rows.replace('\n', "\n> "));
    let run = check(&text)
        .prints("3 | |     one |\n  |           ^ box wall")
        .prints("5 | |     two  |\n")
        .prints("  = no safe fix, since a tab has no certain width\n");
    assert_eq!(run.stdout.matches("no safe fix").count(), 1);
}

#[test]
fn a_tall_diagram_is_cut_to_the_rows_near_its_faults() {
    let (sound, crooked) = ("│ two    │\n".repeat(500), "│ one   │\n");
    let rows = [&sound, crooked, &sound, crooked, &sound].concat();
    let run = check(&format!("```\n┌────────┐\n{rows}└────────┘\n```\n"))
        .prints(" 503 | │ one   │\n")
        .prints(" 505 | │ two    │\n     :\n1002 | │ two    │\n")
        .prints("1004 | │ one    │\n");
    assert!(run.stdout.lines().count() < 35, "{}", run.stdout);
}

#[test]
fn a_diagram_with_countless_faults_takes_a_few_screens() {
    let rows = "│ two    │\n│ two    │\n│ one   │\n".repeat(1000);
    let run = check(&format!("```\n┌────────┐\n{rows}└────────┘\n```\n"))
        .prints(": and 950 more such rows\n");
    assert!(run.stdout.lines().count() < 400);
}

#[test]
fn each_drawing_of_a_text_file_is_a_diagram_of_its_own() {
    let prose = "\nSome words.\n\nSome more.\n\n";
    let text = [TWICE_CROOKED, STRAIGHT, CROOKED].join(prose);
    let project = Project::new(&[("a.txt", &text.replace("```\n", ""))]);
    let report = project.run("check a.txt").stdout;
    assert_eq!(report.matches("--> a.txt").count(), 2);
    assert!(!report.contains("Some"), "{report}");
    for format in ["concise", "github"] {
        let run = project.run(&format!(
            "check -q --per-diagram --output-format {format} a.txt"
        ));
        assert_eq!(run.stdout.lines().count(), 2, "{}", run.stdout);
    }
}
