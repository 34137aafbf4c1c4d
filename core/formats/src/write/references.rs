//! The ids by which a file's tasks refer to one another.

use std::collections::HashSet;

use handler_domain::Portable;

/// A task's number in its file.
pub(super) fn short_id(place: usize) -> String {
    (place + 1).to_string()
}

pub(super) fn uid(data: &Portable, place: usize) -> String {
    let own = data.tasks.get(place).and_then(|task| task.uid.clone());
    own.unwrap_or_else(|| short_id(place))
}

/// The places of the tasks that others come after.
pub(super) fn prerequisites(data: &Portable) -> HashSet<usize> {
    data.tasks
        .iter()
        .flat_map(|task| &task.after)
        .copied()
        .collect()
}
