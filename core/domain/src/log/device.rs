//! Which device gave out a change's numbers.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::strings::hex;

/// One browser or one database, by a random mark that it keeps outside the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Device {
    pub(crate) is_page: bool,
    mark: [u8; 3],
}

impl Device {
    pub fn new(is_page: bool, random: [u8; 16]) -> Self {
        let [a, b, c, ..] = random;
        let mark = [a, b, c];
        Self { is_page, mark }
    }

    /// Reads what `Display` writes.
    pub fn parse(text: &str) -> Option<Self> {
        let (kind, mark) = text.split_once(' ')?;
        let [_, a, b, c] = u32::from_str_radix(mark, 16).ok()?.to_be_bytes();
        let device = Self {
            is_page: kind == "page",
            mark: [a, b, c],
        };
        (device.to_string() == text).then_some(device)
    }
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.is_page { "page" } else { "program" };
        write!(f, "{kind} {}", hex(&self.mark))
    }
}
