//! Where the clients keep their files, on each system.

use std::env;
use std::path::{Path, PathBuf};

use handler_domain::Result;

use super::client::Client;
use crate::platform::Platform;
use crate::{files, system};

const DESKTOP_CONFIG: &str = "claude_desktop_config.json";

/// All that the places depend on.
pub struct Surroundings<'a> {
    platform: Platform,
    home: PathBuf,
    variable: &'a dyn Fn(&str) -> Option<PathBuf>,
    list: &'a dyn Fn(&Path) -> Vec<PathBuf>,
}

impl Surroundings<'_> {
    pub fn here() -> Result<Self> {
        Ok(Self {
            platform: Platform::HERE,
            home: system::home()?,
            variable: &|name| env::var_os(name).map(PathBuf::from),
            list: &files::list,
        })
    }

    pub fn config(&self, client: Client) -> PathBuf {
        match client {
            Client::Code => self
                .folder_from("CLAUDE_CONFIG_DIR", "")
                .join(".claude.json"),
            Client::Desktop => self.desktop_config(),
        }
    }

    /// Where Claude Code keeps its hooks.
    pub fn code_settings(&self) -> PathBuf {
        self.folder_from("CLAUDE_CONFIG_DIR", ".claude")
            .join("settings.json")
    }

    /// A new private file would hide the classic one, and the person's other servers with it.
    fn desktop_config(&self) -> PathBuf {
        let folders = self.desktop_folders();
        let has_one =
            |folder: &&PathBuf| (self.list)(folder).contains(&folder.join(DESKTOP_CONFIG));
        let folder = folders.iter().find(has_one).unwrap_or(&folders[0]);
        folder.join(DESKTOP_CONFIG)
    }

    /// Claude Desktop's, in the order in which it prefers them. There is at least one.
    pub(super) fn desktop_folders(&self) -> Vec<PathBuf> {
        let mut folders = Vec::new();
        match self.platform {
            Platform::Linux => folders.push(self.folder_from("XDG_CONFIG_HOME", ".config")),
            Platform::MacOs => folders.push(self.home.join("Library/Application Support")),
            Platform::Windows => {
                folders.extend(self.private_app_data());
                folders.push(self.folder_from("APPDATA", "AppData/Roaming"));
            }
        }
        folders.iter().map(|folder| folder.join("Claude")).collect()
    }

    /// An MSIX package has one of its own.
    fn private_app_data(&self) -> Vec<PathBuf> {
        let all = self
            .folder_from("LOCALAPPDATA", "AppData/Local")
            .join("Packages");
        let mut packages = (self.list)(&all);
        packages.retain(|package| files::name_of(package).starts_with("Claude_"));
        let roaming = |package: &PathBuf| package.join("LocalCache").join("Roaming");
        packages.iter().map(roaming).collect()
    }

    fn folder_from(&self, variable: &str, in_home: &str) -> PathBuf {
        let named = (self.variable)(variable).filter(|folder| !folder.as_os_str().is_empty());
        named.unwrap_or_else(|| self.home.join(in_home))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PACKAGE: &str = "/h/AppData/Local/Packages/Claude_pzs8/Settings";
    const PRIVATE: &str = "/h/AppData/Local/Packages/Claude_pzs8/LocalCache/Roaming/Claude/claude_desktop_config.json";
    const CLASSIC: &str = "/h/AppData/Roaming/Claude/claude_desktop_config.json";

    fn desktop_config(platform: Platform, on_disk: &[&str], app_data: Option<&str>) -> PathBuf {
        let list = |folder: &Path| {
            let all = on_disk.iter().flat_map(|file| Path::new(file).ancestors());
            all.filter(|path| path.parent() == Some(folder))
                .map(Path::to_owned)
                .collect()
        };
        let surroundings = Surroundings {
            platform,
            home: "/h".into(),
            variable: &|name| app_data.filter(|_| name == "APPDATA").map(PathBuf::from),
            list: &list,
        };
        surroundings.config(Client::Desktop)
    }

    #[test]
    fn on_windows_no_new_file_hides_the_one_in_use() {
        for (on_disk, expected) in [
            (&[PRIVATE, CLASSIC][..], PRIVATE),
            (&[PACKAGE, CLASSIC], CLASSIC),
            (&[PACKAGE], PRIVATE),
            (&["/h/AppData/Local/Packages/Other_1/Settings"], CLASSIC),
            (&[], CLASSIC),
        ] {
            let found = desktop_config(Platform::Windows, on_disk, None);
            assert_eq!(found, Path::new(expected), "{on_disk:?}");
        }
    }

    #[test]
    fn each_system_has_its_own_folder() {
        for (platform, app_data, folder) in [
            (Platform::MacOs, None, "/h/Library/Application Support"),
            (Platform::Linux, None, "/h/.config"),
            (Platform::Windows, Some("/moved"), "/moved"),
            (Platform::Windows, Some(""), "/h/AppData/Roaming"),
        ] {
            let expected = Path::new(folder).join("Claude").join(DESKTOP_CONFIG);
            assert_eq!(desktop_config(platform, &[], app_data), expected);
        }
    }
}
