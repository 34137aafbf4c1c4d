//! What the program was told, where its files are, and the outside world as the core wants it.

use std::path::{Path, PathBuf};

use chrono::{Local, Offset, TimeZone, Utc};
use handler_domain::time::{Holidays, Instant};
use handler_domain::{Env, Lang, Result};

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
        Ok(home()?.join(".handler").join("handler.sqlite"))
    }

    /// A file in the folder beside the database, which holds what must never be synced or exported.
    pub fn local(&self, name: &str) -> PathBuf {
        self.beside(".local").join(name)
    }

    /// Where the program's own changes also go while it serves a page's export.
    pub fn own_changes(&self) -> PathBuf {
        self.beside(".changes")
    }

    fn beside(&self, suffix: &str) -> PathBuf {
        let mut name = self.db.clone().into_os_string();
        name.push(suffix);
        name.into()
    }

    pub fn env(&self) -> Result<Env> {
        let offset_at = |at: Instant| {
            Local
                .timestamp_millis_opt(at)
                .single()
                .map_or(0, |local| local.offset().fix().local_minus_utc())
        };
        Ok(Env {
            lang: self.lang,
            system_lang: self.system_lang,
            holidays: self.holidays,
            ..Env::new(now(), offset_at, random()?)
        })
    }
}

pub fn now() -> Instant {
    Utc::now().timestamp_millis()
}

pub fn random() -> Result<[u8; 16]> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|cause| {
        error!(
            "The system gives no random numbers: {cause}",
            "乱数を取得できません: {cause}"
        )
    })?;
    Ok(bytes)
}

pub fn system_lang() -> Lang {
    sys_locale::get_locale()
        .and_then(|tag| Lang::from_tag(&tag))
        .unwrap_or_default()
}

pub fn home() -> Result<PathBuf> {
    std::env::home_dir().ok_or_else(|| {
        error!(
            "The home folder is unknown. Set HOME, or name a file with --db.",
            "ホームフォルダが分かりません。HOME を設定するか、--db を指定してください。"
        )
    })
}

/// A client's config has no shell to expand `~`.
pub fn absolute(path: &Path) -> Result<PathBuf> {
    let expanded = path.strip_prefix("~").map_or_else(
        |_| Ok(path.to_owned()),
        |rest| home().map(|home| home.join(rest)),
    )?;
    std::path::absolute(&expanded).map_err(crate::files::failed(path))
}
