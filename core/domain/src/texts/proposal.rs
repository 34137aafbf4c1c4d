//! A proposal: its days, what it can't keep, and the call that makes it so.

use std::sync::Arc;

use super::dates;
use super::paging::fitting;
use super::schedule::{days, heading};
use crate::error::Result;
use crate::model::Task;
use crate::query::Book;
use crate::query::proposal::{Miss, Obstacle, PRESUMED, Proposal};
use crate::query::schedule::ScheduleQuery;
use crate::strings::first_few;
use crate::time::Period;

const MOST_LEFT_OUT: usize = 10;
const DAYS_CHARS: usize = 12_000;
const MISSED_CHARS: usize = 10_000;

pub(crate) fn proposal(book: &Book, query: ScheduleQuery, proposal: &Proposal) -> Result<String> {
    let lang = book.lang;
    let period = Period {
        first: query.period.first.max(book.today),
        ..query.period
    };
    let name = lang.pick("Proposal, not saved:", "提案（未保存）:");
    let mut lines = vec![heading(book, name, period, query.scope)];
    lines.extend(days(book, &proposal.schedule.days, DAYS_CHARS)?);
    lines.extend(caveats(book, proposal)?);
    let mut items = Vec::new();
    for (task, day) in &proposal.changes {
        let plan = day.map_or("none".to_owned(), |day| day.to_string());
        items.push(format!(
            r#"{{"id":"{}","plan":"{plan}"}}"#,
            book.reference(task)?
        ));
    }
    if items.is_empty() {
        lines.push(tr!(
            lang,
            "No plan would change.",
            "変更する実行日はありません。"
        ));
    } else {
        lines.push(
            tr!(
                lang,
                "To apply, as one change: update_task each=",
                "適用するには（1回の変更）: update_task each="
            ) + &format!("[{}]", items.join(",")),
        );
    }
    Ok(lines.join("\n"))
}

/// What it misses, leaves out and assumes, a line each.
pub fn caveats(book: &Book, proposal: &Proposal) -> Result<Vec<String>> {
    let lang = book.lang;
    let mut lines: Vec<String> = proposal
        .missed
        .iter()
        .map(|one| miss(book, one))
        .collect::<Result<_>>()?;
    lines.truncate(fitting(&lines, MISSED_CHARS));
    let untold = proposal.missed.len() - lines.len();
    if untold > 0 {
        lines.push(tr!(
            lang,
            "…{untold} more miss their deadlines",
            "…ほかに{untold}件が期限に間に合いません"
        ));
    }
    if !proposal.left_out.is_empty() {
        let count = proposal.left_out.len();
        let names = first_few(
            &proposal.left_out,
            MOST_LEFT_OUT,
            " / ",
            lang,
            |(task, cause)| {
                let (name, cause) = (book.mention(task)?, obstacle(book, cause)?);
                Ok(tr!(lang, "{name} ({cause})", "{name}（{cause}）"))
            },
        )?;
        lines.push(tr!(
            lang,
            "Can't fit ({count}): {names}",
            "入らないタスク（{count}件）: {names}"
        ));
    }
    let unplanned = proposal.changes.iter().filter(|(_, day)| day.is_none());
    let cleared: Vec<Arc<Task>> = unplanned.map(|(task, _)| task.clone()).collect();
    if !cleared.is_empty() {
        let names = book.mentions(&cleared, MOST_LEFT_OUT)?;
        lines.push(tr!(
            lang,
            "Their present plans would be cleared: {names}",
            "今の実行日を外すタスク: {names}"
        ));
    }
    if proposal.presumed > 0 {
        let (count, each) = (proposal.presumed, PRESUMED.text(lang));
        lines.push(tr!(
            lang,
            "Placed with no estimate, at {each} each: {count}",
            "見積もりのない{count}件は、各{each}として配置しました"
        ));
    }
    Ok(lines)
}

fn miss(book: &Book, miss: &Miss) -> Result<String> {
    let (name, deadline) = (book.mention(&miss.task)?, dates::date(book, miss.deadline));
    let outcome = match &miss.outcome {
        Ok(day) => tr!(
            book.lang,
            "planned {}",
            "実行日 {}",
            dates::date(book, *day)
        ),
        Err(cause) => tr!(
            book.lang,
            "can't fit, {}",
            "入りません（{}）",
            obstacle(book, cause)?
        ),
    };
    Ok(tr!(
        book.lang,
        "Misses its deadline ({deadline}): {name} | {outcome}",
        "期限（{deadline}）に間に合いません: {name} | {outcome}"
    ))
}

fn obstacle(book: &Book, obstacle: &Obstacle) -> Result<String> {
    let lang = book.lang;
    Ok(match obstacle {
        Obstacle::NoRoom => tr!(lang, "no room", "空きなし"),
        Obstacle::LongerThanADay => tr!(
            lang,
            "longer than a day: split it",
            "1日の時間より長いため分割が必要"
        ),
        Obstacle::StartsLater => tr!(lang, "starts later", "開始日がこの後"),
        Obstacle::OnlyOnDaysOff => tr!(
            lang,
            "only days off are left for it",
            "期限までが休みの日だけ"
        ),
        Obstacle::Waiting => tr!(lang, "waiting", "待ち"),
        Obstacle::After(task) => tr!(lang, "after {}", "{} の後", book.label(task)?),
    })
}
