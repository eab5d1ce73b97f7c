//! The blocks of a file, a few at a time, so that those of a very large one are never all in memory.

use std::iter;

use super::lines::line_around;
use super::markdown::Extent;
use super::marker::IGNORE_FILE;
use super::reading::{Reading, Restart};
use super::{Block, Host};
use crate::config::Settings;

/// How many bytes of Markdown are parsed at once, where restarts allow. Tests use a small size, so
/// that short texts have many windows.
const WINDOW: usize = if cfg!(test) { 16 } else { 256 << 10 };

/// The same blocks as [`super::blocks`] gives.
pub(crate) fn stream(text: &str, host: Host, settings: &Settings) -> impl Iterator<Item = Block> {
    // A marker at the end of the file applies to its start too.
    let is_marked = text.len() > WINDOW && host.is_markdown() && text.contains(IGNORE_FILE);
    let last = is_marked.then(|| windows(text, host, settings).last());
    let in_file = last.flatten().map(|reading| reading.suppressed_in_file);
    windows(text, host, settings).flat_map(move |mut reading| {
        reading.suppress(in_file.unwrap_or(reading.suppressed_in_file));
        reading.blocks
    })
}

fn windows(text: &str, host: Host, settings: &Settings) -> impl Iterator<Item = Reading> {
    let mut next = Some(Restart::default());
    iter::from_fn(move || {
        let start = next.take()?;
        let rest = &text[start.byte..];
        let mut length = if host.is_markdown() {
            WINDOW
        } else {
            rest.len()
        };
        loop {
            let window = whole_lines(rest, length);
            let is_last = window.len() == rest.len();
            let extent = match start.byte {
                0 if is_last => Extent::Whole,
                0 => Extent::Head,
                _ => Extent::Resumed,
            };
            let parts = host.parts(window, settings, extent);
            let mut reading = Reading::new(window, parts, start, settings);
            if is_last {
                return Some(reading);
            }
            // What follows a window's last restart may yet be changed by what follows the window.
            if let Some(&settled) = reading.restarts.last() {
                reading.blocks.retain(|block| block.origin < settled.byte);
                next = Some(settled);
                return Some(reading);
            }
            length = 2 * window.len();
        }
    })
}

/// The lines that hold the first `length` bytes of `text`, with their line ends.
fn whole_lines(text: &str, length: usize) -> &str {
    let end = line_around(text, text.ceil_char_boundary(length)).end;
    let ending = if text[end..].starts_with("\r\n") {
        2
    } else {
        1
    };
    &text[..text.len().min(end + ending)]
}
