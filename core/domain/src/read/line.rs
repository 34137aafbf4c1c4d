//! One line per task. Defaults and empty fields are left out.

use std::sync::Arc;

use super::Style;
use crate::text::clip;
use crate::{Book, Priority, Result, Status, Task};

/// Where a task is only mentioned, this much of its title tells which it is.
const MENTION_CHARS: usize = 60;
const MOST_MEMBERS: usize = 8;

impl Book<'_> {
    /// `#14 Renew passport | doing P1 due 12-22 (3d overdue)`.
    pub fn line(&self, task: &Task, style: Style) -> Result<String> {
        let (name, facts) = (self.name(task)?, self.facts(task, style)?);
        Ok(match facts.chars().next() {
            None => name,
            Some('(') => format!("{name} {facts}"),
            Some(_) => format!("{name} | {facts}"),
        })
    }

    /// What follows the title. In full, it also names the milestone and the project.
    pub(crate) fn facts(&self, task: &Task, style: Style) -> Result<String> {
        let lang = self.lang;
        let mut facts = Vec::new();
        facts.extend(task.deleted.then(|| tr!(lang, "deleted", "削除済み")));
        facts.extend((task.status != Status::Todo).then(|| task.status.label(lang).to_owned()));
        facts.extend(task.done_at().map(|at| self.moment(at)));
        facts.extend(
            (task.priority != Priority::default()).then(|| format!("P{}", task.priority.level())),
        );
        facts.extend(
            task.start
                .map(|start| tr!(lang, "start {}", "開始 {}", self.when(start, style))),
        );
        if let Some(due) = task.due {
            let days = (self.today - due.date).num_days();
            let late = if task.is_overdue(self.today) {
                tr!(lang, " ({days}d overdue)", "（{days}日超過）")
            } else {
                String::new()
            };
            facts.push(tr!(
                lang,
                "due {}{late}",
                "期限 {}{late}",
                self.when(due, style)
            ));
        }
        facts.extend(
            task.repeat()
                .map(|rule| tr!(lang, "repeats {}", "繰り返し {}", rule.text(lang))),
        );
        if let Some(parent) = self.parent(task)? {
            facts.push(tr!(lang, "under {}", "親 {}", self.label(&parent)?));
        }
        let blockers = if task.is_open() {
            self.blockers(task)?
        } else {
            Vec::new()
        };
        if !blockers.is_empty() {
            facts.push(tr!(
                lang,
                "blocked by {}",
                "先行 {}",
                self.labels(&blockers)?
            ));
        }
        facts.extend(
            task.tags
                .iter()
                .take(MOST_MEMBERS)
                .map(|tag| format!("@{}", clip(tag, MENTION_CHARS))),
        );
        facts.extend((task.tags.len() > MOST_MEMBERS).then(|| {
            self.and_more(task.tags.len() - MOST_MEMBERS)
                .trim()
                .to_owned()
        }));
        if let Some(milestone) = self.live(task.milestone.filter(|_| style == Style::Full))? {
            facts.push(tr!(
                lang,
                "milestone {}",
                "マイルストーン {}",
                self.label(&milestone)?
            ));
        }
        facts.extend(
            task.record
                .has_conflicts()
                .then(|| tr!(lang, "⚠conflict", "⚠競合")),
        );
        facts.extend(
            task.waiting_on
                .as_ref()
                .filter(|_| task.is_open())
                .map(|what| format!("⏸ {what}")),
        );
        facts.extend(
            self.project_of(task)
                .filter(|_| style == Style::Full)
                .map(|project| format!("({})", project.name)),
        );
        Ok(facts.join(" "))
    }

    /// Whether two devices set one of its fields differently.
    pub fn has_conflicts(&self, task: &Task) -> bool {
        task.record.has_conflicts()
    }

    /// `#14 Renew passport`, with a long title cut short.
    pub(crate) fn mention(&self, task: &Task) -> Result<String> {
        Ok(format!(
            "{} {}",
            self.label(task)?,
            clip(&task.title, MENTION_CHARS)
        ))
    }

    /// `#14 Renew passport / #17 Pack books +1 more`.
    pub(crate) fn some_names(&self, tasks: &[Arc<Task>], most: usize) -> Result<String> {
        self.some(tasks, most, " / ", &|task| self.mention(task))
    }

    fn labels(&self, tasks: &[Arc<Task>]) -> Result<String> {
        self.some(tasks, MOST_MEMBERS, ",", &|task| self.label(task))
    }

    pub(super) fn some(
        &self,
        tasks: &[Arc<Task>],
        most: usize,
        between: &str,
        show: &dyn Fn(&Task) -> Result<String>,
    ) -> Result<String> {
        let shown = tasks
            .iter()
            .take(most)
            .map(|task| show(task))
            .collect::<Result<Vec<_>>>()?;
        Ok(shown.join(between) + &self.and_more(tasks.len() - shown.len()))
    }

    pub(super) fn and_more(&self, count: usize) -> String {
        if count == 0 {
            String::new()
        } else {
            tr!(self.lang, " +{count} more", " 他{count}")
        }
    }
}
