use handler_domain::command::Operation;
use handler_domain::command::moves::Direction;
use handler_domain::read::Shelf;
use handler_domain::{Lang, Status};
use handler_layout::cursor::{Stop, neighbour};
use handler_layout::face::Face;
use handler_layout::filter::{Facet, Filter};
use handler_layout::references::{self, Piece};
use handler_layout::{home, lines, search};

use crate::list::List;

fn home(list: &List) -> Vec<lines::Line> {
    home::home(&list.book(), &Filter::default()).unwrap().lines
}

#[test]
fn home_is_the_reports_today_and_then_the_rest_each_task_once() {
    let list = List::new(
        Lang::En,
        r#"add_task {"title":"trifle","due":"dec 1 2026","priority":4}
        add_task {"title":"grave","due":"yesterday","priority":1}
        add_task {"title":"urgent","due":"today","priority":1}
        add_task {"title":"evening","due":"today 6-7pm","priority":2}
        add_task {"title":"noon","due":"today 12:00"}
        add_task {"title":"begun","status":"doing"}
        add_task {"title":"held","waiting_on":"a reply"}
        add_task {"title":"a\nb\nc","priority":2}
        add_task {"title":"bins","repeat":"every monday"}
        add_task {"title":"rest","project":"Garden"}
        add_task {"title":"over","status":"done"}"#,
    );
    assert_eq!(
        list.sketch(&home(&list)),
        "[Schedule 2] noon evening [Overdue 2] grave trifle [Today 1] urgent [In progress 1] begun \
         [Up next 3] a b c [Waiting 1] held [Next 7 days 1] bins [Garden 1] rest [Done today 1] over"
    );
}

#[test]
fn the_cursor_goes_to_the_nearest_task_that_stayed_and_first_in_its_own_section() {
    let mut list = List::new(
        Lang::En,
        r#"add_task {"title":"a\nb\nc","due":"yesterday"}
        add_task {"title":"d","due":"today"}"#,
    );
    let mut moved_on = |number: u32| {
        let before = Stop::all_of(&home(&list));
        let place = before
            .iter()
            .position(|stop| stop.held.task == list.id(number));
        list.call(&format!(
            r#"update_task {{"id":{number},"due":"tomorrow"}}"#
        ));
        let (held, side) = neighbour(&before, place.unwrap(), &Stop::all_of(&home(&list))).unwrap();
        (list.book().existing(held.task).unwrap().number, side)
    };
    assert_eq!(moved_on(2), (3, Direction::Forward));
    assert_eq!(moved_on(3), (1, Direction::Back));
    assert_eq!(moved_on(1), (4, Direction::Forward));
}

#[test]
fn a_filter_narrows_and_sorts_and_a_word_that_means_nothing_hides_nothing() {
    let list = List::new(
        Lang::En,
        r#"add_task {"title":"milk","tags":"Errand","due":"mon"}
        add_task {"title":"keys","tags":"errand","priority":1,"project":"Home"}
        add_task {"title":"bill","due":"yesterday","waiting_on":"pay day"}"#,
    );
    let listed = |project: Option<&str>, facets: &[(Facet, &str)]| {
        let filter = Filter {
            project: project.map(str::to_owned),
            facets: facets
                .iter()
                .map(|&(facet, word)| (facet, word.to_owned()))
                .collect(),
        };
        list.sketch(&lines::of_open_tasks(&list.book(), &filter).unwrap())
    };
    assert_eq!(
        listed(None, &[(Facet::Tag, "errand")]),
        "[No project 1] milk [Home 1] keys"
    );
    assert_eq!(listed(None, &[(Facet::Sort, "title")]), "bill keys milk");
    assert_eq!(listed(Some("none"), &[(Facet::Due, "week")]), "milk");
    assert_eq!(listed(Some("none"), &[(Facet::Status, "waiting")]), "bill");
    assert_eq!(listed(Some("Home"), &[(Facet::Priority, "2")]), "");
    assert_eq!(
        listed(Some("none"), &[(Facet::Due, "soonish")]),
        "milk bill"
    );
}

#[test]
fn a_tasks_peers_are_at_its_level_under_its_parent() {
    let list = List::new(
        Lang::En,
        r#"add_task {"title":"a\nb"}
        add_task {"title":"x\ny","parent":1}
        add_task {"title":"z","parent":2}
        add_task {"title":"elsewhere","project":"Home"}"#,
    );
    let lines = lines::of_open_tasks(&list.book(), &Filter::default()).unwrap();
    assert_eq!(lines::peers(&lines, list.id(2)), [list.id(1), list.id(2)]);
    assert_eq!(lines::peers(&lines, list.id(4)), [list.id(3), list.id(4)]);
    assert_eq!(lines::peers(&lines, list.id(5)), [list.id(5)]);
}

#[test]
fn the_board_and_a_search_show_their_own_shelf() {
    let list = List::new(
        Lang::En,
        r#"add_task {"title":"milk\nmint\ntea"}
        add_task {"title":"bins","repeat":"daily"}
        add_task {"title":"millet"}
        complete_task {"id":"2,3,4"}
        delete_task {"id":5}"#,
    );
    let (book, all) = (list.book(), Filter::default());
    let column = |status| list.sketch(&lines::of_board_column(&book, &all, status).unwrap());
    assert_eq!(column(Status::Done), "mint tea");
    assert_eq!(column(Status::Todo), "milk bins");

    let found = |query, shelf| list.sketch(&search::lines(&book, query, shelf, &all).unwrap());
    assert_eq!(found("MI", Shelf::All), "milk mint");
    assert_eq!(found("MI", Shelf::Only(Status::Done)), "mint");
    assert_eq!(found("", Shelf::All), "");
    assert_eq!(found("#5", Shelf::Deleted), "millet");
    assert_eq!(search::count_deleted(&book, "mi").unwrap(), 1);
}

#[test]
fn a_row_shows_what_sets_a_task_apart() {
    let list = List::with_a_full_task(Lang::Ja);
    let face = Face::of(&list.book(), list.id(4)).unwrap();
    let chips: Vec<&str> = face.chips.iter().map(|chip| &*chip.text).collect();
    assert_eq!(
        chips.join(" | "),
        "明日 15:00 | 2週間ごと | P1 | a | b | 作業中 | a reply待ち | 「first」の後 | Home"
    );
    assert_eq!(Face::of(&list.book(), list.id(1)).unwrap().chips, []);
}

#[test]
fn only_a_number_that_names_a_task_is_a_link() {
    let list = List::new(Lang::En, r#"add_task {"title":"a\nb"}"#);
    let text = "#1 Review PR #2, repo#2 and #123 under #2";
    let mut links = references::pieces(&list.book(), text);
    links.retain(|piece| matches!(piece, Piece::Task(_)));
    assert_eq!(links, ["1", "2"].map(|number| Piece::Task(number.into())));
}

#[test]
fn projects_differ_in_colour_and_keep_theirs_when_another_comes_or_chooses() {
    let script = (1..=7).map(|number| format!(r#"set_project {{"name":"p{number}"}}"#));
    let mut list = List::new(Lang::En, &script.collect::<Vec<_>>().join("\n"));
    let colours = |list: &List| {
        list.book()
            .projects()
            .iter()
            .map(|own| own.colour)
            .collect::<Vec<_>>()
    };
    let before = colours(&list);
    assert!(
        before
            .iter()
            .all(|own| before.iter().filter(|other| *other == own).count() == 1)
    );

    list.wait_a_minute();
    list.call(r#"set_project {"name":"p8"}"#);
    list.toast(&Operation::SetColour("p1".into(), before[1]));
    assert_eq!(colours(&list)[0], before[1]);
    assert_eq!(colours(&list)[1..7], before[1..]);
}
