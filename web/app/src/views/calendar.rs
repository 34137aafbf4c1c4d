//! A month, a week, or one day's tasks.

use chrono::{Datelike, NaiveDate};
use handler_domain::read::Style;
use handler_domain::time::weekday_name;
use handler_layout::calendar::{self, Cell, Item, ItemKind, Zoom};
use handler_layout::dates;
use leptos::ev::PointerEvent;
use leptos::prelude::*;

use crate::controls::{Choice, Empty, Heading, Hint, Pager, ProjectFilter, RouteSelect, Rows};
use crate::platform;
use crate::state::{DropTarget, Grip, Parameter, Workspace};

#[component]
pub fn Calendar(workspace: Workspace) -> impl IntoView {
    let day = Memo::new(move |_| workspace.router.date(Parameter::Day));
    move || match day.get() {
        Some(day) => view! { <OneDay workspace day /> }.into_any(),
        None => view! { <Overview workspace /> }.into_any(),
    }
}

#[component]
fn Overview(workspace: Workspace) -> impl IntoView {
    let Workspace { tasks, router, .. } = workspace;
    let lang = tasks.lang();
    let zoom = Signal::derive(move || match router.get(Parameter::Zoom) {
        Some(_) => Zoom::Week,
        None => Zoom::Month,
    });
    let at = move || {
        let chosen = router.date(Parameter::At);
        chosen.unwrap_or_else(|| platform::env().clock.today())
    };
    let cells = tasks
        .watch(move |book| calendar::cells(book, router.project().as_deref(), zoom.get(), at()));
    let zooms = vec![
        Choice::new("", lang.pick("Month", "月")),
        Choice::new("week", lang.pick("Week", "週")),
    ];
    view! {
        <Heading title=move || dates::month(at(), lang)>
            <ProjectFilter tasks router />
            <RouteSelect
                router
                parameter=Parameter::Zoom
                name=lang.pick("Zoom", "表示単位")
                choices=zooms
            />
            <Pager lang router step=move |direction| zoom.get().step(at(), direction) />
        </Heading>
        <Grid workspace zoom cells />
    }
}

#[component]
fn Grid(workspace: Workspace, zoom: Signal<Zoom>, cells: Memo<Vec<Cell>>) -> impl IntoView {
    let lang = workspace.tasks.lang();
    Effect::new(move || {
        let cells = cells.read();
        let items = cells.iter().flat_map(|cell| &cell.items);
        let own = items.filter(|item| item.kind != ItemKind::ComingRepeat);
        let listed = own.map(|item| item.id).collect();
        workspace.selection.set_listed(listed);
    });
    let weekday = move |cell: &Cell| {
        view! { <span class="weekday">{weekday_name(cell.date.weekday(), lang)}</span> }
    };
    let day = move |cell: Cell| view! { <Day workspace cell /> };
    let advice = lang.pick(
        "Nothing is due in this period. Choose a day to add a task on it.",
        "この期間が期限のタスクはありません。日付を選ぶと、その日にタスクを追加できます。",
    );
    view! {
        <div class="calendar" class:week=move || zoom.get() == Zoom::Week>
            {move || cells.read().iter().take(7).map(weekday).collect_view()}
            {move || cells.get().into_iter().map(day).collect_view()}
        </div>
        <Show when=move || cells.read().iter().all(|cell| cell.items.is_empty())>
            <Hint text=advice />
        </Show>
    }
}

#[component]
fn Day(workspace: Workspace, cell: Cell) -> impl IntoView {
    let lang = workspace.tasks.lang();
    let Cell { date, more, .. } = cell;
    let href = move || {
        workspace
            .router
            .href_with(Parameter::Day, &date.to_string())
    };
    let event = |item: Item| view! { <Event workspace item /> };
    let rest = (more > 0).then(|| {
        view! { <a class="more" href=href>{tr!(lang, "+{more} more", "他{more}件")}</a> }
    });
    view! {
        <div
            class="cell"
            class:today=cell.is_today
            class:off=cell.is_off
            class:outside=cell.is_outside
            data-drop=DropTarget::Day(date).to_string()
        >
            <div class="date">
                <a href=href>{date.day()}</a>
                <span class="its-weekday">{weekday_name(date.weekday(), lang)}</span>
                <span class="holiday">{cell.holiday.unwrap_or_default()}</span>
            </div>
            {cell.items.into_iter().map(event).collect_view()}
            {rest}
        </div>
    }
}

#[component]
fn Event(workspace: Workspace, item: Item) -> impl IntoView {
    let Item { id, kind, .. } = item;
    let class = move || match kind {
        ItemKind::ComingRepeat => "event coming",
        _ if workspace.tasks.is_fresh(id) => "event fresh",
        ItemKind::Overdue => "event late",
        ItemKind::Task | ItemKind::Milestone => "event",
    };
    let is_movable = kind != ItemKind::ComingRepeat;
    let on_press = move |event: PointerEvent| {
        if is_movable {
            workspace.dragging.press(&event, id, Grip::Task);
        }
    };
    view! {
        <div
            class=class
            data-task=is_movable.then(|| id.to_string())
            on:pointerdown=on_press
            on:focusin=move |_| workspace.selection.point_at(id)
        >
            <a
                class="title"
                draggable="false"
                href=move || workspace.router.task_href(&item.reference)
                title=item.title
            >
                {item.caption}
            </a>
        </div>
    }
}

#[component]
fn OneDay(workspace: Workspace, day: NaiveDate) -> impl IntoView {
    let Workspace { tasks, router, .. } = workspace;
    let lang = tasks.lang();
    let title = tasks.watch(move |book| Ok(book.when(day.into(), Style::Full)));
    let lines = tasks.watch(move |book| calendar::lines(book, router.project().as_deref(), day));
    view! {
        <Heading title>
            <a class="button" href=move || router.href_with(Parameter::Day, "")>
                {lang.pick("Back to the calendar", "カレンダーに戻る")}
            </a>
        </Heading>
        <Rows workspace lines>
            <Empty
                title=lang.pick("A free day", "予定はありません")
                advice=lang.pick(
                    "What you add above is due on this day.",
                    "上の欄で追加すると、この日が期限になります。",
                )
            />
        </Rows>
    }
}
