//! A task in a list, on a card or beside a bar.

use std::sync::Arc;

use handler_domain::read::Style;
use handler_domain::time::When;
use handler_domain::{Book, Command, Id, Priority, Result, Status};
use leptos::ev::{Event, MouseEvent};
use leptos::prelude::*;

use super::controls::{button, live, memo, nothing, span};
use super::windowed::{self, Line};
use crate::actions;
use crate::app::{app, lang, t};
use crate::drag::{self, Grip};
use crate::platform::{set_property, spawn, target};
use crate::route::{param, task_href};

/// What a row shows.
#[derive(Clone, Default, PartialEq)]
pub struct Face {
    pub label: String,
    pub title: String,
    pub is_closed: bool,
    is_deleted: bool,
    priority: Priority,
    /// Each with its class.
    chips: Vec<(&'static str, String)>,
}

/// `Today 15:00`, or else the date as the core writes it.
pub fn day(book: &Book, when: When) -> String {
    let near = match (when.date - book.today).num_days() {
        -1 => t("Yesterday", "昨日"),
        0 => t("Today", "今日"),
        1 => t("Tomorrow", "明日"),
        _ => return book.when(when, Style::Full),
    };
    when.clock_time()
        .map_or_else(|| near.to_owned(), |time| format!("{near} {time}"))
}

pub fn face(book: &Book, id: Id) -> Result<Face> {
    let Some(task) = book.task(id)? else {
        return Ok(Face::default());
    };
    let (lang, is_open, mut chips) = (book.lang, task.is_open(), Vec::new());
    let mut chip =
        |class: &'static str, text: Option<String>| chips.extend(text.map(|text| (class, text)));
    chip(
        "chip late",
        book.has_conflicts(&task)
            .then(|| t("⚠ conflict", "⚠ 競合").to_owned()),
    );
    chip(
        "chip status",
        matches!(task.status, Status::Doing | Status::Dropped)
            .then(|| task.status.label(lang).to_owned()),
    );
    chip(
        "chip short",
        (task.priority != Priority::default()).then(|| format!("P{}", task.priority.level())),
    );
    chip(
        "chip waiting",
        task.waiting_on
            .as_ref()
            .filter(|_| is_open)
            .map(|what| format!("⏸\u{fe0e} {what}")),
    );
    let blocker = book
        .blockers(&task)?
        .first()
        .filter(|_| is_open)
        .map(|blocker| book.label(blocker))
        .transpose()?;
    chip(
        "chip",
        blocker.map(|label| tr!(lang, "after {label}", "{label} の後")),
    );
    chip(
        "chip minor",
        (!task.tags.is_empty()).then(|| format!("@{}", task.tags.join(" @"))),
    );
    chip(
        "chip minor",
        task.repeat().map(|rule| format!("↻ {}", rule.text(lang))),
    );
    chip(
        "chip project",
        book.project_of(&task).map(|project| project.name.clone()),
    );
    let start = task
        .start
        .filter(|start| is_open && task.due.is_none() && start.date >= book.today);
    chip(
        "chip date",
        start.map(|start| tr!(lang, "from {}", "{}から", day(book, start))),
    );
    let urgency = if task.is_overdue(book.today) {
        "chip date late"
    } else {
        "chip date"
    };
    chip(
        urgency,
        task.done_at()
            .map(|at| format!("✓ {}", book.moment(at)))
            .or(task.due.map(|due| day(book, due))),
    );
    let title = if task.is_milestone() {
        format!("◆ {}", task.title)
    } else {
        task.title.clone()
    };
    Ok(Face {
        label: book.label(&task)?,
        title,
        is_closed: !is_open,
        is_deleted: task.deleted,
        priority: task.priority,
        chips,
    })
}

/// The box shows the click at once, and then whatever was really stored.
pub fn tick_box(id: Id, face: Memo<Face>) -> AnyView {
    let on_change = move |event: Event| {
        let (tick_box, command) = (target(&event), actions::toggling(&[id]));
        spawn(async move {
            app().run(command).await;
            let is_closed = app()
                .read(|book| book.task(id))
                .is_some_and(|task| !task.is_open());
            set_property(&tick_box.into(), "checked", is_closed);
        });
    };
    view! {
        <input
            type="checkbox"
            class=move || face.with(|face| format!("tick p{}", face.priority.level()))
            aria-label=move || face.with(|face| tr!(lang(), "Done: {}", "完了: {}", face.title))
            prop:checked=move || face.with(|face| face.is_closed)
            on:change=on_change
        />
    }
    .into_any()
}

/// The title, as a link to the detail. With Ctrl, ⌘ or Shift, or while others are selected, a click selects.
pub fn title(id: Id, face: Memo<Face>) -> AnyView {
    let on_click = move |event: MouseEvent| {
        app().cursor.set(Some(id));
        if event.ctrl_key()
            || event.meta_key()
            || event.shift_key()
            || app()
                .selected
                .with_untracked(|selected| !selected.is_empty())
        {
            event.prevent_default();
            actions::toggle_selected(id);
        }
    };
    let text = move || face.with(|face| face.title.clone());
    view! { <a class="title" draggable="false" href=move || face.with(|face| task_href(&face.label)) title=text on:click=on_click>{text}</a> }.into_any()
}

/// What is around a task: its state as classes, and the cursor that follows the focus.
pub fn frame(
    id: Id,
    face: Memo<Face>,
    class: &'static str,
    depth: usize,
    grip: Option<Grip>,
    parts: Vec<AnyView>,
) -> AnyView {
    let classes = move || {
        let states = [
            (face.with(|face| face.is_closed), " closed"),
            (
                app().selected.with(|selected| selected.contains(&id)),
                " selected",
            ),
            (app().fresh.with(|fresh| fresh.contains(&id)), " fresh"),
            (
                face.with(|face| param("task").as_deref() == face.label.get(1..)),
                " open",
            ),
        ];
        states
            .iter()
            .filter(|state| state.0)
            .fold(class.to_owned(), |all, state| all + state.1)
    };
    // A finger on a row scrolls; it drags only by the grip.
    let on_press = move |event: leptos::ev::PointerEvent| {
        let is_on_grip = target(&event).is_some_and(|part| part.class_name() == "grip");
        grip.filter(|_| event.pointer_type() != "touch" || is_on_grip)
            .inspect(|&grip| drag::press(&event, id, grip));
    };
    view! {
        <div
            class=classes
            style=format!("--depth:{}", depth.min(8))
            data-task=id.to_string()
            data-drop=(class == "row movable").then(|| format!("row {id}"))
            on:focusin=move |_| app().cursor.set(Some(id))
            on:pointerdown=on_press
        >
            {parts}
        </div>
    }
    .into_any()
}

/// `class` is `row`, `row movable` or `card`.
pub fn row(id: Id, depth: usize, class: &'static str) -> AnyView {
    let face = memo(move |book| face(book, id));
    let chips = live(move || {
        let chips = face.with(|face| {
            face.chips
                .iter()
                .map(|(class, text)| span(class, text))
                .collect()
        });
        super::controls::group("chips", chips)
    });
    let is_deleted = face.with_untracked(|face| face.is_deleted);
    let restore = move || app().dispatch(Command::Reopen(vec![id.to_string()]));
    let number = view! {
        <button
            type="button"
            class="number"
            title=t("Select", "選択")
            aria-pressed=move || app().selected.with(|selected| selected.contains(&id).to_string())
            on:click=move |_| actions::toggle_selected(id)
        >
            {move || face.with(|face| face.label.clone())}
        </button>
    };
    let grip = (class != "row").then_some(Grip::Task);
    let parts = vec![
        if is_deleted {
            button(t("Restore", "復元"), "", restore)
        } else {
            tick_box(id, face)
        },
        title(id, face),
        chips,
        number.into_any(),
        grip.map_or_else(nothing, |_| {
            view! { <span class="grip" aria-hidden="true">"⠿"</span> }.into_any()
        }),
    ];
    frame(id, face, class, depth, grip, parts)
}

pub fn heading(title: &str, count: usize) -> AnyView {
    view! { <h2 class="line">{title.to_owned()} {span("muted", &count.to_string())}</h2> }
        .into_any()
}

/// Lines as rows, or else what to show where there are none.
pub fn rows(lines: Memo<Vec<Line>>, class: &'static str, when_empty: fn() -> AnyView) -> AnyView {
    windowed::walk(vec![lines]);
    let draw = move |line: Line| match line {
        Line::Heading(title, count) => heading(&title, count),
        Line::Task(id, depth) => row(id, depth, class),
    };
    (
        windowed::list(lines, (40, 60), Arc::new(draw)),
        unless_any(lines, when_empty),
    )
        .into_any()
}

pub fn unless_any(lines: Memo<Vec<Line>>, draw: fn() -> AnyView) -> AnyView {
    live(move || {
        if lines.with(Vec::is_empty) {
            draw()
        } else {
            nothing()
        }
    })
}
