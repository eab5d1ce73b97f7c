//! The command line, driven as its users drive it.

mod files;
mod fix;
mod formats;
mod frames;
mod full;
mod graph;
mod ignores;
mod project;
mod reference;
mod sarif;
mod settings;
mod since;
mod summary;
#[cfg(unix)]
mod writes;
