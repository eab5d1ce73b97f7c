//! Drives the real binary's language server over standard streams.

mod actions;
mod client;
mod diagnostics;
mod gestures;
mod labels;
#[cfg(feature = "mermaid")]
mod mermaid;
mod outline;
mod properties;
mod protocol;
mod rename;
mod settings;
#[path = "../repairs/sketch.rs"]
mod sketch;
mod survival;
mod text;
mod typing;
mod typist;

const CROOKED: &str = "```\n┌───────┐\n│ api  │\n└───────┘\n```\n";
const STRAIGHT: &str = "```\n┌───────┐\n│ api   │\n└───────┘\n```\n";

fn fenced(rows: &[&str]) -> String {
    format!("```\n{}\n```\n", rows.join("\n"))
}
