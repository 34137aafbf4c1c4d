//! The one ranking of open tasks. `docs/report.md` has it in words.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use chrono::NaiveDate;

use super::Book;
use super::needs::Needs;
use super::order::sort_by_number;
use crate::arrange::Arrange;
use crate::error::Result;
use crate::field::{Priority, Status};
use crate::id::Id;
use crate::model::{Entity, Key, Task};

/// From P1 to P5.
const PRIORITY_POINTS: [u8; 5] = [10, 6, 4, 2, 0];

pub const MOST_POINTS: u8 = 17;

pub struct Ranking {
    /// Every open task, in any order.
    pub(super) open: Vec<Arc<Task>>,
    today: NaiveDate,
    ranks: HashMap<Id, Rank>,
    pub(super) needs: Needs,
}

/// The lower, the more important. Each member breaks the ties of those above it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    Open {
        points: Reverse<u8>,
        repeats: bool,
        /// A deadline that can still be met today goes before those that were missed.
        is_today: Reverse<bool>,
        deadline: NaiveDate,
        depth: Reverse<u32>,
        priority: Priority,
        number: (u32, Id),
    },
    Closed,
}

#[derive(Clone, Default)]
struct Rank {
    /// For priority and deadline: its own, or those of the most pressing task that needs it.
    urgency: u8,
    deadline: Option<NaiveDate>,
    /// The task whose urgency it has taken on.
    serves: Option<Arc<Task>>,
    /// The most pressing of those that come after it, with its urgency.
    blocks: Option<(u8, Arc<Task>)>,
    /// How long the longest chain is that needs it.
    depth: u32,
}

impl Ranking {
    pub fn new(book: &Book) -> Result<Self> {
        let entities = book.find(Key::OPEN)?;
        let tasks = entities.iter().filter_map(Entity::task);
        let open: Vec<Arc<Task>> = tasks.filter(|task| task.is_open()).cloned().collect();
        let needs = Needs::among(book, &open)?;
        let mut ranks = HashMap::with_capacity(open.len());
        for task in &open {
            ranks.insert(task.id, Rank::own(book, task));
        }
        // By number, so that ties fall the same way in every store.
        let mut needy = open.clone();
        needy.retain(|task| !needs.of(task).is_empty());
        sort_by_number(&mut needy);
        for task in needs.in_order(&needy).iter().rev() {
            let Some(rank) = ranks.get(&task.id).cloned() else {
                continue;
            };
            for need in needs.of(task) {
                let is_shelved = book.is_archived(task) && !book.is_archived(need);
                if let Some(own) = ranks.get_mut(&need.id).filter(|_| !is_shelved) {
                    own.inherit(task, &rank, task.after.contains(&need.id));
                }
            }
        }
        Ok(Self {
            open,
            today: book.today,
            ranks,
            needs,
        })
    }

    /// The open tasks that pass a test, most important first.
    pub fn open_where(&self, test: impl Fn(&Task) -> bool) -> Vec<Arc<Task>> {
        let mut tasks = self.open.clone();
        tasks.retain(|task| test(task));
        self.sort(&mut tasks);
        tasks
    }

    /// Most important first. Closed tasks follow, in the order that they had.
    pub fn sort(&self, tasks: &mut [Arc<Task>]) {
        tasks.arrange_by_key(|task| self.key(task));
    }

    /// Up to [`MOST_POINTS`].
    pub fn points(&self, task: &Task) -> u8 {
        let is_started = task.status == Status::Doing;
        let of_rank = |rank: &Rank| rank.urgency + u8::from(rank.blocks.is_some());
        self.ranks.get(&task.id).map_or(0, of_rank) + u8::from(is_started)
    }

    pub fn key(&self, task: &Task) -> Place {
        let Some(rank) = self.ranks.get(&task.id) else {
            return Place::Closed;
        };
        Place::Open {
            points: Reverse(self.points(task)),
            is_today: Reverse(rank.deadline == Some(self.today)),
            repeats: task.occurrence.is_some(),
            deadline: rank.deadline.unwrap_or(NaiveDate::MAX),
            depth: Reverse(rank.depth),
            priority: task.priority,
            number: (task.number, task.id),
        }
    }

    /// The task or dated milestone for whose sake this one matters. A task with no date or priority to tell stands
    /// aside for its milestone.
    pub(super) fn serves(&self, book: &Book, task: &Task) -> Option<Arc<Task>> {
        let dated =
            |task: &Task| open_milestone(book, task).filter(|milestone| milestone.due.is_some());
        let rank = self.ranks.get(&task.id)?;
        match rank
            .serves
            .as_ref()
            .or(rank.blocks.as_ref().map(|(_, other)| other))
        {
            Some(other) if other.due.is_some() || other.priority < task.priority => {
                Some(other.clone())
            }
            Some(other) => dated(other).or(Some(other.clone())),
            None => dated(task),
        }
    }
}

impl Rank {
    fn own(book: &Book, task: &Task) -> Self {
        let deadline = deadline(book, task);
        let for_deadline = match deadline.map(|day| (day - book.today).num_days()) {
            Some(..=0) => 5,
            Some(1..=2) => 3,
            Some(3..=7) => 2,
            _ => 0,
        };
        Self {
            urgency: PRIORITY_POINTS[usize::from(task.priority.level()) - 1] + for_deadline,
            deadline,
            ..Self::default()
        }
    }

    fn inherit(&mut self, task: &Arc<Task>, rank: &Self, blocks_it: bool) {
        self.depth = self.depth.max(rank.depth + 1);
        if blocks_it
            && self
                .blocks
                .as_ref()
                .is_none_or(|&(urgency, _)| rank.urgency >= urgency)
        {
            self.blocks = Some((rank.urgency, task.clone()));
        }
        let pressure = |rank: &Self| (rank.urgency, rank.deadline.map(Reverse));
        if pressure(rank) > pressure(self) {
            self.urgency = rank.urgency;
            self.deadline = rank.deadline;
            self.serves = Some(rank.serves.as_ref().unwrap_or(task).clone());
        }
    }
}

/// The day on which it is due, or its open milestone's if that is earlier. A repeat has only its own.
pub(super) fn deadline(book: &Book, task: &Task) -> Option<NaiveDate> {
    let shared = open_milestone(book, task).and_then(|milestone| milestone.due);
    let both = [task.due, shared].into_iter().flatten();
    both.map(|due| due.date).min()
}

fn open_milestone(book: &Book, task: &Task) -> Option<Arc<Task>> {
    let milestone = book.live(task.milestone).ok().flatten();
    milestone.filter(|milestone| milestone.is_open() && task.occurrence.is_none())
}
