//! What matters today, across projects. A task is in the first of these lists that it belongs to.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::agenda::{is_in, is_planned_by};
pub use super::day_items::{Ground, Item};
use super::day_items::{first_at_a_time, timed};
use super::history::{self, HistoryEntry, HistoryQuery};
use super::importance::Ranking;
use super::notice::{Marks, Notice};
use super::ownership::{Reader, is_delegated, is_person};
use super::relations::{blockers, parent};
use super::schedule::{self, Load, Role, ScheduleQuery};
use super::shelf::is_ready;
use super::visits::Visit;
use super::{Book, Scope, alarms};

use crate::error::Result;
use crate::field::{Priority, Status};
use crate::id::Id;
use crate::model::Task;
use crate::store::Span;
use crate::time::{DAY, Instant, LAST_INSTANT, Period, add_days};

const SILENT_DAYS: i64 = 3;
const MOST_READY: usize = 3;
const MOST_LOADED: usize = 500;
const MOST_NEWS: usize = 5;

pub struct Today {
    pub load: Load,
    /// The overdue tasks with no plan, which come on top of that load.
    pub uncounted: Vec<Arc<Task>>,
    /// The last change of all, where that is days ago.
    pub silent_since: Option<Instant>,
    /// In clock order, after what takes all day.
    pub timed: Vec<Item>,
    /// These and the following are most important first.
    pub missed: Vec<Item>,
    pub to_do: Vec<Item>,
    pub doing: Vec<Item>,
    pub ready: Vec<Item>,
    /// The highest priority among the ready tasks past those.
    pub more_ready: Option<Priority>,
    pub tomorrow: Option<Item>,
    pub news: Option<News>,
}

/// What others did since the reader last looked.
pub struct News {
    pub notice: Notice,
    /// The latest of it, latest first.
    pub entries: Vec<HistoryEntry>,
}

impl Today {
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        let lists = [
            &self.timed,
            &self.missed,
            &self.to_do,
            &self.doing,
            &self.ready,
        ];
        lists.into_iter().flatten().chain(&self.tomorrow)
    }
}

pub(crate) fn today(
    book: &Book,
    ranking: &Ranking,
    scope: Scope,
    reader: &Reader,
) -> Result<Today> {
    let mut today = lists(book, ranking, scope, reader)?;
    today.silent_since = silent_since(book)?;
    if book.env.is_page {
        // The page loads history on demand. Asking for all at once spares it a round for each task.
        let first = today.items().take(MOST_LOADED).map(|item| item.task());
        let with_history =
            first.filter(|task| task.status == Status::Doing || !task.description().is_empty());
        history::events_of_each(book, with_history.map(|task| task.id))?;
    }
    Ok(today)
}

/// All of it that needs no history.
pub fn lists(book: &Book, ranking: &Ranking, scope: Scope, reader: &Reader) -> Result<Today> {
    let period = Period {
        first: book.today,
        last: add_days(book.today, 1),
    };
    let hours = book.routine.hours;
    let schedule = schedule::schedule(
        book,
        ScheduleQuery {
            period,
            scope,
            hours,
        },
    )?;
    let open = ranking.open_where(|task| scope.shows(book, task) && !task.is_appointment());
    let (day, next_day) = (&schedule.days[0], &schedule.days[1]);
    let mut uncounted = schedule.overdue.clone();
    uncounted.retain(|task| !task.is_milestone() && !is_delegated(book, task));
    let mut today = Today {
        load: day.load,
        uncounted,
        silent_since: None,
        timed: timed(book, day, &open),
        missed: Vec::new(),
        to_do: Vec::new(),
        doing: Vec::new(),
        ready: Vec::new(),
        more_ready: None,
        tomorrow: first_at_a_time(timed(book, next_day, &open), next_day),
        news: None,
    };

    for item in today
        .timed
        .iter_mut()
        .filter(|item| item.ground != Ground::Appointment)
    {
        item.serves = ranking.serves(book, item.task());
    }
    let present = today.timed.iter().filter(|item| item.visit.is_present());
    let has_a_time: HashSet<Id> = present.map(|item| item.task().id).collect();
    let untimed = day.entries.iter().filter(|entry| entry.hours.is_none());
    let others = untimed.filter(|entry| entry.role == Role::Due && !entry.visit.is_present());
    let other_occurrences: Vec<&Visit> = others.map(|entry| &entry.visit).collect();
    for task in open.iter().filter(|task| !has_a_time.contains(&task.id)) {
        let item = |ground: Ground| Item {
            serves: ranking.serves(book, task),
            points: ranking.points(task),
            ..Item::new(Visit::present(task), ground)
        };
        let mut occurrences = other_occurrences.iter();
        if alarms::is_missed(book, task) {
            today.missed.push(item(Ground::MissedReminder));
        } else if let Some(ground) = ground_of_today(book, task) {
            today.to_do.push(item(ground));
        } else if let Some(&visit) = occurrences.find(|visit| visit.task.id == task.id) {
            today.to_do.push(Item {
                visit: visit.clone(),
                ..item(Ground::Due)
            });
        } else if task.status == Status::Doing {
            today.doing.push(item(Ground::Doing));
        } else if today
            .more_ready
            .is_none_or(|highest| task.priority < highest)
            && is_worth_starting(book, ranking, reader, task)?
        {
            if today.ready.len() < MOST_READY {
                today.ready.push(item(Ground::Ready));
            } else {
                today.more_ready = Some(task.priority);
            }
        }
    }
    Ok(today)
}

fn ground_of_today(book: &Book, task: &Task) -> Option<Ground> {
    let today = Period::day(book.today);
    if task.is_overdue(book.today) {
        Some(Ground::Overdue)
    } else if is_in(task.due, today) {
        Some(Ground::Due)
    } else if is_planned_by(task, book.today) {
        Some(Ground::Planned)
    } else {
        is_in(task.start, today).then_some(Ground::Starts)
    }
}

/// A chore waits for its day, a plan or a set time is kept, and a parent's work is in its subtasks.
fn is_worth_starting(book: &Book, ranking: &Ranking, reader: &Reader, task: &Task) -> Result<bool> {
    let has_its_day = !task.is_work() || task.plan.is_some() || task.slot().is_some();
    if has_its_day
        || !ranking.needs.of(task).is_empty()
        || !is_ready(book, task)?
        || is_held_by_a_parent(book, task)?
    {
        return Ok(false);
    }
    // The report is about the person's day, whoever reads it.
    Ok(reader
        .other_owner(book, task)?
        .is_none_or(|owner| is_person(book, &owner)))
}

/// Whether something that it is part of waits, starts later, or is blocked from outside.
fn is_held_by_a_parent(book: &Book, task: &Task) -> Result<bool> {
    let mut above = parent(book, task)?;
    while let Some(whole) = above.filter(|whole| whole.is_open()) {
        let starts_later = whole.start.is_some_and(|start| start.date > book.today);
        let is_blocked = blockers(book, &whole)?
            .iter()
            .any(|blocker| blocker.parent != Some(whole.id));
        if whole.is_waiting() || starts_later || is_blocked {
            return Ok(true);
        }
        above = parent(book, &whole)?;
    }
    Ok(false)
}

fn silent_since(book: &Book) -> Result<Option<Instant>> {
    let Some(began) = book.head.recording_since else {
        return Ok(None);
    };
    // A short reach first, since most lists were written to lately.
    let mut reach = DAY / 16;
    loop {
        let from = book.clock.now - reach;
        let events = book.store.events(Span::Time(from..LAST_INSTANT + 1))?;
        let last = events.iter().map(|event| event.stamp.at).max();
        if last.is_some() || from <= began {
            return Ok(last.filter(|&at| book.clock.days_since(at) >= SILENT_DAYS));
        }
        reach *= 2;
    }
}

/// It then counts as seen.
pub(crate) fn news(book: &Book, actor: &str, marks: &mut Marks) -> Result<Option<News>> {
    let Some((notice, positions)) = marks.skim(book, actor)? else {
        return Ok(None);
    };
    let entries = latest_entries(book, actor, positions)?;
    Ok(Some(News { notice, entries }))
}

fn latest_entries(
    book: &Book,
    actor: &str,
    positions: RangeInclusive<u64>,
) -> Result<Vec<HistoryEntry>> {
    let query = HistoryQuery {
        news_for: Some((actor.to_owned(), positions)),
        limit: MOST_NEWS,
        ..HistoryQuery::default()
    };
    Ok(history::page(book, &query)?.entries)
}
