//! Graphemes, display widths, and the one table of glyphs and their strokes.

mod ascii;
mod glyph;
mod width;

use unicode_segmentation::UnicodeSegmentation;

use crate::config::AmbiguousWidth;
use crate::source::{Point, Span};
pub(crate) use glyph::{Kind, Strokes, is_box_drawing, may_be_vertical};
pub(crate) use width::{Column, display_width};

/// One display column of a row. A wide grapheme repeats its cell, with a `width` of 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    /// The grapheme's only character, or U+FFFD where it has several.
    pub glyph: char,
    pub kind: Kind,
    pub strokes: Strokes,
    pub width: u8,
    byte: u32,
}

impl Cell {
    const BLANK: Self = Self {
        glyph: ' ',
        kind: Kind::Space,
        strokes: Strokes::NONE,
        width: 1,
        byte: 0,
    };

    pub fn has(self, strokes: Strokes) -> bool {
        self.strokes.has(strokes)
    }
}

/// A diagram laid out in display columns.
pub(crate) struct Grid<'a> {
    rows: Vec<Row<'a>>,
    cells: Vec<Cell>,
}

struct Row<'a> {
    text: &'a str,
    first_cell: usize,
    end_cell: usize,
}

impl<'a> Grid<'a> {
    /// Lays out rows joined by `\n`, with a tab stop every `tab_stop` columns.
    pub fn new(text: &'a str, ambiguous: AmbiguousWidth, tab_stop: usize) -> Self {
        let mut cells = Vec::with_capacity(text.len());
        let mut rows = Vec::new();
        for text in text.split('\n') {
            let first_cell = cells.len();
            if lay_out(text, ambiguous, tab_stop, &mut cells) {
                ascii::mark_strokes(&mut cells[first_cell..]);
            }
            let end_cell = cells.len();
            rows.push(Row {
                text,
                first_cell,
                end_cell,
            });
        }
        for (index, row) in rows
            .iter()
            .enumerate()
            .filter(|(_, row)| row.text.contains('+'))
        {
            let (earlier, rest) = cells.split_at_mut(row.first_cell);
            let (own, later) = rest.split_at_mut(row.end_cell - row.first_cell);
            let above = &earlier[rows[index.saturating_sub(1)].first_cell..];
            let below = &later[..rows
                .get(index + 1)
                .map_or(0, |next| next.end_cell - next.first_cell)];
            ascii::mark_anchored_pluses(above, own, below);
        }
        Self { rows, cells }
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn width(&self, row: usize) -> Column {
        self.cells(row).len() as Column
    }

    pub fn text(&self, row: usize) -> &'a str {
        self.rows[row].text
    }

    /// A row's cells, indexed by column. Rows outside the diagram are empty.
    pub fn cells(&self, row: usize) -> &[Cell] {
        let row = self.rows.get(row);
        row.map_or(&[], |row| &self.cells[row.first_cell..row.end_cell])
    }

    /// The cell at a place; a space anywhere outside the text.
    pub fn at(&self, row: usize, column: Column) -> Cell {
        let cell = self.cells(row).get(column as usize);
        cell.copied().unwrap_or(Cell::BLANK)
    }

    /// The row's byte at which `column` starts.
    pub fn byte(&self, row: usize, column: Column) -> usize {
        let cell = self.cells(row).get(column as usize);
        cell.map_or(self.rows[row].text.len(), |cell| cell.byte as usize)
    }

    /// The bytes of the grapheme that starts at a place.
    pub fn span(&self, row: usize, column: Column) -> Span {
        let end = column + Column::from(self.at(row, column).width);
        let bytes = self.byte(row, column)..self.byte(row, end);
        Span { row, bytes }
    }

    pub fn column(&self, point: Point) -> Column {
        let cells = self.cells(point.row);
        cells.partition_point(|cell| (cell.byte as usize) < point.byte) as Column
    }
}

/// Appends a row's cells, and says whether it holds characters whose neighbours decide their kind.
fn lay_out(text: &str, ambiguous: AmbiguousWidth, tab_stop: usize, cells: &mut Vec<Cell>) -> bool {
    let first = cells.len();
    let is_plain = |c: char| {
        matches!(c, ' '..='~') || is_box_drawing(c) && ambiguous == AmbiguousWidth::Narrow
    };
    let mut needs_neighbours = false;
    let mut byte = 0;
    while byte < text.len() {
        // Segmenting is slow, and one plain character before another is a grapheme of one column.
        let mut chars = text[byte..].chars();
        let mut current = chars.next();
        while let Some(glyph) = current.filter(|&c| is_plain(c)) {
            current = chars.next();
            if current.is_some_and(|next| !is_plain(next)) {
                break;
            }
            let (kind, strokes) = glyph::classify(glyph);
            needs_neighbours |=
                matches!(glyph, '-' | '=' | '|' | '+' | '<' | '>' | 'v' | 'V' | '^');
            cells.push(Cell {
                glyph,
                kind,
                strokes,
                width: 1,
                byte: byte as u32,
            });
            byte += glyph.len_utf8();
        }
        let Some(grapheme) = text[byte..].graphemes(true).next() else {
            break;
        };
        let mut chars = grapheme.chars();
        let only = chars.next().filter(|_| chars.next().is_none());
        let glyph = only.unwrap_or(char::REPLACEMENT_CHARACTER);
        let width = match glyph {
            '\t' => tab_stop - (cells.len() - first) % tab_stop,
            _ => width::grapheme_width(grapheme, ambiguous).min(usize::from(u8::MAX)),
        };
        let (kind, strokes) = glyph::classify(glyph);
        let cell = Cell {
            glyph,
            kind,
            strokes,
            width: 0,
            byte: byte as u32,
        };
        if width > 0 {
            cells.push(Cell {
                width: width as u8,
                ..cell
            });
            cells.extend(std::iter::repeat_n(cell, width - 1));
        } else {
            // An invisible character shares the cell before it, which must then not be resized.
            let before = cells[first..].last().map(|cell| cell.byte);
            let shared = cells[first..]
                .iter_mut()
                .rev()
                .take_while(|cell| Some(cell.byte) == before);
            for cell in shared.filter(|cell| !cell.strokes.has_any(Strokes::VERTICAL)) {
                (cell.glyph, cell.kind, cell.strokes) =
                    (char::REPLACEMENT_CHARACTER, Kind::Text, Strokes::NONE);
            }
        }
        needs_neighbours = true;
        byte += grapheme.len();
    }
    needs_neighbours
}
