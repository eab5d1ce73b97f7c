//! Drawings to start from, which an empty fence offers.

use std::ops::Range;

use super::document::Document;
use crate::config::AmbiguousWidth;
use crate::source::{Context, Edit, Host, Span};

/// Each snippet's name, what it is, and its rows. Every word in them is a placeholder.
const SNIPPETS: [(&str, &str, &str); 4] = [
    (
        "box",
        "A box",
        "\
┌─────┐
│ Box │
└─────┘",
    ),
    (
        "flow",
        "Two boxes and an arrow",
        "\
┌──────┐    ┌────┐
│ From │───▶│ To │
└──────┘    └────┘",
    ),
    (
        "table",
        "A table with a heading",
        "\
┌──────┬───────┐
│ Name │ Value │
├──────┼───────┤
│ a    │ b     │
└──────┴───────┘",
    ),
    (
        "sequence",
        "Two parties, a request and a reply",
        "\
┌────────┐     ┌────────┐
│ Client │     │ Server │
└───┬────┘     └───┬────┘
    │ request      │
    │─────────────▶│
    │ reply        │
    │◀─────────────│
    │              │",
    ),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Snippet {
    pub name: &'static str,
    pub description: &'static str,
    /// The drawing by itself.
    pub preview: String,
    /// What it replaces: as much of its name as has been typed.
    pub bytes: Range<usize>,
    /// The drawing, with the host's prefix on its further rows. Each word is a label to replace.
    pub text: String,
}

impl Document {
    /// The snippets at a cursor, if it is in a fence that has nothing but the start of a word.
    pub fn snippets(&self, cursor: usize) -> Vec<Snippet> {
        let Some((block, _)) = self.checked(cursor..cursor).next() else {
            return Vec::new();
        };
        let diagram = block.diagram();
        let word = diagram.text.trim();
        let is_empty_fence = self.host() != Host::Text
            && diagram.context == Context::Drawing
            && diagram.frame.is_none()
            && word.bytes().all(|byte| byte.is_ascii_alphabetic());
        let Some(point) = block.point_at(cursor).filter(|_| is_empty_fence) else {
            return Vec::new();
        };
        let row = diagram.rows().nth(point.row).unwrap_or_default();
        let Some(indent) = row[..point.byte].strip_suffix(word) else {
            return Vec::new();
        };
        let snippet = |(name, description, rows): (_, _, &str)| {
            // Where a Unicode line takes two columns, these would be crooked.
            let preview = match self.settings().ambiguous_width {
                AmbiguousWidth::Narrow => rows.to_owned(),
                AmbiguousWidth::Wide => rows.chars().map(in_ascii).collect(),
            };
            let edit = Edit {
                span: Span {
                    row: point.row,
                    bytes: indent.len()..point.byte,
                },
                text: preview.replace('\n', &format!("\n{indent}")),
            };
            let splice = block.splices(&[edit]).pop()?;
            Some(Snippet {
                name,
                description,
                preview,
                bytes: splice.bytes,
                text: splice.text,
            })
        };
        let named = SNIPPETS
            .into_iter()
            .filter(|(name, ..)| name.starts_with(word));
        named.filter_map(snippet).collect()
    }
}

fn in_ascii(glyph: char) -> char {
    match glyph {
        '─' => '-',
        '│' => '|',
        '▶' => '>',
        '◀' => '<',
        _ if glyph.is_ascii() => glyph,
        _ => '+',
    }
}
