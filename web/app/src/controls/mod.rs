//! The components that views and the frame share.

mod buttons;
mod editor;
mod filters;
mod from_book;
mod inputs;
mod parts;
mod prose;
mod row;
mod rows;
mod windowed;

pub use buttons::{Button, FilePicker, SignButton, trying};
pub use editor::{Editor, EditorKind, EditorText, PROJECT_NAMES};
pub use filters::{Pager, PeriodFilter, Periods, ProjectFilter, RouteSelect};
pub use from_book::FromBook;
pub use inputs::{Choice, Labelled, Select, TextBox};
pub use parts::{Empty, Heading, Hint, ProgressBar, Section};
pub use prose::{ConflictNotice, Linked, Prose};
pub use row::{GripSign, Row, RowKind, TaskFrame, TaskTitle, TickBox};
pub use rows::{LineHeading, Rows, walk_through};
pub use windowed::Windowed;
