//! What every picker does with its answer: says what it would come to, and stores it.

use std::sync::Arc;

use handler_domain::command::placing::Held;
use handler_domain::command::{Operation, TaskEdit, Written};
use handler_domain::field::TaskField;
use handler_domain::query::visits::Visit;
use handler_domain::text::clip;
use handler_domain::{Book, Result, Task};
use handler_layout::form;
use leptos::prelude::*;

use crate::platform::Draft;
use crate::state::{Question, Tasks, Workspace, edit_of, rehearse};

const TITLE_CHARS: usize = 60;

#[derive(Clone, Copy)]
pub struct Answering {
    workspace: Workspace,
    question: StoredValue<Question>,
    pub tasks: Tasks,
    pub field: TaskField,
    /// What is in its box. A reload keeps it for when the same question is next asked.
    pub typed: RwSignal<String>,
    /// Why the last answer was not taken.
    pub refusal: RwSignal<Option<String>>,
}

impl Answering {
    pub fn new(workspace: Workspace, question: Question) -> Self {
        let draft = match question.targets[..] {
            [held] if !workspace.tasks.shows_sample() => Some(Draft::new(
                &held.task.to_string(),
                &format!("field-{}", question.field.name()),
            )),
            _ => None,
        };
        let answering = Self {
            workspace,
            tasks: workspace.tasks,
            field: question.field,
            question: StoredValue::new(question),
            typed: RwSignal::new(draft.as_ref().and_then(Draft::text).unwrap_or_default()),
            refusal: RwSignal::default(),
        };
        if let Some(draft) = draft {
            let kept = draft.clone();
            Effect::new(move || kept.keep_unless_empty(&answering.typed.read()));
            on_cleanup(move || draft.discard());
        }
        Effect::watch(
            move || answering.typed.track(),
            move |(), _, _| answering.refusal.set(None),
            false,
        );
        answering
    }

    /// Each with the dates of the occurrence that is meant.
    pub fn subjects(self, book: &Book) -> Result<Vec<Arc<Task>>> {
        let targets = self.question.get_value().targets;
        let subject =
            |held: &Held| Ok(Visit::of(&book.existing(held.task)?, held.occurrence).as_task());
        targets.iter().map(subject).collect()
    }

    /// The field, and whose it is.
    pub fn title(self) -> String {
        let lang = self.tasks.lang();
        let subjects = self
            .tasks
            .read(|book| self.subjects(book))
            .unwrap_or_default();
        match &subjects[..] {
            [task] => format!(
                "{} · {}",
                form::label(self.field, task.is_appointment(), lang),
                clip(&task.title, TITLE_CHARS)
            ),
            all => tr!(
                lang,
                "{} · {} tasks",
                "{} · {}件のタスク",
                form::label(self.field, false, lang),
                all.len()
            ),
        }
    }

    fn operation(self, words: &str, most: usize) -> Operation {
        let question = self.question.read_value();
        let edit = TaskEdit {
            keeps_length: question.puts_off,
            ..TaskEdit::of_words(self.field, words)
        };
        edit_of(&question.targets[..question.targets.len().min(most)], &edit)
    }

    /// The first task as these words would leave it.
    pub fn outcome(self, book: &Book, words: &str) -> Result<Option<Arc<Task>>> {
        let Written { commit, .. } = rehearse(book, &self.operation(words, 1))?;
        let first = self.subjects(book)?.into_iter().next();
        let occurrence = self
            .question
            .read_value()
            .targets
            .first()
            .and_then(|held| held.occurrence);
        let mut changed = commit.entities.iter().filter_map(|(_, after)| after.task());
        let own = changed.find(|task| first.as_ref().is_some_and(|first| first.id == task.id));
        Ok(own
            .map(|task| Visit::of(task, occurrence).as_task())
            .or(first))
    }

    /// Stores an answer unless it would be refused, and says which.
    pub fn apply(self, words: &str) -> bool {
        let operation = self.operation(words, usize::MAX);
        if let Err(error) = self.tasks.try_read(|book| rehearse(book, &operation)) {
            self.refusal.set(Some(self.tasks.explain(&error)));
            return false;
        }
        self.refusal.set(None);
        self.tasks.dispatch(operation);
        true
    }

    pub fn answer(self, words: &str) {
        if self.apply(words) {
            self.close();
        }
    }

    pub fn close(self) {
        self.workspace.dialogs.close();
    }
}

#[component]
pub fn Refusal(answering: Answering) -> impl IntoView {
    view! { <p class="late" role="alert">{move || answering.refusal.get()}</p> }
}
