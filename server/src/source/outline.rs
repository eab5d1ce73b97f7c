//! The blocks of an open document, kept current through edits.

use std::borrow::Cow;
use std::ops::Range;

use ropey::Rope;

use super::markdown::Extent;
use super::reading::{Reading, Restart};
use super::{Block, Cutter, Host};
use crate::config::{RuleSet, Settings};

/// Restarts are kept at least this many bytes apart, so that few have to move at each edit.
/// Tests use small sizes, so that short texts have many.
const RESTART_SPACING: usize = if cfg!(test) { 4 } else { 256 };

/// How many bytes are parsed at once, where restarts allow. It bounds the parser's memory.
const WINDOW: usize = if cfg!(test) { 64 } else { 32 << 10 };

/// An edit rereads the text from the restart before it to the first restart after it that
/// still is one, under the same suppressions. From there on nothing can have changed.
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    reader: Reader,
    blocks: Vec<Block>,
    /// The first is the start of the file. Only Markdown and plain text have more.
    restarts: Vec<Restart>,
    suppressed_in_file: RuleSet,
}

#[derive(Clone, Copy, Debug)]
struct Reader {
    host: Host,
    /// Present for plain text that is kept in sections.
    cutter: Option<Cutter>,
}

/// After an edit, `added` blocks stand where those at `removed` stood. The others only moved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Replaced {
    pub removed: Range<usize>,
    pub added: usize,
}

/// The old restarts after an edit, and how far it moved them.
struct Tail<'a> {
    restarts: &'a [Restart],
    shift: isize,
}

impl Outline {
    /// Its blocks are those that `blocks` gives, but `cutter` parts plain text into sections.
    pub fn new(text: &Rope, host: Host, cutter: Cutter, settings: &Settings) -> Self {
        // A frame spans the whole file.
        let cutter = (host == Host::Text && settings.file_frames.is_empty()).then_some(cutter);
        Self::read(text, Reader { host, cutter }, settings)
    }

    fn read(text: &Rope, reader: Reader, settings: &Settings) -> Self {
        let tail = Tail {
            restarts: &[],
            shift: 0,
        };
        let (mut reading, _) = read_on(text, Restart::default(), &tail, reader, settings);
        reading.suppress(reading.suppressed_in_file);
        Self {
            reader,
            blocks: reading.blocks,
            restarts: reading.restarts,
            suppressed_in_file: reading.suppressed_in_file,
        }
    }

    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// Follows an edit that replaced the bytes `old` with `inserted` bytes and gave `text`.
    pub fn edit(
        &mut self,
        text: &Rope,
        old: Range<usize>,
        inserted: usize,
        settings: &Settings,
    ) -> Replaced {
        // A restart holds only while its own line stays as it is, to the end of its line end.
        let edited_line = text.byte_to_line(old.start.saturating_sub(1));
        let reach = self.reader.cutter.map_or(0, |cutter| cutter.reach);
        let first = self.restarts[1..].partition_point(|own| own.line + reach < edited_line);
        let after = 1 + self.restarts[1..].partition_point(|restart| restart.byte < old.end);
        let start = self.restarts[first];
        let shift = inserted as isize - old.len() as isize;
        let tail = Tail {
            restarts: &self.restarts[after..],
            shift,
        };
        let (mut reading, rejoined) = read_on(text, start, &tail, self.reader, settings);

        if rejoined.is_none() && reading.suppressed_in_file != self.suppressed_in_file {
            let stale = std::mem::replace(self, Self::read(text, self.reader, settings));
            let (removed, added) = (0..stale.blocks.len(), self.blocks.len());
            return Replaced { removed, added };
        }
        reading.suppress(self.suppressed_in_file);
        let blocks_before = |byte: usize| self.blocks.partition_point(|block| block.origin < byte);
        let mut stale = blocks_before(start.byte)..self.blocks.len();
        let mut kept = self.restarts.len();
        if let Some((index, line)) = rejoined {
            kept = after + index;
            stale.end = blocks_before(self.restarts[kept].byte);
            let lines = line as isize - self.restarts[kept].line as isize;
            for restart in &mut self.restarts[kept..] {
                restart.byte = restart.byte.wrapping_add_signed(shift);
                restart.line = restart.line.wrapping_add_signed(lines);
            }
            for block in &mut self.blocks[stale.end..] {
                block.origin = block.origin.wrapping_add_signed(shift);
                block.first_line = block.first_line.wrapping_add_signed(lines);
            }
        }
        self.restarts.splice(first..kept, reading.restarts);
        self.replace(stale, reading.blocks)
    }

    /// Puts `fresh` in the place of `stale`, and tells which of them differ in more than place.
    fn replace(&mut self, stale: Range<usize>, fresh: Vec<Block>) -> Replaced {
        let is_same = |(old, new): &(&Block, &Block)| old.body == new.body;
        let old = &self.blocks[stale.clone()];
        let head = old.iter().zip(&fresh).take_while(is_same).count();
        let from_end = old[head..].iter().rev().zip(fresh[head..].iter().rev());
        let foot = from_end.take_while(is_same).count();
        let replaced = Replaced {
            removed: stale.start + head..stale.end - foot,
            added: fresh.len() - head - foot,
        };
        self.blocks.splice(stale, fresh);
        replaced
    }
}

impl Tail<'_> {
    fn moved(&self, restart: &Restart) -> usize {
        restart.byte.wrapping_add_signed(self.shift)
    }

    /// The index of the old restart that `fresh` is.
    fn find(&self, fresh: &Restart) -> Option<usize> {
        let index = self
            .restarts
            .binary_search_by_key(&fresh.byte, |old| self.moved(old))
            .ok()?;
        (self.restarts[index].suppressed == fresh.suppressed).then_some(index)
    }
}

/// Reads from `start` to the end, or until it rejoins `tail`: at this index, now on this line.
fn read_on(
    text: &Rope,
    mut start: Restart,
    tail: &Tail,
    Reader { host, cutter }: Reader,
    settings: &Settings,
) -> (Reading, Option<(usize, usize)>) {
    let mut all = Reading {
        blocks: Vec::new(),
        restarts: vec![start],
        suppressed_in_file: start.suppressed.file,
    };
    let mut length = match tail.restarts.first() {
        _ if !host.is_markdown() && cutter.is_none() => text.len_bytes(),
        Some(next) => tail.moved(next).saturating_sub(start.byte),
        None => WINDOW,
    };
    loop {
        let last_line = text.byte_to_line((start.byte + length).min(text.len_bytes()));
        let last_line = last_line + cutter.map_or(0, |cutter| cutter.reach);
        let end = text.line_to_byte(text.len_lines().min(last_line + 1));
        let window: Cow<str> = text.byte_slice(start.byte..end).into();
        let extent = if start.byte == 0 {
            Extent::Head
        } else {
            Extent::Resumed
        };
        let mut parts = host.parts(&window, settings, extent);
        if let Some(cutter) = cutter {
            parts = cutter.cut(&window, parts);
        }
        let mut reading = Reading::new(&window, parts, start, settings);

        let rejoined =
            (reading.restarts.iter()).find_map(|fresh| Some((*fresh, tail.find(fresh)?)));
        let is_last = rejoined.is_none() && end == text.len_bytes();
        // What follows a window's last restart may yet be changed by what follows the window.
        let settled = match rejoined {
            Some((fresh, _)) => fresh,
            None => reading.restarts.last().copied().unwrap_or(start),
        };
        if !is_last {
            reading.blocks.retain(|block| block.origin < settled.byte);
        }
        all.blocks.append(&mut reading.blocks);
        all.suppressed_in_file = reading.suppressed_in_file;
        let limit = rejoined.map_or(usize::MAX, |(fresh, _)| fresh.byte);
        for fresh in reading.restarts {
            let spaced = all
                .restarts
                .last()
                .map_or(0, |last| last.byte + RESTART_SPACING);
            if (spaced..limit).contains(&fresh.byte) {
                all.restarts.push(fresh);
            }
        }
        if is_last || rejoined.is_some() {
            return (all, rejoined.map(|(fresh, index)| (index, fresh.line)));
        }
        let unsettled = end - settled.byte;
        length = (2 * length).min(WINDOW).max(2 * unsettled);
        start = settled;
    }
}
