//! How each system spells a command. The system is a value, so that every one's rules are tested on any.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Linux,
    MacOs,
    Windows,
}

impl Platform {
    pub const HERE: Self = if cfg!(windows) {
        Self::Windows
    } else if cfg!(target_os = "macos") {
        Self::MacOs
    } else {
        Self::Linux
    };

    /// A program's path as the person types it to run it: on Windows, in PowerShell.
    pub fn typed(self, program: &str) -> String {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "/._-".contains(c);
        match self {
            _ if program.chars().all(is_plain) => program.to_owned(),
            Self::Windows => format!("& '{}'", program.replace('\'', "''")),
            Self::Linux | Self::MacOs => format!("'{}'", program.replace('\'', r"'\''")),
        }
    }

    /// The shell, and the arguments that have it run a line. On Windows they must reach it as they are.
    pub fn shell(self, line: &str) -> (&'static str, [String; 2]) {
        match self {
            // With /S, cmd takes off the outer quotes and leaves all the others.
            Self::Windows => ("cmd", ["/D /S /C".to_owned(), format!("\"{line}\"")]),
            Self::Linux | Self::MacOs => ("sh", ["-c".to_owned(), line.to_owned()]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Platform::{Linux, MacOs, Windows};

    #[test]
    fn a_path_is_typed_as_its_shell_reads_it() {
        for (platform, path, typed) in [
            (Linux, "/usr/bin/handler", "/usr/bin/handler"),
            (
                MacOs,
                "/Claude Extensions/it's $x",
                r"'/Claude Extensions/it'\''s $x'",
            ),
            (
                Windows,
                r"C:\it's $x\handler.exe",
                r"& 'C:\it''s $x\handler.exe'",
            ),
        ] {
            assert_eq!(platform.typed(path), typed);
        }
    }

    #[test]
    fn a_line_keeps_its_own_quotes() {
        let line = r#""C:\a b\judge.exe" "x y""#;
        let (shell, args) = Windows.shell(line);
        assert_eq!(
            format!("{shell} {}", args.join(" ")),
            r#"cmd /D /S /C ""C:\a b\judge.exe" "x y"""#
        );
        assert_eq!(
            MacOs.shell(line),
            ("sh", ["-c".to_owned(), line.to_owned()])
        );
    }
}
