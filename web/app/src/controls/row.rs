//! A task in a list, on a card or beside a bar.

use handler_domain::Id;
use handler_layout::face::{Chip, ChipKind, Face};
use leptos::ev::{Event, MouseEvent, PointerEvent};
use leptos::prelude::*;

use super::buttons::Button;
use crate::platform::dom::{comes_from, target};
use crate::platform::spawn;
use crate::platform::values::set_property;
use crate::state::{DropTarget, Grip, Parameter, Router, Selection, Workspace};

const DEEPEST_INDENT: usize = 8;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum RowKind {
    #[default]
    Fixed,
    /// It can be dragged to the place of another.
    Movable,
    /// It can be dragged onto a timetable.
    Loose,
    /// On the board.
    Card,
    /// In the Gantt chart.
    Name,
}

impl RowKind {
    fn class(self) -> &'static str {
        match self {
            Self::Fixed => "row",
            Self::Movable | Self::Loose => "row movable",
            Self::Card => "card",
            Self::Name => "name",
        }
    }

    fn is_draggable(self) -> bool {
        self != Self::Fixed
    }
}

#[component]
pub fn Row(
    workspace: Workspace,
    id: Id,
    #[prop(optional)] depth: usize,
    #[prop(optional)] kind: RowKind,
) -> impl IntoView {
    let Workspace {
        tasks,
        router,
        selection,
        ..
    } = workspace;
    let lang = tasks.lang();
    let face = tasks.watch(move |book| Face::of(book, id));
    let action = if face.read_untracked().is_deleted {
        let label = lang.pick("Restore", "復元");
        view! { <Button label on_click=move || tasks.restore(id) /> }.into_any()
    } else {
        view! { <TickBox workspace id face /> }.into_any()
    };
    view! {
        <TaskFrame workspace id face depth kind>
            {action}
            <TaskTitle router selection id face />
            <div class="chips">{move || face.read().chips.iter().map(chip).collect_view()}</div>
            <button
                type="button"
                class="number"
                title=lang.pick("Select", "選択")
                aria-pressed=move || selection.contains(id).to_string()
                on:click=move |_| selection.toggle(id)
            >
                {move || face.read().label()}
            </button>
            {kind.is_draggable().then(GripSign)}
        </TaskFrame>
    }
}

fn chip(chip: &Chip) -> impl IntoView + use<> {
    let class = match chip.kind {
        ChipKind::Conflict => "chip late",
        ChipKind::Status => "chip status",
        ChipKind::Priority | ChipKind::Estimate => "chip short",
        ChipKind::Waiting => "chip waiting",
        ChipKind::Blocker | ChipKind::Plan => "chip",
        ChipKind::Tags | ChipKind::Repeat => "chip minor",
        ChipKind::Project => "chip project",
        ChipKind::Date => "chip date",
        ChipKind::Overdue => "chip date late",
    };
    view! { <span class=class>{chip.text.clone()}</span> }
}

#[component]
pub fn GripSign() -> impl IntoView {
    view! { <span class="grip" aria-hidden="true">"⠿"</span> }
}

/// What is around a task: its state as classes, and the cursor that follows the focus.
#[component]
pub fn TaskFrame(
    workspace: Workspace,
    id: Id,
    face: Memo<Face>,
    depth: usize,
    kind: RowKind,
    children: Children,
) -> impl IntoView {
    let Workspace {
        tasks,
        router,
        selection,
        dragging,
        ..
    } = workspace;
    let is_open = move || router.get(Parameter::Task).as_ref() == Some(&face.read().reference);
    // A finger on a row scrolls; it drags only by the grip.
    let on_press = move |event: PointerEvent| {
        let scrolls = event.pointer_type() == "touch" && !comes_from(&event, ".grip");
        if kind.is_draggable() && !scrolls {
            dragging.press(&event, id, Grip::Task);
        }
    };
    view! {
        <div
            class=kind.class()
            class:closed=move || face.read().is_closed
            class:selected=move || selection.contains(id)
            class:fresh=move || tasks.is_fresh(id)
            class:open=is_open
            style=format!("--depth:{}", depth.min(DEEPEST_INDENT))
            data-task=id.to_string()
            data-drop=(kind == RowKind::Movable).then(|| DropTarget::Row(id).to_string())
            on:focusin=move |_| selection.point_at(id)
            on:pointerdown=on_press
        >
            {children()}
        </div>
    }
}

/// The box shows the click at once, and then whatever was really stored.
#[component]
pub fn TickBox(workspace: Workspace, id: Id, face: Memo<Face>) -> impl IntoView {
    let tasks = workspace.tasks;
    let on_change = move |event: Event| {
        let tick_box = target(&event).into();
        spawn(async move {
            workspace.tick(&[id]).await;
            let task = tasks.read(|book| book.existing(id));
            let is_closed = task.is_some_and(|task| !task.is_open());
            set_property(&tick_box, "checked", is_closed);
        });
    };
    view! {
        <input
            type="checkbox"
            class=move || format!("tick p{}", face.read().priority.level())
            aria-label=move || tr!(tasks.lang(), "Done: {}", "完了: {}", face.read().title)
            prop:checked=move || face.read().is_closed
            on:change=on_change
        />
    }
}

/// A link to the detail. With Ctrl, ⌘ or Shift, or while others are selected, a click selects.
#[component]
pub fn TaskTitle(router: Router, selection: Selection, id: Id, face: Memo<Face>) -> impl IntoView {
    let on_click = move |event: MouseEvent| {
        selection.point_at(id);
        if event.ctrl_key() || event.meta_key() || event.shift_key() || selection.count() > 0 {
            event.prevent_default();
            selection.toggle(id);
        }
    };
    let title = move || face.read().title.clone();
    view! {
        <a
            class="title"
            draggable="false"
            href=move || router.task_href(&face.read().reference)
            title=title
            on:click=on_click
        >
            {title}
        </a>
    }
}
