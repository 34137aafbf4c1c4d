use chrono::NaiveDate;
use handler_domain::read::Marks;
use handler_domain::tools::{Call, Caller};
use handler_domain::{Author, Book, Env, Id, Lang, MemoryStore, Source};
use handler_layout::lines::Line;

pub struct List {
    store: MemoryStore,
    env: Env,
}

impl List {
    /// From lines of `tool {args}`.
    pub fn new(lang: Lang, script: &str) -> Self {
        let mut env = Env::new(1_798_189_200_000, |_| 0, [1; 16]);
        env.lang = Some(lang);
        let store = MemoryStore::default();
        let mut list = Self { store, env };
        for line in script.lines() {
            list.call(line.trim());
        }
        list
    }

    pub fn call(&mut self, line: &str) -> String {
        let (tool, args) = line.split_once(' ').unwrap();
        let call = Call::new(tool, serde_json::from_str(args).unwrap()).unwrap();
        let mut caller = Caller {
            author: Author::person(Source::Page),
            marks: Marks::default(),
            receipts: Vec::new(),
        };
        self.env.seed[0] += 1;
        let outcome = call.run(self.book(), &mut caller).unwrap();
        self.store.apply(outcome.commit);
        outcome.reply
    }

    pub fn book(&self) -> Book<'_> {
        Book::open(&self.store, &self.env).unwrap()
    }

    pub fn id(&self, number: u32) -> Id {
        self.book().resolve(&number.to_string()).unwrap().id
    }

    /// `[Heading 2] parent >subtask`.
    pub fn sketch(&self, lines: &[Line]) -> String {
        let sketch = |line: &Line| match line {
            Line::Heading { title, count } => format!("[{title} {count}]"),
            Line::Task { id, depth } => {
                ">".repeat(*depth) + &self.book().existing(*id).unwrap().title
            }
        };
        lines.iter().map(sketch).collect::<Vec<_>>().join(" ")
    }
}

pub fn day(iso: &str) -> NaiveDate {
    iso.parse().unwrap()
}
