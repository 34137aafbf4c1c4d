//! Which tasks lie on a cycle together. Each link is followed once, however many are asked about.

use std::cell::RefCell;
use std::collections::HashMap;

use crate::error::Result;
use crate::field::TaskField;
use crate::id::Id;

/// For each kind of link, each task that was reached, with the first of those that it shares a cycle with.
#[derive(Default)]
pub(crate) struct Cycles(RefCell<HashMap<TaskField, HashMap<Id, Id>>>);

impl Cycles {
    /// For when links have changed.
    pub fn forget(&mut self) {
        self.0.get_mut().clear();
    }

    /// Whether the link from one task to another is part of a cycle. `links` gives a task's links.
    pub fn include(
        &self,
        field: TaskField,
        from: Id,
        to: Id,
        links: &dyn Fn(Id) -> Result<Vec<Id>>,
    ) -> Result<bool> {
        let mut by_field = self.0.borrow_mut();
        let groups = by_field.entry(field).or_default();
        if !groups.contains_key(&from) {
            group_from(from, groups, links)?;
        }
        Ok(groups.get(&from) == groups.get(&to))
    }
}

/// Gabow's path-based search for strongly connected components, without recursion.
fn group_from(
    first: Id,
    groups: &mut HashMap<Id, Id>,
    links: &dyn Fn(Id) -> Result<Vec<Id>>,
) -> Result<()> {
    // The tasks that have no group yet, and the places among them at which a group may begin.
    let mut ungrouped = vec![first];
    let mut places = HashMap::from([(first, 0)]);
    let mut beginnings = vec![0];
    let mut path = vec![(first, links(first)?)];
    while let Some((task, untried)) = path.last_mut() {
        match untried.pop() {
            Some(next) if groups.contains_key(&next) => {}
            Some(next) => match places.get(&next) {
                Some(&place) => while beginnings.pop_if(|last| *last > place).is_some() {},
                None => {
                    places.insert(next, ungrouped.len());
                    beginnings.push(ungrouped.len());
                    ungrouped.push(next);
                    path.push((next, links(next)?));
                }
            },
            None => {
                if let Some(place) = beginnings.pop_if(|last| *last == places[&*task]) {
                    groups.extend(ungrouped.drain(place..).map(|member| (member, *task)));
                }
                path.pop();
            }
        }
    }
    Ok(())
}
