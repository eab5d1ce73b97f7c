//! Which rows stand in a frame, and as which kind of line.

use std::ops::Range;

use super::judge::{Shape, Verdict};
use crate::config::AmbiguousWidth;
use crate::config::frame::{Frame, LineKind};
use crate::rules::majority;
use crate::source::Diagram;

/// One frame on a page.
pub(crate) struct Instance<'a> {
    pub frame: &'a Frame,
    pub lines: Vec<Line<'a>>,
    pub(super) ambiguous: AmbiguousWidth,
    /// False for a frame that never closes, whose last rows are a guess.
    pub(super) is_bounded: bool,
}

pub(crate) struct Line<'a> {
    pub row: usize,
    pub(super) text: &'a str,
    pub kind: &'a LineKind,
    pub verdict: Verdict,
    /// Says which line the frame lacks beside this one.
    pub missing: Option<String>,
}

impl Instance<'_> {
    /// Whether most lines are off by as much as one that no respacing can mend. To respace the
    /// others would make the frame crooked.
    pub(super) fn has_its_own_width(&self) -> bool {
        let excess = |line: &Line| {
            Some(line.verdict.width as isize - self.frame.columns(line.kind.width?) as isize)
        };
        let excesses: Vec<isize> = self.lines.iter().filter_map(excess).collect();
        excesses.len() > 1
            && majority(excesses).is_some_and(|usual| {
                let shows_it = |line: &Line| line.kind.is_solid() && excess(line) == Some(usual);
                usual != 0 && self.lines.iter().any(shows_it)
            })
    }
}

/// The frames in `diagram`. Where two declarations claim a row, the earlier has it.
pub(super) fn instances<'a>(
    diagram: &'a Diagram,
    declared: &[&'a Frame],
    ambiguous: AmbiguousWidth,
) -> Vec<Instance<'a>> {
    let mut rows: Vec<&str> = diagram.rows().collect();
    while rows.pop_if(|row| row.is_empty()).is_some() {}
    let mut is_claimed = vec![false; rows.len()];
    let mut instances = Vec::new();
    for &frame in declared {
        let page = Page { frame, rows: &rows };
        for extent in page.extents() {
            let instance = page.instance(&extent, ambiguous);
            let lines = &instance.lines;
            if !lines.is_empty() && !lines.iter().any(|line| is_claimed[line.row]) {
                lines.iter().for_each(|line| is_claimed[line.row] = true);
                instances.push(instance);
            }
        }
    }
    instances.sort_by_key(|instance| instance.lines[0].row);
    instances
}

/// The kinds of line that a frame of one variant may hold.
#[derive(Clone, Copy)]
pub(super) struct Variant<'a> {
    frame: &'a Frame,
    name: Option<&'a str>,
}

impl<'a> Variant<'a> {
    pub fn of(frame: &'a Frame, kind: &'a LineKind) -> Self {
        let name = kind.variant.as_deref();
        Self { frame, name }
    }

    fn kinds(self) -> impl Iterator<Item = &'a LineKind> {
        let kinds = self.frame.lines.iter();
        kinds.filter(move |kind| kind.variant.as_deref() == self.name)
    }

    fn recognise(self, row: &str) -> Option<&'a LineKind> {
        self.kinds().find(|kind| kind.matches(row))
    }

    fn closer(self, row: &str) -> Option<&'a LineKind> {
        self.kinds().find(|kind| kind.closes && kind.matches(row))
    }

    /// The kind of a row between a frame's first and last.
    pub fn inner_kind(self, row: &str) -> Option<&'a LineKind> {
        let any_line = || self.kinds().find(|kind| kind.pattern.is_none());
        self.recognise(row).or_else(any_line)
    }
}

struct Extent<'a> {
    rows: Range<usize>,
    variant: Variant<'a>,
    opener: Option<&'a LineKind>,
    closer: Option<&'a LineKind>,
}

struct Page<'a, 'rows> {
    frame: &'a Frame,
    rows: &'rows [&'a str],
}

impl<'a> Page<'a, '_> {
    fn extents(&self) -> Vec<Extent<'a>> {
        let kinds = &self.frame.lines;
        if !kinds.iter().any(|kind| kind.opens) {
            return vec![Extent {
                rows: 0..self.rows.len(),
                variant: Variant::of(self.frame, &kinds[0]),
                opener: None,
                closer: None,
            }];
        }
        let mut extents = Vec::new();
        let mut free = 0;
        for row in 0..self.rows.len() {
            if row >= free
                && let Some(extent) = self.opened_at(row).or_else(|| self.closed_at(row, free))
            {
                free = extent.rows.end;
                extents.push(extent);
            }
        }
        extents
    }

    fn opener(&self, row: usize) -> Option<&'a LineKind> {
        let mut kinds = self.frame.lines.iter();
        kinds.find(|kind| kind.opens && kind.matches(self.rows[row]))
    }

    fn opened_at(&self, start: usize) -> Option<Extent<'a>> {
        let opener = self.opener(start)?;
        let variant = Variant::of(self.frame, opener);
        let extent = |end, closer| Extent {
            rows: start..end,
            variant,
            opener: Some(opener),
            closer,
        };
        let mut end = start + 1;
        while let Some(row) = self.rows.get(end) {
            if let closer @ Some(_) = variant.closer(row) {
                return Some(extent(end + 1, closer));
            }
            if self.opener(end).is_some() {
                break;
            }
            end += 1;
        }
        if variant.kinds().any(|kind| kind.closes) {
            // Left open, it ends at the first empty row after the last that is plainly its own.
            let is_own = |&row: &usize| variant.recognise(self.rows[row]).is_some();
            let last_own = (start..end).rfind(is_own).unwrap_or(start);
            let empty = (last_own + 1..end).find(|&row| self.rows[row].is_empty());
            end = empty.unwrap_or(end);
        }
        Some(extent(end, None))
    }

    /// The end of a frame whose opening line is lost: the rows just above that are plainly its own.
    fn closed_at(&self, last: usize, free: usize) -> Option<Extent<'a>> {
        let mut kinds = self.frame.lines.iter();
        let closer = kinds.find(|kind| kind.closes && kind.matches(self.rows[last]))?;
        let variant = Variant::of(self.frame, closer);
        let above = (free..last).rfind(|&row| variant.recognise(self.rows[row]).is_none());
        Some(Extent {
            rows: above.map_or(free, |row| row + 1)..last + 1,
            variant,
            opener: None,
            closer: Some(closer),
        })
    }

    fn instance(&self, extent: &Extent<'a>, ambiguous: AmbiguousWidth) -> Instance<'a> {
        let frame = self.frame;
        let line = |row: usize| {
            let text = self.rows[row];
            let opener = extent.opener.filter(|_| row == extent.rows.start);
            let closer = extent.closer.filter(|_| row + 1 == extent.rows.end);
            let kind = opener
                .or(closer)
                .or_else(|| extent.variant.inner_kind(text))?;
            let shape = Shape {
                frame,
                kind,
                ambiguous,
            };
            Some(Line {
                row,
                text,
                kind,
                verdict: shape.judge(text),
                missing: None,
            })
        };
        let mut lines: Vec<Line> = extent.rows.clone().filter_map(line).collect();

        let kinds = || extent.variant.kinds();
        let (lost_opener, lost_closer) = match (extent.opener, extent.closer) {
            (None, Some(_)) => (kinds().find(|kind| kind.opens), None),
            (Some(_), None) => (None, kinds().find(|kind| kind.closes)),
            _ => (None, None),
        };
        // One line alone may be a mere rule across the page.
        let mut recognised = lines.iter_mut().filter(|line| line.kind.pattern.is_some());
        if let (Some(first), Some(last)) = (recognised.next(), recognised.next_back()) {
            first.missing = lost_opener.map(|kind| format!("frame has no {} above", kind.name));
            last.missing = lost_closer.map(|kind| format!("frame has no {} below", kind.name));
        }
        Instance {
            frame,
            lines,
            ambiguous,
            is_bounded: lost_closer.is_none(),
        }
    }
}
