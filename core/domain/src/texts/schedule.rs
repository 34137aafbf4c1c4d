//! The schedule, day by day.

use super::dates::{self, Style};
use super::line::{after_bar, assignee, priority, visit_label};
use super::paging::{LIST_CHARS, fitting};
use crate::error::Result;
use crate::field::Status;
use crate::lang::Lang;
use crate::query::schedule::{Day, Entry, Load, Role, Schedule, ScheduleQuery};
use crate::query::{Book, Scope, alarms, relations};
use crate::strings::{and_more, clip};
use crate::time::{Minutes, Period};

const MOST_PER_DAY: usize = 50;
const MOST_OVERDUE: usize = 10;
const TITLE_CHARS: usize = 100;

pub(crate) fn schedule(book: &Book, query: ScheduleQuery, schedule: &Schedule) -> Result<String> {
    let name = book.lang.pick("Schedule", "予定表");
    let mut lines = vec![heading(book, name, query.period, query.scope)];
    if !schedule.overdue.is_empty() {
        let (count, names) = (
            schedule.overdue.len(),
            book.mentions(&schedule.overdue, MOST_OVERDUE)?,
        );
        lines.push(tr!(
            book.lang,
            "Overdue with no plan ({count}): {names}",
            "実行日のない期限切れ（{count}件）: {names}"
        ));
    }
    lines.extend(days(book, &schedule.days, LIST_CHARS)?);
    Ok(lines.join("\n"))
}

pub(super) fn heading(book: &Book, name: &str, period: Period, scope: Scope) -> String {
    let mut days = dates::period(book, period);
    if let Scope::Project(project) = scope {
        days += &tr!(book.lang, " in {}", "、{}", book.project_name(project));
    }
    let now = format!(
        "{} {}",
        dates::today_in_full(book),
        book.now.clock_time().unwrap_or_default()
    );
    tr!(
        book.lang,
        "{name} {days} (now {now})",
        "{name} {days}（現在 {now}）"
    )
}

/// As many as fit in `chars`.
pub(super) fn days(book: &Book, days: &[Day], chars: usize) -> Result<Vec<String>> {
    let mut texts: Vec<String> = days
        .iter()
        .map(|one| day(book, one))
        .collect::<Result<_>>()?;
    texts.truncate(fitting(&texts, chars));
    if let [first, .., last] | [first @ last] = &days[texts.len()..] {
        let count = days.len() - texts.len();
        let rest = format!("{}..{}", first.date, last.date);
        texts.push(tr!(
            book.lang,
            "…{count} more days: period={rest}",
            "…他{count}日: period={rest}"
        ));
    }
    Ok(texts)
}

fn day(book: &Book, day: &Day) -> Result<String> {
    let date = dates::when(book, day.date.into(), Style::Full);
    let load = load(day.load, book.lang).join(book.lang.pick(", ", "、"));
    let mut lines = vec![format!("{date} | {load}")];
    for one in day.entries.iter().take(MOST_PER_DAY) {
        lines.push(entry(book, day, one)?);
    }
    if day.entries.len() > MOST_PER_DAY {
        let more = and_more(day.entries.len() - MOST_PER_DAY, book.lang);
        lines.push(format!(
            "…{}: get_tasks due={}",
            more.trim_start(),
            day.date
        ));
    }
    Ok(lines.join("\n  "))
}

/// `5h30m of 4h (over)`, and then each thing that qualifies it.
pub fn load(load: Load, lang: Lang) -> Vec<String> {
    let used = match load.total() {
        0 => tr!(lang, "0h", "0時間"),
        minutes => Minutes(minutes).text(lang),
    };
    let mut parts = vec![match load.hours.map(|hours| hours.text(lang)) {
        Some(hours) if load.is_over() => {
            tr!(lang, "{used} of {hours} (over)", "{used} / {hours}（超過）")
        }
        Some(hours) => tr!(lang, "{used} of {hours}", "{used} / {hours}"),
        None if load.total() == 0 => tr!(lang, "day off", "休み"),
        None => tr!(lang, "day off, {used}", "休み、{used}"),
    }];
    if load.elsewhere > 0 {
        let elsewhere = Minutes(load.elsewhere).text(lang);
        parts.push(tr!(
            lang,
            "{elsewhere} of it in other projects",
            "うち他のプロジェクト {elsewhere}"
        ));
    }
    if load.is_taken {
        parts.push(tr!(lang, "plus an all-day appointment", "ほかに終日の予定"));
    }
    if load.unestimated > 0 {
        parts.push(tr!(
            lang,
            "{} with no estimate",
            "見積もりなし{}件",
            load.unestimated
        ));
    }
    parts
}

/// `14:00–15:00 #5 Dentist`, or `#7 Report | plan 2h P1 due 01-08`.
fn entry(book: &Book, day: &Day, entry: &Entry) -> Result<String> {
    let lang = book.lang;
    let time = match (&entry.hours, entry.role) {
        (Some(hours), _) => format!("{} ", dates::hours(book, hours)),
        (None, Role::Appointment) => tr!(lang, "all day ", "終日 "),
        (None, _) => String::new(),
    };
    let name = format!(
        "{} {}",
        visit_label(book, &entry.visit)?,
        clip(&entry.visit.task.title, TITLE_CHARS)
    );
    Ok(format!(
        "{time}{name}{}",
        after_bar(&facts(book, day, entry)?.join(" "))
    ))
}

fn facts(book: &Book, day: &Day, entry: &Entry) -> Result<Vec<String>> {
    let lang = book.lang;
    let (visit, task) = (&entry.visit, &entry.visit.task);
    let date = |when| dates::when(book, when, Style::Bare);
    let plan = task.plan.filter(|_| visit.is_present());
    let mut facts = Vec::new();
    facts.extend(match entry.role {
        Role::Appointment => {
            let is_long = visit
                .dates
                .due_days()
                .is_some_and(|days| days.count_days() > 1);
            visit
                .dates
                .slot()
                .filter(|_| is_long)
                .map(|slot| dates::slot(book, slot, Style::Bare))
        }
        Role::Milestone => Some(tr!(lang, "milestone", "マイルストーン")),
        Role::Planned => Some(tr!(lang, "plan", "この日に実行")),
        Role::Carried => plan.map(|plan| {
            tr!(
                lang,
                "plan (carried from {})",
                "{} から持ち越し",
                date(plan)
            )
        }),
        Role::Due if day.date < book.today => Some(tr!(lang, "overdue", "期限切れ")),
        Role::Due => Some(tr!(lang, "due", "期限")),
        Role::Starts => Some(tr!(lang, "starts", "開始")),
    });
    let is_its_plan = matches!(entry.role, Role::Planned | Role::Carried);
    match (entry.is_work, task.estimate, &entry.hours) {
        (true, Some(estimate), hours) if hours.as_ref().is_none_or(|hours| hours.is_empty()) => {
            facts.push(estimate.text(lang));
        }
        (false, ..) if entry.role == Role::Due => {
            facts.push(tr!(lang, "(has a plan)", "（実行日あり）"))
        }
        _ => {}
    }
    if task.status == Status::Doing && visit.is_present() {
        facts.push(task.status.label(lang).to_owned());
    }
    facts.extend(priority(task));
    if let Some(due) = task.due.filter(|_| is_its_plan) {
        facts.push(tr!(lang, "due {}", "期限 {}", date(due)));
    }
    if visit.is_past(book) {
        facts.push(tr!(lang, "(past)", "（終了）"));
    }
    if visit.is_present() && alarms::is_missed(book, task) {
        facts.push(tr!(lang, "(reminder missed)", "（通知に未対応）"));
    }
    if let Some(blocker) = relations::blockers(book, task)?.first() {
        facts.push(tr!(lang, "after {}", "先行 {}", book.label(blocker)?));
    }
    facts.extend(assignee(book, task));
    if task.is_waiting() {
        facts.push(tr!(lang, "waiting", "待ち"));
    }
    Ok(facts)
}
