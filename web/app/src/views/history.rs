//! Who changed what, in the words that the AI reads, with undo from a line.

use handler_domain::read::{self, HistoryQuery};
use handler_domain::{Book, Result, query, texts};
use handler_layout::changes::{self, Group, Offer, Part};
use leptos::prelude::*;

use crate::controls::{
    Button, Choice, FromBook, Heading, Hint, Linked, ProjectFilter, RouteSelect,
};
use crate::state::{Parameter, Router, Tasks, View};

const LINES_PER_PAGE: usize = 60;
/// Whoever has a line among this many is offered as a filter.
const RECENT_LINES: usize = 300;

#[component]
pub fn History(tasks: Tasks, router: Router) -> impl IntoView {
    let lang = tasks.lang();
    let recent = tasks.watch(recent_actors);
    let actors = move || {
        let mut actors = recent.get();
        if let Some(chosen) = router.get(Parameter::Actor)
            && !actors.contains(&chosen)
        {
            actors.push(chosen);
        }
        let choices = actors.iter().map(|actor| Choice::new(actor, actor));
        Choice::none_or(lang.pick("Everyone", "全員"), choices)
    };
    let offset = move || {
        let offset = router.get(Parameter::Offset).unwrap_or_default();
        offset.parse().unwrap_or(0)
    };
    let query = move |book: &Book| {
        let filters = HistoryQuery {
            project: router.project(),
            actor: router.get(Parameter::Actor),
            limit: LINES_PER_PAGE,
            offset: offset(),
            ..HistoryQuery::default()
        };
        let page = query::history::page(book, &filters)?;
        Ok((
            texts::history::history(book, &page)?,
            changes::groups(book, &page)?,
        ))
    };
    view! {
        <Heading title=View::History.title(lang)>
            <ProjectFilter tasks router />
            <RouteSelect
                router
                parameter=Parameter::Actor
                name=lang.pick("Actor", "変更した人")
                choices=actors
            />
        </Heading>
        <FromBook tasks query let:read>
            <Page tasks router history=read.0 groups=read.1 offset=offset() />
        </FromBook>
    }
}

/// Latest first.
fn recent_actors(book: &Book) -> Result<Vec<String>> {
    let query = HistoryQuery {
        limit: RECENT_LINES,
        ..HistoryQuery::default()
    };
    let mut actors = Vec::new();
    for line in book.history(&query)?.lines.into_iter().rev() {
        if !actors.contains(&line.actor) {
            actors.push(line.actor);
        }
    }
    Ok(actors)
}

#[component]
fn Page(
    tasks: Tasks,
    router: Router,
    history: read::History,
    groups: Vec<Group>,
    offset: usize,
) -> impl IntoView {
    let lang = tasks.lang();
    let turn = move |label: &'static str, offset: usize| {
        let href = move || router.href_with(Parameter::Offset, &offset.to_string());
        view! { <a class="button" href=href>{label}</a> }
    };
    let later = (offset > 0).then(|| {
        let label = lang.pick("Later changes", "新しい変更へ");
        turn(label, offset.saturating_sub(LINES_PER_PAGE))
    });
    let earlier = history.has_earlier.then(|| {
        let label = lang.pick("Earlier changes", "これより前の変更");
        turn(label, offset + history.lines.len())
    });
    let nothing = history.footer.filter(|_| history.lines.is_empty());
    let change = |part| view! { <Change tasks router part /> };
    let group = |group: Group| {
        let is_one_change = group.heading.is_some();
        view! {
            <div class:together=is_one_change>
                {group.heading.into_iter().chain(group.parts).map(change).collect_view()}
            </div>
        }
    };
    view! {
        <Hint text=history.heading />
        <div class="prose">{groups.into_iter().map(group).collect_view()}</div>
        {nothing.map(|text| view! { <Hint text /> })}
        {later}
        {earlier}
    }
}

#[component]
fn Change(tasks: Tasks, router: Router, part: Part) -> impl IntoView {
    let line = |text: String| view! { <div><Linked tasks router text /></div> };
    let button = |Offer { label, undoing }: Offer| {
        view! { <Button label class="quiet" on_click=move || tasks.undo(undoing.clone()) /> }
    };
    view! {
        <div class="change">
            <div>{part.lines.into_iter().map(line).collect_view()}</div>
            {part.undo.map(button)}
        </div>
    }
}
