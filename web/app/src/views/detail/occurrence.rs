//! What can be done to one occurrence, and to a task's place in the schedule.

use handler_domain::command::Operation;
use handler_domain::command::placing::Held;
use handler_domain::field::TaskField;
use handler_domain::query::export;
use handler_domain::{Book, Id};
use leptos::prelude::*;

use super::fields::PickedField;
use crate::controls::{Button, Hint, Section, trying};
use crate::state::{Parameter, Tasks, Workspace, save_file};

/// It stands in for the task's detail, whose fields are those of the present occurrence.
#[component]
pub(super) fn OneOccurrence(workspace: Workspace, held: Held) -> impl IntoView {
    let Workspace { tasks, router, .. } = workspace;
    let (lang, id) = (tasks.lang(), held.task);
    let task = untrack(|| tasks.read(|book| book.existing(id)));
    let title = task
        .as_ref()
        .map(|task| task.title.clone())
        .unwrap_or_default();
    let can_be_done = task.is_some_and(|task| !task.is_appointment());
    let settle = move |operation: Operation| {
        tasks.dispatch(operation);
        workspace.close_detail();
    };
    let done = can_be_done.then(|| {
        view! { <Button label=lang.pick("Done", "完了") on_click=move || settle(held.completed()) /> }
    });
    view! {
        <h1 class="panel-title">{title}</h1>
        <Section title=lang.pick("One occurrence", "繰り返しの1回分")>
            <Hint text=lang.pick("What you do here leaves the others as they are.", "ここでの変更は、ほかの回には影響しません。") />
            <div class="fields"><PickedField workspace held field=TaskField::Due /></div>
            <div class="tools">
                {done}
                <Button label=lang.pick("Skip this one", "この回をスキップ") on_click=move || settle(held.skipped()) />
                <a class="button" href=move || router.href_with(Parameter::Occurrence, "")>
                    {lang.pick("All occurrences", "繰り返し全体を開く")}
                </a>
            </div>
        </Section>
    }
}

#[component]
pub(super) fn ScheduleActions(tasks: Tasks, id: Id) -> impl IntoView {
    let lang = tasks.lang();
    let standing = tasks.watch(move |book| {
        let task = book.existing(id)?;
        let is_dated = task.status.is_open() && task.due.or(task.plan).is_some();
        Ok((is_dated, task.is_open() && task.repeat().is_some()))
    });
    let save = move || {
        trying(tasks, async move {
            let alone = |book: &Book| export::parcel_of(book, &[book.existing(id)?]);
            save_file(tasks, "events", "event.ics", &alone).await?;
            tasks.toasts.say(lang.pick(
                "Open event.ics to add it to your calendar.",
                "event.ics を開くと、カレンダーに追加できます。",
            ));
            Ok(())
        });
    };
    let skip = move || tasks.dispatch(Held::from(id).skipped());
    move || {
        let (is_dated, repeats) = standing.get();
        let skip = repeats.then(|| view! { <Button label=lang.pick("Skip this one", "この回をスキップ") on_click=skip /> });
        is_dated.then(|| {
            view! {
                <div class="tools">
                    {skip}
                    <Button label=lang.pick("Save to calendar", "カレンダーに保存") on_click=save />
                </div>
            }
        })
    }
}
