//! Findings in each output format.

mod excerpt;
mod github;
pub(super) mod json;
mod place;
mod problem;
mod sarif;
mod tally;
mod text;

use super::args::{Check, Format};
use super::batch::Document;
use super::check::Checked;
use super::terminal::Stream;
use place::Place;
use problem::Problem;
pub(super) use tally::Tally;

/// One file's findings, already written out, so that this too is done on all cores.
pub(super) struct Report {
    text: String,
    pub tally: Tally,
}

pub(super) struct Reporter {
    format: Format,
    is_quiet: bool,
    stream: Stream,
}

impl Reporter {
    pub fn new(arguments: &Check, stream: Stream) -> Self {
        Self {
            format: arguments.output_format,
            is_quiet: arguments.quiet,
            stream,
        }
    }

    pub fn report(
        &self,
        document: &Document,
        checked: impl IntoIterator<Item = Checked>,
    ) -> Report {
        let mut text = String::new();
        let json_path = json::encode(&document.name);
        let mut tally = Tally::default();
        let mut place = Place::start(document.text);
        for Checked { block, findings } in checked {
            for finding in &findings {
                if !text.is_empty() {
                    text.push_str(self.separator());
                }
                let problem = Problem::new(document, &block, finding, place);
                place = problem.start;
                tally.add(problem.fix);
                match self.format {
                    Format::Full => text::full(&mut text, &problem, self.stream),
                    Format::Concise => text::concise(&mut text, &problem, self.stream),
                    Format::Json => json::finding(&mut text, &problem, &json_path),
                    Format::Github => github::annotation(&mut text, &problem),
                    Format::Sarif => sarif::result(&mut text, &problem),
                }
            }
        }
        Report { text, tally }
    }

    /// Prints the reports as one whole. Only the formats for people end with the summary.
    pub fn print(&self, reports: &[Report], summary: &str) -> anyhow::Result<()> {
        let mut body = Vec::new();
        for report in reports.iter().filter(|report| !report.text.is_empty()) {
            body.extend([self.separator(), &report.text]);
        }
        let sarif_opening;
        let (opening, closing) = match self.format {
            Format::Full | Format::Concise if !self.is_quiet => ("", summary),
            Format::Full | Format::Concise | Format::Github => ("", ""),
            Format::Json if body.is_empty() => ("[", "]\n"),
            Format::Json => ("[\n", "\n]\n"),
            Format::Sarif => {
                sarif_opening = sarif::opening();
                (sarif_opening.as_str(), sarif::CLOSING)
            }
        };
        let pieces = [opening].into_iter().chain(body.into_iter().skip(1));
        self.stream.print(pieces.chain([closing]))
    }

    fn separator(&self) -> &'static str {
        match self.format {
            Format::Json | Format::Sarif => ",\n",
            Format::Full | Format::Concise | Format::Github => "",
        }
    }
}
