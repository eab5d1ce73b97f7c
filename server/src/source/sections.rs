//! Cuts plain text into sections of one drawing each, so that an edit rereads only its own.

use super::lines::{indent, is_blank};
use super::part::{Draft, Kind, Part};

/// Where rows may be cut. What a drawing is, is not this module's to know.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cutter {
    /// The rows, in order, from which the rest is judged the same without those above.
    pub cuts: fn(&str) -> Vec<usize>,
    /// How many rows below a cut may have a say in it.
    pub reach: usize,
}

impl Cutter {
    /// `parts`, with bare rows in sections and a restart between each two.
    pub(super) fn cut(&self, text: &str, parts: Vec<Part>) -> Vec<Part> {
        let mut all = Vec::new();
        for part in parts {
            match part {
                Part::Draft(draft) if matches!(draft.kind, Kind::Bare) => {
                    self.cut_draft(text, *draft, &mut all);
                }
                other => all.push(other),
            }
        }
        all
    }

    fn cut_draft(&self, text: &str, draft: Draft, parts: &mut Vec<Part>) {
        let rows = draft.shown(text);
        let mut start = 0;
        for cut in (self.cuts)(&rows.join("\n")) {
            if reads_alike_when_cut(&rows, cut) {
                parts.extend(draft.piece(&rows, start..cut).map(Part::from));
                parts.push(Part::Restart(draft.rows[cut].start));
                start = cut;
            }
        }
        match start {
            0 => parts.push(draft.into()),
            _ => parts.extend(draft.piece(&rows, start..rows.len()).map(Part::from)),
        }
    }
}

/// Tests and templates are told by paragraphs, and tabs that indent a whole block are its prefix.
fn reads_alike_when_cut(rows: &[&str], cut: usize) -> bool {
    let is_plain =
        |row: &&str| !is_blank(row) && !indent(row).contains('\t') && !row.starts_with('\u{feff}');
    let (above, below) = rows.split_at(cut);
    let last_written = above.iter().rfind(|row| !is_blank(row));
    above.last().is_some_and(|row| is_blank(row))
        && last_written.is_some_and(is_plain)
        && below.first().is_some_and(is_plain)
}
