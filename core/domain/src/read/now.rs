//! A project's current situation, written by rule: its phase, its pace, and what it hangs on.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::report::Standing;
use crate::text::clip;
use crate::{Book, Id, Result, Status, Task};

const UNTOUCHED_DAYS: i64 = 14;
/// A forecast needs at least this many completions behind it.
const FEWEST_FOR_FORECAST: usize = 3;
/// Only so many blockers are followed to their ends, which keeps the cost linear.
const MOST_ROOTS: usize = 8;

impl Book<'_> {
    /// Each project's dated `Now` line; under `None`, that of the tasks without a project.
    pub fn situations(&self) -> Result<Vec<(Option<Id>, String)>> {
        let standings = self.standings(14)?;
        let projects = self
            .projects()
            .iter()
            .map(|project| Some(project.id))
            .chain([None]);
        projects
            .filter_map(|id| standings.get(&id))
            .map(|standing| Ok((standing.project, self.now_line(standing)?)))
            .collect()
    }

    pub(super) fn now_line(&self, standing: &Standing) -> Result<String> {
        let (lang, date) = (self.lang, self.date(self.today));
        let story = match self.standstill(standing)? {
            Some(reason) => reason,
            None => {
                let mut story = match standing.milestones.first() {
                    Some(milestone) if self.progress(milestone)?.1 > 0 => {
                        self.way_to(milestone, standing)?
                    }
                    _ => self.phase(standing),
                };
                story.extend(
                    self.pace(standing)
                        .map(|pace| tr!(lang, ", {pace}", "、{pace}")),
                );
                let hang = self
                    .bottleneck(standing)?
                    .map_or_else(|| self.next_step(standing), |hang| Ok(Some(hang)))?;
                story.extend(hang.map(|hang| tr!(lang, "; {hang}", "。{hang}")));
                story
            }
        };
        Ok(tr!(
            lang,
            "Now ({date}): {story}.",
            "今の状況（{date}）: {story}。"
        ))
    }

    /// Why nothing is moving, where that is the whole story.
    fn standstill(&self, standing: &Standing) -> Result<Option<String>> {
        let (lang, open) = (self.lang, &standing.open);
        if open.is_empty() {
            return Ok(Some(
                match (standing.done.first(), standing.milestones.first()) {
                    (Some((_, at)), _) => tr!(
                        lang,
                        "Wrapped up on {}; nothing is left",
                        "{}に一段落し、残りはありません",
                        self.date(self.clock.local(*at).date)
                    ),
                    (None, Some(milestone)) => tr!(
                        lang,
                        "No open task leads to {}",
                        "{} に向けた未完了のタスクがありません",
                        self.mention(milestone)?
                    ),
                    (None, None) => tr!(lang, "Nothing is planned", "予定はありません"),
                },
            ));
        }
        let mut can_move = false;
        for task in open {
            can_move = self.is_workable(task)?;
            if can_move {
                break;
            }
        }
        if !can_move {
            return self.hold_up(open).map(Some);
        }
        let touched = open
            .iter()
            .map(|task| task.touched)
            .chain(standing.done.first().map(|done| done.1))
            .max();
        let days = touched.map_or(0, |at| self.clock.days_since(at));
        let is_late = open.iter().any(|task| task.is_overdue(self.today));
        let late = if is_late {
            lang.pick(", while its dates went by", "で、期限も過ぎたまま")
        } else {
            ""
        };
        Ok((days >= UNTOUCHED_DAYS).then(|| {
            tr!(
                lang,
                "Untouched for {days} days{late}",
                "{days}日間手つかず{late}"
            )
        }))
    }

    fn hold_up(&self, open: &[Arc<Task>]) -> Result<String> {
        let lang = self.lang;
        let waits: Vec<_> = open.iter().filter(|task| task.is_waiting()).collect();
        let next_start = open
            .iter()
            .filter_map(|task| task.start)
            .map(|start| start.date)
            .filter(|&date| date > self.today)
            .min();
        if let Some(longest) = waits.iter().min_by_key(|task| task.waiting_since()) {
            let what = clip(longest.waiting_on.as_deref().unwrap_or_default(), 60);
            let others = if waits.len() > 1 {
                tr!(
                    lang,
                    " and {} more",
                    "など{}件",
                    waits.len() - lang.pick(1, 0)
                )
            } else {
                String::new()
            };
            let label = self.label(longest)?;
            return Ok(match next_start {
                None => tr!(
                    lang,
                    "All that is left is waiting on {what} ({label}){others}",
                    "残りはすべて「{what}」（{label}）{others}の待ちです"
                ),
                Some(date) => tr!(
                    lang,
                    "Until {} there is only waiting, on {what} ({label}){others}",
                    "{}までは「{what}」（{label}）{others}を待つだけです",
                    self.date(date)
                ),
            });
        }
        for task in open.iter().filter(|_| next_start.is_none()) {
            if let Some(outside) = self
                .blockers(task)?
                .iter()
                .find(|blocker| self.project_id(blocker) != self.project_id(task))
            {
                let (name, project) = (self.mention(outside)?, self.project_name(outside.project));
                return Ok(tr!(
                    lang,
                    "Held up by {name} in {project}",
                    "{project} の {name} が終わるまで進められません"
                ));
            }
        }
        Ok(match next_start {
            Some(date) => tr!(
                lang,
                "Nothing starts until {}",
                "{}まで始まるものはありません",
                self.date(date)
            ),
            None => tr!(
                lang,
                "Every task waits for another",
                "どのタスクも他のタスクの完了待ちです"
            ),
        })
    }

    fn way_to(&self, milestone: &Task, standing: &Standing) -> Result<String> {
        let (lang, name, (done, total)) = (
            self.lang,
            self.mention(milestone)?,
            self.progress(milestone)?,
        );
        let days_left = milestone.due.map(|due| (due.date - self.today).num_days());
        let mut phase = match (done * 4 / total, days_left) {
            (4.., _) => {
                return Ok(tr!(
                    lang,
                    "Everything for {name} is done, so it can be closed",
                    "{name} のタスクはすべて終わり、あとは閉じるだけ"
                ));
            }
            (_, Some(days @ ..0)) => {
                return Ok(tr!(
                    lang,
                    "Running {}d late for {name}",
                    "{name} に{}日の遅れ",
                    -days
                ));
            }
            _ if done == 0 => tr!(
                lang,
                "At the start of the way to {name}",
                "{name} に向けて準備の段階"
            ),
            (0, _) => tr!(lang, "Early on the way to {name}", "{name} に向けて序盤"),
            (1 | 2, _) => tr!(lang, "Midway to {name}", "{name} に向けて中盤"),
            _ => tr!(lang, "In the last stretch to {name}", "{name} に向けて終盤"),
        };
        let recent = standing
            .done
            .iter()
            .filter(|(task, at)| {
                task.milestone == Some(milestone.id) && self.clock.days_since(*at) < 14
            })
            .count();
        let days_seen = (self.clock.days_since(milestone.created) + 1).min(14);
        let is_too_slow = days_left
            .is_some_and(|days| (total - done) as i64 * days_seen > recent as i64 * (days + 1));
        if recent >= FEWEST_FOR_FORECAST && is_too_slow {
            phase += lang.pick(
                ", too slowly to make its date",
                "、今のペースでは期限に届かない見込み",
            );
        }
        Ok(phase)
    }

    fn phase(&self, standing: &Standing) -> String {
        let open = &standing.open;
        let count = |test: &dyn Fn(&Task) -> bool| open.iter().filter(|task| test(task)).count();
        let is_new = |task: &Task| self.clock.days_since(task.created) < 7;
        let (done, added) = (
            self.done_in(standing, 0..7),
            count(&|task| is_new(task) && !task.is_imported()),
        );
        let (doing, overdue) = (
            count(&|task| task.status == Status::Doing),
            count(&|task| task.is_overdue(self.today)),
        );
        let untouched_imports = count(&|task| {
            task.is_imported() && task.record.winners().all(|tip| tip.at == task.touched)
        });
        let (en, ja) = match () {
            () if untouched_imports == open.len() && standing.done.is_empty() => (
                "As imported; no work is recorded here yet",
                "取り込んだままで、作業の記録はまだなし",
            ),
            () if overdue >= 2 && overdue * 2 >= open.len() => (
                "Behind: half or more of it is past its date",
                "半分以上が期限を過ぎ、遅れ気味",
            ),
            () if count(&|task| task.repeat().is_some()) == open.len() && overdue == 0 => {
                ("Routine only, and up to date", "定例のみで、遅れなし")
            }
            () if added == open.len() && standing.done.is_empty() && doing == 0 => (
                "Freshly planned; nothing is started",
                "計画したばかりで、まだ着手前",
            ),
            () if added == open.len() && standing.done.is_empty() => {
                ("Just getting started", "始まったばかり")
            }
            () if done >= 2 && done >= open.len() => ("Winding down", "終わりが見えてきたところ"),
            () if added >= 3 && added > 2 * done => (
                "Growing faster than it gets done",
                "片づく以上にタスクが増加中",
            ),
            () if done > 0 => ("Under way", "進行中"),
            () if doing > 0 => (
                "In progress, but nothing was finished this week",
                "作業中ですが、この1週間の完了はなし",
            ),
            () => ("Idle: nothing is in progress", "今は何も進めていない状態"),
        };
        self.lang.pick(en, ja).to_owned()
    }

    fn done_in(&self, standing: &Standing, days_ago: std::ops::Range<i64>) -> usize {
        standing
            .done
            .iter()
            .filter(|(_, at)| days_ago.contains(&self.clock.days_since(*at)))
            .count()
    }

    /// This week against the last, where both were recorded and differ by more than chance would.
    fn pace(&self, standing: &Standing) -> Option<&'static str> {
        self.head
            .recording_since
            .filter(|&since| self.clock.days_since(since) >= 13)?;
        let (now, before) = (self.done_in(standing, 0..7), self.done_in(standing, 7..14));
        match () {
            () if before >= now + 2 && now * 3 <= before * 2 => Some(
                self.lang
                    .pick("slower than last week", "先週よりペースダウン"),
            ),
            () if now >= before + 2 && before * 3 <= now * 2 => Some(
                self.lang
                    .pick("faster than last week", "先週よりペースアップ"),
            ),
            () => {
                (now.min(before) >= 2).then(|| self.lang.pick("at a steady pace", "ペースは安定"))
            }
        }
    }

    /// The unblocked task that the most others wait for, directly or not.
    fn bottleneck(&self, standing: &Standing) -> Result<Option<String>> {
        let mut waiting_for: HashMap<Id, Vec<Id>> = HashMap::new();
        let mut roots = Vec::new();
        for task in &standing.open {
            for blocker in self.blockers(task)? {
                let dependents = waiting_for.entry(blocker.id).or_default();
                dependents.push(task.id);
                if dependents.len() == 1
                    && roots.len() < MOST_ROOTS
                    && self.blockers(&blocker)?.is_empty()
                {
                    roots.push(blocker);
                }
            }
        }
        let reach = |root: &Arc<Task>| {
            let (mut reached, mut pending) = (HashSet::new(), vec![root.id]);
            while let Some(id) = pending.pop() {
                pending.extend(
                    waiting_for
                        .get(&id)
                        .into_iter()
                        .flatten()
                        .filter(|&&next| reached.insert(next)),
                );
            }
            reached.len()
        };
        let Some((count, root)) = roots
            .iter()
            .rev()
            .map(|root| (reach(root), root))
            .max_by_key(|found| found.0)
        else {
            return Ok(None);
        };
        let parents: HashSet<Id> = standing
            .open
            .iter()
            .filter_map(|task| task.parent)
            .collect();
        let rest = standing
            .open
            .iter()
            .filter(|task| task.id != root.id && !parents.contains(&task.id))
            .count();
        let (lang, label) = (self.lang, self.label(root)?);
        let wait = root
            .waiting_on
            .as_ref()
            .map(|what| tr!(lang, ", which waits on {}", "（{} 待ち）", clip(what, 60)))
            .unwrap_or_default();
        Ok(match count {
            _ if count >= rest => Some(tr!(
                lang,
                "the rest hangs on {label}{wait}",
                "残りは {label}{wait} 次第"
            )),
            2.. => Some(tr!(
                lang,
                "{count} tasks hang on {label}{wait}",
                "{count}件が {label}{wait} 次第"
            )),
            _ => root.is_waiting().then(|| {
                tr!(
                    lang,
                    "one task hangs on {label}{wait}",
                    "1件が {label}{wait} 次第"
                )
            }),
        })
    }

    /// The most urgent task that can be worked on, where dates or priorities single one out.
    fn next_step(&self, standing: &Standing) -> Result<Option<String>> {
        let stands_out = |task: &&Arc<Task>| {
            task.repeat().is_none() && (task.due.is_some() || task.priority.level() < 3)
        };
        for task in standing
            .open
            .iter()
            .filter(stands_out)
            .filter(|_| standing.open.len() > 1)
        {
            if self.is_workable(task)? {
                return Ok(Some(tr!(
                    self.lang,
                    "{} comes first",
                    "まずは {} から",
                    self.label(task)?
                )));
            }
        }
        Ok(None)
    }

    fn is_workable(&self, task: &Task) -> Result<bool> {
        Ok(self.is_ready(task)? && !self.subtasks(task)?.iter().any(|subtask| subtask.is_open()))
    }
}
