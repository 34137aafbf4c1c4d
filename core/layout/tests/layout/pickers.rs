use handler_domain::command::{Operation, TaskEdit};
use handler_domain::field::TaskField;
use handler_domain::{Lang, SettingsInput};
use handler_layout::completion::completions;
use handler_layout::{choices, days_off, form, links, repeats};

use crate::list::{List, day};

fn offered(list: &List, field: TaskField, number: u32, typed: &str) -> Vec<choices::Choice> {
    let task = list.book().existing(list.id(number)).unwrap();
    choices::of(&list.book(), field, &[task], typed).unwrap()
}

#[test]
fn every_choice_is_taken_and_is_then_the_one_that_is_set() {
    use TaskField::*;
    for lang in [Lang::En, Lang::Ja] {
        for field in [
            Status,
            Priority,
            Appointment,
            Project,
            Tags,
            Parent,
            After,
            Milestone,
            Estimate,
            Remind,
        ] {
            let fresh = || {
                let mut list = List::with_a_full_task(lang);
                list.call(r#"add_task {"title":"plain","due":"mon 15:00"}"#);
                list
            };
            let all = offered(&fresh(), field, 5, "");
            assert!(!all.is_empty(), "{field:?}");
            for choice in all {
                let mut list = fresh();
                let edit = TaskEdit::of_words(field, &choice.words);
                let toast = list.toast(&Operation::update(list.id(5).into(), edit));
                let after = offered(&list, field, 5, "");
                let same = after.iter().find(|own| own.label == choice.label);
                assert!(same.unwrap().is_set, "{choice:?}: {toast}");
            }
        }
    }
}

#[test]
fn namesakes_are_told_apart_and_a_new_name_is_offered_last() {
    let list = List::new(
        Lang::En,
        r#"set_milestone {"name":"Launch","project":"Shop","due":"jan 4"}
        set_milestone {"name":"Launch","project":"Workshop"}
        set_milestone {"name":"Launch","project":"Third"}
        add_task {"title":"a"}"#,
    );
    let sketch = |field, typed| {
        let choices = offered(&list, field, 4, typed).into_iter();
        choices
            .map(|own| format!("{} ({})", own.label, own.note))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        sketch(TaskField::Milestone, ""),
        [
            "Launch (Shop · Mon 4 Jan · #1)",
            "Launch (Workshop · #2)",
            "Launch (Third · #3)"
        ]
    );
    assert_eq!(
        sketch(TaskField::Project, "sho"),
        ["Shop ()", "Workshop ()", "sho (new project)"]
    );
    assert_eq!(
        sketch(TaskField::Project, "SHOP"),
        ["Shop ()", "Workshop ()"]
    );
}

#[test]
fn the_detail_shows_the_fields_that_are_set_with_titles_for_tasks() {
    let list = List::with_a_full_task(Lang::En);
    let shown = |number| {
        let (book, task) = (list.book(), list.book().existing(list.id(number)).unwrap());
        let values = form::rows(&task)
            .into_iter()
            .filter_map(|field| form::shown(&book, &task, field).unwrap());
        values.collect::<Vec<_>>().join(" | ")
    };
    assert_eq!(
        shown(4),
        "Tomorrow 15:00 | Every 2 weeks | Home | P1 High | @a @b | In progress | Today | launch | parent | first | a reply | sent"
    );
    assert_eq!(shown(1), "");
    let rows = form::rows(&list.book().resolve("3").unwrap());
    assert!(rows.iter().all(|field| field.entry().on_milestones));
}

#[test]
fn a_repeat_shows_its_next_three_dates_or_as_many_as_it_has() {
    for (repeat, expected) in [
        (
            "every monday 7pm",
            "Mon 28 Dec 19:00 · Mon 4 Jan 19:00 · Mon 11 Jan 19:00",
        ),
        (
            "monthly on the 31st",
            "Thu 31 Dec · Sun 31 Jan · Sun 28 Feb",
        ),
        ("every 4 years", "Today · Wed 25 Dec 2030 · Mon 25 Dec 2034"),
        ("daily for 2 times", "Today · Tomorrow"),
    ] {
        let list = List::new(
            Lang::En,
            &format!(r#"add_task {{"title":"a","repeat":"{repeat}"}}"#),
        );
        let task = list.book().existing(list.id(1)).unwrap();
        assert_eq!(
            repeats::next_dates(&list.book(), &task).join(" · "),
            expected
        );
    }
}

#[test]
fn a_sign_is_completed_until_its_name_is_whole() {
    let list = List::new(
        Lang::Ja,
        r#"add_task {"title":"a","project":"Move house","tags":"errand,電話"}
        add_task {"title":"b","project":"サイト"}"#,
    );
    let lines = |typed| {
        let found = completions(&list.book(), typed).unwrap().into_iter();
        found.map(|own| own.line).collect::<Vec<_>>()
    };
    assert_eq!(lines("pack #mo"), ["pack #Move house "]);
    assert_eq!(lines("直す　＃さ"), ["直す　#サイト "]);
    assert_eq!(lines("call @"), ["call @errand ", "call @電話 "]);
    for whole_or_other in ["call @errand", "fix #12", "mail a@e", "電話", ""] {
        assert_eq!(lines(whole_or_other), [""; 0]);
    }
}

#[test]
fn what_is_shared_keeps_its_address_wherever_the_app_put_it() {
    let task = |title: &str, text: &str, url: &str| {
        links::shared(title, text, url).map(|edit| (edit.title.unwrap(), edit.description.unwrap()))
    };
    let pair = |title: &str, notes: &str| Some((title.to_owned(), notes.to_owned()));
    let url = "https://example.com/a?b=1";
    assert_eq!(
        task("Sale ends friday", "", url),
        pair("Sale ends friday", url)
    );
    assert_eq!(task("A page", url, ""), pair("A page", url));
    assert_eq!(
        task("", &format!("Look {url}"), url),
        pair("Look", &format!("Look {url}"))
    );
    assert_eq!(task("", url, ""), pair(url, ""));
    assert_eq!(task("", " ", ""), None);

    let found: Vec<&str> =
        links::addresses("(https://a.example/x_y). https://b.example/zを見る javascript://c")
            .collect();
    assert_eq!(found, ["https://a.example/x_y", "https://b.example/z"]);
    assert_eq!(
        links::site("https://bank.example@evil.example/x"),
        "evil.example"
    );
}

#[test]
fn days_off_in_a_row_are_one_and_past_ones_are_kept_apart() {
    let mut list = List::new(Lang::En, r#"add_task {"title":"a"}"#);
    let days = [
        ("2026-12-01", "Ill"),
        ("2026-12-28", "Trip"),
        ("2026-12-29", "Trip"),
        ("2026-12-30", "Rest"),
    ];
    list.toast(&Operation::settings(SettingsInput {
        days_off: days.map(|(date, name)| (day(date), name.to_owned())).into(),
        ..SettingsInput::default()
    }));
    let labels =
        |spells: Vec<days_off::Spell>| spells.into_iter().map(|own| own.label).collect::<Vec<_>>();
    let (coming, past) = days_off::spells(&list.book());
    assert_eq!(
        labels(coming),
        ["Mon 28 Dec – Tue 29 Dec · Trip", "Wed 30 Dec · Rest"]
    );
    assert_eq!(labels(past), ["Tue 1 Dec · Ill"]);
}
