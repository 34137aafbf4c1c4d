//! A project's `Now` line. A task's number never comes without its title.

use super::{dates, detail, item};
use crate::error::Result;
use crate::model::Task;
use crate::query::Book;
use crate::query::risks::{Cause, Risk};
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
        } => wait(book, task, *held, *holds_the_rest)?,
        Fact::Untouched { days } => tr!(
            lang,
            "No open one-off task was touched in {days} days",
            "未完了の単発タスクは{days}日間、更新がありません"
        ),
        Fact::LastFinished(done) => {
            let name = book.mention(&done.task)?;
            let day = dates::date(book, book.clock.local(done.completion.at).date);
            tr!(
                lang,
                "Last finished: {name}, {day}",
                "最後の完了は {name}（{day}）"
            )
        }
        Fact::Reached(milestone) => {
            let name = book.mention(milestone)?;
            let at = milestone.done_at().unwrap_or(milestone.touched);
            let day = dates::date(book, book.clock.local(at).date);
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
    let name = item::with_urgency(book, task)?;
    let wait = item::wait(book, task).unwrap_or_default();
    let s = plural(held);
    Ok(match held {
        0 => tr!(lang, "{name} has been {wait}", "{name} は{wait}"),
        _ if holds_the_rest => tr!(
            lang,
            "{name} has been {wait}, and holds up the rest ({held} task{s})",
            "{name} は{wait}で、残りの{held}件はすべてその後続"
        ),
        _ => tr!(
            lang,
            "{name} has been {wait}, and holds up {held} task{s}",
            "{name} は{wait}で、後続が{held}件"
        ),
    })
}

fn risk(book: &Book, risk: &Risk) -> Result<String> {
    let lang = book.lang;
    let name = book.mention(&risk.milestone)?;
    let due = item::due(book, &risk.milestone).unwrap_or_default();
    let subject = tr!(
        lang,
        "Milestone {name} ({due})",
        "マイルストーン {name}（{due}）"
    );
    let state = |task: &Option<_>| {
        task.as_deref()
            .map(|task| item::with_state(book, task))
            .transpose()
    };
    let task = state(&risk.task)?.unwrap_or_default();
    let head = state(&risk.head)?;
    let date = |day| dates::date(book, day);
    let hours = book.routine.hours.text(lang);
    let mut text = match risk.cause {
        Cause::Late { days } => {
            let due = risk
                .milestone
                .due
                .map(|due| date(due.date))
                .unwrap_or_default();
            let late = tr!(
                lang,
                "Milestone {name} is {days}d late (due {due})",
                "マイルストーン {name} は{days}日の遅れ（期限 {due}）"
            );
            match risk.task {
                Some(_) => tr!(
                    lang,
                    "{late}: it still needs {task}",
                    "{late}: {task} が未完了"
                ),
                None => tr!(
                    lang,
                    "{late}, with no task linked",
                    "{late}、紐づくタスクなし"
                ),
            }
        }
        Cause::StartsAfter(day) => tr!(
            lang,
            "{subject} can't be met: it needs {task}, which can't start until {}",
            "{subject}には間に合いません: 必要な {task} の開始が {}",
            date(day)
        ),
        Cause::ChainTooLong { needed, left } => {
            let (needed, left) = (needed.text(lang), left.text(lang));
            let chain = match head {
                Some(head) => tr!(
                    lang,
                    "the chain from {head} to {task}",
                    "{head} から {task} まで"
                ),
                None => task + lang.pick("", " "),
            };
            return Ok(tr!(
                lang,
                "{subject} can't be met at {hours} a working day: {chain} is estimated at {needed}, with {left} left for it",
                "{subject}には1日{hours}では間に合いません: {chain}の見積もりが{needed}で、使えるのは{left}"
            ));
        }
        Cause::Overdue | Cause::Waiting => tr!(
            lang,
            "{subject} is at risk: it needs {task}",
            "{subject}に遅れの恐れ: {task} が必要"
        ),
        Cause::DueAfter(day) => tr!(
            lang,
            "{subject} is at risk: it needs {task}, which is due only on {}",
            "{subject}に遅れの恐れ: 必要な {task} の期限が {}",
            date(day)
        ),
        Cause::PlannedAfter(day) => tr!(
            lang,
            "{subject} is at risk: it needs {task}, which is planned only for {}",
            "{subject}に遅れの恐れ: 必要な {task} の実行日が {}",
            date(day)
        ),
        Cause::TooMuchWork { needed, left } => {
            let (needed, left) = (needed.text(lang), left.text(lang));
            let first = head.unwrap_or(task);
            return Ok(tr!(
                lang,
                "{subject} is at risk: its open tasks are estimated at {needed}, with {left} left at {hours} a working day; first is {first}",
                "{subject}に遅れの恐れ: 未完了の見積もりが計{needed}で、1日{hours}なら使えるのは{left}。先頭は {first}"
            ));
        }
    };
    if let Some(head) = head {
        text += &tr!(lang, ", and before that {head}", "、その前に {head} が必要");
    }
    Ok(text)
}

pub(super) fn goal_line(book: &Book, goal: &str) -> String {
    tr!(book.lang, "Goal: {goal}", "目標: {goal}")
}
