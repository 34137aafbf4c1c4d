//! "Since you last looked". It goes by order of arrival, so an old offline edit is still news.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Book;
use super::folding::{ActorCount, by_actor, fold};
use crate::error::Result;
use crate::store::Span;
use crate::strings::clip;
use crate::sync::Cursor;

/// An actor's own edits move its marks only once they are this many, which spares most writes a file.
const OWN_EDITS_TO_REREAD: usize = 16;

/// What one actor knows. Hosts keep it outside the database, so that a read is never a commit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marks {
    /// Up to here it has had a notice. A new actor has none.
    told: Option<Cursor>,
    /// Up to here it has read the changes themselves.
    seen: u64,
    /// Where its last reading of them began, for that reading's further pages.
    reading_from: u64,
    /// The day on which each topic last had a summary.
    topics: BTreeMap<String, String>,
}

/// What others have changed.
pub struct Notice {
    pub changes: usize,
    pub actors: Vec<ActorCount>,
}

impl Marks {
    /// A new actor, or one whose marks are from another log, starts at the end.
    fn settle(&mut self, book: &Book) -> Result<Cursor> {
        if let Some(told) = self.told
            && told.fits(book.store)?
        {
            return Ok(told);
        }
        let end = Cursor::end(book.store)?;
        self.told = Some(end);
        self.seen = end.position;
        self.reading_from = end.position;
        Ok(end)
    }

    /// What others have changed since the last notice. It is given once.
    pub(crate) fn take_notice(&mut self, book: &Book, actor: &str) -> Result<Option<Notice>> {
        let told = self.settle(book)?.position;
        if told == book.head.position {
            return Ok(None);
        }
        let events = book
            .store
            .events(Span::Positions(told + 1..=book.head.position))?;
        let has_news = events.iter().any(|event| event.stamp.actor != actor);
        if has_news || events.len() >= OWN_EDITS_TO_REREAD {
            self.told = Some(Cursor::end(book.store)?);
        }
        if !has_news {
            return Ok(None);
        }
        let mut news = fold(book, &events, None);
        news.retain(|run| run.stamp.actor != actor);
        Ok((!news.is_empty()).then(|| Notice {
            changes: news.len(),
            actors: by_actor(news.iter().map(|run| &run.stamp)),
        }))
    }

    /// The positions of the changes not yet read, which now count as seen.
    pub(crate) fn begin_reading(&mut self, book: &Book) -> Result<RangeInclusive<u64>> {
        self.settle(book)?;
        self.reading_from = self.seen;
        self.seen = book.head.position;
        self.told = Some(Cursor::end(book.store)?);
        self.last_reading(book)
    }

    /// The positions that the last reading covered, for its further pages.
    pub(crate) fn last_reading(&mut self, book: &Book) -> Result<RangeInclusive<u64>> {
        self.settle(book)?;
        Ok(self.reading_from + 1..=self.seen)
    }

    /// Notes that a topic was asked about, and says whether that is the first time today.
    pub(super) fn is_first_today(&mut self, book: &Book, topic: Option<&str>) -> bool {
        let today = book.today.to_string();
        self.topics.retain(|_, day| *day == today);
        topic.is_some_and(|topic| self.topics.insert(clip(topic, 200), today).is_none())
    }
}
