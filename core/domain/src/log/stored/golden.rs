//! The texts that released versions wrote. A line may be added here, but never changed.

use std::fmt::Debug;

use chrono::{NaiveDate, Weekday, WeekdaySet};

use super::*;
use crate::env::Source;
use crate::field::{PortableTask, Priority, Status, TaskField};
use crate::id::Id;
use crate::lang::Lang;
use crate::time::{
    Cadence, End, Holidays, Length, Minutes, MonthDay, Reminder, Repeat, Rule, Series, WORK_WEEK,
    When,
};

const ID: &str = "be1feff7-1c35-46e8-91bd-0733e502bff9";

fn id() -> Id {
    Id::parse(ID).unwrap()
}

fn when(iso: &str) -> When {
    When::from_iso(iso).unwrap()
}

fn date() -> NaiveDate {
    when("2027-03-01").date
}

#[track_caller]
fn assert_stored<T: Stored + PartialEq + Debug>(value: T, text: &str) {
    assert_eq!(value.encode().as_deref(), Some(text));
    assert_eq!(T::decode(text), Some(value));
}

#[track_caller]
fn assert_rule(rule: Rule, text: &str, series_name: &str) {
    let series = Series {
        repeat: rule.into(),
        due: date().into(),
        start: None,
    };
    assert_series(series, &format!("{text}; due 2027-03-01"), series_name);
}

#[track_caller]
fn assert_series(series: Series, text: &str, series_name: &str) {
    assert_stored(series, text);
    let completion = Rolled {
        at: 1_798_189_200_000,
        next: date(),
        count: 2,
        series: SeriesName::of(&series),
    };
    let text = format!("1798189200000 2027-03-01 2 {series_name}");
    assert_stored(completion, &text);
}

fn every(every: u32, cadence: Cadence) -> Rule {
    Rule {
        every,
        cadence,
        after_completion: false,
    }
}

#[test]
fn rules_that_name_no_day() {
    let weeks = Cadence::Weeks(WeekdaySet::EMPTY);
    let months = Cadence::Months(None);
    let business = Cadence::BusinessDays;
    assert_rule(every(1, Cadence::Days), "daily", "f206db6c");
    assert_rule(every(3, Cadence::Days), "every 3 days", "6de59661");
    assert_rule(every(1, business), "every business day", "7a3472bf");
    assert_rule(every(2, business), "every 2 business days", "f304ef97");
    assert_rule(every(1, weeks), "weekly", "a3c9e7ae");
    assert_rule(every(2, weeks), "every 2 weeks", "ed407558");
    assert_rule(every(1, months), "monthly", "591a5354");
    assert_rule(every(6, months), "every 6 months", "c5089ac1");
    assert_rule(every(1, Cadence::Years), "yearly", "d16dae72");
}

#[test]
fn an_end_is_no_part_of_a_series_name() {
    for (end, text) in [
        (End::Until(date()), "until 2027-03-01"),
        (End::Times(3), "times 3"),
    ] {
        let series = Series {
            repeat: Repeat::from(every(1, Cadence::Days)).ending(Some(end)),
            due: date().into(),
            start: None,
        };
        assert_series(
            series,
            &format!("daily; due 2027-03-01; {text}"),
            "f206db6c",
        );
    }
}

#[test]
fn lengths_and_reminders() {
    assert_stored(Minutes(90), "90");
    assert_stored(Length::Unsaid, "yes");
    assert_stored(Length::Minutes(Minutes(45)), "45m");
    assert_stored(Length::Days(3), "3d");
    assert_stored(Reminder::Off, "off");
    assert_stored(Reminder::Before(Minutes(15)), "minutes 15");
    assert_stored(Reminder::DaysBefore(2, None), "days 2");
    assert_stored(Reminder::DaysBefore(1, Some(Minutes(540))), "days 1 540");
    assert_stored(
        Reminder::At(when("2027-03-01T09:00")),
        "at 2027-03-01T09:00",
    );
    let alone = Rolled {
        at: 5,
        next: date(),
        count: 0,
        series: SeriesName::alone(),
    };
    assert_stored(alone, "5 2027-03-01 0 alone");
}

#[test]
fn rules_on_weekdays() {
    let work_week = Cadence::Weeks(WORK_WEEK);
    assert_rule(every(1, work_week), "every weekday", "9bf3e104");
    let text = "every 2 weeks on Mon,Tue,Wed,Thu,Fri";
    assert_rule(every(2, work_week), text, "21c6d988");
    let text = "weekly on Mon,Tue,Wed,Thu,Fri,Sat,Sun";
    assert_rule(every(1, Cadence::Weeks(WeekdaySet::ALL)), text, "6f5ac0bf");
}

#[test]
fn rules_on_a_day_of_the_month() {
    use MonthDay::{Day, FirstBusinessDay, Last, LastBusinessDay, Nth};
    for (day, text, series_name) in [
        (Day(31), "day 31", "73ef04cc"),
        (Last, "the last day", "5612a493"),
        (FirstBusinessDay, "the first business day", "5f8db523"),
        (Nth(1, Weekday::Mon), "the 1st Mon", "b24ebed3"),
        (Nth(2, Weekday::Tue), "the 2nd Tue", "e2c5de09"),
        (Nth(3, Weekday::Wed), "the 3rd Wed", "50cfe962"),
        (Nth(4, Weekday::Thu), "the 4th Thu", "28fe69a1"),
        (Nth(-1, Weekday::Sun), "the last Sun", "49a24064"),
    ] {
        let rule = every(1, Cadence::Months(Some(day)));
        assert_rule(rule, &format!("monthly on {text}"), series_name);
    }
    let quarterly = every(3, Cadence::Months(Some(LastBusinessDay)));
    let text = "every 3 months on the last business day";
    assert_rule(quarterly, text, "6dc707eb");
}

#[test]
fn rules_counted_from_completion() {
    for (rule, text, series_name) in [
        (every(3, Cadence::Days), "every 3 days", "5a0bf817"),
        (every(4, Cadence::Years), "every 4 years", "99ae5f54"),
    ] {
        let rule = Rule {
            after_completion: true,
            ..rule
        };
        assert_rule(rule, &format!("{text} after completion"), series_name);
    }
}

#[test]
fn other_days_of_a_month_follow_what_format_1_reads_and_leave_its_name() {
    let days = [MonthDay::Last, MonthDay::Day(15), MonthDay::Day(1)];
    let series = Series {
        repeat: Repeat::monthly(1, &days).unwrap(),
        due: When::from_iso("2027-03-01").unwrap(),
        start: None,
    };
    let text = "monthly on day 1; due 2027-03-01; also day 15; also the last day";
    assert_stored(series, text);
    let first_day_only = Series {
        repeat: series.repeat.rule.into(),
        ..series
    };
    assert_eq!(SeriesName::of(&series), SeriesName::of(&first_day_only));
}

#[test]
fn a_series_with_a_time_and_a_start() {
    let series = Series {
        repeat: every(1, Cadence::Months(None)).into(),
        due: when("2027-03-01T15:30"),
        start: Some(when("2027-02-25")),
    };
    let text = "monthly; due 2027-03-01T15:30; start 2027-02-25";
    assert_series(series, text, "a9c21b17");
    assert_stored(MovedStart(None), "none");
    assert_stored(MovedStart(series.start), "2027-02-25");
}

#[test]
fn the_name_and_rank_of_every_field() {
    let after = format!("after:{ID}");
    let golden: &[(Field, &str)] = &[
        (Property::Number.into(), "number"),
        (TaskField::Title.into(), "title"),
        (Property::Name.into(), "name"),
        (TaskField::Status.into(), "status"),
        (TaskField::Priority.into(), "priority"),
        (TaskField::Start.into(), "start"),
        (TaskField::Due.into(), "due"),
        (Field::StartOf(date()), "start:2027-03-01"),
        (Field::DueOf(date()), "due:2027-03-01"),
        (TaskField::Repeat.into(), "repeat"),
        (Field::Done(date()), "done:2027-03-01"),
        (TaskField::Project.into(), "project"),
        (TaskField::Parent.into(), "parent"),
        (TaskField::Milestone.into(), "milestone"),
        (Field::Tag("a:b".into()), "tag:a:b"),
        (Field::After(id()), &after),
        (TaskField::WaitingOn.into(), "waiting_on"),
        (TaskField::DoneWhen.into(), "done_when"),
        (TaskField::Description.into(), "text"),
        (Property::Deleted.into(), "deleted"),
        (Property::Goal.into(), "goal"),
        (Property::Archived.into(), "archived"),
        (Property::Origin.into(), "origin"),
        (TaskField::Quote.into(), "quote"),
        (Property::Order.into(), "order"),
        (Property::Created.into(), "created"),
        (Property::Closed.into(), "closed"),
        (Property::ImportKey.into(), "import_key"),
        (Property::Language.into(), "language"),
        (Property::Holidays.into(), "holidays"),
        (Property::WeekStart.into(), "week_start"),
        (Property::FoldMinutes.into(), "fold_minutes"),
        (Field::DayOff(date()), "day_off:2027-03-01"),
        (Property::Erased.into(), "erased"),
        (Property::SeveralDays.into(), "several_days"),
        (TaskField::Appointment.into(), "appointment"),
        (TaskField::Plan.into(), "plan"),
        (TaskField::Estimate.into(), "estimate"),
        (TaskField::Remind.into(), "remind"),
        (Field::Skipped(date()), "skipped:2027-03-01"),
        (Field::LengthOf(date()), "appointment:2027-03-01"),
        (Property::RepeatEnds.into(), "repeat_ends"),
        (Property::Snoozed.into(), "snoozed"),
        (Property::DayMinutes.into(), "day_minutes"),
        (Property::DefaultReminder.into(), "default_reminder"),
        (TaskField::Assignee.into(), "assignee"),
        (Property::Colour.into(), "colour"),
    ];
    for (rank, (field, name)) in (0..).zip(golden) {
        assert_eq!(field.stored_name(), *name);
        assert_eq!(Field::from_stored(name).as_ref(), Some(field));
        assert_eq!(field.rank(), rank, "{name}");
    }
    let properties = Property::ALL.iter().copied().map(Field::from);
    for field in TaskField::all().map(Field::from).chain(properties) {
        let is_listed = |(listed, _): &(Field, &str)| {
            listed.task_field() == field.task_field() && listed.rank() == field.rank()
        };
        assert!(golden.iter().any(is_listed), "list {field:?} last here");
    }
}

#[test]
fn values() {
    assert_eq!(Status::Todo.encode(), None);
    assert_stored(Status::Doing, "doing");
    assert_stored(Status::Done, "done");
    assert_stored(Status::Dropped, "dropped");
    assert_eq!(Priority::default().encode(), None);
    for (level, text) in [(1, "1"), (2, "2"), (4, "4"), (5, "5")] {
        assert_stored(Priority::try_from(level).unwrap(), text);
    }
    assert_eq!(false.encode(), None);
    assert_stored(true, "yes");
    assert_stored(2.5, "2.5");
    assert_stored(when("2027-01-05T09:05"), "2027-01-05T09:05");
    assert_stored(Deletion::Undone, "undone");
    assert_stored(Deletion::With(id()), ID);
    assert_stored(Lang::En, "en");
    assert_stored(Lang::Ja, "ja");
    assert_stored(Holidays::Japan, "jp");
    assert_stored(Holidays::None, "none");
    assert_stored(Weekday::Sun, "Sun");
}

#[test]
fn kinds_ways_in_and_operations() {
    for (kind, name) in [
        (EntityKind::Task, "task"),
        (EntityKind::Milestone, "milestone"),
        (EntityKind::Project, "project"),
        (EntityKind::Scratchpad, "scratchpad"),
        (EntityKind::Settings, "settings"),
    ] {
        assert_eq!(EntityKind::from_stored(name), Some(kind));
    }
    for (via, name) in [
        (Via::Page, "page"),
        (Via::Ai, "ai"),
        (Via::CommandLine, "cli"),
        (Via::Import, "import"),
    ] {
        assert_eq!(Via::from_stored(name), via);
    }
    for (op, name) in [
        (Op::Add, "add_task"),
        (Op::Update, "update_task"),
        (Op::Complete, "complete_task"),
        (Op::Reopen, "undo_complete_task"),
        (Op::Delete, "delete_task"),
        (Op::SetPriority, "set_priority"),
        (Op::Reorder, "reorder"),
        (Op::SetProject, "set_project"),
        (Op::SetMilestone, "set_milestone"),
        (Op::Scratchpad, "scratchpad"),
        (Op::Settings, "settings"),
        (Op::Undo, "undo"),
        (Op::Import, "import"),
        (Op::Settle, "settle"),
        (Op::Erase, "erase"),
        (Op::Join, "join"),
    ] {
        assert_eq!(op.stored_name(), name);
    }
}

#[test]
fn origins() {
    let assistant = Source::Assistant {
        client: "claude-ai".into(),
        conversation: Some("c".into()),
        folder: None,
    };
    let file = "i.csv".to_owned();
    for (source, json) in [
        (Source::Page, r#""page""#),
        (Source::CommandLine, r#""command_line""#),
        (Source::Import { file }, r#"{"import":{"file":"i.csv"}}"#),
        (
            assistant,
            r#"{"assistant":{"client":"claude-ai","conversation":"c","folder":null}}"#,
        ),
    ] {
        let actor = "user".to_owned();
        let text = format!(r#"{{"actor":"user","source":{json}}}"#);
        assert_stored(Origin { actor, source }, &text);
    }
}

#[test]
fn the_keys_of_imported_rows() {
    let rent = PortableTask {
        title: "Pay Rent".into(),
        project: Some("Home".into()),
        due: Some(when("2027-01-05")),
        ..PortableTask::default()
    };
    let with_id = PortableTask {
        uid: Some("0123456789abcdefghijklmn".into()),
        ..PortableTask::default()
    };
    assert_eq!(
        import_keys(&[rent.clone(), rent, with_id]),
        [
            "39605929b265ea744c30",
            "126044028c9e5a02abb6",
            "f69963d92a3b997e75b0"
        ]
    );
}

#[test]
fn the_json_of_a_change() {
    let body = concat!(
        r#"{"v":1,"id":"ID","at":1805133660000,"actor":"claude","via":"ai","op":"update_task","#,
        r#""entities":[{"kind":"task","id":"ID","edits":["#,
        r#"{"field":"due","to":"2026-12-29","was":"2026-12-22","replaces":["ID"]},"#,
        r#"{"field":"text","base":"ID","patch":[{"at":5,"cut":"a","put":"b"}]}]}]}"#,
    )
    .replace("ID", ID);
    let read: Body<BodyEntity> = serde_json::from_str(&body).unwrap();
    assert_eq!(read.v, FORMAT);
    assert_eq!(serde_json::to_string(&read).unwrap(), body);
}
