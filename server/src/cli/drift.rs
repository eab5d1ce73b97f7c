//! Notices when the frames of a run are off by the same amount, and names the settings that fit.

use std::collections::BTreeMap;

use super::terminal::{counted, printable};
use crate::config::frame::WidthSetting;
use crate::config::{Rule, Settings};
use crate::rules::frame::{self, Instance, Widths};
use crate::source::Diagram;

/// Each declaration's frames, by the widths that fit them.
#[derive(Default)]
pub(super) struct Drift(BTreeMap<Declaration, BTreeMap<Option<Widths>, Tally>>);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Declaration {
    name: Option<String>,
    /// Set for a preset that fences name with no `[[frame]]` table.
    is_preset: bool,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    frames: usize,
    passing: usize,
    content_width: Option<usize>,
}

impl Tally {
    fn add(&mut self, other: Self) {
        self.frames += other.frames;
        self.passing += other.passing;
        self.content_width = self.content_width.max(other.content_width);
    }
}

impl Drift {
    pub fn add_all(&mut self, diagram: &Diagram, settings: &Settings) {
        let muted = settings.disabled.union(diagram.suppressed);
        if !muted.contains(Rule::Frame) {
            let instances = frame::instances(diagram, settings);
            instances.iter().for_each(|instance| self.add(instance));
        }
    }

    pub fn add(&mut self, instance: &Instance) {
        let declaration = Declaration {
            name: instance.frame.name.clone(),
            is_preset: instance.frame.is_preset(),
        };
        let fit = instance.fit();
        let tally = Tally {
            frames: 1,
            passing: fit.iter().filter(|fit| fit.passes).count(),
            content_width: fit.as_ref().and_then(|fit| fit.content_width),
        };
        let by_widths = self.0.entry(declaration).or_default();
        let widths = fit.map(|fit| fit.widths);
        by_widths.entry(widths).or_default().add(tally);
    }

    /// One line for each declaration that no frame meets, and most depart from alike.
    pub fn advice(files: &[Self]) -> String {
        let mut run = Self::default();
        for (declaration, by_widths) in files.iter().flat_map(|file| &file.0) {
            let own = run.0.entry(declaration.clone()).or_default();
            for (widths, &tally) in by_widths {
                own.entry(widths.clone()).or_default().add(tally);
            }
        }
        let line = |(declaration, by_widths): (&Declaration, &BTreeMap<Option<Widths>, Tally>)| {
            let all: usize = by_widths.values().map(|tally| tally.frames).sum();
            let (widths, tally) = by_widths.iter().find(|(_, own)| own.frames * 2 > all)?;
            let is_met = by_widths.contains_key(&Some(Widths::default()));
            let widths = widths.as_ref().filter(|_| !is_met)?;
            Some(declaration.advice(widths, tally, all))
        };
        run.0.iter().filter_map(line).collect()
    }
}

impl Declaration {
    fn advice(&self, widths: &Widths, tally: &Tally, all: usize) -> String {
        let name = self
            .name
            .as_ref()
            .map(|name| format!("`{}` ", printable(name)));
        let name = name.unwrap_or_default();
        let subject = if tally.frames == all {
            format!("Every {name}frame is")
        } else {
            format!("Most {name}frames are")
        };
        let content = (tally.content_width).map(|width| (WidthSetting::ContentWidth, width));
        let keys = widths.exact.iter().copied().chain(content);
        let keys: Vec<_> = keys
            .map(|(setting, value)| format!("`{} = {value}`", setting.key()))
            .collect();
        let keys = keys.join(" and ");
        let change = match (widths.ambiguous, &self.name) {
            (Some(columns), _) => format!("`ambiguous-width = {columns}`"),
            (None, Some(name)) if self.is_preset => {
                format!("{keys} in a [[frame]] table with `preset = \"{name}\"`")
            }
            (None, _) => format!("{keys} in its [[frame]] table"),
        };
        let left = match all - tally.passing {
            0 => String::new(),
            left => format!(" That leaves {} to mend.", counted(left, "frame")),
        };
        format!("{subject} off by the same amount. If that is meant, set {change}.{left}\n")
    }
}
