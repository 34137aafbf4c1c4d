//! Edits several tasks at once.

use handler_domain::field::TaskField;
use leptos::prelude::*;

use crate::controls::{Button, SignButton};
use crate::state::Workspace;

const FIELDS: [TaskField; 5] = [
    TaskField::Due,
    TaskField::Project,
    TaskField::Priority,
    TaskField::Status,
    TaskField::Tags,
];

#[component]
pub fn SelectionBar(workspace: Workspace) -> impl IntoView {
    view! {
        <Show when=move || workspace.selection.count() != 0>
            <Tools workspace />
        </Show>
    }
}

#[component]
fn Tools(workspace: Workspace) -> impl IntoView {
    let selection = workspace.selection;
    let lang = workspace.tasks.lang();
    let field = move |field: TaskField| view! { <Button label=field.label().heading(lang) on_click=move || workspace.ask_for(field) /> };
    view! {
        <section class="selection" aria-label=lang.pick("Selection", "選択中のタスク")>
            <strong>{move || tr!(lang, "{} selected", "{}件を選択中", selection.count())}</strong>
            <Button label=lang.pick("Complete", "完了にする") on_click=move || workspace.tick_targets() />
            <Button label=lang.pick("Delete", "削除") on_click=move || workspace.delete_targets() />
            <div class="tools">{FIELDS.map(field)}</div>
            <SignButton
                sign="×"
                name=lang.pick("Clear the selection", "選択を解除")
                on_click=move || selection.clear()
            />
        </section>
    }
}
