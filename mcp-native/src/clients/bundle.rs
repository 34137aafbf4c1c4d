//! Handler's `.mcpb` bundle, as Claude Desktop keeps it once it is installed.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::places::Surroundings;
use crate::files;

pub struct Bundle {
    pub folder: PathBuf,
    pub is_enabled: bool,
}

impl Bundle {
    /// One that is enabled, if there is any.
    pub fn installed(surroundings: &Surroundings) -> Option<Self> {
        let folders = surroundings.desktop_folders();
        let all = folders.iter().flat_map(|folder| Self::all_in(folder));
        all.max_by_key(|bundle| bundle.is_enabled)
    }

    fn all_in(desktop: &Path) -> Vec<Self> {
        let read = |path: PathBuf| files::recall::<Value>(&path).unwrap_or_default();
        let bundle = |folder: PathBuf| {
            let settings = format!("{}.json", files::name_of(&folder));
            let settings = read(desktop.join("Claude Extensions Settings").join(settings));
            let is_enabled = settings["isEnabled"] != false;
            Self { folder, is_enabled }
        };
        let mut folders = files::list(&desktop.join("Claude Extensions"));
        folders.retain(|folder| read(folder.join("manifest.json"))["name"] == "handler");
        folders.into_iter().map(bundle).collect()
    }
}
