use fastrand::Rng;
use ropey::Rope;

use super::*;
use crate::config::RuleSet;
use crate::recognize::{CUTTER, drawings};
use crate::source::{Outline, Point};

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "\n", "\n", "\n", "\n\n", "\n\n", "\r\n", "\r", " ", "  ", "    ", "\t", "word", "é", "\u{feff}",
    "```", "```\n", "\n```\n", "```text\n", "````\n", "~~~\n", "```\t\n", "```rust\n", "`", "``` nofix\n",
    "> ", ">", "- ", "-", "-\n", "1. ", "2) ", "* ", "+ ", "# ", "---\n", "+++\n", "===\n", "...\n",
    "<details>\n", "</details>\n", "<div>", "<b>", "</b>", "<pre>", "<pre>\n", "</pre>", "</pre>\n",
    "<br>", "<a\nhref='x'>", "<script>\n", "</script>", "<!--", "-->", "<?", "?>", "<", "&lt;", "&amp", "&#10;", "&",
    "<!-- boxmend-ignore-next -->\n", "<!-- boxmend-ignore wall -->\n", "<!-- boxmend-ignore-end -->\n",
    "<!-- ascii-guard-ignore -->", "<!-- ascii-guard-ignore-end -->", "<!-- ascii-guard-ignore-next -->",
    "{/* boxmend-ignore-next */}\n", "!!! note\n", "=== \"Tab\"\n", ":   ", "[^1]: ", "[a]: ", "[a]: b\n", "\"", "[", "]",
    "┌──┐\n│ x│\n└──┘\n", "+--+\n| x|\n", "│", "\\", "*",
    "\n```\n┌──┐\n│ x│\n\n└──┘\n```\n", "\n\n- a\n  ```\n  │ x│\n  ```\n", "\n\n    │ x│\n\n",
    "\n\nprose\n\n", "export a = `", "{`", "`}", "{/*", "*/}", ">>> a\n", "{{ a }}",
];

#[rustfmt::skip]
const CODE_FRAGMENTS: &[&str] = &[
    "// ", "/// ", "/*", "*/", " * ", "#", "-- ", ";", "'", "\"\"\"", "def f():", "${", "}", "{", "(", ")", "<<E", "E\n",
    "/", "%w", "?", "$", "r#\"", "[[", "]]", "key: ", "|", "::\n\n", ".. ", "----\n", "[source]\n", "<?php ", "boxmend-ignore",
];

#[rustfmt::skip]
const TEXT_FRAGMENTS: &[&str] = &[
    "\n", "\n", "\n\n", "words\n", "words\n\n", "a\nb\n\nc\nd\n\ne\nf\n\n", " │\n", " ▼\n", " ▲\n", " v\n", "\t│\n",
    "┌──┐\n│ x│\n└──┘\n\n", "┌┴─┐\n│ x│\n└┬─┘\n\n", "│ {{ a }} │\n", ".. doctest::\n", "  indented\n\n",
];

fn fragments(rng: &mut Rng, count: usize, host: Host) -> String {
    let mut pick = |_| match rng.u16(..1000) {
        0 => "<!-- boxmend-ignore-file rail -->\n",
        1..800 if host == Host::Text => rng.choice(TEXT_FRAGMENTS).unwrap(),
        1..500 if !host.is_markdown() => rng.choice(CODE_FRAGMENTS).unwrap(),
        _ => *rng.choice(FRAGMENTS).unwrap(),
    };
    (0..count).map(&mut pick).collect()
}

/// `BOXMEND_SEEDS=100000 cargo test --release outline` searches further.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("BOXMEND_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

fn follow_edits(seed: u64, host: Host) {
    let mut rng = Rng::with_seed(seed);
    let settings = Settings {
        unfenced: rng.bool(),
        ..Settings::default()
    };
    let count = rng.usize(..80);
    let mut text = fragments(&mut rng, count, host);
    let mut outline = Outline::new(&Rope::from_str(&text), host, CUTTER, &settings);
    for _ in 0..25 {
        let start = text.floor_char_boundary(rng.usize(..=text.len()));
        let length = rng.choice([0, 0, 0, 1, 1, 3, 8, 60]).unwrap();
        let old = start..text.ceil_char_boundary(start + length);
        let count = rng.usize(..3);
        let inserted = fragments(&mut rng, count, host);
        text.replace_range(old.clone(), &inserted);

        let mut known: Vec<_> = outline
            .blocks()
            .iter()
            .map(|block| block.diagram().clone())
            .collect();
        let replaced = outline.edit(
            &Rope::from_str(&text),
            old.clone(),
            inserted.len(),
            &settings,
        );
        let (fresh, whole) = (outline.blocks(), blocks(&text, host, &settings));
        let story = format!("seed {seed}, {old:?} to {inserted:?} gave {text:?}");
        if host == Host::Text {
            assert_eq!(rows_of(fresh), rows_of(&whole), "{story}");
            assert_eq!(drawings_of(fresh), drawings_of(&whole), "{story}");
        } else {
            assert_eq!(fresh, whole, "{story}");
        }
        let added = &fresh[replaced.removed.start..][..replaced.added];
        known.splice(
            replaced.removed,
            added.iter().map(|block| block.diagram().clone()),
        );
        assert!(
            known.iter().eq(fresh.iter().map(Block::diagram)),
            "seed {seed}"
        );
        fresh
            .iter()
            .for_each(|block| assert_maps_back(block, &text));
    }
}

#[test]
fn a_stream_has_the_blocks_of_the_whole_file() {
    for seed in seeds(1500) {
        let mut rng = Rng::with_seed(seed);
        let host = rng.choice([Host::Markdown, Host::Mdx]).unwrap();
        let settings = Settings {
            unfenced: rng.bool(),
            ..Settings::default()
        };
        let text = fragments(&mut rng, 80, host);
        let streamed = Vec::from_iter(crate::source::stream(&text, host, &settings));
        assert_eq!(streamed, blocks(&text, host, &settings), "{text:?}");
    }
}

/// Each row's line and first byte, its text and the rules that are off in it.
fn rows_of(blocks: &[Block]) -> Vec<(usize, usize, &str, RuleSet)> {
    let mut rows = Vec::new();
    for block in blocks {
        let diagram = block.diagram();
        for (row, text) in diagram.rows().enumerate() {
            rows.push((
                block.line(row),
                block.row_start(row),
                text,
                diagram.suppressed,
            ));
        }
    }
    rows
}

fn drawings_of(blocks: &[Block]) -> Vec<(usize, &str)> {
    let mut all = Vec::new();
    for block in blocks {
        let own = drawings(&block.diagram().text).into_iter();
        all.extend(own.map(|drawing| (block.line(drawing.rows.start), drawing.text)));
    }
    all
}

fn assert_maps_back(block: &Block, text: &str) {
    let rope = Rope::from_str(text);
    for (row, shown) in block.diagram().rows().enumerate() {
        for (byte, glyph) in shown.match_indices('│') {
            let found = block.locate(&Span {
                row,
                bytes: byte..byte + glyph.len(),
            });
            assert_eq!(&text[found.clone()], glyph, "{text:?}");
            assert_eq!(
                block.point_at(found.start),
                Some(Point { row, byte }),
                "{text:?}"
            );
            assert!(
                block.line(row) <= rope.byte_to_line(found.start),
                "{text:?}"
            );
        }
    }
    assert_eq!(
        block.first_line(),
        rope.byte_to_line(block.extent().start),
        "{text:?}"
    );
    if let Some(marker) = block.suppression() {
        assert!(text.is_char_boundary(marker.bytes.start));
    }
}

#[test]
fn edits_to_markdown_give_what_a_fresh_read_gives() {
    for seed in seeds(400) {
        follow_edits(
            seed,
            if seed % 4 == 0 {
                Host::Mdx
            } else {
                Host::Markdown
            },
        );
    }
}

#[test]
fn the_sections_of_plain_text_hold_the_drawings_of_the_whole() {
    seeds(200).for_each(|seed| follow_edits(seed, Host::Text));
}

#[test]
fn an_edit_to_plain_text_replaces_only_its_own_drawing() {
    let (settings, figure) = (Settings::default(), "Figure\n┌───┐\n│ x │\n└───┘\n\n");
    let mut text = Rope::from_str(&figure.repeat(100));
    let mut outline = Outline::new(&text, Host::Text, CUTTER, &settings);
    let at = 50 * figure.len() + figure.find('x').unwrap();
    text.insert(text.byte_to_char(at), "y");
    let replaced = outline.edit(&text, at..at, 1, &settings);
    assert_eq!((replaced.removed, replaced.added), (50..51, 1));
}

#[test]
fn edits_to_other_hosts_give_what_a_fresh_read_gives() {
    let names = "rst adoc html rs c cs kt swift tsx php scss py sh pl go jl scala rb ex r ps1 yml toml tf nix cmake mk dockerfile sql lua hs el rkt ini zig";
    for (seed, extension) in seeds(128).zip(names.split(' ').cycle()) {
        follow_edits(seed, host(&format!("a.{extension}")));
    }
}

#[test]
fn an_edit_replaces_only_the_block_that_it_changes() {
    let (settings, section) = (Settings::default(), "Some words.\n\n```\n│ x │\n```\n\n");
    let mut text = Rope::from_str(&section.repeat(100));
    let mut outline = Outline::new(&text, Host::Markdown, CUTTER, &settings);
    let mut type_at = |at: usize| {
        text.insert(text.byte_to_char(at), "y");
        let replaced = outline.edit(&text, at..at, 1, &settings);
        (replaced.removed, replaced.added)
    };
    assert_eq!(
        type_at(50 * section.len() + section.find('x').unwrap()),
        (50..51, 1)
    );
    let (removed, added) = type_at(20 * section.len() + 2);
    assert_eq!((removed.len(), added), (0, 0));
}
