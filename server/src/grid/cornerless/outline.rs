//! Follows the walls under a border down to a bottom.

use super::border::{Border, DELIMITERS, is_outside};
use crate::grid::{Column, Direction, Grid, Position, Row};

/// Walls that go with any border. The two may take turns.
const BARS: &str = "|:";
/// Walls that go with a border that starts in the same glyph.
const BANNER_WALLS: [&str; 3] = ["*", "#", "="];
/// How far the right wall may be out, unless it is in place on some other row.
const MAX_STEP: i32 = 8;
/// Any more glyphs are a rule with a title in it, and no wall.
const MAX_THICKNESS: i32 = 3;

pub(super) struct Outline {
    /// From corner to corner, and from the top down.
    pub borders: Vec<Border>,
    pub walls: Vec<Walls>,
    /// How many glyphs make a wall, as `## rye ##` has two.
    pub thickness: i32,
}

/// The two walls of one row, as the innermost column of each.
pub(super) struct Walls {
    pub row: Row,
    pub left: Column,
    pub right: Column,
    thickness: i32,
}

/// What a box is drawn with.
#[derive(Clone, Copy)]
struct Style {
    walls: &'static str,
    /// How far its borders stand in from its walls.
    inset: i32,
}

impl Outline {
    /// The box with this top. A long label in its `neighbour` may have pushed some of its rows.
    pub fn under(grid: &Grid, top: Border, neighbour: Option<&Self>) -> Option<Self> {
        let drifts = |row| {
            let pushed = neighbour.and_then(|neighbour| neighbour.overhang(row));
            [Some(0), pushed, drift_at_end(grid, top, row)]
                .into_iter()
                .flatten()
        };
        let style = drifts(top.row + 1).find_map(|drift| Style::of(grid, top, drift))?;
        let (mut borders, mut walls) = (vec![top.widened(style.inset)], Vec::new());
        let mut closed_walls = 0;
        for row in (top.row + 1).until(Row(grid.height())) {
            let left = borders[0].left;
            if walls.len() > closed_walls
                && let Some(border) = style.border(grid, row, left)
            {
                borders.push(border);
                closed_walls = walls.len();
                continue;
            }
            match drifts(row).find_map(|drift| style.walls(grid, borders[0], row, drift)) {
                Some(own) => walls.push(own),
                None => break,
            }
        }
        let thickness = walls.first()?.thickness;
        let is_plain =
            |own: &Walls| [own.left, own.right].map(|at| grid.at(own.row, at).glyph()) == ['|'; 2];
        let is_ordinary = grid.at(top.row, top.left).glyph() == '+' && walls.iter().all(is_plain);
        // More walls after the last border are those of some larger shape.
        if closed_walls < walls.len() || is_ordinary {
            return None;
        }
        let mut outline = Self {
            borders,
            walls,
            thickness,
        };
        outline.place_corners(grid)?;
        outline.is_meant_square().then_some(outline)
    }

    pub fn bottom(&self) -> Border {
        self.borders[self.borders.len() - 1]
    }

    pub fn has_border(&self, line: Border) -> bool {
        let mut borders = self.borders.iter();
        borders.any(|own| own.row == line.row && own.left <= line.right && line.left <= own.right)
    }

    /// How far the right wall stands out on a row.
    fn overhang(&self, row: Row) -> Option<i32> {
        let index = self.walls.binary_search_by_key(&row, |own| own.row).ok()?;
        Some(self.walls[index].right - self.borders[0].right)
    }

    /// Puts the corners over the walls. Writers put a wall over either glyph of `*/`, and if every
    /// wall is over the slash, there is nothing to tell.
    fn place_corners(&mut self, grid: &Grid) -> Option<()> {
        let has_slash = |row, column| DELIMITERS.contains(grid.at(row, column + 1).glyph());
        let is_delimited = self.walls.iter().any(|own| has_slash(own.row, own.right));
        let top = self.borders[0];
        for border in &mut self.borders {
            if !is_delimited && has_slash(border.row, border.right) {
                let slash = border.right + 1;
                if self
                    .walls
                    .iter()
                    .all(|own| own.right + own.thickness - 1 == slash)
                {
                    return None;
                }
                border.right += i32::from(slash == top.right);
            }
            *border = border.widened(1 - self.thickness);
        }
        Some(())
    }

    fn is_meant_square(&self) -> bool {
        let top = self.borders[0];
        let width = top.right - top.left;
        let mut steps = (self.walls.iter()).map(|own| (own.right - own.left - width).abs());
        width > 1
            && self.borders.iter().all(|own| own.right == top.right)
            && self.walls.iter().all(|own| own.thickness == self.thickness)
            && (steps.clone().any(|step| step == 0) || steps.all(|step| step <= MAX_STEP))
    }
}

/// How far a row has been pushed, if it ends in two bars just as far apart as the last box of its row
/// needs, and has room for another box before them.
fn drift_at_end(grid: &Grid, top: Border, row: Row) -> Option<i32> {
    let last = grid.end(row) - 1;
    let is_bar = |column| grid.at(row, column).glyph() == '|';
    let follows_a_box =
        || (grid.cells_in(top.row, Column(0)..top.left).iter()).any(|cell| cell.is_drawn());
    let mut drifts = [1, 0]
        .into_iter()
        .map(|inset| top.widened(inset))
        .filter_map(|own| {
            let drift = last - own.right;
            is_bar(own.left + drift).then_some(drift)
        });
    let is_last = grid.end(top.row) == top.right + 1;
    drifts
        .next()
        .filter(|_| is_last && is_bar(last) && follows_a_box())
}

impl Style {
    fn of(grid: &Grid, top: Border, drift: i32) -> Option<Self> {
        let glyph = |column| grid.at(top.row, column).glyph();
        let under = |column| grid.at(top.row + 1, column + drift).glyph();
        let is_apart = [top.left - 1, top.right + 1].map(glyph) == [' '; 2];
        let inset = i32::from(
            is_apart
                && top.left > Column(0)
                && under(top.left - 1) == '|'
                && matches!(glyph(top.left), '-' | '_' | '='),
        );
        let wall = under(top.left - inset);
        let is_banner = |walls: &&str| walls.contains(wall) && wall == glyph(top.left);
        let walls = match is_apart && BARS.contains(wall) {
            true => BARS,
            false => BANNER_WALLS.into_iter().find(is_banner)?,
        };
        Some(Self { walls, inset })
    }

    /// A later border of the box whose left corners are in a column. `|___|` goes with an inset top.
    fn border(self, grid: &Grid, row: Row, left: Column) -> Option<Border> {
        let inset = || Some(Border::at(grid, row, left + self.inset)?.widened(self.inset));
        Border::at(grid, row, left).or_else(inset)
    }

    fn walls(self, grid: &Grid, top: Border, row: Row, drift: i32) -> Option<Walls> {
        let glyph = |column| grid.at(row, column).glyph();
        let is_wall = |column| self.walls.contains(glyph(column));
        let outer = Some(top.left + drift).filter(|&column| is_wall(column))?;
        let inwards = Position::new(row, outer).ray(Direction::Right);
        let thickness = match self.walls {
            BARS => 1,
            _ => 1 + inwards.take_while(|at| is_wall(at.column)).count() as i32,
        };
        let is_apart = self.walls == BARS || is_outside(grid.at(row, outer - 1));
        if thickness > MAX_THICKNESS || !is_apart {
            return None;
        }
        let is_right_wall = |&column: &Column| {
            self.walls == BARS && glyph(column) == '|'
                || glyph(column - 1) == ' '
                    && column.until(column + thickness).all(is_wall)
                    && is_outside(grid.at(row, column + thickness))
        };
        let left = outer + thickness - 1;
        let (due, candidates) = (top.right + drift, (left + 1).until(grid.end(row)));
        let right = match due > left && is_right_wall(&due) {
            true => due,
            false => candidates
                .filter(is_right_wall)
                .min_by_key(|at| at.distance(due))?,
        };
        Some(Walls {
            row,
            left,
            right,
            thickness,
        })
    }
}
