//! A component for each [`View`](crate::state::View), and the detail that opens beside any of them.

mod board;
mod calendar;
mod detail;
mod files;
mod gantt;
mod history;
mod home;
mod import_preview;
mod milestone;
mod project;
mod projects;
mod report;
mod schedule_settings;
mod scratchpad;
mod search;
mod settings;
mod setup_guide;
mod sync;
mod trends;

pub use board::Board;
pub use calendar::Calendar;
pub use detail::{Detail, field_id};
pub use files::Files;
pub use gantt::Gantt;
pub use history::History;
pub use home::Home;
pub use projects::Projects;
pub use report::Report;
pub use scratchpad::Scratchpad;
pub use search::Search;
pub use settings::Settings;
pub use sync::SyncStatus;
pub use trends::Trends;
