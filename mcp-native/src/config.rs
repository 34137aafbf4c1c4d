//! What the program was told, and where its files are.

use std::path::PathBuf;

use handler_domain::time::Holidays;
use handler_domain::{Author, Env, Lang, Result, Source};

use crate::{files, system};

#[derive(Clone, Debug)]
pub struct Config {
    /// Absolute, since clients start the program in any folder.
    pub db: PathBuf,
    pub actor: Option<String>,
    pub lang: Option<Lang>,
    pub holidays: Option<Holidays>,
    pub sync_dir: Option<PathBuf>,
    pub system_lang: Lang,
}

impl Config {
    pub fn default_db() -> Result<PathBuf> {
        Ok(system::home()?.join(".handler").join("handler.sqlite"))
    }

    /// A file in the folder beside the database, which holds what must never be synced or exported.
    pub fn local(&self, name: &str) -> PathBuf {
        files::with_ending(&self.db, ".local").join(name)
    }

    /// Where the program's own changes also go while it serves a page's export.
    pub fn own_changes(&self) -> PathBuf {
        files::with_ending(&self.db, ".changes")
    }

    /// Where each repair has a folder for the damaged files that it found.
    pub fn set_aside(&self) -> PathBuf {
        self.local("damaged")
    }

    pub fn author(&self, source: Source) -> Author {
        let actor = self.actor.clone();
        Author { actor, source }
    }

    pub fn env(&self) -> Result<Env> {
        Ok(Env {
            lang: self.lang,
            system_lang: self.system_lang,
            holidays: self.holidays,
            ..Env::new(system::now(), system::offset_at, system::random()?)
        })
    }
}
