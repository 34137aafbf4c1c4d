//! Over random stores: what the report never cuts, and that each sentence of `Now` is true.
//!
//! The checks read the sketches that a store was made from, not the store.

use std::collections::{BTreeSet, HashSet};

use handler_domain::query::risks::{Cause, Finding};
use handler_domain::query::situation::{self, Fact};
use handler_domain::time::DAY;
use handler_domain::{Lang, Task};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::json;

use crate::device::{Device, START};

/// The day of the reading: Monday the 1st of February. Other days count from it.
const TODAY: i64 = 38;
const HOURS_A_DAY: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Work,
    Chore,
    Appointment,
}

#[derive(Clone, Debug)]
struct Sketch {
    kind: Kind,
    priority: u8,
    start: Option<i64>,
    due: Option<i64>,
    plan: Option<i64>,
    hours: Option<u32>,
    /// Places of earlier sketches.
    after: Vec<usize>,
    is_linked: bool,
    is_started: bool,
    waits_since: Option<i64>,
    done_on: Option<i64>,
}

impl Sketch {
    fn is_open(&self) -> bool {
        self.done_on.is_none() && (self.kind != Kind::Appointment || self.due >= Some(0))
    }

    fn is_open_work(&self) -> bool {
        self.is_open() && self.kind == Kind::Work
    }

    fn is_overdue(&self) -> bool {
        self.is_open() && self.kind != Kind::Appointment && self.due.is_some_and(|due| due < 0)
    }

    fn begins(&self) -> Option<i64> {
        if self.kind == Kind::Appointment {
            self.due
        } else {
            self.start
        }
    }
}

fn sketches(count: std::ops::Range<usize>) -> impl Strategy<Value = Vec<Sketch>> {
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

fn date(day: i64) -> String {
    let at = chrono::DateTime::from_timestamp_millis(START + (TODAY + day) * DAY);
    at.unwrap().date_naive().to_string()
}

/// The milestone is #1, so a sketch's number is its place and two.
fn device_with(sketches: &[Sketch], deadline: i64, projects: usize, lang: Lang) -> Device {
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

fn seeded() -> TestRunner {
    TestRunner::new(ProptestConfig {
        rng_seed: RngSeed::Fixed(14),
        ..ProptestConfig::default()
    })
}

#[test]
fn nothing_lesser_stays_while_a_timed_item_or_a_due_p1_is_cut() {
    let mut runner = seeded();
    let (mut overflows, mut lesser_cuts) = (0, 0);
    for case in 0..24 {
        let sketches = sketches(1..30 * (case % 12 + 1))
            .new_tree(&mut runner)
            .unwrap()
            .current();
        let lang = [Lang::En, Lang::Ja][case / 12];
        let report = device_with(&sketches, 40, 5, lang).call("status_report", "");
        let line_of = |place: usize| {
            let title = format!("<{place}>");
            let is_own = |line: &&str| line.split(['|', '(']).next().unwrap().contains(&title);
            report
                .lines()
                .take_while(|line| !line.starts_with('■'))
                .find(is_own)
        };
        let is_vital = |own: &Sketch| match own.kind {
            Kind::Appointment => own.due == Some(0),
            _ => own.is_open() && own.priority == 1 && own.due.is_some_and(|due| due <= 0),
        };
        let places = || sketches.iter().enumerate();
        if places().any(|(place, own)| is_vital(own) && line_of(place).is_none()) {
            overflows += 1;
            assert!(
                places().all(|(place, own)| is_vital(own) || line_of(place).is_none()),
                "{report}"
            );
            assert!(!report.split_once('■').unwrap().1.contains('<'), "{report}");
        }

        let is_for_today = |own: &Sketch| {
            let is_due = own.due.is_some_and(|due| due <= 0);
            own.is_open()
                && own.kind != Kind::Appointment
                && (is_due || own.plan == Some(0) || own.start == Some(0))
        };
        let hidden = places().filter(|&(place, own)| is_for_today(own) && line_of(place).is_none());
        let hidden: Vec<u8> = hidden.map(|(_, own)| own.priority).collect();
        if let Some(highest) = hidden.iter().min() {
            lesser_cuts += 1;
            let count = hidden.len();
            let (en, ja) = (
                format!("…{count} more overdue or for today (highest P{highest})"),
                format!("今日の分は他{count}件（最高 P{highest}）"),
            );
            assert!(report.contains(lang.pick(&en, &ja)), "{en}\n{report}");
        }
    }
    assert!(
        overflows > 0 && lesser_cuts > overflows,
        "{overflows} {lesser_cuts}"
    );
}

/// A second reading of one project's sketches.
struct Truth<'a> {
    sketches: &'a [Sketch],
    deadline: i64,
}

fn place(task: &Task) -> usize {
    task.number as usize - 2
}

impl Truth<'_> {
    /// A task and all the open ones before it.
    fn before(&self, last: usize) -> BTreeSet<usize> {
        let earlier = self.sketches[last]
            .after
            .iter()
            .filter(|&&place| self.sketches[place].is_open());
        earlier
            .flat_map(|&place| self.before(place))
            .chain([last])
            .collect()
    }

    fn linked(&self) -> Vec<usize> {
        let counts = |own: &Sketch| {
            own.is_linked && own.kind != Kind::Chore && (own.is_open() || own.done_on.is_some())
        };
        (0..self.sketches.len())
            .filter(|&place| counts(&self.sketches[place]))
            .collect()
    }

    fn left(&self) -> Vec<usize> {
        self.linked()
            .into_iter()
            .filter(|&place| self.sketches[place].is_open())
            .collect()
    }

    fn needed(&self) -> BTreeSet<usize> {
        self.left()
            .into_iter()
            .flat_map(|place| self.before(place))
            .collect()
    }

    fn hours_from(&self, first: i64) -> u32 {
        let is_worked = |&day: &i64| day % 7 < 5 || day == self.deadline;
        (first.max(0)..=self.deadline).filter(is_worked).count() as u32 * HOURS_A_DAY
    }

    /// The most unstarted hours on a path from one task to another.
    fn longest(&self, first: usize, last: usize) -> Option<u32> {
        let own = &self.sketches[last];
        let hours = own.hours.filter(|_| !own.is_started).unwrap_or(0);
        let earlier = own
            .after
            .iter()
            .filter(|&&place| self.sketches[place].is_open());
        let before = earlier
            .filter_map(|&place| self.longest(first, place))
            .max();
        Some(hours + before.or((first == last).then_some(0))?)
    }

    fn done_within(&self, days: std::ops::RangeInclusive<i64>) -> usize {
        self.sketches
            .iter()
            .filter(|own| own.done_on.is_some_and(|day| days.contains(&day)))
            .count()
    }

    /// Gives the kind of fact, having checked it.
    fn check(&self, fact: &Fact) -> &'static str {
        let work = || (0..self.sketches.len()).filter(|&place| self.sketches[place].is_open_work());
        let (linked, left) = (self.linked().len(), self.left());
        match fact {
            Fact::Risk(risk) => {
                assert_eq!(
                    risk.findings.iter().any(|own| own.task.is_some()),
                    !left.is_empty()
                );
                let kinds: Vec<&str> = risk
                    .findings
                    .iter()
                    .map(|own| self.check_finding(own))
                    .collect();
                kinds[0]
            }
            Fact::Wait {
                task,
                held,
                holds_the_rest,
                serves,
            } => {
                let is_needed_by = |other: &Task| {
                    if other.is_milestone() {
                        self.needed()
                    } else {
                        self.before(place(other))
                    }
                    .contains(&place(task))
                };
                assert!(serves.as_deref().is_none_or(is_needed_by));
                let own = &self.sketches[place(task)];
                let follows = |&other: &usize| {
                    other != place(task) && self.before(other).contains(&place(task))
                };
                assert_eq!(*held, work().filter(follows).count());
                assert_eq!(*holds_the_rest, held + 1 == work().count());
                assert!(own.waits_since.unwrap() <= -7 || own.is_overdue() || *holds_the_rest);
                "wait"
            }
            Fact::Untouched { days } => {
                let touched =
                    work().map(|place| self.sketches[place].waits_since.unwrap_or(-TODAY));
                assert_eq!(touched.max(), Some(-days));
                assert_eq!(self.done_within(-13..=0), 0);
                "untouched"
            }
            Fact::LastFinished(done) => {
                let last = self.sketches.iter().filter_map(|own| own.done_on).max();
                assert_eq!(
                    self.sketches[place(&done.task)].done_on.unwrap(),
                    last.unwrap()
                );
                "last finished"
            }
            Fact::Reached(_) => panic!("no milestone was closed"),
            Fact::CanClose { done, .. } => {
                assert_eq!((*done, left.len()), (linked, 0));
                "can close"
            }
            Fact::OnTheWay { progress, last, .. } => {
                assert_eq!(
                    (progress.done, progress.total),
                    (linked - left.len(), linked)
                );
                assert_eq!(
                    last.as_deref().map(place),
                    left.first().copied().filter(|_| self.needed().len() == 1)
                );
                "on the way"
            }
            Fact::NothingLeft => {
                assert_eq!(work().count(), 0);
                "nothing left"
            }
            Fact::Pace {
                this_week,
                last_week,
            } => {
                assert_eq!(
                    (*this_week, *last_week),
                    (self.done_within(-6..=0), self.done_within(-13..=-7))
                );
                "pace"
            }
        }
    }

    fn check_finding(&self, finding: &Finding) -> &'static str {
        let (cause, task) = (finding.cause, finding.task.as_deref().map(place));
        let head = finding.head.as_deref().map(place).or(task);
        assert!(task.is_none_or(|task| self.needed().contains(&task)));
        assert!(head.is_none_or(|head| self.before(task.unwrap()).contains(&head)));
        let own = task.map(|task| &self.sketches[task]);
        let is_after = |day: Option<i64>, said: chrono::NaiveDate| {
            day.is_some_and(|day| day > self.deadline && date(day) == said.to_string())
        };
        if !matches!(cause, Cause::ChainTooLong { .. }) {
            assert!(
                head.is_none_or(|head| self.before(head).len() == 1),
                "the head needs another"
            );
        }
        let (kind, is_true) = match cause {
            Cause::Late { days } => ("late", days == -self.deadline && days > 0),
            Cause::StartsAfter(day) => ("starts after", is_after(own.unwrap().begins(), day)),
            Cause::DueAfter(day) => ("due after", is_after(own.unwrap().due, day)),
            Cause::PlannedAfter(day) => ("planned after", is_after(own.unwrap().plan, day)),
            Cause::Overdue => ("overdue", own.unwrap().is_overdue()),
            Cause::Waiting => ("waiting", own.unwrap().waits_since.is_some()),
            Cause::ChainTooLong { needed, left } => {
                let first = &self.sketches[head.unwrap()];
                let time =
                    self.hours_from(first.begins().filter(|_| !first.is_started).unwrap_or(0));
                let hours = self.longest(head.unwrap(), task.unwrap()).unwrap();
                (
                    "chain",
                    hours > time && (needed.0, left.0) == (hours * 60, time * 60),
                )
            }
            Cause::TooMuchWork { needed, left } => {
                let hours: u32 = self
                    .needed()
                    .iter()
                    .filter_map(|&place| self.sketches[place].hours)
                    .sum();
                let time = self.hours_from(0);
                (
                    "too much",
                    hours > time && (needed.0, left.0) == (hours * 60, time * 60),
                )
            }
        };
        assert!(is_true, "{cause:?}");
        kind
    }
}

#[test]
fn every_kind_of_sentence_in_now_is_true_and_no_late_milestone_goes_unsaid() {
    let mut runner = seeded();
    let mut kinds = HashSet::new();
    for case in 0..400 {
        let (mut sketches, deadline) = (sketches(1..14), -2..8_i64)
            .new_tree(&mut runner)
            .unwrap()
            .current();
        // Dates and waits would hide what the estimates alone show.
        for own in sketches
            .iter_mut()
            .filter(|own| case % 3 == 0 && own.kind == Kind::Work)
        {
            (own.due, own.plan, own.waits_since) = (None, None, None);
            own.hours = own.hours.or(Some(6));
        }
        let device = device_with(&sketches, deadline, 1, Lang::En);
        let facts = situation::all(&device.book())
            .unwrap()
            .remove(0)
            .situation
            .facts;
        let truth = Truth {
            sketches: &sketches,
            deadline,
        };
        // It is shown only where a check fails.
        println!("{deadline} {sketches:?}");
        let said: Vec<&str> = facts.iter().map(|fact| truth.check(fact)).collect();
        assert!(facts.is_sorted_by_key(|fact| !fact.is_a_risk()));
        assert!(deadline >= 0 || truth.left().is_empty() || said[0] == "late");
        let is_stuck =
            |place: &usize| sketches[*place].is_overdue() || sketches[*place].waits_since.is_some();
        assert!(!truth.needed().iter().any(is_stuck) || matches!(facts[0], Fact::Risk(_)));
        kinds.extend(said);
    }
    assert_eq!(kinds.len(), 15, "{kinds:?}");
}
