//! The devices that give out numbers, and the lane that each keeps to so that no two give the same.

use serde::{Deserialize, Serialize};

use crate::log::{Device, Op, Stamp};
use crate::time::{DAY, Instant};

/// With a remote, a device may be offline when another joins. So there are lanes to spare from the start.
const FEWEST_LANES_WITH_A_REMOTE: usize = 3;
/// Of pages, and again of programs. Each lane spreads the numbers further apart.
const MOST_LANES: usize = 5;
/// A device that has added nothing for this long gives up its lane.
const IDLE_FOR: Instant = 180 * DAY;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Roster {
    /// Those that joined a remote come first, in that order, so that a later one takes nobody's lane.
    members: Vec<Member>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Member {
    /// `Instant::MAX` where it never did.
    joined: Instant,
    first: Instant,
    device: Device,
    last: Instant,
}

/// Every `step`th number, beginning with `first`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lane {
    first: u32,
    step: u32,
}

impl Lane {
    pub const EVERY_NUMBER: Self = Self { first: 1, step: 1 };

    /// Pages give odd numbers and programs even ones, as in every release. Lanes divide each of those.
    pub fn new(is_page: bool, place: usize, lanes: usize) -> Self {
        Self {
            first: 2 * place as u32 + if is_page { 1 } else { 2 },
            step: 2 * lanes as u32,
        }
    }

    pub fn next_above(self, number: u32) -> u32 {
        match number.checked_sub(self.first) {
            Some(past) => number + self.step - past % self.step,
            None => self.first,
        }
    }
}

impl Roster {
    pub fn note(&mut self, stamp: &Stamp) {
        let Some(device) = stamp.device else { return };
        let mut member = Member {
            joined: if stamp.is_by(Op::Join) {
                stamp.at
            } else {
                Instant::MAX
            },
            first: stamp.at,
            device,
            last: stamp.at,
        };
        if let Some(place) = self.members.iter().position(|own| own.device == device) {
            let known = self.members.remove(place);
            member.joined = member.joined.min(known.joined);
            member.first = member.first.min(known.first);
            member.last = member.last.max(known.last);
        }
        let place = self.members.partition_point(|own| *own < member);
        self.members.insert(place, member);
    }

    /// Every device works out the same lanes from the same log. One that is new to it takes the next.
    pub fn lane(&self, device: Device, now: Instant) -> Lane {
        let peers = self.active(device.is_page, now);
        let has_remote = self.members.iter().any(|own| own.joined != Instant::MAX);
        if peers.len() < 2 && !has_remote {
            return Lane::new(device.is_page, 0, 1);
        }
        let place = peers.iter().position(|peer| peer.device == device);
        let place = place.unwrap_or(peers.len()).min(MOST_LANES - 1);
        let mut lanes = peers.len().max(place + 1);
        if has_remote {
            lanes = lanes.max(FEWEST_LANES_WITH_A_REMOTE);
        }
        Lane::new(device.is_page, place, lanes)
    }

    /// The pages or the programs that wrote most lately.
    fn active(&self, is_page: bool, now: Instant) -> Vec<Member> {
        let mut peers = self.members.clone();
        peers.retain(|peer| peer.device.is_page == is_page && now - peer.last < IDLE_FOR);
        while peers.len() > MOST_LANES {
            let stalest = peers.iter().copied().min_by_key(|peer| peer.last);
            peers.retain(|&peer| Some(peer) != stalest);
        }
        peers
    }
}
