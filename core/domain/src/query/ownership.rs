//! Whose a task is: who it is assigned to, and who has it in progress.

use super::{Book, undone};
use crate::env::{Author, Source};
use crate::error::Result;
use crate::field::{Status, TaskField};
use crate::log::{Hand, Stamp, Via};
use crate::model::Task;
use crate::store::Span;
use crate::strings::normalize;

/// Whoever asks.
#[derive(Clone, Debug)]
pub struct Reader {
    pub hand: Hand,
    /// Whether it is a coding agent, which works on its own rather than beside the person.
    works_alone: bool,
}

impl Reader {
    pub fn new(book: &Book, author: &Author) -> Self {
        Self {
            hand: book.hand_of(&book.actor(author)),
            works_alone: matches!(
                &author.source,
                Source::Assistant {
                    folder: Some(_),
                    ..
                }
            ),
        }
    }

    pub fn person(book: &Book) -> Self {
        Self::new(book, &Author::person(Source::Page))
    }

    /// Whoever else a task is assigned to, or has it in progress.
    pub(super) fn other_owner(&self, book: &Book, task: &Task) -> Result<Option<String>> {
        if let Some(name) = self.other_assignee(book, task) {
            return Ok(Some(name.to_owned()));
        }
        let start = self.other_start(book, task, task.assignee.as_deref())?;
        Ok(start
            .filter(|start| self.is_apart_from(book, start))
            .map(|start| start.actor))
    }

    pub(crate) fn other_assignee<'a>(&self, book: &Book, task: &'a Task) -> Option<&'a str> {
        let assignee = task.assignee.as_deref();
        assignee.filter(|name| !are_one(book, name, &self.hand.actor))
    }

    /// Assigning a task hands it over, although not between conversations of one name.
    pub(crate) fn other_start(
        &self,
        book: &Book,
        task: &Task,
        assignee: Option<&str>,
    ) -> Result<Option<Stamp>> {
        let actor = &self.hand.actor;
        let is_assigned_here = assignee.is_some_and(|name| are_one(book, name, actor));
        let is_anothers = |start: &Stamp| {
            !start.is_from(&self.hand) && (start.actor == *actor || !is_assigned_here)
        };
        Ok(start(book, task)?.filter(is_anothers))
    }

    /// The person and a chat assistant start tasks on each other's behalf.
    pub(crate) fn is_apart_from(&self, book: &Book, start: &Stamp) -> bool {
        if is_person(book, &start.actor) {
            return self.works_alone;
        }
        !is_person(book, &self.hand.actor) || start.conversation.is_some()
    }
}

pub fn is_person(book: &Book, name: &str) -> bool {
    let name = normalize(name);
    matches!(&*name, "user" | "person" | "本人") || name == normalize(&book.settings.name)
}

pub(super) fn are_one(book: &Book, name: &str, other: &str) -> bool {
    let plain = |name: &str| normalize(name).replace(' ', "");
    plain(name) == plain(other) || is_person(book, name) && is_person(book, other)
}

/// Whether it is assigned to anyone but the person, and so takes none of the person's hours.
pub(super) fn is_delegated(book: &Book, task: &Task) -> bool {
    task.assignee
        .as_ref()
        .is_some_and(|name| !is_person(book, name))
}

/// An assignee as someone gives it, with `me` for that actor.
pub(crate) fn meant<'a>(name: &'a str, actor: &'a str) -> &'a str {
    match &*normalize(name) {
        "me" | "myself" | "自分" | "私" => actor,
        _ => name,
    }
}

/// The change that set a task in progress. An import starts nothing.
pub fn start(book: &Book, task: &Task) -> Result<Option<Stamp>> {
    let tip = task.record.winner(TaskField::Status);
    let Some(tip) = tip.filter(|_| task.is_open() && task.status == Status::Doing) else {
        return Ok(None);
    };
    let events = book.store.events(Span::Entity(task.id))?;
    let mut latest_first = undone::standing(book, events).into_iter().rev();
    let event = latest_first.find(|event| event.edit(&tip.field).is_some());
    Ok(event
        .map(|event| event.stamp)
        .filter(|stamp| stamp.via != Via::Import))
}
