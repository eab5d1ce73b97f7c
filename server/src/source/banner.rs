//! Tells from the text alone where a box may be drawn with `*`, `#` or `=`.

/// The glyph at both ends of a row that may be part of a banner.
fn wall(row: &str) -> Option<char> {
    let row = row.trim_matches([' ', '\t', '/', '\\']);
    let first = row.chars().next()?;
    (matches!(first, '*' | '#' | '=') && row.len() > 3 && row.ends_with(first)).then_some(first)
}

pub(crate) fn is_banner_row(row: &str) -> bool {
    wall(row).is_some()
}

fn is_border(row: &str) -> bool {
    (row.trim().bytes()).all(|byte| b"*#=-/\\".contains(&byte))
}

/// How many of `rows` make the banner that they start with, from its top to its bottom.
pub(super) fn banner_length<'a>(mut rows: impl Iterator<Item = &'a str>) -> Option<usize> {
    let top = rows.next()?;
    let glyph = wall(top).filter(|_| is_border(top))?;
    let rest = rows.take_while(|row| wall(row) == Some(glyph));
    let (mut length, mut is_after_text) = (None, false);
    for (index, row) in rest.enumerate() {
        match is_border(row) {
            true if is_after_text => length = Some(index + 2),
            true => break,
            false => {}
        }
        is_after_text = !is_border(row);
    }
    length
}

pub(super) fn may_hold_banner(text: &str) -> bool {
    if memchr::memchr3(b'*', b'#', b'=', text.as_bytes()).is_none() {
        return false;
    }
    let mut rows = text.lines();
    let starts = std::iter::from_fn(|| {
        let rest = rows.clone();
        rows.next().map(|_| rest)
    });
    starts.filter_map(banner_length).next().is_some()
}
