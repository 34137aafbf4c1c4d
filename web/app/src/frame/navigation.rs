//! The sidebar. On a phone there are tabs instead, and the rest of it is under More.

use handler_domain::{Lang, Project};
use handler_layout::filter::Filter;
use leptos::prelude::*;

use crate::controls::{Button, Dot};
use crate::state::{
    Dialog, Parameter, Place, Route, Router, SavedFilter, Syncing, View, Workspace,
};

const MOST_PROJECTS: usize = 30;
const MORE_ICON: &str = "M5 12h.01M12 12h.01M19 12h.01";
const FILTER_ICON: &str = "M4 6h16M7 12h10M10 18h4";

#[component]
pub fn Sidebar(workspace: Workspace) -> impl IntoView {
    let lang = workspace.tasks.lang();
    view! {
        <nav class="sidebar" aria-label=lang.pick("Views", "ビュー")>
            <strong class="brand">"Handler"</strong>
            <Links workspace has_tabs=false />
            <Button
                label=lang.pick("Shortcuts  ?", "ショートカット  ?")
                class="quiet"
                on_click=move || workspace.dialogs.open(Dialog::Shortcuts)
            />
        </nav>
    }
}

#[component]
pub fn Tabs(workspace: Workspace) -> impl IntoView {
    let lang = workspace.tasks.lang();
    let is_elsewhere = move || workspace.router.view().entry().place != Place::Tab;
    view! {
        <nav class="tabs" aria-label=lang.pick("Views", "ビュー")>
            {view_links(workspace, &[Place::Tab], true)}
            <button type="button" class:here=is_elsewhere on:click=move |_| workspace.dialogs.open(Dialog::More)>
                <Icon path=MORE_ICON />
                <span>{lang.pick("More", "その他")}</span>
            </button>
        </nav>
    }
}

/// With `has_tabs`, those views are left out.
#[component]
pub fn Links(workspace: Workspace, has_tabs: bool) -> impl IntoView {
    let Workspace {
        tasks,
        router,
        saved_filters,
        dialogs,
        ..
    } = workspace;
    let lang = tasks.lang();
    let projects = tasks.watch(|book| {
        let active = book.projects().iter().filter(|project| !project.archived);
        Ok(active.take(MOST_PROJECTS).cloned().collect::<Vec<_>>())
    });
    let project = move |Project { name, colour, .. }: Project| {
        view! { <ListLink router route=Route::to_project(&name) name><Dot colour=Some(colour) /></ListLink> }
    };
    let filter = move |SavedFilter { name, route }: SavedFilter| {
        view! { <ListLink router route name><Icon path=FILTER_ICON /></ListLink> }
    };
    let first: &[Place] = if has_tabs {
        &[Place::AboveProjects]
    } else {
        &[Place::Tab, Place::AboveProjects]
    };
    view! {
        // A link to where the page already is changes no address, which is what closes a dialog.
        <div class="links" on:click=move |_| dialogs.close()>
            {view_links(workspace, first, false)}
            <div class="project-links">
                <ListLink router route=no_project() name=tr!(lang, "No project", "プロジェクトなし")><Dot colour=None /></ListLink>
                {move || projects.get().into_iter().map(project).collect_view()}
                {move || saved_filters.all().into_iter().map(filter).collect_view()}
            </div>
            {view_links(workspace, &[Place::BelowProjects], false)}
        </div>
    }
}

fn no_project() -> Route {
    Route::to(View::Tasks).with(Parameter::Project, Filter::NO_PROJECT)
}

fn view_links(workspace: Workspace, places: &[Place], are_tabs: bool) -> AnyView {
    let Workspace {
        tasks,
        router,
        saved_filters,
        ..
    } = workspace;
    let has_own_link = move || {
        let here = router.here();
        let is_a_project = here.view == View::Projects && router.project().is_some();
        is_a_project || here.is_same_list(&no_project()) || saved_filters.name_of(&here).is_some()
    };
    let link = |to: View| {
        let is_here = move || router.view() == to && (are_tabs || !has_own_link());
        view! {
            <a href=Route::to(to).href() aria-current=move || is_here().then_some("page")>
                <Icon path=to.entry().icon />
                <span>{to.title(tasks.lang())}</span>
            </a>
        }
    };
    let views = View::all().filter(|view| places.contains(&view.entry().place));
    views.map(link).collect_view().into_any()
}

#[component]
fn Icon(path: &'static str) -> impl IntoView {
    view! { <svg viewBox="0 0 24 24" aria-hidden="true"><path d=path /></svg> }
}

#[component]
fn ListLink(router: Router, route: Route, name: String, children: Children) -> impl IntoView {
    let href = route.href();
    let is_here = move || router.here().is_same_list(&route);
    view! {
        <a href=href aria-current=move || is_here().then_some("page")>
            {children()}
            <span>{name}</span>
        </a>
    }
}

/// Always says whether the page is linked to the program, or else how it stands with its remote.
#[component]
pub fn LinkState(lang: Lang, syncing: Syncing) -> impl IntoView {
    let is_busy = move || syncing.ways().is_catching_up || syncing.ways().remote.is_starting();
    let is_on =
        move || is_busy() || syncing.ways().link.works() || syncing.ways().remote.way.works();
    let text = move || {
        let ways = syncing.ways();
        if ways.is_catching_up {
            lang.pick("Linked, syncing…", "接続済み（同期しています…）")
        } else if ways.link.works() {
            lang.pick("Linked", "接続済み")
        } else if ways.remote.is_starting() {
            lang.pick("Syncing…", "同期しています…")
        } else if ways.remote.way.works() {
            lang.pick("Remote on", "リモートと同期中")
        } else if ways.remote.way.is_on {
            lang.pick("Remote not reached", "リモートに届きません")
        } else {
            lang.pick("Not linked", "未接続")
        }
    };
    view! {
        <a class="link-state" class:on=is_on class:busy=is_busy href=Route::to(View::Sync).href()>
            {text}
        </a>
    }
}
