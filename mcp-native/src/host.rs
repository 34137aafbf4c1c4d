//! The database as the program holds it: opened on demand, closed when idle, and caught up when someone replaces the file.

use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use chrono::NaiveDate;
use handler_domain::command::{self, Operation};
use handler_domain::sync::Cursor;
use handler_domain::time::Instant;
use handler_domain::tools::{Call, Caller};
use handler_domain::{
    Author, Book, Commit, Conversation, Device, Env, Error, ErrorKind, Lang, Result, Source, Store,
};
use handler_sqlite::{Closed, Database, Log, Note, Snapshot, Storable};

use crate::appearance::Appearance;
use crate::callers::{Callers, Visitor};
use crate::config::Config;
use crate::health::Health;
use crate::{backup, files, joined, own_changes, system};

pub struct Host {
    pub config: Config,
    database: Option<Database>,
    /// What it had read, while the file is closed.
    closed: Option<Closed>,
    /// The file as we left it. Overwriting it in place can go unnoticed by SQLite.
    left_as: Option<Appearance>,
    /// The file just before `end` was last read for a glance, unless it had only then been written.
    settled_as: Option<Appearance>,
    /// The log as we left it.
    end: Cursor,
    /// What the next reply must say.
    news: Vec<News>,
    callers: Callers,
    lang: Option<Lang>,
    device: Option<Device>,
    has_glanced: bool,
    /// The day on which a write last saw to the backup.
    backed_up_on: Option<NaiveDate>,
}

enum News {
    FileReplaced { merged_back: usize },
    OwnChangeNotKept(Error),
}

impl News {
    fn text(&self, lang: Lang) -> String {
        match self {
            Self::FileReplaced { merged_back } => tr!(
                lang,
                "The database file was replaced, and has been reopened. Changes made here and merged back: {merged_back}.",
                "データベースのファイルが置き換えられたため、開き直しました。ここで行った変更{merged_back}件を戻しました。"
            ),
            Self::OwnChangeNotKept(cause) => tr!(
                lang,
                "Saved, but a new export saved over this file would lose it: {}",
                "保存しましたが、このファイルを書き出しで上書きすると失われます: {}",
                cause.text(lang)
            ),
        }
    }
}

impl Host {
    pub fn new(config: Config) -> Self {
        Self {
            config,
            database: None,
            closed: None,
            left_as: None,
            settled_as: None,
            end: Cursor::default(),
            news: Vec::new(),
            callers: Callers::default(),
            lang: None,
            device: None,
            has_glanced: false,
            backed_up_on: None,
        }
    }

    /// The language for messages, as far as it is known without touching the database.
    pub fn lang(&self) -> Lang {
        let known = self.config.lang.or(self.lang);
        known.unwrap_or(self.config.system_lang)
    }

    pub fn database(&mut self) -> Result<&mut Database> {
        let appearance = Appearance::of(&self.config.db);
        let is_as_left = appearance.is_some() && appearance == self.left_as;
        if !is_as_left {
            self.close();
        }
        let database = match self.database.take() {
            Some(database) => database,
            None => self.open(is_as_left)?,
        };
        self.left_as = appearance;
        Ok(self.database.insert(database))
    }

    /// Windows lets nobody replace or move a file that is open, so it is closed whenever there is nothing to do.
    pub fn close(&mut self) {
        if let Some(database) = self.database.take() {
            self.closed = Some(database.close());
        }
    }

    pub fn rest(&mut self, pause: Duration) {
        self.close();
        thread::sleep(pause);
    }

    /// The log's end, for whoever asks often. A file that looks as it did stays closed.
    pub fn glance_at_end(&mut self) -> Result<Cursor> {
        let settled = Appearance::of(&self.config.db).filter(|own| own.is_settled());
        if settled.is_none() || settled != self.settled_as {
            let read = self.read(|_| Ok(()));
            self.close();
            read?;
            self.settled_as = settled;
        }
        Ok(self.end)
    }

    fn open(&mut self, is_as_left: bool) -> Result<Database> {
        let path = self.config.db.clone();
        let named = |error: Error| error.about(path.display());
        files::touch(&path)?;
        let log = Log::create(&path).map_err(|cause| backup::explain(&self.config, cause));
        let mut database = self
            .closed
            .take()
            .unwrap_or_default()
            .reopen(log.map_err(named)?);
        if is_as_left {
            return Ok(database);
        }
        if database.needs_rebuild().map_err(named)? {
            backup::take_before_rebuild(&self.config, database.log())?;
        }
        self.catch_up(&mut database).map_err(named)?;
        Ok(database)
    }

    /// Gives a file that was just opened what the one before it had.
    fn catch_up(&mut self, database: &mut Database) -> Result<()> {
        let env = self.config.env()?;
        let open = |store: &Snapshot| Ok((Book::open(store, &env)?.lang, self.end.fits(store)?));
        let (lang, is_same_log) = database.mending(|database| database.read(open))?;
        self.lang = Some(lang);
        self.has_glanced &= is_same_log;
        let lacking = database.read(|store| own_changes::lacking_in(&self.config, store))?;
        let mut merged_back = 0;
        if !lacking.is_empty() {
            merged_back = database.merge(lacking)?.entries.len();
        }
        if merged_back > 0 || !is_same_log {
            self.news.push(News::FileReplaced { merged_back });
        }
        self.end = database.read(|store| Cursor::end(store))?;
        Ok(())
    }

    /// `read` is called again where it met a damaged cache, once that is rebuilt.
    pub fn read<T>(&mut self, mut read: impl FnMut(&Snapshot) -> Result<T>) -> Result<T> {
        let mut end = self.end;
        let value = self.database()?.mending(|database| {
            database.read(|store| {
                end = Cursor::end(store)?;
                read(store)
            })
        })?;
        self.end = end;
        Ok(value)
    }

    pub fn with_book<T>(&mut self, mut read: impl FnMut(Book) -> Result<T>) -> Result<T> {
        let config = self.config.clone();
        self.read(|store| {
            let mut env = env(&config, store)?;
            let recalled = files::recall(&page_synced_path(&config));
            env.page_synced = env.page_synced.max(recalled);
            let remote_synced = joined::pace(&config).and_then(|pace| pace.synced);
            read(Book::open(store, &env)?.with_remote_synced(remote_synced))
        })
    }

    pub fn write<S: Storable, T>(
        &mut self,
        mut decide: impl FnMut(&Snapshot) -> Result<(S, T)>,
    ) -> Result<(Commit, T)> {
        self.back_up_before_writing()?;
        let mut is_export = false;
        let mut end_before = self.end;
        let (commit, value) = self.database()?.mending(|database| {
            database.write_any(|store| {
                is_export = store.note(Note::WrittenByPage)?.is_some();
                end_before = Cursor::end(store)?;
                decide(store)
            })
        })?;
        if commit.entries.is_empty() {
            self.end = end_before;
            return Ok((commit, value));
        }
        self.end = Cursor::of(&commit.head);
        self.left_as = Appearance::of(&self.config.db);
        if is_export && let Err(cause) = own_changes::keep(&self.config, &commit) {
            self.news.push(News::OwnChangeNotKept(cause));
        }
        Ok((commit, value))
    }

    /// Stores the commit that `run` works out, and gives what came with it.
    pub fn write_book<S: Storable, T>(
        &mut self,
        mut run: impl FnMut(Book) -> Result<(S, T)>,
    ) -> Result<T> {
        let config = self.config.clone();
        let mut device = self.device;
        let (_, value) = self.write(|store| {
            let env = env(&config, store)?;
            if env.shared && device.is_none() {
                device = own_device(&config).ok();
            }
            run(Book::open(store, &env)?.on_device(device))
        })?;
        self.device = device;
        Ok(value)
    }

    /// Takes a lane of numbers, as a device does when it joins a remote.
    pub fn join(&mut self) -> Result<()> {
        self.note_shared()?;
        let config = self.config.clone();
        let author = config.author(Source::CommandLine);
        let written = self.write(|store| {
            let (env, seed) = (config.env()?, system::seed()?);
            let book = Book::open(store, &env)?;
            Ok((
                command::join(book, seed, &author, own_device(&config)?)?,
                (),
            ))
        });
        written.map(drop)
    }

    pub fn run(&mut self, author: &Author, operation: &Operation) -> Result<String> {
        self.write_book(|book| {
            let written = command::run(book, system::seed()?, author, operation)?;
            Ok((written.commit, written.reply.text()))
        })
    }

    pub fn merge(&mut self, bodies: &[String]) -> Result<Commit> {
        let (commit, ()) =
            self.write(|store| Ok((handler_domain::merge(store, bodies.iter().cloned())?, ())))?;
        Ok(commit)
    }

    /// Takes today's backup, if there is none yet and anything to keep.
    pub fn back_up(&mut self) -> Result<()> {
        let config = self.config.clone();
        if backup::has_todays(&config) || self.read(|store| store.head())?.position == 0 {
            return Ok(());
        }
        backup::take_daily(&config, self.database()?.log())?;
        self.check_health()
    }

    /// A backup that fails holds no write up. The host reports it when it next tries.
    fn back_up_before_writing(&mut self) -> Result<()> {
        let today = Some(system::local_now().date());
        if self.backed_up_on != today && self.read(|store| store.head())?.position > 0 {
            self.backed_up_on = today;
            self.back_up().ok();
        }
        Ok(())
    }

    pub fn check_health(&mut self) -> Result<()> {
        let config = self.config.clone();
        Health::check(&config, self.database()?).map(drop)
    }

    /// What a reply must say while the database is damaged, or has less than its backups.
    pub fn warning(&mut self) -> Option<String> {
        let config = self.config.clone();
        let end = self.end;
        let known = Health::recall(&config).filter(|known| known.is_well() || known.as_of == end);
        let health = match known {
            Some(known) if self.has_glanced => Ok(known),
            _ => self
                .database()
                .and_then(|database| Health::glance(&config, database)),
        };
        self.has_glanced = true;
        let lang = self.lang();
        match health {
            Ok(health) => health.warning(lang),
            Err(error) if error.kind() == ErrorKind::Damaged => Some(error.text(lang).to_owned()),
            Err(_) => None,
        }
    }

    /// From now on this program keeps to a lane of the even numbers.
    pub fn note_shared(&mut self) -> Result<()> {
        self.database()?.log().set_note(Note::Shared, 1)
    }

    pub fn note_page_synced(&self, at: Instant) {
        let path = page_synced_path(&self.config);
        // A time in the future came from a wrong clock.
        let is_outdated = |known: Instant| known < at || known > system::now();
        if files::recall(&path).is_none_or(is_outdated) {
            files::remember(&path, &at).ok();
        }
    }

    /// Answers a tool call.
    pub fn call(&mut self, call: &Call, visitor: Visitor) -> Result<String> {
        if let Some(reply) = call.fixed_reply() {
            return Ok(reply.to_owned());
        }
        let conversation = visitor.conversation.as_deref().map(Conversation::with_id);
        let mut reply = self.as_caller(visitor, |host, caller| {
            let untouched = caller.clone();
            let mut run = |book: Book| {
                caller.clone_from(&untouched);
                let outcome = call.run(book.in_conversation(conversation), caller)?;
                Ok((outcome.commit, outcome.reply))
            };
            if call.writes() {
                host.write_book(run)
            } else {
                host.with_book(|book| run(book).map(|(_, reply)| reply))
            }
        })?;
        if call.is_in_json() {
            return Ok(reply);
        }
        for news in std::mem::take(&mut self.news) {
            reply += &format!("\n{}", news.text(self.lang()));
        }
        if let Some(warning) = self.warning() {
            reply += &format!("\n{warning}");
        }
        Ok(reply)
    }

    /// Lends a caller its marks and receipts, and keeps what it did to them if it succeeds.
    pub fn as_caller<T>(
        &mut self,
        visitor: Visitor,
        act: impl FnOnce(&mut Self, &mut Caller) -> Result<T>,
    ) -> Result<T> {
        let before = self.callers.recall(&self.config, &visitor);
        let mut caller = before.clone();
        let value = act(self, &mut caller)?;
        self.callers
            .remember(&self.config, visitor, &before, caller);
        Ok(value)
    }
}

fn env(config: &Config, store: &Snapshot) -> Result<Env> {
    Ok(Env {
        shared: store.note(Note::Shared)?.is_some(),
        page_synced: store.note(Note::WrittenByPage)?,
        ..config.env()?
    })
}

/// It is kept beside the database, so that a copy of that file is another device.
fn own_device(config: &Config) -> Result<Device> {
    let path = config.local("device.json");
    if let Some(device) = files::recall(&path) {
        return Ok(device);
    }
    let device = Device::new(false, system::random()?);
    files::remember(&path, &device).map(|()| device)
}

fn page_synced_path(config: &Config) -> PathBuf {
    config.local("page-synced.json")
}
