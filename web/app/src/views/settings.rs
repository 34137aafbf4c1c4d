//! The stored settings, this browser's theme, and own days off.

use chrono::{NaiveDate, Weekday};
use handler_domain::command::Operation;
use handler_domain::query::conflicts;
use handler_domain::time::{Holidays, weekday_name};
use handler_domain::{Book, Lang, SettingsInput};
use leptos::prelude::*;

use super::schedule_settings::ScheduleSettings;
use super::setup_guide::SetupGuide;
use crate::controls::{
    AddingBox, Button, Choice, Conflicts, Editor, EditorText, FromBook, Heading, Hint, Labelled,
    Section, Select, Setting,
};
use crate::platform::{Preference, dom};
use crate::state::{Adding, Tasks, View};

const MOST_DAYS_OFF: usize = 60;

#[component]
pub fn Settings(tasks: Tasks) -> impl IntoView {
    let lang = tasks.lang();
    let languages = vec![Choice::new("en", "English"), Choice::new("ja", "日本語")];
    let holidays = vec![
        Choice::new(Holidays::None.name(), lang.pick("None", "なし")),
        Choice::new(Holidays::Japan.name(), lang.pick("Japan", "日本")),
    ];
    let weekday = |day| Choice::new(day, weekday_name(day, lang));
    let minutes = |count| Choice::new(count, tr!(lang, "{count} minutes", "{count}分"));
    let week_starts = [Weekday::Mon, Weekday::Sat, Weekday::Sun].map(weekday);
    let folding_times = [0, 1, 5, 10, 30, 60].map(minutes);
    view! {
        <div class="narrow">
            <Heading title=View::Settings.title(lang) />
            <Conflicts tasks find=conflicts::in_settings />
            <div class="fields">
                <OwnName tasks />
                <Setting
                    tasks
                    id="language"
                    label=lang.pick("Language", "言語")
                    choices=languages
                    get=|book| book.lang.tag().to_owned()
                    set=|edit, tag| edit.input.lang = Lang::from_tag(tag)
                />
                <Theme lang />
                <Setting
                    tasks
                    id="holidays"
                    label=lang.pick("Public holidays", "祝日")
                    choices=holidays
                    get=|book| book.settings.calendar.holidays.name().to_owned()
                    set=|edit, name| edit.input.holidays = Holidays::parse(name).ok()
                />
                <Setting
                    tasks
                    id="week"
                    label=lang.pick("Week starts on", "週の始まり")
                    choices=week_starts.to_vec()
                    get=|book| book.settings.calendar.week_start.to_string()
                    set=|edit, day| edit.input.week_start = day.parse().ok()
                />
                <Setting
                    tasks
                    id="fold"
                    label=lang.pick("Fold history within", "履歴をまとめる時間")
                    choices=folding_times.to_vec()
                    get=|book| book.settings.fold_minutes.to_string()
                    set=|edit, minutes| edit.input.fold_minutes = minutes.parse().ok()
                />
            </div>
            <ScheduleSettings tasks />
            <DaysOff tasks />
            <SetupGuide lang />
        </div>
    }
}

#[component]
fn OwnName(tasks: Tasks) -> impl IntoView {
    let label = tasks.lang().pick("Your name", "名前");
    let load = |book: &Book| Ok(EditorText::unversioned(book.settings.name.clone()));
    let save = |edited: EditorText| {
        Operation::settings(SettingsInput {
            name: Some(edited.text),
            ..SettingsInput::default()
        })
    };
    view! {
        <Labelled id="name" label>
            <Editor tasks id="name" name=label load save />
        </Labelled>
    }
}

#[component]
fn Theme(lang: Lang) -> impl IntoView {
    let label = lang.pick("Theme", "テーマ");
    let choices = vec![
        Choice::new("", lang.pick("As the system", "システムに合わせる")),
        Choice::new("light", lang.pick("Light", "ライト")),
        Choice::new("dark", lang.pick("Dark", "ダーク")),
    ];
    let value = Preference::Theme.get().unwrap_or_default();
    let on_pick = |theme: String| {
        Preference::Theme.set(&theme);
        dom::apply_theme();
    };
    view! {
        <Labelled id="theme" label>
            <Select id="theme" name=label choices value on_pick />
        </Labelled>
    }
}

#[component]
fn DaysOff(tasks: Tasks) -> impl IntoView {
    let lang = tasks.lang();
    let coming = |book: &Book| {
        let coming = book.settings.calendar.days_off.range(book.today..);
        let labelled = coming.map(|(&date, name)| (date, format!("{} {name} ×", book.date(date))));
        Ok(labelled.take(MOST_DAYS_OFF).collect())
    };
    let chip = move |(date, label): (NaiveDate, String)| {
        let remove = move || tasks.dispatch(working_day(date));
        view! { <Button label class="chip understood" on_click=remove /> }
    };
    let chips = move |days: Vec<(NaiveDate, String)>| {
        view! { <div class="tools">{days.into_iter().map(chip).collect_view()}</div> }
    };
    let advice = lang.pick(
        "For another country's holidays, import an .ics file as days off.",
        "他の国の祝日は、.ics ファイルを休みの日として取り込めます。",
    );
    view! {
        <Section title=lang.pick("Your days off", "自分の休み")>
            <FromBook tasks query=coming children=chips />
            <AddingBox
                tasks
                id="new-day-off"
                name=lang.pick("New day off: Trip jan 4", "休みを追加: 1月4日 旅行")
                adding=Adding::DaysOff
            />
            <Hint text=advice />
        </Section>
    }
}

fn working_day(date: NaiveDate) -> Operation {
    Operation::settings(SettingsInput {
        days_off: vec![(date, String::new())],
        ..SettingsInput::default()
    })
}
