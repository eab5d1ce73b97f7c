//! Tells whether lines of text are set flush left, centred or flush right.
//!
//! One line proves little, since the longest line of a box always looks centred. So the lines that
//! share a room are judged together.
//!
//! ```text
//! │     Stores     │    Centre
//! │  barley, oats  │    Left, since the next line starts where it does
//! │  rye           │    Left
//! ```

use crate::grid::{Cell, Kind};
use crate::model::Alignment;

/// So many blanks on each side of a line may be mere padding.
const MAX_PADDING: i32 = 2;
/// Words that all have a wider indent than this, and none to spare after them, are flush right.
const MAX_RIGHT_ALIGNED_PADDING: i32 = 3;
/// Text that starts further in than this was put there to be in the middle, or under something.
const MAX_INDENT: i32 = 4;
/// Under a line that is flush left, an indent up to this is a level of a list.
const MAX_LIST_INDENT: i32 = 6;

/// A line of text, and the blanks between it and the sides of its room.
#[derive(Clone, Copy)]
pub(crate) struct Padded<'a> {
    pub left: i32,
    pub text: &'a [Cell],
    pub right: i32,
    /// Whether its room has the width that it is meant to have.
    pub is_straight: bool,
}

impl Padded<'_> {
    fn is_balanced(&self) -> bool {
        is_balanced(self.left, self.right)
    }

    /// Whether it is too far in for an indent, as a heading is that was centred carelessly.
    fn is_near_middle(&self) -> bool {
        self.left > MAX_INDENT && self.left.max(self.right) <= 2 * self.left.min(self.right)
    }

    fn starts_with_bullet(&self) -> bool {
        matches!(self.text, [sign, space, ..]
            if !sign.glyph().is_alphanumeric() && space.is(Kind::Space))
    }

    /// Whether it starts under a word of the line above, as the rest of a wrapped item does.
    fn hangs_under(&self, above: &Self) -> bool {
        let start = usize::try_from(self.left - above.left - 1).ok();
        let cells = start.and_then(|start| above.text.get(start..));
        matches!(cells, Some([space, word, ..]) if space.is(Kind::Space) && word.is(Kind::Text))
    }

    /// Whether it has both words and lines, and so is placed by the drawing around it.
    fn is_part_of_drawing(&self) -> bool {
        let has = |kind| self.text.iter().any(|cell| cell.is(kind));
        has(Kind::Text) && has(Kind::Line)
    }

    fn is_number(&self) -> bool {
        self.text.iter().all(|cell| cell.glyph().is_ascii_digit())
    }
}

/// Whether something with so much room on each side is centred. By eye, a wider room is met less well.
pub(crate) fn is_balanced(left: i32, right: i32) -> bool {
    (left - right).abs() <= 1 + (left + right).max(0) / 8
}

/// The alignment of each of the lines in one box, or in one column of a table, from the top down.
/// `padding` is the narrowest indent in any box of the drawing.
pub(crate) fn alignments(lines: &[Padded], padding: i32) -> Vec<Alignment> {
    if is_flush_right(lines) {
        let of = |line: &Padded| match line.right {
            1 => Alignment::Right,
            _ if line.is_balanced() => Alignment::Centre,
            _ => Alignment::Left,
        };
        return lines.iter().map(of).collect();
    }
    let is_item = |line: &Padded| lines.len() > 1 && line.starts_with_bullet();
    let mut pads: Vec<(i32, i32)> = lines.iter().map(|line| (line.left, line.right)).collect();
    pads.sort_unstable();
    // Centred lines start in one column only if they are about as long.
    let is_shared = |left| {
        let first = pads.partition_point(|pad| pad.0 < left);
        let last = pads.partition_point(|pad| pad.0 <= left) - 1;
        pads[last].1 - pads[first].1 > 1
    };
    let is_flush = |line: &&Padded| {
        is_item(line)
            || is_shared(line.left)
            || line.is_part_of_drawing()
            || !line.is_balanced() && !line.is_near_middle()
    };
    let mut margins: Vec<i32> = lines
        .iter()
        .filter(is_flush)
        .map(|line| line.left)
        .collect();
    margins.sort_unstable();
    let mut is_in_list = false;
    let of = |line: &Padded| match line.left {
        left if margins.binary_search(&left).is_ok() => {
            is_in_list = true;
            Alignment::Left
        }
        left if is_in_list && (0..=MAX_LIST_INDENT).contains(&left) => Alignment::Left,
        left if !(0..=MAX_PADDING).contains(&left) || left > padding.max(1) => Alignment::Centre,
        _ => Alignment::Unknown,
    };
    let mut found: Vec<Alignment> = lines.iter().map(of).collect();
    for (index, [above, line]) in lines.array_windows().enumerate() {
        if found[index] == Alignment::Left && line.hangs_under(above) {
            found[index + 1] = Alignment::Left;
        }
    }
    let usual = prevailing(found.iter().copied());
    (found.iter_mut().filter(|own| **own == Alignment::Unknown)).for_each(|own| *own = usual);
    found
}

/// The most common of the known alignments.
pub(crate) fn prevailing(alignments: impl Iterator<Item = Alignment> + Clone) -> Alignment {
    let count = |kind| alignments.clone().filter(|&own| own == kind).count();
    // Of equals, the last is the greatest.
    let known = [Alignment::Right, Alignment::Centre, Alignment::Left].into_iter();
    let found = known.filter(|&kind| count(kind) > 0);
    found
        .max_by_key(|&kind| count(kind))
        .unwrap_or(Alignment::Unknown)
}

/// Whether all lines end one space before the wall, and their indents show that this is no chance.
/// A heading may be aligned in another way.
fn is_flush_right(lines: &[Padded]) -> bool {
    let is_snug = |line: &&Padded| line.right == 1;
    let body = lines.get(1..).unwrap_or_default();
    if !body.iter().all(|line| is_snug(&line)) {
        return false;
    }
    let are_numbers = body.iter().all(Padded::is_number);
    let max_padding = match are_numbers {
        true => 1,
        false => MAX_RIGHT_ALIGNED_PADDING,
    };
    let snug = lines.iter().filter(is_snug);
    // Words in a crooked row are often snug only because they are too long.
    let witnesses = snug.clone().filter(|line| line.is_straight || are_numbers);
    let indents = witnesses.map(|line| line.left);
    let (min, max) = (indents.clone().min(), indents.max());
    min < max || min > Some(max_padding) && snug.count() > 1
}
