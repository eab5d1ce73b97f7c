//! Converts between byte offsets and the protocol's positions.

use std::ops::Range;

use ropey::{Rope, RopeSlice};
use tower_lsp::lsp_types::{self as lsp, Position};

/// What a position's `character` counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Encoding {
    Utf8,
    #[default]
    Utf16,
}

/// A byte offset that a client named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Offset {
    pub byte: usize,
    /// Whether the position made sense: on a line that exists, and not inside a character.
    pub is_exact: bool,
}

impl Encoding {
    /// The nearest offset at or before `position`. A column past its line stands for the line's end.
    pub(super) fn offset(self, text: &Rope, position: Position) -> Offset {
        let Some(line) = text.get_line(position.line as usize) else {
            return Offset {
                byte: text.len_bytes(),
                is_exact: false,
            };
        };
        let line = without_line_end(line);
        let units = self.length(line).min(position.character as usize);
        let before = line.slice(
            ..match self {
                Self::Utf8 => line.byte_to_char(units),
                Self::Utf16 => line.utf16_cu_to_char(units),
            },
        );
        Offset {
            byte: text.line_to_byte(position.line as usize) + before.len_bytes(),
            is_exact: self.length(before) == units,
        }
    }

    pub(super) fn range(self, text: &Rope, bytes: Range<usize>) -> lsp::Range {
        lsp::Range::new(
            self.position(text, bytes.start),
            self.position(text, bytes.end),
        )
    }

    fn position(self, text: &Rope, byte: usize) -> Position {
        let line = text.byte_to_line(byte);
        let before = text.byte_slice(text.line_to_byte(line)..byte);
        Position::new(line as u32, self.length(before) as u32)
    }

    fn length(self, text: RopeSlice) -> usize {
        match self {
            Self::Utf8 => text.len_bytes(),
            Self::Utf16 => text.len_utf16_cu(),
        }
    }
}

fn without_line_end(line: RopeSlice) -> RopeSlice {
    let backwards = line.bytes_at(line.len_bytes()).reversed();
    let line_end = backwards.take_while(|byte| matches!(byte, b'\r' | b'\n'));
    line.byte_slice(..line.len_bytes() - line_end.count())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offset(encoding: Encoding, line: u32, character: u32) -> (usize, bool) {
        let text = Rope::from_str("a😀│\r\nb");
        let offset = encoding.offset(&text, Position::new(line, character));
        (offset.byte, offset.is_exact)
    }

    #[test]
    fn positions_round_trip() {
        let text = "a😀│\n\né\u{301}x";
        let rope = Rope::from_str(text);
        for encoding in [Encoding::Utf8, Encoding::Utf16] {
            for byte in (0..=text.len()).filter(|&byte| text.is_char_boundary(byte)) {
                let is_exact = true;
                let position = encoding.position(&rope, byte);
                assert_eq!(encoding.offset(&rope, position), Offset { byte, is_exact });
            }
        }
    }

    #[test]
    fn a_column_past_its_line_stops_before_the_line_end() {
        assert_eq!(offset(Encoding::Utf16, 0, 99), (8, true));
        assert_eq!(offset(Encoding::Utf8, 1, u32::MAX), (11, true));
    }

    #[test]
    fn positions_that_make_no_sense_are_inexact() {
        assert_eq!(offset(Encoding::Utf16, 0, 2), (1, false));
        assert_eq!(offset(Encoding::Utf8, 0, 6), (5, false));
        assert_eq!(offset(Encoding::Utf16, 2, 0), (11, false));
    }

    /// Any dependency could switch on ropey's `unicode_lines`.
    #[test]
    fn only_the_protocols_line_ends_count() {
        let text = Rope::from_str("a\u{b}\u{c}\u{85}\u{2028}\u{2029}b\nc\r\nd\re");
        assert_eq!(text.len_lines(), 4);
    }
}
