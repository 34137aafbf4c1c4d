//! What a chat app attaches to a message.

use super::importance::Ranking;
use super::notice::{Marks, Notice};
use super::situation::{self, Situation};
use super::standing::{RECENT_DAYS, Standing, sort_by_busyness, standings};
use super::{Book, Scope};
use crate::error::Result;
use crate::id::Id;

const MOST_PROJECTS: usize = 8;

pub struct Digest {
    pub notice: Option<Notice>,
    /// Only on a topic's first call of the day.
    pub projects: Vec<ProjectDigest>,
    pub more_projects: usize,
}

pub struct ProjectDigest {
    pub project: Option<Id>,
    pub goal: Option<String>,
    pub situation: Situation,
}

pub fn digest(
    book: &Book,
    actor: &str,
    marks: &mut Marks,
    topic: Option<&str>,
    project: Option<&str>,
) -> Result<Digest> {
    let scope = Scope::named(book, project)?;
    let notice = marks.take_notice(book, actor)?;
    if !marks.is_first_today(book, topic.or(project)) {
        return Ok(Digest {
            notice,
            projects: Vec::new(),
            more_projects: 0,
        });
    }
    let ranking = Ranking::new(book)?;
    let mut chosen = Vec::from_iter(standings(book, &ranking, RECENT_DAYS)?.into_values());
    chosen.retain(|standing| match scope {
        Scope::Everything => is_active(book, standing),
        Scope::Project(only) => standing.project == only,
    });
    sort_by_busyness(book, &mut chosen);
    let mut projects = Vec::new();
    for standing in &chosen {
        projects.push(ProjectDigest {
            project: standing.project,
            goal: standing.goal(book),
            situation: situation::of(book, &ranking, standing)?,
        });
    }
    projects.retain(|own| own.goal.is_some() || !own.situation.facts.is_empty());
    let more_projects = projects.len().saturating_sub(MOST_PROJECTS);
    projects.truncate(MOST_PROJECTS);
    Ok(Digest {
        notice,
        projects,
        more_projects,
    })
}

fn is_active(book: &Book, standing: &Standing) -> bool {
    let has_finished_something = standing.done.iter().any(|done| !done.completion.imported);
    if standing.open.is_empty() {
        return has_finished_something;
    }
    let recent_days = i64::from(RECENT_DAYS);
    let touched = standing.count_open(|task| book.clock.days_since(task.touched) < recent_days);
    !standing.is_archived(book) && (has_finished_something || touched > 0 || standing.is_busy(book))
}
