//! The time, the zone, the language and randomness.

use handler_domain::time::{Conventions, Instant};
use handler_domain::{Device, Env, Lang};
use leptos::prelude::window;

use super::imports;
use super::preference::Preference;

pub fn now() -> Instant {
    js_sys::Date::now() as Instant
}

pub fn random() -> [u8; 16] {
    imports::random().try_into().unwrap_or_default()
}

pub fn device() -> Device {
    let known = Preference::Device.get();
    known.as_deref().and_then(Device::parse).unwrap_or_else(|| {
        let device = Device::new(true, random());
        Preference::Device.set(&device.to_string());
        device
    })
}

pub fn system_lang() -> Lang {
    thread_local! {
        static LANG: Lang = {
            let tag = window().navigator().language().unwrap_or_default();
            Lang::from_tag(&tag).unwrap_or_default()
        };
    }
    LANG.with(|lang| *lang)
}

pub fn conventions() -> Conventions {
    thread_local! {
        static CONVENTIONS: Conventions = {
            let flags = imports::date_conventions();
            Conventions {
                is_month_first: flags.first() == Some(&1),
                has_am_pm: flags.last() == Some(&1),
            }
        };
    }
    CONVENTIONS.with(|conventions| *conventions)
}

pub fn env() -> Env {
    Env {
        system_lang: system_lang(),
        is_page: true,
        ..Env::unseeded(now(), |at| imports::offset_at(at as f64))
    }
}
