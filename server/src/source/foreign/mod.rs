//! Cuts out of a draft the rows that are not ours to change, so that the engine never sees them.

mod expected;
mod renderer;
mod template;

use std::ops::Range;

use super::comments::fragment;
use super::lines::is_blank;
use super::part::{Draft, Kind, Part};
use super::{Context, Host};
use crate::config::Settings;
pub(super) use expected::{Expected, is_prompt};
use renderer::Renderer;

/// `parts`, with each draft replaced by those of its pieces that are ours.
pub(super) fn cut_out(text: &str, parts: Vec<Part>, host: Host, settings: &Settings) -> Vec<Part> {
    let mut kept = Vec::with_capacity(parts.len());
    for part in parts {
        match &part {
            Part::Draft(draft) if let Some(pieces) = pieces(text, draft, host, settings) => {
                kept.extend(pieces.into_iter().map(Part::from));
            }
            _ => kept.push(part),
        }
    }
    kept
}

/// What is left of `draft`, or `None` if all of it is.
fn pieces(text: &str, draft: &Draft, host: Host, settings: &Settings) -> Option<Vec<Draft>> {
    let tag = match &draft.kind {
        Kind::Code(tag) | Kind::Html { tag: Some(tag), .. } => Some(tag),
        _ => None,
    };
    let context = tag.map_or(Some(Context::Drawing), |tag| tag.context(settings))?;
    // Whoever names a frame has said what the rows are.
    if tag.is_some_and(|tag| tag.frame.is_some()) {
        return None;
    }
    let program = tag.filter(|tag| context == Context::Code || tag.is_session());
    let written = &text.as_bytes()[draft.rows.first()?.start..draft.rows.last()?.end];
    // Every prompt, heading of expected output and piece of template markup has one of these, unless HTML escapes it.
    let is_suspect = memchr::memchr3(b'>', b':', b'{', written).is_some();
    let renderer = tag.and_then(Renderer::of);
    if program.is_none()
        && renderer.is_none()
        && !is_suspect
        && !matches!(draft.kind, Kind::Html { .. })
    {
        return None;
    }

    let rows = draft.shown(text);
    let mut is_ours = match program {
        Some(tag) if tag.is_session() => fragment::outside_commands(&rows),
        Some(tag) => fragment::outside_code(&rows, tag.language()),
        None => vec![true; rows.len()],
    };
    let mut expected = Expected::default();
    for (row, is_ours) in rows.iter().zip(&mut is_ours) {
        let row = if context == Context::Code {
            fragment::after_marker(row)
        } else {
            row
        };
        *is_ours &= !expected.covers(row);
    }
    let mut uncertain = template::uncertain(&rows, host == Host::Html);
    if let Some(renderer) = renderer {
        uncertain.extend(renderer.disputed(&rows, settings.ambiguous_width));
    }
    for paragraph in uncertain {
        is_ours[paragraph].fill(false);
    }
    if !is_ours.contains(&false) {
        return None;
    }

    let mut end = 0;
    let piece = |run: &[bool]| {
        end += run.len();
        run[0].then(|| draft.piece(&rows, end - run.len()..end))?
    };
    Some(is_ours.chunk_by(bool::eq).filter_map(piece).collect())
}

/// The runs of written rows, and those of blank rows.
fn paragraphs(rows: &[&str]) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    let runs = rows.chunk_by(|above, below| is_blank(above) == is_blank(below));
    runs.map(move |run| {
        end += run.len();
        end - run.len()..end
    })
}
