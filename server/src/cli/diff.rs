//! Unified diffs.

use std::fmt::Write;

use anstyle::Style;
use similar::{ChangeTag, TextDiff};

use super::batch::Document;
use super::terminal::{BOLD, CYAN, GREEN, RED, Stream, printable};

/// The change from `document` to `repaired`, for `patch -p0`.
pub(super) fn unified(document: &Document, repaired: &str, stream: Stream) -> String {
    // `patch` ends lines at LF alone, where `TextDiff::from_lines` would end them at CR too.
    let old: Vec<&str> = document.text.split_inclusive('\n').collect();
    let new: Vec<&str> = repaired.split_inclusive('\n').collect();
    let diff = TextDiff::configure().diff_slices(&old, &new);

    let mut text = String::new();
    let mut put = |style: Style, marker: &str, line: &str| {
        let style = stream.style(style);
        let _ = writeln!(text, "{style}{marker}{line}{style:#}");
    };
    let name = printable(document.name);
    // Without the tab, `patch` would end the name at its first space.
    let end = if name.contains(' ') { "\t" } else { "" };
    put(BOLD, "--- ", &format!("{name}{end}"));
    put(BOLD, "+++ ", &format!("{name}{end}"));
    for hunk in diff.unified_diff().iter_hunks() {
        put(CYAN, "", &hunk.header().to_string());
        for change in hunk.iter_changes() {
            let (style, marker) = match change.tag() {
                ChangeTag::Equal => (Style::new(), " "),
                ChangeTag::Delete => (RED, "-"),
                ChangeTag::Insert => (GREEN, "+"),
            };
            let line = stream.content(change.value());
            put(style, marker, line.strip_suffix('\n').unwrap_or(&line));
            if !line.ends_with('\n') {
                put(Style::new(), "\\", " No newline at end of file");
            }
        }
    }
    text
}
