//! The far side of an exchange, as hosts provide it.

use serde::{Deserialize, Serialize};

use super::medium::Medium;
use crate::error::Result;

/// A folder, a bucket or a WebDAV collection. No file in it is ever rewritten.
// Its futures stay on the thread that made them, in the page and in the program.
#[allow(async_fn_in_trait)]
pub trait Storage {
    const MEDIUM: Medium;

    async fn list(&self) -> Result<Vec<Listed>>;
    async fn read(&self, name: &str, size: u64) -> Result<Found>;
    /// Gives the new file's size. Without changes it is empty.
    async fn write(&self, name: &str, bodies: &[String]) -> Result<u64>;
    /// A file that isn't there is no failure.
    async fn delete(&self, name: &str) -> Result<()>;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listed {
    pub name: String,
    pub size: u64,
    /// A number that changes when the file does, such as its time of modification.
    pub version: u64,
}

impl From<(String, u64, u64)> for Listed {
    fn from((name, size, version): (String, u64, u64)) -> Self {
        Self {
            name,
            size,
            version,
        }
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Found {
    /// Those that can be trusted.
    Changes(Vec<String>, Condition),
    /// It has been deleted since it was listed, or is no longer of that size.
    Moved,
}

/// How a file that was read turned out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Condition {
    Sound,
    /// It is damaged, but every change in it could be mended.
    Mended,
    /// Some of it, or all, can't be read.
    Damaged,
}

impl Found {
    pub const UNREADABLE: Self = Self::Changes(Vec::new(), Condition::Damaged);
}
