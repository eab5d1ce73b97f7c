//! The ends of vertical strokes, and what they meet.

use super::{Cell, Direction, Grid, Kind, Position, Strokes};

/// How far to follow a line in search of its other end.
const MAX_LINE_LENGTH: usize = 200;

/// The upper or lower end of a glyph's vertical stroke.
#[derive(Clone, Copy)]
pub(crate) struct StrokeEnd {
    pub at: Position,
    pub direction: Direction,
}

/// What stands straight ahead of an end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Footing {
    /// A stroke that faces it.
    Joint,
    /// Nothing, but a rounded corner joins it diagonally.
    Curve,
    /// A horizontal line, or an arrowhead on one.
    Line,
    /// Any other glyph.
    Text,
    Nothing,
}

impl Footing {
    pub fn holds(self) -> bool {
        matches!(self, Self::Joint | Self::Curve | Self::Line)
    }
}

impl StrokeEnd {
    /// The ends of the glyph at a position.
    pub fn of(grid: &Grid, at: Position) -> impl Iterator<Item = Self> + use<> {
        let cell = grid.cell(at);
        [Direction::Up, Direction::Down]
            .into_iter()
            .filter(move |direction| cell.has(direction.stroke()) && cell.width() > 0)
            .map(move |direction| Self { at, direction })
    }

    pub fn ahead(self) -> Position {
        self.at.step(self.direction)
    }

    pub fn reversed(self) -> Self {
        let direction = self.direction.opposite();
        Self { direction, ..self }
    }

    /// Whether it ought to meet something. A `+` does not say which of its arms are in use.
    pub fn is_firm(self, grid: &Grid) -> bool {
        grid.cell(self.at).glyph() != '+'
    }

    pub fn footing(self, grid: &Grid) -> Footing {
        let cell = grid.cell(self.ahead());
        match cell.kind() {
            _ if cell.has(self.direction.opposite().stroke()) => Footing::Joint,
            Kind::Space | Kind::Text if self.curves(grid) => Footing::Curve,
            Kind::Space => Footing::Nothing,
            Kind::Line => Footing::Line,
            Kind::Head if cell.strokes().has_any(Strokes::HORIZONTAL) => Footing::Line,
            _ => Footing::Text,
        }
    }

    /// Whether it meets a stroke, at once or past one row of a label.
    pub fn goes_on(self, grid: &Grid) -> bool {
        let at = self.ahead();
        match self.footing(grid) {
            Footing::Text => Self { at, ..self }.footing(grid) == Footing::Joint,
            footing => footing == Footing::Joint,
        }
    }

    /// Whether it is one side of a rounded corner that bulges out to its line. A line bulges at both
    /// ends or at neither.
    ///
    /// ```text
    /// curved:   .----.     '--.        crooked:  .----.
    ///          |      |        |                 |     |
    /// ```
    fn curves(self, grid: &Grid) -> bool {
        let is_met_by = |side: Direction| {
            let at = self.ahead().step(side);
            let corner = Self {
                at,
                ..self.reversed()
            };
            grid.cell(at).has(side.stroke()) && corner.is_curved_corner(grid)
        };
        self.is_curved_corner(grid) || Direction::SIDES.into_iter().any(is_met_by)
    }

    fn is_curved_corner(self, grid: &Grid) -> bool {
        let Some(inwards) = self.bulges_from(grid) else {
            return false;
        };
        let border = self.at.ray(inwards).take(MAX_LINE_LENGTH);
        let last = border.take_while(|&at| grid.cell(at).is_drawn()).last();
        let twin = last.filter(|&at| is_rounded(grid.cell(at), self.direction));
        let at = self.ahead().step(inwards.opposite());
        let mut along = at.ray(self.direction).take(MAX_LINE_LENGTH);
        let far_end = along.find(|&at| !grid.cell(at).is(Kind::Bar));
        let is_square = grid.cell(at).is(Kind::Bar)
            && far_end.is_some_and(|at| is_rounded(grid.cell(at), self.direction.opposite()));
        !is_square && twin.is_none_or(|at| Self { at, ..self }.bulges_from(grid).is_some())
    }

    /// The side on which a rounded corner has its border, if it goes on diagonally to the other.
    fn bulges_from(self, grid: &Grid) -> Option<Direction> {
        let cell = grid.cell(self.at);
        if !is_rounded(cell, self.direction) {
            return None;
        }
        let inwards = (Direction::SIDES.into_iter()).find(|side| cell.has(side.stroke()))?;
        let goes_on = |at| {
            let next: Cell = grid.cell(at);
            next.has(self.direction.opposite().stroke()) || "/\\()".contains(next.glyph())
        };
        let outwards = self.ahead().step(inwards.opposite());
        (goes_on(outwards) && !grid.cell(self.ahead()).is(Kind::Bar)).then_some(inwards)
    }

    /// The same end of the last bar that is joined on from this one, or of the joint or head there.
    pub fn followed(mut self, grid: &Grid) -> Self {
        for _ in 0..MAX_LINE_LENGTH {
            if self.footing(grid) != Footing::Joint {
                break;
            }
            self.at = self.ahead();
            if !grid.cell(self.at).is(Kind::Bar) {
                break;
            }
        }
        self
    }

    /// Whether its line is drawing. `|` above `|` may be text, unless the line has a junction, an
    /// arrowhead or a border on it, or a corner that leads to another stroke.
    pub fn is_drawing(self, grid: &Grid) -> bool {
        let is_anchored = |end: Self| {
            let last = end.followed(grid);
            let cell = grid.cell(last.at);
            match cell.kind() {
                _ if !cell.glyph().is_ascii() => true,
                Kind::Joint => cell.has(Strokes::HORIZONTAL) || leads_on(grid, last.at),
                Kind::Bar => {
                    matches!(last.footing(grid), Footing::Line | Footing::Curve)
                        || is_met_sideways(grid, end.at)
                }
                _ => true,
            }
        };
        !grid.cell(self.at).glyph().is_ascii()
            || is_anchored(self)
            || is_anchored(self.reversed())
            || self.is_on_lifeline(grid)
    }

    /// Whether an arrow starts or ends at the side of its line, as a message does.
    pub fn is_on_lifeline(self, grid: &Grid) -> bool {
        let has_arrow = |row| {
            Direction::SIDES.into_iter().any(|side| {
                let along = Position::new(row, self.at.column).ray(side);
                let mut cells = along.take(MAX_LINE_LENGTH).map(|at| grid.cell(at));
                let points = |cell: Cell, way| cell.is(Kind::Head) && cell.pointing() == way;
                let first = cells.next().unwrap_or(Cell::BLANK);
                match first.is(Kind::Line) {
                    true => {
                        (cells.find(|cell| !cell.is(Kind::Line))).is_some_and(|it| points(it, side))
                    }
                    false => {
                        points(first, side.opposite())
                            && cells.next().is_some_and(|it| it.is(Kind::Line))
                    }
                }
            })
        };
        let [one, other] = [self, self.reversed()].map(|end| end.followed(grid).at.row);
        one.min(other).through(one.max(other)).any(has_arrow)
    }
}

/// Whether a cell is an ASCII corner other than `+` that turns in a direction.
pub(crate) fn is_rounded(cell: Cell, direction: Direction) -> bool {
    cell.is(Kind::Joint)
        && cell.strokes().count() == 2
        && cell.has(direction.stroke())
        && ".,'`/\\".contains(cell.glyph())
}

fn is_met_sideways(grid: &Grid, at: Position) -> bool {
    let beside = Direction::SIDES.map(|side| grid.cell(at.step(side)).strokes());
    beside.iter().any(|own| own.has_any(Strokes::HORIZONTAL))
}

/// Whether the line from a corner comes to another stroke. A branch of a tree does not.
fn leads_on(grid: &Grid, corner: Position) -> bool {
    Direction::SIDES.into_iter().any(|side| {
        let along = corner.ray(side).take(MAX_LINE_LENGTH);
        let mut along = along.map(|at| grid.cell(at));
        grid.cell(corner).has(side.stroke())
            && along.any(|cell| cell.is_drawn() && !cell.is(Kind::Line))
    })
}
