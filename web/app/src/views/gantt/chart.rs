//! The chart's frame: its controls, its axis and its list of lanes.

use chrono::NaiveDate;
use handler_domain::time::add_days;
use handler_layout::gantt::{self, Axis, LANE_HEIGHT, Mark, Scale, Zoom};
use handler_layout::lines::{Heading, Line};
use leptos::prelude::*;

use super::lane::{Lane, drop_target, placed};
use super::panning::Panning;
use crate::controls::{
    Choice, Empty, FilteredHeading, LineHeading, NothingMatches, Pager, RouteSelect, Windowed,
    walk_through,
};
use crate::state::{Parameter, Pixels, Router, View, Viewport, Workspace};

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
    let panned = RwSignal::new(0.0);
    let scale = tasks.watch(move |book| Ok(scale(book.today, router, viewport, panned.get())));
    let panning = Panning::start(workspace, scale, panned);
    let lines = tasks.watch_list(move |book| gantt::lines(book, &router.filter()));
    walk_through(workspace, lines, move || router.filter().sort().is_none());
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
        <FilteredHeading workspace title=View::Gantt.title(lang)>
            <RouteSelect
                router
                parameter=Parameter::Zoom
                name=lang.pick("Zoom", "表示単位")
                choices=zooms
            />
            <Pager lang router step=move |direction| scale.get().paged(direction) />
        </FilteredHeading>
        <Chart workspace scale lines panning />
        <Show when=move || lines.read().is_empty()>
            <NothingMatches tasks router>
            <Empty
                title=lang.pick("Nothing to chart", "表示するタスクがありません")
                advice=lang.pick(
                    "Add a task, then drag its name onto a day.",
                    "タスクを追加して、名前を日付の上へドラッグしてください。",
                )
            />
            </NothingMatches>
        </Show>
    }
}

fn scale(today: NaiveDate, router: Router, viewport: Viewport, panned: f64) -> Scale {
    let zoom = match router.get(Parameter::Zoom).as_deref() {
        Some("week") => Zoom::Weeks,
        Some("month") => Zoom::Months,
        _ => Zoom::Days,
    };
    let width = viewport.main_width().unwrap_or(USUAL_WIDTH) - viewport.length(NAMES_WIDTH);
    let mut scale = Scale::around(today, zoom, width);
    scale.first = add_days(
        router.date(Parameter::At).unwrap_or(scale.first),
        scale.days_in(panned),
    );
    scale
}

#[component]
fn Chart(
    workspace: Workspace,
    scale: Memo<Scale>,
    lines: Memo<Vec<Line>>,
    panning: Panning,
) -> impl IntoView {
    let axis = workspace
        .tasks
        .watch(move |book| Ok(Axis::new(book, scale.get())));
    let draw = move |line: Line| match line {
        Line::Heading(Heading { title, count, .. }) => {
            view! { <LineHeading title count /> }.into_any()
        }
        Line::Task { held, depth } => {
            view! { <Lane workspace id=held.task depth scale lines /> }.into_any()
        }
    };
    let days = move || drop_target(scale.get());
    view! {
        <div
            class="gantt"
            on:wheel=move |event| panning.follow_wheel(&event)
            on:pointerdown=move |event| panning.press(&event)
            on:pointermove=move |event| panning.follow_finger(&event)
        >
            <div class="axis">
                <div class="marks" data-drop=days>{move || axis.get().labels.into_iter().map(mark).collect_view()}</div>
            </div>
            <div class="shades" data-drop=days>{move || axis.get().shades.into_iter().map(mark).collect_view()}</div>
            <Windowed workspace lines line_height=Pixels::everywhere(LANE_HEIGHT) draw />
        </div>
    }
}

fn mark(mark: Mark) -> impl IntoView {
    view! {
        <div class=mark.kind.class() style=placed(mark.left, mark.width) title=mark.holiday>
            {mark.text}
        </div>
    }
}
