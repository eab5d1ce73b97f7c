//! A scratch folder to run boxmend in.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;

pub const BOXMEND: &str = env!("CARGO_BIN_EXE_boxmend");

/// One `wall` finding, at line 3, column 9.
pub const CROOKED: &str = "```\n┌────────┐\n│ one   │\n│ two    │\n└────────┘\n```\n";
pub const STRAIGHT: &str = "```\n┌────────┐\n│ one    │\n│ two    │\n└────────┘\n```\n";
pub const MESSAGE: &str = "box wall │ at col 9, expected col 10 (box ┌ at L2 col 1)";
/// `wall` findings at lines 3 and 5.
pub const TWICE_CROOKED: &str =
    "```\n┌────────┐\n│ one   │\n│ two    │\n│ six   │\n└────────┘\n```\n";
/// One `open-box` finding, at line 5, which only an unsafe fix mends.
pub const CORNERLESS: &str = "```\n┌────────┐\n│ one    │\n│ two    │\n└────────\n```\n";

/// Two fences as one, with their drawings apart.
pub fn in_one_fence(first: &str, second: &str) -> String {
    [first, second].concat().replacen("```\n```\n", "\n\n", 1)
}

pub struct Project(TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(TempDir::new().unwrap());
        for (name, text) in files {
            project.write(name, text);
        }
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path());
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        // The tests may run inside a git hook, or under a coding assistant.
        for (name, _) in env::vars_os() {
            let text = name.to_string_lossy();
            if text.starts_with("GIT_") || text.ends_with("_PROJECT_DIR") {
                command.env_remove(name);
            }
        }
        command
            .env("GIT_CEILING_DIRECTORIES", self.0.path().parent().unwrap())
            .env("GIT_CONFIG_GLOBAL", self.path("no such file"))
            .env("GIT_CONFIG_NOSYSTEM", "1");
        command
    }

    /// `arguments` are separated by spaces.
    pub fn boxmend(&self, arguments: &str) -> Command {
        let mut command = self.command(BOXMEND);
        command.args(arguments.split_whitespace());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.boxmend(arguments))
    }

    pub fn pipe(&self, input: &str, arguments: &str) -> Run {
        Run::with_input(&mut self.boxmend(arguments), input)
    }

    /// Runs git, whatever the user's own settings for it. `arguments` are separated by spaces.
    #[track_caller]
    pub fn git(&self, arguments: &str) {
        let mut git = self.command("git");
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]);
        Run::of(git.args(arguments.split_whitespace())).exits(0);
    }

    /// Commits every file, in a new repository if there is none.
    pub fn commit(&self) {
        self.git("init --quiet");
        self.git("add --all");
        self.git("commit --quiet --allow-empty --message files");
    }

    /// One field of each finding of `check` with these arguments.
    pub fn found(&self, field: &str, arguments: &str) -> Vec<String> {
        let run = self.run(&format!("check --output-format json {arguments}"));
        assert_ne!(run.status, Some(2), "{}", run.stderr);
        let text = |finding: &Value| match &finding[field] {
            Value::String(path) if field == "path" => path.replace('\\', "/"),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        run.json().as_array().unwrap().iter().map(text).collect()
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    pub fn with_input(command: &mut Command, input: &str) -> Self {
        let mut stdin = tempfile::tempfile().unwrap();
        stdin.write_all(input.as_bytes()).unwrap();
        stdin.rewind().unwrap();
        Self::of(command.stdin(stdin))
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text),
            "no {text:?} in:\n{}",
            self.stdout
        );
        self
    }

    #[track_caller]
    pub fn complains(self, text: &str) -> Self {
        assert!(
            self.stderr.contains(text),
            "no {text:?} in:\n{}",
            self.stderr
        );
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

pub fn in_repository(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

pub fn repository_file(name: &str) -> String {
    fs::read_to_string(in_repository(name)).unwrap()
}

/// The contents of each fence with this tag in `page`.
pub fn fences<'a>(page: &'a str, tag: &str) -> Vec<&'a str> {
    let opening = format!("```{tag}\n");
    let content = |rest: &'a str| rest.split_once("```").unwrap().0;
    page.split(&opening).skip(1).map(content).collect()
}
