//! The two languages. A text is written in both at the place that uses it, so neither can be missing.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lang {
    #[default]
    En,
    Ja,
}

impl Lang {
    /// Reads a language tag or a locale name, such as `ja`, `ja-JP` or `en_GB.UTF-8`.
    pub fn from_tag(tag: &str) -> Option<Self> {
        match tag
            .split(['-', '_', '.'])
            .next()?
            .to_ascii_lowercase()
            .as_str()
        {
            "en" => Some(Self::En),
            "ja" => Some(Self::Ja),
            _ => None,
        }
    }

    pub fn tag(self) -> &'static str {
        self.pick("en", "ja")
    }

    pub fn pick<T>(self, en: T, ja: T) -> T {
        match self {
            Self::En => en,
            Self::Ja => ja,
        }
    }
}

/// Formats the English or the Japanese text.
#[macro_export]
macro_rules! tr {
    ($lang:expr, $en:literal, $ja:literal $(, $arg:expr)* $(,)?) => {
        match $lang {
            $crate::Lang::En => format!($en $(, $arg)*),
            $crate::Lang::Ja => format!($ja $(, $arg)*),
        }
    };
}

/// Builds an [`Error`](crate::Error) from its English and Japanese texts.
#[macro_export]
macro_rules! error {
    ($en:literal, $ja:literal $(, $arg:expr)* $(,)?) => {
        $crate::Error::new(format!($en $(, $arg)*), format!($ja $(, $arg)*))
    };
}

/// Returns early with an [`error!`].
#[macro_export]
macro_rules! refuse {
    ($($texts:tt)*) => {
        return Err($crate::error!($($texts)*))
    };
}
