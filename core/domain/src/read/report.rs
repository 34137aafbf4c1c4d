//! The status report: what matters today, what moved, who moved it, and what is stuck.

use std::collections::HashMap;
use std::sync::Arc;

use super::fold::{Run, Topic, by_actor};
use super::{LIST_CHARS, Shelf, Style};
use crate::log::Kind;
use crate::sorting::sort_by;
use crate::text::{clip, plural};
use crate::time::{Instant, Period, add_days};
use crate::{Book, Id, Result, Span, Status, Task};

/// Work in progress that nobody has touched for this long is stalled.
const STALLED_AFTER_DAYS: i64 = 7;
/// A report tries to spend no more than about this many tokens per project, and lists fewer tasks to do so.
const TOKENS_PER_PROJECT: usize = 172;
const DAYS_OFF_AHEAD: i64 = 14;
const MOST_QUIET: usize = 20;

/// How one project stands.
#[derive(Default)]
pub(super) struct Standing {
    pub project: Option<Id>,
    /// Most urgent first.
    pub open: Vec<Arc<Task>>,
    /// The open ones, soonest first.
    pub milestones: Vec<Arc<Task>>,
    /// The completions of the last two weeks or the reported days, latest first.
    pub done: Vec<(Arc<Task>, Instant)>,
    activity: Vec<Run>,
}

impl Book<'_> {
    pub fn is_stalled(&self, task: &Task) -> bool {
        task.is_waiting()
            || (task.is_open()
                && task.status == Status::Doing
                && self.clock.days_since(task.touched) >= STALLED_AFTER_DAYS)
    }

    /// Every project, and the tasks without one.
    pub(super) fn standings(&self, days: u32) -> Result<HashMap<Option<Id>, Standing>> {
        let projects = self
            .projects()
            .iter()
            .map(|project| Some(project.id))
            .chain([None]);
        let mut all: HashMap<_, _> = projects
            .map(|project| {
                (
                    project,
                    Standing {
                        project,
                        ..Standing::default()
                    },
                )
            })
            .collect();
        for task in self.shelf(Shelf::Open)? {
            all.entry(self.project_id(&task))
                .or_default()
                .open
                .push(task);
        }
        for milestone in self
            .milestones()?
            .into_iter()
            .filter(|milestone| milestone.is_open())
        {
            all.entry(self.project_id(&milestone))
                .or_default()
                .milestones
                .push(milestone);
        }
        for (task, completion) in self.completions(Period::ending(self.today, days.max(14)))? {
            if !completion.imported {
                all.entry(self.project_id(&task))
                    .or_default()
                    .done
                    .push((task, completion.at));
            }
        }
        Ok(all)
    }

    pub fn report(&self, project: Option<&str>, days: u32) -> Result<String> {
        let lang = self.lang;
        let only = project.map(|name| self.project_filter(name)).transpose()?;
        let window = Period::ending(self.today, days).instants(&self.clock);
        let mut standings = self.standings(days)?;
        for run in self.fold(&self.store.events(Span::Time(window.clone()))?, None) {
            if let Some(project) = self.project_of_run(&run)?.filter(|_| run.is_activity()) {
                standings.entry(project).or_default().activity.push(run);
            }
        }
        let is_archived = |standing: &Standing| {
            standing
                .project
                .and_then(|id| self.projects.get(id))
                .is_some_and(|project| project.archived)
        };
        let mut standings: Vec<Standing> = standings.into_values().collect();
        let put_away: usize = standings
            .iter()
            .filter(|standing| only.is_none() && is_archived(standing))
            .map(|standing| standing.open.len())
            .sum();
        standings.retain(|standing| {
            only.map_or(!is_archived(standing), |only| standing.project == only)
        });
        self.sort_by_busyness(&mut standings);
        let (busy, quiet): (Vec<_>, Vec<_>) = standings
            .iter()
            .partition(|standing| only.is_some() || self.is_busy(standing));

        let mut lines = vec![self.report_heading(days, window.start)];
        let mut sections = Vec::new();
        for most in (1..=3).rev() {
            sections = busy
                .iter()
                .map(|standing| self.section(standing, window.start, most, only.is_some()))
                .collect::<Result<_>>()?;
            if sections
                .iter()
                .map(|section| tokens(section))
                .sum::<usize>()
                <= TOKENS_PER_PROJECT * busy.len().max(5) - 40
            {
                break;
            }
        }
        sections.truncate(super::fitting(&sections, LIST_CHARS - 3_000));
        let missing = busy.len() - sections.len();
        lines.extend(sections);
        lines.extend((missing > 0).then(|| {
            tr!(
                lang,
                "…{missing} more projects: name one as project",
                "…他{missing}プロジェクト: project で指定してください"
            )
        }));
        lines.extend(self.quiet_line(&quiet));
        lines.extend(
            (lines.len() == 1).then(|| tr!(lang, "No open tasks.", "未完了のタスクはありません。")),
        );
        lines.extend((put_away > 0).then(|| {
            tr!(
                lang,
                "Left out: {put_away} open in archived projects",
                "省略: アーカイブ済みプロジェクトの未完了 {put_away}件"
            )
        }));
        lines.extend(self.days_off_ahead(DAYS_OFF_AHEAD));
        lines.extend(self.caveats());
        Ok(lines.join("\n"))
    }

    pub(super) fn sort_by_busyness(&self, standings: &mut [Standing]) {
        let (busyness, name) = (
            |s: &Standing| (s.activity.len(), s.open.len()),
            |s: &Standing| self.project_name(s.project),
        );
        sort_by(standings, |a, b| {
            busyness(b)
                .cmp(&busyness(a))
                .then_with(|| name(a).cmp(name(b)))
        });
    }

    fn report_heading(&self, days: u32, from: Instant) -> String {
        let (lang, today, s) = (self.lang, self.today_in_full(), plural(days as usize));
        let since = match self.head.recording_since {
            Some(since) if since <= from => String::new(),
            Some(since) => tr!(
                lang,
                "; recording since {}, earlier activity not counted",
                "、記録開始 {} より前の動きは含みません",
                self.moment(since)
            ),
            None => tr!(lang, "; nothing recorded yet", "、まだ記録はありません"),
        };
        tr!(
            lang,
            "Status {today} (last {days} day{s}{since})",
            "状況報告 {today}（直近{days}日{since}）"
        )
    }

    fn is_soon(&self, task: &Task) -> bool {
        task.due
            .is_some_and(|due| due.date <= add_days(self.today, 7))
            || task.start.is_some_and(|start| start.date == self.today)
    }

    pub(super) fn is_busy(&self, standing: &Standing) -> bool {
        let matters = |task: &Arc<Task>| {
            task.status == Status::Doing || self.is_soon(task) || task.is_waiting()
        };
        !standing.activity.is_empty()
            || standing
                .open
                .iter()
                .chain(&standing.milestones)
                .any(matters)
    }

    fn section(
        &self,
        standing: &Standing,
        from: Instant,
        most: usize,
        in_full: bool,
    ) -> Result<String> {
        let (lang, today) = (self.lang, self.today);
        let those = |test: &dyn Fn(&Task) -> bool| {
            standing
                .open
                .iter()
                .filter(|task| test(task))
                .cloned()
                .collect::<Vec<_>>()
        };
        let doing = those(&|task| task.status == Status::Doing);
        let overdue = those(&|task| task.is_overdue(today));
        let due_today = those(&|task| task.due.is_some_and(|due| due.date == today));
        let coming = those(&|task| {
            task.due
                .is_some_and(|due| due.date > today && due.date <= add_days(today, 7))
        });
        let starting = those(&|task| task.start.is_some_and(|start| start.date == today));
        let stalled = those(&|task| self.is_stalled(task));

        let counts = [
            (&doing, "doing", "作業中"),
            (&overdue, "overdue", "期限切れ"),
            (&due_today, "due today", "今日が期限"),
            (&coming, "due within 7d", "7日以内の期限"),
        ];
        let counts: Vec<String> = counts
            .iter()
            .filter(|count| !count.0.is_empty())
            .map(|(tasks, en, ja)| format!("{} {}", lang.pick(en, ja), tasks.len()))
            .collect();
        let counts = if counts.is_empty() {
            String::new()
        } else {
            tr!(lang, " ({})", "（{}）", counts.join(lang.pick(", ", "、")))
        };
        let mut lines = vec![tr!(
            lang,
            "■ {}  open {}{counts}",
            "■ {}  未完了 {}{counts}",
            self.project_name(standing.project),
            standing.open.len()
        )];
        lines.extend(self.goal_line(standing.project).filter(|_| in_full));
        lines.push(self.now_line(standing)?);
        lines.extend(self.activity_line(standing, from)?);

        let timed = |task: &Task, when: Option<crate::time::When>| {
            Ok(self.mention(task)?
                + &when
                    .and_then(|when| when.clock_time())
                    .map(|time| format!(" {time}"))
                    .unwrap_or_default())
        };
        type Show<'s> = &'s dyn Fn(&Task) -> Result<String>;
        let lists: [(&str, &[Arc<Task>], Show); 5] = [
            (lang.pick("Doing", "作業中"), &doing, &|task| {
                self.mention(task)
            }),
            (lang.pick("Overdue", "期限切れ"), &overdue, &|task| {
                self.mention(task)
            }),
            (
                lang.pick("Due today", "今日が期限"),
                &due_today,
                &|task| timed(task, task.due),
            ),
            (
                lang.pick("Starts today", "今日から"),
                &starting,
                &|task| timed(task, task.start),
            ),
            (
                lang.pick("Stalled", "止まっている"),
                &stalled,
                &|task| self.stalled_mention(task),
            ),
        ];
        for (name, tasks, show) in lists.into_iter().filter(|list| !list.1.is_empty()) {
            lines.push(format!("{name}: {}", self.some(tasks, most, " / ", show)?));
        }
        for (place, milestone) in standing
            .milestones
            .iter()
            .take(if in_full { 50 } else { 1 })
            .enumerate()
        {
            let name = if place == 0 {
                lang.pick("Next milestone", "次のマイルストーン")
            } else {
                lang.pick("Milestone", "マイルストーン")
            };
            lines.push(format!("{name}: {}", self.milestone_summary(milestone)?));
        }
        if let Some(id) = standing.project.filter(|_| in_full) {
            lines.extend(self.conflict_lines(&*self.record(id, Kind::Project)?)?);
        }
        Ok(lines.join("\n  "))
    }

    pub(super) fn goal_line(&self, project: Option<Id>) -> Option<String> {
        Some(tr!(
            self.lang,
            "Goal: {}",
            "目標: {}",
            self.projects.get(project?)?.goal.as_ref()?
        ))
    }

    fn activity_line(&self, standing: &Standing, from: Instant) -> Result<Option<String>> {
        let (lang, changes) = (self.lang, standing.activity.len());
        let mut new = 0;
        for run in standing
            .activity
            .iter()
            .filter(|run| run.topic == Topic::Created && run.kind == Kind::Task)
        {
            new += usize::from(self.live(Some(run.entity))?.is_some());
        }
        let done = standing.done.iter().filter(|(_, at)| *at >= from).count();
        let (s, actors) = (
            plural(changes),
            by_actor(standing.activity.iter().map(|run| &run.stamp)),
        );
        let mut line = tr!(
            lang,
            "Activity: {changes} change{s} ({actors})",
            "動き: {changes}件（{actors}）"
        );
        line.extend((new > 0).then(|| tr!(lang, ", new {new}", "、新規 {new}")));
        line.extend((done > 0).then(|| tr!(lang, ", done {done}", "、完了 {done}")));
        Ok((changes > 0).then_some(line))
    }

    fn stalled_mention(&self, task: &Task) -> Result<String> {
        let name = self.mention(task)?;
        Ok(match &task.waiting_on {
            Some(what) => tr!(
                self.lang,
                "{name} ⏸ {} ({}d)",
                "{name} ⏸ {}（{}日）",
                clip(what, 60),
                self.clock.days_since(task.waiting_since())
            ),
            None => tr!(
                self.lang,
                "{name} (untouched {}d)",
                "{name}（{}日間動きなし）",
                self.clock.days_since(task.touched)
            ),
        })
    }

    /// `#20 Move, due 01-11, 3 of 8 done`.
    fn milestone_summary(&self, milestone: &Task) -> Result<String> {
        let (lang, name, (done, total)) = (
            self.lang,
            self.mention(milestone)?,
            self.progress(milestone)?,
        );
        let due = milestone
            .due
            .map(|due| tr!(lang, ", due {}", "、期限 {}", self.when(due, Style::Bare)))
            .unwrap_or_default();
        Ok(match total {
            0 => tr!(
                lang,
                "{name}{due}, no tasks linked",
                "{name}{due}、紐づくタスクなし"
            ),
            _ => tr!(
                lang,
                "{name}{due}, {done} of {total} done",
                "{name}{due}、{total}件中{done}件完了"
            ),
        })
    }

    fn quiet_line(&self, quiet: &[&Standing]) -> Option<String> {
        let name = |standing: &&Standing| match (
            clip(self.project_name(standing.project), 60),
            standing.open.len(),
        ) {
            (name, 0) => standing.project.map(|_| name),
            (name, open) => Some(tr!(
                self.lang,
                "{name} (open {open})",
                "{name}（未完了 {open}）"
            )),
        };
        let names: Vec<String> = quiet.iter().filter_map(name).collect();
        let list = names[..names.len().min(MOST_QUIET)].join(", ")
            + &self.and_more(names.len().saturating_sub(MOST_QUIET));
        (!names.is_empty()).then(|| tr!(self.lang, "Quiet: {list}", "動きなし: {list}"))
    }

    /// What this copy of the data may be missing.
    fn caveats(&self) -> impl Iterator<Item = String> {
        let (lang, skipped) = (self.lang, self.head.skipped_edits);
        let synced = match self.env.page_synced {
            _ if self.env.is_page => None,
            Some(at) => Some(tr!(
                lang,
                "Page last synced {}; later edits there are not included.",
                "ページとの最終同期 {}。その後のページでの編集は含みません。",
                self.moment(at)
            )),
            None => Some(tr!(
                lang,
                "Page never synced; any edits there are not included.",
                "ページとは未同期です。ページでの編集は含みません。"
            )),
        };
        let newer = (skipped > 0).then(|| {
            tr!(
                lang,
                "Edits from a newer version, kept but not shown: {skipped}. Update Handler.",
                "新しい版による編集{skipped}件は、保存されていますが表示できません。Handlerを更新してください。"
            )
        });
        synced.into_iter().chain(newer)
    }
}

/// A rough count: a word, a number of up to three digits or a sign is a token, and so is a Japanese character.
fn tokens(text: &str) -> usize {
    let class = |c: char| (c.is_ascii_alphabetic(), c.is_ascii_digit());
    let chars: Vec<char> = text.chars().collect();
    let runs = chars.chunk_by(|&a, &b| class(a) == class(b) && a.is_ascii_alphanumeric());
    runs.map(|run| match run[0] {
        ' ' => 0,
        c if c.is_ascii_digit() => run.len().div_ceil(3) + 1,
        _ => run.len().div_ceil(9),
    })
    .sum()
}
