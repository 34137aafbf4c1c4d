//! Where the keyboard's cursor goes when its task leaves.

use std::collections::HashSet;
use std::sync::Arc;

use handler_domain::command::moves::Direction;
use handler_domain::command::placing::Held;

use crate::lines::Line;

/// A place that the cursor can be on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stop {
    pub held: Held,
    /// The heading that it is under.
    pub section: Arc<str>,
}

impl Stop {
    /// A task's plan and its deadline are one stop.
    pub fn new(held: Held, section: &Arc<str>) -> Self {
        Self {
            held: held.without_plan(),
            section: section.clone(),
        }
    }

    pub fn all_of(lines: &[Line]) -> Vec<Self> {
        let mut section = Arc::default();
        let mut stops = Vec::new();
        for line in lines {
            match line {
                Line::Heading(heading) => section = Arc::from(heading.title.as_str()),
                Line::Task { held, .. } => stops.push(Self::new(*held, &section)),
            }
        }
        stops
    }
}

pub fn place_among(stops: &[Stop], held: Held) -> Option<usize> {
    stops.iter().position(|stop| stop.held == held)
}

/// The nearest to a place of `before` that is still where it was, and on which side. One of its own section comes first.
pub fn neighbour(before: &[Stop], place: usize, after: &[Stop]) -> Option<(Held, Direction)> {
    let unmoved: HashSet<&Stop> = after.iter().collect();
    let later = before[place + 1..]
        .iter()
        .find(|stop| unmoved.contains(stop));
    let earlier = before[..place].iter().rfind(|stop| unmoved.contains(stop));
    let sides = [(later, Direction::Forward), (earlier, Direction::Back)];
    let found = sides
        .into_iter()
        .filter_map(|(stop, side)| Some((stop?, side)));
    let nearest = found.min_by_key(|(stop, _)| stop.section != before[place].section);
    nearest.map(|(stop, side)| (stop.held, side))
}
