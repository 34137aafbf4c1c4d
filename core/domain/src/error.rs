use std::fmt;

use crate::Lang;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong and the way out, in both languages: the reader's is often not yet known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<[String; 2]>);

impl Error {
    pub fn new(en: String, ja: String) -> Self {
        Self(Box::new([en, ja]))
    }

    pub fn text(&self, lang: Lang) -> &str {
        lang.pick(&self.0[0], &self.0[1])
    }

    /// Puts the argument, file or line that the error is about in front of it.
    #[must_use]
    pub fn about(self, subject: impl fmt::Display) -> Self {
        Self(Box::new(self.0.map(|text| format!("{subject}: {text}"))))
    }

    #[must_use]
    pub fn at_line(self, line: u64) -> Self {
        Self::new(
            format!("line {line}: {}", self.0[0]),
            format!("{line}行目: {}", self.0[1]),
        )
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text(Lang::En))
    }
}

impl std::error::Error for Error {}
