//! Plain text: one bare diagram, or one between each two markers.

use std::mem::take;

use super::lines::{after_bom, lines, trim_blank};
use super::marker::Marker;
use super::part::{Draft, Kind, Part};

pub(super) fn parts(text: &str) -> Vec<Part> {
    let mut parts = Vec::new();
    let bare = |rows, end| {
        let draft = Draft {
            kind: Kind::Bare,
            rows,
            prefix: String::new(),
            anchor: None,
        };
        [draft.into(), Part::BlockEnd(end)]
    };
    let mut rows = Vec::new();
    for line in lines(text, after_bom(text)..text.len()) {
        let Some(marker) = Marker::on_line(&text[line.clone()]) else {
            rows.push(line);
            continue;
        };
        let before = take(&mut rows);
        if !trim_blank(text, &before).is_empty() {
            parts.extend(bare(before, line.start));
        }
        parts.push(Part::Marker(marker, line.start));
    }
    if rows.is_empty() {
        rows.push(text.len()..text.len());
    }
    parts.extend(bare(rows, text.len()));
    parts
}
