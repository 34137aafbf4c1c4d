//! Things that happen. The clock starts on Friday the 25th of December, at 09:00.

use crate::device::{Device, apart, assert_has, assert_lacks};

fn added(due: &str) -> String {
    let reply = Device::new(1).says(&format!(r#"claude add_task {{"title":"a","due":"{due}"}}"#));
    reply.replace("added #1 a | appointment ", "")
}

#[test]
fn a_range_makes_an_appointment() {
    for (expected, spellings) in [
        (
            "12-31 Thu 14:00–15:00",
            "thu 2-3pm|2-3pm thursday|thu 2 to 3|thu from 2 to 3|thu 14:00–15:00|thu 2pm for 1h|木曜14時から15時まで|木曜 14〜15時|木曜の午後2時から3時|12-31 Thu 14:00–15:00|2026-12-31T14:00..2026-12-31T15:00",
        ),
        (
            "12-25 Fri 15:00–15:45",
            "3pm for 45m|at 3 for 45 minutes|15時から45分",
        ),
        (
            "01-20 Wed 10:00–11:00",
            "jan 20 10-11|jan 20 10-11am|1月20日 10時〜11時",
        ),
        (
            "12-28 Mon 11:00–13:00",
            "mon 11-1pm|mon 11-1|月曜 午前11時から午後1時",
        ),
        (
            "12-28 Mon 22:00–02:00",
            "mon 10pm-2am|月曜22時〜翌2時|月曜22時から翌朝2時|月曜22時から26時|2026-12-28 22:00 – 2026-12-29 02:00",
        ),
        (
            "12-26 Sat 20:00–00:00",
            "sat 8pm till midnight|sat 8pm-12am",
        ),
        (
            "01-20 Wed – 01-22 Fri",
            "jan 20-22|20-22 jan|from jan 20 to jan 22|jan 20 for 3 days|1月20日〜22日|1/20から3日間|1月20日から2泊3日|01-20 Wed – 01-22 Fri",
        ),
        (
            "12-30 Wed – 01-01 Fri",
            "wed-fri|Wednesday to Friday|dec 30 - jan 1",
        ),
    ] {
        for words in spellings.split('|') {
            assert_eq!(added(words), expected, "{words}");
        }
    }
    for (words, cause) in [
        ("mon 14:00-13:00", "ends before it begins"),
        ("jan 22-20", "ends before it begins"),
        ("jan 20-22 9-5", "hours on several days"),
        ("2027-01-01..2029-01-01", "longer than a year"),
    ] {
        assert_has(&added(words), cause);
    }
}

#[test]
fn moving_one_keeps_its_length_and_a_range_changes_it() {
    let mut device = Device::new(1);
    device.given(r#"claude add_task {"title":"a","due":"thu 2-3pm"}"#);
    for (args, expected) in [
        (r#""due":"4pm""#, "12-31 Thu 16:00–17:00"),
        (r#""due":"jan 4""#, "01-04 Mon 16:00–17:00"),
        (r#""due":"+1d""#, "01-05 Tue 16:00–17:00"),
        (r#""start":"9am""#, "01-05 Tue 09:00–10:00"),
        (r#""shift":"+2h""#, "01-05 Tue 11:00–12:00"),
        (r#""due":"1-4pm""#, "01-05 Tue 13:00–16:00"),
        (r#""estimate":"20m""#, "01-05 Tue 13:00–13:20"),
        (
            r#""start":"jan 8 2pm","due":"3:30pm""#,
            "01-08 Fri 14:00–15:30",
        ),
        (r#""due":"16時まで""#, "01-08 Fri 14:00–16:00"),
        (r#""due":"until 5pm""#, "01-08 Fri 14:00–17:00"),
        (r#""due":"jan 20-21""#, "01-20 Wed – 01-21 Thu"),
        (r#""due":"1月23日まで""#, "01-20 Wed – 01-23 Sat"),
        (r#""due":"jan 20-22""#, "01-20 Wed – 01-22 Fri"),
        (r#""due":"jan 27""#, "01-27 Wed – 01-29 Fri"),
    ] {
        assert_has(
            &device.call("update_task", &format!(r#"{{"id":1,{args}}}"#)),
            &format!("→{expected}"),
        );
        assert_eq!(device.facts("1"), format!("appointment {expected}"));
    }
    device.call("update_task", r#"{"id":1,"appointment":false}"#);
    assert_eq!(device.facts("1"), "start 01-27 Wed due 01-29 Fri");
    device.call("update_task", r#"{"id":1,"appointment":true}"#);
    assert_eq!(device.facts("1"), "appointment 01-27 Wed – 01-29 Fri");
    device.call("update_task", r#"{"id":1,"due":""}"#);
    assert_eq!(device.facts("1"), "");
    assert_has(
        &device.refusal("update_task", r#"{"id":1,"appointment":true}"#),
        "needs a day",
    );
}

#[test]
fn a_task_with_two_times_on_one_day_shows_as_that_range_and_stays_a_task() {
    let mut device = Device::new(1);
    device.given(r#"claude add_task {"title":"a","start":"thu 2pm","due":"thu 3pm"}"#);
    assert_eq!(device.facts("1"), "due 12-31 Thu 14:00–15:00");
    device
        .given(r#"claude update_task {"id":1,"due":"mon"}"#)
        .given("wait 4d");
    assert_eq!(device.facts("1"), "due 12-28 Mon 14:00–15:00 (1d overdue)");
}

#[test]
fn one_is_on_each_of_its_days_and_then_past() {
    let mut device = Device::new(1);
    device.given(
        r#"claude add_task {"title":"Conference","due":"wed-fri","project":"Work"}
        claude add_task {"title":"Write up","after":"1","project":"Work"}"#,
    );
    assert_has(
        &device.call("get_tasks", r#"{"due":"thursday"}"#),
        "#1 Conference",
    );
    device.given("wait 7d");
    assert_has(&device.call("status_report", ""), "All day: #1 Conference");
    device.given("wait 4d");
    assert_eq!(
        device.facts("1"),
        "appointment 12-30 Wed – 01-01 Fri (past) (Work)"
    );
    for (tool, args) in [
        ("get_tasks", ""),
        ("get_tasks", r#"{"due":"overdue"}"#),
        ("status_report", ""),
    ] {
        assert_lacks(&device.call(tool, args), "#1");
    }
    assert_has(
        &device.call("get_tasks", r#"{"status":"ready"}"#),
        "#2 Write up",
    );
    assert_has(
        &device.call("get_tasks", r#"{"due":"last week"}"#),
        "0 open tasks and 1 past",
    );
    device.call("update_task", r#"{"id":1,"due":"next week"}"#);
    assert_has(&device.call("get_tasks", ""), "#1 Conference");
}

#[test]
fn an_overlap_warns_and_a_neighbour_does_not() {
    let mut device = Device::new(1);
    device.given(
        r#"claude add_task {"title":"Dentist","due":"thu 2-3pm"}
        claude add_task {"title":"Standup","repeat":"every weekday 9:00-9:15"}"#,
    );
    assert_lacks(
        &device.call("add_task", r#"{"title":"b","due":"thu 3-4pm"}"#),
        "warning",
    );
    let reply = device.call(
        "add_task",
        r#"{"title":"c","plan":"thu 2:30pm","estimate":"1h"}"#,
    );
    assert_has(
        &reply,
        "warning: #4 (12-31 14:30–15:30) overlaps #1 Dentist (14:00–15:00)",
    );
    assert_has(&reply, "overlaps #3 b (15:00–16:00)");
    assert_has(
        &device.call("add_task", r#"{"title":"d","due":"feb 2 9-10am"}"#),
        "overlaps #2 Standup",
    );
    assert_has(
        &device.call("update_task", r#"{"id":"2@2026-12-31","due":"2pm"}"#),
        "overlaps #1 Dentist",
    );
}

#[test]
fn a_part_does_not_overlap_its_whole_in_the_report() {
    let mut device = Device::new(1);
    device.given(
        r#"claude add_task {"title":"Workshop","due":"today 1-5pm"}
        claude add_task {"title":"Demo","due":"today 2-3pm","parent":1}"#,
    );
    assert_lacks(&device.call("status_report", ""), "overlaps");

    device.given(
        r#"claude add_task {"title":"Dentist","due":"today 3:30-4:30pm"}
        claude add_task {"title":"Questions","due":"today 4-5pm","parent":1}"#,
    );
    let report = device.call("status_report", "");
    assert_has(&report, "#3 Dentist | overlaps #1");
    assert_has(&report, "#4 Questions | overlaps #3");
}

#[test]
fn a_repeating_one_moves_on_by_itself_until_its_end() {
    let mut device = Device::new(1);
    device.given(r#"claude add_task {"title":"Swim","repeat":"every tue 5-6pm until jan 19"}"#);
    let written = device.book().position();
    let mut at = |script: &str| {
        device
            .given(script)
            .facts("1")
            .replace(" repeats weekly on Tue until 01-19", "")
    };
    assert_eq!(
        at("wait 4d\nwait 539m"),
        "appointment 12-29 Tue 17:00–18:00"
    );
    assert_eq!(at("wait 1m"), "appointment 01-05 Tue 17:00–18:00");
    assert_eq!(device.book().position(), written);
    let mut at = |script: &str| {
        device
            .given(script)
            .facts("1")
            .replace(" repeats weekly on Tue until 01-19", "")
    };
    assert_eq!(
        at(r#"claude update_task {"id":1,"due":"jan 14"}"#),
        "appointment 01-12 Tue 17:00–18:00"
    );
    assert_eq!(
        at(r#"claude update_task {"id":1,"status":"skip"}"#),
        "appointment 01-14 Thu 17:00–18:00"
    );
    assert_eq!(at("wait 60d"), "appointment 01-19 Tue 17:00–18:00 (past)");
}

#[test]
fn one_that_is_called_off_stays_at_the_occurrence_that_it_had_reached() {
    let mut device = Device::new(1);
    device
        .given(r#"claude add_task {"title":"Swim","repeat":"every tue 5-6pm"}"#)
        .given("wait 14d");
    assert_lacks(
        &device.call("update_task", r#"{"id":1,"status":"dropped"}"#),
        "appointment",
    );
    assert_has(
        &device.given("wait 30d").facts("1"),
        "dropped appointment 01-12 Tue 17:00–18:00",
    );
}

#[test]
fn a_move_and_a_new_length_from_two_devices_both_stand() {
    let mut device = Device::new(1);
    let mut other = Device::new(2);
    device
        .given(r#"user add_task {"title":"a","due":"thu 2-3pm"}"#)
        .meet(&mut other);
    device.given(r#"user update_task {"id":1,"due":"jan 4"}"#);
    other
        .given(r#"user update_task {"id":1,"estimate":"2h"}"#)
        .meet(&mut device);
    assert_eq!(device.facts("1"), "appointment 01-04 Mon 14:00–16:00");

    let mut both = apart(
        r#"user update_task {"id":1,"plan":"mon"}"#,
        r#"user update_task {"id":1,"plan":"tue"}"#,
    );
    assert_has(&both.facts("1"), "⚠conflict");
}
