//! The frame of every dialog. Escape, the cross and a press outside all cancel.

use handler_domain::field::TaskField;
use leptos::ev::{Event, MouseEvent};
use leptos::html;
use leptos::prelude::*;

use super::answering::Answering;
use super::date::DateControl;
use super::invitation::Invitation;
use super::list::ListPicker;
use super::palette::{Palette, ShortcutSheet};
use super::project::ProjectSettings;
use super::repeat::RepeatEditor;
use super::shared::Shared;
use crate::controls::SignButton;
use crate::frame::navigation::{LinkState, Links};
use crate::platform::dom::target;
use crate::state::{Dialog, Syncing, Workspace};

#[component]
pub fn OpenDialog(workspace: Workspace, syncing: Syncing) -> impl IntoView {
    move || {
        let dialog = workspace.dialogs.current()?;
        Some(untrack(|| draw(workspace, syncing, dialog)))
    }
}

fn draw(workspace: Workspace, syncing: Syncing, dialog: Dialog) -> AnyView {
    let lang = workspace.tasks.lang();
    let framed = |id: &'static str, title: String, content: AnyView| {
        view! { <Modal workspace id title>{content}</Modal> }.into_any()
    };
    match dialog {
        Dialog::Palette => framed(
            "palette",
            tr!(lang, "Command palette", "コマンドパレット"),
            view! { <Palette workspace /> }.into_any(),
        ),
        Dialog::Shortcuts => framed(
            "sheet",
            tr!(lang, "Keyboard shortcuts", "キーボードショートカット"),
            view! { <ShortcutSheet lang /> }.into_any(),
        ),
        Dialog::More => framed(
            "more",
            tr!(lang, "More", "その他"),
            view! { <nav><Links workspace has_tabs=true /><LinkState lang syncing /></nav> }
                .into_any(),
        ),
        Dialog::Shared => framed(
            "shared",
            tr!(lang, "Add as a task", "タスクとして追加"),
            view! { <Shared workspace /> }.into_any(),
        ),
        Dialog::Invitation(offered) => framed(
            "invitation",
            tr!(
                lang,
                "Sync with this storage?",
                "この保存先と同期しますか？"
            ),
            view! { <Invitation workspace syncing offered /> }.into_any(),
        ),
        Dialog::Project(name) => framed(
            "project-settings",
            tr!(lang, "Edit the project", "プロジェクトを編集"),
            view! { <ProjectSettings workspace name /> }.into_any(),
        ),
        Dialog::Field(question) => {
            let field = question.field;
            let answering = Answering::new(workspace, question);
            let control = match field {
                TaskField::Due | TaskField::Start | TaskField::Plan => {
                    view! { <DateControl answering /> }.into_any()
                }
                TaskField::Repeat => view! { <RepeatEditor answering /> }.into_any(),
                _ => view! { <ListPicker answering /> }.into_any(),
            };
            framed("picker", answering.title(), control)
        }
    }
}

#[component]
fn Modal(
    workspace: Workspace,
    id: &'static str,
    title: String,
    children: Children,
) -> impl IntoView {
    let dialogs = workspace.dialogs;
    let node = NodeRef::<html::Dialog>::new();
    node.on_load(|dialog| {
        dialog.show_modal().ok();
    });
    // The second click of a double one may land on the backdrop that the first brought up.
    let on_press = move |event: MouseEvent| {
        if event.detail() < 2 && target(&event).is_some_and(|own| own.id() == id) {
            dialogs.close();
        }
    };
    view! {
        <dialog id=id node_ref=node aria-labelledby="dialog-title" on:cancel=move |_: Event| dialogs.close() on:click=on_press>
            <div class="dialog-body">
                <div class="dialog-top">
                    <h2 id="dialog-title">{title}</h2>
                    <SignButton sign="×" name=workspace.tasks.lang().pick("Close", "閉じる") on_click=move || dialogs.close() />
                </div>
                {children()}
            </div>
        </dialog>
    }
}
