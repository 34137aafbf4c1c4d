//! A task in a list, on a card or beside a bar.

use handler_domain::command::moves::{self, Direction};
use handler_domain::command::placing::Held;
use handler_domain::{Colour, Lang};
use handler_layout::face::{Chip, ChipKind, Face, colour_name};
use handler_layout::links::site;
use leptos::ev::{Event, MouseEvent, PointerEvent};
use leptos::prelude::*;

use super::buttons::Button;
use super::parts::Dot;
use super::swipe::Swipe;
use crate::platform::dom::{comes_from, target};
use crate::platform::imports::was_touched;
use crate::platform::spawn;
use crate::platform::values::set_property;
use crate::state::{DropTarget, Grip, Route, Workspace};

const DEEPEST_INDENT: usize = 8;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum RowKind {
    #[default]
    Fixed,
    /// It can be dragged to the place of another.
    Movable,
    /// It can be dragged onto a timetable.
    Loose,
    /// In another task's detail, where the cursor doesn't go.
    Member,
    /// On the board.
    Card,
    /// In the Gantt chart.
    Name,
}

impl RowKind {
    fn class(self) -> &'static str {
        match self {
            Self::Fixed | Self::Member | Self::Movable | Self::Loose => "row",
            Self::Card => "card",
            Self::Name => "name",
        }
    }

    fn is_draggable(self) -> bool {
        !matches!(self, Self::Fixed | Self::Member)
    }

    /// On the board and in the chart, a sideways swipe scrolls.
    fn can_be_swiped(self) -> bool {
        matches!(self, Self::Fixed | Self::Movable | Self::Loose)
    }
}

#[component]
pub fn Row(
    workspace: Workspace,
    #[prop(into)] held: Held,
    #[prop(optional)] depth: usize,
    #[prop(optional)] kind: RowKind,
) -> impl IntoView {
    let Workspace {
        tasks, selection, ..
    } = workspace;
    let lang = tasks.lang();
    let face = tasks.watch(move |book| Face::of(book, held));
    let is_deleted = Memo::new(move |_| face.read().is_deleted);
    let action = move || {
        if is_deleted.get() {
            let label = lang.pick("Restore", "復元");
            view! { <Button label on_click=move || tasks.restore(held.task) /> }.into_any()
        } else {
            view! { <TickBox workspace held face /> }.into_any()
        }
    };
    let chips = move || {
        let face = face.read();
        face.chips
            .iter()
            .map(|own| chip(own, face.colour, lang))
            .collect_view()
    };
    view! {
        <TaskFrame workspace held face depth kind>
            {action}
            <TaskTitle workspace held face />
            <div class="chips">{chips}</div>
            <button
                type="button"
                class="number"
                title=lang.pick("Select", "選択")
                aria-pressed=move || selection.contains(held.task).to_string()
                on:click=move |_| workspace.toggle_selected(held)
            >
                {move || face.read().label()}
            </button>
            {kind.is_draggable().then(GripSign)}
        </TaskFrame>
    }
}

fn chip(Chip { kind, text }: &Chip, colour: Option<Colour>, lang: Lang) -> AnyView {
    let text = text.clone();
    let class = match kind {
        ChipKind::Date => "chip date",
        ChipKind::Overdue | ChipKind::Alarming => "chip date late",
        ChipKind::Status => "chip status",
        ChipKind::Wait | ChipKind::Blocker => "chip obstacle",
        ChipKind::Priority | ChipKind::Assignee | ChipKind::Other => "chip",
        ChipKind::Tag => {
            let href = Route::to_tag(&text).href();
            return view! { <a class="chip tag" draggable="false" href=href>{format!("@{text}")}</a> }.into_any();
        }
        ChipKind::Link => {
            let label = format!("{} ↗", site(&text));
            return view! { <a class="chip tag" draggable="false" href=text target="_blank" rel="noreferrer">{label}</a> }.into_any();
        }
        ChipKind::Repeat => {
            let name = tr!(lang, "Repeats {text}", "繰り返し: {text}");
            return view! { <span class="chip repeat" title=name>"↻"<span>{text}</span></span> }
                .into_any();
        }
        ChipKind::Project => {
            return view! { <span class="chip project"><Dot colour />{text}</span> }.into_any();
        }
    };
    view! { <span class=class>{text}</span> }.into_any()
}

#[component]
pub fn GripSign() -> impl IntoView {
    view! { <span class="grip" aria-hidden="true">"⠿"</span> }
}

/// The cursor follows the focus, unless a finger put that there.
pub fn point_by_focus(workspace: Workspace, held: Held, event: &Event) {
    if !was_touched() || comes_from(event, ":focus-visible") {
        workspace.cursor.point_at(held);
    }
}

/// What is around a task: its state as classes, and what a press on it begins.
#[component]
pub fn TaskFrame(
    workspace: Workspace,
    held: Held,
    face: Memo<Face>,
    depth: usize,
    kind: RowKind,
    children: Children,
) -> impl IntoView {
    let Workspace {
        tasks,
        selection,
        dragging,
        ..
    } = workspace;
    let lang = tasks.lang();
    let is_listed = kind != RowKind::Member;
    let swipe = Swipe::default();
    let on_press = move |event: PointerEvent| {
        if is_listed && event.pointer_type() == "mouse" {
            workspace.cursor.point_at(held);
        }
        if kind.is_draggable() && !comes_from(&event, ".tick") {
            dragging.press(&event, held, Grip::Task);
        }
        let Face {
            is_closed,
            is_deleted,
            just_happens,
            ..
        } = *face.read();
        if kind.can_be_swiped()
            && !(is_closed || is_deleted || just_happens || comes_from(&event, ".grip"))
        {
            swipe.press(&event);
        }
    };
    let on_move = move |event: PointerEvent| {
        if dragging.is_lifted(held) || dragging.current().is_some() {
            swipe.end();
        }
        swipe.follow(&event);
    };
    let on_release = move |_| match swipe.end() {
        Some(Direction::Forward) => spawn(async move { tasks.tick(&[held]).await }),
        Some(Direction::Back) => tasks.make(|book| moves::postpone(book, held).map(Some)),
        None => {}
    };
    let swipe_label = move || match swipe.pixels() {
        0 => None,
        1.. => Some(lang.pick("Done", "完了")),
        _ => Some(lang.pick("Postpone", "延期")),
    };
    let takes_drops = matches!(kind, RowKind::Movable | RowKind::Card);
    view! {
        <div
            class=kind.class()
            class:closed=move || face.read().is_closed || tasks.stillness.has_rolled(held)
            class:selected=move || held.occurrence.is_none() && selection.contains(held.task)
            class:fresh=move || tasks.is_fresh(held.task)
            class:lifted=move || dragging.is_lifted(held)
            class:postponing=move || swipe.pixels().is_negative()
            class:far=move || swipe.direction().is_some()
            style=move || format!("--depth:{};--swipe:{}px", depth.min(DEEPEST_INDENT), swipe.pixels())
            aria-current=move || (is_listed && workspace.is_current(held)).then_some("true")
            data-task=held.task.to_string()
            data-colour=move || colour_name(face.read().colour)
            data-swipe=swipe_label
            data-drop=takes_drops.then(|| DropTarget::Row(held.task).to_string())
            on:focusin=move |event| if is_listed { point_by_focus(workspace, held, &event) }
            on:pointerdown=on_press
            on:pointermove=on_move
            on:pointerup=on_release
            on:pointercancel=move |_| { swipe.end(); }
        >
            {children()}
        </div>
    }
}

/// The box shows the click at once, and then whatever was really stored.
#[component]
pub fn TickBox(workspace: Workspace, held: Held, face: Memo<Face>) -> impl IntoView {
    let tasks = workspace.tasks;
    let is_ticked = Memo::new(move |_| face.read().is_closed || tasks.stillness.has_rolled(held));
    let on_change = move |event: Event| {
        let tick_box = target(&event).into();
        spawn(async move {
            workspace.tick_one(held).await;
            set_property(
                &tick_box,
                "checked",
                is_ticked.try_get().unwrap_or_default(),
            );
        });
    };
    let just_happens = Memo::new(move |_| face.read().just_happens);
    move || {
        if just_happens.get() {
            return view! { <span class="happens" /> }.into_any();
        }
        view! {
            <input
                type="checkbox"
                class=move || format!("tick p{}", face.read().priority.level())
                aria-label=move || tr!(tasks.lang(), "Done: {}", "完了: {}", face.read().title)
                prop:checked=move || is_ticked.get()
                on:change=on_change
            />
        }
        .into_any()
    }
}

/// A link to the detail. With Ctrl, ⌘ or Shift, or while others are selected, a click selects.
#[component]
pub fn TaskTitle(workspace: Workspace, held: Held, face: Memo<Face>) -> impl IntoView {
    let Workspace {
        router, selection, ..
    } = workspace;
    let on_click = move |event: MouseEvent| {
        event.prevent_default();
        if event.ctrl_key() || event.meta_key() || event.shift_key() || selection.count() > 0 {
            workspace.toggle_selected(held);
        } else {
            // At once, since a key may come before the browser tells of the new address.
            router.go(&router
                .here()
                .opening(&face.read().reference, held.occurrence));
        }
    };
    let title = move || face.read().title.clone();
    view! {
        <a
            class="title"
            draggable="false"
            href=move || router.here().opening(&face.read().reference, held.occurrence).href()
            title=title
            on:click=on_click
        >
            {title}
        </a>
    }
}
