//! Appointments, repeats and reminders in files. Each call takes a day, from Saturday the 26th of December.

use handler_domain::time::Holidays;
use handler_formats::Format;
use serde_json::{Value, json};

use crate::list::List;

fn with(task: Value) -> List {
    let mut list = List::empty();
    list.env.holidays = Some(Holidays::Japan);
    let mut task = task;
    task["title"] = "Subject".into();
    list.call("add_task", task).unwrap();
    list
}

/// The lines of its events that say when.
fn times(list: &List) -> Vec<String> {
    let text = list.exported(Format::Events, "a.ics").replace("\r\n ", "");
    let names = [
        "DTSTART",
        "DTEND",
        "DURATION",
        "RRULE",
        "RDATE",
        "EXDATE",
        "RECURRENCE-ID",
        "TRIGGER",
    ];
    let lines = text
        .lines()
        .filter(|line| names.iter().any(|name| line.starts_with(name)));
    lines.map(str::to_owned).collect()
}

#[test]
fn an_event_has_its_true_start_and_end() {
    for (task, expected) in [
        (
            json!({"due": "jan 7 2-3pm"}),
            "DTEND:20270107T150000 DTSTART:20270107T140000",
        ),
        (
            json!({"start": "jan 7 2pm", "due": "jan 7 3pm"}),
            "DTEND:20270107T150000 DTSTART:20270107T140000",
        ),
        (
            json!({"due": "jan 20-22"}),
            "DTEND;VALUE=DATE:20270123 DTSTART;VALUE=DATE:20270120",
        ),
        (
            json!({"plan": "jan 7 9am", "estimate": "2h", "remind": "15m before"}),
            "DTEND:20270107T110000 DTSTART:20270107T090000 TRIGGER:-PT15M",
        ),
        (
            json!({"due": "jan 7", "remind": "前日9時"}),
            "DTEND;VALUE=DATE:20270108 DTSTART;VALUE=DATE:20270107 TRIGGER:-PT900M",
        ),
    ] {
        assert_eq!(times(&with(task)).join(" "), expected);
    }
}

#[test]
fn a_moved_occurrence_moves_no_other() {
    let mut list = with(json!({"repeat": "every monday 9:00-9:30 from jan 4 until jan 25"}));
    list.call("update_task", json!({"id": 1, "due": "4pm"}))
        .unwrap();
    list.call(
        "update_task",
        json!({"id": "1@2027-01-18", "status": "skip"}),
    )
    .unwrap();
    let expected = [
        "DTEND:20270104T093000",
        "DTSTART:20270104T090000",
        "RRULE:FREQ=WEEKLY;BYDAY=MO;INTERVAL=1;UNTIL=20270125T090000",
        "EXDATE:20270118T090000",
        "DTEND:20270104T163000",
        "DTSTART:20270104T160000",
        "RECURRENCE-ID:20270104T090000",
    ];
    assert_eq!(times(&list), expected);
}

#[test]
fn a_rule_gives_the_same_dates_under_the_standard() {
    let has = |repeat: &str, due: &str, line: &str| {
        let times = times(&with(json!({"repeat": repeat, "due": due})));
        assert!(times.iter().any(|own| own == line), "{repeat}: {times:?}");
        times
    };
    has(
        "monthly",
        "jan 31",
        "RRULE:FREQ=MONTHLY;BYMONTHDAY=-1;INTERVAL=1",
    );
    has(
        "monthly",
        "jan 30",
        "RRULE:FREQ=MONTHLY;BYMONTHDAY=28,29,30;BYSETPOS=-1;INTERVAL=1",
    );
    has("every business day", "jan 4", "EXDATE;VALUE=DATE:20270111");
    // The 11th is a holiday.
    let listed = has(
        "every 3 business days",
        "jan 4",
        "RDATE;VALUE=DATE:20270113",
    );
    assert!(!listed.iter().any(|line| line.starts_with("RRULE")));
}

#[test]
fn a_series_comes_back_from_each_file_with_the_same_occurrences() {
    for (task, changes) in [
        (
            json!({"repeat": "monthly", "due": "jan 31"}),
            vec![json!({"status": "done"})],
        ),
        (
            json!({"repeat": "weekly for 9 times", "due": "jan 4 9am"}),
            vec![
                json!({"due": "jan 6 4pm"}),
                json!({"id": "1@2027-01-18", "status": "skip"}),
            ],
        ),
        (
            json!({"repeat": "every friday 10pm-2am", "remind": "1h before"}),
            vec![json!({"id": "1@2027-01-15", "due": "8-9pm"})],
        ),
        (
            json!({"repeat": "every monday", "start": "jan 2", "due": "jan 4"}),
            vec![json!({"shift": "+1d"})],
        ),
        (json!({"start": "jan 7 2pm", "due": "jan 7 3pm"}), vec![]),
        (json!({"due": "jan 20-22"}), vec![]),
        (
            json!({"repeat": "every tuesday 6-7pm from jan 12"}),
            vec![json!({"id": "1@2027-01-19", "due": "jan 7"})],
        ),
    ] {
        let mut list = with(task);
        for mut change in changes {
            change["id"] = change.get("id").cloned().unwrap_or(1.into());
            list.call("update_task", change).unwrap();
        }
        let period = json!({"period": "2027-01-01..2027-06-30"});
        for file in ["a.json", "a.csv", "a.md", "a.ics"] {
            let mut copy = list.through_file(file);
            copy.env.holidays = list.env.holidays;
            assert_eq!(copy.subject().dates(), list.subject().dates(), "{file}");
            assert_eq!(copy.subject().description(), "", "{file}");
            let days = |list: &mut List| {
                let now = list.env.clock.now;
                let schedule = list.call("get_schedule", period.clone()).unwrap();
                list.env.clock.now = now;
                schedule
                    .lines()
                    .filter(|line| !line.contains("since you last"))
                    .collect::<Vec<_>>()
                    .join("\n")
            };
            assert_eq!(days(&mut copy), days(&mut list), "{file}");
        }
    }
}
