//! Tasks as bars on a window of days. Lengths are in pixels, from the left of the window.

mod axis;
mod lanes;
mod scale;

pub use axis::{Axis, Mark, MarkKind};
pub use lanes::{Arrow, Bar, BarKind, LANE_HEIGHT, Track, lines};
pub use scale::{Scale, Zoom};
