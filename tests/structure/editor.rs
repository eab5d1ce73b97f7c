use crate::client::Client;
use crate::{fenced, fixture};

const HINT: u64 = 4;

const BOXES: [&str; 4] = [
    "┌───────┐\n│ flax  │\n│ hemp  │\n└───────┘",
    "╭─ Yarn ─╮\n│ flax   │\n╰────────╯",
    "+-------+\n| flax  |\n| hemp  |\n+-------+",
    "+------+\n| flax |\n+------+",
];

/// `drawn` written over the blanks of a larger box.
fn inside_another(drawn: &str, is_ascii: bool) -> String {
    let (top, bottom, bar) = match is_ascii {
        true => ("+--------------+", "+--------------+", '|'),
        false => ("┌──────────────┐", "└──────────────┘", '│'),
    };
    let rows = drawn.lines().chain(std::iter::repeat("")).take(5);
    let inside: String = rows.map(|row| format!("{bar}  {row:12}{bar}\n")).collect();
    format!("{top}\n{bar} loom         {bar}\n{inside}{bottom}")
}

#[test]
fn a_box_being_typed_has_one_quiet_finding_and_is_not_rearranged() {
    let mut client = Client::start();
    let mut wrong = Vec::new();
    for whole in BOXES {
        for (typed, _) in whole.char_indices().skip(1) {
            let drawn = &whole[..typed];
            for diagram in [drawn.to_owned(), inside_another(drawn, whole.is_ascii())] {
                let buffer = client.open(&fenced(&diagram));
                let found = client.diagnostics(&buffer);
                // Until its top is whole, a box may be a rule or a tree, and need not be reported.
                let least = usize::from(drawn.contains('\n'));
                let is_quiet = (least..=1).contains(&found.len())
                    && found.iter().all(|finding| finding["severity"] == HINT);
                if !is_quiet || client.formatted(&buffer) != buffer.text {
                    let messages: Vec<_> =
                        found.iter().map(|finding| &finding["message"]).collect();
                    wrong.push(format!("{diagram}\n{messages:?}"));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn each_unsafe_fix_is_a_quick_fix() {
    let mut client = Client::start();
    for (name, near, title) in [
        ("gap-across", "Clay", "Close gap"),
        ("missing-whole-wall", "Clay", "Add missing wall"),
        ("wrong-corner", "└", "Add missing corner"),
        ("doubled-wall", "Clay", "Remove doubled wall"),
        ("doubled-left-wall", "Clay", "Remove doubled wall"),
        ("doubled-corner", "┌", "Remove doubled corner"),
    ] {
        let buffer = client.open(&fenced(&fixture(&format!("{name}.txt"))));
        let expected = fenced(&fixture(&format!("{name}.fixed.txt")));
        assert_eq!(
            client.after_action(&buffer, buffer.at(near), title),
            Some(expected),
            "{name}"
        );
    }
    let buffer = client.open(&fenced("┌──────┐\n│ flax │\n└──"));
    assert_eq!(
        client.after_action(&buffer, buffer.at("└"), "Close box"),
        Some(fenced("┌──────┐\n│ flax │\n└──────┘"))
    );
}

#[test]
fn one_fix_puts_back_a_deleted_or_blanked_wall_and_the_rest_of_its_row() {
    let mut client = Client::start();
    let mut wrong = Vec::new();
    for whole in [
        "┌──────┐     ┌──────┐\n│ flax │────►│ yarn │\n│ hemp │     │ rope │\n└──────┘     └──────┘",
        "+------+     +------+\n| flax |     | yarn |\n| hemp |     | rope |\n+------+     +------+",
        "┌──────┬────┬─────┐\n│ flax │ 40 │ dry │\n│ hemp │ 70 │ wet │\n└──────┴────┴─────┘",
        "+------+----+-----+\n| flax | 40 | dry |\n| hemp | 70 | wet |\n+------+----+-----+",
    ] {
        for (at, wall) in whole.match_indices(['│', '|']) {
            for typed in ["", " "] {
                let broken = format!("{}{typed}{}", &whole[..at], &whole[at + wall.len()..]);
                let word = ["flax", "hemp"][whole[..at].matches('\n').count() - 1];
                let buffer = client.open(&fenced(&broken));
                let mended = client.after_action(&buffer, buffer.at(word), "Add missing wall");
                let mended = mended.map(|text| text.replace(" \n", "\n"));
                if mended != Some(fenced(whole)) {
                    wrong.push(format!("{broken}\n{}", mended.unwrap_or_default()));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_finding_on_a_crooked_row_is_at_its_glyph_and_its_fix_lands_right() {
    let mut client = Client::start();
    let buffer = client.open(&fenced("┌──────┐\n│ flax    ├── ─▶ wheel\n└──────┘"));
    let found = client.diagnostics(&buffer);
    let gap = found
        .iter()
        .find(|finding| finding["code"] == "connector")
        .unwrap();
    assert_eq!(gap["range"], crate::text::range((2, 13), (2, 14)));
    assert_eq!(
        client.after_action(&buffer, buffer.at("flax"), "Close gap"),
        Some(fenced("┌──────┐\n│ flax ├────▶ wheel\n└──────┘"))
    );
}
