//! What is typed in a box and not stored yet. It is written at each key, so a reload or a crash keeps it.

use handler_domain::Id;
use handler_domain::text::holds_a_remotes_secret;
use leptos::prelude::window;
use web_sys::Storage;

const PREFIX: &str = "handler.draft:";
const BASE: &str = ":base";

#[derive(Clone)]
pub struct Draft {
    key: String,
}

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

fn get(key: &str) -> Option<String> {
    storage()?.get_item(key).ok()?
}

/// Where the browser refuses, the text is still in its box.
fn set(key: &str, value: Option<&str>) {
    let Some(storage) = storage() else { return };
    let _refusal = match value.filter(|value| !holds_a_remotes_secret(value)) {
        Some(value) => storage.set_item(key, value),
        None => storage.remove_item(key),
    };
}

impl Draft {
    /// `subject` tells apart the boxes that share an id: a task's id, or a project's name.
    pub fn new(subject: &str, box_id: &str) -> Self {
        let key = format!("{PREFIX}{subject}:{box_id}");
        Self { key }
    }

    pub fn text(&self) -> Option<String> {
        get(&self.key)
    }

    /// The stored text that it grew from.
    pub fn base(&self) -> Option<String> {
        get(&(self.key.clone() + BASE))
    }

    pub fn keep(&self, text: &str) {
        set(&self.key, Some(text));
    }

    /// For a box that starts empty.
    pub fn keep_unless_empty(&self, text: &str) {
        set(&self.key, Some(text).filter(|text| !text.is_empty()));
    }

    pub fn keep_base(&self, text: &str) {
        set(&(self.key.clone() + BASE), Some(text));
    }

    pub fn discard(&self) {
        set(&self.key, None);
        set(&(self.key.clone() + BASE), None);
    }

    /// Each draft of an entity, with the entity's id.
    pub fn all() -> Vec<(Id, Self)> {
        let Some(storage) = storage() else {
            return Vec::new();
        };
        let of_entity = |place: u32| {
            let key = storage.key(place).ok()??;
            let (subject, _) = key.strip_prefix(PREFIX)?.split_once(':')?;
            let id = Id::parse(subject).filter(|_| !key.ends_with(BASE))?;
            Some((id, Self { key }))
        };
        (0..storage.length().unwrap_or(0))
            .filter_map(of_entity)
            .collect()
    }
}
