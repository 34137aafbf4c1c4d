//! The box that adds tasks: above every view, or on a phone below it.

use handler_domain::command::Written;
use leptos::prelude::*;

use crate::controls::AddingBox;
use crate::platform::dom::focus;
use crate::platform::{Preference, spawn};
use crate::state::{Adding, Syncing, Workspace};

/// In a narrow window the detail takes its place.
pub fn focus_quick_add(workspace: Workspace) {
    if !workspace.viewport.has_room_for_detail() {
        workspace.close_detail();
    }
    focus("#quick-add");
}

#[component]
pub fn QuickAddBox(workspace: Workspace, syncing: Syncing) -> impl IntoView {
    let tasks = workspace.tasks;
    let lang = tasks.lang();
    let on_added = move |written: Written| {
        workspace.reveal_added(&written);
        // Now there is something worth keeping.
        if tasks.replica().position() == 1 {
            spawn(syncing.ask_to_keep_storage());
        }
    };
    let placeholder = lang.pick(
        "Add a task: Call the bank fri 3pm #Home p1",
        "タスクを追加: 明日15時に銀行へ電話 #家 p1",
    );
    view! {
        <div class="quick-add">
            <AddingBox
                tasks
                id="quick-add"
                name=lang.pick("Add task", "タスクを追加")
                placeholder
                adding=Adding::Task(workspace.router)
                kept_in=Preference::QuickAddText
                on_added
            />
        </div>
    }
}
