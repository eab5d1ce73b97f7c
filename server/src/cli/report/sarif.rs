//! SARIF 2.1.0.

use std::collections::HashMap;
use std::hash::Hasher;
use std::path::{Component, Path};

use fnv::FnvHasher;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde::Serialize;

use super::json::encode;
use super::place::Place;
use super::problem::{Problem, UNUSED_IGNORE};
use crate::cli::batch::Document;
use crate::config::{Rule, Severity};
use crate::rules;
use crate::source::Splice;

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/// What a segment of a URI's path cannot hold as it is.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');

#[derive(Serialize)]
struct Tool<'a> {
    driver: Driver<'a>,
}

#[derive(Serialize)]
struct Driver<'a> {
    name: &'a str,
    rules: Vec<Descriptor<'a>>,
    version: &'a str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Descriptor<'a> {
    id: &'a str,
    short_description: Text<'a>,
    full_description: Text<'a>,
    help: Help<'a>,
}

#[derive(Serialize)]
struct Text<'a> {
    text: &'a str,
}

#[derive(Serialize)]
struct Help<'a> {
    text: &'a str,
    markdown: &'a str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Outcome<'a> {
    rule_id: &'a str,
    level: &'a str,
    message: Text<'a>,
    locations: [Location<'a>; 1],
    partial_fingerprints: Fingerprints,
    #[serde(skip_serializing_if = "Option::is_none")]
    fixes: Option<[Fix<'a>; 1]>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Location<'a> {
    physical_location: PhysicalLocation<'a>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PhysicalLocation<'a> {
    artifact_location: &'a Artifact,
    region: Region,
}

#[derive(Serialize)]
struct Artifact {
    uri: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Region {
    start_line: usize,
    start_column: usize,
    end_line: usize,
    end_column: usize,
}

/// GitHub reads no fingerprint but this one.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Fingerprints {
    primary_location_line_hash: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Fix<'a> {
    description: Text<'a>,
    artifact_changes: [ArtifactChange<'a>; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ArtifactChange<'a> {
    artifact_location: &'a Artifact,
    replacements: Vec<Replacement<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Replacement<'a> {
    deleted_region: Region,
    inserted_content: Text<'a>,
}

/// What follows the array of results.
pub(super) const CLOSING: &str = "}]}\n";

/// The log up to its array of results, whose items are encoded file by file on all cores.
pub(super) fn opening() -> String {
    let of_rule = |rule: Rule| {
        let docs = rules::docs(rule);
        Descriptor::new(rule.name(), docs.summary, docs.explanation)
    };
    let mut rules = Vec::from(Rule::ALL.map(of_rule));
    rules.push(Descriptor::new(
        UNUSED_IGNORE,
        "A suppression marker that suppresses nothing",
        "No diagram that the marker covers has a finding of the rules that it names. Delete it.",
    ));
    let driver = Driver {
        name: "boxmend",
        rules,
        version: env!("CARGO_PKG_VERSION"),
    };
    let tool = encode(&Tool { driver });
    let run = format!(r#"{{"tool":{tool},"columnKind":"unicodeCodePoints","results":"#);
    format!(r#"{{"$schema":"{SCHEMA}","version":"2.1.0","runs":[{run}"#)
}

impl<'a> Descriptor<'a> {
    fn new(id: &'a str, summary: &'a str, explanation: &'a str) -> Self {
        // GitHub allows a description 1,024 characters.
        let first_paragraph = explanation.trim().split("\n\n").next();
        Self {
            id,
            short_description: Text { text: summary },
            full_description: Text {
                text: first_paragraph.unwrap_or(summary),
            },
            help: Help {
                text: explanation,
                markdown: explanation,
            },
        }
    }
}

/// Encodes the results of one file, in order.
pub(super) struct Results<'a> {
    text: &'a str,
    artifact: Artifact,
    /// The end of the last replacement.
    place: Place,
    /// How many results have had each hash.
    seen: HashMap<u64, usize>,
}

impl<'a> Results<'a> {
    pub fn new(document: &Document<'a>) -> Self {
        Self {
            text: document.text,
            artifact: Artifact {
                uri: uri(&document.input.path),
            },
            place: Place::start(document.text),
            seen: HashMap::new(),
        }
    }

    /// `subject` is the [`hash`] of the drawing or marker at fault. `repair` may be empty.
    pub fn encode(&mut self, problem: &Problem, subject: u64, repair: &[Splice]) -> String {
        let mut hasher = FnvHasher::with_key(subject);
        hasher.write(problem.rule.as_bytes());
        let hash = hasher.finish();
        let occurrence = self.seen.entry(hash).or_default();
        *occurrence += 1;
        let primary_location_line_hash = format!("{hash:016x}:{occurrence}");

        let replacements: Vec<_> = repair.iter().map(|own| self.replacement(own)).collect();
        let fix = Fix {
            description: Text {
                text: "Realign the diagram",
            },
            artifact_changes: [ArtifactChange {
                artifact_location: &self.artifact,
                replacements,
            }],
        };
        // A single brace would start a placeholder.
        let message = problem.message.replace('{', "{{").replace('}', "}}");
        encode(&Outcome {
            rule_id: problem.rule,
            level: match problem.severity {
                Severity::Error => "error",
                Severity::Warning => "warning",
                Severity::Info | Severity::Hint => "note",
            },
            message: Text { text: &message },
            locations: [Location {
                physical_location: PhysicalLocation {
                    artifact_location: &self.artifact,
                    region: Region::new(problem.start, problem.end),
                },
            }],
            partial_fingerprints: Fingerprints {
                primary_location_line_hash,
            },
            fixes: (!repair.is_empty()).then_some([fix]),
        })
    }

    fn replacement<'s>(&mut self, splice: &'s Splice) -> Replacement<'s> {
        let start = self.place.moved_to(self.text, splice.bytes.start);
        self.place = start.moved_to(self.text, splice.bytes.end);
        Replacement {
            deleted_region: Region::new(start, self.place),
            inserted_content: Text { text: &splice.text },
        }
    }
}

/// A hash that stays the same from one release and platform to the next.
pub(super) fn hash(text: &str) -> u64 {
    let mut hasher = FnvHasher::default();
    hasher.write(text.as_bytes());
    hasher.finish()
}

impl Region {
    fn new(start: Place, end: Place) -> Self {
        Self {
            start_line: start.line,
            start_column: start.column,
            end_line: end.line,
            end_column: end.column,
        }
    }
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
