//! The commands and their flags.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};

/// Keeps text diagrams straight.
#[derive(Parser)]
#[command(name = "boxmend", version, max_term_width = 100)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Report what is crooked or broken
    #[command(visible_alias = "lint")]
    Check(Check),
    /// Repair files in place, and report what is left
    Fix(Fix),
    /// Run the language server on standard streams
    Server {
        /// Accepted for editors that pass it; there is no other transport
        #[arg(long)]
        stdio: bool,
    },
}

#[derive(Args)]
pub(super) struct Check {
    /// How to print the findings
    #[arg(long, value_name = "FORMAT", default_value = "full")]
    pub output_format: Format,
    #[command(flatten)]
    pub files: Files,
}

#[derive(Args)]
pub(super) struct Fix {
    /// Print a unified diff, and write nothing
    #[arg(long, conflicts_with = "output_format")]
    pub diff: bool,
    /// Also apply the fixes that add or remove a glyph
    #[arg(long)]
    pub unsafe_fixes: bool,
    #[command(flatten)]
    pub check: Check,
}

/// Which files to read, and by which settings.
#[derive(Args)]
pub(super) struct Files {
    /// Files or folders; `-` is standard input [default: .]
    #[arg(value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub paths: Vec<PathBuf>,
    /// Read standard input as if it were this file
    #[arg(long, value_name = "PATH", help_heading = "Files")]
    pub stdin_filename: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    /// The diagram's lines, with a caret under the fault
    Full,
    /// One line a finding
    Concise,
    /// One JSON array
    Json,
    /// GitHub Actions annotations
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
}
