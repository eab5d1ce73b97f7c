//! JSON that is also harmless on a terminal.

use memchr::memchr3_iter;
use serde::Serialize;

use super::problem::Problem;
use crate::cli::terminal::is_command;
use crate::rules::Safety;

#[derive(Serialize)]
struct Finding<'a> {
    path: &'a str,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    rule: &'a str,
    severity: &'a str,
    message: &'a str,
    fix: Option<&'a str>,
}

pub(super) fn finding(text: &mut String, problem: &Problem) {
    let finding = Finding {
        path: problem.document.name,
        line: problem.start.line,
        column: problem.start.column,
        end_line: problem.end.line,
        end_column: problem.end.column,
        rule: problem.rule.name(),
        severity: problem.severity.name(),
        message: &problem.message,
        fix: problem.fix.map(|safety| match safety {
            Safety::Safe => "safe",
            Safety::Unsafe => "unsafe",
        }),
    };
    text.push_str(&encode(&finding));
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
