//! Tables whose headers, dates or sheets leave something to be settled.

use handler_domain::Lang;
use handler_formats::Options;
use handler_formats::whole::Choices;

use crate::files::{brought, parcel, reading, refusal, zipped};

fn dates(table: &str) -> Vec<String> {
    let tasks = parcel("a.csv", table).data.tasks;
    let dates = tasks
        .iter()
        .flat_map(|task| [task.start, task.due])
        .flatten();
    dates.map(|when| when.spaced()).collect()
}

#[test]
fn a_time_with_its_zone_is_the_persons_own() {
    assert_eq!(
        dates("Title,Due\na,2027-01-15T15:00:00+0900\nb,2027-01-15T15:30:00Z"),
        ["2027-01-15 15:00", "2027-01-16 00:30"]
    );
}

#[test]
fn a_date_without_a_year_is_near_what_else_the_row_says() {
    assert_eq!(
        dates("Title,Due\na,20 Nov\nb,3 Feb\nc,tomorrow"),
        ["2026-11-20", "2027-02-03", "2026-12-26"]
    );
    assert_eq!(dates("件名,期限,完了日\na,4月10日,4月9日"), ["2026-04-10"]);
    assert_eq!(dates("Title,Due,Status\na,10 April,done"), ["2026-04-10"]);
    assert_eq!(
        dates("Title,Due,Created\na,5 Jan,2024-12-01"),
        ["2025-01-05"]
    );
    assert_eq!(
        dates("Title,Start,Due\na,2025-09-01,1 Aug"),
        ["2025-09-01", "2026-08-01"]
    );
    assert_eq!(
        dates("Title,Start,Due\na,1 Oct,10 Jan"),
        ["2026-10-01", "2027-01-10"]
    );
    assert_eq!(
        dates("Title,Dates\na,Oct 1 → Oct 9"),
        ["2026-10-01", "2026-10-09"]
    );
}

#[test]
fn a_short_date_has_its_month_first_where_the_table_does() {
    assert_eq!(
        dates("Title,Due\na,2027/1/20\nb,2/3"),
        ["2027-01-20", "2027-02-03"]
    );
    assert_eq!(dates("件名,期限\nb,2/3"), ["2027-02-03"]);
    assert!(refusal("a.csv", "Title,Due\nb,2/3").contains("--date-order"));
}

#[test]
fn a_guessed_title_is_said_and_is_no_row_number() {
    assert_eq!(
        brought("a.csv", "日付,作業内容,担当\n2027/1/5,棚卸し,"),
        ["- [ ] 棚卸し 📅 2027-01-05"]
    );
    assert_eq!(
        brought("a.csv", "Status,Action,Due\ndoing,Call,"),
        ["- [/] Call"]
    );
    assert_eq!(
        brought("a.csv", "No,Chore,Due\n1,Sweep,2027-01-05"),
        [
            "line 1: \"Chore\" was taken as the title column",
            "- [ ] Sweep 📅 2027-01-05",
            "  No: 1"
        ]
    );
}

#[test]
fn a_table_that_is_refused_still_shows_its_columns_and_rows() {
    for table in [
        "Status;Who;What\ndone;me;Sweep",
        "Title;Due;What\ndone;3/4/2027;Sweep",
    ] {
        let reading = reading("a.csv", table, &Choices::default());
        let preview = reading.preview(Lang::En);
        assert!(reading.parcel.is_err());
        assert_eq!(preview.columns[2], ("What".into(), "other".into()));
        assert_eq!(preview.rows[1][2], "Sweep");
    }
}

#[test]
fn a_remark_that_repeats_is_given_once_with_its_count() {
    let rows: String = (0..40)
        .map(|n| format!("t{n},soonish {n},whenever\n"))
        .collect();
    assert_eq!(
        brought("a.csv", format!("Title,Due,Priority\n{rows}"))[..3],
        [
            "line 2: Due \"soonish 0\" was not understood; it is in the description (40 like this: lines 2–41)",
            "line 2: Priority \"whenever\" was not understood; it is in the description (40 times: lines 2–41)",
            "- [ ] t0",
        ]
    );
}

/// Each sheet is its name, its rows, and what follows them. A cell is a text, or `@` and a date's number.
fn workbook(sheets: &[(&str, &[&[&str]], &str)]) -> Vec<u8> {
    let cell = |(text, column): (&&str, char), line: usize| match text.strip_prefix('@') {
        Some(days) => format!(r#"<c r="{column}{line}" s="1"><v>{days}</v></c>"#),
        None => format!(r#"<c r="{column}{line}" t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    let (mut index, mut relations, mut files) = (String::new(), String::new(), Vec::new());
    for (place, (name, rows, after)) in sheets.iter().enumerate() {
        index += &format!(r#"<sheet name="{name}" sheetId="{place}" r:id="s{place}"/>"#);
        relations += &format!(
            r#"<Relationship Id="s{place}" Type="{RELATIONS}/worksheet" Target="worksheets/{place}.xml"/>"#
        );
        let row = |(cells, line): (&&[&str], usize)| {
            let cells: String = cells.iter().zip('A'..).map(|one| cell(one, line)).collect();
            format!(r#"<row r="{line}">{cells}</row>"#)
        };
        let rows: String = rows.iter().zip(1..).map(row).collect();
        let sheet = format!("<worksheet><sheetData>{rows}</sheetData>{after}</worksheet>");
        files.push((format!("xl/worksheets/{place}.xml"), sheet));
    }
    let root = format!(
        r#"<Relationship Id="w" Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/>"#
    );
    let styles =
        r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>"#;
    files.extend([
        (
            "_rels/.rels".into(),
            format!("<Relationships>{root}</Relationships>"),
        ),
        (
            "xl/workbook.xml".into(),
            format!(r#"<workbook xmlns:r="{RELATIONS}"><sheets>{index}</sheets></workbook>"#),
        ),
        (
            "xl/_rels/workbook.xml.rels".into(),
            format!("<Relationships>{relations}</Relationships>"),
        ),
        ("xl/styles.xml".into(), styles.into()),
    ]);
    let files: Vec<_> = files
        .iter()
        .map(|(path, text)| (path.as_str(), text.as_bytes()))
        .collect();
    zipped(&files)
}

const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

#[test]
fn a_workbook_has_real_dates_and_merged_cells() {
    let rows: &[&[&str]] = &[
        &["1月の予定"],
        &[],
        &["案件", "件名", "期限"],
        &["引越し", "見積もり", "@46421"],
        &["", "契約", "@46422.604166666664"],
    ];
    let merged = r#"<mergeCells><mergeCell ref="A1:C2"/><mergeCell ref="A4:A5"/></mergeCells>"#;
    assert_eq!(
        brought(
            "a.xlsx",
            workbook(&[("Empty", &[], ""), ("予定", rows, merged)])
        ),
        [
            "## 引越し",
            "- [ ] 見積もり 📅 2027-02-03",
            "- [ ] 契約 📅 2027-02-04 14:30"
        ]
    );
}

#[test]
fn the_only_sheet_of_tasks_is_taken_and_the_others_are_named() {
    let tasks: &[&[&str]] = &[&["Title", "Status"], &["Sweep"]];
    let lines = brought(
        "a.xlsx",
        workbook(&[
            ("Read me", &[&["Ask before you edit"]], ""),
            ("List", tasks, ""),
        ]),
    );
    assert!(lines[0].contains("the sheet \"Read me\" was not read"));
    assert_eq!(lines[1], "- [ ] Sweep");
}

#[test]
fn one_of_several_sheets_is_chosen_by_its_name_or_number() {
    let file = workbook(&[
        ("Home", &[&["Title"], &["Sweep"]], ""),
        ("Work", &[&["Title"], &["File"]], ""),
    ]);
    let unsettled = reading("a.xlsx", &file, &Choices::default());
    assert_eq!(unsettled.outline.sheets.names, ["Home", "Work"]);
    assert!(
        unsettled
            .parcel
            .unwrap_err()
            .to_string()
            .contains("--sheet: Home, Work")
    );
    let title_on = |sheet: &str| {
        let choices = Choices {
            options: Options::default(),
            sheet: Some(sheet.into()),
        };
        reading("a.xlsx", &file, &choices)
            .parcel
            .map(|parcel| parcel.data.tasks[0].title.clone())
    };
    assert_eq!(title_on("work").unwrap(), "File");
    assert_eq!(title_on("1").unwrap(), "Sweep");
    assert!(
        title_on("Play")
            .unwrap_err()
            .to_string()
            .contains("no sheet \"Play\"")
    );
}

#[test]
fn words_count_from_the_rows_own_day_and_a_title_names_the_year() {
    assert_eq!(
        dates("件名,登録日,期限\na,2026/10/5,今月末"),
        ["2026-10-31"]
    );
    assert_eq!(dates("2026年 上期\n件名,期限\na,4/10"), ["2026-04-10"]);
    assert_eq!(dates("2025年度\n件名,期限\na,2/10"), ["2026-02-10"]);
    assert_eq!(dates("更新日 2025/3/1\n件名,期限\na,2/10"), ["2027-02-10"]);
    assert_eq!(dates("件名,期限\na,2026/12/18→2026/12/11"), ["2026-12-11"]);
}

#[test]
fn what_could_be_several_dates_or_none_is_left_unread() {
    assert_eq!(
        dates("件名,期限\na,27/1/5\nb,08.12.25\nc,0:00"),
        ["2027-01-05"]
    );
    assert!(
        brought("a.csv", "Title,Wanted\na,2027-01-05")[0]
            .contains("no column was read as the due date")
    );
}

#[test]
fn times_in_columns_of_their_own_join_their_dates() {
    let table = "Subject,Start Date,Start Time,End Date,End Time\n\
                 a,2027/1/5,10:00:00 AM,2027/1/5,1:30:00 PM\n\
                 b,2027/1/8,0:00:00,2027/1/9,0:00:00\n\
                 c,2027/1/8,9:00,2027/1/15,17:00\n\
                 d,,,2027/1/15,17:00";
    assert_eq!(
        brought("a.csv", table),
        [
            "- [ ] a [appointment:: 3h30m] 📅 2027-01-05 10:00",
            "- [ ] b [appointment:: 1d] 📅 2027-01-08",
            "- [ ] c 🛫 2027-01-08 09:00 📅 2027-01-15 17:00",
            "- [ ] d 📅 2027-01-15 17:00",
        ]
    );
}

#[test]
fn how_much_is_done_is_read_on_the_columns_own_scale() {
    for table in [
        "件名,進捗(%)\na,100\nb,1",
        "Title,% Complete\na,1\nb,0.01",
        "件名,進捗\na,100\nb,1",
    ] {
        let lines = brought("a.csv", table);
        assert_eq!([&lines[0], &lines[1]], ["- [x] a", "- [/] b"], "{table}");
        assert!(lines[2].ends_with(": 1%"), "{table}");
    }
}

#[test]
fn a_header_may_lie_under_labels_or_over_two_rows() {
    for table in [
        "Owner:,Ann,Start date:,2026-12-01\nTask,Status,Start,Due\na,,2027-01-04,2027-01-08",
        "Title:,Fair\nDue:,2027-03-01\n\nActivity,Start,Deadline\na,2027-01-04,2027-01-08",
        "タスク,予定,,実績,\n,開始,終了,開始,終了\na,2027/1/4,2027/1/8,,",
        "タスク名,予定,,実績,,状態\n,開始日,終了日,開始日,終了日,\na,2027/1/4,2027/1/8,,,",
    ] {
        assert_eq!(
            brought("a.csv", table).last().unwrap(),
            "- [ ] a 🛫 2027-01-04 📅 2027-01-08"
        );
    }
    assert_eq!(
        parcel("a.csv", "Title,Foo\nTask,Done").data.tasks[0].title,
        "Task"
    );
}

#[test]
fn a_ditto_mark_is_the_cell_above() {
    assert_eq!(
        dates("件名,期限\na,2027/1/5\nb,〃\nc,同上"),
        ["2027-01-05"; 3]
    );
}

#[test]
fn a_row_above_the_header_is_named_unless_it_is_a_title() {
    let lines = brought("a.csv", "Chores\nFix the tap,2027-01-05\nTask,Due\nMow,");
    assert_eq!(
        lines,
        [
            "line 2: \"Fix the tap, 2027-01-05\" is above the header, and was not read",
            "- [ ] Mow"
        ]
    );
}

#[test]
fn a_column_of_times_is_told_by_its_cells() {
    for table in [
        "Task,Date,Start,End\na,2027-01-05,9:00,10:00",
        "日付,時間,件名\n2027/1/5,9:00～10:00,a",
    ] {
        assert_eq!(
            brought("a.csv", table),
            ["- [ ] a [appointment:: 1h] 📅 2027-01-05 09:00"]
        );
    }
    assert_eq!(
        dates("Date,Time,Task\n2027-01-05,14:00,a"),
        ["2027-01-05 14:00"]
    );
    assert_eq!(dates("Date,Time,Task\n2027-01-05,1:30,a"), ["2027-01-05"]);
    assert_eq!(
        dates("Task,Date,Start,End\na,2027-01-05,11:30,1:00"),
        ["2027-01-05 11:30"]
    );
}

#[test]
fn the_weeks_ahead_belong_to_a_list_for_this_year_and_to_what_is_done_early() {
    assert_eq!(dates("December 2026\nTask,Due\na,Jan 8"), ["2027-01-08"]);
    assert_eq!(dates("Task,Due,Done\na,Feb 14,x"), ["2027-02-14"]);
}
