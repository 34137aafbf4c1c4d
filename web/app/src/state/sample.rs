//! Tasks to look around in, with three weeks of history. They live in memory alone.

use handler_domain::command::{self, Given, Operation, TaskEdit, TaskUpdate};
use handler_domain::field::TaskField;
use handler_domain::time::{DAY, MINUTE};
use handler_domain::{Author, Book, Lang, MemoryStore, ProjectInput, Result, Seed, Source};

use crate::platform;

/// A step a line: days ago, who, what, and the values as `name=value`, with `English/Japanese` where
/// they differ and `¶` for a line break. Dates count from the day of the step.
const STORY: &str = include_str!("sample.txt");
/// Steps are a minute apart, and the last of them must still be in the past.
const HEAD_START_MINUTES: i64 = 40;

struct Step {
    days_ago: i64,
    actor: &'static str,
    what: &'static str,
    values: &'static str,
    lang: Lang,
}

pub fn build(lang: Lang) -> Result<MemoryStore> {
    let mut store = MemoryStore::default();
    let steps = STORY.lines().filter_map(|line| Step::read(line, lang));
    for (place, step) in (0..).zip(steps) {
        let Some(operation) = step.operation() else {
            continue;
        };
        let mut env = platform::env();
        env.system_lang = lang;
        env.clock.now -= step.days_ago * DAY + (HEAD_START_MINUTES - place) * MINUTE;
        let seed = Seed::new(platform::random())?;
        let book = Book::open(&store, &env)?;
        let written = command::run(book, seed, &step.author(), &operation)?;
        store.apply(written.commit);
    }
    Ok(store)
}

impl Step {
    fn read(line: &'static str, lang: Lang) -> Option<Self> {
        let mut parts = line.splitn(4, ' ');
        Some(Self {
            days_ago: parts.next()?.parse().ok()?,
            actor: parts.next()?,
            what: parts.next()?,
            values: parts.next()?,
            lang,
        })
    }

    fn value(&self, name: &str) -> Option<String> {
        let mut pairs = self.values.split(';');
        let value = pairs.find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))?;
        let (en, ja) = value.split_once('/').unwrap_or((value, value));
        Some(self.lang.pick(en, ja).replace('¶', "\n"))
    }

    fn author(&self) -> Author {
        if self.actor == "user" {
            return Author::person(Source::Page);
        }
        Author {
            actor: Some(self.actor.to_owned()),
            source: Source::Assistant {
                client: "sample".to_owned(),
                conversation: None,
                folder: None,
            },
        }
    }

    fn operation(&self) -> Option<Operation> {
        let mut edit = TaskEdit::default();
        for field in TaskField::all() {
            if let Some(words) = self.value(field.name()) {
                edit.set_words(field, words);
            }
        }
        Some(match self.what {
            "add" => Operation::Add(vec![edit]),
            "update" => {
                let task = Given::Words(self.value("id")?);
                Operation::Update(vec![TaskUpdate { task, edit }])
            }
            "milestone" => Operation::set_milestone(self.value("name")?, edit),
            "project" => Operation::SetProject(ProjectInput {
                name: self.value("name")?,
                goal: self.value("goal"),
                ..ProjectInput::default()
            }),
            "scratchpad" => Operation::Scratchpad {
                content: self.value("content"),
                append: None,
                opened: None,
            },
            _ => return None,
        })
    }
}
