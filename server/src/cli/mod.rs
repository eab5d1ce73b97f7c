//! The command line: the only place that knows terminals.

mod args;
mod batch;
mod check;
mod convert;
mod diff;
mod drawing;
mod drift;
mod fix;
mod frame;
mod gather;
mod git;
mod graph;
mod hook;
mod ignores;
mod input;
mod interactive;
mod passed_over;
mod reference;
mod report;
mod rewrite;
mod save;
mod score;
mod since;
mod terminal;

use std::process::ExitCode;

use args::{Arguments, Check, Command, Fix};

/// How a command ended, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Clean = 0,
    Findings = 1,
    Failure = 2,
}

impl Status {
    fn of_findings(count: usize) -> Self {
        match count {
            0 => Self::Clean,
            _ => Self::Findings,
        }
    }
}

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    let ended = match Arguments::read().command {
        Command::Server { .. } => return crate::lsp::serve(),
        Command::Check(Check { common, .. }) | Command::Fix(Fix { common, .. })
            if common.show_files =>
        {
            batch::list(&common.files, &common.rules)
        }
        Command::Check(arguments) if arguments.add_ignores => ignores::add(&arguments.common),
        Command::Check(arguments) => check::run(&arguments.common),
        Command::Fix(arguments) if arguments.interactive => interactive::run(&arguments.common),
        Command::Fix(arguments) => fix::run(&arguments),
        Command::Convert(arguments) => convert::run(&arguments),
        Command::Hook(arguments) => return hook::run(&arguments.rules),
        Command::Score(files) => score::run(&files),
        Command::Graph(arguments) => graph::run(&arguments),
        Command::Frame(files) => frame::run(&files),
        Command::Rule { name: None } => reference::print(&reference::rules()),
        Command::Rule { name: Some(rule) } => reference::print(&reference::rule(rule)),
        Command::Completions { shell } => reference::print(&reference::completions(shell)),
        Command::Schema => reference::print(&reference::schema()),
    };
    let status = ended.unwrap_or_else(|error| {
        terminal::error(&format!("{error:#}"));
        Status::Failure
    });
    ExitCode::from(status as u8)
}
