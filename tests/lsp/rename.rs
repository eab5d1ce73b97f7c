//! Rename.

use serde_json::{Value, json};

use crate::client::Client;
use crate::fenced;
use crate::text::applied;

const PAIR: [&str; 5] = [
    "┌─ Mill ──────────────────┐",
    "│ ┌─────┐ sack  ┌───────┐ │",
    "│ │ rye ├──────▶│ flour │ │",
    "│ └─────┘       └───────┘ │",
    "└─────────────────────────┘",
];

/// The text after renaming at the start of `at`, or why that can't be done. It must be sound.
fn renamed(language: &str, text: &str, at: &str, name: &str) -> Result<String, String> {
    let mut client = Client::start();
    let buffer = client.open_as("untitled:before", language, text);
    let params = json!({"position": buffer.at(at)["start"], "newName": name});
    let id = client.ask("textDocument/rename", buffer.params(params));
    let reply = client.reply_to(id);
    if let Some(reason) = reply["error"]["message"].as_str() {
        return Err(reason.to_owned());
    }
    let result = applied(text, &reply["result"]["changes"][&buffer.uri]);
    let buffer = client.open_as("untitled:after", language, &result);
    assert_eq!(client.diagnostics(&buffer), [] as [Value; 0], "{result}");
    Ok(result)
}

fn check(before: &[&str], at: &str, name: &str, after: &[&str]) {
    let result = renamed("markdown", &fenced(before), at, name).unwrap();
    assert!(result == fenced(after), "{result}");
}

/// The text that a rename at the start of `at` would replace.
fn prepared(language: &str, text: &str, at: &str) -> Value {
    let mut client = Client::start();
    let buffer = client.open_as("untitled:text", language, text);
    let params = buffer.params(json!({"position": buffer.at(at)["start"]}));
    let found = client.request("textDocument/prepareRename", params);
    if let Some(name) = found["placeholder"].as_str() {
        assert_eq!(found["range"]["start"], buffer.at(name)["start"]);
    }
    found["placeholder"].clone()
}

#[test]
fn a_longer_name_pushes_its_neighbours_and_its_parent() {
    let after = [
        "┌─ Mill ──────────────────────┐",
        "│ ┌──────────┐ sack ┌───────┐ │",
        "│ │ 黒麦 rye ├─────▶│ flour │ │",
        "│ └──────────┘      └───────┘ │",
        "└─────────────────────────────┘",
    ];
    check(&PAIR, "ye", "黒麦 rye", &after);
}

#[test]
fn a_title_and_the_label_of_an_arrow_can_be_renamed() {
    let mut after = PAIR;
    after[0] = "┌─ Water mill ────────────┐";
    check(&PAIR, "Mill", "Water mill", &after);
    let mut after = PAIR;
    after[1] = "│ ┌─────┐ bags  ┌───────┐ │";
    check(&PAIR, "sack", "bags", &after);
}

#[test]
fn a_crooked_box_is_straightened_on_the_way() {
    let before = ["┌───────┐", "│ rye │", "└───────┘"];
    let after = ["┌───────┐", "│ oats  │", "└───────┘"];
    check(&before, "rye", "oats", &after);
}

#[test]
fn a_party_is_renamed_at_both_ends_of_its_lifeline() {
    let before = [
        "┌─────┐   ┌─────┐",
        "│ Ann │   │ Bob │",
        "└──┬──┘   └──┬──┘",
        "   │────────▶│",
        "┌──┴──┐   ┌──┴──┐",
        "│ Ann │   │ Bob │",
        "└─────┘   └─────┘",
    ];
    let result = renamed("markdown", &fenced(&before), "Ann", "Annabel").unwrap();
    assert_eq!(result.matches("│ Annabel │").count(), 2, "{result}");
}

#[test]
fn the_host_keeps_its_prefix_and_its_escapes() {
    let comment = |line: &str, name: &str| {
        format!("// ┌{line}┐\n// │ {name} │\n// └{line}┘\nfn rye() {{}}\n")
    };
    let result = renamed("rust", &comment("─────", "rye"), "rye", "spelt");
    assert_eq!(result, Ok(comment("───────", "spelt")));
    let page = |line: &str, name: &str| format!("<pre>\n┌{line}┐\n│ {name} │\n└{line}┘\n</pre>\n");
    let result = renamed("html", &page("─────", "rye"), "rye", "a<b&c");
    assert_eq!(result, Ok(page("───────", "a&lt;b&amp;c")));
}

#[test]
fn a_name_that_would_spoil_the_drawing_is_refused() {
    for (name, why) in [(" ", "needs some text"), ("a\nb", "on one line")] {
        let reason = renamed("markdown", &fenced(&PAIR), "rye", name).unwrap_err();
        assert!(reason.contains(why), "{reason}");
    }
}

#[test]
fn only_labels_are_offered() {
    let text = format!("Some prose.\n\n\n{}\n", PAIR.join("\n"));
    assert_eq!(prepared("plaintext", &text, "lour"), "flour");
    assert_eq!(prepared("plaintext", &text, "│ rye"), "rye");
    assert_eq!(prepared("plaintext", &text, "prose"), Value::Null);
    let code = "// ┌───┐\n// │ a │\n// └───┘\nfn rye() {}\n";
    assert_eq!(prepared("rust", code, "rye"), Value::Null);
}
