//! iCalendar's rules, zones and holidays.

use chrono::{NaiveDate, TimeZone};
use handler_domain::field::Parcel;
use handler_domain::time::{Calendar, Repeat, Series, When};
use handler_formats::whole::Choices;
use handler_formats::{Format, Options};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rrule::{RRuleSet, Tz};

use crate::files::{brought, in_tokyo, parcel, reading, refusal};

fn calendar(kind: &str, lines: &str) -> String {
    format!(
        "BEGIN:VCALENDAR\nBEGIN:{kind}\nSUMMARY:a\n{}\nEND:{kind}\nEND:VCALENDAR\n",
        lines.replace(' ', "\n")
    )
}

fn task(lines: &str) -> Vec<String> {
    brought("a.ics", calendar("VTODO", lines))
}

#[test]
fn a_tasks_dates_are_as_the_standard_has_them() {
    for (lines, taken) in [
        (
            "DUE;VALUE=DATE:20260302 RRULE:FREQ=WEEKLY;UNTIL=20260320",
            "🔁 weekly until 2026-03-16 📅 2026-03-02",
        ),
        (
            "DTSTART:20270105T090000 DURATION:P2DT1H",
            "🛫 2027-01-05 09:00 📅 2027-01-07 10:00",
        ),
        (
            "DUE;TZID=America/New_York:20270105T200000",
            "📅 2027-01-06 10:00",
        ),
        (
            "DUE;TZID=/mozilla.org/20050126_1/Europe/London:20270705T090000",
            "📅 2027-07-05 17:00",
        ),
        (
            "DUE;VALUE=DATE:20270105 RRULE:FREQ=DAILY;COUNT=1000",
            "🔁 daily until 2029-09-30 📅 2027-01-05",
        ),
        (
            "DUE;VALUE=DATE:20271125 RRULE:FREQ=YEARLY;BYMONTH=11;BYDAY=4TH",
            "🔁 every 12 months on the 4th Thu 📅 2027-11-25",
        ),
        (
            "DUE;VALUE=DATE:20270131 RRULE:FREQ=MONTHLY;BYMONTHDAY=-1",
            "🔁 monthly on the last day 📅 2027-01-31",
        ),
        (
            "DUE:20270105T090000 BEGIN:VALARM TRIGGER;RELATED=END:-PT2H END:VALARM",
            "[remind:: 2h before] 📅 2027-01-05 09:00",
        ),
        (
            "BEGIN:VALARM TRIGGER;VALUE=DATE-TIME:20270104T230000Z END:VALARM",
            "[remind:: 2027-01-05 08:00]",
        ),
    ] {
        assert_eq!(task(lines), [format!("- [ ] a {taken}")], "{lines}");
    }
}

#[test]
fn a_rule_that_handler_lacks_is_said_to_end_or_to_be_unread() {
    let lines = task("DUE;VALUE=DATE:20270104 RRULE:FREQ=DAILY;INTERVAL=2;BYDAY=MO,TU,WE,TH,FR");
    assert!(
        lines[0].contains("from 2027-01-04 to 2029-01-03 were taken"),
        "{}",
        lines[0]
    );
    for rule in [
        "FREQ=HOURLY",
        "FREQ=WEEKLY;BYDAY=2MO",
        "FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30",
        "FREQ=WEEKLY;BYDAY=月",
        "FREQ=DAILY;INTERVAL=0",
        "RSCALE=CHINESE;FREQ=YEARLY",
    ] {
        let lines = task(&format!("DUE:20270104T090000 RRULE:{rule}"));
        assert!(lines[0].contains("was not understood"), "{rule}");
        assert_eq!(lines[1], "- [ ] a 📅 2027-01-04 09:00");
    }
}

#[test]
fn a_fold_may_cut_a_character_in_two() {
    let text = calendar("VTODO", "DESCRIPTION:会議 PRIORITY:x");
    let (before, after) = text.as_bytes().split_at(text.find('議').unwrap() + 1);
    let lines = brought("a.ics", [before, b"\r\n ", after].concat());
    assert_eq!(lines[2], "  会議");
}

fn holidays(lines: &str) -> Parcel {
    let options = Options {
        format: Some("days-off".into()),
        ..Options::default()
    };
    reading("a.ics", calendar("VEVENT", lines), &Choices::from(options))
        .parcel
        .unwrap()
}

#[test]
fn holidays_come_round_each_year_and_last_their_days() {
    let first_days = |lines: &str| -> Vec<String> {
        holidays(lines)
            .data
            .days_off
            .iter()
            .take(3)
            .map(|(day, _)| day.to_string())
            .collect()
    };
    for (lines, days) in [
        (
            "20231103 RRULE:FREQ=YEARLY;COUNT=6",
            ["2027-11-03", "2028-11-03", "2023-11-03"],
        ),
        (
            "19700101 RRULE:FREQ=YEARLY;INTERVAL=1 EXDATE:20280101",
            ["2027-01-01", "2029-01-01", "2030-01-01"],
        ),
        (
            "20101125 RRULE:FREQ=YEARLY;BYMONTH=11;BYDAY=4TH",
            ["2027-11-25", "2028-11-23", "2029-11-22"],
        ),
    ] {
        assert_eq!(first_days(&format!("DTSTART;VALUE=DATE:{lines}")), days);
    }
    assert_eq!(
        holidays("DTSTART;VALUE=DATE:20261230 DURATION:P5D")
            .data
            .days_off
            .len(),
        5
    );
    for working in [
        "DESCRIPTION:Observance",
        "DESCRIPTION:祭日",
        "STATUS:CANCELLED",
    ] {
        let data = holidays(&format!("DTSTART;VALUE=DATE:20270214 {working}")).data;
        assert!(data.days_off.is_empty() && data.remarks[0].skipped);
    }
}

/// When each task or occurrence of a parcel begins, in 2027 and 2028.
fn beginnings(parcel: &Parcel) -> Vec<When> {
    let end = NaiveDate::from_ymd_opt(2028, 12, 20).unwrap();
    let mut all = Vec::new();
    for (place, task) in parcel.data.tasks.iter().enumerate() {
        let due = parcel.usual_dates(place).due.unwrap();
        let Some(words) = &task.repeat else {
            all.push(due);
            continue;
        };
        let series = Series {
            repeat: Repeat::parse(words).unwrap(),
            due,
            start: None,
        };
        let calendar = Calendar::default();
        for day in series
            .days(due.date, due.date, &calendar)
            .take_while(|day| (*day - end).num_days() < 2)
        {
            let mut exceptions = parcel.supplement(place).exceptions.iter();
            match exceptions.find(|exception| exception.usual.due == Some(due.on(day))) {
                Some(exception) => all.extend(exception.moved.and_then(|dates| dates.due)),
                None => all.push(due.on(day)),
            }
        }
    }
    all.retain(|when| when.date < end);
    all.sort();
    all
}

fn rules() -> impl Strategy<Value = String> {
    let days = prop::sample::select(vec![
        "DAILY",
        "DAILY;BYDAY=MO,TU,WE,TH,FR",
        "DAILY;BYMONTH=1,7",
        "WEEKLY",
        "WEEKLY;BYDAY=SU,TU;WKST=SU",
        "WEEKLY;BYDAY=MO,SA",
        "MONTHLY",
        "MONTHLY;BYMONTHDAY=31",
        "MONTHLY;BYMONTHDAY=1,-1",
        "MONTHLY;BYMONTHDAY=-2",
        "MONTHLY;BYDAY=2WE,-1FR",
        "MONTHLY;BYDAY=5SA",
        "MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1",
        "MONTHLY;BYDAY=FR;BYMONTHDAY=13",
        "YEARLY",
        "YEARLY;BYMONTH=3,9;BYDAY=1SU",
        "YEARLY;BYYEARDAY=100,200",
    ]);
    let end = prop::sample::select(vec!["", ";COUNT=2", ";COUNT=15", ";UNTIL=20280610T120000Z"]);
    (days, 1..4, end).prop_map(|(days, every, end)| format!("FREQ={days};INTERVAL={every}{end}"))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 120,
        rng_seed: RngSeed::Fixed(18),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// The library reads the same lines with its own parser and its own zones.
    #[test]
    fn an_events_occurrences_are_the_standards(
        rule in rules(),
        zone in prop::sample::select(vec!["Asia/Tokyo", "America/New_York", "Europe/London", "Pacific/Auckland"]),
        day in 1..=31,
        hour in prop::sample::select(vec![8, 10, 15, 23]),
    ) {
        let lines = |start: &str| format!("DTSTART;TZID={zone}:{start}\nRRULE:{rule}");
        let times = |start: &str| lines(start).parse::<RRuleSet>().unwrap().all(800).dates;
        let first = times(&format!("202701{day:02}T{hour:02}3000")).into_iter().next();
        prop_assume!(first.is_some());
        let start = first.unwrap().format("%Y%m%dT%H%M%S").to_string();
        let in_tokyo_time = |time: chrono::DateTime<Tz>| {
            let local = Tz::Asia__Tokyo.from_utc_datetime(&time.naive_utc());
            When { date: local.date_naive(), time: Some(local.time()) }
        };
        let mut expected: Vec<When> = times(&start).into_iter().map(in_tokyo_time).collect();
        expected.retain(|when| when.to_string().as_str() < "2028-12-20");

        let mut list = in_tokyo();
        list.import(parcel("a.ics", calendar("VEVENT", &lines(&start))));
        let stored = handler_domain::query::export::parcel(&list.book()).unwrap();
        prop_assert_eq!(beginnings(&stored), expected);
    }
}

fn event_times(lines: &str) -> Vec<String> {
    let event = calendar("VEVENT", &format!("UID:1 DTSTART:20270105T100000 {lines}"));
    beginnings(&parcel("a.ics", event))
        .iter()
        .map(When::to_string)
        .collect()
}

#[test]
fn added_and_excluded_dates_are_told_apart_by_their_times() {
    assert_eq!(
        event_times(
            "RRULE:FREQ=WEEKLY;COUNT=3 RDATE:20270112T150000,20270119T100000 EXDATE:20270112T100000"
        ),
        ["2027-01-05T10:00", "2027-01-12T15:00", "2027-01-19T10:00"]
    );
    assert_eq!(
        event_times("RDATE:20270112T100000,20270112T150000 EXDATE:20270112T150000"),
        ["2027-01-05T10:00", "2027-01-12T10:00"]
    );
}

#[test]
fn an_event_is_known_by_its_uid_and_title_when_it_has_moved() {
    let mut list = in_tokyo();
    let mut import = |lines: &str| list.import(parcel("a.ics", calendar("VEVENT", lines)));
    import("UID:1 DTSTART:20270105T100000");
    assert!(import("UID:1 DTSTART:20270106T100000").contains("already here 1"));
    assert!(import("UID:2 DTSTART:20270105T100000").starts_with("imported 1 task"));
}

#[test]
fn a_meeting_on_the_last_weekday_does_not_move_for_holidays() {
    let lines = "DTSTART:20270129T100000 RRULE:FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1";
    let tasks = parcel("a.ics", calendar("VEVENT", lines)).data.tasks;
    assert!(tasks.len() == 23 && tasks.iter().all(|task| task.repeat.is_none()));
    assert!(task(lines)[0].contains("monthly on the last business day"));
}

#[test]
fn a_long_list_of_exceptions_survives_markdown() {
    let lines = "DTSTART;TZID=Europe/Paris:20270105T100000 RRULE:FREQ=DAILY";
    let mut list = in_tokyo();
    list.import(parcel("a.ics", calendar("VEVENT", lines)));
    let again = parcel("a.md", list.exported(Format::Markdown, ""));
    assert_eq!(
        beginnings(&again),
        beginnings(&parcel("a.ics", calendar("VEVENT", lines)))
    );
}

#[test]
fn a_calendar_that_is_cut_short_or_copies_a_text_past_the_limit_is_refused() {
    let whole = calendar("VEVENT", "DTSTART:20270105T100000");
    assert!(refusal("a.ics", whole.replace("END:VCALENDAR", "")).contains("cut short"));
    let dates: Vec<String> = (2100..2700).map(|year| format!("{year}0105")).collect();
    let lines = format!(
        "DTSTART:20270105 DESCRIPTION:{} RDATE:{}",
        "x".repeat(200_000),
        dates.join(",")
    );
    assert!(refusal("a.ics", calendar("VEVENT", &lines)).contains("100 MB"));
}

#[test]
fn a_task_from_a_zone_with_summer_time_keeps_its_due_date_and_repeats_on() {
    let alarm = "BEGIN:VALARM TRIGGER;VALUE=DATE-TIME:20200105T083000Z END:VALARM";
    let lines = task(&format!(
        "DUE;TZID=Europe/London:20200105T090000 RRULE:FREQ=DAILY {alarm}"
    ));
    assert!(lines[0].contains("summer time"));
    assert_eq!(
        lines[1..],
        ["- [ ] a [remind:: 30m before] 🔁 daily 📅 2020-01-05 18:00"]
    );
}
