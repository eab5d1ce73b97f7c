//! Turns a row's text into cells, one a display column.

use unicode_segmentation::UnicodeSegmentation;

use super::glyph::{classify, classify_box_drawing};
use super::width::grapheme_width;
use super::{Cell, Kind, Strokes};
use crate::config::AmbiguousWidth;

/// The printable ASCII that is no suspect.
const IS_PLAIN: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = b' ';
    while byte <= b'~' {
        table[byte as usize] = !is_suspect(byte);
        byte += 1;
    }
    table
};

pub(super) struct Layout {
    pub ambiguous: AmbiguousWidth,
    pub tab_stop: usize,
    pub cells: Vec<Cell>,
    /// The columns, in the last row, of the characters whose neighbours decide their kind.
    pub suspects: Vec<usize>,
}

impl Layout {
    /// Segmenting is slow, so it is kept for the characters that may join the one before them.
    pub fn push_row(&mut self, text: &str) {
        let (bytes, first) = (text.as_bytes(), self.cells.len());
        let is_narrow = self.ambiguous == AmbiguousWidth::Narrow;
        let (mut at, mut segmented) = (0, 0);
        self.suspects.clear();
        while at < bytes.len() {
            at += match bytes[at..] {
                [b' '..=b'~', ..] => self.push_ascii(bytes, at, first),
                [0xe2, high @ (0x94 | 0x95), low, ..] if is_narrow => {
                    let (glyph, kind, strokes) = classify_box_drawing((high & 1) << 6 | low & 0x3f);
                    let count = bytes[at..]
                        .chunks_exact(3)
                        .take_while(|&next| next == [0xe2, high, low])
                        .count();
                    let starts = (0..count).map(|index| (at + 3 * index) as u32);
                    self.cells.extend(starts.map(|byte| Cell {
                        glyph,
                        kind,
                        strokes,
                        width: 1,
                        byte,
                    }));
                    3 * count
                }
                _ => match text[at..]
                    .chars()
                    .next()
                    .filter(|&glyph| starts_a_grapheme(glyph))
                {
                    Some(glyph) => self.push_grapheme(&text[at..at + glyph.len_utf8()], at, first),
                    None => {
                        at = self.take_back(at, segmented, first, text);
                        let grapheme = text[at..].graphemes(true).next().unwrap_or_default();
                        segmented = at + grapheme.len();
                        self.push_grapheme(grapheme, at, first)
                    }
                },
            };
        }
    }

    /// Returns how many printable ASCII characters stand together from `start` on.
    fn push_ascii(&mut self, bytes: &[u8], start: usize, first: usize) -> usize {
        let column = self.cells.len() - first;
        let mut at = start;
        loop {
            let plain = bytes[at..]
                .iter()
                .take_while(|&&byte| IS_PLAIN[usize::from(byte)]);
            at += plain.count();
            let is_in_word = || at > 0 && bytes[at - 1].is_ascii_alphanumeric();
            match bytes.get(at) {
                Some(b'v' | b'V' | b'.' | b'\'') if is_in_word() => {}
                Some(b' '..=b'~') => self.suspects.push(column + at - start),
                _ => break,
            }
            at += 1;
        }
        let run = &bytes[start..at];
        self.cells
            .extend(run.iter().enumerate().map(|(index, &byte)| Cell {
                glyph: char::from(byte),
                kind: if byte == b' ' {
                    Kind::Space
                } else {
                    Kind::Text
                },
                byte: (start + index) as u32,
                ..Cell::BLANK
            }));
        run.len()
    }

    /// Takes back the character before `at` if what follows joins it. Returns where to go on from.
    fn take_back(&mut self, at: usize, segmented: usize, first: usize, text: &str) -> usize {
        let last = self.cells[first..]
            .last()
            .map_or(at, |cell| cell.byte as usize);
        if at == segmented
            || text[last..]
                .graphemes(true)
                .next()
                .is_none_or(|grapheme| last + grapheme.len() <= at)
        {
            return at;
        }
        let kept = self.cells[first..].partition_point(|cell| (cell.byte as usize) < last);
        self.cells.truncate(first + kept);
        self.suspects.pop_if(|column| *column >= kept);
        last
    }

    /// Returns the grapheme's length in bytes.
    fn push_grapheme(&mut self, grapheme: &str, at: usize, first: usize) -> usize {
        let mut chars = grapheme.chars();
        let only = chars.next().filter(|_| chars.next().is_none());
        let glyph = only.unwrap_or(char::REPLACEMENT_CHARACTER);
        let column = self.cells.len() - first;
        let width = match glyph {
            '\t' => self.tab_stop - column % self.tab_stop,
            _ => grapheme_width(grapheme, self.ambiguous).min(usize::from(u8::MAX)),
        };
        if matches!(glyph, '↑' | '↓') {
            self.suspects.push(column);
        }
        let (kind, strokes) = classify(glyph);
        let cell = Cell {
            glyph,
            kind,
            strokes,
            width: 0,
            byte: at as u32,
        };
        if width > 0 {
            self.cells.push(Cell {
                width: width as u8,
                ..cell
            });
            self.cells.extend(std::iter::repeat_n(cell, width - 1));
        } else {
            self.freeze_last(first);
        }
        grapheme.len()
    }

    /// An invisible character shares the cell before it, which must then not be resized.
    fn freeze_last(&mut self, first: usize) {
        let row = &mut self.cells[first..];
        let last = row.last().map(|cell| cell.byte);
        let shared = row
            .iter_mut()
            .rev()
            .take_while(|cell| Some(cell.byte) == last);
        for cell in shared.filter(|cell| !cell.strokes.has_any(Strokes::VERTICAL)) {
            (cell.glyph, cell.kind, cell.strokes) =
                (char::REPLACEMENT_CHARACTER, Kind::Text, Strokes::NONE);
        }
    }
}

/// Whether an ASCII character may be a stroke.
const fn is_suspect(byte: u8) -> bool {
    matches!(
        byte,
        b'-' | b'=' | b'|' | b'+' | b'<' | b'>' | b'^' | b'v' | b'V' | b'.' | b'\''
    )
}

/// Common characters that never join the one before them: letters, arrows, shapes and CJK.
fn starts_a_grapheme(glyph: char) -> bool {
    matches!(glyph, '\u{c0}'..='\u{24f}' | '\u{2010}'..='\u{2027}' | '\u{2190}'..='\u{21ff}' | '\u{2500}'..='\u{25ff}' | '\u{3041}'..='\u{3096}' | '\u{30a1}'..='\u{30fc}' | '\u{4e00}'..='\u{9fff}' | '\u{ac00}'..='\u{d7a3}')
}

#[cfg(test)]
mod tests {
    use crate::config::AmbiguousWidth;
    use crate::grid::{Grid, display_width};

    #[test]
    fn the_short_cuts_agree_with_plain_segmenting() {
        let pieces = [
            " ", "a", "1", "-", "─", "│", "▶", "→", "図", "か", "한", "é", "👩", "🌾", "🇳", "🏽",
            "\u{301}", "\u{3099}", "\u{200b}", "\u{200d}", "\u{fe0f}", "\u{20e3}", "\u{11a8}",
            "\u{600}",
        ];
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let text: String = (0..6).filter_map(|_| rng.choice(pieces)).collect();
            for ambiguous in [AmbiguousWidth::Narrow, AmbiguousWidth::Wide] {
                let width = Grid::new(&text, ambiguous, 4).width(0);
                assert_eq!(width as usize, display_width(&text, ambiguous), "{text:?}");
            }
        }
    }
}
