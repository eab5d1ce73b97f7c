use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};
use tempfile::TempDir;
use tower_lsp::lsp_types::Url;

use crate::client::{Buffer, Client};
use crate::{CROOKED, STRAIGHT};

const CROOKED_RUST: &str = "// ┌───────┐\n// │ api  │\n// └───────┘\nfn main() {}\n";

struct Project(TempDir);

impl Project {
    fn with(settings: &str) -> Self {
        let project = Self(TempDir::new().unwrap());
        project.set(settings);
        project
    }

    /// Replaces the file in one step, so that the server never reads half of it.
    fn set(&self, settings: &str) {
        let draft = self.0.path().join("draft");
        fs::write(&draft, settings).unwrap();
        fs::rename(draft, self.0.path().join("boxmend.toml")).unwrap();
    }

    fn uri(&self, name: &str) -> String {
        Url::from_file_path(self.0.path().join(name))
            .unwrap()
            .into()
    }

    fn open(&self, client: &mut Client, name: &str) -> Buffer {
        client.open_as(&self.uri(name), "markdown", CROOKED)
    }
}

fn configure(client: &mut Client, settings: Value) {
    let params = json!({"settings": {"boxmend": settings}});
    client.notify("workspace/didChangeConfiguration", params);
}

#[cfg(target_os = "linux")]
#[test]
fn an_edit_to_the_settings_file_takes_effect_with_no_message() {
    let project = Project::with("rules.wall = 'error'");
    let mut client = Client::start();
    let buffer = project.open(&mut client, "docs/[id] é.md");
    assert_eq!(client.diagnostics(&buffer)[0]["severity"], 1);
    project.set("rules.wall = 'info'");
    assert_eq!(client.diagnostics(&buffer)[0]["severity"], 3);
    project.set("rules.wall = 'off'");
    assert!(client.diagnostics(&buffer).is_empty());
}

#[test]
fn a_document_in_use_follows_a_settings_file_that_is_not_watched() {
    let project = Project::with("");
    let mut client = Client::start();
    let mut buffer = project.open(&mut client, "later/a.md");
    assert_eq!(client.diagnostics(&buffer).len(), 1);
    let folder = project.0.path().join("later");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("boxmend.toml"), "rules.wall = 'off'").unwrap();
    let is_followed = (0..1000).any(|_| {
        thread::sleep(Duration::from_millis(50));
        client.change(&mut buffer, json!([]));
        client.diagnostics(&buffer).is_empty()
    });
    assert!(is_followed);
}

#[test]
fn an_excluded_file_gets_nothing_from_the_moment_it_is_excluded() {
    let project = Project::with("");
    let mut client = Client::start();
    let buffer = project.open(&mut client, "vendor/a.md");
    assert_eq!(client.diagnostics(&buffer).len(), 1);
    project.set("exclude = ['vendor']");
    assert_eq!(client.formatted(&buffer), CROOKED);
    assert!(client.diagnostics(&buffer).is_empty());
    assert!(client.actions(&buffer, buffer.at("api"), None).is_empty());
    project.set("");
    assert_eq!(client.formatted(&buffer), STRAIGHT);
}

#[test]
fn a_broken_settings_file_is_shown_once_and_stops_only_automatic_fixes() {
    let project = Project::with("\nexclude = [");
    let mut client = Client::start();
    let buffers = ["a.md", "b.md"].map(|name| project.open(&mut client, name));
    assert!(client.shown_message().contains("boxmend.toml"));
    for buffer in &buffers {
        assert_eq!(client.diagnostics(buffer).len(), 1);
        assert_eq!(client.formatted(buffer), CROOKED);
        let fixed = client.after_action(buffer, buffer.at("api"), "Realign box");
        assert_eq!(fixed.unwrap(), STRAIGHT);
    }
    assert_eq!(client.passed_over, [] as [Value; 0]);
    project.set("");
    assert_eq!(client.formatted(&buffers[0]), STRAIGHT);
}

#[test]
fn an_untitled_document_takes_the_settings_of_the_workspace() {
    let project = Project::with("rules.wall = 'error'\nexclude = ['*']");
    let mut client = Client::with(json!({"capabilities": {}, "rootUri": project.uri("")}));
    let buffer = client.open(CROOKED);
    assert_eq!(client.diagnostics(&buffer)[0]["severity"], 1);
}

#[test]
fn the_editors_settings_apply_at_once_where_no_file_does() {
    let project = Project::with("");
    let options = json!({"rules": {"wall": "error"}});
    let mut client = Client::with(json!({"capabilities": {}, "initializationOptions": options}));
    let (mut untitled, file) = (client.open(CROOKED), project.open(&mut client, "a.md"));
    assert_eq!(client.diagnostics(&untitled)[0]["severity"], 1);
    assert_eq!(client.diagnostics(&file)[0]["severity"], 2);

    configure(&mut client, json!({"rules": {"wall": "hint"}}));
    assert_eq!(client.diagnostics(&untitled)[0]["severity"], 4);
    configure(&mut client, json!({"rulez": 1}));
    assert!(client.shown_message().contains("rulez"));
    client.change(&mut untitled, json!([]));
    assert_eq!(client.diagnostics(&untitled)[0]["severity"], 4);
}

#[test]
fn settings_that_are_not_pushed_are_asked_for_at_the_start_and_on_a_change() {
    let mut client = Client::with(json!({"capabilities": {"workspace": {"configuration": true}}}));
    let buffer = client.open(CROOKED);
    assert_eq!(client.diagnostics(&buffer).len(), 1);
    let answer = |client: &mut Client, level| {
        let asked = client.wait_for(|message| message["method"] == "workspace/configuration");
        assert_eq!(asked["params"]["items"][0]["section"], "boxmend");
        client.send(json!({"id": asked["id"], "result": [{"rules": {"wall": level}}]}));
    };
    answer(&mut client, "error");
    assert_eq!(client.diagnostics(&buffer)[0]["severity"], 1);
    client.notify(
        "workspace/didChangeConfiguration",
        json!({"settings": null}),
    );
    answer(&mut client, "off");
    assert!(client.diagnostics(&buffer).is_empty());
}

#[test]
fn a_source_file_gets_only_quick_fixes_until_the_user_opts_in() {
    let straight = CROOKED_RUST.replace("api", "api ");
    let mut client = Client::start();
    let buffer = client.open_as(&Project::with("").uri("main.rs"), "rust", CROOKED_RUST);
    let at = buffer.at("  │");
    assert_eq!(client.diagnostics(&buffer).len(), 1);
    let fixed = client.after_action(&buffer, at.clone(), "Realign box");
    assert_eq!(fixed.as_ref(), Some(&straight));

    for (opted_in, expected) in [(false, CROOKED_RUST), (true, &straight)] {
        configure(&mut client, json!({"fix-source-files": opted_in}));
        assert_eq!(client.formatted(&buffer), expected);
        let typed = json!({"position": at["start"], "ch": "i"});
        assert_eq!(client.after("onTypeFormatting", &buffer, typed), expected);
        let fix_all = client.actions(&buffer, at.clone(), Some("source.fixAll"));
        assert_eq!(fix_all.len(), usize::from(opted_in));
    }
}

#[test]
fn the_name_decides_the_kind_and_an_unknown_file_is_never_fixed_unasked() {
    let project = Project::with("");
    let mut client = Client::start();
    for (name, language, findings, formatted) in [
        ("a.md", "plaintext", 1, STRAIGHT),
        ("NOTES", "markdown", 1, STRAIGHT),
        ("a.txt", "plaintext", 1, STRAIGHT),
        ("a.golden", "plaintext", 1, CROOKED),
        ("a.cob", "cobol", 0, CROOKED),
    ] {
        let buffer = client.open_as(&project.uri(name), language, CROOKED);
        assert_eq!(client.diagnostics(&buffer).len(), findings, "{name}");
        assert_eq!(client.formatted(&buffer), formatted, "{name}");
    }
}
