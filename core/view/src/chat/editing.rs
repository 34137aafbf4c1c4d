//! What a press in the view means, and what the model is told of it.

use chrono::NaiveDate;
use handler_domain::command::placing::Held;
use handler_domain::command::{self, Operation, TaskEdit, UndoStack, moves};
use handler_domain::query::Scope;
use handler_domain::query::history;
use handler_domain::query::quick_add::{Occasion, QuickAdd};
use handler_domain::query::showing::{Showing, View};
use handler_domain::read::HistoryQuery;
use handler_domain::text::{clip, one_line};
use handler_domain::{Author, Book, Commit, Id, Result, Seed, Source, texts};

use super::message::{Edit, Past, Request};
use crate::target::Target;

/// The view's own edits are looked for among so many of the latest changes.
const MOST_LOOKED_THROUGH: u64 = 500;
const MOST_TOLD: usize = 4;
const TOLD_CHARS: usize = 160;

/// An edit that was stored.
pub struct Edited {
    pub(super) sentences: Vec<String>,
    pub(super) past: Past,
}

/// The view is the page's controls in another frame, so its edits are recorded as the page's are.
pub fn edit(book: Book, seed: Seed, request: &Request) -> Result<(Commit, Edited)> {
    let mut past = request.past.clone();
    let mut undoable = UndoStack {
        steps: past.undoable,
    };
    let mut doubts = Vec::new();
    let operation = match &request.edit {
        Some(Edit::Complete { task }) => still(&book, *task, Standing::Open)?.completed(),
        Some(Edit::Postpone { task }) => {
            moves::postpone(&book, still(&book, *task, Standing::Open)?)?
        }
        Some(Edit::Reopen { task }) => {
            Operation::Reopen(vec![still(&book, *task, Standing::Closed)?.reference()])
        }
        Some(Edit::Add { text }) => adding(&book, request, text, &mut doubts)?,
        Some(Edit::Undo) if let Some(undoing) = undoable.latest(&book, &[])? => {
            Operation::Undo(undoing)
        }
        Some(Edit::Undo) | None => {
            refuse!(NotFound, "Nothing to undo.", "取り消せる操作はありません。")
        }
    };
    let written = command::run(book, seed, &Author::person(Source::Page), &operation)?;
    let receipt = written.reply.receipt();
    undoable.note(&operation, receipt.clone());
    past.undoable = undoable.steps;
    past.all.extend(receipt);
    let mut sentences = written.reply.sentences();
    sentences.extend(doubts.into_iter().next());
    Ok((written.commit, Edited { sentences, past }))
}

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Open,
    Closed,
}

/// A view may be hours old. Its row counts only while the task stands as that shows it.
fn still(book: &Book, target: Target, drawn: Standing) -> Result<Held> {
    let task = book.existing(target.task())?;
    let held = target.held(&task);
    let is_open = task.is_open() && !held.occurrence.is_some_and(|date| task.is_settled(date));
    if task.deleted || is_open != (drawn == Standing::Open) {
        let name = book.name(&task)?;
        refuse!(
            NotAllowed,
            "{name} was changed elsewhere, so nothing was done. This is how it stands now.",
            "{name}は別の場所で変更されていたため、何もしていません。最新の内容を表示しています。"
        );
    }
    Ok(held)
}

/// A task that names no day is for the one day in view, if there is one.
pub(super) fn day_in_view(book: &Book, showing: &Showing) -> Option<NaiveDate> {
    match (showing.view, showing.period) {
        (View::Today, _) => Some(book.today),
        (_, Some(days)) if days.first == days.last => Some(days.first),
        _ => None,
    }
}

fn adding(
    book: &Book,
    request: &Request,
    text: &str,
    doubts: &mut Vec<String>,
) -> Result<Operation> {
    let showing = request.showing(book)?;
    let occasion = Occasion {
        day_in_view: showing.as_ref().and_then(|own| day_in_view(book, own)),
        ..Occasion::default()
    };
    let project = match showing.map(|own| own.scope) {
        Some(Scope::Project(id @ Some(_))) => Some(book.project_name(id).to_owned()),
        _ => None,
    };
    let mut edits = Vec::new();
    for typed in QuickAdd::read_lines(book, text, occasion)? {
        doubts.extend(texts::quick_add::doubt(&typed, book.lang));
        let mut edit = TaskEdit::from(typed);
        edit.project = edit.project.or_else(|| project.clone());
        edits.push(edit);
    }
    Ok(Operation::Add(edits))
}

/// One line on all of a view's edits, read from history: a host keeps only the last line that it was given.
pub(super) fn told(book: &Book, edited: &Edited) -> Result<Option<String>> {
    let book = &book.for_an_assistant()?;
    let first = book.position().saturating_sub(MOST_LOOKED_THROUGH) + 1;
    let query = HistoryQuery {
        news_for: Some((String::new(), first..=book.position())),
        limit: usize::MAX,
        ..HistoryQuery::default()
    };
    let mut entries = history::page(book, &query)?.entries;
    let is_own = |change: &Id| edited.past.all.contains(&change.receipt());
    entries.retain(|entry| entry.changes.iter().any(is_own));
    let mut deeds = Vec::new();
    for entry in entries.iter().take(MOST_TOLD).rev() {
        let deed = texts::history::what_happened(book, entry)?;
        deeds.push(clip(&one_line(&deed), TOLD_CHARS));
    }
    let (lang, earlier) = (book.lang, entries.len() - deeds.len());
    if earlier > 0 {
        deeds.push(tr!(
            lang,
            "{earlier} earlier in get_history",
            "それ以前の{earlier}件は get_history"
        ));
    }
    let deeds = deeds.join(lang.pick("; ", "／"));
    Ok((!deeds.is_empty()).then(|| {
        tr!(
            lang,
            "The person edited in Handler's view: {deeds}",
            "本人がHandlerのビューで変更: {deeds}"
        )
    }))
}
