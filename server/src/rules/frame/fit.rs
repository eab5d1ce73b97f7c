//! The settings under which a frame's widths would be right as they stand.

use std::borrow::Cow;

use super::Instance;
use super::judge::{Shape, Verdict};
use crate::config::AmbiguousWidth;
use crate::config::frame::{Measure, WidthSetting};
use crate::rules::majority;

/// Settings that differ from those in force. There are none for a frame whose widths are right.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Widths {
    /// Those that lines must meet exactly.
    pub exact: Vec<(WidthSetting, usize)>,
    /// A value for `ambiguous-width`.
    pub ambiguous: Option<usize>,
}

pub(crate) struct Fit {
    pub widths: Widths,
    /// The least `content-width` that it needs, if it has too little.
    pub content_width: Option<usize>,
    /// Whether it would then have no fault at all.
    pub passes: bool,
}

impl Instance<'_> {
    /// `None` if no settings put every line's end and every junction in its column.
    pub fn fit(&self) -> Option<Fit> {
        let other = match self.ambiguous {
            AmbiguousWidth::Narrow => (AmbiguousWidth::Wide, 2),
            AmbiguousWidth::Wide => (AmbiguousWidth::Narrow, 1),
        };
        let with_other_glyph_widths = || {
            let mut fit = self.fit_with(Vec::new(), other.0)?;
            fit.widths.ambiguous = Some(other.1);
            Some(fit)
        };
        let implied = || {
            let changed = |setting| Some((setting, self.implied(setting)?));
            let exact = WidthSetting::ALL.into_iter().filter_map(changed);
            self.fit_with(exact.collect(), self.ambiguous)
        };
        self.fit_with(Vec::new(), self.ambiguous)
            .or_else(with_other_glyph_widths)
            .or_else(implied)
    }

    /// The value that most of the lines that follow `setting` would need, if it has another.
    fn implied(&self, setting: WidthSetting) -> Option<usize> {
        let lines = self.lines.iter();
        let values = lines.filter_map(|line| self.needed(setting, line.kind.width?, &line.verdict));
        majority(values.collect()).filter(|&value| Some(value) != self.frame.setting(setting))
    }

    /// The value of `setting` at which `measure` comes to a line's width.
    fn needed(&self, setting: WidthSetting, measure: Measure, line: &Verdict) -> Option<usize> {
        let declared = self
            .frame
            .setting(measure.setting.filter(|&own| own == setting)?)?;
        (declared + line.width).checked_sub(self.frame.columns(measure))
    }

    fn fit_with(
        &self,
        exact: Vec<(WidthSetting, usize)>,
        ambiguous: AmbiguousWidth,
    ) -> Option<Fit> {
        let content = WidthSetting::ContentWidth;
        let needs = (self.lines.iter())
            .filter_map(|line| self.needed(content, line.kind.max_width?, &line.verdict));
        // Text that is too long for frames that have their declared width is a fault.
        let is_short =
            |&need: &usize| !exact.is_empty() && Some(need) > self.frame.setting(content);
        let content_width = needs.max().filter(is_short);
        let raised = content_width.map(|width| (content, width));
        let frame = if exact.is_empty() {
            Cow::Borrowed(self.frame)
        } else {
            Cow::Owned(self.frame.with(exact.iter().copied().chain(raised))?)
        };

        let mut passes = true;
        for line in &self.lines {
            let shape = Shape {
                frame: &frame,
                kind: line.kind,
                ambiguous,
            };
            let verdict = shape.judge(line.text);
            let is_placed =
                |own: &super::Junction| own.found.is_none_or(|(_, at)| at == own.column);
            if shape
                .exact_width()
                .is_some_and(|width| width != verdict.width)
                || !verdict.junctions.iter().all(is_placed)
            {
                return None;
            }
            passes &= verdict.is_right() && line.missing.is_none();
        }
        let ambiguous = None;
        Some(Fit {
            widths: Widths { exact, ambiguous },
            content_width,
            passes,
        })
    }
}
