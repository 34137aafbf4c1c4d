//! The rules behind the page's ticks, drags and arrow keys, and writes with typed values.

use std::sync::Arc;

use chrono::NaiveDate;
use handler_domain::command::moves::{self, Direction};
use handler_domain::command::placing::Held;
use handler_domain::command::{Operation, TaskEdit};
use handler_domain::query::agenda::Attention;
use handler_domain::query::shifting::{Part, Shift};
use handler_domain::read::Shelf;
use handler_domain::time::When;
use handler_domain::{ErrorKind, Id, Lang, Status, Task};

use crate::device::Device;

fn device(script: &str) -> Device {
    let mut device = Device::new(1);
    device.given(script);
    device
}

fn task(device: &Device, number: u32) -> Arc<Task> {
    device.book().resolve(&number.to_string()).unwrap()
}

fn id(device: &Device, number: u32) -> Id {
    task(device, number).id
}

fn day(iso: &str) -> NaiveDate {
    iso.parse().unwrap()
}

fn dates(device: &Device) -> String {
    let task = task(device, 1);
    let text = |when: Option<When>| when.map_or("none".into(), |when| when.to_string());
    format!("{} {}", text(task.start), text(task.due))
}

fn titles(device: &Device) -> String {
    let book = device.book();
    let outline = book.outline(book.shelf(Shelf::Open).unwrap()).unwrap();
    outline.iter().map(|(task, _)| &*task.title).collect()
}

#[test]
fn ending_a_day_earlier_adds_no_start() {
    let mut device = Device::new(1);
    device.call("add_task", r#"{"title":"a","due":"jan 8"}"#);
    let shift = Shift {
        part: Part::Deadline,
        days: -1,
    };
    let operation = moves::shift(&device.book(), &[id(&device, 1)], shift);
    device.write(&operation.unwrap().unwrap()).unwrap();
    assert_eq!(device.facts("1"), "due 01-07 Thu");
}

#[test]
fn a_shift_keeps_times_and_stops_at_the_other_end() {
    let both = r#""start":"2027-01-04","due":"2027-01-06 15:00""#;
    let due_only = r#""due":"2027-01-06""#;
    for (given, part, days, expected) in [
        (both, Part::Whole, 2, "2027-01-06 2027-01-08T15:00"),
        (both, Part::Start, -1, "2027-01-03 2027-01-06T15:00"),
        (both, Part::Start, 9, "2027-01-06 2027-01-06T15:00"),
        (both, Part::Due, -9, "2027-01-04 2027-01-04T15:00"),
        (due_only, Part::Whole, -1, "none 2027-01-05"),
        (due_only, Part::Due, 2, "2027-01-06 2027-01-08"),
        (r#""priority":1"#, Part::Whole, 5, "none 2026-12-25"),
    ] {
        let mut device = device(&format!(r#"user add_task {{"title":"a",{given}}}"#));
        let operation = moves::shift(&device.book(), &[id(&device, 1)], Shift { part, days });
        device.write(&operation.unwrap().unwrap()).unwrap();
        assert_eq!(dates(&device), expected, "{given} {part:?} {days}");
    }
}

#[test]
fn a_pulled_milestone_gains_no_start() {
    let mut device = device(r#"user set_milestone {"name":"a","due":"2027-01-06"}"#);
    let shift = Shift {
        part: Part::Due,
        days: 2,
    };
    let operation = moves::shift(&device.book(), &[id(&device, 1)], shift);
    device.write(&operation.unwrap().unwrap()).unwrap();
    assert_eq!(dates(&device), "none 2027-01-08");
}

#[test]
fn a_task_put_on_a_day_takes_its_start_along() {
    let mut device =
        device(r#"user add_task {"title":"a","start":"2027-01-04","due":"2027-01-06"}"#);
    let onto =
        |device: &Device| Held::from(id(device, 1)).to_day(&device.book(), day("2027-02-01"));
    device.write(&onto(&device).unwrap().unwrap()).unwrap();
    assert_eq!(dates(&device), "2027-01-30 2027-02-01");
    assert!(onto(&device).unwrap().is_none());
}

#[test]
fn a_span_held_by_its_middle_moves_as_far_as_the_hand() {
    let mut device = device(
        r#"user add_task {"title":"trip","due":"jan 5-7"}
        user add_task {"title":"visit","due":"jan 5","appointment":true}"#,
    );
    let [trip, visit] = [1, 2].map(|number| Held::from(id(&device, number)));
    let book = device.book();
    assert!(trip.is_a_span(&book).unwrap() && !visit.is_a_span(&book).unwrap());
    let moved = trip.across(&book, day("2027-01-06"), day("2027-01-08"));
    device.write(&moved.unwrap().unwrap()).unwrap();
    assert_eq!(device.facts("1"), "appointment 01-07 Thu – 01-09 Sat");
}

#[test]
fn answering_the_reminder_of_a_repeat_that_is_behind_catches_it_up() {
    for (reminded_of, next) in [("2026-12-25", "2026-12-26"), ("2026-12-24", "2026-12-25")] {
        let mut device =
            device(r#"user add_task {"title":"pills","due":"2026-12-22 09:10","repeat":"daily"}"#);
        let held = Held {
            occurrence: Some(day(reminded_of)),
            ..id(&device, 1).into()
        };
        let answer = held.answered(&device.book()).unwrap();
        device.write(&answer).unwrap();
        assert_eq!(task(&device, 1).due.unwrap().date, day(next));
    }
}

#[test]
fn a_task_moves_among_its_siblings_only() {
    let mut device = device(
        r#"user add_task {"title":"a\nb\nc"}
        user add_task {"title":"x","parent":1}"#,
    );
    let [a, b, c, x] = [1, 2, 3, 4].map(|number| id(&device, number));

    let operation = moves::move_among(&[a, b, c], a, c).unwrap().unwrap();
    device.write(&operation).unwrap();
    assert_eq!(titles(&device), "bcax");

    let operation = moves::move_among(&[b, c, a], a, c).unwrap().unwrap();
    device.write(&operation).unwrap();
    assert_eq!(titles(&device), "baxc");

    let refusal = moves::move_among(&[x], x, b).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::NotAllowed);
}

#[test]
fn a_new_task_comes_last_however_often_others_were_dragged_to_the_bottom() {
    let mut device = device(r#"user add_task {"title":"a\nb\nc"}"#);
    let mut order = [1, 2, 3].map(|number| id(&device, number));
    for _ in 0..60 {
        let operation = moves::move_among(&order, order[0], order[2]);
        device.write(&operation.unwrap().unwrap()).unwrap();
        order.rotate_left(1);
    }
    device.call("add_task", r#"{"title":"d"}"#);
    assert_eq!(titles(&device), "abcd");
}

#[test]
fn postponing_goes_to_tomorrow_or_a_day_on_and_spares_the_deadline_of_a_plan() {
    let mut device = device(
        r#"user add_task {"title":"late","due":"2026-12-20 15:00"}
        user add_task {"title":"undated"}
        user add_task {"title":"ahead","due":"2026-12-30"}
        user add_task {"title":"planned","plan":"today","due":"2026-12-30"}
        user add_task {"title":"both today","plan":"today","due":"today"}"#,
    );
    let dates = [1, 2, 3, 4, 5].map(|number| {
        let operation = moves::postpone(&device.book(), id(&device, number).into());
        device.write(&operation.unwrap()).unwrap();
        let task = task(&device, number);
        [task.due, task.plan]
            .map(|when| when.map(|when| when.to_string()).unwrap_or_default())
            .join(" ")
    });
    let expected = [
        "2026-12-26T15:00 ",
        "2026-12-26 ",
        "2026-12-31 ",
        "2026-12-30 2026-12-26",
        "2026-12-26 2026-12-26",
    ];
    assert_eq!(dates, expected);
}

#[test]
fn a_tick_completes_unless_all_are_closed() {
    let mut device = device(
        r#"user add_task {"title":"a\nb"}
        user complete_task {"id":1}"#,
    );
    let both = [id(&device, 1), id(&device, 2)];
    for status in [Status::Done, Status::Todo] {
        let operation = moves::toggle(&device.book(), &both).unwrap();
        device.write(&operation).unwrap();
        assert_eq!([1, 2].map(|n| task(&device, n).status), [status; 2]);
    }
}

#[test]
fn a_step_on_the_board_stops_at_its_edge() {
    let mut device = device(r#"user add_task {"title":"a"}"#);
    for (direction, status) in [
        (Direction::Back, Status::Todo),
        (Direction::Forward, Status::Doing),
        (Direction::Forward, Status::Done),
    ] {
        let operation = moves::step_status(&device.book(), &[id(&device, 1)], direction);
        device.write(&operation.unwrap().unwrap()).unwrap();
        assert_eq!(task(&device, 1).status, status);
    }
}

#[test]
fn a_typed_date_is_stored_as_it_is_and_the_write_says_what_it_added() {
    let mut device = Device::speaking(Lang::Ja);
    let due = When::from_iso("2031-03-04T09:05").unwrap();
    let edit = TaskEdit {
        title: Some("a".into()),
        ..TaskEdit::of_due(due)
    };
    let written = device.write(&Operation::Add(vec![edit])).unwrap();
    assert_eq!(written.added, [id(&device, 1)]);
    assert_eq!(task(&device, 1).due, Some(due));
}

#[test]
fn a_task_needs_attention_for_its_dates_or_its_wait() {
    use Attention::{Stalled, Today, Upcoming};
    for (given, expected) in [
        (r#""due":"2026-12-25""#, Some(Today)),
        (r#""start":"2026-12-25","due":"2027-03-01""#, Some(Today)),
        (r#""status":"doing","waiting_on":"a reply""#, Some(Stalled)),
        (r#""due":"2027-01-01""#, Some(Upcoming)),
        (r#""due":"2027-01-02""#, None),
    ] {
        let device = device(&format!(r#"user add_task {{"title":"a",{given}}}"#));
        let applies = |reason: &Attention| reason.applies(&device.book(), &task(&device, 1));
        let attention = [Today, Stalled, Upcoming].into_iter().find(applies);
        assert_eq!(attention, expected, "{given}");
    }
}
