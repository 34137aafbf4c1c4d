//! A small month to pick a day from.

use chrono::{Datelike, NaiveDate};
use handler_domain::Book;
use handler_domain::command::moves::Direction;
use handler_domain::time::weekday_name;
use handler_layout::calendar::{DayHead, Zoom};
use handler_layout::dates;
use leptos::prelude::*;

use crate::controls::SignButton;
use crate::platform;
use crate::state::Tasks;

/// Six weeks hold any month, and keep the control's height the same.
const DAYS_SHOWN: usize = 42;

#[component]
pub fn MonthPicker(
    tasks: Tasks,
    chosen: Option<NaiveDate>,
    #[prop(into)] on_pick: Callback<NaiveDate>,
) -> impl IntoView {
    let lang = tasks.lang();
    let today = platform::env().clock.today();
    // What is overdue is moved to a day that is still to come.
    let at = RwSignal::new(chosen.unwrap_or(today).max(today));
    let days = tasks.watch(move |book: &Book| {
        let days = Zoom::Month
            .period(book, at.get())
            .first
            .iter_days()
            .take(DAYS_SHOWN);
        Ok(days
            .map(|day| (DayHead::of(book, day), book.date(day)))
            .collect::<Vec<_>>())
    });
    let weekday = move |(head, _): &(DayHead, String)| view! { <span class="muted">{weekday_name(head.date.weekday(), lang)}</span> };
    let day = move |(head, name): (DayHead, String)| {
        let date = head.date;
        let name = head
            .holiday
            .iter()
            .fold(name, |name, holiday| format!("{name} {holiday}"));
        view! {
            <button
                type="button"
                class:today=head.is_today
                class:off=head.is_off
                class:holiday=head.holiday.is_some()
                class:outside=date.month() != at.get().month()
                aria-pressed=(chosen == Some(date)).to_string()
                aria-label=name.clone()
                title=name
                on:click=move |_| on_pick.run(date)
            >
                {date.day()}
            </button>
        }
    };
    let holidays = move || {
        let named =
            |(head, name): &(DayHead, String)| Some(format!("{name} {}", head.holiday.as_ref()?));
        days.read()
            .iter()
            .filter_map(named)
            .collect::<Vec<_>>()
            .join(" · ")
    };
    let turn = move |direction| move || at.set(Zoom::Month.step(at.get(), direction));
    view! {
        <div class="heading">
            <h3>{move || dates::month(at.get(), lang)}</h3>
            <div class="pager">
                <SignButton sign="‹" name=lang.pick("Earlier", "前へ") on_click=turn(Direction::Back) />
                <SignButton sign="›" name=lang.pick("Later", "次へ") on_click=turn(Direction::Forward) />
            </div>
        </div>
        <div class="small-month">
            {move || days.read().iter().take(7).map(weekday).collect_view()}
            {move || days.get().into_iter().map(day).collect_view()}
        </div>
        <p class="holidays">{holidays}</p>
    }
}
