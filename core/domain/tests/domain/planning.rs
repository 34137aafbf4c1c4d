//! Plans, estimates and the load. The clock starts on Friday the 25th of December, at 09:00.

use handler_domain::command::{Operation, SettingsEdit};
use handler_domain::time::Minutes;

use crate::device::{Device, assert_has, assert_lacks};

#[test]
fn an_estimate_is_read_as_people_say_it() {
    for (minutes, spellings) in [
        (45, "45m|45 min|45分|0.75h|４５分"),
        (
            90,
            "1時間半|1h30|1h30m|1.5h|1:30|90m|an hour and a half|約1時間30分",
        ),
        (120, "2h|2 hours|2時間"),
        (7, "7m"),
    ] {
        for words in spellings.split('|') {
            assert_eq!(Minutes::parse(words), Ok(Minutes(minutes)), "{words}");
        }
    }
    for words in ["2", "3d", "0m", "soon", "1000h"] {
        assert!(Minutes::parse(words).is_err(), "{words}");
    }
}

#[test]
fn a_plan_leaves_the_deadline_alone_and_carries_into_today() {
    let mut device = Device::new(1);
    device.given(r#"claude add_task {"title":"a","due":"jan 8","plan":"mon 2-4pm"}"#);
    assert_eq!(
        device.facts("1"),
        "due 01-08 Fri plan 12-28 Mon 14:00 estimate 2h"
    );
    assert_lacks(&device.call("get_tasks", r#"{"due":"today"}"#), "#1");
    device.given("wait 5d");
    assert_has(
        &device.call("get_tasks", r#"{"due":"today"}"#),
        "plan 12-28 14:00 (carried to today)",
    );
    assert_has(&device.call("status_report", ""), "Planned today: #1 a");
    let today = device.call("get_schedule", r#"{"period":"today"}"#);
    assert_has(
        &today,
        "12-30 Wed | 2h of 8h\n  #1 a | plan (carried from 12-28 14:00) 2h due 01-08",
    );
    assert_has(
        &device.call("update_task", r#"{"id":1,"plan":"jan 11"}"#),
        "planned after it is due",
    );
}

#[test]
fn a_proposal_leaves_a_weekend_task_alone_and_says_which_plans_it_clears() {
    let mut device = Device::new(1);
    device.given(
        r#"claude add_task {"title":"Market","start":"sat","due":"sat"}
        claude add_task {"title":"Long","plan":"mon","estimate":"12h"}
        claude add_task {"title":"Birthday","due":"mon","repeat":"yearly","appointment":true}
        claude add_task {"title":"Short","start":"mon"}"#,
    );
    let proposal = device.call("get_schedule", r#"{"propose":true}"#);
    assert_has(&proposal, "#1 Market | can't fit, only days off are left");
    assert_has(&proposal, "would be cleared: #2 Long");
    assert_has(
        &proposal,
        r#"each=[{"id":"4","plan":"2026-12-28"},{"id":"2","plan":"none"}]"#,
    );
}

#[test]
fn a_proposal_leaves_a_task_at_its_time_unless_that_is_the_deadline_of_some_work() {
    let mut device = Device::new(1);
    device.given(
        r#"claude add_task {"title":"Read up","estimate":"8h","start":"tue"}
        claude add_task {"title":"Call Sam","due":"mon 3pm"}
        claude add_task {"title":"Hand in","due":"mon 4pm","after":[1]}
        claude add_task {"title":"Report","due":"tue 5pm","estimate":"2h"}"#,
    );
    let proposal = device.call("get_schedule", r#"{"propose":true}"#);
    assert_has(&proposal, "15:00 #2 Call Sam");
    assert_has(&proposal, "Misses");
    assert_has(&proposal, r#"{"id":"4","plan":"2026-12-25"}"#);
    assert!(!proposal.contains(r#""id":"2""#), "{proposal}");
}

#[test]
fn a_gentler_week_is_one_proposal_one_write_and_one_undo() {
    let mut device = Device::new(1);
    let settings = SettingsEdit {
        day_hours: Some(Minutes(360)),
        ..SettingsEdit::default()
    };
    device.write(&Operation::Settings(settings)).unwrap();
    device.given(r#"claude add_task {"title":"a\nb\nc\nd\ne\nf","estimate":"2h","plan":"mon"}"#);
    let week = |device: &mut Device| device.call("get_schedule", r#"{"period":"next week"}"#);
    let before = week(&mut device);
    assert_has(&before, "12-28 Mon | 12h of 6h (over)");

    let position = device.book().position();
    let proposal = device.call(
        "get_schedule",
        r#"{"period":"来週","hours":2,"propose":true}"#,
    );
    assert_eq!(device.book().position(), position);
    assert_has(&proposal, "Can't fit (1): #6 f (no room)");
    let (_, each) = proposal.split_once("each=").unwrap();
    device.call("update_task", &format!(r#"{{"each":{each}}}"#));
    assert_eq!(week(&mut device).matches("2h of 6h").count(), 5);
    device.call("undo", "");
    assert_eq!(week(&mut device), before);
}
