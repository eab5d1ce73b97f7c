//! Positions and edits as a client works them out, in UTF-16 units.

use serde_json::{Value, json};

pub fn position(line: usize, character: usize) -> Value {
    json!({"line": line, "character": character})
}

pub fn range(start: (usize, usize), end: (usize, usize)) -> Value {
    json!({"start": position(start.0, start.1), "end": position(end.0, end.1)})
}

/// The line and character of a byte.
pub fn place(text: &str, byte: usize) -> (usize, usize) {
    let line_start = text[..byte].rfind('\n').map_or(0, |at| at + 1);
    let character = text[line_start..byte].encode_utf16().count();
    (text[..byte].matches('\n').count(), character)
}

pub fn offset(text: &str, position: &Value) -> usize {
    let number = |key: &str| position[key].as_u64().unwrap() as usize;
    let lines = text.split_inclusive('\n').take(number("line"));
    let line_start: usize = lines.map(str::len).sum();
    let units = text[line_start..].encode_utf16().take(number("character"));
    let before = String::from_utf16(&units.collect::<Vec<_>>()).unwrap();
    assert!(
        !before.contains(['\r', '\n']),
        "{position} is past its line"
    );
    line_start + before.len()
}

pub fn applied(text: &str, edits: &Value) -> String {
    let (mut result, mut copied) = (String::new(), 0);
    for edit in edits.as_array().unwrap() {
        result += &text[copied..offset(text, &edit["range"]["start"])];
        result += edit["newText"].as_str().unwrap();
        copied = offset(text, &edit["range"]["end"]);
    }
    result + &text[copied..]
}
