//! A link or a text that another app shared. Any site can send a person to that address, so it is never added unasked.

use handler_domain::command::{Operation, TaskEdit};
use handler_layout::links;
use leptos::prelude::*;

use super::answer_box::AnswerBox;
use crate::controls::Button;
use crate::platform::imports;
use crate::platform::spawn;
use crate::state::{Dialog, Workspace};

fn shared() -> Option<TaskEdit> {
    let [title, text, url] = ["title", "text", "url"].map(imports::shared);
    links::shared(&title, &text, &url)
}

pub fn offer_shared(workspace: Workspace) {
    if shared().is_some() {
        workspace.dialogs.open(Dialog::Shared);
    }
}

#[component]
pub fn Shared(workspace: Workspace) -> impl IntoView {
    let Workspace { tasks, dialogs, .. } = workspace;
    let lang = tasks.lang();
    let edit = shared().unwrap_or_default();
    let title = RwSignal::new(edit.title.clone().unwrap_or_default());
    let notes = edit.description.clone().filter(|notes| !notes.is_empty());
    let edit = StoredValue::new(edit);
    on_cleanup(imports::forget_shared);
    let add = move || {
        if title.read().trim().is_empty() {
            return;
        }
        let operation = Operation::Add(vec![TaskEdit {
            title: Some(title.get()),
            ..edit.get_value()
        }]);
        dialogs.close();
        spawn(async move {
            if let Some(written) = tasks.run(operation).await {
                workspace.reveal_added(&written);
            }
        });
    };
    view! {
        <AnswerBox
            name=lang.pick("Title", "タイトル")
            typed=title
            on_enter=add
        />
        {notes.map(|notes| view! { <pre>{notes}</pre> })}
        <div class="tools end">
            <Button label=lang.pick("Cancel", "キャンセル") on_click=move || dialogs.close() />
            <Button label=lang.pick("Add", "追加") class="primary" on_click=add />
        </div>
    }
}
