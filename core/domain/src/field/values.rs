//! Statuses and priorities.

use serde::{Deserialize, Serialize};

use crate::lang::{Bilingual, Lang};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    #[default]
    Todo,
    Doing,
    Done,
    Dropped,
}

impl Status {
    /// In the order of the board's columns.
    pub const ALL: [Self; 4] = [Self::Todo, Self::Doing, Self::Done, Self::Dropped];

    pub fn label(self, lang: Lang) -> &'static str {
        match self {
            Self::Todo => lang.pick("todo", "未着手"),
            Self::Doing => lang.pick("doing", "作業中"),
            Self::Done => lang.pick("done", "完了"),
            Self::Dropped => lang.pick("dropped", "中止"),
        }
    }

    pub fn is_open(self) -> bool {
        match self {
            Self::Todo | Self::Doing => true,
            Self::Done | Self::Dropped => false,
        }
    }
}

/// From 1 (high) to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub struct Priority(u8);

impl Default for Priority {
    fn default() -> Self {
        Self(3)
    }
}

impl Priority {
    pub const ALL: [Self; 5] = [Self(1), Self(2), Self(3), Self(4), Self(5)];

    pub fn level(self) -> u8 {
        self.0
    }

    pub fn label(self, lang: Lang) -> &'static str {
        const BY_LEVEL: [Bilingual; 5] = [
            Bilingual::new("High", "高"),
            Bilingual::new("Above normal", "やや高"),
            Bilingual::new("Normal", "中"),
            Bilingual::new("Below normal", "やや低"),
            Bilingual::new("Low", "低"),
        ];
        BY_LEVEL[usize::from(self.0) - 1].text(lang)
    }
}

impl From<Priority> for u8 {
    fn from(priority: Priority) -> Self {
        priority.0
    }
}

impl TryFrom<u8> for Priority {
    type Error = &'static str;

    fn try_from(level: u8) -> Result<Self, Self::Error> {
        match level {
            1..=5 => Ok(Self(level)),
            _ => Err("expected a priority from 1 to 5"),
        }
    }
}
