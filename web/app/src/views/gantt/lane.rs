//! One task of the chart: its name, and its bar.

use chrono::NaiveDate;
use handler_domain::command::moves::Direction;
use handler_domain::query::shifting::Part;
use handler_domain::{Book, Id};
use handler_layout::face::{Face, colour_name};
use handler_layout::gantt::{Arrow, Bar, Scale, Track};
use handler_layout::lines::Line;
use leptos::ev::PointerEvent;
use leptos::prelude::*;

use crate::controls::{FromBook, GripSign, RowKind, TaskFrame, TaskTitle};
use crate::state::{DropTarget, Grip, Parameter, Router, Workspace};

pub(super) fn placed(left: i64, width: i64) -> String {
    format!("left:{left}px;width:{width}px")
}

pub(super) fn drop_target(scale: Scale) -> String {
    let (first, day_width) = (scale.first, scale.day_width());
    DropTarget::Days { first, day_width }.to_string()
}

#[component]
pub(super) fn Lane(
    workspace: Workspace,
    id: Id,
    depth: usize,
    scale: Memo<Scale>,
    lines: Memo<Vec<Line>>,
) -> impl IntoView {
    let Workspace {
        tasks,
        router,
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
    view! {
        <div class="lane" class:lifted=move || dragging.is_lifted(id.into()) data-colour=move || colour_name(face.read().colour)>
            <TaskFrame workspace held=id.into() face depth kind=RowKind::Name>
                <TaskTitle workspace held=id.into() face />
                <GripSign />
            </TaskFrame>
            <div class="track" data-drop=move || drop_target(scale.get())>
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
    let class = format!("bar {}", bar.kind.class());
    let arrows: String = bar.arrows.iter().map(Arrow::path).collect();
    let dates = is_pulled.then(|| bar.caption.clone());
    view! {
        <svg class="arrows" aria-hidden="true"><path d=arrows /></svg>
        <div
            class=class
            style=placed(bar.left, bar.width)
            title=bar.caption
            on:pointerdown=move |event| on_grab.run((event, Part::Whole))
            on:click=move |_| on_open.run(())
        >
            <span class="end" on:pointerdown=move |event| on_grab.run((event, Part::Start)) />
            <span class="end due" on:pointerdown=move |event| on_grab.run((event, Part::Due)) />
            <span class="link" title=link_name on:pointerdown=move |event| on_link.run(event) />
            <span class="dates">{dates}</span>
        </div>
    }
}
