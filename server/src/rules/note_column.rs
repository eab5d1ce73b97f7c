//! `note-column`: a trailing comment of a directory tree that is out of the others' column.

use std::iter;
use std::ops::Range;

use super::{Docs, Finding, Fix, Message, Safety, majority};
use crate::config::{AmbiguousWidth, Rule};
use crate::grid::{Column, Row, display_width};
use crate::source::{Edit, Span};

const BRANCHES: [&str; 10] = ["├─", "└─", "╰─", "┣━", "┗━", "|-", "`-", "+-", "\\-", "'-"];
const TRUNK: [char; 5] = ['│', '┃', '|', ' ', '\u{a0}'];
const MARKERS: [&str; 8] = ["#", "//", "/*", "<-", "<--", "←", "◄", "◀"];
/// After a single space, these may as well be part of a name.
const WEAK_MARKERS: [&str; 6] = ["-", "--", "–", "—", ";", "→"];

/// The text at the end of a row, after a gap.
struct Note {
    row: usize,
    /// The bytes of the spaces before it.
    gap: Range<usize>,
    column: usize,
    marker: &'static str,
    /// The rows below on which it goes on.
    more: Vec<Note>,
}

/// The findings in all the trees of a text, in order.
pub(crate) fn findings(text: &str, ambiguous: AmbiguousWidth) -> Vec<Finding> {
    let rows: Vec<&str> = text.split('\n').collect();
    let mut findings = Vec::new();
    let mut row = 0;
    while row < rows.len() {
        let tree = tree_at(&rows, row);
        row = tree.end.max(row + 1);
        let notes = notes(&rows, tree, ambiguous).unwrap_or_default();
        let Some(column) = majority(notes.iter().map(|note| note.column).collect()) else {
            continue;
        };
        let (right, wrong): (Vec<_>, Vec<_>) = notes.iter().partition(|note| note.column == column);
        // Notes that each follow their name after one space agree only by chance.
        if let Some(model) = right.iter().find(|note| note.gap.len() > 1) {
            findings.extend(wrong.iter().filter_map(|note| note.finding(model)));
        }
    }
    findings
}

/// The rows of the tree that starts on `first`, which is its root or its first entry.
fn tree_at(rows: &[&str], first: usize) -> Range<usize> {
    let is_entry = |row: usize| rows.get(row).is_some_and(|row| name_start(row).is_some());
    if !is_entry(first) && !is_entry(first + 1) {
        return first..first;
    }
    let is_hanging = |row: &str| row.starts_with(TRUNK) && !row.trim().is_empty();
    let belongs = |&row: &usize| is_entry(row) || is_hanging(rows[row]) || is_root(rows, row);
    let end = (first + 1..rows.len()).find(|row| !belongs(row));
    first..end.unwrap_or(rows.len())
}

/// Whether a row is one name, with or without a note, above an entry.
fn is_root(rows: &[&str], row: usize) -> bool {
    let mut words = rows[row].split_whitespace();
    rows.get(row + 1)
        .is_some_and(|next| name_start(next).is_some())
        && words
            .next()
            .is_some_and(|name| !name.starts_with(TRUNK) && marker(name).is_none())
        && words.next().is_none_or(|word| marker(word).is_some())
}

/// The byte at which the name starts, if the row is an entry: `│   └── name`.
fn name_start(row: &str) -> Option<usize> {
    let is_branch = |rest: &str| BRANCHES.iter().any(|branch| rest.starts_with(branch));
    let (at, _) = (row.char_indices())
        .find(|&(at, glyph)| is_branch(&row[at..]) || !TRUNK.contains(&glyph))?;
    let is_line = |glyph| matches!(glyph, '-' | ' ' | '\u{2500}'..='\u{257f}');
    let mut glyphs = row[at..].chars();
    glyphs.next();
    let name = glyphs.as_str().trim_start_matches(is_line);
    (is_branch(&row[at..]) && !name.is_empty()).then(|| row.len() - name.len())
}

fn marker(word: &str) -> Option<&'static str> {
    let mut known = MARKERS.into_iter().chain(WEAK_MARKERS);
    known.find(|&marker| word.trim_end_matches('─') == marker)
}

/// A tree's notes, unless moving one could push a stroke, or its column is uncertain.
fn notes(rows: &[&str], tree: Range<usize>, ambiguous: AmbiguousWidth) -> Option<Vec<Note>> {
    let is_stroke = |glyph| matches!(glyph, '│' | '┃' | '\u{250c}'..='\u{257f}');
    let mut notes: Vec<Note> = Vec::new();
    for row in tree {
        let text = rows[row].trim_end();
        let name = name_start(text);
        let start = name.unwrap_or(text.len() - text.trim_start_matches(TRUNK).len());
        let rest = &text[start..];
        if text.contains('\t') || rest.contains(is_stroke) || rest.ends_with(['|', '+']) {
            return None;
        }
        let note = |at: usize| Note {
            row,
            gap: text[..at].trim_end_matches(' ').len()..at,
            column: display_width(&text[..at], ambiguous),
            marker: text[at..].split(' ').next().and_then(marker).unwrap_or(""),
            more: Vec::new(),
        };
        if name.is_some() || is_root(rows, row) {
            notes.extend(note_start(rest).map(|at| note(start + at)));
        } else if let Some(above) = notes.last_mut()
            && above.row + above.more.len() + 1 == row
            && let line = note(start)
            && (above.column..=above.column + above.marker.len() + 1).contains(&line.column)
        {
            above.more.push(line);
        }
    }
    Some(notes)
}

/// The byte at which the note starts, in a name and what follows it.
fn note_start(entry: &str) -> Option<usize> {
    let mut starts = entry.match_indices(' ').map(|(at, _)| at + 1);
    starts.find(|&at| {
        let marker = entry[at..].split(' ').next().and_then(marker);
        marker.is_some_and(|own| MARKERS.contains(&own) || entry[..at].ends_with("  "))
    })
}

impl Note {
    /// The finding that moves it to the column of `model`, if its name leaves room for that.
    fn finding(&self, model: &Self) -> Option<Finding> {
        let shift = model.column as isize - self.column as isize;
        let moved = |line: &Self| {
            let width = line.gap.len().checked_add_signed(shift)?;
            let kept = width.min(line.gap.len());
            let (row, bytes) = (line.row, line.gap.start + kept..line.gap.end);
            (width > 0).then(|| Edit {
                span: Span { row, bytes },
                text: " ".repeat(width - kept),
            })
        };
        let lines = iter::once(self).chain(&self.more);
        let edits = lines.map(moved).collect::<Option<_>>()?;
        let at = |message: Message, note: &Self| {
            message.column(Row::from_index(self.row), Column::from_index(note.column))
        };
        let message = at(Message::new("note at "), self).text(", expected ");
        Some(Finding {
            rule: Rule::NoteColumn,
            span: self.span(),
            message: at(message, model),
            related: Some((model.span(), Message::new("most notes start here"))),
            fix: Some(Fix::Edits {
                title: "Line up note",
                safety: Safety::Safe,
                edits,
            }),
            quiet: false,
        })
    }

    fn span(&self) -> Span {
        Span {
            row: self.row,
            bytes: self.gap.end..self.gap.end + self.marker.len(),
        }
    }
}

/// Whether a file's raw bytes have a branch. A tree in ASCII has no border to be known by.
#[cfg(feature = "cli")]
pub(crate) fn may_hold_tree(bytes: &[u8]) -> bool {
    let is_found = |branch: &&str| memchr::memmem::find(bytes, branch.as_bytes()).is_some();
    BRANCHES.iter().any(is_found)
}

pub(super) const DOCS: Docs = Docs {
    summary: "A directory tree's comment out of its column (off by default)",
    fix: "safe",
    explanation: "\
Where more than half of a tree's trailing comments start in one column, the others go there too. A
comment starts with a word such as `#`, `//`, `<-` or `←`, or with a dash after two spaces. One that
goes on in the rows below moves as a whole.

A name that is too long for the column keeps its comment where it is. A tree that holds a tab, or has
a wall or another drawing to its right, is left alone.

Give the rule a severity to switch it on:

```toml
[rules]
note-column = \"warning\"
```",
    wrong: "\
orchard/
├── rows.csv     # one line a tree
├── pests.csv     # sightings
└── harvest/     # one file a year",
    right: "\
orchard/
├── rows.csv     # one line a tree
├── pests.csv    # sightings
└── harvest/     # one file a year",
};
