//! Completing, reopening, deleting and restoring.

use std::sync::Arc;

use super::Draft;
use super::tasks::distinct;
use crate::log::Field;
use crate::read::Style;
use crate::text::plural;
use crate::{Id, Result, Status, Task};

impl Draft<'_> {
    /// A repeating task is never done: it rolls forward.
    pub(super) fn set_status(&mut self, id: Id, status: Status) -> Result<()> {
        let task = self.task(id)?;
        let now = self.stamp.at;
        let Some(occurrence) = task
            .occurrence
            .as_ref()
            .filter(|_| status == Status::Done && task.status != status)
        else {
            let mut values = vec![(Field::Status, status.stored())];
            if status != task.status {
                values.push((Field::Closed, (!status.is_open()).then(|| now.to_string())));
            }
            return self.set_on(&task, values);
        };
        let (series, calendar) = (occurrence.series, &self.book.settings.calendar);
        let first = series.next(occurrence.date, self.book.today, calendar);
        let mut coming = std::iter::successors(Some(first), |&date| {
            Some(series.next(date, date, calendar)).filter(|&next| next > date)
        });
        let next = coming
            .find(|&date| date != occurrence.date && task.record.get(&Field::Done(date)).is_none());
        let values = vec![
            occurrence.completion(now, next.unwrap_or(first)),
            (Field::Status, None),
            (Field::Closed, None),
        ];
        self.set_on(&task, values)
    }

    pub(super) fn complete_all(&mut self, references: &[String]) -> Result<()> {
        let lang = self.book.lang;
        let mut closed = Vec::new();
        for before in distinct(self.living(references.iter())?) {
            self.set_status(before.id, Status::Done)?;
            let task = self.task(before.id)?;
            if !self.has_changed(task.id) {
                self.reply.unchanged(
                    &tr!(
                        lang,
                        "{} | already done",
                        "{} | すでに完了",
                        self.book.name(&task)?
                    ),
                    lang,
                );
                continue;
            }
            let next = task
                .due
                .filter(|_| task.is_open())
                .map(|due| self.book.when(due, Style::Full));
            self.say(
                lang.pick("completed", "完了"),
                &task,
                &next
                    .map(|due| tr!(lang, "next due {due}", "次回 {due}"))
                    .unwrap_or_default(),
            )?;
            closed.extend(Some(task).filter(|task| !task.is_open()));
        }
        self.report_on_closing(&closed)
    }

    /// Says what is still open under tasks that were just closed, and what they set free.
    pub(super) fn report_on_closing(&mut self, closed: &[Arc<Task>]) -> Result<()> {
        let lang = self.book.lang;
        let mut freed = Vec::new();
        for task in closed {
            let mut left = if task.is_milestone() {
                self.book.linked(task)?
            } else {
                self.book.descendants(task)?
            };
            left.retain(|task| task.is_open());
            if !left.is_empty() {
                let (label, names) = (self.book.label(task)?, self.book.some_names(&left, 5)?);
                self.reply.note(match task.is_milestone() {
                    true => tr!(
                        lang,
                        "open tasks of {label}: {names}",
                        "{label} の未完了のタスク: {names}"
                    ),
                    false => tr!(
                        lang,
                        "open subtasks of {label}: {names}",
                        "{label} の未完了のサブタスク: {names}"
                    ),
                });
            }
            for dependent in self.book.dependents(task)? {
                if self.book.blockers(&dependent)?.is_empty() {
                    freed.push(dependent);
                }
            }
        }
        if !freed.is_empty() {
            self.reply.note(tr!(
                lang,
                "unblocked: {}",
                "着手できるようになりました: {}",
                self.book.some_names(&distinct(freed), 5)?
            ));
        }
        Ok(())
    }

    pub(super) fn reopen_all(&mut self, references: &[String]) -> Result<()> {
        for task in distinct(self.named(references.iter())?) {
            if task.deleted {
                self.restore(&task)?;
                continue;
            }
            match task
                .completions
                .iter()
                .rev()
                .find_map(|completion| completion.occurrence)
            {
                _ if !task.is_open() => self.set_status(task.id, Status::Todo)?,
                Some(date) if task.repeat().is_some() => {
                    self.set_on(&task, vec![(Field::Done(date), None)])?
                }
                _ => {}
            }
            self.say_changes(self.book.lang.pick("reopened", "再開"), &task)?;
        }
        Ok(())
    }

    fn restore(&mut self, task: &Task) -> Result<()> {
        let mark = task.record.get(&Field::Deleted);
        let mut subtasks = self.book.descendants(task)?;
        subtasks.retain(|subtask| subtask.record.get(&Field::Deleted) == mark);
        self.mark_deleted(
            self.book.lang.pick("restored", "復元"),
            task,
            &subtasks,
            None,
        )
    }

    pub(super) fn delete_all(&mut self, references: &[String]) -> Result<()> {
        for task in distinct(self.named(references.iter())?) {
            if task.deleted {
                let lang = self.book.lang;
                self.reply.unchanged(
                    &tr!(
                        lang,
                        "{} | already deleted",
                        "{} | すでに削除済み",
                        self.book.name(&task)?
                    ),
                    lang,
                );
                continue;
            }
            // It has just gone with its parent, and must come back with it.
            if self.has_changed(task.id) {
                continue;
            }
            let mut subtasks = self.book.descendants(&task)?;
            subtasks.retain(|subtask| !subtask.deleted);
            self.mark_deleted(
                self.book.lang.pick("deleted", "削除"),
                &task,
                &subtasks,
                Some(task.id),
            )?;
        }
        Ok(())
    }

    fn mark_deleted(
        &mut self,
        verb: &str,
        task: &Task,
        subtasks: &[Arc<Task>],
        by: Option<Id>,
    ) -> Result<()> {
        let values = vec![(Field::Deleted, by.map(|id| id.to_string()))];
        subtasks
            .iter()
            .try_for_each(|subtask| self.set_on(subtask, values.clone()))?;
        self.set_on(task, values)?;
        let (count, s) = (subtasks.len(), plural(subtasks.len()));
        let details = if count == 0 {
            String::new()
        } else {
            tr!(
                self.book.lang,
                "with {count} subtask{s}",
                "サブタスク{count}件を含む"
            )
        };
        self.say(verb, task, &details)
    }
}
