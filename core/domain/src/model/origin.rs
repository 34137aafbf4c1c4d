use serde::{Deserialize, Serialize};

use crate::Source;

/// Who made a task, and from where. Handler stamps it; no argument can set it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Origin {
    pub actor: String,
    pub source: Source,
}

impl Origin {
    pub fn parse(stored: &str) -> Option<Self> {
        serde_json::from_str(stored).ok()
    }

    pub fn write(&self) -> Option<String> {
        serde_json::to_string(self).ok()
    }
}
