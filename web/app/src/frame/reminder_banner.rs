//! The reminders that wait for an answer.

use leptos::prelude::*;

use crate::controls::{Button, SignButton};
use crate::state::{Reminders, Ringing, Workspace};

#[component]
pub fn ReminderBanner(workspace: Workspace, reminders: Reminders) -> impl IntoView {
    let waiting = workspace.tasks.watch(move |book| reminders.waiting(book));
    let draw = move |ringing: Ringing| view! { <Reminder workspace reminders ringing /> };
    view! {
        <Show when=move || !waiting.read().is_empty()>
            <div class="reminders" role="alert">
                {move || waiting.get().into_iter().map(draw).collect_view()}
            </div>
        </Show>
    }
}

#[component]
fn Reminder(workspace: Workspace, reminders: Reminders, ringing: Ringing) -> impl IntoView {
    let lang = workspace.tasks.lang();
    let Ringing {
        reference,
        title,
        occasion,
        ..
    } = ringing.clone();
    let kind = if ringing.is_late {
        lang.pick("Missed reminder", "見逃した通知")
    } else {
        lang.pick("Reminder", "通知")
    };
    let can_be_done = ringing.can_be_done;
    let ringing = StoredValue::new(ringing);
    let answer = move |act: fn(Reminders, &Ringing)| move || act(reminders, &ringing.get_value());
    let done = can_be_done.then(
        || view! { <Button label=lang.pick("Done", "完了") on_click=answer(Reminders::finish) /> },
    );
    view! {
        <p class="banner">
            <a class="grow" href=move || workspace.router.task_href(&reference)>
                <span class="muted">{format!("{kind} · {occasion} ")}</span>
                {title}
            </a>
            {done}
            <Button label=lang.pick("Snooze", "スヌーズ") on_click=answer(Reminders::snooze) />
            <SignButton sign="×" name=lang.pick("Dismiss", "閉じる") on_click=answer(Reminders::dismiss) />
        </p>
    }
}
