use super::*;
use crate::config::AmbiguousWidth;
use crate::recognize::trace::{costs::fits, marks};

const DRAWINGS: [&str; 2] = [
    "\
┌─────────────────────┐
│ ┌─────┐   ┌──┬────┐ │
│ │ rye ├──▶│ a│ 12 │ │
│ └──┬──┘   └──┴────┘ │
└────┼────────────────┘
  ┌──┴──┐    │
  │   carts  │
  ▼     ▼    ▲",
    "\
+-----+   +---+----+  |
| rye |-->| a | 12 |  |
+--+--+   +---+----+  |
   |      | b |  7 |  v
+--+--+   +---+----+
|     |   +---+----+
v     v   | a | b  |",
];

/// A drawing with a few characters added, lost or replaced.
fn damaged(rng: &mut fastrand::Rng) -> String {
    let pen = rng.usize(..DRAWINGS.len());
    let (drawing, glyphs) = (DRAWINGS[pen], ["    aa│┌┘┬─▼", "    aa|+-v"][pen]);
    let mut text: Vec<char> = drawing.chars().collect();
    let glyphs: Vec<char> = glyphs.chars().collect();
    for _ in 0..rng.usize(..8) {
        let (at, glyph) = (rng.usize(..text.len()), glyphs[rng.usize(..glyphs.len())]);
        match rng.usize(..3) {
            0 => text.insert(at, glyph),
            1 => text[at] = glyph,
            _ => _ = text.remove(at),
        }
    }
    text.into_iter().collect()
}

#[test]
fn the_fast_path_agrees_with_alignment() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let (mut fast_rows, mut differences) = (0, String::new());
    for _ in 0..3000 {
        let grid = &Grid::new(damaged(rng), AmbiguousWidth::Narrow, 4);
        let marks = &marks::find(grid);
        let (last_rows, frozen_rows) = Default::default();
        let mut pass = Pass::new(grid, marks, &last_rows, &frozen_rows, true);
        let (mut strands, mut partners) = (Vec::new(), Vec::new());
        for row in grid.rows() {
            pass.link_by_alignment(row, &strands);
            let is_settled = find_partners_in_place(marks, row, &strands, &mut partners);
            let has_odd_wall = strands.iter().zip(&partners).any(|(strand, partner)| {
                let pair = strand.side().zip(partner.map(|id| &marks[id]));
                pair.is_some_and(|(side, mark)| !fits(side, mark))
            });
            let linked = partners.iter().flatten().count();
            let has_loose_pluses = linked < strands.len().min(rising_on(marks, row).count());
            if is_settled && !has_odd_wall && !has_loose_pluses && !strands.is_empty() {
                let partner = |strand: &Strand| {
                    let hangs = |link: Link| link.above == strand.mark;
                    marks.on(row).find(|&id| pass.links[id].is_some_and(hangs))
                };
                let aligned: Vec<_> = strands.iter().map(partner).collect();
                if partners != aligned {
                    differences += &format!("{row:?} of\n{}\n", grid.whole());
                }
                fast_rows += 1;
            }
            pass.advance(row, &mut strands);
        }
    }
    assert!(differences.is_empty(), "{differences}");
    assert!(fast_rows > 3000, "only {fast_rows} took the fast path");
}
