//! A control for each entry of the field table, by its kind.

use handler_domain::command::{Operation, TaskEdit};
use handler_domain::field::{FieldKind, TaskField};
use handler_domain::{Book, Id, Result, Value};
use handler_layout::face::WAITING_SIGN;
use handler_layout::form;
use leptos::ev::Event;
use leptos::prelude::*;

use crate::controls::{Choice, Editor, EditorKind, EditorText, Labelled, PROJECT_NAMES, Select};
use crate::platform::dom::target_value;
use crate::state::Tasks;

/// The id of a field's control.
pub fn field_id(field: TaskField) -> String {
    format!("field-{}", field.name())
}

#[component]
pub(super) fn Fields(tasks: Tasks, id: Id) -> impl IntoView {
    // Read once, since drawing the controls again would lose what is being typed.
    let task = untrack(|| tasks.read(|book| book.existing(id)));
    let fields = task.map(|task| form::rows(&task)).unwrap_or_default();
    let is_appointment = tasks.watch(move |book| Ok(book.existing(id)?.is_appointment()));
    let row = |field| view! { <FieldRow tasks id field is_appointment /> };
    view! { <div class="fields">{fields.into_iter().map(row).collect_view()}</div> }
}

#[component]
fn FieldRow(tasks: Tasks, id: Id, field: TaskField, is_appointment: Memo<bool>) -> impl IntoView {
    let lang = tasks.lang();
    let select =
        |choices: Signal<Vec<Choice>>| view! { <FieldSelect tasks id field choices /> }.into_any();
    let dated =
        |picker_name: &'static str| view! { <DateField tasks id field picker_name /> }.into_any();
    let control = match field.kind() {
        FieldKind::Status => select(Choice::statuses(lang).into()),
        FieldKind::Priority => select(Choice::priorities(lang).into()),
        FieldKind::Milestone => select(tasks.watch(milestones).into()),
        FieldKind::Appointment => select(
            Choice::none_or(
                lang.pick("No: a task", "いいえ（タスク）"),
                [Choice::new(
                    "yes",
                    lang.pick("Yes: it happens", "はい（予定）"),
                )],
            )
            .into(),
        ),
        FieldKind::Plan => dated(lang.pick("Pick the day to do it", "やる日を選ぶ")),
        FieldKind::Start => dated(lang.pick("Pick the first day", "初日を選ぶ")),
        FieldKind::Due => dated(lang.pick("Pick the day", "日付を選ぶ")),
        FieldKind::Line(_) | FieldKind::Title | FieldKind::Description | FieldKind::Quote => {
            view! { <FieldEditor tasks id field kind=EditorKind::Line /> }.into_any()
        }
        FieldKind::Project
        | FieldKind::Repeat
        | FieldKind::Estimate
        | FieldKind::Remind
        | FieldKind::Tags
        | FieldKind::Parent
        | FieldKind::After => {
            view! { <FieldEditor tasks id field kind=EditorKind::Parsed /> }.into_any()
        }
    };
    let label = move || match field {
        TaskField::WaitingOn => format!("{WAITING_SIGN} {}", field.label().heading(lang)),
        TaskField::Due if is_appointment.get() => tr!(lang, "When", "日時"),
        _ => field.label().heading(lang),
    };
    view! {
        <div hidden=move || !form::applies(field, is_appointment.get())>
            <Labelled id=field_id(field) label>{control}</Labelled>
        </div>
    }
}

fn milestones(book: &Book) -> Result<Vec<Choice>> {
    let mut choices = Vec::new();
    for milestone in book.milestones()? {
        choices.push(Choice::new(book.label(&milestone)?, &milestone.title));
    }
    Ok(Choice::none_or(book.lang.pick("None", "なし"), choices))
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
            text: form::words(book, &task, field)?,
            opened: Some(task.version()),
        })
    };
    let save = move |edited: EditorText| {
        let edit = TaskEdit {
            opened: edited.opened,
            ..form::edit(field, &edited.text)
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
            suggestions=(field == TaskField::Project).then_some(PROJECT_NAMES)
            kind
            load
            save
        />
    }
}

#[component]
fn FieldSelect(
    tasks: Tasks,
    id: Id,
    field: TaskField,
    choices: Signal<Vec<Choice>>,
) -> impl IntoView {
    let value = move || {
        let words = tasks.read(|book| form::words(book, &*book.existing(id)?, field));
        words.unwrap_or_default()
    };
    let on_pick = move |value: String| tasks.edit(&[id], &TaskEdit::of_words(field, &value));
    let name = field.label().heading(tasks.lang());
    view! { <Select id=field_id(field) name choices value on_pick /> }
}

/// A date in words, beside a picker that moves its day and keeps its time.
#[component]
fn DateField(tasks: Tasks, id: Id, field: TaskField, picker_name: &'static str) -> impl IntoView {
    let present = move || match tasks.read(|book| book.existing(id))?.value(field) {
        Value::Date(when) => Some(when),
        _ => None,
    };
    let on_pick = move |event: Event| {
        tasks.edit(&[id], &TaskEdit::of_words(field, &target_value(&event)));
    };
    let day = move || present().map_or_else(String::new, |when| when.date.to_string());
    view! {
        <div class="dated">
            <FieldEditor tasks id field kind=EditorKind::Parsed />
            <input type="date" aria-label=picker_name prop:value=day on:change=on_pick />
        </div>
    }
}
