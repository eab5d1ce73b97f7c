//! `hook`, given the events that each assistant's documentation describes.

use serde_json::{Value, json};

use crate::project::{CORNERLESS, CROOKED, Project, Run, STRAIGHT};

const REALIGNED: &str = "boxmend realigned 1 diagram in a.md (lines 2-5).";
const COMMENT: &str = "// ┌────────┐\n// │ one   │\n// │ two    │\n// └────────┘\n";

fn claude_code(project: &Project, name: &str) -> Value {
    json!({
        "session_id": "1", "cwd": project.path(""), "hook_event_name": "PostToolUse",
        "tool_name": "Write", "tool_input": { "file_path": project.path(name), "content": "" },
        "tool_response": { "success": true },
    })
}

fn send(project: &Project, event: &Value) -> Run {
    project.pipe(&event.to_string(), "hook")
}

/// What the model is told, by Claude Code and by Gemini CLI.
fn context(run: Run) -> String {
    let reply = run.exits(0).json();
    assert_eq!(reply.as_object().unwrap().len(), 1, "{reply}");
    let context = &reply["hookSpecificOutput"]["additionalContext"];
    context.as_str().unwrap().to_owned()
}

#[track_caller]
fn assert_silent(run: Run) {
    let run = run.exits(0);
    assert_eq!(run.stdout + &run.stderr, "");
}

#[test]
fn claude_code_is_told_what_changed_and_what_is_left() {
    let text = [CROOKED, CORNERLESS].concat();
    let project = Project::new(&[("a.md", &text), ("b.md", CROOKED)]);
    let run = send(&project, &claude_code(&project, "a.md"));
    assert_eq!(
        run.json()["hookSpecificOutput"]["hookEventName"],
        "PostToolUse"
    );
    let told = context(run);
    assert!(told.starts_with(REALIGNED), "{told}");
    assert!(told.contains("\na.md:11:9: warning[open-box]: "), "{told}");
    assert_eq!(project.read("a.md"), [STRAIGHT, CORNERLESS].concat());
    assert_eq!(project.read("b.md"), CROOKED);
}

#[test]
fn gemini_cli_may_give_a_relative_path() {
    let project = Project::new(&[("a.md", CROOKED)]);
    let event = json!({
        "cwd": project.path(""), "hook_event_name": "AfterTool", "tool_name": "replace",
        "tool_input": { "file_path": "a.md", "old_string": "", "new_string": "" },
    });
    assert!(context(send(&project, &event)).starts_with(REALIGNED));
    assert_eq!(project.read("a.md"), STRAIGHT);
}

#[test]
fn cursor_names_its_folders_and_may_run_the_hook_elsewhere() {
    let (project, home) = (Project::new(&[]), Project::new(&[]));
    let (path, roots) = (project.path("a.md"), [home.path(""), project.path("")]);
    let events = [
        json!({ "hook_event_name": "afterFileEdit", "workspace_roots": roots, "file_path": path }),
        json!({
            "hook_event_name": "postToolUse", "workspace_roots": roots, "cwd": "",
            "tool_name": "Write", "tool_input": { "file_path": path },
        }),
    ];
    for event in events {
        project.write("a.md", CROOKED);
        let reply = send(&home, &event).exits(0).json();
        let told = reply["additional_context"].as_str().unwrap();
        assert!(told.starts_with(REALIGNED));
        assert_eq!(project.read("a.md"), STRAIGHT);
    }
}

#[test]
fn windsurf_is_told_on_standard_error() {
    let project = Project::new(&[("a.md", CROOKED)]);
    let event = json!({
        "agent_action_name": "post_write_code",
        "tool_info": { "file_path": project.path("a.md"), "edits": [] },
    });
    send(&project, &event).exits(2).complains(REALIGNED);
    assert_eq!(project.read("a.md"), STRAIGHT);
    assert_silent(send(&project, &event));
}

#[test]
fn any_other_event_is_passed_in_silence() {
    let project = Project::new(&[("a.md", CROOKED)]);
    let changes = [
        ("hook_event_name", json!("PreToolUse")),
        ("tool_name", json!("Read")),
        ("tool_input", json!({ "command": "ls" })),
        ("tool_input", json!({ "file_path": 7 })),
    ];
    for (field, value) in changes {
        let mut event = claude_code(&project, "a.md");
        event[field] = value;
        assert_silent(send(&project, &event));
    }
    for junk in ["", "{", "[]", "null", "{}", "a.md"] {
        assert_silent(project.pipe(junk, "hook"));
    }
    assert_eq!(project.read("a.md"), CROOKED);
}

#[test]
fn what_a_walk_would_not_reach_is_left_alone() {
    let names = ["old/a.md", "out/a.md", "node_modules/a.md", "a.odd"];
    let project = Project::new(&names.map(|name| (name, CROOKED)));
    project.write("boxmend.toml", "exclude = ['old']");
    project.write(".gitignore", "out/");
    for name in names {
        assert_silent(send(&project, &claude_code(&project, name)));
        assert_eq!(project.read(name), CROOKED);
    }
    for name in ["missing.md", "old", ""] {
        assert_silent(send(&project, &claude_code(&project, name)));
    }
}

#[test]
fn a_program_is_repaired_only_if_the_settings_include_it() {
    let project = Project::new(&[("a.rs", COMMENT)]);
    let event = claude_code(&project, "a.rs");
    assert_silent(send(&project, &event));
    project.write("boxmend.toml", "include = ['*.rs']\nrules.wall = 'off'");
    assert_silent(send(&project, &event));
    assert_eq!(project.read("a.rs"), COMMENT);
    project.write("boxmend.toml", "include = ['*.rs']");
    send(&project, &event).exits(0);
    assert_eq!(project.read("a.rs"), COMMENT.replace("one", "one "));
}

#[test]
fn keeps_to_the_projects_folder() {
    let project = Project::new(&[("a.md", CROOKED), ("inside/b.md", "")]);
    #[cfg(unix)]
    std::os::unix::fs::symlink("../a.md", project.path("inside/link.md")).unwrap();
    for name in ["a.md", "inside/../a.md", "inside/link.md"] {
        let mut event = claude_code(&project, name);
        event["cwd"] = json!(project.path("inside"));
        assert_silent(send(&project, &event));
    }
    assert_eq!(project.read("a.md"), CROOKED);

    // The assistant's shell has gone into a folder of the project.
    let mut event = claude_code(&project, "a.md");
    event["cwd"] = json!(project.path("inside"));
    let mut hook = project.boxmend("hook");
    hook.env("CLAUDE_PROJECT_DIR", project.path(""));
    Run::with_input(&mut hook, &event.to_string()).exits(0);
    assert_eq!(project.read("a.md"), STRAIGHT);
}

#[test]
fn bad_settings_are_mentioned_and_block_nothing() {
    let project = Project::new(&[("a.md", CROOKED), ("boxmend.toml", "exclud = []")]);
    let told = context(send(&project, &claude_code(&project, "a.md")));
    assert!(told.contains("unknown key `exclud`"), "{told}");
    assert_eq!(project.read("a.md"), CROOKED);
}

#[test]
fn the_reply_stays_short() {
    let project = Project::new(&[("a.md", &[CROOKED, CORNERLESS].concat().repeat(200))]);
    let told = context(send(&project, &claude_code(&project, "a.md")));
    assert!(told.contains("200 diagrams") && told.ends_with("and 190 more"));
    assert!(told.len() < 2000, "{told}");
}

#[test]
fn since_spares_the_diagrams_that_were_there() {
    let old = CROOKED.replace("two", "old");
    let project = Project::new(&[("a.md", &old)]);
    project.commit();
    project.write("a.md", [CROOKED, &old].concat());
    let event = claude_code(&project, "a.md").to_string();
    assert!(context(project.pipe(&event, "hook --since HEAD")).starts_with(REALIGNED));
    assert_eq!(project.read("a.md"), [STRAIGHT, &old].concat());
}
