//! Statuses and priorities, with the words that mean them.

use serde::{Deserialize, Serialize};

use crate::text::{clip, fold, lookup};
use crate::{Lang, Result};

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
    pub const ALL: [Self; 4] = [Self::Todo, Self::Doing, Self::Done, Self::Dropped];

    pub fn parse(text: &str) -> Result<Self> {
        const WORDS: [(&str, Status); 4] = [
            (
                "todo|to do|open|new|pending|not started|backlog|planned|next up|needs action|未着手|未完了|予定",
                Status::Todo,
            ),
            (
                "doing|in progress|inprogress|in process|started|active|wip|ongoing|作業中|進行中|対応中|着手",
                Status::Doing,
            ),
            (
                "done|complete|completed|finished|closed|resolved|完了|済|済み|完了済み",
                Status::Done,
            ),
            (
                "dropped|cancelled|canceled|abandoned|won't do|wontfix|中止|キャンセル|取りやめ",
                Status::Dropped,
            ),
        ];
        let shown = clip(text, 40);
        lookup(&WORDS, &fold(&shown).replace(['_', '-'], " ")).ok_or_else(|| {
            error!(
                "status: \"{shown}\" is unknown. It takes todo, doing, done or dropped; for a wait, set waiting_on.",
                "status: 「{shown}」は使えません。未着手、作業中、完了、中止 のいずれかです。待ちは waiting_on に書きます。"
            )
        })
    }

    /// The English label is also what the log stores.
    pub fn label(self, lang: Lang) -> &'static str {
        lang.pick(
            ["todo", "doing", "done", "dropped"],
            ["未着手", "作業中", "完了", "中止"],
        )[self as usize]
    }

    pub(crate) fn from_stored(value: Option<&str>) -> Self {
        Self::ALL
            .into_iter()
            .find(|status| Some(status.label(Lang::En)) == value)
            .unwrap_or_default()
    }

    /// The default is stored as no value.
    pub(crate) fn stored(self) -> Option<String> {
        (self != Self::default()).then(|| self.label(Lang::En).to_owned())
    }

    pub fn is_open(self) -> bool {
        self <= Self::Doing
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

    pub fn parse(text: &str) -> Result<Self> {
        const WORDS: [(&str, u8); 5] = [
            (
                "1|p1|high|highest|urgent|critical|h|高|高い|最高|緊急|至急",
                1,
            ),
            ("2|p2|やや高", 2),
            ("3|p3|medium|normal|med|m|none|中|普通|通常", 3),
            ("4|p4|やや低", 4),
            ("5|p5|low|lowest|l|低|低い|最低", 5),
        ];
        let shown = clip(text, 40);
        lookup(&WORDS, &fold(&shown)).map(Self).ok_or_else(|| {
            error!(
                "priority: \"{shown}\" is unknown. It takes 1 (high) to 5 (low), or high, medium or low.",
                "priority: 「{shown}」は使えません。1（高）から5（低）、または 高、中、低 で指定してください。"
            )
        })
    }

    pub(crate) fn from_stored(value: Option<&str>) -> Self {
        value
            .and_then(|value| Self::try_from(value.parse::<u8>().ok()?).ok())
            .unwrap_or_default()
    }

    pub(crate) fn stored(self) -> Option<String> {
        (self != Self::default()).then(|| self.0.to_string())
    }

    pub fn level(self) -> u8 {
        self.0
    }

    pub fn label(self, lang: Lang) -> &'static str {
        let labels = lang.pick(
            ["High", "Above normal", "Normal", "Below normal", "Low"],
            ["高", "やや高", "中", "やや低", "低"],
        );
        labels[usize::from(self.0) - 1]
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
        (1..=5)
            .contains(&level)
            .then_some(Self(level))
            .ok_or("expected a priority from 1 to 5")
    }
}
