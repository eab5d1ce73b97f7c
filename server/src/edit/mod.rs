//! Changes to a drawing, and the judges that they must pass.

mod axis;
mod canvas;
mod compare;
mod diff;
mod drawing;
mod fit;
mod habits;
mod judge;
mod lines;
mod link;
pub(crate) mod ops;
mod reflow;
mod resize;
mod room;
mod shift;
mod sketch;
mod typing;
mod wire;

pub(crate) use canvas::{Canvas, Tile};
pub(crate) use compare::Difference;
pub(crate) use diff::diff;
pub(crate) use drawing::Drawing;
pub(crate) use judge::{Verdict, judge};
pub(crate) use lines::{add_line, remove_line};
pub(crate) use reflow::{Refusal, relabel};
pub(crate) use resize::resizes;
pub(crate) use room::Room;
pub(crate) use typing::{Keystrokes, Run, next_cell, soundness};
