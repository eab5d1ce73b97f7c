use unicode_segmentation::UnicodeSegmentation;

use super::ascii::may_be_stroke;
use super::layout::{is_wide_letter, stands_alone};
use super::scan::Chunk;
use super::{Cell, Column, Grid, Kind, Like, Strokes, display_width};
use crate::config::AmbiguousWidth;
use crate::source::Point;

fn texts() -> impl Iterator<Item = (String, AmbiguousWidth)> {
    let pieces = [
        " ",
        "a",
        "1",
        "-",
        "---",
        "+",
        "|",
        ">",
        "─",
        "────",
        "│",
        "▶",
        "→",
        "図",
        "か",
        "한",
        "é",
        "👩",
        "🌾",
        "🇳",
        "🏽",
        "\u{301}",
        "\u{3099}",
        "\u{200b}",
        "\u{200d}",
        "\u{fe0f}",
        "\u{20e3}",
        "\u{11a8}",
        "\u{600}",
        "\r",
        "\n",
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    let modes = [AmbiguousWidth::Narrow, AmbiguousWidth::Wide].into_iter();
    let text = move |mode| ((0..8).filter_map(|_| rng.choice(pieces)).collect(), mode);
    modes.cycle().take(6000).map(text)
}

#[test]
fn the_short_cuts_agree_with_plain_segmenting() {
    for (text, ambiguous) in texts() {
        let grid = Grid::new(&text, ambiguous, 4);
        for (row, own) in text.split('\n').enumerate() {
            let mut column = 0;
            for (byte, grapheme) in own.grapheme_indices(true) {
                assert_eq!(grid.column(Point { row, byte }), column, "{text:?}");
                for _ in 0..display_width(grapheme, ambiguous) {
                    assert_eq!(grid.byte(row, column), byte, "{text:?}");
                    column += 1;
                }
            }
            assert_eq!((grid.width(row), grid.text(row)), (column, own), "{text:?}");
        }
    }
}

#[test]
fn wide_letters_are_wide() {
    for glyph in ('\0'..=char::MAX).filter(|&glyph| is_wide_letter(glyph)) {
        for ambiguous in [AmbiguousWidth::Narrow, AmbiguousWidth::Wide] {
            assert_eq!(display_width(&glyph.to_string(), ambiguous), 2, "{glyph}");
        }
    }
}

#[test]
fn what_stands_alone_joins_nothing_before_it() {
    for glyph in ('\0'..=char::MAX).filter(stands_alone) {
        for before in ['a', '─', '図', '한', '👩', '🇳'] {
            let pair = String::from_iter([before, glyph]);
            assert_eq!(pair.graphemes(true).count(), 2, "{pair:?}");
        }
    }
}

#[test]
fn shared_rows_read_as_they_would_afresh() {
    let seen = |grid: Grid| {
        let rows: Vec<_> = (0..grid.height())
            .map(|row| (grid.cells(row), grid.pieces(row)))
            .collect();
        format!("{rows:?}")
    };
    for ((text, ambiguous), (other, _)) in texts().zip(texts().skip(1)) {
        let earlier = format!("{text}\n-+a\n{text}\n |");
        let earlier = Grid::new(&earlier, ambiguous, 4);
        for later in [
            format!("{other}\n-+a\n{text}\n |"),
            format!("{text}\n-+a\n{other}"),
        ] {
            let afresh = seen(Grid::new(&later, ambiguous, 4));
            assert_eq!(seen(Grid::after(&earlier, later, 4)), afresh);
        }
    }
}

#[test]
fn the_listed_strokes_are_the_drawn_cells() {
    for (text, ambiguous) in texts() {
        let grid = Grid::new(&text, ambiguous, 4);
        for row in 0..grid.height() {
            let is_drawn = |&column: &Column| grid.at(row, column).strokes() != Strokes::NONE;
            let listed = grid.strokes(row).flat_map(|(columns, _)| columns);
            assert!(listed.eq((0..grid.width(row)).filter(is_drawn)), "{text:?}");
        }
    }
}

#[test]
fn many_cells_at_once_are_what_each_would_be() {
    for first in b' '..=b'~' - 15 {
        let bytes = std::array::from_fn(|index| first + index as u8);
        assert_eq!(
            format!("{:?}", Cell::all_ascii(wide::u8x16::from_array(bytes))),
            format!("{:?}", bytes.map(Cell::ascii))
        );
    }
}

#[test]
fn runs_are_as_long_as_a_plain_count_makes_them() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let run = |_| [" ", "a", "─", "═", "図"][rng.usize(..5)].repeat(rng.usize(..20));
        let text: String = (0..3).map(run).collect();
        let grid = Grid::new(&text, AmbiguousWidth::Narrow, 4);
        let cells = grid.cells(0);
        let agrees = |like: Like, fits: &dyn Fn(&&Cell) -> bool| {
            let leading = cells.iter().take_while(fits).count();
            let trailing = cells.iter().rev().take_while(fits).count();
            let measured = (like.leading(cells), like.trailing(cells));
            assert_eq!(measured, (leading, trailing), "{text:?}");
        };
        for kind in [Kind::Space, Kind::Text, Kind::Line] {
            agrees(Like::kind(kind), &|cell| cell.kind() == kind);
            agrees(!Like::kind(kind), &|cell| cell.kind() != kind);
        }
        for glyph in [' ', '─', '═'] {
            agrees(Like::glyph(glyph), &|cell| cell.glyph() == glyph);
        }
    }
}

#[test]
fn a_survey_misses_no_stroke() {
    let printable = || b' '..=b'~';
    for sign in *b"|+-=.'<>vV^" {
        for (before, after) in printable().flat_map(|one| printable().map(move |two| (one, two))) {
            let bytes = [before, sign, after];
            let (_, mut suspects) = Chunk::of(&bytes).survey();
            suspects.pass(1);
            let is_missed = may_be_stroke(bytes) && suspects.first() != Some(1);
            assert!(!is_missed, "{}", bytes.escape_ascii());
        }
    }
}

#[test]
fn strokes_count_their_bits() {
    for bits in 0..16 {
        assert_eq!(Strokes::from_bits(bits).count(), bits.count_ones());
    }
}
