//! Edits of a set: a bare list replaces it, and `+x,-y` adds and removes.

use super::values::Values;
use crate::error::Result;
use crate::field::TaskField;
use crate::limits;
use crate::log::Field;
use crate::model::Task;
use crate::strings::{checked_line, items, narrow, normalize, tag_name};

pub(super) struct SetEdit {
    pub replaces: bool,
    pub members: Vec<MemberEdit>,
}

pub(super) struct MemberEdit {
    pub name: String,
    pub is_added: bool,
}

impl SetEdit {
    pub fn read(field: TaskField, list: &str) -> Result<Self> {
        if items(list).nth(limits::SET_MEMBERS).is_some() {
            refuse!(TooLarge in field, "takes at most 1,000.", "1,000件までです。");
        }
        let mut replaces = true;
        let mut is_added = true;
        let mut members = Vec::new();
        for item in items(list).map(narrow) {
            // As in history, a sign holds for the members after it: `+a,b` adds both.
            let unsigned = item.strip_prefix(['+', '-', '−']);
            if unsigned.is_some() {
                replaces = false;
                is_added = item.starts_with('+');
            }
            let name = unsigned.unwrap_or(&item).trim().to_owned();
            members.push(MemberEdit { name, is_added });
        }
        Ok(Self { replaces, members })
    }
}

/// A tag keeps the spelling that the task already has for it.
pub(super) fn tag_values(task: &Task, list: &str) -> Result<Values> {
    struct Spelling {
        normalized: String,
        tag: String,
    }
    let spelling = |tag: &String| Spelling {
        normalized: normalize(tag),
        tag: tag.clone(),
    };

    let edit = SetEdit::read(TaskField::Tags, list)?;
    let mut values = Values::default();
    if edit.replaces {
        for tag in &task.tags {
            values.clear(Field::Tag(tag.clone()));
        }
    }
    let mut spellings: Vec<Spelling> = task.tags.iter().map(spelling).collect();
    for member in edit.members {
        let Some(tag) = checked_line(TaskField::Tags, &tag_name(&member.name))? else {
            continue;
        };
        let normalized = normalize(&tag);
        if !spellings.iter().any(|known| known.normalized == normalized) {
            spellings.push(spelling(&tag));
        }
        for known in spellings
            .iter()
            .filter(|known| known.normalized == normalized)
        {
            values.set(Field::Tag(known.tag.clone()), member.is_added);
        }
    }
    Ok(values)
}
