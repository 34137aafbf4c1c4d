//! Export then import keeps every field that the format can hold.

use handler_domain::time::{DAY, When};
use handler_domain::{Portable, PortableTask, Priority, Status};
use handler_formats::{Format, Options};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{context, import, read};

/// Words that some format takes for syntax.
const WORDS: [&str; 24] = [
    "milk",
    "請求書",
    "x",
    "=1+1",
    "'=A1",
    "-5",
    "+plus",
    "@at",
    "#hash",
    "(A)",
    "due:soon",
    "2027-01-05",
    "a,b",
    "a;b",
    "\"q\"",
    "back\\slash",
    "\\+n",
    "[x]",
    "[due:: 1]",
    "📅",
    "⏫",
    "<b>",
    "*",
    "END:VTODO",
];
const REPEATS: [&str; 5] = [
    "daily",
    "weekly on Mon,Fri",
    "every 2 months",
    "monthly on the last business day",
    "every 3 days after completion",
];
/// Noon, which survives a format that holds only the day.
const SOME_NOON: i64 = 1_790_000_000_000 / DAY * DAY + DAY / 2;

fn line() -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(&WORDS[..]), 1..5).prop_map(|words| words.join(" "))
}

fn maybe<T: Strategy>(value: T) -> impl Strategy<Value = Option<T::Value>> {
    prop::option::of(value)
}

fn when() -> impl Strategy<Value = When> {
    (1..29, prop::sample::select(&["", "T09:30", "T00:00"][..]))
        .prop_map(|(day, time)| When::from_iso(&format!("2027-02-{day:02}{time}")).unwrap())
}

fn task() -> impl Strategy<Value = PortableTask> {
    let name = || prop::sample::select(&["Home", "仕事", "=Q1"][..]).prop_map(str::to_owned);
    let texts = (
        line(),
        prop::collection::vec(line(), 0..4),
        maybe(line()),
        maybe(line()),
        maybe(name()),
        maybe(name()),
    );
    let dates = (
        maybe(when()),
        maybe(when()),
        maybe(prop::sample::select(&REPEATS[..])),
    );
    let rest = (
        0..4_usize,
        0..5_usize,
        prop::collection::btree_set("[a-cあ1]{1,3}", 0..3),
        maybe(0..9_usize),
        maybe(0..9_usize),
    );
    (texts, dates, rest).prop_map(
        |(
            (title, notes, waiting_on, done_when, project, milestone),
            (start, due, repeat),
            (status, priority, tags, parent, after),
        )| {
            let status = Status::ALL[status];
            PortableTask {
                title,
                description: notes.join("\n- "),
                project,
                status,
                priority: Priority::ALL[priority],
                start,
                due,
                repeat: repeat.filter(|_| status.is_open()).map(str::to_owned),
                tags: tags.into_iter().collect(),
                parent,
                after: after.into_iter().collect(),
                milestone,
                waiting_on,
                done_when,
                created: Some(SOME_NOON),
                closed: Some(SOME_NOON + DAY),
                ..PortableTask::default()
            }
        },
    )
}

/// Each task with its links spelled out, in an order that no format changes.
fn comparable(data: &Portable, format: Format) -> Vec<String> {
    let describe = |task: &PortableTask| {
        let mut held = PortableTask {
            uid: None,
            parent: None,
            after: vec![],
            ..task.clone()
        };
        if format == Format::TodoTxt {
            (
                held.description,
                held.waiting_on,
                held.done_when,
                held.milestone,
            ) = Default::default();
        }
        let title = |&place: &usize| &data.tasks[place].title;
        format!(
            "{held:?} {:?} {:?}",
            task.parent.as_ref().map(title),
            task.after.iter().map(title).collect::<Vec<_>>()
        )
    };
    let mut all: Vec<String> = data.tasks.iter().map(describe).collect();
    all.sort();
    all
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn export_then_import(mut tasks in prop::collection::vec(task(), 1..6)) {
        for (place, task) in tasks.iter_mut().enumerate() {
            task.parent.take_if(|parent| *parent >= place);
            task.after.retain(|&earlier| earlier < place);
        }
        let (_, stored) = import(Portable { tasks, ..Portable::default() }).unwrap();
        for file in ["a.csv", "a.tsv", "a.json", "a.md", "a.txt", "a.ics"] {
            let format = Format::choose(None, file).unwrap();
            let bytes = handler_formats::write(format, file, &stored, &context()).unwrap();
            let (reply, again) = import(read(file, &bytes, &Options::default()).unwrap()).unwrap();
            prop_assert_eq!(comparable(&again, format), comparable(&stored, format), "{}\n{}", String::from_utf8_lossy(&bytes), reply);
            if format == Format::Csv {
                let cells = csv::ReaderBuilder::new().delimiter(if file == "a.csv" { b',' } else { b'\t' }).from_reader(&bytes[..]).into_records();
                prop_assert!(cells.flatten().all(|row| row.iter().all(|cell| !cell.starts_with(['=', '+', '-', '@']))));
            }
        }
    }
}
