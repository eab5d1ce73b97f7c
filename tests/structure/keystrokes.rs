//! One wrong keystroke on any wall or corner is found, and one quick fix puts it right.

use crate::client::Client;
use crate::fenced;
use crate::text::applied;

const DRAWINGS: [&str; 5] = [
    "┌────────┐\n│ Clay   │\n│ Glaze  │\n└────────┘",
    "┌──────┐   ┌──────┐\n│ Clay │   │ Kiln │\n└──────┘   └──────┘",
    "┌───────────┐\n│ Shed      │\n│  ┌─────┐  │\n│  │ Ash │  │\n│  └─────┘  │\n└───────────┘",
    "┌─────┬─────┐\n│ rye │ 400 │\n├─────┼─────┤\n│ oat │ 700 │\n└─────┴─────┘",
    "+--------+\n| Clay   |\n| Glaze  |\n+--------+",
];

const TITLES: [&str; 5] = [
    "Close box",
    "Add missing wall",
    "Add missing corner",
    "Remove doubled wall",
    "Remove doubled corner",
];

/// Replaces each of `glyphs` in turn, and holds the text after the quick fix to `is_right`, which
/// is also given the drawing as it was. The fix must leave no finding.
fn check(glyphs: &str, typed: impl Fn(&str) -> String, is_right: impl Fn(&str, &str) -> bool) {
    let mut client = Client::start();
    let mut wrong = Vec::new();
    for whole in DRAWINGS.map(fenced) {
        for (at, glyph) in whole.match_indices(|glyph| glyphs.contains(glyph)) {
            let broken = [&whole[..at], &typed(glyph), &whole[at + glyph.len()..]].concat();
            let buffer = client.open(&broken);
            let found = client.diagnostics(&buffer);
            let squiggle = found.iter().find(|finding| finding["code"] == "open-box");
            let mended = squiggle.and_then(|finding| {
                let fixes = client.actions(&buffer, finding["range"].clone(), Some("quickfix"));
                let titled = |title| fixes.iter().find(|fix| fix["title"] == title);
                let fix = TITLES.into_iter().find_map(titled)?;
                Some(applied(&buffer.text, &fix["edit"]["changes"][&buffer.uri]))
            });
            let is_mended = mended.as_ref().is_some_and(|mended| {
                let buffer = client.open(mended);
                is_right(mended, &whole) && client.diagnostics(&buffer).is_empty()
            });
            if !is_mended {
                wrong.push(broken + &mended.unwrap_or_default());
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn is_restored(mended: &str, whole: &str) -> bool {
    mended == whole
}

#[test]
fn a_deleted_wall_or_corner_comes_back() {
    check("│|┌┐└┘+", |_| String::new(), is_restored);
}

#[test]
fn a_blanked_wall_or_corner_comes_back() {
    check("│|┌┐└┘+", |_| " ".into(), is_restored);
}

#[test]
fn a_doubled_wall_or_corner_goes() {
    check("│|┌┐└┘+", |glyph| glyph.repeat(2), is_restored);
}

#[test]
fn a_letter_typed_over_a_wall_stays_and_the_wall_comes_back() {
    let count = |text: &str| text.matches(['│', '|']).count();
    let is_right =
        |mended: &str, whole: &str| mended.contains('x') && count(mended) == count(whole);
    check("│|", |_| "x".into(), is_right);
}

#[test]
fn one_fix_closes_a_whole_box() {
    let mut client = Client::start();
    let buffer = client.open(&fenced(
        "┌──────┐\n│ leek\n│ kale │\n  runner beans\n│ yam  │\n└──────┘",
    ));
    let whole = "┌──────────────┐\n│ leek         │\n│ kale         │\n│ runner beans │\n│ yam          │\n└──────────────┘";
    let mended = client.after_action(&buffer, buffer.at("leek"), "Add missing wall");
    assert_eq!(mended, Some(fenced(whole)));
}
