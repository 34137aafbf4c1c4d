//! Adding and updating tasks.

use std::collections::HashSet;
use std::sync::Arc;

use super::draft::{Draft, Values};
use crate::log::{Field, Kind};
use crate::text::{checked_line, checked_text};
use crate::{Id, Priority, Result, Status, Task, TaskInput, limits};

impl Draft<'_> {
    pub(super) fn add(&mut self, inputs: &[TaskInput]) -> Result<()> {
        check_count(inputs.len())?;
        // All are born first, so that one can name a later one.
        for input in inputs {
            let (id, mut values) = (self.new_id(), self.birth()?);
            values.push((
                Field::Title,
                Some(title("title", input.title.as_deref().unwrap_or_default())?),
            ));
            values.push((
                Field::Quote,
                checked_text("quote", input.quote.as_deref().unwrap_or_default().trim())?,
            ));
            self.set(id, Kind::Task, values)?;
            self.subjects.push(id);
        }
        let ids = self.subjects.clone();
        for (&id, input) in ids.iter().zip(inputs) {
            self.edit(id, input)
                .map_err(|error| which(error, inputs.len(), input.title.as_deref()))?;
        }
        ids.iter().try_for_each(|&id| self.say_added(id))?;
        self.warn_of_clashes(&ids)
    }

    pub(super) fn update(&mut self, inputs: &[(String, TaskInput)]) -> Result<()> {
        let tasks = self.living(inputs.iter().map(|(reference, _)| reference))?;
        self.subjects = tasks.iter().map(|task| task.id).collect();
        for (task, (reference, input)) in tasks.iter().zip(inputs) {
            self.open(task.id, input.opened.as_ref())?;
            self.edit(task.id, input)
                .map_err(|error| which(error, inputs.len(), Some(reference)))?;
        }
        let (mut moved, mut closed) = (Vec::new(), Vec::new());
        for before in distinct(tasks) {
            self.say_changes(self.book.lang.pick("updated", "更新"), &before)?;
            let after = self.task(before.id)?;
            if (before.start, before.due, before.milestone, &before.after)
                != (after.start, after.due, after.milestone, &after.after)
            {
                moved.push(before.id);
            }
            if before.is_open() && !after.is_open() {
                closed.push(after);
            }
        }
        self.report_on_closing(&closed)?;
        self.warn_of_clashes(&moved)
    }

    /// The tasks that references name, deleted or not.
    pub(super) fn named<'r>(
        &self,
        references: impl ExactSizeIterator<Item = &'r String>,
    ) -> Result<Vec<Arc<Task>>> {
        check_count(references.len())?;
        references
            .map(|reference| {
                self.book
                    .resolve(reference)
                    .map_err(|error| error.about("id"))
            })
            .collect()
    }

    pub(super) fn living<'r>(
        &self,
        references: impl ExactSizeIterator<Item = &'r String>,
    ) -> Result<Vec<Arc<Task>>> {
        let tasks = self.named(references)?;
        tasks.iter().try_for_each(|task| self.check_alive(task))?;
        Ok(tasks)
    }

    pub(super) fn check_alive(&self, task: &Task) -> Result<()> {
        if task.deleted {
            let name = self.book.name(task)?;
            refuse!(
                "{name} is deleted. Restore it first, with undo_complete_task.",
                "{name} は削除されています。先に undo_complete_task で復元してください。"
            );
        }
        Ok(())
    }

    pub(super) fn edit(&mut self, id: Id, input: &TaskInput) -> Result<()> {
        let task = self.task(id)?;
        if task.is_milestone() {
            check_fits_milestone(input)?;
        }
        self.set_on(&task, plain_values(input)?)?;
        let description = input
            .description
            .as_deref()
            .map(|text| ("description", text));
        self.set_text(id, task.record.kind, description, input.append.as_deref())?;
        self.link(id, input)?;
        self.schedule(id, input)?;
        match input.status.as_deref().map(str::trim) {
            Some("") => self.set_status(id, Status::default()),
            Some(status) => self.set_status(id, Status::parse(status)?),
            None => Ok(()),
        }
    }
}

fn plain_values(input: &TaskInput) -> Result<Values> {
    let mut values = Values::new();
    if let Some(text) = &input.title {
        values.push((Field::Title, Some(title("title", text)?)));
    }
    if let Some(text) = input.priority.as_deref().map(str::trim) {
        values.push((
            Field::Priority,
            if text.is_empty() {
                None
            } else {
                Priority::parse(text)?.stored()
            },
        ));
    }
    for (field, text) in [
        (Field::WaitingOn, &input.waiting_on),
        (Field::DoneWhen, &input.done_when),
    ] {
        if let Some(text) = text {
            values.push((field.clone(), checked_line(&field.to_string(), text)?));
        }
    }
    Ok(values)
}

pub(super) fn title(argument: &str, text: &str) -> Result<String> {
    checked_line(argument, text)?.ok_or_else(|| {
        error!(
            "{argument}: is empty. Give it some words.",
            "{argument}: 空です。内容を入力してください。"
        )
    })
}

pub(crate) fn check_count(count: usize) -> Result<()> {
    match count {
        0 => refuse!(
            "No task was named. Give at least one.",
            "タスクが指定されていません。1件以上指定してください。"
        ),
        1..=limits::TASKS_PER_CALL => Ok(()),
        _ => refuse!(
            "{count} tasks are more than the 1,000 that one call takes. Split it, or use an import.",
            "1回に扱えるのは1,000件までです（{count}件）。分けるか、取り込みを使ってください。"
        ),
    }
}

fn check_fits_milestone(input: &TaskInput) -> Result<()> {
    let TaskInput {
        priority,
        start,
        repeat,
        tags,
        parent,
        after,
        milestone,
        waiting_on,
        ..
    } = input;
    if [
        priority, start, repeat, tags, parent, after, milestone, waiting_on,
    ]
    .iter()
    .any(|field| field.is_some())
    {
        refuse!(
            "That is a milestone. It takes only title, description, project, due, status and done_when.",
            "これはマイルストーンです。変更できるのは title、description、project、due、status、done_when だけです。"
        );
    }
    Ok(())
}

/// Among several tasks, an error says which one it is about.
fn which(error: crate::Error, count: usize, name: Option<&str>) -> crate::Error {
    match name.filter(|_| count > 1) {
        Some(name) => error.about(crate::text::clip(name, 40)),
        None => error,
    }
}

pub(super) fn distinct(mut tasks: Vec<Arc<Task>>) -> Vec<Arc<Task>> {
    let mut seen = HashSet::new();
    tasks.retain(|task| seen.insert(task.id));
    tasks
}
