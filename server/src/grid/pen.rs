//! The glyph that has given strokes, in the style of the lines around it.

use super::Strokes;

const HEAVY: &str = "━┅┉╍┃┇┋╏┏┓┗┛┣┫┳┻╋";
const DOUBLE_ACROSS: &str = "═=╔╗╚╝╠╣╦╩╬╒╕╘╛╞╡╤╧╪";
const DOUBLE_DOWN: &str = "║╔╗╚╝╠╣╦╩╬╓╖╙╜╟╢╥╨╫";

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pen {
    line: char,
    bar: char,
    /// Three rows of three: the top, middle and bottom of a table.
    joints: &'static str,
}

impl Pen {
    pub const LIGHT: Self = Self::new('─', '│', "┌┬┐├┼┤└┴┘");
    pub const ROUNDED: Self = Self::new('─', '│', "╭┬╮├┼┤╰┴╯");
    pub const ASCII: Self = Self::new('-', '|', "+++++++++");

    const fn new(line: char, bar: char, joints: &'static str) -> Self {
        Self { line, bar, joints }
    }

    /// The pen that goes on from a glyph of a horizontal line and a glyph of a vertical one.
    pub fn matching(across: char, down: char) -> Self {
        let is_heavy = |glyph| HEAVY.contains(glyph);
        let mut pen = match (DOUBLE_ACROSS.contains(across), DOUBLE_DOWN.contains(down)) {
            _ if across.is_ascii() && down.is_ascii() => Self::ASCII,
            (true, true) => Self::new('═', '║', "╔╦╗╠╬╣╚╩╝"),
            (true, false) => Self::new('═', '│', "╒╤╕╞╪╡╘╧╛"),
            (false, true) => Self::new('─', '║', "╓╥╖╟╫╢╙╨╜"),
            _ if is_heavy(across) && is_heavy(down) => Self::new('━', '┃', "┏┳┓┣╋┫┗┻┛"),
            _ if is_heavy(across) => Self::new('━', '│', "┍┯┑┝┿┥┕┷┙"),
            _ if is_heavy(down) => Self::new('─', '┃', "┎┰┒┠╂┨┖┸┚"),
            _ => Self::LIGHT,
        };
        if "┄┅┈┉╌╍".contains(across) || across == '=' && down.is_ascii() {
            pen.line = across;
        }
        if "┆┇┊┋╎╏".contains(down) {
            pen.bar = down;
        }
        pen
    }

    /// This pen, with corners as round as `corner`.
    pub fn cornered_like(self, corner: char) -> Self {
        let joints = match corner {
            '╭' | '╮' | '╰' | '╯' => Self::ROUNDED.joints,
            '.' | '\'' => ".+.+++'+'",
            '+' => Self::ASCII.joints,
            _ => self.joints,
        };
        Self { joints, ..self }
    }

    pub fn glyph(self, strokes: Strokes) -> char {
        let third = |first, last| match (strokes.has(first), strokes.has(last)) {
            (true, false) => Some(0),
            (true, true) => Some(1),
            (false, true) => Some(2),
            (false, false) => None,
        };
        let row = third(Strokes::DOWN, Strokes::UP);
        match (row, third(Strokes::RIGHT, Strokes::LEFT)) {
            (Some(row), Some(column)) => self.joints.chars().nth(3 * row + column).unwrap_or('+'),
            (Some(_), None) => self.bar,
            (None, _) => self.line,
        }
    }
}
