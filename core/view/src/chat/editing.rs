//! What a press in the view means.

use chrono::NaiveDate;
use handler_domain::command::placing::Held;
use handler_domain::command::{self, Operation, TaskEdit, moves};
use handler_domain::query::Scope;
use handler_domain::query::quick_add::{Occasion, QuickAdd};
use handler_domain::query::showing::{Showing, View};
use handler_domain::{Author, Book, Commit, ErrorKind, Result, Seed, Source, texts};

use super::message::{Edit, Past, Request};
use crate::target::{Target, dates_mark};

const MOST_REMARKS: usize = 2;

/// What came of an edit.
pub struct Edited {
    pub(super) sentences: Vec<String>,
    pub(super) past: Past,
}

pub fn edit(book: Book, seed: Seed, request: &Request) -> Result<(Commit, Edited)> {
    let open = |task: &Target, seen: Option<&str>| still(&book, *task, Standing::Open, seen);
    let mut remarks = Vec::new();
    let operation = match &request.edit {
        // Today's row of a repeat that is behind catches it up.
        Some(Edit::Complete { task }) => open(task, None)?.answered(&book)?,
        Some(Edit::Postpone { task, seen }) => {
            moves::postpone(&book, open(task, seen.as_deref())?)?
        }
        Some(Edit::PostponeDates { task, seen }) => {
            moves::postpone_dates(&book, open(task, seen.as_deref())?)?
        }
        Some(Edit::Reopen { task }) => Operation::Reopen(vec![
            still(&book, *task, Standing::Closed, None)?.reference(),
        ]),
        Some(Edit::Add { text }) => adding(&book, request, text, &mut remarks)?,
        Some(Edit::Undo) => return undo(book, seed, &request.past),
        None => refuse!(Invalid, "There is no edit.", "変更の指定がありません。"),
    };
    let (commit, mut edited) = run(book, seed, &operation, &request.past)?;
    edited
        .sentences
        .extend(remarks.into_iter().take(MOST_REMARKS));
    Ok((commit, edited))
}

/// The view is the page's controls in another frame, so its edits are recorded as the page's are.
fn run(book: Book, seed: Seed, operation: &Operation, past: &Past) -> Result<(Commit, Edited)> {
    let written = command::run(book, seed, &Author::person(Source::Page), operation)?;
    let receipt = written.reply.receipt();
    let mut past = past.clone();
    past.undoable.note(operation, receipt.clone());
    let position = written.commit.head.position;
    past.all.extend(receipt.map(|receipt| (position, receipt)));
    let sentences = written.reply.sentences();
    Ok((written.commit, Edited { sentences, past }))
}

/// A view has no history to undo from, so a step that is refused must not bar the way to those before it.
fn undo(book: Book, seed: Seed, past: &Past) -> Result<(Commit, Edited)> {
    let lang = book.lang;
    let Some(undoing) = past.undoable.latest(&book, &[])? else {
        refuse!(NotFound, "Nothing to undo.", "取り消せる操作はありません。");
    };
    let operation = Operation::Undo(undoing);
    match run(book, seed, &operation, past) {
        Err(refusal) if refusal.kind() == ErrorKind::NotAllowed => {
            let mut past = past.clone();
            past.undoable.note(&operation, None);
            let mut sentences = vec![refusal.text_for_a_person(lang)];
            if !past.undoable.steps.is_empty() {
                sentences.push(tr!(
                    lang,
                    "Undo now goes to the edit before that one.",
                    "次の「元に戻す」は、その1つ前の操作を戻します。"
                ));
            }
            Ok((Commit::default(), Edited { sentences, past }))
        }
        result => result,
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Open,
    Closed,
}

/// A view may be hours old. Its row counts only while the task stands as that shows it.
fn still(book: &Book, target: Target, drawn: Standing, seen: Option<&str>) -> Result<Held> {
    let task = book.existing(target.task())?;
    let held = target.held(&task);
    let is_open = task.is_open() && !held.occurrence.is_some_and(|date| task.is_settled(date));
    let dates = dates_mark(book, held)?;
    let has_moved = seen.is_some_and(|seen| seen != dates);
    if task.deleted || has_moved || is_open != (drawn == Standing::Open) {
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
    remarks: &mut Vec<String>,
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
        remarks.extend(texts::quick_add::doubt(&typed, book.lang));
        let mut edit = TaskEdit::from(typed);
        // The page says this in its preview, which a view lacks.
        if let Some(name) = edit
            .project
            .clone()
            .filter(|name| Scope::named(book, Some(name)).is_err())
        {
            remarks.push(tr!(
                book.lang,
                "“{name}” is a new project.",
                "「{name}」は新しいプロジェクトです。"
            ));
        }
        edit.project = edit.project.or_else(|| project.clone());
        edits.push(edit);
    }
    Ok(Operation::Add(edits))
}
