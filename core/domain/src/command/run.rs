use super::draft::Draft;
use super::operation::Operation;
use super::written::Written;
use super::{
    closing, deleting, erasing, import, milestones, ordering, planning, projects, settings,
    settling, tasks, undo,
};
use crate::env::Author;
use crate::error::Result;
use crate::field::Parcel;
use crate::log::Op;
use crate::query::Book;
use crate::seed::Seed;
use crate::store::ImportBody;
use crate::texts::reply::Reply;

/// Validates an operation and works out its change. Nothing is stored until the host applies the commit.
pub fn run(book: Book, seed: Seed, author: &Author, operation: &Operation) -> Result<Written> {
    let mut draft = Draft::new(book, seed, author, operation.op());
    apply(&mut draft, operation)?;
    match operation {
        Operation::Import { dry_run: true, .. } => Ok(draft.abandon()),
        _ => draft.finish(),
    }
}

/// As [`run`] for an import, for a store that takes it in [`Instalments`](crate::Instalments).
pub fn import_body(
    book: Book,
    seed: Seed,
    author: &Author,
    parcel: &Parcel,
) -> Result<(ImportBody, Reply)> {
    let mut draft = Draft::new(book, seed, author, Op::Import);
    import::import(&mut draft, parcel, false)?;
    Ok((ImportBody(draft.write()?), draft.reply))
}

fn apply(draft: &mut Draft, operation: &Operation) -> Result<()> {
    match operation {
        Operation::Add(edits) => tasks::add(draft, edits),
        Operation::Update(updates) => tasks::update(draft, updates),
        Operation::Complete { tasks, on, note } => {
            closing::complete(draft, tasks, on.as_deref(), note.as_deref())
        }
        Operation::Snooze(task, minutes) => planning::snooze(draft, *task, *minutes),
        Operation::Reopen(tasks) => closing::reopen(draft, tasks),
        Operation::Delete(tasks) => deleting::delete(draft, tasks),
        Operation::SetPriority { tasks, priority } => tasks::set_priority(draft, tasks, priority),
        Operation::Reorder { task, above, below } => {
            ordering::reorder(draft, *task, *above, *below)
        }
        Operation::SetProject(input) => projects::set_project(draft, input),
        Operation::SetColour(name, colour) => projects::set_colour(draft, name, *colour),
        Operation::AddMilestone(edit) => milestones::add_milestone(draft, edit),
        Operation::SetMilestone(edit) => milestones::set_milestone(draft, edit),
        Operation::Scratchpad {
            content,
            append,
            opened,
        } => settings::set_scratchpad(
            draft,
            content.as_deref(),
            append.as_deref(),
            opened.as_ref(),
        ),
        Operation::Settings(input) => settings::set_settings(draft, input),
        Operation::Undo(undoing) => undo::undo(draft, undoing),
        Operation::Settle(settlement) => settling::settle(draft, settlement),
        Operation::Erase(subjects) => erasing::erase(draft, subjects),
        Operation::Import { data, dry_run } => import::import(draft, data, *dry_run),
    }
}
