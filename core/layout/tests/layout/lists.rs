use std::collections::BTreeSet;

use handler_domain::field::TaskField;
use handler_domain::read::Shelf;
use handler_domain::{Lang, Status};
use handler_layout::face::Face;
use handler_layout::home::{self, Places};
use handler_layout::references::{self, Piece};
use handler_layout::{form, lines};

use crate::list::List;

#[test]
fn a_task_ticked_at_home_stays_in_place_until_the_view_is_left() {
    let mut list = List::new(
        Lang::En,
        r#"add_task {"title":"late","due":"yesterday"}
        add_task {"title":"soon","due":"mon"}
        add_task {"title":"rest","project":"Home"}"#,
    );
    let ticked = BTreeSet::from([list.id(1)]);
    let mut places = Places::default();
    let mut sketch = |list: &List, ticked: &BTreeSet<_>| {
        list.sketch(&home::lines(&list.book(), None, ticked, &mut places).unwrap())
    };
    let before = "[Overdue 1] late [Upcoming 1] soon [Home 1] rest";
    assert_eq!(sketch(&list, &BTreeSet::new()), before);

    list.call(r#"complete_task {"id":1}"#);
    assert_eq!(sketch(&list, &ticked), before);
    let after = "[Upcoming 1] soon [Home 1] rest [Done today 1] late";
    assert_eq!(sketch(&list, &BTreeSet::new()), after);
}

#[test]
fn the_board_and_a_search_show_their_own_shelf() {
    let list = List::new(
        Lang::En,
        r#"add_task {"title":"milk\nmint\ntea"}
        add_task {"title":"bins","repeat":"daily"}
        complete_task {"id":"2,3,4"}"#,
    );
    let book = list.book();
    let column = |status| list.sketch(&lines::of_board_column(&book, None, status).unwrap());
    assert_eq!(column(Status::Done), "mint tea");
    assert_eq!(column(Status::Todo), "bins milk");

    let found = |query, shelf| list.sketch(&lines::of_search(&book, query, shelf).unwrap());
    assert_eq!(found("MI", Shelf::All), "milk mint");
    assert_eq!(found("MI", Shelf::Only(Status::Done)), "mint");
    assert_eq!(found("", Shelf::All), "");
}

fn full_task(lang: Lang) -> List {
    List::new(
        lang,
        r#"add_task {"title":"first\nparent"}
        set_milestone {"name":"launch"}
        add_task {"title":"full","description":"a\nb","project":"Home","status":"doing","priority":1,"start":"today","due":"tomorrow 15:00","repeat":"every 2 weeks","tags":"a,b","parent":2,"after":1,"milestone":3,"waiting_on":"a reply","done_when":"sent"}"#,
    )
}

#[test]
fn a_row_shows_what_sets_a_task_apart() {
    let list = full_task(Lang::Ja);
    let face = Face::of(&list.book(), list.id(4)).unwrap();
    let chips: Vec<&str> = face.chips.iter().map(|chip| &*chip.text).collect();
    assert_eq!(
        chips.join(" | "),
        "作業中 | P1 | ⏸\u{fe0e} a reply | #1 の後 | @a @b | ↻ 2週間ごと | Home | 明日 15:00"
    );
    assert_eq!(Face::of(&list.book(), list.id(1)).unwrap().chips, []);
}

#[test]
fn saving_what_a_box_holds_changes_nothing() {
    for lang in [Lang::En, Lang::Ja] {
        let mut list = full_task(lang);
        let task = list.book().resolve("4").unwrap();
        let before = list.book().position();
        for field in TaskField::all().filter(|&field| field != TaskField::Quote) {
            let words = form::words(&list.book(), &task, field).unwrap();
            let args = serde_json::json!({"id": 4, field.name(): words});
            let reply = list.call(&format!("update_task {args}"));
            assert_eq!(list.book().position(), before, "{reply}");
        }
    }
}

#[test]
fn a_milestones_form_has_only_its_own_fields() {
    let list = full_task(Lang::En);
    let rows = form::rows(&list.book().resolve("3").unwrap());
    assert!(rows.starts_with(&[TaskField::Status, TaskField::Project, TaskField::Due]));
    assert!(rows.iter().all(|field| field.entry().on_milestones));
}

#[test]
fn home_has_timed_items_by_the_clock_and_the_rest_by_importance() {
    let list = List::new(
        Lang::En,
        r#"add_task {"title":"trifle","due":"dec 1","priority":4}
        add_task {"title":"grave","due":"yesterday","priority":1}
        add_task {"title":"urgent","due":"today","priority":1}
        add_task {"title":"evening","due":"today 6-7pm","priority":2}
        add_task {"title":"noon","due":"today 12:00"}"#,
    );
    let lines = home::lines(&list.book(), None, &BTreeSet::new(), &mut Places::default());
    let expected = "[Overdue 2] grave trifle [Today 3] noon evening urgent";
    assert_eq!(list.sketch(&lines.unwrap()), expected);
}

#[test]
fn only_a_number_that_names_a_task_is_a_link() {
    let list = List::new(Lang::En, r#"add_task {"title":"a\nb"}"#);
    let text = "#1 Review PR #2, repo#2 and #123 under #2";
    let mut links = references::pieces(&list.book(), text);
    links.retain(|piece| matches!(piece, Piece::Task(_)));
    assert_eq!(links, ["1", "2"].map(|number| Piece::Task(number.into())));
}
