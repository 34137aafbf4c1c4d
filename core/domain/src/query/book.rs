//! A store seen at one moment, in one language: where every query and command begins.
//!
//! Only look-ups belong here. Released methods that do more are in `facade`.

use std::sync::Arc;

use chrono::NaiveDate;

use super::cycles::Cycles;
use super::order::sort_by_number;
use crate::env::{Author, Env};
use crate::error::{Error, Result};
use crate::field::TaskField;
use crate::id::Id;
use crate::lang::Lang;
use crate::log::{Conversation, Device, EntityKind, Field, Hand, Record, Version};
use crate::model::{Entity, Key, Project, Projects, Routine, Settings, Task};
use crate::store::{Head, Overlay, Store};
use crate::strings::{clip, first_few, nearest, normalize};
use crate::time::{
    Clock, Conventions, DateOrder, DateReader, Instant, LAST_INSTANT, PhraseReader, When,
};

/// Where a task is only mentioned, this much of its title tells which it is.
const MENTION_CHARS: usize = 60;

pub struct Book<'a> {
    pub lang: Lang,
    pub today: NaiveDate,
    pub clock: Clock,
    pub settings: Settings,
    /// On the local clock.
    #[doc(hidden)]
    pub now: When,
    #[doc(hidden)]
    pub routine: Routine,
    pub(crate) store: &'a dyn Store,
    pub(crate) env: &'a Env,
    pub(crate) head: Head,
    pub(crate) projects: Projects,
    /// What the running command has written so far.
    pub(crate) unsaved: Overlay,
    pub(crate) cycles: Cycles,
    /// That of whoever reads or writes through it.
    pub(crate) conversation: Option<Conversation>,
    /// The one that writes through it.
    pub(crate) device: Option<Device>,
    /// When this device last synced with a remote, if it has one.
    pub(crate) remote_synced: Option<Instant>,
    /// Where its texts are for a person, and not for an assistant: how that person writes dates.
    #[doc(hidden)]
    pub person: Option<Conventions>,
    /// Whether someone else reads them, on another day: "you" and "tomorrow" would then be false.
    pub(crate) is_handed_on: bool,
}

impl<'a> Book<'a> {
    pub fn open(store: &'a dyn Store, env: &'a Env) -> Result<Self> {
        check_clock(env.clock.now)?;
        let stored = match store.entity(Id::SETTINGS)? {
            Some(stored) => stored.record().clone(),
            None => Arc::new(Record::new(Id::SETTINGS, EntityKind::Settings)),
        };
        let settings = Settings::new(&stored, env);
        let now = env.clock.local(env.clock.now);
        Ok(Self {
            lang: settings.lang,
            today: now.date,
            now,
            routine: Routine::new(&stored),
            clock: env.clock,
            settings,
            store,
            env,
            head: store.head()?,
            projects: Projects::load(|key| store.find(key))?,
            unsaved: Overlay::default(),
            cycles: Cycles::default(),
            conversation: None,
            device: None,
            remote_synced: None,
            person: None,
            is_handed_on: false,
        })
    }

    #[doc(hidden)]
    #[must_use]
    pub fn in_conversation(self, conversation: Option<Conversation>) -> Self {
        Self {
            conversation,
            ..self
        }
    }

    #[doc(hidden)]
    #[must_use]
    pub fn on_device(self, device: Option<Device>) -> Self {
        Self { device, ..self }
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_remote_synced(self, remote_synced: Option<Instant>) -> Self {
        Self {
            remote_synced,
            ..self
        }
    }

    /// Its texts then name tasks by their titles, and dates as people say them.
    #[doc(hidden)]
    #[must_use]
    pub fn for_a_person(self, conventions: Conventions) -> Self {
        let person = Some(conventions);
        Self { person, ..self }
    }

    /// The same store, in the words that an assistant gets.
    #[doc(hidden)]
    pub fn for_an_assistant(&self) -> Result<Self> {
        Self::open(self.store, self.env)
    }

    /// The same store, in words for a file that the person gives to someone else.
    #[doc(hidden)]
    pub fn to_hand_on(&self) -> Result<Self> {
        Ok(Self {
            person: Some(self.person.unwrap_or_default()),
            is_handed_on: true,
            ..self.for_an_assistant()?
        })
    }

    /// How many changes the log holds.
    pub fn position(&self) -> u64 {
        self.head.position
    }

    /// The name under which an author's changes are recorded.
    pub fn actor(&self, author: &Author) -> String {
        clip(author.actor.as_deref().unwrap_or(&self.settings.name), 60)
    }

    /// An actor who reads or writes through this book.
    pub(crate) fn hand_of(&self, actor: &str) -> Hand {
        Hand {
            actor: actor.to_owned(),
            conversation: self.conversation,
        }
    }

    pub fn dates(&self) -> DateReader<'_> {
        DateReader {
            today: self.today,
            calendar: &self.settings.calendar,
            order: self.lang.pick(None, Some(DateOrder::MonthFirst)),
            looks_back: false,
        }
    }

    /// It also reads what needs the clock: `in 2 hours`, `15:00Z`.
    #[doc(hidden)]
    pub fn phrases(&self) -> PhraseReader<'_> {
        PhraseReader {
            clock: Some(self.clock),
            is_year_first: self.lang == Lang::Ja,
            ..self.dates().into()
        }
    }

    /// For questions about the past, where `fri` is the latest Friday.
    pub(crate) fn past_phrases(&self) -> PhraseReader<'_> {
        let mut reader = self.phrases();
        reader.dates.looks_back = true;
        reader
    }

    pub fn holiday(&self, date: NaiveDate) -> Option<&str> {
        self.settings.calendar.holiday(date, self.lang)
    }

    fn entity(&self, id: Id) -> Result<Option<Entity>> {
        let entity = match self.unsaved.get(id) {
            Some(entity) => Some(entity.clone()),
            None => self.store.entity(id)?,
        };
        Ok(entity.map(|entity| self.seen_now(entity)))
    }

    fn seen_now(&self, entity: Entity) -> Entity {
        entity.seen_at(self.now, &self.clock, &self.settings.calendar)
    }

    /// An entity that doesn't exist has an empty one.
    pub(crate) fn record(&self, id: Id, kind: EntityKind) -> Result<Arc<Record>> {
        Ok(match self.entity(id)? {
            Some(entity) => entity.record().clone(),
            None => Arc::new(Record::new(id, kind)),
        })
    }

    pub(crate) fn find(&self, key: Key) -> Result<Vec<Entity>> {
        let found = self.unsaved.find_over(key, self.store.find(key)?);
        Ok(found
            .into_iter()
            .map(|entity| self.seen_now(entity))
            .collect())
    }

    /// The tasks filed under a key, by number.
    pub(crate) fn tasks(&self, key: Key) -> Result<Vec<Arc<Task>>> {
        let entities = self.find(key)?;
        let mut tasks: Vec<_> = entities.iter().filter_map(Entity::task).cloned().collect();
        sort_by_number(&mut tasks);
        Ok(tasks)
    }

    pub fn task(&self, id: Id) -> Result<Option<Arc<Task>>> {
        Ok(self.entity(id)?.and_then(|entity| entity.task().cloned()))
    }

    /// A task that must exist. It may be deleted.
    #[doc(hidden)]
    pub fn existing(&self, id: Id) -> Result<Arc<Task>> {
        self.task(id)?.ok_or_else(|| no_such_task(&id.to_string()))
    }

    /// The task that a reference names, unless it is missing or deleted.
    pub fn live(&self, id: Option<Id>) -> Result<Option<Arc<Task>>> {
        let Some(id) = id else { return Ok(None) };
        Ok(self.task(id)?.filter(|task| !task.deleted))
    }

    /// A key that puts entities in the same order in every store.
    pub(crate) fn number_of(&self, id: Id) -> (Option<u32>, Id) {
        (self.task(id).ok().flatten().map(|task| task.number), id)
    }

    pub fn projects(&self) -> &[Project] {
        &self.projects.all
    }

    pub fn project_of(&self, task: &Task) -> Option<&Project> {
        self.projects.get(task.project?)
    }

    /// The one that has this id, or that it was merged into.
    #[doc(hidden)]
    pub fn project_with(&self, id: Id) -> Option<&Project> {
        self.projects.get(id)
    }

    /// The id under which a task's project is read.
    pub fn project_id(&self, task: &Task) -> Option<Id> {
        self.project_of(task).map(|project| project.id)
    }

    pub fn project_name(&self, id: Option<Id>) -> &str {
        match id.and_then(|id| self.projects.get(id)) {
            Some(project) => &project.name,
            None => self.lang.pick("(no project)", "（プロジェクトなし）"),
        }
    }

    pub fn project_named(&self, name: &str) -> Result<&Project> {
        if let Some(project) = self.projects.named(name) {
            return Ok(project);
        }
        let shown = clip(name, 60);
        let names: Vec<&str> = self.projects().iter().map(|known| &*known.name).collect();
        if names.is_empty() {
            refuse!(
                NotFound in TaskField::Project,
                "\"{shown}\" doesn't exist, nor any other yet.",
                "「{shown}」はありません。プロジェクトはまだ1つもありません。"
            );
        }
        let known = match nearest(name, names.iter().copied()) {
            Some(near) => near.to_owned(),
            None => clip(&names.join(", "), 300),
        };
        refuse!(
            NotFound in TaskField::Project,
            "\"{shown}\" doesn't exist. Did you mean: {known}?",
            "「{shown}」はありません。候補: {known}"
        )
    }

    /// Whether its project is.
    pub fn is_archived(&self, task: &Task) -> bool {
        self.project_of(task)
            .is_some_and(|project| project.archived)
    }

    /// The scratchpad's text, and the version that an editor names when it saves.
    pub fn scratchpad(&self) -> Result<(String, Version)> {
        let record = self.record(Id::SCRATCHPAD, EntityKind::Scratchpad)?;
        let text = record.get(&Field::TEXT).unwrap_or_default().to_owned();
        Ok((text, Version(record)))
    }

    /// `200`, or `200k` where two devices gave out that number.
    #[doc(hidden)]
    pub fn reference(&self, task: &Task) -> Result<String> {
        if self
            .head
            .shared_numbers
            .binary_search(&task.number)
            .is_err()
        {
            return Ok(task.number.to_string());
        }
        let letters = task.id.letters();
        let mut longest_shared = 0;
        for other in self.tasks(Key::number(task.number))? {
            if other.id != task.id {
                let pairs = letters.bytes().zip(other.id.letters().into_bytes());
                longest_shared = longest_shared.max(pairs.take_while(|(a, b)| a == b).count());
            }
        }
        let suffix = letters.get(..=longest_shared).unwrap_or(&letters);
        Ok(format!("{}{suffix}", task.number))
    }

    /// `#200`, or `#200k` where two devices gave out that number.
    pub fn label(&self, task: &Task) -> Result<String> {
        if self.person.is_some() {
            return self.mention(task);
        }
        let mut label = self.reference(task)?;
        label.insert(0, '#');
        Ok(label)
    }

    /// `#14 Renew passport`.
    pub fn name(&self, task: &Task) -> Result<String> {
        if self.person.is_some() {
            return self.mention(task);
        }
        Ok(format!("{} {}", self.label(task)?, task.title))
    }

    /// `#14 Renew passport`, with a long title cut short.
    pub(crate) fn mention(&self, task: &Task) -> Result<String> {
        let title = clip(&task.title, MENTION_CHARS);
        if self.person.is_some() {
            return Ok(tr!(self.lang, "“{title}”", "「{title}」"));
        }
        Ok(format!("{} {title}", self.label(task)?))
    }

    /// `#14 Renew passport / #17 Pack books +1 more`.
    pub(crate) fn mentions(&self, tasks: &[Arc<Task>], most: usize) -> Result<String> {
        first_few(tasks, most, " / ", self.lang, |task| self.mention(task))
    }

    /// Every task's full name, for someone who must choose one.
    pub(crate) fn names(&self, tasks: &[Arc<Task>]) -> Result<String> {
        let numbered = |task: &Arc<Task>| Ok(format!("#{} {}", self.reference(task)?, task.title));
        first_few(tasks, tasks.len(), " / ", self.lang, numbered)
    }

    /// The task or milestone that `12`, `#12`, `#12k` or a full id names. It may be deleted.
    pub fn resolve(&self, reference: &str) -> Result<Arc<Task>> {
        let shown = clip(reference, 40);
        let normalized = normalize(&shown);
        let text = normalized.trim_start_matches('#');
        if let Some(id) = Id::parse(text) {
            return self.task(id)?.ok_or_else(|| no_such_task(text));
        }
        let Some((number, suffix)) = split_number(text) else {
            refuse!(
                Invalid,
                "\"{shown}\" is not a task number such as 12 or #12. Find it with search_tasks.",
                "「{shown}」はタスクの番号（12、#12 など）ではありません。search_tasks で探してください。";
                "There is no task \"{shown}\".",
                "「{shown}」というタスクはありません。"
            );
        };
        let mut found = self.tasks(Key::number(number))?;
        found.retain(|task| task.id.letters().starts_with(suffix));
        if found.len() > 1 {
            let names = self.names(&found)?;
            refuse!(
                Ambiguous,
                "#{text} was given out on more than one device. Name one of: {names}",
                "#{text} は複数の端末で使われた番号です。どれかを指定してください: {names}"
            );
        }
        found.pop().ok_or_else(|| no_such_task(text))
    }
}

/// The log can't hold such a time, and today's date would be false.
fn check_clock(now: Instant) -> Result<()> {
    if !(0..=LAST_INSTANT).contains(&now) {
        refuse!(
            Unavailable,
            "This device's clock is before 1970 or past 9999. Set it, and try again.",
            "この端末の時計が1970年より前か、9999年より後です。時計を合わせてからやり直してください。"
        );
    }
    Ok(())
}

/// The number and the letters of `200k`.
fn split_number(text: &str) -> Option<(u32, &str)> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let (number, suffix) = text.split_at(digits);
    if !suffix.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return None;
    }
    Some((number.parse().ok()?, suffix))
}

fn no_such_task(reference: &str) -> Error {
    error!(
        NotFound,
        "There is no task #{reference}. Find its number with get_tasks or search_tasks.",
        "#{reference} というタスクはありません。get_tasks か search_tasks で番号を確かめてください。";
        "There is no such task in this browser. It may not have been synced yet.",
        "このブラウザに、そのタスクはありません。まだ同期されていない可能性があります。"
    )
}
