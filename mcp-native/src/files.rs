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
    move |cause| {
        match cause.kind() {
            io::ErrorKind::NotFound => error!("There is no such file or folder. Check the path.", "そのファイルやフォルダはありません。パスを確かめてください。"),
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => error!(
                "It or its folder is read-only or closed to this user ({cause}). Change the permissions, or choose another place.",
                "ファイルかフォルダが読み取り専用か、権限がありません（{cause}）。権限を変えるか、別の場所を指定してください。"
            ),
            io::ErrorKind::StorageFull => error!("The disk is full. Free some space and try again.", "ディスクがいっぱいです。空きを作ってからやり直してください。"),
            _ => error!("{cause}. Check the path, or choose another.", "使えません（{cause}）。パスを確かめるか、別の場所を指定してください。"),
        }
        .about(path.display())
    }
}

pub fn create_parent(path: &Path) -> Result<&Path> {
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
pub fn replace_with(path: &Path, write: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let temporary = aside(path)?.into_temp_path();
    write(&temporary).map_err(|error| error.about(path.display()))?;
    temporary
        .persist(path)
        .map_err(|failure| failed(path)(failure.error))
}

pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut file = aside(path)?;
    file.write_all(bytes)
        .and_then(|()| file.as_file().sync_all())
        .map_err(failed(path))?;
    file.persist(path)
        .map(drop)
        .map_err(|failure| failed(path)(failure.error))
}

/// Reads state that can be done without.
pub fn recall<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

/// Writes such state, without waiting for the disk.
pub fn remember(path: &Path, state: &impl Serialize) -> Result<()> {
    let mut file = aside(path)?;
    serde_json::to_vec(state)
        .map_err(io::Error::from)
        .and_then(|json| file.write_all(&json))
        .map_err(failed(path))?;
    file.persist(path)
        .map(drop)
        .map_err(|failure| failed(path)(failure.error))
}

/// Keeps other processes out of a job until the file is dropped.
pub fn lock(path: &Path) -> Result<File> {
    touch(path)?;
    File::options()
        .write(true)
        .open(path)
        .and_then(|file| file.lock().map(|()| file))
        .map_err(failed(path))
}
