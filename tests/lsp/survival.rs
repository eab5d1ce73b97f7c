//! What the server outlives, and how it ends.

use serde_json::{Value, json};

use crate::client::{Buffer, Client};
use crate::text::range;
use crate::{CROOKED, STRAIGHT, fenced};

fn assert_offers_no_edit(client: &mut Client, buffer: &Buffer) {
    let edits = client.request("textDocument/formatting", buffer.params(json!({})));
    assert_eq!(edits, json!([]));
    assert!(client.actions(buffer, buffer.at("api"), None).is_empty());
}

#[test]
fn the_exit_status_says_whether_shutdown_came_first() {
    for (shuts_down, says_exit) in [(true, true), (true, false), (false, true), (false, false)] {
        let mut client = Client::start();
        client.open(CROOKED);
        let shutdown = shuts_down.then(|| client.ask("shutdown", Value::Null));
        if says_exit {
            client.send(json!({"method": "exit"}));
        } else {
            client.close_input();
        }
        if let Some(id) = shutdown {
            assert_eq!(client.reply_to(id).get("result"), Some(&Value::Null));
        }
        assert_eq!(client.exit_status(), i32::from(!shuts_down));
    }
}

#[test]
fn a_request_out_of_turn_or_unknown_is_refused() {
    let mut client = Client::uninitialized();
    let mut error_code = |method, params| {
        let id = client.ask(method, params);
        client.reply_to(id)["error"]["code"].take()
    };
    assert_eq!(error_code("textDocument/formatting", json!({})), -32002);
    assert!(error_code("initialize", json!({"capabilities": {}})).is_null());
    assert_eq!(error_code("textDocument/formatting", json!({})), -32602);
    assert_eq!(error_code("no/such", json!({})), -32601);
}

#[test]
fn malformed_messages_are_refused_and_cost_nothing_else() {
    let mut client = Client::start();
    let buffer = client.open(CROOKED);
    let deep = "[".repeat(100_000);
    for (body, code) in [
        (&b"{not json"[..], -32700),
        (b"", -32700),
        (b"\"\xff\xfe\"", -32700),
        (
            br#"{"jsonrpc":"2.0","method":"a","params":"\ud83d"}"#,
            -32700,
        ),
        (deep.as_bytes(), -32700),
        (b"[1]", -32600),
        (br#"{"jsonrpc":"2.0"}"#, -32600),
    ] {
        client.write_framed(body);
        let refusal = client.wait_for(|message| message.get("error").is_some());
        assert_eq!(refusal["error"]["code"], code);
        assert_eq!(client.formatted(&buffer), STRAIGHT);
    }
}

#[test]
fn the_next_message_is_found_after_a_bad_frame() {
    let mut client = Client::start();
    let buffer = client.open(CROOKED);
    for bytes in [
        "Content-Length: 500\r\n\r\n{}",
        "Content-Length: 99999999999\r\n\r\n{}",
        "Content-Length: 99999999999999999999999999\r\n\r\n",
        "Content-Length: 2\r\n\r\n{\"longer\": true}",
        "Content-Length: -1\r\n\r\n{}",
        "Content-Length: many\r\n\r\n{}",
        "Content-Type: text/plain\r\n\r\n",
        "noise",
    ] {
        client.write(bytes.as_bytes());
        assert_eq!(client.formatted(&buffer), STRAIGHT, "{bytes:?}");
    }
    let body = r#"{"jsonrpc":"2.0","id":99,"method":"shutdown"}"#;
    let headers = format!("content-length:{}\r\nContent-Type: x", body.len());
    client.write(format!("{headers}\r\n\r\n{body}").as_bytes());
    assert!(client.reply_to(99)["error"].is_null());
}

#[test]
fn a_change_that_makes_no_sense_stops_edits_until_the_whole_text_comes() {
    let text = format!("😀\n\n{CROOKED}");
    let mut client = Client::start();
    let bystander = client.open(CROOKED);
    for change in [
        json!({"range": range((99, 0), (99, 5)), "text": ""}),
        json!({"range": range((0, 1), (0, 1)), "text": "x"}),
        json!({"range": range((1, 0), (0, 0)), "text": ""}),
        json!({"range": {"start": {"line": -1}}, "text": ""}),
        json!({"range": range((0, 0), (0, 0))}),
    ] {
        let mut buffer = client.open(&text);
        client.change(&mut buffer, json!([change]));
        assert!(client.shown_message().contains("lost track"), "{change}");
        assert_offers_no_edit(&mut client, &buffer);
        client.notify("textDocument/didSave", buffer.params(json!({"text": text})));
        assert_eq!(client.formatted(&buffer), text.replace(CROOKED, STRAIGHT));
    }
    assert_eq!(client.formatted(&bystander), STRAIGHT);
}

#[test]
fn a_change_that_cannot_be_read_stops_edits() {
    let mut client = Client::start();
    let mut buffer = client.open(CROOKED);
    client.write_framed(br#"{"jsonrpc":"2.0","method":"textDocument/didChange","par"#);
    assert_offers_no_edit(&mut client, &buffer);
    client.change(&mut buffer, json!([{"text": CROOKED}]));
    assert_eq!(client.formatted(&buffer), STRAIGHT);
}

#[test]
fn a_change_from_the_past_stops_edits() {
    let mut client = Client::start();
    let mut buffer = client.open(CROOKED);
    buffer.version = 10;
    client.edit(&mut buffer, 0..0, "\n");
    buffer.version = 5;
    client.edit(&mut buffer, 0..0, "\n");
    assert_offers_no_edit(&mut client, &buffer);
}

#[test]
fn a_lone_carriage_return_stops_edits() {
    let mut client = Client::start();
    let buffer = client.open(&format!("a\rb\n\n{CROOKED}"));
    assert_eq!(client.diagnostics(&buffer).len(), 1);
    assert_offers_no_edit(&mut client, &buffer);
}

#[test]
fn a_column_past_its_line_means_the_end_of_the_line() {
    let mut client = Client::start();
    let mut buffer = client.open(CROOKED);
    let change = json!({"range": range((2, 7), (2, 999)), "text": " │"});
    client.change(&mut buffer, json!([change]));
    assert!(client.diagnostics(&buffer).is_empty());
    assert!(
        client
            .actions(&buffer, range((99, 9), (7, 99)), None)
            .is_empty()
    );
}

#[test]
fn a_document_that_is_not_open_is_passed_over() {
    let mut client = Client::start();
    let mut closed = client.open(CROOKED);
    client.close(&closed);
    client.close(&closed);
    client.edit(&mut closed, 0..0, "\n");
    let edits = client.request("textDocument/formatting", closed.params(json!({})));
    assert_eq!(edits, Value::Null);
    let buffer = client.open(CROOKED);
    assert_eq!(client.formatted(&buffer), STRAIGHT);
}

#[test]
fn a_burst_of_changes_sent_without_reading_stays_in_order() {
    let mut client = Client::start();
    let mut buffer = client.open(&format!("{STRAIGHT}\n{CROOKED}"));
    let label = buffer.text.find("api").unwrap();
    for index in 0..5_000 {
        client.edit(&mut buffer, label..label, "😀\r\n");
        client.edit(&mut buffer, label..label + 7, ["b", "a"][index % 2]);
    }
    assert_eq!(client.diagnostics(&buffer).len(), 1);
    assert_eq!(client.formatted(&buffer), format!("{STRAIGHT}\n{STRAIGHT}"));
}

/// A document whose queue is stuck behind much work, for as long as a test runs.
fn open_slow_document(client: &mut Client) -> Buffer {
    let mut rows = vec!["│ api  │"; 20_000];
    rows.insert(0, "┌───────┐");
    rows.push("└───────┘");
    let slow = client.open(&fenced(&rows));
    for _ in 0..2_000 {
        client.ask("textDocument/formatting", slow.params(json!({})));
    }
    slow
}

#[test]
fn a_slow_document_holds_up_no_other() {
    let mut client = Client::start();
    let slow = open_slow_document(&mut client);
    let last = client.ask("textDocument/formatting", slow.params(json!({})));
    let quick = client.open(CROOKED);
    assert_eq!(client.diagnostics(&quick).len(), 1);
    assert_eq!(client.formatted(&quick), STRAIGHT);
    assert!(client.passed_over.iter().all(|reply| reply["id"] != last));
}

#[test]
fn a_cancelled_request_is_answered_without_waiting_its_turn() {
    let mut client = Client::start();
    let slow = open_slow_document(&mut client);
    let id = client.ask("textDocument/formatting", slow.params(json!({})));
    for cancelled in [id, id, 1, 999_999] {
        client.notify("$/cancelRequest", json!({"id": cancelled}));
    }
    assert_eq!(client.reply_to(id)["error"]["code"], -32800);
    let quick = client.open(CROOKED);
    assert_eq!(client.formatted(&quick), STRAIGHT);
}
