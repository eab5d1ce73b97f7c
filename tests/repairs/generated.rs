//! Seeded properties, on diagrams that are sound by construction.

use fastrand::Rng;

use crate::sketch::{LABEL_END, Sketch};
use crate::{assert_same, fenced, findings, fixed};

fn sound() -> Vec<String> {
    (0..200).map(|seed| fenced(&Sketch::draw(seed))).collect()
}

/// Each diagram with `edit` made at the end of one label.
fn edited(edit: impl Fn(&mut Rng, &mut String, usize)) -> Vec<String> {
    let mut rng = Rng::with_seed(1);
    let mut texts = sound();
    for text in &mut texts {
        let ends: Vec<usize> = text.match_indices(LABEL_END).map(|(at, _)| at).collect();
        let at = rng.choice(ends).unwrap();
        edit(&mut rng, text, at);
    }
    texts
}

/// The text with each run of spaces or of a line as one character.
fn skeleton(text: &str) -> String {
    let mut glyphs: Vec<char> = text
        .lines()
        .flat_map(|row| row.trim_start().chars().chain(['\n']))
        .collect();
    glyphs.dedup_by(|a, b| a == b && " ─━═╌-".contains(*a));
    glyphs.into_iter().collect()
}

#[test]
fn a_sound_diagram_is_never_touched() {
    let texts = sound();
    assert_same(&fixed(&texts), &texts);
    assert_eq!(findings(&texts, ""), Vec::<serde_json::Value>::new());
}

#[test]
fn spaces_added_to_a_row_are_taken_out_again() {
    // A row twice as wide as its box would be right, in a font with two-column lines.
    let texts = edited(|rng, text, at| {
        text.insert_str(at + LABEL_END.len_utf8(), &" ".repeat(rng.usize(1..6)))
    });
    assert_same(&fixed(&texts), &sound());
}

#[test]
fn one_fix_straightens_an_edited_label_and_keeps_the_text() {
    let texts = edited(|rng, text, at| match rng.usize(0..4) {
        0 => text.replace_range(at - 2..at, ""),
        1 => text.insert_str(at, " 設定"),
        _ => text.insert_str(at, &"s".repeat(rng.usize(1..30))),
    });
    let once = fixed(&texts);
    let skeletons = |texts: &[String]| texts.iter().map(|text| skeleton(text)).collect::<Vec<_>>();
    assert_same(&skeletons(&once), &skeletons(&texts));
    assert_same(&fixed(&once), &once);
    for (before, after) in texts.iter().zip(&once) {
        assert!(before != after, "not repaired:\n{before}");
    }
    assert_eq!(findings(&once, ""), Vec::<serde_json::Value>::new());
}
