//! What other apps export.

use handler_formats::Format;

use crate::files::{brought, fixture, in_tokyo, parcel, refusal, zipped};

const FIXTURES: [&str; 4] = [
    "ticktick.csv",
    "trello.json",
    "google-tasks.json",
    "events.ics",
];

#[test]
fn what_each_app_brings() {
    let tell = |name: &str| format!("==== {name}\n{}\n", brought(name, fixture(name)).join("\n"));
    insta::assert_snapshot!(FIXTURES.map(tell).join("\n"));
}

#[test]
fn a_file_and_handlers_own_export_of_it_are_already_here() {
    for name in FIXTURES {
        let mut list = in_tokyo();
        list.import(parcel(name, fixture(name)));
        let mut files = vec![(name, fixture(name))];
        for own in ["a.md", "a.txt", "a.csv", "a.ics", "a.json"] {
            let format = Format::choose(None, own).unwrap();
            files.push((own, list.exported(format, own).into_bytes()));
        }
        files.push(("events.ics", list.exported(Format::Events, "").into_bytes()));
        for (file, bytes) in files {
            let reply = list.import(parcel(file, bytes));
            assert!(reply.contains("nothing new"), "{name} as {file}: {reply}");
        }
    }
}

#[test]
fn a_second_task_of_the_same_title_and_day_is_new() {
    let mut list = in_tokyo();
    list.import(parcel("a.md", "- [ ] Water"));
    let reply = list.import(parcel(
        "a.txt",
        "2026-12-25 Water\n2026-12-25 Water due:2027-01-05",
    ));
    assert!(
        reply.starts_with("imported 1 task | already here 1"),
        "{reply}"
    );
}

#[test]
fn takeouts_zip_gives_its_tasks_whatever_the_folder_is_called() {
    let lists = fixture("google-tasks.json");
    let takeout = zipped(&[
        ("Takeout/archive_browser.html", b"<html>"),
        ("Takeout/Profile/Profile.json", b"{\"name\": \"a\"}"),
        ("Takeout/ToDo リスト/Tasks.json", &lists),
    ]);
    assert_eq!(parcel("takeout.zip", takeout), parcel("Tasks.json", lists));
}

#[test]
fn a_board_may_lack_any_part() {
    assert_eq!(
        brought(
            "a.json",
            r#"{"cards": [{"name": "Alone", "idList": "x"}], "lists": null}"#
        ),
        ["- [ ] Alone"]
    );
}

#[test]
fn json_of_an_unknown_shape_is_refused() {
    for text in [
        r#"{"name": "Board", "columns": [{"name": "To do"}]}"#,
        r#"[{"title": "List", "tasks": [{"title": "a"}]}]"#,
        r#"{"version": 3}"#,
        r#"[1, 2]"#,
        r#"{"name": "Board", "lists": [], "cards": []}"#,
    ] {
        assert!(
            refusal("a.json", text).contains("No tasks were found"),
            "{text}"
        );
    }
    assert_eq!(
        parcel("a.json", r#"[{"title": "a", "labels": [{"id": 1}]}]"#)
            .data
            .tasks[0]
            .tags,
        [""; 0]
    );
}

fn from_todoist(cells: &str) -> Vec<String> {
    let header = "TYPE,CONTENT,PRIORITY,DATE,DEADLINE,DURATION,DURATION_UNIT";
    let mut lines = brought("Home.csv", format!("{header}\ntask,a,{cells}"));
    lines.retain(|line| line != "## Home");
    lines
}

#[test]
fn todoists_repeats_have_their_dates() {
    for (words, taken) in [
        ("every jan 27th", "yearly 📅 2027-01-27"),
        ("every 27", "monthly on day 27 📅 2026-12-27"),
        ("every day 9am", "daily 📅 2026-12-26 09:00"),
        ("ev monday", "weekly on Mon 📅 2026-12-28"),
        (
            "every 14 days 7am starting 1 Nov",
            "every 14 days 📅 2026-12-27 07:00",
        ),
        ("毎週月曜 6:30", "weekly on Mon 📅 2026-12-28 06:30"),
        ("毎日 9:00", "daily 📅 2026-12-26 09:00"),
    ] {
        assert_eq!(
            from_todoist(&format!("3,{words}")),
            [format!("- [ ] a 🔁 {taken}")]
        );
    }
    for words in [
        "every year",
        "every month",
        "every week 9pm",
        "after 3 days",
    ] {
        let lines = from_todoist(&format!("3,{words}"));
        assert!(lines[0].contains("the file has no date"), "{lines:?}");
    }
}

#[test]
fn todoists_other_columns() {
    assert_eq!(
        from_todoist("4,2027-01-04 10:00,2027-01-08,90,minute"),
        ["- [ ] a [estimate:: 1h30m] 🔽 ⏳ 2027-01-04 10:00 📅 2027-01-08"]
    );
    assert_eq!(
        from_todoist("3,,,2,day,more")[1..],
        ["- [ ] a", "  DURATION: 2 day", "  more"]
    );
}

fn from_taskwarrior(members: &str) -> Vec<String> {
    brought(
        "a.json",
        format!(r#"[{{"description": "a", "uuid": "u", {members}}}]"#),
    )
}

#[test]
fn taskwarriors_periods_and_dates() {
    for (period, words) in [
        ("fortnight", "every 2 weeks"),
        ("1qtr", "every 3 months"),
        ("bimonthly", "every 2 months"),
        ("biannual", "every 2 years"),
        ("3days", "every 3 days"),
        ("P2W", "every 2 weeks"),
        ("weekdays", "every weekday"),
    ] {
        let members = format!(
            r#""recur": "{period}", "due": "20270103T150000Z", "until": "20291231T150000Z""#
        );
        assert_eq!(
            from_taskwarrior(&members),
            [format!("- [ ] a 🔁 {words} until 2030-01-01 📅 2027-01-04")]
        );
    }
    assert_eq!(
        from_taskwarrior(
            r#""status": "対応中", "scheduled": "20270105T010000Z", "wait": "20270103T150000Z", "estimate": "PT2H""#
        ),
        ["- [/] a [estimate:: 2h] 🛫 2027-01-04 ⏳ 2027-01-05 10:00"]
    );
    assert_eq!(from_taskwarrior(r#""status": "未対応""#), ["- [ ] a"]);
    assert_eq!(
        from_taskwarrior(r#""until": "20270103T150000Z""#)[2],
        "  until: 2027-01-04"
    );
}

#[test]
fn obsidians_other_spellings() {
    assert_eq!(
        brought("a.md", "- [ ]　卵\n　- [x] 白"),
        ["- [ ] 卵", "  - [x] 白"]
    );
    assert_eq!(brought("a.md", "> – [ ] quoted"), ["- [ ] quoted"]);
    let text = "– [ ] a ⌛ 2027-01-04 (due:: 2027-01-08)\n\
                - [x] b [start:: 2026-12-01] [scheduled:: 2026-12-02] [completion:: 2026-12-03]";
    assert_eq!(
        brought("a.md", text),
        [
            "- [ ] a ⏳ 2027-01-04 📅 2027-01-08",
            "- [x] b 🛫 2026-12-01 ⏳ 2026-12-02 ✅ 2026-12-03"
        ]
    );
}

#[test]
fn a_todo_txt_line_may_begin_with_a_number_sign() {
    let tasks = parcel("a.txt", "#123 fix the login bug").data.tasks;
    assert_eq!(tasks[0].title, "#123 fix the login bug");
}

#[test]
fn a_subtask_of_another_parent_is_another_task() {
    let mut list = in_tokyo();
    for release in ["A", "B"] {
        let table =
            format!("Title,Parent,Created\n{release},,2026-12-01\nTest,{release},2026-12-01");
        assert!(
            list.import(parcel("a.csv", table))
                .starts_with("imported 2 tasks")
        );
    }
}

#[test]
fn a_repeat_with_only_a_plan_counts_from_that() {
    assert_eq!(
        brought("a.md", "- [ ] a 🔁 every year ⏳ 2027-04-10"),
        ["- [ ] a 🔁 yearly ⏳ 2027-04-10 📅 2027-04-10"]
    );
}

#[test]
fn the_latest_of_taskwarriors_open_occurrences_repeats() {
    let made = |day: &str| {
        format!(
            r#"{{"description": "a", "uuid": "{day}", "parent": "t", "recur": "monthly", "due": "{day}T030000Z"}}"#
        )
    };
    assert_eq!(
        brought(
            "a.json",
            format!("[{}, {}]", made("20270101"), made("20261201"))
        ),
        [
            "- [ ] a 📅 2026-12-01 12:00",
            "- [ ] a 🔁 monthly 📅 2027-01-01 12:00"
        ]
    );
}

#[test]
fn ticktick_repeats_keep_to_workdays_and_survive_a_postponement() {
    let row = |due: &str, rule: &str| {
        let header = "List Name,Title,Due Date,Repeat,Timezone,Is All Day";
        brought(
            "a.csv",
            format!("{header}\nInbox,a,{due}T15:00:00+0000,{rule},Asia/Tokyo,true"),
        )
    };
    assert_eq!(
        row("2027-01-28", "FREQ=MONTHLY;BYMONTHDAY=-1;TT_WORKDAY=-1"),
        ["- [ ] a 🔁 monthly on the last business day 📅 2027-01-29"]
    );
    assert_eq!(
        row("2027-01-04", "FREQ=WEEKLY;BYDAY=MO"),
        ["- [ ] a 🔁 weekly on Mon 📅 2027-01-05"]
    );
    assert!(row("+262142-12-31", "")[0].contains("was not understood"));
}
