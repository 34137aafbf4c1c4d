//! Handler's page. Every edit is a core command, and every text about tasks comes from the core.

#[macro_use]
extern crate handler_domain;

mod actions;
mod app;
mod drag;
mod keys;
mod platform;
mod replica;
mod route;
mod sample;
mod storage;
mod sync;
mod ui;
mod views;
mod worker;

use leptos::prelude::*;

fn main() {
    platform::spawn(async {
        sync::link::take_pairing_from_address();
        match replica::Replica::open().await {
            Ok(replica) => {
                app::App::start(replica);
                mount_to_body(ui::shell);
                sync::start();
            }
            Err(error) => {
                let text = error.text(platform::system_lang()).to_owned();
                mount_to_body(|| view! { <main class="empty" role="alert">{text}</main> });
            }
        }
    });
}
