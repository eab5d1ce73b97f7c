//! Turns text into cells, one a display column.

use std::iter::repeat_n;
use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::ascii::may_be_stroke;
use super::glyph::box_drawing_cell;
use super::scan::{Chunk, Offsets, shared_length};
use super::width::grapheme_width;
use super::{Cell, Column, Kind, Strokes};
use crate::config::AmbiguousWidth;

/// A grapheme, or a run of one line glyph, that is not plain ASCII. Between two pieces a byte is a
/// column and nothing is drawn, so a row's pieces both map its bytes and list its strokes.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub columns: Range<Column>,
    /// In the whole text.
    pub bytes: Range<u32>,
}

pub(super) struct Layout<'a> {
    text: &'a str,
    ambiguous: AmbiguousWidth,
    tab_stop: usize,
    pub cells: Vec<Cell>,
    pub pieces: Vec<Piece>,
    pub has_tab: bool,
    pub has_block: bool,
    /// Whether the row in hand has a character whose neighbours decide its kind.
    pub has_suspect: bool,
    /// The first cell of the row in hand.
    first: usize,
}

impl<'a> Layout<'a> {
    pub fn new(text: &'a str, ambiguous: AmbiguousWidth, tab_stop: usize) -> Self {
        Self {
            text,
            ambiguous,
            tab_stop,
            cells: Vec::with_capacity(text.len() + Chunk::SIZE),
            pieces: Vec::with_capacity(text.len() / 8),
            has_tab: false,
            has_block: false,
            has_suspect: false,
            first: 0,
        }
    }

    /// Lays out the row that starts at the byte `start`. Returns the byte at which it ends.
    ///
    /// Segmenting is slow, so it is kept for the characters that may join the one before them.
    #[inline(never)]
    pub fn push_row(&mut self, start: usize) -> usize {
        let (text, bytes) = (self.text, self.text.as_bytes());
        let is_narrow = self.ambiguous == AmbiguousWidth::Narrow;
        let (mut at, mut segmented) = (start, start);
        (self.first, self.has_suspect) = (self.cells.len(), false);
        loop {
            at += match bytes[at..] {
                [0xe2, high @ (0x94 | 0x95), low, ..] if is_narrow => {
                    self.push_box_drawing(box_drawing_cell((high & 1) << 6 | low & 0x3f), at)
                }
                [] | [b'\n', ..] => return at,
                [b' '..=b'~', ..] => self.push_ascii(at),
                _ => match text[at..].chars().next().filter(stands_alone) {
                    Some(glyph) if is_wide_letter(glyph) => self.push_wide_letter(glyph, at),
                    Some(glyph) => self.push_grapheme(at..at + glyph.len_utf8()),
                    None => {
                        if at > segmented {
                            at = self.take_back(at);
                        }
                        segmented = at + self.grapheme_at(at).len();
                        self.push_grapheme(at..segmented)
                    }
                },
            };
        }
    }

    /// Takes a row as it was laid out at the byte `from` of another text, to stand at the byte `to`.
    pub fn copy_row(&mut self, cells: &[Cell], pieces: &[Piece], from: usize, to: usize) {
        let moved = |byte: u32| byte - from as u32 + to as u32;
        self.cells.extend_from_slice(cells);
        self.pieces.extend(pieces.iter().map(|piece| Piece {
            columns: piece.columns.clone(),
            bytes: moved(piece.bytes.start)..moved(piece.bytes.end),
        }));
    }

    fn column(&self) -> Column {
        (self.cells.len() - self.first) as Column
    }

    fn grapheme_at(&self, at: usize) -> &'a str {
        self.text[at..].graphemes(true).next().unwrap_or_default()
    }

    /// Pushes the printable ASCII from `start` on. Returns how many bytes that is.
    fn push_ascii(&mut self, start: usize) -> usize {
        let (bytes, first) = (self.text.as_bytes(), self.cells.len());
        let (mut at, mut noted) = (start, start);
        loop {
            let chunk = Chunk::of(&bytes[at..]);
            let (printable, suspects) = chunk.survey();
            self.cells.extend_from_slice(&Cell::all_ascii(chunk.bytes));
            if suspects.first().is_some() {
                noted = self.note_suspects(suspects, at, noted);
            }
            at += printable;
            if printable < Chunk::SIZE {
                self.cells.truncate(first + at - start);
                return at - start;
            }
        }
    }

    /// Notes the `suspects` of the last chunk, which starts at `at`, from the byte `noted` on.
    /// Returns how far that got.
    #[inline(never)]
    fn note_suspects(&mut self, mut suspects: Offsets, at: usize, mut noted: usize) -> usize {
        let column = self.column() as usize - Chunk::SIZE;
        suspects.pass(noted.saturating_sub(at));
        while let Some(offset) = suspects.first() {
            noted = self.note_suspect(at + offset, column + offset);
            suspects.pass(noted - at);
        }
        noted
    }

    /// Notes ASCII that may be a stroke, and its repeats if it may be a line. Returns where they end.
    fn note_suspect(&mut self, at: usize, column: usize) -> usize {
        let bytes = self.text.as_bytes();
        let byte = |at: usize| bytes.get(at).copied().unwrap_or(b' ');
        if !may_be_stroke([byte(at.wrapping_sub(1)), bytes[at], byte(at + 1)]) {
            return at + 1;
        }
        let count = match bytes[at] {
            b'-' | b'=' => 1 + shared_length(&bytes[at..], &bytes[at + 1..]),
            _ => 1,
        };
        self.has_suspect = true;
        self.pieces.push(Piece {
            columns: column as Column..(column + count) as Column,
            bytes: at as u32..(at + count) as u32,
        });
        at + count
    }

    /// Pushes a narrow glyph of the Box Drawing block, and its repeats if it is a line.
    /// Returns how many bytes they are.
    fn push_box_drawing(&mut self, cell: Cell, at: usize) -> usize {
        const SIZE: usize = '─'.len_utf8();
        let mut count = 1;
        if cell.kind() == Kind::Line {
            let bytes = &self.text.as_bytes()[at..];
            count += shared_length(bytes, &bytes[SIZE..]) / SIZE;
            self.cells.extend(repeat_n(cell, count));
        } else {
            self.cells.push(cell);
        }
        self.note_piece(count, at..at + count * SIZE)
    }

    /// Notes that the last `width` cells show `bytes`. Returns how many bytes those are.
    #[inline(always)]
    fn note_piece(&mut self, width: usize, bytes: Range<usize>) -> usize {
        let end = self.column();
        self.pieces.push(Piece {
            columns: end - width as Column..end,
            bytes: bytes.start as u32..bytes.end as u32,
        });
        bytes.end - bytes.start
    }

    /// Takes back the character before `at` if what follows joins it. Returns where to go on from.
    fn take_back(&mut self, at: usize) -> usize {
        let last = self.text.floor_char_boundary(at - 1);
        if last + self.grapheme_at(last).len() <= at {
            return at;
        }
        self.split_run(at);
        let piece = self.pieces.pop_if(|piece| piece.bytes.end as usize == at);
        let width = piece.map_or(1, |piece| piece.columns.len());
        self.cells.truncate(self.cells.len() - width);
        last
    }

    /// If a run ends at the byte `end`, makes its last glyph a piece of its own.
    fn split_run(&mut self, end: usize) {
        let is_run = |piece: &&mut Piece| {
            piece.bytes.end as usize == end
                && piece.columns.len() > 1
                && self.cells.last().is_some_and(|cell| cell.width() == 1)
        };
        if let Some(run) = self.pieces.last_mut().filter(is_run) {
            let size = run.bytes.len() / run.columns.len();
            run.columns.end -= 1;
            run.bytes.end -= size as u32;
            self.note_piece(1, end - size..end);
        }
    }

    /// Returns its length in bytes.
    fn push_wide_letter(&mut self, glyph: char, at: usize) -> usize {
        let cell = Cell::of(Some(glyph), 2);
        self.cells.extend_from_slice(&[cell, cell.repeated()]);
        self.note_piece(2, at..at + glyph.len_utf8())
    }

    /// Returns the grapheme's length in bytes.
    fn push_grapheme(&mut self, bytes: Range<usize>) -> usize {
        let grapheme = &self.text[bytes.clone()];
        let mut chars = grapheme.chars();
        let only = chars.next().filter(|_| chars.next().is_none());
        let width = match only {
            Some('\t') => self.tab_stop - self.column() as usize % self.tab_stop,
            _ => grapheme_width(grapheme, self.ambiguous).min(usize::from(u8::MAX)),
        };
        self.has_suspect |= matches!(only, Some('↑' | '↓'));
        self.has_tab |= only == Some('\t');
        self.has_block |= only == Some('█');
        if width > 0 {
            let cell = Cell::of(only, width as u8);
            self.cells.push(cell);
            self.cells.extend(repeat_n(cell.repeated(), width - 1));
        } else {
            self.freeze_last(bytes.start);
        }
        self.note_piece(width, bytes)
    }

    /// An invisible character shares the cell before it, which must then not be resized.
    fn freeze_last(&mut self, at: usize) {
        self.split_run(at);
        let row = &mut self.cells[self.first..];
        let last = row.iter().rposition(|cell| cell.width() > 0).unwrap_or(0);
        let shared = row[last..].iter_mut();
        for cell in shared.filter(|cell| !cell.strokes().has_any(Strokes::VERTICAL)) {
            *cell = Cell::of(None, cell.width());
        }
    }
}

/// Common characters that never join the one before them: letters, signs, shapes, emoji and CJK.
/// And a carriage return, which must not take the row's end for part of itself.
pub(super) fn stands_alone(glyph: &char) -> bool {
    matches!(
        glyph,
        '\r' | '\u{a0}'..='\u{2ff}'
            | '\u{370}'..='\u{482}'
            | '\u{2010}'..='\u{2027}'
            | '\u{2100}'..='\u{2bff}'
            | '\u{3000}'..='\u{3029}'
            | '\u{ff01}'..='\u{ff9d}'
            | '\u{1f300}'..='\u{1f3fa}'
            | '\u{1f400}'..='\u{1faff}'
    ) || is_wide_letter(*glyph)
}

/// Kana, Han and Hangul, which take two columns whatever the settings.
pub(super) fn is_wide_letter(glyph: char) -> bool {
    matches!(glyph, '\u{3041}'..='\u{3096}' | '\u{30a1}'..='\u{30fc}' | '\u{4e00}'..='\u{9fff}' | '\u{ac00}'..='\u{d7a3}')
}
