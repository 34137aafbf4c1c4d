//! Addresses such as `#/gantt?project=Home&task=14`. In the fragment, they work on any static host.

use js_sys::{decode_uri_component, encode_uri_component};
use leptos::prelude::*;

use crate::app::app;
use crate::platform;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    pub view: String,
    params: Vec<(String, String)>,
}

impl Route {
    pub fn to(view: &str) -> Self {
        Self {
            view: view.to_owned(),
            params: Vec::new(),
        }
    }

    pub fn current() -> Self {
        let hash = window().location().hash().unwrap_or_default();
        let (view, query) = match hash.strip_prefix("#/") {
            Some(path) => path.split_once('?').unwrap_or((path, "")),
            None => ("", hash.trim_start_matches('#')),
        };
        let param = |pair: &str| {
            pair.split_once('=').and_then(|(name, value)| {
                Some((name.to_owned(), decode_uri_component(value).ok()?.into()))
            })
        };
        Self {
            view: if view.is_empty() { "home" } else { view }.to_owned(),
            params: query.split('&').filter_map(param).collect(),
        }
    }

    pub fn get(&self, name: &str) -> Option<String> {
        self.params
            .iter()
            .find(|param| param.0 == name)
            .map(|param| param.1.clone())
    }

    /// An empty value removes the parameter.
    #[must_use]
    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.params.retain(|param| param.0 != name);
        self.params
            .extend((!value.is_empty()).then(|| (name.to_owned(), value.to_owned())));
        self
    }

    pub fn href(&self) -> String {
        let pairs: Vec<String> = self
            .params
            .iter()
            .map(|(name, value)| format!("{name}={}", String::from(encode_uri_component(value))))
            .collect();
        format!(
            "#/{}{}{}",
            self.view,
            if pairs.is_empty() { "" } else { "?" },
            pairs.join("&")
        )
    }

    pub fn go(&self) {
        window().location().set_hash(&self.href()).ok();
        follow_address();
    }

    /// Goes there without a step for the back button.
    pub fn replace(&self) {
        platform::replace_hash(&self.href());
        follow_address();
    }
}

pub fn follow_address() {
    crate::sync::link::take_pairing_from_address();
    let (app, route) = (app(), Route::current());
    let before = app.route.get_untracked();
    if route != before {
        platform::save_edits();
        if route.view != before.view || route.get("project") != before.get("project") {
            app.ticked.take();
            app.selected.update(std::collections::BTreeSet::clear);
        }
        app.route.set(route);
    }
}

/// A parameter of the present address.
pub fn param(name: &str) -> Option<String> {
    app().route.with(|route| route.get(name))
}

/// The present address with one parameter changed.
pub fn here_with(name: &str, value: &str) -> Route {
    app().route.get().with(name, value)
}

/// Where the detail of the task with this label opens, beside the present view.
pub fn task_href(label: &str) -> String {
    here_with("task", label.trim_start_matches('#')).href()
}
