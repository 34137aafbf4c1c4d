//! Plans that move. The clock starts on Friday the 25th of December, at 09:00.

use crate::device::{Device, assert_has, assert_lacks};

const CHAIN: &str = r#"
    claude add_task {"title":"a","start":"jan 4","due":"jan 5"}
    claude add_task {"title":"b","start":"jan 6","due":"jan 8 3pm","after":"1"}
    claude add_task {"title":"undated","after":"2"}
    claude add_task {"title":"c","start":"jan 9","due":"jan 12","plan":"jan 11","after":"3"}
    claude add_task {"title":"far","due":"mar 1","after":"4"}
    claude add_task {"title":"review","due":"jan 7 2-3pm","after":"1"}
    claude add_task {"title":"step","due":"jan 7","parent":"2"}"#;

#[test]
fn a_move_counts_all_that_is_affected_and_cascade_pushes_it_just_far_enough() {
    let mut device = Device::new(1);
    let reply = device
        .given(CHAIN)
        .says(r#"claude update_task {"id":1,"due":"+3d"}"#);
    assert_has(&reply, "3 dependent tasks affected: #7 step / #2 b / #4 c");
    assert_has(&reply, "cascade=true");
    let before = device.book().position();
    let reply = device.call("update_task", r#"{"id":1,"cascade":true}"#);
    assert_eq!(device.book().position(), before + 1);
    assert_has(
        &reply,
        "moved #2 b | start 01-06→01-08 Fri, due 01-08 15:00→01-10 Sun 15:00",
    );
    assert_has(&reply, "moved #7 step | due 01-07→01-09 Sat");
    assert_has(
        &reply,
        "moved #4 c | start 01-09→01-10 Sun, due 01-12→01-13 Wed, plan 01-11→01-12 Tue",
    );
    assert_has(&reply, "is past #6 review");
    assert_lacks(&reply, "far");
    assert_lacks(&reply, "cascade");
    assert_has(&device.facts("6"), "appointment 01-07 Thu 14:00–15:00");
    device.call("undo", "");
    assert_has(&device.facts("2"), "start 01-06");
}

#[test]
fn a_shift_moves_every_date_and_each_subtask_once() {
    let mut device = Device::new(1);
    device.given(
        r#"claude add_task {"title":"a","start":"jan 4","due":"jan 8 3pm","plan":"jan 5 10am","remind":"jan 4 9am"}
        claude add_task {"title":"sub","due":"jan 6","parent":"1"}
        claude add_task {"title":"deep","due":"jan 5","parent":"2"}
        claude add_task {"title":"done","due":"jan 5","parent":"1","status":"done"}
        claude add_task {"title":"meet","due":"jan 6 2-3pm","parent":"1"}"#,
    );
    let reply = device.call("update_task", r#"{"id":"1,2","shift":"+1w"}"#);
    assert_has(&reply, "Appointments stay where they are: #5 meet");
    assert_eq!(reply.matches("Appointments stay").count(), 1);
    assert_eq!(
        device.facts("1"),
        "start 01-11 Mon due 01-15 Fri 15:00 plan 01-12 Tue 10:00 remind 01-11 09:00"
    );
    for (id, due) in [
        ("2", "01-13"),
        ("3", "01-12"),
        ("4", "01-05"),
        ("5", "01-06"),
    ] {
        assert_has(&device.facts(id), due);
    }
    assert_has(
        &device.refusal("update_task", r#"{"id":1,"shift":"friday"}"#),
        "is not a shift",
    );
    assert_has(
        &device.refusal("update_task", r#"{"id":1,"shift":"+1d","due":"fri"}"#),
        "without start, due and plan",
    );
}

#[test]
fn a_milestone_takes_its_open_tasks_along_and_warns_of_those_that_it_leaves_behind() {
    let mut device = Device::new(1);
    device.given(
        r#"claude set_milestone {"name":"Launch","due":"jan 15"}
        claude add_task {"title":"a\nb","due":"jan 12","milestone":"Launch"}
        claude complete_task {"id":3}"#,
    );
    let reply = device.says(r#"claude set_milestone {"name":"Launch","shift":"1週間延期"}"#);
    assert_eq!(
        reply,
        "updated milestone #1 Launch | due 01-15→01-22 Fri\nmoved #2 a | due 01-12→01-19 Tue"
    );
    let reply = device.call("set_milestone", r#"{"name":"Launch","due":"jan 10"}"#);
    assert_has(
        &reply,
        "warning: milestone #1 (01-10) comes before 1 of its tasks: #2 a",
    );
    assert_has(
        &device.refusal("set_milestone", r#"{"name":"Lunch","shift":"+1d"}"#),
        "doesn't exist",
    );
}

#[test]
fn all_that_is_overdue_or_for_today_moves_in_one_call() {
    let mut device = Device::new(1);
    device.given(
        r#"claude add_task {"title":"timed","due":"dec 22 3pm"}
        claude add_task {"title":"long","start":"dec 12","due":"dec 14"}
        claude add_task {"title":"met","due":"dec 21 2-3pm"}
        claude add_task {"title":"now","due":"today"}
        claude add_task {"title":"planned","plan":"today","due":"feb 1"}
        claude add_task {"title":"meeting","due":"today 2-3pm"}"#,
    );
    assert_eq!(
        device.says(r#"claude update_task {"id":"overdue","due":"mon"}"#),
        "updated #2 long | start 12-12→12-26 Sat, due 12-14→12-28 Mon\nupdated #1 timed | due 12-22 15:00→12-28 Mon 15:00"
    );
    assert_eq!(
        device.says(r#"claude update_task {"id":"overdue","due":"mon"}"#),
        "unchanged | nothing is overdue"
    );
    assert_eq!(
        device.says(r#"claude update_task {"id":"today","due":"tomorrow"}"#),
        "updated #4 now | due 12-25→12-26 Sat"
    );
    assert_eq!(
        device.says(r#"claude update_task {"id":"今日","plan":"tomorrow"}"#),
        "updated #5 planned | plan 12-25→12-26 Sat"
    );
}

#[test]
fn a_parent_that_comes_after_its_own_subtask_is_pushed_once() {
    let mut device = Device::new(1);
    device.given(
        r#"claude add_task {"title":"first","due":"jan 4"}
        claude add_task {"title":"parent","start":"jan 5","due":"jan 9"}
        claude add_task {"title":"sub","start":"jan 4","due":"jan 5","parent":"2","after":"1"}
        claude update_task {"id":2,"after":"3"}
        claude update_task {"id":1,"shift":"+2d","cascade":true}"#,
    );
    assert_has(&device.facts("3"), "start 01-06 Wed due 01-07");
    assert_has(&device.facts("2"), "start 01-07 Thu due 01-11");
}
