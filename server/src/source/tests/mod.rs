//! What each host reads, and the way back to its bytes.

mod comments;
mod documents;
mod foreign;
mod markdown;
mod outline;

use std::path::Path;

use super::{Block, Context, Edit, Host, Span, blocks, spliced};
use crate::config::{RuleSet, Settings};

fn host(name: &str) -> Host {
    Host::of_path(Path::new(name)).unwrap()
}

fn read(name: &str, text: &str) -> Vec<Block> {
    blocks(text, host(name), &Settings::default())
}

fn texts(blocks: &[Block]) -> Vec<&str> {
    blocks.iter().map(|block| &*block.diagram().text).collect()
}

/// Asserts the text of each block, with each kind of line end and with a BOM.
#[track_caller]
fn assert_reads(name: &str, text: &str, expected: &[&str]) {
    for text in [
        text,
        &text.replace('\n', "\r\n"),
        &format!("\u{feff}{text}"),
    ] {
        assert_eq!(texts(&read(name, text)), expected, "{name}: {text:?}");
    }
}

fn edit(row: usize, bytes: std::ops::Range<usize>, text: &str) -> Edit {
    let (span, text) = (Span { row, bytes }, text.to_owned());
    Edit { span, text }
}

/// Asserts the file after `edits` to its first block, and that it reads back as they meant.
#[track_caller]
fn assert_edited(name: &str, text: &str, edits: &[Edit], expected: &str) {
    for ending in ["\n", "\r\n"] {
        let text = text.replace('\n', ending);
        let block = &read(name, &text)[0];
        let after = spliced(&text, &block.splices(edits));
        assert_eq!(after, expected.replace('\n', ending));
        assert_eq!(
            read(name, &after)[0].diagram(),
            &block.diagram().edited(edits)
        );
    }
}

/// Asserts the file after its last block is ignored, and that only that block changes by it.
#[track_caller]
fn assert_ignored(name: &str, text: &str, expected: &str) {
    for ending in ["\n", "\r\n"] {
        let text = text.replace('\n', ending);
        let before = read(name, &text);
        let after = spliced(&text, &[before.last().unwrap().suppression().unwrap()]);
        assert_eq!(after, expected.replace('\n', ending));
        let after = read(name, &after);
        assert_eq!(texts(&after), texts(&before));
        let (last, others) = after.split_last().unwrap();
        assert_eq!(last.diagram().suppressed, RuleSet::ALL);
        assert!(
            others
                .iter()
                .all(|block| block.diagram().suppressed == RuleSet::default())
        );
    }
}

fn contexts(blocks: &[Block]) -> Vec<Context> {
    blocks.iter().map(|block| block.diagram().context).collect()
}
