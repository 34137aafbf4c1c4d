//! What can't be stored faithfully is refused or cleaned when it is written.

use handler_domain::Book;
use serde_json::json;

use crate::device::{Device, assert_has, assert_lacks};

#[test]
fn a_large_text_for_many_tasks_is_refused_before_it_is_copied() {
    let mut device = Device::new(1);
    let text = "x".repeat(1_000_000);
    let ids: Vec<u32> = (1..=1_000).collect();
    for (tool, args) in [
        (
            "add_task",
            json!({"title": "a\n".repeat(1_000), "description": text}),
        ),
        (
            "add_task",
            json!({"each": vec![json!({"title": "a"}); 1_000], "quote": text}),
        ),
        ("update_task", json!({"id": ids, "append": text})),
    ] {
        assert_has(&device.refusal(tool, &args.to_string()), "16 MB");
    }
}

#[test]
fn subtasks_count_when_their_root_gets_a_parent() {
    let mut device = Device::new(1);
    device.call("add_task", &json!({"title": "a\n".repeat(60)}).to_string());
    let nest = |id: u32| json!({"id": id, "parent": id + 1}).to_string();
    for id in 1..50 {
        device.call("update_task", &nest(id));
    }
    assert_has(&device.refusal("update_task", &nest(50)), "50 deep");
}

#[test]
fn characters_that_hide_or_reorder_text_are_refused_or_dropped() {
    let mut device = Device::new(1);
    assert_has(
        &device.refusal("add_task", r#"{"title":"\u200b\ufeff"}"#),
        "title: is empty",
    );
    device.call(
        "add_task",
        r#"{"title":"pay\u202e 👨\u200d👩","description":"a\u0000b\u202e"}"#,
    );
    assert_eq!(device.line("1"), "#1 pay 👨\u{200d}👩");
    assert_lacks(&device.description(), "\0");
    assert_lacks(&device.detail(), "\u{202e}");
}

#[test]
fn a_time_that_the_log_can_not_hold_is_an_error() {
    let mut device = Device::new(1);
    device.call(
        "add_task",
        r#"{"title":"a","due":"9999-12-31","repeat":"daily"}"#,
    );
    assert_has(
        &device.refusal("complete_task", r#"{"id":1}"#),
        "past the year 9999",
    );
    device.env.clock.now = -1;
    let refusal = Book::open(&device.store, &device.env).err().unwrap();
    assert_has(&refusal.to_string(), "before 1970");
}

#[test]
fn merging_projects_keeps_both_goals_and_says_what_changed() {
    let mut device = Device::new(1);
    device.given(
        r#"claude set_project {"name":"A","goal":"first"}
           claude set_project {"name":"B","goal":"second"}
           claude set_project {"name":"B","archived":true}"#,
    );
    assert_has(
        &device.call("set_project", r#"{"name":"A","rename":"b"}"#),
        "project B | merged with A, both goals kept: \"second / first\", unarchived [r:",
    );
    device.call("undo", "");
    let book = device.book();
    let goals: Vec<_> = book
        .projects()
        .iter()
        .map(|project| project.goal.as_deref())
        .collect();
    assert_eq!(goals, [Some("first"), Some("second")]);
}
