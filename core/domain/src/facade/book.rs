//! The released ways to read a [`Book`].

use std::sync::Arc;

use chrono::NaiveDate;

use crate::error::Result;
use crate::field::{Parcel, Portable, TaskField};
use crate::id::Id;
use crate::lang::Lang;
use crate::log::Version;
use crate::model::{Completion, Task};
use crate::query::arrival::Arrival;
use crate::query::history::HistoryQuery;
use crate::query::notice::Marks;
use crate::query::ownership::Reader;
use crate::query::search::Search;
use crate::query::shelf::Shelf;
use crate::query::trends::Trends;
use crate::query::versions::TextVersion;
use crate::query::{self, Book, agenda, milestones, relations};
use crate::store::Commit;
use crate::texts::conflicts::Conflict;
use crate::texts::dates::Style;
use crate::texts::history::History;
use crate::texts::{self, dates};
use crate::time::{Instant, Period, When};
use crate::tools::verify::{self, Turn, Verdict};

/// Tasks and how they relate.
impl Book<'_> {
    /// The tasks on a shelf, most urgent first.
    pub fn shelf(&self, shelf: Shelf) -> Result<Vec<Arc<Task>>> {
        query::shelf::tasks(self, shelf)
    }

    /// Each completion in a period, latest first, repeats included.
    pub fn completions(&self, period: Period) -> Result<Vec<(Arc<Task>, Completion)>> {
        let completions = query::shelf::completions(self, period)?.into_iter();
        Ok(completions
            .map(|done| (done.task, done.completion))
            .collect())
    }

    /// The tasks and milestones whose text holds every word, open ones first. A number finds its task.
    pub fn search(&self, query: &str) -> Result<Vec<Arc<Task>>> {
        let search = Search::new(query)?;
        let numbered = self.resolve(query).ok().map(|task| task.id);
        let mut found = search.tasks(self)?;
        found.retain(|task| {
            Some(task.id) == numbered
                || search
                    .words
                    .iter()
                    .all(|word| task.search_text().contains(&word.typed))
        });
        query::order::sort_by_urgency(&mut found);
        found.sort_by_key(|task| Some(task.id) != numbered);
        Ok(found)
    }

    /// The project that a filter names; `None` is the tasks without one.
    pub fn project_filter(&self, name: &str) -> Result<Option<Id>> {
        query::project_filter(self, name)
    }

    pub fn parent(&self, task: &Task) -> Result<Option<Arc<Task>>> {
        relations::parent(self, task)
    }

    pub fn subtasks(&self, task: &Task) -> Result<Vec<Arc<Task>>> {
        relations::subtasks(self, task)
    }

    /// Tasks in their manual order, each with its depth, and subtasks after their parents.
    pub fn outline(&self, tasks: Vec<Arc<Task>>) -> Result<Vec<(Arc<Task>, usize)>> {
        let outline = relations::outline(self, tasks)?.into_iter();
        Ok(outline.map(|nested| (nested.task, nested.depth)).collect())
    }

    /// The tasks that this one comes after.
    pub fn prerequisites(&self, task: &Task) -> Result<Vec<Arc<Task>>> {
        relations::prerequisites(self, task)
    }

    /// The prerequisites that are still open.
    pub fn blockers(&self, task: &Task) -> Result<Vec<Arc<Task>>> {
        relations::blockers(self, task)
    }

    /// The open tasks that come after this one.
    pub fn dependents(&self, task: &Task) -> Result<Vec<Arc<Task>>> {
        relations::dependents(self, task)
    }

    /// Milestones, soonest first.
    pub fn milestones(&self) -> Result<Vec<Arc<Task>>> {
        milestones::all(self)
    }

    /// A milestone's tasks, without the deleted and the dropped.
    pub fn linked(&self, milestone: &Task) -> Result<Vec<Arc<Task>>> {
        milestones::linked(self, milestone)
    }

    /// How many of a milestone's tasks are done, and how many it has.
    pub fn progress(&self, milestone: &Task) -> Result<(usize, usize)> {
        milestones::progress(self, milestone).map(|progress| (progress.done, progress.total))
    }

    /// The days in a period on which a repeating task will come round again.
    pub fn coming_repeats(&self, task: &Task, period: Period) -> Vec<NaiveDate> {
        agenda::coming_repeats(self, task, period)
    }

    pub fn is_stalled(&self, task: &Task) -> bool {
        agenda::is_stalled(self, task)
    }

    /// Whether two devices set one of its fields differently.
    pub fn has_conflicts(&self, task: &Task) -> bool {
        task.record.has_conflicts()
    }

    pub fn trends(&self, project: Option<&str>, days: u32) -> Result<Trends> {
        query::trends::trends(self, project, days)
    }

    /// Everything but history and deleted tasks.
    pub fn export(&self) -> Result<Portable> {
        query::export::parcel(self).map(Parcel::into_portable)
    }

    /// The scratchpad's versions, latest first: each with its time and actor, and the change that left it.
    pub fn scratchpad_versions(&self) -> Result<Vec<(Instant, String, Id)>> {
        let versions = query::versions::all(self, Id::SCRATCHPAD)?.into_iter();
        Ok(versions
            .map(|TextVersion { stamp, .. }| (stamp.at, stamp.actor, stamp.id))
            .collect())
    }

    pub fn scratchpad_at(&self, change: Id) -> Result<String> {
        query::versions::text_at(self, Id::SCRATCHPAD, change)
    }
}

/// Texts, as an assistant reads them.
impl Book<'_> {
    /// The year is left out within six months of today.
    pub fn date(&self, date: NaiveDate) -> String {
        dates::date(self, date)
    }

    pub fn when(&self, when: When, style: Style) -> String {
        dates::when(self, when, style)
    }

    /// An instant in the local zone.
    pub fn moment(&self, at: Instant) -> String {
        dates::moment(self, at)
    }

    /// `#14 Renew passport | doing P1 due 12-22 (3d overdue)`.
    pub fn line(&self, task: &Task, style: Style) -> Result<String> {
        texts::line::line(self, task, style)
    }

    /// Who made a task, when, and from where.
    pub fn origin(&self, task: &Task) -> String {
        texts::detail::origin(self, &query::detail::birth(task))
    }

    /// The person's words as an assistant reported them, under a label that says so.
    pub fn quote<'t>(&self, task: &'t Task) -> Option<(String, &'t str)> {
        let quote = query::detail::quote(task)?;
        let words = task.record.words(TaskField::Quote)?;
        Some((texts::detail::quote_label(self, &quote), words))
    }

    pub fn conflicts(&self, version: &Version) -> Result<Vec<Conflict>> {
        let disagreements = query::conflicts::in_version(version);
        disagreements
            .iter()
            .map(|one| texts::conflicts::conflict(self, one))
            .collect()
    }

    pub fn history(&self, query: &HistoryQuery) -> Result<History> {
        texts::history::history(self, &query::history::page(self, query)?)
    }

    /// The lines of the scratchpad, in any of its versions in conflict, that hold every word.
    pub fn search_scratchpad(&self, query: &str) -> Result<Vec<String>> {
        let search = Search::new(query)?;
        let snippet = |line: &String| texts::search::snippet(line, &search);
        Ok(search.scratchpad_lines(self)?.iter().map(snippet).collect())
    }

    pub fn report(&self, project: Option<&str>, days: u32) -> Result<String> {
        let report = query::report::report(self, &Reader::person(self), project, days)?;
        texts::report::report(self, &report)
    }

    /// Each project's dated `Now` line; under `None`, that of the tasks without a project.
    /// It is empty where there is nothing to say.
    pub fn situations(&self) -> Result<Vec<(Option<Id>, String)>> {
        let mut lines = Vec::new();
        for one in query::situation::all(self)? {
            lines.push((
                one.project,
                texts::situation::now_line(self, &one.situation)?.unwrap_or_default(),
            ));
        }
        Ok(lines)
    }

    pub fn trends_text(&self, trends: &Trends) -> Result<String> {
        texts::trends::trends(self, trends)
    }

    pub fn settings_text(&self) -> String {
        texts::settings::settings(self)
    }

    /// The notice, and on a topic's first call of the day the goal and situation of its projects.
    pub fn digest(
        &self,
        actor: &str,
        marks: &mut Marks,
        topic: Option<&str>,
        project: Option<&str>,
    ) -> Result<String> {
        texts::notice::digest(
            self,
            &query::digest::digest(self, actor, marks, topic, project)?,
        )
    }

    pub fn verify(&self, actor: &str, turn: &Turn) -> Result<Verdict> {
        verify::verify(self, actor, turn)
    }

    /// What a judge's answer to the question of [`Verdict::Unjudged`] comes to.
    pub fn judged(&self, answer: &str) -> Option<Verdict> {
        verify::judged(answer, self.lang)
    }
}

impl Commit {
    /// What a merge brings, in a line.
    pub fn arrival(&self, lang: Lang) -> String {
        texts::arrival::arrival(&Arrival::of(self), lang)
    }
}
