//! Notices when every frame of a run is off by the same amount.

use std::collections::{BTreeMap, BTreeSet};

use super::terminal::printable;
use crate::config::frame::WidthSetting;
use crate::config::{Rule, Settings};
use crate::rules::frame::{self, Instance};
use crate::source::Diagram;

/// For each declaration's name and setting, the values that its frames were found with.
#[derive(Default)]
pub(super) struct Drift(BTreeMap<(Option<String>, WidthSetting), BTreeSet<Values>>);

/// A setting's declared value, and the one that a frame implies.
type Values = (usize, usize);

impl Drift {
    pub fn add_all(&mut self, diagram: &Diagram, settings: &Settings) {
        let muted = settings.disabled.union(diagram.suppressed);
        if !muted.contains(Rule::Frame) {
            let instances = frame::instances(diagram, settings);
            instances.iter().for_each(|instance| self.add(instance));
        }
    }

    pub fn add(&mut self, instance: &Instance) {
        let frame = instance.frame;
        for setting in WidthSetting::ALL {
            if let Some(values) = frame.setting(setting).zip(instance.implied(setting)) {
                let key = (frame.name.clone(), setting);
                self.0.entry(key).or_default().insert(values);
            }
        }
    }

    /// One line for each declaration that all its frames depart from alike.
    pub fn advice(files: &[Self]) -> String {
        let mut run = Self::default();
        for (key, values) in files.iter().flat_map(|file| &file.0) {
            run.0.entry(key.clone()).or_default().extend(values);
        }
        let mut changes = BTreeMap::<_, Vec<_>>::new();
        for ((name, setting), values) in run.0 {
            if let [(declared, implied)] = Vec::from_iter(values)[..]
                && declared != implied
                && implied > 0
            {
                let change = format!("`{} = {implied}`", setting.key());
                changes.entry(name).or_default().push(change);
            }
        }
        let line = |(name, changes): (Option<String>, Vec<String>)| {
            let name = name.map(|name| format!("`{}` ", printable(&name)));
            format!(
                "Every {}frame is off by the same amount. If that is meant, set {} in its \
                 [[frame]] table.\n",
                name.unwrap_or_default(),
                changes.join(" and "),
            )
        };
        changes.into_iter().map(line).collect()
    }
}
