//! A store seen at one moment, in one language: where every read and every command begins.

use std::sync::Arc;

use chrono::NaiveDate;

use crate::log::{Field, Kind, Record};
use crate::model::Projects;
use crate::store::Table;
use crate::text::{clip, fold, nearest};
use crate::time::{Clock, DateOrder, DateReader};
use crate::{
    Author, Entity, Env, Head, Id, Key, Lang, Project, Result, Settings, Store, Task, Version,
};

pub struct Book<'a> {
    pub lang: Lang,
    pub today: NaiveDate,
    pub clock: Clock,
    pub settings: Settings,
    pub(crate) store: &'a dyn Store,
    pub(crate) env: &'a Env,
    pub(crate) head: Head,
    pub(crate) projects: Projects,
    /// What the running command has written so far.
    pub(crate) unsaved: Table,
}

impl<'a> Book<'a> {
    pub fn open(store: &'a dyn Store, env: &'a Env) -> Result<Self> {
        let settings = match store.entity(Id::SETTINGS)? {
            Some(stored) => Settings::new(stored.record(), env),
            None => Settings::new(&Record::new(Id::SETTINGS, Kind::Settings), env),
        };
        Ok(Self {
            lang: settings.lang,
            today: env.clock.today(),
            clock: env.clock,
            settings,
            store,
            env,
            head: store.head()?,
            projects: Projects::load(&|key| store.find(key))?,
            unsaved: Table::default(),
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

    pub fn dates(&self) -> DateReader<'_> {
        let order = self.lang.pick(None, Some(DateOrder::MonthFirst));
        DateReader {
            today: self.today,
            calendar: &self.settings.calendar,
            order,
            looks_back: false,
        }
    }

    pub fn holiday(&self, date: NaiveDate) -> Option<&str> {
        self.settings.calendar.holiday(date, self.lang)
    }

    pub(crate) fn entity(&self, id: Id) -> Result<Option<Entity>> {
        self.unsaved
            .get(id)
            .map_or_else(|| self.store.entity(id), |entity| Ok(Some(entity.clone())))
    }

    pub(crate) fn record(&self, id: Id, kind: Kind) -> Result<Arc<Record>> {
        Ok(self.entity(id)?.map_or_else(
            || Arc::new(Record::new(id, kind)),
            |entity| entity.shared_record().clone(),
        ))
    }

    pub(crate) fn find(&self, key: Key) -> Result<Vec<Entity>> {
        Ok(self.unsaved.find_over(key, self.store.find(key)?))
    }

    /// The tasks filed under a key, by number.
    pub(crate) fn tasks(&self, key: Key) -> Result<Vec<Arc<Task>>> {
        let mut tasks: Vec<_> = self
            .find(key)?
            .iter()
            .filter_map(Entity::task)
            .cloned()
            .collect();
        sort_by_number(&mut tasks);
        Ok(tasks)
    }

    pub fn task(&self, id: Id) -> Result<Option<Arc<Task>>> {
        Ok(self.entity(id)?.and_then(|entity| entity.task().cloned()))
    }

    /// For putting things in the same order in every store.
    pub(crate) fn number_of(&self, id: Id) -> (Option<u32>, Id) {
        (self.task(id).ok().flatten().map(|task| task.number), id)
    }

    /// The task that a reference names, unless it is missing or deleted.
    pub fn live(&self, id: Option<Id>) -> Result<Option<Arc<Task>>> {
        Ok(id
            .map(|id| self.task(id))
            .transpose()?
            .flatten()
            .filter(|task| !task.deleted))
    }

    /// Milestones, soonest first.
    pub fn milestones(&self) -> Result<Vec<Arc<Task>>> {
        let mut milestones = self.tasks(Key::MILESTONES)?;
        crate::read::sort_by_urgency(&mut milestones);
        Ok(milestones)
    }

    pub fn projects(&self) -> &[Project] {
        &self.projects.all
    }

    pub fn project_of(&self, task: &Task) -> Option<&Project> {
        self.projects.get(task.project?)
    }

    /// The id under which a task's project is read.
    pub fn project_id(&self, task: &Task) -> Option<Id> {
        self.project_of(task).map(|project| project.id)
    }

    pub fn project_name(&self, id: Option<Id>) -> &str {
        let project = id.and_then(|id| self.projects.get(id));
        project.map_or(
            self.lang.pick("(no project)", "（プロジェクトなし）"),
            |project| &project.name,
        )
    }

    pub fn project_named(&self, name: &str) -> Result<&Project> {
        self.projects.named(name).ok_or_else(|| {
            let (shown, names) = (
                clip(name, 60),
                self.projects().iter().map(|project| project.name.as_str()),
            );
            let known = nearest(name, names.clone()).map_or_else(
                || clip(&names.collect::<Vec<_>>().join(", "), 300),
                str::to_owned,
            );
            match known.as_str() {
                "" => error!(
                    "project: \"{shown}\" doesn't exist, nor any other yet.",
                    "project: 「{shown}」はありません。プロジェクトはまだ1つもありません。"
                ),
                _ => error!(
                    "project: \"{shown}\" doesn't exist. Did you mean: {known}?",
                    "project: 「{shown}」はありません。候補: {known}"
                ),
            }
        })
    }

    /// The scratchpad's text, and the version that an editor names when it saves.
    pub fn scratchpad(&self) -> Result<(String, Version)> {
        let record = self.record(Id::SCRATCHPAD, Kind::Scratchpad)?;
        Ok((
            record.get(&Field::Text).unwrap_or_default().to_owned(),
            Version(record),
        ))
    }

    /// `#200`, or `#200k` where two devices gave out that number.
    pub fn label(&self, task: &Task) -> Result<String> {
        if self
            .head
            .shared_numbers
            .binary_search(&task.number)
            .is_err()
        {
            return Ok(format!("#{}", task.number));
        }
        let letters = task.id.letters();
        let in_common = |other: &Arc<Task>| {
            letters
                .bytes()
                .zip(other.id.letters().bytes())
                .take_while(|(a, b)| a == b)
                .count()
        };
        let longest = self
            .tasks(Key::number(task.number))?
            .iter()
            .filter(|other| other.id != task.id)
            .map(in_common)
            .max();
        Ok(format!(
            "#{}{}",
            task.number,
            letters.get(..=longest.unwrap_or(0)).unwrap_or(&letters)
        ))
    }

    /// `#14 Renew passport`.
    pub fn name(&self, task: &Task) -> Result<String> {
        Ok(format!("{} {}", self.label(task)?, task.title))
    }

    /// The task or milestone that `12`, `#12`, `#12k` or a full id names. It may be deleted.
    pub fn resolve(&self, reference: &str) -> Result<Arc<Task>> {
        let shown = clip(reference, 40);
        let text = fold(&shown);
        let text = text.trim_start_matches('#');
        let (digits, suffix) = text.split_at(
            text.find(|c: char| !c.is_ascii_digit())
                .unwrap_or(text.len()),
        );
        let mut found = match (Id::parse(text), digits.parse()) {
            (Some(id), _) => self.task(id)?.into_iter().collect(),
            (None, Ok(number)) if suffix.bytes().all(|byte| byte.is_ascii_lowercase()) => self
                .tasks(Key::number(number))?
                .into_iter()
                .filter(|task| task.id.letters().starts_with(suffix))
                .collect(),
            _ => refuse!(
                "\"{shown}\" is not a task number such as 12 or #12. Find it with search_tasks.",
                "「{shown}」はタスクの番号（12、#12 など）ではありません。search_tasks で探してください。"
            ),
        };
        match Vec::pop(&mut found) {
            Some(task) if found.is_empty() => Ok(task),
            Some(task) => {
                let names = found
                    .iter()
                    .chain([&task])
                    .map(|task| self.name(task))
                    .collect::<Result<Vec<_>>>()?
                    .join(" / ");
                refuse!(
                    "#{text} was given out on more than one device. Name one of: {names}",
                    "#{text} は複数の端末で使われた番号です。どれかを指定してください: {names}"
                )
            }
            None => refuse!(
                "There is no task #{text}. Find its number with get_tasks or search_tasks.",
                "#{text} というタスクはありません。get_tasks か search_tasks で番号を確かめてください。"
            ),
        }
    }

    /// The milestone with this name or number. A name that several share means the one in `project`.
    pub(crate) fn find_milestone(
        &self,
        reference: &str,
        project: Option<Id>,
    ) -> Result<Option<Arc<Task>>> {
        let wanted = fold(reference);
        let mut named = self.tasks(Key::MILESTONES)?;
        named.retain(|milestone| fold(&milestone.title) == wanted);
        if named.len() > 1
            && named
                .iter()
                .any(|milestone| self.project_id(milestone) == project)
        {
            named.retain(|milestone| self.project_id(milestone) == project);
        }
        match &named[..] {
            [] => Ok(self
                .resolve(reference)
                .ok()
                .filter(|found| found.is_milestone() && !found.deleted)),
            [only] => Ok(Some(only.clone())),
            several => {
                let names = several
                    .iter()
                    .map(|milestone| self.name(milestone))
                    .collect::<Result<Vec<_>>>()?
                    .join(" / ");
                refuse!(
                    "milestone: several have that name. Give the number of one: {names}",
                    "milestone: 同じ名前が複数あります。番号で指定してください: {names}"
                )
            }
        }
    }

    pub(crate) fn milestone_named(
        &self,
        reference: &str,
        project: Option<Id>,
    ) -> Result<Arc<Task>> {
        if let Some(milestone) = self.find_milestone(reference, project)? {
            return Ok(milestone);
        }
        let (shown, known) = (
            clip(reference, 60),
            self.some_names(&self.milestones()?, 5)?,
        );
        let known = if known.is_empty() {
            known
        } else {
            format!(" ({known})")
        };
        refuse!(
            "milestone: \"{shown}\" doesn't exist. Create it with set_milestone, or name another{known}.",
            "milestone: 「{shown}」はありません。set_milestone で作るか、別のものを指定してください{known}。"
        )
    }
}

pub(crate) fn sort_by_number(tasks: &mut [Arc<Task>]) {
    crate::read::sort_tasks(tasks, &|a, b| (a.number, a.id).cmp(&(b.number, b.id)));
}
