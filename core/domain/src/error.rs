//! The one error type, and the macros that write one.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::argument::Argument;
use crate::lang::{Lang, capitalised};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong and the way out, in both languages: the reader's is often not yet known.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is not of a form that is taken.
    Invalid,
    /// The input can be read in more than one way.
    Ambiguous,
    /// The input names something that doesn't exist.
    NotFound,
    /// The input is past a stated limit.
    TooLarge,
    /// The input is sound, but the present state rules it out.
    NotAllowed,
    /// Stored or received data can't be read.
    Damaged,
    /// The data is from a newer version of Handler.
    NewerVersion,
    /// A disk, a port, the browser or another program failed or is out of reach.
    Unavailable,
    /// It was made by [`Error::new`], which names no kind.
    Other,
}

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    /// Where it went wrong, outermost first.
    places: Vec<Place>,
    reason: Translations,
    /// In the reason's place, where that speaks of tools or flags, or needs its argument's name before it.
    for_a_person: Option<Translations>,
    /// The places and the reason, with arguments under their tools' names.
    text: Translations,
    /// Where a server is busy: for how many milliseconds it asks to be left alone, or 0 if it doesn't say.
    pause: Option<i64>,
}

#[derive(Clone, Debug)]
enum Place {
    Argument(Argument),
    Named(String),
    Line(u64),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Translations {
    en: String,
    ja: String,
}

impl Translations {
    fn text(&self, lang: Lang) -> &str {
        lang.pick(&self.en, &self.ja)
    }
}

impl Error {
    pub fn new(en: String, ja: String) -> Self {
        Self::of_kind(ErrorKind::Other, en, ja)
    }

    pub fn of_kind(kind: ErrorKind, en: String, ja: String) -> Self {
        let reason = Translations { en, ja };
        Self(Box::new(Details {
            kind,
            places: Vec::new(),
            for_a_person: None,
            text: reason.clone(),
            reason,
            pause: None,
        }))
    }

    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The whole message, with arguments under their tools' names.
    pub fn text(&self, lang: Lang) -> &str {
        self.0.text.text(lang)
    }

    /// The whole message, with arguments under other names.
    fn text_naming(&self, lang: Lang, name: impl Fn(Argument) -> String) -> String {
        self.places(lang, &|argument| Some(name(argument))) + self.0.reason.text(lang)
    }

    /// The message for someone who sees the field that it is about, and calls no tools.
    #[doc(hidden)]
    pub fn text_for_a_person(&self, lang: Lang) -> String {
        let reason = self.0.for_a_person.as_ref().unwrap_or(&self.0.reason);
        self.places(lang, &|_| None) + &capitalised(reason.text(lang))
    }

    #[doc(hidden)]
    #[must_use]
    pub fn or_to_a_person(mut self, en: String, ja: String) -> Self {
        self.0.for_a_person = Some(Translations { en, ja });
        self
    }

    #[doc(hidden)]
    #[must_use]
    pub fn asking_for_a_pause(mut self, milliseconds: i64) -> Self {
        self.0.pause = Some(milliseconds);
        self
    }

    #[doc(hidden)]
    pub fn pause(&self) -> Option<i64> {
        self.0.pause
    }

    fn places(&self, lang: Lang, name: &dyn Fn(Argument) -> Option<String>) -> String {
        let named = self.0.places.iter().filter_map(|place| match place {
            Place::Argument(argument) => name(*argument),
            Place::Named(subject) => Some(subject.clone()),
            Place::Line(line) => Some(tr!(lang, "line {line}", "{line}行目")),
        });
        named.map(|place| place + ": ").collect()
    }

    /// Says which argument or field it is about.
    #[must_use]
    pub fn in_argument(self, argument: impl Into<Argument>) -> Self {
        self.within(Place::Argument(argument.into()))
    }

    /// Puts the file or task that it is about in front of it.
    #[must_use]
    pub fn about(self, subject: impl fmt::Display) -> Self {
        self.within(Place::Named(subject.to_string()))
    }

    #[must_use]
    pub fn at_line(self, line: u64) -> Self {
        self.within(Place::Line(line))
    }

    fn within(mut self, place: Place) -> Self {
        self.0.places.insert(0, place);
        let tool_name = |argument: Argument| argument.name.to_owned();
        self.0.text = Translations {
            en: self.text_naming(Lang::En, tool_name),
            ja: self.text_naming(Lang::Ja, tool_name),
        };
        self
    }
}

/// An error as it is stored, or sent from a worker.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PackedError {
    kind: ErrorKind,
    text: Translations,
    for_a_person: Translations,
    pause: Option<i64>,
}

impl From<&Error> for PackedError {
    fn from(error: &Error) -> Self {
        let [en, ja] = [Lang::En, Lang::Ja].map(|lang| error.text_for_a_person(lang));
        Self {
            kind: error.kind(),
            text: error.0.text.clone(),
            for_a_person: Translations { en, ja },
            pause: error.pause(),
        }
    }
}

impl From<PackedError> for Error {
    fn from(packed: PackedError) -> Self {
        let mut error = Self::of_kind(packed.kind, packed.text.en, packed.text.ja);
        error.0.for_a_person = Some(packed.for_a_person);
        error.0.pause = packed.pause;
        error
    }
}

/// Errors are equal where they say the same.
impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        self.0.text == other.0.text
    }
}

impl Eq for Error {}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text(Lang::En))
    }
}

impl std::error::Error for Error {}

/// Builds an [`Error`] from its kind, perhaps its argument, and its English and Japanese texts.
/// After a semicolon come those for a person in the page, where they must differ.
///
/// ```
/// use handler_domain::{Argument, Lang, error};
///
/// let colour = Argument::new("colour", "colour", "色");
/// let error = error!(Invalid in colour, "takes red or blue.", "赤か青を指定してください。");
/// assert_eq!(error.text(Lang::En), "colour: takes red or blue.");
/// ```
#[macro_export]
macro_rules! error {
    ($kind:ident in $argument:expr, $($texts:tt)*) => {
        $crate::error!($kind, $($texts)*).in_argument($argument)
    };
    ($kind:ident, $en:literal, $ja:literal $(, $arg:expr)* $(,)?) => {
        $crate::Error::of_kind(
            $crate::ErrorKind::$kind,
            format!($en $(, $arg)*),
            format!($ja $(, $arg)*),
        )
    };
    ($kind:ident, $en:literal, $ja:literal $(, $arg:expr)*; $own_en:literal, $own_ja:literal $(, $own_arg:expr)* $(,)?) => {
        $crate::error!($kind, $en, $ja $(, $arg)*)
            .or_to_a_person(format!($own_en $(, $own_arg)*), format!($own_ja $(, $own_arg)*))
    };
    ($en:literal, $ja:literal $(, $arg:expr)* $(,)?) => {
        $crate::Error::new(format!($en $(, $arg)*), format!($ja $(, $arg)*))
    };
}

/// Returns early with an [`error!`].
#[macro_export]
macro_rules! refuse {
    ($($error:tt)*) => {
        return Err($crate::error!($($error)*))
    };
}
