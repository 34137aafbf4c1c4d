//! What an imported task is known by in a second import.

use std::collections::HashMap;

use super::values::encode_when;
use crate::field::PortableTask;
use crate::strings::{hex, normalize};

/// A shorter id, such as `12`, names other tasks in other files.
const SHORTEST_GLOBAL_ID: usize = 20;

/// A key for each row. Titles repeat in real files, so the second of a kind
/// gets another key than the first.
pub(crate) fn import_keys(rows: &[PortableTask]) -> Vec<String> {
    let mut seen: HashMap<String, u32> = HashMap::new();
    let mut keys = Vec::with_capacity(rows.len());
    for row in rows {
        let identity = identity(row, rows);
        let earlier = seen.entry(identity.clone()).or_default();
        let hash = hmac_sha256::Hash::hash(format!("{identity}\n{earlier}").as_bytes());
        *earlier += 1;
        keys.push(hex(&hash[..10]));
    }
    keys
}

/// An id that means the same in every file, as a row's number doesn't.
pub(crate) fn global_id(row: &PortableTask) -> Option<&str> {
    row.uid
        .as_deref()
        .filter(|uid| uid.len() >= SHORTEST_GLOBAL_ID)
}

/// A row's own id, or else its title and place.
fn identity(row: &PortableTask, rows: &[PortableTask]) -> String {
    if let Some(uid) = global_id(row) {
        return uid.to_owned();
    }
    let project = row.project.as_deref().unwrap_or_default();
    let parent = row.parent.and_then(|place| rows.get(place));
    let parent = parent.map_or("", |parent| &parent.title);
    // A repeating task's date moves on between two exports.
    let due = match (row.due, &row.repeat) {
        (Some(due), None) => encode_when(due),
        _ => String::new(),
    };
    normalize(&[&row.title, project, parent, &due].join("\n"))
}
