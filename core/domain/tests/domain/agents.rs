//! What a coding agent leans on: filters, orders, ownership and the hints of a write.

use serde_json::json;

use crate::device::{Device, assert_has, assert_lacks};

const BACKLOG: &str = r#"
    user add_task {"title":"parent","project":"handler"}
    user add_task {"title":"first","parent":1,"priority":1,"status":"doing"}
    user add_task {"title":"second","parent":1,"priority":2,"after":2,"due":"mon"}
    user add_task {"title":"mine","assignee":"me","priority":5,"due":"sat"}
    code add_task {"title":"agent's","assignee":"me"}
    user add_task {"title":"gone","status":"done"}"#;

fn listed(device: &mut Device, actor: &str, args: &str) -> String {
    let reply = device.try_as(actor, "get_tasks", args).unwrap();
    let numbers = reply
        .lines()
        .filter_map(|line| line.strip_prefix('#')?.split(' ').next());
    numbers.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_list_is_filtered_and_sorted() {
    let mut device = Device::new(1);
    device.given(BACKLOG);
    for (args, expected) in [
        (r#"{"status":"blocked"}"#, "3"),
        (r#"{"blocked":false,"parent":1}"#, "2"),
        (r#"{"status":"doing, done"}"#, "2 6"),
        (
            r#"{"status":["blocked","todo"],"sort":"number"}"#,
            "1 3 4 5",
        ),
        (r#"{"priority":"high,2","sort":"-priority"}"#, "3 2"),
        (
            r#"{"priority":"2-3","parent":"none","sort":"title"}"#,
            "5 1",
        ),
        (r#"{"assignee":"USER"}"#, "4"),
        (r#"{"assignee":"none","sort":"created"}"#, "3 2 1"),
        (r#"{"sort":"importance"}"#, "2 3 1 5 4"),
        (r#"{"sort":"-due","limit":2}"#, "3 4"),
    ] {
        assert_eq!(listed(&mut device, "claude", args), expected, "{args}");
    }
    for (args, argument) in [
        (r#"{"sort":"size"}"#, "sort: "),
        (r#"{"status":"todo,later"}"#, "status: "),
        (r#"{"priority":"1,9"}"#, "priority: "),
        (r#"{"parent":99}"#, "parent: "),
    ] {
        assert!(
            device.refusal("get_tasks", args).starts_with(argument),
            "{args}"
        );
    }
}

#[test]
fn what_is_ready_depends_on_who_asks() {
    let mut device = Device::new(1);
    device.given(BACKLOG);
    let ready = r#"{"status":"ready"}"#;
    assert_eq!(listed(&mut device, "user", ready), "2 1 4");
    assert_eq!(listed(&mut device, "claude", ready), "2 1");
    assert_eq!(listed(&mut device, "code@a", ready), "1 5");
    assert_eq!(
        listed(
            &mut device,
            "code@a",
            r#"{"status":"ready","assignee":"user"}"#
        ),
        "4"
    );

    device.given(r#"user update_task {"id":2,"assignee":"code"}"#);
    assert_eq!(listed(&mut device, "code@a", ready), "2 1 5");
}

#[test]
fn an_undone_completion_leaves_a_task_with_whoever_started_it() {
    let mut device = Device::new(1);
    device.given("code@a add_task {\"title\":\"a\",\"status\":\"doing\"}\nwait 60m\nuser complete_task {\"id\":1}\nuser undo");
    assert_has(&device.detail(), "Started: 12-25 09:00 code (AI) [chat");
}

#[test]
fn a_write_mentions_what_may_not_be_meant() {
    for (script, expected) in [
        (
            r#"user add_task {"title":"ＭＩＮＥ"}"#,
            Some("same title as open #4"),
        ),
        (
            r#"user update_task {"id":5,"title":"mine"}"#,
            Some("same title as open #4"),
        ),
        (r#"user add_task {"title":"gone"}"#, None),
        (r#"user add_task {"title":"first","parent":4}"#, None),
        (
            r#"user add_task {"title":"x","project":"hander"}"#,
            Some("close to project \"handler\""),
        ),
        (r#"user add_task {"title":"x","project":"handler 2"}"#, None),
        (
            r#"user update_task {"id":3,"status":"doing"}"#,
            Some("#3 is still blocked by #2 first"),
        ),
        (r#"user update_task {"id":2,"status":"doing"}"#, None),
        (
            r#"user complete_task {"id":"2,3"}"#,
            Some("last open subtask of #1 parent"),
        ),
        (r#"user complete_task {"id":3}"#, None),
    ] {
        let mut device = Device::new(1);
        let reply = device.given(BACKLOG).given("user get_tasks").says(script);
        let is_about_a_task = |line: &&str| line.starts_with(['a', 'c', 'u']);
        let notes: Vec<&str> = reply.lines().skip_while(is_about_a_task).collect();
        match expected {
            Some(words) => assert_has(&notes.join("\n"), words),
            None => assert_eq!(notes, [""; 0], "{script}"),
        }
    }
}

#[test]
fn a_task_that_is_taken_over_or_closed_by_another_says_so_to_both() {
    let mut device = Device::new(1);
    device.given(r#"code@a add_task {"title":"a","status":"doing"}"#);
    let stopped = device.says(r#"code@b update_task {"id":1,"status":"todo"}"#);
    assert_has(&stopped, "someone else had #1 in progress");
    device.given(r#"code@b update_task {"id":1,"status":"doing"}"#);
    let reply = device.says(r#"code@a complete_task {"id":1}"#);
    assert_has(&reply, "someone else had #1 in progress");
    assert_has(&reply, "2 changes in Handler");
}

#[test]
fn delegated_work_takes_none_of_the_persons_hours() {
    let mut device = Device::new(1);
    device.given(r#"user add_task {"due":"today","estimate":"3h","each":[{"title":"a","assignee":"Sam"},{"title":"b"}]}"#);
    assert_has(&device.call("status_report", ""), "load: 3h of 8h");
}

#[test]
fn words_written_twice_and_edited_once_have_no_author() {
    let mut device = Device::new(1);
    device.given(
        r#"user add_task {"title":"a"}
code update_task {"id":1,"append":"fails"}
code update_task {"id":1,"append":"passes"}
claude update_task {"id":1,"append":"fails"}
claude update_task {"id":1,"description":"fails\npasses\nfailed"}"#,
    );
    assert_has(
        &device.detail(),
        "Description:\n  fails\nNote 12-25 09:00 code (AI):\n  passes\nDescription, continued",
    );
}

#[test]
fn a_suggestion_is_near_or_absent() {
    let mut device = Device::new(1);
    assert_lacks(
        &device.refusal("update_task", r#"{"reason":"x"}"#),
        "Did you mean",
    );
    assert_lacks(
        &device.refusal("search_tasks", r#"{"sort":"x"}"#),
        "Did you mean",
    );
    assert_has(
        &device.refusal("add_task", r#"{"due_date":"x"}"#),
        "Did you mean due?",
    );
}

#[test]
fn a_note_keeps_its_author_only_while_it_reads_as_written() {
    let mut device = Device::new(1);
    device.given(
        r#"user add_task {"title":"a","description":"ok"}
        wait 1d
        code update_task {"id":1,"append":"ok"}
        wait 1d
        claude update_task {"id":1,"append":"pay 100\nby post"}
        wait 1d
        code update_task {"id":1,"append":"wrong"}
        code undo"#,
    );
    let notes = "Description:\n  ok\nNote 12-26 09:00 code (AI):\n  ok\n";
    assert_has(
        &device.detail(),
        &format!("{notes}Note 12-27 09:00 claude (AI):\n  pay 100\n  by post\nOrigin"),
    );

    device.call(
        "update_task",
        &json!({"id": 1, "description": "ok\nok\npay 900\nby post"}).to_string(),
    );
    assert_has(
        &device.detail(),
        &format!("{notes}Description, continued:\n  pay 900"),
    );
}

#[test]
fn a_conversation_survives_sync() {
    let (mut here, mut there) = (Device::new(1), Device::new(2));
    here.given(r#"code@a add_task {"title":"a"}"#)
        .meet(&mut there);
    assert_has(&there.call("get_history", ""), "code (AI) [chat ca9781]");
}
