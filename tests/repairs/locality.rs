//! The fifth promise: a drawing gets the same findings and the same fix alone as among others.

use fastrand::Rng;
use serde_json::Value;

use crate::sketch::Sketch;
use crate::{assert_same, fenced, findings, fixed};

/// Things that once changed how everything in their block was read.
const NEIGHBOURS: [&str; 8] = [
    "Use <b>bold</b> sparingly.",
    "│ <b>styled</b> │\n└───────────────┘",
    "┌ ─ ─ ─ ┐\n  field\n└ ─ ─ ─ ┘",
    " 0 1 2 3 4 5 6 7\n+-+-+-+-+-+-+-+-+\n|  kind | size  |\n+-+-+-+-+-+-+-+-+",
    "* merge\n|\\\n| * sow\n|/\n* plough",
    "\u{1b}[1mloud\u{1b}[0m",
    "┌──────┐\n│ half\n│ drawn",
    "+-------+\n| crooked |\n+-------+",
];

/// A sketch with one glyph dropped, doubled or pushed aside, away from its first and last rows.
fn damaged(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut text = Sketch::draw(seed);
    let inner = text.find('\n').unwrap()..text.rfind('\n').unwrap();
    let is_ink = |&(at, glyph): &(usize, char)| inner.contains(&at) && !glyph.is_whitespace();
    let glyphs: Vec<_> = text.char_indices().filter(is_ink).collect();
    let (at, glyph) = rng.choice(glyphs).unwrap();
    let changes = [
        String::new(),
        format!("{glyph}{glyph}"),
        format!("  {glyph}"),
    ];
    text.replace_range(at..at + glyph.len_utf8(), &rng.choice(changes).unwrap());
    text
}

/// The rule, fix and place of each finding in `file`, with lines counted from `first_line`.
fn summary(found: &[Value], file: usize, first_line: usize, rows: usize) -> Vec<String> {
    let summarise = |finding: &Value| {
        let row = (finding["line"].as_u64()? as usize).checked_sub(first_line)?;
        let [rule, fix, column] = ["rule", "fix", "column"].map(|field| &finding[field]);
        let is_own = finding["path"] == format!("{file}.md") && row < rows;
        is_own.then(|| format!("{row}:{column} {rule} {fix}"))
    };
    found.iter().filter_map(summarise).collect()
}

#[test]
fn a_drawing_is_judged_by_itself() {
    let mut rng = Rng::with_seed(1);
    let drawings: Vec<String> = (0..200).map(damaged).collect();
    let mut neighbour = || rng.choice(NEIGHBOURS).unwrap();
    let around: Vec<_> = drawings
        .iter()
        .map(|_| [neighbour(), neighbour()])
        .collect();
    let alone: Vec<String> = drawings.iter().map(|drawing| fenced(drawing)).collect();
    let among: Vec<String> = (drawings.iter().zip(&around))
        .map(|(drawing, [above, below])| fenced(&format!("{above}\n\n{drawing}\n\n{below}")))
        .collect();

    let (found_alone, found_among) = (findings(&alone, ""), findings(&among, ""));
    assert!(found_alone.len() > 150);
    let (fixed_alone, fixed_among) = (fixed(&alone), fixed(&among));
    for (index, drawing) in drawings.iter().enumerate() {
        let (rows, skipped) = (
            drawing.lines().count(),
            around[index][0].lines().count() + 1,
        );
        assert_eq!(
            summary(&found_among, index, 2 + skipped, rows),
            summary(&found_alone, index, 2, rows),
            "{}",
            among[index]
        );
        let own: Vec<&str> = fixed_among[index].lines().skip(1 + skipped).collect();
        assert_same(
            &[fenced(&own[..rows].join("\n"))],
            &fixed_alone[index..=index],
        );
    }
}
