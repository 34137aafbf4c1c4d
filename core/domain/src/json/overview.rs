//! The report, the schedule, trends, the digest and the settings.

use std::ops::Range;

use serde_json::{Value, json};

use super::history::entries;
use super::tasks::{task, tasks};
use super::{each, joined, moment};
use crate::error::Result;
use crate::id::Id;
use crate::lang::Lang;
use crate::query::digest::Digest;
use crate::query::notice::Notice;
use crate::query::proposal::Proposal;
use crate::query::report::{ProjectReport, Report};
use crate::query::schedule::{Day, Entry, Load, Role, Schedule};
use crate::query::situation::{Fact, Situation};
use crate::query::today::{Ground, Item, Today};
use crate::query::trends::{Postponed, Trends, Week, Worker};
use crate::query::{Book, notes};
use crate::texts::{dates, situation::sentence};

fn project(book: &Book, id: Option<Id>) -> Value {
    json!(id.map(|id| book.project_name(Some(id))))
}

fn hours(book: &Book, hours: Option<&Range<u32>>) -> Value {
    json!(hours.map(|hours| dates::hours(book, hours)))
}

fn load(load: Load) -> Value {
    json!({
        "minutes": load.total(),
        "working_minutes": load.hours.map(|hours| hours.0),
        "unestimated": load.unestimated,
        "all_day_appointment": load.is_taken,
    })
}

fn now(book: &Book, situation: &Situation) -> Result<Value> {
    let fact = |fact: &Fact| Ok(json!({"risk": fact.is_a_risk(), "text": sentence(book, fact)?}));
    each(&situation.facts, fact)
}

fn notice(notice: &Notice) -> Value {
    let actors = notice
        .actors
        .iter()
        .map(|own| (own.actor.as_str(), own.changes));
    json!({"count": notice.changes, "actors": actors.collect::<Value>()})
}

pub(crate) fn report(book: &Book, report: &Report) -> Result<Value> {
    let quiet = report
        .quiet
        .iter()
        .map(|own| json!({"project": project(book, own.project), "open": own.open}));
    let days_off = report
        .days_off
        .iter()
        .map(|day| json!({"date": day.date.to_string(), "name": day.name}));
    Ok(json!({
        "now": book.now,
        "days": report.days,
        "today": today(book, &report.today)?,
        "projects": each(&report.busy, |own| section(book, own))?,
        "more_projects": report.more_busy,
        "quiet": quiet.collect::<Value>(),
        "days_off": days_off.collect::<Value>(),
        "page_synced": report.page_synced.map(|at| moment(book, at)),
        "remote_synced": report.remote_synced.map(|at| moment(book, at)),
        "skipped_edits": report.skipped_edits,
    }))
}

fn today(book: &Book, today: &Today) -> Result<Value> {
    let items = |items: &[Item]| each(items, |own| item(book, own));
    let mut news = None;
    if let Some(own) = &today.news {
        news = Some(joined(
            notice(&own.notice),
            json!({"latest": entries(book, &own.entries)?}),
        ));
    }
    Ok(json!({
        "load": load(today.load),
        "silent_since": today.silent_since.map(|at| moment(book, at)),
        "timed": items(&today.timed)?,
        "missed_reminders": items(&today.missed)?,
        "to_do": items(&today.to_do)?,
        "doing": items(&today.doing)?,
        "ready": items(&today.ready)?,
        "tomorrow": today.tomorrow.as_ref().map(|own| item(book, own)).transpose()?,
        "news": news,
    }))
}

fn item(book: &Book, item: &Item) -> Result<Value> {
    let why = match item.ground {
        Ground::Appointment => "appointment",
        Ground::Milestone => "milestone",
        Ground::Reminder => "reminder",
        Ground::MissedReminder => "missed_reminder",
        Ground::Overdue => "overdue",
        Ground::Due => "due",
        Ground::Planned => "planned",
        Ground::Starts => "starts",
        Ground::Doing => "doing",
        Ground::Ready => "ready",
    };
    let more = json!({
        "why": why,
        "hours": hours(book, item.hours.as_ref()),
        "overlaps": item.overlaps.as_ref().map(|other| book.reference(other)).transpose()?,
        "needed_for": item.serves.as_ref().map(|other| book.reference(other)).transpose()?,
        "latest_note": notes::latest_first(book, item.task())?.first().map(|note| &note.text),
    });
    Ok(joined(task(book, &item.visit.as_task())?, more))
}

fn section(book: &Book, own: &ProjectReport) -> Result<Value> {
    let (counts, activity) = (&own.counts, &own.activity);
    let milestones = each(&own.milestones, |own| {
        let progress = json!({"done": own.progress.done, "total": own.progress.total});
        Ok(joined(task(book, &own.milestone)?, progress))
    })?;
    Ok(json!({
        "project": project(book, own.project),
        "goal": own.goal,
        "counts": {
            "open": counts.open,
            "doing": counts.doing,
            "overdue": counts.overdue,
            "due_today": counts.due_today,
            "due_soon": counts.due_soon,
        },
        "now": now(book, &own.situation)?,
        "activity": {"changes": activity.changes, "added": activity.added, "done": activity.done},
        "finished": each(&own.finished, |done| task(book, &done.task))?,
        "due_soon": each(&own.due_soon, |own| task(book, &own.task))?,
        "stalled": each(&own.stalled, |own| task(book, &own.task))?,
        "milestones": milestones,
    }))
}

pub(crate) fn schedule(
    book: &Book,
    schedule: &Schedule,
    proposal: Option<&Proposal>,
) -> Result<Value> {
    let entry = |entry: &Entry| {
        let why = match entry.role {
            Role::Appointment => "appointment",
            Role::Milestone => "milestone",
            Role::Planned | Role::Carried => "planned",
            Role::Due => "due",
            Role::Starts => "starts",
        };
        let more = json!({"why": why, "hours": hours(book, entry.hours.as_ref())});
        Ok(joined(task(book, &entry.visit.as_task())?, more))
    };
    let day = |day: &Day| {
        Ok(
            json!({"date": day.date.to_string(), "load": load(day.load), "items": each(&day.entries, entry)?}),
        )
    };
    let mut value =
        json!({"days": each(&schedule.days, day)?, "overdue": tasks(book, &schedule.overdue)?});
    if let Some(proposal) = proposal {
        value["proposal"] = json!({
            "plans": each(&proposal.changes, |(task, day)| {
                Ok(json!({"id": book.reference(task)?, "plan": day.map(|day| day.to_string())}))
            })?,
            "missed": each(&proposal.missed, |miss| task(book, &miss.task))?,
            "left_out": each(&proposal.left_out, |(own, _)| task(book, own))?,
        });
    }
    Ok(value)
}

pub(crate) fn trends(book: &Book, trends: &Trends) -> Result<Value> {
    let samples = trends.samples();
    let share = |all: &[bool]| json!({"on_time": all.iter().filter(|&&kept| kept).count(), "of": all.len()});
    let worker = |own: &Worker| {
        json!({
            "actor": own.name,
            "is_person": own.is_person,
            "added": own.added,
            "done": own.done,
            "days_added_to_done": own.added_to_done,
            "days_doing_to_done": own.doing_to_done,
            "due": share(&own.on_time),
            "by_weekday": own.by_weekday,
            "by_hour": own.by_hour,
        })
    };
    let postponed = |Postponed { overall, times }: &Postponed| {
        let more = json!({"times": times, "days": overall.days()});
        Ok(joined(task(book, &overall.task)?, more))
    };
    let week = |week: &Week| {
        let from = week.period.first.to_string();
        json!({"from": from, "added": week.added, "done": week.done})
    };
    Ok(json!({
        "from": trends.period.first.to_string(),
        "to": trends.period.last.to_string(),
        "weeks": trends.weeks.iter().map(week).collect::<Value>(),
        "actors": samples.workers.iter().map(worker).collect::<Value>(),
        "repeats": joined(share(&samples.repeats), json!({"postponed": samples.repeats_postponed})),
        "reschedulings": samples.reschedulings,
        "days_slipped": samples.slips,
        "milestone_slips": each(&samples.milestone_slips, postponed)?,
        "days_waited": samples.waits,
        "waiting_now": samples.still_waiting,
        "most_postponed": each(&samples.most_postponed, postponed)?,
        "longest_untouched": tasks(book, &samples.longest_untouched)?,
    }))
}

pub fn digest(book: &Book, digest: &Digest) -> Result<Value> {
    let projects = each(&digest.projects, |own| {
        Ok(
            json!({"project": project(book, own.project), "goal": own.goal, "now": now(book, &own.situation)?}),
        )
    })?;
    Ok(json!({
        "news": digest.notice.as_ref().map(notice),
        "projects": projects,
        "more_projects": digest.more_projects,
    }))
}

pub fn settings(book: &Book) -> Value {
    let (settings, calendar) = (&book.settings, &book.settings.calendar);
    let days_off = calendar
        .days_off
        .iter()
        .map(|(date, name)| (date.to_string(), name.as_str()));
    json!({
        "name": settings.name,
        "lang": book.lang.tag(),
        "holidays": calendar.holidays.name(),
        "week_start": calendar.week_start.to_string().to_lowercase(),
        "fold_minutes": settings.fold_minutes,
        "day_minutes": book.routine.hours.0,
        "remind": book.routine.reminder.map(|reminder| reminder.text(Lang::En)),
        "days_off": days_off.collect::<Value>(),
    })
}
