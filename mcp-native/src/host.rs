//! The database as the program holds it: opened on demand, and opened again when someone replaces the file.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use handler_domain::read::Marks;
use handler_domain::sync::{Cursor, proof};
use handler_domain::time::Instant;
use handler_domain::tools::{Call, Caller};
use handler_domain::{Author, Book, Command, Commit, Env, Lang, Outcome, Result};
use handler_sqlite::{Database, Log, Note, Snapshot};

use crate::config::Config;
use crate::{backup, files};

pub struct Host {
    pub config: Config,
    database: Option<Database>,
    /// The file as we left it. Overwriting it in place can go unnoticed by SQLite.
    left_as: Option<(u64, SystemTime)>,
    /// The log as we left it.
    end: Cursor,
    /// What the next reply must say.
    news: Vec<handler_domain::Error>,
    callers: HashMap<String, (Marks, Vec<String>)>,
    lang: Option<Lang>,
}

impl Host {
    pub fn new(config: Config) -> Self {
        Self {
            config,
            database: None,
            left_as: None,
            end: Cursor::default(),
            news: Vec::new(),
            callers: HashMap::new(),
            lang: None,
        }
    }

    /// The language for messages, as far as it is known without touching the database.
    pub fn lang(&self) -> Lang {
        self.config
            .lang
            .or(self.lang)
            .unwrap_or(self.config.system_lang)
    }

    fn appearance(&self) -> Option<(u64, SystemTime)> {
        fs::metadata(&self.config.db)
            .ok()
            .and_then(|file| Some((file.len(), file.modified().ok()?)))
    }

    pub fn database(&mut self) -> Result<&mut Database> {
        let appearance = self.appearance();
        let database = match self.database.take() {
            Some(database) if appearance.is_some() && appearance == self.left_as => database,
            earlier => self.open(earlier)?,
        };
        self.left_as = appearance;
        Ok(self.database.insert(database))
    }

    fn open(&mut self, earlier: Option<Database>) -> Result<Database> {
        let path = self.config.db.clone();
        let named = |error: handler_domain::Error| error.about(path.display());
        files::touch(&path)?;
        let mut database = Database::new(Log::create(&path).map_err(named)?).remembering(earlier);
        if database.needs_rebuild().map_err(named)? {
            backup::before_rebuild(&self.config, database.log())?;
        }
        let own_changes = self.config.own_changes();
        let (env, end) = (self.config.env()?, self.end);
        let (is_same_log, missing) = database
            .read(|store| {
                self.lang = Some(Book::open(store, &env)?.lang);
                let missing = own_changes
                    .exists()
                    .then(|| Log::create(&own_changes)?.bodies(Some(store)));
                Ok((
                    end.fits(store)?,
                    missing
                        .transpose()
                        .map_err(|error| error.about(own_changes.display()))?
                        .unwrap_or_default(),
                ))
            })
            .map_err(named)?;
        let count = if missing.is_empty() {
            0
        } else {
            database.merge(missing).map_err(named)?.entries.len()
        };
        if count > 0 || !is_same_log {
            self.news.push(error!(
                "The database file was replaced, and has been reopened. Changes made here and merged back: {count}.",
                "データベースのファイルが置き換えられたため、開き直しました。ここで行った変更{count}件を戻しました。"
            ));
        }
        self.end = database.read(|store| Cursor::end(store))?;
        Ok(database)
    }

    fn env(config: &Config, store: &Snapshot) -> Result<Env> {
        Ok(Env {
            shared: store.note(Note::Shared)?.is_some(),
            page_synced: store.note(Note::WrittenByPage)?,
            ..config.env()?
        })
    }

    pub fn read<T>(&mut self, read: impl FnOnce(&Snapshot) -> Result<T>) -> Result<T> {
        let (value, end) = self
            .database()?
            .read(|store| Ok((read(store)?, Cursor::end(store)?)))?;
        self.end = end;
        Ok(value)
    }

    pub fn with_book<T>(&mut self, read: impl FnOnce(Book) -> Result<T>) -> Result<T> {
        let config = self.config.clone();
        self.read(|store| {
            let env = Self::env(&config, store)?;
            let page_synced = env
                .page_synced
                .max(files::recall(&config.local("page-synced.json")));
            read(Book::open(store, &Env { page_synced, ..env })?)
        })
    }

    pub fn write<T>(
        &mut self,
        decide: impl FnOnce(&Snapshot) -> Result<(Commit, T)>,
    ) -> Result<(Commit, T)> {
        let written = self.database()?.write(|store| {
            let (is_export, end) = (
                store.note(Note::WrittenByPage)?.is_some(),
                Cursor::end(store)?,
            );
            decide(store).map(|(commit, value)| (commit, (value, is_export, end)))
        });
        let (commit, (value, is_export, end)) = written?;
        self.end = if commit.entries.is_empty() {
            end
        } else {
            Cursor::of(&commit.head)
        };
        if !commit.entries.is_empty() {
            self.left_as = self.appearance();
            if is_export && let Err(cause) = self.keep_own_changes(&commit) {
                let warning = error!(
                    "Saved, but a new export saved over this file would lose it",
                    "保存しましたが、このファイルを書き出しで上書きすると失われます"
                );
                self.news.push(cause.about(warning.text(self.lang())));
            }
        }
        Ok((commit, value))
    }

    fn keep_own_changes(&self, commit: &Commit) -> Result<()> {
        let path = self.config.own_changes();
        files::touch(&path)?;
        Log::create(&path)?.append(
            &commit
                .entries
                .iter()
                .map(|entry| entry.body.clone())
                .collect::<Vec<_>>(),
        )
    }

    fn write_book(&mut self, run: impl FnOnce(Book) -> Result<Outcome>) -> Result<String> {
        let config = self.config.clone();
        let decide = |store: &Snapshot| {
            run(Book::open(store, &Self::env(&config, store)?)?)
                .map(|outcome| (outcome.commit, outcome.reply))
        };
        Ok(self.write(decide)?.1)
    }

    pub fn run(&mut self, author: &Author, command: &Command) -> Result<String> {
        self.write_book(|book| book.run(author, command))
    }

    pub fn merge(&mut self, bodies: Vec<String>) -> Result<Commit> {
        Ok(self
            .write(|store| Ok((handler_domain::merge(store, bodies)?, ())))?
            .0)
    }

    /// From now on this program gives even numbers, and pages odd ones.
    pub fn note_shared(&mut self) -> Result<()> {
        self.database()?.log().set_note(Note::Shared, 1)
    }

    pub fn note_page_synced(&self, at: Instant) {
        let path = self.config.local("page-synced.json");
        if files::recall(&path)
            .is_none_or(|known: Instant| known < at || known > crate::config::now())
        {
            files::remember(&path, &at).ok();
        }
    }

    /// Answers a tool call.
    pub fn call(&mut self, call: &Call, author: Author) -> Result<String> {
        if let Some(reply) = call.fixed_reply() {
            return Ok(reply.to_owned());
        }
        let mut reply = self.as_caller(author, |host, caller| match call.writes() {
            true => host.write_book(|book| call.run(book, caller)),
            false => host.with_book(|book| Ok(call.run(book, caller)?.reply)),
        })?;
        let lang = self.lang();
        reply.extend(
            self.news
                .drain(..)
                .map(|news| format!("\n{}", news.text(lang))),
        );
        Ok(reply)
    }

    /// Lends a caller its marks and receipts, and keeps what it did to them if it succeeds.
    pub fn as_caller<T>(
        &mut self,
        author: Author,
        act: impl FnOnce(&mut Self, &mut Caller) -> Result<T>,
    ) -> Result<T> {
        let actor = author.actor.clone().unwrap_or_default();
        let (remembered, receipts) = self.callers.remove(&actor).unwrap_or_default();
        let path = self.marks_path(&actor);
        let marks = files::recall(&path).unwrap_or(remembered);
        let mut caller = Caller {
            author,
            marks: marks.clone(),
            receipts,
        };
        let result = act(self, &mut caller);
        if result.is_err() {
            caller.marks = marks;
        } else if caller.marks != marks {
            files::remember(&path, &caller.marks).ok();
        }
        self.callers.insert(actor, (caller.marks, caller.receipts));
        result
    }

    fn marks_path(&self, actor: &str) -> PathBuf {
        self.config
            .local(&format!("marks-{}.json", &proof("marks", actor)[..16]))
    }
}
