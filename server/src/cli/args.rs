//! The commands and their flags.

use std::env;
use std::path::PathBuf;

use clap::builder::PossibleValue;
use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};
use clap_complete::Shell;

use super::Status;
use super::terminal::{Stream, printable};
use crate::config::{Pattern, Rule, Severity};

/// Keeps text diagrams straight.
#[derive(Parser)]
#[command(name = "boxmend", version, max_term_width = 100)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

impl Arguments {
    /// The process's arguments. Ends the process if they are bad, or ask for help.
    pub fn read() -> Self {
        Self::try_parse().unwrap_or_else(|error| {
            // The error quotes an argument, which a glob may have taken from a file's name.
            let shown =
                env::args_os().map(|argument| printable(&argument.to_string_lossy()).into_owned());
            Self::try_parse_from(shown).err().unwrap_or(error).exit()
        })
    }
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Report what is crooked or broken
    #[command(visible_alias = "lint")]
    Check(Check),
    /// Repair files in place, and report what is left
    Fix(Fix),
    /// Redraw the lines of diagrams in Unicode or in ASCII
    Convert(Convert),
    /// Repair the file that a coding assistant has just edited, given its event on standard input
    Hook(Hook),
    /// Print each diagram's structural score, as JSON Lines
    Score(Files),
    /// Print each drawing's boxes and edges
    Graph(Graph),
    /// Print a verdict on each line of the declared frames
    Frame(Files),
    /// List the rules, or explain one
    Rule {
        /// The rule to explain
        name: Option<Rule>,
    },
    /// Run the language server on standard streams
    Server {
        /// Accepted for editors that pass it; there is no other transport
        #[arg(long)]
        stdio: bool,
    },
    /// Print a script that completes boxmend's commands in a shell
    Completions { shell: Shell },
    /// Print the JSON Schema of boxmend.toml
    Schema,
}

#[derive(Args)]
pub(super) struct Check {
    /// Write a suppression for each diagram with findings, and change nothing else
    #[arg(long, conflicts_with = "show_files")]
    pub add_ignores: bool,
    #[command(flatten)]
    pub common: Common,
}

/// The flags that `check` and `fix` share.
#[derive(Args)]
pub(super) struct Common {
    /// How to print the findings
    #[arg(long, value_name = "FORMAT", default_value = "full")]
    pub output_format: Format,
    /// In the formats concise and github, print one line for each diagram
    #[arg(long)]
    pub per_diagram: bool,
    /// Print how many findings each rule has, instead of the findings
    #[arg(long, conflicts_with = "per_diagram")]
    pub statistics: bool,
    /// List the files that would be read, and stop
    #[arg(long)]
    pub show_files: bool,
    /// Exit with status 1 only for findings of this severity or a higher one
    #[arg(long, value_name = "LEVEL", default_value = "hint")]
    pub fail_level: Severity,
    /// Exit with status 0 whatever is found
    #[arg(long, conflicts_with = "fail_level")]
    pub exit_zero: bool,
    /// Leave out the summary
    #[arg(long, short)]
    pub quiet: bool,
    #[command(flatten)]
    pub files: Files,
    #[command(flatten)]
    pub rules: Rules,
}

impl Common {
    /// How a run ends whose most severe finding, if it has any, is `worst`.
    pub fn status(&self, worst: Option<Severity>) -> Status {
        match worst {
            Some(worst) if worst >= self.fail_level && !self.exit_zero => Status::Findings,
            _ => Status::Clean,
        }
    }
}

#[derive(Args)]
pub(super) struct Fix {
    /// Print a unified diff, and write nothing
    #[arg(long, alias = "dry-run", conflicts_with_all = REPORT_FLAGS)]
    pub diff: bool,
    /// Also apply the fixes that are marked unsafe, such as those that add or remove a glyph
    #[arg(long)]
    pub unsafe_fixes: bool,
    /// Show each repair, unsafe ones too, and ask whether to make it
    #[arg(long, short, conflicts_with = "diff", conflicts_with_all = REPORT_FLAGS)]
    pub interactive: bool,
    #[command(flatten)]
    pub common: Common,
}

/// The flags that shape a report of findings, which a diff or a dialogue replaces.
const REPORT_FLAGS: [&str; 3] = ["output_format", "per_diagram", "statistics"];

#[derive(Args)]
pub(super) struct Convert {
    /// The characters to draw with
    #[arg(long, value_name = "STYLE")]
    pub to: Charset,
    /// Print a unified diff, and write nothing
    #[arg(long, alias = "dry-run")]
    pub diff: bool,
    /// Leave out the summary
    #[arg(long, short)]
    pub quiet: bool,
    #[command(flatten)]
    pub files: Files,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Charset {
    /// Box-drawing characters
    Unicode,
    /// `+`, `-` and `|`
    Ascii,
}

#[derive(Args)]
pub(super) struct Hook {
    #[command(flatten)]
    pub rules: Rules,
}

#[derive(Args)]
pub(super) struct Graph {
    /// How to print the graphs
    #[arg(long, value_name = "FORMAT", default_value = "json")]
    pub output_format: GraphFormat,
    #[command(flatten)]
    pub files: Files,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum GraphFormat {
    /// One line of JSON for each drawing
    Json,
    /// A Mermaid flowchart for each drawing
    Mermaid,
}

/// Which files to read, and by which settings.
#[derive(Args, Default)]
pub(super) struct Files {
    /// Files or folders; `-` is standard input [default: .]
    #[arg(value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub paths: Vec<PathBuf>,
    /// Read standard input as if it were this file
    #[arg(long, value_name = "PATH", help_heading = "Files")]
    pub stdin_filename: Option<PathBuf>,
    /// In a folder, also read what this pattern matches, written as in .gitignore
    #[arg(long, value_name = "PATTERN", value_parser = pattern, help_heading = "Files")]
    pub include: Vec<Pattern>,
    /// Also leave out what this pattern matches, written as in .gitignore
    #[arg(long, value_name = "PATTERN", value_parser = pattern, help_heading = "Files")]
    pub exclude: Vec<Pattern>,
    /// Apply exclusions even to the paths named here
    #[arg(long, help_heading = "Files")]
    pub force_exclude: bool,
    /// Use this settings file for every path
    #[arg(long, value_name = "FILE", help_heading = "Settings")]
    pub config: Option<PathBuf>,
    /// Use no settings file
    #[arg(long, conflicts_with = "config", help_heading = "Settings")]
    pub isolated: bool,
}

impl Files {
    pub fn reads_stdin(&self) -> bool {
        self.stdin_filename.is_some() || self.paths.iter().any(|path| path == "-")
    }

    /// Where a command that changes files reports. Text from standard input goes to standard output.
    pub fn report_stream(&self) -> Stream {
        match self.reads_stdin() {
            true => Stream::stderr(),
            false => Stream::stdout(),
        }
    }
}

/// Which findings count.
#[derive(Args, Default)]
pub(super) struct Rules {
    /// Keep to the diagrams that differ from this git revision
    #[arg(long, value_name = "REF", help_heading = "Files")]
    pub since: Option<String>,
    /// Run only these rules, separated by commas
    #[arg(
        long,
        value_name = "RULE",
        value_delimiter = ',',
        help_heading = "Settings"
    )]
    pub select: Vec<Rule>,
    /// Do not run these rules, separated by commas
    #[arg(
        long,
        value_name = "RULE",
        value_delimiter = ',',
        help_heading = "Settings"
    )]
    pub ignore: Vec<Rule>,
    /// Accept only drawn anchors: an arrow must touch a wall, a line or a junction
    #[arg(long, help_heading = "Settings")]
    pub strict: bool,
    /// Report each suppression that suppresses nothing
    #[arg(long, help_heading = "Settings")]
    pub report_unused_ignores: bool,
}

fn pattern(text: &str) -> Result<Pattern, ignore::Error> {
    text.to_owned().try_into()
}

impl ValueEnum for Rule {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

impl ValueEnum for Severity {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Error, Self::Warning, Self::Info, Self::Hint]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    /// Each diagram with a caret under each fault, and its repair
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
