//! Turns a host's parts into blocks, under the settings and the markers in force.

use std::ops::Range;

use super::block::{Block, Body, Row};
use super::lines::{self, count_ends, line_start, prefix_width};
use super::marker::Suppressed;
use super::part::{Anchor, Draft, Kind, Part};
use super::{Context, Diagram};
use crate::config::{Rule, RuleSet, Settings};

/// The start of a line, and all that reading needs to know of the text before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Restart {
    pub byte: usize,
    pub line: usize,
    pub suppressed: Suppressed,
}

/// What a stretch of a file holds. Offsets and lines are the whole file's.
#[derive(Clone, Debug)]
pub(super) struct Reading {
    pub blocks: Vec<Block>,
    pub restarts: Vec<Restart>,
    /// The rules that markers up to the stretch's end switch off for the whole file.
    pub suppressed_in_file: RuleSet,
}

impl Reading {
    /// `text` is the file from `start` on, or a piece of that, and `parts` are what it holds.
    pub fn new(text: &str, parts: Vec<Part>, start: Restart, settings: &Settings) -> Self {
        let (mut blocks, mut restarts) = (Vec::new(), Vec::new());
        let mut suppressed = start.suppressed;
        let mut ending = ("\n", 0);
        // A byte and its line, from which to count on.
        let mut known = (0, start.line);
        let line_at = |(counted, line), byte| line + count_ends(text, counted..byte);
        for part in parts {
            match part {
                Part::Marker(marker, _) => suppressed.note(marker),
                Part::BlockEnd(_) => suppressed.pass_block(),
                Part::Restart(byte) => {
                    known = (byte, line_at(known, byte));
                    restarts.push(Restart {
                        byte: start.byte + byte,
                        line: known.1,
                        suppressed,
                    });
                }
                Part::Draft(draft) => {
                    let Some(first) = draft.rows.first() else {
                        continue;
                    };
                    if first.start >= ending.1 {
                        ending = lines::ending_near(text, first.start);
                    }
                    if let Some((origin, body)) =
                        build(text, *draft, suppressed.here(), ending.0, settings)
                    {
                        let first_line = line_at(known, origin);
                        let last = &body.rows[body.rows.len() - 1];
                        known = (origin + last.bytes.start, first_line + last.line);
                        blocks.push(Block {
                            origin: start.byte + origin,
                            first_line,
                            body,
                        });
                    }
                }
            }
        }
        Self {
            blocks,
            restarts,
            suppressed_in_file: suppressed.file,
        }
    }

    /// Applies what is off for the whole file, which only its end can tell.
    pub fn suppress(&mut self, rules: RuleSet) {
        for block in &mut self.blocks {
            let suppressed = &mut block.body.diagram.suppressed;
            *suppressed = suppressed.union(rules);
        }
    }
}

/// The origin and body of a draft that has rows, unless it is to be left alone.
fn build(
    text: &str,
    mut draft: Draft,
    suppressed: RuleSet,
    line_ending: &'static str,
    settings: &Settings,
) -> Option<(usize, Body)> {
    let mut diagram = Diagram {
        suppressed,
        ..Diagram::default()
    };
    let mut markup = None;
    match draft.kind {
        Kind::Code(tag) => {
            diagram.context = tag.context(settings)?;
            diagram.frame = tag.frame;
            if tag.nofix {
                diagram.suppressed = RuleSet::ALL;
            }
        }
        Kind::Bare => {}
        Kind::GridTable => diagram.is_grid_table = true,
        Kind::TooDeep => diagram.is_too_deep = true,
        Kind::Prose => diagram.context = Context::Prose,
        Kind::Html {
            tag,
            shown,
            markup: pieces,
            is_fragment,
        } => {
            if is_fragment {
                let others = Rule::ALL.into_iter().filter(|&rule| rule != Rule::Frame);
                diagram.suppressed = suppressed.union(others.collect());
            }
            diagram.context = tag.map_or(Some(Context::Drawing), |tag| tag.context(settings))?;
            (diagram.text, markup) = (shown, Some(Box::new(pieces)));
        }
    }

    let (origin, rows) = if markup.is_some() {
        html_rows(text, &draft.rows, &draft.prefix)
    } else {
        absorb_tabs(text, &mut draft.rows, &mut draft.prefix);
        diagram.text = joined(text, &draft.rows);
        plain_rows(text, &draft.rows, &draft.prefix)
    };

    // Among tabs and spaces, row 0 may start before the marker's place, which is then no place.
    let anchor = draft.anchor.and_then(|anchor| {
        let at = draft.rows[0].start.checked_sub(anchor.at)?;
        Some(Anchor { at, ..anchor })
    });
    let body = Body {
        diagram,
        rows,
        markup,
        prefix: draft.prefix,
        line_ending,
        anchor,
    };
    Some((origin, body))
}

/// Counts tabs that indent every row alike as prefix, since their width changes nothing.
fn absorb_tabs(text: &str, rows: &mut [Range<usize>], prefix: &mut String) {
    let shared = lines::shared_indent(rows.iter().map(|row| &text[row.clone()]));
    let tabs = shared.trim_end_matches(' ');
    lines::dedent(rows, tabs.len());
    prefix.push_str(tabs);
}

fn joined(text: &str, rows: &[Range<usize>]) -> String {
    let is_unbroken =
        |pair: &[Range<usize>]| text.as_bytes().get(pair[0].end..pair[1].start) == Some(b"\n");
    if rows.windows(2).all(is_unbroken) {
        return text[rows[0].start..rows[rows.len() - 1].end].to_owned();
    }
    let mut joined = String::with_capacity(rows.iter().map(|row| row.len() + 1).sum());
    for row in rows {
        joined.push_str(&text[row.clone()]);
        joined.push('\n');
    }
    joined.pop();
    joined
}

fn plain_rows(text: &str, rows: &[Range<usize>], prefix: &str) -> (usize, Vec<Row>) {
    let origin = line_start(text, rows[0].start);
    let row = |(line, bytes): (usize, &Range<usize>)| {
        let own = match text.as_bytes()[..bytes.start].last() {
            Some(b'\n') => "",
            _ => &text[line_start(text, bytes.start)..bytes.start],
        };
        Row {
            bytes: bytes.start - origin..bytes.end - origin,
            line,
            margin: prefix_width(own),
            prefix_lacking: match prefix {
                "" => 0,
                _ => prefix.strip_prefix(own).map_or(0, str::len),
            },
        }
    };
    (origin, rows.iter().enumerate().map(row).collect())
}

/// A row of HTML may start in mid-line, after a tag, and may span lines, inside one.
fn html_rows(text: &str, rows: &[Range<usize>], prefix: &str) -> (usize, Vec<Row>) {
    let origin = rows[0].start;
    let (mut line, mut previous) = (0, origin..origin);
    let row = |bytes: &Range<usize>| {
        line += count_ends(text, previous.start..bytes.start);
        let own = text[previous.end..bytes.start].rsplit_once(['\n', '\r']);
        previous = bytes.clone();
        let lacking = own.and_then(|(_, own)| prefix.strip_prefix(own));
        Row {
            bytes: bytes.start - origin..bytes.end - origin,
            line,
            margin: prefix_width(prefix),
            prefix_lacking: lacking.map_or(0, str::len),
        }
    };
    (origin, rows.iter().map(row).collect())
}
