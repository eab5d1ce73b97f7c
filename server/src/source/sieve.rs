//! Tells at a glance that a text holds no drawing, so that it need not be traced, lexed or decoded.
//!
//! The engine and a walk over a folder use the same patterns, so a file that a walk passes over
//! would have had no finding. A new kind of border goes in [`BORDER`].

use std::sync::LazyLock;

use memchr::{memchr2, memmem, memrchr2};

use super::marker::IGNORE;
use super::tag::Tag;
use super::{Context, Host};
use crate::config::Settings;
use crate::pattern::ByteRegex as Regex;

// Each is searched for by itself. As one pattern they take ten times as long, since too many bytes
// then look like the start of a match.

/// A box-drawing character, or a border that any ASCII box has. `[+-]` and `'--'` are only code.
static BORDER: Pattern = Pattern::new(|| {
    any_of(&[
        r"\xE2[\x94\x95][\x80-\xBF]",
        r"\+--|--\+|\+-([^+\n]*-)?\+|\+==|==\+|\+=\+|\+ - - |\.-[-.]|--\.|,---+,|/---+\\",
    ])
});
/// A border with no corners needs the wall under it: a bar, or a banner's glyph at both ends.
static CORNERLESS: Pattern = Pattern::new(|| {
    any_of(&[
        r"(---|===|___|\*\*\*|###)[^\r\n]*[\r\n]+[ \t/*#;!]*\|",
        r"(---|===|\*\*\*|###)[*#]?[/\\]?[ \t]*[\r\n]+[ \t/]*[*#=][^\r\n]* [*#=]+/?[ \t]*[\r\n]",
    ])
});
/// Where a block is meant for drawings, a bar or a lone corner may be at fault too.
static STROKE: Pattern = Pattern::new(|| any_of(&[r"\||\+ ?[-=]|[-=] ?\+"]));
/// The HTML entities for those characters.
static ENTITY: Pattern =
    Pattern::new(|| any_of(&[r"(?i:&(#0*(9[45]|124|43|x0*(25|7c|2b))|box|ver|horiz|plus))"]));
/// A suppression, or a border in UTF-16. Such a file is to get its error, and not to pass for one
/// with no drawing.
static NOTABLE: Pattern = Pattern::new(|| any_of(&[IGNORE, r"\x00%\x00%|\+\x00-\x00-"]));
static FRAME_TAG: Pattern = Pattern::new(|| any_of(&["(?i:frame=)"]));
static FENCE: Pattern = Pattern::new(|| any_of(&["```+|~~~+"]));

type Pattern = LazyLock<Regex>;

fn any_of(patterns: &[&str]) -> Regex {
    Regex::new(&format!("(?-u){}", patterns.join("|"))).expect("the patterns are valid")
}

fn holds(bytes: &[u8], patterns: &[&Pattern]) -> bool {
    patterns.iter().any(|pattern| pattern.is_match(bytes))
}

/// Whether the engine could find fault with `text`, which is a block or one drawing of it.
pub(crate) fn is_worth_tracing(text: &str, context: Context) -> bool {
    holds(text.as_bytes(), &[&BORDER, &CORNERLESS])
        || context == Context::Drawing && STROKE.is_match(text.as_bytes())
}

/// Whether a file with these bytes may hold a drawing, a declared frame or a suppression.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn is_worth_reading(bytes: &[u8], host: Host, settings: &Settings) -> bool {
    if !settings.file_frames.is_empty() {
        return true;
    }
    if holds(bytes, &[&BORDER, &CORNERLESS, &NOTABLE]) {
        return true;
    }
    let may_be_drawn = |bytes: &[u8]| holds(bytes, &[&STROKE, &ENTITY, &FRAME_TAG]);
    let Host::Source(language) = host else {
        return may_be_drawn(bytes);
    };
    // Programs are full of bars and arrows. In comments those count only around a box, which has
    // a border, or in a fence that is meant for drawings.
    let mut line_end = 0;
    for found in FENCE.find_iter(bytes) {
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
            if may_be_drawn(&after[..closer]) {
                return true;
            }
        }
    }
    false
}
