//! Lists of tasks.

use std::sync::Arc;

use super::{LIST_CHARS, Style, means_no_project, more, sort_by_urgency};
use crate::sorting::sort_by_key;
use crate::text::{clip, fold, lookup, plural};
use crate::time::{DateReader, Instant, Period};
use crate::{Book, Completion, Entity, Id, Key, Lang, Result, Status, Task};

/// Which tasks, by how they stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shelf {
    #[default]
    Open,
    Only(Status),
    Waiting,
    /// Open, started, and neither waiting nor blocked.
    Ready,
    Deleted,
    All,
}

impl Shelf {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        const WORDS: [(&str, Shelf); 5] = [
            ("open|active|pending|incomplete|未完了", Shelf::Open),
            ("waiting|待ち|何待ち", Shelf::Waiting),
            ("ready|着手可能", Shelf::Ready),
            ("deleted|trash|削除|削除済み", Shelf::Deleted),
            ("all|any|すべて|全て", Shelf::All),
        ];
        let shown = clip(text, 40);
        lookup(&WORDS, &fold(&shown)).or_else(|| Status::parse(text).ok().map(Self::Only)).ok_or_else(|| {
            error!(
                "status: \"{shown}\" is unknown. It takes open, todo, doing, waiting, ready, done, dropped, deleted or all.",
                "status: 「{shown}」は使えません。open、todo、doing、waiting、ready、done、dropped、deleted、all のいずれかです。"
            )
        })
    }

    fn label(self, lang: Lang) -> &'static str {
        match self {
            Self::Open => lang.pick("open", "未完了"),
            Self::Only(status) => status.label(lang),
            Self::Waiting => lang.pick("waiting", "待ち"),
            Self::Ready => lang.pick("ready", "着手可能"),
            Self::Deleted => lang.pick("deleted", "削除済み"),
            Self::All => lang.pick("", "すべて"),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ListQuery {
    pub project: Option<String>,
    pub shelf: Option<Shelf>,
    pub due: Option<String>,
    pub done: Option<String>,
    pub tag: Option<String>,
    pub milestone: Option<String>,
    /// Adds what is needed to show the list to the person.
    pub format: bool,
    pub limit: usize,
    pub offset: usize,
}

type Test<'a> = Box<dyn Fn(&Task) -> bool + 'a>;

impl Book<'_> {
    /// The tasks on a shelf, most urgent first.
    pub fn shelf(&self, shelf: Shelf) -> Result<Vec<Arc<Task>>> {
        let keys: &[Key] = match shelf {
            Shelf::Deleted => &[Key::DELETED],
            Shelf::All => &[Key::OPEN, Key::CLOSED],
            Shelf::Only(status) if !status.is_open() => &[Key::CLOSED],
            _ => &[Key::OPEN],
        };
        let mut tasks = Vec::new();
        for &key in keys {
            for task in self.find(key)?.iter().filter_map(Entity::task) {
                let belongs = match shelf {
                    Shelf::Only(status) => task.status == status,
                    Shelf::Waiting => task.is_waiting(),
                    Shelf::Ready => self.is_ready(task)?,
                    Shelf::Open | Shelf::Deleted | Shelf::All => true,
                };
                tasks.extend(belongs.then(|| task.clone()));
            }
        }
        sort_by_urgency(&mut tasks);
        Ok(tasks)
    }

    pub(super) fn is_ready(&self, task: &Task) -> Result<bool> {
        Ok(!task.is_waiting()
            && task.start.is_none_or(|start| start.date <= self.today)
            && self.blockers(task)?.is_empty())
    }

    pub fn is_archived(&self, task: &Task) -> bool {
        self.project_of(task)
            .is_some_and(|project| project.archived)
    }

    /// Each completion in a period, latest first, repeats included.
    pub fn completions(&self, period: Period) -> Result<Vec<(Arc<Task>, Completion)>> {
        let during = period.instants(&self.clock);
        let mut found = Vec::new();
        for key in Key::completed(during.start..=during.end) {
            let filed = self.find(key)?;
            for task in filed
                .iter()
                .filter_map(Entity::task)
                .filter(|task| !task.deleted && !task.is_milestone())
            {
                let is_filed_here =
                    |at: Instant| during.contains(&at) && Key::completed(at..=at).eq([key]);
                found.extend(
                    task.completions
                        .iter()
                        .filter(|done| is_filed_here(done.at))
                        .map(|done| (task.clone(), *done)),
                );
            }
        }
        sort_by_key(&mut found, |(task, done)| (-done.at, task.number));
        Ok(found)
    }

    /// The project that a filter names; `None` is the tasks without one.
    pub fn project_filter(&self, name: &str) -> Result<Option<Id>> {
        match self.project_named(name) {
            Err(_) if means_no_project(name) || fold(name) == "none" => Ok(None),
            found => found.map(|project| Some(project.id)),
        }
    }

    pub(crate) fn list(&self, query: &ListQuery) -> Result<String> {
        let lang = self.lang;
        let (tests, mut conditions) = self.filters(query)?;
        let passes = |task: &Task| tests.iter().all(|test| test(task));
        let mut shelf = query.shelf.unwrap_or_default();
        let mut rows: Vec<(Arc<Task>, Option<Completion>)> = match &query.done {
            Some(text) => {
                if !matches!(
                    query.shelf,
                    None | Some(Shelf::All | Shelf::Only(Status::Done))
                ) {
                    refuse!(
                        "done: lists completions, so leave status out.",
                        "done: 完了したものの一覧なので、status は指定しないでください。"
                    );
                }
                let period = DateReader {
                    looks_back: true,
                    ..self.dates()
                }
                .period(text)
                .map_err(|error| error.about("done"))?;
                shelf = Shelf::Only(Status::Done);
                conditions.insert(0, self.period(period));
                self.completions(period)?
                    .into_iter()
                    .map(|(task, completion)| (task, Some(completion)))
                    .collect()
            }
            None => self
                .shelf(shelf)?
                .into_iter()
                .map(|task| (task, None))
                .collect(),
        };
        rows.retain(|(task, _)| passes(task));
        let with_archived = rows.len();
        rows.retain(|(task, done)| {
            query.project.is_some()
                || done.is_some()
                || shelf == Shelf::All
                || !task.is_open()
                || !self.is_archived(task)
        });

        let (total, s, kind, today) = (
            rows.len(),
            plural(rows.len()),
            shelf.label(lang),
            self.today_in_full(),
        );
        let conditions: String = conditions
            .iter()
            .map(|condition| tr!(lang, ", {condition}", "、{condition}"))
            .collect();
        let heading = tr!(
            lang,
            "{total} {kind} task{s}{conditions} (today {today})",
            "{kind} {total}件{conditions}（今日 {today}）"
        );
        let mut lines = vec![heading.replacen("  ", " ", 1)];
        let page =
            &rows[query.offset.min(total)..query.offset.saturating_add(query.limit).min(total)];
        let shown = self.grouped(page, query.format, &mut lines)?;
        lines.extend(more(
            total.saturating_sub(query.offset.saturating_add(shown)),
            query.offset.saturating_add(shown),
            lang,
        ));
        let hidden = with_archived - total;
        lines.extend((hidden > 0).then(|| {
            tr!(
                lang,
                "Left out: {hidden} in archived projects. Name the project to see them.",
                "アーカイブ済みプロジェクトの{hidden}件は省略しています。project を指定すると表示します。"
            )
        }));
        lines.extend(query.format.then(|| self.checklist_rules()));
        Ok(lines.join("\n"))
    }

    /// Adds as many rows as fit, under their projects, and says how many those are.
    fn grouped(
        &self,
        rows: &[(Arc<Task>, Option<Completion>)],
        with_notes: bool,
        lines: &mut Vec<String>,
    ) -> Result<usize> {
        let mut groups: Vec<(Option<Id>, Vec<String>)> = Vec::new();
        let (mut shown, mut room) = (0, LIST_CHARS);
        for (task, completion) in rows {
            let mut line = match completion.filter(|completion| completion.occurrence.is_some()) {
                Some(done) => tr!(
                    self.lang,
                    "{} | done {} (repeats)",
                    "{} | 完了 {}（繰り返し）",
                    self.name(task)?,
                    self.moment(done.at)
                ),
                None => self.line(task, Style::Listed)?,
            };
            line.extend(
                (with_notes && !task.description().trim().is_empty())
                    .then(|| format!("\n  {}", clip(task.description(), 200))),
            );
            let project = self.project_id(task);
            let group = groups.iter().position(|group| group.0 == project);
            let heading = format!("■ {}", self.project_name(project));
            let size = line.chars().count()
                + 1
                + if group.is_none() {
                    heading.chars().count() + 1
                } else {
                    0
                };
            if shown > 0 && size > room {
                break;
            }
            (shown, room) = (shown + 1, room.saturating_sub(size));
            match group {
                Some(group) => groups[group].1.push(line),
                None => groups.push((project, vec![heading, line])),
            }
        }
        lines.extend(groups.into_iter().flat_map(|group| group.1));
        Ok(shown)
    }

    /// The tests that a task must pass, and what they were understood as.
    fn filters(&self, query: &ListQuery) -> Result<(Vec<Test<'_>>, Vec<String>)> {
        let (lang, today) = (self.lang, self.today);
        let mut filters: Vec<(Test, String)> = Vec::new();
        let project = query
            .project
            .as_deref()
            .map(|name| self.project_filter(name))
            .transpose()?;
        if let Some(project) = project {
            let name = self.project_name(project);
            filters.push((
                Box::new(move |task| self.project_id(task) == project),
                tr!(lang, "in {name}", "{name}"),
            ));
        }
        if let Some(text) = &query.due {
            filters.push(match fold(text).as_str() {
                "today" | "今日" => (
                    Box::new(move |task| {
                        task.is_overdue(today)
                            || [task.due, task.start]
                                .iter()
                                .flatten()
                                .any(|when| when.date == today)
                    }),
                    tr!(
                        lang,
                        "overdue, due or starting today",
                        "期限切れ・今日が期限・今日開始"
                    ),
                ),
                "overdue" | "期限切れ" => (
                    Box::new(move |task| task.is_overdue(today)),
                    tr!(lang, "overdue", "期限切れ"),
                ),
                "none" | "なし" => (
                    Box::new(|task| task.due.is_none()),
                    tr!(lang, "no due date", "期限なし"),
                ),
                _ => {
                    let period = self
                        .dates()
                        .period(text)
                        .map_err(|error| error.about("due"))?;
                    let is_due = move |task: &Task| {
                        task.due.is_some_and(|due| period.contains(due.date))
                            || !self.coming_repeats(task, period).is_empty()
                    };
                    (
                        Box::new(is_due),
                        tr!(lang, "due {}", "期限 {}", self.period(period)),
                    )
                }
            });
        }
        if let Some(tag) = &query.tag {
            let tag = fold(&crate::text::tag_name(&clip(tag, 200)));
            let shown = format!("@{tag}");
            filters.push((
                Box::new(move |task| task.tags.iter().any(|own| fold(own) == tag)),
                shown,
            ));
        }
        if let Some(name) = &query.milestone {
            let milestone = self.milestone_named(name, project.flatten())?;
            let shown = tr!(
                lang,
                "milestone {}",
                "マイルストーン {}",
                self.mention(&milestone)?
            );
            filters.push((
                Box::new(move |task| task.milestone == Some(milestone.id)),
                shown,
            ));
        }
        Ok(filters.into_iter().unzip())
    }
}
