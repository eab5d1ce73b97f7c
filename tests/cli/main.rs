//! The command line, driven as its users drive it.

mod cases;
mod convert;
mod files;
mod fix;
mod formats;
mod frame_hints;
mod frames;
mod full;
mod graph;
mod hook;
mod ignores;
#[cfg(target_os = "linux")]
mod interactive;
mod notes;
mod project;
mod reference;
mod sarif;
mod settings;
mod since;
mod summary;
#[cfg(unix)]
mod writes;
