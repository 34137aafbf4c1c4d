//! Edits several tasks at once.

use handler_domain::command::TaskEdit;
use handler_domain::field::TaskField;
use leptos::prelude::*;

use crate::controls::{Button, Choice, Select, SignButton, TextBox};
use crate::state::Workspace;

/// The id of the control that sets a field of them all.
pub fn control_id(field: TaskField) -> String {
    format!("all-{}", field.name())
}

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
    let setter = move |field: TaskField| {
        move |words: String| workspace.edit_targets(&TaskEdit::of_words(field, &words))
    };
    let select = move |field: TaskField, choices: Vec<Choice>| {
        let name = field.label().heading(lang);
        let choices = Choice::none_or(&name, choices);
        view! { <Select id=control_id(field) name choices value="" on_pick=setter(field) /> }
    };
    let entry = move |field: TaskField, name: &'static str| {
        view! { <TextBox id=control_id(field) name on_enter=setter(field) /> }
    };
    view! {
        <section class="selection" aria-label=lang.pick("Selection", "選択中のタスク")>
            <strong>{move || tr!(lang, "{} selected", "{}件を選択中", selection.count())}</strong>
            <Button
                label=lang.pick("Complete", "完了にする")
                on_click=move || workspace.tick_targets()
            />
            {select(TaskField::Status, Choice::statuses(lang))}
            {select(TaskField::Priority, Choice::priorities(lang))}
            {entry(TaskField::Due, lang.pick("Due: fri, +1w", "期限: 金曜、+1w"))}
            {entry(TaskField::Project, lang.pick("Project", "プロジェクト"))}
            {entry(TaskField::Tags, lang.pick("Tags: +a,-b", "タグ: +a,-b"))}
            <Button
                label=lang.pick("Delete", "削除")
                on_click=move || workspace.delete(workspace.targets())
            />
            <SignButton
                sign="×"
                name=lang.pick("Clear the selection", "選択を解除")
                on_click=move || selection.clear()
            />
        </section>
    }
}
