//! A month, a week, or one day's tasks.

use std::collections::BTreeMap;
use std::sync::Arc;

use chrono::{Datelike, NaiveDate};
use handler_domain::read::{Shelf, Style};
use handler_domain::time::{Period, add_days, add_months, month_name, weekday_name};
use handler_domain::{Book, Result, Task};
use leptos::prelude::*;

use super::{date_param, flat, in_view, pager};
use crate::app::{app, t};
use crate::drag::{self, Grip};
use crate::route::{here_with, param, task_href};
use crate::ui::controls::{
    choice, empty, from_book, group, heading, hint, link, live, memo, project_filter, route_select,
    span,
};
use crate::ui::row::rows;

/// Each day's tasks, with whether it is only a coming repeat.
type Days = BTreeMap<NaiveDate, Vec<(Arc<Task>, bool)>>;

fn is_week() -> bool {
    param("zoom").is_some()
}

fn anchor() -> NaiveDate {
    date_param("at").unwrap_or_else(|| crate::platform::env().clock.today())
}

fn days(book: &Book, period: Period) -> Result<Days> {
    let mut days = Days::new();
    for task in in_view(
        book,
        [book.milestones()?, book.shelf(Shelf::Open)?].concat(),
    )?
    .iter()
    .filter(|task| task.is_open())
    {
        let own = task
            .due
            .or(task.start)
            .map(|when| when.date)
            .filter(|&date| period.contains(date));
        let coming = book
            .coming_repeats(task, period)
            .into_iter()
            .filter(|&date| Some(date) != own)
            .map(|date| (date, true));
        for (date, is_repeat) in own.map(|date| (date, false)).into_iter().chain(coming) {
            days.entry(date)
                .or_default()
                .push((task.clone(), is_repeat));
        }
    }
    Ok(days)
}

pub fn draw() -> AnyView {
    let day = Memo::new(|_| date_param("day"));
    live(move || {
        day.get()
            .map_or_else(|| untrack(overview), |day| untrack(|| one_day(day)))
    })
}

fn overview() -> AnyView {
    let zooms = || {
        vec![
            choice("", t("Month", "月")),
            choice("week", t("Week", "週")),
        ]
    };
    let step = |by: i64| {
        if is_week() {
            add_days(anchor(), 7 * by)
        } else {
            add_months(anchor(), by)
        }
    };
    let tools = [
        project_filter(),
        route_select("zoom", t("Zoom", "表示単位"), zooms),
    ]
    .into_iter()
    .chain(pager(step))
    .collect();
    let title = || {
        let date = anchor();
        crate::app::lang().pick(
            format!("{} {}", month_name(date.month()), date.year()),
            format!("{}年{}月", date.year(), date.month()),
        )
    };
    view! { <div class="heading"><h1>{title}</h1>{group("tools", tools)}</div> {from_book(grid)} }
        .into_any()
}

fn grid(book: &Book) -> Result<AnyView> {
    let (calendar, shown) = (
        &book.settings.calendar,
        if is_week() {
            Period::ending(anchor(), 1)
        } else {
            Period::month_of(anchor())
        },
    );
    let period = Period {
        first: calendar.start_of_week(shown.first),
        last: add_days(calendar.start_of_week(shown.last), 6),
    };
    let days = days(book, period)?;
    let most = if is_week() { 14 } else { 4 };
    app().listed.replace(
        days.values()
            .flat_map(|tasks| tasks.iter().take(most))
            .filter(|entry| !entry.1)
            .map(|entry| entry.0.id)
            .collect(),
    );
    let mut cells: Vec<AnyView> = period
        .days()
        .take(7)
        .map(|day| span("weekday", weekday_name(day.weekday(), book.lang)))
        .collect();
    for day in period.days() {
        cells.push(cell(
            book,
            day,
            days.get(&day).map_or(&[], Vec::as_slice),
            most,
            is_week() || shown.contains(day),
        )?);
    }
    let advice = days.is_empty().then(|| {
        hint(t(
            "Nothing is due in this period. Choose a day to add a task on it.",
            "この期間が期限のタスクはありません。日付を選ぶと、その日にタスクを追加できます。",
        ))
    });
    Ok((
        group(
            if is_week() {
                "calendar week"
            } else {
                "calendar"
            },
            cells,
        ),
        advice,
    )
        .into_any())
}

fn cell(
    book: &Book,
    day: NaiveDate,
    tasks: &[(Arc<Task>, bool)],
    most: usize,
    is_shown: bool,
) -> Result<AnyView> {
    let href = here_with("day", &day.to_string()).href();
    let weekday = span("its-weekday", weekday_name(day.weekday(), book.lang));
    let mut parts = vec![group(
        "date",
        vec![
            link(&day.day().to_string(), "", href.clone()),
            weekday,
            span("holiday", book.holiday(day).unwrap_or_default()),
        ],
    )];
    for (task, is_repeat) in tasks.iter().take(most) {
        parts.push(event(book, task, *is_repeat)?);
    }
    parts.extend((tasks.len() > most).then(|| {
        link(
            &tr!(book.lang, "+{} more", "他{}件", tasks.len() - most),
            "more",
            href,
        )
    }));
    let states = [
        (day == book.today, " today"),
        (!book.settings.calendar.is_business_day(day), " off"),
        (!is_shown, " outside"),
    ];
    let class = states
        .iter()
        .filter(|state| state.0)
        .fold("cell".to_owned(), |all, state| all + state.1);
    Ok(view! { <div class=class data-drop=format!("day {day}")>{parts}</div> }.into_any())
}

fn event(book: &Book, task: &Task, is_repeat: bool) -> Result<AnyView> {
    let (id, time) = (
        task.id,
        task.due
            .and_then(|due| due.clock_time())
            .map(|time| time + " ")
            .unwrap_or_default(),
    );
    let (class, mark) = match task {
        _ if is_repeat => ("event coming", "↻ "),
        _ if app().fresh.with(|fresh| fresh.contains(&id)) => ("event fresh", ""),
        _ if task.is_milestone() => ("event", "◆ "),
        _ if task.is_overdue(book.today) => ("event late", ""),
        _ => ("event", ""),
    };
    let on_press = move |event: leptos::ev::PointerEvent| {
        if !is_repeat {
            drag::press(&event, id, Grip::Task);
        }
    };
    Ok(view! {
        <div class=class data-task=(!is_repeat).then(|| id.to_string()) on:pointerdown=on_press on:focusin=move |_| app().cursor.set(Some(id))>
            <a class="title" draggable="false" href=task_href(&book.label(task)?) title=task.title.clone()>{format!("{mark}{time}{}", task.title)}</a>
        </div>
    }
    .into_any())
}

fn one_day(day: NaiveDate) -> AnyView {
    let tasks = move |book: &Book| {
        Ok(days(book, Period::ending(day, 1))?
            .into_values()
            .flatten()
            .map(|entry| entry.0)
            .collect::<Vec<_>>())
    };
    let title = app().read(|book| Ok(book.when(day.into(), Style::Full)));
    let back = link(
        t("Back to the calendar", "カレンダーに戻る"),
        "button",
        here_with("day", "").href(),
    );
    let when_empty = || {
        empty(
            t("A free day", "予定はありません"),
            t(
                "What you add above is due on this day.",
                "上の欄で追加すると、この日が期限になります。",
            ),
            Vec::new(),
        )
    };
    (
        heading(&title, vec![back]),
        rows(
            memo(move |book| tasks(book).map(|tasks| flat(&tasks))),
            "row",
            when_empty,
        ),
    )
        .into_any()
}
