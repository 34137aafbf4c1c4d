//! A task list that tests set up through the tools, and pass through files.

use std::sync::Arc;

use handler_domain::command::{self, Operation};
use handler_domain::field::{Parcel, TaskField};
use handler_domain::query::export;
use handler_domain::read::Marks;
use handler_domain::tools::{Call, Caller};
use handler_domain::{Author, Book, Env, MemoryStore, Result, Seed, Source, Task, Value};
use handler_formats::{Context, Format, whole};
use serde_json::json;

pub const TITLE: &str = "Subject";

pub struct List {
    store: MemoryStore,
    pub env: Env,
    caller: Caller,
}

impl List {
    pub fn empty() -> Self {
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
    pub fn with_neighbours() -> Self {
        let mut list = Self::empty();
        list.call("add_task", json!({"title": "Other"})).unwrap();
        list.call("set_milestone", json!({"name": "Launch"}))
            .unwrap();
        list
    }

    pub fn book(&self) -> Book<'_> {
        Book::open(&self.store, &self.env).unwrap()
    }

    pub fn call(&mut self, tool: &str, args: serde_json::Value) -> Result<String> {
        self.env.seed[0] += 1;
        self.env.clock.now += handler_domain::time::DAY;
        let call = Call::new(tool, serde_json::from_value(args).unwrap())?;
        let outcome = call.run(Book::open(&self.store, &self.env)?, &mut self.caller)?;
        self.store.apply(outcome.commit);
        Ok(outcome.reply)
    }

    pub fn subject(&self) -> Arc<Task> {
        self.book().search(TITLE).unwrap().remove(0)
    }

    pub fn detail(&mut self) -> String {
        self.call("get_task_by_id", json!({"id": 3})).unwrap()
    }

    /// A field's value, with names in place of ids, so that two lists compare.
    pub fn value(&self, field: TaskField) -> Value {
        let book = self.book();
        let title = |id| book.existing(id).unwrap().title.clone();
        match self.subject().value(field) {
            Value::Project(id) => Value::Text(book.project_name(Some(id)).into()),
            Value::Task(id) => Value::Text(title(id)),
            Value::Tasks(ids) => Value::Tags(ids.into_iter().map(title).collect()),
            other => other,
        }
    }

    pub fn through_file(&self, file: &str) -> Self {
        let format = Format::choose(None, file).unwrap();
        let text = self.exported(format, file);
        let reading = whole::read(
            file,
            text.as_bytes(),
            &whole::Choices::default(),
            &crate::context(),
            &mut |_| (),
        );
        let mut copy = Self::empty();
        copy.env.clock = self.env.clock;
        copy.import(reading.parcel.unwrap());
        copy
    }

    pub fn import(&mut self, data: Parcel) -> String {
        self.env.seed[1] += 1;
        let seed = Seed::new(self.env.seed).unwrap();
        let import = Operation::Import {
            data,
            dry_run: false,
        };
        let written = command::run(self.book(), seed, &self.caller.author, &import).unwrap();
        self.store.apply(written.commit);
        written.reply.text()
    }

    pub fn exported(&self, format: Format, file: &str) -> String {
        let parcel = export::parcel(&self.book()).unwrap();
        String::from_utf8(
            whole::write(format, file, &parcel, &Context::from(&self.book())).unwrap(),
        )
        .unwrap()
    }
}
