//! "Since you last looked". It goes by order of arrival, so an old offline edit is still news.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Book;
use super::folding::{ActorCount, by_actor, fold};
use crate::error::Result;
use crate::log::{Event, Hand};
use crate::store::Span;
use crate::strings::clip;
use crate::sync::Cursor;

/// An actor's own edits move its marks only once they are this many, which spares most writes a file.
const OWN_EDITS_TO_REREAD: usize = 16;
/// What was told and never read stops being news once this many changes have followed.
const LAPSES_AFTER: u64 = 1_000;
const MOST_CONVERSATIONS: usize = 32;

/// What one actor knows. Hosts keep it outside the database, so that a read is never a commit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marks {
    /// That of whichever conversation moved last. A new one begins there.
    #[serde(flatten)]
    latest: Look,
    /// By their marks, the most recent last.
    #[serde(default)]
    conversations: Vec<(String, Look)>,
    /// Up to here, a notice outside any conversation has told what other actors did.
    #[serde(default)]
    told_to_all: u64,
    /// The day on which each topic last had a summary.
    topics: BTreeMap<String, String>,
}

/// How far one reader has come in the log.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Look {
    /// Up to here it has had a notice. A new reader has none.
    told: Option<Cursor>,
    /// Up to here it has read the changes themselves.
    seen: u64,
    /// Where its last reading of them began, for that reading's further pages.
    reading_from: u64,
    /// Whether that reading was a report's, which may have left lines to `last_look`.
    #[serde(default)]
    is_skimmed: bool,
}

/// What others have changed.
pub struct Notice {
    pub changes: usize,
    pub actors: Vec<ActorCount>,
    /// Changes under this name are those of its other conversations.
    pub reader: String,
}

impl Marks {
    /// A new actor, or one whose marks are from another log, starts at the end.
    fn look(&mut self, book: &Book) -> Result<Look> {
        let mark = book.conversation.map(|own| own.to_string());
        let mut known = self.conversations.iter();
        let own = known.find(|(other, _)| Some(other) == mark.as_ref());
        let look = own.map_or(self.latest, |&(_, look)| look);
        if let Some(told) = look.told
            && told.fits(book.store)?
        {
            if own.is_none() {
                self.keep(book, look);
            }
            return Ok(look);
        }
        let end = Cursor::end(book.store)?;
        let look = Look {
            told: Some(end),
            seen: end.position,
            reading_from: end.position,
            is_skimmed: false,
        };
        self.told_to_all = 0;
        self.keep(book, look);
        Ok(look)
    }

    fn keep(&mut self, book: &Book, look: Look) {
        self.latest = look;
        if let Some(conversation) = book.conversation {
            let mark = conversation.to_string();
            self.conversations.retain(|(other, _)| *other != mark);
            self.conversations.push((mark, look));
            if self.conversations.len() > MOST_CONVERSATIONS {
                self.conversations.remove(0);
            }
        }
    }

    /// Once there is something new, it counts all that `last_look` would then show. It is given once.
    pub(crate) fn take_notice(&mut self, book: &Book, actor: &str) -> Result<Option<Notice>> {
        let reader = book.hand_of(actor);
        let mut look = self.look(book)?;
        let told = look.told.unwrap_or_default().position;
        let mut events = arrived(book, told + 1..=book.head.position)?;
        let is_by_others = |event: &Event| !event.stamp.is_from(&reader);
        let is_untold =
            |event: &Event| event.position > self.told_to_all || event.stamp.actor == actor;
        let has_others = events.iter().any(is_by_others);
        let has_news = events
            .iter()
            .any(|event| is_by_others(event) && is_untold(event));
        if !has_others && events.len() < OWN_EDITS_TO_REREAD {
            return Ok(None);
        }
        look.told = Some(Cursor::end(book.store)?);
        if look.seen == told && !has_others {
            look.seen = book.head.position;
        } else if told.saturating_sub(look.seen) > LAPSES_AFTER {
            look.seen = told;
        }
        let mut notice = None;
        if has_news {
            events.extend(arrived(book, look.seen + 1..=told)?);
            notice = count(book, &events, reader);
            look.is_skimmed &= notice.is_none();
            if book.conversation.is_none() {
                self.told_to_all = book.head.position;
            }
        }
        self.keep(book, look);
        Ok(notice)
    }

    /// For a report: what others changed, and at which positions. It counts as seen.
    pub(crate) fn skim(
        &mut self,
        book: &Book,
        actor: &str,
    ) -> Result<Option<(Notice, RangeInclusive<u64>)>> {
        let look = self.look(book)?;
        let unseen = look.seen + 1..=book.head.position;
        let Some(notice) = count(book, &arrived(book, unseen.clone())?, book.hand_of(actor)) else {
            return Ok(None);
        };
        self.read(book, look.seen, true)?;
        Ok(Some((notice, unseen)))
    }

    /// The positions of the changes not yet read in full, which now count as seen.
    pub(crate) fn begin_reading(&mut self, book: &Book) -> Result<RangeInclusive<u64>> {
        let look = self.look(book)?;
        let from = if look.is_skimmed {
            look.reading_from
        } else {
            look.seen
        };
        self.read(book, from, false)?;
        self.last_reading(book)
    }

    fn read(&mut self, book: &Book, reading_from: u64, is_skimmed: bool) -> Result<()> {
        let look = Look {
            told: Some(Cursor::end(book.store)?),
            seen: book.head.position,
            reading_from,
            is_skimmed,
        };
        self.keep(book, look);
        Ok(())
    }

    /// The positions that the last reading covered, for its further pages.
    pub(crate) fn last_reading(&mut self, book: &Book) -> Result<RangeInclusive<u64>> {
        let look = self.look(book)?;
        Ok(look.reading_from + 1..=look.seen)
    }

    /// Notes that a topic was asked about, and says whether that is the first time today.
    pub(super) fn is_first_today(&mut self, book: &Book, topic: Option<&str>) -> bool {
        let today = book.today.to_string();
        self.topics.retain(|_, day| *day == today);
        topic.is_some_and(|topic| self.topics.insert(clip(topic, 200), today).is_none())
    }
}

fn arrived(book: &Book, positions: RangeInclusive<u64>) -> Result<Vec<Event>> {
    if positions.is_empty() {
        return Ok(Vec::new());
    }
    book.store.events(Span::Positions(positions))
}

fn count(book: &Book, events: &[Event], reader: Hand) -> Option<Notice> {
    let mut news = fold(book, events, None);
    news.retain(|run| !run.stamp.is_from(&reader));
    (!news.is_empty()).then(|| Notice {
        changes: news.len(),
        actors: by_actor(news.iter().map(|run| &run.stamp)),
        reader: reader.actor,
    })
}
