//! The editor of repeats. Its controls write the words in its box, and the dates that those come to show below.

use chrono::{Weekday, WeekdaySet};
use handler_domain::text::capitalised;
use handler_domain::time::{Cadence, Repeat, weekday_name};
use handler_domain::{Book, Lang};
use handler_layout::repeats::{self, UNITS};
use leptos::ev::Event;
use leptos::prelude::*;

use super::answer_box::AnswerBox;
use super::answering::{Answering, Refusal};
use crate::controls::{Button, Choice, Select};
use crate::platform::dom::{focus_and_select, target_value};
use crate::platform::imports::was_touched;

#[component]
pub fn RepeatEditor(answering: Answering) -> impl IntoView {
    let Answering { tasks, typed, .. } = answering;
    let lang = tasks.lang();
    let standing = tasks.read(|book: &Book| {
        let first = answering.subjects(book)?.into_iter().next();
        let day = first
            .as_ref()
            .and_then(|task| task.due)
            .map_or(book.today, |due| due.date);
        Ok((
            first.and_then(|task| task.full_repeat()),
            day,
            book.settings.calendar.week_start,
        ))
    });
    let (present, day, week_start) = standing?;
    let write = move |repeat: Repeat| typed.set(repeat.text(lang));
    let was = StoredValue::new(present.map(|repeat| repeat.text(lang)).unwrap_or_default());
    if typed.read().is_empty() {
        typed.set(was.get_value());
    }
    if !was_touched() {
        focus_and_select("#repeat-words");
    }
    let is_changed = move || *typed.read() != was.get_value();
    let rule = tasks.watch(move |book| {
        Ok(book
            .phrases()
            .read_repeat(&typed.read())
            .ok()
            .map(|own| own.repeat))
    });
    let outcome = tasks.watch(move |book| {
        let task = match typed.get() {
            words if words.trim().is_empty() => return Ok(String::new()),
            words if is_changed() => answering.outcome(book, &words),
            _ => answering.subjects(book).map(|all| all.into_iter().next()),
        };
        Ok(match task {
            Ok(task) => {
                let dates = task
                    .map(|task| repeats::next_dates(book, &task))
                    .unwrap_or_default();
                tr!(lang, "Next: {}", "次回: {}", dates.join(" · "))
            }
            Err(error) => tasks.explain(&error),
        })
    });
    let save = move || {
        if is_changed() {
            answering.answer(&typed.get())
        } else {
            answering.close()
        }
    };
    let usual = move |repeat: Repeat| view! { <Button label=capitalised(&repeat.text(lang)) on_click=move || write(repeat) /> };
    let stop = present.map(|_| view! { <Button label=lang.pick("Stop repeating", "繰り返しをやめる") on_click=move || answering.answer("") /> });
    Some(view! {
        <AnswerBox
            id="repeat-words"
            name=lang.pick("The repeat, in words", "繰り返しを言葉で入力")
            placeholder=lang.pick("every monday 7pm, last business day, daily until March 31", "毎週月曜19時、毎月末、毎日 3月31日まで")
            typed
            on_enter=save
        />
        <div class="tools">{repeats::usual(day).map(usual)}</div>
        <Interval lang rule week_start write />
        <p class="outcome" role="status" hidden=move || answering.refusal.read().is_some()>{move || outcome.get()}</p>
        <Refusal answering />
        <div class="tools end">
            {stop}
            <Button label=lang.pick("Save", "保存") class="primary" on_click=save />
        </div>
    })
}

#[component]
fn Interval(
    lang: Lang,
    rule: Memo<Option<Repeat>>,
    week_start: Weekday,
    #[prop(into)] write: Callback<Repeat>,
) -> impl IntoView {
    let present = move || {
        rule.get()
            .unwrap_or(repeats::every(Cadence::Weeks(WeekdaySet::EMPTY)))
    };
    let change = move |change: &dyn Fn(&mut Repeat)| {
        let mut repeat = present();
        change(&mut repeat);
        write.run(repeat);
    };
    let set_count = move |event: Event| {
        if let Ok(count @ 1..) = target_value(&event).parse() {
            change(&|repeat| repeat.rule.every = count);
        }
    };
    let set_unit = move |place: String| {
        if let Some(&(unit, _)) = place.parse().ok().and_then(|place: usize| UNITS.get(place)) {
            change(&|repeat| *repeat = repeats::counted_in(*repeat, unit));
        }
    };
    let units: Vec<Choice> = (0..)
        .zip(UNITS)
        .map(|(place, (_, name))| Choice::new(place, name.text(lang)))
        .collect();
    let weekdays = move || match present().rule.cadence {
        Cadence::Weeks(days) => Some(days),
        _ => None,
    };
    let weekday = move |day: Weekday| {
        view! {
            <button
                type="button"
                disabled=move || weekdays().is_none()
                aria-pressed=move || weekdays().is_some_and(|days| days.contains(day)).to_string()
                on:click=move |_| write.run(repeats::toggled(present(), day))
            >
                {weekday_name(day, lang)}
            </button>
        }
    };
    let week = std::iter::successors(Some(week_start), |day| Some(day.succ())).take(7);
    view! {
        <div class="tools">
            <label for="repeat-count" class="muted">{lang.pick("Every", "間隔")}</label>
            <input id="repeat-count" type="number" min="1" max="999" prop:value=move || present().rule.every on:input=set_count />
            <Select id="repeat-unit" name=lang.pick("Unit", "単位") choices=units value=move || repeats::unit_of(present()).to_string() on_pick=set_unit />
        </div>
        <div class="weekdays">{week.map(weekday).collect_view()}</div>
        <label class="tools">
            <input
                type="checkbox"
                prop:checked=move || present().rule.after_completion
                on:change=move |_| change(&|repeat| repeat.rule.after_completion ^= true)
            />
            {lang.pick("Count from the day it is done", "完了した日から数える")}
        </label>
    }
}
