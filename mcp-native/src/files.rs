//! Files that are whole or absent, and for their owner alone.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use handler_domain::{Error, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::{NamedTempFile, TempPath};

/// The endings of the files that SQLite keeps beside a database.
pub const JOURNALS: [&str; 3] = ["-journal", "-wal", "-shm"];
const UNFINISHED: &str = ".handler-";
const WAIT_FOR_TURN: Duration = Duration::from_secs(3);
const TURN_PAUSE: Duration = Duration::from_millis(5);

/// Explains a failure to use a path.
pub fn failed(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| explain(&cause).about(path.display())
}

fn explain(cause: &io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::NotFound => error!(
            NotFound,
            "There is no such file or folder. Check the path.",
            "そのファイルやフォルダはありません。パスを確かめてください。"
        ),
        io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => error!(
            Unavailable,
            "It or its folder is read-only or closed to this user ({cause}). Change the permissions, or choose another place.",
            "ファイルかフォルダが読み取り専用か、権限がありません（{cause}）。権限を変えるか、別の場所を指定してください。"
        ),
        io::ErrorKind::StorageFull => error!(
            Unavailable,
            "The disk is full. Free some space and try again.",
            "ディスクがいっぱいです。空きを作ってからやり直してください。"
        ),
        _ => error!(
            Unavailable,
            "{cause}. Check the path, or choose another.",
            "使えません（{cause}）。パスを確かめるか、別の場所を指定してください。"
        ),
    }
}

fn create_parent(path: &Path) -> Result<&Path> {
    let parent = path
        .parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder
        .recursive(true)
        .create(parent)
        .map_err(failed(parent))?;
    Ok(parent)
}

/// Makes an empty file where there is none. An existing one is never opened: closing it would drop SQLite's locks.
pub fn touch(path: &Path) -> Result<()> {
    if path.exists() {
        return Ok(());
    }
    match aside(path)?.into_temp_path().persist_noclobber(path) {
        Err(failure) if !path.exists() => Err(failed(path)(failure.error)),
        _ => Ok(()),
    }
}

fn aside(path: &Path) -> Result<NamedTempFile> {
    tempfile::Builder::new()
        .prefix(UNFINISHED)
        .suffix(".part")
        .tempfile_in(create_parent(path)?)
        .map_err(failed(path))
}

/// Has a file written beside a path. It is deleted again unless it is put in place.
pub fn build_aside(path: &Path, write: impl FnOnce(&Path) -> Result<()>) -> Result<TempPath> {
    let temporary = aside(path)?.into_temp_path();
    write(&temporary).map_err(|error| error.about(path.display()))?;
    Ok(temporary)
}

/// The new name is on disk when this returns, so an older copy may then go.
pub fn put_in_place(temporary: TempPath, path: &Path) -> Result<()> {
    let renamed = temporary.persist(path);
    renamed.map_err(|failure| failed(path)(failure.error))?;
    // Windows and some network drives can't sync a folder.
    File::open(create_parent(path)?)
        .and_then(|folder| folder.sync_all())
        .ok();
    Ok(())
}

/// Has a file written aside, then renames it into place.
pub fn replace_with(path: &Path, write: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    put_in_place(build_aside(path, write)?, path)
}

pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    replace_with(path, |aside| write_synced(aside, bytes))
}

/// For a file that is being written aside, whose own name means nothing to a person.
pub fn write_synced(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = |mut file: File| file.write_all(bytes).and_then(|()| file.sync_all());
    File::create(path)
        .and_then(write)
        .map_err(|cause| explain(&cause))
}

/// Gives a file a second name, or where the drive has no such thing, a copy.
pub fn keep_as(path: &Path, target: &Path) -> Result<()> {
    create_parent(target)?;
    if fs::hard_link(path, target).is_ok() {
        return Ok(());
    }
    replace(target, &fs::read(path).map_err(failed(path))?)
}

/// What is in a folder, by name. One that can't be read has nothing.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

pub fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

/// The format that was named, or else the extension, in lower case.
pub fn kind_of(path: &Path, named: Option<&str>) -> String {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    named.unwrap_or(&extension).to_lowercase()
}

pub fn with_ending(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

pub fn is_journal(path: &Path) -> bool {
    JOURNALS
        .iter()
        .any(|ending| name_of(path).ends_with(ending))
}

/// Deletes what killed processes left half written. With an age, younger ones may still be someone's.
pub fn clear_leftovers(folder: &Path, older_than: Option<Duration>) {
    for path in list(folder) {
        let name = name_of(&path);
        let is_leftover = name.starts_with(UNFINISHED) && name.contains(".part");
        let age = || path.metadata().ok()?.modified().ok()?.elapsed().ok();
        if is_leftover && older_than.is_none_or(|least| age() > Some(least)) {
            fs::remove_file(&path).ok();
        }
    }
}

/// A file that isn't there is no failure.
pub fn remove(path: &Path) -> Result<()> {
    if path.exists() {
        fs::remove_file(path).map_err(failed(path))?;
    }
    Ok(())
}

/// Reads state that can be done without.
pub fn recall<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

/// Writes such state, without waiting for the disk.
pub fn remember(path: &Path, state: &impl Serialize) -> Result<()> {
    let mut file = aside(path)?;
    let json = serde_json::to_vec(state).map_err(|cause| failed(path)(cause.into()))?;
    file.write_all(&json).map_err(failed(path))?;
    let renamed = file.persist(path).map(drop);
    renamed.map_err(|failure| failed(path)(failure.error))
}

/// Keeps other processes out of a job until the file is dropped.
pub fn lock(path: &Path) -> Result<File> {
    lock_within(path, WAIT_FOR_TURN)
}

pub fn lock_within(path: &Path, patience: Duration) -> Result<File> {
    touch(path)?;
    let file = File::options().write(true).open(path);
    let file = file.map_err(failed(path))?;
    let began = Instant::now();
    while began.elapsed() < patience {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) => std::thread::sleep(TURN_PAUSE),
            Err(TryLockError::Error(cause)) => return Err(failed(path)(cause)),
        }
    }
    refuse!(
        Unavailable,
        "Gave up waiting for another handler, which holds the lock {}. It may be suspended, or in a long sync or backup. This is tried again next time.",
        "別の handler が {} をロックしているため、待つのをやめました。一時停止中か、長い同期やバックアップの途中かもしれません。次回に再試行します。",
        path.display()
    )
}
