//! Addresses such as `#/gantt?project=Home&task=14`. In the fragment, they work on any static host.

use js_sys::{decode_uri_component, encode_uri_component};
use leptos::prelude::window;

use super::view::View;

enum_table! {
    /// What an address can say beside its view.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Parameter: pub str {
        Project => *"project",
        /// The task whose detail is open.
        Task => *"task",
        /// The day that the calendar or the chart is turned to.
        At => *"at",
        /// The one day whose tasks the calendar lists.
        Day => *"day",
        /// With `Task`: one of its occurrences, by the date that its rule gave it.
Occurrence => *"on",
Zoom => *"zoom",
        Days => *"days",
        Query => *"q",
        Shelf => *"shelf",
        Actor => *"actor",
        Offset => *"offset",
        Version => *"version",
        Pair => *"pair",
        Port => *"port",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub view: View,
    parameters: Vec<(Parameter, String)>,
}

impl Route {
    pub fn to(view: View) -> Self {
        let parameters = Vec::new();
        Self { view, parameters }
    }

    pub fn to_project(name: &str) -> Self {
        Self::to(View::Projects).with(Parameter::Project, name)
    }

    /// The one in the address bar. An unknown view is home.
    pub fn current() -> Self {
        let hash = window().location().hash().unwrap_or_default();
        let (name, query) = match hash.strip_prefix("#/") {
            Some(path) => path.split_once('?').unwrap_or((path, "")),
            None => ("", hash.trim_start_matches('#')),
        };
        let view = View::all().find(|view| view.entry().name == name);
        Self {
            view: view.unwrap_or(View::Home),
            parameters: query.split('&').filter_map(read_pair).collect(),
        }
    }

    pub fn get(&self, parameter: Parameter) -> Option<String> {
        let (_, value) = self.parameters.iter().find(|(own, _)| *own == parameter)?;
        Some(value.clone())
    }

    /// An empty value removes the parameter.
    #[must_use]
    pub fn with(mut self, parameter: Parameter, value: &str) -> Self {
        self.parameters.retain(|(own, _)| *own != parameter);
        if parameter == Parameter::Task {
            self.parameters
                .retain(|(own, _)| *own != Parameter::Occurrence);
        }
        if !value.is_empty() {
            self.parameters.push((parameter, value.to_owned()));
        }
        self
    }

    /// Whether both show the same list, whatever detail is open beside it.
    pub fn is_same_place(&self, other: &Self) -> bool {
        self.view == other.view && self.get(Parameter::Project) == other.get(Parameter::Project)
    }

    pub fn href(&self) -> String {
        let mut href = format!("#/{}", self.view.entry().name);
        let mut separator = '?';
        for (parameter, value) in &self.parameters {
            let value = String::from(encode_uri_component(value));
            href += &format!("{separator}{}={value}", parameter.entry());
            separator = '&';
        }
        href
    }
}

fn read_pair(pair: &str) -> Option<(Parameter, String)> {
    let (name, value) = pair.split_once('=')?;
    let parameter = Parameter::ALL.iter().find(|known| known.entry() == name)?;
    Some((*parameter, decode_uri_component(value).ok()?.into()))
}
