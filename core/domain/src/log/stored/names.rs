//! The fixed names: kinds of entity, ways in, operations and properties.

use serde::{Deserialize, Serialize};

use crate::env::Source;

enum_table! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
    pub enum EntityKind: pub(crate) str {
        Task => *"task",
        Milestone => *"milestone",
        Project => *"project",
        Scratchpad => *"scratchpad",
        Settings => *"settings",
    }
}

impl EntityKind {
    pub(crate) fn from_stored(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.entry() == name)
    }
}

enum_table! {
    /// The way in.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
    pub enum Via: pub(crate) str {
        Page => *"page",
        Ai => *"ai",
        CommandLine => *"cli",
        Import => *"import",
        /// One that only a newer version knows.
        Other => *"other",
    }
}

impl Via {
    pub(crate) fn from_stored(name: &str) -> Self {
        let known = Self::ALL.iter().find(|via| via.entry() == name);
        known.copied().unwrap_or(Self::Other)
    }
}

impl From<&Source> for Via {
    fn from(source: &Source) -> Self {
        match source {
            Source::Page => Self::Page,
            Source::CommandLine => Self::CommandLine,
            Source::Import { .. } => Self::Import,
            Source::Assistant { .. } => Self::Ai,
        }
    }
}

/// Which operation made a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    Add,
    Update,
    Complete,
    Reopen,
    Delete,
    SetPriority,
    Reorder,
    SetProject,
    SetMilestone,
    Scratchpad,
    Settings,
    Undo,
    Import,
    Settle,
    Erase,
    Snooze,
    Join,
}

impl Op {
    pub fn stored_name(self) -> &'static str {
        match self {
            Self::Add => "add_task",
            Self::Update => "update_task",
            Self::Complete => "complete_task",
            Self::Reopen => "undo_complete_task",
            Self::Delete => "delete_task",
            Self::SetPriority => "set_priority",
            Self::Reorder => "reorder",
            Self::SetProject => "set_project",
            Self::SetMilestone => "set_milestone",
            Self::Scratchpad => "scratchpad",
            Self::Settings => "settings",
            Self::Undo => "undo",
            Self::Import => "import",
            Self::Settle => "settle",
            Self::Erase => "erase",
            Self::Snooze => "snooze",
            Self::Join => "join",
        }
    }
}

/// A field's name in the log, and its number in caches.
#[derive(Clone, Copy)]
pub(super) struct FieldName {
    pub stored: &'static str,
    pub rank: u32,
}

pub(super) const fn field(stored: &'static str, rank: u32) -> FieldName {
    FieldName { stored, rank }
}

enum_table! {
    /// A field that Handler fills in by itself, or one of a project or of the settings.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum Property: pub(super) FieldName {
        Number => field("number", 0),
        Deleted => field("deleted", 19),
        Origin => field("origin", 22),
        Order => field("order", 24),
        Created => field("created", 25),
        Closed => field("closed", 26),
        /// What an imported task was called in its file.
        ImportKey => field("import_key", 27),
        /// A task's texts are gone for good, or the scratchpad's earlier versions are.
        Erased => field("erased", 33),
        /// Set with a repeat on several days of a month. A version that would pass over all but the
        /// first of them doesn't know this field either, and so asks to be updated.
        SeveralDays => field("several_days", 34),
        /// Set with a repeat that ends, for the same reason.
        RepeatEnds => field("repeat_ends", 41),
        /// When a task's reminder rings again.
        Snoozed => field("snoozed", 42),

        /// A project's, or the person's.
        Name => field("name", 2),
        Goal => field("goal", 20),
        Archived => field("archived", 21),
        Colour => field("colour", 46),

        Language => field("language", 28),
        Holidays => field("holidays", 29),
        WeekStart => field("week_start", 30),
        FoldMinutes => field("fold_minutes", 31),
        DayMinutes => field("day_minutes", 43),
        DefaultReminder => field("default_reminder", 44),
    }
}
