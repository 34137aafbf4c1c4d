//! A project's current situation, worked out by rule: its phase, its pace, and what it hangs on.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use chrono::NaiveDate;

use super::Book;
use super::milestones::{self, Progress};
use super::relations::{blockers, subtasks};
use super::shelf::is_ready;
use super::standing::{RECENT_DAYS, Standing, standings};
use crate::error::Result;
use crate::field::{Priority, Status};
use crate::id::Id;
use crate::model::Task;

const UNTOUCHED_DAYS: i64 = 14;
/// A forecast needs at least this many completions behind it.
const FEWEST_FOR_FORECAST: usize = 3;
/// Only so many blockers are followed to their ends, which keeps the cost linear.
const MOST_ROOTS: usize = 8;

#[derive(Debug)]
pub enum Situation {
    /// Why nothing is moving is the whole story.
    Still(Standstill),
    Moving {
        phase: Phase,
        pace: Option<Pace>,
        crux: Option<Crux>,
    },
}

#[derive(Debug)]
pub enum Standstill {
    /// Nothing is left since this day.
    WrappedUp(NaiveDate),
    /// No open task leads to this milestone.
    NoTaskFor(Arc<Task>),
    NothingPlanned,
    OnlyAppointments,
    OnlyWaiting {
        longest: Arc<Task>,
        count: usize,
        /// The day on which another task starts.
        until: Option<NaiveDate>,
    },
    /// By a task of another project.
    HeldUpBy(Arc<Task>),
    NothingStartsUntil(NaiveDate),
    AllBlocked,
    Untouched {
        days: i64,
        is_late: bool,
    },
}

#[derive(Debug)]
pub enum Phase {
    /// All of this milestone's tasks are done.
    CanClose(Arc<Task>),
    Late {
        milestone: Arc<Task>,
        days: i64,
    },
    OnTheWay {
        milestone: Arc<Task>,
        stage: Stage,
        is_too_slow: bool,
    },
    AsImported,
    Behind,
    RoutineOnly,
    FreshlyPlanned,
    JustStarted,
    WindingDown,
    Growing,
    UnderWay,
    NothingFinished,
    Idle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Start,
    Early,
    Midway,
    LastStretch,
}

/// This week against the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Slower,
    Steady,
    Faster,
}

/// The task that matters most.
#[derive(Debug)]
pub enum Crux {
    Bottleneck {
        task: Arc<Task>,
        /// How many wait for it, directly or not.
        held: usize,
        holds_the_rest: bool,
    },
    ComesFirst(Arc<Task>),
}

pub struct ProjectSituation {
    pub project: Option<Id>,
    pub situation: Situation,
}

/// Each project's, and last that of the tasks without one.
pub fn all(book: &Book) -> Result<Vec<ProjectSituation>> {
    let standings = standings(book, RECENT_DAYS)?;
    let mut situations = Vec::new();
    for project in book
        .projects()
        .iter()
        .map(|project| Some(project.id))
        .chain([None])
    {
        if let Some(standing) = standings.get(&project) {
            let situation = of(book, standing)?;
            situations.push(ProjectSituation { project, situation });
        }
    }
    Ok(situations)
}

pub(super) fn of(book: &Book, standing: &Standing) -> Result<Situation> {
    if let Some(standstill) = standstill(book, standing)? {
        return Ok(Situation::Still(standstill));
    }
    let crux = match bottleneck(book, standing)? {
        Some(bottleneck) => Some(bottleneck),
        None => next_step(book, standing)?,
    };
    Ok(Situation::Moving {
        phase: phase(book, standing)?,
        pace: pace(book, standing),
        crux,
    })
}

fn standstill(book: &Book, standing: &Standing) -> Result<Option<Standstill>> {
    let last_done = standing.done.first().map(|done| done.completion.at);
    if standing.open.is_empty() {
        return Ok(Some(match (last_done, standing.milestones.first()) {
            (Some(at), _) => Standstill::WrappedUp(book.clock.local(at).date),
            (None, Some(milestone)) => Standstill::NoTaskFor(milestone.clone()),
            (None, None) => Standstill::NothingPlanned,
        }));
    }
    if standing.open.iter().all(|task| task.is_appointment()) {
        return Ok(Some(Standstill::OnlyAppointments));
    }
    if first_workable(book, &standing.open)?.is_none() {
        return hold_up(book, standing).map(Some);
    }
    let touched = standing
        .open
        .iter()
        .map(|task| task.touched)
        .chain(last_done)
        .max();
    let days = touched.map_or(0, |at| book.clock.days_since(at));
    if days < UNTOUCHED_DAYS {
        return Ok(None);
    }
    let is_late = standing.open.iter().any(|task| task.is_overdue(book.today));
    Ok(Some(Standstill::Untouched { days, is_late }))
}

/// Why no open task can be worked on.
fn hold_up(book: &Book, standing: &Standing) -> Result<Standstill> {
    let starts = standing
        .open
        .iter()
        .filter_map(|task| Some(task.start?.date));
    let next_start = starts.filter(|&date| date > book.today).min();
    let waits = standing.open_where(Task::is_waiting);
    if let Some(longest) = waits.iter().min_by_key(|task| task.waiting_since()) {
        return Ok(Standstill::OnlyWaiting {
            longest: longest.clone(),
            count: waits.len(),
            until: next_start,
        });
    }
    if let Some(date) = next_start {
        return Ok(Standstill::NothingStartsUntil(date));
    }
    for task in &standing.open {
        for blocker in blockers(book, task)? {
            if book.project_id(&blocker) != standing.project {
                return Ok(Standstill::HeldUpBy(blocker));
            }
        }
    }
    Ok(Standstill::AllBlocked)
}

fn phase(book: &Book, standing: &Standing) -> Result<Phase> {
    if let Some(milestone) = standing.milestones.first() {
        let progress = milestones::progress(book, milestone)?;
        if progress.total > 0 {
            return Ok(way_to(book, standing, milestone.clone(), progress));
        }
    }
    Ok(phase_of_tasks(book, standing))
}

fn way_to(book: &Book, standing: &Standing, milestone: Arc<Task>, progress: Progress) -> Phase {
    let Progress { done, total } = progress;
    if done == total {
        return Phase::CanClose(milestone);
    }
    let days_left = milestone.due.map(|due| (due.date - book.today).num_days());
    if let Some(days_left @ ..0) = days_left {
        return Phase::Late {
            milestone,
            days: -days_left,
        };
    }
    let stage = match done * 4 / total {
        _ if done == 0 => Stage::Start,
        0 => Stage::Early,
        1 | 2 => Stage::Midway,
        _ => Stage::LastStretch,
    };
    let recent_days = i64::from(RECENT_DAYS);
    let recently_done = standing
        .done
        .iter()
        .filter(|done| done.task.milestone == Some(milestone.id))
        .filter(|done| book.clock.days_since(done.completion.at) < recent_days)
        .count();
    let days_seen = (book.clock.days_since(milestone.created) + 1).min(recent_days);
    let needs_longer_than =
        |days_left: i64| (total - done) as i64 * days_seen > recently_done as i64 * (days_left + 1);
    Phase::OnTheWay {
        milestone,
        stage,
        is_too_slow: recently_done >= FEWEST_FOR_FORECAST
            && days_left.is_some_and(needs_longer_than),
    }
}

fn phase_of_tasks(book: &Book, standing: &Standing) -> Phase {
    let open = standing.open.len();
    let done = standing.count_done(book, 0..7);
    let added =
        standing.count_open(|task| book.clock.days_since(task.created) < 7 && !task.is_imported());
    let doing = standing.count_open(|task| task.status == Status::Doing);
    let overdue = standing.count_open(|task| task.is_overdue(book.today));
    let repeating = standing.count_open(|task| task.repeat().is_some());
    let has_no_work = standing.done.is_empty();

    if has_no_work && standing.open.iter().all(|task| is_as_imported(task)) {
        Phase::AsImported
    } else if overdue >= 2 && overdue * 2 >= open {
        Phase::Behind
    } else if repeating == open && overdue == 0 {
        Phase::RoutineOnly
    } else if has_no_work && added == open && doing == 0 {
        Phase::FreshlyPlanned
    } else if has_no_work && added == open {
        Phase::JustStarted
    } else if done >= 2 && done >= open {
        Phase::WindingDown
    } else if added >= 3 && added > 2 * done {
        Phase::Growing
    } else if done > 0 {
        Phase::UnderWay
    } else if doing > 0 {
        Phase::NothingFinished
    } else {
        Phase::Idle
    }
}

fn is_as_imported(task: &Task) -> bool {
    task.is_imported() && task.record.winners().all(|tip| tip.at == task.touched)
}

/// Only where both weeks were recorded, and differ by more than chance would.
fn pace(book: &Book, standing: &Standing) -> Option<Pace> {
    if book.clock.days_since(book.head.recording_since?) < 13 {
        return None;
    }
    let this_week = standing.count_done(book, 0..7);
    let last_week = standing.count_done(book, 7..14);
    let is_well_above = |more: usize, fewer: usize| more >= fewer + 2 && fewer * 3 <= more * 2;
    if is_well_above(last_week, this_week) {
        Some(Pace::Slower)
    } else if is_well_above(this_week, last_week) {
        Some(Pace::Faster)
    } else if this_week.min(last_week) >= 2 {
        Some(Pace::Steady)
    } else {
        None
    }
}

/// The unblocked task that the most others wait for, where that is worth saying.
fn bottleneck(book: &Book, standing: &Standing) -> Result<Option<Crux>> {
    let mut dependents_of: HashMap<Id, Vec<Id>> = HashMap::new();
    let mut roots = Vec::new();
    for task in &standing.open {
        for blocker in blockers(book, task)? {
            let dependents = dependents_of.entry(blocker.id).or_default();
            dependents.push(task.id);
            let is_new = dependents.len() == 1;
            if is_new && roots.len() < MOST_ROOTS && blockers(book, &blocker)?.is_empty() {
                roots.push(blocker);
            }
        }
    }
    let held_by = |root: &Arc<Task>| count_reachable(root.id, &dependents_of);
    // Reversed, so that the most urgent wins a tie.
    let Some(task) = roots.into_iter().rev().max_by_key(held_by) else {
        return Ok(None);
    };
    let held = held_by(&task);
    let parents: HashSet<Id> = standing
        .open
        .iter()
        .filter_map(|task| task.parent)
        .collect();
    let rest = standing.count_open(|other| other.id != task.id && !parents.contains(&other.id));
    let holds_the_rest = held >= rest;
    if !holds_the_rest && held < 2 && !task.is_waiting() {
        return Ok(None);
    }
    Ok(Some(Crux::Bottleneck {
        task,
        held,
        holds_the_rest,
    }))
}

fn count_reachable(from: Id, edges: &HashMap<Id, Vec<Id>>) -> usize {
    let mut reached = HashSet::new();
    let mut pending = vec![from];
    while let Some(id) = pending.pop() {
        for &next in edges.get(&id).into_iter().flatten() {
            if reached.insert(next) {
                pending.push(next);
            }
        }
    }
    reached.len()
}

/// The most urgent task that can be worked on, where dates or priorities single one out.
fn next_step(book: &Book, standing: &Standing) -> Result<Option<Crux>> {
    if standing.open.len() < 2 {
        return Ok(None);
    }
    let stands_out = |task: &&Arc<Task>| {
        task.repeat().is_none() && (task.due.is_some() || task.priority < Priority::default())
    };
    let first = first_workable(book, standing.open.iter().filter(stands_out))?;
    Ok(first.map(Crux::ComesFirst))
}

/// The first that is ready and has no open subtask.
fn first_workable<'a>(
    book: &Book,
    tasks: impl IntoIterator<Item = &'a Arc<Task>>,
) -> Result<Option<Arc<Task>>> {
    for task in tasks {
        if is_ready(book, task)?
            && !subtasks(book, task)?
                .iter()
                .any(|subtask| subtask.is_open())
        {
            return Ok(Some(task.clone()));
        }
    }
    Ok(None)
}
