//! One line per task. Defaults and empty fields are left out.

use super::dates::{self, Style};
use crate::error::Result;
use crate::field::{Priority, Status};
use crate::lang::Lang;
use crate::model::Task;
use crate::query::visits::Visit;
use crate::query::{Book, alarms, relations};
use crate::strings::{and_more, clip, first_few};
use crate::time::{End, Reminder, Repeat};

const TAG_CHARS: usize = 60;
const MOST_MEMBERS: usize = 8;

/// `#14 Renew passport | doing P1 due 12-22 (3d overdue)`.
pub(crate) fn line(book: &Book, task: &Task, style: Style) -> Result<String> {
    Ok(book.name(task)? + &after_title(book, task, style)?)
}

/// `#14`, or for another occurrence than the present one `#14@01-11`.
pub(super) fn visit_label(book: &Book, visit: &Visit) -> Result<String> {
    let label = book.label(&visit.task)?;
    Ok(match visit.occurrence.filter(|_| !visit.is_present()) {
        Some(date) => format!("{label}@{}", dates::date(book, date)),
        None => label,
    })
}

/// An occurrence's line leaves what they all share to the task's own.
pub(super) fn visit_line(book: &Book, visit: &Visit) -> Result<String> {
    let mut facts = Vec::new();
    add_dates(book, &visit.as_task(), Style::Listed, &mut facts);
    Ok(format!(
        "{} {}{}",
        visit_label(book, visit)?,
        visit.task.title,
        after_bar(&facts.join(" "))
    ))
}

/// What goes before a milestone's line, where it could pass for a task.
pub(super) fn kind_prefix(task: &Task, lang: Lang) -> &'static str {
    if task.is_milestone() {
        lang.pick("milestone ", "マイルストーン ")
    } else {
        ""
    }
}

/// ` | P1 due 12-22`. In full, it also names the milestone and the project.
pub(super) fn after_title(book: &Book, task: &Task, style: Style) -> Result<String> {
    let mut facts = Vec::new();
    add_standing(book, task, &mut facts);
    add_dates(book, task, style, &mut facts);
    add_plans(book, task, style, &mut facts);
    add_relations(book, task, style, &mut facts)?;
    facts.extend(assignee(book, task));
    if task.record.has_conflicts() {
        facts.push(tr!(book.lang, "⚠conflict", "⚠競合"));
    }
    if let Some(what) = &task.waiting_on
        && task.is_open()
    {
        facts.push(format!("⏸ {what}"));
    }
    let mut text = after_bar(&facts.join(" "));
    if style == Style::Full {
        text += &project_suffix(book, task);
    }
    Ok(text)
}

pub(super) fn priority(task: &Task) -> Option<String> {
    (task.priority != Priority::default()).then(|| format!("P{}", task.priority.level()))
}

pub(super) fn estimate(book: &Book, task: &Task) -> Option<String> {
    Some(tr!(
        book.lang,
        "estimate {}",
        "見積もり {}",
        task.estimate?.text(book.lang)
    ))
}

pub(super) fn assignee(book: &Book, task: &Task) -> Option<String> {
    let name = clip(task.assignee.as_ref()?, TAG_CHARS);
    Some(tr!(book.lang, "assignee {name}", "担当 {name}"))
}

/// ` | details`, or nothing.
pub(crate) fn after_bar(details: &str) -> String {
    if details.is_empty() {
        return String::new();
    }
    format!(" | {details}")
}

/// ` (Home)`, or nothing.
pub(super) fn project_suffix(book: &Book, task: &Task) -> String {
    match book.project_of(task) {
        Some(project) => format!(" ({})", project.name),
        None => String::new(),
    }
}

fn add_standing(book: &Book, task: &Task, facts: &mut Vec<String>) {
    if task.deleted {
        facts.push(tr!(book.lang, "deleted", "削除済み"));
    }
    if task.status != Status::Todo {
        facts.push(task.status.label(book.lang).to_owned());
    }
    if let Some(at) = task.done_at() {
        facts.push(dates::completion(book, at));
    }
    facts.extend(priority(task));
}

fn add_dates(book: &Book, task: &Task, style: Style, facts: &mut Vec<String>) {
    let lang = book.lang;
    let slot = task.slot();
    if let Some(start) = task.start.filter(|_| slot.is_none()) {
        facts.push(tr!(
            lang,
            "start {}",
            "開始 {}",
            dates::when(book, start, style)
        ));
    }
    if let Some(due) = task.due {
        let when = dates::slot(book, slot.unwrap_or(due.into()), style);
        let mut fact = if task.is_appointment() {
            tr!(lang, "appointment {when}", "予定 {when}")
        } else {
            tr!(lang, "due {when}", "期限 {when}")
        };
        if task.is_appointment()
            && task.status.is_open()
            && slot.is_some_and(|slot| slot.is_over(book.now))
        {
            fact += lang.pick(" (past)", "（終了）");
        }
        if task.is_overdue(book.today) {
            let days = (book.today - due.date).num_days();
            fact += &tr!(lang, " ({days}d overdue)", "（{days}日超過）");
        }
        facts.push(fact);
    }
    if let Some(rule) = task.full_repeat() {
        facts.push(tr!(
            lang,
            "repeats {}",
            "繰り返し {}",
            repeat_text(book, rule)
        ));
    }
}

/// Its last day is written as replies write any date.
pub fn repeat_text(book: &Book, repeat: Repeat) -> String {
    let mut text = repeat.text(book.lang);
    if book.person.is_some() {
        text = text.replace(',', ", ");
    }
    match repeat.end {
        Some(End::Until(last)) => text.replace(&last.to_string(), &dates::date(book, last)),
        _ => text,
    }
}

fn add_plans(book: &Book, task: &Task, style: Style, facts: &mut Vec<String>) {
    let lang = book.lang;
    if !task.is_open() {
        return;
    }
    if let Some(plan) = task.plan {
        let mut fact = tr!(lang, "plan {}", "実行日 {}", dates::when(book, plan, style));
        if plan.date < book.today {
            fact += lang.pick(" (carried to today)", "（今日に持ち越し）");
        }
        facts.push(fact);
    }
    let has_hours = task
        .slot()
        .is_some_and(|slot| slot.end().is_some_and(|end| end.time.is_some()));
    if !has_hours {
        facts.extend(estimate(book, task));
    }
    facts.extend(reminder(book, task));
}

/// `remind 15m before`, or the time at which it rings.
pub(super) fn reminder(book: &Book, task: &Task) -> Option<String> {
    let lang = book.lang;
    let reminder = task.remind?;
    let is_told_by_date = match reminder {
        Reminder::At(_) => true,
        Reminder::DaysBefore(..) => task.occurrence.is_none(),
        Reminder::Off | Reminder::Before(_) => false,
    };
    let words = match alarms::own_times(task).first() {
        Some(&(at, _)) if is_told_by_date => dates::when(book, at, Style::Bare),
        _ => reminder.text(lang),
    };
    let missed = if alarms::is_missed(book, task) {
        lang.pick(" (missed)", "（未対応）")
    } else {
        ""
    };
    Some(tr!(lang, "remind {words}{missed}", "通知 {words}{missed}"))
}

fn add_relations(book: &Book, task: &Task, style: Style, facts: &mut Vec<String>) -> Result<()> {
    let lang = book.lang;
    if let Some(parent) = relations::parent(book, task)? {
        facts.push(tr!(lang, "under {}", "親 {}", book.label(&parent)?));
    }
    let blockers = if task.is_open() {
        relations::blockers(book, task)?
    } else {
        Vec::new()
    };
    if !blockers.is_empty() {
        let labels = first_few(&blockers, MOST_MEMBERS, ",", lang, |blocker| {
            book.label(blocker)
        })?;
        facts.push(tr!(lang, "blocked by {labels}", "先行 {labels}"));
    }
    if !task.tags.is_empty() {
        let shown = task.tags.iter().take(MOST_MEMBERS);
        let tags: Vec<String> = shown
            .map(|tag| format!("@{}", clip(tag, TAG_CHARS)))
            .collect();
        facts.push(tags.join(" ") + &and_more(task.tags.len() - tags.len(), lang));
    }
    if style == Style::Full
        && let Some(milestone) = book.live(task.milestone)?
    {
        facts.push(tr!(
            lang,
            "milestone {}",
            "マイルストーン {}",
            book.label(&milestone)?
        ));
    }
    Ok(())
}
