//! The commands that print something about boxmend itself.

use clap::CommandFactory;
use clap_complete::Shell;
use schemars::generate::SchemaSettings;

use super::Status;
use super::args::Arguments;
use super::terminal::Stream;
use crate::config::{Rule, SettingsFile};
use crate::rules;

pub(super) fn print(text: &str) -> anyhow::Result<Status> {
    Stream::stdout().print([text]).map(|()| Status::Clean)
}

pub(super) fn rules() -> String {
    let line = |rule: Rule| format!("{:<13}{}\n", rule.name(), rules::docs(rule).summary);
    Rule::ALL.map(line).concat()
}

/// The rule's section of the manual, in Markdown.
pub(super) fn rule(rule: Rule) -> String {
    let docs = rules::docs(rule);
    let example = |diagram: &str| format!("```text\n{}\n```", diagram.trim_matches('\n'));
    format!(
        "## {}\n\n{}. Fix: {}.\n\n{}\n\nWrong:\n\n{}\n\nRight:\n\n{}\n",
        rule.name(),
        docs.summary,
        docs.fix,
        docs.explanation.trim(),
        example(docs.wrong),
        example(docs.right),
    )
}

pub(super) fn completions(shell: Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "boxmend", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

pub(super) fn schema() -> String {
    // Draft 7 is the newest that the editors' TOML plugins all read.
    let generator = SchemaSettings::draft07().into_generator();
    let mut schema = generator.into_root_schema_for::<SettingsFile>().to_value();
    // Otherwise the order would depend on the features that other crates ask of serde_json.
    schema.sort_all_objects();
    format!("{schema:#}\n")
}
