//! The filters that this browser keeps in its sidebar.

use handler_domain::text::one_line;
use leptos::prelude::*;

use super::route::{Parameter, Route};
use crate::platform::Preference;

#[derive(Clone, PartialEq)]
pub struct SavedFilter {
    pub name: String,
    pub route: Route,
}

#[derive(Clone, Copy)]
pub struct SavedFilters(RwSignal<Vec<SavedFilter>>);

fn recalled() -> Vec<SavedFilter> {
    let read = |line: &str| {
        let (href, name) = line.split_once(' ')?;
        Some(SavedFilter {
            name: name.to_owned(),
            route: Route::of(href),
        })
    };
    let stored = Preference::SavedFilters.get().unwrap_or_default();
    stored.lines().filter_map(read).collect()
}

impl SavedFilters {
    pub fn start() -> Self {
        Self(RwSignal::new(recalled()))
    }

    pub fn all(self) -> Vec<SavedFilter> {
        self.0.get()
    }

    pub fn name_of(self, route: &Route) -> Option<String> {
        let found = self
            .all()
            .into_iter()
            .find(|saved| saved.route.is_same_list(route))?;
        Some(found.name)
    }

    pub fn save(self, name: &str, route: &Route) {
        let (name, route) = (one_line(name), route.list_alone());
        self.change(|all| all.push(SavedFilter { name, route }));
    }

    pub fn remove(self, route: &Route) {
        self.change(|all| all.retain(|saved| !saved.route.is_same_list(route)));
    }

    pub fn follow_renaming(self, old: &str, new: &str) {
        self.change(|all| {
            for saved in all
                .iter_mut()
                .filter(|saved| saved.route.get(Parameter::Project).as_deref() == Some(old))
            {
                saved.route = saved.route.clone().with(Parameter::Project, new);
            }
        });
    }

    /// Another tab may have saved one meanwhile.
    fn change(self, change: impl FnOnce(&mut Vec<SavedFilter>)) {
        let mut all = recalled();
        change(&mut all);
        let line = |saved: &SavedFilter| format!("{} {}\n", saved.route.href(), saved.name);
        Preference::SavedFilters.set(&all.iter().map(line).collect::<String>());
        self.0.set(all);
    }
}
