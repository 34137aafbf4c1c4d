use handler_domain::Lang;
use handler_domain::command::moves::Direction;
use handler_domain::query::shifting::{Part, Shift};
use handler_layout::filter::Filter;
use handler_layout::gantt::{self, Arrow, Axis, Bar, BarKind, MarkKind, Scale, Track, Zoom};

use crate::list::{List, day};

/// From Monday 12-21 to Sunday 01-03, at 28 pixels a day.
fn fortnight() -> Scale {
    Scale {
        zoom: Zoom::Days,
        first: day("2026-12-21"),
        days: 14,
    }
}

fn plan() -> List {
    List::new(
        Lang::En,
        r#"add_task {"title":"draft","project":"Site","start":"2026-12-22","due":"2026-12-24"}
        add_task {"title":"print","project":"Site","start":"2026-12-28","due":"2026-12-29","after":1}
        add_task {"title":"proof","parent":2,"due":"2026-12-25","after":1}
        set_milestone {"name":"launch","project":"Site","due":"2027-01-03"}
        add_task {"title":"someday"}
        add_task {"title":"past","due":"2026-12-20"}
        add_task {"title":"far","start":"2027-01-04","due":"2029-01-01"}"#,
    )
}

fn track(list: &List, number: u32, pull: Option<Shift>) -> Track {
    let book = list.book();
    let lines = gantt::lines(&book, &Filter::default()).unwrap();
    Track::of(&book, list.id(number), fortnight(), &lines, pull).unwrap()
}

fn bar(list: &List, number: u32, pull: Option<Shift>) -> Bar {
    match track(list, number, pull) {
        Track::Bar(bar) => bar,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_window_opens_near_today_and_pages_by_halves() {
    let scale = Scale::around(day("2026-12-25"), Zoom::Weeks, 600);
    assert_eq!((scale.first, scale.days), (day("2026-12-15"), 51));
    assert_eq!(scale.paged(Direction::Forward), day("2027-01-09"));
    assert_eq!([-19.0, 5.0, 7.0].map(|x| scale.days_in(x)), [-2, 0, 1]);

    let narrow = Scale::around(day("2026-12-25"), Zoom::Days, -90);
    assert_eq!(narrow.paged(Direction::Back), day("2026-12-24"));
}

#[test]
fn lanes_are_grouped_by_project_with_subtasks_under_their_parents() {
    let list = plan();
    let sketch = |project: Option<&str>| {
        let filter = Filter {
            project: project.map(str::to_owned),
            ..Filter::default()
        };
        list.sketch(&gantt::lines(&list.book(), &filter).unwrap())
    };
    let site = "[Site 4] draft print >proof launch";
    assert_eq!(sketch(Some("site")), site);
    assert_eq!(
        sketch(None),
        format!("[No project 3] someday past far {site}")
    );
    assert_eq!(sketch(Some("gone")), "");
}

#[test]
fn a_bar_covers_its_first_and_last_day() {
    let list = plan();
    for (number, kind, left, width) in [
        (1, BarKind::Overdue, 28, 84),
        (2, BarKind::Held, 196, 56),
        (4, BarKind::Milestone, 364, 28),
    ] {
        let bar = bar(&list, number, None);
        assert_eq!((bar.kind, bar.left, bar.width), (kind, left, width));
    }
    assert_eq!(track(&list, 5, None), Track::Undated);
}

#[test]
fn a_bar_outside_the_window_is_a_way_to_it() {
    let list = plan();
    let beyond = |side, caption: &str, jump_to| Track::Beyond {
        side,
        caption: caption.into(),
        jump_to: day(jump_to),
    };
    let earlier = beyond(Direction::Back, "‹ Sun 20 Dec", "2026-12-18");
    let later = beyond(Direction::Forward, "Mon 4 Jan ›", "2027-01-02");
    assert_eq!([6, 7].map(|n| track(&list, n, None)), [earlier, later]);
}

#[test]
fn a_pulled_bar_shows_its_new_dates_and_never_grows_far_past_the_window() {
    let list = plan();
    let pull = |part, days| Some(Shift { part, days });
    let longer = bar(&list, 1, pull(Part::Due, 2));
    assert_eq!((longer.left, longer.width), (28, 140));
    assert_eq!(longer.caption, "Tue 22 Dec – Sat 26 Dec");
    assert_eq!(bar(&list, 1, pull(Part::Whole, -9)).left, -224);
    assert_eq!(bar(&list, 7, pull(Part::Start, -1)).width, 22 * 28);
}

#[test]
fn an_arrow_runs_from_an_open_prerequisite_and_doubles_back_in_a_narrow_gap() {
    let mut list = plan();
    let wide = Arrow {
        from: 112,
        to: 196,
        lanes_down: -1,
    };
    assert_eq!(bar(&list, 2, None).arrows, [wide]);
    assert_eq!(wide.path(), "M112 -18h6V18H196m-4-3l4 3l-4 3");
    let narrow = bar(&list, 3, None).arrows[0];
    assert_eq!(narrow.path(), "M112 -54h6V0H103V18H112m-4-3l4 3l-4 3");

    list.call(r#"complete_task {"id":1}"#);
    let freed = bar(&list, 2, None);
    assert_eq!((freed.kind, freed.arrows), (BarKind::Task, vec![]));
}

#[test]
fn the_axis_names_months_and_shades_days_off() {
    let list = List::new(Lang::Ja, "");
    let axis = Axis::new(&list.book(), fortnight());
    let months = axis
        .labels
        .iter()
        .filter(|mark| mark.kind == MarkKind::Month);
    let months: Vec<_> = months.map(|mark| (&*mark.text, mark.left)).collect();
    assert_eq!(months, [("2026年12月", 0), ("2027年1月", 308)]);

    use MarkKind::{Holiday, TodayLine, Weekend};
    let shades: Vec<_> = axis
        .shades
        .iter()
        .map(|mark| (mark.kind, mark.left))
        .collect();
    let expected = [
        (Weekend, 140),
        (Weekend, 168),
        (Holiday, 308),
        (Weekend, 336),
        (Weekend, 364),
        (TodayLine, 126),
    ];
    assert_eq!(shades, expected);
    assert_eq!(axis.shades[2].holiday.as_deref(), Some("元日"));
}

#[test]
fn a_wider_view_names_fewer_days_and_no_month_without_room() {
    let list = List::new(Lang::En, "");
    let labels = |zoom| {
        let scale = Scale {
            zoom,
            ..fortnight()
        };
        let labels = Axis::new(&list.book(), scale).labels;
        labels.into_iter().map(|mark| mark.text).collect::<Vec<_>>()
    };
    assert_eq!(labels(Zoom::Weeks), ["Dec 2026", "21", "28", "Jan 2027"]);
    assert_eq!(labels(Zoom::Months), ["Jan 2027"]);
}

#[test]
fn the_names_of_months_never_run_together() {
    let list = List::new(Lang::Ja, r#"add_task {"title":"a"}"#);
    for zoom in [Zoom::Days, Zoom::Weeks, Zoom::Months] {
        for first in day("2026-12-01").iter_days().take(31) {
            let labels = Axis::new(
                &list.book(),
                Scale {
                    zoom,
                    first,
                    days: 90,
                },
            )
            .labels;
            let months: Vec<_> = labels
                .iter()
                .filter(|mark| mark.kind == MarkKind::Month)
                .collect();
            assert!(
                months
                    .windows(2)
                    .all(|pair| pair[0].left + pair[0].width <= pair[1].left)
            );
        }
    }
}

#[test]
fn a_fitted_window_names_its_days_or_its_weeks_where_they_have_room() {
    for (last, zoom) in [
        ("2027-01-21", Zoom::Days),
        ("2027-01-22", Zoom::Weeks),
        ("2027-04-30", Zoom::Weeks),
        ("2027-06-30", Zoom::Months),
    ] {
        let (first, last) = (day("2027-01-01"), day(last));
        let days = handler_domain::time::Period { first, last };
        let scale = Scale::fitting(days, 420);
        assert_eq!((scale.zoom, scale.period()), (zoom, days));
    }
}
