//! The status report: what matters today, what moved, who moved it, and what is stuck.

use std::sync::Arc;

use super::agenda::{DayOff, days_off_ahead, is_in, is_planned_by, is_stalled, upcoming};
use super::conflicts::{self, Disagreement};
use super::folding::{ActorCount, Topic, by_actor, fold};
use super::milestones::{self, Progress};
use super::situation::{self, Situation};
use super::standing::{Standing, sort_by_busyness, standings};
use super::{Book, Scope, alarms};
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

pub struct Report {
    /// Over how many days activity is counted.
    pub days: u32,
    pub coverage: Coverage,
    /// Busiest first.
    pub busy: Vec<ProjectReport>,
    pub quiet: Vec<QuietProject>,
    /// The open tasks that are left out because their projects are archived.
    pub in_archived: usize,
    pub days_off: Vec<DayOff>,
    pub page_sync: PageSync,
    /// Edits from a newer version: kept, but not shown.
    pub skipped_edits: u64,
}

/// How much of the reported days was recorded.
pub enum Coverage {
    Whole,
    Since(Instant),
    Nothing,
}

/// What this copy of the data may be missing.
pub enum PageSync {
    /// This is the page.
    Here,
    At(Instant),
    Never,
}

/// Its lists are most urgent first.
pub struct ProjectReport {
    pub project: Option<Id>,
    pub open: usize,
    pub situation: Situation,
    pub activity: Activity,
    pub doing: Vec<Arc<Task>>,
    pub overdue: Vec<Arc<Task>>,
    /// Those of today, in clock order.
    pub appointments: Vec<Arc<Task>>,
    pub planned: Vec<Arc<Task>>,
    /// Those whose reminders went unanswered.
    pub missed: Vec<Arc<Task>>,
    pub due_today: Vec<Arc<Task>>,
    pub due_soon: Vec<Arc<Task>>,
    pub starting_today: Vec<Arc<Task>>,
    pub stalled: Vec<Arc<Task>>,
    /// The next one. The report of one project has them all, and its goal and conflicts too.
    pub milestones: Vec<MilestoneReport>,
    pub goal: Option<String>,
    pub conflicts: Vec<Disagreement>,
}

pub struct Activity {
    /// Lines of history.
    pub changes: usize,
    pub actors: Vec<ActorCount>,
    pub added: usize,
    pub done: usize,
}

pub struct MilestoneReport {
    pub milestone: Arc<Task>,
    pub progress: Progress,
}

pub struct QuietProject {
    pub project: Option<Id>,
    pub open: usize,
}

pub fn report(book: &Book, project: Option<&str>, days: u32) -> Result<Report> {
    let scope = Scope::named(book, project)?;
    let window = Period::ending(book.today, days).instants(&book.clock);
    let mut standings = standings(book, days)?;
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

    let mut report = Report {
        days,
        coverage: coverage(book, window.start),
        busy: Vec::new(),
        quiet: Vec::new(),
        in_archived: 0,
        days_off: days_off_ahead(book, DAYS_OFF_AHEAD),
        page_sync: page_sync(book),
        skipped_edits: book.head.skipped_edits,
    };
    for standing in &standings {
        let project = standing.project;
        let open = standing.open.len();
        if scope != Scope::Everything {
            report.busy.push(in_full(book, standing, window.start)?);
        } else if standing.is_archived(book) {
            report.in_archived += open;
        } else if standing.is_busy(book) {
            report.busy.push(in_short(book, standing, window.start)?);
        } else if project.is_some() || open > 0 {
            report.quiet.push(QuietProject { project, open });
        }
    }
    Ok(report)
}

fn coverage(book: &Book, from: Instant) -> Coverage {
    match book.head.recording_since {
        Some(since) if since <= from => Coverage::Whole,
        Some(since) => Coverage::Since(since),
        None => Coverage::Nothing,
    }
}

fn page_sync(book: &Book) -> PageSync {
    if book.env.is_page {
        return PageSync::Here;
    }
    book.env.page_synced.map_or(PageSync::Never, PageSync::At)
}

fn in_short(book: &Book, standing: &Standing, from: Instant) -> Result<ProjectReport> {
    let today = Period::day(book.today);
    let soon = upcoming(book);
    Ok(ProjectReport {
        project: standing.project,
        open: standing.open.len(),
        situation: situation::of(book, standing)?,
        activity: activity(book, standing, from)?,
        doing: standing.open_where(|task| task.status == Status::Doing),
        overdue: standing.open_where(|task| task.is_overdue(book.today)),
        appointments: appointments_today(book, standing),
        missed: standing.open_where(|task| alarms::is_missed(book, task)),
        planned: standing.open_where(|task| is_planned_by(task, book.today)),
        due_today: standing.open_where(|task| is_due_in(task, today)),
        due_soon: standing.open_where(|task| is_due_in(task, soon)),
        starting_today: standing
            .open_where(|task| is_in(task.start, today) && task.slot().is_none()),
        stalled: standing.open_where(|task| is_stalled(book, task)),
        milestones: first_milestones(book, standing, 1)?,
        goal: None,
        conflicts: Vec::new(),
    })
}

fn is_due_in(task: &Task, period: Period) -> bool {
    !task.is_appointment() && is_in(task.due, period)
}

fn appointments_today(book: &Book, standing: &Standing) -> Vec<Arc<Task>> {
    let is_today = |task: &Task| {
        task.slot()
            .is_some_and(|slot| slot.days().contains(book.today))
    };
    let mut today = standing.open_where(|task| task.is_appointment() && is_today(task));
    today.arrange_by_key(|task| task.due);
    today
}

fn in_full(book: &Book, standing: &Standing, from: Instant) -> Result<ProjectReport> {
    let mut report = in_short(book, standing, from)?;
    report.milestones = first_milestones(book, standing, MOST_MILESTONES)?;
    report.goal = standing.goal(book);
    if let Some(id) = standing.project {
        let record = book.record(id, EntityKind::Project)?;
        report.conflicts = conflicts::in_record(&record);
    }
    Ok(report)
}

fn first_milestones(book: &Book, standing: &Standing, most: usize) -> Result<Vec<MilestoneReport>> {
    let mut reports = Vec::new();
    for milestone in standing.milestones.iter().take(most) {
        reports.push(MilestoneReport {
            milestone: milestone.clone(),
            progress: milestones::progress(book, milestone)?,
        });
    }
    Ok(reports)
}

fn activity(book: &Book, standing: &Standing, from: Instant) -> Result<Activity> {
    let mut added = 0;
    for run in &standing.activity {
        let adds_a_task = run.topic == Topic::Created && run.kind == EntityKind::Task;
        if adds_a_task && book.live(Some(run.entity))?.is_some() {
            added += 1;
        }
    }
    Ok(Activity {
        changes: standing.activity.len(),
        actors: by_actor(standing.activity.iter().map(|run| &run.stamp)),
        added,
        done: standing
            .done
            .iter()
            .filter(|done| done.completion.at >= from)
            .count(),
    })
}
