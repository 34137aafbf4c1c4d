//! Finds the tasks that a command names.

use std::collections::HashSet;
use std::sync::Arc;

use chrono::NaiveDate;

use super::draft::Draft;
use super::task_edit::{Given, TaskRef};
use crate::argument;
use crate::error::Result;
use crate::limits::check_task_count;
use crate::model::Task;
use crate::query::agenda::is_planned_by;
use crate::query::shelf::{self, Shelf};
use crate::query::{Book, visits};
use crate::strings::{clip, lookup, normalize};

/// A task that a command is about, or one of its occurrences.
#[derive(Clone)]
pub(super) struct Subject {
    pub task: Arc<Task>,
    pub occurrence: Option<NaiveDate>,
}

/// A word that stands for several tasks. Appointments are never among them.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Group {
    Overdue,
    /// Due today, or planned for it.
    Today,
    DueToday,
}

impl Group {
    pub fn named(reference: &TaskRef) -> Option<Self> {
        let Given::Words(words) = reference else {
            return None;
        };
        let names = [
            ("overdue|期限切れ", Self::Overdue),
            ("today|今日", Self::Today),
        ];
        lookup(&names, &normalize(&clip(words, 20)))
    }

    pub fn members(self, draft: &mut Draft) -> Result<Vec<Subject>> {
        let book = &draft.book;
        let is_due_today = |task: &Task| task.due.is_some_and(|due| due.date == book.today);
        let mut tasks = shelf::tasks(book, Shelf::Open)?;
        tasks.retain(|task| !task.is_appointment() && !book.is_archived(task));
        tasks.retain(|task| match self {
            Self::Overdue => task.is_overdue(book.today),
            Self::Today => is_due_today(task) || is_planned_by(task, book.today),
            Self::DueToday => is_due_today(task),
        });
        if tasks.is_empty() {
            draft.reply.unchanged(match self {
                Self::Overdue => book
                    .lang
                    .pick("| nothing is overdue", "| 期限切れのタスクはありません"),
                Self::Today => book.lang.pick(
                    "| no task is due or planned today",
                    "| 今日が期限・実行日のタスクはありません",
                ),
                Self::DueToday => book
                    .lang
                    .pick("| no task is due today", "| 今日が期限のタスクはありません"),
            });
        }
        let subject = |task: Arc<Task>| Subject {
            task,
            occurrence: None,
        };
        Ok(tasks.into_iter().map(subject).collect())
    }
}

/// It may be deleted.
pub(super) fn one(book: &Book, reference: &TaskRef) -> Result<Subject> {
    let found = match reference {
        Given::Value(id) => book.existing(*id).map(|task| (task, None)),
        Given::Words(words) => visits::resolve(book, words),
    };
    let (task, occurrence) = found.map_err(|error| error.in_argument(argument::ID))?;
    Ok(Subject { task, occurrence })
}

/// Each once, deleted or not.
pub(super) fn all(draft: &mut Draft, references: &[TaskRef]) -> Result<Vec<Subject>> {
    check_task_count(references.len())?;
    let mut subjects = Vec::new();
    for reference in references {
        match Group::named(reference) {
            Some(group) => subjects.extend(group.members(draft)?),
            None => subjects.push(one(&draft.book, reference)?),
        }
        check_task_count(subjects.len().max(1))?;
    }
    let mut seen = HashSet::new();
    subjects.retain(|subject| seen.insert((subject.task.id, subject.occurrence)));
    Ok(subjects)
}

impl Subject {
    /// For what can only be done to all of a series.
    pub fn whole(self, book: &Book) -> Result<Arc<Task>> {
        if self.occurrence.is_some() {
            let label = book.label(&self.task)?;
            refuse!(
                NotAllowed in argument::ID,
                "one occurrence of {label} can only be moved, completed or skipped (status: skip). Without the @, the call would apply to every occurrence.",
                "{label} の1回分にできるのは、移動、完了、スキップ（status: skip）だけです。@ を外すと、すべての回が対象になります。";
                "One occurrence of {label} can only be moved, completed or skipped. Open all occurrences to change the rest.",
                "{label}の1回分にできるのは、移動、完了、スキップだけです。ほかの変更は、繰り返し全体を開いて行ってください。"
            );
        }
        Ok(self.task)
    }
}

pub(super) fn check_alive(book: &Book, task: &Task) -> Result<()> {
    check_not_erased(book, task)?;
    if task.deleted {
        let name = book.name(task)?;
        refuse!(
            NotAllowed,
            "{name} is deleted. Restore it first, with undo_complete_task.",
            "{name} は削除されています。先に undo_complete_task で復元してください。";
            "{name} is deleted. Restore it first.",
            "{name}は削除されています。先に復元してください。"
        );
    }
    Ok(())
}

pub(super) fn check_not_erased(book: &Book, task: &Task) -> Result<()> {
    if task.is_erased() {
        let label = book.label(task)?;
        refuse!(
            NotAllowed,
            "{label} was erased for good, and can't be restored or changed.",
            "{label} は完全に消去されています。復元も変更もできません。"
        );
    }
    Ok(())
}

pub(super) fn distinct(mut tasks: Vec<Arc<Task>>) -> Vec<Arc<Task>> {
    let mut seen = HashSet::new();
    tasks.retain(|task| seen.insert(task.id));
    tasks
}

/// Whether a reference is to a task of the same command, as `$1` is.
pub(super) fn is_relative(reference: &TaskRef) -> bool {
    matches!(reference, Given::Words(words) if words.trim().starts_with('$'))
}

/// A task that is linked to.
pub(super) fn linked_to(draft: &Draft, reference: &TaskRef) -> Result<Arc<Task>> {
    let words = match reference {
        Given::Value(id) => return draft.task(*id),
        Given::Words(words) => words.trim(),
    };
    let Some(place) = words.strip_prefix('$') else {
        return draft.book.resolve(words);
    };
    let index = place
        .parse::<usize>()
        .ok()
        .and_then(|place| place.checked_sub(1));
    let Some(&id) = index.and_then(|index| draft.subjects.get(index)) else {
        let count = draft.subjects.len();
        refuse!(
            NotFound,
            "this call has only $1 to ${count}.",
            "この呼び出しで使えるのは $1 から ${count} までです。"
        );
    };
    draft.task(id)
}
