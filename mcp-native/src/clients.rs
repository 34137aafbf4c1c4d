//! Where MCP clients keep their configuration.

use std::path::{Path, PathBuf};
use std::{env, fs};

use handler_domain::Result;
use serde_json::{Value, json};

use crate::config::home;
use crate::files::failed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Client {
    Desktop,
    Code,
}

impl Client {
    pub const ALL: [Self; 2] = [Self::Desktop, Self::Code];

    pub fn name(self) -> &'static str {
        if self == Self::Desktop {
            "claude-desktop"
        } else {
            "claude-code"
        }
    }

    pub fn config_path(self) -> Result<PathBuf> {
        let folder = match self {
            Self::Code => return Ok(folder_from("CLAUDE_CONFIG_DIR", "")?.join(".claude.json")),
            Self::Desktop if cfg!(target_os = "macos") => {
                home()?.join("Library/Application Support/Claude")
            }
            Self::Desktop if cfg!(windows) => store_build()?
                .map_or_else(|| folder_from("APPDATA", "AppData/Roaming"), Ok)?
                .join("Claude"),
            Self::Desktop => folder_from("XDG_CONFIG_HOME", ".config")?.join("Claude"),
        };
        Ok(folder.join("claude_desktop_config.json"))
    }
}

/// Where Claude Code keeps its hooks.
pub fn code_settings() -> Result<PathBuf> {
    Ok(folder_from("CLAUDE_CONFIG_DIR", ".claude")?.join("settings.json"))
}

fn folder_from(variable: &str, in_home: &str) -> Result<PathBuf> {
    env::var_os(variable)
        .filter(|folder| !folder.is_empty())
        .map_or_else(|| Ok(home()?.join(in_home)), |folder| Ok(folder.into()))
}

/// The Microsoft Store's build has an AppData of its own.
fn store_build() -> Result<Option<PathBuf>> {
    let packages = fs::read_dir(folder_from("LOCALAPPDATA", "AppData/Local")?.join("Packages"))
        .into_iter()
        .flatten()
        .flatten();
    let mut own =
        packages.filter(|package| package.file_name().to_string_lossy().starts_with("Claude_"));
    Ok(own
        .next()
        .map(|package| package.path().join("LocalCache/Roaming")))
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
                "It is not valid JSON ({cause}), and was left untouched. Mend it first.",
                "JSONとして読めないため（{cause}）、変更していません。先に直してください。"
            )
            .about(path.display())
        }),
    }
}
