//! A task in `Today`: its name, and all that bears on doing it.

use super::dates::{self, Style};
use super::history::who;
use super::line::{after_bar, assignee, estimate, priority, visit_label};
use super::mention;
use crate::error::Result;
use crate::field::Status;
use crate::model::Task;
use crate::query::today::{Ground, Item};
use crate::query::{Book, alarms, ownership};
use crate::strings::clip;
use crate::time::{When, add_days};

const TITLE_CHARS: usize = 60;

const NEAR_DAYS: i64 = 7;

/// `14:00–15:00 #5 Dentist (Home)`, or `Overdue: #14 Renew passport | P1, due 12-22 (3d overdue) (Home)`.
pub(super) struct Lines {
    pub full: String,
    /// Only what decides whether to do it.
    pub brief: String,
}

#[derive(Default)]
struct Facts {
    full: Vec<String>,
    brief: Vec<String>,
}

impl Facts {
    fn need(&mut self, facts: impl IntoIterator<Item = String>) {
        for fact in facts {
            self.brief.push(fact.clone());
            self.full.push(fact);
        }
    }
}

pub(super) fn lines(book: &Book, item: &Item, names_project: bool) -> Result<Lines> {
    let task = item.visit.as_task();
    let facts = facts(book, item, &task)?;
    let (lead, label) = (lead(book, item), visit_label(book, &item.visit)?);
    let line = |facts: &[String]| {
        let facts = after_bar(&facts.join(book.lang.pick(", ", "、")));
        format!("{lead} {label} {}{facts}", clip(&task.title, TITLE_CHARS))
    };
    let mut full = line(&facts.full);
    if let Some(project) = book.project_of(&task).filter(|_| names_project) {
        full += &format!(" ({})", clip(&project.name, TITLE_CHARS));
    }
    Ok(Lines {
        full,
        brief: line(&facts.brief),
    })
}

fn lead(book: &Book, item: &Item) -> String {
    if let Some(hours) = &item.hours {
        return dates::hours(book, hours);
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

fn facts(book: &Book, item: &Item, task: &Task) -> Result<Facts> {
    let lang = book.lang;
    let mut facts = Facts::default();
    facts.need(priority(task));
    facts.need(role(book, item, task));
    if let Some(other) = &item.overlaps {
        facts.need([tr!(lang, "overlaps {}", "{} と重複", book.label(other)?)]);
    }
    add_dates(book, item, task, &mut facts);
    if item.visit.is_present() && task.status == Status::Doing {
        add_progress(book, item, task, &mut facts)?;
    }
    facts.need(mention::obstacles(book, task)?);
    add_purpose(book, item, &mut facts)?;
    if item.ground == Ground::Ready && facts.brief.is_empty() {
        let since = dates::day_of(book, task.created);
        facts.need([tr!(
            lang,
            "unblocked, open since {since}",
            "{since} から未着手"
        )]);
    }
    if item.hours.as_ref().is_none_or(|hours| hours.is_empty()) {
        facts.full.extend(estimate(book, task));
    }
    facts.need(assignee(book, task));
    if task.record.has_conflicts() {
        facts.need([tr!(lang, "⚠conflict", "⚠競合")]);
    }
    Ok(facts)
}

/// What a time is the time of, and whether it has gone by.
fn role(book: &Book, item: &Item, task: &Task) -> Option<String> {
    let has_passed = task.due.is_some_and(|due| due.is_past(book.now));
    let (en, ja) = match item.ground {
        Ground::Appointment if item.visit.is_past(book) => ("over", "終了"),
        _ if item.hours.is_none() => return None,
        Ground::Milestone => ("milestone", "マイルストーン"),
        Ground::Reminder => ("reminder", "通知"),
        Ground::Due if has_passed => ("was due then, not done", "この時刻が期限で未完了"),
        Ground::Due => ("due then", "この時刻が期限"),
        Ground::Planned => ("planned", "実行予定"),
        Ground::Starts => ("starts", "開始"),
        _ => return None,
    };
    Some(book.lang.pick(en, ja).to_owned())
}

/// Those that its lead doesn't tell.
fn add_dates(book: &Book, item: &Item, task: &Task, facts: &mut Facts) {
    let lang = book.lang;
    let date = |when: When| dates::when(book, when, Style::Bare);
    match (item.ground, task.slot()) {
        (Ground::Appointment, Some(slot)) if slot.days().count_days() > 1 => {
            facts.need([dates::slot(book, slot, Style::Bare)]);
        }
        (Ground::Appointment | Ground::Milestone | Ground::Due, _) => {}
        _ => {
            facts.full.extend(mention::due(book, task));
            facts.brief.extend(mention::due_briefly(book, task));
        }
    }
    facts
        .full
        .extend(match task.plan.filter(|_| task.is_open()) {
            Some(plan) if plan.date < book.today => Some(tr!(
                lang,
                "carried over from {}",
                "{} から持ち越し",
                date(plan)
            )),
            Some(plan) if item.ground != Ground::Planned => {
                Some(tr!(lang, "planned {}", "実行日 {}", date(plan)))
            }
            _ => None,
        });
    let start = task
        .start
        .filter(|start| start.date > book.today && item.hours.is_none());
    facts.need(start.map(|start| tr!(lang, "can't start until {}", "開始は {} から", date(start))));
    let rang = alarms::own_times(task).first().map(|&(at, _)| date(at));
    let missed = rang.filter(|_| item.visit.is_present() && alarms::is_missed(book, task));
    facts.need(missed.map(|at| match item.ground {
        Ground::MissedReminder => tr!(lang, "set for {at}", "通知 {at}"),
        _ => tr!(lang, "reminder missed ({at})", "通知に未対応（{at}）"),
    }));
    if task.occurrence.is_some() && !task.is_appointment() {
        facts.need([tr!(lang, "repeats", "繰り返し")]);
    }
}

/// Who has it in progress, and since when.
fn add_progress(book: &Book, item: &Item, task: &Task, facts: &mut Facts) -> Result<()> {
    let lang = book.lang;
    let doing = (item.ground != Ground::Doing).then(|| task.status.label(lang).to_owned());
    let started = ownership::start(book, task)?.map(|start| {
        let day = dates::day_of(book, start.at);
        let who = who(book, &start);
        tr!(lang, "started {day} by {who}", "{day} に {who} が着手")
    });
    facts.full.extend(started.or(doing.clone()));
    facts.brief.extend(doing);
    facts.need(mention::untouched(book, task));
    Ok(())
}

/// A far milestone is a reason only for what has no other.
fn add_purpose(book: &Book, item: &Item, facts: &mut Facts) -> Result<()> {
    let Some(other) = &item.serves else {
        return Ok(());
    };
    let fact = mention::purpose(book, other)?;
    let is_near = other
        .due
        .is_some_and(|due| due.date <= add_days(book.today, NEAR_DAYS));
    if item.ground == Ground::Ready || is_near || !other.is_milestone() {
        facts.need([fact]);
    } else {
        facts.full.push(fact);
    }
    Ok(())
}
