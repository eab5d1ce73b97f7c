use serde_json::{Value, json};

use crate::client::Client;
use crate::text::range;
use crate::{CROOKED, STRAIGHT, fenced};

fn two_boxes(upper: &str, lower: &str) -> String {
    let (top, bottom) = ("┌───────┐", "└───────┘");
    fenced(&[top, "│ head  │", upper, bottom, "", top, lower, bottom])
}

fn titles(actions: &[Value]) -> Vec<&str> {
    let titles = actions.iter().map(|action| action["title"].as_str());
    titles.flatten().collect()
}

#[test]
fn realign_box_works_from_any_row_and_moves_only_that_box() {
    let mut client = Client::start();
    let buffer = client.open(&two_boxes("│ one │", "│ two  │"));
    let mut after = |needle, title| client.after_action(&buffer, buffer.at(needle), title);
    for needle in ["┌", "head", "one", "┘"] {
        let expected = two_boxes("│ one   │", "│ two  │");
        assert_eq!(after(needle, "Realign box"), Some(expected), "{needle}");
    }
    let expected = two_boxes("│ one   │", "│ two   │");
    assert_eq!(after("head", "Realign diagram"), Some(expected));
}

#[test]
fn a_straight_box_and_prose_get_no_realign_box() {
    let mut client = Client::start();
    let buffer = client.open(&(two_boxes("│ one   │", "│ two  │") + "\nWords.\n"));
    let offered = client.actions(&buffer, buffer.at("one"), Some("quickfix"));
    assert_eq!(titles(&offered), ["Realign diagram", "Ignore this diagram"]);
    assert!(
        client
            .actions(&buffer, buffer.at("Words"), Some("quickfix"))
            .is_empty()
    );
}

#[test]
fn closers_and_rails_have_quick_fixes_of_their_own() {
    let mut client = Client::start();
    let flow = |closer, rail| {
        fenced(&[
            "┌───────┐",
            "│ api   │",
            closer,
            "    │",
            rail,
            "    ▼",
            "  store",
        ])
    };
    let straight = flow("└───┬───┘", "    │");
    for (text, rule, title) in [
        (flow("└───┬──┘", "    │"), "closer", "Fix closer"),
        (flow("└───┬───┘", "     │"), "rail", "Realign rail"),
    ] {
        let buffer = client.open(&text);
        let found = client.diagnostics(&buffer).remove(0);
        assert_eq!(found["code"], rule);
        let offered = client.actions(&buffer, found["range"].clone(), None);
        let action = offered.iter().find(|action| action["title"] == title);
        assert_eq!(action.unwrap()["diagnostics"], json!([found]));
        let fixed = client.after_action(&buffer, found["range"].clone(), title);
        assert_eq!(fixed.as_ref(), Some(&straight));
    }
}

#[test]
fn realign_rail_takes_the_line_through_its_labels_and_no_other() {
    let mut client = Client::start();
    let flow = |bar| {
        let (label, other) = (["rinse it", "twice over"], ["", "┌──┐", "│a  │", "└──┘"]);
        fenced(&[&["┌───┐", "└─┬─┘", bar][..], &label, &[bar, bar], &other].concat())
    };
    let buffer = client.open(&flow("   │"));
    let found = client.diagnostics(&buffer).remove(0);
    let fixed = client.after_action(&buffer, found["range"].clone(), "Realign rail");
    assert_eq!(fixed, Some(flow("  │")));
}

#[test]
fn an_unsafe_fix_is_a_quick_fix_and_never_part_of_formatting() {
    let mut client = Client::start();
    let with_row = |row| fenced(&["┌─────┐", "│ one │", row, "│ end │", "└─────┘"]);
    let buffer = client.open(&with_row("│ two"));
    assert_eq!(client.formatted(&buffer), buffer.text);
    let offered = client.actions(&buffer, buffer.at("two"), Some("quickfix"));
    assert_eq!(offered[0]["diagnostics"][0]["code"], "open-box");
    let fixed = client.after_action(&buffer, buffer.at("two"), titles(&offered)[0]);
    assert_eq!(fixed, Some(with_row("│ two │")));
}

#[test]
fn only_a_safe_realign_box_is_preferred() {
    let mut client = Client::start();
    let mut is_preferred = |text: &str| {
        let buffer = client.open(text);
        let offered = client.actions(&buffer, buffer.at("api"), Some("quickfix"));
        assert_eq!(offered[0]["title"], "Realign box");
        let is_safe = client.formatted(&buffer) != buffer.text;
        (is_safe, offered[0]["isPreferred"] == true)
    };
    assert_eq!(is_preferred(CROOKED), (true, true));
    let among_loose_ends = fenced(&["┌───────┐  │ │ │", "│ api  │", "└───────┘   │ │ │"]);
    assert_eq!(is_preferred(&among_loose_ends), (false, false));
}

#[test]
fn in_a_long_plain_text_the_menu_edits_only_the_drawing_at_the_cursor() {
    let mut client = Client::start();
    let figure = |label| format!("┌───────┐\n│ {label}  │\n└───────┘\n\n\n");
    let others = figure("www").repeat(500);
    let text = format!("{others}{}{others}", figure("api"));
    let buffer = client.open_as("untitled:long", "plaintext", &text);
    let offered = client.actions(&buffer, buffer.at("api"), None);
    assert!(!titles(&offered).contains(&"Realign all diagrams"));
    let realigned = client.after_action(&buffer, buffer.at("api"), "Realign diagram");
    assert!(realigned == Some(text.replace("api", "api ")));
    let all = client.actions(&buffer, buffer.at("api"), Some("source.fixAll"));
    assert_eq!(titles(&all), ["Realign all diagrams"]);
}

#[test]
fn in_plain_text_an_operation_reaches_the_next_drawing() {
    let mut client = Client::start();
    let text = "┌───┐\n│ a │\n└───┘\n\n\n┌───┐\n│ b │\n└───┘\n";
    let buffer = client.open_as("untitled:two", "plaintext", text);
    let connected = client.after_action(&buffer, buffer.at("a"), "Connect to b");
    let expected = "┌───┐\n│ a │\n└─┬─┘\n  │\n  ▼\n┌───┐\n│ b │\n└───┘\n";
    assert_eq!(connected.as_deref(), Some(expected));
}

#[test]
fn ignore_this_diagram_silences_it_and_no_other() {
    let mut client = Client::start();
    let buffer = client.open(&format!("{CROOKED}\n{CROOKED}"));
    let ignored = client.after_action(&buffer, buffer.at("api"), "Ignore this diagram");
    let marker = "<!-- boxmend-ignore-next -->\n";
    assert_eq!(ignored, Some(format!("{marker}{}", buffer.text)));
    let buffer = client.open(&ignored.unwrap());
    assert_eq!(client.diagnostics(&buffer).len(), 1);
    let expected = format!("{marker}{CROOKED}\n{STRAIGHT}");
    assert_eq!(client.formatted(&buffer), expected);
}

#[test]
fn kinds_are_matched_by_whole_segments() {
    let mut client = Client::start();
    let buffer = client.open(&format!("Words.\n\n{CROOKED}\n{CROOKED}"));
    let mut offered = |only| client.actions(&buffer, buffer.at("Words"), Some(only));
    for only in ["source", "source.fixAll", "source.fixAll.boxmend"] {
        assert_eq!(offered(only)[0]["kind"], "source.fixAll.boxmend");
    }
    for only in ["source.fix", "source.fixAll.eslint", "quickfix"] {
        assert!(offered(only).is_empty(), "{only}");
    }
    let fixed = client.after_action(&buffer, buffer.at("Words"), "Realign all diagrams");
    assert_eq!(fixed, Some(format!("Words.\n\n{STRAIGHT}\n{STRAIGHT}")));
}

#[test]
fn an_edit_names_its_version_where_the_client_can_check_it() {
    let workspace = json!({"workspaceEdit": {"documentChanges": true}});
    let mut client = Client::with(json!({"capabilities": {"workspace": workspace}}));
    let mut buffer = client.open(CROOKED);
    client.edit(&mut buffer, 0..0, "\n");
    let offered = client.actions(&buffer, buffer.at("api"), None);
    assert_eq!(
        offered[0]["edit"]["documentChanges"][0]["textDocument"],
        json!({"uri": buffer.uri, "version": 2})
    );
}

#[test]
fn formatting_makes_the_smallest_edit() {
    let mut client = Client::start();
    let buffer = client.open(CROOKED);
    let edits = client.request("textDocument/formatting", buffer.params(json!({})));
    let space = json!({"range": range((2, 7), (2, 7)), "newText": " "});
    assert_eq!(edits, json!([space]));
}

#[test]
fn formatting_keeps_crlf_a_bom_and_a_quote() {
    let saved = |text: &str| -> String {
        let lines: String = text.lines().flat_map(|line| ["> ", line, "\r\n"]).collect();
        format!("\u{feff}{}", lines.replace("api", "😀i").trim_end())
    };
    let mut client = Client::start();
    let buffer = client.open(&saved(CROOKED));
    assert_eq!(client.formatted(&buffer), saved(STRAIGHT));
}

#[test]
fn range_formatting_leaves_other_lines_alone() {
    let mut client = Client::start();
    let buffer = client.open(&(two_boxes("│ one │", "│ two  │") + CROOKED));
    let mut after = |range| client.after("rangeFormatting", &buffer, json!({"range": range}));
    let first_only = two_boxes("│ one   │", "│ two  │") + CROOKED;
    assert_eq!(after(range((0, 0), (7, 0))), first_only);
    let all_but_first = two_boxes("│ one │", "│ two   │") + STRAIGHT;
    assert_eq!(after(range((7, 3), (99, 0))), all_but_first);
}

#[test]
fn the_drawing_aids_are_code_actions() {
    let ascii = fenced(&["+-----+", "| a-b |", "+-----+"]);
    let unicode = fenced(&["┌─────┐", "│ a-b │", "└─────┘"]);
    let roomy = fenced(&["┌────────┐", "│ a-b    │", "└────────┘"]);
    let mut client = Client::start();
    for (title, before, selection, after) in [
        ("Convert to Unicode lines", &ascii, (2, 2, 2), &unicode),
        ("Convert to ASCII lines", &unicode, (2, 2, 2), &ascii),
        ("Fit box to text", &roomy, (2, 2, 2), &unicode),
        (
            "Draw box around selection",
            &fenced(&["a-b"]),
            (1, 0, 3),
            &unicode,
        ),
    ] {
        let buffer = client.open(before);
        let (line, start, end) = selection;
        let changed = client.after_action(&buffer, range((line, start), (line, end)), title);
        assert_eq!(changed.as_ref(), Some(after), "{title}");
    }
}
