use std::collections::HashMap;

use handler_domain::care::Erasures;
use handler_domain::command::{self, Operation, Written};
use handler_domain::time::{DAY, Instant, MINUTE};
use handler_domain::tools::{Call, Caller};
use handler_domain::{
    Author, Book, Command, Commit, Conversation, Env, Lang, MemoryStore, Outcome, Result, Seed,
    Source, Store, merge,
};

/// Friday 2026-12-25, 09:00 in UTC.
pub const START: Instant = 1_798_189_200_000;

/// One store with its own clock.
pub struct Device {
    pub store: MemoryStore,
    pub env: Env,
    callers: HashMap<String, Caller>,
}

impl Device {
    pub fn new(seed: u8) -> Self {
        Self {
            store: MemoryStore::default(),
            env: Env::new(START, |_| 0, [seed; 16]),
            callers: HashMap::new(),
        }
    }

    pub fn speaking(lang: Lang) -> Self {
        let mut device = Self::new(1);
        device.env.lang = Some(lang);
        device
    }

    pub fn book(&self) -> Book<'_> {
        Book::open(&self.store, &self.env).unwrap()
    }

    fn apply(&mut self, commit: &mut Commit) {
        self.store(std::mem::take(commit));
        self.env.seed = u128::from_le_bytes(self.env.seed)
            .wrapping_add(1)
            .to_le_bytes();
    }

    /// As a host does it, with erased text taken out of the log.
    pub fn store(&mut self, commit: Commit) {
        let is_concerned = Erasures::concern(&commit);
        self.store.apply(commit);
        if !is_concerned {
            return;
        }
        let mut bodies = self.bodies();
        for (position, body) in Erasures::of(&self.store)
            .unwrap()
            .pending(&self.store)
            .unwrap()
        {
            bodies[position as usize - 1] = body;
        }
        self.store = MemoryStore::default();
        self.store.apply(merge(&self.store, bodies).unwrap());
    }

    fn keep(&mut self, mut outcome: Outcome) -> Outcome {
        self.apply(&mut outcome.commit);
        outcome
    }

    pub fn write(&mut self, operation: &Operation) -> Result<Written> {
        let seed = Seed::new(self.env.seed)?;
        let author = Author::person(Source::Page);
        let mut written = command::run(self.book(), seed, &author, operation)?;
        self.apply(&mut written.commit);
        Ok(written)
    }

    pub fn run(&mut self, command: Command) -> Result<Outcome> {
        let outcome = self.book().run(&Author::person(Source::Page), &command)?;
        Ok(self.keep(outcome))
    }

    /// `user` writes from the page, and `code@a` is a coding agent in a conversation. Anyone else is a chat assistant.
    pub fn try_as(&mut self, actor: &str, tool: &str, args: &str) -> Result<String> {
        let (actor, conversation) = match actor.split_once('@') {
            Some((actor, id)) => (actor, Some(Conversation::with_id(id))),
            None => (actor, None),
        };
        let source = match actor {
            "user" => Source::Page,
            _ => Source::Assistant {
                client: "claude-ai".into(),
                conversation: None,
                folder: conversation.map(|_| "/repo".into()),
            },
        };
        let author = Author {
            actor: Some(actor.into()),
            source,
        };
        let mut caller = self.callers.get(actor).cloned().unwrap_or(Caller {
            author: author.clone(),
            marks: Default::default(),
            receipts: vec![],
        });
        caller.author = author;
        let args = serde_json::from_str(if args.is_empty() { "{}" } else { args }).unwrap();
        let call = if tool == "handler_action" {
            Call::from_action(args)
        } else {
            Call::new(tool, args)
        }?;
        let outcome = call.run(self.book().in_conversation(conversation), &mut caller)?;
        self.callers.insert(actor.into(), caller);
        Ok(self.keep(outcome).reply)
    }

    pub fn call(&mut self, tool: &str, args: &str) -> String {
        self.try_as("claude", tool, args).unwrap()
    }

    /// The error's text, having checked that nothing was written.
    pub fn refusal(&mut self, tool: &str, args: &str) -> String {
        let before = self.book().position();
        let error = self.try_as("claude", tool, args).unwrap_err();
        assert_eq!(self.book().position(), before);
        error.to_string()
    }

    /// Plays lines of `actor tool {args}` and `wait 3d`, and gives them back with each reply.
    pub fn play(&mut self, script: &str) -> String {
        let mut transcript = String::new();
        for line in script
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
        {
            transcript += &format!("> {line}\n");
            let mut words = line.splitn(3, ' ');
            let (first, second) = (words.next().unwrap(), words.next().unwrap());
            if first == "wait" {
                let (count, unit) = second.split_at(second.len() - 1);
                self.env.clock.now +=
                    count.parse::<i64>().unwrap() * if unit == "d" { DAY } else { MINUTE };
                continue;
            }
            let reply = self.try_as(first, second, words.next().unwrap_or_default());
            transcript += &(reply
                .unwrap_or_else(|error| format!("ERROR {}", error.text(self.book().lang)))
                + "\n\n");
        }
        transcript
    }

    /// As [`Self::play`], where every line must succeed.
    pub fn given(&mut self, script: &str) -> &mut Self {
        let transcript = self.play(script);
        assert!(!transcript.contains("ERROR"), "{transcript}");
        self
    }

    pub fn bodies(&self) -> Vec<String> {
        (1..=self.book().position())
            .map(|position| self.store.body(position).unwrap())
            .collect()
    }

    pub fn receive(&mut self, bodies: Vec<String>) {
        self.store(merge(&self.store, bodies).unwrap());
    }

    pub fn meet(&mut self, other: &mut Self) {
        self.receive(other.bodies());
        other.receive(self.bodies());
    }

    /// That of #1.
    pub fn detail(&mut self) -> String {
        self.call("get_task_by_id", r#"{"id":1}"#)
    }

    /// That of #1.
    pub fn description(&self) -> String {
        self.book().resolve("1").unwrap().description().to_owned()
    }

    /// As [`Self::play`], and the reply to its last line without a receipt.
    #[track_caller]
    pub fn says(&mut self, script: &str) -> String {
        let transcript = self.play(script);
        let (before, last) = transcript.rsplit_once("\n> ").unwrap_or(("", &transcript));
        assert_lacks(before, "ERROR");
        let reply = last.split_once('\n').unwrap().1.trim_end();
        match reply.split_once(" [r:") {
            Some((start, rest)) => format!("{start}{}", &rest[7..]),
            None => reply.to_owned(),
        }
    }

    /// What follows the title in a task's line.
    pub fn facts(&mut self, id: &str) -> String {
        let line = self.line(id);
        line.split_once(" | ")
            .map_or_else(String::new, |(_, facts)| facts.to_owned())
    }

    /// The first line of a task's detail.
    pub fn line(&mut self, id: &str) -> String {
        self.call("get_task_by_id", &format!(r#"{{"id":"{id}"}}"#))
            .lines()
            .next()
            .unwrap()
            .to_owned()
    }
}

/// Two devices with tasks #1 and #2, each of which then plays its script before they meet.
pub fn apart(left: &str, right: &str) -> Device {
    let (mut a, mut b) = (Device::new(1), Device::new(2));
    a.given(r#"user add_task {"title":"one\ntwo","description":"base"}"#)
        .meet(&mut b);
    a.given("wait 20m").given(left);
    b.given("wait 40m").given(right).meet(&mut a);
    assert_eq!(a.book().export(), b.book().export());
    a.given("wait 60m");
    a
}

pub fn with_tasks(titles: &str) -> Device {
    let mut device = Device::new(1);
    device.call(
        "add_task",
        &serde_json::json!({"title": titles}).to_string(),
    );
    device
}

#[track_caller]
pub fn assert_lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "{part:?} is in:\n{text}");
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
