//! Draws a box around a selection.

use std::ops::Range;

use super::push_joined;
use crate::engine::mend;
use crate::engine::reading::Reading;
use crate::engine::realign::Realigner;
use crate::engine::revision::{Revision, on_row};
use crate::grid::{Cell, Column, Grid, Interval, Kind, Pen, Row, Strokes, display_width};
use crate::source::{Context, Edit, Point, Span};

/// What is to be boxed.
struct Area {
    rows: Range<Row>,
    columns: Range<Column>,
}

pub(super) fn draw_box(
    reading: &Reading,
    realigner: &Realigner,
    selection: &Range<Point>,
) -> Option<Vec<Edit>> {
    let grid = &reading.grid;
    let area = Area::selected(grid, selection)?;
    let is_alone = area
        .rows
        .iter()
        .all(|row| area.neighbours(grid, row) == (None, None));
    let (above, below) = (area.rows.start - 1, area.rows.end);
    let has_tab = area.rows.iter().any(|row| grid.text(row).contains('\t'));
    if has_tab || area.cuts_a_line(grid) || !is_alone && realigner.context == Context::Code {
        return None;
    }
    // Among other things, a blank row is better used than added.
    let is_new = [above, below].map(|row| is_alone || !area.has_room(grid, row));
    let mut rows: Vec<String> = reading.text().split('\n').map(str::to_owned).collect();
    for (at, _) in [below, area.rows.start]
        .into_iter()
        .zip(is_new.into_iter().rev())
        .filter(|&(_, is)| is)
    {
        rows.insert(at.index(), continuation(grid, at));
    }
    let is_joined = [above, below].iter().any(|&row| {
        area.columns
            .iter()
            .any(|column| grid.at(row, column).strokes() != Strokes::NONE)
    });
    let [top, bottom] = [
        area.rows.start + i32::from(is_new[0]) - 1,
        area.rows.end + i32::from(is_new[0]),
    ];
    let spread = rows.join("\n");
    let mut revision = Revision::new(&spread);
    let read = |text| Reading::new(text, realigner.context, realigner.settings);
    let boxed = Area {
        rows: top..bottom + 1,
        ..area
    };
    let pen = pen(reading);
    let pen_width = display_width(
        &pen.glyph(Strokes::VERTICAL).to_string(),
        realigner.settings.ambiguous_width,
    );
    revision.apply(&boxed.walls(
        &read(&spread).grid,
        pen,
        pen_width as i32,
        !is_alone || is_joined,
    ));
    if reading.misplaced.is_empty() {
        let drawn = revision.text.clone();
        let repair = realigner.all(&Reading::new(&drawn, realigner.context, realigner.settings));
        revision.apply(&repair.map(|repair| repair.edits).unwrap_or_default());
    }
    let after = Reading::new(&revision.text, realigner.context, realigner.settings);
    let is_sound = after.rails.boxes.len() == reading.rails.boxes.len() + 1
        && after.misplaced.len() <= reading.misplaced.len()
        && mend::faults(&after, realigner).len() <= mend::faults(reading, realigner).len();
    let new_rows = [is_new[0].then_some(top), is_new[1].then_some(bottom)];
    is_sound.then(|| with_new_rows(grid, &after.grid, &revision.edits, new_rows))
}

impl Area {
    /// The text between two places. Of several rows, it takes the phrases in the same columns.
    fn selected(grid: &Grid, Range { start, end }: &Range<Point>) -> Option<Self> {
        let is_ink = |row, column| grid.at(row, column).kind() != Kind::Space;
        let (start, end) = (grid.position(*start), grid.position(*end));
        let chosen = |row| {
            let from = if row == start.row {
                start.column
            } else {
                Column(0)
            };
            let to = if row == end.row {
                end.column
            } else {
                grid.end(row)
            };
            let mut ink = from.until(to).filter(move |&column| is_ink(row, column));
            let first = ink.next()?;
            Some((row, first..ink.next_back().unwrap_or(first) + 1))
        };
        let (first, opening) = start.row.through(end.row).find_map(chosen)?;
        let (last, closing) = start.row.through(end.row).rev().find_map(chosen)?;
        let rows = first..last + 1;
        if first == last {
            return Some(Self {
                rows,
                columns: opening,
            });
        }
        let starts_row = Column(0)
            .until(opening.start)
            .all(|column| !is_ink(first, column));
        let ends_row = closing
            .end
            .until(grid.end(last))
            .all(|column| !is_ink(last, column));
        let seed = match starts_row && ends_row {
            true => Column(0)..rows.iter().map(|row| grid.end(row)).max()?,
            false => opening.start.min(closing.end - 1)..closing.end.max(opening.start + 1),
        };
        let phrases = rows.iter().filter_map(|row| {
            let is_word = |column| {
                !matches!(
                    grid.at(row, column).kind(),
                    Kind::Space | Kind::Bar | Kind::Joint
                )
            };
            let is_in_phrase = |&column: &Column| {
                is_word(column)
                    || !is_ink(row, column) && is_word(column - 1) && is_word(column + 1)
            };
            let mut ink = seed.iter().filter(|&column| is_ink(row, column));
            let first = ink.next()?;
            let last = ink.next_back().unwrap_or(first);
            let start = Column(0)
                .through(first)
                .rev()
                .take_while(is_in_phrase)
                .last()
                .unwrap_or(first);
            Some(
                start
                    ..last
                        .until(grid.end(row))
                        .take_while(is_in_phrase)
                        .last()
                        .unwrap_or(last)
                        + 1,
            )
        });
        let columns = phrases.reduce(|all, one| all.start.min(one.start)..all.end.max(one.end))?;
        Some(Self { rows, columns })
    }

    /// Where the ink to its left ends, and where the ink to its right starts.
    fn neighbours(&self, grid: &Grid, row: Row) -> (Option<Column>, Option<Column>) {
        let is_ink = |&column: &Column| grid.at(row, column).kind() != Kind::Space;
        let left = Column(0)
            .until(self.columns.start)
            .rfind(is_ink)
            .map(|column| column + 1);
        (left, self.columns.end.until(grid.end(row)).find(is_ink))
    }

    /// Whether a box would part a glyph from one that it is joined to, or cut a word of its rows.
    fn cuts_a_line(&self, grid: &Grid) -> bool {
        let Range { start, end } = self.columns;
        let is_crossed = |row| self.columns.iter().any(|column| crosses(grid, row, column));
        let is_cut = |row: Row| {
            [start, end].into_iter().any(|column| {
                let (left, right) = (grid.at(row, column - 1), grid.at(row, column));
                left.has(Strokes::RIGHT) && right.has(Strokes::LEFT)
                    || right.width() == 0
                    || self.rows.length() > 1
                        && left.kind() == Kind::Text
                        && right.kind() == Kind::Text
            })
        };
        is_crossed(self.rows.start) || is_crossed(self.rows.end) || self.rows.iter().any(is_cut)
    }

    fn has_room(&self, grid: &Grid, row: Row) -> bool {
        let mut columns = (self.columns.start - 1).through(self.columns.end);
        grid.has_row(row)
            && !grid.text(row).contains('\t')
            && columns.all(|column| grid.at(row, column).kind() == Kind::Space)
    }

    /// Draws the box, whose first and last rows are blank. Text stays put if asked, where it can.
    fn walls(&self, grid: &Grid, pen: Pen, pen_width: i32, stays_put: bool) -> Vec<Edit> {
        let Range { start, end } = self.columns;
        let least = self
            .rows
            .iter()
            .filter_map(|row| self.neighbours(grid, row).0)
            .max();
        let left = (start - if stays_put { pen_width + 1 } else { 0 })
            .max(least.map_or(Column(0), |ink| ink + 1));
        let lines = (end - start + 1 + pen_width) / pen_width;
        let right = left + (lines + 2) * pen_width;
        let spaces = |count: i32| " ".repeat(count.max(0) as usize);
        let bar = pen.glyph(Strokes::VERTICAL);
        let mut edits = Vec::new();
        for row in self.rows.iter() {
            let (before, after) = self.neighbours(grid, row);
            let (from, to) = (before.unwrap_or(Column(0)), after.unwrap_or(grid.end(row)));
            let (indent, gap) = (
                spaces(left - from),
                spaces(after.map_or(0, |ink| (ink - right).max(1))),
            );
            let mut replace = |columns: Range<Column>, text: String| {
                edits.push(Edit {
                    span: grid.span_of(row, columns),
                    text,
                });
            };
            let border = |wall: Strokes| {
                let line: String = (0..lines).map(|_| pen.glyph(Strokes::HORIZONTAL)).collect();
                format!(
                    "{indent}{}{line}{}{gap}",
                    pen.glyph(wall | Strokes::RIGHT),
                    pen.glyph(wall | Strokes::LEFT)
                )
            };
            let last = start
                .until(end)
                .rfind(|&column| grid.at(row, column).kind() != Kind::Space);
            match last {
                _ if row == self.rows.start => replace(from..to, border(Strokes::DOWN)),
                _ if row + 1 == self.rows.end => replace(from..to, border(Strokes::UP)),
                None => replace(
                    from..to,
                    format!("{indent}{bar}{}{bar}{gap}", spaces(lines * pen_width)),
                ),
                Some(last) => {
                    replace(from..start, format!("{indent}{bar} "));
                    let padding = spaces(lines * pen_width - 1 - (last + 1 - start));
                    replace(last + 1..to, format!("{padding}{bar}{gap}"));
                }
            }
        }
        edits
    }
}

/// Whether a vertical line passes from the row above `row` into it.
fn crosses(grid: &Grid, row: Row, column: Column) -> bool {
    let (upper, lower) = (grid.at(row - 1, column), grid.at(row, column));
    let is_open = |cell: Cell, stroke| cell.has(stroke) && cell.glyph() != '+';
    upper.has(Strokes::DOWN) && lower.has(Strokes::UP)
        || is_open(upper, Strokes::DOWN) && lower.kind() == Kind::Line
        || is_open(lower, Strokes::UP) && upper.kind() == Kind::Line
}

/// A row to go in before `row`, which carries on the lines that pass there.
fn continuation(grid: &Grid, row: Row) -> String {
    let mut text = String::new();
    let mut written = Column(0);
    for (column, cell) in (0..).map(Column).zip(grid.cells(row)) {
        if cell.width() > 0 && crosses(grid, row, column) {
            let upper = grid.at(row - 1, column);
            let model = if cell.has(Strokes::UP) && cell.kind() != Kind::Head {
                *cell
            } else {
                upper
            };
            text.extend(written.until(column).map(|_| ' '));
            text.push(Pen::matching(model.glyph(), model.glyph()).glyph(Strokes::VERTICAL));
            written = column + model.width();
        }
    }
    text
}

/// ASCII or rounded where the diagram's first box is, and light otherwise.
fn pen(reading: &Reading) -> Pen {
    let first = reading.rails.boxes.first();
    match first.map_or('┌', |own| reading.rails.marks[own.top[0]].cell.glyph()) {
        corner if corner.is_ascii() => Pen::ASCII,
        corner => Pen::LIGHT.cornered_like(corner),
    }
}

/// The edits of `before`, given those of a text that already had the new top and bottom rows.
fn with_new_rows(
    before: &Grid,
    after: &Grid,
    edits: &[Edit],
    [top, bottom]: [Option<Row>; 2],
) -> Vec<Edit> {
    let mut all: Vec<Edit> = Vec::new();
    let mut push = |edit| push_joined(&mut all, edit);
    let insertion = |row: Row, byte, text| Edit {
        span: Span {
            row: row.index(),
            bytes: byte..byte,
        },
        text,
    };
    let mut row = Row(0);
    for new in after.rows() {
        if Some(new) == top {
            push(insertion(row, 0, format!("{}\n", after.text(new))));
        } else if Some(new) == bottom {
            push(insertion(
                row - 1,
                before.text(row - 1).len(),
                format!("\n{}", after.text(new)),
            ));
        } else {
            for mut edit in on_row(edits, new.index()).iter().cloned() {
                edit.span.row = row.index();
                push(edit);
            }
            row += 1;
        }
    }
    all
}
