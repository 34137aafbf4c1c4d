//! What the core says when its reader is a person.

use chrono::Weekday;
use handler_domain::command::{Operation, TaskEdit, Undoing};
use handler_domain::field::TaskField;
use handler_domain::query::quick_add::{Occasion, QuickAdd};
use handler_domain::time::{Conventions, Holidays};
use handler_domain::{Id, Lang, SettingsInput, Source};

use crate::list::{List, day};

#[test]
fn dates_and_times_follow_the_locale_and_read_back_as_themselves() {
    let american = Conventions {
        is_month_first: true,
        has_am_pm: true,
    };
    let british = Conventions::default();
    let written = |own: Conventions, lang| {
        let date = day("2027-01-04");
        let hours = [(840, 900), (690, 780), (1320, 360), (0, 30)]
            .map(|(from, to)| own.hours(from, to, lang));
        format!(
            "{} | {} | {}",
            own.date(date, false, lang),
            own.date(date, true, lang),
            hours.join(" | ")
        )
    };
    assert_eq!(
        written(american, Lang::En),
        "Mon Jan 4 | Mon Jan 4, 2027 | 2–3 pm | 11:30 am–1 pm | 10 pm–6 am | 12–12:30 am"
    );
    assert_eq!(
        written(british, Lang::En),
        "Mon 4 Jan | Mon 4 Jan 2027 | 14:00–15:00 | 11:30–13:00 | 22:00–06:00 | 00:00–00:30"
    );
    assert_eq!(
        written(american, Lang::Ja),
        "1月4日(月) | 2027年1月4日(月) | 14:00–15:00 | 11:30–13:00 | 22:00–06:00 | 00:00–00:30"
    );

    for (own, lang) in [
        (american, Lang::En),
        (british, Lang::En),
        (british, Lang::Ja),
    ] {
        let list = List::new(lang, r#"add_task {"title":"a"}"#);
        for (minute, time) in [(0, "00:00"), (185, "03:05"), (720, "12:00"), (900, "15:00")] {
            let words = format!(
                "{} {}",
                own.date(day("2027-01-04"), false, lang),
                own.time(minute, lang)
            );
            let read = list
                .book()
                .phrases()
                .absolute(&words)
                .map(|when| when.to_string());
            assert_eq!(read, Some(format!("2027-01-04T{time}")), "{words}");
        }
    }
}

fn toasts(lang: Lang) -> Vec<String> {
    let mut list = List::with_a_full_task(lang);
    list.call(r#"set_project {"name":"Old"}"#);
    list.call(r#"set_project {"name":"Old","archived":true}"#);
    let [first, parent, full] = [1, 2, 4].map(|number| list.id(number));
    let edit =
        |id: Id, field, words| Operation::update(id.into(), TaskEdit::of_words(field, words));
    let typed =
        |list: &List, line| TaskEdit::from(QuickAdd::read(&list.book(), line, Occasion::default()));
    let launch =
        || Operation::AddMilestone(Box::new(TaskEdit::of_words(TaskField::Title, "Launch")));
    let operations = [
        Operation::Add(vec![typed(&list, "Call mon 3pm #Old")]),
        edit(first, TaskField::Due, "jan 4"),
        edit(first, TaskField::Due, ""),
        edit(first, TaskField::Due, "feb 30"),
        edit(first, TaskField::Title, " "),
        edit(full, TaskField::Tags, "+c,-a"),
        edit(full, TaskField::Parent, "99"),
        edit(full, TaskField::Description, "c"),
        Operation::update_each(
            &[first, parent],
            &TaskEdit::of_words(TaskField::Status, "doing"),
        ),
        Operation::complete(vec![full.into()]),
        Operation::Delete(vec![first.into()]),
        edit(first, TaskField::Priority, "1"),
        launch(),
        Operation::settings(SettingsInput {
            holidays: Some(Holidays::Japan),
            week_start: Some(Weekday::Sun),
            ..SettingsInput::default()
        }),
    ];
    operations
        .iter()
        .map(|operation| list.toast(operation))
        .collect()
}

#[test]
fn a_toast_names_its_task_and_says_values_and_errors_in_words() {
    insta::assert_snapshot!([toasts(Lang::En), toasts(Lang::Ja)].concat().join("\n"));
}

#[test]
fn undoing_an_undo_is_called_a_redo() {
    let mut list = List::new(Lang::En, r#"add_task {"title":"Pack"}"#);
    let done = Operation::complete(vec![list.id(1).into()]);
    let (_, undoing) = list.write(Source::Page, &done).unwrap();
    let (undone, undoing) = list.write(Source::Page, &Operation::Undo(undoing)).unwrap();
    assert_eq!(undone, "Undid the change to “Pack” / Status: done → to do");
    let redo = Operation::Undo(Undoing {
        is_redo: true,
        ..undoing
    });
    assert_eq!(
        list.toast(&redo),
        "Redid the change to “Pack” / Status: to do → done"
    );
}

#[test]
fn a_new_milestone_takes_a_finished_ones_name_and_leaves_that_alone() {
    let mut list = List::new(
        Lang::En,
        r#"set_milestone {"name":"Launch","project":"Shop","due":"2026-12-01"}
        complete_task {"id":1}"#,
    );
    let mut edit = TaskEdit::of_words(TaskField::Title, "launch");
    edit.set_words(TaskField::Project, "Shop".into());
    edit.set_words(TaskField::Due, "jan 20".into());
    assert_eq!(
        list.toast(&Operation::AddMilestone(Box::new(edit))),
        "Added milestone “launch” / Wed 20 Jan · Shop"
    );
    assert_eq!(
        list.book().resolve("1").unwrap().due.unwrap().date,
        day("2026-12-01")
    );
    let reply = list.call(r#"set_milestone {"name":"Launch","project":"Shop","due":"jan 21"}"#);
    assert!(reply.starts_with("updated milestone #2"), "{reply}");
}

#[test]
fn a_ticked_box_in_a_pasted_list_is_a_done_task() {
    let list = List::new(Lang::En, r#"add_task {"title":"a"}"#);
    let read = QuickAdd::read_lines(
        &list.book(),
        "- [x] eggs\n* [ ] milk\n☑ 卵\n[X] tea tomorrow",
        Occasion::default(),
    );
    let read: Vec<(String, bool)> = read
        .unwrap()
        .into_iter()
        .map(|task| (task.title, task.is_done))
        .collect();
    let expected = [("eggs", true), ("milk", false), ("卵", true), ("tea", true)];
    assert_eq!(
        read,
        expected.map(|(title, is_done)| (title.to_owned(), is_done))
    );
}
