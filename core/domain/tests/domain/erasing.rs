//! A secret, once erased, is in no change and no reply, and nothing brings it back.

use handler_domain::command::{Erasable, Given, Operation};
use serde_json::json;

use crate::device::{Device, assert_has, assert_lacks};

fn erase(device: &mut Device, subject: Erasable) -> String {
    let written = device.write(&Operation::Erase(vec![subject])).unwrap();
    written.reply.receipt().unwrap()
}

fn assert_clear(device: &mut Device) {
    assert_lacks(&device.bodies().concat(), "hunter2");
    for (tool, args) in [
        ("get_history", "{}"),
        ("get_history", r#"{"id":"scratchpad"}"#),
        ("scratchpad", "{}"),
    ] {
        assert_lacks(&device.call(tool, args), "hunter2");
    }
}

#[test]
fn a_task_loses_every_text_and_keeps_its_number() {
    let (mut a, mut b) = (Device::new(1), Device::new(2));
    a.given(
        r#"user add_task {"title":"kept"}
           user add_task {"each":[{"title":"hunter2","description":"hunter2","tags":"hunter2","quote":"hunter2","done_when":"hunter2"}]}
           user update_task {"id":"1,2","priority":1}
           user update_task {"id":2,"title":"renamed","description":"","tags":""}"#,
    )
    .meet(&mut b);
    let old_copy = a.bodies();
    let receipt = erase(&mut a, Erasable::Task(Given::Words("2".into())));
    b.given(r#"code update_task {"id":2,"waiting_on":"hunter2, written offline"}"#)
        .meet(&mut a);
    for device in [&mut a, &mut b] {
        device.receive(old_copy.clone());
        assert_clear(device);
        assert_eq!(device.line("1"), "#1 kept | P1");
        assert_eq!(device.line("2"), "#2 (erased) | deleted");
        assert_has(
            &device.call("get_history", ""),
            "#2 (erased)  erased for good",
        );
        assert_has(
            &device.call("get_tasks", r#"{"status":"deleted"}"#),
            "0 deleted",
        );
        assert_has(
            &device.refusal("undo_complete_task", r#"{"id":2}"#),
            "erased for good",
        );
        assert_has(
            &device.refusal("undo", &format!(r#"{{"receipt":"{receipt}"}}"#)),
            "gone for good",
        );
    }
    assert_eq!(
        a.book().resolve("2").unwrap(),
        b.book().resolve("2").unwrap()
    );
    assert_has(&a.call("add_task", r#"{"title":"next"}"#), "#3 next");
}

#[test]
fn the_scratchpad_keeps_its_text_and_what_another_device_typed_meanwhile() {
    let (mut a, mut b) = (Device::new(1), Device::new(2));
    a.given(r#"user scratchpad {"content":"milk\npassword hunter2\neggs"}"#)
        .meet(&mut b);
    let old_copy = a.bodies();
    a.given(r#"user scratchpad {"content":"milk\neggs"}"#);
    erase(&mut a, Erasable::Scratchpad);
    a.given(r#"user scratchpad {"append":"bread"}"#);
    b.given(
        r#"wait 5m
           code scratchpad {"append":"牛乳を"}
           code scratchpad {"content":"milk\npassword hunter2\neggs\n牛乳を買う"}
           code scratchpad {"content":"milk\neggs\n牛乳を買う"}"#,
    )
    .meet(&mut a);
    let mut late = Device::new(3);
    late.receive(old_copy);
    for body in a.bodies().into_iter().rev() {
        late.receive(vec![body]);
    }
    for device in [&mut a, &mut b, &mut late] {
        assert_clear(device);
        assert_eq!(
            device.book().scratchpad().unwrap().0,
            "milk\neggs\nbread\n牛乳を買う"
        );
        assert_has(
            &device.call("get_history", ""),
            "earlier versions erased for good",
        );
    }
    b.given(r#"code scratchpad {"append":"jam"}"#).meet(&mut a);
    assert_eq!(
        a.book().scratchpad().unwrap().0,
        "milk\neggs\nbread\n牛乳を買う\njam"
    );
}

fn writing(text: &str) -> String {
    format!("user scratchpad {}", json!({"content": text}))
}

fn texts(devices: [&mut Device; 2]) -> [String; 2] {
    devices.map(|device| {
        assert_clear(device);
        device.book().scratchpad().unwrap().0
    })
}

#[test]
fn edits_made_meanwhile_stay_in_their_lines() {
    let (mut a, mut b) = (Device::new(1), Device::new(2));
    a.given(&writing(
        "Meeting on Monday\nhunter2\nbuy 2 apples\ngone\n会議は月曜です",
    ))
    .meet(&mut b);
    b.given(&writing(
        "Meeting on Tuesday\nhunter2\nbuy 12 apples\n会議は火曜です",
    ));
    for title in ["Notes", "My notes"] {
        a.given(&writing(&format!(
            "{title}\nMeeting on Monday\nbuy 2 apples\ngone\n会議は月曜です"
        )));
        erase(&mut a, Erasable::Scratchpad);
    }
    a.meet(&mut b);
    assert_eq!(
        texts([&mut a, &mut b]),
        ["My notes\nMeeting on Tuesday\nbuy 12 apples\n会議は火曜です"; 2]
    );
    assert_has(&a.call("scratchpad", ""), "before an erasure reached it");
}

#[test]
fn a_secret_that_another_device_only_merged_does_not_come_back() {
    let [mut a, mut b, mut c] = [1, 2, 3].map(Device::new);
    a.given(&writing("a")).meet(&mut b);
    a.meet(&mut c);
    a.given(r#"user scratchpad {"append":"hunter2"}"#);
    b.given("wait 2m\nuser scratchpad {\"append\":\"B1\"}")
        .meet(&mut a);
    c.given("wait 1m\nuser scratchpad {\"append\":\"C1\"}");
    b.receive(c.bodies());
    b.given(r#"user scratchpad {"append":"B2"}"#);
    a.given(&writing("a\nB1"));
    erase(&mut a, Erasable::Scratchpad);
    a.meet(&mut b);
    for text in texts([&mut a, &mut b]) {
        let mut lines: Vec<&str> = text.lines().collect();
        lines.sort_unstable();
        assert_eq!(lines, ["B1", "B2", "C1", "a"]);
    }
}

#[test]
fn two_erasures_at_once_ask_for_another() {
    let (mut a, mut b) = (Device::new(1), Device::new(2));
    a.given(&writing("a\nhunter2\nb\nhunter3")).meet(&mut b);
    for (device, text) in [(&mut a, "a\nb\nhunter3"), (&mut b, "a\nhunter2\nb")] {
        erase(device.given(&writing(text)), Erasable::Scratchpad);
    }
    a.meet(&mut b);
    assert_eq!(a.book().scratchpad().unwrap().0, "a\nhunter2\nb\nhunter3");
    assert_has(&a.call("scratchpad", ""), "erase again");
    erase(a.given(&writing("a\nb")), Erasable::Scratchpad);
    a.meet(&mut b);
    assert_eq!(texts([&mut a, &mut b]), ["a\nb"; 2]);
    assert_lacks(&b.call("scratchpad", ""), "erase again");
}

#[test]
fn an_old_copy_stays_erased_where_the_versions_after_it_are_missing() {
    let (mut a, mut restored) = (Device::new(1), Device::new(2));
    let old_copy = a.given(&writing("notes\nhunter2")).bodies();
    erase(a.given(&writing("notes")), Erasable::Scratchpad);
    restored.receive(a.bodies().split_off(2));
    restored.receive(old_copy);
    assert_eq!(texts([&mut a, &mut restored]), ["notes"; 2]);
    assert_lacks(&restored.call("scratchpad", ""), "erase again");
}

#[test]
fn a_conflict_must_be_settled_before_the_scratchpad_is_erased() {
    let (mut a, mut b) = (Device::new(1), Device::new(2));
    a.given(&writing("hunter2")).meet(&mut b);
    b.given(&writing("hunter2 (bank)"));
    a.given(&writing("gone")).meet(&mut b);
    let refusal = a
        .write(&Operation::Erase(vec![Erasable::Scratchpad]))
        .unwrap_err();
    assert_has(&refusal.to_string(), "Settle that first");
}

#[test]
fn edits_on_and_beside_the_secrets_line_bring_none_of_it_back() {
    for (first, kept, edits, expected) in [
        (
            "one\npw hunter2",
            "one",
            &["one\nmy pw hunter2 (old)"][..],
            "one\nmy  (old)",
        ),
        (
            "one\npw hunter2",
            "one",
            &["one\npw hunter2\ntwo"],
            "one\ntwo",
        ),
        (
            "one\nhunter2\nmilk\nend",
            "one\nmilk\nend",
            &["one\nhunter2\nend", "one\nend"],
            "one\nend",
        ),
        (
            "hunter2\nmilk",
            "milk",
            &["hunter2\nmilk 2L", "milk 2L"],
            "milk 2L",
        ),
    ] {
        let (mut a, mut b) = (Device::new(1), Device::new(2));
        a.given(&writing(first)).meet(&mut b);
        erase(a.given(&writing(kept)), Erasable::Scratchpad);
        for text in edits {
            b.given(&writing(text));
        }
        a.meet(&mut b);
        assert_eq!(texts([&mut a, &mut b]), [expected; 2]);
        a.given(r#"user scratchpad {"append":"later"}"#);
        assert_has(&a.call("scratchpad", ""), "erase again");
    }
}

/// Other devices must make the same of these bodies, so this snapshot is never renewed.
#[test]
fn what_an_erasure_leaves_is_frozen() {
    let (mut a, mut b) = (Device::new(1), Device::new(2));
    a.given(r#"user add_task {"title":"hunter2"}"#)
        .given(&writing("one\nhunter2"))
        .meet(&mut b);
    b.given(&writing("one\nmy hunter2 here"));
    erase(&mut a, Erasable::Task(Given::Words("1".into())));
    erase(a.given(&writing("one")), Erasable::Scratchpad);
    a.meet(&mut b);
    let log = a.bodies().join("\n").replace('\u{7f}', "␡");
    insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!("erased-log", log);
    });
}
