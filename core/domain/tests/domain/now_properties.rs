//! Each kind of sentence in `Now`, against a second working of its claim.

use std::collections::{BTreeSet, HashSet};

use handler_domain::query::risks::{Cause, Finding};
use handler_domain::query::situation::{self, Fact};
use handler_domain::{Lang, Task};
use proptest::strategy::{Strategy, ValueTree};

use crate::sketches::{Kind, Sketch, TODAY, date, device_with, seeded, sketches};

const HOURS_A_DAY: u32 = 8;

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
