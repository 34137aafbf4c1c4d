//! The two languages. A text is written in both at the place that uses it, so
//! neither can be missing.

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
        let language = tag.split(['-', '_', '.']).next()?;
        match language.to_ascii_lowercase().as_str() {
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

/// Fixed words in both languages, for tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bilingual {
    en: &'static str,
    ja: &'static str,
}

impl Bilingual {
    pub const fn new(en: &'static str, ja: &'static str) -> Self {
        Self { en, ja }
    }

    pub fn text(self, lang: Lang) -> &'static str {
        lang.pick(self.en, self.ja)
    }

    /// With a capital, as at the start of a line or over a column.
    pub fn heading(self, lang: Lang) -> String {
        capitalised(self.text(lang))
    }
}

#[doc(hidden)]
pub fn capitalised(text: &str) -> String {
    let mut text = text.to_owned();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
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
