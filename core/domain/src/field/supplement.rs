//! What a released [`PortableTask`](super::PortableTask) has no room for.

use serde::{Deserialize, Serialize};

use crate::time::{Dates, Length, Minutes, Reminder, When};

/// The fields of a task that came after the first release.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Supplement {
    /// That of an appointment, which begins at its due date.
    pub length: Option<Length>,
    pub plan: Option<When>,
    pub estimate: Option<Minutes>,
    pub remind: Option<Reminder>,
    pub assignee: Option<String>,
    /// By date. Where the present occurrence was moved, it is the first.
    pub exceptions: Vec<Exception>,
}

/// An occurrence that is not where its rule puts it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exception {
    pub usual: Dates,
    /// `None` where it is left out.
    pub moved: Option<Dates>,
}
