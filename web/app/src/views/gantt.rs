//! Tasks as bars on a window of days. The window pages rather than scrolls, so only what is seen is drawn.

use std::sync::Arc;

use chrono::{Datelike, NaiveDate, Weekday};
use handler_domain::read::{Shelf, Style};
use handler_domain::time::{Period, When, add_days, month_name};
use handler_domain::{Book, Id, Result, Task};
use leptos::prelude::*;

use super::{by_project, date_param, in_view, pager};
use crate::actions::{Part, shifted};
use crate::app::{app, t};
use crate::drag::{self, Grip};
use crate::platform;
use crate::route::{here_with, param};
use crate::ui::controls::{
    choice, empty, from_book, group, heading, memo, nothing, project_filter, route_select,
};
use crate::ui::row::{self, unless_any};
use crate::ui::windowed::{self, Line, is_phone};

const LINE: i64 = 36;
/// The width of the names, as the style sheet has it: on a desktop, and on a phone.
const NAMES: (i64, i64) = (260, 120);

/// Which days are on screen, and how wide each is.
#[derive(Clone, Copy, Default, PartialEq)]
struct Scale {
    first: NaiveDate,
    days: i64,
    width: i64,
}

impl Scale {
    fn now(book: &Book) -> Self {
        app().scrolled.track();
        let width = match param("zoom").as_deref() {
            Some("week") => 12,
            Some("month") => 4,
            _ => 28,
        };
        let room = platform::find("main").map_or(1_000, |main| main.client_width());
        let days =
            ((i64::from(room) - if is_phone() { NAMES.1 } else { NAMES.0 }) / width + 1).max(1);
        Self {
            first: date_param("at").unwrap_or(add_days(book.today, -days / 5)),
            days,
            width,
        }
    }

    /// Far-off dates stop a little way off screen.
    fn x(self, date: NaiveDate) -> i64 {
        (date - self.first).num_days().clamp(-20, self.days + 20) * self.width
    }

    fn period(self) -> Period {
        Period {
            first: self.first,
            last: add_days(self.first, self.days - 1),
        }
    }
}

fn span_of((start, due): (Option<When>, Option<When>)) -> Option<Period> {
    let (first, last) = (start.or(due)?.date, due.or(start)?.date);
    Some(Period {
        first: first.min(last),
        last,
    })
}

pub fn draw() -> AnyView {
    let scale = memo(|book| Ok(Scale::now(book)));
    // The detail takes room from the chart once it is drawn.
    Effect::new(|| {
        app().route.track();
        request_animation_frame(|| app().scrolled.update(|count| *count += 1));
    });
    let lines = memo(|book| {
        let milestones = book
            .milestones()?
            .into_iter()
            .filter(|milestone| milestone.is_open());
        by_project(
            book,
            in_view(book, milestones.chain(book.shelf(Shelf::Open)?).collect())?,
        )
    });
    windowed::walk(vec![lines]);
    let zooms = || {
        vec![
            choice("", t("Days", "日")),
            choice("week", t("Weeks", "週")),
            choice("month", t("Months", "月")),
        ]
    };
    let step = move |by: i64| {
        scale.with_untracked(|scale| add_days(scale.first, by * (scale.days / 2).max(1)))
    };
    let tools = [
        project_filter(),
        route_select("zoom", t("Zoom", "表示単位"), zooms),
    ]
    .into_iter()
    .chain(pager(step))
    .collect();
    let line = move |line: Line| match line {
        Line::Heading(title, count) => row::heading(&title, count),
        Line::Task(id, depth) => lane(id, depth, scale, lines),
    };
    let on_wheel = move |event: leptos::ev::WheelEvent| {
        let Scale { first, width, .. } = scale.get_untracked();
        if event.delta_x().abs() > event.delta_y().abs() {
            event.prevent_default();
            here_with(
                "at",
                &add_days(first, (event.delta_x() / width as f64).round() as i64).to_string(),
            )
            .replace();
        }
    };
    let when_empty = || {
        empty(
            t("Nothing to chart", "表示するタスクがありません"),
            t(
                "Add a task, then drag its name onto a day.",
                "タスクを追加して、名前を日付の上へドラッグしてください。",
            ),
            Vec::new(),
        )
    };
    view! {
        {heading(t("Gantt", "ガント"), tools)}
        <div class="gantt" on:wheel=on_wheel>
            {from_book(move |book| Ok(axis(book, scale.get())))}
            {windowed::list(lines, (LINE as u32, LINE as u32), Arc::new(line))}
        </div>
        {unless_any(lines, when_empty)}
    }
    .into_any()
}

fn placed(
    class: &'static str,
    left: i64,
    width: i64,
    title: Option<String>,
    text: String,
) -> AnyView {
    view! { <div class=class style=format!("left:{left}px;width:{width}px") title=title>{text}</div> }.into_any()
}

/// The dates along the top, and behind the bars the days off and today.
fn axis(book: &Book, scale: Scale) -> AnyView {
    let (mut marks, mut shades) = (Vec::new(), Vec::new());
    for day in scale.period().days() {
        let (left, holiday) = (scale.x(day), book.holiday(day).map(str::to_owned));
        let has_room = (Period::month_of(day).last - day).num_days() * scale.width > 56;
        if day.day() == 1 || (day == scale.first && has_room) {
            let month = book.lang.pick(
                format!("{} {}", &month_name(day.month())[..3], day.year()),
                format!("{}年{}月", day.year(), day.month()),
            );
            marks.push(placed("month", left, 90, None, month));
        }
        if scale.width > 20
            || (scale.width > 10 && day.weekday() == book.settings.calendar.week_start)
        {
            marks.push(placed(
                if day == book.today {
                    "day today"
                } else {
                    "day"
                },
                left,
                scale.width.max(20),
                holiday.clone(),
                day.day().to_string(),
            ));
        }
        if holiday.is_some() || matches!(day.weekday(), Weekday::Sat | Weekday::Sun) {
            shades.push(placed(
                if holiday.is_some() {
                    "shade holiday"
                } else {
                    "shade"
                },
                left,
                scale.width,
                holiday,
                String::new(),
            ));
        }
    }
    shades.push(placed(
        "today-line",
        scale.x(book.today) + scale.width / 2,
        2,
        None,
        String::new(),
    ));
    (group("axis", marks), group("shades", shades)).into_any()
}

fn lane(id: Id, depth: usize, scale: Memo<Scale>, lines: Memo<Vec<Line>>) -> AnyView {
    let face = memo(move |book| row::face(book, id));
    let grip = view! { <span class="grip" aria-hidden="true">"⠿"</span> }.into_any();
    let name = row::frame(
        id,
        face,
        "name",
        depth,
        Some(Grip::Task),
        vec![row::title(id, face), grip],
    );
    let shift = Memo::new(move |_| {
        drag::current()
            .filter(|drag| drag.task == id)
            .and_then(drag::Drag::shift)
    });
    let bar = from_book(move |book| {
        book.task(id)?.map_or(Ok(nothing()), |task| {
            bar(book, &task, scale.get(), shift.get(), lines)
        })
    });
    let days = move || scale.with(|scale| format!("days {} {}", scale.first, scale.width));
    view! { <div class="lane">{name}<div class="track" data-drop=days>{bar}</div></div> }.into_any()
}

fn bar(
    book: &Book,
    task: &Task,
    scale: Scale,
    shift: Option<(Part, i64)>,
    lines: Memo<Vec<Line>>,
) -> Result<AnyView> {
    let Some(span) = span_of(shift.map_or((task.start, task.due), |(part, days)| {
        shifted(task, part, days)
    })) else {
        return Ok(nothing());
    };
    let (id, left, right) = (
        task.id,
        scale.x(span.first),
        scale.x(span.last) + scale.width,
    );
    let dates = format!(
        "{} – {}",
        book.when(span.first.into(), Style::Bare),
        book.when(span.last.into(), Style::Bare)
    );
    if shift.is_none() && (right <= 0 || span.first > scale.period().last) {
        let (class, text) = if right <= 0 {
            ("beyond", format!("‹ {}", book.date(span.last)))
        } else {
            ("beyond later", format!("{} ›", book.date(span.first)))
        };
        return Ok(crate::ui::controls::link(
            &text,
            class,
            here_with("at", &add_days(span.first, -2).to_string()).href(),
        ));
    }
    let press = move |part: Part| {
        move |event: leptos::ev::PointerEvent| {
            drag::press(&event, id, Grip::Bar(part, scale.width as i32))
        }
    };
    let class = match task {
        _ if task.is_milestone() => "bar diamond",
        _ if task.is_overdue(book.today) => "bar late",
        _ if task.is_waiting() || !book.blockers(task)?.is_empty() => "bar held",
        _ => "bar",
    };
    let label = book.label(task)?;
    Ok(view! {
        <svg class="arrows" aria-hidden="true"><path d=arrows(book, task, left, scale, lines)? /></svg>
        <div
            class=class
            style=format!("left:{left}px;width:{}px", right - left)
            title=dates.clone()
            on:pointerdown=press(Part::Whole)
            on:dblclick=move |_| here_with("task", &label[1..]).go()
        >
            <span class="end" on:pointerdown=press(Part::Start) />
            <span class="end due" on:pointerdown=press(Part::Due) />
            <span class="dates">{shift.map(|_| dates.clone())}</span>
        </div>
    }
    .into_any())
}

/// A path from the end of each prerequisite's bar to the start of this one.
fn arrows(
    book: &Book,
    task: &Task,
    to: i64,
    scale: Scale,
    lines: Memo<Vec<Line>>,
) -> Result<String> {
    let place = |id: Id| {
        lines
            .with(|lines| lines.iter().position(|line| line.task() == Some(id)))
            .map(|place| place as i64 * LINE)
    };
    let arrow = |earlier: &Arc<Task>| {
        let (from, rise) = (
            scale.x(span_of((earlier.start, earlier.due))?.last) + scale.width,
            place(earlier.id)? - place(task.id)?,
        );
        let (y, turn) = (LINE / 2, LINE / 2 + rise.signum() * LINE / 2);
        let way = if to - from >= 14 {
            format!("V{y}")
        } else {
            format!("V{turn}H{}V{y}", to - 9)
        };
        Some(format!("M{from} {}h6{way}H{to}m-4-3l4 3l-4 3", y + rise))
    };
    Ok(book.blockers(task)?.iter().filter_map(arrow).collect())
}
