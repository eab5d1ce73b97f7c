//! Wrappers that make an error in a settings file point at its line and list its choices.

use schemars::JsonSchema;
use serde::de::{DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Deserializer};

/// Reads a list so that a bad item is reported at its own line, and not at the list's first.
pub(super) fn list<'de, D, T>(list: D) -> Result<Vec<T>, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de>,
{
    /// `toml` gives an error the place of the innermost value that is still being read.
    #[derive(Deserialize)]
    struct Item<T>(T);

    let items = Vec::<Item<T>>::deserialize(list)?;
    Ok(items.into_iter().map(|item| item.0).collect())
}

/// One of an enum's names. A value of another type gets the list of names too.
#[derive(Clone, Copy, Default, JsonSchema)]
#[schemars(inline, description = "")]
pub(super) struct Choice<T>(pub T);

impl<'de, T: DeserializeOwned> Deserialize<'de> for Choice<T> {
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        let name = match toml::Value::deserialize(value)? {
            toml::Value::String(name) => name,
            other => other.to_string(),
        };
        T::deserialize(name.into_deserializer()).map(Self)
    }
}
