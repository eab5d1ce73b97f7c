//! Reads settings, with errors that say where the fault is.

use std::fs;
use std::path::Path;

use anyhow::{Context, anyhow};
use serde::Deserialize;
use serde_json::Value;

use crate::config::SettingsFile;

pub(super) fn toml(path: &Path) -> anyhow::Result<SettingsFile> {
    let name = path.display();
    let text = fs::read_to_string(path).with_context(|| name.to_string())?;
    toml::from_str(&text).map_err(|error| {
        let start = error.span().map_or(0, |span| span.start);
        let line = text
            .bytes()
            .take(start)
            .filter(|&byte| byte == b'\n')
            .count()
            + 1;
        anyhow!("{name}:{line}: {}", describe(error))
    })
}

pub(super) fn json(settings: &Value) -> anyhow::Result<SettingsFile> {
    let Some(settings) = without_blanks(settings) else {
        return Ok(SettingsFile::default());
    };
    // By way of TOML, whose errors name the key.
    let settings = toml::Value::deserialize(settings).context("the editor's settings")?;
    let file = settings.try_into();
    file.map_err(|error| anyhow!("the editor's settings: {}", describe(error)))
}

/// Editors send `null` for a key that is not set, and Lua cannot tell `{}` from `[]`.
fn without_blanks(value: &Value) -> Option<Value> {
    match value {
        Value::Null => None,
        Value::Array(items) if items.is_empty() => None,
        Value::Object(entries) => {
            let kept = |(key, value): (&String, _)| Some((key.clone(), without_blanks(value)?));
            Some(entries.iter().filter_map(kept).collect())
        }
        _ => Some(value.clone()),
    }
}

/// The cause and its key on one line.
fn describe(mut error: toml::de::Error) -> String {
    // With no input to quote, the error ends with "in `the.key`".
    error.set_input(None);
    let text = error.to_string().trim_end().replace('\n', ", ");
    text.replacen("unknown field", "unknown key", 1)
        .replacen("unknown variant", "unknown name", 1)
}
