//! A month, as whole weeks of cells.

use std::collections::HashSet;

use chrono::NaiveDate;
use handler_domain::command::moves::Direction;
use handler_domain::query::Scope;
use handler_domain::query::schedule::{self, Day, Entry, Schedule, ScheduleQuery};
use handler_domain::time::{Period, add_days, add_months};
use handler_domain::{Book, Colour, Result};

use crate::item::Item;
use crate::lines::Line;

const ROWS_PER_CELL: usize = 4;
const DOTS_PER_CELL: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zoom {
    Month,
    Week,
    Day,
}

impl Zoom {
    /// The day a month, a week or a day away.
    pub fn step(self, from: NaiveDate, direction: Direction) -> NaiveDate {
        match self {
            Self::Month => add_months(from, direction.sign()),
            Self::Week => add_days(from, 7 * direction.sign()),
            Self::Day => add_days(from, direction.sign()),
        }
    }

    /// The days that are drawn around one. A month is filled up to whole weeks.
    pub fn period(self, book: &Book, at: NaiveDate) -> Period {
        let days = match self {
            Self::Month => Period::month_of(at),
            Self::Week => Period::day(at),
            Self::Day => return Period::day(at),
        };
        let calendar = &book.settings.calendar;
        Period {
            first: calendar.start_of_week(days.first),
            last: add_days(calendar.start_of_week(days.last), 6),
        }
    }
}

/// What heads a day, in a month or over a timetable.
#[derive(Clone, Debug, PartialEq)]
pub struct DayHead {
    pub date: NaiveDate,
    pub holiday: Option<String>,
    pub is_today: bool,
    /// A weekend, a holiday or an own day off.
    pub is_off: bool,
}

impl DayHead {
    pub fn of(book: &Book, date: NaiveDate) -> Self {
        Self {
            date,
            holiday: book.holiday(date).map(str::to_owned),
            is_today: date == book.today,
            is_off: !book.settings.calendar.is_business_day(date),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub head: DayHead,
    /// It only fills up the month's first or last week.
    pub is_outside: bool,
    pub rows: Vec<Row>,
    /// How many more didn't fit.
    pub more: usize,
    /// Where there is no room for words: the colours of what matters most. `None` has no project.
    pub dots: Vec<Option<Colour>>,
    pub count: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Row {
    /// It reaches over so many days of its week.
    Item(Item, usize),
    /// Room for a span from an earlier day, or between spans.
    Gap,
}

impl Cell {
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.rows.iter().filter_map(|row| match row {
            Row::Item(item, _) => Some(item),
            Row::Gap => None,
        })
    }
}

/// `None` where the project is gone.
pub(crate) fn query(book: &Book, project: Option<&str>, period: Period) -> Option<ScheduleQuery> {
    let scope = Scope::named(book, project).ok()?;
    let hours = book.routine.hours;
    Some(ScheduleQuery {
        period,
        scope,
        hours,
    })
}

/// The cells of the month that holds a day.
pub fn cells(book: &Book, project: Option<&str>, at: NaiveDate) -> Result<Vec<Cell>> {
    let Some(query) = query(book, project, Zoom::Month.period(book, at)) else {
        return Ok(Vec::new());
    };
    let Schedule { days, .. } = schedule::schedule(book, query)?;
    let colour = |entry: &Entry| {
        book.project_of(&entry.visit.task)
            .map(|project| project.colour)
    };
    let mut cells = Vec::new();
    for week in days.chunks(7) {
        // For each row, the last day of the span that holds it.
        let mut taken_until = [None; ROWS_PER_CELL];
        for day in week {
            let days_left = (week[week.len() - 1].date - day.date).num_days();
            let (rows, shown) = rows(
                book,
                day,
                day.date == week[0].date,
                days_left,
                &mut taken_until,
            )?;
            cells.push(Cell {
                head: DayHead::of(book, day.date),
                is_outside: !Period::month_of(at).contains(day.date),
                rows,
                more: day.entries.len().saturating_sub(shown),
                dots: foremost(day.entries.iter().collect(), DOTS_PER_CELL)
                    .into_iter()
                    .map(colour)
                    .collect(),
                count: day.entries.len(),
            });
        }
    }
    Ok(cells)
}

/// All that is on a day, each once.
pub fn lines_of_day(book: &Book, project: Option<&str>, day: NaiveDate) -> Result<Vec<Line>> {
    let Some(query) = query(book, project, Period::day(day)) else {
        return Ok(Vec::new());
    };
    let Schedule { days, .. } = schedule::schedule(book, query)?;
    let entries = days.iter().flat_map(|day| &day.entries);
    let mut seen = HashSet::new();
    let lines = entries.map(|entry| Line::of_visit(&entry.visit));
    Ok(lines.filter(|line| seen.insert(line.held())).collect())
}

fn span(entry: &Entry) -> Option<Period> {
    let days = entry.visit.dates.due_days();
    days.filter(|_| entry.visit.task.is_appointment())
}

/// As many as there is room for, in the order that they had. What happens once goes before a repeat, and a repeat's
/// present occurrence before its later ones.
fn foremost(entries: Vec<&Entry>, room: usize) -> Vec<&Entry> {
    let dispensability = |&(_, entry): &(usize, &&Entry)| {
        let task = &entry.visit.task;
        let is_landmark =
            task.is_milestone() || span(entry).is_some_and(|days| days.first < days.last);
        (
            !is_landmark,
            !entry.visit.is_present(),
            task.priority,
            task.repeat().is_some(),
        )
    };
    let mut kept = Vec::new();
    for entry in entries {
        kept.push(entry);
        if kept.len() > room
            && let Some((place, _)) = kept.iter().enumerate().max_by_key(dispensability)
        {
            kept.remove(place);
        }
    }
    kept
}

/// A day's rows, and how many of its entries they show. A span keeps its row through its week.
fn rows(
    book: &Book,
    day: &Day,
    begins_week: bool,
    days_left: i64,
    taken_until: &mut [Option<NaiveDate>],
) -> Result<(Vec<Row>, usize)> {
    let begins_here =
        |entry: &&Entry| begins_week || span(entry).is_none_or(|days| days.first == day.date);
    let room = taken_until
        .iter()
        .filter(|last| **last < Some(day.date))
        .count();
    let mut entries = foremost(day.entries.iter().filter(begins_here).collect(), room).into_iter();
    let (mut rows, mut shown) = (Vec::new(), 0);
    for last in taken_until {
        if *last >= Some(day.date) {
            rows.push(Row::Gap);
            shown += 1;
        } else if let Some(entry) = entries.next() {
            let further =
                span(entry).map_or(0, |days| (days.last - day.date).num_days().min(days_left));
            *last = Some(add_days(day.date, further));
            rows.push(Row::Item(
                Item::in_a_month(book, entry)?,
                further as usize + 1,
            ));
            shown += 1;
        } else {
            rows.push(Row::Gap);
        }
    }

    Ok((rows, shown))
}
