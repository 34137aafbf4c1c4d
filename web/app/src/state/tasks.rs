//! The one way in which the page reads and writes tasks.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::rc::Rc;

use handler_domain::command::{self, Operation, UndoStack, Written};
use handler_domain::query::alarms;
use handler_domain::{
    Author, Book, Commit, Env, Error, Id, Lang, MemoryStore, Result, Seed, Source, Store, merge,
};
use leptos::prelude::*;

use super::replica::{Attempt, Replica, touched};
use super::stillness::Stillness;
use super::toasts::Toasts;
use crate::platform::values::forever;
use crate::platform::{self, Preference, imports, sleep, spawn};

const HIGHLIGHT_MS: u32 = 2_500;
/// A snapshot waits for this long a lull.
const LULL_MS: u32 = 1_500;
const CLOCK_CHECK_MS: u32 = 5_000;
/// The log is checked once the start is well over.
const LOG_CHECK_MS: u32 = 2_000;
const MOST_UNDO_STEPS: usize = 200;

#[derive(Clone, Copy)]
pub struct Tasks {
    pub toasts: Toasts,
    pub stillness: Stillness,
    replica: StoredValue<Rc<Replica>, LocalStorage>,
    /// While there is sample data, views show and edit it instead. It is never stored.
    sample: StoredValue<Option<MemoryStore>, LocalStorage>,
    undo_stack: StoredValue<UndoStack>,
    /// What someone else has just changed.
    fresh: RwSignal<BTreeSet<Id>>,
    /// Every read follows it.
    revision: Trigger,
    /// That of the latest read.
    lang: StoredValue<Lang>,
}

/// Following the log.
impl Tasks {
    pub fn start(replica: Replica) -> Self {
        let tasks = Self {
            toasts: Toasts::default(),
            stillness: Stillness::default(),
            replica: StoredValue::new_local(Rc::new(replica)),
            sample: StoredValue::new_local(None),
            undo_stack: StoredValue::new(recalled_undo_stack()),
            fresh: RwSignal::default(),
            revision: Trigger::new(),
            lang: StoredValue::new(platform::system_lang()),
        };
        imports::on_tabs(forever(move || spawn(tasks.refresh())));
        tasks.note_change(Vec::new());
        spawn(tasks.watch_the_clock());
        spawn(async move {
            sleep(LOG_CHECK_MS).await;
            tasks.follow(tasks.replica().check()).await;
        });
        tasks
    }

    pub fn replica(self) -> Rc<Replica> {
        self.replica.get_value()
    }

    /// Draws again when the day rolls over, or each minute where something has a time,
    /// and finds writes whose hint was lost.
    async fn watch_the_clock(self) {
        let now = || platform::env().clock.local(platform::now());
        let mut drawn = now();
        loop {
            sleep(CLOCK_CHECK_MS).await;
            let now = now();
            let has_times = || matches!(self.try_read(alarms::has_times), Ok(Some(true)));
            if now != drawn && (now.date != drawn.date || has_times()) {
                self.stillness.expect_unprompted_movement();
                self.redraw();
            }
            drawn = now;
            self.refresh().await;
        }
    }

    pub async fn refresh(self) {
        self.follow(self.replica().refresh()).await;
    }

    /// Draws whatever the replica's work changes.
    async fn follow(self, work: impl Future<Output = Result<()>>) {
        let known = self.replica().revision();
        if let Err(error) = work.await {
            self.complain(&error);
        } else if self.replica().revision() != known {
            self.note_change(Vec::new());
        }
    }

    pub fn redraw(self) {
        self.revision.notify();
    }

    fn note_change(self, mut by_others: Vec<Id>) {
        let replica = self.replica();
        self.redraw();
        imports::wake();
        by_others.extend(replica.take_changed_elsewhere());
        if !by_others.is_empty() {
            self.stillness.expect_unprompted_movement();
            self.highlight(by_others);
        }
        let position = replica.position();
        spawn(async move {
            sleep(LULL_MS).await;
            if replica.position() == position {
                replica.keep_snapshot().await;
            }
        });
    }

    fn highlight(self, ids: Vec<Id>) {
        self.fresh.write().extend(&ids);
        spawn(async move {
            sleep(HIGHLIGHT_MS).await;
            let mut fresh = self.fresh.write();
            for id in &ids {
                fresh.remove(id);
            }
        });
    }

    pub fn is_fresh(self, id: Id) -> bool {
        self.fresh.read().contains(&id)
    }

    pub fn shows_sample(self) -> bool {
        self.revision.track();
        self.sample.read_value().is_some()
    }

    pub(super) fn set_sample(self, sample: Option<MemoryStore>) {
        self.undo_stack.set_value(match sample {
            Some(_) => UndoStack::default(),
            None => recalled_undo_stack(),
        });
        self.sample.set_value(sample);
        self.toasts.dismiss();
        self.redraw();
    }
}

/// Reading. Whatever reads is run again after each change.
impl Tasks {
    /// The whole page is drawn anew when it changes.
    pub fn lang(self) -> Lang {
        self.lang.get_value()
    }

    /// It gives `None` while history is being loaded for it.
    pub fn try_read<T>(self, read: impl FnOnce(&Book) -> Result<T>) -> Result<Option<T>> {
        let mut read = Some(read);
        let mut value = None;
        self.open_book(&mut |book| {
            value = read.take().map(|read| read(book)).transpose()?;
            Ok(())
        })?;
        Ok(value)
    }

    /// Waits for the history that it needs.
    pub async fn read_in_full<T>(self, read: impl Fn(&Book) -> Result<T>) -> Result<T> {
        loop {
            let mut value = None;
            let mut take = |book: &Book| read(book).map(|read| value = Some(read));
            if let Attempt::Needs(missing) = self.attempt(&mut take)? {
                self.replica().load(missing).await?;
            }
            if let Some(value) = value {
                return Ok(value);
            }
        }
    }

    /// Apart from [`Self::try_read`], so that the page holds it once and not for each query.
    fn open_book(self, read: &mut dyn FnMut(&Book) -> Result<()>) -> Result<()> {
        self.revision.track();
        if let Attempt::Needs(missing) = self.attempt(read)? {
            self.load(missing);
        }
        Ok(())
    }

    fn attempt(self, read: &mut dyn FnMut(&Book) -> Result<()>) -> Result<Attempt<()>> {
        let env = platform::env();
        let mut open = |store: &dyn Store| {
            let book = Book::open(store, &env)?.for_a_person(platform::conventions());
            self.lang.set_value(book.lang);
            read(&book)
        };
        if let Some(sample) = &*self.sample.read_value() {
            return open(sample).map(Attempt::Done);
        }
        self.replica().attempt(open)
    }

    fn load(self, missing: BTreeSet<u64>) {
        spawn(async move {
            match self.replica().load(missing).await {
                Ok(()) => self.redraw(),
                Err(error) => self.complain(&error),
            }
        });
    }

    /// As [`Self::try_read`], with a failure shown to the person.
    pub fn read<T>(self, read: impl FnOnce(&Book) -> Result<T>) -> Option<T> {
        self.try_read(read).unwrap_or_else(|error| {
            self.complain_later(error);
            None
        })
    }

    /// A read that keeps its last value while history is being loaded for the next.
    pub fn watch<T: Clone + Default + PartialEq + Send + Sync + 'static>(
        self,
        read: impl Fn(&Book) -> Result<T> + Send + Sync + 'static,
    ) -> Memo<T> {
        Memo::new(move |last: Option<&T>| {
            let value = self.read(&read).or_else(|| last.cloned());
            value.unwrap_or_default()
        })
    }

    /// As [`Self::watch`], for a list. It stands still for a moment after a tick.
    pub fn watch_list<T: Clone + Default + PartialEq + Send + Sync + 'static>(
        self,
        read: impl Fn(&Book) -> Result<T> + Send + Sync + 'static,
    ) -> Memo<T> {
        Memo::new(move |last: Option<&T>| {
            let stands_still = self.stillness.is_holding() && last.is_some();
            let value = if stands_still { None } else { self.read(&read) };
            value.or_else(|| last.cloned()).unwrap_or_default()
        })
    }

    pub fn explain(self, error: &Error) -> String {
        error.text_for_a_person(self.lang())
    }

    pub fn complain(self, error: &Error) {
        self.toasts.warn(self.explain(error));
    }

    /// No signal may be set while a view is being drawn.
    fn complain_later(self, error: Error) {
        spawn(async move { self.complain(&error) });
    }
}

/// Writing.
impl Tasks {
    /// The change is stored when this succeeds. What comes back is without its commit.
    pub async fn try_run(self, source: Source, operation: &Operation) -> Result<Written> {
        self.try_plan(source, &|_| Ok(Cow::Borrowed(operation)))
            .await
    }

    /// As [`Self::try_run`], where the operation depends on the writes that are still under way.
    pub(super) async fn try_plan<'a>(
        self,
        source: Source,
        plan: &dyn Fn(&Book) -> Result<Cow<'a, Operation>>,
    ) -> Result<Written> {
        let author = Author::person(source);
        let decide = |store: &dyn Store| {
            let env = Env {
                shared: Preference::Shared.get().is_some(),
                ..platform::env()
            };
            let seed = Seed::new(platform::random())?;
            let book = Book::open(store, &env)?.for_a_person(platform::conventions());
            let book = book.on_device(env.shared.then(platform::device));
            let operation = plan(&book)?;
            let mut written = command::run(book, seed, &author, &operation)?;
            Ok((std::mem::take(&mut written.commit), (operation, written)))
        };
        let stored = self.store(decide).await;
        self.note_write(Vec::new());
        let (operation, written) = stored?;
        if !matches!(
            *operation,
            Operation::Complete { .. } | Operation::Reopen(_)
        ) {
            self.stillness.release();
        }
        self.change_undo_stack(|stack| stack.note(&operation, written.reply.receipt()));
        Ok(written)
    }

    pub(super) fn undo_stack(self) -> UndoStack {
        self.undo_stack.get_value()
    }

    pub fn change_undo_stack(self, change: impl FnOnce(&mut UndoStack)) {
        let mut stack = self.undo_stack.write_value();
        change(&mut stack);
        let forgotten = stack.steps.len().saturating_sub(MOST_UNDO_STEPS);
        stack.steps.drain(..forgotten);
        if self.sample.read_value().is_none() {
            Preference::UndoSteps.set(&stack.steps.join(" "));
        }
    }

    async fn store<T>(self, decide: impl Fn(&dyn Store) -> Result<(Commit, T)>) -> Result<T> {
        if let Some(sample) = &mut *self.sample.write_value() {
            let (commit, value) = decide(sample)?;
            sample.apply(commit);
            return Ok(value);
        }
        self.replica().write(decide).await
    }

    /// Runs an operation and says what came of it, with a way to undo it.
    pub async fn run(self, operation: Operation) -> Option<Written> {
        match self.try_run(Source::Page, &operation).await {
            Ok(written) => {
                self.toasts.report(&operation, &written.reply);
                Some(written)
            }
            Err(error) => {
                self.complain(&error);
                None
            }
        }
    }

    pub fn dispatch(self, operation: Operation) {
        spawn(async move {
            self.run(operation).await;
        });
    }

    /// Merges changes from elsewhere into the person's own log. `see` is shown the log before, and the commit.
    pub async fn merge<T>(
        self,
        bodies: &[String],
        see: impl Fn(&dyn Store, &Commit) -> T,
    ) -> Result<T> {
        let replica = self.replica();
        let known = replica.revision();
        let decide = |store: &dyn Store| {
            let commit = merge(store, bodies.to_vec())?;
            let learnt = (touched(&commit), see(store, &commit));
            Ok((commit, learnt))
        };
        let (changed, seen) = replica.write(decide).await?;
        if replica.revision() != known {
            self.note_write(changed);
        }
        Ok(seen)
    }

    /// Takes a lane of numbers, as a device does when it joins a remote.
    pub(super) async fn join(self) -> Result<()> {
        Preference::Shared.turn_on();
        let decide = |store: &dyn Store| {
            let (env, seed) = (platform::env(), Seed::new(platform::random())?);
            let author = Author::person(Source::Page);
            let book = Book::open(store, &env)?;
            Ok((command::join(book, seed, &author, platform::device())?, ()))
        };
        self.replica().write(decide).await?;
        self.note_write(Vec::new());
        Ok(())
    }

    fn note_write(self, by_others: Vec<Id>) {
        self.note_change(by_others);
        imports::tell_tabs();
    }
}

/// What an operation would come to. Nothing is stored.
pub fn rehearse(book: &Book, operation: &Operation) -> Result<Written> {
    let book = book
        .for_an_assistant()?
        .for_a_person(platform::conventions());
    let seed = Seed::new(platform::random())?;
    command::run(book, seed, &Author::person(Source::Page), operation)
}

fn recalled_undo_stack() -> UndoStack {
    let steps = Preference::UndoSteps.get().unwrap_or_default();
    let steps = steps.split_whitespace().map(str::to_owned).collect();
    UndoStack { steps }
}
