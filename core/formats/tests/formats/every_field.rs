//! Each entry of the field table, through every layer. A new line of text needs no edit here.

use handler_domain::Value;
use handler_domain::field::{Export, FieldKind, TaskField};
use handler_domain::read::HistoryQuery;
use serde_json::json;

use crate::list::{List, TITLE};

/// Words that set a field, and what a reader then sees of them.
struct Sample {
    words: &'static str,
    shown: &'static str,
}

fn sample(field: TaskField) -> Sample {
    let (words, shown) = match field.kind() {
        FieldKind::Line(_) | FieldKind::Description | FieldKind::Quote => {
            ("返事, soon", "返事, soon")
        }
        FieldKind::Title => ("Subject anew", "Subject anew"),
        FieldKind::Project => ("Garden", "Garden"),
        FieldKind::Status => ("doing", "doing"),
        FieldKind::Priority => ("high", "P1"),
        FieldKind::Start | FieldKind::Due | FieldKind::Plan => ("2027-01-05", "01-05"),
        FieldKind::Appointment => ("true", "appointment"),
        FieldKind::Estimate => ("1時間半", "1h30m"),
        FieldKind::Remind => ("15 minutes before", "15m before"),
        FieldKind::Repeat => ("every 2 weeks", "every 2 weeks"),
        FieldKind::Tags => ("errand", "errand"),
        FieldKind::Parent | FieldKind::After => ("1", "#1"),
        FieldKind::Milestone => ("Launch", "#2"),
    };
    Sample { words, shown }
}

#[test]
fn every_field_is_set_read_recorded_exported_and_undone() {
    for field in TaskField::all() {
        let name = field.name();
        let Sample { words, shown } = sample(field);
        let mut list = List::with_neighbours();
        let due = (field == TaskField::Appointment).then_some("2027-02-01");
        list.call("add_task", json!({"title": TITLE, "due": due}))
            .unwrap();
        let unset = list.value(field);

        if field == TaskField::Quote {
            list = List::with_neighbours();
            list.call("add_task", json!({"title": TITLE, name: words}))
                .unwrap();
        } else {
            assert!(!list.detail().contains(shown), "{name}");
            list.call("update_task", json!({"id": 3, name: words}))
                .unwrap();
            assert!(latest_history(&list).contains(shown), "{name} in history");
        }
        let set = list.value(field);
        assert_ne!(set, unset, "{name}");
        let detail = list.detail();
        let (facts, _) = detail.split_once("\nHistory").unwrap();
        assert!(facts.contains(shown), "{name} in {detail}");

        if let Value::Text(text) = list.subject().value(field) {
            let is_found = !list.book().search(&text).unwrap().is_empty();
            assert_eq!(is_found, field.entry().is_searched, "{name} in a search");
        }

        for (export, file) in [
            (Export::Table, "a.csv"),
            (Export::Table, "a.json"),
            (Export::Markdown, "a.md"),
            (Export::Ical, "a.ics"),
            (Export::TodoTxt, "todo.txt"),
        ] {
            let is_exported = field.entry().exports.contains(&export);
            let expected = if is_exported { &set } else { &unset };
            let copied = list.through_file(file).value(field);
            assert_eq!(copied, *expected, "{name} in {file}");
        }

        list.call("undo", json!({})).unwrap();
        if field == TaskField::Quote {
            assert!(list.book().search(words).unwrap().is_empty());
        } else {
            assert_eq!(list.value(field), unset, "{name} undone");
        }
    }
}

fn latest_history(list: &List) -> String {
    let query = HistoryQuery {
        id: Some("3".into()),
        limit: 1,
        ..HistoryQuery::default()
    };
    list.book().history(&query).unwrap().text()
}

#[test]
fn a_milestone_takes_the_fields_that_the_table_gives_it() {
    for field in TaskField::all().filter(|&field| field != TaskField::Quote) {
        let mut list = List::with_neighbours();
        let args = json!({"id": 2, field.name(): sample(field).words});
        let outcome = list.call("update_task", args);
        assert_eq!(outcome.is_ok(), field.entry().on_milestones, "{outcome:?}");
    }
}
