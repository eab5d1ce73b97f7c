//! Standard output and standard error: colour, closed pipes, and text that must stay text.

use std::borrow::Cow;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use anyhow::Context;

pub(super) const BOLD: Style = Style::new().bold();
pub(super) const RED: Style = AnsiColor::Red.on_default();
pub(super) const GREEN: Style = AnsiColor::Green.on_default();
pub(super) const YELLOW: Style = AnsiColor::Yellow.on_default();
pub(super) const BLUE: Style = AnsiColor::BrightBlue.on_default();
pub(super) const CYAN: Style = AnsiColor::Cyan.on_default();

/// A standard stream that reports go to.
///
/// Styles are left out where there is no colour, never stripped afterwards: stripping would also
/// take escape sequences out of the user's own text.
#[derive(Clone, Copy)]
pub(super) struct Stream {
    is_stderr: bool,
    is_terminal: bool,
    has_colour: bool,
}

impl Stream {
    pub fn stdout() -> Self {
        Self {
            is_stderr: false,
            is_terminal: io::stdout().is_terminal(),
            has_colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
        }
    }

    pub fn stderr() -> Self {
        Self {
            is_stderr: true,
            is_terminal: io::stderr().is_terminal(),
            has_colour: AutoStream::choice(&io::stderr()) != ColorChoice::Never,
        }
    }

    pub fn without_colour(self) -> Self {
        Self {
            has_colour: false,
            ..self
        }
    }

    /// `style`, or none if this stream has no colour. `{style}` starts it and `{style:#}` ends it.
    pub fn style(self, style: Style) -> Style {
        if self.has_colour { style } else { Style::new() }
    }

    /// A file's own text: exact for a program, and harmless for a terminal.
    pub fn content(self, text: &str) -> Cow<'_, str> {
        if self.is_terminal {
            Cow::Owned(printable_lines(text))
        } else {
            Cow::Borrowed(text)
        }
    }

    /// Writes `pieces`. A reader that has gone away is no error.
    pub fn print<'a>(self, pieces: impl IntoIterator<Item = &'a str>) -> anyhow::Result<()> {
        let stream: Box<dyn Write> = match (self.is_stderr, self.has_colour) {
            (false, false) => Box::new(io::stdout().lock()),
            (false, true) => Box::new(AutoStream::always(io::stdout().lock())),
            (true, false) => Box::new(io::stderr().lock()),
            (true, true) => Box::new(AutoStream::always(io::stderr().lock())),
        };
        let mut stream = BufWriter::with_capacity(1 << 16, stream);
        let written = pieces
            .into_iter()
            .try_for_each(|piece| stream.write_all(piece.as_bytes()))
            .and_then(|()| stream.flush());
        match written {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            written => written.context("cannot write the output"),
        }
    }
}

pub(super) fn error(message: &str) {
    tell("error", RED, message);
}

pub(super) fn warning(message: &str) {
    tell("warning", YELLOW, message);
}

fn tell(kind: &str, colour: Style, message: &str) {
    let stderr = Stream::stderr();
    let style = stderr.style(colour.bold());
    let line = format!("{style}{kind}{style:#}: {}\n", printable(message));
    // There is nowhere left to report that standard error has failed.
    let _ = stderr.print([line.as_str()]);
}

/// Whether a terminal would obey `character`, where it should show it.
pub(super) fn is_command(character: char) -> bool {
    let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    reorders || (character.is_control() && character != '\t')
}

/// `text` on one line, with a visible stand-in for each character that a terminal would obey.
pub(super) fn printable(text: &str) -> Cow<'_, str> {
    const CONTROL_PICTURES: u32 = 0x2400;
    let stand_in = |character: char| match character {
        _ if !is_command(character) => character,
        ..' ' => char::from_u32(CONTROL_PICTURES + u32::from(character)).unwrap_or_default(),
        _ => char::REPLACEMENT_CHARACTER,
    };
    if text.contains(is_command) {
        text.chars().map(stand_in).collect()
    } else {
        Cow::Borrowed(text)
    }
}

/// Like [`printable`], but lines stay lines.
pub(super) fn printable_lines(text: &str) -> String {
    let mut lines = text.lines().map(printable).collect::<Vec<_>>().join("\n");
    if text.ends_with('\n') {
        lines.push('\n');
    }
    lines
}

/// `1 file`, or `2 files`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural}")
}
