//! Repeats that bend. The clock starts on Friday the 25th of December, at 09:00.

use crate::device::{Device, assert_has, assert_lacks};

fn with(args: &str) -> Device {
    let mut device = Device::new(1);
    device.call("add_task", &format!(r#"{{"title":"a",{args}}}"#));
    device
}

/// When #1 comes up in a period.
fn days(device: &mut Device, period: &str) -> String {
    let list = device.call("get_tasks", &format!(r#"{{"due":"{period}"}}"#));
    let due = |line: &str| {
        Some(
            line.split_once("| due ")?
                .1
                .split_once(" repeats")?
                .0
                .to_owned(),
        )
    };
    list.lines().filter_map(due).collect::<Vec<_>>().join(", ")
}

const DONE: &str = r#"claude complete_task {"id":1}"#;
const SKIP: &str = r#"claude update_task {"id":1,"status":"skip"}"#;

#[test]
fn a_repeat_begins_and_ends_where_it_is_told() {
    for (expected, spellings) in [
        (
            "12-28, 01-04, 01-11",
            "every monday until jan 11|mondays for 3 times|every mon for 3 weeks|毎週月曜 1月15日まで|毎週月曜 全3回",
        ),
        (
            "02-01, 02-08",
            "every monday starting Feb 1 until feb 8|every mon from feb 1 to feb 10|2月1日から2月10日まで毎週月曜",
        ),
        (
            "12-25, 12-26, 12-27",
            "daily for 3 days|3日間 毎日|every day, 3 times|every day this week|今週は毎日",
        ),
        (
            "03-01, 03-08, 03-15, 03-22, 03-29",
            "every monday in March|3月いっぱい毎週月曜|毎週月曜 3月中|every monday from March to March|3月から3月末まで毎週月曜",
        ),
        (
            "12-28",
            "every monday this month|今月中は毎週月曜|年内は毎週月曜|mondays next week|every monday for the rest of the year",
        ),
        (
            "04-10, 05-10",
            "4月から毎月10日|monthly on the 10th starting April",
        ),
        (
            "12-31, 01-31, 02-28",
            "monthly on the 31st until February|毎月末 2月まで",
        ),
    ] {
        for words in spellings.split('|') {
            assert_eq!(
                days(&mut with(&format!(r#""repeat":"{words}""#)), "today..jun 1"),
                expected,
                "{words}"
            );
        }
    }
    let mut device = with(r#""repeat":"every monday""#);
    device
        .given(DONE)
        .call("update_task", r#"{"id":1,"repeat":"until jan 11"}"#);
    assert_eq!(days(&mut device, "today..jun 1"), "01-04, 01-11");
    assert_has(
        &device.refusal("update_task", r#"{"id":1,"repeat":"until dec 30"}"#),
        "before its next occurrence",
    );
    device.call(
        "update_task",
        r#"{"id":1,"repeat":"every monday starting Feb 1"}"#,
    );
    assert_eq!(days(&mut device, "today..feb 9"), "02-01, 02-08");
}

#[test]
fn the_last_occurrence_closes_the_task_and_can_be_taken_back() {
    for repeat in [
        "daily for 2 times",
        "every 3 days after completion for 2 times",
    ] {
        let mut device = with(&format!(r#""repeat":"{repeat}""#));
        assert_has(&device.given(DONE).says(DONE), "its repeat has ended");
        assert_has(
            &device.call("get_tasks", r#"{"done":"today"}"#),
            "2 done tasks",
        );
        assert_has(&device.call("get_tasks", ""), "0 open");
        device.call("undo_complete_task", r#"{"id":1}"#);
        assert_has(&device.call("get_tasks", ""), "1 open");
    }
}

#[test]
fn a_skip_is_no_completion_and_dropping_says_that_it_ends_the_series() {
    let mut device = with(r#""repeat":"every monday""#);
    assert_eq!(
        device.says(SKIP),
        "updated #1 a | due 12-28→01-04 Mon, skipped 12-28, next 01-04 Mon"
    );
    assert_has(&device.call("get_tasks", r#"{"done":"today"}"#), "0 done");
    device.call("undo_complete_task", r#"{"id":1}"#);
    assert_eq!(days(&mut device, "next week"), "12-28");
    assert_has(
        &device.call("update_task", r#"{"id":1,"status":"dropped"}"#),
        "ends all its occurrences",
    );
    assert_has(&with(r#""due":"mon""#).says(SKIP), "doesn't repeat");
}

#[test]
fn one_occurrence_is_moved_skipped_or_completed_alone() {
    let mut device = with(r#""repeat":"every weekday 9:00""#);
    let reply = device.says(r#"claude update_task {"id":"1@2026-12-29","due":"16:00"}"#);
    assert_eq!(
        reply,
        "updated #1 a | due 12-29 09:00→12-29 Tue 16:00, that occurrence only"
    );
    device.given(
        r#"claude update_task {"id":"1@wed","status":"skip"}
        claude complete_task {"id":"1@12-31"}"#,
    );
    assert_eq!(
        days(&mut device, "next week"),
        "12-28 09:00, 12-29 16:00, 01-01 09:00"
    );
    assert_has(
        &device.given(DONE).given(DONE).says(DONE),
        "next due 01-01 Fri 09:00",
    );
    device.call("undo_complete_task", r#"{"id":"1@2026-12-30"}"#);
    assert_eq!(days(&mut device, "next week"), "12-30 09:00, 01-01 09:00");
    for (tool, args, cause) in [
        (
            "update_task",
            r#"{"id":"1@2027-01-02","due":"sun"}"#,
            "It has one on 2027-01-04",
        ),
        (
            "update_task",
            r#"{"id":"1@2027-01-04","title":"b"}"#,
            "can only be moved, completed or skipped",
        ),
        (
            "update_task",
            r#"{"id":"1@2027-01-04","due":"every monday"}"#,
            "can only be moved",
        ),
        (
            "update_task",
            r#"{"id":"1@2026-12-31","due":"sun"}"#,
            "can't be moved",
        ),
        ("delete_task", r#"{"id":"1@2027-01-04"}"#, "status: skip"),
    ] {
        assert_has(&device.refusal(tool, args), cause);
    }
}

#[test]
fn a_skip_ahead_holds_when_another_device_completes_the_one_before() {
    let (mut device, mut other) = (with(r#""repeat":"every monday""#), Device::new(2));
    device.meet(&mut other);
    device.given(r#"claude update_task {"id":"1@2027-01-04","status":"skip"}"#);
    other.given(DONE).meet(&mut device);
    assert_eq!(device.facts("1"), "due 01-11 Mon repeats weekly on Mon");
    assert_has(&device.says(DONE), "next due 01-18");
}

#[test]
fn a_rule_and_a_time_together_hold_from_now_on() {
    let mut device = with(r#""repeat":"every tuesday","due":"tue 5pm""#);
    device
        .given(DONE)
        .given(r#"claude update_task {"id":"1@2027-01-12","status":"skip"}"#);
    let reply = device.says(r#"claude update_task {"id":1,"repeat":"every tuesday","due":"6pm"}"#);
    assert_has(&reply, "from now on");
    assert_eq!(
        days(&mut device, "jan 1..jan 20"),
        "01-05 18:00, 01-19 18:00"
    );

    let mut rent = with(r#""repeat":"monthly","due":"jan 31""#);
    rent.given(DONE)
        .call("update_task", r#"{"id":1,"repeat":"monthly","due":"9am"}"#);
    assert_eq!(days(&mut rent, "feb 1..apr 1"), "02-28 09:00, 03-31 09:00");
}

#[test]
fn completing_late_passes_over_only_what_is_past_and_says_what() {
    let mut pills = with(r#""repeat":"daily 8pm""#);
    assert_eq!(
        pills.given("wait 1380m").says(DONE),
        "completed #1 a | next due 12-26 Sat 20:00"
    );
    let mut rent = with(r#""repeat":"monthly","due":"jan 25""#);
    assert_eq!(
        rent.given("wait 67d").says(DONE),
        "completed #1 a | next due 03-25 Thu\n#1 passed over, not done: 02-25"
    );
    let mut daily = with(r#""repeat":"daily""#);
    assert_has(
        &daily.given("wait 10d").says(DONE),
        "next due 01-04 Mon\n#1 passed over, not done: 9 from 12-26 to 01-03",
    );
}

#[test]
fn once_todays_time_has_come_a_late_completion_is_todays() {
    let mut pills = with(r#""repeat":"daily 10am""#);
    let reply = pills.given("wait 2d\nwait 80m").says(DONE);
    assert_eq!(
        reply,
        "completed #1 a | for 12-27 Sun 10:00, next due 12-28 Mon 10:00\n#1 passed over, not done: 12-25 10:00, 12-26 10:00"
    );
}

#[test]
fn a_weekday_for_a_later_occurrence_is_in_its_week_and_a_new_time_keeps_that_move() {
    let mut device = with(r#""repeat":"every tuesday 6pm""#);
    device.call("update_task", r#"{"id":"1@jan 12","due":"thursday"}"#);
    assert_lacks(
        &device.call("update_task", r#"{"id":1,"repeat":"every tuesday 5pm"}"#),
        "warning",
    );
    assert_eq!(
        days(&mut device, "jan 1..jan 20"),
        "01-05 17:00, 01-14 18:00, 01-19 17:00"
    );
}

#[test]
fn a_rule_that_starts_later_names_the_occurrences_that_go() {
    let mut device = with(r#""repeat":"every tuesday 6pm""#);
    let reply = device.call(
        "update_task",
        r#"{"id":1,"repeat":"every tuesday 5pm starting jan 12"}"#,
    );
    assert_has(&reply, "no longer comes round on 12-29, 01-05.");
    assert_lacks(&device.call("undo", ""), "from now on");
}

#[test]
fn history_tells_where_an_occurrence_really_was() {
    let mut device = with(r#""repeat":"weekly","due":"feb 2""#);
    device
        .given(r#"claude update_task {"id":1,"due":"feb 9"}"#)
        .given("wait 46d")
        .given(DONE);
    assert_has(
        &device.call("get_history", r#"{"id":1}"#),
        "done for 02-09, next 02-16",
    );
}

#[test]
fn it_was_done_on_the_day_that_is_given() {
    let mut device = with(r#""due":"mon""#);
    device.call("complete_task", r#"{"id":1,"on":"yesterday"}"#);
    assert_eq!(device.facts("1"), "done 12-24 due 12-28 Mon");
    assert_has(&device.call("get_tasks", r#"{"done":"yesterday"}"#), "#1 a");
    assert_has(
        &device.call("get_history", r#"{"id":1}"#),
        "status todo→done, done on 12-24",
    );
    assert_has(
        &device.refusal("complete_task", r#"{"id":1,"on":"tomorrow"}"#),
        "that has been",
    );

    let on = r#"claude complete_task {"id":1,"on":"yesterday"}"#;
    let mut daily = with(r#""repeat":"daily""#);
    let reply = daily.given("wait 3d").says(on);
    assert_eq!(
        reply,
        "completed #1 a | on 12-27 Sun, next due 12-28 Mon\n#1 passed over, not done: 12-25, 12-26"
    );
    assert_has(&daily.says(on), "already done");
    let mut plants = with(r#""repeat":"every 3 days after completion""#);
    assert_has(&plants.given("wait 2d").says(on), "next due 12-29");
}

#[test]
fn subtasks_open_again_and_a_plan_goes_with_its_occurrence() {
    let mut device = with(r#""repeat":"every friday","plan":"today""#);
    device.given(
        r#"claude add_task {"title":"step","parent":"1","due":"today","status":"done"}
        claude add_task {"title":"never","parent":"1","status":"dropped"}"#,
    );
    assert_has(&device.says(DONE), "subtask open again: #2 step");
    assert_eq!(device.facts("2"), "due 01-01 Fri under #1");
    assert_eq!(device.facts("3"), "dropped under #1");
    assert_lacks(&device.facts("1"), "plan");
    device.call("undo", "");
    assert_has(&device.facts("2"), "done");
}
