//! Files that are whole or absent, and for their owner alone.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use handler_domain::{Error, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::NamedTempFile;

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
        .prefix(".handler-")
        .suffix(".part")
        .tempfile_in(create_parent(path)?)
        .map_err(failed(path))
}

/// Has a file written aside, then renames it into place.
pub fn replace_with<T>(path: &Path, write: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
    let temporary = aside(path)?.into_temp_path();
    let value = write(&temporary).map_err(|error| error.about(path.display()))?;
    let renamed = temporary.persist(path);
    renamed.map_err(|failure| failed(path)(failure.error))?;
    Ok(value)
}

pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut file = aside(path)?;
    file.write_all(bytes).map_err(failed(path))?;
    file.as_file().sync_all().map_err(failed(path))?;
    put_in_place(file, path)
}

fn put_in_place(file: NamedTempFile, path: &Path) -> Result<()> {
    match file.persist(path) {
        Ok(_) => Ok(()),
        Err(failure) => Err(failed(path)(failure.error)),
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
    put_in_place(file, path)
}

/// Keeps other processes out of a job until the file is dropped.
pub fn lock(path: &Path) -> Result<File> {
    touch(path)?;
    let file = File::options().write(true).open(path);
    let file = file.map_err(failed(path))?;
    file.lock().map_err(failed(path))?;
    Ok(file)
}
