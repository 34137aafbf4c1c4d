use handler_domain::Id;
use handler_domain::command::moves::Direction;
use handler_domain::command::placing::Held;
use handler_domain::command::{Erasable, Operation};
use handler_domain::field::TaskField;
use handler_domain::query::conflicts;
use handler_layout::face::Face;
use handler_layout::links;
use leptos::prelude::*;

use super::description::Description;
use super::fields::{FieldEditor, Fields};
use super::occurrence::{OneOccurrence, ScheduleActions};
use super::past::{Origin, TaskHistory};
use super::related::Related;
use crate::controls::{Button, Conflicts, EditorKind, Erase, Hint, Section, SignButton, TickBox};
use crate::platform::{Draft, dom};
use crate::state::{Parameter, Tasks, Workspace};

#[derive(Clone, PartialEq)]
enum Subject {
    Live(Held),
    Deleted(Id),
    Erased(Id),
    /// With the reason.
    Missing(String),
}

impl Subject {
    fn find(workspace: Workspace, earlier: Option<&Self>) -> Self {
        let Workspace { tasks, router, .. } = workspace;
        let open = workspace.open();
        let task = tasks.try_read(|book| match open {
            Some(held) => book.existing(held.task),
            None => book.resolve(&router.get(Parameter::Task).unwrap_or_default()),
        });
        // Were the box to vanish under the person's hands, their next keys would be commands.
        let is_being_typed_in = |held: Held| {
            earlier == Some(&Self::Live(held)) && dom::is_focus_on("aside :is(.editor, .entry)")
        };
        match (task, open) {
            (Ok(Some(task)), _) if task.is_erased() => Self::Erased(task.id),
            (Ok(Some(task)), Some(held)) if task.deleted && !is_being_typed_in(held) => {
                Self::Deleted(task.id)
            }
            (Ok(_), Some(held)) => Self::Live(held),
            (Ok(_), None) => Self::Missing("…".to_owned()),
            (Err(error), _) => Self::Missing(tasks.explain(&error)),
        }
    }
}

#[component]
pub fn Detail(workspace: Workspace) -> impl IntoView {
    let Workspace { tasks, router, .. } = workspace;
    let lang = tasks.lang();
    let left_a_box = Trigger::new();
    let subject = Memo::new(move |earlier| {
        left_a_box.track();
        Subject::find(workspace, earlier)
    });
    Effect::new(move || {
        workspace.open();
        take_the_focus();
    });
    let erased = lang.pick(
        "This task was erased for good.",
        "このタスクは完全に消去されています。",
    );
    let content = move || match subject.get() {
        Subject::Live(held) if held.occurrence.is_some() => {
            view! { <Top workspace /> <OneOccurrence workspace held /> }.into_any()
        }
        Subject::Live(held) => view! { <LiveTask workspace id=held.task /> }.into_any(),
        Subject::Deleted(id) => view! { <DeletedTask workspace id /> }.into_any(),
        Subject::Erased(id) => {
            view! { <Top workspace /> <Hint text=erased /> <TaskHistory tasks router id /> }
                .into_any()
        }
        Subject::Missing(text) => view! { <Top workspace /> <Hint text /> }.into_any(),
    };
    view! {
        <aside
            tabindex="-1"
            aria-label=lang.pick("Task detail", "タスクの詳細")
            data-open=move || workspace.open().map(|held| held.task.to_string())
            on:focusout=move |_| left_a_box.notify()
        >
            {content}
        </aside>
    }
}

/// From wherever it would suggest another task.
fn take_the_focus() {
    if let Some(panel) = dom::find("aside") {
        panel.set_scroll_top(0);
    }
    request_animation_frame(|| {
        if !dom::is_focus_on(
            "aside *, dialog *, input:not([type=checkbox]), textarea, [aria-current=true] *",
        ) {
            dom::focus("aside");
        }
    });
}

/// Its children are further tools.
#[component]
fn Top(workspace: Workspace, #[prop(optional)] children: Option<Children>) -> impl IntoView {
    let tasks = workspace.tasks;
    let label = tasks.watch(move |book| {
        let face = workspace
            .open()
            .map(|held| Face::of(book, held))
            .transpose()?;
        Ok(face.map(|face| face.label()))
    });
    view! {
        <div class="panel-top">
            <span class="muted grow">{move || label.get()}</span>
            {children.map(|tools| tools())}
            <SignButton sign="×" name=tasks.lang().pick("Close", "閉じる") on_click=move || workspace.return_to_list() />
        </div>
    }
}

#[component]
fn DeletedTask(workspace: Workspace, id: Id) -> impl IntoView {
    let Workspace { tasks, router, .. } = workspace;
    let lang = tasks.lang();
    let title = untrack(|| tasks.read(|book| Ok(book.existing(id)?.title.clone())));
    let has_draft = Draft::all().iter().any(|(own, _)| *own == id);
    view! {
        <Top workspace />
        <Section title=title.unwrap_or_default()>
            <Hint text=lang.pick("This task is deleted.", "このタスクは削除されています。") />
            {has_draft.then(|| view! { <Hint text=lang.pick("What you were typing is kept, and comes back with it.", "入力中だった内容は残っており、復元すると戻ります。") /> })}
            <Button
                label=lang.pick("Restore", "復元")
                class="primary"
                on_click=move || tasks.restore(id)
            />
        </Section>
        <TaskConflicts tasks id />
        <TaskHistory tasks router id />
        <Erase tasks subject=Erasable::Task(id.into()) />
    }
}

#[component]
fn LiveTask(workspace: Workspace, id: Id) -> impl IntoView {
    let Workspace { tasks, router, .. } = workspace;
    let lang = tasks.lang();
    let face = tasks.watch(move |book| Face::of(book, id));
    let link = |address: &str| {
        let label = format!("{} ↗", links::site(address));
        view! { <a class="reference" href=address.to_owned() target="_blank" rel="noreferrer">{label}</a> }
    };
    view! {
        <Top workspace>
            <Show when=move || workspace.can_reorder(id)>
                <SignButton sign="↑" name=lang.pick("Move up", "上へ移動") on_click=move || workspace.step_order(id, Direction::Back) />
                <SignButton sign="↓" name=lang.pick("Move down", "下へ移動") on_click=move || workspace.step_order(id, Direction::Forward) />
            </Show>
            <Button
                label=lang.pick("Delete", "削除")
                class="quiet"
                on_click=move || tasks.dispatch(Operation::Delete(vec![id.into()]))
            />
        </Top>
        <div class="panel-title">
            <TickBox workspace held=id.into() face />
            <FieldEditor tasks id field=TaskField::Title kind=EditorKind::Title />
        </div>
        <div class="tools addresses">{move || links::addresses(&face.read().title).map(link).collect_view()}</div>
        <TaskConflicts tasks id />
        <Description tasks id />
        <Fields workspace id />
        <Related workspace id />
        <ScheduleActions tasks id />
        <Origin tasks id />
        <TaskHistory tasks router id />
        <Erase tasks subject=Erasable::Task(id.into()) />
    }
}

#[component]
fn TaskConflicts(tasks: Tasks, id: Id) -> impl IntoView {
    view! { <Conflicts tasks find=move |book| Ok(conflicts::in_version(&book.existing(id)?.version())) /> }
}
