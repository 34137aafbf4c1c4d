//! What the report never cuts, whatever the tasks.

use handler_domain::Lang;
use proptest::strategy::{Strategy, ValueTree};

use crate::sketches::{Kind, Sketch, device_with, seeded, sketches};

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
