//! Random stores, with the sketches that they were made from. A check reads those, and not the store.

use handler_domain::Lang;
use handler_domain::time::DAY;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::json;

use crate::device::{Device, START};

/// The day of the reading: Monday the 1st of February. Other days count from it.
pub const TODAY: i64 = 38;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Work,
    Chore,
    Appointment,
}

#[derive(Clone, Debug)]
pub struct Sketch {
    pub kind: Kind,
    pub priority: u8,
    pub start: Option<i64>,
    pub due: Option<i64>,
    pub plan: Option<i64>,
    pub hours: Option<u32>,
    /// Places of earlier sketches.
    pub after: Vec<usize>,
    pub is_linked: bool,
    pub is_started: bool,
    pub waits_since: Option<i64>,
    pub done_on: Option<i64>,
}

impl Sketch {
    pub fn is_open(&self) -> bool {
        self.done_on.is_none() && (self.kind != Kind::Appointment || self.due >= Some(0))
    }

    pub fn is_open_work(&self) -> bool {
        self.is_open() && self.kind == Kind::Work
    }

    pub fn is_overdue(&self) -> bool {
        self.is_open() && self.kind != Kind::Appointment && self.due.is_some_and(|due| due < 0)
    }

    pub fn begins(&self) -> Option<i64> {
        if self.kind == Kind::Appointment {
            self.due
        } else {
            self.start
        }
    }
}

pub fn sketches(count: std::ops::Range<usize>) -> impl Strategy<Value = Vec<Sketch>> {
    use prop::option::weighted;
    let kind =
        prop_oneof![8 => Just(Kind::Work), 1 => Just(Kind::Chore), 1 => Just(Kind::Appointment)];
    let parts = (
        (kind, 1..=5_u8, weighted(0.4, 1..20_u32)),
        (
            weighted(0.15, -3..9_i64),
            weighted(0.4, -4..9_i64),
            weighted(0.1, 0..9_i64),
        ),
        prop::collection::vec(any::<Index>(), 0..2),
        (prop::bool::weighted(0.6), prop::bool::weighted(0.15)),
        (weighted(0.12, -20..=0_i64), weighted(0.45, -16..=0_i64)),
    );
    prop::collection::vec(parts, count).prop_map(|all| {
        let mut sketches = Vec::new();
        for (
            (kind, priority, hours),
            (start, due, plan),
            after,
            (is_linked, is_started),
            (wait, done),
        ) in all
        {
            let (place, is_work) = (sketches.len(), kind == Kind::Work);
            let earlier = after.iter().filter(|_| is_work && place > 0);
            sketches.push(Sketch {
                kind,
                priority,
                start: start.filter(|_| is_work && due.is_none()),
                due: due.or((!is_work).then_some(0)),
                plan: plan.filter(|_| is_work),
                hours: hours.filter(|_| is_work),
                after: earlier.map(|index| index.index(place)).collect(),
                is_linked,
                is_started: is_started && is_work,
                waits_since: wait.filter(|_| is_work && done.is_none()),
                done_on: done.filter(|_| is_work),
            });
        }
        sketches
    })
}

pub fn date(day: i64) -> String {
    let at = chrono::DateTime::from_timestamp_millis(START + (TODAY + day) * DAY);
    at.unwrap().date_naive().to_string()
}

/// The milestone is #1, so a sketch's number is its place and two.
pub fn device_with(sketches: &[Sketch], deadline: i64, projects: usize, lang: Lang) -> Device {
    let mut device = Device::speaking(lang);
    device.env.holidays = Some(handler_domain::time::Holidays::None);
    device.call(
        "set_milestone",
        &json!({"name": "goal", "project": "p0", "due": date(deadline)}).to_string(),
    );
    let arguments = |(place, own): (usize, &Sketch)| {
        let time = if own.kind == Kind::Appointment {
            " 14:00-15:00"
        } else {
            ""
        };
        json!({
            "title": format!("<{place}> a title of the usual length"),
            "project": format!("p{}", place % projects),
            "priority": own.priority,
            "start": own.start.map(date),
            "due": own.due.map(|due| date(due) + time),
            "plan": own.plan.map(date),
            "estimate": own.hours.map(|hours| format!("{hours}h")),
            "repeat": (own.kind == Kind::Chore).then_some("yearly"),
            "after": own.after.iter().map(|place| place + 2).collect::<Vec<_>>(),
            "milestone": own.is_linked.then_some(1),
            "status": own.is_started.then_some("doing"),
        })
    };
    let each: Vec<_> = sketches.iter().enumerate().map(arguments).collect();
    device.call("add_task", &json!({"each": each}).to_string());
    for day in -20..=0 {
        device.env.clock.now = START + (TODAY + day) * DAY;
        for (place, own) in sketches.iter().enumerate() {
            if own.waits_since == Some(day) {
                device.call(
                    "update_task",
                    &json!({"id": place + 2, "waiting_on": "someone"}).to_string(),
                );
            }
            if own.done_on == Some(day) {
                device.call("complete_task", &json!({"id": place + 2}).to_string());
            }
        }
    }
    device
}

pub fn seeded() -> TestRunner {
    TestRunner::new(ProptestConfig {
        rng_seed: RngSeed::Fixed(14),
        ..ProptestConfig::default()
    })
}
