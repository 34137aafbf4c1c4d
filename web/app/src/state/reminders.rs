//! The reminders that the open page gives. While it is linked, the program says which are the page's.

use handler_domain::command::Operation;
use handler_domain::command::placing::Held;
use handler_domain::query::alarms::{self, Alarm};
use handler_domain::texts::reminders::{Notification, notification, occasion, one_for_each_task};
use handler_domain::time::{MINUTE, Minutes};
use handler_domain::{Book, Result};
use leptos::prelude::*;
use wasm_bindgen::closure::Closure;

use super::sync::{Syncing, claim_reminders};
use super::tasks::Tasks;
use crate::platform::{self, Preference, imports, sleep, spawn};

const LOOK_MS: u32 = 1_000;
const SNOOZE: Minutes = Minutes(10);
const DONE_ACTION: &str = "done";
const SNOOZE_ACTION: &str = "snooze";

/// A reminder that waits for an answer.
#[derive(Clone, PartialEq)]
pub struct Ringing {
    key: String,
    held: Held,
    pub reference: String,
    pub title: String,
    /// When the thing is.
    pub occasion: String,
    pub is_late: bool,
    pub can_be_done: bool,
}

#[derive(Clone, Copy)]
pub struct Reminders {
    tasks: Tasks,
    /// The keys of those that this tab gave, until they are answered.
    given_here: RwSignal<Vec<String>>,
}

impl Reminders {
    pub fn start(tasks: Tasks, syncing: Syncing) -> Self {
        let kept = Preference::RemindersWaiting.get().unwrap_or_default();
        let given_here = RwSignal::new(kept.lines().map(str::to_owned).collect());
        let reminders = Self { tasks, given_here };
        let on_action = move |action: String, key: String| reminders.act(&action, &key);
        imports::on_notification_action(
            Closure::<dyn Fn(String, String)>::new(on_action).into_js_value(),
        );
        spawn(reminders.watch(syncing));
        reminders
    }

    /// One leaves by itself once its task is done or moved, wherever that happens.
    pub fn waiting(self, book: &Book) -> Result<Vec<Ringing>> {
        let keys = self.given_here.read();
        if keys.is_empty() {
            return Ok(Vec::new());
        }
        let mut alarms = alarms::ringing(book)?;
        alarms.retain(|alarm| keys.contains(&alarm.key()));
        one_for_each_task(&alarms)
            .into_iter()
            .map(|alarm| ringing(book, alarm))
            .collect()
    }

    pub fn finish(self, ringing: &Ringing) {
        self.dismiss(ringing);
        self.tasks
            .make(|book| ringing.held.answered(book).map(Some));
    }

    pub fn snooze(self, ringing: &Ringing) {
        self.dismiss(ringing);
        self.tasks
            .dispatch(Operation::Snooze(ringing.held.task, SNOOZE));
    }

    /// Its task's earlier ones go with it.
    pub fn dismiss(self, ringing: &Ringing) {
        let task = ringing.held.task.to_string();
        self.given_here.write().retain(|key| !key.ends_with(&task));
        self.keep_over_a_reload();
    }

    fn keep_over_a_reload(self) {
        Preference::RemindersWaiting.set(&self.given_here.read_untracked().join("\n"));
    }

    fn act(self, action: &str, key: &str) {
        let waiting = self
            .tasks
            .read(|book| self.waiting(book))
            .unwrap_or_default();
        match waiting.iter().find(|ringing| ringing.key == key) {
            Some(ringing) if action == DONE_ACTION => self.finish(ringing),
            Some(ringing) if action == SNOOZE_ACTION => self.snooze(ringing),
            _ => {}
        }
    }

    async fn watch(self, syncing: Syncing) {
        let mut looked_at = None;
        loop {
            sleep(LOOK_MS).await;
            // What nobody would see is left to the program, or until the person is back.
            let can_be_heard = !document().hidden() || imports::may_notify() == "granted";
            let ways = syncing.ways();
            let state = (
                platform::now() / MINUTE,
                self.tasks.replica().revision(),
                ways.link.works(),
            );
            if can_be_heard
                && !ways.is_catching_up
                && !self.tasks.shows_sample()
                && looked_at != Some(state)
            {
                looked_at = Some(state);
                self.ring().await;
            }
        }
    }

    async fn ring(self) {
        let Ok(Some(mut alarms)) = self.tasks.try_read(alarms::ringing) else {
            return;
        };
        let keys: Vec<String> = alarms.iter().map(Alarm::key).collect();
        if keys.is_empty() {
            return;
        }
        // Claiming those that it gave while it was alone also keeps the program from giving them again.
        let mut ours = claim_reminders(&keys).await.unwrap_or(keys.clone());
        let given = Preference::RemindersGiven.get().unwrap_or_default();
        ours.retain(|key| !given.contains(key));
        let mut all: Vec<&str> = given
            .lines()
            .chain(
                keys.iter()
                    .map(String::as_str)
                    .filter(|key| !given.contains(key)),
            )
            .collect();
        self.tasks.read(|book| {
            all.retain(|key| !Alarm::is_forgotten(book, key));
            Ok(())
        });
        Preference::RemindersGiven.set(&all.join("\n"));
        alarms.retain(|alarm| ours.contains(&alarm.key()));
        if !alarms.is_empty() {
            self.given_here.write().extend(ours);
            self.keep_over_a_reload();
            self.notify(&alarms).await;
        }
    }

    async fn notify(self, alarms: &[Alarm]) {
        let lang = self.tasks.lang();
        let text = self.tasks.read(|book| notification(book, alarms));
        let Some(Notification { title, body }) =
            text.filter(|_| imports::may_notify() == "granted")
        else {
            return;
        };
        let latest = one_for_each_task(alarms);
        let mut actions = Vec::new();
        if let [alarm] = latest[..] {
            if !alarm.visit.task.is_appointment() {
                actions.extend([DONE_ACTION, lang.pick("Done", "完了")]);
            }
            actions.extend([SNOOZE_ACTION, lang.pick("Snooze", "スヌーズ")]);
        }
        let tag = latest.last().map(|alarm| alarm.key()).unwrap_or_default();
        let actions = actions.into_iter().map(Into::into).collect();
        // The banner is there whether or not the system shows this.
        imports::notify(&title, &body, &tag, actions).await.ok();
    }
}

fn ringing(book: &Book, alarm: &Alarm) -> Result<Ringing> {
    let task = &alarm.visit.task;
    Ok(Ringing {
        key: alarm.key(),
        held: Held {
            occurrence: alarm.visit.occurrence,
            ..task.id.into()
        },
        reference: book.reference(task)?,
        title: task.title.clone(),
        occasion: occasion(book, alarm),
        is_late: alarm.is_late(book),
        can_be_done: !task.is_appointment(),
    })
}
