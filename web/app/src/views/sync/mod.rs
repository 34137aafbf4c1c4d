//! Which ways are on, when each last worked, and what is known of copies outside this browser.

mod local;
mod remote;
mod remote_form;
mod safety;
mod secrets;
mod standing;

use handler_domain::Book;
use leptos::prelude::*;

use self::local::{FileWay, FolderWay, LinkWay};
use self::remote::RemoteSection;
use self::safety::Safety;
use crate::controls::{FromBook, Heading};
use crate::state::sync::Ways;
use crate::state::{Importing, Syncing, View, Workspace};

#[component]
pub fn SyncStatus(workspace: Workspace, syncing: Syncing, importing: Importing) -> impl IntoView {
    let tasks = workspace.tasks;
    let query = move |_: &Book| Ok(syncing.ways());
    let safety = move |ways: Ways| view! { <Safety tasks syncing ways /> };
    let local = move |ways: Ways| {
        view! {
            <LinkWay tasks way=ways.link.clone() />
            <FolderWay tasks ways=ways.clone() />
            <FileWay tasks syncing importing way=ways.file />
        }
    };
    view! {
        <div class="narrow">
            <Heading title=View::Sync.title(tasks.lang()) />
            <FromBook tasks query children=safety />
            <RemoteSection workspace syncing />
            <FromBook tasks query children=local />
        </div>
    }
}
