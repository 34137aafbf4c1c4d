//! A task's origin, which is JSON inside a value.

use serde::{Deserialize, Serialize};

use super::values::Stored;
use crate::env::Source;

/// Who made a task, and from where. Handler stamps it; no argument can set it.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub actor: String,
    #[serde(with = "StoredSource")]
    pub source: Source,
}

/// Serde fails to compile this unless it has every variant of [`Source`].
#[derive(Serialize, Deserialize)]
#[serde(remote = "Source")]
enum StoredSource {
    #[serde(rename = "page")]
    Page,
    #[serde(rename = "command_line")]
    CommandLine,
    #[serde(rename = "import")]
    Import { file: String },
    #[serde(rename = "assistant")]
    Assistant {
        client: String,
        conversation: Option<String>,
        folder: Option<String>,
    },
}

impl Stored for Origin {
    fn encode(&self) -> Option<String> {
        serde_json::to_string(self).ok()
    }

    fn decode(text: &str) -> Option<Self> {
        serde_json::from_str(text).ok()
    }
}
