//! A project's name and colour, and putting it away.

use handler_domain::command::Operation;
use handler_domain::{Colour, ProjectInput};
use leptos::prelude::*;

use super::answer_box::AnswerBox;
use crate::controls::{Button, Hint};
use crate::state::Workspace;

#[component]
pub fn ProjectSettings(workspace: Workspace, name: String) -> impl IntoView {
    let Workspace { tasks, dialogs, .. } = workspace;
    let lang = tasks.lang();
    let typed = RwSignal::new(name.clone());
    let name = StoredValue::new(name);
    let project = tasks.watch(move |book| Ok(book.project_named(&name.read_value()).ok().cloned()));
    let merges_into = tasks.watch(move |book| {
        let other = book.project_named(typed.read().trim()).ok();
        Ok(other
            .filter(|other| project.get().is_some_and(|own| own.id != other.id))
            .map(|other| other.name.clone()))
    });
    let set = move |input: ProjectInput| {
        let name = name.get_value();
        dialogs.close();
        tasks.dispatch(Operation::SetProject(ProjectInput { name, ..input }));
    };
    let save = move || match typed.get() {
        same if same == name.get_value() => dialogs.close(),
        other => set(ProjectInput {
            rename: Some(other),
            ..ProjectInput::default()
        }),
    };
    let warning = move || {
        let other = merges_into.get()?;
        let text = tr!(
            lang,
            "“{other}” exists. Taking its name merges the two projects, with all their tasks.",
            "「{other}」はすでにあります。同じ名前にすると、タスクごと1つのプロジェクトに統合されます。"
        );
        Some(view! { <p class="notice warning" role="status">{text}</p> })
    };
    let swatch = move |&colour: &Colour| {
        let label = colour.entry().label.heading(lang);
        view! {
            <button
                type="button"
                data-colour=colour.entry().name
                aria-label=label.clone()
                title=label
                aria-pressed=move || project.get().is_some_and(|own| own.colour == colour).to_string()
                on:click=move |_| tasks.dispatch(Operation::SetColour(name.get_value(), colour))
            />
        }
    };
    let is_archived = project.get().is_some_and(|own| own.archived);
    let archive = move || {
        set(ProjectInput {
            archived: Some(!is_archived),
            ..ProjectInput::default()
        })
    };
    let archive_label = if is_archived {
        lang.pick("Unarchive", "アーカイブ解除")
    } else {
        lang.pick("Archive", "アーカイブ")
    };
    let save_label = move || match merges_into.get() {
        Some(_) => lang.pick("Merge", "統合する"),
        None => lang.pick("Save", "保存"),
    };
    view! {
        <AnswerBox
            name=lang.pick("Name", "名前")
            typed
            on_enter=save
        />
        {warning}
        <div class="swatches" role="group" aria-label=lang.pick("Colour", "色")>
            {Colour::ALL.iter().map(swatch).collect_view()}
        </div>
        <Hint text=lang.pick(
            "An archived project keeps its tasks, but they are listed only on its own page.",
            "アーカイブしてもタスクは残りますが、このプロジェクトのページにだけ表示されます。",
        ) />
        <div class="tools end">
            <Button label=archive_label on_click=archive />
            {move || view! { <Button label=save_label() class="primary" on_click=save /> }}
        </div>
    }
}
