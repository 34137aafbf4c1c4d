use handler_domain::Lang;
use handler_domain::command::moves::Direction;
use handler_layout::calendar::{self, Cell, ItemKind, Zoom};

use crate::list::{List, day};

fn cells(list: &List, zoom: Zoom, at: &str) -> Vec<Cell> {
    calendar::cells(&list.book(), None, zoom, day(at)).unwrap()
}

fn on<'a>(cells: &'a [Cell], date: &str) -> &'a Cell {
    cells.iter().find(|cell| cell.date == day(date)).unwrap()
}

#[test]
fn a_month_is_filled_up_to_whole_weeks() {
    let list = List::new(Lang::Ja, "");
    let january = cells(&list, Zoom::Month, "2027-01-31");
    assert_eq!((january[0].date, january.len()), (day("2026-12-28"), 35));
    assert_eq!(january.iter().filter(|cell| cell.is_outside).count(), 4);
    assert_eq!(cells(&list, Zoom::Month, "2027-02-10").len(), 28);

    let holiday = on(&january, "2027-01-11");
    assert_eq!(holiday.holiday.as_deref(), Some("成人の日"));
    assert!(holiday.is_off && !on(&january, "2027-01-12").is_off);
}

#[test]
fn a_week_has_no_day_outside_it() {
    let week = cells(&List::new(Lang::En, ""), Zoom::Week, "2026-12-25");
    assert_eq!((week[0].date, week.len()), (day("2026-12-21"), 7));
    assert!(week.iter().all(|cell| !cell.is_outside));
    assert_eq!(week.iter().position(|cell| cell.is_today), Some(4));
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
    for cell in cells(&list, Zoom::Month, "2026-12-25") {
        for item in cell.items {
            found.push(format!("{} {:?} {}", cell.date, item.kind, item.caption));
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
    let week = cells(&list, Zoom::Week, "2026-12-25");
    let kinds = on(&week, "2026-12-26").items.iter().map(|item| item.kind);
    assert_eq!(kinds.collect::<Vec<_>>(), [ItemKind::Task]);
}

#[test]
fn a_full_cell_counts_the_rest_and_its_day_lists_them_all() {
    let script = r#"add_task {"title":"a\nb\nc\nd\ne\nf","due":"2026-12-25"}"#;
    let list = List::new(Lang::En, script);
    for (zoom, expected) in [(Zoom::Month, (4, 2)), (Zoom::Week, (6, 0))] {
        let cells = cells(&list, zoom, "2026-12-25");
        let cell = on(&cells, "2026-12-25");
        assert_eq!((cell.items.len(), cell.more), expected);
    }
    let lines = calendar::lines(&list.book(), None, day("2026-12-25")).unwrap();
    assert_eq!(list.sketch(&lines), "a b c d e f");
}
