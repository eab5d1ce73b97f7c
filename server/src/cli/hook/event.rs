//! The after-edit events of coding assistants, and the reply that each expects.

use std::env;
use std::path::PathBuf;

use serde::Deserialize;
use serde_json::json;

use crate::cli::report::json::encode;

/// The fields that matter, of any assistant's event.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Event {
    hook_event_name: Option<String>,
    /// Windsurf's name for the event.
    agent_action_name: Option<String>,
    tool_name: Option<String>,
    tool_input: Option<Target>,
    /// Windsurf's name for the tool's input.
    tool_info: Option<Target>,
    /// In Cursor's `afterFileEdit`.
    file_path: Option<PathBuf>,
    cwd: Option<PathBuf>,
    /// Cursor's open folders.
    workspace_roots: Vec<String>,
}

#[derive(Deserialize)]
struct Target {
    file_path: PathBuf,
}

#[derive(Clone, Copy)]
pub(super) enum Assistant {
    ClaudeCode,
    Cursor,
    GeminiCli,
    Windsurf,
}

/// A file that an assistant has just written.
pub(super) struct Edited {
    pub assistant: Assistant,
    pub path: PathBuf,
    /// The folders of the project. There is at least one.
    pub roots: Vec<PathBuf>,
}

pub(super) struct Reply {
    pub stdout: String,
    pub stderr: String,
    pub status: u8,
}

impl Edited {
    /// `None` for anything but an event that follows an edit.
    pub fn parse(json: &str) -> Option<Self> {
        let event: Event = serde_json::from_str(json.trim_start_matches('\u{feff}')).ok()?;
        let name = event.hook_event_name.or(event.agent_action_name);
        let path_in = |target: Option<Target>| Some(target?.file_path);
        let (assistant, path) = match (name.as_deref(), event.tool_name.as_deref()) {
            (Some("PostToolUse") | None, Some("Write" | "Edit" | "MultiEdit") | None) => {
                (Assistant::ClaudeCode, path_in(event.tool_input)?)
            }
            (Some("AfterTool"), Some("write_file" | "replace") | None) => {
                (Assistant::GeminiCli, path_in(event.tool_input)?)
            }
            (Some("afterFileEdit"), _) => (Assistant::Cursor, event.file_path?),
            (Some("postToolUse"), Some("Write")) => (Assistant::Cursor, path_in(event.tool_input)?),
            (Some("post_write_code"), _) => (Assistant::Windsurf, path_in(event.tool_info)?),
            _ => return None,
        };
        let mut roots = Vec::from_iter(event.workspace_roots.iter().map(|root| native(root)));
        if roots.is_empty() {
            // The event's `cwd` follows the assistant's shell, so it may be below the project's root.
            let declared = assistant.project_variable().and_then(env::var_os);
            let declared = declared.filter(|root| !root.is_empty()).map(PathBuf::from);
            roots.push(declared.or(event.cwd.clone()).unwrap_or(".".into()));
        }
        let path = event.cwd.as_ref().unwrap_or(&roots[0]).join(path);
        Some(Self {
            assistant,
            path,
            roots,
        })
    }
}

/// On Windows, Cursor gives a folder as the path of its URI, as in `/c:/src`.
fn native(folder: &str) -> PathBuf {
    match folder.as_bytes() {
        [b'/', drive, b':', ..] if drive.is_ascii_alphabetic() => folder[1..].into(),
        _ => folder.into(),
    }
}

impl Assistant {
    fn project_variable(self) -> Option<&'static str> {
        match self {
            Self::ClaudeCode => Some("CLAUDE_PROJECT_DIR"),
            Self::GeminiCli => Some("GEMINI_PROJECT_DIR"),
            Self::Cursor | Self::Windsurf => None,
        }
    }

    /// The reply that shows `message` to the model, and does not stop it.
    pub fn reply(self, message: &str) -> Reply {
        let specific = |event: &str| {
            let output = json!({ "hookEventName": event, "additionalContext": message });
            json!({ "hookSpecificOutput": output })
        };
        let json = match self {
            Self::ClaudeCode => specific("PostToolUse"),
            Self::GeminiCli => specific("AfterTool"),
            Self::Cursor => json!({ "additional_context": message }),
            // Its model sees only the standard error of a hook that exits with 2. After the
            // edit, that status blocks nothing.
            Self::Windsurf => {
                return Reply {
                    stdout: String::new(),
                    stderr: format!("{message}\n"),
                    status: 2,
                };
            }
        };
        Reply {
            stdout: encode(&json) + "\n",
            stderr: String::new(),
            status: 0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_root_on_a_windows_drive_loses_its_leading_slash() {
        let event = json!({
            "hook_event_name": "afterFileEdit", "file_path": "a.md",
            "workspace_roots": ["/c:/src", "/home/src"],
        });
        let roots = Edited::parse(&event.to_string()).unwrap().roots;
        assert_eq!(roots, ["c:/src", "/home/src"].map(PathBuf::from));
    }
}
