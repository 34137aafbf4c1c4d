//! What a notification says.

use std::collections::HashSet;

use super::dates::{self, Style};
use crate::error::Result;
use crate::query::Book;
use crate::query::alarms::Alarm;
use crate::strings::{clip, first_few, plural};

const MOST_LINES: usize = 6;
const TITLE_CHARS: usize = 100;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notification {
    pub title: String,
    pub body: String,
}

/// The latest of each task, in their order.
pub fn one_for_each_task(alarms: &[Alarm]) -> Vec<&Alarm> {
    let mut seen = HashSet::new();
    let mut latest: Vec<&Alarm> = alarms
        .iter()
        .rev()
        .filter(|alarm| seen.insert(alarm.visit.task.id))
        .collect();
    latest.reverse();
    latest
}

/// One for all that ring together, as they do after sleep.
pub fn notification(book: &Book, alarms: &[Alarm]) -> Result<Notification> {
    let lang = book.lang;
    let alarms = one_for_each_task(alarms);
    let is_late = alarms.iter().any(|alarm| alarm.is_late(book));
    if let [alarm] = alarms[..] {
        let title = clip(&alarm.visit.task.title, TITLE_CHARS);
        return Ok(Notification {
            title: if is_late {
                tr!(lang, "Missed: {title}", "見逃した通知: {title}")
            } else {
                title
            },
            body: format!(
                "{} {}",
                occasion(book, alarm),
                book.label(&alarm.visit.task)?
            ),
        });
    }
    let (count, s) = (alarms.len(), plural(alarms.len()));
    let line = |alarm: &&Alarm| {
        Ok(format!(
            "{} {}",
            occasion(book, alarm),
            book.mention(&alarm.visit.task)?
        ))
    };
    Ok(Notification {
        title: if is_late {
            tr!(
                lang,
                "{count} missed reminder{s}",
                "見逃した通知が{count}件あります"
            )
        } else {
            tr!(lang, "{count} reminder{s}", "通知が{count}件あります")
        },
        body: first_few(&alarms, MOST_LINES, "\n", lang, line)?,
    })
}

/// When the thing is that it reminds of: `14:00–15:00` today, and else with its day.
pub fn occasion(book: &Book, alarm: &Alarm) -> String {
    let event = alarm.event.unwrap_or(alarm.at);
    let slot = alarm
        .visit
        .dates
        .slot()
        .filter(|slot| slot.begin == event)
        .unwrap_or(event.into());
    match slot.hours_on(book.today) {
        Some(hours) if event.date == book.today => dates::hours(book, &hours),
        _ => dates::slot(book, slot, Style::Full),
    }
}
