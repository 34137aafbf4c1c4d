//! A task in the report: its name, and all that bears on doing it today.

use super::dates::{self, Style};
use super::history::conversation;
use super::line::{after_bar, assignee, visit_label};
use crate::error::Result;
use crate::field::{Priority, Status};
use crate::model::Task;
use crate::query::agenda::is_stalled;
use crate::query::today::{Ground, Item};
use crate::query::{Book, alarms, notes, ownership, relations};
use crate::strings::{and_more, clip};
use crate::time::When;

const TITLE_CHARS: usize = 60;
const NOTE_CHARS: usize = 160;

/// `14:00–15:00 #5 Dentist (Home)`, or `Overdue: #14 Renew passport | P1 due 12-22 (3d overdue) (Home)`.
pub(super) fn line(book: &Book, item: &Item, names_project: bool) -> Result<String> {
    let task = item.visit.as_task();
    let mut text = format!(
        "{} {} {}{}",
        lead(book, item),
        visit_label(book, &item.visit)?,
        clip(&task.title, TITLE_CHARS),
        after_bar(&facts(book, item, &task)?.join(book.lang.pick(", ", "、")))
    );
    if let Some(project) = book.project_of(&task).filter(|_| names_project) {
        text += &format!(" ({})", clip(&project.name, TITLE_CHARS));
    }
    Ok(text)
}

fn lead(book: &Book, item: &Item) -> String {
    if let Some(hours) = &item.hours {
        return dates::hours(hours);
    }
    let (en, ja) = match item.ground {
        Ground::Appointment => ("All day:", "終日:"),
        Ground::Milestone => ("Milestone today:", "今日がマイルストーン:"),
        Ground::Reminder | Ground::MissedReminder => ("Missed reminder:", "未対応の通知:"),
        Ground::Overdue => ("Overdue:", "期限切れ:"),
        Ground::Due => ("Due today:", "今日が期限:"),
        Ground::Planned => ("Planned today:", "今日やる:"),
        Ground::Starts => ("Starts today:", "今日から:"),
        Ground::Doing => ("Doing:", "作業中:"),
        Ground::Ready => ("Ready:", "着手可能:"),
    };
    book.lang.pick(en, ja).to_owned()
}

fn facts(book: &Book, item: &Item, task: &Task) -> Result<Vec<String>> {
    let lang = book.lang;
    let mut facts = Vec::from_iter(priority(task));
    if item.hours.is_some() {
        facts.extend(role(book, item));
    }
    facts.extend(times(book, item, task));
    if item.visit.is_present() {
        facts.extend(progress(book, item, task)?);
    }
    facts.extend(obstacles(book, task)?);
    if matches!(item.ground, Ground::Doing | Ground::Ready) {
        facts.extend(purpose(book, item)?);
    }
    if item.ground == Ground::Ready && facts.is_empty() {
        let since = dates::date(book, book.clock.local(task.created).date);
        facts.push(tr!(
            lang,
            "unblocked, open since {since}",
            "妨げなし、{since} から未完了"
        ));
    }
    if let Some(estimate) = task
        .estimate
        .filter(|_| item.hours.as_ref().is_none_or(|hours| hours.is_empty()))
    {
        facts.push(tr!(lang, "takes {}", "見積もり {}", estimate.text(lang)));
    }
    facts.extend(assignee(book, task));
    if task.record.has_conflicts() {
        facts.push(tr!(lang, "⚠conflict", "⚠競合"));
    }
    Ok(facts)
}

/// What a time is the time of.
fn role(book: &Book, item: &Item) -> Option<String> {
    let (en, ja) = match item.ground {
        Ground::Milestone => ("milestone", "マイルストーン"),
        Ground::Reminder => ("reminder", "通知"),
        Ground::Due => ("due", "期限"),
        Ground::Planned => ("planned", "実行予定"),
        Ground::Starts => ("starts", "開始"),
        _ => return None,
    };
    Some(book.lang.pick(en, ja).to_owned())
}

/// The dates that its lead doesn't tell.
fn times(book: &Book, item: &Item, task: &Task) -> Vec<String> {
    let lang = book.lang;
    let mut facts = Vec::new();
    let date = |when: When| dates::when(book, when, Style::Bare);
    match (item.ground, task.slot()) {
        (Ground::Appointment, Some(slot)) if slot.days().count_days() > 1 => {
            facts.push(dates::slot(book, slot, Style::Bare));
        }
        (Ground::Appointment | Ground::Milestone | Ground::Due, _) => {}
        _ => facts.extend(due(book, task)),
    }
    if item.visit.is_past(book) {
        facts.push(tr!(lang, "over", "終了"));
    }
    match task.plan.filter(|_| task.is_open()) {
        Some(plan) if plan.date < book.today => {
            facts.push(tr!(
                lang,
                "carried over from {}",
                "{} から持ち越し",
                date(plan)
            ));
        }
        Some(plan) if item.ground != Ground::Planned => {
            facts.push(tr!(lang, "planned {}", "実行日 {}", date(plan)));
        }
        _ => {}
    }
    if let Some(start) = task
        .start
        .filter(|start| start.date > book.today && item.hours.is_none())
    {
        facts.push(tr!(
            lang,
            "can't start until {}",
            "開始は {} から",
            date(start)
        ));
    }
    let rang = alarms::own_times(task).first().map(|&(at, _)| date(at));
    if let Some(rang) = rang.filter(|_| item.visit.is_present() && alarms::is_missed(book, task)) {
        facts.push(match item.ground {
            Ground::MissedReminder => tr!(lang, "rang {rang}", "通知 {rang}"),
            _ => tr!(lang, "reminder missed ({rang})", "通知に未対応（{rang}）"),
        });
    }
    if task.occurrence.is_some() && !task.is_appointment() {
        facts.push(tr!(lang, "repeats", "繰り返し"));
    }
    facts
}

/// Who has it in progress, and since when.
fn progress(book: &Book, item: &Item, task: &Task) -> Result<Vec<String>> {
    let lang = book.lang;
    let mut facts = Vec::new();
    if task.status != Status::Doing {
        return Ok(facts);
    }
    match ownership::start(book, task)? {
        Some(start) => {
            let day = dates::date(book, book.clock.local(start.at).date);
            let who = format!("{}{}", start.actor, conversation(&start, lang));
            facts.push(tr!(lang, "started {day} by {who}", "{day} に {who} が着手"));
        }
        None if item.ground != Ground::Doing => facts.push(task.status.label(lang).to_owned()),
        None => {}
    }
    facts.extend(untouched(book, task));
    Ok(facts)
}

fn purpose(book: &Book, item: &Item) -> Result<Option<String>> {
    let Some(other) = &item.serves else {
        return Ok(None);
    };
    let name = with_urgency(book, other)?;
    Ok(Some(tr!(book.lang, "needed for {name}", "{name} に必要")))
}

/// Its wait, and the first task that blocks it.
pub(super) fn obstacles(book: &Book, task: &Task) -> Result<Vec<String>> {
    let lang = book.lang;
    let mut facts = Vec::from_iter(wait(book, task));
    let blockers = relations::blockers(book, task)?;
    if let Some(first) = blockers.first().filter(|_| task.is_open()) {
        let name = with_state(book, first)? + &and_more(blockers.len() - 1, lang);
        facts.push(tr!(lang, "blocked by {name}", "先行 {name} が未完了"));
    }
    Ok(facts)
}

/// `#3 Fix the crash (doing, 2d overdue)`: another task, with whether it moves.
pub(super) fn with_state(book: &Book, task: &Task) -> Result<String> {
    let lang = book.lang;
    let mut facts = Vec::new();
    if task.status == Status::Doing {
        facts.push(task.status.label(lang).to_owned());
    }
    if let Some(slot) = task.slot().filter(|_| task.is_appointment()) {
        facts.push(dates::slot(book, slot, Style::Bare));
    }
    facts.extend(days_overdue(book, task));
    facts.extend(wait(book, task));
    with_facts(book, task, facts)
}

/// `#9 Pay the tax (P1, due 12-28)`.
pub(super) fn with_urgency(book: &Book, task: &Task) -> Result<String> {
    let due = days_overdue(book, task).or(due(book, task));
    with_facts(book, task, priority(task).into_iter().chain(due).collect())
}

pub(super) fn with_facts(book: &Book, task: &Task, facts: Vec<String>) -> Result<String> {
    let name = book.mention(task)?;
    if facts.is_empty() {
        return Ok(name);
    }
    let facts = facts.join(book.lang.pick(", ", "、"));
    Ok(tr!(book.lang, "{name} ({facts})", "{name}（{facts}）"))
}

pub(super) fn priority(task: &Task) -> Option<String> {
    (task.priority != Priority::default()).then(|| format!("P{}", task.priority.level()))
}

/// `due today`, or `due 12-22 (3d overdue)`.
pub(super) fn due(book: &Book, task: &Task) -> Option<String> {
    let (lang, due) = (book.lang, task.due?);
    let mut when = dates::when(book, due, Style::Bare);
    if due == book.today.into() {
        when = tr!(lang, "today", "今日");
    }
    Some(match days_overdue(book, task) {
        Some(days) => tr!(lang, "due {when} ({days})", "期限 {when}（{days}）"),
        None if task.is_appointment() => when,
        None => tr!(lang, "due {when}", "期限 {when}"),
    })
}

fn days_overdue(book: &Book, task: &Task) -> Option<String> {
    let days = (book.today - task.due?.date).num_days();
    task.is_overdue(book.today)
        .then(|| tr!(book.lang, "{days}d overdue", "{days}日超過"))
}

/// `waiting 12d on the permit`.
pub(super) fn wait(book: &Book, task: &Task) -> Option<String> {
    let what = clip(
        task.waiting_on.as_ref().filter(|_| task.is_open())?,
        TITLE_CHARS,
    );
    Some(match book.clock.days_since(task.waiting_since()) {
        ..=0 => tr!(book.lang, "waiting on {what}", "「{what}」待ち"),
        days => tr!(
            book.lang,
            "waiting {days}d on {what}",
            "「{what}」待ち{days}日"
        ),
    })
}

pub(super) fn untouched(book: &Book, task: &Task) -> Option<String> {
    let days = book.clock.days_since(task.touched);
    let is_idle = is_stalled(book, task) && !task.is_waiting();
    is_idle.then(|| tr!(book.lang, "untouched {days}d", "{days}日間動きなし"))
}

/// `Note 12-24 code: the tests pass`, for a task in progress.
pub(super) fn latest_note(book: &Book, task: &Task) -> Result<Option<String>> {
    let lang = book.lang;
    if task.status != Status::Doing {
        return Ok(None);
    }
    Ok(notes::latest(book, task)?.map(|note| {
        let text = clip(note.text.trim(), NOTE_CHARS);
        let Some(stamp) = note.stamp else {
            return tr!(lang, "Description: {text}", "説明: {text}");
        };
        let day = dates::date(book, book.clock.local(stamp.at).date);
        tr!(
            lang,
            "Note {day} {}: {text}",
            "追記 {day} {}: {text}",
            stamp.actor
        )
    }))
}
