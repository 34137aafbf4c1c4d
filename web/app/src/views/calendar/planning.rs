//! "Plan my week": a proposal that is looked at on the timetable before it is saved.

use chrono::NaiveDate;
use handler_domain::command::placing;
use handler_domain::text::plural;
use handler_domain::time::Minutes;
use handler_layout::calendar::Zoom;
use handler_layout::timetable::{self, Timetable};
use leptos::prelude::*;

use crate::controls::{Button, Choice, Hint, Select};
use crate::state::{Tasks, Workspace};

/// A week that is over has none.
#[component]
pub(super) fn PlanButton(
    tasks: Tasks,
    at: Memo<NaiveDate>,
    proposing: RwSignal<Option<Minutes>>,
) -> impl IntoView {
    let is_ahead =
        tasks.watch(move |book| Ok(Zoom::Week.period(book, at.get()).last >= book.today));
    let propose = move || proposing.set(tasks.read(|book| Ok(book.routine.hours)));
    view! {
        <Show when=move || is_ahead.get() && proposing.get().is_none()>
            <Button label=tasks.lang().pick("Plan my week", "この週の計画を立てる") on_click=propose />
        </Show>
    }
}

#[component]
pub(super) fn Proposal(
    workspace: Workspace,
    at: Memo<NaiveDate>,
    proposing: RwSignal<Option<Minutes>>,
    table: Memo<Timetable>,
) -> impl IntoView {
    let Workspace { tasks, router, .. } = workspace;
    let lang = tasks.lang();
    let hours = move || proposing.get().unwrap_or_default();
    let summary = move || match table.read().changes {
        0 => tr!(
            lang,
            "No plan would change.",
            "変更する実行日はありません。"
        ),
        count => {
            let s = plural(count);
            tr!(
                lang,
                "A proposal for {count} task{s}, not saved yet.",
                "{count}件の実行日の提案です。まだ保存していません。"
            )
        }
    };
    let apply = move || {
        tasks.make(|book| {
            let week = Zoom::Week.period(book, at.get());
            let proposal = timetable::proposal(book, router.project().as_deref(), week, hours())?;
            Ok(proposal.as_ref().and_then(placing::accept))
        });
        proposing.set(None);
    };
    let caveat = |text: String| view! { <Hint text /> };
    view! {
        <Show when=move || proposing.get().is_some()>
            <div class="proposal">
                <div class="tools">
                    <span class="grow" role="status">{summary}</span>
                    <Select
                        id="proposal-hours"
                        name=lang.pick("Hours a day", "1日の作業時間")
                        choices=move || Choice::day_hours(hours(), lang)
                        value=move || hours().0.to_string()
                        on_pick=move |minutes: String| proposing.set(minutes.parse().ok().map(Minutes))
                    />
                    <Button label=lang.pick("Apply", "この計画にする") class="primary" on_click=apply />
                    <Button label=lang.pick("Cancel", "やめる") on_click=move || proposing.set(None) />
                </div>
                {move || table.read().caveats.iter().cloned().map(caveat).collect_view()}
            </div>
        </Show>
    }
}
