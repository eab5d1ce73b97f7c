//! Draws random sound diagrams: boxes of every style, nested, side by side and stacked.

use fastrand::Rng;
use unicode_width::UnicodeWidthStr;

/// The corners in reading order, then the line, the wall, and the heads that point right and down.
const STYLES: [&str; 6] = [
    "┌┐└┘─│►▼",
    "┏┓┗┛━┃►▼",
    "╔╗╚╝═║►▼",
    "╭╮╰╯─│▶▼",
    "┌┐└┘╌╎►▼",
    "++++-|>v",
];
const WORDS: [&str; 10] = [
    "mill",
    "a-b",
    "x = 1",
    "図書館",
    "🐝 hive",
    "cafe\u{301}",
    "--dry",
    "vat",
    "👩‍🌾",
    "up + down",
];
/// Ends every label, so that a test can find one and edit it.
pub const LABEL_END: char = '§';

pub struct Sketch {
    rng: Rng,
    glyphs: Vec<char>,
}

fn width(rows: &[String]) -> usize {
    rows.iter().map(|row| row.width()).max().unwrap_or(0)
}

fn padded(row: &str, width: usize) -> String {
    format!("{row}{}", " ".repeat(width - row.width()))
}

impl Sketch {
    pub fn draw(seed: u64) -> String {
        let mut rng = Rng::with_seed(seed);
        let glyphs = rng.choice(STYLES).unwrap().chars().collect();
        let rows = Self { rng, glyphs }.group(2);
        let rows: Vec<&str> = rows.iter().map(|row| row.trim_end()).collect();
        rows.join("\n")
    }

    fn group(&mut self, depth: usize) -> Vec<String> {
        let mut rows = self.boxed(depth);
        let is_sideways = self.rng.bool();
        let is_linked = self.rng.bool();
        for _ in 0..self.rng.usize(0..3) {
            let next = self.boxed(depth);
            rows = if is_sideways {
                self.beside(&rows, &next, is_linked)
            } else {
                self.above(rows, next)
            };
        }
        rows
    }

    fn boxed(&mut self, depth: usize) -> Vec<String> {
        let mut inside: Vec<String> = (0..self.rng.usize(1..3)).map(|_| self.label()).collect();
        if depth > 0 && self.rng.bool() {
            inside.extend(self.group(depth - 1));
        }
        let width = width(&inside) + self.rng.usize(0..4);
        let [
            top_left,
            top_right,
            bottom_left,
            bottom_right,
            line,
            wall,
            ..,
        ] = self.glyphs[..]
        else {
            unreachable!()
        };
        let line = line.to_string().repeat(width + 2);
        let mut rows = vec![format!("{top_left}{line}{top_right}")];
        rows.extend(
            inside
                .iter()
                .map(|row| format!("{wall} {} {wall}", padded(row, width))),
        );
        rows.push(format!("{bottom_left}{line}{bottom_right}"));
        rows
    }

    fn label(&mut self) -> String {
        format!("{} it{LABEL_END}", self.rng.choice(WORDS).unwrap())
    }

    fn beside(&mut self, left: &[String], right: &[String], is_linked: bool) -> Vec<String> {
        let gap = self.rng.usize(3..6);
        let arrow = format!(
            "{}{}",
            self.glyphs[4].to_string().repeat(gap - 1),
            self.glyphs[6]
        );
        let row = |index: usize| {
            let of = |rows: &[String]| padded(rows.get(index).map_or("", |row| row), width(rows));
            let between = if is_linked && index == 1 {
                arrow.clone()
            } else {
                " ".repeat(gap)
            };
            format!("{}{between}{}", of(left), of(right))
        };
        (0..left.len().max(right.len())).map(row).collect()
    }

    fn above(&mut self, mut upper: Vec<String>, lower: Vec<String>) -> Vec<String> {
        let indent = " ".repeat(self.rng.usize(2..7));
        upper.extend([self.glyphs[5], self.glyphs[7]].map(|glyph| format!("{indent}{glyph}")));
        upper.extend(lower);
        upper
    }
}
