//! One row of a grid table, measured as docutils measures it.

use icu_properties::CodePointMapData;
use icu_properties::props::{CanonicalCombiningClass, EastAsianWidth};

pub(super) struct Row<'a> {
    /// Without the spaces at its end.
    pub text: &'a str,
    pub width: usize,
    pub bars: Vec<Bar>,
}

/// A `|` or a `+`, which may be a wall or a cell's text.
pub(super) struct Bar {
    pub glyph: char,
    pub byte: usize,
    pub column: usize,
}

impl<'a> Row<'a> {
    pub fn new(text: &'a str) -> Self {
        let text = text.trim_end();
        let (mut bars, mut column) = (Vec::new(), 0);
        for (byte, glyph) in text.char_indices() {
            if matches!(glyph, '|' | '+') {
                bars.push(Bar {
                    glyph,
                    byte,
                    column,
                });
            }
            column += width(glyph);
        }
        let width = column;
        Self { text, width, bars }
    }

    /// The columns of its first and last glyphs, if both are bars.
    pub fn ends(&self) -> Option<[usize; 2]> {
        let [first, .., last] = &self.bars[..] else {
            return None;
        };
        (last.column + 1 == self.width).then_some([first.column, last.column])
    }

    /// The text between two of its bars.
    pub fn between(&self, left: usize, right: usize) -> &'a str {
        &self.text[self.bars[left].byte + 1..self.bars[right].byte]
    }

    /// Whether two of its bars are the ends of `+---+` or `+===+`.
    pub fn is_line(&self, left: usize, right: usize) -> bool {
        let line = self.between(left, right);
        // `--++--` has a cell with no width, and `C++` has none.
        let goes_on = || self.text[self.bars[right].byte + 1..].starts_with(['-', '=']);
        [left, right].map(|bar| self.bars[bar].glyph) == ['+'; 2]
            && (!line.is_empty() || goes_on())
            && line.bytes().all(|byte| matches!(byte, b'-' | b'=' | b'+'))
    }

    /// Whether a bar is a `+` at an end of a line.
    pub fn is_joint(&self, bar: usize) -> bool {
        bar > 0 && self.is_line(bar - 1, bar)
            || bar + 1 < self.bars.len() && self.is_line(bar, bar + 1)
    }

    /// Whether it is the border of any cell.
    pub fn has_line(&self) -> bool {
        (0..self.bars.len()).any(|bar| self.is_joint(bar))
    }

    pub fn bar_at(&self, column: usize) -> Option<usize> {
        let found = self.bars.binary_search_by_key(&column, |bar| bar.column);
        found.ok()
    }
}

fn width(glyph: char) -> usize {
    let class = CodePointMapData::<CanonicalCombiningClass>::new().get(glyph);
    match CodePointMapData::<EastAsianWidth>::new().get(glyph) {
        _ if class != CanonicalCombiningClass::NotReordered => 0,
        EastAsianWidth::Wide | EastAsianWidth::Fullwidth => 2,
        _ => 1,
    }
}
