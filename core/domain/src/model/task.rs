use std::sync::{Arc, OnceLock};

use chrono::NaiveDate;

use super::Occurrence;
use crate::arrange::Arrange;
use crate::field::{Priority, Status, TaskField};
use crate::id::Id;
use crate::log::stored::Rolled;
use crate::log::{EntityKind, Field, Property, Record, Stored, Tip, Version};
use crate::strings::{normalize_for_search, one_line};
use crate::time::{Instant, Length, Minutes, Reminder, Repeat, Rule, Series, When};

/// A task, or a milestone: the two share their numbers and most of their fields.
///
/// `parent` and `after` are as stored. [`Book`](crate::Book) gives them with cycles cut.
#[derive(Clone, Debug)]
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
    #[doc(hidden)]
    pub plan: Option<When>,
    #[doc(hidden)]
    pub estimate: Option<Minutes>,
    #[doc(hidden)]
    pub remind: Option<Reminder>,
    #[doc(hidden)]
    pub assignee: Option<String>,
    /// That of an appointment, which begins at `due`.
    pub(crate) length: Option<Length>,
    pub(super) is_past: bool,
    pub(crate) parent: Option<Id>,
    pub(crate) after: Vec<Id>,
    pub(crate) occurrence: Option<Box<Occurrence>>,
    pub(crate) record: Arc<Record>,
    search_text: OnceLock<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Completion {
    pub at: Instant,
    /// Which occurrence of a repeating task it was.
    pub occurrence: Option<NaiveDate>,
    /// Whether it came with an import, and so is not activity.
    pub imported: bool,
}

impl Task {
    pub(crate) const HIGHEST_NUMBER: u32 = 999_999_999;

    /// There is no task until the change that created it has arrived.
    pub(super) fn new(record: &Arc<Record>) -> Option<Self> {
        if !matches!(record.kind, EntityKind::Task | EntityKind::Milestone) {
            return None;
        }
        let birth = record.winner(Property::Number)?;
        let number = u32::decode(birth.value.as_ref()?)?;
        if !(1..=Self::HIGHEST_NUMBER).contains(&number) {
            return None;
        }
        let mut task = Self::blank(record, number, birth.at);
        // One pass, since a list or a search reads thousands of tasks.
        for tip in record.winners() {
            if !tip.field.is_bookkeeping() {
                task.touched = task.touched.max(tip.at);
            }
            if let Some(stored) = &tip.value {
                task.take(&tip.field, stored);
            }
        }
        let rolled = task.gather_completions(record, birth);
        if let Some(series) = record.value::<Series>(TaskField::Repeat) {
            task.occurrence = Some(Box::new(Occurrence::after(series, &rolled)));
        }
        let dates = task
            .occurrence_date()
            .map_or(task.dates(), |date| task.dates_of(date));
        task.set_dates(dates);
        Some(task)
    }

    fn blank(record: &Arc<Record>, number: u32, born: Instant) -> Self {
        Self {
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
            created: born,
            touched: born,
            completions: Vec::new(),
            plan: None,
            estimate: None,
            remind: None,
            assignee: None,
            length: None,
            is_past: false,
            parent: None,
            after: Vec::new(),
            occurrence: None,
            record: record.clone(),
            search_text: OnceLock::new(),
        }
    }

    /// A field without a member of its own is read from the record when it is asked for.
    fn take(&mut self, field: &Field, stored: &str) {
        match field {
            Field::Task(TaskField::Title) => self.title = one_line(stored),
            Field::Task(TaskField::Status) => {
                self.status = Status::decode(stored).unwrap_or_default()
            }
            Field::Task(TaskField::Priority) => {
                self.priority = Priority::decode(stored).unwrap_or_default()
            }
            Field::Task(TaskField::Start) => self.start = When::decode(stored),
            Field::Task(TaskField::Due) => self.due = When::decode(stored),
            Field::Task(TaskField::Appointment) => self.length = Length::decode(stored),
            Field::Task(TaskField::Plan) => self.plan = When::decode(stored),
            Field::Task(TaskField::Estimate) => self.estimate = Minutes::decode(stored),
            Field::Task(TaskField::Remind) => self.remind = Reminder::decode(stored),
            Field::Task(TaskField::Project) => self.project = Id::decode(stored),
            Field::Task(TaskField::Milestone) => self.milestone = Id::decode(stored),
            Field::Task(TaskField::Parent) => self.parent = Id::decode(stored),
            Field::Task(TaskField::WaitingOn) => self.waiting_on = Some(one_line(stored)),
            Field::Task(TaskField::DoneWhen) => self.done_when = Some(one_line(stored)),
            Field::Task(TaskField::Assignee) => self.assignee = Some(one_line(stored)),
            Field::Tag(tag) => self.tags.push(one_line(tag)),
            Field::After(id) => self.after.push(*id),
            Field::Property(Property::Deleted | Property::Erased) => self.deleted = true,
            Field::Property(Property::Order) => {
                self.order = f64::decode(stored).unwrap_or(self.order)
            }
            Field::Property(Property::Created) => {
                self.created = Instant::decode(stored).unwrap_or(self.created)
            }
            _ => {}
        }
    }

    /// Gives those of occurrences, with their skips.
    fn gather_completions(&mut self, record: &Record, birth: &Tip) -> Vec<Rolled> {
        let completion = |tip: &Tip, at: Instant, occurrence: Option<NaiveDate>| Completion {
            at,
            occurrence,
            imported: tip.change == birth.change && record.has(Property::ImportKey),
        };
        let mut rolled = Vec::new();
        for tip in record.winners() {
            let Some(stored) = &tip.value else { continue };
            match &tip.field {
                Field::Property(Property::Closed) if self.status == Status::Done => {
                    if let Some(at) = Instant::decode(stored) {
                        self.completions.push(completion(tip, at, None));
                    }
                }
                Field::Done(date) => {
                    if let Some(done) = Rolled::decode(stored) {
                        self.completions.push(completion(tip, done.at, Some(*date)));
                        rolled.push(done);
                    }
                }
                Field::Skipped(_) => rolled.extend(Rolled::decode(stored)),
                _ => {}
            }
        }
        self.completions.arrange_by_key(|completion| completion.at);
        rolled
    }

    pub fn is_milestone(&self) -> bool {
        self.record.kind == EntityKind::Milestone
    }

    /// Whether a field applies to it. A milestone has only some.
    #[doc(hidden)]
    pub fn has_field(&self, field: TaskField) -> bool {
        !self.is_milestone() || field.entry().on_milestones
    }

    pub fn is_open(&self) -> bool {
        self.status.is_open() && !self.deleted && !self.is_past
    }

    /// Whether its texts are gone for good. It is then deleted too.
    #[doc(hidden)]
    pub fn is_erased(&self) -> bool {
        self.deleted && self.record.is_erased_task()
    }

    pub fn is_waiting(&self) -> bool {
        self.is_open() && self.waiting_on.is_some()
    }

    pub fn is_overdue(&self, today: NaiveDate) -> bool {
        self.is_open() && !self.is_appointment() && self.due.is_some_and(|due| due.date < today)
    }

    pub fn description(&self) -> &str {
        self.record
            .words(TaskField::Description)
            .unwrap_or_default()
    }

    /// A field that is a line of free text.
    pub(crate) fn line(&self, field: TaskField) -> Option<String> {
        self.record.words(field).map(one_line)
    }

    /// Of several days of a month, it has only the first.
    pub fn repeat(&self) -> Option<Rule> {
        Some(self.full_repeat()?.rule)
    }

    #[doc(hidden)]
    pub fn full_repeat(&self) -> Option<Repeat> {
        Some(self.occurrence.as_ref()?.repeat())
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
        let whole = self
            .completions
            .iter()
            .find(|done| done.occurrence.is_none());
        whole.map(|done| done.at)
    }

    pub(crate) fn is_imported(&self) -> bool {
        self.record.has(Property::ImportKey)
    }

    pub(crate) fn waiting_since(&self) -> Instant {
        let wait = self.record.winner(TaskField::WaitingOn);
        wait.map_or(self.created, |tip| tip.at)
    }

    pub fn search_text(&self) -> &str {
        self.search_text.get_or_init(|| {
            let searched = TaskField::all().filter(|field| field.entry().is_searched);
            let texts: Vec<String> = searched.flat_map(|field| self.texts_of(field)).collect();
            normalize_for_search(&texts.join("\n"))
        })
    }

    /// The words in a field: each tag, or each version of a description in conflict.
    fn texts_of(&self, field: TaskField) -> Vec<String> {
        match field {
            TaskField::Tags => self.tags.clone(),
            TaskField::Description => {
                let versions = self.record.contenders(&Field::TEXT).into_iter();
                versions
                    .filter_map(|version| version.value.map(str::to_owned))
                    .collect()
            }
            single => self
                .record
                .words(single)
                .map(str::to_owned)
                .into_iter()
                .collect(),
        }
    }
}

impl PartialEq for Task {
    fn eq(&self, other: &Self) -> bool {
        let is_same_record =
            Arc::ptr_eq(&self.record, &other.record) || self.record == other.record;
        is_same_record && (self.due, self.is_past) == (other.due, other.is_past)
    }
}
