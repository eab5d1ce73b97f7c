//! Splits a row into its prefix, its suffix and what lies between.

use std::ops::Range;

use crate::config::frame::{Choices, LineKind};

/// A row's parts. An affix is `None` if the row has nothing like it.
pub(super) struct Parts<'a> {
    pub prefix: Option<Affix<'a>>,
    pub body: Range<usize>,
    pub suffix: Option<Affix<'a>>,
    /// Where the row ends, less any trailing spaces that its kind has no room for.
    pub end: usize,
}

/// An affix as it stands in the row, where its runs may have the wrong length, and as declared.
#[derive(Clone, Copy, Default)]
pub(super) struct Affix<'a> {
    pub found: &'a str,
    pub declared: &'a str,
}

impl<'a> Parts<'a> {
    pub fn new(row: &'a str, kind: &'a LineKind) -> Self {
        let prefix = best(&kind.prefix, |declared| {
            if row.starts_with(declared) {
                return Some(&row[..declared.len()]);
            }
            Some(&row[..resized_length(row.chars(), declared.chars())?])
        });
        let start = prefix.map_or(0, |prefix| prefix.found.len());

        let suffixes = kind.suffix.as_slice();
        let may_end_in_space = match &kind.glyphs {
            _ if !suffixes.is_empty() => suffixes.iter().any(|suffix| suffix.ends_with(' ')),
            Some(glyphs) => glyphs.contains(' '),
            None => true,
        };
        let rest = &row[start..];
        let rest = if may_end_in_space {
            rest
        } else {
            rest.trim_end_matches(' ')
        };
        let suffix = best(&kind.suffix, |declared| {
            if rest.ends_with(declared) {
                return Some(&rest[rest.len() - declared.len()..]);
            }
            let length = resized_length(rest.chars().rev(), declared.chars().rev())?;
            Some(&rest[rest.len() - length..])
        });
        let end = start + rest.len();
        Self {
            prefix,
            body: start..end - suffix.map_or(0, |suffix| suffix.found.len()),
            suffix,
            end,
        }
    }
}

impl Affix<'_> {
    pub fn is_right(self) -> bool {
        self.found == self.declared
    }
}

/// The choice that the row has exactly, or else the first that it resembles.
fn best<'a>(choices: &'a Choices, find: impl Fn(&str) -> Option<&'a str>) -> Option<Affix<'a>> {
    if choices.as_slice().is_empty() {
        return Some(Affix::default());
    }
    let affix = |declared: &'a String| {
        Some(Affix {
            found: find(declared)?,
            declared,
        })
    };
    let affixes = choices.as_slice().iter().filter_map(affix);
    affixes.min_by_key(|affix| !affix.is_right())
}

/// How many bytes of `row` show `affix`, if its runs of spaces and of line may be any length.
fn resized_length(
    row: impl Iterator<Item = char>,
    affix: impl Iterator<Item = char>,
) -> Option<usize> {
    let affix: Vec<char> = affix.collect();
    let mut runs = affix.chunk_by(|one, other| one == other).peekable();
    let mut row = row.peekable();
    let mut length = 0;
    let mut take = |glyph: char, most: usize| {
        let run = std::iter::from_fn(|| row.next_if_eq(&glyph));
        let count = run.take(most).count();
        length += count * glyph.len_utf8();
        count
    };
    if affix.first() != Some(&' ') {
        take(' ', usize::MAX);
    }
    while let Some(run) = runs.next() {
        let glyph = run[0];
        let stretches = glyph == ' ' || (run.len() > 1 && !glyph.is_alphanumeric());
        // Beyond the affix's last run, more of the same belongs to the text.
        let is_inner = runs.peek().is_some();
        let count = take(
            glyph,
            if stretches && is_inner {
                usize::MAX
            } else {
                run.len()
            },
        );
        let least = if stretches {
            usize::from(glyph != ' ')
        } else {
            run.len()
        };
        if count < least {
            return None;
        }
    }
    Some(length)
}
