//! What clients of different abilities are sent, and what odd ones get away with.

use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::client::{Buffer, Client, literal_support};
use crate::text::applied;
use crate::{CROOKED, STRAIGHT};

const INVOKED: u8 = 1;
const AUTOMATIC: u8 = 2;

fn resolving_client() -> Client {
    let mut actions = literal_support();
    actions["dataSupport"] = json!(true);
    actions["disabledSupport"] = json!(true);
    actions["resolveSupport"] = json!({"properties": ["edit"]});
    Client::with(json!({"capabilities": {"textDocument": {"codeAction": actions}}}))
}

fn actions(client: &mut Client, buffer: &Buffer, mut context: Value) -> Vec<Value> {
    context["diagnostics"] = json!([]);
    let params = buffer.params(json!({"range": buffer.at("api"), "context": context}));
    serde_json::from_value(client.request("textDocument/codeAction", params)).unwrap()
}

fn after(buffer: &Buffer, holder: &Value) -> String {
    applied(&buffer.text, &holder["edit"]["changes"][&buffer.uri])
}

#[test]
fn a_resolved_action_has_the_edit_that_would_have_come_inline() {
    let (mut lazy, mut eager) = (resolving_client(), Client::start());
    let (buffer, _) = (lazy.open(CROOKED), eager.open(CROOKED));
    let listed = actions(&mut lazy, &buffer, json!({"triggerKind": INVOKED}));
    let inline = actions(&mut eager, &buffer, json!({"triggerKind": INVOKED}));
    assert!(listed.len() >= 5 && listed.len() == inline.len());
    for (action, inline) in listed.into_iter().zip(inline) {
        assert!(action["edit"].is_null() && inline["edit"].is_object());
        let resolved = lazy.request("codeAction/resolve", action);
        assert_eq!(resolved["edit"], inline["edit"]);
    }
}

#[test]
fn an_action_is_not_resolved_once_its_document_has_changed() {
    let mut client = resolving_client();
    let mut buffer = client.open(CROOKED);
    let action = actions(&mut client, &buffer, json!({})).remove(0);
    client.edit(&mut buffer, 0..0, "\n");
    let id = client.ask("codeAction/resolve", action);
    assert_eq!(client.reply_to(id)["error"]["code"], -32801);
}

#[test]
fn a_save_and_a_script_get_their_edits_without_resolving() {
    let mut client = resolving_client();
    let buffer = client.open(CROOKED);
    for context in [
        json!({"only": ["source.fixAll"], "triggerKind": AUTOMATIC}),
        json!({"only": ["quickfix"]}),
    ] {
        let action = actions(&mut client, &buffer, context).remove(0);
        assert_eq!(after(&buffer, &action), STRAIGHT);
    }
}

#[test]
fn a_cursor_move_gets_only_quick_fixes() {
    let mut client = Client::start();
    let buffer = client.open(CROOKED);
    let listed = actions(&mut client, &buffer, json!({"triggerKind": AUTOMATIC}));
    assert!(!listed.is_empty());
    assert!(listed.iter().all(|action| action["kind"] == "quickfix"));
}

#[test]
fn a_refactoring_is_found_by_its_own_kind_and_says_why_it_cannot_act() {
    let mut client = resolving_client();
    let buffer = client.open(STRAIGHT);
    let mut only = |kind| actions(&mut client, &buffer, json!({"only": [kind]}));
    let to_ascii = only("refactor.rewrite.boxmend.toAscii");
    assert_eq!(to_ascii.len(), 1);
    assert!(after(&buffer, &to_ascii[0]).contains("| api   |"));

    let all = only("refactor.rewrite");
    assert!(all.contains(&to_ascii[0]));
    assert!(all.iter().all(|action| action["disabled"].is_null()));

    let refused = only("refactor.rewrite.boxmend.drawBox").remove(0);
    let reason = refused["disabled"]["reason"].as_str().unwrap();
    assert!(reason.starts_with("Select") && refused["edit"].is_null());
}

#[test]
fn a_client_that_takes_no_literals_gets_commands() {
    let capabilities = json!({"textDocument": {}, "workspace": {"applyEdit": true}});
    let mut client = Client::with(json!({"capabilities": capabilities}));
    let buffer = client.open(CROOKED);
    let command = actions(&mut client, &buffer, json!({})).remove(0);
    let offered = &client.capabilities["executeCommandProvider"]["commands"];
    assert_eq!(*offered, json!([command["command"]]));
    assert!(command["edit"].is_null() && command["kind"].is_null());
    client.request("workspace/executeCommand", command);
    let request = client.wait_for(|message| message["method"] == "workspace/applyEdit");
    assert_eq!(after(&buffer, &request["params"]), STRAIGHT);
}

#[test]
fn uris_come_back_as_they_were_written() {
    let mut client = Client::start();
    for uri in [
        "file:///c:/no such/é.md",
        "file://localhost/none/./b.md",
        "FILE:///none/%c3%a9.md",
    ] {
        let buffer = client.open_as(uri, "markdown", CROOKED);
        let found = client.diagnostics(&buffer).remove(0);
        assert_eq!(found["relatedInformation"][0]["location"]["uri"], uri);
        let action = actions(&mut client, &buffer, json!({})).remove(0);
        assert_eq!(after(&buffer, &action), STRAIGHT);
    }
}

#[test]
fn an_empty_root_and_an_unknown_trace_are_accepted() {
    let folders = json!([{"uri": "", "name": ""}]);
    let mut client = Client::with(
        json!({"capabilities": {}, "rootUri": "", "trace": "compact", "workspaceFolders": folders}),
    );
    let buffer = client.open(CROOKED);
    assert_eq!(client.formatted(&buffer), STRAIGHT);
}

#[test]
fn an_unknown_optional_request_is_refused() {
    let mut client = Client::start();
    let id = client.ask("$/noSuchThing", json!({}));
    assert_eq!(client.reply_to(id)["error"]["code"], -32601);
}

#[test]
fn the_server_ends_when_the_clients_process_has() {
    // Any program that waits will do for an editor, and this one is on every system.
    let mut editor = Command::new(env!("CARGO_BIN_EXE_boxmend"))
        .arg("server")
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    let mut client = Client::with(json!({"capabilities": {}, "processId": editor.id()}));
    let buffer = client.open(CROOKED);
    assert_eq!(client.formatted(&buffer), STRAIGHT);
    editor.kill().unwrap();
    editor.wait().unwrap();
    assert_eq!(client.exit_status(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn many_documents_share_a_few_threads() {
    let mut client = Client::start();
    let buffers: Vec<_> = (0..200).map(|_| client.open(CROOKED)).collect();
    for buffer in &buffers {
        assert_eq!(client.diagnostics(buffer).len(), 1);
    }
    let threads = std::fs::read_dir(format!("/proc/{}/task", client.process.id())).unwrap();
    assert!(threads.count() < 20);
}
