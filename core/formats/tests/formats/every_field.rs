//! Each entry of the field table, through every layer. A new line of text needs no edit here.

use std::sync::Arc;

use handler_domain::field::{Export, FieldKind, TaskField};
use handler_domain::read::{HistoryQuery, Marks};
use handler_domain::tools::{Call, Caller};
use handler_domain::{Author, Book, Command, Env, MemoryStore, Result, Source, Task, Value};
use handler_formats::{Format, Options};
use serde_json::json;

const TITLE: &str = "Subject";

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
        FieldKind::Start | FieldKind::Due => ("2027-01-05", "01-05"),
        FieldKind::Repeat => ("every 2 weeks", "every 2 weeks"),
        FieldKind::Tags => ("errand", "errand"),
        FieldKind::Parent | FieldKind::After => ("1", "#1"),
        FieldKind::Milestone => ("Launch", "#2"),
    };
    Sample { words, shown }
}

struct List {
    store: MemoryStore,
    env: Env,
    caller: Caller,
}

impl List {
    fn empty() -> Self {
        let source = Source::Assistant {
            client: "claude-ai".into(),
            conversation: None,
            folder: None,
        };
        let caller = Caller {
            author: Author::person(source),
            marks: Marks::default(),
            receipts: Vec::new(),
        };
        Self {
            store: MemoryStore::default(),
            env: crate::env(),
            caller,
        }
    }

    /// With a task #1 and a milestone #2 to link to.
    fn with_neighbours() -> Self {
        let mut list = Self::empty();
        list.call("add_task", json!({"title": "Other"})).unwrap();
        list.call("set_milestone", json!({"name": "Launch"}))
            .unwrap();
        list
    }

    fn book(&self) -> Book<'_> {
        Book::open(&self.store, &self.env).unwrap()
    }

    fn call(&mut self, tool: &str, args: serde_json::Value) -> Result<String> {
        self.env.seed[0] += 1;
        self.env.clock.now += handler_domain::time::DAY;
        let call = Call::new(tool, serde_json::from_value(args).unwrap())?;
        let outcome = call.run(Book::open(&self.store, &self.env)?, &mut self.caller)?;
        self.store.apply(outcome.commit);
        Ok(outcome.reply)
    }

    fn subject(&self) -> Arc<Task> {
        self.book().search(TITLE).unwrap().remove(0)
    }

    fn detail(&mut self) -> String {
        self.call("get_task_by_id", json!({"id": 3})).unwrap()
    }

    /// A field's value, with names in place of ids, so that two lists compare.
    fn value(&self, field: TaskField) -> Value {
        let book = self.book();
        let title = |id| book.existing(id).unwrap().title.clone();
        match self.subject().value(field) {
            Value::Project(id) => Value::Text(book.project_name(Some(id)).into()),
            Value::Task(id) => Value::Text(title(id)),
            Value::Tasks(ids) => Value::Tags(ids.into_iter().map(title).collect()),
            other => other,
        }
    }

    fn through_file(&self, file: &str) -> Self {
        let format = Format::choose(None, file).unwrap();
        let data = self.book().export().unwrap();
        let bytes = handler_formats::write(format, file, &data, &crate::context()).unwrap();
        let import = Command::Import {
            data: crate::read(file, &bytes, &Options::default()).unwrap(),
            dry_run: false,
        };
        let mut copy = Self::empty();
        let outcome = copy.book().run(&copy.caller.author, &import).unwrap();
        copy.store.apply(outcome.commit);
        copy
    }
}

#[test]
fn every_field_is_set_read_recorded_exported_and_undone() {
    for field in TaskField::all() {
        let name = field.name();
        let Sample { words, shown } = sample(field);
        let mut list = List::with_neighbours();
        list.call("add_task", json!({"title": TITLE})).unwrap();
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
