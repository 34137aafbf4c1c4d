//! What the operating system knows: the time, the zone, the language, randomness and the home folder.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use chrono::{DateTime, Local, NaiveDateTime, Offset, TimeZone, Utc};
use handler_domain::time::{Conventions, Instant};
use handler_domain::{Lang, Result, Seed};

use crate::files::failed;

/// chrono's own `now` panics before 1970.
pub fn now() -> Instant {
    DateTime::<Utc>::from(SystemTime::now()).timestamp_millis()
}

pub fn local_time(at: Instant) -> Option<NaiveDateTime> {
    Some(Local.timestamp_millis_opt(at).single()?.naive_local())
}

pub fn local_now() -> NaiveDateTime {
    local_time(now()).unwrap_or_default()
}

/// The local zone's seconds east of UTC.
pub fn offset_at(at: Instant) -> i32 {
    let local = Local.timestamp_millis_opt(at).single();
    local.map_or(0, |local| local.offset().fix().local_minus_utc())
}

pub fn random() -> Result<[u8; 16]> {
    handler_remote::random()
}

pub fn seed() -> Result<Seed> {
    Seed::new(random()?)
}

fn locale() -> String {
    sys_locale::get_locale().unwrap_or_default()
}

pub fn lang() -> Lang {
    Lang::from_tag(&locale()).unwrap_or_default()
}

pub fn conventions() -> Conventions {
    Conventions::of_locale(&locale())
}

/// This program's own path.
pub fn program() -> Result<String> {
    let path = std::env::current_exe().map_err(failed(Path::new("handler")))?;
    Ok(path.display().to_string())
}

pub fn home() -> Result<PathBuf> {
    std::env::home_dir().ok_or_else(|| {
        error!(
            Unavailable,
            "The home folder is unknown. Set HOME, or name a file with --db.",
            "ホームフォルダが分かりません。HOME を設定するか、--db を指定してください。"
        )
    })
}

/// A client's config has no shell to expand `~`.
pub fn absolute(path: &Path) -> Result<PathBuf> {
    let expanded = match path.strip_prefix("~") {
        Ok(rest) => home()?.join(rest),
        Err(_) => path.to_owned(),
    };
    std::path::absolute(&expanded).map_err(failed(path))
}
