use std::fs;
use std::path::Path;

use handler_domain::Result;
use serde_json::{Value, json};

use crate::files::failed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Client {
    Desktop,
    Code,
}

impl Client {
    pub const ALL: [Self; 2] = [Self::Desktop, Self::Code];

    pub fn name(self) -> &'static str {
        match self {
            Self::Desktop => "claude-desktop",
            Self::Code => "claude-code",
        }
    }
}

/// A missing or empty file is an empty configuration.
pub fn read(path: &Path) -> Result<Value> {
    let text = if path.exists() {
        fs::read_to_string(path).map_err(failed(path))?
    } else {
        String::new()
    };
    match text.trim_start_matches('\u{feff}').trim() {
        "" => Ok(json!({})),
        text => serde_json::from_str(text).map_err(|cause| {
            error!(
                Damaged,
                "It is not valid JSON ({cause}), and was left untouched. Mend it first.",
                "JSONとして読めないため（{cause}）、変更していません。先に直してください。"
            )
            .about(path.display())
        }),
    }
}
