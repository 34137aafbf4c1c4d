use leptos::prelude::window;
use web_sys::Storage;

/// Small things that this browser remembers. Tasks are never among them.
#[derive(Clone, Copy)]
pub enum Preference {
    Theme,
    Pairing,
    /// Whether these tasks were ever exported or synced. The page then gives odd numbers, and programs even ones.
    Shared,
    /// The mark by which this browser has a lane of those numbers.
    Device,
    /// The remote's code, with its key and credentials; a space; and its address.
    Remote,
    /// The codes of the latest few, with spaces between. A slip in an address must not cost the only copy of a key.
    KnownRemotes,
    /// The log's generation and length, as last written.
    LogEnd,
    /// What is typed in this tab's quick-add box. Its draft is every tab's.
    QuickAddText,
    /// What `z` would undo. It belongs to one tab.
    UndoSteps,
    /// The reminders that this browser has given, a line each.
    RemindersGiven,
    /// Those that this tab gave, and that wait for an answer.
    RemindersWaiting,
    /// How long the log was when the person last saw what assistants had done.
    Seen,
    /// The filters in the sidebar, a line each: an address, a space and a name.
    SavedFilters,
}

impl Preference {
    fn key(self) -> &'static str {
        match self {
            Self::Theme => "handler.theme",
            Self::Pairing => "handler.pairing",
            Self::Shared => "handler.shared",
            Self::Device => "handler.device",
            Self::Remote => "handler.remote",
            Self::KnownRemotes => "handler.known-remotes",
            Self::LogEnd => "handler.log-end",
            Self::QuickAddText => "handler.draft",
            Self::UndoSteps => "handler.undo",
            Self::RemindersGiven => "handler.reminded",
            Self::RemindersWaiting => "handler.ringing",
            Self::Seen => "handler.seen",
            Self::SavedFilters => "handler.filters",
        }
    }

    fn storage(self) -> Option<Storage> {
        let storage = match self {
            Self::Theme
            | Self::Pairing
            | Self::Shared
            | Self::Device
            | Self::Remote
            | Self::KnownRemotes
            | Self::LogEnd
            | Self::RemindersGiven
            | Self::Seen
            | Self::SavedFilters => window().local_storage(),
            Self::QuickAddText | Self::UndoSteps | Self::RemindersWaiting => {
                window().session_storage()
            }
        };
        storage.ok()?
    }

    pub fn get(self) -> Option<String> {
        let value = self.storage()?.get_item(self.key()).ok()?;
        value.filter(|value| !value.is_empty())
    }

    pub fn set(self, value: &str) {
        if let Some(storage) = self.storage() {
            storage.set_item(self.key(), value).ok();
        }
    }

    pub fn turn_on(self) {
        self.set("yes");
    }
}
