//! Which tasks of a file are here already.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::error::Result;
use crate::field::PortableTask;
use crate::id::Id;
use crate::log::Property;
use crate::log::stored::{Deletion, global_id};
use crate::model::{Entity, Key, Task};
use crate::query::Book;
use crate::strings::normalize;
use crate::time::{Instant, When};

/// For each row, the task that it is. `keys` are those that the rows would be imported under.
pub(super) fn existing(
    book: &Book,
    rows: &[PortableTask],
    keys: &[String],
) -> Result<Vec<Option<Id>>> {
    let mut by_key: HashMap<String, Id> = HashMap::new();
    let mut here: Vec<Arc<Task>> = Vec::new();
    for shelf in [Key::DELETED, Key::CLOSED, Key::OPEN] {
        for task in book.find(shelf)?.iter().filter_map(Entity::task) {
            if task.record.value(Property::Deleted) == Some(Deletion::Undone) {
                continue;
            }
            by_key.insert(task.id.to_string(), task.id);
            by_key.extend(
                task.record
                    .value(Property::ImportKey)
                    .map(|key| (key, task.id)),
            );
            here.push(task.clone());
        }
    }
    let by_its_key = |(row, key): (&PortableTask, &String)| {
        let exported_from_here = || by_key.get(&row.uid.as_ref()?.to_lowercase());
        by_key.get(key).or_else(exported_from_here).copied()
    };
    let mut found: Vec<Option<Id>> = rows.iter().zip(keys).map(by_its_key).collect();
    find_by_likeness(book, rows, &here, &mut found)?;
    Ok(found)
}

/// Handler's Markdown and todo.txt have no room for ids, but say when each task was made.
fn find_by_likeness(
    book: &Book,
    rows: &[PortableTask],
    here: &[Arc<Task>],
    found: &mut [Option<Id>],
) -> Result<()> {
    let made_at = |(place, row): (usize, &PortableTask)| {
        let is_open_to_it = found[place].is_none() && global_id(row).is_none();
        Some((place, row.created.filter(|_| is_open_to_it)?))
    };
    let unfound: Vec<(usize, Instant)> = rows.iter().enumerate().filter_map(made_at).collect();
    if unfound.is_empty() {
        return Ok(());
    }
    let claimed: HashSet<Id> = found.iter().flatten().copied().collect();
    let mut by_likeness: HashMap<String, Vec<Id>> = HashMap::new();
    for task in here.iter().filter(|task| !claimed.contains(&task.id)) {
        let project = book.project_id(task).map(|id| book.project_name(Some(id)));
        let parent = book.live(task.parent)?;
        let parent = parent.as_ref().map_or("", |parent| &parent.title);
        let names = [task.title.as_str(), project.unwrap_or_default(), parent];
        let likeness = likeness(book, names, task.created, task.due);
        by_likeness.entry(likeness).or_default().push(task.id);
    }
    for (place, created) in unfound {
        let row = &rows[place];
        let project = row.project.as_deref().unwrap_or_default();
        let parent = row.parent.and_then(|place| rows.get(place));
        let names = [
            row.title.as_str(),
            project,
            parent.map_or("", |parent| &parent.title),
        ];
        let alike = by_likeness.get_mut(&likeness(book, names, created, row.due));
        found[place] = alike.and_then(Vec::pop);
    }
    Ok(())
}

/// `names` are a task's title, its project's and its parent's. todo.txt writes a space in a project's as `_`.
fn likeness(book: &Book, names: [&str; 3], created: Instant, due: Option<When>) -> String {
    let names = names.join(" | ").replace('_', " ");
    let created = book.clock.local(created).date;
    let due = due.map(String::from).unwrap_or_default();
    normalize(&format!("{created} {due} {names}"))
}
