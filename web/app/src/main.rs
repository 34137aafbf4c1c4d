//! Handler's page. Every edit is a core command, and every text about tasks comes from the core.

#[macro_use]
extern crate handler_domain;

// Each module uses only those declared before it.
mod platform;

mod state;

mod controls;

mod views;

mod frame;

use leptos::prelude::*;

use crate::frame::Shell;
use crate::state::{Importing, Pairing, Reminders, Replica, Syncing, Workspace};

fn main() {
    platform::spawn(async {
        Pairing::take_from_address();
        let opened = Replica::open().await;
        if let Some(frame) = platform::dom::find("#frame") {
            frame.remove();
        }
        match opened {
            Ok(replica) => start(replica),
            Err(error) => {
                let text = error.text(platform::system_lang()).to_owned();
                mount_to_body(|| view! { <main class="empty" role="alert">{text}</main> });
            }
        }
    });
}

fn start(replica: Replica) {
    let workspace = Workspace::start(replica);
    let syncing = Syncing::new(workspace.tasks);
    let importing = Importing::new(workspace, syncing);
    let reminders = Reminders::start(workspace.tasks, syncing);
    mount_to_body(move || view! { <Shell workspace syncing importing reminders /> });
    state::sync::start(syncing);
}
