use chrono::NaiveDate;
use handler_domain::command::Erasable;
use handler_domain::command::moves::Direction;
use handler_domain::field::TaskField;
use handler_domain::query::conflicts;
use handler_domain::{Id, Lang};
use handler_layout::face::Face;
use leptos::prelude::*;

use super::description::Description;
use super::fields::{FieldEditor, Fields};
use super::occurrence::{OneOccurrence, ScheduleActions};
use super::past::{Origin, TaskHistory};
use super::related::Related;
use crate::controls::{Button, Conflicts, EditorKind, Erase, Hint, Section, SignButton, TickBox};
use crate::platform::{Draft, dom};
use crate::state::{Parameter, Router, Tasks, Workspace};

#[derive(Clone, PartialEq)]
enum Subject {
    Live(Id),
    Deleted(Id),
    Erased(Id),
    /// With the reason.
    Missing(String),
}

impl Subject {
    /// Once found, it stays this task even if its number comes to need a suffix.
    fn find(tasks: Tasks, reference: &str, earlier: Option<&Self>) -> Self {
        let task = tasks.try_read(|book| match earlier {
            Some(Self::Live(id) | Self::Deleted(id) | Self::Erased(id)) => book.existing(*id),
            Some(Self::Missing(_)) | None => book.resolve(reference),
        });
        match task {
            Ok(Some(task)) if task.is_erased() => Self::Erased(task.id),
            // Were the box to vanish under the person's hands, their next keys would be commands.
            Ok(Some(task))
                if earlier == Some(&Self::Live(task.id))
                    && dom::find("aside :is(.editor, .entry):focus").is_some() =>
            {
                Self::Live(task.id)
            }
            Ok(Some(task)) if task.deleted => Self::Deleted(task.id),
            Ok(Some(task)) => Self::Live(task.id),
            Ok(None) => Self::Missing("…".to_owned()),
            Err(error) => Self::Missing(tasks.explain(&error)),
        }
    }
}

#[component]
pub fn Detail(
    workspace: Workspace,
    reference: String,
    occurrence: Option<NaiveDate>,
) -> impl IntoView {
    let Workspace { tasks, router, .. } = workspace;
    let lang = tasks.lang();
    let left_a_box = Trigger::new();
    let subject = Memo::new(move |earlier| {
        left_a_box.track();
        Subject::find(tasks, &reference, earlier)
    });
    let content = move || {
        match subject.get() {
        Subject::Live(id) if let Some(date) = occurrence => view! {
                <div class="panel-top"><span class="grow" /><Close lang router /></div>
                <OneOccurrence tasks router id date />
            }
            .into_any(),
            Subject::Live(id) => view! { <LiveTask workspace id /> }.into_any(),
        Subject::Deleted(id) => view! { <DeletedTask tasks router id /> }.into_any(),
        Subject::Erased(id) => view! {
            <div class="panel-top"><span class="grow" /><Close lang router /></div>
            <Hint text=lang.pick("This task was erased for good.", "このタスクは完全に消去されています。") />
            <TaskHistory tasks router id />
        }
        .into_any(),
        Subject::Missing(text) => view! {
            <div class="panel-top"><Close lang router /></div>
            <Hint text />
        }
        .into_any(),
    }
    };
    view! { <aside aria-label=lang.pick("Task detail", "タスクの詳細") on:focusout=move |_| left_a_box.notify()>{content}</aside> }
}

#[component]
fn Close(lang: Lang, router: Router) -> impl IntoView {
    let name = lang.pick("Close", "閉じる");
    view! { <SignButton sign="×" name on_click=move || router.set(Parameter::Task, "") /> }
}

#[component]
fn DeletedTask(tasks: Tasks, router: Router, id: Id) -> impl IntoView {
    let lang = tasks.lang();
    let face = tasks.watch(move |book| Face::of(book, id));
    let has_draft = Draft::all().iter().any(|(own, _)| *own == id);
    view! {
        <div class="panel-top">
            <span class="muted grow">{move || face.read().label()}</span>
            <Close lang router />
        </div>
        <Section title=face.get_untracked().title>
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
    view! {
        <div class="panel-top">
            <span class="muted grow">{move || face.read().label()}</span>
            <SignButton
                sign="↑"
                name=lang.pick("Move up", "上へ移動")
                on_click=move || tasks.step_order(id, Direction::Back)
            />
            <SignButton
                sign="↓"
                name=lang.pick("Move down", "下へ移動")
                on_click=move || tasks.step_order(id, Direction::Forward)
            />
            <Button
                label=lang.pick("Delete", "削除")
                class="quiet"
                on_click=move || workspace.delete(vec![id])
            />
            <Close lang router />
        </div>
        <div class="panel-title">
            <TickBox workspace id face />
            <FieldEditor tasks id field=TaskField::Title kind=EditorKind::Title />
        </div>
        <TaskConflicts tasks id />
        <Fields tasks id />
        <ScheduleActions tasks id />
        <Description tasks id />
        <Related workspace id />
        <Origin tasks id />
        <TaskHistory tasks router id />
        <Erase tasks subject=Erasable::Task(id.into()) />
    }
}

#[component]
fn TaskConflicts(tasks: Tasks, id: Id) -> impl IntoView {
    view! { <Conflicts tasks find=move |book| Ok(conflicts::in_version(&book.existing(id)?.version())) /> }
}
