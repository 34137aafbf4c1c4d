//! The conversation by which two stores come to hold the same changes. The page asks; the program answers.

use serde::{Deserialize, Serialize};

use super::Cursor;
use crate::error::Result;
use crate::store::{Commit, Store, merge};
use crate::strings::hex;

/// A message stops taking changes at this size, so that neither side stalls on a first sync.
const BATCH_BYTES: usize = 1024 * 1024;

struct Batch {
    bodies: Vec<String>,
    end: Cursor,
}

impl Batch {
    fn after(cursor: Cursor, store: &dyn Store) -> Result<Self> {
        let last = store.head()?.position;
        let mut bodies = Vec::new();
        let mut bytes = 0;
        let mut position = cursor.position;
        while position < last && bytes < BATCH_BYTES {
            position += 1;
            let body = store.body(position)?;
            bytes += body.len();
            bodies.push(body);
        }
        let end = Cursor::at(store, position)?;
        Ok(Self { bodies, end })
    }
}

/// What the asking side remembers of the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Peer {
    /// How much of our log they hold.
    pub sent: Cursor,
    /// How much of their log we hold.
    pub received: Cursor,
    /// Their log's end when they last confirmed: if that is gone, so may be what we sent.
    confirmed: Cursor,
    /// Our log's end when all this was so: if that is gone, so may be what we received.
    #[serde(default)]
    own_end: Cursor,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Request {
    /// The peer as it will be once these changes are confirmed.
    peer: Peer,
    pub changes: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Response {
    peer: Peer,
    pub changes: Vec<String>,
}

impl Peer {
    pub fn request(self, store: &dyn Store) -> Result<Request> {
        let peer = if self.sent.fits(store)? && self.own_end.fits(store)? {
            self
        } else {
            Self::default()
        };
        let batch = Batch::after(peer.sent, store)?;
        Ok(Request {
            peer: Self {
                sent: batch.end,
                own_end: Cursor::end(store)?,
                ..peer
            },
            changes: batch.bodies,
        })
    }

    /// Whether nothing is left to exchange, given how many changes our log holds.
    pub fn is_settled(self, position: u64) -> bool {
        self.has_all() && self.sent.position == position
    }

    /// Whether we hold all of their log.
    pub fn has_all(self) -> bool {
        self.received == self.confirmed
    }
}

impl Request {
    /// The response may be sent once the commit is stored.
    pub fn answer(self, store: &dyn Store) -> Result<(Commit, Response)> {
        let known = self.peer.received.fits(store)? && self.peer.confirmed.fits(store)?;
        let peer = if known { self.peer } else { Peer::default() };
        let batch = Batch::after(peer.received, store)?;
        let caught_up = batch.end == Cursor::end(store)?;
        let commit = merge(store, self.changes)?;
        let confirmed = Cursor::of(&commit.head);
        // What follows a log that was read to its end is only what the asker just sent.
        let received = if caught_up { confirmed } else { batch.end };
        let response = Response {
            peer: Peer {
                sent: peer.sent,
                received,
                confirmed,
                own_end: self.peer.own_end,
            },
            changes: batch.bodies,
        };
        Ok((commit, response))
    }
}

impl Response {
    /// The peer to remember, given the asker's log's end before and after it merged the changes.
    pub fn peer(&self, before: Cursor, after: Cursor) -> Peer {
        Peer {
            sent: if self.peer.sent == before {
                after
            } else {
                self.peer.sent
            },
            own_end: if self.changes.is_empty() {
                self.peer.own_end
            } else {
                after
            },
            ..self.peer
        }
    }
}

/// Shows knowledge of the pairing secret without giving it away.
pub fn proof(secret: &str, challenge: &str) -> String {
    hex(&hmac_sha256::HMAC::mac(challenge, secret))
}
