//! Whether Claude Desktop is running. It then rewrites its configuration, and drops what others put there.

use sysinfo::{ProcessRefreshKind, RefreshKind, System, UpdateKind};

use crate::platform::Platform;

pub fn is_desktop_running() -> bool {
    let with_paths = ProcessRefreshKind::nothing()
        .without_tasks()
        .with_exe(UpdateKind::Always);
    let system = System::new_with_specifics(RefreshKind::nothing().with_processes(with_paths));
    let processes = system.iter().flat_map(|system| system.processes().values());
    let mut programs = processes.filter_map(|process| process.exe());
    programs.any(|path| is_desktop(Platform::HERE, &path.to_string_lossy()))
}

/// Claude Code's program is named `claude` too.
fn is_desktop(platform: Platform, program: &str) -> bool {
    let path = program.to_lowercase();
    match platform {
        Platform::Linux => path.split('/').any(|name| name == "claude-desktop"),
        Platform::MacOs => program.ends_with("/Claude.app/Contents/MacOS/Claude"),
        Platform::Windows => {
            let homes = [r"\anthropicclaude\", r"\windowsapps\claude_"];
            path.ends_with(r"\claude.exe") && homes.iter().any(|home| path.contains(home))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::Platform::{Linux, MacOs, Windows};

    #[test]
    fn claude_desktop_is_told_from_claude_code() {
        for (platform, program, expected) in [
            (
                MacOs,
                "/Applications/Claude.app/Contents/MacOS/Claude",
                true,
            ),
            (
                MacOs,
                "/Users/a/Library/claude-code/claude.app/Contents/MacOS/claude",
                false,
            ),
            (
                Windows,
                r"C:\Users\a\AppData\Local\AnthropicClaude\app-1.2\claude.exe",
                true,
            ),
            (
                Windows,
                r"C:\Program Files\WindowsApps\Claude_1.2_x64__pzs8\app\Claude.exe",
                true,
            ),
            (
                Windows,
                r"C:\Program Files\WindowsApps\Claude_1.2_x64__pzs8\app\service.exe",
                false,
            ),
            (Windows, r"C:\Users\a\.local\bin\claude.exe", false),
            (Linux, "/usr/lib/claude-desktop/electron", true),
            (Linux, "/home/a/.local/bin/claude", false),
        ] {
            assert_eq!(is_desktop(platform, program), expected, "{program}");
        }
    }
}
