//! Settings, and how to connect an assistant.

use chrono::{NaiveDate, Weekday};
use handler_domain::time::{Holidays, weekday_name};
use handler_domain::{Book, Command, Lang, Settings, SettingsInput};
use leptos::prelude::*;

use crate::app::{app, lang, t};
use crate::platform::Preference;
use crate::ui::apply_theme;
use crate::ui::controls::{
    Choice, button, choice, entry, from_book, group, heading, hint, labelled, section, select,
};
use crate::ui::editor::{Shape, editor};

const MOST_DAYS_OFF: usize = 60;

fn setting(
    id: &str,
    label: &str,
    choices: Vec<Choice>,
    present: fn(&Settings) -> String,
    set: fn(&mut SettingsInput, &str),
) -> AnyView {
    let pick = move |value: String| {
        let mut input = SettingsInput::default();
        set(&mut input, &value);
        app().dispatch(Command::Settings(input));
    };
    labelled(
        label,
        id,
        select(
            id,
            label,
            move || {
                (
                    choices.clone(),
                    app().read(|book| Ok(present(&book.settings))),
                )
            },
            pick,
        ),
    )
}

pub fn draw() -> AnyView {
    let name = t("Your name", "名前");
    let stored_name = |book: &Book| Ok((book.settings.name.clone(), None));
    let save_name = |name: String, _| {
        Command::Settings(SettingsInput {
            name: Some(name),
            ..SettingsInput::default()
        })
    };
    let weekdays = [Weekday::Mon, Weekday::Sat, Weekday::Sun]
        .map(|day| choice(&day.to_string(), weekday_name(day, lang())));
    let minutes = [0, 1, 5, 10, 30, 60].map(|minutes| {
        (
            minutes.to_string(),
            tr!(lang(), "{minutes} minutes", "{minutes}分"),
        )
    });
    let themes = || {
        (
            vec![
                choice("", t("As the system", "システムに合わせる")),
                choice("light", t("Light", "ライト")),
                choice("dark", t("Dark", "ダーク")),
            ],
            Preference::Theme.get().unwrap_or_default(),
        )
    };
    let set_theme = |theme: String| {
        Preference::Theme.set(&theme);
        apply_theme();
    };
    let fields = vec![
        labelled(
            name,
            "name",
            editor(
                "name",
                name,
                "",
                Shape::Line,
                Box::new(stored_name),
                Box::new(save_name),
            ),
        ),
        setting(
            "language",
            t("Language", "言語"),
            vec![choice("en", "English"), choice("ja", "日本語")],
            |now| now.lang.tag().to_owned(),
            |input, tag| input.lang = Lang::from_tag(tag),
        ),
        labelled(
            t("Theme", "テーマ"),
            "theme",
            select("theme", t("Theme", "テーマ"), themes, set_theme),
        ),
        setting(
            "holidays",
            t("Public holidays", "祝日"),
            vec![
                choice("none", t("None", "なし")),
                choice("jp", t("Japan", "日本")),
            ],
            |now| now.calendar.holidays.name().to_owned(),
            |input, name| input.holidays = Holidays::parse(name).ok(),
        ),
        setting(
            "week",
            t("Week starts on", "週の始まり"),
            weekdays.to_vec(),
            |now| now.calendar.week_start.to_string(),
            |input, day| input.week_start = day.parse().ok(),
        ),
        setting(
            "fold",
            t("Fold history within", "履歴をまとめる時間"),
            minutes.to_vec(),
            |now| now.fold_minutes.to_string(),
            |input, minutes| input.fold_minutes = minutes.parse().ok(),
        ),
    ];
    group(
        "narrow",
        vec![
            heading(t("Settings", "設定"), Vec::new()),
            group("fields", fields),
            days_off(),
            guide(),
        ],
    )
}

fn set_day_off(date: NaiveDate, name: String) {
    app().dispatch(Command::Settings(SettingsInput {
        days_off: vec![(date, name)],
        ..SettingsInput::default()
    }));
}

fn days_off() -> AnyView {
    let list = from_book(|book| {
        let day = |(&date, name): (&NaiveDate, &String)| {
            button(
                &format!("{} {name} ×", book.date(date)),
                "chip understood",
                move || set_day_off(date, String::new()),
            )
        };
        Ok(group(
            "tools",
            book.settings
                .calendar
                .days_off
                .range(book.today..)
                .take(MOST_DAYS_OFF)
                .map(day)
                .collect(),
        ))
    });
    let add = entry(
        "new-day-off",
        t("New day off: Trip jan 4", "休みを追加: 1月4日 旅行"),
        |line| {
            let day = app().read(|book| {
                let task = book.quick_add(&line, &[]).input;
                let name = task
                    .title
                    .filter(|_| task.due.is_some())
                    .unwrap_or_else(|| t("Day off", "休み").to_owned());
                Ok(book
                    .dates()
                    .read(task.due.as_ref().unwrap_or(&line), None)?
                    .map(|when| (when.date, name)))
            });
            day.into_iter()
                .for_each(|(date, name)| set_day_off(date, name));
        },
    );
    let advice = hint(t(
        "For another country's holidays, import an .ics file as days off.",
        "他の国の祝日は、.ics ファイルを休みの日として取り込めます。",
    ));
    section(t("Your days off", "自分の休み"), vec![list, add, advice])
}

fn guide() -> AnyView {
    let step = |text: &'static str, command: Option<&'static str>| view! { <li>{text} {command.map(|command| view! { <pre>{command}</pre> })}</li> };
    let steps = [
        step(
            t(
                "Get the handler program: a release archive, or ./dev build in a checkout.",
                "handler プログラムを用意します（リリース版、またはチェックアウトで ./dev build）。",
            ),
            None,
        ),
        step(
            t(
                "Add it to Claude Desktop, then restart Claude Desktop.",
                "Claude Desktopに登録して、Claude Desktopを再起動します。",
            ),
            Some("handler setup claude-desktop"),
        ),
    ];
    let page = window()
        .location()
        .href()
        .unwrap_or_default()
        .split('#')
        .next()
        .unwrap_or_default()
        .to_owned();
    let is_served = page.starts_with("http://127.0.0.1:") && page.matches('/').count() == 3;
    let pair = if is_served {
        "handler open".to_owned()
    } else {
        format!("handler open --url \"{page}\"")
    };
    let last = view! { <li>{t("Pair this page, once. It then says “Linked” whenever Claude Desktop is running.", "このページを一度だけ接続します。以後、Claude Desktopの起動中は「接続中」と表示されます。")}<pre>{pair}</pre></li> };
    section(
        t("Connect Claude Desktop", "Claude Desktopと接続する"),
        vec![view! { <ol>{steps} {last}</ol> }.into_any()],
    )
}
