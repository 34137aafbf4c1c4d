//! What was typed stays in the text, or in a version of it.

use handler_domain::command::{Keep, Operation, Settlement};
use handler_domain::query::{conflicts, versions};
use handler_domain::{Command, TaskInput, Version};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::device::{Device, apart, assert_has, assert_lacks};

fn describing(actor: &str, text: &str) -> String {
    format!(
        "{actor} update_task {}",
        json!({"id": 1, "description": text})
    )
}

fn appending(actor: &str, text: &str) -> String {
    format!("{actor} update_task {}", json!({"id": 1, "append": text}))
}

/// Both have changed the first line, and one has added another.
fn in_conflict() -> Device {
    apart(
        &describing("user", "left\nshared"),
        &describing("code", "right"),
    )
}

fn settle(device: &mut Device, keep: fn(&conflicts::Disagreement) -> Keep) -> String {
    let version = device.book().resolve("1").unwrap().version();
    let conflict = conflicts::in_version(&version).remove(0);
    let settlement = Settlement {
        entity: conflict.entity,
        kind: conflict.kind,
        keep: keep(&conflict),
        field: conflict.field,
    };
    let written = device.write(&Operation::Settle(settlement)).unwrap();
    assert_lacks(&device.line("1"), "conflict");
    written.reply.receipt().unwrap()
}

/// As an editor saves the scratchpad.
fn save(device: &mut Device, text: &str, opened: Version) -> Version {
    device.env.clock.now += 1_000;
    let command = Command::Scratchpad {
        content: Some(text.into()),
        append: None,
        opened: Some(opened),
    };
    device.run(command).unwrap().version.unwrap()
}

fn all_versions(device: &Device) -> String {
    let book = device.book();
    let id = book.resolve("1").unwrap().id;
    let all = versions::all(&book, id).unwrap().into_iter();
    let texts: Vec<_> = all
        .map(|version| versions::text_at(&book, id, version.stamp.id).unwrap())
        .collect();
    texts.join("|")
}

#[test]
fn two_appends_both_stay_and_history_gives_each_its_own_words() {
    let mut device = apart(&appending("user", "left"), &appending("code", "right"));
    assert_eq!(device.line("1"), "#1 one");
    device.given(&appending("claude", "more"));
    assert_eq!(device.description(), "base\nleft\nright\nmore");
    let detail = device.detail();
    assert_has(&detail, "(AI)  #1 one  description changed (+5 chars)");
    assert_eq!(detail.matches("left").count(), 1);
    assert_has(
        &detail,
        "Note 12-25 09:20 user (page):\n  left\nNote 12-25 09:40 code (AI):\n  right",
    );
    let history = device.call("get_history", r#"{"id":1}"#);
    assert_eq!(history.matches("+ left").count(), 1);
    device.given("claude undo");
    assert_eq!(device.description(), "base\nleft\nright");
}

#[test]
fn typing_on_keeps_what_an_assistant_appends_meanwhile() {
    let mut device = Device::new(1);
    device.given(r#"user scratchpad {"content":"milk"}"#);
    let mut opened = device.book().scratchpad().unwrap().1;
    for (typed, line) in [("milk, eg", "one"), ("milk, eggs", "two")] {
        device.call("scratchpad", &json!({"append": line}).to_string());
        opened = save(&mut device, typed, opened);
    }
    assert_has(
        &device.call("scratchpad", ""),
        ":\n  milk, eggs\n  one\n  two\n2 changes",
    );
}

#[test]
fn devices_that_each_build_on_the_same_merge_do_not_repeat_it() {
    let mut devices = [1, 2, 3, 4].map(Device::new);
    devices[0].given(r#"user add_task {"title":"a"}"#);
    let mut expected = Vec::new();
    for round in 0..=20 {
        let all: Vec<String> = devices.iter().flat_map(Device::bodies).collect();
        for (place, device) in (1..).zip(&mut devices) {
            device.receive(all.clone());
            assert_eq!(device.description(), expected[..round * 4].join("\n"));
            device.env.clock.now += 1_000 + place;
            expected.push(format!("{round} from {place}"));
            device.given(&appending("user", &format!("{round} from {place}")));
        }
    }
}

#[test]
fn during_a_conflict_the_other_sides_further_lines_can_be_changed_and_undone() {
    let (mut a, mut b) = (Device::new(1), Device::new(2));
    a.given(r#"user add_task {"title":"a","description":"one\ntwo"}"#)
        .meet(&mut b);
    a.given(&describing("user", "left\ntwo"))
        .given(&appending("claude", "milk"));
    b.given("wait 1m")
        .given(&describing("code", "right\ntwo"))
        .meet(&mut a);
    assert_eq!(a.description(), "right\ntwo\nmilk");

    let opened = Some(b.book().resolve("1").unwrap().version());
    let typed = TaskInput {
        description: Some("right\ntwo\noat milk".into()),
        opened,
        ..TaskInput::default()
    };
    b.given("wait 1m")
        .run(Command::Update(vec![("1".into(), typed)]))
        .unwrap();
    assert_eq!(b.description(), "right\ntwo\noat milk");
    a.given("wait 2m\nclaude undo");
    assert_eq!(a.description(), "right\ntwo");
    assert_has(&a.detail(), "settle this.\n  left\n  two\nOrigin");
}

#[test]
fn overlapping_edits_show_both_versions_with_who_and_when() {
    let mut device = in_conflict();
    device.given(&appending("claude", "more"));
    let detail = device.detail();
    assert_has(
        &detail,
        "Description:\n  right\nNote 12-25 10:20 claude (AI):\n  more\nConflict",
    );
    assert_has(&detail, "above is from 12-25 09:40 code (AI)");
    assert_has(&detail, "below from 12-25 09:20 user (page).");
    assert_has(&detail, "settle this.\n  left\n  shared\nOrigin");
    assert_has(
        &device.call("search_tasks", r#"{"query":"left"}"#),
        "1 match",
    );
}

#[test]
fn an_editor_never_settles_a_conflict_by_typing() {
    let (mut a, mut b) = (Device::new(1), Device::new(2));
    a.given(r#"user scratchpad {"content":"base"}"#)
        .meet(&mut b);
    b.given(r#"code scratchpad {"content":"theirs"}"#);
    a.given("wait 1m\nuser scratchpad {\"content\":\"mine\"}")
        .meet(&mut b);
    let mut opened = a.book().scratchpad().unwrap().1;
    for text in ["mine!", "mine!!"] {
        opened = save(&mut a, text, opened);
    }
    assert_has(&a.call("scratchpad", ""), "mine!!\nConflict");
    assert_eq!(a.book().search_scratchpad("theirs").unwrap(), ["theirs"]);
}

#[test]
fn either_or_both_can_be_kept_and_undo_brings_the_conflict_back() {
    type Choice = fn(&conflicts::Disagreement) -> Keep;
    let choices: [(Choice, &str); 3] = [
        (|conflict| Keep::Version(conflict.shown.change), "right"),
        (
            |conflict| Keep::Version(conflict.others[0].change),
            "left\nshared",
        ),
        (|_| Keep::Both, "left\nshared\nright"),
    ];
    let mut device = in_conflict();
    let conflict = |device: &mut Device| device.detail().split("Origin").next().unwrap().to_owned();
    let before = conflict(&mut device);
    for (keep, text) in choices {
        device.given("wait 1m");
        let receipt = settle(&mut device, keep);
        assert_eq!(device.description(), text);
        device
            .given("wait 1m")
            .run(Command::Undo { receipt })
            .unwrap();
        assert_eq!(conflict(&mut device), before);
    }
}

#[test]
fn undoing_a_settlement_after_a_later_edit_says_where_the_other_version_is() {
    let mut device = in_conflict();
    let receipt = settle(&mut device, |_| Keep::Both);
    device.given(&appending("claude", "later"));
    assert_has(
        &device.run(Command::Undo { receipt }).unwrap().reply,
        "stays settled",
    );
    assert_eq!(device.description(), "right\nlater");
}

#[test]
fn a_conflict_over_any_field_settles_and_comes_back() {
    for (left, right) in [
        (
            "user update_task {\"id\":1,\"tags\":\"x\"}\nuser update_task {\"id\":1,\"tags\":\"\"}",
            r#"code update_task {"id":1,"tags":"x"}"#,
        ),
        (
            "user delete_task {\"id\":1}\nuser undo_complete_task {\"id\":1}",
            r#"code delete_task {"id":1}"#,
        ),
        (
            r#"user complete_task {"id":1}"#,
            r#"code update_task {"id":1,"status":"dropped"}"#,
        ),
    ] {
        let mut device = apart(left, right);
        let before = device.line("1");
        assert_has(&before, "conflict");
        let receipt = settle(&mut device, |conflict| {
            Keep::Version(conflict.others[0].change)
        });
        device
            .given("wait 1m")
            .run(Command::Undo { receipt })
            .unwrap();
        assert_eq!(device.line("1"), before);
    }
}

#[test]
fn folding_never_hides_removed_words() {
    let mut device = apart("", "");
    device
        .given(&appending("claude", "we chose Stripe"))
        .given(&describing("claude", "another scheme"))
        .given(&describing("claude", ""))
        .given("claude update_task {\"id\":1,\"waiting_on\":\"Dr. Sato\"}\nclaude update_task {\"id\":1,\"waiting_on\":\"\"}");
    let history = device.call("get_history", r#"{"id":1}"#);
    for passage in ["− we chose Stripe", "− another scheme", "− Dr. Sato"] {
        assert_has(&history, passage);
    }
    assert_eq!(
        all_versions(&device),
        "|another scheme|base\nwe chose Stripe|base"
    );
}

#[test]
fn a_passage_that_is_cut_short_says_where_it_is_whole() {
    let mut device = apart("", "");
    let long = "長い文章。".repeat(200);
    device
        .given(&describing("claude", &long))
        .given(&describing("claude", ""));
    let history = device.call("get_history", r#"{"id":1}"#);
    let version = &history.rsplit_once("get_task_by_id version=").unwrap().1[..6];
    let args = json!({"id": 1, "version": version}).to_string();
    assert_has(&device.call("get_task_by_id", &args), &long);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_line_that_was_ever_saved_is_in_a_version(saves in prop::collection::vec(prop::collection::btree_set(0..6_usize, 0..5), 1..8)) {
        let mut device = apart("", "");
        let line = |place: &usize| ["あい", "うえ", "one", "two", "かき", "six"][*place];
        for save in &saves {
            let lines: Vec<&str> = save.iter().map(line).collect();
            device.given(&describing("user", &lines.join("\n")));
        }
        let versions = all_versions(&device);
        prop_assert!(saves.iter().flatten().all(|place| versions.contains(line(place))), "{}", versions);
    }
}
