//! Reads and parses the Markdown files in a folder, and does nothing else.

use std::{env, fs, io};

use pulldown_cmark::Parser;

fn main() -> io::Result<()> {
    let mut events = 0;
    for entry in fs::read_dir(env::args().nth(1).unwrap_or_else(|| ".".into()))? {
        events += Parser::new(&fs::read_to_string(entry?.path())?)
            .into_offset_iter()
            .count();
    }
    println!("{events}");
    Ok(())
}
