//! The parts that the month and the timetable share.

use std::collections::HashSet;

use chrono::{Datelike, NaiveDate};
use handler_domain::command::placing::Held;
use handler_domain::time::weekday_name;
use handler_layout::calendar::DayHead;
use handler_layout::cursor::Stop;
use handler_layout::face::colour_name;
use handler_layout::item::{Item, ItemKind};
use leptos::ev::{MouseEvent, PointerEvent};
use leptos::prelude::*;

use crate::controls::point_by_focus;
use crate::platform::dom::comes_from;
use crate::platform::spawn;
use crate::state::{Grip, Parameter, Router, Workspace};

/// Makes these the tasks that the keyboard walks through, each once.
pub(super) fn walk_through_items<'a>(
    workspace: Workspace,
    days: impl Iterator<Item = (NaiveDate, &'a Item)>,
) {
    let mut seen = HashSet::new();
    let stops = days.map(|(day, item)| Stop::new(item.held, &day.to_string().into()));
    let stops = stops.filter(|stop| seen.insert(stop.held)).collect();
    untrack(|| workspace.set_listed(stops, Vec::new()));
}

#[component]
pub(super) fn DayName(workspace: Workspace, head: DayHead) -> impl IntoView {
    let date = head.date;
    view! {
        <div class="date">
            <a href=move || day_href(workspace.router, &date.to_string())>{date.day()}</a>
            <span class="its-weekday">{weekday_name(date.weekday(), workspace.tasks.lang())}</span>
            <span class="holiday">{head.holiday.unwrap_or_default()}</span>
        </div>
    }
}

fn day_href(router: Router, day: &str) -> String {
    router.href_with(Parameter::Day, day)
}

/// The way to what didn't fit.
#[component]
pub(super) fn More(workspace: Workspace, day: String, more: usize) -> impl IntoView {
    let text = tr!(workspace.tasks.lang(), "+{more} more", "他{more}件");
    (more > 0)
        .then(|| view! { <a class="more" href=move || day_href(workspace.router, &day)>{text}</a> })
}

#[component]
pub(super) fn Event(
    workspace: Workspace,
    item: Item,
    #[prop(default = Grip::Task)] grip: Grip,
    #[prop(optional, into)] style: Signal<String>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let Workspace {
        tasks,
        router,
        selection,
        dragging,
        ..
    } = workspace;
    let can_be_ticked = item.can_be_ticked();
    let Item {
        held,
        occurrence,
        reference,
        title,
        lead,
        kind,
        colour,
    } = item;
    let class = match kind {
        ItemKind::Task | ItemKind::Milestone => "event",
        ItemKind::Overdue => "event late",
        ItemKind::ComingRepeat => "event coming",
        ItemKind::Appointment => "event appointment",
        ItemKind::Past => "event past",
        ItemKind::Plan => "event plan",
        ItemKind::Proposed => "event proposed",
    };
    let is_present = held.occurrence.is_none();
    let on_press = move |event: PointerEvent| {
        if event.pointer_type() == "mouse" {
            workspace.cursor.point_at(held);
        }
        if !comes_from(&event, ".tick") {
            dragging.press(&event, held, grip);
        }
    };
    let href = move || router.here().opening(&reference, held.occurrence).href();
    // It names its occurrence even where that is the present one, which the tick makes another.
    let ticked = Held { occurrence, ..held };
    let is_closed = tasks.watch(move |book| {
        let task = book.existing(held.task)?;
        Ok(!task.status.is_open() || occurrence.is_some_and(|date| task.is_settled(date)))
    });
    let on_tick = move |event: MouseEvent| {
        event.prevent_default();
        if !is_closed.get() {
            spawn(async move { workspace.tick_one(ticked).await });
        }
    };
    let tick_name = tr!(tasks.lang(), "Done: {title}", "完了: {title}");
    let tick = can_be_ticked.then(
        || view! { <input type="checkbox" class="tick" aria-label=tick_name on:click=on_tick /> },
    );
    view! {
        <div
            class=class
            class:fresh=move || is_present && tasks.is_fresh(held.task)
            class:selected=move || is_present && selection.contains(held.task)
            class:closed=is_closed
            class:lifted=move || dragging.is_lifted(held)
            aria-current=move || workspace.is_current(held).then_some("true")
            data-colour=colour_name(colour)
            style=move || style.get()
            title=format!("{lead} {title}")
            data-task=held.task.to_string()
            on:pointerdown=on_press
            on:focusin=move |event| point_by_focus(workspace, held, &event)
        >
            <span class="lead">{(!lead.is_empty()).then(|| format!("{lead} "))}</span>
            <a class="title" draggable="false" href=href>{title.clone()}</a>
            {tick}
            {children.map(|children| children())}
        </div>
    }
}
