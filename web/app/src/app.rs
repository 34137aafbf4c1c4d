//! The page's state, and the one way in which views read and write tasks.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeSet;

use handler_domain::{
    Author, Book, Command, Error, Id, Lang, MemoryStore, Outcome, Result, Source, Store, merge,
};
use leptos::prelude::*;

use crate::platform::{self, sleep, spawn};
use crate::replica::{Attempt, Replica};
use crate::route::Route;

const HIGHLIGHT_MS: u32 = 2_500;
/// A snapshot waits for this long a lull.
const LULL_MS: u32 = 1_500;

thread_local! {
    static APP: OnceCell<&'static App> = const { OnceCell::new() };
}

pub struct App {
    pub replica: Replica,
    pub route: RwSignal<Route>,
    pub toast: RwSignal<Option<Toast>>,
    pub selected: RwSignal<BTreeSet<Id>>,
    /// What someone else has just changed.
    pub fresh: RwSignal<BTreeSet<Id>>,
    /// Counts scrolls and changes of size.
    pub scrolled: RwSignal<u64>,
    /// The task that the keyboard acts on.
    pub cursor: Cell<Option<Id>>,
    /// The tasks in the present view, in their order.
    pub listed: RefCell<Vec<Id>>,
    /// Tasks ticked in this view. They stay in place until it is left.
    pub ticked: RefCell<BTreeSet<Id>>,
    /// This tab's changes that can be undone, oldest first.
    pub receipts: RefCell<Vec<String>>,
    /// While there is sample data, views show and edit it instead. It is never stored.
    sample: RefCell<Option<MemoryStore>>,
    revision: RwSignal<u64>,
    lang: Cell<Lang>,
}

#[derive(Clone, PartialEq)]
pub struct Toast {
    pub text: String,
    pub is_error: bool,
    pub receipt: Option<String>,
}

pub fn app() -> &'static App {
    APP.with(|app| app.get().copied())
        .unwrap_or_else(|| wasm_bindgen::throw_str("the page has not started"))
}

pub fn lang() -> Lang {
    app().lang.get()
}

/// A text in the page's language. The whole page is drawn again when that changes.
pub fn t(en: &'static str, ja: &'static str) -> &'static str {
    lang().pick(en, ja)
}

impl App {
    pub fn start(replica: Replica) {
        let started: &Self = Box::leak(Box::new(Self {
            replica,
            route: RwSignal::new(Route::current()),
            toast: RwSignal::new(None),
            selected: RwSignal::default(),
            fresh: RwSignal::default(),
            scrolled: RwSignal::new(0),
            cursor: Cell::default(),
            listed: RefCell::default(),
            ticked: RefCell::default(),
            receipts: RefCell::default(),
            sample: RefCell::default(),
            revision: RwSignal::new(0),
            lang: Cell::new(platform::system_lang()),
        }));
        APP.with(|app| app.set(started).ok());
        platform::on_tabs(platform::forever(|| spawn(app().refresh())));
        platform::on_scroll(platform::forever(|| {
            app().scrolled.update(|count| *count += 1)
        }));
        started.changed(Vec::new());
        spawn(started.watch_the_clock());
    }

    /// Draws again when the day rolls over, and finds writes whose hint was lost.
    async fn watch_the_clock(&'static self) {
        let mut today = platform::env().clock.today();
        loop {
            sleep(5_000).await;
            if std::mem::replace(&mut today, platform::env().clock.today()) != today {
                self.redraw();
            }
            self.refresh().await;
        }
    }

    pub async fn refresh(&'static self) {
        let known = self.replica.position();
        match self.replica.refresh().await {
            Ok(()) if self.replica.position() != known => self.changed(Vec::new()),
            Ok(()) => {}
            Err(error) => self.complain(&error),
        }
    }

    pub fn redraw(&self) {
        self.revision.update(|count| *count += 1);
    }

    fn changed(&'static self, mut by_others: Vec<Id>) {
        self.redraw();
        platform::wake();
        by_others.extend(self.replica.take_changed_elsewhere());
        if !by_others.is_empty() {
            self.fresh.update(|fresh| fresh.extend(&by_others));
            spawn(async move {
                sleep(HIGHLIGHT_MS).await;
                self.fresh
                    .update(|fresh| by_others.iter().for_each(|id| _ = fresh.remove(id)));
            });
        }
        let position = self.replica.position();
        spawn(async move {
            sleep(LULL_MS).await;
            if self.replica.position() == position {
                self.replica.keep_snapshot().await;
            }
        });
    }

    /// Reads, and is read again after each change. It gives `None` while history is being loaded for it.
    pub fn try_read<T>(&'static self, read: impl FnOnce(&Book) -> Result<T>) -> Option<Result<T>> {
        let (mut read, mut value) = (Some(read), None);
        let result = self.with_book(&mut |book| {
            read.take()
                .map(|read| read(book))
                .transpose()
                .map(|read| value = read)
        })?;
        result.map(|()| value).transpose()
    }

    fn with_book(&'static self, read: &mut dyn FnMut(&Book) -> Result<()>) -> Option<Result<()>> {
        self.revision.track();
        let env = platform::env();
        let mut open = |store: &dyn Store| {
            let book = Book::open(store, &env)?;
            self.lang.set(book.lang);
            read(&book)
        };
        if let Some(sample) = &*self.sample.borrow() {
            return Some(open(sample));
        }
        match self.replica.attempt(open) {
            Attempt::Done(result) => return Some(result),
            Attempt::Needs(missing) => spawn(async move {
                match self.replica.load(missing).await {
                    Ok(()) => self.redraw(),
                    Err(error) => self.complain(&error),
                }
            }),
        }
        None
    }

    /// As [`Self::try_read`], with a failure shown to the person.
    pub fn read<T: Default>(&'static self, read: impl FnOnce(&Book) -> Result<T>) -> T {
        self.try_read(read)
            .and_then(|result| {
                result
                    .map_err(|error| spawn(async move { self.complain(&error) }))
                    .ok()
            })
            .unwrap_or_default()
    }

    /// Runs a command. It is stored when this succeeds. The outcome comes with its receipt, and without its commit.
    pub async fn try_run(
        &'static self,
        source: Source,
        command: &Command,
    ) -> Result<(Outcome, Option<String>, Vec<Id>)> {
        let (author, mut result) = (Author::person(source), Default::default());
        let mut decide = |store: &dyn Store| {
            let mut outcome =
                Book::open(store, &platform::env_for_writing())?.run(&author, command)?;
            let (receipt, commit) = (outcome.receipt(), std::mem::take(&mut outcome.commit));
            let born = commit
                .entities
                .iter()
                .filter(|(before, after)| before.is_none() && after.task().is_some());
            result = (outcome, receipt, born.map(|(_, task)| task.id()).collect());
            Ok(commit)
        };
        let in_sample = self
            .sample
            .borrow_mut()
            .as_mut()
            .map(|sample| decide(sample).map(|commit| sample.apply(commit)));
        let written = match in_sample {
            Some(written) => written,
            None => self.replica.write(&mut decide).await,
        };
        self.written(Vec::new());
        written.map(|()| result)
    }

    /// Runs a command and says what came of it, with a way to undo it. Gives the outcome and any new tasks.
    pub async fn run(&'static self, command: Command) -> Option<(Outcome, Vec<Id>)> {
        let (outcome, receipt, born) = self
            .try_run(Source::Page, &command)
            .await
            .map_err(|error| self.complain(&error))
            .ok()?;
        if !matches!(command, Command::Undo { .. }) {
            self.receipts.borrow_mut().extend(receipt.clone());
        }
        self.toast.set(Some(Toast {
            text: outcome.brief.clone(),
            is_error: false,
            receipt,
        }));
        Some((outcome, born))
    }

    pub fn dispatch(&'static self, command: Command) {
        spawn(async move { drop(self.run(command).await) });
    }

    /// Merges changes from elsewhere into the person's own log. `see` is shown the log's state before and the commit.
    pub async fn merge(
        &'static self,
        bodies: &[String],
        see: &mut dyn FnMut(&dyn Store, &handler_domain::Commit),
    ) -> Result<()> {
        let (mut changed, known) = (Vec::new(), self.replica.position());
        let mut decide = |store: &dyn Store| {
            let commit = merge(store, bodies.to_vec())?;
            changed = commit
                .entities
                .iter()
                .map(|(_, entity)| entity.id())
                .collect();
            see(store, &commit);
            Ok(commit)
        };
        self.replica.write(&mut decide).await?;
        if self.replica.position() != known {
            self.written(changed);
        }
        Ok(())
    }

    fn written(&'static self, by_others: Vec<Id>) {
        self.changed(by_others);
        platform::tell_tabs();
    }

    pub fn say(&self, text: String) {
        self.toast.set(Some(Toast {
            text,
            is_error: false,
            receipt: None,
        }));
    }

    pub fn complain(&self, error: &Error) {
        self.toast.set(Some(Toast {
            text: error.text(self.lang.get()).to_owned(),
            is_error: true,
            receipt: None,
        }));
    }

    pub fn shows_sample(&self) -> bool {
        self.revision.track();
        self.sample.borrow().is_some()
    }

    pub fn show_sample(&self, sample: Option<MemoryStore>) {
        self.sample.replace(sample);
        self.receipts.take();
        self.selected.set(BTreeSet::new());
        self.toast.set(None);
        self.redraw();
    }
}
