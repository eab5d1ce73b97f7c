//! SARIF 2.1.0.

use std::path::{Component, Path};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::json;

use super::json::encode;
use super::problem::Problem;
use crate::config::{Rule, Severity};
use crate::rules;

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/// What a segment of a URI's path cannot hold as it is.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');

/// The log up to its first result.
pub(super) fn opening() -> String {
    let rules = Rule::ALL.map(|rule| {
        let docs = rules::docs(rule);
        json!({
            "id": rule.name(),
            "shortDescription": { "text": docs.summary },
            "help": { "text": docs.explanation, "markdown": docs.explanation },
        })
    });
    let tool = encode(&json!({
        "driver": { "name": "boxmend", "version": env!("CARGO_PKG_VERSION"), "rules": rules },
    }));
    format!(
        r#"{{"$schema":"{SCHEMA}","version":"2.1.0","runs":[{{"tool":{tool},"columnKind":"unicodeCodePoints","results":[
"#
    )
}

pub(super) const CLOSING: &str = "\n]}]}\n";

pub(super) fn result(text: &mut String, problem: &Problem) {
    let level = match problem.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info | Severity::Hint => "note",
    };
    // A single brace would start a placeholder.
    let message = problem.message.replace('{', "{{").replace('}', "}}");
    text.push_str(&encode(&json!({
        "ruleId": problem.rule.name(),
        "level": level,
        "message": { "text": message },
        "locations": [{
            "physicalLocation": {
                "artifactLocation": { "uri": uri(&problem.document.input.path) },
                "region": {
                    "startLine": problem.start.line,
                    "startColumn": problem.start.column,
                    "endLine": problem.end.line,
                    "endColumn": problem.end.column,
                },
            },
        }],
    })));
}

/// A relative reference for a relative path, and a `file:` URI for an absolute one.
fn uri(path: &Path) -> String {
    let segments = path.components().filter_map(|component| match component {
        Component::RootDir => None,
        Component::Prefix(drive) => Some(drive.as_os_str().display().to_string()),
        name => Some(percent_encode(name.as_os_str().as_encoded_bytes(), RESERVED).to_string()),
    });
    let scheme = if path.is_absolute() { "file:///" } else { "" };
    format!("{scheme}{}", segments.collect::<Vec<_>>().join("/"))
}
