//! A file on its way in: previewed, perhaps read another way, and then saved.

use handler_domain::command::Operation;
use handler_domain::{Result, Source};
use handler_formats::Preview;
use handler_formats::whole::{Choices, Sheets};
use leptos::prelude::*;
use web_sys::File;

use super::route::Route;
use super::sync::{self, Syncing};
use super::view::View;
use super::workspace::Workspace;
use crate::platform::worker::{self, Reading};
use crate::platform::{sleep, spawn};

const OWN_EXTENSIONS: [&str; 4] = [".sqlite", ".sqlite3", ".db", ".changes"];
/// Long enough for the browser to draw before the page is busy.
const DRAWING_MS: u32 = 30;

#[derive(Clone, Default, PartialEq)]
pub struct Import {
    /// That of the file that is being looked at.
    pub name: Option<String>,
    pub choices: Choices,
    pub preview: Option<Preview>,
    pub sheets: Sheets,
    /// Progress, a dry run's counts, the result, or what is wrong.
    pub message: String,
    pub has_failed: bool,
}

#[derive(Clone, Copy)]
pub struct Importing {
    workspace: Workspace,
    syncing: Syncing,
    import: RwSignal<Import>,
    file: StoredValue<Option<File>, LocalStorage>,
    /// A newer reading makes older ones moot.
    readings: StoredValue<u32>,
}

impl Importing {
    pub fn new(workspace: Workspace, syncing: Syncing) -> Self {
        Self {
            workspace,
            syncing,
            import: RwSignal::default(),
            file: StoredValue::new_local(None),
            readings: StoredValue::new(0),
        }
    }

    pub fn current(self) -> Import {
        self.import.get()
    }

    /// Takes a file that was picked or dropped. Handler's own is merged at once; any other is previewed.
    pub fn receive(self, file: File) {
        self.workspace.leave_sample();
        let name = file.name();
        let is_own = |extension: &&str| name.to_lowercase().ends_with(extension);
        if OWN_EXTENSIONS.iter().any(is_own) {
            spawn(self.merge(file));
            return;
        }
        self.file.set_value(Some(file));
        self.import.set(Import {
            name: Some(name),
            ..Import::default()
        });
        self.workspace.router.go(&Route::to(View::Files));
        self.read(true);
    }

    /// Reads the file again, another way.
    pub fn choose(self, change: impl FnOnce(&mut Choices)) {
        change(&mut self.import.write().choices);
        self.read(true);
    }

    pub fn confirm(self) {
        self.import.write().name = None;
        self.read(false);
    }

    pub fn cancel(self) {
        self.import.set(Import::default());
    }

    async fn merge(self, file: File) {
        let tasks = self.workspace.tasks;
        let waiting = tasks.lang().pick("Merging…", "取り込み中…");
        tasks.toasts.say(waiting);
        match sync::file::import(tasks, &file).await {
            Ok(arrival) => tasks.toasts.say(&arrival),
            Err(error) => tasks.complain(&error.about(file.name())),
        }
    }

    fn say(self, message: String) {
        let mut import = self.import.write();
        import.message = message;
        import.has_failed = false;
    }

    fn read(self, dry_run: bool) {
        let Some(file) = self.file.get_value() else {
            return;
        };
        let reading = self.readings.get_value() + 1;
        self.readings.set_value(reading);
        let tasks = self.workspace.tasks;
        self.say(tr!(tasks.lang(), "Reading…", "読み込み中…"));
        spawn(async move {
            let outcome = self.run(&file, dry_run).await;
            if self.readings.get_value() != reading {
                return;
            }
            match outcome {
                Ok(import) => self.import.set(import),
                Err(error) => {
                    let mut import = self.import.write();
                    import.name = Some(file.name());
                    import.message = tasks.explain(&error);
                    import.has_failed = true;
                }
            }
        });
    }

    /// Gives what there then is to show.
    async fn run(self, file: &File, dry_run: bool) -> Result<Import> {
        let tasks = self.workspace.tasks;
        let lang = tasks.lang();
        let choices = self.import.get_untracked().choices;
        let on_progress =
            move |count: u32| self.say(tr!(lang, "Read {count} tasks…", "{count}件を読み込み…"));
        let calendar = tasks
            .read_in_full(|book| Ok(book.settings.calendar.clone()))
            .await?;
        let Reading {
            parcel,
            mut preview,
            sheets,
        } = worker::read_file(lang, file, &choices, &calendar, on_progress).await?;
        let parcel = match parcel {
            Ok(parcel) => parcel,
            Err(message) => {
                return Ok(Import {
                    name: Some(file.name()),
                    choices,
                    preview: Some(preview),
                    sheets,
                    message,
                    has_failed: true,
                });
            }
        };
        tasks.try_read(|book| {
            preview.put_in_words(book, &parcel);
            Ok(())
        })?;
        if !dry_run {
            let count = parcel.data.tasks.len();
            self.say(tr!(lang, "Saving {count} tasks…", "{count}件を保存中…"));
        }
        sleep(DRAWING_MS).await;

        let operation = Operation::Import {
            data: parcel,
            dry_run,
        };
        let source = Source::Import { file: file.name() };
        let written = tasks.try_run(source, &operation).await?;
        let message = written.reply.in_full_for_a_person();
        if dry_run {
            return Ok(Import {
                message,
                preview: Some(preview),
                sheets,
                ..self.import.get_untracked()
            });
        }
        tasks.toasts.report(&operation, &written.reply);
        spawn(self.syncing.ask_to_keep_storage());
        Ok(Import {
            message,
            ..Import::default()
        })
    }
}
