//! Converts a whole block's lines, as the editor's action does those of one diagram.

use std::borrow::Cow;

use super::workpiece::Workpiece;
use crate::config::Settings;
use crate::edit::ops::{NOTHING_TO_CONVERT, Operation};
use crate::engine;
use crate::recognize::is_shown_otherwise;
use crate::source::{Block, Host, Point, Splice};

#[derive(Default)]
pub(crate) struct Conversion {
    /// In order.
    pub splices: Vec<Splice>,
    /// The first row of each diagram that is left as it is, and why.
    pub refusals: Vec<(usize, String)>,
}

impl Conversion {
    /// In a text file, each drawing is converted or refused by itself.
    pub fn of(
        block: &Block,
        host: Option<Host>,
        settings: &Settings,
        operation: Operation,
    ) -> Self {
        let (diagram, mut conversion) = (block.diagram(), Self::default());
        if diagram.is_grid_table || is_shown_otherwise(&diagram.text) {
            return conversion;
        }
        let diagrams = match host {
            Some(Host::Text) => engine::drawings(diagram),
            _ => std::iter::once(0..diagram.rows().count()).collect(),
        };
        for rows in diagrams {
            let start = Point {
                row: rows.start,
                byte: 0,
            };
            let workpiece =
                Workpiece::new(Cow::Borrowed(block), rows, settings).map_err(str::to_owned);
            match workpiece.and_then(|own| own.perform(operation, &(start..start))) {
                Ok(change) => conversion.splices.extend(change.splices),
                Err(why) if why.starts_with(NOTHING_TO_CONVERT) => {}
                Err(why) => conversion.refusals.push((start.row, why)),
            }
        }
        conversion
    }
}
