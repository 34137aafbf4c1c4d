//! Which days the calendar shows, and the controls over them.

use chrono::NaiveDate;
use handler_domain::command::moves::Direction;
use handler_domain::time::Minutes;
use handler_layout::calendar::Zoom;
use handler_layout::dates;
use handler_layout::timetable::{self, Column};
use leptos::prelude::*;

use super::dots::DottedMonth;
use super::event::walk_through_items;
use super::month::Month;
use super::planning::{PlanButton, Proposal};
use super::timetable::Timetable;
use crate::controls::{
    Choice, Heading, Hint, Pager, ProjectFilter, RouteSelect, RowKind, Rows, SignButton,
};
use crate::platform;
use crate::state::{Parameter, Workspace};

#[component]
pub fn Calendar(workspace: Workspace) -> impl IntoView {
    let Workspace {
        router, viewport, ..
    } = workspace;
    let has_dots = Memo::new(move |_| viewport.is_phone() && router.get(Parameter::Zoom).is_none());
    // The dotted month has the day's list below it.
    let day = Memo::new(move |_| router.date(Parameter::Day).filter(|_| !has_dots.get()));
    move || match day.get() {
        Some(day) => view! { <OneDay workspace day /> }.into_any(),
        None => view! { <Overview workspace has_dots /> }.into_any(),
    }
}

#[component]
fn Overview(workspace: Workspace, has_dots: Memo<bool>) -> impl IntoView {
    let Workspace { tasks, router, .. } = workspace;
    let lang = tasks.lang();
    let zoom = Memo::new(move |_| match router.get(Parameter::Zoom) {
        Some(_) => Zoom::Week,
        None => Zoom::Month,
    });
    let at = Memo::new(move |_| {
        router
            .date(Parameter::Day)
            .or(router.date(Parameter::At))
            .unwrap_or_else(|| platform::env().clock.today())
    });
    let zooms = vec![
        Choice::new("", lang.pick("Month", "月")),
        Choice::new("week", lang.pick("Week", "週")),
    ];
    // The hours a day of a proposal that is being looked at. It is for one week alone.
    let proposing = RwSignal::new(None);
    Effect::watch(
        move || (at.get(), zoom.get()),
        move |_, _, _| proposing.set(None),
        false,
    );
    let days = move || match zoom.get() {
        Zoom::Month if has_dots.get() => view! { <DottedMonth workspace at /> }.into_any(),
        Zoom::Month => view! { <Month workspace at /> }.into_any(),
        _ => view! { <Week workspace at proposing /> }.into_any(),
    };
    view! {
        <Heading title=move || dates::month(at.get(), lang)>
            <Show when=move || zoom.get() == Zoom::Week>
                <PlanButton tasks at proposing />
            </Show>
            <ProjectFilter tasks router />
            <RouteSelect router parameter=Parameter::Zoom name=lang.pick("Zoom", "表示単位") choices=zooms />
            <Pager lang router step=move |direction| zoom.get().step(at.get(), direction) />
        </Heading>
        {days}
    }
}

#[component]
fn Week(
    workspace: Workspace,
    at: Memo<NaiveDate>,
    proposing: RwSignal<Option<Minutes>>,
) -> impl IntoView {
    let Workspace { tasks, router, .. } = workspace;
    let table = tasks.watch_list(move |book| {
        let week = Zoom::Week.period(book, at.get());
        let proposing = proposing.get().filter(|_| week.last >= book.today);
        timetable::timetable(book, router.project().as_deref(), week, proposing)
    });
    Effect::new(move || {
        let table = table.get();
        let items = table
            .columns
            .iter()
            .flat_map(|column| column.items().map(|item| (column.head.date, item)));
        let unplanned = table.unplanned.iter().map(|item| (NaiveDate::MAX, item));
        walk_through_items(workspace, items.chain(unplanned));
    });
    view! {
        <Proposal workspace at proposing table />
        <Timetable workspace table />
    }
}

#[component]
fn OneDay(workspace: Workspace, day: NaiveDate) -> impl IntoView {
    let Workspace { tasks, router, .. } = workspace;
    let lang = tasks.lang();
    let title = tasks.watch(move |book| Ok(dates::heading(book, day)));
    let parts = tasks.watch_list(move |book| {
        let mut table = timetable::timetable(
            book,
            router.project().as_deref(),
            Zoom::Day.period(book, day),
            None,
        )?;
        let lines = table.take_list();
        Ok((table, lines))
    });
    let table = Memo::new(move |_| parts.read().0.clone());
    let lines = Memo::new(move |_| parts.read().1.clone());
    let timed = Signal::derive(move || {
        let table = table.read();
        table
            .columns
            .iter()
            .flat_map(Column::items)
            .chain(&table.unplanned)
            .map(|item| item.held)
            .collect()
    });
    let turn = move |direction| {
        move || router.set(Parameter::Day, &Zoom::Day.step(day, direction).to_string())
    };
    let advice = lang.pick(
        "What you add now is due on this day.",
        "ここで追加すると、この日が期限になります。",
    );
    view! {
        <Heading title>
            <SignButton sign="‹" name=lang.pick("Earlier", "前へ") on_click=turn(Direction::Back) />
            <SignButton sign="›" name=lang.pick("Later", "次へ") on_click=turn(Direction::Forward) />
            <a class="button" href=move || router.href_with(Parameter::Day, "")>
                {lang.pick("Back to the calendar", "カレンダーに戻る")}
            </a>
        </Heading>
        <Rows workspace lines kind=RowKind::Loose also_listed=timed>
            <Hint text=advice />
        </Rows>
        <Timetable workspace table />
    }
}
