//! The files that a walk left unread, although boxmend knows their kind.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use super::terminal::{counted, printable};
use crate::source::Host;
use crate::workspace::SETTINGS_FILES;

const MAX_KINDS_NAMED: usize = 4;

/// How many files each pattern would add. Programs sort last: documents hold more drawings.
#[derive(Default)]
pub(super) struct PassedOver(BTreeMap<(bool, String), usize>);

impl PassedOver {
    pub fn add(&mut self, path: &Path, host: Host) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if SETTINGS_FILES.contains(&name.as_ref()) {
            return;
        }
        let by_extension = path.extension().map(|own| format!("*.{}", own.display()));
        // `CMakeLists.txt` and `Makefile` are known by their whole names.
        let pattern = by_extension
            .filter(|pattern| Host::of_path(Path::new(pattern)) == Some(host))
            .unwrap_or_else(|| name.into_owned());
        *self.0.entry((host.is_source_code(), pattern)).or_default() += 1;
    }

    /// A line for the summary, or nothing.
    pub fn advice(&self) -> String {
        let mut kinds = Vec::from_iter(&self.0);
        kinds.sort_by_key(|&(&(is_program, _), count)| (is_program, Reverse(count)));
        let Some(((_, first), _)) = kinds.first() else {
            return String::new();
        };
        let named = kinds.iter().take(MAX_KINDS_NAMED);
        let mut named: Vec<_> = named
            .map(|((_, pattern), count)| format!("{count} {pattern}"))
            .collect();
        named.extend((kinds.len() > MAX_KINDS_NAMED).then(|| "…".to_owned()));
        let advice = format!(
            // Every shell takes double quotes; Windows' cmd takes no others.
            r#"Passed over {} ({}): add `--include "{first}"`, or `include` in boxmend.toml."#,
            counted(self.0.values().sum(), "other file"),
            named.join(", "),
        );
        format!("{}\n", printable(&advice))
    }
}
