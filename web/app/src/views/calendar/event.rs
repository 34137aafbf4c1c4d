//! The parts that the month and the timetable share.

use std::collections::HashSet;

use chrono::Datelike;
use handler_domain::command::placing::Held;
use handler_domain::time::weekday_name;
use handler_layout::calendar::DayHead;
use handler_layout::item::{Item, ItemKind};
use leptos::ev::{MouseEvent, PointerEvent};
use leptos::prelude::*;

use crate::platform::dom::comes_from;
use crate::state::{Grip, Parameter, Router, Selection, Workspace};

/// Makes these the tasks that the keyboard walks through, each once.
pub(super) fn walk_through_items<'a>(selection: Selection, items: impl Iterator<Item = &'a Item>) {
    let mut seen = HashSet::new();
    let present = items.filter(|item| item.held.occurrence.is_none());
    selection.set_listed(
        present
            .map(|item| item.held.task)
            .filter(|&id| seen.insert(id))
            .collect(),
    );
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
    let is_picked =
        move || selection.occurrence() == Some(held) || is_present && selection.contains(held.task);
    let on_press = move |event: PointerEvent| {
        if !comes_from(&event, ".tick") {
            dragging.press(&event, held, grip);
        }
    };
    let href = move || {
        let occurrence = held
            .occurrence
            .map(|date| date.to_string())
            .unwrap_or_default();
        let task = router.here().with(Parameter::Task, &reference);
        task.with(Parameter::Occurrence, &occurrence).href()
    };
    // It leaves the day once it is stored, so the box itself never changes.
    let on_tick = move |event: MouseEvent| {
        event.prevent_default();
        tasks.dispatch(Held { occurrence, ..held }.completed());
    };
    let tick_name = tr!(tasks.lang(), "Done: {title}", "完了: {title}");
    let tick = can_be_ticked.then(
        || view! { <input type="checkbox" class="tick" aria-label=tick_name on:click=on_tick /> },
    );
    view! {
        <div
            class=class
            class:fresh=move || is_present && tasks.is_fresh(held.task)
            class:selected=is_picked
            style=move || style.get()
            title=format!("{lead} {title}")
            data-task=is_present.then(|| held.task.to_string())
            on:pointerdown=on_press
            on:touchmove=move |event| dragging.keep_if_held(&event)
            on:contextmenu=move |event| dragging.keep_if_held(&event)
            on:focusin=move |_| selection.point_at_held(held)
        >
            <span class="lead">{(!lead.is_empty()).then(|| format!("{lead} "))}</span>
            <a class="title" draggable="false" href=href>{title.clone()}</a>
            {tick}
            {children.map(|children| children())}
        </div>
    }
}
