//! Taking erased text out of a change. This is the one way in which a stored change is ever altered.

use std::collections::{HashMap, HashSet};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::patch::stray_patch;
use super::stored::{BodyEntity, FORMAT, Field, Property, Splice};
use super::text_versions::Fate;
use crate::id::Id;

/// What is to go.
#[derive(Default)]
pub(crate) struct Redaction {
    pub tasks: HashSet<Id>,
    /// By the change that wrote each.
    pub scratchpad_versions: HashMap<Id, Fate>,
}

/// A body with its entities unread, so that all else stays byte for byte.
#[derive(Deserialize)]
struct Outline<'a> {
    v: u32,
    id: Id,
    #[serde(borrow)]
    entities: Vec<&'a RawValue>,
}

impl Redaction {
    /// The body without what is to go; `None` where it holds none. Every device makes the same of it.
    pub fn apply(&self, body: &str) -> Option<String> {
        let outline: Outline = serde_json::from_str(body).ok()?;
        if outline.v != FORMAT {
            return None;
        }
        let mut redacted = String::new();
        let mut reached = 0;
        for raw in outline.entities {
            let json = raw.get();
            if let Ok(mut entity) = serde_json::from_str(json)
                && self.redact(outline.id, &mut entity)
            {
                let start = json.as_ptr().addr() - body.as_ptr().addr();
                redacted += &body[reached..start];
                redacted += &serde_json::to_string(&entity).ok()?;
                reached = start + json.len();
            }
        }
        (reached > 0).then(|| redacted + &body[reached..])
    }

    /// Says whether anything went.
    fn redact(&self, change: Id, entity: &mut BodyEntity) -> bool {
        if self.tasks.contains(&entity.id) {
            return redact_task(entity);
        }
        match self.scratchpad_versions.get(&change) {
            Some(&fate) if entity.id == Id::SCRATCHPAD => redact_version(entity, fate),
            _ => false,
        }
    }
}

/// Only its number stays. Naming what stays also takes out the fields of newer versions.
fn redact_task(task: &mut BodyEntity) -> bool {
    let is = |name: &str, property: Property| Field::from_stored(name) == Some(property.into());
    if task
        .edits
        .iter()
        .any(|edit| is(&edit.field, Property::Erased))
    {
        return false;
    }
    let count = task.edits.len();
    task.edits.retain(|edit| is(&edit.field, Property::Number));
    task.edits.len() < count
}

fn redact_version(scratchpad: &mut BodyEntity, fate: Fate) -> bool {
    let mut is_changed = false;
    let patches = scratchpad.edits.iter_mut();
    for patch in patches.filter_map(|edit| edit.patch.as_mut()) {
        let left = match fate {
            Fate::Erased => patch.iter().map(Splice::without_text).collect(),
            Fate::Stray => stray_patch(patch),
        };
        is_changed |= *patch != left;
        *patch = left;
    }
    is_changed
}
