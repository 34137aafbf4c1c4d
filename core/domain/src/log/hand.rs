//! Who made a change, down to the conversation.

use std::fmt;

use crate::strings::hex;

/// A conversation of one client, by the first bytes of the hash of its id. The id itself may be long, or private.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Conversation([u8; 3]);

impl Conversation {
    pub fn with_id(id: &str) -> Self {
        let [a, b, c, ..] = hmac_sha256::Hash::hash(id.as_bytes());
        Self([a, b, c])
    }

    /// Reads what `Display` writes.
    pub(crate) fn parse(mark: &str) -> Option<Self> {
        let [_, a, b, c] = u32::from_str_radix(mark, 16).ok()?.to_be_bytes();
        Some(Self([a, b, c])).filter(|read| read.to_string() == mark)
    }
}

impl fmt::Display for Conversation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex(&self.0))
    }
}

/// An actor, in one of its conversations if its client names them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hand {
    pub actor: String,
    pub conversation: Option<Conversation>,
}

impl Hand {
    /// Two conversations are told apart only where both are known.
    pub fn is(&self, actor: &str, conversation: Option<Conversation>) -> bool {
        let both = self.conversation.zip(conversation);
        self.actor == actor && both.is_none_or(|(own, other)| own == other)
    }
}
