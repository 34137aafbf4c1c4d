//! Tasks that meet some conditions.

use std::collections::HashSet;
use std::sync::Arc;

use chrono::NaiveDate;

use super::agenda::is_planned_by;
use super::condition::{Condition, is_blocked};
use super::importance::Ranking;
use super::order::sort_by_urgency;
use super::ownership::Reader;
use super::relations::blockers;
use super::shelf::{self, Shelf};
use super::sorting::Sort;
use super::visits::{self, Visit};
use super::{Book, milestones, project_filter};
use crate::argument;
use crate::arrange::Arrange;
use crate::error::Result;
use crate::field::Status;
use crate::id::Id;
use crate::model::{Completion, Key, Task};
use crate::strings::{clip, items, normalize, tag_name};
use crate::time::Period;

const LONGEST_IN_FULL: i64 = 366;

/// Each filter is in the words of whoever asks.
#[derive(Clone, Debug, Default)]
pub struct ListQuery {
    pub project: Option<String>,
    /// One, or several of which any will do.
    pub status: Option<String>,
    pub due: Option<String>,
    /// Lists the completions in this period instead.
    pub done: Option<String>,
    pub tag: Option<String>,
    pub milestone: Option<String>,
    pub priority: Option<String>,
    pub parent: Option<String>,
    pub assignee: Option<String>,
    pub blocked: Option<bool>,
    pub sort: Option<String>,
}

/// What a list's `status` can name. The released [`Shelf`] has no room for more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    On(Shelf),
    Blocked,
}

#[derive(Default)]
pub struct List {
    pub selections: Vec<Selection>,
    /// The period, where it lists completions.
    pub done_in: Option<Period>,
    /// What the filters were understood as.
    pub conditions: Vec<Condition>,
    /// Without one, the most urgent is first, or the latest completion.
    pub sort: Option<Sort>,
    pub rows: Vec<ListRow>,
    /// How many more would be listed if their projects were not archived.
    pub in_archived: usize,
    /// For each task that is ready but someone else's, that one's name.
    pub owned_by_others: Vec<String>,
    /// For today's list: the unlisted tasks that must come before those in it, most important first.
    pub blocking: Vec<Arc<Task>>,
}

pub struct ListRow {
    pub task: Arc<Task>,
    pub completion: Option<Completion>,
    /// Where it stands for an occurrence other than the present one.
    pub other: Option<Visit>,
}

impl ListRow {
    /// With the dates of the occurrence that it stands for.
    pub fn as_task(&self) -> Arc<Task> {
        self.other
            .as_ref()
            .map_or(self.task.clone(), Visit::as_task)
    }
}

impl Selection {
    pub const OPEN: Self = Self::On(Shelf::Open);
    const READY: Self = Self::On(Shelf::Ready);

    fn parse_all(text: &str) -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for word in items(text).flat_map(|item| item.split('|')) {
            let selection = match &*normalize(&clip(word, 40)) {
                "blocked" | "先行待ち" | "ブロック中" => Self::Blocked,
                _ => Self::On(Shelf::parse(word)?),
            };
            if !all.contains(&selection) {
                all.push(selection);
            }
        }
        Ok(all)
    }

    /// Asked about some days, open tasks include the appointments of those days that are over.
    fn tasks(self, book: &Book, is_of_days: bool) -> Result<Vec<Arc<Task>>> {
        let mut tasks = Vec::new();
        match self {
            Self::On(shelf) => tasks = shelf::tasks(book, shelf)?,
            Self::Blocked => {
                for task in shelf::tasks(book, Shelf::Open)? {
                    if is_blocked(book, &task)? {
                        tasks.push(task);
                    }
                }
            }
        }
        if is_of_days && self == Self::OPEN {
            tasks.extend(
                book.tasks(Key::OPEN)?
                    .into_iter()
                    .filter(|task| task.is_past()),
            );
        }
        Ok(tasks)
    }
}

pub fn list(book: &Book, reader: &Reader, query: &ListQuery) -> Result<List> {
    let mut list = List {
        selections: Selection::parse_all(query.status.as_deref().unwrap_or_default())?,
        conditions: conditions(book, reader, query)?,
        sort: query.sort.as_deref().map(Sort::parse).transpose()?,
        ..List::default()
    };
    let days = list
        .conditions
        .iter()
        .find_map(|condition| condition.days(book));
    if let Some(period) = &query.done {
        list.take_completions(book, period)?;
    } else {
        // Whoever names an assignee asks for that one's work.
        let reader = Some(reader).filter(|_| query.assignee.is_none());
        list.take_selected(book, reader, days.is_some(), query.project.is_some())?;
    }
    if let Some(days) = days.filter(|_| list.done_in.is_none()) {
        let is_today = |condition: &Condition| matches!(condition, Condition::Today);
        let is_of_today = list.conditions.iter().any(is_today);
        list.rows = each_occurrence(book, list.rows, days, is_of_today);
        if is_of_today {
            list.blocking = blocking(book, &list.rows)?;
        }
    }
    if list.selections == [Selection::READY] {
        list.sort = list.sort.or(Some(Sort::IMPORTANCE));
    }
    if let Some(sort) = list.sort {
        sort.arrange(book, &mut list.rows, ListRow::as_task)?;
    }
    Ok(list)
}

impl List {
    fn admits(&self, book: &Book, task: &Arc<Task>) -> Result<bool> {
        for condition in &self.conditions {
            if !condition.holds(book, task)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// With a `reader`, what is ready is only what is that one's, or nobody's.
    fn take_selected(
        &mut self,
        book: &Book,
        reader: Option<&Reader>,
        is_of_days: bool,
        names_project: bool,
    ) -> Result<()> {
        if self.selections.is_empty() {
            self.selections.push(Selection::OPEN);
        }
        let shows_archived = names_project || self.selections.contains(&Selection::On(Shelf::All));
        // What is ready comes last, since another status may list it whoever's it is.
        let mut selections = self.selections.clone();
        selections.arrange_by_key(|&selection| selection == Selection::READY);
        let mut tasks = Vec::new();
        let mut taken = HashSet::new();
        for &selection in &selections {
            let reader = reader.filter(|_| selection == Selection::READY);
            for task in selection.tasks(book, is_of_days)? {
                if !self.admits(book, &task)? || !taken.insert(task.id) {
                    continue;
                }
                if !shows_archived && task.is_open() && book.is_archived(&task) {
                    self.in_archived += 1;
                } else if let Some(reader) = reader
                    && let Some(owner) = reader.other_owner(book, &task)?
                {
                    self.owned_by_others.push(owner);
                } else {
                    tasks.push(task);
                }
            }
        }
        if selections.len() > 1 {
            sort_by_urgency(&mut tasks);
        }
        let row = |task: Arc<Task>| ListRow {
            task,
            completion: None,
            other: None,
        };
        self.rows = tasks.into_iter().map(row).collect();
        Ok(())
    }

    fn take_completions(&mut self, book: &Book, period: &str) -> Result<()> {
        const DONE: Selection = Selection::On(Shelf::Only(Status::Done));
        if !matches!(self.selections[..], [] | [DONE | Selection::On(Shelf::All)]) {
            refuse!(
                Invalid in argument::DONE,
                "lists completions, so leave status out.",
                "完了したものの一覧なので、status は指定しないでください。"
            );
        }
        let period = book.past_phrases().period(period);
        let period = period.map_err(|error| error.in_argument(argument::DONE))?;
        self.selections = vec![DONE];
        self.done_in = Some(period);
        for done in shelf::completions(book, period)? {
            if self.admits(book, &done.task)? {
                self.rows.push(ListRow {
                    task: done.task,
                    completion: Some(done.completion),
                    other: None,
                });
            }
        }
        Ok(())
    }
}

/// A repeating task has a row for each time that it comes up. Over more than a year, it has only the first.
fn each_occurrence(
    book: &Book,
    rows: Vec<ListRow>,
    days: Period,
    keeps_present: bool,
) -> Vec<ListRow> {
    let most = if days.count_days() > LONGEST_IN_FULL {
        1
    } else {
        usize::MAX
    };
    let mut all = Vec::new();
    for ListRow { task, .. } in rows {
        let mut visits = visits::during(book, &task, days);
        let is_late_or_planned = task.is_overdue(book.today) || is_planned_by(&task, book.today);
        if visits.is_empty()
            || keeps_present && is_late_or_planned && !visits.iter().any(Visit::is_present)
        {
            visits.insert(0, Visit::present(&task));
        }
        all.extend(visits.into_iter().take(most).map(|visit| ListRow {
            task: task.clone(),
            completion: None,
            other: (!visit.is_present()).then_some(visit),
        }));
    }
    all.arrange_by_key(|row| {
        let dates = row
            .other
            .as_ref()
            .map_or(row.task.dates(), |visit| visit.dates);
        let (day, time) = dates
            .main()
            .map_or((NaiveDate::MAX, None), |when| (when.date, when.time));
        let urgency = (day, row.task.priority, time.is_none(), time);
        // Closed ones stay behind, in the order that they have.
        let is_closed = !row.task.status.is_open();
        (is_closed, (!is_closed).then_some(urgency))
    });
    all
}

fn blocking(book: &Book, rows: &[ListRow]) -> Result<Vec<Arc<Task>>> {
    let mut known: HashSet<Id> = rows.iter().map(|row| row.task.id).collect();
    let mut pending: Vec<Arc<Task>> = rows.iter().map(|row| row.task.clone()).collect();
    let mut blocking = Vec::new();
    while let Some(task) = pending.pop() {
        for blocker in blockers(book, &task)? {
            if task.is_open() && known.insert(blocker.id) {
                pending.push(blocker.clone());
                blocking.push(blocker);
            }
        }
    }
    if blocking.len() > 1 {
        Ranking::new(book)?.sort(&mut blocking);
    }
    Ok(blocking)
}

fn conditions(book: &Book, reader: &Reader, query: &ListQuery) -> Result<Vec<Condition>> {
    let mut conditions = Vec::new();
    let mut project = None;
    if let Some(name) = &query.project {
        project = project_filter(book, name)?;
        conditions.push(Condition::Project(project));
    }
    if let Some(text) = &query.due {
        conditions.push(Condition::on_due_date(book, text)?);
    }
    if let Some(tag) = &query.tag {
        conditions.push(Condition::Tag(normalize(&tag_name(&clip(tag, 200)))));
    }
    if let Some(name) = &query.milestone {
        conditions.push(Condition::Milestone(milestones::named(
            book, name, project,
        )?));
    }
    if let Some(text) = &query.priority {
        conditions.push(Condition::on_priority(text)?);
    }
    if let Some(text) = &query.parent {
        conditions.push(Condition::on_parent(book, text)?);
    }
    if let Some(text) = &query.assignee {
        conditions.push(Condition::on_assignee(text, &reader.hand.actor));
    }
    conditions.extend(query.blocked.map(Condition::Blocked));
    Ok(conditions)
}
