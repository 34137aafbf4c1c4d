//! What every proposal and every cascade keeps to, whatever the tasks.

use std::collections::HashMap;
use std::sync::Arc;

use chrono::NaiveDate;
use handler_domain::Task;
use handler_domain::read::Shelf;
use handler_domain::time::{Holidays, add_days};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::device::Device;

/// Days are counted from Friday the 25th of December.
#[derive(Clone, Debug)]
struct Sketch {
    start: Option<i64>,
    due: Option<i64>,
    plan: Option<i64>,
    half_hours: Option<u32>,
    priority: u8,
    after: Vec<prop::sample::Index>,
    is_appointment: bool,
}

fn day(offset: i64) -> NaiveDate {
    add_days(NaiveDate::from_ymd_opt(2026, 12, 25).unwrap(), offset)
}

fn sketches() -> impl Strategy<Value = Vec<Sketch>> {
    let maybe_day = || prop::option::weighted(0.4, -3..16_i64);
    let parts = (
        (maybe_day(), maybe_day(), maybe_day()),
        prop::option::weighted(0.8, 1..10_u32),
        1..=5_u8,
        prop::collection::vec(any::<prop::sample::Index>(), 0..3),
        prop::bool::weighted(0.15),
    );
    let sketch = parts.prop_map(
        |((start, due, plan), half_hours, priority, after, is_appointment)| Sketch {
            start: start.filter(|&start| due.is_none_or(|due| start <= due)),
            due,
            plan,
            half_hours,
            priority,
            after,
            is_appointment,
        },
    );
    prop::collection::vec(sketch, 1..14)
}

fn device_with(sketches: &[Sketch]) -> Device {
    let date = |offset: Option<i64>| offset.map(|offset| day(offset).to_string());
    let arguments = |(place, sketch): (usize, &Sketch)| {
        let earlier = sketch.after.iter().filter(|_| place > 0);
        let after: Vec<String> = earlier
            .map(|index| format!("${}", index.index(place) + 1))
            .collect();
        let minutes = sketch.half_hours.map(|count| format!("{}m", 30 * count));
        if sketch.is_appointment {
            let due = format!(
                "{} 10:00 for {}",
                day(sketch.due.unwrap_or(4)),
                minutes.unwrap_or("1h".into())
            );
            return json!({"title": "meeting", "due": due, "after": after});
        }
        json!({"title": "task", "start": date(sketch.start), "due": date(sketch.due), "plan": date(sketch.plan),
            "estimate": minutes, "priority": sketch.priority, "after": after})
    };
    let each: Vec<Value> = sketches.iter().enumerate().map(arguments).collect();
    let mut device = Device::new(1);
    device.env.holidays = Some(Holidays::Japan);
    device.call("add_task", &json!({"each": each}).to_string());
    device
}

fn open(device: &Device) -> Vec<Arc<Task>> {
    device.book().shelf(Shelf::Open).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_proposal_keeps_every_bound_and_owns_up_to_missed_deadlines(sketches in sketches(), hours in 1..7_u32, days in 0..12_i64) {
        let mut device = device_with(&sketches);
        let last = day(days);
        let is_movable = |task: &Task| !task.is_appointment() && task.plan.is_none_or(|plan| plan.date <= last);
        let movable: Vec<u32> = open(&device).iter().filter(|task| is_movable(task)).map(|task| task.number).collect();
        let call = json!({"period": format!("today..{last}"), "hours": hours, "propose": true});
        let text = device.call("get_schedule", &call.to_string());
        if let Some((_, each)) = text.split_once("each=") {
            device.call("update_task", &format!(r#"{{"each":{each}}}"#));
        }

        let book = device.book();
        let mut booked: HashMap<NaiveDate, u32> = HashMap::new();
        let mut planned: HashMap<NaiveDate, u32> = HashMap::new();
        for task in open(&device) {
            if let Some(hours) = task.slot().and_then(|slot| slot.hours_on(slot.begin.date)) {
                *booked.entry(task.due.unwrap().date).or_default() += hours.end - hours.start;
            }
            if !movable.contains(&task.number) {
                continue;
            }
            let plan = task.plan.map(|plan| plan.date);
            let is_late = task.due.is_some_and(|due| plan.unwrap_or(add_days(last, 1)) > due.date);
            let is_told = text.lines().any(|line| line.starts_with("Misses") && line.contains(&format!(": #{} ", task.number)));
            prop_assert_eq!(is_told, is_late, "#{}: {}", task.number, text);
            let Some(plan) = plan else { continue };
            *planned.entry(plan).or_default() += task.estimate.map_or(30, |estimate| estimate.0);
            prop_assert!((day(0)..=last).contains(&plan) && book.settings.calendar.is_business_day(plan), "{}", text);
            prop_assert!(task.start.is_none_or(|start| start.date <= plan), "{}", text);
            for earlier in book.blockers(&task).unwrap() {
                let done_by = if earlier.is_appointment() { earlier.due } else { earlier.plan };
                prop_assert!(done_by.is_some_and(|when| when.date <= plan), "#{}: {}", task.number, text);
            }
            for later in book.dependents(&task).unwrap() {
                let begins = if later.is_appointment() { later.due } else { later.plan };
                prop_assert!(begins.is_none_or(|when| plan <= when.date), "#{}: {}", task.number, text);
            }
        }
        for (date, minutes) in planned {
            prop_assert!(minutes + booked.get(&date).unwrap_or(&0) <= 60 * hours, "{}: {}", date, text);
        }
    }

    #[test]
    fn a_cascade_keeps_lengths_and_appointments_and_leaves_nothing_more_to_push(sketches in sketches(), days in 1..9_i64) {
        let mut device = device_with(&sketches);
        let before = open(&device);
        device.call("update_task", &json!({"id": 1, "shift": format!("+{days}d"), "cascade": true}).to_string());
        let book = device.book();
        for was in before.iter().filter(|task| task.number != 1) {
            let task = book.existing(was.id).unwrap();
            let length = |task: &Task| task.dates().period().map(|period| period.count_days());
            prop_assert_eq!(length(&task), length(was));
            prop_assert!(task.due >= was.due && task.plan >= was.plan);
            if task.dates() == was.dates() {
                continue;
            }
            // Just far enough: it begins on the day on which something before it is due.
            prop_assert!(!task.is_appointment());
            let first = task.dates().period().unwrap().first;
            let ends_then = |other: &Arc<Task>| other.id != task.id && other.dates().period().is_some_and(|days| days.last == first);
            prop_assert!(open(&device).iter().any(ends_then));
        }
        let again = device.call("update_task", r#"{"id":1,"cascade":true}"#);
        prop_assert!(again.starts_with("unchanged"), "{}", again);
    }
}
