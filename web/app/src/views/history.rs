//! Who changed what, by day and by change.

use handler_domain::query::history;
use handler_domain::read::HistoryQuery;
use handler_domain::texts::history::actor;
use handler_domain::{Book, ErrorKind, Result};
use handler_layout::changes::{self, Day};
use leptos::prelude::*;

use crate::controls::{Choice, Days, Heading, Hint, ProjectFilter, RouteSelect, Verbatim};
use crate::platform::dom::scroll_to_top;
use crate::state::{Parameter, Router, Tasks, View};

const LINES_PER_PAGE: usize = 60;
/// A longer log is read for its actors only once they are asked for.
const SHORT_LOG: u64 = 5_000;

#[derive(Clone, Default, PartialEq)]
struct Page {
    days: Vec<Day>,
    later: Option<usize>,
    earlier: Option<usize>,
    /// What it says at its end.
    remark: String,
}

fn query(router: Router) -> HistoryQuery {
    let offset = router.get(Parameter::Offset).unwrap_or_default();
    HistoryQuery {
        project: router.project(),
        actor: router.get(Parameter::Actor),
        limit: LINES_PER_PAGE,
        offset: offset.parse().unwrap_or(0),
        ..HistoryQuery::default()
    }
}

fn page(book: &Book, router: Router) -> Result<Page> {
    let page = history::page(book, &query(router))?;
    let next = page.offset.saturating_add(page.entries.len());
    let since = book.moment(page.recording_since);
    Ok(Page {
        days: changes::days(book, &page)?,
        later: (page.offset > 0)
            .then(|| page.offset.min(page.total).saturating_sub(LINES_PER_PAGE)),
        earlier: (next < page.total).then_some(next),
        remark: match page.total {
            0 => tr!(book.lang, "No changes match.", "該当する変更はありません。"),
            total if next < total => String::new(),
            _ => tr!(
                book.lang,
                "Nothing was recorded before {since}.",
                "{since}より前の記録はありません。"
            ),
        },
    })
}

#[component]
pub fn History(tasks: Tasks, router: Router) -> impl IntoView {
    let lang = tasks.lang();
    let page = tasks.watch(move |book| {
        page(book, router).or_else(|error| match error.kind() {
            ErrorKind::NotFound => Ok(Page {
                remark: tasks.explain(&error),
                ..Page::default()
            }),
            _ => Err(error),
        })
    });
    let days = Memo::new(move |_| page.read().days.clone());
    let turn = move |label: &'static str, offset: usize| {
        let href = move || router.href_with(Parameter::Offset, &offset.to_string());
        view! { <a class="button" href=href on:click=|_| scroll_to_top()>{label}</a> }
    };
    view! {
        <div class="narrow">
            <Heading title=View::History.title(lang)>
                <ProjectFilter tasks router />
                <ActorFilter tasks router />
            </Heading>
            <Verbatim tasks router print=move |book| Ok(book.history(&query(router))?.text()) />
            <Days tasks router days />
            {move || view! { <Hint text=page.read().remark.clone() /> }}
            <div class="tools">
                {move || page.read().later.map(|offset| turn(lang.pick("Later changes", "新しい変更へ"), offset))}
                {move || page.read().earlier.map(|offset| turn(lang.pick("Earlier changes", "これより前の変更"), offset))}
            </div>
        </div>
    }
}

#[component]
fn ActorFilter(tasks: Tasks, router: Router) -> impl IntoView {
    let lang = tasks.lang();
    let is_asked_for = RwSignal::new(false);
    let actors = tasks.watch(move |book| {
        let is_worth_it = book.position() <= SHORT_LOG || is_asked_for.get();
        let mut names = if is_worth_it {
            history::actors(book)?
        } else {
            Vec::new()
        };
        names.extend(
            router
                .get(Parameter::Actor)
                .filter(|chosen| !names.contains(chosen)),
        );
        // The person may have had several names.
        let choice = |name: &String| match actor(book, name) {
            you if *name == book.settings.name
                && names
                    .iter()
                    .any(|other| other != name && actor(book, other) == you) =>
            {
                Choice::new(name, format!("{you} ({name})"))
            }
            label => Choice::new(name, label),
        };
        Ok(names.iter().map(choice).collect::<Vec<_>>())
    });
    let choices = move || Choice::none_or(lang.pick("Everyone", "全員"), actors.get());
    let ask = move || {
        if !is_asked_for.get() {
            is_asked_for.set(true);
        }
    };
    view! {
        <span class="holder" on:pointerover=move |_| ask() on:focusin=move |_| ask()>
            <RouteSelect router parameter=Parameter::Actor name=lang.pick("Changed by", "変更した人") choices />
        </span>
    }
}
