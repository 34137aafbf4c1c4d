//! Which tasks of a file are here already.

use std::collections::{HashMap, HashSet};

use crate::error::Result;
use crate::field::PortableTask;
use crate::id::Id;
use crate::log::Property;
use crate::log::stored::{Deletion, global_id};
use crate::model::{Entity, Key};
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
    let mut by_likeness: HashMap<String, Vec<Id>> = HashMap::new();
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
            let project = book.project_id(task).map(|id| book.project_name(Some(id)));
            let parent = book
                .live(task.parent)?
                .map(|parent| parent.title.clone())
                .unwrap_or_default();
            let likeness = likeness(
                book,
                [&task.title, project.unwrap_or_default(), &parent],
                task.created,
                task.due,
            );
            by_likeness.entry(likeness).or_default().push(task.id);
        }
    }
    let by_its_key = |(row, key): (&PortableTask, &String)| {
        let exported_from_here = || by_key.get(&row.uid.as_ref()?.to_lowercase());
        by_key.get(key).or_else(exported_from_here).copied()
    };
    let mut found: Vec<Option<Id>> = rows.iter().zip(keys).map(by_its_key).collect();

    // Handler's Markdown and todo.txt have no room for ids, but say when each task was made.
    let claimed: HashSet<Id> = found.iter().flatten().copied().collect();
    for (row, found) in rows.iter().zip(&mut found) {
        let Some(created) = row
            .created
            .filter(|_| found.is_none() && global_id(row).is_none())
        else {
            continue;
        };
        let project = row.project.as_deref().unwrap_or_default();
        let parent = row.parent.and_then(|place| rows.get(place));
        let names = [
            row.title.as_str(),
            project,
            parent.map_or("", |parent| &parent.title),
        ];
        if let Some(alike) = by_likeness.get_mut(&likeness(book, names, created, row.due)) {
            *found = std::iter::from_fn(|| alike.pop()).find(|id| !claimed.contains(id));
        }
    }
    Ok(found)
}

/// `names` are a task's title, its project's and its parent's. todo.txt writes a space in a project's as `_`.
fn likeness(book: &Book, names: [&str; 3], created: Instant, due: Option<When>) -> String {
    let names = names.join(" | ").replace('_', " ");
    let created = book.clock.local(created).date;
    let due = due.map(String::from).unwrap_or_default();
    normalize(&format!("{created} {due} {names}"))
}
