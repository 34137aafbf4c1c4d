//! The stored settings, this browser's theme, and own days off.

use std::collections::BTreeSet;

use chrono::Weekday;
use handler_domain::command::Operation;
use handler_domain::query::conflicts;
use handler_domain::text::plural;
use handler_domain::texts::values;
use handler_domain::time::{Holidays, Period, full_weekday_name};
use handler_domain::{Book, Lang, SettingsInput};
use handler_layout::days_off::{self, Spell};
use leptos::prelude::*;

use super::schedule_settings::ScheduleSettings;
use super::setup_guide::SetupGuide;
use crate::controls::{
    AddingBox, Button, Choice, Conflicts, Editor, EditorText, Fold, Heading, Hint, Labelled,
    Section, Select, Setting,
};
use crate::platform::{Preference, dom};
use crate::state::{Adding, Tasks, View};

#[component]
pub fn Settings(tasks: Tasks) -> impl IntoView {
    let lang = tasks.lang();
    let languages = vec![Choice::new("en", "English"), Choice::new("ja", "日本語")];
    let holidays = [Holidays::None, Holidays::Japan]
        .map(|own| Choice::new(own.name(), values::holidays(own, lang)))
        .to_vec();
    let week = std::iter::successors(Some(Weekday::Mon), |day| Some(day.succ())).take(7);
    let week_starts: Vec<Choice> = week
        .map(|day| Choice::new(day, full_weekday_name(day, lang)))
        .collect();
    let folding_times = tasks.watch(move |book| {
        let counts = BTreeSet::from([0, 1, 5, 10, 30, 60, book.settings.fold_minutes]);
        let choice = |count: u32| match (count, plural(count as usize)) {
            (0, _) => Choice::new(count, lang.pick("Never", "まとめない")),
            (_, s) => Choice::new(count, tr!(lang, "{count} minute{s}", "{count}分")),
        };
        Ok(counts.into_iter().map(choice).collect::<Vec<_>>())
    });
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
                    choices=week_starts
                    get=|book| book.settings.calendar.week_start.to_string()
                    set=|edit, day| edit.input.week_start = day.parse().ok()
                />
                <Setting
                    tasks
                    id="fold"
                    label=lang.pick("Fold history within", "履歴をまとめる時間")
                    choices=folding_times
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
    let load = |book: &Book| {
        let own = Some(book.settings.name.clone())
            .filter(|name| name != handler_domain::Settings::USUAL_NAME);
        Ok(EditorText::unversioned(own.unwrap_or_default()))
    };
    let placeholder = tasks.lang().pick("As history records it", "履歴に残る名前");
    let save = |edited: EditorText| {
        Operation::settings(SettingsInput {
            name: Some(edited.text),
            ..SettingsInput::default()
        })
    };
    view! {
        <Labelled id="name" label>
            <Editor tasks id="name" name=label placeholder load save />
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
    let spells = tasks.watch(|book| Ok(days_off::spells(book)));
    let has_past = Memo::new(move |_| !spells.read().1.is_empty());
    let chip = move |Spell { days, label }: Spell| {
        let remove = move || tasks.dispatch(working_days(days));
        view! { <Button label=format!("{label} ×") class="chip understood" on_click=remove /> }
    };
    let chips = move |spells: Vec<Spell>| {
        view! { <div class="tools">{spells.into_iter().map(chip).collect_view()}</div> }
    };
    let advice = lang.pick(
        "For another country's holidays, import an .ics file as days off.",
        "他の国の祝日は、.ics ファイルを休みの日として取り込めます。",
    );
    view! {
        <Section title=lang.pick("Your days off", "自分の休み")>
            {move || chips(spells.get().0)}
            <Show when=move || has_past.get()>
                <Fold title=lang.pick("Past days off", "過去の休み")>{move || chips(spells.get().1)}</Fold>
            </Show>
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

fn working_days(days: Period) -> Operation {
    Operation::settings(SettingsInput {
        days_off: days.days().map(|date| (date, String::new())).collect(),
        ..SettingsInput::default()
    })
}
