//! Declarations of fixed-width frames.

mod line;
mod measure;

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::Deserialize;

use super::Pattern;
use super::read::{Choice, list};
pub(crate) use line::{Choices, LineKind};
use measure::{Columns, MOST_COLUMNS};
pub(crate) use measure::{Measure, WidthSetting};

/// A declaration with its preset filled in, whose measures can all be worked out.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "Declaration")]
#[schemars(description = "A fixed-width layout.")]
pub(crate) struct Frame {
    pub name: Option<String>,
    pub files: Vec<Pattern>,
    width: Option<Columns>,
    bottom_width: Option<Columns>,
    content_width: Option<Columns>,
    pub lines: Vec<LineKind>,
}

/// A `[[frame]]` table as it is written.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Declaration {
    /// What a fence's `frame=NAME` calls this frame. A preset's own name is the default.
    name: Option<String>,
    preset: Option<Choice<Preset>>,
    /// The files whose diagrams are held to this frame.
    #[serde(default, deserialize_with = "list")]
    files: Vec<Pattern>,
    /// What "width" stands for in the lines' measures.
    width: Option<Columns>,
    /// What "bottom-width" stands for in the lines' measures.
    bottom_width: Option<Columns>,
    /// What "content-width" stands for in the lines' measures.
    content_width: Option<Columns>,
    /// The kinds of line. The first that matches applies; a preset's come after these.
    #[serde(default, deserialize_with = "list")]
    line: Vec<line::Checked>,
}

/// A declaration that comes with boxmend.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Preset {
    Poem,
}

static POEM: LazyLock<Frame> =
    LazyLock::new(|| toml::from_str(include_str!("poem.toml")).expect("the preset is valid"));

impl Frame {
    /// The preset that a fence may name with no declaration.
    pub fn preset(name: &str) -> Option<&'static Self> {
        (name == "poem").then(|| &*POEM)
    }

    pub fn is_preset(&self) -> bool {
        std::ptr::eq(self, &*POEM)
    }

    /// This frame with other values for some settings, unless a declaration may not have those.
    pub fn with(&self, values: impl Iterator<Item = (WidthSetting, usize)>) -> Option<Self> {
        let mut frame = self.clone();
        for (setting, value) in values {
            let columns = match setting {
                WidthSetting::Width => &mut frame.width,
                WidthSetting::BottomWidth => &mut frame.bottom_width,
                WidthSetting::ContentWidth => &mut frame.content_width,
            };
            *columns = Some(
                (1..=MOST_COLUMNS)
                    .contains(&value)
                    .then_some(Columns(value))?,
            );
        }
        let is_valid = frame.lines.iter().all(|line| frame.verify(line).is_ok());
        is_valid.then_some(frame)
    }

    pub fn setting(&self, setting: WidthSetting) -> Option<usize> {
        let columns = match setting {
            WidthSetting::Width => self.width,
            WidthSetting::BottomWidth => self.bottom_width,
            WidthSetting::ContentWidth => self.content_width,
        };
        columns.map(|columns| columns.0)
    }

    pub fn columns(&self, measure: Measure) -> usize {
        self.work_out(measure).unwrap_or_default()
    }

    fn work_out(&self, measure: Measure) -> Result<usize, String> {
        let base = measure.setting.map_or(Ok(0), |setting| {
            let unset = || format!("uses `{}`, which the frame does not set", setting.key());
            self.setting(setting).ok_or_else(unset)
        })?;
        base.checked_add_signed(measure.offset)
            .filter(|&columns| columns <= MOST_COLUMNS)
            .ok_or_else(|| format!("does not come to a column from 0 to {MOST_COLUMNS}"))
    }

    fn verify(&self, line: &LineKind) -> Result<(), String> {
        let fault = |key: &str, why: &str| format!("`{key}` of the line \"{}\" {why}", line.name);
        let work_out = |key, measure| self.work_out(measure).map_err(|why| fault(key, &why));
        let exact = line.width.map(|width| work_out("width", width));
        let greatest = line.max_width.map(|width| work_out("max-width", width));
        let width = exact.or(greatest).unwrap_or(Ok(MOST_COLUMNS))?;
        let mut free = 0;
        for &junction in &line.junctions {
            let column = work_out("junctions", junction)?;
            if !(free..width).contains(&column) {
                let why = format!("must rise from left to right within its width of {width}");
                return Err(fault("junctions", &format!("{why}, but has {column}")));
            }
            free = column + 1;
        }
        Ok(())
    }
}

impl TryFrom<Declaration> for Frame {
    type Error = String;

    fn try_from(declared: Declaration) -> Result<Self, String> {
        let mut frame = Self {
            name: declared.name,
            files: declared.files,
            width: declared.width,
            bottom_width: declared.bottom_width,
            content_width: declared.content_width,
            lines: declared.line.into_iter().map(|line| line.0).collect(),
        };
        if let Some(Choice(Preset::Poem)) = declared.preset {
            frame.name = frame.name.or_else(|| POEM.name.clone());
            frame.width = frame.width.or(POEM.width);
            frame.bottom_width = frame.bottom_width.or(POEM.bottom_width);
            frame.content_width = frame.content_width.or(POEM.content_width);
            frame.lines.extend_from_slice(&POEM.lines);
        }
        if frame.lines.is_empty() {
            return Err("a frame needs a `preset`, or at least one `[[frame.line]]`".into());
        }
        if frame.name.is_none() && frame.files.is_empty() {
            return Err("a frame needs `files`, or a `name` for fences to use".into());
        }
        frame.lines.iter().try_for_each(|line| frame.verify(line))?;
        Ok(frame)
    }
}
