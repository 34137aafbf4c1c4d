//! The sidebar, which on a phone is a bar along the bottom.

use handler_domain::{Lang, Project};
use leptos::prelude::*;

use super::dialog::Dialog;
use crate::controls::{Button, PROJECT_NAMES};
use crate::state::{Route, Router, Syncing, Tasks, View};

const MOST_PROJECTS: usize = 30;

#[component]
pub fn Sidebar(tasks: Tasks, router: Router) -> impl IntoView {
    let lang = tasks.lang();
    let projects = tasks.watch(|book| Ok(book.projects().to_vec()));
    let view_links = move |is_housekeeping: bool| {
        let views = View::all().filter(|view| view.entry().is_housekeeping == is_housekeeping);
        let link = |to: View| view! { <ViewLink lang router to /> };
        views.map(link).collect_view()
    };
    let project_links = move || {
        let all = projects.get().into_iter();
        let active = all.filter(|project| !project.archived).take(MOST_PROJECTS);
        let link = |project: Project| view! { <ProjectLink router name=project.name /> };
        active.map(link).collect_view()
    };
    let suggestions = move || {
        let option = |project: Project| view! { <option value=project.name /> };
        projects.get().into_iter().map(option).collect_view()
    };
    view! {
        <nav aria-label=lang.pick("Views", "ビュー")>
            <strong class="brand">"Handler"</strong>
            {view_links(false)}
            <div class="project-links">{project_links}</div>
            {view_links(true)}
            <Button
                label=lang.pick("Shortcuts  ?", "ショートカット  ?")
                class="quiet"
                on_click=|| Dialog::Sheet.open()
            />
            <datalist id=PROJECT_NAMES>{suggestions}</datalist>
        </nav>
    }
}

#[component]
fn ViewLink(lang: Lang, router: Router, to: View) -> impl IntoView {
    // One project's page has a link of its own.
    let is_here =
        move || router.view() == to && (to != View::Projects || router.project().is_none());
    view! {
        <a href=Route::to(to).href() aria-current=move || is_here().then_some("page")>
            <svg viewBox="0 0 24 24" aria-hidden="true"><path d=to.entry().icon /></svg>
            <span>{to.title(lang)}</span>
        </a>
    }
}

#[component]
fn ProjectLink(router: Router, name: String) -> impl IntoView {
    let route = Route::to_project(&name);
    let href = route.href();
    let is_here = move || router.here().is_same_place(&route);
    view! {
        <a href=href aria-current=move || is_here().then_some("page")>
            <span>{name}</span>
        </a>
    }
}

/// Always says whether the page is linked to the program.
#[component]
pub fn LinkState(lang: Lang, syncing: Syncing) -> impl IntoView {
    let is_busy = move || syncing.ways().is_catching_up;
    let is_on = move || is_busy() || syncing.ways().link.works();
    let text = move || {
        if is_busy() {
            lang.pick("Linked, syncing…", "接続中（同期しています…）")
        } else if is_on() {
            lang.pick("Linked", "接続中")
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
