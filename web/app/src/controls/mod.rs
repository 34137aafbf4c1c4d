//! The components that views and the frame share.

mod adding_box;
mod buttons;
mod conflicts;
mod editing;
mod editor;
mod erase;
mod filters;
mod from_book;
mod inputs;
mod parts;
mod prose;
mod row;
mod rows;
mod setting;
mod understanding;
mod versions;
mod windowed;

pub use adding_box::AddingBox;
pub use buttons::{Button, FilePicker, SignButton, trying};
pub use conflicts::Conflicts;
pub use editing::{EditorKind, EditorText};
pub use editor::{Editor, PROJECT_NAMES};
pub use erase::Erase;
pub use filters::{Pager, PeriodFilter, Periods, ProjectFilter, RouteSelect};
pub use from_book::FromBook;
pub use inputs::{Choice, Labelled, Select, TextBox};
pub use parts::{Empty, Heading, Hint, ProgressBar, Section};
pub use prose::{Linked, Prose};
pub use row::{GripSign, Row, RowKind, TaskFrame, TaskTitle, TickBox};
pub use rows::{LineHeading, Rows, walk_through};
pub use setting::Setting;
pub use versions::Versions;
pub use windowed::Windowed;
