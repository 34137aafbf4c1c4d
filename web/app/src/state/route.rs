//! Addresses such as `#/gantt?project=Home&task=14`. In the fragment, they work on any static host.

use chrono::NaiveDate;
use handler_layout::filter::{Facet, Filter};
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
        Tag => *"tag",
        Priority => *"priority",
        Due => *"due",
        Status => *"status",
        Sort => *"sort",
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

impl Parameter {
    /// Whether it has a say in which tasks are listed, and not just in what is in sight of them.
    fn defines_the_list(self) -> bool {
        !matches!(
            self,
            Self::Task | Self::Occurrence | Self::Version | Self::At | Self::Zoom
        )
    }

    /// Those that mean nothing once it has changed.
    fn dependents(self) -> &'static [Self] {
        match self {
            Self::Task => &[Self::Occurrence, Self::Version],
            Self::At | Self::Zoom => &[Self::Day],
            Self::Project | Self::Actor => &[Self::Offset],
            _ => &[],
        }
    }
}

impl From<Facet> for Parameter {
    fn from(facet: Facet) -> Self {
        match facet {
            Facet::Tag => Self::Tag,
            Facet::Priority => Self::Priority,
            Facet::Due => Self::Due,
            Facet::Status => Self::Status,
            Facet::Sort => Self::Sort,
        }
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

    pub fn to_tag(tag: &str) -> Self {
        Self::to(View::Tasks).with(Parameter::Tag, tag)
    }

    /// The one in the address bar.
    pub fn current() -> Self {
        Self::of(&window().location().hash().unwrap_or_default())
    }

    /// An unknown view is home.
    pub fn of(hash: &str) -> Self {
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
        self.parameters
            .retain(|(own, _)| *own != parameter && !parameter.dependents().contains(own));
        if !value.is_empty() {
            self.parameters.push((parameter, value.to_owned()));
        }
        self
    }

    /// With a task's detail open, or that of one occurrence.
    #[must_use]
    pub fn opening(self, reference: &str, occurrence: Option<NaiveDate>) -> Self {
        let occurrence = occurrence.map(|date| date.to_string()).unwrap_or_default();
        self.with(Parameter::Task, reference)
            .with(Parameter::Occurrence, &occurrence)
    }

    /// Whether both show the same list, whatever detail is open beside it.
    pub fn is_same_list(&self, other: &Self) -> bool {
        let mut defining = Parameter::ALL.iter().filter(|own| own.defines_the_list());
        self.view == other.view && defining.all(|&own| self.get(own) == other.get(own))
    }

    pub fn list_alone(&self) -> Self {
        let mut route = self.clone();
        route.parameters.retain(|(own, _)| own.defines_the_list());
        route
    }

    pub fn filter(&self) -> Filter {
        let with_word = |&facet: &Facet| Some((facet, self.get(facet.into())?));
        Filter {
            project: self.get(Parameter::Project),
            facets: Facet::ALL.iter().filter_map(with_word).collect(),
        }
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
    let value: String = decode_uri_component(value).ok()?.into();
    (!value.is_empty()).then_some((*parameter, value))
}
