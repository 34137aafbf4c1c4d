//! The sidebar, which on a phone is a bar along the bottom.

use leptos::prelude::*;

use super::controls::{button, from_book, group};
use super::palette;
use crate::app::{app, t};
use crate::route::Route;
use crate::sync::ways;
use crate::views::{self, View};

const MOST_PROJECTS: usize = 30;

fn entry(view: &'static View) -> AnyView {
    let is_here = move || {
        app().route.with(|route| {
            route.view == view.name && (view.name != "projects" || route.get("project").is_none())
        })
    };
    view! {
        <a href=Route::to(view.name).href() aria-current=move || is_here().then_some("page")>
            <svg viewBox="0 0 24 24" aria-hidden="true"><path d=view.icon /></svg>
            <span>{view.title()}</span>
        </a>
    }
    .into_any()
}

pub fn sidebar() -> AnyView {
    let projects = from_book(|book| {
        let entry = |name: &String| {
            let route = Route::to("projects").with("project", name);
            let is_here = app().route.with(|here| {
                here.view == route.view && here.get("project") == route.get("project")
            });
            view! { <a href=route.href() aria-current=is_here.then_some("page")><span>{name.clone()}</span></a> }
                .into_any()
        };
        let active = book
            .projects()
            .iter()
            .filter(|project| !project.archived)
            .take(MOST_PROJECTS);
        Ok(group(
            "project-links",
            active.map(|project| entry(&project.name)).collect(),
        ))
    });
    let (working, keeping) = views::ALL.split_at(views::ALL.len() - 3);
    view! {
        <nav aria-label=t("Views", "ビュー")>
            <strong class="brand">"Handler"</strong>
            {working.iter().map(entry).collect::<Vec<_>>()}
            {projects}
            {keeping.iter().map(entry).collect::<Vec<_>>()}
            {button(t("Shortcuts  ?", "ショートカット  ?"), "quiet", palette::open_sheet)}
            <datalist id="project-names">
                {move || app().read(|book| Ok(book.projects().iter().map(|project| view! { <option value=project.name.clone() /> }).collect::<Vec<_>>()))}
            </datalist>
        </nav>
    }
    .into_any()
}

/// Always says whether the page is linked to the program.
pub fn link_state() -> AnyView {
    let state = || match ways() {
        ways if ways.is_catching_up => (
            "link-state on busy",
            t("Linked, syncing…", "接続中（同期しています…）"),
        ),
        ways if ways.link.works => ("link-state on", t("Linked", "接続中")),
        _ => ("link-state", t("Not linked", "未接続")),
    };
    view! { <a class=move || state().0 href=Route::to("sync").href()>{move || state().1}</a> }
        .into_any()
}
