use handler_domain::read::Marks;
use handler_domain::time::DAY;
use handler_domain::tools::{Call, Caller};
use handler_domain::{Author, Book, Env, MemoryStore, Seed, Source};
use handler_view::chat::{self, Access, Circumstances, Drawing, Request};
use serde_json::{Value, json};

/// A store on Friday the 25th of December, and one view of it.
pub struct Tasks {
    store: MemoryStore,
    env: Env,
    /// What the view's script would send.
    pub request: Value,
}

impl Tasks {
    /// From lines of `tool {args}`.
    pub fn new(script: &str) -> Self {
        let mut tasks = Self {
            store: MemoryStore::default(),
            env: Env::new(1_798_189_200_000, |_| 0, [1; 16]),
            request: json!({"locale": "en-GB", "width": 720}),
        };
        for line in script.lines() {
            tasks.call(line.trim());
        }
        tasks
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

    pub fn pass_days(&mut self, days: i64) {
        self.env.clock.now += days * DAY;
    }

    pub fn book(&self) -> Book<'_> {
        Book::open(&self.store, &self.env).unwrap()
    }

    pub fn show(&mut self, arguments: Value) -> String {
        self.request["show"] = arguments;
        self.edit(Value::Null).main
    }

    pub fn edit(&mut self, edit: Value) -> Drawing {
        self.request["edit"] = edit;
        self.env.seed[0] += 1;
        let request = Request::read(self.request.as_object().unwrap().clone()).unwrap();
        let edited = request.has_an_edit().then(|| {
            let book = request.for_its_reader(self.book(), None);
            let (commit, edited) = chat::edit(book, Seed::new(self.env.seed)?, &request)?;
            self.store.apply(commit);
            Ok(edited)
        });
        let circumstances = Circumstances {
            access: Access::Edit,
            warnings: Vec::new(),
            edited,
        };
        let book = request.for_its_reader(self.book(), None);
        let drawing = chat::draw(&book, &request, &circumstances).unwrap();
        if let Some(past) = &drawing.past {
            self.request["past"] = json!(past);
        }
        drawing
    }
}

/// Each text that follows `opening`, up to `closing`.
pub fn between<'a>(html: &'a str, opening: &str, closing: char) -> Vec<&'a str> {
    let rests = html.split(opening).skip(1);
    rests
        .map(|rest| rest.split(closing).next().unwrap())
        .collect()
}

pub fn titles(html: &str) -> Vec<&str> {
    between(html, r#"class="title">"#, '<')
}
