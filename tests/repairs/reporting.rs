//! What the alignment rules say, and when they offer no fix.

use crate::{assert_same, fenced, findings, fixed, run};

/// Each finding as `line rule fix: message`.
fn report(diagram: &str) -> Vec<String> {
    let line = |finding: serde_json::Value| {
        let text = |field: &str| finding[field].as_str().unwrap_or("none").to_owned();
        format!(
            "{} {} {}: {}",
            finding["line"],
            text("rule"),
            text("fix"),
            text("message")
        )
    };
    findings(&[fenced(diagram)], "")
        .into_iter()
        .map(line)
        .collect()
}

#[test]
fn each_rule_names_the_glyph_and_both_columns() {
    let diagram = "
┌───────┐
│ Well   │
│ deep  │
└───┬─────┘
     │
    ▼
  trough";
    assert_eq!(
        report(diagram),
        [
            "3 wall safe: box wall │ at col 10, expected col 9 (box ┌ at L2 col 1)",
            "5 closer safe: box ┘ at col 11, expected col 9",
            "6 rail safe: box char │ at col 6, expected col 5",
        ]
    );
}

#[test]
fn glyphs_that_only_make_room_are_not_at_fault() {
    let diagram = "
┌─────┐ ┌─────┐
│ Barley │ │ Rye │
└─────┘ └─────┘";
    let report = report(diagram);
    assert_eq!(report.len(), 3);
    assert!(report.iter().all(|line| line.starts_with("3 wall safe")));
}

#[test]
fn a_tab_withholds_the_fix_and_says_why() {
    let diagram = "┌────────────┐\n│ a\tb │\n└────────────┘";
    assert_eq!(
        report(diagram),
        [
            "3 wall none: box wall │ at col 7, expected col 14 (box ┌ at L2 col 1); no safe fix, since a tab has no certain width"
        ]
    );
}

#[test]
fn a_box_that_is_straight_at_a_usual_tab_stop_is_right() {
    assert_eq!(report("┌─────────┐\n│ a\tb │\n└─────────┘"), [""; 0]);
}

#[test]
fn bare_bars_that_disagree_are_reported_and_left() {
    let diagram = "sowing\n  │\n  │\n   │\n   │\nharvest";
    let report = report(diagram);
    assert_eq!(report.len(), 2);
    assert!(
        report
            .iter()
            .all(|line| line.contains("rail none") && line.contains("no clear column"))
    );
    assert_same(&fixed(&[fenced(diagram)]), &[fenced(diagram)]);
}

#[test]
fn a_rule_that_is_off_moves_nothing() {
    let before = fenced("┌──────┐\n│ Weir  │\n└──┬───┘\n    │\n    ▼\n  pool");
    let after = fenced("┌──────┐\n│ Weir │\n└──┬───┘\n    │\n    ▼\n  pool");
    assert_same(&run(&[before], "", "fix --ignore rail").0, &[after]);
}
