use std::fmt;
use std::sync::{Arc, OnceLock};

use chrono::NaiveDate;

use super::{Priority, Status};
use crate::log::{Field, Kind, Record};
use crate::sorting::sort_by_key;
use crate::text::{fold_for_search, one_line};
use crate::time::{Instant, LAST_INSTANT, Rule, Series, When};
use crate::{Id, Version};

/// The value of a flag, or of a set's member.
pub(crate) const YES: &str = "yes";
/// The value of `deleted` where the task's creation was undone. Otherwise it is the id of the task
/// that was deleted: this one, or the ancestor that took it along.
pub(crate) const UNDONE: &str = "undone";

/// A task, or a milestone: the two share their numbers and most of their fields.
///
/// `parent` and `after` are as stored. [`Book`](crate::Book) gives them with cycles cut.
#[derive(Debug)]
pub struct Task {
    pub id: Id,
    pub number: u32,
    pub title: String,
    pub status: Status,
    pub priority: Priority,
    pub start: Option<When>,
    pub due: Option<When>,
    pub project: Option<Id>,
    pub milestone: Option<Id>,
    pub tags: Vec<String>,
    pub waiting_on: Option<String>,
    pub done_when: Option<String>,
    pub deleted: bool,
    pub order: f64,
    pub created: Instant,
    /// When it last changed. Reordering doesn't count.
    pub touched: Instant,
    /// Oldest first.
    pub completions: Vec<Completion>,
    pub(crate) parent: Option<Id>,
    pub(crate) after: Vec<Id>,
    pub(crate) occurrence: Option<Box<Occurrence>>,
    pub(crate) record: Arc<Record>,
    search_text: OnceLock<String>,
}

/// Where a repeating task stands in its series.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Occurrence {
    pub series: Series,
    /// The date that the rule gave. Rescheduling doesn't change it.
    pub date: NaiveDate,
    /// How many of the series are behind it.
    pub count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Completion {
    pub at: Instant,
    /// Which occurrence of a repeating task it was.
    pub occurrence: Option<NaiveDate>,
    /// Whether it came with an import, and so is not activity.
    pub imported: bool,
}

/// The stored completion of an occurrence. The highest `count` of the present series decides the next
/// date, so a device that is behind can't pull it back.
pub(crate) struct Rolled {
    pub at: Instant,
    pub next: NaiveDate,
    pub count: u32,
    pub series: String,
}

impl Rolled {
    pub fn parse(stored: &str) -> Option<Self> {
        let mut parts = stored.splitn(4, ' ');
        let at = instant(parts.next()?)?;
        let next = When::from_iso(parts.next()?)?.date;
        Some(Self {
            at,
            next,
            count: parts.next()?.parse().ok()?,
            series: parts.next()?.to_owned(),
        })
    }
}

impl fmt::Display for Rolled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} {} {} {}",
            self.at, self.next, self.count, self.series
        )
    }
}

impl Occurrence {
    /// The edit that completes it.
    pub fn completion(&self, at: Instant, next: NaiveDate) -> (Field, Option<String>) {
        let rolled = Rolled {
            at,
            next,
            count: self.count.saturating_add(1),
            series: self.series_name(),
        };
        (Field::Done(self.date), Some(rolled.to_string()))
    }

    /// Tells this series' completions from those of a rule that the task had before.
    fn series_name(&self) -> String {
        crate::text::hex(&hmac_sha256::Hash::hash(self.series.to_string().as_bytes())[..4])
    }

    /// The date that a stored completion rolled on to.
    pub fn next_in(stored: &str) -> Option<NaiveDate> {
        Rolled::parse(stored).map(|rolled| rolled.next)
    }
}

fn instant(stored: &str) -> Option<Instant> {
    stored
        .parse()
        .ok()
        .filter(|at| (0..=LAST_INSTANT).contains(at))
}

impl Task {
    pub(crate) const HIGHEST_NUMBER: u32 = 999_999_999;

    /// There is no task until the change that created it has arrived.
    pub(super) fn new(record: &Arc<Record>) -> Option<Self> {
        let birth = record
            .tips(&Field::Number)
            .first()
            .filter(|_| matches!(record.kind, Kind::Task | Kind::Milestone))?;
        let number = birth
            .value
            .as_ref()?
            .parse()
            .ok()
            .filter(|number| (1..=Self::HIGHEST_NUMBER).contains(number))?;
        let mut task = Self {
            id: record.id,
            number,
            title: String::new(),
            status: Status::default(),
            priority: Priority::default(),
            start: None,
            due: None,
            project: None,
            milestone: None,
            tags: Vec::new(),
            waiting_on: None,
            done_when: None,
            deleted: false,
            order: number.into(),
            created: birth.at,
            touched: birth.at,
            completions: Vec::new(),
            parent: None,
            after: Vec::new(),
            occurrence: None,
            record: record.clone(),
            search_text: OnceLock::new(),
        };
        let from_import =
            |change: Id| change == birth.change && record.get(&Field::ImportKey).is_some();
        let mut rolled = Vec::new();
        for tip in record.winners() {
            if !tip.field.is_bookkeeping() {
                task.touched = task.touched.max(tip.at);
            }
            let Some(value) = tip.value.as_deref() else {
                continue;
            };
            let imported = || from_import(tip.change);
            match &tip.field {
                Field::Title => task.title = one_line(value),
                Field::Status => task.status = Status::from_stored(Some(value)),
                Field::Priority => task.priority = Priority::from_stored(Some(value)),
                Field::Start => task.start = When::from_iso(value),
                Field::Due => task.due = When::from_iso(value),
                Field::Project => task.project = Id::parse(value),
                Field::Milestone => task.milestone = Id::parse(value),
                Field::Parent => task.parent = Id::parse(value),
                Field::Tag(tag) => task.tags.push(one_line(tag)),
                Field::After(id) => task.after.push(*id),
                Field::WaitingOn => task.waiting_on = Some(one_line(value)),
                Field::DoneWhen => task.done_when = Some(one_line(value)),
                Field::Deleted => task.deleted = true,
                Field::Order => {
                    task.order = value
                        .parse()
                        .ok()
                        .filter(|n: &f64| n.is_finite())
                        .unwrap_or(task.order)
                }
                Field::Created => task.created = instant(value).unwrap_or(task.created),
                Field::Closed if task.status == Status::Done => {
                    task.completions.extend(instant(value).map(|at| Completion {
                        at,
                        occurrence: None,
                        imported: imported(),
                    }));
                }
                Field::Done(date) => {
                    let Some(done) = Rolled::parse(value) else {
                        continue;
                    };
                    task.completions.push(Completion {
                        at: done.at,
                        occurrence: Some(*date),
                        imported: imported(),
                    });
                    rolled.push(done);
                }
                _ => {}
            }
        }
        sort_by_key(&mut task.completions, |completion| completion.at);
        if let Some(series) = record.get(&Field::Repeat).and_then(Series::parse) {
            task.roll_forward(series, &rolled);
        }
        Some(task)
    }

    fn roll_forward(&mut self, series: Series, completions: &[Rolled]) {
        let mut occurrence = Occurrence {
            series,
            date: series.due.date,
            count: 0,
        };
        let name = occurrence.series_name();
        if let Some(latest) = completions
            .iter()
            .filter(|c| c.series == name)
            .max_by_key(|c| (c.count, c.next))
        {
            (occurrence.date, occurrence.count) = (latest.next, latest.count);
        }
        let moved = |field: Field| self.record.get(&field).map(When::from_iso);
        // A plain date is the series' own, unless a device that didn't know of the repeat has moved it.
        let [start, due] =
            [self.start, self.due].map(|plain| plain.filter(|_| occurrence.count == 0));
        self.due = moved(Field::DueOf(occurrence.date))
            .flatten()
            .or(due)
            .or(Some(series.due.on(occurrence.date)));
        self.start = moved(Field::StartOf(occurrence.date))
            .unwrap_or(start.or(series.start_of(occurrence.date)));
        self.occurrence = Some(Box::new(occurrence));
    }

    pub fn is_milestone(&self) -> bool {
        self.record.kind == Kind::Milestone
    }

    pub fn is_open(&self) -> bool {
        self.status.is_open() && !self.deleted
    }

    pub fn is_waiting(&self) -> bool {
        self.is_open() && self.waiting_on.is_some()
    }

    pub fn is_overdue(&self, today: NaiveDate) -> bool {
        self.is_open() && self.due.is_some_and(|due| due.date < today)
    }

    pub fn description(&self) -> &str {
        self.record.get(&Field::Text).unwrap_or_default()
    }

    pub fn repeat(&self) -> Option<Rule> {
        self.occurrence
            .as_ref()
            .map(|occurrence| occurrence.series.rule)
    }

    /// Its parent and prerequisites as stored, whether or not they exist or form a cycle.
    pub fn stored_links(&self) -> (Option<Id>, &[Id]) {
        (self.parent, &self.after)
    }

    pub fn version(&self) -> Version {
        Version(self.record.clone())
    }

    /// When it was finished, if it is done and that is known.
    pub fn done_at(&self) -> Option<Instant> {
        self.completions
            .iter()
            .find(|completion| completion.occurrence.is_none())
            .map(|completion| completion.at)
    }

    pub(crate) fn is_imported(&self) -> bool {
        self.record.get(&Field::ImportKey).is_some()
    }

    pub(crate) fn waiting_since(&self) -> Instant {
        self.record
            .tips(&Field::WaitingOn)
            .first()
            .map_or(self.created, |tip| tip.at)
    }

    pub fn search_text(&self) -> &str {
        self.search_text.get_or_init(|| {
            let texts = self
                .record
                .tips(&Field::Text)
                .iter()
                .filter_map(|tip| tip.value.as_deref());
            let lines = [
                Some(self.title.as_str()),
                self.waiting_on.as_deref(),
                self.done_when.as_deref(),
            ];
            let lines = lines
                .into_iter()
                .chain([self.record.get(&Field::Quote)])
                .flatten();
            let all: Vec<&str> = lines
                .chain(self.tags.iter().map(String::as_str))
                .chain(texts)
                .collect();
            fold_for_search(&all.join("\n"))
        })
    }
}

impl PartialEq for Task {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.record, &other.record) || self.record == other.record
    }
}
