//! Template markup, which stands for text of some other width.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::paragraphs;
use crate::source::lines::is_blank;
use crate::source::part::may_hold_drawing;

/// Those of Liquid, Jinja, Go, Handlebars, ERB and PHP.
const DELIMITERS: [(&str, &str); 6] = [
    ("{{", "}}"),
    ("{%", "%}"),
    ("{#", "#}"),
    ("<%", "%>"),
    ("<?=", "?>"),
    ("<?php", "?>"),
];

/// The runs of rows, between blank ones, in which markup may move or part what is drawn.
pub(super) fn uncertain(rows: &[&str], is_page: bool) -> Vec<Range<usize>> {
    let if_uncertain = |run: Range<usize>| {
        let paragraph = &rows[run.clone()];
        let is_drawn = |row: &&str| may_hold_drawing(row);
        let first = paragraph.iter().position(is_drawn)?;
        let drawn = &paragraph[first..=paragraph.iter().rposition(is_drawn)?];
        is_uncertain(drawn, is_page).then_some(run)
    };
    paragraphs(rows).filter_map(if_uncertain).collect()
}

fn is_uncertain(rows: &[&str], is_page: bool) -> bool {
    let mut with_placeholders = Vec::new();
    let may_open = |row: &str| memchr::memchr2(b'{', b'<', row.as_bytes()).is_some();
    for (index, row) in rows.iter().enumerate().filter(|(_, row)| may_open(row)) {
        let is_inner = index > 0 && index + 1 < rows.len();
        for (open, close) in DELIMITERS {
            if let Some((before, rest)) = row.split_once(open)
                && let Some((inside, after)) = rest.split_once(close)
                && (may_hold_drawing(after) || is_inner && is_blank(before))
            {
                if is_page || open != "{{" || !is_placeholder(before, inside) {
                    return true;
                }
                with_placeholders.push(index);
            }
        }
    }
    let fits = |&index: &usize| fits_as_written(rows, index);
    !with_placeholders.is_empty() && !with_placeholders.iter().any(fits)
}

/// `{{name}}` and `${{ name }}`, which documents about templates and workflows show as they are.
fn is_placeholder(before: &str, inside: &str) -> bool {
    before.ends_with('$') || (inside.chars()).all(|glyph| glyph.is_alphanumeric() || glyph == '_')
}

/// Whether a row's drawing ends in the same column as that of a row next to it.
fn fits_as_written(rows: &[&str], index: usize) -> bool {
    let is_text = |glyph: char| !may_hold_drawing(glyph.encode_utf8(&mut [0; 4]));
    let end = |row: &&str| row.trim_end_matches(is_text).width();
    let mut neighbours = [index.wrapping_sub(1), index + 1].into_iter();
    neighbours.any(|other| rows.get(other).map(end) == Some(end(&rows[index])))
}
