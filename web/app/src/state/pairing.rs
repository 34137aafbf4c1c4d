//! Which program this page is linked to.

use leptos::prelude::window;

use super::route::{Parameter, Route};
use super::view::View;
use crate::platform::{Preference, dom, imports};

pub struct Pairing {
    pub port: u16,
    pub secret: String,
}

impl Pairing {
    pub fn load() -> Option<Self> {
        let stored = Preference::Pairing.get()?;
        let (port, secret) = stored.split_once(' ')?;
        Some(Self {
            port: port.parse().ok()?,
            secret: secret.to_owned(),
        })
    }

    /// Moves a secret out of `#pair=…`, so that it stays out of bookmarks and history.
    pub fn take_from_address() {
        let route = Route::current();
        let Some(secret) = route.get(Parameter::Pair) else {
            return;
        };
        let own_port = || window().location().port().unwrap_or_default();
        let port = route.get(Parameter::Port).unwrap_or_else(own_port);
        Preference::Pairing.set(&format!("{port} {secret}"));
        Preference::Shared.turn_on();
        imports::replace_hash(&Route::to(View::Home).href());
        imports::wake();
    }

    /// What pairs this page. Only where the program is known to serve it can its address be left out.
    pub fn command() -> String {
        let page = dom::page_address();
        match Self::load() {
            Some(Self { port, .. }) if page == format!("http://127.0.0.1:{port}/") => {
                "handler open".to_owned()
            }
            _ => format!("handler open --url \"{page}\""),
        }
    }

    pub fn remove() {
        Preference::Pairing.set("");
        imports::wake();
    }
}
