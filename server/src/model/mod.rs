//! What a drawing is made of. Types and queries only.

mod mark;
mod rails;

pub(crate) use mark::{Mark, MarkId, MarkIds, Marks};
pub(crate) use rails::{MarkInfo, Rail, RailId, Rails, Rectangle, RectangleId, Role};
