//! The command line, driven as its users drive it.

mod files;
mod fix;
mod formats;
mod frames;
mod graph;
mod project;
mod reference;
mod settings;
#[cfg(unix)]
mod writes;
