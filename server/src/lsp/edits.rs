//! The edits on offer: formatting, quick fixes and drawing aids.

use std::ops::Range;

use tower_lsp::lsp_types::{Diagnostic, TextEdit, Url};

use super::document::Document;
use crate::config::Rule;
use crate::engine::{self, Aid, Scope};
use crate::rules::{Finding, Fix};
use crate::source::{Block, Point, Splice};

const REALIGN_BOX: &str = "Realign box";

pub(super) struct Action {
    pub title: &'static str,
    pub edits: Vec<TextEdit>,
    /// The diagnostic that it answers.
    pub diagnostic: Option<Diagnostic>,
    /// Whether it is the one to apply without asking which.
    pub is_preferred: bool,
}

/// The actions for one request. The first to claim a title keeps it.
struct Menu<'a> {
    document: &'a Document,
    actions: Vec<Action>,
}

impl Menu<'_> {
    fn offer(
        &mut self,
        title: &'static str,
        diagnostic: Option<Diagnostic>,
        splices: impl FnOnce() -> Vec<Splice>,
    ) {
        if self.actions.iter().any(|action| action.title == title) {
            return;
        }
        let edits = self.document.text_edits(splices());
        if !edits.is_empty() {
            self.actions.push(Action {
                title,
                edits,
                diagnostic,
                is_preferred: title == REALIGN_BOX,
            });
        }
    }
}

impl Document {
    /// The safe fixes of the findings on the lines that `bytes` touch.
    pub(super) fn realigned(&self, bytes: Range<usize>) -> Vec<TextEdit> {
        let fix = |(block, _)| {
            let rows = self.rows(block, &bytes);
            let is_whole = rows == (0..block.diagram().rows().count());
            let scope = if is_whole {
                Scope::Safe
            } else {
                Scope::Rows(rows)
            };
            self.fixed(block, &scope)
        };
        self.text_edits(self.faulty(bytes.clone()).flat_map(fix).collect())
    }

    pub(super) fn quick_fixes(&self, uri: &Url, bytes: Range<usize>) -> Vec<Action> {
        let mut menu = self.menu();
        let near = self.findings_near(&bytes);
        let diagnostic = |(block, finding)| Some(self.diagnostic(uri, block, finding));
        let realignable = |(_, finding): &(&Block, &Finding)| finding.fix == Some(Fix::Realign);

        if let Some((block, _)) = self.faulty(bytes.start..bytes.start).next()
            && let Some(cursor) = nearest_point(block, bytes.start)
        {
            let answered = near.iter().copied().find(realignable).and_then(diagnostic);
            menu.offer(REALIGN_BOX, answered, || {
                self.fixed(block, &Scope::BoxAt(cursor))
            });
        }
        for &(block, finding) in &near {
            let mut offer = |title, splices: &dyn Fn() -> Vec<Splice>| {
                menu.offer(title, diagnostic((block, finding)), splices);
            };
            let at = Point {
                row: finding.span.row,
                byte: finding.span.bytes.start,
            };
            match &finding.fix {
                Some(Fix::Realign) => {
                    offer(REALIGN_BOX, &|| self.fixed(block, &Scope::BoxAt(at)));
                    let title = match finding.rule {
                        Rule::Closer => "Fix closer",
                        Rule::Rail => "Realign rail",
                        _ => continue,
                    };
                    offer(title, &|| self.fixed(block, &Scope::RailAt(at)));
                }
                Some(Fix::Edits { title, edits, .. }) => offer(title, &|| block.splices(edits)),
                None => {}
            }
        }
        menu.offer("Realign diagram", None, || {
            self.faulty(bytes.clone())
                .flat_map(|(block, _)| self.fixed(block, &Scope::Safe))
                .collect()
        });
        if let Some((block, _)) = self.faulty(bytes).next() {
            menu.offer("Ignore this diagram", None, || {
                block.suppression().into_iter().collect()
            });
        }
        menu.actions
    }

    pub(super) fn drawing_aids(&self, bytes: Range<usize>) -> Vec<Action> {
        let mut menu = self.menu();
        let Some((block, Ok(_))) = self.checked(bytes.clone()).next() else {
            return menu.actions;
        };
        let mut offer = |title, aid| {
            menu.offer(title, None, || {
                block.splices(&engine::assist(block.diagram(), self.settings(), &aid))
            });
        };
        offer("Convert to Unicode lines", Aid::ToUnicode);
        offer("Convert to ASCII lines", Aid::ToAscii);
        let point = |byte| nearest_point(block, byte);
        if let (Some(start), Some(end)) = (point(bytes.start), point(bytes.end)) {
            if start < end {
                offer("Draw box around selection", Aid::DrawBox(start..end));
            }
            offer("Fit box to text", Aid::FitBox(start));
        }
        menu.actions
    }

    fn menu(&self) -> Menu<'_> {
        Menu {
            document: self,
            actions: Vec::new(),
        }
    }

    /// The blocks that have findings, among those on the lines that `bytes` touch.
    pub(super) fn faulty(&self, bytes: Range<usize>) -> impl Iterator<Item = (&Block, &[Finding])> {
        self.checked(bytes)
            .filter_map(|(block, verdict)| Some((block, verdict.as_deref().ok()?)))
            .filter(|(_, findings)| !findings.is_empty())
    }

    pub(super) fn fixed(&self, block: &Block, scope: &Scope) -> Vec<Splice> {
        block.splices(&engine::fix(block.diagram(), self.settings(), scope))
    }

    /// The rows of `block` on the lines that `bytes` touch.
    fn rows(&self, block: &Block, bytes: &Range<usize>) -> Range<usize> {
        let row_at = |byte: usize| nearest_point(block, byte).map_or(0, |point| point.row);
        row_at(bytes.start)..row_at(bytes.end) + 1
    }

    /// The findings on the lines that `bytes` touch, nearest first.
    fn findings_near(&self, bytes: &Range<usize>) -> Vec<(&Block, &Finding)> {
        /// Each may cost a repair, and a selection can take in thousands.
        const MOST: usize = 16;
        let mut near = Vec::new();
        for (block, findings) in self.faulty(bytes.clone()) {
            let rows = self.rows(block, bytes);
            let on_rows = findings
                .iter()
                .filter(|finding| rows.contains(&finding.span.row));
            near.extend(on_rows.map(|finding| (block, finding)));
        }
        near.sort_by_cached_key(|(block, finding)| {
            block.locate(&finding.span).start.abs_diff(bytes.start)
        });
        near.truncate(MOST);
        near
    }
}

fn nearest_point(block: &Block, byte: usize) -> Option<Point> {
    let extent = block.extent();
    block.point_at(byte.clamp(extent.start, extent.end))
}
