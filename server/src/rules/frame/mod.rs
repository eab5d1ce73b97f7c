//! `frame`: a line that breaks a declared fixed-width layout.

mod affix;
mod find;
mod fit;
mod judge;
mod mend;

use std::ops::Range;

use super::{Finding, Message, Safety};
use crate::config::frame::Frame;
use crate::config::{Rule, Settings};
use crate::source::{Diagram, Span};
pub(crate) use find::{Instance, Line};
pub(crate) use fit::Widths;
pub(crate) use judge::Junction;
use judge::Verdict;

/// What Expressive Code, and so Starlight, means by `frame=` in a fence's tag.
const OTHER_TOOLS_FRAMES: [&str; 4] = ["auto", "code", "none", "terminal"];

/// What the declared frames make of a diagram.
#[derive(Default)]
pub(crate) struct Framed {
    /// The rows that stand in a frame, in order. The other rules leave them alone.
    pub rows: Vec<usize>,
    /// In reading order. A row has at most one with a fix, which mends the whole row.
    pub findings: Vec<Finding>,
}

pub(crate) fn inspect(diagram: &Diagram, settings: &Settings) -> Framed {
    let mut framed = Framed::default();
    if let Some(complaint) = undeclared(diagram, settings) {
        let first = diagram.rows().next().unwrap_or_default();
        framed.rows.extend(0..diagram.rows().count());
        framed.findings.push(on_row(0, first, complaint));
    }
    for instance in instances(diagram, settings) {
        let respacing = if instance.has_its_own_width() {
            Safety::Unsafe
        } else {
            Safety::Safe
        };
        for line in &instance.lines {
            framed.rows.push(line.row);
            framed
                .findings
                .extend(line_finding(&instance, line, respacing));
            if let Some(missing) = &line.missing {
                let finding = on_row(line.row, line.text, missing.clone());
                framed.findings.push(finding);
            }
        }
    }
    framed.rows.sort_unstable();
    let place = |finding: &Finding| (finding.span.row, finding.span.bytes.start);
    framed.findings.sort_by_key(place);
    framed
}

/// The frames that stand in `diagram`, from the top, with a verdict on each line.
pub(crate) fn instances<'a>(diagram: &'a Diagram, settings: &'a Settings) -> Vec<Instance<'a>> {
    if diagram.frame.is_none() && settings.file_frames.is_empty() {
        return Vec::new();
    }
    let declared: Vec<&Frame> = match diagram.frame.as_deref() {
        Some(name) => named(name, settings).into_iter().collect(),
        None => settings.file_frames.iter().map(AsRef::as_ref).collect(),
    };
    find::instances(diagram, &declared, settings.ambiguous_width)
}

/// What to say of a fence that names a frame which the settings do not declare.
pub(crate) fn undeclared(diagram: &Diagram, settings: &Settings) -> Option<String> {
    let name = diagram.frame.as_deref()?;
    let names = settings.frames.iter();
    let names: Vec<_> = names.filter_map(|frame| frame.name.as_deref()).collect();
    let is_ours = !names.is_empty() && !OTHER_TOOLS_FRAMES.contains(&name);
    (is_ours && named(name, settings).is_none()).then(|| {
        let names = names.join("`, `");
        format!("no frame is named `{name}`; the settings declare `{names}`")
    })
}

fn named<'a>(name: &str, settings: &'a Settings) -> Option<&'a Frame> {
    let mut declared = settings.frames.iter().map(AsRef::as_ref);
    let declared = declared.find(|frame: &&Frame| frame.name.as_deref() == Some(name));
    declared.or_else(|| Frame::preset(name))
}

fn on_row(row: usize, text: &str, complaint: String) -> Finding {
    finding(row, 0..text.len(), Message::new(complaint))
}

fn finding(row: usize, bytes: Range<usize>, message: Message) -> Finding {
    Finding {
        rule: Rule::Frame,
        span: Span { row, bytes },
        message,
        related: None,
        fix: None,
        quiet: false,
    }
}

/// All that is wrong with a line as one finding, since one redrawing mends it all.
fn line_finding(instance: &Instance, line: &Line, respacing: Safety) -> Option<Finding> {
    let Verdict {
        departures,
        junctions,
        ..
    } = &line.verdict;
    let junctions = junctions.iter().filter(|junction| !junction.is_right());
    let places = departures.iter().map(|departure| &departure.bytes);
    let mut places = places.chain(junctions.clone().map(|junction| &junction.bytes));
    let bytes = places.next()?.clone();

    let mut message = Message::new(line.kind.name.clone());
    let mut separator = ": ";
    for departure in departures {
        message = message.text(separator).text(departure.text.clone());
        separator = "; ";
    }
    for junction in junctions {
        message = junction.describe(message.text(separator), line.row);
        separator = "; ";
    }
    Some(Finding {
        fix: mend::fix(instance, line, respacing),
        ..finding(line.row, bytes, message)
    })
}

pub(super) const DOCS: super::Docs = super::Docs {
    summary: "A line that breaks a declared fixed-width layout",
    fix: "safe for spaces, else unsafe",
    explanation: "\
A `[[frame]]` table in `boxmend.toml` declares the kinds of line on a fixed-width page, with the
width, prefix, suffix, glyphs and junction columns of each. It applies to the files that it names,
and to a fence tagged `frame=NAME`. The other rules leave a frame's lines alone.

Adding or removing spaces is a safe fix, unless most of the frame, its bars included, agrees on
another width. Resizing a line is unsafe, because its length may carry meaning, as a progress bar's
does.

The examples are held to this declaration:

```toml
[[frame]]
preset = \"poem\"
files = [\"*.md\"]
width = 32
bottom-width = 32
```",
    wrong: "\
════════════──────────────────────
 the tide goes out
┌─────────┐        ┌───────────┐
│ similar │      │ different │
╘═════════╧═───────╧───────────┘",
    right: "\
════════════────────────────────
 the tide goes out
┌─────────┐        ┌───────────┐
│ similar │        │ different │
╘═════════╧═───────┴───────────┘",
};
