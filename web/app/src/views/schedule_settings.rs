//! The hours of a working day, and reminders.

use handler_domain::text::capitalised;
use handler_domain::time::{Minutes, Reminder};
use handler_domain::{Book, Lang, Result};
use leptos::prelude::*;

use crate::controls::{Button, Choice, Hint, Section, Setting};
use crate::platform::{imports, spawn};
use crate::state::Tasks;

const LEADS: [u32; 6] = [0, 5, 10, 15, 30, 60];

#[component]
pub(super) fn ScheduleSettings(tasks: Tasks) -> impl IntoView {
    let lang = tasks.lang();
    view! {
        <Section title=lang.pick("Schedule", "予定と通知")>
            <div class="fields">
                <Setting
                    tasks
                    id="day-hours"
                    label=lang.pick("Hours in a working day", "1日の作業時間")
                    choices=tasks.watch(|book| Ok(Choice::day_hours(book.routine.hours, book.lang)))
                    get=|book| book.routine.hours.0.to_string()
                    set=|edit, minutes| edit.day_hours = minutes.parse().ok().map(Minutes)
                />
                <Setting
                    tasks
                    id="default-reminder"
                    label=lang.pick("Remind of timed items", "時刻のある項目の通知")
                    choices=tasks.watch(reminders)
                    get=|book| book.routine.reminder.unwrap_or(Reminder::Off).text(Lang::En)
                    set=|edit, words| edit.remind = Some(words.to_owned())
                />
            </div>
            <Permission lang />
        </Section>
    }
}

fn reminders(book: &Book) -> Result<Vec<Choice>> {
    let mut all = vec![Reminder::Off];
    all.extend(LEADS.map(|minutes| Reminder::Before(Minutes(minutes))));
    all.extend(book.routine.reminder.filter(|own| !all.contains(own)));
    let choice = |reminder: Reminder| {
        Choice::new(
            reminder.text(Lang::En),
            capitalised(&reminder.text(book.lang)),
        )
    };
    Ok(all.into_iter().map(choice).collect())
}

#[component]
fn Permission(lang: Lang) -> impl IntoView {
    let permission = RwSignal::new(imports::may_notify());
    let ask = move || {
        spawn(async move {
            imports::ask_to_notify().await.ok();
            permission.try_set(imports::may_notify());
        });
    };
    let limits = lang.pick(
        "A reminder rings only while this page is open, or while Handler runs on a computer. On a phone, save the task to your calendar instead.",
        "通知が届くのは、このページを開いている間か、パソコンでHandlerが動いている間だけです。スマートフォンでは、タスクをカレンダーに保存してください。",
    );
    let state = move || match permission.get().as_str() {
        "granted" => ().into_any(),
        "denied" => {
            let text = lang.pick(
                "This browser blocks notifications, so reminders show only in the page.",
                "このブラウザでは通知がブロックされているため、ページ内にだけ表示します。",
            );
            view! { <Hint text /> }.into_any()
        }
        _ => {
            let label = lang.pick("Allow notifications", "ブラウザの通知を許可する");
            view! { <Button label on_click=ask /> }.into_any()
        }
    };
    view! {
        <Hint text=limits />
        {state}
    }
}
