//! The whole page.

use leptos::ev;
use leptos::prelude::*;

use super::banners::Banners;
use super::dialogs::{OpenDialog, offer_invitations, offer_shared};
use super::keys;
use super::navigation::{LinkState, Sidebar, Tabs};
use super::quick_add::QuickAddBox;
use super::reminder_banner::ReminderBanner;
use super::selection_bar::SelectionBar;
use super::toasts::{Ghost, Toasts};
use crate::platform::values::forever;
use crate::platform::{dom, imports, spawn};
use crate::state::{Importing, Parameter, Reminders, Syncing, Tasks, View, Workspace};
use crate::views::{
    AllTasks, Board, Calendar, Detail, Files, Gantt, History, Home, Projects, Report, Scratchpad,
    Search, Settings, SyncStatus, Trends,
};

/// All of it is drawn anew in another language, so components read the language only once.
#[component]
pub fn Shell(
    workspace: Workspace,
    syncing: Syncing,
    importing: Importing,
    reminders: Reminders,
) -> impl IntoView {
    keys::listen(workspace);
    workspace.follow_address();
    workspace.follow_renamings();
    workspace.follow_drags();
    offer_invitations(workspace);
    offer_shared(workspace);
    take_dropped_files(importing);
    follow_visibility(workspace.tasks);
    dom::apply_theme();
    let lang = workspace.tasks.watch(|book| Ok(book.lang));
    move || {
        dom::set_on_root("lang", lang.get().tag());
        view! { <Frame workspace syncing importing reminders /> }
    }
}

fn take_dropped_files(importing: Importing) {
    window_event_listener(ev::dragover, |event| event.prevent_default());
    window_event_listener(ev::drop, move |event| {
        if let Some(file) = event.data_transfer().and_then(|data| data.files()?.get(0)) {
            event.prevent_default();
            importing.receive(file);
        }
    });
}

/// A tab that is hidden may never come back, and one that comes back may be behind.
fn follow_visibility(tasks: Tasks) {
    let listener = forever(move || {
        dom::save_edits();
        imports::wake();
        spawn(tasks.refresh());
    });
    document()
        .add_event_listener_with_callback("visibilitychange", &listener)
        .ok();
}

#[component]
fn Frame(
    workspace: Workspace,
    syncing: Syncing,
    importing: Importing,
    reminders: Reminders,
) -> impl IntoView {
    let Workspace { tasks, router, .. } = workspace;
    let lang = tasks.lang();
    let shown = Memo::new(move |_| router.view());
    let has_detail = Memo::new(move |_| router.get(Parameter::Task).is_some());
    let is_uncovered = has_gone(Memo::new(move |_| workspace.dialogs.current().is_some()));
    let has_detail_closed = has_gone(has_detail);
    let content = move || {
        let shown = shown.get();
        document().set_title(&format!("{} · Handler", shown.title(lang)));
        dom::scroll_to_top();
        untrack(|| workspace.set_listed(Vec::new(), Vec::new()));
        draw(shown, workspace, syncing, importing)
    };
    view! {
        <div
            class="shell"
            class:detail-closed=move || has_detail_closed.get()
            class:uncovered=move || is_uncovered.get()
            class:settling=move || tasks.stillness.is_settling()
            class:cursor-came=move || workspace.cursor.came_by_itself() && !has_detail.get()
        >
            <Sidebar workspace />
            <QuickAddBox workspace syncing />
            <LinkState lang syncing />
            <header>
                <Banners workspace syncing />
                <ReminderBanner workspace reminders />
            </header>
            <main class="view" tabindex="0" data-view=move || shown.get().entry().name>{content}</main>
            {move || has_detail.get().then(|| view! { <Detail workspace /> })}
            <Toasts tasks />
            <SelectionBar workspace />
            <Tabs workspace />
        </div>
        <OpenDialog workspace syncing />
        <Ghost workspace />
    }
}

/// Whether something was there and no longer is.
fn has_gone(is_there: Memo<bool>) -> Memo<bool> {
    Memo::new(move |last: Option<&bool>| !is_there.get() && last.is_some())
}

fn draw(shown: View, workspace: Workspace, syncing: Syncing, importing: Importing) -> AnyView {
    let Workspace { tasks, router, .. } = workspace;
    match shown {
        View::Home => view! { <Home workspace importing /> }.into_any(),
        View::Tasks => view! { <AllTasks workspace /> }.into_any(),
        View::Projects => view! { <Projects workspace /> }.into_any(),
        View::Board => view! { <Board workspace /> }.into_any(),
        View::Gantt => view! { <Gantt workspace /> }.into_any(),
        View::Calendar => view! { <Calendar workspace /> }.into_any(),
        View::Search => view! { <Search workspace /> }.into_any(),
        View::Report => view! { <Report tasks router /> }.into_any(),
        View::History => view! { <History tasks router /> }.into_any(),
        View::Trends => view! { <Trends tasks router /> }.into_any(),
        View::Scratchpad => view! { <Scratchpad workspace /> }.into_any(),
        View::Sync => view! { <SyncStatus workspace syncing importing /> }.into_any(),
        View::Files => view! { <Files tasks router syncing importing /> }.into_any(),
        View::Settings => view! { <Settings tasks /> }.into_any(),
    }
}
