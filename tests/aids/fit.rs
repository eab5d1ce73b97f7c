use crate::{declines, gives};

const FIT: &str = "Fit box to text";

#[test]
fn a_box_shrinks_to_its_longest_row() {
    gives(
        FIT,
        "\n┌────────────┐\n│ «ale        │\n│ 麦酒       │\n└────────────┘",
        "\n┌──────┐\n│ ale  │\n│ 麦酒 │\n└──────┘",
    );
}

#[test]
fn it_keeps_the_padding_on_its_left() {
    gives(
        FIT,
        "\n+------------+\n|  «ale       |\n+------------+",
        "\n+-------+\n|  ale  |\n+-------+",
    );
}

#[test]
fn it_grows_where_text_touches_a_wall_or_has_pushed_it() {
    let fitted = "\n┌───────┐\n│ stout │\n└───────┘";
    gives(FIT, "\n┌─────┐\n│«stout│\n└─────┘", fitted);
    gives(FIT, "\n┌──────┐\n│ «stout│\n└──────┘", fitted);
    gives(FIT, "\n┌────┐\n│ «stout     │\n└────┘", fitted);
}

#[test]
fn a_title_keeps_its_room() {
    gives(
        FIT,
        "\n┌─ Cellar ───────┐\n│ «ale            │\n└────────────────┘",
        "\n┌─ Cellar ─┐\n│ ale      │\n└──────────┘",
    );
}

#[test]
fn an_arrow_from_its_side_stretches() {
    gives(
        FIT,
        "
┌──────────┐    ┌─────┐
│ «tun      ├───▶│ keg │
└──────────┘    └─────┘",
        "
┌─────┐         ┌─────┐
│ tun ├────────▶│ keg │
└─────┘         └─────┘",
    );
}

#[test]
fn a_connector_moves_along_where_it_can() {
    gives(
        FIT,
        "
┌───────────────┐
│ «tun           │
└───────┬───────┘
        │
        ▼
┌───────────────┐
│ keg           │
└───────────────┘",
        "
┌─────┐
│ tun │
└──┬──┘
   │
   ▼
┌───────────────┐
│ keg           │
└───────────────┘",
    );
}

#[test]
fn shrinking_stops_at_a_connector_that_cannot_move() {
    gives(
        FIT,
        "
┌───────────────┐
│ «tun           │
└───────────────┘
        │
        ▼
     ┌─────┐
     │ keg │
     └─────┘",
        "
┌─────────┐
│ tun     │
└─────────┘
        │
        ▼
     ┌─────┐
     │ keg │
     └─────┘",
    );
}

#[test]
fn only_the_innermost_box_around_the_cursor_changes() {
    let nested = "
┌────────────────────┐
│ brewery            │
│ ┌──────────┐       │
│ │ tun      │       │
│ └──────────┘       │
└────────────────────┘";
    gives(
        FIT,
        &nested.replace("tun", "«tun"),
        "
┌────────────────────┐
│ brewery            │
│ ┌─────┐            │
│ │ tun │            │
│ └─────┘            │
└────────────────────┘",
    );
    gives(
        FIT,
        &nested.replace("brewery", "«brewery"),
        "
┌──────────────┐
│ brewery      │
│ ┌──────────┐ │
│ │ tun      │ │
│ └──────────┘ │
└──────────────┘",
    );
}

#[test]
fn each_column_of_a_table_fits() {
    gives(
        FIT,
        "
┌──────────┬────────┐
│ «ale      │ 4      │
├──────────┼────────┤
│ porter   │ 12     │
└──────────┴────────┘",
        "
┌────────┬────┐
│ ale    │ 4  │
├────────┼────┤
│ porter │ 12 │
└────────┴────┘",
    );
}

#[test]
fn nothing_is_offered_for_a_box_that_fits_or_is_empty_or_for_no_box() {
    declines(FIT, "\n┌─────┐\n│ «ale │\n└─────┘");
    declines(FIT, "\n┌─────┐\n│ «    │\n└─────┘");
    declines(FIT, "\n┌───────┐\n│ ale   │   «note\n└───────┘");
}
