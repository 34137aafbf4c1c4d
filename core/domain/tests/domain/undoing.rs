//! Undo takes back what it says, and history tells things in the order in which they happened.

use handler_domain::command::{Operation, TaskEdit, UndoStack};
use handler_domain::field::TaskField;
use handler_domain::time::{DAY, MINUTE};
use serde_json::json;

use crate::device::{Device, START, assert_has, assert_lacks, with_tasks};

fn three_moved() -> Device {
    let mut device = Device::new(1);
    device.given(
        r#"claude add_task {"title":"a\nb\nc","due":"2027-01-04"}
           claude update_task {"id":1,"due":"+1d"}
           claude update_task {"id":"1,2,3","due":"+1w"}"#,
    );
    device
}

fn receipt(reply: &str) -> &str {
    &reply.rsplit_once("[r:").unwrap().1[..6]
}

#[test]
fn undo_refuses_to_overwrite_a_later_edit() {
    let mut device = with_tasks("a");
    let first = device.call("update_task", r#"{"id":1,"title":"b","description":"one"}"#);
    device.given(r#"user update_task {"id":1,"description":"two"}"#);
    assert_has(&device.refusal("undo", ""), "later edit (description)");
    device.given("user undo");
    assert_has(
        &device.call(
            "undo",
            &json!({"receipt": format!("[r:{}]", receipt(&first))}).to_string(),
        ),
        "undone #1 a",
    );
    assert_has(&device.call("undo", ""), "removed");
    assert_has(&device.refusal("undo", ""), "Recent receipts");
    assert_has(&device.call("add_task", r#"{"title":"next"}"#), "#2");
}

#[test]
fn undoing_an_add_removes_the_project_that_it_made_unless_that_is_in_use() {
    let mut device = Device::new(1);
    device.given("claude add_task {\"title\":\"a\",\"project\":\"P\"}\nclaude undo");
    assert_eq!(device.book().projects().len(), 0);
    device.given("claude add_task {\"title\":\"a\",\"project\":\"P\"}\nuser add_task {\"title\":\"b\",\"project\":\"p\"}\nclaude undo");
    assert_eq!(device.line("3"), "#3 b (P)");
}

#[test]
fn a_bare_undo_does_not_pass_over_a_write_that_someone_reversed_by_hand() {
    let mut device = with_tasks("keep");
    device.given("claude add_task {\"title\":\"oops\"}\nuser delete_task {\"id\":2}");
    assert_has(&device.call("undo", ""), "unchanged");
    assert_eq!(device.line("1"), "#1 keep");
}

#[test]
fn undo_does_not_pull_a_parent_from_under_later_work() {
    let mut device = with_tasks("parent");
    assert_has(
        &device
            .given(r#"user add_task {"title":"child","parent":1}"#)
            .refusal("undo", ""),
        "#2 child has since been put under",
    );
    device.given("user delete_task {\"id\":\"1,2\"}\nuser undo_complete_task {\"id\":1}");
    assert_eq!(device.line("2"), "#2 child | under #1");
}

#[test]
fn undo_refuses_to_move_an_occurrence_that_is_already_done() {
    for field in ["start", "due"] {
        let mut device = Device::new(1);
        device.call(
            "add_task",
            r#"{"title":"rent","repeat":"monthly","due":"2026-12-28"}"#,
        );
        device.call(
            "update_task",
            &json!({"id": 1, field: "2026-12-27"}).to_string(),
        );
        assert_has(
            &device
                .given(r#"user complete_task {"id":1}"#)
                .refusal("undo", ""),
            "later edit (status)",
        );
        device.given("user undo\nclaude undo");
        assert_eq!(device.line("1"), "#1 rent | due 12-28 Mon repeats monthly");
    }
}

#[test]
fn a_change_to_several_tasks_is_shown_as_one_and_folds_with_no_other() {
    let mut device = three_moved();
    let history = device.call("get_history", "");
    assert_has(&history, "#1 a  due 01-04→01-05\n");
    assert_has(
        &history,
        "#3 c  due 01-04→01-11 (one change to 3 items) [r:",
    );
    assert_has(
        &device.call("get_history", r#"{"id":2}"#),
        "(one change to 3 items)",
    );
}

#[test]
fn one_tasks_part_is_undone_alone_and_then_the_rest() {
    let mut device = three_moved();
    let part = device.call("undo", r#"{"id":2}"#);
    assert!(
        part.starts_with("undone #2 b | due 01-11→01-04 Mon [r:"),
        "{part}"
    );
    let rest = device.call("undo", "");
    assert_eq!(rest.matches("undone").count(), 2);
    assert_lacks(&rest, "#2");
    assert_has(&device.call("undo", ""), "#1 a | due 01-05→01-04");
}

#[test]
fn a_part_takes_along_the_subtasks_that_were_deleted_with_it() {
    let mut device = three_moved();
    device.given("claude update_task {\"id\":2,\"parent\":1}\nclaude delete_task {\"id\":\"1,3\"}\nclaude undo {\"id\":1}");
    assert_has(&device.call("get_tasks", ""), "2 open");
}

#[test]
fn an_append_is_undone_from_under_a_later_one() {
    let mut device = Device::new(1);
    device.given(
        r#"user add_task {"title":"a"}
           claude update_task {"id":1,"append":"wrong"}
           user update_task {"id":1,"append":"typed since"}
           claude undo"#,
    );
    assert_eq!(device.description(), "typed since");
}

#[test]
fn the_stack_takes_back_a_sitting_as_one_step_and_never_reaches_past_a_refusal() {
    let mut device = Device::new(1);
    let mut stack = UndoStack::default();
    let write = |device: &mut Device, stack: &mut UndoStack, operation: Operation| {
        let written = device.write(&operation)?;
        stack.note(&operation, written.reply.receipt());
        Ok::<_, handler_domain::Error>(written.reply)
    };
    let undo = |device: &mut Device, stack: &mut UndoStack| {
        let latest = stack.latest(&device.book(), &[]).unwrap().unwrap();
        write(device, stack, Operation::Undo(latest))
    };
    for title in ["A", "B"] {
        let add = Operation::Add(vec![TaskEdit::of_words(TaskField::Title, title)]);
        write(&mut device, &mut stack, add).unwrap();
    }
    let b = [device.book().resolve("2").unwrap().id];
    let typing =
        |text| Operation::update_each(&b, &TaskEdit::of_words(TaskField::Description, text));
    let first = write(&mut device, &mut stack, typing("not")).unwrap();
    write(&mut device, &mut stack, typing("notes")).unwrap();
    stack.join_after(&first.receipt().unwrap());

    undo(&mut device, &mut stack).unwrap();
    assert_eq!(device.book().resolve("2").unwrap().description(), "");
    device.given(r#"claude update_task {"id":2,"priority":1}"#);
    for _ in 0..2 {
        assert_has(
            &undo(&mut device, &mut stack).unwrap_err().to_string(),
            "#2 B has a later edit",
        );
    }
    device.given("claude undo");
    assert_has(
        &undo(&mut device, &mut stack).unwrap().text(),
        "#2 B | removed",
    );
}

#[test]
fn history_and_trends_follow_cause_before_clock() {
    for ahead in [2 * MINUTE, 70 * 365 * DAY] {
        let mut device = Device::new(1);
        device.given("user add_task {\"title\":\"a\"}\nwait 60m");
        device.env.clock.now += ahead;
        device.given(r#"user update_task {"id":1,"status":"doing"}"#);
        device.env.clock.now -= ahead;
        device.given(r#"code complete_task {"id":1}"#);
        let history = device.call("get_history", "");
        let place = |words: &str| history.find(words).unwrap();
        assert!(place("todo→doing") < place("doing→done"), "{history}");
        let trends = device.book().trends(None, 30).unwrap();
        assert_eq!(trends.samples().workers[1].doing_to_done.len(), 1);
    }
}

#[test]
fn reopening_takes_back_the_last_occurrence_whatever_the_clock_said() {
    let mut device = Device::new(1);
    device.given("user add_task {\"title\":\"a\",\"repeat\":\"daily\"}\nwait 2m\nuser complete_task {\"id\":1}");
    device.env.clock.now = START;
    device.given("user complete_task {\"id\":1}\nuser undo_complete_task {\"id\":1}");
    assert_eq!(device.line("1"), "#1 a | due 12-26 Sat repeats daily");
}

#[test]
fn a_repeat_that_a_wrong_clock_sent_far_ahead_goes_on_from_its_mended_date() {
    let mut device = Device::new(1);
    device.given("user add_task {\"title\":\"a\",\"repeat\":\"daily\"}\nwait 26500d\nuser complete_task {\"id\":1}");
    device.env.clock.now = START + DAY;
    device.given(r#"user update_task {"id":1,"due":"today"}"#);
    for next in ["12-27", "12-28"] {
        assert_has(
            &device.call("complete_task", r#"{"id":1}"#),
            &format!("next due {next}"),
        );
    }
}
