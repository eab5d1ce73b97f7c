//! Widths and columns in a declaration.

use schemars::JsonSchema;
use serde::Deserialize;

pub(super) const MOST_COLUMNS: usize = 10_000;

/// A number of columns.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "toml::Value")]
#[schemars(with = "usize", extend("minimum" = 1, "maximum" = MOST_COLUMNS))]
pub(super) struct Columns(pub usize);

impl TryFrom<toml::Value> for Columns {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        let columns = value.as_integer().and_then(|number| number.try_into().ok());
        columns
            .filter(|columns| (1..=MOST_COLUMNS).contains(columns))
            .map(Self)
            .ok_or_else(|| format!("found {value}, expected a number from 1 to {MOST_COLUMNS}"))
    }
}

/// A key of a frame that its lines' measures may follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum WidthSetting {
    Width,
    BottomWidth,
    ContentWidth,
}

impl WidthSetting {
    pub const ALL: [Self; 3] = [Self::Width, Self::BottomWidth, Self::ContentWidth];

    pub fn key(self) -> &'static str {
        match self {
            Self::Width => "width",
            Self::BottomWidth => "bottom-width",
            Self::ContentWidth => "content-width",
        }
    }
}

/// A number, or "width", "bottom-width" or "content-width" with an optional offset, such as "width - 13".
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "toml::Value")]
#[schemars(with = "serde_json::Value", extend(
    "type" = ["integer", "string"],
    "minimum" = 0,
    "pattern" = "^ *(bottom-|content-)?width *([+-] *[0-9]+ *)?$",
))]
pub(crate) struct Measure {
    pub setting: Option<WidthSetting>,
    pub(super) offset: isize,
}

impl Measure {
    fn read(value: &toml::Value) -> Option<Self> {
        if let Some(number) = value.as_integer() {
            return Some(Self {
                setting: None,
                offset: isize::try_from(number).ok().filter(|number| *number >= 0)?,
            });
        }
        let text = value.as_str()?.replace(' ', "");
        WidthSetting::ALL.into_iter().find_map(|setting| {
            let offset = match text.strip_prefix(setting.key())? {
                "" => 0,
                signed if signed.starts_with(['+', '-']) => signed.parse().ok()?,
                _ => return None,
            };
            let setting = Some(setting);
            Some(Self { setting, offset })
        })
    }
}

impl TryFrom<toml::Value> for Measure {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        Self::read(&value).ok_or_else(|| {
            format!(
                "found {value}, expected a number from 0, \"width\", \"bottom-width\" or \
                 \"content-width\", or one of those with an offset such as \"width - 2\""
            )
        })
    }
}
