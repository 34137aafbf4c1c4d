//! Tasks as bars on a window of days. The window pages rather than scrolls, so only what is seen is drawn.

use chrono::NaiveDate;
use handler_domain::command::moves::Direction;
use handler_domain::query::shifting::Part;
use handler_domain::time::add_days;
use handler_domain::{Book, Id};
use handler_layout::face::Face;
use handler_layout::gantt::{
    self, Arrow, Axis, Bar, BarKind, LANE_HEIGHT, Mark, MarkKind, Scale, Track, Zoom,
};
use handler_layout::lines::Line;
use leptos::ev::{PointerEvent, WheelEvent};
use leptos::prelude::*;

use crate::controls::{
    Choice, Empty, FromBook, GripSign, Heading, LineHeading, Pager, ProjectFilter, RouteSelect,
    RowKind, TaskFrame, TaskTitle, Windowed, walk_through,
};
use crate::state::{DropTarget, Grip, Parameter, Pixels, Router, View, Viewport, Workspace};

const NAMES_WIDTH: Pixels = Pixels {
    desktop: 260,
    phone: 120,
};
/// Until the view is on the page and can be measured.
const USUAL_WIDTH: i64 = 1_000;

#[component]
pub fn Gantt(workspace: Workspace) -> impl IntoView {
    let Workspace {
        tasks,
        router,
        viewport,
        ..
    } = workspace;
    let lang = tasks.lang();
    let scale = tasks.watch(move |book| Ok(scale(book.today, router, viewport)));
    let lines = tasks.watch(move |book| gantt::lines(book, router.project().as_deref()));
    walk_through(workspace.selection, vec![lines]);
    // The detail takes room from the chart once it is drawn.
    Effect::watch(
        move || router.here(),
        move |_, _, _| request_animation_frame(move || viewport.measure_again()),
        true,
    );
    let zooms = vec![
        Choice::new("", lang.pick("Days", "日")),
        Choice::new("week", lang.pick("Weeks", "週")),
        Choice::new("month", lang.pick("Months", "月")),
    ];
    view! {
        <Heading title=View::Gantt.title(lang)>
            <ProjectFilter tasks router />
            <RouteSelect
                router
                parameter=Parameter::Zoom
                name=lang.pick("Zoom", "表示単位")
                choices=zooms
            />
            <Pager lang router step=move |direction| scale.get().paged(direction) />
        </Heading>
        <Chart workspace scale lines />
        <Show when=move || lines.read().is_empty()>
            <Empty
                title=lang.pick("Nothing to chart", "表示するタスクがありません")
                advice=lang.pick(
                    "Add a task, then drag its name onto a day.",
                    "タスクを追加して、名前を日付の上へドラッグしてください。",
                )
            />
        </Show>
    }
}

fn scale(today: NaiveDate, router: Router, viewport: Viewport) -> Scale {
    let zoom = match router.get(Parameter::Zoom).as_deref() {
        Some("week") => Zoom::Weeks,
        Some("month") => Zoom::Months,
        _ => Zoom::Days,
    };
    let width = viewport.main_width().unwrap_or(USUAL_WIDTH) - viewport.length(NAMES_WIDTH);
    let mut scale = Scale::around(today, zoom, width);
    if let Some(first) = router.date(Parameter::At) {
        scale.first = first;
    }
    scale
}

#[component]
fn Chart(workspace: Workspace, scale: Memo<Scale>, lines: Memo<Vec<Line>>) -> impl IntoView {
    let Workspace { tasks, router, .. } = workspace;
    let axis = tasks.watch(move |book| Ok(Axis::new(book, scale.get())));
    let on_wheel = move |event: WheelEvent| {
        if event.delta_x().abs() > event.delta_y().abs() {
            event.prevent_default();
            let scale = scale.get();
            let first = add_days(scale.first, scale.days_in(event.delta_x()));
            router.replace(&router.here().with(Parameter::At, &first.to_string()));
        }
    };
    let draw = move |line: Line| match line {
        Line::Heading { title, count } => view! { <LineHeading title count /> }.into_any(),
        Line::Task { id, depth } => view! { <Lane workspace id depth scale lines /> }.into_any(),
    };
    view! {
        <div class="gantt" on:wheel=on_wheel>
            <div class="axis">{move || axis.get().labels.into_iter().map(mark).collect_view()}</div>
            <div class="shades">{move || axis.get().shades.into_iter().map(mark).collect_view()}</div>
            <Windowed
                viewport=workspace.viewport
                selection=workspace.selection
                lines
                line_height=Pixels::everywhere(LANE_HEIGHT)
                draw
            />
        </div>
    }
}

fn placed(left: i64, width: i64) -> String {
    format!("left:{left}px;width:{width}px")
}

fn mark(mark: Mark) -> impl IntoView {
    let class = match mark.kind {
        MarkKind::Month => "month",
        MarkKind::Day => "day",
        MarkKind::Today => "day today",
        MarkKind::Weekend => "shade",
        MarkKind::Holiday => "shade holiday",
        MarkKind::TodayLine => "today-line",
    };
    view! {
        <div class=class style=placed(mark.left, mark.width) title=mark.holiday>
            {mark.text}
        </div>
    }
}

#[component]
fn Lane(
    workspace: Workspace,
    id: Id,
    depth: usize,
    scale: Memo<Scale>,
    lines: Memo<Vec<Line>>,
) -> impl IntoView {
    let Workspace {
        tasks,
        router,
        selection,
        dragging,
        ..
    } = workspace;
    let face = tasks.watch(move |book| Face::of(book, id));
    let pull = Memo::new(move |_| {
        dragging
            .current()
            .filter(|drag| drag.held.task == id)?
            .shift()
    });
    let track = move |book: &Book| Track::of(book, id, scale.get(), &lines.read(), pull.get());
    let grab = move |event: PointerEvent, part: Part| {
        let scale = scale.get();
        dragging.press(&event, id, Grip::Bar { part, scale });
    };
    let link = move |event: PointerEvent| dragging.press(&event, id, Grip::Link);
    let open = move || router.set(Parameter::Task, &face.get().reference);
    let draw = move |track: Track| match track {
        Track::Undated => ().into_any(),
        Track::Beyond {
            side,
            caption,
            jump_to,
        } => view! { <Signpost router side caption jump_to /> }.into_any(),
        Track::Bar(bar) => {
            let link_name = tasks.lang().pick(
                "Drag onto the task that comes after",
                "後続にするタスクへドラッグ",
            );
            let is_pulled = pull.get().is_some();
            view! { <TaskBar bar is_pulled link_name on_grab=grab on_link=link on_open=open /> }
                .into_any()
        }
    };
    let drop_target = move || DropTarget::Days {
        first: scale.get().first,
        day_width: scale.get().day_width(),
    };
    view! {
        <div class="lane">
            <TaskFrame workspace id face depth kind=RowKind::Name>
                <TaskTitle router selection id face />
                <GripSign />
            </TaskFrame>
            <div class="track" data-drop=move || drop_target().to_string()>
                <FromBook tasks query=track children=draw />
            </div>
        </div>
    }
}

/// The way to a bar outside the window.
#[component]
fn Signpost(router: Router, side: Direction, caption: String, jump_to: NaiveDate) -> impl IntoView {
    view! {
        <a
            class="beyond"
            class:later=side == Direction::Forward
            href=move || router.href_with(Parameter::At, &jump_to.to_string())
        >
            {caption}
        </a>
    }
}

#[component]
fn TaskBar(
    bar: Bar,
    is_pulled: bool,
    #[prop(into)] on_grab: Callback<(PointerEvent, Part)>,
    link_name: &'static str,
    #[prop(into)] on_link: Callback<PointerEvent>,
    #[prop(into)] on_open: Callback<()>,
) -> impl IntoView {
    let class = match bar.kind {
        BarKind::Task => "bar",
        BarKind::Milestone => "bar diamond",
        BarKind::Overdue => "bar late",
        BarKind::Held => "bar held",
    };
    let arrows: String = bar.arrows.iter().map(Arrow::path).collect();
    let dates = is_pulled.then(|| bar.caption.clone());
    view! {
        <svg class="arrows" aria-hidden="true"><path d=arrows /></svg>
        <div
            class=class
            style=placed(bar.left, bar.width)
            title=bar.caption
            on:pointerdown=move |event| on_grab.run((event, Part::Whole))
            on:dblclick=move |_| on_open.run(())
        >
            <span class="end" on:pointerdown=move |event| on_grab.run((event, Part::Start)) />
            <span class="end due" on:pointerdown=move |event| on_grab.run((event, Part::Due)) />
            <span class="link" title=link_name on:pointerdown=move |event| on_link.run(event) />
            <span class="dates">{dates}</span>
        </div>
    }
}
