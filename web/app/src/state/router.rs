//! Where the page is. Whatever reads it is run again when that changes.

use chrono::NaiveDate;
use handler_domain::time::When;
use handler_layout::filter::Filter;
use leptos::ev;
use leptos::prelude::*;

use super::pairing::Pairing;
use super::route::{Parameter, Route};
use super::view::View;
use crate::platform::{dom, imports};

#[derive(Clone, Copy)]
pub struct Router {
    route: RwSignal<Route>,
    filter: Memo<Filter>,
}

impl Router {
    pub fn start() -> Self {
        let route = RwSignal::new(Route::current());
        let filter = Memo::new(move |_| route.read().filter());
        let router = Self { route, filter };
        window_event_listener(ev::hashchange, move |_| router.follow_address());
        router
    }

    pub fn here(self) -> Route {
        self.route.get()
    }

    pub fn view(self) -> View {
        self.route.read().view
    }

    pub fn get(self, parameter: Parameter) -> Option<String> {
        self.route.read().get(parameter)
    }

    pub fn project(self) -> Option<String> {
        self.filter.read().project.clone()
    }

    pub fn filter(self) -> Filter {
        self.filter.get()
    }

    pub fn date(self, parameter: Parameter) -> Option<NaiveDate> {
        Some(When::from_iso(&self.get(parameter)?)?.date)
    }

    /// The present address with one parameter changed.
    pub fn href_with(self, parameter: Parameter, value: &str) -> String {
        self.here().with(parameter, value).href()
    }

    /// Where a task's detail opens, beside the present view.
    pub fn task_href(self, reference: &str) -> String {
        self.href_with(Parameter::Task, reference)
    }

    pub fn set(self, parameter: Parameter, value: &str) {
        self.go(&self.here().with(parameter, value));
    }

    pub fn go(self, route: &Route) {
        window().location().set_hash(&route.href()).ok();
        self.follow_address();
    }

    /// Goes there without a step for the back button.
    pub fn replace(self, route: &Route) {
        imports::replace_hash(&route.href());
        self.follow_address();
    }

    fn follow_address(self) {
        Pairing::take_from_address();
        let before = self.route.get_untracked();
        let after = Route::current();
        if after == before {
            return;
        }
        dom::save_edits();
        self.route.set(after);
    }
}
