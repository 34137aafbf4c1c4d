//! A project's `Now`: the few things that its data proves. Repeats and appointments are no part of its work.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::Book;
use super::importance::Ranking;
use super::milestones::{self, Progress};
use super::relations::blockers;
use super::risks::{self, Finding, Risk};
use super::shelf::Completed;
use super::standing::{RECENT_DAYS, Standing, standings};
use crate::arrange::Arrange;
use crate::error::Result;
use crate::id::Id;
use crate::model::Task;

const LONG_WAIT_DAYS: i64 = 7;
const UNTOUCHED_DAYS: i64 = 14;
const FEWEST_FOR_PACE: usize = 5;
/// Each is followed through all that it needs, so this keeps the cost linear.
const MOST_MILESTONES: usize = 12;
const MOST_WAITS: usize = 3;

/// Worst first. It may be empty.
#[derive(Debug, Default)]
pub struct Situation {
    pub facts: Vec<Fact>,
}

#[derive(Debug)]
pub enum Fact {
    Risk(Risk),
    /// One that is long or overdue, or that all the rest comes after.
    Wait {
        task: Arc<Task>,
        /// How many of the project's tasks come after it, directly or not.
        held: usize,
        holds_the_rest: bool,
        /// The task or milestone that needs it most, in any project.
        serves: Option<Arc<Task>>,
    },
    /// No open work was edited, and none finished.
    Untouched {
        days: i64,
    },
    LastFinished(Completed),
    /// A milestone that was closed lately.
    Reached(Arc<Task>),
    /// A milestone that is open, although all its tasks are done.
    CanClose {
        milestone: Arc<Task>,
        done: usize,
    },
    OnTheWay {
        milestone: Arc<Task>,
        progress: Progress,
        /// Where just one is left, and needs no other.
        last: Option<Arc<Task>>,
    },
    /// Work was finished lately, and none is open.
    NothingLeft,
    /// How many were finished in the last 7 days, and in the 7 before.
    Pace {
        this_week: usize,
        last_week: usize,
    },
}

impl Fact {
    pub fn is_a_risk(&self) -> bool {
        matches!(self, Self::Risk(_) | Self::Wait { .. })
    }
}

pub struct ProjectSituation {
    pub project: Option<Id>,
    pub situation: Situation,
}

/// Each project's, and last that of the tasks without one.
pub fn all(book: &Book) -> Result<Vec<ProjectSituation>> {
    let ranking = Ranking::new(book)?;
    let standings = standings(book, &ranking, RECENT_DAYS)?;
    let projects = book.projects().iter().map(|project| Some(project.id));
    let mut situations = Vec::new();
    for project in projects.chain([None]) {
        if let Some(standing) = standings.get(&project) {
            let situation = of(book, &ranking, standing)?;
            situations.push(ProjectSituation { project, situation });
        }
    }
    Ok(situations)
}

pub(super) fn of(book: &Book, ranking: &Ranking, standing: &Standing) -> Result<Situation> {
    let open = standing.open_where(Task::is_work);
    let mut done = standing.done.clone();
    done.retain(|done| done.task.is_work() && days_ago(book, done) < RECENT_DAYS.into());
    let (risks, stages) = of_milestones(book, ranking, standing)?;
    let waits = waits(book, ranking, &open, &risks)?;

    let mut facts: Vec<Fact> = risks.into_iter().map(Fact::Risk).collect();
    facts.extend(waits);
    if done.is_empty() {
        facts.extend(untouched(book, &open));
    }
    facts.extend(done.first().cloned().map(Fact::LastFinished));
    facts.extend(standing.reached.clone().map(Fact::Reached));
    if open.is_empty() && !done.is_empty() && stages.is_empty() {
        facts.push(Fact::NothingLeft);
    }
    facts.extend(stages);
    facts.extend(pace(book, &open, &done));
    Ok(Situation { facts })
}

fn days_ago(book: &Book, done: &Completed) -> i64 {
    book.clock.days_since(done.completion.at)
}

/// The risks, worst first. Then those that can be closed, and the way to the next.
fn of_milestones(
    book: &Book,
    ranking: &Ranking,
    standing: &Standing,
) -> Result<(Vec<Risk>, Vec<Fact>)> {
    let (mut risks, mut stages) = (Vec::new(), Vec::new());
    let mut has_next = false;
    for milestone in standing.milestones.iter().take(MOST_MILESTONES).cloned() {
        let left = ranking.needs.of(&milestone);
        if left.is_empty() || !has_next {
            let progress = milestones::progress_of_work(book, &milestone)?;
            if left.is_empty() && progress.done > 0 {
                let done = progress.done;
                stages.push(Fact::CanClose { milestone, done });
                continue;
            }
            if progress.total > 0 {
                has_next = true;
                stages.push(Fact::OnTheWay {
                    milestone: milestone.clone(),
                    progress,
                    last: match left {
                        [last] if ranking.needs.of(last).is_empty() => Some(last.clone()),
                        _ => None,
                    },
                });
            }
        }
        risks.extend(risks::of(book, ranking, &milestone)?);
    }
    risks.arrange_by_key(|risk| (risk.gravity(), risk.milestone.due));
    Ok((risks, stages))
}

/// The longest that no risk has named.
fn waits(book: &Book, ranking: &Ranking, open: &[Arc<Task>], risks: &[Risk]) -> Result<Vec<Fact>> {
    let named = risks
        .iter()
        .flat_map(|risk| &risk.findings)
        .flat_map(Finding::tasks);
    let named: HashSet<Id> = named.map(|task| task.id).collect();
    let mut waiting: Vec<&Arc<Task>> = open.iter().filter(|task| task.is_waiting()).collect();
    waiting.retain(|task| !named.contains(&task.id));
    if waiting.is_empty() {
        return Ok(Vec::new());
    }
    let mut followers: HashMap<Id, Vec<Id>> = HashMap::new();
    for task in open {
        for blocker in blockers(book, task)? {
            followers.entry(blocker.id).or_default().push(task.id);
        }
    }
    let is_long = |task: &Task| {
        book.clock.days_since(task.waiting_since()) >= LONG_WAIT_DAYS || task.is_overdue(book.today)
    };
    waiting.arrange_by_key(|task| (!is_long(task), task.waiting_since()));
    let mut facts = Vec::new();
    for &task in waiting.iter().take(MOST_WAITS) {
        let held = count_reachable(task.id, &followers);
        let holds_the_rest = held + 1 == open.len();
        if holds_the_rest || is_long(task) {
            facts.push(Fact::Wait {
                task: task.clone(),
                serves: ranking.serves(book, task),
                held,
                holds_the_rest,
            });
        }
    }
    Ok(facts)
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

/// Work whose time has not come is not neglected.
fn untouched(book: &Book, open: &[Arc<Task>]) -> Option<Fact> {
    let days = book
        .clock
        .days_since(open.iter().map(|task| task.touched).max()?);
    let is_for_later = |task: &Arc<Task>| task.is_for_later(book.today);
    (days >= UNTOUCHED_DAYS && !open.iter().all(is_for_later)).then_some(Fact::Untouched { days })
}

/// Only where the project had work before both weeks, and they differ by more than chance would.
fn pace(book: &Book, open: &[Arc<Task>], done: &[Completed]) -> Option<Fact> {
    let is_old = |at| book.clock.days_since(at) >= RECENT_DAYS.into();
    let mut tasks = open.iter().chain(done.iter().map(|done| &done.task));
    let is_covered = is_old(book.head.recording_since?) && tasks.any(|task| is_old(task.created));
    let this_week = done.iter().filter(|done| days_ago(book, done) < 7).count();
    let last_week = done.len() - this_week;
    let differs = this_week.max(last_week) > 2 * this_week.min(last_week);
    (is_covered && !open.is_empty() && done.len() >= FEWEST_FOR_PACE && differs).then_some(
        Fact::Pace {
            this_week,
            last_week,
        },
    )
}
