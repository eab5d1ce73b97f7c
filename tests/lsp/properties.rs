//! After any sequence of edits, the server says what it would say on a fresh open.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::CROOKED;
use crate::client::{Buffer, Client};

const ROWS: &str = "┌───────┐\n│ 😀 a │\n└───────┘\n";

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "x", " ", "  ", "    ", "\t", "\n", "\n\n", "\r\n", "é", "😀", "漢", "│", "─", "┐", "|", "+--+",
    "`", "```", "```\n", "\n```\n", "~~~\n", "```rust\n", "> ", "- ", "1. ", "# ", "---\n", "::\n\n",
    "----\n", "<pre>", "</pre>", "<!--", "-->", "<div>\n", "// ", "/*", "*/", "\"", "\"\"\"",
    "<!-- boxmend-ignore-next -->\n", "<!-- boxmend-ignore -->\n", "<!-- boxmend-ignore-end -->\n",
    "<!-- boxmend-ignore-file wall -->\n", ROWS, CROOKED,
];

fn prefixed(prefix: &str, text: &str) -> String {
    text.lines().flat_map(|row| [prefix, row, "\n"]).collect()
}

fn samples() -> [(&'static str, String); 6] {
    let (quoted, listed) = (prefixed("> ", CROOKED), prefixed("  ", CROOKED));
    let (indented, commented) = (prefixed("    ", ROWS), prefixed("// ", ROWS));
    let markdown =
        format!("# A\n\n{CROOKED}\nWords.\n\n{quoted}\n- item\n\n{listed}\nB\n\n{indented}\n");
    [
        ("markdown", markdown.repeat(2)),
        ("markdown", markdown.replace('\n', "\r\n")),
        ("plaintext", format!("Words.\n\n{ROWS}\n{ROWS}")),
        ("rst", format!("Words::\n\n{indented}\n").repeat(3)),
        ("html", format!("<p>A</p>\n<pre>\n{ROWS}</pre>\n").repeat(3)),
        ("rust", format!("{commented}fn a() {{}}\n").repeat(3)),
    ]
}

fn random_change(rng: &mut Rng, buffer: &mut Buffer) -> Value {
    let text = &buffer.text;
    let is_position = |&at: &usize| text.is_char_boundary(at) && !text[..at].ends_with('\r');
    let position_from = |at: usize| (at..text.len()).find(is_position).unwrap_or(text.len());
    let start = position_from(rng.usize(..=text.len()));
    let end = position_from(start + rng.choice([0, 0, 0, 1, 1, 4, 40]).unwrap());
    let inserted = rng.choice(PIECES).filter(|_| start == end || rng.bool());
    buffer.replace(start..end, inserted.unwrap_or(&""))
}

fn described(client: &mut Client, buffer: &Buffer) -> (String, String) {
    let diagnostics = json!(client.diagnostics(buffer)).to_string();
    (
        diagnostics.replace(&buffer.uri, ""),
        client.formatted(buffer),
    )
}

#[test]
fn edits_give_what_a_fresh_open_gives() {
    let mut client = Client::start();
    let mut with_findings = 0;
    for seed in 0..36 {
        let mut rng = Rng::with_seed(seed);
        let (language, text) = &samples()[seed as usize % 6];
        let mut buffer = client.open_as(&format!("untitled:{seed}"), language, text);
        for step in 0..25 {
            let changes = (0..rng.usize(1..3)).map(|_| random_change(&mut rng, &mut buffer));
            let changes = changes.collect();
            client.change(&mut buffer, changes);
            let fresh = client.open_as("untitled:fresh", language, &buffer.text);
            let expected = described(&mut client, &fresh);
            let found = described(&mut client, &buffer);
            assert_eq!(
                found, expected,
                "seed {seed}, step {step}:\n{}",
                buffer.text
            );
            with_findings += usize::from(found.0 != "[]");
            client.passed_over.clear();
        }
        client.close(&buffer);
    }
    assert!(
        with_findings > 450,
        "only {with_findings} steps had findings"
    );
}
