//! The orders that a list can be asked for.

use std::cmp::Reverse;
use std::sync::Arc;

use super::Book;
use super::importance::Ranking;
use crate::argument;
use crate::arrange::Arrange;
use crate::error::Result;
use crate::lang::Bilingual;
use crate::model::Task;
use crate::strings::{clip, lookup, normalize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sort {
    by: By,
    is_reversed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum By {
    Importance,
    Due,
    Priority,
    Created,
    Updated,
    Title,
    Number,
}

const WORDS: [(&str, By); 7] = [
    (
        "importance|important|rank|urgency|重要度|重要",
        By::Importance,
    ),
    ("due|due_date|deadline|date|期限", By::Due),
    ("priority|優先度", By::Priority),
    ("created|added|newest|作成|作成日", By::Created),
    ("updated|modified|changed|recent|更新|更新日", By::Updated),
    ("title|name|タイトル|名前", By::Title),
    ("number|id|番号", By::Number),
];

impl Sort {
    pub const IMPORTANCE: Self = Self {
        by: By::Importance,
        is_reversed: false,
    };

    /// A minus in front reverses it.
    pub fn parse(text: &str) -> Result<Self> {
        let shown = clip(text, 40);
        let words = normalize(&shown);
        let Some(by) = lookup(&WORDS, words.trim_start_matches('-')) else {
            refuse!(
                Invalid in argument::SORT,
                "\"{shown}\" is unknown. It takes importance, due, priority, created, updated, title or number; -due reverses.",
                "「{shown}」は使えません。importance、due、priority、created、updated、title、number のいずれかです。-due で逆順になります。"
            );
        };
        Ok(Self {
            by,
            is_reversed: words.starts_with('-'),
        })
    }

    pub fn label(self) -> Bilingual {
        let (usual, reversed) = match self.by {
            By::Importance => (
                ("most important first", "重要な順"),
                ("least important first", "重要でない順"),
            ),
            By::Due => (
                ("soonest due first", "期限の早い順"),
                ("latest due first", "期限の遅い順"),
            ),
            By::Priority => (
                ("highest priority first", "優先度の高い順"),
                ("lowest priority first", "優先度の低い順"),
            ),
            By::Created => (("newest first", "新しい順"), ("oldest first", "古い順")),
            By::Updated => (
                ("last changed first", "更新の新しい順"),
                ("last changed last", "更新の古い順"),
            ),
            By::Title => (
                ("by title", "タイトル順"),
                ("by title, reversed", "タイトルの逆順"),
            ),
            By::Number => (
                ("by number", "番号順"),
                ("highest number first", "番号の大きい順"),
            ),
        };
        let (en, ja) = if self.is_reversed { reversed } else { usual };
        Bilingual::new(en, ja)
    }

    /// Ties keep the order that they had. What has no due date stays last by that date, either way.
    pub fn arrange<T>(
        self,
        book: &Book,
        rows: &mut [T],
        task: impl Fn(&T) -> Arc<Task>,
    ) -> Result<()> {
        match self.by {
            By::Importance => {
                let ranking = Ranking::new(book)?;
                self.by_key(rows, |row| ranking.key(&task(row)));
            }
            By::Due => {
                self.by_key(rows, |row| {
                    task(row)
                        .due
                        .map(|due| (due.date, due.time.is_none(), due.time))
                });
                rows.arrange_by_key(|row| task(row).due.is_none());
            }
            By::Priority => self.by_key(rows, |row| task(row).priority),
            By::Created => self.by_key(rows, |row| Reverse((task(row).created, task(row).number))),
            By::Updated => self.by_key(rows, |row| Reverse(task(row).touched)),
            By::Title => self.by_key(rows, |row| normalize(&task(row).title)),
            By::Number => self.by_key(rows, |row| task(row).number),
        }
        Ok(())
    }

    fn by_key<T, K: Ord>(self, rows: &mut [T], key: impl Fn(&T) -> K) {
        if self.is_reversed {
            rows.arrange_by_key(|row| Reverse(key(row)));
        } else {
            rows.arrange_by_key(key);
        }
    }
}
