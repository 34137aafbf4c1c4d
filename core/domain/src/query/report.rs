//! The status report: what matters today, and then how each project stands.

use std::collections::HashSet;
use std::sync::Arc;

use super::agenda::{DayOff, days_off_ahead, is_in, is_stalled, upcoming};
use super::conflicts::{self, Disagreement};
use super::folding::{ActorCount, Topic, by_actor, fold};
use super::importance::Ranking;
use super::milestones::{self, Progress};
use super::ownership::Reader;
use super::shelf::Completed;
use super::situation::{self, Fact, Situation};
use super::standing::{Standing, sort_by_busyness, standings};
use super::today::{self, Today};
use super::{Book, Scope};
use crate::arrange::Arrange;
use crate::error::Result;
use crate::field::Status;
use crate::id::Id;
use crate::log::EntityKind;
use crate::model::Task;
use crate::store::Span;
use crate::time::{Instant, Period};

const DAYS_OFF_AHEAD: i64 = 14;
const MOST_MILESTONES: usize = 50;
const MOST_PROJECTS: usize = 30;

pub struct Report {
    /// Over how many days activity is counted.
    pub days: u32,
    pub scope: Scope,
    pub coverage: Coverage,
    pub today: Today,
    /// Busiest first.
    pub busy: Vec<ProjectReport>,
    /// How many more are busy.
    pub more_busy: usize,
    pub quiet: Vec<QuietProject>,
    /// The open tasks that are left out because their projects are archived.
    pub in_archived: usize,
    pub days_off: Vec<DayOff>,
    /// When a page last synced with this program, if one ever did.
    pub page_synced: Option<Instant>,
    pub remote_synced: Option<Instant>,
    /// Edits from a newer version: kept, but not shown.
    pub skipped_edits: u64,
}

/// How much of the reported days was recorded.
pub enum Coverage {
    Whole,
    Since(Instant),
    Nothing,
}

pub struct ProjectReport {
    pub project: Option<Id>,
    pub counts: Counts,
    pub situation: Situation,
    pub activity: Activity,
    /// These two leave out what today's lists have, and the waits of `Now`. They are most important first.
    pub due_soon: Vec<Listed>,
    pub stalled: Vec<Listed>,
    /// The next that has work left. The report of one project has them all, and its goal and what was finished too.
    pub milestones: Vec<MilestoneReport>,
    pub goal: Option<String>,
    /// Latest first.
    pub finished: Vec<Completed>,
    pub conflicts: Vec<Disagreement>,
}

pub struct Listed {
    pub task: Arc<Task>,
    /// Those of its importance.
    pub points: u8,
    /// Where it waits: the task or milestone that needs it.
    pub serves: Option<Arc<Task>>,
}

pub struct Counts {
    pub open: usize,
    pub doing: usize,
    pub overdue: usize,
    pub due_today: usize,
    pub due_soon: usize,
}

pub struct Activity {
    /// Lines of history.
    pub changes: usize,
    pub actors: Vec<ActorCount>,
    pub added: usize,
    pub done: usize,
    /// How many of those were occurrences of a repeat.
    pub repeats_done: usize,
}

pub struct MilestoneReport {
    pub milestone: Arc<Task>,
    pub progress: Progress,
    /// Whether it is the first that is neither late nor finished.
    pub is_next: bool,
}

pub struct QuietProject {
    pub project: Option<Id>,
    pub open: usize,
}

pub fn report(book: &Book, reader: &Reader, project: Option<&str>, days: u32) -> Result<Report> {
    let scope = Scope::named(book, project)?;
    let window = Period::ending(book.today, days).instants(&book.clock);
    let ranking = Ranking::new(book)?;
    let mut standings = standings(book, &ranking, days)?;
    for run in fold(book, &book.store.events(Span::Time(window.clone()))?, None) {
        if run.is_activity()
            && let Some(project) = run.project(book)?
        {
            standings.entry(project).or_default().activity.push(run);
        }
    }
    let mut standings: Vec<Standing> = standings.into_values().collect();
    standings.retain(|standing| scope.includes(standing.project));
    sort_by_busyness(book, &mut standings);

    let today = today::today(book, &ranking, scope, reader)?;
    let reporter = Reporter {
        book,
        ranking: &ranking,
        from: window.start,
        is_in_full: scope != Scope::Everything,
        in_today: today.items().map(|item| item.task().id).collect(),
    };
    let (mut busy, mut quiet, mut in_archived) = (Vec::new(), Vec::new(), 0);
    for standing in &standings {
        let (project, open) = (standing.project, standing.open.len());
        if standing.is_archived(book) && !reporter.is_in_full {
            in_archived += open;
            continue;
        }
        let own = reporter.project(standing)?;
        if reporter.is_in_full || standing.is_busy(book) || own.is_troubled() {
            busy.push(own);
        } else if project.is_some() || open > 0 {
            quiet.push(QuietProject { project, open });
        }
    }
    let more_busy = busy.len().saturating_sub(MOST_PROJECTS);
    if more_busy > 0 {
        busy.arrange_by_key(|own| !own.is_troubled());
        busy.truncate(MOST_PROJECTS);
    }
    Ok(Report {
        days,
        scope,
        coverage: coverage(book, window.start),
        today,
        busy,
        more_busy,
        quiet,
        in_archived,
        days_off: days_off_ahead(book, DAYS_OFF_AHEAD),
        page_synced: book.env.page_synced.filter(|_| !book.env.is_page),
        remote_synced: book.remote_synced,
        skipped_edits: book.head.skipped_edits,
    })
}

impl ProjectReport {
    fn is_troubled(&self) -> bool {
        self.situation.facts.iter().any(Fact::is_a_risk) || !self.conflicts.is_empty()
    }
}

fn coverage(book: &Book, from: Instant) -> Coverage {
    match book.head.recording_since {
        Some(since) if since <= from => Coverage::Whole,
        Some(since) => Coverage::Since(since),
        None => Coverage::Nothing,
    }
}

struct Reporter<'a> {
    book: &'a Book<'a>,
    ranking: &'a Ranking,
    from: Instant,
    is_in_full: bool,
    in_today: HashSet<Id>,
}

impl Reporter<'_> {
    fn project(&self, standing: &Standing) -> Result<ProjectReport> {
        let book = self.book;
        let situation = situation::of(book, self.ranking, standing)?;
        let is_due_in = |task: &Task, days: Period| !task.is_appointment() && is_in(task.due, days);
        let is_due_soon = |task: &Task| is_due_in(task, upcoming(book));
        let is_new = |task: &Task| {
            let is_its_wait =
                |fact: &Fact| matches!(fact, Fact::Wait { task: own, .. } if own.id == task.id);
            !self.in_today.contains(&task.id) && !situation.facts.iter().any(is_its_wait)
        };
        let mut finished = standing.done.clone();
        finished.retain(|done| done.completion.at >= self.from && !done.completion.imported);
        let activity = activity(book, standing, &finished)?;
        finished.retain(|done| self.is_in_full && done.task.is_work());
        let mut conflicts = Vec::new();
        if let Some(id) = standing.project {
            conflicts = conflicts::in_record(&*book.record(id, EntityKind::Project)?);
        }
        Ok(ProjectReport {
            project: standing.project,
            counts: Counts {
                open: standing.open.len(),
                doing: standing.count_open(|task| task.status == Status::Doing),
                overdue: standing.count_open(|task| task.is_overdue(book.today)),
                due_today: standing.count_open(|task| is_due_in(task, Period::day(book.today))),
                due_soon: standing.count_open(is_due_soon),
            },
            activity,
            due_soon: self.listed(standing, |task| is_due_soon(task) && is_new(task)),
            stalled: self.listed(standing, |task| {
                is_stalled(book, task) && !is_due_soon(task) && is_new(task)
            }),
            milestones: self.milestones(standing)?,
            goal: standing.goal(book).filter(|_| self.is_in_full),
            finished,
            conflicts,
            situation,
        })
    }

    fn listed(&self, standing: &Standing, test: impl Fn(&Task) -> bool) -> Vec<Listed> {
        let listed = |task: Arc<Task>| Listed {
            points: self.ranking.points(&task),
            serves: task
                .is_waiting()
                .then(|| self.ranking.serves(self.book, &task))
                .flatten(),
            task,
        };
        standing.open_where(test).into_iter().map(listed).collect()
    }

    fn milestones(&self, standing: &Standing) -> Result<Vec<MilestoneReport>> {
        let mut reports = Vec::new();
        let mut has_next = false;
        for milestone in standing.milestones.iter().take(MOST_MILESTONES) {
            if has_next && !self.is_in_full {
                break;
            }
            let progress = milestones::progress_of_work(self.book, milestone)?;
            let is_finished = progress.done > 0 && progress.done == progress.total;
            let is_next = !has_next && !is_finished && !milestone.is_overdue(self.book.today);
            has_next |= is_next;
            if self.is_in_full || is_next {
                let milestone = milestone.clone();
                reports.push(MilestoneReport {
                    milestone,
                    progress,
                    is_next,
                });
            }
        }
        Ok(reports)
    }
}

fn activity(book: &Book, standing: &Standing, done: &[Completed]) -> Result<Activity> {
    let mut added = 0;
    for run in &standing.activity {
        let adds_a_task = run.topic == Topic::Created && run.kind == EntityKind::Task;
        if adds_a_task && book.live(Some(run.entity))?.is_some() {
            added += 1;
        }
    }
    let repeats = done
        .iter()
        .filter(|done| done.completion.occurrence.is_some());
    Ok(Activity {
        changes: standing.activity.len(),
        actors: by_actor(standing.activity.iter().map(|run| &run.stamp)),
        added,
        done: done.len(),
        repeats_done: repeats.count(),
    })
}
