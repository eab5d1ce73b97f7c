//! Tells from a file's raw bytes that it holds no drawing, so that it need not be decoded or lexed.
//!
//! It must let through every file that could get a finding. Letting others through only costs time.

use std::sync::LazyLock;

use memchr::{memchr2, memmem, memrchr2};
use regex::bytes::Regex;

use super::marker::IGNORE;
use super::tag::Tag;
use super::{Context, Host};
use crate::config::Settings;

/// A box-drawing character, or a border that any ASCII box has. `[+-]` and `'--'` are only code.
const BORDER: &str =
    r"\xE2[\x94\x95][\x80-\xBF]|\+--|--\+|\+-(.*-)?\+|\+==|==\+|\+=\+|\+ - - |\.-[-.]|--\.";
/// Where a block is meant for drawings, a bar, a lone corner or an arrow may be at fault too.
const STROKE: &str = r"\||\+ ?[-=]|[-=] ?\+|[-=]>|<[-=]|'--|--'|\xE2[\x86\x88\x96\x97]";
/// The HTML entities for those characters.
const ENTITY: &str = r"(?i:&(#0*(9[45]|124|x0*(25|7c))|box|vert|horiz))";
const FRAME_TAG: &str = r"(?i:frame=)";
const FENCE: &str = r"```+|~~~+";

static IN_DOCUMENT: LazyLock<Regex> =
    LazyLock::new(|| any_of(&[IGNORE, BORDER, STROKE, ENTITY, FRAME_TAG]));
static IN_PROGRAM: LazyLock<Regex> = LazyLock::new(|| any_of(&[IGNORE, BORDER, FENCE]));

fn any_of(patterns: &[&str]) -> Regex {
    Regex::new(&format!("(?-u){}", patterns.join("|"))).expect("the patterns are valid")
}

/// Whether a file with these bytes may hold a drawing, a declared frame or a suppression.
pub(crate) fn is_worth_reading(bytes: &[u8], host: Host, settings: &Settings) -> bool {
    if !settings.file_frames.is_empty() {
        return true;
    }
    let Host::Source(language) = host else {
        return IN_DOCUMENT.is_match(bytes);
    };
    // Programs are full of bars and arrows. In comments those count only around a box, which has
    // a border, or in a fence that is meant for drawings.
    let mut line_end = 0;
    for found in IN_PROGRAM.find_iter(bytes) {
        if !matches!(found.as_bytes()[0], b'`' | b'~') {
            return true;
        }
        if found.start() < line_end {
            continue;
        }
        let (before, after) = (&bytes[..found.start()], &bytes[found.end()..]);
        let before = &before[memrchr2(b'\n', b'\r', before).map_or(0, |end| end + 1)..];
        let info = &after[..memchr2(b'\n', b'\r', after).unwrap_or(after.len())];
        line_end = found.end() + info.len();
        let is_doctest =
            language.name() == "rust" && matches!(before.trim_ascii(), b"///" | b"//!");
        let tag = Tag::parse(&String::from_utf8_lossy(info));
        let tag = tag.or_language(if is_doctest { "rust" } else { "" });
        if tag.context(settings) == Some(Context::Drawing) {
            let closer = memmem::find(after, found.as_bytes()).unwrap_or(after.len());
            if IN_DOCUMENT.is_match(&after[..closer]) {
                return true;
            }
        }
    }
    false
}
