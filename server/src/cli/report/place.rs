//! Lines and columns of a file's bytes.

use memchr::memchr2_iter;

/// A place in a file. It moves from finding to finding, so that no text is counted twice.
#[derive(Clone, Copy)]
pub(super) struct Place {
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

    pub fn moved_to(self, text: &str, byte: usize) -> Self {
        let from = if byte < self.byte {
            Self::start(text)
        } else {
            self
        };
        let passed = &text[from.byte..byte];
        let mut place = Self { byte, ..from };
        let mut line_start = 0;
        for end in memchr2_iter(b'\n', b'\r', passed.as_bytes()) {
            let is_cr_of_crlf = text.as_bytes()[from.byte + end..].starts_with(b"\r\n");
            place.line += usize::from(!is_cr_of_crlf);
            place.column = 1;
            line_start = end + 1;
        }
        place.column += passed[line_start..].chars().count();
        place
    }
}
