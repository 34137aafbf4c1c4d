//! Reads a task typed as one line: `Pay rent every month #Home p1 @bills`, `明日15時に歯医者`.

use super::input::TaskInput;
use crate::query::Book;
use crate::query::quick_add::{Meaning, Occasion, Phrase, QuickAdd};
use crate::texts;
use crate::time::Slot;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading {
    pub input: TaskInput,
    pub understood: Vec<Understood>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Understood {
    /// As typed. Passing them back in `plain` keeps them in the title.
    pub words: String,
    pub meaning: String,
}

impl Understood {
    #[doc(hidden)]
    pub fn all_of(book: &Book, typed: &QuickAdd) -> Vec<Self> {
        let understood = |phrase: &Phrase| Self {
            words: phrase.words.clone(),
            meaning: texts::quick_add::meaning(book, &phrase.meaning),
        };
        typed.phrases.iter().map(understood).collect()
    }
}

impl Book<'_> {
    pub fn quick_add(&self, line: &str, plain: &[String]) -> Reading {
        let occasion = Occasion {
            plain,
            ..Occasion::default()
        };
        let typed = QuickAdd::read(self, line, occasion);
        let mut reading = Reading {
            understood: Understood::all_of(self, &typed),
            ..Reading::default()
        };
        let input = &mut reading.input;
        input.title = Some(typed.title);
        input.status = typed.is_done.then(|| "done".to_owned());
        let mut tags = Vec::new();
        for phrase in typed.phrases {
            match phrase.meaning {
                Meaning::Due(_) | Meaning::Time(_) | Meaning::Appointment(_) => {
                    input.due = typed.due.map(|begin| match typed.length {
                        Some(length) => Slot { begin, length }.spaced(),
                        None => begin.to_string(),
                    });
                }
                // A `TaskInput` has no room for it, so its words stay in the title.
                Meaning::Remind(_) => {
                    return self.quick_add(line, &[plain, &[phrase.words]].concat());
                }
                Meaning::Repeat(repeat) => input.repeat = Some(repeat.text(self.lang)),
                Meaning::Project(name) => input.project = Some(name),
                Meaning::Priority(priority) => input.priority = Some(priority.level().to_string()),
                Meaning::Tag(tag) => tags.push(tag),
            }
        }
        if !tags.is_empty() {
            input.tags = Some(tags.join(","));
        }
        reading
    }
}
