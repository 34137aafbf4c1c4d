//! When reminders ring. The clock starts on Friday the 25th of December, at 09:00.

use handler_domain::Lang;
use handler_domain::command::{Operation, SettingsEdit};
use handler_domain::query::alarms::ringing;
use handler_domain::texts::reminders::notification;
use handler_domain::time::{Minutes, Reminder};

use crate::device::{Device, assert_has, assert_lacks};

fn rung(device: &Device) -> Vec<String> {
    let alarms = ringing(&device.book()).unwrap();
    alarms
        .iter()
        .map(|alarm| format!("#{} {}", alarm.visit.task.number, alarm.at))
        .collect()
}

#[test]
fn words_give_the_time_at_which_it_rings() {
    for (expected, spellings) in [
        ("01-07T15:45", "15m before|15 minutes before|15分前|15m"),
        ("01-07T15:00", "3pm|1h before|15時|当日15時"),
        ("01-07T16:00", "on time|定刻"),
        (
            "01-06T09:00",
            "前日9時|the day before at 9|9am the day before|前日の朝|jan 6",
        ),
        ("01-06T16:00", "1 day before|the day before|1日前|1 day|-1d"),
        ("01-06T20:00", "the night before|前日の夜"),
    ] {
        for words in spellings.split('|') {
            let mut device = Device::new(1);
            device.call(
                "add_task",
                &format!(r#"{{"title":"a","due":"jan 7 4pm","remind":"{words}"}}"#),
            );
            assert_eq!(rung(&device), [""; 0]);
            assert_eq!(
                rung(device.given("wait 14d")),
                [format!("#1 2027-{expected}")],
                "{words}"
            );
        }
    }
}

#[test]
fn its_text_reads_back_in_both_languages() {
    let nine = Some(Minutes(540));
    let leads = [0, 90].map(|minutes| Reminder::Before(Minutes(minutes)));
    let days = [(0, None), (0, nine), (2, None), (2, Some(Minutes(300)))]
        .map(|(days, time)| Reminder::DaysBefore(days, time));
    for reminder in leads.into_iter().chain(days).chain([Reminder::Off]) {
        for lang in [Lang::En, Lang::Ja] {
            assert_eq!(Reminder::parse(&reminder.text(lang)), Ok(reminder));
        }
    }
}

#[test]
fn one_that_passes_unanswered_reads_as_missed() {
    let mut device = Device::new(1);
    device
        .given(r#"claude add_task {"title":"Call Sam","remind":"3pm"}"#)
        .given("wait 359m");
    assert_eq!(
        (rung(&device).len(), device.facts("1").as_str()),
        (0, "remind 12-25 15:00")
    );
    assert_eq!(rung(device.given("wait 91m")), ["#1 2026-12-25T15:00"]);
    assert_eq!(device.facts("1"), "remind 12-25 15:00 (missed)");
    assert_has(
        &device.call("get_tasks", r#"{"due":"today"}"#),
        "#1 Call Sam",
    );
    assert_has(
        &device.call("status_report", ""),
        "Missed reminder: #1 Call Sam | set for 12-25 15:00",
    );
    assert_eq!(
        rung(device.given(r#"claude complete_task {"id":1}"#)),
        [""; 0]
    );
}

#[test]
fn it_follows_its_task_and_each_occurrence() {
    let mut device = Device::new(1);
    device.given(
        r#"claude add_task {"title":"Standup","repeat":"daily 10:00-10:15","remind":"5m before"}
        claude update_task {"id":"1@dec 26","due":"4pm"}
        claude update_task {"id":"1@dec 27","status":"skip"}
        claude add_task {"title":"Pills","repeat":"daily 8pm","remind":"on time"}
        wait 2d
        wait 720m"#,
    );
    let expected = [
        "#1 2026-12-25T09:55",
        "#2 2026-12-25T20:00",
        "#1 2026-12-26T15:55",
        "#2 2026-12-27T20:00",
    ];
    assert_eq!(rung(&device), expected);
    let book = device.book();
    let text = notification(&book, &ringing(&book).unwrap()).unwrap();
    assert_eq!(text.title, "2 missed reminders");
    assert_eq!(
        text.body,
        "12-26 Sat 16:00–16:15 #1 Standup\n20:00 #2 Pills"
    );
}

#[test]
fn the_default_is_for_timed_items_from_then_on() {
    let mut device = Device::new(1);
    device.given(
        r#"claude add_task {"title":"earlier","due":"today 9:30"}
        claude add_task {"title":"timed","due":"today 2-3pm"}
        claude add_task {"title":"untimed","due":"today"}
        claude add_task {"title":"silent","due":"today 4pm","remind":"off"}
        claude add_task {"title":"planned","plan":"today 5pm","due":"mon"}
        wait 60m"#,
    );
    let settings = SettingsEdit {
        remind: Some("10m before".into()),
        ..SettingsEdit::default()
    };
    device.write(&Operation::Settings(settings)).unwrap();
    assert_eq!(
        rung(device.given("wait 1d")),
        ["#2 2026-12-25T13:50", "#5 2026-12-25T16:50"]
    );
    assert_lacks(&device.facts("5"), "remind");
}

#[test]
fn a_snooze_rings_again_and_leaves_no_line_of_history() {
    let mut device = Device::new(1);
    device
        .given(r#"claude add_task {"title":"a","remind":"9:30"}"#)
        .given("wait 31m");
    let task = device.book().resolve("1").unwrap().id;
    device.write(&Operation::Snooze(task, Minutes(10))).unwrap();
    assert_eq!(rung(&device).len(), 1);
    assert_eq!(rung(device.given("wait 10m"))[1], "#1 2026-12-25T09:41");
    assert_lacks(&device.call("get_history", ""), "snooze");
}

#[test]
fn one_that_is_new_says_nothing_of_appointments_that_are_over() {
    let mut device = Device::new(1);
    device.given(
        r#"claude add_task {"title":"Standup","repeat":"daily 10:00-10:15"}
        wait 3d
        claude update_task {"id":1,"remind":"5m before"}"#,
    );
    assert_eq!(rung(device.given("wait 60m")), ["#1 2026-12-28T09:55"]);
}

#[test]
fn one_that_cannot_ring_says_so() {
    let mut device = Device::new(1);
    assert_has(
        &device.call(
            "add_task",
            r#"{"title":"a","due":"mon","remind":"15m before"}"#,
        ),
        "can't ring",
    );
    assert_has(
        &device.call("add_task", r#"{"title":"a","due":"today","remind":"8am"}"#),
        "has passed",
    );
    for (args, warning) in [
        (r#""due":"mon 8-9am","remind":"9pm""#, "after it has begun"),
        (
            r#""repeat":"every monday","remind":"sunday 4pm""#,
            "only once",
        ),
    ] {
        assert_has(
            &device.call("add_task", &format!(r#"{{"title":"a",{args}}}"#)),
            warning,
        );
    }
    for words in [
        "often",
        "前営業日",
        "2営業日前",
        "1ヶ月前",
        "a month before",
    ] {
        let call = format!(r#"{{"title":"a","due":"mar 26","remind":"{words}"}}"#);
        assert_has(&device.refusal("add_task", &call), "is not a reminder");
    }
}
