//! ascii-guard's markers where a host has no comment: it honours them anywhere on any line.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::lines::{is_blank, line_around};
use super::marker::Marker;
use super::part::{Draft, Part};

static OPENER: LazyLock<Finder> = LazyLock::new(|| Finder::new("<!-- ascii-guard-ignore"));

const NEXT: &str = "<!-- ascii-guard-ignore-next -->";

/// Of several on one line, the first of these counts.
const SPELLINGS: [&str; 3] = [
    NEXT,
    "<!-- ascii-guard-ignore -->",
    "<!-- ascii-guard-ignore-end -->",
];

/// A marker that the host's reader took for text.
struct Missed {
    line: Range<usize>,
    spelling: &'static str,
}

impl Missed {
    fn part(&self) -> Option<Part> {
        Marker::in_comment(self.spelling).map(|marker| Part::Marker(marker, self.line.start))
    }
}

/// `parts`, with the markers that they lack.
pub(super) fn honour(text: &str, parts: Vec<Part>) -> Vec<Part> {
    let mut missed = missed(text, &parts);
    if missed.is_empty() {
        return parts;
    }
    let mut all = Vec::new();
    for part in parts {
        let is_before = |marker: &mut Missed| part.start().is_some_and(|at| marker.line.end < at);
        while let Some(marker) = missed.pop_front_if(is_before) {
            all.extend(marker.part());
        }
        match part {
            Part::Draft(draft) => split(text, *draft, &mut missed, &mut all),
            other => all.push(other),
        }
    }
    all
}

fn missed(text: &str, parts: &[Part]) -> VecDeque<Missed> {
    let mut missed = VecDeque::new();
    let marker_place = |part: &Part| match part {
        Part::Marker(_, at) => Some(*at),
        _ => None,
    };
    let mut known = parts.iter().filter_map(marker_place).peekable();
    let mut next = 0;
    while let Some(found) = OPENER.find(&text.as_bytes()[next..]) {
        let line = line_around(text, next + found);
        next = line.end;
        while known.next_if(|&at| at < line.start).is_some() {}
        let mut spellings = SPELLINGS.into_iter();
        if known.peek().is_none_or(|&at| at > line.end)
            && let Some(spelling) = spellings.find(|&own| text[line.clone()].contains(own))
        {
            missed.push_back(Missed { line, spelling });
        }
    }
    missed
}

/// Cuts `draft` at the markers in it. There, an `ignore-next` covers the rows up to a blank one.
fn split(text: &str, draft: Draft, missed: &mut VecDeque<Missed>, parts: &mut Vec<Part>) {
    let end = draft.rows.last().map_or(0, |row| row.end);
    if missed.front().is_none_or(|marker| marker.line.start >= end) {
        return parts.push(draft.into());
    }
    let shown = draft.shown(text);
    let piece = |rows| draft.piece(&shown, rows).map(Part::from);
    let mut start = 0;
    while let Some(marker) = missed.pop_front_if(|marker| marker.line.start < end) {
        let row = (draft.rows).partition_point(|row| row.end <= marker.line.start);
        parts.extend(piece(start..row.max(start)));
        start = start.max(row + 1);
        if marker.spelling != NEXT {
            parts.extend(marker.part());
        } else if start == row + 1 {
            start += shown[start..]
                .iter()
                .take_while(|row| is_blank(row))
                .count();
            start += shown[start..]
                .iter()
                .take_while(|row| !is_blank(row))
                .count();
        }
    }
    parts.extend(piece(start..shown.len()));
}
