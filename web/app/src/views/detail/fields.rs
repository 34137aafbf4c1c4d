//! The fields that a task has, and the way to the others.

use handler_domain::command::placing::Held;
use handler_domain::command::{Operation, TaskEdit};
use handler_domain::field::{FieldKind, TaskField};
use handler_domain::query::visits::Visit;
use handler_domain::{Book, Id};
use handler_layout::form;
use leptos::prelude::*;

use crate::controls::{Button, Editor, EditorKind, EditorText, Labelled};
use crate::platform::Draft;
use crate::platform::dom::focus;
use crate::state::{Tasks, Workspace};

/// The id of a field's control.
pub fn field_id(field: TaskField) -> String {
    format!("field-{}", field.name())
}

fn is_typed_in_place(field: TaskField) -> bool {
    matches!(field.kind(), FieldKind::Line(_))
}

#[component]
pub(super) fn Fields(workspace: Workspace, id: Id) -> impl IntoView {
    let tasks = workspace.tasks;
    let lang = tasks.lang();
    let task = untrack(|| tasks.read(|book| book.existing(id)));
    let all = StoredValue::new(task.map(|task| form::rows(&task)).unwrap_or_default());
    let is_appointment = tasks.watch(move |book| Ok(book.existing(id)?.is_appointment()));
    // A box stays once it is there, so that it never vanishes under the person's hands.
    let has_draft = |field: &TaskField| {
        is_typed_in_place(*field)
            && Draft::new(&id.to_string(), &field_id(*field))
                .text()
                .is_some()
    };
    let boxes = RwSignal::new(
        all.get_value()
            .into_iter()
            .filter(has_draft)
            .collect::<Vec<_>>(),
    );
    let shown: Memo<Vec<TaskField>> = Memo::new(move |earlier: Option<&Vec<TaskField>>| {
        let is_shown = |&field: &TaskField| {
            let is_set = tasks
                .read(|book| form::shown(book, &*book.existing(id)?, field))
                .flatten()
                .is_some();
            let had_a_box =
                is_typed_in_place(field) && earlier.is_some_and(|earlier| earlier.contains(&field));
            is_set || had_a_box || boxes.read().contains(&field)
        };
        all.get_value().into_iter().filter(is_shown).collect()
    });
    let offers_all = RwSignal::new(false);
    let offer = move |field: TaskField| {
        let add = move || {
            if is_typed_in_place(field) {
                boxes.write().push(field);
                focus(&format!("#{}", field_id(field)));
            } else {
                workspace.dialogs.ask(field, vec![id.into()]);
            }
        };
        view! { <Button label=format!("+ {}", field.label().heading(lang)) on_click=add /> }
    };
    let offered = move || {
        let is_offered = |field: &TaskField| {
            !shown.read().contains(field)
                && form::applies(*field, is_appointment.get())
                && (offers_all.get() || form::is_usual(*field))
        };
        all.get_value()
            .into_iter()
            .filter(is_offered)
            .collect::<Vec<_>>()
    };
    let row = move |field: TaskField| {
        if is_typed_in_place(field) {
            let editor = view! { <FieldEditor tasks id field kind=EditorKind::Line /> };
            view! { <Labelled id=field_id(field) label=field.label().heading(lang)>{editor}</Labelled> }.into_any()
        } else {
            view! { <PickedField workspace held=id.into() field /> }.into_any()
        }
    };
    view! {
        <div class="fields"><For each=move || shown.get() key=TaskField::clone children=row /></div>
        <div class="tools unset">
            <For each=offered key=TaskField::clone children=offer />
            <Show when=move || !offers_all.get()>
                <Button label=lang.pick("More…", "ほかの項目…") class="quiet" on_click=move || offers_all.set(true) />
            </Show>
        </div>
    }
}

/// A field's value, on a button that opens its picker.
#[component]
pub(super) fn PickedField(workspace: Workspace, held: Held, field: TaskField) -> impl IntoView {
    let tasks = workspace.tasks;
    let shown = tasks.watch(move |book| {
        let task = Visit::of(&book.existing(held.task)?, held.occurrence).as_task();
        let is_late = field == TaskField::Due && task.is_overdue(book.today);
        let label = form::label(field, task.is_appointment(), book.lang);
        Ok((
            label,
            form::shown(book, &task, field)?.unwrap_or_default(),
            is_late,
        ))
    });
    view! {
        <button type="button" class="field" id=field_id(field) on:click=move |_| workspace.dialogs.ask(field, vec![held])>
            <span class="muted">{move || shown.get().0}</span>
            " "
            <span class="value" class:late=move || shown.read().2>{move || shown.get().1}</span>
        </button>
    }
}

#[component]
pub(super) fn FieldEditor(
    tasks: Tasks,
    id: Id,
    field: TaskField,
    kind: EditorKind,
) -> impl IntoView {
    let lang = tasks.lang();
    let load = move |book: &Book| {
        let task = book.existing(id)?;
        Ok(EditorText {
            text: form::text(book, &task, field),
            opened: Some(task.version()),
        })
    };
    let save = move |edited: EditorText| {
        let edit = TaskEdit {
            opened: edited.opened,
            ..TaskEdit::of_words(field, &edited.text)
        };
        Operation::update_each(&[id], &edit)
    };
    view! {
        <Editor
            tasks
            id=field_id(field)
            subject=id.to_string()
            name=field.label().heading(lang)
            placeholder=field.entry().example.text(lang)
            kind
            load
            save
        />
    }
}
