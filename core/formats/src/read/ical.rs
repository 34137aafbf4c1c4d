//! iCalendar: VTODO as tasks, and all-day VEVENT as days off.

use chrono::{Datelike, NaiveDate};
use handler_domain::time::{Period, add_days, add_months};
use handler_domain::{Priority, Result, Status, limits};
use icalendar::parser::{Component, Property, read_calendar_simple, unfold};

use super::{Intake, Row, too_deep};
use crate::Column;

/// They describe the record or its display, not the task.
const BOOKKEEPING: [&str; 8] = [
    "DTSTAMP",
    "LAST-MODIFIED",
    "SEQUENCE",
    "CLASS",
    "RECURRENCE-ID",
    "TRANSP",
    "X-MOZ",
    "X-APPLE",
];
const YEARS_OF_DAYS_OFF: i64 = 10;
const MOST_DAYS_OFF: usize = 20_000;

/// Calls `take` with each component of a kind, and its line. Each is parsed alone, so one bad one loses no other.
fn each(
    intake: &mut Intake,
    text: &str,
    kind: &str,
    take: fn(&mut Intake, u64, &Component) -> Result<()>,
) -> Result<usize> {
    let lang = intake.context.lang;
    let (mut depth, mut count, mut open) = (0_usize, 0, None::<(u64, String)>);
    for (line, content) in (1..)
        .zip(text.lines())
        .filter(|(_, content)| !content.is_empty())
    {
        let (word, name) = content.trim_end().split_once(':').unwrap_or_default();
        let (begins, ends) = (
            word.eq_ignore_ascii_case("BEGIN"),
            word.eq_ignore_ascii_case("END"),
        );
        depth = (depth + usize::from(begins)).saturating_sub(usize::from(ends));
        if depth > limits::DEPTH {
            return Err(too_deep(line));
        }
        if begins && name.eq_ignore_ascii_case(kind) && open.is_none() {
            open = Some((line, String::new()));
        }
        let Some((first_line, source)) = &mut open else {
            continue;
        };
        *source += &if begins || ends {
            content.trim_end().to_uppercase()
        } else {
            content.to_owned()
        };
        *source += "\r\n";
        if ends && name.eq_ignore_ascii_case(kind) {
            match read_calendar_simple(&unfold(source)).as_deref() {
                Ok([component]) => take(intake, *first_line, component)?,
                _ => intake.skip(
                    *first_line,
                    tr!(
                        lang,
                        "this {kind} is malformed",
                        "この {kind} は形式が正しくありません"
                    ),
                ),
            }
            (open, count) = (None, count + 1);
        }
    }
    match open {
        Some((line, _)) => Err(error!(
            "This {kind} never ends: the file is cut short.",
            "この {kind} が終わっていません。ファイルが途中で切れています。"
        )
        .at_line(line)),
        None => Ok(count),
    }
}

pub(super) fn read_tasks(intake: &mut Intake, text: &str) -> Result<()> {
    if each(intake, text, "VTODO", task)? == 0 {
        refuse!(
            "The file holds no tasks (VTODO). To take its all-day events as days off, use --format days-off.",
            "タスク（VTODO）がありません。終日の予定を休みの日として取り込むには --format days-off を指定してください。"
        );
    }
    let pass_over = |intake: &mut Intake, line, _: &Component| {
        intake.skip(
            line,
            tr!(
                intake.context.lang,
                "an event, not a task",
                "タスクではなく予定です"
            ),
        );
        Ok(())
    };
    each(intake, text, "VEVENT", pass_over).map(drop)
}

fn value<'c>(component: &'c Component, name: &str) -> Option<&'c str> {
    component
        .properties
        .iter()
        .find(|property| property.name.as_str().eq_ignore_ascii_case(name))
        .map(|property| property.val.as_str().trim())
}

fn parameter<'p>(property: &'p Property, name: &str) -> Option<&'p str> {
    property
        .params
        .iter()
        .find(|parameter| parameter.key.as_str().eq_ignore_ascii_case(name))?
        .val
        .as_ref()
        .map(|value| value.as_str())
}

fn task(intake: &mut Intake, line: u64, todo: &Component) -> Result<()> {
    let mut row = Row::at(line);
    let has = |name: &str| value(todo, name).is_some();
    for property in &todo.properties {
        let (name, text) = (
            property.name.as_str().to_ascii_uppercase(),
            property.val.as_str(),
        );
        let mut set = |column: Column, text: &str| intake.set(&mut row, column, &name, text);
        match name.as_str() {
            "SUMMARY" => set(Column::Title, text)?,
            "DESCRIPTION" => set(Column::Description, text)?,
            "STATUS" => set(Column::Status, text)?,
            "CATEGORIES" => set(
                Column::Tags,
                &text
                    .replace("\\,", " ")
                    .replace("\\;", " ")
                    .replace("\\\\", "\\"),
            )?,
            "CREATED" => set(Column::Created, &readable(text))?,
            "COMPLETED" => set(Column::Completed, &readable(text))?,
            "DUE" => set(Column::Due, &readable(text))?,
            // A repeat needs a start, so apps copy the due date into it.
            "DTSTART" if value(todo, "DUE") == Some(text) || has("X-HANDLER-START") => {}
            "DTSTART" => set(Column::Start, &readable(text))?,
            "UID" => set(
                Column::Id,
                format!(
                    "{text} {}",
                    value(todo, "RECURRENCE-ID").unwrap_or_default()
                )
                .trim(),
            )?,
            "RELATED-TO" => match parameter(property, "RELTYPE")
                .unwrap_or("PARENT")
                .to_ascii_uppercase()
                .as_str()
            {
                "PARENT" => set(Column::Parent, text)?,
                "CHILD" => set(Column::Subtasks, text)?,
                "DEPENDS-ON" => set(Column::After, text)?,
                _ => set(Column::Other, text)?,
            },
            "PERCENT-COMPLETE" if !has("STATUS") && !has("COMPLETED") => {
                set(Column::Status, &format!("{text}%"))?
            }
            "PERCENT-COMPLETE" if matches!(text, "0" | "100") => {}
            "PRIORITY" => {
                match text
                    .trim()
                    .parse::<usize>()
                    .ok()
                    .and_then(|level| [3, 1, 1, 2, 2, 3, 4, 4, 5, 5].get(level))
                {
                    Some(&level) => {
                        row.task.priority = Priority::try_from(level).unwrap_or_default()
                    }
                    None => intake.keep_in_doubt(&mut row, &name, text),
                }
            }
            "RRULE" if has("X-HANDLER-REPEAT") => {}
            "RRULE" => repeat(intake, &mut row, text)?,
            _ if BOOKKEEPING.iter().any(|known| name.starts_with(known)) => {}
            _ => {
                let own = name.strip_prefix("X-HANDLER-").and_then(Column::guess);
                set(own.map_or(Column::Other, |guess| guess.0), text)?;
            }
        }
    }
    // The time stays what its owner saw; the zone is noted, in case they have moved since.
    if let Some(zone) = todo
        .properties
        .iter()
        .find_map(|property| parameter(property, "TZID"))
    {
        row.keep(intake.context.lang.pick("Time zone", "タイムゾーン"), zone);
    }
    todo.components
        .iter()
        .filter_map(|alarm| value(alarm, "TRIGGER"))
        .for_each(|trigger| row.keep("VALARM", trigger));
    if has("COMPLETED") && row.task.status != Status::Dropped && row.task.repeat.is_none() {
        row.set_status(Status::Done);
    }
    intake.push(row).map(drop)
}

/// `20270105T150000` as `20270105 15:00`. A time in UTC is read as it is.
fn readable(text: &str) -> String {
    match text
        .trim()
        .split_once('T')
        .filter(|(_, time)| time.len() == 6 && time.is_ascii())
    {
        Some((date, time)) => format!("{date} {}:{}", &time[..2], &time[2..4]),
        None => text.to_owned(),
    }
}

fn repeat(intake: &mut Intake, row: &mut Row, rrule: &str) -> Result<()> {
    let rrule = rrule.to_ascii_uppercase();
    let parts: Vec<(&str, &str)> = rrule
        .split(';')
        .filter_map(|part| part.split_once('='))
        .collect();
    let part = |name: &str| parts.iter().find(|part| part.0 == name).map(|part| part.1);
    let words =
        repeat_words(&part).filter(|words| handler_domain::time::Rule::parse(words).is_ok());
    let is_whole = parts.iter().all(|part| {
        [
            "FREQ",
            "INTERVAL",
            "BYDAY",
            "BYMONTHDAY",
            "BYMONTH",
            "BYSETPOS",
            "WKST",
        ]
        .contains(&part.0)
    });
    if words.is_none() || !is_whole {
        intake.keep_in_doubt(row, "RRULE", &rrule);
    }
    intake.set(row, Column::Repeat, "RRULE", &words.unwrap_or_default())
}

fn repeat_words<'a>(part: &dyn Fn(&str) -> Option<&'a str>) -> Option<String> {
    let weekday = |code: &str| {
        ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
            .into_iter()
            .find(|day| day[..2].eq_ignore_ascii_case(code))
    };
    let every = part("INTERVAL").unwrap_or("1");
    Some(
        match (
            part("FREQ")?,
            part("BYDAY"),
            part("BYMONTHDAY"),
            part("BYSETPOS"),
        ) {
            _ if part("BYMONTH")
                .is_some_and(|months| months.contains(',') || part("FREQ") != Some("YEARLY")) =>
            {
                return None;
            }
            ("DAILY", None, None, None) => format!("every {every} days"),
            ("WEEKLY", None, None, None) => format!("every {every} weeks"),
            ("WEEKLY" | "DAILY", Some(days), None, None) => {
                format!(
                    "every {every} weeks on {}",
                    days.split(',')
                        .map(weekday)
                        .collect::<Option<Vec<_>>>()?
                        .join(",")
                )
            }
            ("MONTHLY", None, None, None) => format!("every {every} months"),
            ("MONTHLY", None, Some("-1"), None) => format!("every {every} months on the last day"),
            ("MONTHLY", None, Some(day), None) => format!("every {every} months on day {day}"),
            ("MONTHLY", Some("MO,TU,WE,TH,FR"), None, Some("1")) => {
                format!("every {every} months on the first business day")
            }
            ("MONTHLY", Some("MO,TU,WE,TH,FR"), None, Some("-1")) => {
                format!("every {every} months on the last business day")
            }
            ("MONTHLY", Some(day), None, place) => {
                let (own_place, day) = day.split_at_checked(day.len().checked_sub(2)?)?;
                let places = [
                    ("1", "first"),
                    ("2", "second"),
                    ("3", "third"),
                    ("4", "fourth"),
                    ("-1", "last"),
                ];
                format!(
                    "every {every} months on the {} {}",
                    handler_domain::text::lookup(
                        &places,
                        place.unwrap_or(own_place).trim_start_matches('+')
                    )?,
                    weekday(day)?
                )
            }
            ("YEARLY", None, _, None) => format!("every {every} years"),
            _ => return None,
        },
    )
}

pub(super) fn read_days_off(intake: &mut Intake, text: &str) -> Result<()> {
    if each(intake, text, "VEVENT", day_off)? == 0 {
        refuse!(
            "The file holds no events (VEVENT).",
            "予定（VEVENT）がありません。"
        );
    }
    Ok(())
}

fn day_off(intake: &mut Intake, line: u64, event: &Component) -> Result<()> {
    let lang = intake.context.lang;
    let date = |name: &str| {
        NaiveDate::parse_from_str(value(event, name)?, "%Y%m%d")
            .ok()
            .filter(|date| (1900..9000).contains(&date.year()))
    };
    let Some(first) = date("DTSTART") else {
        intake.skip(
            line,
            tr!(
                lang,
                "it is not an all-day event",
                "終日の予定ではありません"
            ),
        );
        return Ok(());
    };
    let days = date("DTEND").map_or(1, |end| (end - first).num_days().clamp(1, 366));
    let years = match value(event, "RRULE") {
        Some(rule) if rule.eq_ignore_ascii_case("FREQ=YEARLY") => {
            i64::from(intake.context.clock.today().year() - first.year()).max(0) + YEARS_OF_DAYS_OFF
        }
        Some(rule) => {
            intake.doubt(
                line,
                tr!(
                    lang,
                    "only the first date of {rule} was taken",
                    "{rule} は最初の日だけ取り込みました"
                ),
            );
            0
        }
        None => 0,
    };
    let name = value(event, "SUMMARY")
        .filter(|name| !name.is_empty())
        .unwrap_or(lang.pick("Day off", "休み"));
    for first in (0..=years).map(|year| add_months(first, 12 * year)) {
        intake.data.days_off.extend(
            Period {
                first,
                last: add_days(first, days - 1),
            }
            .days()
            .map(|day| (day.into(), name.to_owned())),
        );
        if intake.data.days_off.len() > MOST_DAYS_OFF {
            refuse!(
                "The file has more than 20,000 days off.",
                "休みの日が20,000日を超えています。"
            );
        }
    }
    Ok(())
}
