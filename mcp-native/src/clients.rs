//! Where MCP clients keep their configuration.

use std::path::{Path, PathBuf};
use std::{env, fs};

use handler_domain::Result;
use serde_json::{Value, json};

use crate::files::failed;
use crate::system::home;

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

    pub fn config_path(self) -> Result<PathBuf> {
        Ok(match self {
            Self::Code => folder_from("CLAUDE_CONFIG_DIR", "")?.join(".claude.json"),
            Self::Desktop => desktop_data()?
                .join("Claude")
                .join("claude_desktop_config.json"),
        })
    }
}

/// Where the system's applications keep their settings.
fn desktop_data() -> Result<PathBuf> {
    if cfg!(target_os = "macos") {
        return Ok(home()?.join("Library/Application Support"));
    }
    if !cfg!(windows) {
        return folder_from("XDG_CONFIG_HOME", ".config");
    }
    match store_build()? {
        Some(folder) => Ok(folder),
        None => folder_from("APPDATA", "AppData/Roaming"),
    }
}

/// Where Claude Code keeps its hooks.
pub fn code_settings() -> Result<PathBuf> {
    Ok(folder_from("CLAUDE_CONFIG_DIR", ".claude")?.join("settings.json"))
}

fn folder_from(variable: &str, in_home: &str) -> Result<PathBuf> {
    match env::var_os(variable) {
        Some(folder) if !folder.is_empty() => Ok(folder.into()),
        _ => Ok(home()?.join(in_home)),
    }
}

/// The Microsoft Store's build has an AppData of its own.
fn store_build() -> Result<Option<PathBuf>> {
    let folder = folder_from("LOCALAPPDATA", "AppData/Local")?.join("Packages");
    let Ok(packages) = fs::read_dir(folder) else {
        return Ok(None);
    };
    let is_claude =
        |package: &fs::DirEntry| package.file_name().to_string_lossy().starts_with("Claude_");
    let own = packages.flatten().find(is_claude);
    Ok(own.map(|package| package.path().join("LocalCache/Roaming")))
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
