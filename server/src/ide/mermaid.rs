//! "Draw as text": Mermaid gives way to its drawing, in a fence that is then checked as any other.

use std::ops::Range;

use super::actions::{Action, Change, Kind, Menu, Outcome};
use super::document::{Document, nearest_point};
use crate::config::{AmbiguousWidth, Settings};
use crate::edit::diff;
use crate::engine::{self, Scope};
use crate::mermaid;
use crate::source::{self, Block, Diagram, Host, Splice};

const TITLE: &str = "Draw as text";
const KIND: Kind = Kind("refactor.rewrite.boxmend.drawAsText");
const TAG: &str = "mermaid";
const ELSEWHERE: &str = "Put the cursor in a `mermaid` fence, or select Mermaid in a text fence.";
const HEADERS: [&str; 3] = ["flowchart", "graph", "sequenceDiagram"];
/// The header that lines with each kind of arrow lack, if they have none.
const IMPLIED_HEADERS: [(&str, &str); 2] = [("->>", "sequenceDiagram"), ("-->", "flowchart LR")];
/// How far above its first row a block may be tagged, with options and a blank line between.
const MAX_TAG_DISTANCE: usize = 8;

impl Document {
    pub(super) fn offer_draw_as_text<'a>(&'a self, menu: &mut Menu<'a>) {
        if !menu.wants(KIND) || self.is_too_large() {
            return;
        }
        let bytes = menu.bytes();
        match self.mermaid_fence(bytes.start) {
            // Listed even if it is bad, so that the user hears what the parser says.
            Some(fence) => menu.offer(Action::new(TITLE, KIND, move || self.draw_fence(&fence))),
            None => menu.offer_if_it_acts(Action::new(TITLE, KIND, move || self.draw_rows(&bytes))),
        }
    }

    /// The `mermaid` fence at a byte, marks included. The document keeps no block for one.
    fn mermaid_fence(&self, byte: usize) -> Option<Block> {
        if self.host() == Host::Text {
            return None;
        }
        let line = self.text().byte_to_line(byte);
        let only_mermaid = Settings {
            check_tags: vec![TAG.to_owned()],
            ..Settings::default()
        };
        let fences = source::blocks(&self.text().to_string(), self.host(), &only_mermaid);
        fences.into_iter().find(|fence| {
            let last = self.text().byte_to_line(fence.extent().end);
            (fence.first_line().saturating_sub(1)..=last + 1).contains(&line)
                && self.retagging(fence).is_some()
        })
    }

    fn draw_fence(&self, fence: &Block) -> Outcome {
        let source = &fence.diagram().text;
        let drawing = self.drawn(source, fence.first_line())?;
        let mut splices = Vec::from_iter(self.retagging(fence));
        splices.extend(fence.splices(&diff(source, &drawing, 0)));
        Change::or_refusal(splices, ELSEWHERE)
    }

    /// Draws the selected rows of a block, or with no selection all of them.
    fn draw_rows(&self, bytes: &Range<usize>) -> Outcome {
        let block = &self.block_at(bytes.clone()).ok_or(ELSEWHERE)??;
        let row_at = |byte| Some(nearest_point(block, byte)?.row);
        let (first, last) = match bytes.is_empty() {
            true => (0, usize::MAX - 1),
            false => (row_at(bytes.start).zip(row_at(bytes.end))).ok_or(ELSEWHERE)?,
        };
        let rows: Vec<&str> = block.diagram().rows().take(last + 1).skip(first).collect();
        let old = rows.join("\n");
        let start = rows.iter().find(|row| !row.trim().is_empty());
        let start = start.ok_or(ELSEWHERE)?;
        let keyword = start.trim_start().split([' ', ';']).next();
        let drawing = if keyword.is_some_and(|word| HEADERS.contains(&word)) {
            self.drawn(&old, block.line(first))?
        } else {
            let is_implied = |(arrow, _): &(&str, &str)| !bytes.is_empty() && old.contains(arrow);
            let (_, header) = IMPLIED_HEADERS
                .into_iter()
                .find(is_implied)
                .ok_or(ELSEWHERE)?;
            let source = format!("{header}\n{old}");
            self.drawn(&source, block.line(first).wrapping_sub(1))?
        };
        let indent = &start[..start.len() - start.trim_start().len()];
        let indented: Vec<String> = (drawing.lines())
            .map(|row| [indent, row].concat())
            .collect();
        let edits = diff(&old, &indented.join("\n"), first);
        Change::or_refusal(block.splices(&edits), ELSEWHERE)
    }

    /// The drawing of `source`, above which the document has `lines_above` lines.
    pub fn drawn(&self, source: &str, lines_above: usize) -> Result<String, String> {
        // The layout takes each glyph of a Unicode line for one column.
        let is_ascii = self.settings().ambiguous_width == AmbiguousWidth::Wide;
        let text = mermaid::draw(source, is_ascii).map_err(|mut error| {
            error.line = error.line.map(|line| line.wrapping_add(lines_above));
            format!("This Mermaid can't be drawn: {error}.")
        })?;
        let diagram = Diagram {
            text,
            ..Diagram::default()
        };
        // It may also measure some labels otherwise than the settings do.
        let edits = engine::fix(&diagram, self.settings(), &Scope::Safe);
        Ok(diagram.edited(&edits).text)
    }

    /// The change that tags a fence as plain text.
    fn retagging(&self, fence: &Block) -> Option<Splice> {
        let first_line = fence.first_line();
        let mut lines = (first_line.saturating_sub(MAX_TAG_DISTANCE)..=first_line).rev();
        lines.find_map(|line| {
            let start = self.text().line_to_byte(line);
            let end = (self.text().line_to_byte(line + 1)).min(fence.extent().start);
            let before = self.text().byte_slice(start..end).to_string();
            let before = before.to_ascii_lowercase();
            // Quarto would run a `{text}` chunk, and AsciiDoc has no such style as `[text]`.
            let spellings = [
                ("{mermaid}", "text"),
                ("[mermaid]", "[source,text]"),
                (TAG, "text"),
            ];
            spellings.into_iter().find_map(|(old, new)| {
                let at = start + before.find(old)?;
                let (bytes, text) = (at..at + old.len(), new.to_owned());
                Some(Splice { bytes, text })
            })
        })
    }
}
