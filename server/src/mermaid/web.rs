//! The playground loads the layout later, as a module of its own. These are the two ends of the call.

use wasm_bindgen::prelude::wasm_bindgen;

/// The result of `lay_out`, as JSON.
#[cfg(feature = "web-mermaid")]
#[wasm_bindgen(js_name = layOut)]
pub fn lay_out_as_json(source: &str, is_ascii: bool) -> String {
    serde_json::json!(super::lay_out(source, is_ascii)).to_string()
}

#[cfg(feature = "web")]
#[wasm_bindgen(raw_module = "../src/layout")]
extern "C" {
    #[wasm_bindgen(js_name = layOut)]
    fn lay_out_if_loaded(source: &str, is_ascii: bool) -> Option<String>;
}

#[cfg(feature = "web")]
pub(super) fn lay_out(source: &str, is_ascii: bool) -> Result<String, super::Error> {
    let missing = || "the support for Mermaid has not loaded".to_owned();
    let answer = lay_out_if_loaded(source, is_ascii).ok_or_else(missing)?;
    serde_json::from_str(&answer).map_err(|error| error.to_string())?
}
