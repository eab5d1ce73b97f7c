//! What must hold for any input at all. The fuzzers and a seeded test share these checks.

use std::sync::Arc;

use crate::config::{AmbiguousWidth, Settings};
use crate::engine::{self, Scope};
use crate::ide::Document;
use crate::rules::{Finding, Safety};
use crate::source::{Context, Diagram, Host, Point};

/// What a fuzzer's bytes stand for, so that most of its inputs look like drawings in Markdown.
const PIECES: [&str; 64] = [
    " ",
    " ",
    " ",
    "   ",
    "\n",
    "\n",
    "\n",
    "─",
    "───",
    "│",
    "│",
    "│ ",
    " │",
    "┌",
    "┐",
    "└",
    "┘",
    "├",
    "┤",
    "┬",
    "┴",
    "┼",
    "▼",
    "▲",
    "►",
    "◄",
    "+",
    "|",
    "-",
    "---",
    "=",
    "v",
    "^",
    "<",
    ">",
    "a",
    "word",
    "図",
    "👩‍🌾",
    "\u{301}",
    "\u{200b}",
    "\t",
    "╔",
    "═",
    "║",
    "╝",
    "┌────┐",
    "└────┘",
    "│ ab │",
    "+----+",
    "| ab |",
    "└─┬──┘",
    "```\n",
    "~~~\n",
    "> ",
    "- ",
    "\r\n",
    "\r",
    "<pre>",
    "</pre>",
    "<!-- boxmend-ignore-next -->\n",
    "<!--",
    "# ",
    "\n\n",
];

fn spell(bytes: &[u8]) -> String {
    bytes
        .iter()
        .map(|&byte| PIECES[usize::from(byte) % PIECES.len()])
        .collect()
}

/// Holds the engine to the first two promises. Text is taken as it is, other bytes as pieces.
pub fn fixes_keep_the_promises(bytes: &[u8]) {
    let chunks = bytes.utf8_chunks();
    let text: String = chunks
        .map(|chunk| chunk.valid().to_owned() + &spell(chunk.invalid()))
        .collect();
    let context = [
        Context::Drawing,
        Context::Drawing,
        Context::Prose,
        Context::Code,
    ][text.len() % 4];
    let ambiguous_width = if text.len().is_multiple_of(7) {
        AmbiguousWidth::Wide
    } else {
        AmbiguousWidth::Narrow
    };
    let settings = Settings {
        ambiguous_width,
        ..Settings::default()
    };
    let before = Diagram {
        text,
        context,
        ..Diagram::default()
    };
    let Ok(found) = engine::check(&before, &settings) else {
        return;
    };
    let fix =
        |diagram: &Diagram, scope: Scope| diagram.edited(&engine::fix(diagram, &settings, &scope));
    let after = fix(&before, Scope::Safe);
    let shown = || {
        format!(
            "\n{}\nbecame\n{}\n{context:?} {ambiguous_width:?}",
            before.text, after.text
        )
    };
    let is_safe = |finding: &Finding| {
        finding
            .fix
            .as_ref()
            .is_some_and(|fix| fix.safety() == Safety::Safe)
    };
    assert_eq!(skeleton(&before.text), skeleton(&after.text), "{}", shown());
    assert_eq!(found.iter().any(is_safe), after != before, "{}", shown());
    assert!(
        fix(&after, Scope::Safe) == after,
        "a second fix differs{}",
        shown()
    );
    let mut unfixed: Vec<_> = found
        .iter()
        .filter(|finding| !is_safe(finding))
        .map(|finding| (finding.rule, finding.span.row))
        .collect();
    for finding in engine::check(&after, &settings).expect("a fix stays within the limits") {
        let known = unfixed
            .iter()
            .position(|&known| known == (finding.rule, finding.span.row));
        assert!(
            known.is_some() && !is_safe(&finding),
            "{finding:?} is new{}",
            shown()
        );
        unfixed.swap_remove(known.unwrap_or(0));
    }
    for finding in found.iter().filter(|finding| is_safe(finding)).take(2) {
        let (row, byte) = (finding.span.row, finding.span.bytes.start);
        let point = Point { row, byte };
        for scope in [
            Scope::BoxAt(point),
            Scope::RailAt(point),
            Scope::Typing(point),
            Scope::Rows(row..row + 1),
        ] {
            assert_eq!(
                skeleton(&before.text),
                skeleton(&fix(&before, scope).text),
                "{}",
                shown()
            );
        }
    }
}

/// What no safe fix may change: the glyphs, with each run of a line as one, and whether two words
/// touch, have one space between them, or have more.
fn skeleton(text: &str) -> String {
    let mut glyphs: Vec<char> = text.chars().collect();
    glyphs.dedup_by(|a, b| a == b && "─━┄┅┈┉╌╍═╼╾-=_*#".contains(*a));
    let runs: Vec<&[char]> = glyphs.chunk_by(|&a, &b| (a == ' ') == (b == ' ')).collect();
    // A lone `v` is an arrowhead.
    let is_letter = |glyph: Option<&char>| glyph.is_some_and(|own| own.is_alphanumeric());
    let is_word = |run: &[char]| {
        run.iter()
            .any(|own| own.is_alphanumeric() && !"vV".contains(*own))
    };
    let kept = runs.iter().enumerate().map(|(index, &run)| {
        let [left, right] = [index.wrapping_sub(1), index + 1].map(|at| runs.get(at).copied());
        let is_in_label = left.is_some_and(|left| is_word(left) && is_letter(left.last()))
            && right.is_some_and(|right| is_word(right) && is_letter(right.first()));
        match run[0] {
            ' ' if is_in_label => &run[..run.len().min(2)],
            ' ' => &[],
            _ => run,
        }
    });
    kept.flatten().collect()
}

/// Makes an edit of each eight bytes, and holds the diagnostics to those of a fresh open.
pub fn edits_match_a_fresh_open(bytes: &[u8]) {
    const START: &str = "# Plan\n\n```\n┌────┐\n│ ab  │\n└────┘\n```\n\n- item\n\n  ~~~\n  +--+\n  | a|\n  +--+\n  ~~~\n";
    let open = |text: &str| Document::new(text, Host::Markdown, Arc::default());
    let mut text = START.to_owned();
    let mut document = open(&text);
    for edit in bytes.chunks_exact(8) {
        let start = boundary(
            &text,
            usize::from(u16::from_le_bytes([edit[0], edit[1]])) % (text.len() + 1),
        );
        let end = boundary(&text, start + usize::from(edit[2] % 2 * (edit[3] % 16)));
        let inserted = spell(&edit[5..5 + usize::from(edit[4] % 4)]);
        document.replace(start..end, &inserted);
        text.replace_range(start..end, &inserted);
        assert_eq!(
            document.diagnostics(),
            open(&text).diagnostics(),
            "{text:?}"
        );
    }
}

/// The nearest place at or before `byte` that an editor's cursor can be in.
fn boundary(text: &str, byte: usize) -> usize {
    let byte = text.floor_char_boundary(byte);
    byte - usize::from(text[..byte].ends_with('\r') && text[byte..].starts_with('\n'))
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    #[test]
    fn the_skeleton_shows_a_respaced_label() {
        let whole = skeleton("│ oat meal  rye │──│");
        assert_eq!(whole, skeleton(" │ oat meal    rye   │────│"));
        for respaced in [
            "oatmeal  rye",
            "oat  meal  rye",
            "oat meal rye",
            "oa t meal  rye",
        ] {
            assert_ne!(whole, skeleton(&format!("│ {respaced} │──│")));
        }
    }

    #[test]
    fn damaged_fixtures_keep_the_promises() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/repairs");
        let mut paths: Vec<_> = std::fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .collect();
        paths.sort();
        let mut rng = Rng::with_seed(1);

        for path in paths.iter().cycle().take(20 * paths.len()) {
            let mut glyphs: Vec<String> = std::fs::read_to_string(path)
                .unwrap()
                .chars()
                .map(String::from)
                .collect();
            for _ in 0..rng.usize(1..6) {
                let at = rng.usize(..glyphs.len());
                glyphs[at] = match rng.usize(..3) {
                    0 => String::new(),
                    1 => glyphs[at].repeat(2),
                    _ => spell(&[rng.u8(..)]),
                };
            }
            fixes_keep_the_promises(glyphs.concat().as_bytes());
        }
    }

    #[test]
    fn random_edits_match_a_fresh_open() {
        for seed in 0..100 {
            let mut bytes = [0; 8 * 20];
            Rng::with_seed(seed).fill(&mut bytes);
            edits_match_a_fresh_open(&bytes);
        }
    }
}
