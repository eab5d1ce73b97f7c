use unicode_segmentation::UnicodeSegmentation;

use super::{Column, Grid, Interval, Kind, Position, Row, display_width};
use crate::config::AmbiguousWidth::{self, Narrow, Wide};
use crate::source::Point;

fn texts() -> impl Iterator<Item = (String, AmbiguousWidth)> {
    let visible = " ,a,1,-,---,+,|,>,─,────,│,▶,→,図,か,한,é,α,👩,🌾,🇳";
    let joining = "🏽,\u{301},\u{3099},\u{200b},\u{200d},\u{fe0f},\u{20e3},\u{11a8},\u{600},\r,\n";
    let pieces: Vec<&str> = visible.split(',').chain(joining.split(',')).collect();
    let mut rng = fastrand::Rng::with_seed(1);
    let text = move |mode| {
        let chosen = (0..8).map(|_| pieces[rng.usize(..pieces.len())]);
        (chosen.collect(), mode)
    };
    [Narrow, Wide].into_iter().cycle().take(6000).map(text)
}

#[test]
fn the_fast_path_agrees_with_plain_segmenting() {
    for (text, ambiguous) in texts() {
        let grid = Grid::new(&text, ambiguous, 4);
        for (row, own) in grid.rows().zip(text.split('\n')) {
            let mut column = Column(0);
            for (byte, grapheme) in own.grapheme_indices(true) {
                let point = Point {
                    row: row.index(),
                    byte,
                };
                assert_eq!(grid.position(point), Position::new(row, column), "{text:?}");
                for _ in 0..display_width(grapheme, ambiguous) {
                    assert_eq!(grid.byte(row, column), byte, "{text:?}");
                    column += 1;
                }
            }
            assert_eq!((grid.end(row), grid.text(row)), (column, own), "{text:?}");
        }
    }
}

#[test]
fn the_listed_strokes_are_the_drawn_cells() {
    for (text, ambiguous) in texts() {
        let grid = Grid::new(&text, ambiguous, 4);
        for row in grid.rows() {
            let columns = Column(0).until(grid.end(row));
            let drawn = columns.filter(|&column| grid.at(row, column).is_drawn());
            let listed = grid.strokes(row).flat_map(|(columns, _)| columns.iter());
            assert!(listed.eq(drawn), "{text:?}");
        }
    }
}

#[test]
fn ambiguous_letters_follow_uax_11() {
    for letter in ["α", "Ж", "é", "─", "→"] {
        let widths = [Narrow, Wide].map(|mode| display_width(letter, mode));
        assert_eq!(widths, [1, 2], "{letter}");
    }
    for (neutral, width) in [
        ("a", 1),
        ("ñ", 1),
        ("e\u{301}", 1),
        ("\u{301}", 0),
        ("図", 2),
    ] {
        assert_eq!(display_width(neutral, Wide), width, "{neutral}");
    }
}

#[test]
fn cells_keep_their_characters() {
    let grid = Grid::new("한🌾 ─\u{301}", Narrow, 4);
    let glyphs = [0, 2].map(|column| grid.at(Row(0), Column(column)).glyph());

    assert_eq!(glyphs, ['한', '🌾']);
    assert!(grid.at(Row(0), Column(5)).is(Kind::Text));
    assert_eq!(grid.slice(Row(0), Column(2)..Column(9)), "🌾 ─\u{301}");
}

#[test]
fn all_is_blank_outside_the_text() {
    let grid = Grid::new("ab\ncd", Narrow, 4);
    for (row, column) in [(-1, 0), (2, 0), (1, -1), (0, 2)] {
        assert!(grid.at(Row(row), Column(column)).is(Kind::Space));
    }
}
