//! Regular expressions. In WebAssembly they are `regex-lite`'s, since `regex` would be a quarter of
//! what a page has to load.

#[cfg(not(target_family = "wasm"))]
pub(crate) use regex::{Regex, bytes::Regex as ByteRegex};
#[cfg(target_family = "wasm")]
pub(crate) use regex_lite::Regex;

/// Takes each byte for the character of that number, as `\xE2` in a pattern then is.
#[cfg(target_family = "wasm")]
pub(crate) struct ByteRegex(Regex);

#[cfg(target_family = "wasm")]
impl ByteRegex {
    pub fn new(pattern: &str) -> Result<Self, regex_lite::Error> {
        Regex::new(pattern).map(Self)
    }

    pub fn is_match(&self, bytes: &[u8]) -> bool {
        let text: String = bytes.iter().copied().map(char::from).collect();
        self.0.is_match(&text)
    }
}
