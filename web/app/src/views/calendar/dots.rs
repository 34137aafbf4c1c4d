//! The month on a phone: dots, over the list of one day.

use chrono::{Datelike, NaiveDate};
use handler_domain::time::weekday_name;
use handler_layout::calendar::{self, Cell};
use handler_layout::dates;
use leptos::prelude::*;

use crate::controls::{Dot, Hint, Rows};
use crate::state::{Parameter, Workspace};

#[component]
pub(super) fn DottedMonth(workspace: Workspace, at: Memo<NaiveDate>) -> impl IntoView {
    let Workspace { tasks, router, .. } = workspace;
    let lang = tasks.lang();
    let cells = tasks.watch(move |book| {
        let cells = calendar::cells(book, router.project().as_deref(), at.get())?;
        Ok(cells
            .into_iter()
            .map(|cell| (dates::heading(book, cell.head.date), cell))
            .collect::<Vec<_>>())
    });
    let title = tasks.watch(move |book| Ok(dates::heading(book, at.get())));
    let lines = tasks.watch_list(move |book| {
        calendar::lines_of_day(book, router.project().as_deref(), at.get())
    });
    let weekday = move |(_, cell): &(String, Cell)| view! { <span class="muted">{weekday_name(cell.head.date.weekday(), lang)}</span> };
    let day = move |(name, cell): (String, Cell)| {
        let Cell {
            head,
            is_outside,
            dots,
            count,
            ..
        } = cell;
        let date = head.date;
        let choose = move |_| {
            router.replace(
                &router
                    .here()
                    .with(Parameter::At, "")
                    .with(Parameter::Day, &date.to_string()),
            )
        };
        view! {
            <button
                type="button"
                class:today=head.is_today
                class:off=head.is_off
                class:holiday=head.holiday.is_some()
                class:outside=is_outside
                aria-pressed=move || (at.get() == date).to_string()
                aria-label=tr!(lang, "{name}: {count}", "{name}: {count}件")
                on:click=choose
            >
                {date.day()}
                <span class="dots">{dots.into_iter().map(|colour| view! { <Dot colour /> }).collect_view()}</span>
            </button>
        }
    };
    view! {
        <div class="small-month">
            {move || cells.read().iter().take(7).map(weekday).collect_view()}
            {move || cells.get().into_iter().map(day).collect_view()}
        </div>
        <h2 class="day">{move || title.get()}</h2>
        <Rows workspace lines>
            <Hint text=lang.pick("Nothing on this day.", "この日には何もありません。") />
        </Rows>
    }
}
