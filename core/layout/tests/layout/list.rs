use chrono::NaiveDate;
use handler_domain::command::{self, Operation, Undoing};
use handler_domain::read::Marks;
use handler_domain::time::Conventions;
use handler_domain::tools::{Call, Caller};
use handler_domain::{Author, Book, Env, Id, Lang, MemoryStore, Result, Seed, Source};
use handler_layout::lines::{Heading, Line};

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

    /// Its fourth task has most fields set.
    pub fn with_a_full_task(lang: Lang) -> Self {
        Self::new(
            lang,
            r#"add_task {"title":"first\nparent"}
            set_milestone {"name":"launch"}
            add_task {"title":"full","description":"a\nb","project":"Home","status":"doing","priority":1,"start":"today","due":"tomorrow 15:00","repeat":"every 2 weeks","tags":"a,b","parent":2,"after":1,"milestone":3,"waiting_on":"a reply","done_when":"sent"}"#,
        )
    }

    pub fn wait_a_minute(&mut self) {
        self.env.clock.now += 60_000;
    }

    pub fn call(&mut self, line: &str) -> String {
        let (tool, args) = line.split_once(' ').unwrap();
        let call = Call::new(tool, serde_json::from_str(args).unwrap()).unwrap();
        let mut caller = Caller {
            author: Author {
                actor: Some("claude".to_owned()),
                source: Source::Assistant {
                    client: "test".to_owned(),
                    conversation: None,
                    folder: None,
                },
            },
            marks: Marks::default(),
            receipts: Vec::new(),
        };
        self.env.seed[0] += 1;
        let outcome = call.run(self.plain_book(), &mut caller).unwrap();
        self.store.apply(outcome.commit);
        outcome.reply
    }

    /// As the page writes, and gives its toast.
    pub fn write(&mut self, source: Source, operation: &Operation) -> Result<(String, Undoing)> {
        self.env.seed[0] += 1;
        let seed = Seed::new(self.env.seed)?;
        let written = command::run(self.book(), seed, &Author::person(source), operation)?;
        self.store.apply(written.commit);
        let undoing = Undoing::of(Vec::from_iter(written.reply.receipt()));
        Ok((written.reply.sentences().join(" / "), undoing))
    }

    pub fn toast(&mut self, operation: &Operation) -> String {
        match self.write(Source::Page, operation) {
            Ok((toast, _)) => toast,
            Err(error) => error.text_for_a_person(self.book().lang),
        }
    }

    /// For a person who writes `Mon 4 Jan` and `15:00`.
    pub fn book(&self) -> Book<'_> {
        self.plain_book().for_a_person(Conventions::default())
    }

    fn plain_book(&self) -> Book<'_> {
        Book::open(&self.store, &self.env).unwrap()
    }

    pub fn id(&self, number: u32) -> Id {
        self.book().resolve(&number.to_string()).unwrap().id
    }

    /// `[Heading 2] parent >subtask`.
    pub fn sketch(&self, lines: &[Line]) -> String {
        let sketch = |line: &Line| match line {
            Line::Heading(Heading { title, count, .. }) => format!("[{title} {count}]"),
            Line::Task { held, depth } => {
                ">".repeat(*depth) + &self.book().existing(held.task).unwrap().title
            }
        };
        lines.iter().map(sketch).collect::<Vec<_>>().join(" ")
    }
}

pub fn day(iso: &str) -> NaiveDate {
    iso.parse().unwrap()
}
