//! Turns text into cells, one a display column.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::glyph::{box_drawing_cell, classify};
use super::width::grapheme_width;
use super::{Cell, Column, Kind, Strokes};
use crate::config::AmbiguousWidth;

/// The cell of each printable ASCII character that is never a stroke. Other bytes have no width.
static PLAIN_CELLS: [Cell; 256] = {
    let mut table = [Cell::BLANK; 256];
    let mut index = 0;
    while index < table.len() {
        let byte = index as u8;
        table[index] = match byte {
            b' ' => Cell::BLANK,
            b'!'..=b'~' if !may_be_stroke(byte) => Cell::text(byte as char),
            _ => Cell {
                width: 0,
                ..Cell::BLANK
            },
        };
        index += 1;
    }
    table
};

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
    /// After the `filled` ones, there is room for a cell for each byte that is left.
    pub cells: Vec<Cell>,
    pub filled: usize,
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
            cells: vec![Cell::BLANK; text.len()],
            filled: 0,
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
    pub fn push_row(&mut self, start: usize) -> usize {
        let (text, bytes) = (self.text, self.text.as_bytes());
        let is_narrow = self.ambiguous == AmbiguousWidth::Narrow;
        let (mut at, mut segmented) = (start, start);
        (self.first, self.has_suspect) = (self.filled, false);
        loop {
            at += self.push_plain(&bytes[at..]);
            at += match bytes[at..] {
                [0xe2, high @ (0x94 | 0x95), low, ..] if is_narrow => {
                    self.push_run(box_drawing_cell((high & 1) << 6 | low & 0x3f), at, 3)
                }
                [] | [b'\n', ..] => return at,
                [byte @ b' '..=b'~', ..] => self.push_suspect(byte, at),
                _ => match text[at..].chars().next().filter(stands_alone) {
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

    fn column(&self) -> Column {
        (self.filled - self.first) as Column
    }

    fn grapheme_at(&self, at: usize) -> &'a str {
        self.text[at..].graphemes(true).next().unwrap_or_default()
    }

    /// Returns how many bytes are plain.
    fn push_plain(&mut self, bytes: &[u8]) -> usize {
        let mut count = 0;
        for (cell, &byte) in self.cells[self.filled..].iter_mut().zip(bytes) {
            *cell = PLAIN_CELLS[usize::from(byte)];
            if cell.width == 0 {
                break;
            }
            count += 1;
        }
        self.filled += count;
        count
    }

    /// Pushes ASCII that may be a stroke. Returns how many bytes it took.
    fn push_suspect(&mut self, byte: u8, at: usize) -> usize {
        let cell = Cell::text(char::from(byte));
        let before = self.text.as_bytes().get(at.wrapping_sub(1));
        if matches!(byte, b'v' | b'V' | b'.' | b'\'')
            && before.is_some_and(u8::is_ascii_alphanumeric)
        {
            self.cells[self.filled] = cell;
            self.filled += 1;
            return 1;
        }
        self.has_suspect = true;
        self.push_run(cell, at, 1)
    }

    /// Pushes a narrow glyph of `size` bytes, and its repeats if it may be a line. Returns their bytes.
    #[inline(always)]
    fn push_run(&mut self, cell: Cell, at: usize, size: usize) -> usize {
        let mut count = 1;
        self.cells[self.filled] = cell;
        if cell.kind == Kind::Line || matches!(cell.glyph, '-' | '=') {
            let bytes = &self.text.as_bytes()[at..];
            count += shared_length(bytes, &bytes[size..]) / size;
            self.cells[self.filled..][..count].fill(cell);
        }
        self.finish_piece(count, at..at + count * size)
    }

    /// Takes the next `width` cells for the glyphs in `bytes`. Returns how many bytes those are.
    #[inline(always)]
    fn finish_piece(&mut self, width: usize, bytes: Range<usize>) -> usize {
        let column = self.column();
        self.pieces.push(Piece {
            columns: column..column + width as Column,
            bytes: bytes.start as u32..bytes.end as u32,
        });
        self.filled += width;
        bytes.len()
    }

    /// Takes back the character before `at` if what follows joins it. Returns where to go on from.
    fn take_back(&mut self, at: usize) -> usize {
        let last = self.text.floor_char_boundary(at - 1);
        if last + self.grapheme_at(last).len() <= at {
            return at;
        }
        self.split_run(at);
        let piece = self.pieces.pop_if(|piece| piece.bytes.end as usize == at);
        self.filled -= piece.map_or(1, |piece| piece.columns.len());
        last
    }

    /// If a run ends at the byte `end`, makes its last glyph a piece of its own.
    fn split_run(&mut self, end: usize) {
        let is_run = |piece: &&mut Piece| {
            piece.bytes.end as usize == end
                && piece.columns.len() > 1
                && self.cells[self.filled - 1].width == 1
        };
        if let Some(run) = self.pieces.last_mut().filter(is_run) {
            let size = run.bytes.len() / run.columns.len();
            run.columns.end -= 1;
            run.bytes.end -= size as u32;
            self.filled -= 1;
            self.finish_piece(1, end - size..end);
        }
    }

    /// Returns the grapheme's length in bytes.
    fn push_grapheme(&mut self, bytes: Range<usize>) -> usize {
        let grapheme = &self.text[bytes.clone()];
        let mut chars = grapheme.chars();
        let only = chars.next().filter(|_| chars.next().is_none());
        let glyph = only.unwrap_or(char::REPLACEMENT_CHARACTER);
        let width = match glyph {
            '\t' => self.tab_stop - self.column() as usize % self.tab_stop,
            _ => grapheme_width(grapheme, self.ambiguous).min(usize::from(u8::MAX)),
        };
        self.has_suspect |= matches!(glyph, '↑' | '↓');
        self.has_tab |= glyph == '\t';
        self.has_block |= glyph == '█';
        if width > bytes.len() {
            self.cells.resize(self.cells.len() + width, Cell::BLANK);
        }
        let (kind, strokes) = classify(glyph);
        let cell = Cell {
            glyph,
            kind,
            strokes,
            width: 0,
        };
        if width > 0 {
            self.cells[self.filled..][..width].fill(cell);
            self.cells[self.filled].width = width as u8;
        } else {
            self.freeze_last(bytes.start);
        }
        self.finish_piece(width, bytes)
    }

    /// An invisible character shares the cell before it, which must then not be resized.
    fn freeze_last(&mut self, at: usize) {
        self.split_run(at);
        let row = &mut self.cells[self.first..self.filled];
        let last = row.iter().rposition(|cell| cell.width > 0).unwrap_or(0);
        let shared = row[last..].iter_mut();
        for cell in shared.filter(|cell| !cell.strokes.has_any(Strokes::VERTICAL)) {
            (cell.glyph, cell.kind, cell.strokes) =
                (char::REPLACEMENT_CHARACTER, Kind::Text, Strokes::NONE);
        }
    }
}

/// How many bytes two slices start with alike.
pub(crate) fn shared_length(left: &[u8], right: &[u8]) -> usize {
    let mut length = 0;
    for (left, right) in left.as_chunks().0.iter().zip(right.as_chunks().0) {
        let difference = u64::from_le_bytes(*left) ^ u64::from_le_bytes(*right);
        if difference != 0 {
            return length + difference.trailing_zeros() as usize / 8;
        }
        length += 8;
    }
    let rest = left[length..].iter().zip(&right[length..]);
    length + rest.take_while(|(left, right)| left == right).count()
}

const fn may_be_stroke(byte: u8) -> bool {
    matches!(
        byte,
        b'-' | b'=' | b'|' | b'+' | b'<' | b'>' | b'^' | b'v' | b'V' | b'.' | b'\''
    )
}

/// Common characters that never join the one before them: letters, arrows, shapes and CJK.
/// And a carriage return, which must not take the row's end for part of itself.
fn stands_alone(glyph: &char) -> bool {
    matches!(glyph, '\r' | '\u{c0}'..='\u{24f}' | '\u{2010}'..='\u{2027}' | '\u{2190}'..='\u{21ff}' | '\u{2500}'..='\u{25ff}' | '\u{3041}'..='\u{3096}' | '\u{30a1}'..='\u{30fc}' | '\u{4e00}'..='\u{9fff}' | '\u{ac00}'..='\u{d7a3}')
}

#[cfg(test)]
mod tests {
    use unicode_segmentation::UnicodeSegmentation;

    use crate::config::AmbiguousWidth;
    use crate::grid::{Column, Grid, Strokes, display_width};
    use crate::source::Point;

    fn texts() -> impl Iterator<Item = (String, AmbiguousWidth)> {
        let pieces = [
            " ",
            "a",
            "1",
            "-",
            "---",
            "+",
            "|",
            ">",
            "─",
            "────",
            "│",
            "▶",
            "→",
            "図",
            "か",
            "한",
            "é",
            "👩",
            "🌾",
            "🇳",
            "🏽",
            "\u{301}",
            "\u{3099}",
            "\u{200b}",
            "\u{200d}",
            "\u{fe0f}",
            "\u{20e3}",
            "\u{11a8}",
            "\u{600}",
            "\r",
            "\n",
        ];
        let mut rng = fastrand::Rng::with_seed(1);
        let modes = [AmbiguousWidth::Narrow, AmbiguousWidth::Wide].into_iter();
        let text = move |mode| ((0..8).filter_map(|_| rng.choice(pieces)).collect(), mode);
        modes.cycle().take(6000).map(text)
    }

    #[test]
    fn the_short_cuts_agree_with_plain_segmenting() {
        for (text, ambiguous) in texts() {
            let grid = Grid::new(&text, ambiguous, 4);
            for (row, own) in text.split('\n').enumerate() {
                let mut column = 0;
                for (byte, grapheme) in own.grapheme_indices(true) {
                    assert_eq!(grid.column(Point { row, byte }), column, "{text:?}");
                    for _ in 0..display_width(grapheme, ambiguous) {
                        assert_eq!(grid.byte(row, column), byte, "{text:?}");
                        column += 1;
                    }
                }
                assert_eq!((grid.width(row), grid.text(row)), (column, own), "{text:?}");
            }
        }
    }

    #[test]
    fn the_listed_strokes_are_the_drawn_cells() {
        for (text, ambiguous) in texts() {
            let grid = Grid::new(&text, ambiguous, 4);
            for row in 0..grid.height() {
                let is_drawn = |&column: &Column| grid.at(row, column).strokes != Strokes::NONE;
                let listed = grid.strokes(row).flat_map(|(columns, _)| columns);
                assert!(listed.eq((0..grid.width(row)).filter(is_drawn)), "{text:?}");
            }
        }
    }
}
