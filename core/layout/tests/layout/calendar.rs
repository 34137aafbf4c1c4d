use handler_domain::Lang;
use handler_domain::command::moves::Direction;
use handler_domain::time::Minutes;
use handler_layout::calendar::{self, Cell, Row, Zoom};
use handler_layout::item::{Item, ItemKind};
use handler_layout::timetable::{self, Timetable};

use crate::list::{List, day};

fn month(list: &List, at: &str) -> Vec<Cell> {
    calendar::cells(&list.book(), None, day(at)).unwrap()
}

fn table(list: &List, zoom: Zoom, at: &str, proposing: Option<Minutes>) -> Timetable {
    let book = list.book();
    timetable::timetable(&book, None, zoom.period(&book, day(at)), proposing).unwrap()
}

fn on<'a>(cells: &'a [Cell], date: &str) -> &'a Cell {
    cells
        .iter()
        .find(|cell| cell.head.date == day(date))
        .unwrap()
}

fn caption(item: &Item) -> String {
    format!("{} {}", item.lead, item.title).trim().to_owned()
}

#[test]
fn a_month_is_filled_up_to_whole_weeks() {
    let list = List::new(Lang::Ja, "");
    let january = month(&list, "2027-01-31");
    assert_eq!(
        (january[0].head.date, january.len()),
        (day("2026-12-28"), 35)
    );
    assert_eq!(january.iter().filter(|cell| cell.is_outside).count(), 4);
    assert_eq!(month(&list, "2027-02-10").len(), 28);

    let holiday = &on(&january, "2027-01-11").head;
    assert_eq!(holiday.holiday.as_deref(), Some("成人の日"));
    assert!(holiday.is_off && !on(&january, "2027-01-12").head.is_off);
}

#[test]
fn a_week_has_seven_columns_and_today_has_the_time() {
    let week = table(&List::new(Lang::En, ""), Zoom::Week, "2026-12-25", None).columns;
    assert_eq!((week[0].head.date, week.len()), (day("2026-12-21"), 7));
    assert_eq!(week.iter().position(|column| column.head.is_today), Some(4));
    assert_eq!((week[3].now, week[4].now), (None, Some(9 * 60)));
}

#[test]
fn a_step_from_the_end_of_a_month_skips_none() {
    let from = day("2027-01-31");
    assert_eq!(
        Zoom::Month.step(from, Direction::Forward),
        day("2027-02-28")
    );
    assert_eq!(Zoom::Week.step(from, Direction::Back), day("2027-01-24"));
}

#[test]
fn a_task_stands_on_its_due_date_or_else_its_start_and_a_repeat_comes_round() {
    let list = List::new(
        Lang::En,
        r#"add_task {"title":"late","start":"2026-12-01","due":"2026-12-03"}
        add_task {"title":"begin","start":"2026-12-28"}
        add_task {"title":"bins","due":"2026-12-26 07:30","repeat":"every 4 days"}
        set_milestone {"name":"launch","due":"2026-12-28"}
        add_task {"title":"finished","due":"2026-12-28","status":"done"}"#,
    );
    let mut found = Vec::new();
    for cell in month(&list, "2026-12-25") {
        for item in cell.items() {
            found.push(format!(
                "{} {:?} {}",
                cell.head.date,
                item.kind,
                caption(item)
            ));
        }
    }
    let expected = [
        "2026-12-03 Overdue late",
        "2026-12-26 Task 07:30 bins",
        "2026-12-28 Milestone ◆ launch",
        "2026-12-28 Task begin",
        "2026-12-30 ComingRepeat ↻ 07:30 bins",
        "2027-01-03 ComingRepeat ↻ 07:30 bins",
    ];
    assert_eq!(found, expected);
}

#[test]
fn an_occurrence_moved_onto_the_next_shows_once() {
    let list = List::new(
        Lang::En,
        r#"add_task {"title":"bins","due":"2026-12-25","repeat":"daily"}
        update_task {"id":1,"due":"2026-12-26"}"#,
    );
    let cells = month(&list, "2026-12-25");
    let kinds = on(&cells, "2026-12-26").items().map(|item| item.kind);
    assert_eq!(kinds.collect::<Vec<_>>(), [ItemKind::Task]);
}

#[test]
fn a_full_cell_counts_the_rest_and_its_day_lists_them_all() {
    let script = r#"add_task {"title":"a\nb\nc\nd\ne\nf","due":"2026-12-25"}"#;
    let list = List::new(Lang::En, script);
    let cells = month(&list, "2026-12-25");
    let cell = on(&cells, "2026-12-25");
    assert_eq!((cell.items().count(), cell.more), (4, 2));
    let lines = table(&list, Zoom::Day, "2026-12-25", None).take_list();
    assert_eq!(list.sketch(&lines), "a b c d e f");
}

#[test]
fn a_span_keeps_its_row_and_begins_again_with_the_week() {
    let list = List::new(
        Lang::En,
        r#"add_task {"title":"trip","due":"jan 8-12"}
        add_task {"title":"call","due":"jan 9"}"#,
    );
    let cells = month(&list, "2027-01-08");
    let sketch = |date: &str| {
        let row = |row: &Row| match row {
            Row::Item(item, days) => format!("{}×{days}", item.title),
            Row::Gap => "-".to_owned(),
        };
        on(&cells, date).rows[..2]
            .iter()
            .map(row)
            .collect::<Vec<_>>()
            .join(" ")
    };
    let days = ["2027-01-08", "2027-01-09", "2027-01-11", "2027-01-12"];
    assert_eq!(
        days.map(sketch),
        ["trip×3 -", "- call×1", "trip×2 -", "- -"]
    );
    assert!(cells.iter().all(|cell| cell.more == 0));
}

#[test]
fn blocks_that_overlap_share_the_width_and_the_grid_grows_to_hold_them() {
    let list = List::new(
        Lang::En,
        r#"add_task {"title":"a","due":"mon 2-4pm"}
        add_task {"title":"b","due":"mon 3-5pm"}
        add_task {"title":"c","due":"mon 4-5pm"}
        add_task {"title":"night","due":"mon 11pm-1am"}"#,
    );
    let week = table(&list, Zoom::Week, "2026-12-28", None);
    let lanes: Vec<_> = week.columns[0]
        .blocks
        .iter()
        .map(|block| (block.lane, block.lanes))
        .collect();
    assert_eq!(lanes, [(0, 2), (1, 2), (0, 2), (0, 1)]);
    assert_eq!(week.hours, 0..24);
    let morning_after = &week.columns[1].blocks[0];
    assert_eq!(
        (morning_after.begin, morning_after.length),
        (-60, Some(120))
    );
    assert_eq!(week.columns[0].load, "6h of 8h");
}

#[test]
fn a_proposal_stands_on_the_days_without_being_stored() {
    let list = List::new(Lang::En, r#"add_task {"title":"a\nb","estimate":"3h"}"#);
    let week = table(&list, Zoom::Week, "2026-12-28", Some(Minutes(240)));
    let kinds: Vec<Vec<ItemKind>> = (week.columns[..3].iter())
        .map(|column| column.items().map(|item| item.kind).collect())
        .collect();
    assert_eq!(
        kinds,
        [vec![ItemKind::Proposed], vec![ItemKind::Proposed], vec![]]
    );
    assert_eq!(
        table(&list, Zoom::Week, "2026-12-28", None).unplanned.len(),
        2
    );
}

#[test]
fn what_runs_past_midnight_gives_its_true_hours_on_each_day() {
    let list = List::new(
        Lang::En,
        r#"add_task {"title":"party","due":"jan 5 9pm-1am"}
        add_task {"title":"fair","due":"2027-01-12 09:00 – 2027-01-14 17:00"}"#,
    );
    let captions = |date: &str| -> Vec<String> {
        let day = table(&list, Zoom::Day, date, None);
        let blocks = day.columns[0].blocks.iter();
        blocks.map(|block| caption(&block.item)).collect()
    };
    assert_eq!(captions("2027-01-05"), ["21:00–01:00 party"]);
    assert_eq!(captions("2027-01-06"), ["21:00–01:00 party"]);
    assert_eq!(captions("2027-01-12"), ["09:00– fair"]);
    assert_eq!(captions("2027-01-14"), ["–17:00 fair"]);
}

#[test]
fn previews_of_repeats_give_way_to_a_deadline() {
    let list = List::new(
        Lang::En,
        r#"add_task {"title":"a\nb\nc\nd\ne","repeat":"daily 8am"}
        add_task {"title":"tax","due":"dec 30","priority":1}"#,
    );
    let cells = calendar::cells(&list.book(), None, day("2026-12-30")).unwrap();
    let cell = cells
        .iter()
        .find(|cell| cell.head.date == day("2026-12-30"))
        .unwrap();
    let titles: Vec<&str> = cell.items().map(|item| &*item.title).collect();
    assert_eq!((titles, cell.more), (vec!["a", "b", "c", "tax"], 2));
    let whole_day = calendar::lines_of_day(&list.book(), None, day("2026-12-30")).unwrap();
    assert_eq!(list.sketch(&whole_day), "a b c d e tax");
}
