//! Narrows and sorts a list through its address, and keeps that in the sidebar.

use handler_domain::{Book, Lang};
use handler_layout::filter::Facet;
use leptos::prelude::*;

use super::buttons::Button;
use super::filters::{ProjectFilter, RouteSelect};
use super::inputs::Choice;
use super::parts::{Empty, Heading};
use crate::platform::dom::{find, focus, value_of};
use crate::platform::keyboard::is_enter;
use crate::state::{Parameter, Route, Router, Tasks, View, Workspace};

/// A list's heading, with its own tools as children. The filter shows once it is asked for, or is in use.
#[component]
pub fn FilteredHeading(
    workspace: Workspace,
    #[prop(into)] title: Signal<String>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let Workspace { tasks, router, .. } = workspace;
    let is_in_use = Memo::new(move |_| unfiltered(router) != router.here());
    let is_shown = RwSignal::new(false);
    Effect::new(move || {
        // On a phone it would leave little of the list.
        if is_in_use.get() && !untrack(|| workspace.viewport.is_phone()) {
            is_shown.set(true);
        }
    });
    view! {
        <Heading title>
            {children.map(|tools| tools())}
            <button
                type="button"
                class:active=is_in_use
                aria-expanded=move || is_shown.get().to_string()
                on:click=move |_| is_shown.set(!is_shown.get())
            >
                {tasks.lang().pick("Filter", "絞り込み")}
            </button>
        </Heading>
        <Show when=move || is_shown.get()>
            <FilterBar workspace is_in_use />
        </Show>
    }
}

/// A project's own page stays that project's.
fn unfiltered(router: Router) -> Route {
    let without = |route: Route, &facet: &Facet| route.with(facet.into(), "");
    let route = Facet::ALL.iter().fold(router.here(), without);
    match route.view {
        View::Projects => route,
        _ => route.with(Parameter::Project, ""),
    }
}

#[component]
fn FilterBar(workspace: Workspace, is_in_use: Memo<bool>) -> impl IntoView {
    let Workspace { tasks, router, .. } = workspace;
    let lang = tasks.lang();
    let view = untrack(|| router.view());
    // Home's order is what it is for.
    let facets = Facet::ALL
        .iter()
        .filter(|&&facet| facet != Facet::Sort || view != View::Home);
    let select = |&facet: &Facet| view! { <FacetSelect tasks router facet /> };
    view! {
        <div class="filter-bar" role="group" aria-label=lang.pick("Filter", "絞り込み")>
            {(view != View::Projects).then(|| view! { <ProjectFilter tasks router /> })}
            {facets.map(select).collect_view()}
            <Show when=move || is_in_use.get()>
                <Button label=lang.pick("Clear", "解除") class="quiet" on_click=move || router.go(&unfiltered(router)) />
                <Saving workspace />
            </Show>
        </div>
    }
}

#[component]
fn FacetSelect(tasks: Tasks, router: Router, facet: Facet) -> impl IntoView {
    let choices = tasks.watch(move |book: &Book| {
        let mut words = facet.words(book)?;
        words.extend(
            router
                .get(facet.into())
                .filter(|chosen| !words.contains(chosen)),
        );
        let choice = |word: &String| Some(Choice::new(word, facet.meaning(word, book.lang)?));
        Ok(Choice::none_or(
            facet.unset(book.lang),
            words.iter().filter_map(choice),
        ))
    });
    let name = facet.entry().text(tasks.lang());
    view! { <RouteSelect router parameter=facet.into() name choices /> }
}

#[component]
fn Saving(workspace: Workspace) -> impl IntoView {
    let Workspace {
        tasks,
        router,
        saved_filters,
        ..
    } = workspace;
    let lang = tasks.lang();
    let is_saved = Memo::new(move |_| saved_filters.name_of(&router.here()).is_some());
    let is_naming = RwSignal::new(false);
    let save = move || {
        let typed = find("#filter-name").map(|input| value_of(&input));
        let name = typed.filter(|name| !name.trim().is_empty());
        saved_filters.save(
            &name.unwrap_or_else(|| usual_name(router, lang)),
            &router.here(),
        );
        is_naming.set(false);
    };
    let ask = move || {
        is_naming.set(true);
        focus("#filter-name");
    };
    move || {
        if is_saved.get() {
            let label = lang.pick("Remove from the sidebar", "サイドバーから外す");
            view! { <Button label class="quiet" on_click=move || saved_filters.remove(&router.here()) /> }.into_any()
        } else if is_naming.get() {
            view! {
                <input
                    id="filter-name"
                    aria-label=lang.pick("Name of the filter", "絞り込みの名前")
                    placeholder=move || usual_name(router, lang)
                    on:keydown=move |event| if is_enter(&event) { save() }
                />
                <Button label=lang.pick("Save", "保存") class="primary" on_click=save />
            }
            .into_any()
        } else {
            let label = lang.pick("Save in the sidebar", "サイドバーに保存");
            view! { <Button label class="quiet" on_click=ask /> }.into_any()
        }
    }
}

fn usual_name(router: Router, lang: Lang) -> String {
    let name = router.filter().name(lang);
    if name.is_empty() {
        router.view().title(lang).to_owned()
    } else {
        name
    }
}

/// What an empty list says where that is the filter's doing. Otherwise it shows its children.
#[component]
pub fn NothingMatches(tasks: Tasks, router: Router, children: ChildrenFn) -> impl IntoView {
    let lang = tasks.lang();
    let is_narrowed = Memo::new(move |_| {
        router
            .filter()
            .facets
            .iter()
            .any(|(facet, _)| *facet != Facet::Sort)
    });
    move || {
        if !is_narrowed.get() {
            return children();
        }
        view! {
            <Empty
                title=lang.pick("No task matches", "該当するタスクはありません")
                advice=lang.pick("The filter leaves out all the others.", "ほかのタスクは、絞り込みで隠れています。")
            >
                <Button label=lang.pick("Clear the filter", "絞り込みを解除") on_click=move || router.go(&unfiltered(router)) />
            </Empty>
        }
        .into_any()
    }
}
