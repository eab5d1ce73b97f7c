//! JSON that is also harmless on a terminal.

use memchr::memchr3_iter;
use serde::Serialize;

use super::problem::Problem;
use crate::cli::terminal::is_command;
use crate::rules::Safety;

/// `path` is encoded already. Only it and the message can hold anything that needs escaping.
pub(super) fn finding(text: &mut String, problem: &Problem, path: &str) {
    let Problem { start, end, .. } = problem;
    text.push_str(r#"{"path":"#);
    text.push_str(path);
    for (key, number) in [
        (r#","line":"#, start.line),
        (r#","column":"#, start.column),
        (r#","end_line":"#, end.line),
        (r#","end_column":"#, end.column),
    ] {
        text.push_str(key);
        text.push_str(itoa::Buffer::new().format(number));
    }
    let fix = match problem.fix {
        Some(Safety::Safe) => r#""safe""#,
        Some(Safety::Unsafe) => r#""unsafe""#,
        None => "null",
    };
    text.extend([r#","rule":""#, problem.rule.name()]);
    text.extend([r#"","severity":""#, problem.severity.name()]);
    text.extend([r#"","message":"#, &encode(&problem.message)]);
    text.extend([r#","fix":"#, fix, "}"]);
}

/// `value` on one line. Also escapes the control characters that JSON allows raw.
pub(in crate::cli) fn encode(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("reports have only strings for keys");
    // Those characters can stand only in a string, and start with one of these bytes.
    let suspects = memchr3_iter(0x7f, 0xc2, 0xe2, json.as_bytes());
    let mut suspects = suspects.filter_map(|at| json[at..].chars().next());
    if !suspects.any(is_command) {
        return json;
    }
    let harmless = |character: char| match is_command(character) {
        true => format!("\\u{:04x}", u32::from(character)),
        false => character.to_string(),
    };
    json.chars().map(harmless).collect()
}
