//! Finds diagrams and suppressions in a host file, and maps their rows back to its bytes.
//!
//! Each host's reader reports [`part::Part`]s, and [`reading`] makes [`Block`]s of them.

mod ascii_guard;
mod asciidoc;
mod banner;
mod block;
mod comments;
mod diagram;
mod fence;
mod foreign;
mod host;
mod html;
mod lines;
mod markdown;
mod marker;
mod markup;
mod outline;
mod part;
mod reading;
mod rst;
mod sections;
mod sieve;
mod stream;
mod suppression;
mod tag;
mod text;

#[cfg(test)]
mod tests;

use crate::config::Settings;
pub(crate) use banner::is_banner_row;
pub(crate) use block::{Block, Splice, spliced};
pub(crate) use diagram::{Context, Diagram, Edit, MOST_PREFIX_BYTES, Point, Span};
pub(crate) use host::Host;
pub(crate) use lines::{COMMENT_MARKS, count_ends, line_start};
use markdown::Extent;
pub(crate) use outline::Outline;
pub(crate) use part::may_hold_drawing;
use reading::{Reading, Restart};
pub(crate) use sections::Cutter;
#[cfg(not(target_family = "wasm"))]
pub(crate) use sieve::is_worth_reading;
pub(crate) use sieve::is_worth_tracing;
pub(crate) use stream::stream;
pub(crate) use suppression::{Suppression, suppressions};

/// The blocks of a file, in order.
pub(crate) fn blocks(text: &str, host: Host, settings: &Settings) -> Vec<Block> {
    let parts = host.parts(text, settings, Extent::Whole);
    let mut reading = Reading::new(text, parts, Restart::default(), settings);
    reading.suppress(reading.suppressed_in_file);
    reading.blocks
}
