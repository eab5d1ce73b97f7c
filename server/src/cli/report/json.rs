//! JSON that is also harmless on a terminal.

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

pub(super) fn finding(path: &str, problem: &Problem) -> String {
    encode(&Finding {
        path,
        line: problem.start.line,
        column: problem.start.column,
        end_line: problem.end.line,
        end_column: problem.end.column,
        rule: problem.rule,
        severity: problem.severity.name(),
        message: &problem.message,
        fix: problem.fix.map(|safety| match safety {
            Safety::Safe => "safe",
            Safety::Unsafe => "unsafe",
        }),
    })
}

/// What stands between the items of an array, each of which has a line of its own.
pub(super) const SEPARATOR: &str = ",\n";

/// The pieces of an array of `items`, which are encoded already.
pub(super) fn array<'a>(items: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let mut pieces = Vec::from_iter(items.into_iter().flat_map(|item| [SEPARATOR, item]));
    match pieces.first_mut() {
        Some(first) => *first = "[\n",
        None => return vec!["[]\n"],
    }
    pieces.push("\n]\n");
    pieces
}

/// `value` on one line. Also escapes the control characters that JSON allows raw.
pub(in crate::cli) fn encode(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("reports have only strings for keys");
    if !json.contains(is_command) {
        return json;
    }
    let harmless = |character: char| match is_command(character) {
        true => format!("\\u{:04x}", u32::from(character)),
        false => character.to_string(),
    };
    json.chars().map(harmless).collect()
}
