use crate::{after_with, declines, gives, wide_client};

const TO_UNICODE: &str = "Convert to Unicode lines";
const TO_ASCII: &str = "Convert to ASCII lines";

fn with_cursor(diagram: &str) -> String {
    diagram.replacen('\n', "\n«", 1)
}

#[track_caller]
fn round_trip(ascii: &str, unicode: &str) {
    gives(TO_UNICODE, &with_cursor(ascii), unicode);
    gives(TO_ASCII, &with_cursor(unicode), ascii);
}

#[test]
fn a_plus_becomes_the_junction_that_its_neighbours_call_for() {
    round_trip(
        "
      |
+-----+--+---+
| sprat  | 4 +---+
+--------+---+   |
| dab    | 2 |   |
+---+----+---+   |
    |            |
    +------+-----+
           |",
        "
      │
┌─────┴──┬───┐
│ sprat  │ 4 ├───┐
├────────┼───┤   │
│ dab    │ 2 │   │
└───┬────┴───┘   │
    │            │
    └──────┬─────┘
           │",
    );
}

#[test]
fn arrowheads_point_the_same_way() {
    round_trip(
        "
+-----+     +------+
| net |---->| hold |<-- ice
+--+--+     +------+
   |           ^
   v           |
 deck ---------+",
        "
┌─────┐     ┌──────┐
│ net │────▶│ hold │◀── ice
└──┬──┘     └──────┘
   │           ▲
   ▼           │
 deck ─────────┘",
    );
}

#[test]
fn short_arrows_between_boxes_and_around_labels_are_lines() {
    round_trip(
        "\n+---+  +---+\n| a |->| b |--gut--> c\n+---+  +---+",
        "\n┌───┐  ┌───┐\n│ a │─▶│ b │──gut──▶ c\n└───┘  └───┘",
    );
}

#[test]
fn labels_are_untouched() {
    round_trip(
        "
+-- C++ v2 ------------+
| a | b, x --> y, 1+2  |
| --dry-run  well-worn |
| v  ^2  <T>  p → q    |
+----------------------+",
        "
┌── C++ v2 ────────────┐
│ a | b, x --> y, 1+2  │
│ --dry-run  well-worn │
│ v  ^2  <T>  p → q    │
└──────────────────────┘",
    );
}

#[test]
fn a_pipe_above_a_table_is_text_and_an_underline_is_a_line() {
    round_trip(
        "\nls a | wc\n+----+-------+\n| n  | total |\n|    | ----- |\n+----+-------+",
        "\nls a | wc\n┌────┬───────┐\n│ n  │ total │\n│    │ ───── │\n└────┴───────┘",
    );
}

#[test]
fn a_fork_just_under_a_box_joins_it_only_at_its_junction() {
    round_trip(
        "\n+-----+\n| pot |\n+--+--+\n +-+--+\n v    v\n a    b",
        "\n┌─────┐\n│ pot │\n└──┬──┘\n ┌─┴──┐\n ▼    ▼\n a    b",
    );
}

#[test]
fn stacked_boxes_stay_apart_and_a_lone_border_is_a_top() {
    round_trip(
        "\n+---+\n| a |\n+---+\n+---+\n| b |\n+---+",
        "\n┌───┐\n│ a │\n└───┘\n┌───┐\n│ b │\n└───┘",
    );
    gives(TO_UNICODE, "\n«+--+", "\n┌──┐");
}

#[test]
fn nothing_is_offered_that_would_read_differently() {
    declines(TO_UNICODE, "\n«+--+\n+--+");
}

#[test]
fn nothing_is_offered_that_would_mix_the_two_sets() {
    declines(
        TO_UNICODE,
        "\n«cod | roe | dab\n+---+-----+-----+\n| 1 | 2   | 3   |\n+---+-----+-----+",
    );
}

#[test]
fn trees_and_flows_without_boxes_are_converted() {
    round_trip(
        "\ncatch\n+-- cod\n|   +-- roe\n+-- ling",
        "\ncatch\n├── cod\n│   └── roe\n└── ling",
    );
    round_trip(
        "\ngut --> salt\n |\n v\nbait",
        "\ngut ──▶ salt\n │\n ▼\nbait",
    );
}

#[test]
fn styles_carry_over() {
    gives(
        TO_UNICODE,
        "\n«.---.  +===+\n| a |  | b |\n|---|  +===+\n'---'",
        "\n╭───╮  ╒═══╕\n│ a │  │ b │\n├───┤  ╘═══╛\n╰───╯",
    );
    gives(
        TO_ASCII,
        "\n«╔═══╗ ┏━━━┓ ╭┄┄┄╮\n║ a ║ ┃ b ┃ ┆ c ┆\n╚═══╝ ┗━━━┛ ╰┄┄┄╯",
        "\n+===+ +---+ +---+\n| a | | b | | c |\n+===+ +---+ +---+",
    );
}

#[test]
fn a_crooked_box_is_converted_where_it_stands() {
    round_trip("\n+---+\n| a   |\n+---+", "\n┌───┐\n│ a   │\n└───┘");
}

#[test]
fn nothing_is_offered_where_nothing_is_drawn_in_the_other_set() {
    declines(TO_UNICODE, "\n«┌───┐\n│ a │\n└───┘");
    declines(TO_ASCII, "\n«+---+\n| → |\n+---+");
    declines(TO_UNICODE, "\n«| a | b |\n|---|---|\n| 1 | 2 |");
    declines(TO_UNICODE, "\n«cat log | sort --unique");
    declines(TO_UNICODE, "c\n«while (n --> 0) a[n] = b | c;");
}

#[test]
fn wide_lines_keep_their_columns() {
    let mut client = wide_client();
    assert_eq!(
        after_with(&mut client, TO_ASCII, "\n«┌──┐\n│ 鱈 │\n└──┘").unwrap(),
        "\n+-----+\n|  鱈 |\n+-----+"
    );
    assert_eq!(
        after_with(&mut client, TO_UNICODE, "\n«+---+\n| a |\n+---+"),
        None
    );
}
