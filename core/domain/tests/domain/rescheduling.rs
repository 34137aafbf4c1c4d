//! What words make of the dates that a task already has. It is Friday 2026-12-25, 09:00.

use handler_domain::query::quick_add::DaysOff;
use handler_domain::{Env, Lang};
use serde_json::{Value, json};

use crate::device::{Device, START, assert_has, assert_lacks};

/// The start, due date and repeat of a task that is added and then perhaps updated.
fn schedule(mut added: Value, mut updated: Value) -> String {
    let mut device = Device::new(1);
    added["title"] = "a".into();
    device.call("add_task", &added.to_string());
    if updated != json!({}) {
        updated["id"] = 1.into();
        device.call("update_task", &updated.to_string());
    }
    let task = device.book().resolve("1").unwrap();
    let dates = [task.start, task.due]
        .into_iter()
        .flatten()
        .map(String::from);
    let repeat = task.full_repeat().map(|repeat| repeat.text(Lang::En));
    dates.chain(repeat).collect::<Vec<_>>().join(" | ")
}

#[test]
fn a_new_day_keeps_the_time_and_a_new_time_keeps_the_day() {
    for (words, right) in [
        ("next thursday", "2026-12-31T14:00"),
        ("明日", "2026-12-26T14:00"),
        ("2027-02-01", "2027-02-01T14:00"),
        ("2027-02-01T00:00:00Z", "2027-02-01T14:00"),
        ("8am", "2027-01-05T08:00"),
        ("夕方", "2027-01-05T17:00"),
        ("+2h", "2027-01-05T16:00"),
        ("one week later", "2027-01-12T14:00"),
        ("翌週", "2027-01-12T14:00"),
        ("1日前倒し", "2027-01-04T14:00"),
        ("same time next week", "2026-12-29T14:00"),
        ("all day", "2027-01-05"),
        ("明日 終日", "2026-12-26"),
    ] {
        let got = schedule(json!({"due": "jan 5 2pm"}), json!({"due": words}));
        assert_eq!(got, right, "{words}");
    }
}

#[test]
fn a_time_alone_goes_on_the_day_of_the_other_date() {
    let right = "2027-01-05T14:00 | 2027-01-05T15:00";
    assert_eq!(
        schedule(json!({"start": "jan 5 2pm", "due": "3pm"}), json!({})),
        right
    );
    assert_eq!(
        schedule(json!({"start": "2pm", "due": "jan 5 3pm"}), json!({})),
        right
    );
    assert_eq!(
        schedule(json!({"due": "jan 5 3pm"}), json!({"start": "2pm"})),
        right
    );
}

#[test]
fn a_repeat_begins_on_its_first_matching_day() {
    let mondays = "2026-12-28T19:00 | weekly on Mon";
    for (added, updated, right) in [
        (json!({"repeat": "every monday 7pm"}), json!({}), mondays),
        (json!({"due": "every monday 7pm"}), json!({}), mondays),
        (
            json!({"due": "7pm", "repeat": "every monday"}),
            json!({}),
            mondays,
        ),
        (
            json!({"due": "tomorrow 7pm"}),
            json!({"repeat": "every monday"}),
            mondays,
        ),
        (
            json!({"repeat": "every thu 7pm"}),
            json!({"repeat": "every monday"}),
            mondays,
        ),
        (
            json!({"repeat": "every mon 9am"}),
            json!({"repeat": "every monday 7pm"}),
            mondays,
        ),
        (
            json!({"due": "mar 3"}),
            json!({"repeat": "every monday"}),
            "2027-03-08 | weekly on Mon",
        ),
        (
            json!({"due": "next week", "repeat": "every wed"}),
            json!({}),
            "2026-12-30 | weekly on Wed",
        ),
        (
            json!({"due": "next month", "repeat": "every wed"}),
            json!({}),
            "2027-01-06 | weekly on Wed",
        ),
        (
            json!({"due": "jan 5"}),
            json!({"repeat": "every March 15"}),
            "2027-03-15 | yearly",
        ),
        (
            json!({"due": "8am", "repeat": "daily"}),
            json!({}),
            "2026-12-26T08:00 | daily",
        ),
        (
            json!({"due": "jan 5", "repeat": "every mon 7pm"}),
            json!({}),
            "2027-01-05T19:00 | weekly on Mon",
        ),
    ] {
        assert_eq!(
            schedule(added.clone(), updated.clone()),
            right,
            "{added} {updated}"
        );
    }
}

#[test]
fn a_new_repeat_passes_over_a_day_that_is_done() {
    let mut device = Device::new(1);
    device.given(
        "user add_task {\"title\":\"a\",\"repeat\":\"daily\"}\nuser complete_task {\"id\":1}",
    );
    device.call("update_task", r#"{"id":1,"repeat":"every friday"}"#);
    assert_has(&device.line("1"), "due 01-01");
}

#[test]
fn a_refusal_names_its_cause() {
    for (words, cause) in [
        ("soonish", "was not understood as a date"),
        ("jan 5 banana", "was not understood as a date"),
        ("jan 5 (maybe)", "was not understood as a date"),
        ("feb 30", "is not a date that exists"),
        ("3:75pm", "is not a time that exists"),
        ("Thu Jan 15", "2027-01-15 is a Friday, not a Thursday"),
        ("1/15(木)", "2027-01-15 is a Friday, not a Thursday"),
        ("3 jan 15", "two digits may not be the year"),
        ("27/01/05", "two digits may not be the year"),
        ("3pm ET", "more than one offset"),
    ] {
        let call = json!({"title": "a", "due": words}).to_string();
        assert_has(&Device::new(1).refusal("add_task", &call), cause);
    }
}

#[test]
fn a_time_with_a_zone_is_shown_in_local_time() {
    let mut device = Device::new(1);
    device.env = Env::new(START, |_| -5 * 3600, [1; 16]);
    let mut add =
        |due: &str| device.call("add_task", &json!({"title": "a", "due": due}).to_string());
    assert_has(&add("2027-01-15T03:00:00Z"), "due 01-14 Thu 22:00");
    assert_has(&add("2027-01-15T15:00:00+09:00"), "due 01-15 Fri 01:00");
    assert_has(&add("2027-01-15T00:00:00.000Z"), "due 01-15 Fri [");
}

#[test]
fn history_since_a_time() {
    let mut device = Device::new(1);
    device.given(
        "user add_task {\"title\":\"early\"}\nwait 180m\nuser add_task {\"title\":\"late\"}",
    );
    for since in ["2 hours ago", "2時間前", "10am", "2026-12-25T10:00:00Z"] {
        let history = device.call("get_history", &json!({"since": since}).to_string());
        assert_has(&history, "late");
        assert_lacks(&history, "early");
    }
}

#[test]
fn none_is_no_project() {
    let mut device = Device::new(1);
    device.call("add_task", r#"{"title":"a","project":"Home"}"#);
    device.call("update_task", r#"{"id":1,"project":"None"}"#);
    assert_eq!(device.book().resolve("1").unwrap().project, None);
}

#[test]
fn days_off_are_read_with_their_name() {
    let device = Device::new(1);
    let read = |line: &str| match DaysOff::read(&device.book(), line) {
        Ok(off) => format!("{} {}..{}", off.name, off.days.first, off.days.last),
        Err(error) => error.to_string(),
    };
    for (line, right) in [
        ("Ski trip jan 11-13", "Ski trip 2027-01-11..2027-01-13"),
        ("11-13 Jan Ski trip", "Ski trip 2027-01-11..2027-01-13"),
        ("Vacation feb 1 to feb 5", "Vacation 2027-02-01..2027-02-05"),
        (
            "Closed from dec 29 until jan 3",
            "Closed 2026-12-29..2027-01-03",
        ),
        ("Leave mon-wed", "Leave 2026-12-28..2026-12-30"),
        ("Leave next week", "Leave 2026-12-28..2027-01-03"),
        (
            "12月29日から1月3日まで 年末年始",
            "年末年始 2026-12-29..2027-01-03",
        ),
        ("旅行 1月11日〜13日", "旅行 2027-01-11..2027-01-13"),
        ("Break Mar 15 for a week", "Break 2027-03-15..2027-03-21"),
        ("1/20から3日間 旅行", "旅行 2027-01-20..2027-01-22"),
        ("Trip 3/16", "Trip 2027-03-16..2027-03-16"),
        ("Sick yesterday", "Sick 2026-12-24..2026-12-24"),
        ("jan 4", "Day off 2027-01-04..2027-01-04"),
        ("Trip jan 13-11", "\"jan 13-11\" ends before it begins."),
        (
            "2027-01-01..2029-01-01",
            "\"2027-01-01..2029-01-01\" is more than 366 days off.",
        ),
    ] {
        assert_eq!(read(line), right);
    }
    for list in ["Trip March 3 and 5", "1/25、26 休み"] {
        assert_has(&read(list), "is not a date or period");
    }
}
