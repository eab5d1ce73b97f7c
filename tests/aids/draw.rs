use crate::client::Client;
use crate::{after_in, after_with, declines, gives, wide_client};

const DRAW: &str = "Draw box around selection";

#[test]
fn the_only_row_gets_a_box_with_one_space_of_padding() {
    gives(DRAW, "\n«oar»", "\n┌─────┐\n│ oar │\n└─────┘");
    gives(DRAW, "\n«櫂 🚣»", "\n┌───────┐\n│ 櫂 🚣 │\n└───────┘");
}

#[test]
fn whole_rows_keep_their_indent_and_their_blank_rows() {
    gives(
        DRAW,
        "\nkit:\n«  oars\n\n    two pairs  \n»done",
        "
kit:
  ┌─────────────┐
  │ oars        │
  │             │
  │   two pairs │
  └─────────────┘
done",
    );
}

#[test]
fn connectors_land_on_the_new_box() {
    gives(
        DRAW,
        "\n   row\n    │\n    ▼\n  «beach»\n    │\n    ▼\n  rest",
        "\n   row\n    │\n    ▼\n┌───────┐\n│ beach │\n└───────┘\n    │\n    ▼\n  rest",
    );
}

#[test]
fn a_parent_grows_around_it() {
    gives(
        DRAW,
        "
+-------+
| «hull»  |
| mast  |
+-------+",
        "
+----------+
| +------+ |
| | hull | |
| +------+ |
| mast     |
+----------+",
    );
}

#[test]
fn a_neighbour_stays_as_it_is_where_there_is_room() {
    gives(
        DRAW,
        "
┌─────┐
│ jib │──▶   «sheet»
└─────┘",
        "
┌─────┐    ┌───────┐
│ jib │──▶ │ sheet │
└─────┘    └───────┘",
    );
    gives(
        DRAW,
        "
         ┌─────┐
  «tack»   │ jib │
         └─────┘",
        "
┌──────┐ ┌─────┐
│ tack │ │ jib │
└──────┘ └─────┘",
    );
}

#[test]
fn it_goes_around_a_whole_box() {
    gives(
        DRAW,
        "\n«╭───╮\n│ a │\n╰───╯»",
        "\n╭───────╮\n│ ╭───╮ │\n│ │ a │ │\n│ ╰───╯ │\n╰───────╯",
    );
}

#[test]
fn it_declines_to_cut_through_a_drawing() {
    declines(DRAW, "\n«┌───┐\n│ a │»\n└───┘");
    declines(DRAW, "\n┌───┐\n«│ a │»\n└───┘");
    declines(DRAW, "\na ──«──▶ b»");
    declines(DRAW, "\n«a\tb»");
    declines(DRAW, "\na«   »b");
    declines(DRAW, "python\nprint(«oar»)");
}

#[test]
fn new_rows_take_the_prefix_and_line_end_of_their_block() {
    let document = "> ```\r\n> «oar»\r\n> ```\r\n";
    assert_eq!(
        after_in(&mut Client::start(), DRAW, document).unwrap(),
        "> ```\r\n> ┌─────┐\r\n> │ oar │\r\n> └─────┘\r\n> ```\r\n"
    );
}

#[test]
fn wide_lines_make_an_even_box() {
    assert_eq!(
        after_with(&mut wide_client(), DRAW, "\n«oar»").unwrap(),
        "\n┌───┐\n│ oar  │\n└───┘"
    );
}
