use serde_json::{Value, json};

use crate::client::{Buffer, Client};
use crate::text::range;
use crate::{CROOKED, STRAIGHT, fenced};

#[test]
fn a_diagnostic_marks_the_glyph_and_points_at_the_corner() {
    let mut client = Client::start();
    let buffer = client.open(CROOKED);
    let [found] = &client.diagnostics(&buffer)[..] else {
        panic!("one diagnostic");
    };
    assert_eq!(found["range"], range((2, 7), (2, 8)));
    assert_eq!(found["source"], "boxmend");
    assert_eq!(found["code"], "wall");
    assert_eq!(
        found["message"],
        "box wall │ at col 8, expected col 9 (box ┌ at L2 col 1)"
    );
    assert_eq!(
        found["relatedInformation"][0]["location"],
        json!({"uri": buffer.uri, "range": range((1, 8), (1, 9))})
    );
}

#[test]
fn positions_after_an_emoji_count_in_the_agreed_encoding() {
    let text = fenced(&["┌───────┐", "│ 😀 a │", "└───────┘"]);
    for (offered, agreed, wall) in [
        (json!(null), "utf-16", (7, 8)),
        (json!(["utf-32", "utf-16"]), "utf-16", (7, 8)),
        (json!(["utf-16", "utf-8"]), "utf-8", (11, 14)),
    ] {
        let general = json!({"positionEncodings": offered});
        let mut client = Client::with(json!({"capabilities": {"general": general}}));
        assert_eq!(client.capabilities["positionEncoding"], agreed);
        let mut buffer = client.open(&text);
        let found = client.diagnostics(&buffer);
        assert_eq!(found[0]["range"], range((2, wall.0), (2, wall.1)));

        let before_wall = range((2, wall.0), (2, wall.0));
        client.change(&mut buffer, json!([{"range": before_wall, "text": " "}]));
        assert_eq!(client.diagnostics(&buffer), [] as [Value; 0]);
    }
}

#[test]
fn a_finding_moves_with_its_fence_and_so_does_its_message() {
    let mut client = Client::start();
    let mut buffer = client.open(CROOKED);
    client.edit(&mut buffer, 0..0, "# Title\n\n");
    let found = client.diagnostics(&buffer);
    assert_eq!(found[0]["range"], range((4, 7), (4, 8)));
    assert!(found[0]["message"].as_str().unwrap().contains("at L4 "));
}

#[test]
fn every_version_gets_diagnostics_while_a_fence_marker_comes_and_goes() {
    let mut client = Client::start();
    let mut buffer = client.open(CROOKED);
    let end = CROOKED.len() - 1;
    for (bytes, text, count) in [(end - 1..end, "", 0), (end - 1..end - 1, "`", 1)] {
        client.edit(&mut buffer, bytes, text);
        assert_eq!(client.diagnostics(&buffer).len(), count);
    }
    client.change(&mut buffer, json!([{"text": STRAIGHT}]));
    assert_eq!(client.diagnostics(&buffer).len(), 0);
}

#[test]
fn closing_clears_the_diagnostics_before_a_reopening_publishes() {
    let mut client = Client::start();
    for _ in 0..50 {
        let buffer = client.open_as("untitled:a", "markdown", CROOKED);
        client.close(&buffer);
    }
    client.open_as("untitled:a", "markdown", CROOKED);
    let mut is_clearing = || client.wait_for(|_| true)["params"]["diagnostics"] == json!([]);
    // On a busy machine, a version that has been closed already may go unchecked.
    for _ in 0..50 {
        assert!(is_clearing() || is_clearing());
    }
    assert!(!is_clearing());
}

#[test]
fn a_box_still_being_drawn_gets_one_hint_and_is_not_rearranged() {
    let mut client = Client::start();
    let buffer = client.open(&fenced(&["┌────────┐", "│ one  │", "│ two"]));
    let found = client.diagnostics(&buffer);
    let severities: Vec<_> = found.iter().map(|found| &found["severity"]).collect();
    assert_eq!(severities, [4]);
    assert_eq!(client.formatted(&buffer), buffer.text);
}

#[test]
fn a_diagram_past_a_limit_is_named_and_the_rest_is_checked() {
    let mut client = Client::start();
    let wide = format!("┌{}┐", "─".repeat(50_000));
    let buffer = client.open(&(fenced(&[&wide, "│ a │", "└───┘"]) + CROOKED));
    let found = client.diagnostics(&buffer);
    assert!(found[0]["message"].as_str().unwrap().contains("limit of"));
    assert_eq!(found[1]["code"], "wall");
}

#[test]
fn a_file_past_the_limit_is_named_and_checked_once_it_has_shrunk() {
    let mut client = Client::start();
    let padding = "x".repeat(64 << 20);
    let item = json!({"uri": "untitled:a", "languageId": "markdown", "version": 1, "text": CROOKED.to_owned() + "@"});
    let message = json!({"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": {"textDocument": item}});
    client.write_framed(message.to_string().replace('@', &padding).as_bytes());
    let mut buffer = Buffer {
        uri: "untitled:a".to_owned(),
        text: String::new(),
        version: 1,
    };
    let found = client.diagnostics(&buffer);
    assert_eq!(
        found[0]["message"],
        "file skipped: it is past the limit of 64 MiB"
    );
    let padding = range((5, 0), (5, padding.len()));
    client.change(&mut buffer, json!([{"range": padding, "text": ""}]));
    assert_eq!(client.diagnostics(&buffer)[0]["code"], "wall");
}

#[test]
fn a_flood_of_findings_is_cut_short() {
    let mut rows = vec!["│ api  │"; 1_000];
    rows.insert(0, "┌───────┐");
    rows.push("└───────┘");
    let mut client = Client::start();
    let buffer = client.open(&fenced(&rows).repeat(12));
    let found = client.diagnostics(&buffer);
    assert_eq!(found.len(), 10_001);
    let notice = "further findings hidden: past the limit of 10000";
    assert_eq!(found[10_000]["message"], notice);
}
