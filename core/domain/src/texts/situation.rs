//! A project's `Now` line. A task's number never comes without its title.

use std::sync::Arc;

use super::{dates, detail, mention};
use crate::error::Result;
use crate::id::Id;
use crate::model::Task;
use crate::query::Book;
use crate::query::risks::{Cause, Finding, Gravity, Risk};
use crate::query::situation::{Fact, Situation};
use crate::strings::plural;

/// `None` where there is nothing to say.
pub fn now_line(book: &Book, situation: &Situation) -> Result<Option<String>> {
    let sentences = situation.facts.iter().map(|fact| sentence(book, fact));
    let sentences = sentences.collect::<Result<Vec<_>>>()?;
    let sentences: Vec<&str> = sentences.iter().map(String::as_str).collect();
    Ok(joined(book, &sentences))
}

pub(super) fn joined(book: &Book, sentences: &[&str]) -> Option<String> {
    let date = dates::date(book, book.today);
    let story = sentences.join(book.lang.pick(". ", "。"));
    (!story.is_empty()).then(|| {
        if book.person.is_some() {
            return tr!(book.lang, "{story}.", "{story}。");
        }
        tr!(
            book.lang,
            "Now ({date}): {story}.",
            "今の状況（{date}）: {story}。"
        )
    })
}

pub(crate) fn sentence(book: &Book, fact: &Fact) -> Result<String> {
    let lang = book.lang;
    Ok(match fact {
        Fact::Risk(own) => risk(book, own)?,
        Fact::Wait {
            task,
            held,
            holds_the_rest,
            serves,
        } => {
            let mut text = wait(book, task, *held, *holds_the_rest)?;
            if let Some(other) = serves {
                text += &tr!(lang, "; it is {}", "、{}", mention::purpose(book, other)?);
            }
            text
        }
        Fact::Untouched { days } => tr!(
            lang,
            "No open one-off task was touched in {days} days",
            "未完了の単発タスクは{days}日間、更新がありません"
        ),
        Fact::LastFinished(done) => {
            let name = book.mention(&done.task)?;
            let day = dates::day_of(book, done.completion.at);
            tr!(
                lang,
                "Last finished: {name}, {day}",
                "最後の完了は {name}（{day}）"
            )
        }
        Fact::Reached(milestone) => {
            let name = book.mention(milestone)?;
            let at = milestone.done_at().unwrap_or(milestone.touched);
            let day = dates::day_of(book, at);
            tr!(
                lang,
                "Milestone {name} was closed {day}",
                "マイルストーン {name} は {day} に完了"
            )
        }
        Fact::CanClose { milestone, done } => {
            let name = book.mention(milestone)?;
            tr!(
                lang,
                "Milestone {name} is not closed, but its tasks are done ({done} of {done})",
                "マイルストーン {name} はタスク{done}件がすべて完了し、まだ閉じていません"
            )
        }
        Fact::OnTheWay {
            milestone,
            progress,
            last,
        } => {
            let (name, progress) = (book.mention(milestone)?, detail::progress(*progress, lang));
            let mut text = tr!(
                lang,
                "Toward {name}: {progress}",
                "{name} に向けて{progress}"
            );
            if let Some(last) = last {
                text += &tr!(
                    lang,
                    ", only {} is left",
                    "、残りは {} だけ",
                    book.mention(last)?
                );
            }
            text
        }
        Fact::NothingLeft => tr!(
            lang,
            "No one-off task is left",
            "単発のタスクは残っていません"
        ),
        Fact::Pace {
            this_week,
            last_week,
        } => {
            let word = if this_week > last_week {
                lang.pick("Faster", "ペースアップ")
            } else {
                lang.pick("Slower", "ペースダウン")
            };
            tr!(
                lang,
                "{word}: {this_week} finished in the last 7 days, {last_week} in the 7 before",
                "{word}（完了は直近7日で{this_week}件、その前の7日で{last_week}件）"
            )
        }
    })
}

fn wait(book: &Book, task: &Task, held: usize, holds_the_rest: bool) -> Result<String> {
    let lang = book.lang;
    let name = mention::before_particle(mention::with_urgency(book, task)?, lang);
    let wait = mention::wait(book, task).unwrap_or_default();
    let s = plural(held);
    Ok(match held {
        0 => tr!(lang, "{name} has been {wait}", "{name}は{wait}"),
        _ if holds_the_rest => tr!(
            lang,
            "{name} has been {wait}, and holds up the rest ({held} task{s})",
            "{name}は{wait}で、残りの{held}件はすべてその後続"
        ),
        _ => tr!(
            lang,
            "{name} has been {wait}, and holds up {held} task{s}",
            "{name}は{wait}で、後続が{held}件"
        ),
    })
}

fn risk(book: &Book, risk: &Risk) -> Result<String> {
    let lang = book.lang;
    let name = book.mention(&risk.milestone)?;
    let day = risk.milestone.due.map(|due| due.date).unwrap_or_default();
    let mut due = dates::date(book, day);
    if day == book.today {
        due = tr!(lang, "today", "今日");
    }
    let verdict = match risk.findings[0].cause {
        Cause::Late { days } => tr!(lang, "is {days}d late", "は{days}日の遅れ"),
        _ if risk.gravity() == Gravity::CannotBeMet => {
            tr!(lang, "can't be met", "には間に合いません")
        }
        _ => tr!(lang, "is at risk", "に遅れの恐れ"),
    };
    let mut clauses = Vec::new();
    let mut named = Vec::new();
    for finding in &risk.findings {
        clauses.extend(clause(book, finding, &named)?);
        named.extend(finding.tasks().map(|task| task.id));
    }
    if clauses.is_empty() {
        clauses.push(tr!(lang, "it has no open task", "未完了のタスクはなし"));
    }
    let clauses = clauses.join(lang.pick("; ", "／"));
    Ok(tr!(
        lang,
        "Milestone {name} (due {due}) {verdict}: {clauses}",
        "マイルストーン {name}（期限 {due}）{verdict}: {clauses}"
    ))
}

/// A task that an earlier clause has `named` is not named again.
fn clause(book: &Book, finding: &Finding, named: &[Id]) -> Result<Option<String>> {
    let lang = book.lang;
    let state = |task: &Arc<Task>| {
        mention::with_state(book, task).map(|name| mention::before_particle(name, lang))
    };
    let task = finding.task.as_ref().map(state).transpose()?;
    let head = finding.head.as_ref().map(state).transpose()?;
    let hours = book.routine.hours.text(lang);
    let date = |day| dates::date(book, day);
    let mut text = match (finding.cause, task) {
        (Cause::TooMuchWork { needed, left }, task) => {
            let (needed, left) = (needed.text(lang), left.text(lang));
            let first = head
                .or(task)
                .map(|first| tr!(lang, ", starting with {first}", "。まず {first}から"));
            return Ok(Some(tr!(
                lang,
                "its open tasks are estimated at {needed}, with {left} left at {hours} a working day{}",
                "未完了の見積もりは計{needed}、使えるのは{left}（1日{hours}）{}",
                first.unwrap_or_default()
            )));
        }
        (_, None) => return Ok(None),
        (Cause::Overdue | Cause::Waiting, _)
            if finding
                .task
                .as_ref()
                .is_some_and(|own| named.contains(&own.id)) =>
        {
            return Ok(None);
        }
        (Cause::ChainTooLong { needed, left }, Some(task)) => {
            let (needed, left) = (needed.text(lang), left.text(lang));
            let chain = match head {
                Some(head) => tr!(
                    lang,
                    "the unstarted work from {head} to {task}",
                    "{head}から {task}までの未着手分"
                ),
                None => task,
            };
            return Ok(Some(tr!(
                lang,
                "{chain} is estimated at {needed}, with {left} left for it at {hours} a working day",
                "{chain}の見積もりは{needed}、使えるのは{left}（1日{hours}）"
            )));
        }
        (Cause::Late { .. } | Cause::Overdue | Cause::Waiting, Some(task)) => {
            tr!(lang, "it needs {task}", "{task}が必要")
        }
        (Cause::StartsAfter(day), Some(task)) => tr!(
            lang,
            "it needs {task}, which can't start until {}",
            "必要な {task}の開始が {}",
            date(day)
        ),
        (Cause::DueAfter(day), Some(task)) => tr!(
            lang,
            "it needs {task}, which is due only on {}",
            "必要な {task}の期限が {}",
            date(day)
        ),
        (Cause::PlannedAfter(day), Some(task)) => tr!(
            lang,
            "it needs {task}, which is planned only for {}",
            "必要な {task}の実行日が {}",
            date(day)
        ),
    };
    if let Some((own, head)) = finding.head.as_ref().zip(head)
        && !named.contains(&own.id)
    {
        text += &tr!(lang, ", and before that {head}", "、その前に {head}が必要");
    }
    Ok(Some(text))
}

pub(super) fn goal_line(book: &Book, goal: &str) -> String {
    tr!(book.lang, "Goal: {goal}", "目標: {goal}")
}
