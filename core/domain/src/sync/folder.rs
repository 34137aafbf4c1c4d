//! A sync folder, in which no file is ever rewritten: its names, and what a device remembers of it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Cursor;
use crate::error::{Error, ErrorKind, Result};
use crate::id::Id;
use crate::store::Store;

/// A file's name, and a number that changes when its content does.
pub(super) type File = (String, u64);

/// What a device remembers of the folder between rounds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Folder {
    pub(super) merged: BTreeSet<File>,
    /// Those files hold our log up to here.
    pub(super) held: Cursor,
    /// The files that could not be read whole, each with its size and time, to be left alone until those change.
    #[serde(default)]
    pub(super) damaged: BTreeSet<File>,
    /// How many erasures the merged files are known to be clear of.
    #[serde(default)]
    pub(super) erasures: u64,
}

/// How a file that was read turned out.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Condition {
    Sound,
    /// It is damaged, but every change in it could be mended.
    Mended,
    /// Some of it, or all, can't be read.
    Damaged,
}

impl Condition {
    /// Whether a file that can't be opened is damaged. One that a round wrote was Handler's, whatever it says now.
    pub fn follows_from(error: &Error, name: &str) -> bool {
        error.kind() == ErrorKind::Damaged
            || (error.kind() == ErrorKind::Invalid && Folder::is_generated(name))
    }
}

impl Folder {
    /// Whether a file with this name is merged. One still being written has another.
    pub fn reads(name: &str) -> bool {
        !name.starts_with('.') && name.to_lowercase().ends_with(".sqlite")
    }

    /// A browser that is closed as it writes leaves an empty file.
    #[doc(hidden)]
    pub fn is_stillborn(name: &str, size: u64) -> bool {
        size == 0 && name.starts_with("handler-")
    }

    /// Whether a round wrote it, and not a person.
    #[doc(hidden)]
    pub fn is_generated(name: &str) -> bool {
        name.strip_prefix("handler-")
            .and_then(|rest| Id::parse(rest.strip_suffix(".sqlite")?))
            .is_some()
    }

    /// How many of our changes the folder holds.
    pub fn position(&self) -> u64 {
        self.held.position
    }

    /// The files that wait for a device that has good copies of their changes.
    #[doc(hidden)]
    pub fn damaged(&self) -> impl Iterator<Item = &str> {
        self.damaged.iter().map(|(name, _)| name.as_str())
    }

    /// What is said of such a file.
    #[doc(hidden)]
    pub fn damage(name: &str) -> Error {
        error!(
            Damaged,
            "{name} is damaged or not fully copied. What is sound in it is merged, and a device that has the rest sends it again. If this stays, run: handler repair",
            "{name} は壊れているか、コピーの途中です。読める分は取り込みました。残りは、持っている端末が送り直します。解消しないときは handler repair を実行してください。";
            "The folder's file {name} is damaged or not fully copied. What is sound in it is merged, and a device that has the rest sends it again.",
            "フォルダ内の {name} は壊れているか、コピーの途中です。読める分は取り込みました。残りは、持っている端末が送り直します。"
        )
    }

    /// Whether an erasure has come since the files were read, so that another round has work to do.
    #[doc(hidden)]
    pub fn is_behind(&self, store: &dyn Store) -> Result<bool> {
        Ok(self.erasures != store.head()?.erasures)
    }
}
