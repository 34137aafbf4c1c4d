//! How a file looks from outside, which tells of a write without its being opened.

use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

/// That of FAT's clock.
const COARSEST_TICK: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq)]
pub struct Appearance {
    size: u64,
    modified: SystemTime,
}

impl Appearance {
    pub fn of(path: &Path) -> Option<Self> {
        let file = fs::metadata(path).ok()?;
        Some(Self {
            size: file.len(),
            modified: file.modified().ok()?,
        })
    }

    /// Until then, another write in the same tick of the file system's clock may leave it looking the same.
    pub fn is_settled(self) -> bool {
        self.modified.elapsed().is_ok_and(|age| age > COARSEST_TICK)
    }
}
