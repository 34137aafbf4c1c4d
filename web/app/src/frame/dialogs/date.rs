//! The one date control: words, the usual days, a month and a time.

use chrono::NaiveDate;
use handler_domain::field::TaskField;
use handler_domain::time::When;
use handler_domain::{Book, Result, Value};
use handler_layout::{dates, form};
use leptos::prelude::*;

use super::answering::{Answering, Refusal};
use super::month::MonthPicker;
use crate::controls::Button;
use crate::platform::dom::target_value;
use crate::platform::imports::was_touched;
use crate::platform::keyboard::is_enter;

/// In the date grammar, it takes a date's time away.
const WITHOUT_A_TIME: &str = "all day";

/// How the date stands as the control opens.
#[derive(Default)]
struct Present {
    /// Unless the tasks differ in it.
    when: Option<When>,
    shown: Option<String>,
    is_set: bool,
    today: NaiveDate,
}

fn present(book: &Book, answering: Answering) -> Result<Present> {
    let subjects = answering.subjects(book)?;
    let values: Vec<Value> = subjects
        .iter()
        .map(|task| task.value(answering.field))
        .collect();
    let mut present = Present {
        is_set: values.iter().any(|value| *value != Value::Empty),
        today: book.today,
        ..Present::default()
    };
    if let [Value::Date(when), others @ ..] = &values[..]
        && others.iter().all(|other| *other == values[0])
    {
        present.when = Some(*when);
        present.shown = form::shown(book, &subjects[0], answering.field)?;
    }
    Ok(present)
}

#[component]
pub fn DateControl(answering: Answering) -> impl IntoView {
    let Answering {
        tasks,
        field,
        typed,
        ..
    } = answering;
    let lang = tasks.lang();
    let Present {
        when,
        shown,
        is_set,
        today,
    } = tasks
        .read(|book| present(book, answering))
        .unwrap_or_default();
    let had_time = StoredValue::new(when.and_then(When::clock_time).unwrap_or_default());
    let time = RwSignal::new(had_time.get_value());
    // A day alone leaves each task its own time.
    let words_for = move |day: NaiveDate| match time.get() {
        time if time == had_time.get_value() => day.to_string(),
        time if time.is_empty() => format!("{day} {WITHOUT_A_TIME}"),
        time => format!("{day} {time}"),
    };
    let pending = move || match typed.get() {
        words if !words.trim().is_empty() => Some(words),
        _ => (time.get() != had_time.get_value())
            .then(|| words_for(when.map_or(today, |when| when.date))),
    };
    let pick = move |day: NaiveDate| answering.answer(&words_for(day));
    let save = move || match pending() {
        Some(words) => answering.answer(&words),
        None => answering.close(),
    };
    let outcome = tasks.watch(move |book| {
        let Some(words) = pending() else {
            return Ok(shown
                .as_ref()
                .map(|shown| tr!(lang, "Now: {shown}", "現在: {shown}")));
        };
        Ok(Some(match answering.outcome(book, &words) {
            Ok(Some(task)) => format!(
                "→ {}",
                form::shown(book, &task, field)?.unwrap_or_else(|| tr!(
                    lang,
                    "No date",
                    "日付なし"
                ))
            ),
            Ok(None) => String::new(),
            Err(error) => tasks.explain(&error),
        }))
    });
    let usual = tasks
        .read(|book| Ok(dates::usual_days(book).map(|(name, day)| (name, day, book.date(day)))));
    let usual_day = move |(name, day, date): (&'static str, NaiveDate, String)| {
        view! {
            <button type="button" on:click=move |_| pick(day)>
                {name} " " <span class="muted">{date}</span>
            </button>
        }
    };
    let on_key = move |event| {
        if is_enter(&event) {
            event.prevent_default();
            save();
        }
    };
    let placeholder = match field {
        TaskField::Due => lang.pick(
            "fri 3pm, in 2 weeks, thu 2-3pm",
            "金曜15時、2週間後、明日14時から15時",
        ),
        _ => lang.pick("fri, next week, jan 5", "金曜、来週、1月5日"),
    };
    let clear = is_set.then(|| view! { <Button label=lang.pick("No date", "日付なし") on_click=move || answering.answer("") /> });
    view! {
        <input
            id="date-words"
            aria-label=lang.pick("The date, in words", "日付を言葉で入力")
            placeholder=placeholder
            autocomplete="off"
            autofocus=!was_touched()
            prop:value=move || typed.get()
            on:input=move |event| typed.set(target_value(&event))
            on:keydown=on_key
        />
        <p class="outcome" role="status" hidden=move || answering.refusal.read().is_some()>{move || outcome.get()}</p>
        <Refusal answering />
        <div class="usual-days">{usual.map(|days| days.map(usual_day))}</div>
        <MonthPicker tasks chosen=when.map(|when| when.date) on_pick=pick />
        <div class="tools">
            <label for="date-time" class="muted">{lang.pick("Time", "時刻")}</label>
            <input
                id="date-time"
                type="time"
                prop:value=move || time.get()
                on:change=move |event| time.set(target_value(&event))
                on:keydown=on_key
            />
            <Show when=move || !time.read().is_empty()>
                <Button label=lang.pick("No time", "時刻なし") class="quiet" on_click=move || time.set(String::new()) />
            </Show>
        </div>
        <div class="tools end">
            {clear}
            <Button label=lang.pick("Save", "保存") class="primary" on_click=save />
        </div>
    }
}
