//! Lines and columns of a file's bytes.

use memchr::memrchr2;

use crate::source::{count_ends, line_start};

/// A place in a file. It moves from finding to finding, so that no text is counted twice.
#[derive(Clone, Copy)]
pub(in crate::cli) struct Place {
    pub byte: usize,
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
}

impl Place {
    /// The start of `text`. A byte-order mark is no part of the first line.
    pub fn start(text: &str) -> Self {
        Self {
            byte: text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len(),
            line: 1,
            column: 1,
        }
    }

    /// The start of a `line` that is known to hold `byte`, if it is a later one than this place's.
    pub fn skipped_to(self, text: &str, byte: usize, line: usize) -> Self {
        if line <= self.line {
            return self;
        }
        Self {
            byte: line_start(text, byte),
            line,
            column: 1,
        }
    }

    pub fn moved_to(self, text: &str, byte: usize) -> Self {
        let from = if byte < self.byte {
            Self::start(text)
        } else {
            self
        };
        let passed = &text[from.byte..byte];
        let mut place = Self { byte, ..from };
        let last_line = memrchr2(b'\n', b'\r', passed.as_bytes()).map_or(0, |end| end + 1);
        if last_line > 0 {
            place.line += count_ends(text, from.byte..byte);
            place.column = 1;
        }
        place.column += passed[last_line..].chars().count();
        place
    }
}
