//! A month or a week, as whole weeks of cells.

use std::collections::BTreeMap;
use std::sync::Arc;

use chrono::NaiveDate;
use handler_domain::command::moves::Direction;
use handler_domain::query::shifting::Dates;
use handler_domain::time::{Period, When, add_days, add_months};
use handler_domain::{Book, Id, Result, Task};

use crate::lines::{Line, flat, open_with_milestones};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zoom {
    Month,
    Week,
}

impl Zoom {
    /// The day a month or a week away.
    pub fn step(self, from: NaiveDate, direction: Direction) -> NaiveDate {
        match self {
            Self::Month => add_months(from, direction.sign()),
            Self::Week => add_days(from, 7 * direction.sign()),
        }
    }

    fn items_per_cell(self) -> usize {
        match self {
            Self::Month => 4,
            Self::Week => 14,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub date: NaiveDate,
    pub holiday: Option<String>,
    pub is_today: bool,
    /// A weekend, a holiday or an own day off.
    pub is_off: bool,
    /// It only fills up the month's first or last week.
    pub is_outside: bool,
    pub items: Vec<Item>,
    /// How many more didn't fit.
    pub more: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub id: Id,
    pub reference: String,
    pub title: String,
    /// The title after its sign and its time.
    pub caption: String,
    pub kind: ItemKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    Task,
    Overdue,
    Milestone,
    /// A later occurrence, which can't be moved or ticked yet.
    ComingRepeat,
}

/// A task on one day.
struct Placed {
    task: Arc<Task>,
    kind: ItemKind,
}

/// The cells of the month or the week that holds a day.
pub fn cells(book: &Book, project: Option<&str>, zoom: Zoom, at: NaiveDate) -> Result<Vec<Cell>> {
    let calendar = &book.settings.calendar;
    let whole_weeks = |period: Period| Period {
        first: calendar.start_of_week(period.first),
        last: add_days(calendar.start_of_week(period.last), 6),
    };
    let shown = match zoom {
        Zoom::Month => Period::month_of(at),
        Zoom::Week => whole_weeks(Period::day(at)),
    };
    let mut days = by_day(book, project, whole_weeks(shown))?;
    let mut cells = Vec::new();
    for date in whole_weeks(shown).days() {
        let all = days.remove(&date).unwrap_or_default();
        let fitting = all.iter().take(zoom.items_per_cell());
        let items: Vec<Item> = fitting.map(|one| item(book, one)).collect::<Result<_>>()?;
        cells.push(Cell {
            date,
            holiday: book.holiday(date).map(str::to_owned),
            is_today: date == book.today,
            is_off: !calendar.is_business_day(date),
            is_outside: !shown.contains(date),
            more: all.len() - items.len(),
            items,
        });
    }
    Ok(cells)
}

/// All of one day's tasks.
pub fn lines(book: &Book, project: Option<&str>, day: NaiveDate) -> Result<Vec<Line>> {
    let all = by_day(book, project, Period::day(day))?.into_values();
    let tasks: Vec<Arc<Task>> = all.flatten().map(|one| one.task).collect();
    Ok(flat(&tasks))
}

fn by_day(
    book: &Book,
    project: Option<&str>,
    period: Period,
) -> Result<BTreeMap<NaiveDate, Vec<Placed>>> {
    let mut days: BTreeMap<NaiveDate, Vec<Placed>> = BTreeMap::new();
    for task in open_with_milestones(book, project)? {
        let mut put = |date: NaiveDate, kind: ItemKind| {
            let task = task.clone();
            days.entry(date).or_default().push(Placed { task, kind });
        };
        let own = Dates::of(&task).main().map(|when| when.date);
        if let Some(date) = own.filter(|&date| period.contains(date)) {
            put(date, own_kind(book, &task));
        }
        for date in book.coming_repeats(&task, period) {
            if Some(date) != own {
                put(date, ItemKind::ComingRepeat);
            }
        }
    }
    Ok(days)
}

fn own_kind(book: &Book, task: &Task) -> ItemKind {
    if task.is_milestone() {
        ItemKind::Milestone
    } else if task.is_overdue(book.today) {
        ItemKind::Overdue
    } else {
        ItemKind::Task
    }
}

fn item(book: &Book, Placed { task, kind }: &Placed) -> Result<Item> {
    let sign = match kind {
        ItemKind::Task | ItemKind::Overdue => "",
        ItemKind::Milestone => "◆ ",
        ItemKind::ComingRepeat => "↻ ",
    };
    let title = task.title.clone();
    let caption = match task.due.and_then(When::clock_time) {
        Some(time) => format!("{sign}{time} {title}"),
        None => format!("{sign}{title}"),
    };
    Ok(Item {
        id: task.id,
        reference: book.reference(task)?,
        title,
        caption,
        kind: *kind,
    })
}
