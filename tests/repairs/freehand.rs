//! Seeded properties, on sound ASCII drawings full of things that are no plain boxes: diagonals,
//! rounded corners, crossings and overlaps.

use fastrand::Rng;

use crate::{assert_same, fenced, fixed};

/// The corners in reading order, and how far the borders stand in from the walls.
const PENS: [(&str, usize); 6] = [
    ("++++", 0),
    ("..''", 0),
    (",.`'", 0),
    ("/\\\\/", 0),
    ("..''", 1),
    ("/\\\\/", 1),
];
const WORDS: [&str; 5] = ["oat", "mill", "a b", "x.y", "vat"];

struct Sheet {
    rng: Rng,
    rows: Vec<Vec<char>>,
    /// The right walls of the boxes drawn with `+`, as row and column.
    walls: Vec<(usize, usize)>,
}

impl Sheet {
    fn draw(seed: u64) -> Self {
        let mut sheet = Self {
            rng: Rng::with_seed(seed),
            rows: vec![vec![' '; 110]; 14],
            walls: Vec::new(),
        };
        let mut left = sheet.rng.usize(0..3);
        for _ in 0..sheet.rng.usize(2..5) {
            let top = sheet.rng.usize(2..5);
            left = sheet.figure(top, left) + sheet.rng.usize(2..6);
        }
        sheet
    }

    fn write(&mut self, row: usize, column: usize, text: &str) {
        for (offset, glyph) in text.chars().enumerate() {
            self.rows[row][column + offset] = glyph;
        }
    }

    /// Draws one figure, and returns its last column.
    fn figure(&mut self, top: usize, left: usize) -> usize {
        let (bottom, right) = (top + self.rng.usize(2..5), left + self.rng.usize(9..14));
        let pen = self.rng.choice(PENS).unwrap();
        match self.rng.usize(0..6) {
            0 => return self.diamond(top, left),
            1 => {
                self.boxed(PENS[0], [top, top + 4], [left, right]);
                self.boxed(PENS[0], [top + 2, top + 6], [right - 3, right + 7]);
                return right + 7;
            }
            2 => {
                self.boxed(pen, [top, bottom], [left, right]);
                (top - 2..bottom + 3).for_each(|row| self.write(row, right - 2, "|"));
            }
            3 => {
                self.boxed(pen, [top, top + 4], [left, right]);
                self.write(top + 2, right - 3, "o------>");
                self.walls.retain(|&wall| wall != (top + 2, right));
                return right + 4;
            }
            4 => {
                self.boxed(pen, [top, bottom], [left, right]);
                for step in 1..4 {
                    self.write(bottom + step, left + 4 - step, "/");
                    self.write(bottom + step, left + 5 + step, "\\");
                }
            }
            _ => self.boxed(pen, [top, bottom], [left, right]),
        }
        right
    }

    fn boxed(&mut self, pen: (&str, usize), [top, bottom]: [usize; 2], [left, right]: [usize; 2]) {
        let (corners, inset) = pen;
        let line = "-".repeat(right - left - 1 - 2 * inset);
        for (row, ends) in [(top, &corners[..2]), (bottom, &corners[2..])] {
            self.write(row, left + inset, &[&ends[..1], &line, &ends[1..]].concat());
        }
        for row in top + 1..bottom {
            self.write(row, left, "|");
            self.write(row, right, "|");
            self.walls.extend((pen == PENS[0]).then_some((row, right)));
        }
        let word = self.rng.choice(WORDS).unwrap();
        self.write(top + 1, left + 2, word);
    }

    fn diamond(&mut self, top: usize, left: usize) -> usize {
        let size = self.rng.usize(2..4);
        for step in 0..size {
            let columns = [left + size - 1 - step, left + size + step];
            for (row, glyphs) in [(top + step, "/\\"), (top + 2 * size - 1 - step, "\\/")] {
                self.write(row, columns[0], &glyphs[..1]);
                self.write(row, columns[1], &glyphs[1..]);
            }
        }
        self.write(top - 1, left + size, "|");
        self.write(top + 2 * size, left + size - 1, "|");
        left + 2 * size - 1
    }

    /// Adds one to three spaces before a wall, or takes one away. Says whether it found a wall.
    fn nudge(&mut self) -> bool {
        let is_nudgeable = |&(row, column): &(usize, usize)| {
            // A wall that ends on another box's border holds in any column, as a divider would.
            let goes_on = [row - 1, row + 1].map(|row| "|+".contains(self.rows[row][column]));
            self.rows[row][column - 2..=column] == [' ', ' ', '|'] && goes_on == [true; 2]
        };
        let walls: Vec<_> = self.walls.iter().copied().filter(is_nudgeable).collect();
        let Some((row, column)) = self.rng.choice(walls) else {
            return false;
        };
        let spaces = self.rng.choice([0, 2, 3, 4]).unwrap();
        self.rows[row].splice(column - 1..column, vec![' '; spaces]);
        true
    }

    fn text(&self) -> String {
        let rows = self.rows.iter().map(String::from_iter);
        let rows: Vec<String> = rows.map(|row| row.trim_end().to_owned()).collect();
        fenced(&rows.join("\n"))
    }
}

#[test]
fn a_sound_freehand_drawing_is_never_changed() {
    let texts: Vec<String> = (0..500).map(|seed| Sheet::draw(seed).text()).collect();
    assert_same(&fixed(&texts), &texts);
}

#[test]
fn one_nudged_in_one_row_comes_back_exactly_or_is_left_alone() {
    let nudged = |seed| {
        let mut sheet = Sheet::draw(seed);
        let sound = sheet.text();
        sheet.nudge().then(|| (sheet.text(), sound))
    };
    let (crooked, sound): (Vec<_>, Vec<_>) = (0..500).filter_map(nudged).unzip();
    assert!(crooked.len() > 200);
    // Where the slip happens to join up a diagonal, the judge leaves the row as it is.
    let results = fixed(&crooked).into_iter().zip(&crooked).zip(sound);
    let changed = results.filter(|((result, crooked), _)| result != *crooked);
    let (results, sound): (Vec<_>, Vec<_>) =
        changed.map(|((result, _), sound)| (result, sound)).unzip();
    assert_same(&results, &sound);
    let counts = format!("{} of {}", results.len(), crooked.len());
    assert!(100 * results.len() >= 90 * crooked.len(), "{counts}");
}
