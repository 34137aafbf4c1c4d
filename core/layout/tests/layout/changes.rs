use handler_domain::command::{Operation, TaskEdit, TaskUpdate, is_undone};
use handler_domain::field::{Parcel, TaskField};
use handler_domain::query::history;
use handler_domain::read::HistoryQuery;
use handler_domain::{Lang, Portable, PortableTask, Source};
use handler_layout::changes::{self, Group};

use crate::list::List;

fn groups(list: &List) -> Vec<Group> {
    let query = HistoryQuery {
        limit: 60,
        ..HistoryQuery::default()
    };
    let days = changes::days(&list.book(), &history::page(&list.book(), &query).unwrap()).unwrap();
    days.into_iter().flat_map(|day| day.groups).collect()
}

fn sketch(group: &Group) -> String {
    let parts = group
        .parts
        .iter()
        .map(|part| format!("{} {}", part.subject, part.deeds.join(", ")));
    format!(
        "{}: {}",
        group.author,
        parts.collect::<Vec<_>>().join("; ").trim()
    )
}

#[test]
fn an_import_names_its_file_and_its_undoing_is_one_line() {
    let mut list = List::new(Lang::En, r#"add_task {"title":"mine"}"#);
    let task = |number| PortableTask {
        title: format!("row {number}"),
        ..PortableTask::default()
    };
    let data = Parcel::from(Portable {
        tasks: (0..29).map(task).collect(),
        ..Portable::default()
    });
    let source = Source::Import {
        file: "list.csv".into(),
    };
    let (_, undoing) = list
        .write(
            source,
            &Operation::Import {
                data,
                dry_run: false,
            },
        )
        .unwrap();
    assert!(!is_undone(&list.book(), &undoing).unwrap());
    list.toast(&Operation::Undo(undoing.clone()));
    assert!(is_undone(&list.book(), &undoing).unwrap());

    let groups = groups(&list);
    assert_eq!(
        groups.iter().map(sketch).collect::<Vec<_>>(),
        [
            "You · an undo: Undid a change to 29 tasks",
            "You: Imported 29 tasks from list.csv",
            "claude (assistant): mine Created"
        ]
    );
    assert_eq!(groups[0].undo.as_ref().unwrap().label, "Redo");
}

#[test]
fn a_replaced_description_can_be_read_and_a_folded_run_is_undone_as_one() {
    let mut list = List::new(
        Lang::En,
        r#"add_task {"title":"a","description":"old words"}"#,
    );
    list.call(r#"update_task {"id":1,"description":"fresh text"}"#);
    let part = &groups(&list)[0].parts[0];
    let passages: Vec<_> = part
        .passages
        .iter()
        .map(|own| (own.is_removed, own.text.as_str()))
        .collect();
    assert_eq!(passages, [(true, "old words"), (false, "fresh text")]);
    assert!(part.earlier_text.is_some());

    for words in ["mon", "tue"] {
        list.toast(&Operation::update(
            list.id(1).into(),
            TaskEdit::of_words(TaskField::Due, words),
        ));
    }
    let offer = groups(&list).remove(0).undo.unwrap();
    assert_eq!(offer.label, "Undo 2 edits");
    assert!(!is_undone(&list.book(), &offer.undoing).unwrap());
    list.toast(&Operation::Undo(offer.undoing.clone()));
    assert!(is_undone(&list.book(), &offer.undoing).unwrap());
}

#[test]
fn the_news_is_what_assistants_did_since_a_position() {
    let mut list = List::new(Lang::Ja, r#"add_task {"title":"前から"}"#);
    let seen = list.book().position();
    list.toast(&Operation::Add(vec![TaskEdit::of_words(
        TaskField::Title,
        "自分の",
    )]));
    list.call(r#"update_task {"id":1,"due":"jan 4"}"#);
    list.call(r#"delete_task {"id":2}"#);
    let (groups, has_more) = changes::by_assistants(&list.book(), seen, 5).unwrap();
    assert_eq!(
        groups.iter().map(sketch).collect::<Vec<_>>(),
        [
            "claude（アシスタント）: 自分の 削除",
            "claude（アシスタント）: 前から 期限: 1月4日(月)"
        ]
    );
    assert!(!has_more);
    assert!(changes::by_assistants(&list.book(), seen, 1).unwrap().1);
    assert_eq!(history::actors(&list.book()).unwrap(), ["claude", "user"]);
}

#[test]
fn a_project_whose_making_was_undone_keeps_its_name_in_history() {
    let mut list = List::new(Lang::En, r#"add_task {"title":"Invoice","project":"Work"}"#);
    let moving = Operation::update(
        list.id(1).into(),
        TaskEdit::of_words(TaskField::Project, "Tax"),
    );
    let (_, undoing) = list.write(Source::Page, &moving).unwrap();
    assert_eq!(
        list.toast(&Operation::Undo(undoing)),
        "Undid the change to “Invoice” / Project: Tax → Work"
    );
    let told: Vec<String> = groups(&list).iter().map(sketch).collect();
    assert!(told[0].contains("Invoice Project: Tax → Work"), "{told:?}");
    assert!(told[0].contains("Project Tax Removed"), "{told:?}");
    assert!(told[1].contains("Invoice Project: Work → Tax"), "{told:?}");
}

#[test]
fn what_was_undone_stays_so_whatever_is_edited_around_it_until_it_is_redone() {
    let mut list = List::new(Lang::En, r#"add_task {"title":"Grout","due":"jan 4"}"#);
    list.call(r#"update_task {"id":1,"description":"Grey","due":"jan 9"}"#);
    let theirs = groups(&list)[0].undo.clone().unwrap().undoing;
    let edit = |list: &mut List, field, words| {
        let edit = TaskEdit::of_words(field, words);
        list.toast(&Operation::update(list.id(1).into(), edit));
    };
    let stands_undone = |list: &List| is_undone(&list.book(), &theirs).unwrap();
    edit(&mut list, TaskField::Description, "Grey\nAlso spacers");
    assert!(!stands_undone(&list));
    let undo = Operation::Undo(theirs.clone());
    let (_, redoing) = list.write(Source::Page, &undo).unwrap();
    assert!(stands_undone(&list));
    list.write(Source::Page, &Operation::Undo(redoing)).unwrap();
    assert!(!stands_undone(&list));
    list.write(Source::Page, &undo).unwrap();
    edit(&mut list, TaskField::Due, "jan 20");
    assert!(stands_undone(&list));
}

#[test]
fn a_toast_for_several_tasks_says_whose_its_details_are_unless_they_are_everyones() {
    let script = r#"add_task {"title":"a","due":"jan 4"}
        add_task {"title":"b","due":"jan 5"}"#;
    let mut list = List::new(Lang::Ja, script);
    let mut set = |field, words| {
        let update = |number| TaskUpdate {
            task: list.id(number).into(),
            edit: TaskEdit::of_words(field, words),
        };
        list.toast(&Operation::Update(vec![update(1), update(2)]))
    };
    assert_eq!(
        set(TaskField::Due, "明日"),
        "「a」ほか1件を更新しました / 「a」 · 期限: 1月4日(月) → 明日"
    );
    assert_eq!(
        set(TaskField::Priority, "1"),
        "「a」ほか1件を更新しました / 優先度: P3 → P1"
    );
}
