//! What a host passes in: the time, the zone, randomness, and who is writing.

use serde::{Deserialize, Serialize};

use crate::lang::Lang;
use crate::time::{Clock, Holidays, Instant};

/// The outside world at the moment of one call.
#[derive(Clone, Debug)]
pub struct Env {
    pub clock: Clock,
    /// Fresh random bytes for one write. A read needs none.
    pub seed: [u8; 16],
    /// Overrides the stored language.
    pub lang: Option<Lang>,
    /// Applies when no language is given or stored.
    pub system_lang: Lang,
    /// Overrides the stored holiday calendar.
    pub holidays: Option<Holidays>,
    /// Whether this store was ever exported or synced. Pages then give odd numbers, programs even ones.
    pub shared: bool,
    pub is_page: bool,
    /// When a page last synced with this program.
    pub page_synced: Option<Instant>,
}

impl Env {
    /// `offset_at` gives the local zone's seconds east of UTC at an instant.
    pub fn new(now: Instant, offset_at: fn(Instant) -> i32, seed: [u8; 16]) -> Self {
        let clock = Clock { now, offset_at };
        Self {
            clock,
            seed,
            lang: None,
            system_lang: Lang::En,
            holidays: None,
            shared: false,
            is_page: false,
            page_synced: None,
        }
    }

    /// One without a seed: for reads, and for writes that bring their own.
    #[doc(hidden)]
    pub fn unseeded(now: Instant, offset_at: fn(Instant) -> i32) -> Self {
        Self::new(now, offset_at, [0; 16])
    }
}

/// Where a command comes from. It is stamped on every new task as its origin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Page,
    CommandLine,
    Import {
        file: String,
    },
    Assistant {
        client: String,
        conversation: Option<String>,
        folder: Option<String>,
    },
}

#[derive(Clone, Debug)]
pub struct Author {
    /// `None` is the person, under the name in their settings.
    pub actor: Option<String>,
    pub source: Source,
}

impl Author {
    pub fn person(source: Source) -> Self {
        Self {
            actor: None,
            source,
        }
    }
}
