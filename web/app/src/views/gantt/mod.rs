//! Tasks as bars on a window of days. The window pages rather than scrolls, so only what is seen is drawn.

mod chart;
mod lane;
mod panning;

pub use chart::Gantt;
