use serde_json::json;

use crate::client::Client;
use crate::fenced;
use crate::text::{applied, offset, place, position};

const CURSOR: char = '‸';

/// The rows after `onTypeFormatting`, with the cursor where an editor would leave it.
fn after_typing(rows: &[&str]) -> String {
    let marked = fenced(rows);
    let cursor = marked.find(CURSOR).unwrap();
    let mut client = Client::start();
    let buffer = client.open(&marked.replace(CURSOR, ""));
    let (line, character) = place(&buffer.text, cursor);
    let params = buffer.params(json!({"position": position(line, character), "ch": " "}));
    let edits = client.request("textDocument/onTypeFormatting", params);

    // An editor moves the cursor with every edit that ends at or before it.
    let mut earlier = edits.as_array().unwrap().clone();
    earlier.retain(|edit| offset(&buffer.text, &edit["range"]["end"]) <= cursor);
    let moved = applied(&buffer.text[..cursor], &json!(earlier)).len();
    let mut text = applied(&buffer.text, &edits);
    text.insert(moved, CURSOR);
    text
}

#[test]
fn the_wall_stays_put_while_there_is_room() {
    for (typed, expected) in [
        ("│ apix‸    │", "│ apix‸   │"),
        ("│ ap‸    │", "│ ap‸     │"),
        ("│ api ‸    │", "│ api ‸   │"),
        ("│ api   ‸│", "│ api   ‸ │"),
    ] {
        assert_eq!(
            after_typing(&["┌────────┐", typed, "└────────┘"]),
            fenced(&["┌────────┐", expected, "└────────┘"])
        );
    }
}

#[test]
fn a_space_just_typed_grows_the_box() {
    assert_eq!(
        after_typing(&["┌─────┐", "│ api ‸ │", "└─────┘"]),
        fenced(&["┌──────┐", "│ api ‸ │", "└──────┘"])
    );
}

#[test]
fn a_growing_box_pushes_its_parent_and_neighbour() {
    assert_eq!(
        after_typing(&[
            "┌───────────────┐",
            "│ ┌───┐   ┌───┐ │",
            "│ │ abcd‸ │──▶│ b │ │",
            "│ └───┘   └───┘ │",
            "└───────────────┘",
        ]),
        fenced(&[
            "┌──────────────────┐",
            "│ ┌──────┐   ┌───┐ │",
            "│ │ abcd‸ │──▶│ b │ │",
            "│ └──────┘   └───┘ │",
            "└──────────────────┘",
        ])
    );
}

#[test]
fn a_title_is_typed_into_its_border() {
    assert_eq!(
        after_typing(&["┌─ Apis‸ ───┐", "│ one     │", "└─────────┘"]),
        fenced(&["┌─ Apis‸ ──┐", "│ one     │", "└─────────┘"])
    );
}

#[test]
fn reshaping_a_box_by_hand_is_not_taken_back() {
    for rows in [
        ["┌───‸───┐", "│ api │", "└─────┘"],
        ["┌──‸──┐", "│ api │", "└─────┘"],
        ["+-----+", "| api |", "+------‸+"],
        ["  ┌─────┐", " ‸│ api │", "  └─────┘"],
    ] {
        assert_eq!(after_typing(&rows), fenced(&rows));
    }
}

#[test]
fn a_space_typed_before_a_box_moves_all_of_it() {
    assert_eq!(
        after_typing(&["┌───┐  ┌───┐", "│ a │   ‸│ b │", "└───┘  └───┘"]),
        fenced(&["┌───┐   ┌───┐", "│ a │   ‸│ b │", "└───┘   └───┘"])
    );
}

#[test]
fn a_box_still_being_drawn_is_left_alone() {
    for rows in [
        ["┌───────┐", "│ one │", "│ two‸ │"],
        ["┌───────┐", "│ one │", "└───‸"],
    ] {
        assert_eq!(after_typing(&rows), fenced(&rows));
    }
}

#[test]
fn other_boxes_are_left_alone() {
    let rows = |typed| {
        let (top, bottom) = ("┌──────┐", "└──────┘");
        [top, typed, bottom, "", top, "│ b  │", bottom]
    };
    assert_eq!(
        after_typing(&rows("│ ax‸    │")),
        fenced(&rows("│ ax‸   │"))
    );
}
